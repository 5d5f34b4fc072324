//! Words over the picture, each put where it hides the least.

use unicode_width::UnicodeWidthChar;

use super::pixels::{Patch, Pixels, Point};
use crate::tui::Counter;

/// A letter is a pixel wide, and this many high.
pub(super) const LETTER_HEIGHT: i32 = 2;

/// Letters in a row, each with its colours.
#[derive(Clone, Default)]
pub(super) struct Label(Vec<(char, Counter)>);

impl Label {
    pub fn new(text: &str, colours: Counter) -> Self {
        Self::default().and(text, colours)
    }

    /// An author's wide or invisible letters are left out, since they would bend the columns.
    pub fn and(mut self, text: &str, colours: Counter) -> Self {
        self.0.extend(text.chars().filter(|it| it.width() == Some(1)).map(|it| (it, colours)));
        self
    }

    fn at(&self, from: Point) -> Patch {
        let from = Point { y: from.y - from.y.rem_euclid(LETTER_HEIGHT), ..from };
        Patch { from, width: self.0.len() as i32, height: LETTER_HEIGHT }
    }
}

/// What a label would hide, with the worst last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Under {
    Ground,
    Line,
    /// A figure, another label, or anything else that must show.
    Figure,
}

pub(super) struct Labels {
    /// Only the upper pixel of each letter's place is used.
    under: Pixels<Under>,
    /// Each with its upper pixel.
    pub letters: Vec<(Point, char, Counter)>,
}

impl Labels {
    pub fn new(window: Patch) -> Self {
        Self { under: Pixels::filled(window, Under::Ground), letters: Vec::new() }
    }

    fn note(&mut self, at: Point, under: Under) {
        let at = Point { y: at.y - at.y.rem_euclid(LETTER_HEIGHT), ..at };
        self.under.change(at, |old| old.max(under));
    }

    pub fn keep_clear(&mut self, at: Point) {
        self.note(at, Under::Figure);
    }

    /// A label goes there only if it has nowhere else.
    pub fn avoid(&mut self, at: Point) {
        self.note(at, Under::Line);
    }

    /// Where it starts: at a pixel, or as near as keeps it in the window.
    fn start(&self, from: Point, label: &Label) -> Point {
        let window = self.under.patch;
        let last = window.from.x + window.width - label.0.len() as i32;
        label.at(Point { x: from.x.min(last).max(window.from.x), ..from }).from
    }

    /// The worst that it would hide.
    fn hidden(&self, from: Point, label: &Label) -> Under {
        let under = |x| self.under.get(from.offset(x as i32, 0)).unwrap_or(Under::Figure);
        (0..label.0.len()).map(under).max().unwrap_or(Under::Ground)
    }

    pub fn write(&mut self, from: Point, label: &Label) {
        let from = self.start(from, label);
        for (&(letter, colours), x) in label.0.iter().zip(0..) {
            self.letters.push((from.offset(x, 0), letter, colours));
            (-1..=1).for_each(|dx| self.keep_clear(from.offset(x + dx, 0)));
        }
    }

    /// Returns whether there was room, as the next two do.
    pub fn write_if_clear(&mut self, from: Point, label: &Label) -> bool {
        let is_clear = self.hidden(self.start(from, label), label) < Under::Figure;
        is_clear.then(|| self.write(from, label)).is_some()
    }

    /// Writes it on bare ground beside one of the patches, and above for choice.
    pub fn write_in_the_open(&mut self, patches: &[Patch], label: &Label) -> bool {
        self.write_over(Under::Ground, patches, label)
    }

    /// The same, but across a line if it must.
    pub fn write_beside(&mut self, patches: &[Patch], label: &Label) -> bool {
        self.write_in_the_open(patches, label) || self.write_over(Under::Line, patches, label)
    }

    fn write_over(&mut self, worst: Under, patches: &[Patch], label: &Label) -> bool {
        let width = label.0.len() as i32;
        let places = |&Patch { from, width: across, height }: &Patch| {
            let (centred, level) = ((across - width) / 2, height / 2 - 1);
            let along = move |dy| [centred, 0, across - width].map(|dx| (dx, dy));
            let sides = [(across + 2, level), (-width - 2, level)];
            let rows = [along(-2), along(-4), along(height + 1)];
            let places = rows.into_iter().flatten().chain(sides).chain(along(height + 2));
            places.map(move |(dx, dy)| label.at(from.offset(dx, dy)).from)
        };
        let place = patches.iter().flat_map(places).find(|&it| self.hidden(it, label) <= worst);
        place.map(|from| self.write(from, label)).is_some()
    }
}
