//! Where the parts of a battle go in a window of any size.

use ratatui::layout::Rect;

use crate::engine::model::Scenario;
use crate::tui::widgets::take_rows;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Layout {
    pub top: Rect,
    /// The tutorial's words, above the map.
    pub tutorial: Rect,
    pub map: Rect,
    /// What is under the cursor, below the map.
    pub status: Rect,
    pub panel: Rect,
    pub log: Rect,
}

impl Layout {
    pub fn new(mut area: Rect, scenario: &Scenario, has_tutorial: bool) -> Self {
        let (is_wide, is_tall) = (area.width >= 110, area.height >= 32);
        let top = take_rows(&mut area, 1);
        let tutorial = take_rows(&mut area, u16::from(has_tutorial) * if is_tall { 4 } else { 3 });
        let least_log = if is_tall { 7 } else { 4 - u16::from(has_tutorial) };
        // Rows that a short map leaves over go to the log, once the panel has all that it can use.
        let wanted =
            (scenario.map.height() as u16).max(if scenario.has_fieldcraft() { 38 } else { 28 });
        let middle = area.height.saturating_sub(least_log + 1).min(wanted);
        let middle = take_rows(&mut area, middle);
        let status = take_rows(&mut area, 1);
        let (side, margin) = if is_wide { (36, 2) } else { (30, 1) };
        let map = Rect { width: middle.width.saturating_sub(side), ..middle };
        let mut panel = Rect { x: map.right() + margin, width: side + 1 - 2 * margin, ..middle };
        take_rows(&mut panel, u16::from(is_tall));
        Self { top, tutorial, map, status, panel, log: area }
    }
}
