use serde::{Deserialize, Serialize};

use super::{BaseSize, Cell, Direction, Inches};

/// A rectangle of cells with both corners included: a figure's base, a blast or a zone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Area {
    /// The top left cell.
    pub from: Cell,
    /// The bottom right cell.
    pub to: Cell,
}

impl Area {
    /// The rectangle between any two opposite corners.
    pub fn between(one: Cell, other: Cell) -> Self {
        let from = Cell::new(one.x.min(other.x), one.y.min(other.y));
        Self { from, to: Cell::new(one.x.max(other.x), one.y.max(other.y)) }
    }

    pub const fn base(at: Cell, size: BaseSize) -> Self {
        let overhang = size.cells() - 1;
        Self { from: at, to: Cell::new(at.x.wrapping_add(overhang), at.y.wrapping_add(overhang)) }
    }

    pub const fn grown(self, margin: i16) -> Self {
        Self { from: self.from.offset(-margin, -margin), to: self.to.offset(margin, margin) }
    }

    /// The least rectangle that holds both.
    pub fn joined(self, other: Self) -> Self {
        let from = Cell::new(self.from.x.min(other.from.x), self.from.y.min(other.from.y));
        Self { from, to: Cell::new(self.to.x.max(other.to.x), self.to.y.max(other.to.y)) }
    }

    /// The part inside `bounds`, which may have no cells.
    pub fn clipped(self, bounds: Self) -> Self {
        let from = Cell::new(self.from.x.max(bounds.from.x), self.from.y.max(bounds.from.y));
        Self { from, to: Cell::new(self.to.x.min(bounds.to.x), self.to.y.min(bounds.to.y)) }
    }

    pub const fn width(self) -> i16 {
        self.to.x - self.from.x + 1
    }

    pub const fn height(self) -> i16 {
        self.to.y - self.from.y + 1
    }

    pub const fn centre(self) -> Cell {
        self.from.offset((self.width() - 1) / 2, (self.height() - 1) / 2)
    }

    /// Its cell that is nearest to `cell`.
    pub fn nearest(self, cell: Cell) -> Cell {
        Cell::new(cell.x.min(self.to.x).max(self.from.x), cell.y.min(self.to.y).max(self.from.y))
    }

    /// Its cells, in reading order.
    #[inline]
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let mut next = if self.from.x > self.to.x { self.to.offset(0, 1) } else { self.from };
        std::iter::from_fn(move || {
            let cell = next;
            next = if cell.x < self.to.x {
                Cell::new(cell.x + 1, cell.y)
            } else {
                Cell::new(self.from.x, cell.y.saturating_add(1))
            };
            (cell.y <= self.to.y && cell.y < i16::MAX).then_some(cell)
        })
    }

    /// The outermost cells, in reading order.
    pub fn rim(self) -> impl Iterator<Item = Cell> + Clone {
        (self.from.y..self.to.y + 1).flat_map(move |y| {
            let stride =
                if y == self.from.y || y == self.to.y { 1 } else { (self.width() - 1).max(1) };
            (self.from.x..self.to.x + 1).step_by(stride as usize).map(move |x| Cell::new(x, y))
        })
    }

    pub const fn contains(self, cell: Cell) -> bool {
        self.from.x <= cell.x && cell.x <= self.to.x && self.from.y <= cell.y && cell.y <= self.to.y
    }

    pub const fn encloses(self, other: Self) -> bool {
        self.contains(other.from) && self.contains(other.to)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.gap_squared(other) == 0
    }

    /// `dx² + dy²` between the nearest cells, for comparing distances exactly.
    #[inline]
    pub fn gap_squared(self, other: Self) -> u32 {
        let gap = |from: i16, to: i16, other_from: i16, other_to: i16| {
            (i32::from(other_from) - i32::from(to))
                .max(i32::from(from) - i32::from(other_to))
                .max(0) as u32
        };
        let dx = gap(self.from.x, self.to.x, other.from.x, other.to.x);
        let dy = gap(self.from.y, self.to.y, other.from.y, other.to.y);
        (dx * dx).saturating_add(dy * dy)
    }

    /// The straight line between the nearest cells, to the nearest inch.
    pub fn distance(self, other: Self) -> Inches {
        Inches::from_squared(self.gap_squared(other))
    }

    #[inline]
    pub fn is_within(self, range: Inches, other: Self) -> bool {
        self.gap_squared(other) <= range.squared_limit()
    }

    pub fn touches(self, other: Self) -> bool {
        self.is_within(Inches::CONTACT, other)
    }

    /// The vector from this centre to the other, in half cells.
    pub fn vector_to(self, other: Self) -> (i32, i32) {
        let sum = |from: i16, to: i16| i32::from(from) + i32::from(to);
        (
            sum(other.from.x, other.to.x) - sum(self.from.x, self.to.x),
            sum(other.from.y, other.to.y) - sum(self.from.y, self.to.y),
        )
    }

    pub fn bearing(self, other: Self) -> Option<Direction> {
        Direction::nearest(self.vector_to(other))
    }
}

impl From<Cell> for Area {
    fn from(cell: Cell) -> Self {
        Self { from: cell, to: cell }
    }
}
