//! Rows of text that are painted only where they have changed.

use ratatui::layout::{Position, Rect};
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};

use super::map::Livery;
use crate::narrate::{self, Ink};
use crate::tui::{Counter, Frame, Rgb};

/// Some rows of the screen, and what was last painted on them.
#[derive(Default)]
pub(super) struct Sheet {
    area: Rect,
    painted: Vec<Option<Line<'static>>>,
}

impl Sheet {
    pub fn show<'l>(
        &mut self,
        frame: &mut Frame,
        area: Rect,
        paper: Style,
        lines: impl IntoIterator<Item = &'l Line<'static>>,
    ) {
        if std::mem::replace(&mut self.area, area) != area {
            self.painted = vec![None; area.height.into()];
        }
        let (blank, mut lines) = (Line::default(), lines.into_iter());
        for (row, painted) in area.rows().zip(&mut self.painted) {
            let line = lines.next().map_or(&blank, |line| line);
            if painted.as_ref() != Some(line) {
                frame.fill(row, paper);
                *painted = Some(line.clone());
                frame.line(row, line.clone());
            }
        }
    }

    /// Where a point lies, counting from the top left.
    pub fn within(&self, at: Position) -> Option<Position> {
        self.area.contains(at).then(|| Position::new(at.x - self.area.x, at.y - self.area.y))
    }
}

pub(super) fn bold(text: impl Into<String>) -> Span<'static> {
    Span::styled(text.into(), Modifier::BOLD)
}

impl Livery<'_> {
    /// Narration in colour.
    pub fn inked(self, line: &narrate::Line) -> Line<'static> {
        line.spans.iter().map(|span| self.inked_span(span)).collect()
    }

    pub fn inked_span(self, span: &narrate::Span) -> Span<'static> {
        let theme = self.theme;
        let style = match span.ink {
            Ink::Plain => Style::new(),
            Ink::Die => return Span::styled(format!(" {} ", span.text), theme.die),
            Ink::Squad(squad) => self.lettering(self.squad(squad).0).bold(),
            Ink::Figure { squad: Some(squad), .. } => self.lettering(self.squad(squad).0).into(),
            Ink::Figure { kind, .. } => match self.scenario.kinds.get(kind.index()) {
                Some(kind) if !kind.is_ferocious() => self.lettering(theme.counter_of(kind)).into(),
                _ => theme.bad.into(),
            },
            Ink::Number => theme.accent.bold(),
            Ink::Good => theme.good.into(),
            Ink::Bad => theme.bad.into(),
            Ink::Quiet => theme.muted.into(),
        };
        Span::styled(span.text.clone(), style)
    }

    /// A counter's colour, made fit to read on the page.
    pub(super) fn lettering(self, counter: Counter) -> Rgb {
        let is_faint = counter.face.luma().abs_diff(self.theme.background.luma()) < 110;
        counter.face.mix(self.theme.text, if is_faint { 35 } else { 0 })
    }
}
