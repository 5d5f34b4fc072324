use std::fmt;

use crate::engine::dice::Roll;
use crate::engine::grid::Inches;
use crate::engine::model::{FigureId, KindId, SquadId};

/// What a span means, from which a screen picks its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    Plain,
    /// A unit takes its squad's colour, and a creature its kind's.
    Figure {
        id: FigureId,
        kind: KindId,
        squad: Option<SquadId>,
    },
    Squad(SquadId),
    /// One die. The text is its face.
    Die,
    Number,
    /// For whoever is being told.
    Good,
    Bad,
    Quiet,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub text: String,
    pub ink: Ink,
}

impl Span {
    pub fn new(ink: Ink, text: impl ToString) -> Self {
        Self { text: text.to_string(), ink }
    }

    pub fn number(number: impl ToString) -> Self {
        Self::new(Ink::Number, number)
    }

    pub fn quiet(text: impl ToString) -> Self {
        Self::new(Ink::Quiet, text)
    }
}

/// A sentence or two. As text, each die is in brackets: `[6] [3] = 9`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub spans: Vec<Span>,
}

impl Line {
    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    pub fn push(&mut self, part: impl Part) {
        part.add_to(self);
    }

    pub fn joined(parts: impl IntoIterator<Item = impl Part>, separator: &str) -> Self {
        let mut line = Self::default();
        for (place, part) in parts.into_iter().enumerate() {
            line.push((place > 0).then_some(separator));
            line.push(part);
        }
        line
    }

    /// `A, B and C`.
    pub fn listed(parts: impl IntoIterator<Item = impl Part>) -> Self {
        let mut parts: Vec<_> = parts.into_iter().collect();
        let last = parts.pop();
        let and = (!parts.is_empty()).then_some(" and ");
        say![Self::joined(parts, ", "), and, last]
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spans.iter().try_for_each(|span| match span.ink {
            Ink::Die => write!(f, "[{}]", span.text),
            _ => f.write_str(&span.text),
        })
    }
}

/// Something that can go on the end of a line.
pub trait Part {
    fn add_to(self, line: &mut Line);
}

impl Part for &str {
    fn add_to(self, line: &mut Line) {
        match line.spans.last_mut() {
            Some(Span { text, ink: Ink::Plain }) => text.push_str(self),
            _ if self.is_empty() => {}
            _ => line.spans.push(Span::new(Ink::Plain, self)),
        }
    }
}

impl Part for String {
    fn add_to(self, line: &mut Line) {
        self.as_str().add_to(line);
    }
}

impl Part for Span {
    fn add_to(self, line: &mut Line) {
        if self.ink == Ink::Plain { self.text.add_to(line) } else { line.spans.push(self) }
    }
}

impl Part for Line {
    fn add_to(self, line: &mut Line) {
        self.spans.into_iter().for_each(|span| span.add_to(line));
    }
}

impl Part for Inches {
    fn add_to(self, line: &mut Line) {
        line.push(self.to_string());
    }
}

impl Part for Roll {
    fn add_to(self, line: &mut Line) {
        line.push(Line::joined(self.faces().iter().map(|face| Span::new(Ink::Die, face)), " "));
    }
}

impl<T: Part> Part for Option<T> {
    fn add_to(self, line: &mut Line) {
        if let Some(part) = self {
            part.add_to(line);
        }
    }
}

/// A [`Line`] of these [`Part`]s.
macro_rules! say {
    ($($part:expr),+ $(,)?) => {{
        let mut line = $crate::narrate::Line::default();
        $(line.push($part);)+
        line
    }};
}
pub(crate) use say;
