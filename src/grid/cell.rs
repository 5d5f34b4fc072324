use std::fmt;

use serde::{Deserialize, Serialize};

use super::Direction;

/// A square of the table, counted from 0 at the top left. It may lie off the table.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "(i16, i16)", into = "(i16, i16)")]
pub struct Cell {
    pub x: i16,
    pub y: i16,
}

impl Cell {
    /// Cells that are read from text lie within this of the origin, so sums of them cannot overflow.
    pub const FARTHEST: i16 = 9_999;

    pub const fn new(x: i16, y: i16) -> Self {
        Self { x, y }
    }

    pub const fn offset(self, dx: i16, dy: i16) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }

    pub const fn step(self, direction: Direction) -> Self {
        let (dx, dy) = direction.offset();
        self.offset(dx, dy)
    }

    /// What the move would cost over clear ground.
    pub const fn least_cost_to(self, other: Self) -> Cost {
        let (dx, dy) = (self.x.abs_diff(other.x), self.y.abs_diff(other.y));
        let (diagonal, straight) = if dx < dy { (dx, dy - dx) } else { (dy, dx - dy) };
        Cost(
            diagonal
                .saturating_mul(Cost::DIAGONAL.0)
                .saturating_add(straight.saturating_mul(Cost::STRAIGHT.0)),
        )
    }

    /// The cells after this one on the line to `end`, which comes last.
    ///
    /// It steps along the longer axis and rounds halves up, so it is the same line from either end.
    pub fn line_to(self, end: Self) -> impl Iterator<Item = Self> {
        let (dx, dy) = (i32::from(end.x) - i32::from(self.x), i32::from(end.y) - i32::from(self.y));
        let steps = dx.abs().max(dy.abs());
        let advance = move |position: &mut i16, remainder: &mut i32, change: i32| {
            *remainder += 2 * change;
            let carry = i32::from(*remainder >= 2 * steps) - i32::from(*remainder < 0);
            *remainder -= carry * 2 * steps;
            *position += carry as i16;
        };
        let (mut cell, mut spare_x, mut spare_y) = (self, steps, steps);
        (0..steps).map(move |_| {
            advance(&mut cell.x, &mut spare_x, dx);
            advance(&mut cell.y, &mut spare_y, dy);
            cell
        })
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl TryFrom<(i16, i16)> for Cell {
    type Error = &'static str;

    fn try_from((x, y): (i16, i16)) -> Result<Self, Self::Error> {
        let near = |value: i16| (-Self::FARTHEST..=Self::FARTHEST).contains(&value);
        if near(x) && near(y) { Ok(Self { x, y }) } else { Err("that cell is far off the map") }
    }
}

impl From<Cell> for (i16, i16) {
    fn from(cell: Cell) -> Self {
        (cell.x, cell.y)
    }
}

/// A distance on the table, shown as `6"`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct Inches(pub u16);

impl Inches {
    /// The distance between neighbours, diagonal ones too.
    pub const CONTACT: Self = Self(1);

    /// The greatest `dx² + dy²` that rounds to this distance.
    pub const fn squared_limit(self) -> u32 {
        self.0 as u32 * (self.0 as u32 + 1)
    }

    pub fn from_squared(squared: u32) -> Self {
        let floor = Self(squared.isqrt() as u16);
        Self(floor.0.saturating_add(u16::from(squared > floor.squared_limit())))
    }
}

impl fmt::Display for Inches {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\"", self.0)
    }
}

/// What a move costs, in half inches, shown as `4.5"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cost(pub u16);

impl Cost {
    pub const STRAIGHT: Self = Self(2);
    pub const DIAGONAL: Self = Self(3);

    /// One step on ground that takes a full move.
    pub const fn of_step(direction: Direction) -> Self {
        if direction.is_diagonal() { Self::DIAGONAL } else { Self::STRAIGHT }
    }

    /// The same step onto half-move ground.
    pub const fn doubled(self) -> Self {
        Self(2 * self.0)
    }
}

impl From<Inches> for Cost {
    fn from(inches: Inches) -> Self {
        Self(inches.0.saturating_mul(2))
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}\"", self.0 / 2, if self.0 % 2 == 1 { ".5" } else { "" })
    }
}
