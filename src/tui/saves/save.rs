//! Saving a game under a name, or somewhere else when its autosave has failed.

use crate::narrate::capitalised;
use crate::store::folders::typed_path;
use crate::store::{self, Label, Notice, Overwrite, Played, SaveError, Summary, Written, shown};
use crate::tui::widgets::{Question, TextField, draw_prompt};
use crate::tui::{Actions, Context, Frame, Hint, Input, Nav, Screen};

const LONGEST_PATH: usize = 1024;

/// A dialog that closes once the game is saved.
pub struct SaveScreen {
    played: Played,
    asks: Asks,
    field: TextField,
    fault: String,
}

enum Asks {
    /// `usual` stands until the player types another.
    Name { usual: String },
    /// As for a name, but a path will do as well.
    NameOrPath { usual: String },
    /// The player is leaving, and the autosave has failed for this cause.
    Path { cause: String },
}

struct Saved(Result<Written, SaveError>);
struct LeaveUnsaved;

fn usual_name(played: &Played) -> String {
    let Summary { title, turn, .. } = Summary::of(played, Label::Autosave);
    if turn.0 == 0 { title } else { format!("{title}, turn {turn}") }
}

impl SaveScreen {
    pub fn new(played: impl Into<Played>) -> Self {
        let played = played.into();
        let (usual, field) = (usual_name(&played), TextField::new("", Summary::LONGEST_NAME));
        Self { played, asks: Asks::Name { usual }, field, fault: String::new() }
    }

    /// For a file that is to go to another player.
    pub fn to_send(played: impl Into<Played>) -> Self {
        let played = played.into();
        let (usual, field) = (usual_name(&played), TextField::new("", LONGEST_PATH));
        Self { played, asks: Asks::NameOrPath { usual }, field, fault: String::new() }
    }

    /// Offers another place for the game, and then lets the player leave it.
    pub(in crate::tui) fn before_leaving(played: Played, cause: &SaveError) -> Self {
        let asks = Asks::Path { cause: capitalised(&cause.to_string()) };
        Self { played, asks, field: TextField::new("", LONGEST_PATH), fault: String::new() }
    }

    fn would_leave_unsaved(&self) -> bool {
        matches!(self.asks, Asks::Path { .. }) && self.field.text().trim().is_empty()
    }

    fn save(&self, overwrite: Overwrite, cx: &mut Context) {
        let (typed, played) = (self.field.text().trim(), self.played.clone());
        let path = typed_path(typed);
        let is_a_path = typed.contains(['/', '\\']) || typed.to_lowercase().ends_with(".ron");
        match &self.asks {
            Asks::NameOrPath { .. } if is_a_path => {
                cx.run_io(move |_| Saved(store::save_to(&path, played, overwrite)))
            }
            Asks::Name { usual } | Asks::NameOrPath { usual } => {
                let name = if typed.is_empty() { usual } else { typed }.to_owned();
                cx.run_io(move |folders| {
                    Saved(store::save_named(folders, &name, played, overwrite))
                });
            }
            Asks::Path { .. } => {
                cx.run_io(move |_| Saved(store::rescue_to(&path, played, overwrite)))
            }
        }
    }
}

impl Screen for SaveScreen {
    fn update(&mut self, mut input: Input, cx: &mut Context) {
        if self.field.update(&input) {
            return self.fault.clear();
        } else if let Some(overwrite) = input.take() {
            return self.save(overwrite, cx);
        } else if let Some(LeaveUnsaved) = input.take() {
            return cx.leave_game();
        }
        match (input.take(), cx.action(&input)) {
            (Some(Saved(Ok(Written { path, trimmed }))), _) => {
                match self.asks {
                    Asks::Name { .. } | Asks::NameOrPath { .. } => cx.close(),
                    Asks::Path { .. } => cx.leave_game(),
                }
                let trimmed = if trimmed { Notice::Trimmed.to_string() } else { String::new() };
                cx.notify(format!("Saved to {} {trimmed}", shown(&path)));
            }
            (Some(Saved(Err(SaveError::Taken { holds, .. }))), _) => {
                let text = format!("It holds {holds}, which would be lost.");
                cx.open(Question::confirm("Save over it?", text, "Save over it", Overwrite::Yes));
            }
            (Some(Saved(Err(error))), _) => self.fault = capitalised(&error.to_string()),
            (_, Some(Nav::Select)) if self.would_leave_unsaved() => {
                let text = "Whatever was played since the last save will be lost.";
                cx.open(Question::confirm("Leave without saving?", text, "Leave", LeaveUnsaved));
            }
            (_, Some(Nav::Select)) => self.save(Overwrite::Ask, cx),
            (_, Some(Nav::Back)) => cx.close(),
            _ => {}
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        let (title, text) = match &self.asks {
            Asks::Name { usual } => {
                ("Save the game", format!("Type a name, or leave it empty for \"{usual}\"."))
            }
            Asks::NameOrPath { usual } => (
                "Save to send",
                format!(
                    "Type a path, such as ~/turn.ron, or a name for your saves folder. Leave it \
                     empty for \"{usual}\"."
                ),
            ),
            Asks::Path { cause } => (
                "The game is not saved",
                format!(
                    "{cause}.\n\nType another place for it, such as ~/game.ron, and carry on later \
                     with: monster-hunt load FILE"
                ),
            ),
        };
        draw_prompt(frame, title, &text, &self.field, &self.fault);
    }

    fn key_line(&self) -> Vec<Hint> {
        let enter = if self.would_leave_unsaved() { "Leave without saving" } else { "Save" };
        vec![Nav::Select.hint().label(enter), Nav::Back.hint().label("Cancel")]
    }

    fn is_overlay(&self) -> bool {
        true
    }

    fn is_typing(&self) -> bool {
        true
    }
}
