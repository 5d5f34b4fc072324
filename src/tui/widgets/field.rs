//! One line of text being typed.

use crossterm::event::Event;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::widgets::Paragraph;
use tui_input::InputRequest;
use tui_input::backend::crossterm::to_input_request;

use crate::tui::{Frame, Input};

#[derive(Debug, Clone)]
pub struct TextField {
    text: tui_input::Input,
    longest: usize,
}

impl TextField {
    /// A field that takes at most `longest` characters.
    pub fn new(text: &str, longest: usize) -> Self {
        let mut field = Self { text: tui_input::Input::default(), longest };
        field.insert(text);
        field
    }

    pub fn text(&self) -> &str {
        self.text.value()
    }

    /// Answers typing, editing keys and pastes. Returns whether the input was one of those.
    pub fn update(&mut self, input: &Input) -> bool {
        match input {
            Input::Key(key) => {
                to_input_request(&Event::Key((*key).into())).map(|edit| self.edit(edit)).is_some()
            }
            Input::Paste(text) => {
                let lines = text.split(['\r', '\n']).filter(|line| !line.trim().is_empty());
                self.insert(&lines.collect::<Vec<_>>().join(" ").replace('\t', " "));
                true
            }
            _ => false,
        }
    }

    fn insert(&mut self, text: &str) {
        let characters = text.chars().take(self.longest);
        characters.for_each(|character| self.edit(InputRequest::InsertChar(character)));
    }

    fn edit(&mut self, request: InputRequest) {
        let is_full = self.text().chars().count() >= self.longest;
        match request {
            InputRequest::InsertChar(character) if is_full || character.is_control() => {}
            _ => _ = self.text.handle(request),
        }
    }

    /// Draws the field in the top row of an area, with the caret in it.
    pub fn draw(&self, frame: &mut Frame, area: Rect) {
        let (theme, row) = (frame.theme, Rect { height: 1, ..area });
        let hidden = self.text.visual_scroll(row.width.saturating_sub(1).into());
        let underline = if theme.shows_tints() { Modifier::empty() } else { Modifier::UNDERLINED };
        frame.fill(row, Style::new().bg(theme.selection.into()).add_modifier(underline));
        frame.render(Paragraph::new(self.text()).scroll((0, hidden as u16)), row);
        frame.set_caret((row.x + self.text.visual_cursor().saturating_sub(hidden) as u16, row.y));
    }
}
