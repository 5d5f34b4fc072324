//! Lines that scroll.

use ratatui::layout::{Position, Rect};
use ratatui::text::Line;

use crate::tui::{Frame, Input, Keys, Nav};

/// How far some lines are scrolled. The last column of its area is kept for a scroll bar.
#[derive(Debug, Clone, Default)]
pub struct Scroll {
    top: usize,
    length: usize,
    area: Rect,
}

impl Scroll {
    /// Starts at the last line, as a log does.
    pub fn at_end() -> Self {
        Self { top: usize::MAX, ..Self::default() }
    }

    pub fn top(&self) -> usize {
        self.top
    }

    pub fn go_to(&mut self, line: usize) {
        self.top = line;
    }

    pub fn by(&mut self, lines: isize) {
        self.top = self.top.min(self.last_top()).saturating_add_signed(lines).min(self.last_top());
    }

    pub fn turn_page(&mut self, pages: isize) {
        self.by(pages * self.area.height.saturating_sub(2).max(1) as isize);
    }

    pub fn is_at_end(&self) -> bool {
        self.top >= self.last_top()
    }

    /// Answers the movement keys and the mouse. Returns whether the input was one of those.
    pub fn update(&mut self, input: &Input, keys: Keys) -> bool {
        match keys.action(input) {
            Some(Nav::Up) => self.by(-1),
            Some(Nav::Down) => self.by(1),
            Some(Nav::PageUp) => self.turn_page(-1),
            Some(Nav::PageDown) => self.turn_page(1),
            Some(Nav::First) => self.by(isize::MIN),
            Some(Nav::Last) => self.by(isize::MAX),
            _ => return self.update_mouse(input),
        }
        true
    }

    /// Answers only the wheel and the scroll bar.
    pub fn update_mouse(&mut self, input: &Input) -> bool {
        match *input {
            Input::Wheel { at, by } if self.area.contains(at) => self.by(by * 3),
            Input::Click(at) | Input::Drag(at) if self.is_on_bar(at) => {
                let travel = usize::from(self.area.height - 1).max(1);
                self.top = self.last_top() * usize::from(at.y - self.area.y) / travel;
            }
            _ => return false,
        }
        true
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect, lines: &[Line]) {
        let (inside, visible) = self.lay_out(frame, area, lines.len());
        frame.lines(inside, lines[visible].iter().cloned());
    }

    /// Draws the scroll bar. Returns the room beside it, and which lines belong there.
    pub(super) fn lay_out(
        &mut self,
        frame: &mut Frame,
        area: Rect,
        length: usize,
    ) -> (Rect, std::ops::Range<usize>) {
        (self.area, self.length) = (area, length);
        self.top = self.top.min(self.last_top());
        let rows = usize::from(area.height);
        if length > rows && !area.is_empty() {
            let thumb = (rows * rows / length).max(1);
            let start = ((rows - thumb) * self.top).div_ceil(self.last_top());
            for (row, y) in (area.top()..area.bottom()).enumerate() {
                let is_thumb = (start..start + thumb).contains(&row);
                let (glyph, colour) =
                    if is_thumb { ('▐', frame.theme.muted) } else { ('▕', frame.theme.line) };
                frame.put(area.right() - 1, y, glyph, colour);
            }
        }
        let inside = Rect { width: area.width.saturating_sub(1), ..area };
        (inside, self.top..length.min(self.top + rows))
    }

    /// Scrolls no further than it must to show a line in an area of this height.
    pub(super) fn reveal(&mut self, line: usize, height: u16) {
        self.top = self.top.max((line + 1).saturating_sub(height.into())).min(line);
    }

    /// The line under the mouse.
    pub fn line_at(&self, at: Position) -> Option<usize> {
        let is_inside = self.area.contains(at) && !self.is_on_bar(at);
        is_inside
            .then(|| self.top.saturating_add(usize::from(at.y - self.area.y)))
            .filter(|&line| line < self.length)
    }

    pub(super) fn height(&self) -> usize {
        self.area.height.into()
    }

    fn is_on_bar(&self, at: Position) -> bool {
        self.last_top() > 0 && self.area.contains(at) && at.x + 1 == self.area.right()
    }

    fn last_top(&self) -> usize {
        self.length.saturating_sub(self.height())
    }
}
