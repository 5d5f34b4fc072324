//! The screens of a campaign between its battles.
//!
//! [`CampaignScreen`] shows any campaign's page, sheets and journal. A campaign adds only a
//! picture.

mod choosing;
mod drawing;
mod ink;
mod labels;
mod layout;
mod menu;
mod pack;
mod people;
mod pixels;
mod screen;
mod valley;
mod wall;

use ratatui::layout::{Position, Rect};

pub use self::menu::CampaignMenu;
pub use self::screen::CampaignScreen;
use super::Frame;
use crate::actions;
use crate::campaign::{AnyCampaign, AnyOrder};

/// Draws a campaign's picture. The area is at least 36x13, and 72x27 in a window of 120x40.
/// `focus` is the order that the player is thinking of.
fn draw_picture(frame: &mut Frame, area: Rect, campaign: &AnyCampaign, focus: Option<&AnyOrder>) {
    match campaign {
        AnyCampaign::Valley(it) => valley::draw(it, frame, area, focus),
        AnyCampaign::People(it) => people::draw(it, frame, area, focus),
        AnyCampaign::Pack(it) => pack::draw(it, frame, area, focus),
    }
}

/// The order that a click on the picture stands for. One click puts it in focus, and two give it.
fn order_at(campaign: &AnyCampaign, area: Rect, at: Position) -> Option<AnyOrder> {
    match campaign {
        AnyCampaign::Valley(it) => valley::order_at(it, area, at).map(AnyOrder::Valley),
        AnyCampaign::People(it) => people::order_at(it, area, at).map(AnyOrder::People),
        AnyCampaign::Pack(it) => pack::order_at(it, area, at).map(AnyOrder::Pack),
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
        Again = ["n"], "New run", "At an ending, set out again";
        Save = ["s"], "Save", "Save under a name";
        Rules = ["r"], "Rules", "Open the rulebook";
    }
}
