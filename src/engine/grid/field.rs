use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::ground::{Junction, can_step};
use super::sweep::Sweep;
use super::{Area, Cell, Cost, Direction, Footing, Ground, Inches, Map};

/// Where a journey ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// With the base on any cell of the area.
    On(Area),
    /// In exactly this position.
    At(Cell),
}

impl Goal {
    /// In contact with a base.
    pub const fn beside(base: Area) -> Self {
        Self::On(base.grown(1))
    }

    /// The positions in which the journey is over.
    pub fn positions(self, ground: &Ground) -> Area {
        match self {
            Self::On(area) => ground.positions_on(area),
            Self::At(at) => Area::from(at).clipped(ground.bounds),
        }
    }
}

/// The cost of the cheapest path to one goal from the positions round it, with no figures in the
/// way.
pub struct Field {
    window: Area,
    limit: Cost,
    stride: usize,
    costs: Vec<u16>,
}

impl Field {
    const NO_LIMIT: Cost = Cost(u16::MAX - 1);

    /// The cost from a position, if a path leads from it and the field covers it.
    #[inline]
    pub fn cost(&self, at: Cell) -> Option<Cost> {
        self.window
            .contains(at)
            .then(|| self.costs[self.index(at)])
            .filter(|&cost| cost <= self.limit.0)
            .map(Cost)
    }

    /// The costs of `N` positions from `left` eastwards, with `missing` where there is none.
    #[inline(always)]
    pub fn costs_from<const N: usize>(&self, left: Cell, missing: Cost) -> [u16; N] {
        let mut costs = [0; N];
        let is_inside = self.window.contains(left) && self.window.to.x - left.x >= N as i16 - 1;
        if is_inside {
            costs.copy_from_slice(&self.costs[self.index(left)..][..N]);
            for cost in &mut costs {
                *cost = if *cost <= self.limit.0 { *cost } else { missing.0 };
            }
        } else {
            for (step, cost) in (0..).zip(&mut costs) {
                *cost = self.cost(left.offset(step, 0)).unwrap_or(missing).0;
            }
        }
        costs
    }

    /// `costs` has a border of one cell round the window, which spares the search a bounds test.
    #[inline]
    fn index(&self, at: Cell) -> usize {
        let (column, row) = (at.x - self.window.from.x + 1, at.y - self.window.from.y + 1);
        row as usize * self.stride + column as usize
    }

    fn bytes(&self) -> usize {
        size_of::<Self>() + size_of_val(&self.costs[..])
    }

    fn survey(ground: &Ground, goal: Goal, limit: Cost) -> Self {
        let arrivals = goal.positions(ground);
        if arrivals.cells().next().is_none() {
            return Self { window: arrivals, limit, stride: 0, costs: Vec::new() };
        }
        let margin = (limit.0 / 2).min(Map::LONGEST_SIDE as u16) as i16;
        let window = arrivals.grown(margin).clipped(ground.bounds);
        let (width, stride) = (window.width() as usize, Sweep::stride(window.width() as usize));
        let cells = stride * (window.height() as usize + 2);
        let mut field = Self { window, limit, stride, costs: vec![limit.0 + 1; cells] };
        let mut junctions = vec![Junction::default(); cells];
        for left in (window.from.y..=window.to.y).map(|y| Cell::new(window.from.x, y)) {
            junctions[field.index(left)..][..width]
                .copy_from_slice(&ground.junctions_from(left)[..width]);
        }
        for at in ground.open.within(arrivals) {
            let index = field.index(at);
            field.costs[index] = 0;
        }
        let goal_rows = field.index(arrivals.from) / stride..field.index(arrivals.to) / stride + 1;
        Sweep::settle(&mut field.costs, &junctions, stride, goal_rows);
        field
    }

    /// Dijkstra's search back from the goal, in which a step that does not fit in what is left of
    /// a move starts the next.
    fn in_moves(ground: &Ground, goal: Goal, Cost(allowance): Cost) -> Self {
        let (window, stride) = (ground.bounds, ground.bounds.width() as usize + 2);
        let costs = vec![u16::MAX; stride * (window.height() as usize + 2)];
        let mut field = Self { window, limit: Self::NO_LIMIT, stride, costs };
        let mut pending = BinaryHeap::new();
        for at in ground.open.within(goal.positions(ground)) {
            let index = field.index(at);
            field.costs[index] = 0;
            pending.push(Reverse((0_u16, at)));
        }
        while let Some(Reverse((cost, at))) = pending.pop().filter(|_| allowance > 0) {
            let (left, can_stand) = (allowance - cost % allowance, |at| ground.can_stand(at));
            for way in Direction::ALL.into_iter().filter(|&way| can_step(at, way, can_stand)) {
                // Whatever can move at all can always move one cell.
                let step = ground.step_cost(way, at).0.min(allowance);
                let total = cost.saturating_add(if step <= left { step } else { left + step });
                let index = field.index(at.step(way));
                if total < field.costs[index] {
                    field.costs[index] = total;
                    pending.push(Reverse((total, at.step(way))));
                }
            }
        }
        field
    }
}

impl Map {
    /// A field over the whole map whose costs include what is wasted at the end of each move. A
    /// cost divided by the allowance, and rounded up, is the fewest moves to the goal.
    pub fn timetable(&self, footing: Footing, goal: Goal, allowance: Inches) -> Arc<Field> {
        let survey = || Field::in_moves(self.ground(footing), goal, allowance.into());
        self.fields.recall((footing, goal, Measure::Moves(allowance)), survey)
    }

    /// A field that covers `from`, if any path leads from there, and every position nearer the
    /// goal.
    pub fn field(&self, footing: Footing, goal: Goal, from: Cell) -> Arc<Field> {
        const SURVEYED_WHOLE: usize = 4096;
        // A large map is surveyed in widening rings, so that a short journey costs a small search.
        const RINGS: [u16; 8] = [24, 40, 60, 90, 130, 190, 280, 420];
        let survey = |limit| {
            self.fields.recall((footing, goal, Measure::UpTo(limit)), || {
                Field::survey(self.ground(footing), goal, limit)
            })
        };
        if self.cell_count() <= SURVEYED_WHOLE {
            return survey(Field::NO_LIMIT);
        }
        let crow_flies = Cost::from(goal.positions(self.ground(footing)).distance(from.into())).0;
        let rings =
            RINGS.into_iter().filter(|&ring| ring >= crow_flies.saturating_add(crow_flies / 6));
        rings
            .map(|ring| survey(Cost(ring)))
            .find(|field| field.cost(from).is_some())
            .unwrap_or_else(|| survey(Field::NO_LIMIT))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Measure {
    UpTo(Cost),
    Moves(Inches),
}

type Survey = (Footing, Goal, Measure);

pub(super) struct FieldCache {
    most_bytes: usize,
    kept: RwLock<Kept>,
}

#[derive(Default)]
struct Kept {
    /// Each with whether it has been asked for again since room was last made.
    fields: FxHashMap<Survey, (Arc<Field>, AtomicBool)>,
    bytes: usize,
}

impl FieldCache {
    /// A cache for a map of this many cells, which fills within a thousand games.
    pub(super) fn new(cells: usize) -> Self {
        Self { most_bytes: (2048 * cells).min(24 << 20), kept: RwLock::default() }
    }

    fn recall(&self, key: Survey, survey: impl FnOnce() -> Field) -> Arc<Field> {
        if let Some((field, is_wanted)) =
            self.kept.read().unwrap_or_else(PoisonError::into_inner).fields.get(&key)
        {
            if !is_wanted.load(Relaxed) {
                is_wanted.store(true, Relaxed);
            }
            return Arc::clone(field);
        }
        let field = Arc::new(survey());
        let mut kept = self.kept.write().unwrap_or_else(PoisonError::into_inner);
        while kept.bytes > self.most_bytes {
            kept.fields.retain(|_, (_, is_wanted)| std::mem::take(is_wanted.get_mut()));
            kept.bytes = kept.fields.values().map(|(field, _)| field.bytes()).sum();
        }
        kept.bytes += field.bytes();
        kept.fields.insert(key, (Arc::clone(&field), AtomicBool::new(false)));
        field
    }
}
