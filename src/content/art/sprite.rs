//! One picture, ready to draw, and the colours of its letters.

use crate::engine::model::{Art, Picture};

/// Red, green and blue.
pub type Colour = (u8, u8, u8);

/// A picture at the size that it is shown at, and facing the way that it is shown.
#[derive(Clone, Copy, Debug)]
pub struct Sprite<'a> {
    pub width: usize,
    pub height: usize,
    art: &'a Art,
    rows: &'a Picture,
    is_mirrored: bool,
}

impl<'a> Sprite<'a> {
    pub(super) const fn new(
        art: &'a Art,
        rows: &'a Picture,
        (width, height): (usize, usize),
        is_mirrored: bool,
    ) -> Self {
        Self { width, height, art, rows, is_mirrored }
    }

    /// The letter of a pixel, counting from the top left. Outside the picture it is `.`.
    pub fn letter(&self, x: usize, y: usize) -> char {
        if x >= self.width || y >= self.height {
            return '.';
        }
        let x = if self.is_mirrored { self.width - 1 - x } else { x };
        let nearest = |at: usize, shown: usize, drawn: usize| (2 * at + 1) * drawn / (2 * shown);
        let row = self.rows.get(nearest(y, self.height, self.rows.len()));
        let letter = row.and_then(|row| row.as_bytes().get(nearest(x, self.width, row.len())));
        letter.map_or('.', |&letter| letter.into())
    }

    /// The colour of a pixel, on a figure whose body has this colour, unless the pixel is clear.
    pub fn pixel(&self, x: usize, y: usize, body: Colour) -> Option<Colour> {
        colour(self.art, self.letter(x, y), body)
    }
}

/// The colour of a letter, on a figure whose body has this colour. `.` has none.
pub fn colour(art: &Art, letter: char, body: Colour) -> Option<Colour> {
    let each = |change: fn(u16) -> u16| {
        <[u8; 3]>::from(body).map(|channel| change(channel.into()) as u8).into()
    };
    Some(match letter {
        '.' => return None,
        'B' => body,
        'L' => each(|channel| channel + (255 - channel) * 3 / 10),
        'D' => each(|channel| channel * 6 / 10),
        'K' => (20, 18, 22),
        'W' => (240, 238, 228),
        'E' => (255, 226, 90),
        'S' => (240, 196, 150),
        'M' => (176, 182, 192),
        'G' => (255, 208, 40),
        'R' => (150, 24, 28),
        _ => art.colours.iter().find(|&&(own, _)| own == letter)?.1,
    })
}

pub(super) fn width_of(picture: &Picture) -> usize {
    picture.first().map_or(0, |row| row.chars().count())
}
