//! The pieces of English, and the types, that every campaign's words are made of.

use std::fmt::Display;

pub(super) use super::meals::Meals;
pub(super) use super::{Choice, Name, Page, Prose, Sheet, Upshot};
pub(super) use crate::engine::dice::Roll;
pub(super) use crate::narrate::{
    Ink, Line, Part, Span, capitalised, counted, listed, one, percent, say,
};

/// A [`Line`] written as for `format!`, in which each `{}` is a part that keeps its colour:
/// `phrase!("{wolf} takes {}.", bad(lost))`.
macro_rules! phrase {
    ($template:literal $(, $part:expr)* $(,)?) => {
        $crate::campaign::words::fill(
            &format!($template $(, { _ = stringify!($part); $crate::campaign::words::SLOT })*),
            vec![$($crate::narrate::say![$part]),*],
        )
    };
}
pub(super) use phrase;

/// Marks where a part goes. It is a control character, which no name can hold.
pub(super) const SLOT: char = '\0';

pub(super) fn fill(template: &str, parts: Vec<Line>) -> Line {
    let mut parts = parts.into_iter();
    Line::joined(template.split(SLOT).map(|text| say![text, parts.next()]), "")
}

/// Sentences, with a space between each two. Empty ones are left out.
pub(super) fn sentences(all: impl IntoIterator<Item = Line>) -> Line {
    Line::joined(all.into_iter().filter(|line| !line.is_empty()), " ")
}

/// An author's passage, a paragraph to a line.
pub(super) fn paragraphs(prose: &Prose) -> impl Iterator<Item = Line> {
    prose.lines().filter(|line| !line.is_empty()).map(|line| say![line])
}

pub(super) fn good(text: impl ToString) -> Span {
    Span::new(Ink::Good, text)
}

pub(super) fn bad(text: impl ToString) -> Span {
    Span::new(Ink::Bad, text)
}

pub(super) fn odds(chance: f64) -> Span {
    Span::number(percent(chance))
}

pub(super) fn meals(count: Meals) -> Line {
    match count {
        0 => say!["no meals"],
        1 => say![Span::number(1), " meal"],
        _ => say![Span::number(count), " meals"],
    }
}

/// `once`, `twice`, `3 times`.
pub(super) fn times(count: usize) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{count} times"),
    }
}

/// `3 battles`, `1 kill`: each count with its noun, leaving out those that are 0.
pub(super) fn nonzero<const N: usize>(counts: [(u16, &str); N]) -> Vec<String> {
    let counts = counts.into_iter().filter(|&(count, _)| count > 0);
    counts.map(|(count, noun)| counted(count.into(), noun)).collect()
}

/// `A, B and C`; nothing if there are none.
pub(super) fn listed_if_any(items: impl IntoIterator<Item = impl Display>) -> Option<String> {
    Some(listed(items)).filter(|list| !list.is_empty())
}
