//! The screens of a campaign between its battles.
//!
//! [`CampaignScreen`] shows any campaign's page, sheets and journal. A campaign adds only a
//! picture.

mod choosing;
mod drawing;
mod ink;
mod menu;
mod pack;
mod people;
mod plan;
mod screen;
mod valley;

use ratatui::layout::{Position, Rect};

pub use self::menu::CampaignMenu;
pub use self::screen::CampaignScreen;
use super::Frame;
use crate::actions;
use crate::campaign::Rules;

/// The picture of one campaign, such as its map.
trait Staged: Rules {
    /// The title of its tab.
    fn caption(&self) -> &'static str {
        "Map"
    }

    /// Where the rulebook opens.
    fn chapter(&self) -> &str {
        self.title()
    }

    /// The area is at least 36x13, and 72x27 in a window of 120x40. `focus` is the order that the
    /// player is thinking of.
    fn draw(&self, frame: &mut Frame, area: Rect, focus: Option<&Self::Order>);

    /// The order that a click stands for. The first click puts it in focus, and the second gives
    /// it.
    fn order_at(&self, _area: Rect, _at: Position) -> Option<Self::Order> {
        None
    }
}

/// A name on a map, with the column on either side that keeps it from the next.
const fn spaced(name: Rect) -> Rect {
    Rect { x: name.x.saturating_sub(1), width: name.width + 2, ..name }
}

actions! {
    pub(super) enum Camp("Campaigns") {
        NextTab = ["tab"], "Look up", "Show the next tab";
        PreviousTab = ["backtab"], "Look back", "Show the tab before";
        Advice = ["a"], "Advice", "Point at what the sergeant would do";
        Auto = ["shift-a"], "Auto", "Let the sergeant take this decision";
        Save = ["s"], "Save", "Save under a name";
        Rules = ["r"], "Rules", "Open the rulebook";
    }
}
