use smallvec::SmallVec;

use super::flood::{Flood, Place};
use super::ground::can_step;
use super::{Area, BaseSize, Cell, Cost, Direction, Field, Ground, Inches, Path};

/// One bit for each position in a square round the mover, with an empty row above and below.
type Rows = SmallVec<[u64; 36]>;

/// A figure about to move: the ground within its allowance, and the figures in its way.
#[derive(Clone)]
pub struct Walker<'g> {
    ground: &'g Ground,
    start: Cell,
    allowance: Cost,
    /// The position that is the lowest bit of the first row.
    origin: Cell,
    open: Rows,
    taken: Rows,
}

impl<'g> Walker<'g> {
    pub fn new(ground: &'g Ground, start: Cell, allowance: Inches) -> Self {
        let allowance = allowance.min(Path::LONGEST);
        let radius = allowance.0 as i16;
        let origin = start.offset(-radius, -radius - 1);
        let rows = 2 * radius as usize + 3;
        let mut open = Rows::from_elem(0, rows);
        for (row, bits) in open[1..rows - 1].iter_mut().enumerate() {
            *bits = ground.open.strip(origin.offset(0, row as i16 + 1));
        }
        Self {
            ground,
            start,
            allowance: allowance.into(),
            origin,
            open,
            taken: Rows::from_elem(0, rows),
        }
    }

    /// All the cells that its base could come to cover.
    pub fn range(&self) -> Area {
        Area::base(self.start, self.ground.footing.size).grown(self.allowance.0 as i16 / 2)
    }

    /// Marks cells that it may pass through, but not stop on.
    #[inline]
    pub fn avoid(&mut self, base: Area) {
        if base.from == base.to && self.ground.footing.size == BaseSize::One {
            if let Some(place) = self.place(base.from) {
                self.taken[place.row] |= 1 << place.column;
            }
            return;
        }
        let (rows, bits) = self.positions_on(base);
        self.taken[rows].iter_mut().for_each(|row| *row |= bits);
    }

    /// Marks cells that it must go round.
    #[inline]
    pub fn bar(&mut self, base: Area) {
        let (rows, bits) = self.positions_on(base);
        self.open[rows].iter_mut().for_each(|row| *row &= !bits);
    }

    #[inline]
    fn positions_on(&self, base: Area) -> (std::ops::Range<usize>, u64) {
        let window =
            Area { from: self.origin, to: self.origin.offset(63, self.open.len() as i16 - 1) };
        let Area { from, to } = self.ground.positions_on(base).clipped(window);
        if from.x > to.x || from.y > to.y {
            return (0..0, 0);
        }
        let bits = u64::MAX >> (63 - (to.x - from.x)) << (from.x - self.origin.x);
        ((from.y - self.origin.y) as usize..(to.y - self.origin.y + 1) as usize, bits)
    }

    #[inline]
    fn place(&self, at: Cell) -> Option<Place> {
        let (column, row) =
            (at.x.wrapping_sub(self.origin.x) as u16, at.y.wrapping_sub(self.origin.y) as u16);
        let rows = self.open.len();
        (usize::from(column) < rows - 2 && usize::from(row) < rows)
            .then_some(Place { row: row.into(), column: column.into() })
    }

    #[inline]
    fn has(&self, rows: &[u64], at: Cell) -> bool {
        self.place(at).is_some_and(|place| rows[place.row] >> place.column & 1 == 1)
    }

    /// Whether it could stand there, however it got there.
    #[inline]
    pub fn is_free(&self, at: Cell) -> bool {
        self.has(&self.open, at) && !self.has(&self.taken, at)
    }

    #[inline]
    fn can_step(&self, from: Cell, direction: Direction) -> bool {
        can_step(from, direction, |at| self.has(&self.open, at))
    }

    /// A cheapest path that ends at `to`, if that is free and within the allowance.
    pub fn route(&self, to: Cell) -> Option<Path> {
        if !self.is_free(to) {
            return None;
        }
        let could_get_there = || self.start.least_cost_to(to) <= self.allowance;
        self.beeline(to)
            .or_else(|| could_get_there().then(|| self.trace(&self.flood(Some(to)), to))?)
    }

    fn beeline(&self, to: Cell) -> Option<Path> {
        self.ground
            .beeline(self.start, to, Inches(self.allowance.0 / 2), |at| self.has(&self.open, at))
    }

    /// Everywhere that it can end its move.
    #[inline]
    pub fn reach(mut self) -> Reach<'g> {
        Reach { flood: self.bar_the_unreached(), walker: self }
    }

    /// Floods, and marks every position that it cannot get to as taken.
    fn bar_the_unreached(&mut self) -> Flood {
        let flood = self.flood(None);
        let is_a_step = |&at: &Cell| self.is_free(at) && self.beeline(at).is_some();
        let ways =
            if self.allowance < Cost::DIAGONAL.doubled() { &Direction::ALL[..] } else { &[] };
        let steps: Vec<_> =
            ways.iter().map(|&way| self.start.step(way)).filter(is_a_step).collect();
        for (row, bits) in self.taken.iter_mut().enumerate() {
            *bits |= !flood.reached(row);
        }
        for at in steps {
            self.taken[(at.y - self.origin.y) as usize] &= !(1 << (at.x - self.origin.x));
        }
        flood
    }

    fn flood(&self, until: Option<Cell>) -> Flood {
        let mut slow = Rows::from_elem(0, self.open.len());
        for (row, bits) in slow.iter_mut().enumerate() {
            *bits = self.ground.slow.strip(self.origin.offset(0, row as i16));
        }
        Flood::spread(&self.open, &slow, self.allowance, until.and_then(|at| self.place(at)))
    }

    fn cost(&self, flood: &Flood, at: Cell) -> Option<Cost> {
        (self.start.least_cost_to(at).0..=self.allowance.0)
            .map(Cost)
            .find(|&cost| self.costs(flood, at, cost))
    }

    fn costs(&self, flood: &Flood, at: Cell, cost: Cost) -> bool {
        self.place(at).is_some_and(|place| flood.costs(place, cost))
    }

    /// Walks back from `to` through the flood, keeping as near the straight line as it can.
    fn trace(&self, flood: &Flood, to: Cell) -> Option<Path> {
        let (mut at, mut left) = (to, self.cost(flood, to)?);
        let mut steps = SmallVec::<[Direction; 32]>::new();
        while let Some(onward) = Area::from(self.start).bearing(at.into()) {
            let (way, cost) = onward.fan().into_iter().find_map(|way| {
                let from = at.step(way.opposite());
                let cost = Cost(left.0.checked_sub(self.ground.step_cost(way, at).0)?);
                (self.costs(flood, from, cost) && self.can_step(from, way)).then_some((way, cost))
            })?;
            steps.push(way);
            (at, left) = (at.step(way.opposite()), cost);
        }
        Some(Path::of(self.start, steps.into_iter().rev()))
    }
}

/// The positions in which a figure can end its move, the one where it stands included.
pub struct Reach<'g> {
    /// Every other position is taken.
    walker: Walker<'g>,
    flood: Flood,
}

impl Reach<'_> {
    #[inline]
    pub fn contains(&self, at: Cell) -> bool {
        self.walker.place(at).is_some_and(|it| self.walker.taken[it.row] >> it.column & 1 == 0)
    }

    /// The positions, in reading order.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        self.runs::<1>().map(|(at, _)| at)
    }

    /// The positions, in runs of `WIDTH` that start on one: the first, and a bit for each.
    #[inline]
    pub fn runs<const WIDTH: usize>(&self) -> impl Iterator<Item = (Cell, u64)> + Clone + '_ {
        let origin = self.walker.origin;
        let (mut row, mut bits) = (0, 0_u64);
        std::iter::from_fn(move || {
            while bits == 0 {
                row += 1;
                bits = !*self.walker.taken.get(row)?;
            }
            let column = bits.trailing_zeros();
            let run = bits >> column & u64::MAX >> (64 - WIDTH);
            bits &= if WIDTH == 1 { bits - 1 } else { !(run << column) };
            Some((Cell::new(origin.x + column as i16, origin.y + row as i16), run))
        })
    }

    /// The first and the last position of each row, among which is the farthest from any area.
    pub fn row_ends(&self) -> impl Iterator<Item = Cell> + '_ {
        let rows = (0..).zip(&self.walker.taken).filter(|&(_, &taken)| taken != u64::MAX);
        rows.flat_map(|(row, taken)| {
            let columns = [taken.trailing_ones(), 63 - taken.leading_ones()];
            columns.map(|column| self.walker.origin.offset(column as i16, row))
        })
    }

    /// The first of the positions that `suit` to cost least in the field, if that is `below` a limit.
    pub fn cheapest(
        &self,
        field: &Field,
        mut below: Cost,
        suits: impl Fn(Cell) -> bool,
    ) -> Option<(Cell, Cost)> {
        const RUN: usize = 8;
        let mut best = None;
        for (left, run) in self.runs::<RUN>() {
            let mut costs = field.costs_from::<RUN>(left, below);
            for (cost, bit) in costs.iter_mut().zip([1, 2, 4, 8, 16, 32, 64, 128]) {
                *cost = if run as u16 & bit == 0 { below.0 } else { *cost };
            }
            while let Some(least) = costs.into_iter().min().filter(|&least| least < below.0) {
                let step = costs.iter().position(|&cost| cost == least)?;
                let at = left.offset(step as i16, 0);
                if suits(at) {
                    (best, below) = (Some(at), Cost(least));
                    break;
                }
                costs[step] = below.0;
            }
        }
        best.map(|at| (at, below))
    }

    /// The same path as [`Walker::route`] gives.
    pub fn route(&self, to: Cell) -> Option<Path> {
        self.contains(to)
            .then(|| self.walker.beeline(to).or_else(|| self.walker.trace(&self.flood, to)))?
    }

    /// What the cheapest path to `to` costs.
    pub fn cost(&self, to: Cell) -> Option<Cost> {
        let single_step = || Some(self.walker.ground.step_cost(self.route(to)?.heading()?, to));
        self.contains(to).then(|| self.walker.cost(&self.flood, to).or_else(single_step))?
    }
}
