//! Sentences as runs of typed text, which each front end colours, wraps or reads out in its own way.

use std::fmt;

use crate::content::capitalised;
use crate::engine::dice::Roll;
use crate::engine::grid::{Cost, Inches};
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
    /// A word of the rules.
    Term,
    /// One die. The text is its face.
    Die,
    Number,
    /// For whoever is being told.
    Good,
    Bad,
    Quiet,
}

/// What sort of text a span holds, whatever its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Words,
    /// Words that belong on one row: `T. rex`, `2 Tanks`, `DV 2`.
    Name,
    /// A distance, written as `6"`.
    Inches,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub text: String,
    pub ink: Ink,
    pub form: Form,
}

impl Span {
    pub fn new(ink: Ink, text: impl ToString) -> Self {
        let is_name = matches!(ink, Ink::Figure { .. } | Ink::Squad(_));
        Self { text: text.to_string(), ink, form: if is_name { Form::Name } else { Form::Words } }
    }

    pub fn name(text: impl ToString) -> Self {
        Self { form: Form::Name, ..Self::new(Ink::Plain, text) }
    }

    fn inches(distance: impl ToString) -> Self {
        Self { form: Form::Inches, ..Self::new(Ink::Plain, distance) }
    }

    fn is_plain(&self) -> bool {
        (self.ink, self.form) == (Ink::Plain, Form::Words)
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
    /// Some of the game's own prose, in which `6"` is always a distance. Not for users' text.
    pub fn prose(text: &str) -> Self {
        let mut line = Self::default();
        for piece in text.split_inclusive('"') {
            let is_in_number = |letter: char| letter.is_ascii_digit() || letter == '.';
            let number = piece.strip_suffix('"').filter(|it| it.ends_with(char::is_numeric));
            let words = number.map_or(piece, |it| it.trim_end_matches(is_in_number));
            line.push(words);
            line.push(number.map(|_| Span::inches(&piece[words.len()..])));
        }
        line
    }

    /// As text for a screen reader, which would say `6"` as "six quote".
    pub fn spoken(&self) -> String {
        let mut line = self.clone();
        for span in line.spans.iter_mut().filter(|span| span.form == Form::Inches) {
            let unit = if span.text == "1\"" { " inch" } else { " inches" };
            span.text = span.text.replace('"', unit);
        }
        line.to_string()
    }

    /// With this colour for all that has none.
    pub fn in_ink(mut self, ink: Ink) -> Self {
        self.spans.iter_mut().filter(|span| span.ink == Ink::Plain).for_each(|span| span.ink = ink);
        self
    }

    pub fn capitalised(mut self) -> Self {
        self.spans.iter_mut().take(1).for_each(|span| span.text = capitalised(&span.text));
        self
    }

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

impl From<String> for Line {
    fn from(text: String) -> Self {
        say![text]
    }
}

impl From<&str> for Line {
    fn from(text: &str) -> Self {
        say![text]
    }
}

/// Something that can go on the end of a line.
pub trait Part {
    fn add_to(self, line: &mut Line);
}

impl Part for &str {
    fn add_to(self, line: &mut Line) {
        match line.spans.last_mut() {
            Some(last) if last.is_plain() => last.text.push_str(self),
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
        if self.is_plain() { self.text.add_to(line) } else { line.spans.push(self) }
    }
}

impl Part for Line {
    fn add_to(self, line: &mut Line) {
        self.spans.into_iter().for_each(|span| span.add_to(line));
    }
}

impl Part for Inches {
    fn add_to(self, line: &mut Line) {
        line.push(Span::inches(self));
    }
}

impl Part for Cost {
    fn add_to(self, line: &mut Line) {
        line.push(Span::inches(self));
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
