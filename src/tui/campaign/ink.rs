//! A campaign's words in the theme's colours.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use crate::campaign::Entry;
use crate::narrate::{self, Ink};
use crate::tui::Theme;
use crate::tui::widgets::wrap;

pub(super) fn inked(line: &narrate::Line, theme: &Theme) -> Line<'static> {
    let span = |span: &narrate::Span| {
        let style = match span.ink {
            Ink::Die => return Span::styled(format!(" {} ", span.text), theme.die),
            Ink::Plain => Style::new(),
            Ink::Squad(squad) => theme.squad(squad.index()).face.mix(theme.text, 25).bold(),
            Ink::Figure { .. } => theme.text.bold(),
            Ink::Number => theme.accent.bold(),
            Ink::Good => theme.good.into(),
            Ink::Bad => theme.bad.into(),
            Ink::Quiet => theme.muted.into(),
        };
        Span::styled(span.text.clone(), style)
    };
    line.spans.iter().map(span).collect()
}

pub(super) fn wrapped(lines: &[narrate::Line], theme: &Theme, columns: u16) -> Vec<Line<'static>> {
    lines.iter().flat_map(|line| wrap(&inked(line, theme), columns)).collect()
}

/// With a blank row between each two.
pub(super) fn paragraphs(
    lines: &[narrate::Line],
    theme: &Theme,
    columns: u16,
) -> Vec<Line<'static>> {
    let spaced = |line| [Line::default()].into_iter().chain(wrap(&inked(line, theme), columns));
    lines.iter().flat_map(spaced).skip(1).collect()
}

/// A heading stands out to the left of the entries under it.
pub(super) fn journal(entries: &[Entry], theme: &Theme, columns: u16) -> Vec<Line<'static>> {
    let rows = |entry: &Entry| {
        if entry.is_heading {
            return wrap(&inked(&entry.line, theme).style(theme.accent.bold()), columns);
        }
        let mut rows = wrap(&inked(&entry.line, theme), columns.saturating_sub(2));
        rows.iter_mut().for_each(|row| row.spans.insert(0, "  ".into()));
        rows
    };
    entries.iter().flat_map(rows).collect()
}
