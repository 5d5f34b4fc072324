//! A part of the map as square pixels, and the shapes and noise to draw on it with.

use crate::engine::grid::{Area, Cell};
use crate::tui::Rgb;

/// The pixels along one side of a cell.
pub(super) const INCH: i32 = 4;
pub(super) const BLACK: Rgb = Rgb(0, 0, 0);
pub(super) const WHITE: Rgb = Rgb(255, 255, 255);

/// A pixel, counting from the top left of the whole map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Point {
    pub x: i32,
    pub y: i32,
}

impl Point {
    /// The top left pixel of a cell.
    pub const fn corner(cell: Cell) -> Self {
        Self { x: INCH * cell.x as i32, y: INCH * cell.y as i32 }
    }

    pub fn middle(area: impl Into<Area>) -> Self {
        Patch::of(area).middle()
    }

    pub const fn offset(self, dx: i32, dy: i32) -> Self {
        Self { x: self.x + dx, y: self.y + dy }
    }

    pub const fn cell(self) -> Cell {
        Cell::new(self.x.div_euclid(INCH) as i16, self.y.div_euclid(INCH) as i16)
    }

    pub fn distance(self, other: Self) -> f32 {
        (((self.x - other.x).pow(2) + (self.y - other.y).pow(2)) as f32).sqrt()
    }

    /// So many pixels along the way to another.
    pub fn towards(self, other: Self, pixels: f32) -> Self {
        let share = pixels / self.distance(other).max(1.0);
        let along = |length: i32| (length as f32 * share).round() as i32;
        self.offset(along(other.x - self.x), along(other.y - self.y))
    }

    /// The pixels from this one up to another, which is left out.
    pub fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        let (dx, dy) = (end.x - self.x, end.y - self.y);
        let steps = dx.abs().max(dy.abs());
        let along = move |length: i32, step: i32| (2 * length * step + steps).div_euclid(2 * steps);
        (0..steps).map(move |step| self.offset(along(dx, step), along(dy, step)))
    }

    /// The pixels within a radius, each with its distance as a share of that.
    pub fn disc(self, radius: f32) -> impl Iterator<Item = (Self, f32)> {
        let square = Patch { from: self, width: 1, height: 1 }.grown(radius as i32);
        square.points().map(move |at| (at, self.distance(at) / radius)).filter(|it| it.1 <= 1.0)
    }

    /// A number below 100 that depends only on the place and the salt, so scenery never flickers.
    pub const fn scatter(self, salt: u32) -> i32 {
        let mixed = (self.x as u32).wrapping_mul(0x9e37_79b1)
            ^ (self.y as u32).wrapping_mul(0x85eb_ca6b)
            ^ salt.wrapping_mul(0x27d4_eb2f);
        let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
        (((mixed ^ mixed >> 13).wrapping_mul(0x297a_2d39) >> 16) % 100) as i32
    }

    /// The same, but rising and falling smoothly over patches of about this size.
    pub fn swell(self, width: i32, height: i32, salt: u32) -> i32 {
        let knot = Self { x: self.x.div_euclid(width), y: self.y.div_euclid(height) };
        let (across, down) = (self.x.rem_euclid(width), self.y.rem_euclid(height));
        let row = |dy| {
            knot.offset(0, dy).scatter(salt) * (width - across)
                + knot.offset(1, dy).scatter(salt) * across
        };
        (row(0) * (height - down) + row(1) * down) / (width * height)
    }

    /// The four cells whose middles lie round it, each with its share of the pixel, out of 64.
    pub fn shares(self) -> [(Cell, i32); 4] {
        let shifted = self.offset(-INCH / 2, -INCH / 2);
        let [east, south] = [shifted.x, shifted.y].map(|it| 2 * it.rem_euclid(INCH) + 1);
        let (cell, west, north) = (shifted.cell(), 8 - east, 8 - south);
        [
            (cell, west * north),
            (cell.offset(1, 0), east * north),
            (cell.offset(0, 1), west * south),
            (cell.offset(1, 1), east * south),
        ]
    }
}

/// A rectangle of pixels.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Patch {
    pub from: Point,
    pub width: i32,
    pub height: i32,
}

impl Patch {
    pub fn of(area: impl Into<Area>) -> Self {
        let area = area.into();
        let [width, height] = [area.width(), area.height()].map(|it| INCH * i32::from(it.max(0)));
        Self { from: Point::corner(area.from), width, height }
    }

    /// Where a picture of this size stands on a base: in the middle of its bottom edge.
    pub fn standing_on(base: Area, width: usize, height: usize) -> Self {
        let (base, width, height) = (Self::of(base), width as i32, height as i32);
        let from = base.from.offset((base.width - width) / 2, base.height - height);
        Self { from, width, height }
    }

    pub const fn grown(self, by: i32) -> Self {
        let (width, height) = (self.width + 2 * by, self.height + 2 * by);
        Self { from: self.from.offset(-by, -by), width, height }
    }

    pub const fn middle(self) -> Point {
        self.from.offset(self.width / 2, self.height / 2)
    }

    /// Row by row.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| self.from.offset(x, y)))
    }

    /// A pixel's place among its [points](Self::points).
    pub fn place(self, at: Point) -> Option<usize> {
        let (x, y) = (at.x - self.from.x, at.y - self.from.y);
        (x >= 0 && x < self.width && y >= 0 && y < self.height)
            .then(|| (y * self.width + x) as usize)
    }
}

/// A value for each pixel of a patch. Whatever is drawn outside it is clipped.
#[derive(Clone)]
pub(super) struct Pixels<T = Rgb> {
    pub patch: Patch,
    /// Row by row.
    pub values: Vec<T>,
}

impl<T: Copy> Pixels<T> {
    pub fn filled(patch: Patch, value: T) -> Self {
        Self { patch, values: vec![value; (patch.width * patch.height) as usize] }
    }

    pub fn from_fn(patch: Patch, value: impl Fn(Point) -> T) -> Self {
        let mut values = Vec::with_capacity((patch.width * patch.height) as usize);
        patch.points().for_each(|at| values.push(value(at)));
        Self { patch, values }
    }

    pub fn get(&self, at: Point) -> Option<T> {
        self.patch.place(at).map(|place| self.values[place])
    }

    pub fn change(&mut self, at: Point, change: impl FnOnce(T) -> T) {
        if let Some(place) = self.patch.place(at) {
            self.values[place] = change(self.values[place]);
        }
    }

    pub fn set(&mut self, at: Point, value: T) {
        self.change(at, |_| value);
    }
}

impl Pixels {
    pub fn tint(&mut self, at: Point, colour: Rgb, percent: u8) {
        self.change(at, |old| old.mix(colour, percent));
    }

    /// Marks the corners of a patch, with arms of this length.
    pub fn corners(&mut self, Patch { from, width, height }: Patch, arm: i32, colour: Rgb) {
        for (x, dx) in [(0, 1), (width - 1, -1)] {
            for (y, dy) in [(0, 1), (height - 1, -1)] {
                for along in 0..arm {
                    self.set(from.offset(x + dx * along, y), colour);
                    self.set(from.offset(x, y + dy * along), colour);
                }
            }
        }
    }
}
