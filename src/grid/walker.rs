use smallvec::SmallVec;

use super::ground::can_step;
use super::{Area, Cell, Cost, Direction, Ground, Inches, Path};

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

    /// Something that it may pass through, but not stop on.
    #[inline]
    pub fn avoid(&mut self, base: Area) {
        let (rows, bits) = self.positions_on(base);
        self.taken[rows].iter_mut().for_each(|row| *row |= bits);
    }

    /// Something that it must go round.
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
    fn has(&self, rows: &[u64], at: Cell) -> bool {
        let (column, row) =
            (at.x.wrapping_sub(self.origin.x) as u16, at.y.wrapping_sub(self.origin.y) as u16);
        column < 64 && rows.get(usize::from(row)).is_some_and(|bits| bits >> column & 1 == 1)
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
        self.beeline(to).or_else(|| self.flood(Some(to)).trace(self, to))
    }

    /// The straight line, where nothing could be cheaper. One step is always allowed.
    fn beeline(&self, to: Cell) -> Option<Path> {
        let (mut at, mut spent) = (self.start, 0);
        let steps = self.start.line_to(to).map_while(|next| {
            let way = Direction::nearest((i32::from(next.x - at.x), i32::from(next.y - at.y)))?;
            let cost = self.ground.step_cost(way, next);
            spent += cost.0;
            let only_step = at == self.start && next == to && self.allowance.0 > 0;
            let passes = self.can_step(at, way)
                && (only_step || cost == Cost::of_step(way) && spent <= self.allowance.0);
            at = next;
            passes.then_some(way)
        });
        Some(Path::of(self.start, steps)).filter(|path| path.end() == to)
    }

    /// Everywhere that it can end its move.
    pub fn reach(self) -> Reach<'g> {
        let flood = self.flood(None);
        let mut ends: Rows = flood
            .reached
            .iter()
            .zip(&self.taken)
            .map(|(reached, taken)| reached & !taken)
            .collect();
        if self.allowance < Cost::DIAGONAL.doubled() {
            for at in Direction::ALL.map(|way| self.start.step(way)) {
                if self.is_free(at) && self.beeline(at).is_some() {
                    ends[(at.y - self.origin.y) as usize] |= 1 << (at.x - self.origin.x);
                }
            }
        }
        Reach { walker: self, flood, ends }
    }

    /// Spreads out half an inch at a time, a whole row of positions in each operation.
    fn flood(&self, until: Option<Cell>) -> Flood {
        let rows = self.open.len();
        let centre = rows / 2;
        let slow: Rows = (0..rows)
            .map(|row| self.ground.slow.strip(self.origin.offset(0, row as i16)))
            .collect();
        let mut layers = vec![0; rows * (Flood::BLANK_LAYERS + usize::from(self.allowance.0) + 1)];
        let mut reached = Rows::from_elem(0, rows);
        reached[centre] = 1 << (self.start.x - self.origin.x);
        layers[rows * Flood::BLANK_LAYERS + centre] = reached[centre];
        for cost in usize::from(Cost::STRAIGHT.0)..=usize::from(self.allowance.0) {
            let (done, layer) = layers.split_at_mut(rows * (Flood::BLANK_LAYERS + cost));
            // With a row to spare on each side, for the neighbours of the first and last.
            let span = centre - cost / 2 - 1..centre + cost / 2 + 2;
            let before =
                |step: Cost| &done[done.len() - rows * usize::from(step.0)..][span.clone()];
            let (straight, slow_straight) =
                (before(Cost::STRAIGHT), before(Cost::STRAIGHT.doubled()));
            let (diagonal, slow_diagonal) =
                (before(Cost::DIAGONAL), before(Cost::DIAGONAL.doubled()));
            let (open, slow) = (&self.open[span.clone()], &slow[span.clone()]);
            let (layer, seen) = (&mut layer[span.clone()], &mut reached[span.clone()]);
            let sideways = |bits: u64| bits << 1 | bits >> 1;
            for row in 1..span.len() - 1 {
                let straight_from =
                    |from: &[u64]| sideways(from[row]) | from[row - 1] | from[row + 1];
                // A diagonal step is two straight ones, by either corner that is open.
                let diagonal_from = |from: &[u64]| {
                    sideways((from[row - 1] | from[row + 1]) & open[row])
                        | sideways(from[row - 1]) & open[row - 1]
                        | sideways(from[row + 1]) & open[row + 1]
                };
                let at_full_move = (straight_from(straight) | diagonal_from(diagonal)) & !slow[row];
                let at_half_move =
                    (straight_from(slow_straight) | diagonal_from(slow_diagonal)) & slow[row];
                layer[row] = (at_full_move | at_half_move) & open[row] & !seen[row];
                seen[row] |= layer[row];
            }
            if until.is_some_and(|goal| self.has(&reached, goal)) {
                break;
            }
        }
        Flood { layers, reached }
    }
}

struct Flood {
    /// For each cost, the positions whose cheapest path costs exactly that.
    layers: Vec<u64>,
    reached: Rows,
}

impl Flood {
    /// Empty layers before cost 0, so that the dearest step can always look back.
    const BLANK_LAYERS: usize = Cost::DIAGONAL.doubled().0 as usize;

    fn costs(&self, walker: &Walker, at: Cell, cost: u16) -> bool {
        let rows = self.reached.len();
        walker.has(&self.layers[rows * (Self::BLANK_LAYERS + usize::from(cost))..][..rows], at)
    }

    fn cost(&self, walker: &Walker, at: Cell) -> Option<Cost> {
        (0..=walker.allowance.0).find(|&cost| self.costs(walker, at, cost)).map(Cost)
    }

    fn trace(&self, walker: &Walker, to: Cell) -> Option<Path> {
        let mut left = self.cost(walker, to)?.0;
        let mut steps = SmallVec::<[Direction; 32]>::new();
        let mut at = to;
        while let Some(onward) = Area::from(walker.start).bearing(at.into()) {
            let (way, cost) = onward.fan().into_iter().find_map(|way| {
                let from = at.step(way.opposite());
                let cost = left.checked_sub(walker.ground.step_cost(way, at).0)?;
                (self.costs(walker, from, cost) && walker.can_step(from, way))
                    .then_some((way, cost))
            })?;
            steps.push(way);
            (at, left) = (at.step(way.opposite()), cost);
        }
        Some(Path::of(walker.start, steps.into_iter().rev()))
    }
}

/// The positions in which a figure can end its move, the one where it stands included.
pub struct Reach<'g> {
    walker: Walker<'g>,
    flood: Flood,
    ends: Rows,
}

impl Reach<'_> {
    #[inline]
    pub fn contains(&self, at: Cell) -> bool {
        self.walker.has(&self.ends, at)
    }

    /// In reading order.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone + '_ {
        let origin = self.walker.origin;
        let (mut row, mut bits) = (0, 0_u64);
        std::iter::from_fn(move || {
            while bits == 0 {
                row += 1;
                bits = *self.ends.get(row)?;
            }
            let column = bits.trailing_zeros() as i16;
            bits &= bits - 1;
            Some(Cell::new(origin.x + column, origin.y + row as i16))
        })
    }

    /// The same path as [`Walker::route`] gives.
    pub fn route(&self, to: Cell) -> Option<Path> {
        self.contains(to)
            .then(|| self.walker.beeline(to).or_else(|| self.flood.trace(&self.walker, to)))?
    }

    /// What the cheapest path to `to` costs.
    pub fn cost(&self, to: Cell) -> Option<Cost> {
        let single_step = || Some(self.walker.ground.step_cost(self.route(to)?.heading()?, to));
        self.contains(to).then(|| self.flood.cost(&self.walker, to).or_else(single_step))?
    }
}
