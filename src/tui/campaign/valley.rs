//! The map of the Lost Valley.

use ratatui::layout::Rect;

use super::Staged;
use crate::campaign::valley::{Order, Valley};
use crate::tui::Frame;

impl Staged for Valley {
    fn draw(&self, frame: &mut Frame, area: Rect, _focus: Option<&Order>) {
        frame.line(area, format!("{} battles fought", self.fought));
    }
}
