//! Saving a game under a name.

use crate::narrate::capitalised;
use crate::store::{self, Label, Notice, Overwrite, Played, SaveError, Summary, Written, shown};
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
        let Summary { title, turn, .. } = Summary::of(&played, Label::Autosave);
        let usual = if turn.0 == 0 { title } else { format!("{title}, turn {turn}") };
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

/// What a dialog says of a failed save. If the file is taken it asks, and a yes is an [`Overwrite`].
pub(super) fn refused(error: &SaveError, cx: &mut Context) -> String {
    let SaveError::Taken { holds, .. } = error else { return capitalised(&error.to_string()) };
    let text = format!("It holds {holds}, which would be lost.");
    cx.open(Question::confirm("Save over it?", text, "Save over it", Overwrite::Yes));
    String::new()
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
                cx.notify(format!("Saved to {} {trimmed}", shown(&path)));
                cx.close();
            }
            (Some(Saved(Err(error))), _) => self.fault = refused(&error, cx),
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
