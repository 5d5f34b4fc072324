use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::{Area, Cell, Cost, Footing, Ground, Map};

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

/// The cost of the cheapest path to one goal from the positions round it, with no figures in the way.
pub struct Field {
    window: Area,
    costs: Vec<u16>,
}

impl Field {
    const UNREACHED: u16 = u16::MAX;
    const NO_LIMIT: Cost = Cost(Self::UNREACHED - 1);

    /// Nothing where no path leads, or where the position is much farther than the one asked about.
    #[inline]
    pub fn cost(&self, at: Cell) -> Option<Cost> {
        self.window
            .contains(at)
            .then(|| self.costs[self.index(at)])
            .filter(|&cost| cost != Self::UNREACHED)
            .map(Cost)
    }

    #[inline]
    fn index(&self, at: Cell) -> usize {
        (at.y - self.window.from.y) as usize * self.window.width() as usize
            + (at.x - self.window.from.x) as usize
    }

    /// Dijkstra's search back from the goal, with a bucket for each of the next few costs.
    fn survey(ground: &Ground, goal: Goal, limit: Cost) -> Self {
        const BUCKETS: usize = 8;
        let arrivals = goal.positions(ground);
        let margin = (limit.0 / 2).min(Map::LONGEST_SIDE as u16) as i16;
        let window = arrivals.grown(margin).clipped(ground.bounds);
        let cells = window.width().max(0) as usize * window.height().max(0) as usize;
        let mut field = Self { window, costs: vec![Self::UNREACHED; cells] };
        let mut buckets: [Vec<Cell>; BUCKETS] = Default::default();
        for at in ground.open.within(arrivals) {
            let index = field.index(at);
            field.costs[index] = 0;
            buckets[0].push(at);
        }
        for cost in 0..=limit.0 {
            if buckets.iter().all(Vec::is_empty) {
                break;
            }
            while let Some(at) = buckets[usize::from(cost) % BUCKETS].pop() {
                if field.costs[field.index(at)] != cost {
                    continue;
                }
                for way in ground.exits(at) {
                    let (from, total) =
                        (at.step(way), cost.saturating_add(ground.step_cost(way, at).0));
                    if total <= limit.0 {
                        let index = field.index(from);
                        if total < field.costs[index] {
                            field.costs[index] = total;
                            buckets[usize::from(total) % BUCKETS].push(from);
                        }
                    }
                }
            }
        }
        field
    }
}

impl Map {
    /// A field that covers `from`, if any path leads from there, and every position nearer the goal.
    pub fn field(&self, footing: Footing, goal: Goal, from: Cell) -> Arc<Field> {
        const SURVEYED_WHOLE: usize = 4096;
        let crow_flies = Cost::from(goal.positions(self.ground(footing)).distance(from.into()));
        // A large map is surveyed in doubling rings, so that a short journey costs a small search.
        let mut limit =
            Cost(crow_flies.0.saturating_add(crow_flies.0 / 4).clamp(32, 1024).next_power_of_two());
        loop {
            if self.cell_count() <= SURVEYED_WHOLE || limit.0 > 256 {
                limit = Field::NO_LIMIT;
            }
            let field = self.fields.recall((footing, goal, limit), || {
                Field::survey(self.ground(footing), goal, limit)
            });
            if limit == Field::NO_LIMIT || field.cost(from).is_some() {
                return field;
            }
            limit = limit.doubled();
        }
    }
}

type Survey = (Footing, Goal, Cost);

#[derive(Default)]
pub(super) struct FieldCache(RwLock<Kept>);

#[derive(Default)]
struct Kept {
    fields: FxHashMap<Survey, Arc<Field>>,
    bytes: usize,
}

impl FieldCache {
    const MOST_BYTES: usize = 24 << 20;

    fn recall(&self, key: Survey, survey: impl FnOnce() -> Field) -> Arc<Field> {
        if let Some(field) = self.0.read().unwrap_or_else(PoisonError::into_inner).fields.get(&key)
        {
            return Arc::clone(field);
        }
        let field = Arc::new(survey());
        let mut kept = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if kept.bytes > Self::MOST_BYTES {
            *kept = Kept::default();
        }
        kept.bytes += size_of_val(&field.costs[..]);
        kept.fields.insert(key, Arc::clone(&field));
        field
    }
}
