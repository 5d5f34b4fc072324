//! Narration in colour.

use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, Span};

use super::map::Livery;
use crate::narrate::{self, Ink};
use crate::tui::{Counter, Rgb};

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
