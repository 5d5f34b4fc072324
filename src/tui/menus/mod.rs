//! The screens that lead from the title to a battle.

mod browser;
mod daily;
mod hosting;
mod hunts;
mod preview;
mod setup;
mod shop;
mod skirmish;

use ratatui::layout::{Constraint, Layout, Rect};

pub use self::browser::Browser;
pub use self::daily::DailyScreen;
pub use self::hunts::HuntsScreen;
pub use self::setup::SetupScreen;
pub use self::skirmish::SkirmishScreen;
use super::Frame;
use super::widgets::{Prompt, TextField, header, take_rows};

/// A screen with its choices on the left, and on the right what they come to.
pub(super) fn two_panes(frame: &mut Frame, title: &str, note: &str) -> [Rect; 2] {
    panes(header(frame, title, note), 31)
}

fn panes(area: Rect, left: u16) -> [Rect; 2] {
    Layout::horizontal([Constraint::Length(left), Constraint::Fill(1)]).spacing(1).areas(area)
}

/// What is left of the left pane under its first rows, in line with their text.
fn under(mut pane: Rect, rows: usize) -> Rect {
    take_rows(&mut pane, u16::try_from(rows).unwrap_or(u16::MAX));
    Rect { x: pane.x + 2, width: pane.width - 1, ..pane }
}

pub(super) struct Seed(pub u64);

pub(super) fn ask_for_seed(text: &str) -> Prompt<Seed> {
    Prompt::new(
        "Seed",
        format!("{text} Leave it empty for a fresh one."),
        TextField::new("", 24),
        |typed| match typed {
            "" => Ok(Seed(crate::session::fresh_seed())),
            _ => typed
                .parse()
                .map(Seed)
                .map_err(|_| format!("A seed is a whole number from 0 to {}.", u64::MAX)),
        },
    )
}
