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
    /// Cells that are read from text lie within this of the origin, so sums of them cannot
    /// overflow.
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
        let line = Line::new(self, end);
        (1..line.steps + 1).map(move |step| line.cell(step))
    }
}

/// A line that gives the cell at any step without walking there.
#[derive(Clone, Copy)]
pub(super) struct Line {
    pub steps: i64,
    /// For each axis, where it starts and how far one step takes it, with 40 bits of fraction.
    axes: [(i64, i64); 2],
}

impl Line {
    const FRACTION: u32 = 40;
    /// Rounds halves up. The extra outweighs all that dividing drops, yet is far less than the
    /// least that a true position can lie below a half.
    const ROUNDING: i64 = (1 << (Self::FRACTION - 1)) + (1 << 17);

    #[inline]
    pub fn new(start: Cell, end: Cell) -> Self {
        let steps = i64::from(start.x.abs_diff(end.x).max(start.y.abs_diff(end.y)));
        let axis = |from: i16, to: i16| {
            let change = (i64::from(to) - i64::from(from)) << Self::FRACTION;
            ((i64::from(from) << Self::FRACTION) + Self::ROUNDING, change / steps.max(1))
        };
        Self { steps, axes: [axis(start.x, end.x), axis(start.y, end.y)] }
    }

    #[inline]
    pub fn cell(self, step: i64) -> Cell {
        let [x, y] =
            self.axes.map(|(start, slope)| ((start + step * slope) >> Self::FRACTION) as i16);
        Cell::new(x, y)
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
