//! What to edit: something new, one of the player's own, or a copy of a built-in scenario.

use std::path::PathBuf;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::Editor;
use crate::content::{self, Diagnostics, ScenarioFile};
use crate::store::documents::{self, Opened};
use crate::tui::widgets::{Menu, MenuEvent, Question, fit, header};
use crate::tui::{Actions, Context, Frame, Hint, Input, Nav, Screen};

#[derive(Clone)]
enum Start {
    Blank,
    File(PathBuf),
    Copy(String),
}

#[derive(Default)]
pub struct Chooser {
    starts: Vec<Start>,
    menu: Menu,
}

impl Screen for Chooser {
    fn update(&mut self, mut input: Input, cx: &mut Context) {
        if let Input::Shown = input {
            cx.run_io(documents::own_scenarios);
        } else if let Some(files) = input.take::<Vec<PathBuf>>() {
            self.starts = vec![Start::Blank];
            self.starts.extend(files.into_iter().map(Start::File));
            self.starts.extend(content::built_in_ids().map(Start::Copy));
        } else if let Some(opened) = input.take::<Result<Opened, Diagnostics>>() {
            match opened {
                Ok(opened) => cx.open(Editor::new(opened)),
                Err(faults) => cx.open(Question::tell("It cannot be opened", faults.to_string())),
            }
        } else if let Some(MenuEvent::Chosen(row)) =
            self.menu.update(&input, cx.keys, self.starts.len())
        {
            let start = self.starts[row].clone();
            cx.run_io(move |folders| -> Result<Opened, Diagnostics> {
                match start {
                    Start::Blank => Ok(Opened::fresh(folders, ScenarioFile::blank())),
                    Start::File(path) => Opened::file(&path),
                    Start::Copy(id) => Ok(Opened::fresh(folders, content::find(&id)?.parse()?)),
                }
            });
        } else if cx.action(&input) == Some(Nav::Back) {
            cx.close();
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        const COLUMNS: u16 = 60;
        let (area, theme) = (header(frame, "Editor", "What shall we work on?"), frame.theme);
        let row = |start: &Start| {
            let (name, note) = match start {
                Start::Blank => ("A new scenario".into(), "open ground"),
                Start::File(path) => (documents::file_name(path), "yours"),
                Start::Copy(id) => (id.clone(), "start from a copy"),
            };
            let name = Span::raw(format!("{:<36}", fit(&name, 34)));
            Line::from(vec![name, Span::styled(note, theme.muted)])
        };
        let area =
            Rect { x: area.x + area.width.saturating_sub(COLUMNS) / 2, width: COLUMNS, ..area };
        self.menu.draw(frame, area, self.starts.iter().map(row));
    }

    fn key_line(&self) -> Vec<Hint> {
        vec![Nav::Select.hint(), Nav::Back.hint()]
    }
}
