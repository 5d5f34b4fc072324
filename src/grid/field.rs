use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::ground::Junction;
use super::{Area, Cell, Cost, Direction, Footing, Ground, Map};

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

    /// `costs` has a border of one cell round the window, which spares the search a bounds test.
    #[inline]
    fn index(&self, at: Cell) -> usize {
        let (column, row) = (at.x - self.window.from.x + 1, at.y - self.window.from.y + 1);
        row as usize * (self.window.width() as usize + 2) + column as usize
    }

    /// Dijkstra's search back from the goal, with a bucket for each of the next few costs.
    fn survey(ground: &Ground, goal: Goal, limit: Cost) -> Self {
        const BUCKETS: usize = 8;
        let arrivals = goal.positions(ground);
        if arrivals.cells().next().is_none() {
            return Self { window: arrivals, costs: Vec::new() };
        }
        let margin = (limit.0 / 2).min(Map::LONGEST_SIDE as u16) as i16;
        let window = arrivals.grown(margin).clipped(ground.bounds);
        let (width, stride) = (window.width() as usize, window.width() as isize + 2);
        let cells = stride as usize * (window.height() as usize + 2);
        let mut field = Self { window, costs: vec![0; cells] };
        let mut junctions = vec![Junction::default(); cells];
        for left in (window.from.y..=window.to.y).map(|y| Cell::new(window.from.x, y)) {
            let row = field.index(left);
            field.costs[row..][..width].fill(Self::UNREACHED);
            junctions[row..][..width].copy_from_slice(&ground.junctions_from(left)[..width]);
        }
        let mut buckets: [Vec<u32>; BUCKETS] = Default::default();
        for at in ground.open.within(arrivals) {
            let index = field.index(at);
            field.costs[index] = 0;
            buckets[0].push(index as u32);
        }

        for cost in 0..=limit.0 {
            let mut due = std::mem::take(&mut buckets[usize::from(cost) % BUCKETS]);
            if due.is_empty() && buckets.iter().all(Vec::is_empty) {
                break;
            }
            for index in due.drain(..).map(|index| index as usize) {
                let junction = junctions[index];
                if field.costs[index] != cost {
                    continue;
                }
                // The steps are gathered without a branch, which a processor could not predict.
                let total = |way| cost.saturating_add(junction.cost_of_entering(way).0);
                let neighbour = |way: Direction| {
                    index.wrapping_add_signed(
                        way.offset().0 as isize + way.offset().1 as isize * stride,
                    )
                };
                let mut better = junction.exits;
                for way in Direction::ALL {
                    better &= !(u8::from(total(way) >= field.costs[neighbour(way)]) << way as u8);
                }
                for way in (Junction { exits: better, ..junction })
                    .ways()
                    .filter(|&way| total(way) <= limit.0)
                {
                    field.costs[neighbour(way)] = total(way);
                    buckets[usize::from(total(way)) % BUCKETS].push(neighbour(way) as u32);
                }
            }
            buckets[usize::from(cost) % BUCKETS] = due;
        }
        field
    }
}

impl Map {
    /// A field that covers `from`, if any path leads from there, and every position nearer the goal.
    pub fn field(&self, footing: Footing, goal: Goal, from: Cell) -> Arc<Field> {
        const SURVEYED_WHOLE: usize = 4096;
        let crow_flies = Cost::from(goal.positions(self.ground(footing)).distance(from.into()));
        // A large map is surveyed in widening rings, so that a short journey costs a small search.
        const RINGS: [u16; 8] = [24, 40, 60, 90, 130, 190, 280, 420];
        let rings = RINGS.into_iter().map(Cost).filter(|ring| {
            self.cell_count() > SURVEYED_WHOLE
                && ring.0 >= crow_flies.0.saturating_add(crow_flies.0 / 6)
        });
        let survey = |limit| {
            self.fields
                .recall((footing, goal, limit), || Field::survey(self.ground(footing), goal, limit))
        };
        rings
            .map(survey)
            .find(|field| field.cost(from).is_some())
            .unwrap_or_else(|| survey(Field::NO_LIMIT))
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
