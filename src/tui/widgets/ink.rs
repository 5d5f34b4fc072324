//! Narration and Markdown in the theme's colours.

use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::text::{unbroken, wrap};
use crate::narrate::{self, Form, Ink};
use crate::rulebook;
use crate::tui::Theme;

pub fn inked(line: &narrate::Line, theme: &Theme) -> Line<'static> {
    line.spans.iter().map(|span| inked_span(span, theme)).collect()
}

/// A span in the style of its ink. [`wrap`] keeps a name on one row.
pub fn inked_span(span: &narrate::Span, theme: &Theme) -> Span<'static> {
    let narrate::Span { text, ink, form } = span;
    let style = match ink {
        Ink::Die => return Span::styled(format!(" {text} "), theme.die),
        Ink::Plain => Style::new(),
        Ink::Term => Style::new().bold(),
        Ink::Squad(squad) => theme.squad(squad.index()).face.mix(theme.text, 25).bold(),
        Ink::Figure { .. } => theme.text.bold(),
        Ink::Number => theme.accent.bold(),
        Ink::Good => theme.good.into(),
        Ink::Bad => theme.bad.into(),
        Ink::Quiet => theme.muted.into(),
    };
    Span::styled(if *form == Form::Name { unbroken(text) } else { text.clone() }, style)
}

/// Wraps the game's own Markdown, with a paragraph to each line. Not for text that a user wrote.
pub fn markup(source: &str, theme: &Theme, columns: u16) -> Vec<Line<'static>> {
    let paragraphs = source.lines().map(|line| inked(&rulebook::paragraph(line), theme));
    paragraphs.flat_map(|paragraph| wrap(&paragraph, columns)).collect()
}
