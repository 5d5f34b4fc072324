//! What the player is asked on leaving a game that could not be saved.

use std::path::PathBuf;

use crate::narrate::capitalised;
use crate::store::folders::typed_path;
use crate::store::{self, Overwrite, Played, SaveError, Written, shown};
use crate::tui::widgets::{Question, TextField, draw_prompt};
use crate::tui::{Actions, Context, Frame, Hint, Input, Nav, Screen};

const LONGEST_PATH: usize = 1024;

/// A dialog that offers another place for the game, and then lets the player leave.
pub struct UnsavedScreen {
    played: Played,
    cause: String,
    path: TextField,
    fault: String,
}

struct Saved(Result<Written, SaveError>);
struct LeaveUnsaved;

impl UnsavedScreen {
    pub fn new(played: Played, cause: &SaveError) -> Self {
        let (cause, path) = (capitalised(&cause.to_string()), TextField::new("", LONGEST_PATH));
        Self { played, cause, path, fault: String::new() }
    }

    fn path(&self) -> PathBuf {
        typed_path(self.path.text())
    }

    fn save(&self, overwrite: Overwrite, cx: &mut Context) {
        let (path, played) = (self.path(), self.played.clone());
        cx.errand(move |_| Saved(store::rescue_to(&path, played, overwrite)));
    }
}

impl Screen for UnsavedScreen {
    fn update(&mut self, mut input: Input, cx: &mut Context) {
        if self.path.update(&input) {
            return self.fault.clear();
        } else if let Some(overwrite) = input.take() {
            return self.save(overwrite, cx);
        } else if let Some(LeaveUnsaved) = input.take() {
            return cx.leave_game();
        }
        match (input.take(), cx.action(&input)) {
            (Some(Saved(Ok(Written { path, .. }))), _) => {
                cx.leave_game();
                cx.notify(format!(
                    "Saved. To carry on, run: monster-hunt load \"{}\"",
                    shown(&path)
                ));
            }
            (Some(Saved(Err(error))), _) => self.fault = super::save::refused(&error, cx),
            (_, Some(Nav::Select)) if self.path.text().trim().is_empty() => {
                let text = "Whatever was played since the last save will be lost.";
                cx.open(Question::confirm("Leave without saving?", text, "Leave", LeaveUnsaved));
            }
            (_, Some(Nav::Select)) => self.save(Overwrite::Ask, cx),
            (_, Some(Nav::Back)) => cx.close(),
            _ => {}
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        let text = format!(
            "{}.\n\nType another place for it, such as ~/game.ron, or nothing to leave without \
             saving.",
            self.cause
        );
        draw_prompt(frame, "The game is not saved", &text, &self.path, &self.fault);
    }

    fn key_line(&self) -> Vec<Hint> {
        let is_empty = self.path.text().trim().is_empty();
        let enter = if is_empty { "Leave without saving" } else { "Save and leave" };
        vec![Nav::Select.hint().label(enter), Nav::Back.hint().label("Stay")]
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn is_typing(&self) -> bool {
        true
    }
}
