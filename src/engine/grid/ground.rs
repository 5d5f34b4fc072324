use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::{
    Area, BitGrid, Cell, Cost, Direction, Goal, Going, Inches, Map, Mobility, Path, Terrain,
};

/// The side of a figure's square base.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub enum BaseSize {
    One = 1,
    Two,
    Three,
}

impl BaseSize {
    pub const fn cells(self) -> i16 {
        self as i16
    }
}

impl TryFrom<u8> for BaseSize {
    type Error = &'static str;

    fn try_from(cells: u8) -> Result<Self, Self::Error> {
        [Self::One, Self::Two, Self::Three]
            .into_iter()
            .find(|&size| size as u8 == cells)
            .ok_or("a base is 1, 2 or 3 cells a side")
    }
}

impl From<BaseSize> for u8 {
    fn from(size: BaseSize) -> Self {
        size as u8
    }
}

/// All that the ground needs to know about a figure.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Footing {
    pub mobility: Mobility,
    pub size: BaseSize,
}

impl Footing {
    pub(super) const COUNT: usize = 12;

    /// The same, for being set down on the table, which breaks nothing.
    pub const fn set_down(self) -> Self {
        match self.mobility {
            Mobility::Giant => Self { mobility: Mobility::Creature, ..self },
            _ => self,
        }
    }

    pub(super) const fn index(self) -> usize {
        3 * self.mobility as usize + self.size as usize - 1
    }
}

/// The map for one footing. Its cells are positions: where the top left of the base stands.
pub struct Ground {
    pub(super) footing: Footing,
    pub(super) bounds: Area,
    pub(super) open: BitGrid,
    pub(super) slow: BitGrid,
    cover: BitGrid,
    hills: BitGrid,
    junctions: OnceLock<Vec<Junction>>,
    regions: OnceLock<Vec<u16>>,
}

impl Ground {
    pub(super) fn survey(map: &Map, footing: Footing) -> Self {
        let bounds = map.bounds();
        let of_going = |going| map.cells_of(|terrain| terrain.going(footing.mobility) == going);
        let (full, half) = (of_going(Going::Full), of_going(Going::Half));
        let base = |at| Area::base(at, footing.size);
        let open = BitGrid::from_strips(bounds, |left| {
            base(left).cells().fold(u64::MAX, |all, at| all & (full.strip(at) | half.strip(at)))
        });
        let open_and_touching = |cells: &BitGrid| {
            BitGrid::from_strips(bounds, |left| {
                open.strip(left) & base(left).cells().fold(0, |any, at| any | cells.strip(at))
            })
        };
        let (slow, mut cover) = (open_and_touching(&half), BitGrid::new(bounds));
        if footing.mobility != Mobility::Flying {
            for at in open_and_touching(&map.cells_of(Terrain::is_cover)).within(bounds) {
                cover.set(at, map.gives_cover(base(at)));
            }
        }
        let hills = map.cells_of(|terrain| terrain == Terrain::Hill);
        Self {
            footing,
            bounds,
            open,
            slow,
            cover,
            hills,
            junctions: OnceLock::new(),
            regions: OnceLock::new(),
        }
    }

    /// Whether the whole base is on the map, and on ground that it can cross.
    #[inline]
    pub fn can_stand(&self, at: Cell) -> bool {
        self.open.contains(at)
    }

    /// The positions in which the figure would be in cover.
    pub fn cover(&self) -> &BitGrid {
        &self.cover
    }

    /// The positions that are on a hill.
    pub fn hills(&self) -> &BitGrid {
        &self.hills
    }

    /// What a step costs that ends at `to`.
    #[inline]
    pub fn step_cost(&self, direction: Direction, to: Cell) -> Cost {
        Junction::new(0, self.slow.contains(to)).cost_of_entering(direction)
    }

    /// Whether some path, however long, joins the two positions.
    pub fn connects(&self, one: Cell, other: Cell) -> bool {
        let regions = self.regions.get_or_init(|| self.label_regions());
        self.can_stand(one)
            && self.can_stand(other)
            && regions[self.index(one)] == regions[self.index(other)]
    }

    /// Whether some path leads from `from` to the goal.
    pub fn leads_to(&self, from: Cell, goal: Goal) -> bool {
        goal.positions(self).cells().any(|at| self.connects(from, at))
    }

    /// The positions in which the base overlaps `area`.
    pub fn positions_on(&self, area: Area) -> Area {
        let overhang = self.footing.size.cells() - 1;
        Area { from: area.from.offset(-overhang, -overhang), ..area }.clipped(self.bounds)
    }

    /// The positions in which the base is wholly on the map.
    pub fn positions(&self) -> Area {
        let overhang = self.footing.size.cells() - 1;
        Area { to: self.bounds.to.offset(-overhang, -overhang), ..self.bounds }
    }

    fn index(&self, at: Cell) -> usize {
        at.y as usize * self.bounds.width() as usize + at.x as usize
    }

    /// The junctions in reading order, starting with the one at `at`.
    pub(super) fn junctions_from(&self, at: Cell) -> &[Junction] {
        let junctions = self.junctions.get_or_init(|| {
            let bit = |at, way: Direction| {
                u8::from(can_step(at, way, |cell| self.can_stand(cell))) << way as u8
            };
            let exits = |at| Direction::ALL.into_iter().map(|way| bit(at, way)).sum();
            self.bounds.cells().map(|at| Junction::new(exits(at), self.slow.contains(at))).collect()
        });
        &junctions[self.index(at)..]
    }

    /// The straight line, if nothing could be cheaper and `is_open` along it. One step is always
    /// allowed.
    #[inline]
    pub fn beeline(
        &self,
        start: Cell,
        to: Cell,
        allowance: Inches,
        is_open: impl Fn(Cell) -> bool,
    ) -> Option<Path> {
        let (mut path, mut spent) = (Path::at(start), 0);
        for next in start.line_to(to) {
            let way = Direction::of_step(path.end(), next);
            let cost = self.step_cost(way, next);
            spent += cost.0;
            let is_only_step = path.end() == start && next == to && allowance > Inches(0);
            let is_cheapest = cost == Cost::of_step(way) && Cost(spent) <= allowance.into();
            if !(is_only_step || is_cheapest)
                || !can_step(path.end(), way, |at| self.can_stand(at) && is_open(at))
            {
                return None;
            }
            path.push(way);
        }
        (path.end() == to).then_some(path)
    }

    fn label_regions(&self) -> Vec<u16> {
        let mut regions = vec![0; self.index(self.bounds.to) + 1];
        let mut label = 0;
        for start in self.open.within(self.bounds) {
            if regions[self.index(start)] != 0 {
                continue;
            }
            label += 1;
            regions[self.index(start)] = label;
            let mut pending = vec![start];
            while let Some(at) = pending.pop() {
                // Wherever a diagonal step leads, so do two straight ones.
                let beside = [(0, -1), (1, 0), (0, 1), (-1, 0)].map(|(dx, dy)| at.offset(dx, dy));
                for next in beside.into_iter().filter(|&next| self.can_stand(next)) {
                    if std::mem::replace(&mut regions[self.index(next)], label) == 0 {
                        pending.push(next);
                    }
                }
            }
        }
        regions
    }
}

/// One position, as a search with no figures in the way needs it.
///
/// It has one bit for each direction in which a step can be taken, and one for slow ground.
#[derive(Clone, Copy, Default)]
pub(super) struct Junction(u16);

impl Junction {
    const SLOW: u16 = 1 << 8;

    fn new(exits: u8, is_slow: bool) -> Self {
        Self(u16::from(exits) | if is_slow { Self::SLOW } else { 0 })
    }

    #[inline]
    fn cost_of_entering(self, way: Direction) -> Cost {
        let (full, half) = (Cost::of_step(way).0, Cost::of_step(way).doubled().0);
        Cost(full + (half - full) * (self.0 / Self::SLOW))
    }

    #[inline]
    fn leads(self, way: Direction) -> bool {
        self.0 & 1 << way as u8 != 0
    }

    /// What a step to here costs from the neighbour that lies `way`: the most there is, if it is
    /// barred.
    #[inline]
    pub fn toll(self, way: Direction) -> u16 {
        self.cost_of_entering(way).0 | u16::from(self.leads(way)).wrapping_sub(1)
    }
}

/// A step ends on an open position, and never squeezes between two closed corners.
#[inline]
pub(super) fn can_step(from: Cell, direction: Direction, open: impl Fn(Cell) -> bool) -> bool {
    let to = from.step(direction);
    open(to)
        && (!direction.is_diagonal()
            || open(Cell::new(to.x, from.y))
            || open(Cell::new(from.x, to.y)))
}
