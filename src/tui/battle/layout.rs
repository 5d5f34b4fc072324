//! Where the parts of a battle go in a window of any size.

use ratatui::layout::{Rect, Size};

use super::map::Zoom;
use crate::engine::model::Scenario;
use crate::tui::widgets::take_rows;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Layout {
    pub top: Rect,
    /// The tutorial's words, above the map.
    pub tutorial: Rect,
    pub map: Rect,
    /// What a map as large as could be would have.
    pub room: Size,
    /// What is under the cursor, below the map.
    pub status: Rect,
    pub panel: Rect,
    pub log: Rect,
}

impl Layout {
    pub fn new(mut area: Rect, scenario: &Scenario, has_tutorial: bool, zoom: Zoom) -> Self {
        let (is_wide, is_tall) = (area.width >= 110, area.height >= 32);
        let top = take_rows(&mut area, 1);
        let tutorial = take_rows(&mut area, u16::from(has_tutorial) * if is_tall { 4 } else { 3 });
        let least_log = if is_tall { 7 } else { 4 - u16::from(has_tutorial) };
        // Rows that a short map leaves over go to the log, once the panel has all that it can use.
        let map_rows = scenario.map.height() as u16 * zoom.cell().height;
        let wanted = map_rows.max(if scenario.has_fieldcraft() { 46 } else { 28 });
        let most_rows = area.height.saturating_sub(least_log + 1);
        let middle = take_rows(&mut area, most_rows.min(wanted));
        let status = take_rows(&mut area, 1);
        let (side, margin) = if is_wide { (36, 2) } else { (30, 1) };
        let room = Size::new(middle.width.saturating_sub(side), most_rows);
        // The panel gives up a few columns if the map then need never scroll sideways.
        let beside = area.width.saturating_sub(scenario.map.width() as u16 * zoom.cell().width);
        let side = if is_wide && (32..side).contains(&beside) { beside } else { side };
        let map = Rect { width: middle.width.saturating_sub(side), ..middle };
        let mut panel = Rect { x: map.right() + margin, width: side + 1 - 2 * margin, ..middle };
        take_rows(&mut panel, u16::from(is_tall));
        Self { top, tutorial, map, room, status, panel, log: area }
    }
}
