use serde::{Deserialize, Serialize};

use super::{Cell, Direction, Inches};

/// The steps of one move, small enough to copy into an event.
///
/// It is saved as its start and a digit for each step, clockwise from 0 for north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "(Cell, String)", into = "(Cell, String)")]
pub struct Path {
    start: Cell,
    end: Cell,
    steps: [Direction; Self::LONGEST.0 as usize],
    length: u8,
}

impl Path {
    /// No figure moves farther than this in a turn.
    pub const LONGEST: Inches = Inches(30);

    /// A path with no steps.
    pub const fn at(start: Cell) -> Self {
        Self { start, end: start, steps: [Direction::North; Self::LONGEST.0 as usize], length: 0 }
    }

    /// A path of these steps, less any past [`Self::LONGEST`].
    pub fn of(start: Cell, steps: impl IntoIterator<Item = Direction>) -> Self {
        let mut path = Self::at(start);
        steps.into_iter().for_each(|step| path.push(step));
        path
    }

    #[inline]
    pub(crate) fn push(&mut self, step: Direction) {
        if let Some(slot) = self.steps.get_mut(usize::from(self.length)) {
            (*slot, self.end) = (step, self.end.step(step));
            self.length += 1;
        }
    }

    pub const fn start(&self) -> Cell {
        self.start
    }

    pub const fn end(&self) -> Cell {
        self.end
    }

    pub fn steps(&self) -> &[Direction] {
        &self.steps[..usize::from(self.length)]
    }

    /// The way that a figure faces after it, unless it stood still.
    pub fn heading(&self) -> Option<Direction> {
        self.steps().last().copied()
    }

    /// The position after each step.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        self.steps().iter().scan(self.start, |at, &step| {
            *at = at.step(step);
            Some(*at)
        })
    }

    /// The first `count` steps, and the rest.
    pub fn split(&self, count: usize) -> (Self, Self) {
        let (first, rest) = self.steps().split_at(count.min(self.steps().len()));
        let first = Self::of(self.start, first.iter().copied());
        (first, Self::of(first.end, rest.iter().copied()))
    }
}

impl TryFrom<(Cell, String)> for Path {
    type Error = &'static str;

    fn try_from((start, digits): (Cell, String)) -> Result<Self, Self::Error> {
        let steps =
            digits.chars().map_while(|digit| Some(Direction::ALL[digit.to_digit(8)? as usize]));
        let path = Self::of(start, steps);
        if path.steps().len() == digits.len() {
            Ok(path)
        } else {
            Err("a path is up to 30 digits from 0 to 7")
        }
    }
}

impl From<Path> for (Cell, String) {
    fn from(path: Path) -> Self {
        (path.start, path.steps().iter().map(|&step| char::from(b'0' + step as u8)).collect())
    }
}
