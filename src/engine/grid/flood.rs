//! The cheapest cost of every position within a move, found for whole rows at a time.

use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

use super::Cost;

/// A position in the square round the mover. Row 0 is the empty one above it.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub row: usize,
    pub column: u32,
}

/// Rows are as narrow as the move allows, since a processor works on more narrow ones at once.
pub(super) enum Flood {
    Short(Layers<u16, 18>),
    Medium(Layers<u32, 26>),
    Long(Layers<u64, 38>),
    Longest(Layers<u64, 64>),
}

macro_rules! with_layers {
    ($flood:expr, $layers:ident => $body:expr) => {
        match $flood {
            Flood::Short($layers) => $body,
            Flood::Medium($layers) => $body,
            Flood::Long($layers) => $body,
            Flood::Longest($layers) => $body,
        }
    };
}

impl Flood {
    /// From the middle of the rows, until the allowance is spent or `until` is reached.
    pub fn spread(open: &[u64], slow: &[u64], allowance: Cost, until: Option<Place>) -> Self {
        match open.len() {
            ..=18 => Self::Short(Layers::spread(open, slow, allowance, until)),
            19..=26 => Self::Medium(Layers::spread(open, slow, allowance, until)),
            27..=38 => Self::Long(Layers::spread(open, slow, allowance, until)),
            _ => Self::Longest(Layers::spread(open, slow, allowance, until)),
        }
    }

    /// Whether the cheapest path to `place` costs exactly this.
    #[inline]
    pub fn costs(&self, place: Place, cost: Cost) -> bool {
        let row = |cost: u16| with_layers!(self, layers => layers.row(cost, place.row));
        (row(cost.0) & !cost.0.checked_sub(1).map_or(0, row)) >> place.column & 1 == 1
    }

    /// The positions of one row that were reached at any cost.
    #[inline]
    pub fn reached(&self, row: usize) -> u64 {
        with_layers!(self, layers => layers.0.last().map_or(0, |layer| layer[row].widened()))
    }
}

pub(super) trait Row:
    Copy
    + Default
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    fn narrowed(bits: u64) -> Self;
    fn widened(self) -> u64;
}

macro_rules! row {
    ($($bits:ty),*) => {$(
        impl Row for $bits {
            fn narrowed(bits: u64) -> Self {
                bits as Self
            }

            fn widened(self) -> u64 {
                self.into()
            }
        }
    )*};
}

row!(u16, u32, u64);

/// For each cost from 0, the positions that can be reached for that or less.
pub(super) struct Layers<R, const ROWS: usize>(Vec<[R; ROWS]>);

impl<R: Row, const ROWS: usize> Layers<R, ROWS> {
    #[inline]
    fn row(&self, cost: u16, row: usize) -> u64 {
        self.0.get(usize::from(cost)).or(self.0.last()).map_or(0, |layer| layer[row].widened())
    }

    fn spread(open: &[u64], slow: &[u64], allowance: Cost, until: Option<Place>) -> Self {
        /// More than the dearest step costs, and a power of two.
        const KEPT: usize = 8;
        let narrowed = |rows: &[u64]| {
            std::array::from_fn::<_, ROWS, _>(|row| {
                R::narrowed(rows.get(row).copied().unwrap_or(0))
            })
        };
        let (centre, blank) = (open.len() / 2, [R::default(); ROWS]);
        let (open, slow) = (narrowed(open), narrowed(slow));
        let mut reached = blank;
        reached[centre] = R::narrowed(1 << (centre - 1));
        let mut layers = Vec::with_capacity(usize::from(allowance.0) + 1);
        // What one straight or one diagonal step leads to, from each of the last few layers.
        let (mut by_straight, mut by_diagonal) = ([blank; KEPT], [blank; KEPT]);
        for cost in 0..=usize::from(allowance.0) {
            let before = |step: Cost| (cost + KEPT - usize::from(step.0)) % KEPT;
            let (straight, slow_straight) = (
                &by_straight[before(Cost::STRAIGHT)],
                &by_straight[before(Cost::STRAIGHT.doubled())],
            );
            let (diagonal, slow_diagonal) = (
                &by_diagonal[before(Cost::DIAGONAL)],
                &by_diagonal[before(Cost::DIAGONAL.doubled())],
            );
            for row in 1..ROWS - 1 {
                let at_full_move = (straight[row] | diagonal[row]) & !slow[row];
                reached[row] = reached[row]
                    | (at_full_move | slow_straight[row] | slow_diagonal[row]) & open[row];
            }
            layers.push(reached);
            if until.is_some_and(|goal| reached[goal.row].widened() >> goal.column & 1 == 1) {
                break;
            }
            let (straight, diagonal) =
                (&mut by_straight[cost % KEPT], &mut by_diagonal[cost % KEPT]);
            let sideways = |bits: R| bits << 1 | bits >> 1;
            for row in 1..ROWS - 1 {
                let (above, below) = (reached[row - 1], reached[row + 1]);
                straight[row] = sideways(reached[row]) | above | below;
                // A diagonal step is two straight ones, by either corner that is open.
                diagonal[row] = sideways((above | below) & open[row])
                    | sideways(above) & open[row - 1]
                    | sideways(below) & open[row + 1];
            }
        }
        Self(layers)
    }
}
