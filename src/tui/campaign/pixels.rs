//! A picture with two pixels to a cell.

use itertools::Itertools;
use ratatui::text::{Line, Span};

use crate::tui::Rgb;

/// Rows of pixels from the top, with a `#` for each that is painted.
pub(super) type Stencil = Vec<String>;

pub(super) struct Pixels {
    pub width: i32,
    pub height: i32,
    colours: Vec<Rgb>,
}

impl Pixels {
    pub fn new(columns: u16, rows: u16) -> Self {
        let (width, height) = (i32::from(columns), 2 * i32::from(rows));
        Self { width, height, colours: vec![Rgb(0, 0, 0); (width * height) as usize] }
    }

    /// Lays so many hundredths of a colour over a pixel, if it is in the picture.
    pub fn tint(&mut self, x: i32, y: i32, colour: Rgb, percent: u8) {
        if (0..self.width).contains(&x) && (0..self.height).contains(&y) {
            let pixel = &mut self.colours[(y * self.width + x) as usize];
            *pixel = pixel.mix(colour, percent);
        }
    }

    pub fn dot(&mut self, x: i32, y: i32, colour: Rgb) {
        self.tint(x, y, colour, 100);
    }

    /// With its feet on the row `ground`.
    pub fn stencil(&mut self, stencil: &Stencil, left: i32, ground: i32, colour: Rgb) {
        for (up, row) in (0..).zip(stencil.iter().rev()) {
            for (along, _) in (0..).zip(row.chars()).filter(|&(_, pixel)| pixel == '#') {
                self.dot(left + along, ground - up, colour);
            }
        }
    }

    pub fn lines(&self) -> impl Iterator<Item = Line<'static>> {
        let cell = |(&upper, &lower): (&Rgb, &Rgb)| {
            Span::styled(if upper == lower { " " } else { "▀" }, upper.on(lower))
        };
        let rows = self.colours.chunks(self.width.max(1) as usize).tuples();
        rows.map(move |(upper, lower)| upper.iter().zip(lower).map(cell).collect())
    }
}
