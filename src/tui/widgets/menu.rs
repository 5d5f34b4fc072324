//! A list to choose from, by keys or mouse.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::Scroll;
use crate::tui::{Frame, Input, Keys, Nav};

/// The selection in a list whose rows the screen supplies.
#[derive(Debug, Clone, Default)]
pub struct Menu {
    selected: usize,
    scroll: Scroll,
    /// Whether the player has scrolled with the mouse, so the selection may be out of sight.
    is_browsing: bool,
    click_only_selects: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MenuEvent {
    Moved(usize),
    Chosen(usize),
}

impl Menu {
    /// The columns of a menu's area that its rows cannot use: the pointer's and the scroll bar's.
    pub(crate) const MARGINS: u16 = 4;

    /// A list with a preview beside it: hovering does nothing, and a click chooses only the
    /// selected row.
    pub(crate) fn with_preview() -> Self {
        Self { click_only_selects: true, ..Self::default() }
    }

    pub(crate) fn selected(&self) -> usize {
        self.selected
    }

    pub(crate) fn select(&mut self, row: usize) {
        (self.selected, self.is_browsing) = (row, false);
    }

    pub fn update(&mut self, input: &Input, keys: Keys, rows: usize) -> Option<MenuEvent> {
        let last = rows.checked_sub(1)?;
        let (from, page) = (self.selected.min(last), self.scroll.height().max(1));
        self.selected = from;
        if self.scroll.update_mouse(input) {
            self.is_browsing = true;
            return None;
        }
        let to = match (input, keys.action(input)) {
            (&Input::Click(at), _) => self.scroll.line_at(at).filter(|&row| row <= last)?,
            (&Input::Hover(at), _) if !self.click_only_selects => {
                self.scroll.line_at(at)?.min(last)
            }
            (_, Some(Nav::Select)) => return Some(MenuEvent::Chosen(from)),
            (_, Some(Nav::Up)) => from.checked_sub(1).unwrap_or(last),
            (_, Some(Nav::Down)) => (from + 1) % rows,
            (_, Some(Nav::PageUp)) => from.saturating_sub(page),
            (_, Some(Nav::PageDown)) => (from + page).min(last),
            (_, Some(Nav::First)) => 0,
            (_, Some(Nav::Last)) => last,
            _ => return None,
        };
        self.select(to);
        if matches!(input, Input::Click(_)) && (to == from || !self.click_only_selects) {
            return Some(MenuEvent::Chosen(to));
        }
        (to != from).then_some(MenuEvent::Moved(to))
    }

    pub fn draw<'a>(
        &mut self,
        frame: &mut Frame,
        area: Rect,
        rows: impl IntoIterator<Item = Line<'a>>,
    ) {
        let (theme, rows) = (frame.theme, rows.into_iter().collect::<Vec<_>>());
        self.selected = self.selected.min(rows.len().saturating_sub(1));
        if !self.is_browsing {
            self.scroll.reveal(self.selected, area.height);
        }
        let (inside, visible) = self.scroll.lay_out(frame, area, rows.len());
        let width = area.width.saturating_sub(Self::MARGINS);
        let rows = rows.into_iter().enumerate().skip(visible.start);
        for ((index, line), row) in rows.zip(inside.rows()) {
            frame.line(Rect { x: row.x + 2, width, ..row }, line);
            if index == self.selected {
                frame.put(row.x, row.y, '►', theme.accent);
                frame.each_cell(row, |cell| {
                    // Counters and dice in the row keep their own faces.
                    if !theme.stands_out(theme.colours_of(cell).1) {
                        cell.set_style(Style::new().bg(theme.selection.into()).bold());
                    }
                });
                if !theme.shows_shades() {
                    frame.style(row, theme.background.on(theme.text));
                }
                frame.set_cursor((row.x + 2, row.y));
            }
        }
    }
}
