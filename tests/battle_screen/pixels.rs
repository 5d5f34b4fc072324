//! Reads the close view back as pixels.

use std::ops::Range;

use ratatui::layout::Position;
use ratatui::style::Color;

use crate::*;

/// Where the map's top left is in a window that holds all of it.
#[derive(Clone, Copy)]
pub struct Canvas(Position);

impl Canvas {
    /// Makes the window large, and so opens the close view.
    pub fn of(driver: &mut Driver) -> Self {
        let ((x, y), at) = (cursor(driver.resize(200, 56)), driver.cursor().unwrap());
        Self(Position::new(at.x - 4 * x as u16, at.y - 2 * y as u16))
    }

    /// The colour of a pixel, counting from the top left of the map.
    pub fn pixel(self, driver: &Driver, (x, y): (u16, u16)) -> Color {
        let cell = &driver.buffer()[(self.0.x + x, self.0.y + y / 2)];
        if cell.symbol() == ["▀", "▄"][usize::from(y % 2)] { cell.fg } else { cell.bg }
    }

    /// The pixels of one colour in these columns and rows of cells.
    pub fn find(self, driver: &Driver, colour: u32, [xs, ys]: [Range<u16>; 2]) -> Vec<(u16, u16)> {
        let row = |y| (4 * xs.start..4 * xs.end).map(move |x| (x, y));
        let all = (4 * ys.start..4 * ys.end).flat_map(row);
        all.filter(|&at| self.pixel(driver, at) == Color::from_u32(colour)).collect()
    }
}

/// The bodies of two species, from `assets/animals.ron` and `assets/monsters.ron`.
pub const WOLF: u32 = 0xd6b08c;
pub const REX: u32 = 0xe24634;
