//! A campaign's words in the theme's colours.

use ratatui::text::Line;

use crate::campaign::Entry;
use crate::narrate;
use crate::tui::Theme;
pub(super) use crate::tui::widgets::inked;
use crate::tui::widgets::wrap;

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
