//! What screens paint on: a ratatui buffer that knows which of its cells were touched.

use std::ops::Range;

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Modifier, Style};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use super::keys::{ActionRef, Keys};
use super::theme::Theme;
use super::widgets::{NO_BREAK, line_width, simple_length, take_rows, width};

/// The picture, kept from frame to frame.
#[derive(Default)]
pub(super) struct Canvas {
    pub buffer: Buffer,
    /// For each row, the columns touched since they were last written out.
    pub touched: Vec<Range<u16>>,
    pub cursor: Option<Position>,
    pub shows_caret: bool,
    hotspots: Vec<(Rect, ActionRef)>,
}

impl Canvas {
    pub fn wipe(&mut self, size: Size) {
        self.buffer.resize(Rect::from((Position::ORIGIN, size)));
        self.buffer.reset();
        self.touched.clear();
        self.touched.resize(size.height.into(), 0..size.width);
        self.forget_controls();
    }

    pub fn forget_controls(&mut self) {
        self.hotspots.clear();
        (self.cursor, self.shows_caret) = (None, false);
    }

    pub fn hotspot_at(&self, at: Position) -> Option<ActionRef> {
        self.hotspots.iter().rev().find(|(area, _)| area.contains(at)).map(|&(_, action)| action)
    }

    /// Notes that an area is being painted, and returns the part of it that exists.
    fn touch(&mut self, area: Rect) -> Rect {
        let area = area.intersection(self.buffer.area);
        if area.is_empty() {
            return Rect::ZERO;
        }
        for row in &mut self.touched[area.top().into()..area.bottom().into()] {
            *row = if Range::is_empty(row) {
                area.left()..area.right()
            } else {
                row.start.min(area.left())..row.end.max(area.right())
            };
        }
        area
    }
}

/// The frame that is being painted. Whatever falls outside the window is clipped.
///
/// A colour left unset is the theme's text or background.
pub struct Frame<'a> {
    pub theme: &'a Theme,
    pub keys: Keys<'a>,
    pub(super) canvas: &'a mut Canvas,
    pub(super) area: Rect,
    pub(super) blank: bool,
}

impl Frame<'_> {
    /// The window, less the key line.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// Whether the last frame was wiped, so that everything must be painted. Always true unless
    /// the screen [keeps its canvas](super::Screen::keeps_canvas).
    pub(crate) fn is_blank(&self) -> bool {
        self.blank
    }

    /// Clears an area, hotspots included, to paint it afresh.
    pub(crate) fn repaint(&mut self, area: Rect) {
        self.fill(area, Style::new());
    }

    /// Clears an area to a style.
    pub fn fill(&mut self, area: Rect, style: impl Into<Style>) {
        let mut blank = Cell::EMPTY;
        blank.set_style(style);
        self.canvas.hotspots.retain(|(spot, _)| !spot.intersects(area));
        self.each_cell(area, |cell| cell.clone_from(&blank));
    }

    /// Restyles what is already there.
    pub fn style(&mut self, area: Rect, style: impl Into<Style>) {
        let style = style.into();
        self.each_cell(area, |cell| {
            cell.set_style(style);
        });
    }

    /// Fades all that is painted so far, and forgets its controls, for a dialog to go over it.
    pub(crate) fn fade(&mut self) {
        let theme = self.theme;
        self.canvas.forget_controls();
        self.each_cell(self.area, |cell| {
            let (fg, bg) = theme.colours_of(cell);
            cell.set_fg(fg.mix(theme.background, 55).into())
                .set_bg(bg.mix(theme.background, 55).into());
            cell.modifier.remove(Modifier::BOLD);
        });
    }

    pub(crate) fn each_cell(&mut self, area: Rect, mut change: impl FnMut(&mut Cell)) {
        let area = self.canvas.touch(area);
        for y in area.top()..area.bottom() {
            let start = self.canvas.buffer.index_of(area.x, y);
            self.canvas.buffer.content[start..][..area.width.into()]
                .iter_mut()
                .for_each(&mut change);
        }
    }

    pub(crate) fn cell(&mut self, x: u16, y: u16) -> Option<&mut Cell> {
        self.canvas.touch(Rect::new(x, y, 1, 1));
        self.canvas.buffer.cell_mut((x, y))
    }

    /// Puts one narrow character, keeping whatever of the cell's style is not given.
    pub(crate) fn put(&mut self, x: u16, y: u16, glyph: char, style: impl Into<Style>) {
        if let Some(cell) = self.cell(x, y) {
            cell.set_char(glyph).set_style(style);
        }
    }

    /// Writes text, without its control codes, and returns the column after it.
    pub fn text(&mut self, x: u16, y: u16, text: &str, style: impl Into<Style>) -> u16 {
        self.write(x..self.canvas.buffer.area.right(), y, text, style.into())
    }

    /// Writes a line in the top row of an area, aligned as it asks and cut with `…` if it is too
    /// long.
    /// Returns the column after it.
    pub fn line<'l>(&mut self, area: Rect, line: impl Into<Line<'l>>) -> u16 {
        use ratatui::layout::HorizontalAlignment::{Center, Right};
        let line = line.into();
        if area.is_empty() {
            return area.x;
        }
        let wanted = line_width(&line);
        let spare = area.width.saturating_sub(wanted);
        let mut x = match line.alignment {
            Some(Center) => area.x + spare / 2,
            Some(Right) => area.x + spare,
            _ => area.x,
        };
        let end = area.right() - u16::from(wanted > area.width);
        for span in &line.spans {
            let (start, style) = (x, line.style.patch(span.style));
            x = self.write(x..end, area.y, &span.content, style);
            if wanted > area.width && x - start < width(&span.content) {
                return self.write(x..area.right(), area.y, "…", style);
            }
        }
        x
    }

    /// Writes lines down an area, and returns what is left of it.
    pub fn lines<'l>(&mut self, mut area: Rect, lines: impl IntoIterator<Item = Line<'l>>) -> Rect {
        for line in lines.into_iter().take(area.height.into()) {
            self.line(take_rows(&mut area, 1), line);
        }
        area
    }

    /// Draws any ratatui widget.
    pub(crate) fn render(&mut self, widget: impl Widget, area: Rect) {
        let area = self.canvas.touch(area);
        if !area.is_empty() {
            widget.render(area, &mut self.canvas.buffer);
        }
    }

    /// Makes a click in this area press an action's key.
    pub(crate) fn hotspot(&mut self, area: Rect, action: impl Into<ActionRef>) {
        self.canvas.hotspots.retain(|&(spot, _)| spot != area);
        self.canvas.hotspots.push((area, action.into()));
    }

    /// Rests the terminal's cursor, unseen, on the selection, for screen readers.
    pub(crate) fn set_cursor(&mut self, at: impl Into<Position>) {
        (self.canvas.cursor, self.canvas.shows_caret) = (Some(at.into()), false);
    }

    /// Shows the terminal's cursor, where text is being typed.
    pub(crate) fn set_caret(&mut self, at: impl Into<Position>) {
        (self.canvas.cursor, self.canvas.shows_caret) = (Some(at.into()), true);
    }

    fn write(&mut self, columns: Range<u16>, y: u16, text: &str, style: Style) -> u16 {
        let x = columns.start;
        if columns.is_empty() || !self.canvas.buffer.area.contains(Position::new(x, y)) {
            return x;
        }
        let text = if text.contains(NO_BREAK) { &text.replace(NO_BREAK, " ") } else { text };
        let room = columns.end.min(self.canvas.buffer.area.right()) - x;
        if let Some(length) = simple_length(text) {
            let length = length.min(room.into()) as u16;
            let mut glyphs = text.chars();
            self.each_cell(Rect::new(x, y, length, 1), |cell| {
                cell.set_char(glyphs.next().unwrap_or(' ')).set_style(style);
            });
            return x + length;
        }
        let (end, _) = self.canvas.buffer.set_stringn(x, y, text, room.into(), style);
        self.canvas.touch(Rect::new(x, y, end - x, 1));
        end
    }
}
