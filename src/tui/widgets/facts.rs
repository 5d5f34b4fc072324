//! A few facts, each after its label.

use ratatui::text::{Line, Span};

use super::{fit, wrap};
use crate::tui::Theme;

const LABEL_COLUMNS: u16 = 11;

/// A label, and what it says.
pub type Fact = (String, Line<'static>);

pub fn fact(label: &str, text: impl Into<Line<'static>>) -> Fact {
    (label.into(), text.into())
}

pub fn lay_out(facts: &[Fact], theme: &Theme, columns: u16) -> Vec<Line<'static>> {
    let lines = |(label, text): &Fact| {
        let labels = [label.as_str()].into_iter().chain(std::iter::repeat(""));
        let rows = wrap(text, columns.saturating_sub(LABEL_COLUMNS)).into_iter().zip(labels);
        let row = |(row, label): (Line<'static>, &str)| {
            let label = Span::styled(fit(label, LABEL_COLUMNS - 1) + " ", theme.muted);
            Line::from_iter([label].into_iter().chain(row.spans)).style(row.style)
        };
        rows.map(row).collect::<Vec<_>>()
    };
    facts.iter().flat_map(lines).collect()
}
