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

pub(super) struct Labels {
    /// Where something matters. Only the upper pixel of each letter's place is used.
    taken: Pixels<bool>,
    /// Each with its upper pixel.
    pub letters: Vec<(Point, char, Counter)>,
}

impl Labels {
    pub fn new(window: Patch) -> Self {
        Self { taken: Pixels::filled(window, false), letters: Vec::new() }
    }

    pub fn keep_clear(&mut self, at: Point) {
        self.taken.set(Point { y: at.y - at.y.rem_euclid(LETTER_HEIGHT), ..at }, true);
    }

    /// Writes it from a pixel, or from as near as keeps it in the window.
    pub fn write(&mut self, from: Point, label: &Label) {
        let window = self.taken.patch;
        let last = window.from.x + window.width - label.0.len() as i32;
        let from = label.at(Point { x: from.x.min(last).max(window.from.x), ..from }).from;
        for (&(letter, colours), x) in label.0.iter().zip(0..) {
            self.letters.push((from.offset(x, 0), letter, colours));
            (-1..=1).for_each(|dx| self.keep_clear(from.offset(x + dx, 0)));
        }
    }

    /// Writes it on clear ground beside one of the patches, and above for choice. Returns whether
    /// there was room.
    pub fn write_beside(&mut self, patches: &[Patch], label: &Label) -> bool {
        let width = label.0.len() as i32;
        let places = |&Patch { from, width: across, height }: &Patch| {
            let (centred, level) = ((across - width) / 2, height / 2 - 1);
            let along = move |dy| [centred, 0, across - width].map(|dx| (dx, dy));
            let sides = [(across + 2, level), (-width - 2, level)];
            let places =
                [along(-2), along(-4), along(height + 2)].into_iter().flatten().chain(sides);
            places.map(move |(dx, dy)| label.at(from.offset(dx, dy)).from)
        };
        let is_clear =
            |from: &Point| (0..width).all(|x| self.taken.get(from.offset(x, 0)) == Some(false));
        let place = patches.iter().flat_map(places).find(is_clear);
        place.map(|from| self.write(from, label)).is_some()
    }
}
