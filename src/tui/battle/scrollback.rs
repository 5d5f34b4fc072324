//! The whole log, laid out only as far back as it has been read.

use std::ops::Range;

use ratatui::text::Line;

use super::map::Palette;
use super::playback::BattleLog;
use crate::tui::widgets::Scroll;

/// How many more entries are laid out at a time. It is all of most battles.
const CHUNK: usize = 800;

pub(super) struct Scrollback {
    pub scroll: Scroll,
    rows: Vec<Line<'static>>,
    entries: Range<usize>,
    columns: u16,
}

impl Scrollback {
    pub fn new() -> Self {
        Self { scroll: Scroll::at_end(), rows: Vec::new(), entries: 0..0, columns: 0 }
    }

    pub fn lay_out(
        &mut self,
        log: &BattleLog,
        palette: Palette,
        columns: u16,
    ) -> (&mut Scroll, &[Line<'static>]) {
        let end = log.len();
        if std::mem::replace(&mut self.columns, columns) != columns || end < self.entries.end {
            self.entries = end.saturating_sub(CHUNK)..end.saturating_sub(CHUNK);
            self.rows.clear();
        }
        self.rows.extend(log.rows(self.entries.end..end, palette, columns));
        self.entries.end = end;
        if self.scroll.top() == 0 {
            let start = self.entries.start.saturating_sub(CHUNK);
            let earlier = log.rows(start..self.entries.start, palette, columns);
            self.scroll.go_to(earlier.len());
            self.rows.splice(..0, earlier);
            self.entries.start = start;
        }
        (&mut self.scroll, &self.rows)
    }
}
