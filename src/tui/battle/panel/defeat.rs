//! The ways to lose, and how near each is.

use ratatui::text::{Line, Span};

use super::{Need, Panel};
use crate::narrate::{WayToLose, capitalised};
use crate::tui::widgets::{spread, width, wrap};

impl Panel<'_> {
    /// The section is shown whole or not at all.
    pub fn ways_to_lose(&mut self) {
        let ways = &self.playback.ways_to_lose;
        if !ways.is_empty() {
            let rows: Vec<_> = ways.iter().flat_map(|way| self.way_to_lose(way)).collect();
            let gap = (!self.is_short()).then(Line::default);
            self.block(Need::Extra, gap.into_iter().chain([self.rule("You lose if")]).chain(rows));
        }
    }

    fn way_to_lose(&self, way: &WayToLose) -> Vec<Line<'static>> {
        let is_near = 3 * way.count.done >= 2 * way.count.needed;
        // A row is too short for the unit.
        let nearness =
            way.nearness.to_string().replace(" hit points", "").replace(" hit point", "");
        let ink = if is_near { self.theme.bad } else { self.theme.muted };
        let mut rows = wrap(&capitalised(&way.way).into(), self.columns);
        let has_room =
            |row: &mut Line| row.width() < self.columns.saturating_sub(width(&nearness)).into();
        let last = rows.pop_if(has_room).unwrap_or_default();
        rows.push(spread(last, Span::styled(nearness, ink), self.columns));
        rows
    }
}
