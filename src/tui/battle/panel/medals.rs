//! The medals that there are to win, and how each stands.

use ratatui::text::{Line, Span};

use super::{Need, Panel};
use crate::engine::rules::medals::MedalState;
use crate::narrate::Citation;
use crate::tui::widgets::{spread, star, wrap};

impl Panel<'_> {
    /// The section is shown whole or not at all.
    pub fn medals(&mut self, medals: &[Citation], is_unaided: bool) {
        let title = if is_unaided { "Medals" } else { "Medals (not kept)" };
        if !medals.is_empty() {
            let rows: Vec<_> = medals.iter().flat_map(|medal| self.medal(medal)).collect();
            let gap = (!self.is_short()).then(Line::default);
            self.block(Need::Extra, gap.into_iter().chain([self.rule(title)]).chain(rows));
        }
    }

    fn medal(&self, medal: &Citation) -> Vec<Line<'static>> {
        let (mark, ink) = match medal.state {
            MedalState::Missed => (Span::styled("✗", self.theme.bad), self.theme.muted),
            state => (star(state == MedalState::Won, self.theme), self.theme.text),
        };
        let words = match self.height {
            Some(_) => medal.task.clone(),
            None => format!("{}: {}", medal.title, medal.task),
        };
        let progress = Span::styled(medal.progress(), self.theme.accent);
        let mut rows = wrap(&Span::styled(words, ink).into(), self.columns - 2);
        let marks = [mark].into_iter().chain(std::iter::repeat(" ".into()));
        rows.iter_mut().zip(marks).for_each(|(row, mark)| {
            row.spans.splice(..0, [mark, " ".into()]);
        });
        if !progress.content.is_empty() {
            let has_room = |row: &mut Line| row.width() + progress.width() < self.columns.into();
            let last = rows.pop_if(has_room).unwrap_or_default();
            rows.push(spread(last, progress, self.columns));
        }
        rows
    }
}
