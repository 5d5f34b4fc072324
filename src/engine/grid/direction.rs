use serde::{Deserialize, Serialize};

use super::Cell;

/// One of the eight ways, clockwise from the top of the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Direction {
    #[default]
    North,
    NorthEast,
    East,
    SouthEast,
    South,
    SouthWest,
    West,
    NorthWest,
}

/// Where something lies for a creature that faces a given way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    /// The forward 180°.
    Front,
    Flank,
    /// The rear 90°.
    Behind,
}

impl Direction {
    pub const ALL: [Self; 8] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
    ];

    pub const fn offset(self) -> (i16, i16) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self as usize]
    }

    pub const fn is_diagonal(self) -> bool {
        self as u8 % 2 == 1
    }

    /// Turned clockwise by this many eighths of a circle.
    pub const fn turned(self, eighths: i8) -> Self {
        Self::ALL[(self as i8).wrapping_add(eighths) as usize % 8]
    }

    pub const fn opposite(self) -> Self {
        self.turned(4)
    }

    /// This way first, and then ever farther from it.
    pub fn fan(self) -> [Self; 8] {
        [0, 1, -1, 2, -2, 3, -3, 4].map(|eighths| self.turned(eighths))
    }

    /// The way nearest to a vector, unless that is zero.
    pub fn nearest((dx, dy): (i32, i32)) -> Option<Self> {
        // 12/29 is the tangent of 22.5°, near enough.
        let part = |this: i32, other: i32| {
            if 29 * this.abs() > 12 * other.abs() { this.signum() as i16 } else { 0 }
        };
        let step = Cell::new(part(dx, dy), part(dy, dx));
        (step != Cell::default()).then(|| Self::of_step(Cell::default(), step))
    }

    /// The way from a cell to one of its neighbours.
    #[inline]
    pub(super) const fn of_step(from: Cell, to: Cell) -> Self {
        const BY_OFFSET: [u8; 9] = [7, 0, 1, 6, 0, 2, 5, 4, 3];
        Self::ALL[BY_OFFSET[(3 * (to.y - from.y + 1) + to.x - from.x + 1) as usize] as usize]
    }

    /// Whether a vector points within an eighth of a circle of this way.
    pub fn has_in_quarter(self, vector: (i32, i32)) -> bool {
        self.opposite().aspect(vector) == Aspect::Behind
    }

    /// Where a vector points, for something that faces this way.
    pub fn aspect(self, (dx, dy): (i32, i32)) -> Aspect {
        let (x, y) = self.offset();
        let ahead = dx * i32::from(x) + dy * i32::from(y);
        let aside = dx * i32::from(y) - dy * i32::from(x);
        match ahead {
            0.. => Aspect::Front,
            _ if aside.abs() <= -ahead => Aspect::Behind,
            _ => Aspect::Flank,
        }
    }
}
