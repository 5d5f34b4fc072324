//! Saving a game under a name.

use crate::narrate::capitalised;
use crate::store::{self, Notice, Overwrite, Playable, Played, SaveError, Summary, Written};
use crate::tui::widgets::{Question, TextField, draw_prompt};
use crate::tui::{Actions, Context, Frame, Hint, Input, Nav, Screen};

/// A dialog that closes once the game is saved.
pub struct SaveScreen {
    played: Played,
    name: TextField,
    /// The name offered, which stands until the player types another.
    usual: String,
    fault: String,
}

struct Saved(Result<Written, SaveError>);

impl SaveScreen {
    pub fn new(played: impl Into<Played>) -> Self {
        let played = played.into();
        let progress = played.progress();
        let usual = match progress.turn.0 {
            0 => progress.title,
            turn => format!("{}, turn {turn}", progress.title),
        };
        Self {
            played,
            name: TextField::new("", Summary::LONGEST_NAME),
            usual,
            fault: String::new(),
        }
    }

    fn name(&self) -> &str {
        Some(self.name.text().trim()).filter(|typed| !typed.is_empty()).unwrap_or(&self.usual)
    }

    fn save(&self, overwrite: Overwrite, cx: &mut Context) {
        let (name, played) = (self.name().to_owned(), self.played.clone());
        cx.errand(move |folders| Saved(store::save_named(folders, &name, played, overwrite)));
    }
}

impl Screen for SaveScreen {
    fn update(&mut self, mut input: Input, cx: &mut Context) {
        if self.name.update(&input) {
            return self.fault.clear();
        } else if let Some(overwrite) = input.take() {
            return self.save(overwrite, cx);
        }
        match (input.take(), cx.action(&input)) {
            (Some(Saved(Ok(Written { path, trimmed }))), _) => {
                let trimmed = if trimmed { Notice::Trimmed.to_string() } else { String::new() };
                cx.notify(format!("Saved to {} {trimmed}", path.display()));
                cx.close();
            }
            (Some(Saved(Err(SaveError::Taken { .. }))), _) => {
                let text = format!("\"{}\" holds another game, which would be lost.", self.name());
                cx.open(Question::confirm("Save over it?", text, "Save over it", Overwrite::Yes));
            }
            (Some(Saved(Err(error))), _) => self.fault = capitalised(&error.to_string()),
            (_, Some(Nav::Select)) => self.save(Overwrite::Ask, cx),
            (_, Some(Nav::Back)) => cx.close(),
            _ => {}
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        let text = format!("Type a name, or leave it empty for \"{}\".", self.usual);
        draw_prompt(frame, "Save the game", &text, &self.name, &self.fault);
    }

    fn key_line(&self) -> Vec<Hint> {
        vec![Nav::Select.hint().label("Save"), Nav::Back.hint().label("Cancel")]
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn is_typing(&self) -> bool {
        true
    }
}
