//! The ground of a fight, and where everyone stands on it.

use super::{Herd, People};
use crate::content::land::{Land, Recipe};
use crate::content::spec::{Entry, ZoneSpec};
use crate::engine::dice::Seeded;
use crate::engine::grid::{Area, Cell, Direction, Inches, Terrain};

const HEIGHT: i16 = 30;
/// The ground beyond the herd, over which it can be chased.
const RUN: i16 = 22;

/// The table as it is being set out. The hunters come from the west.
pub(super) struct Field {
    rows: Vec<Vec<char>>,
    pub bounds: Area,
    pub middle: Cell,
    pub beasts: Vec<Area>,
    taken: Vec<Cell>,
}

impl Field {
    pub fn new(people: &People, cells: i16, seed: u64) -> Option<Self> {
        let middle = Cell::new(cells.max(10) + 6, HEIGHT / 2);
        let river = people.region.is_waterside(people.at);
        let recipe = Recipe { river, ..people.region.land(people.at).row().ground };
        let map = Land::make(recipe, (middle.x + RUN) as usize, HEIGHT as usize, seed).ok()?.map;
        let rows = map.rows().iter().map(|row| row.chars().collect()).collect();
        Some(Self { rows, bounds: map.bounds(), middle, beasts: Vec::new(), taken: Vec::new() })
    }

    /// Leaves no rock or deep water there.
    pub fn clear(&mut self, area: Area) {
        for Cell { x, y } in area.clipped(self.bounds).cells() {
            let ground = &mut self.rows[y as usize][x as usize];
            if [Terrain::Rock.symbol(), Terrain::Lake.symbol()].contains(ground) {
                *ground = Terrain::Open.symbol();
            }
        }
    }

    pub fn rows(&self) -> Vec<String> {
        self.rows.iter().map(String::from_iter).collect()
    }

    /// Grows two patches of long grass on the hunters' side, as near as they could hide.
    pub fn grow_hides(&mut self, dice: &mut Seeded) {
        for side in [-1, 1] {
            let (dx, dy) = [(-10, 2), (-10, 6), (-7, 10)][dice.below(3)];
            let patch = Area::from(self.middle.offset(dx, dy * side)).grown(2);
            let is_within = |at: &Cell| Area::from(patch.centre()).gap_squared((*at).into()) <= 5;
            for Cell { x, y } in patch.clipped(self.bounds).cells().filter(is_within) {
                let ground = &mut self.rows[y as usize][x as usize];
                if [Terrain::Open.symbol(), Terrain::Hill.symbol()].contains(ground) {
                    *ground = Terrain::Grass.symbol();
                }
            }
        }
    }

    /// The zones that an incident can name.
    pub fn zones(&self) -> [ZoneSpec; 2] {
        let strip =
            |from, to| Area::between(self.middle.offset(from, -4), self.middle.offset(to, 4));
        [ZoneSpec::new("the fringe", strip(-11, -9)), ZoneSpec::new("the far side", strip(6, 7))]
    }

    /// Scatters the herd loosely round the middle.
    pub fn graze(&mut self, herd: Herd, dice: &mut Seeded) -> Entry {
        let kind = herd.beast.kind();
        let pasture = Area::from(self.middle).grown(3);
        self.clear(pasture.grown(3));
        let mut spots: Vec<_> = pasture.cells().map(|at| Area::base(at, kind.base)).collect();
        while self.beasts.len() < herd.count.into() && !spots.is_empty() {
            let base = spots.swap_remove(dice.below(spots.len()));
            spots.retain(|spot| !spot.overlaps(base));
            self.beasts.push(base);
        }
        Entry::new(&kind.name, herd.count.into()).at(self.beasts[0].from)
    }

    /// The ground west of the herd that is at least this far from every beast.
    pub fn approach(&self, cells: i16) -> Option<Area> {
        let east = self.beasts.iter().map(|base| base.from.x).min()? - cells;
        Some(Area::between(self.bounds.from, Cell::new(east, self.bounds.to.y)))
    }

    /// A free cell at this distance from the nearest beast, as near as can be to one bearing. A
    /// ring that is full gives way to the next.
    pub fn post(&mut self, way: Direction, distance: Inches, within: Area) -> Option<Cell> {
        let (dx, dy) = way.offset();
        let reach = (distance.0 as i16 + 3) * if way.is_diagonal() { 5 } else { 7 } / 7;
        let wanted = self.middle.offset(dx * reach, (dy * reach).clamp(-HEIGHT / 3, HEIGHT / 3));
        let around = Area::from(within.nearest(wanted)).grown(7).clipped(within);
        let rank = |cell: Cell| {
            let gap = self.beasts.iter().map(|base| base.distance(cell.into())).min()?;
            let beyond = gap.0.checked_sub(distance.0)?;
            Some((beyond, Area::from(wanted).gap_squared(cell.into()), cell))
        };
        let (.., cell) =
            around.cells().filter(|it| !self.taken.contains(it)).filter_map(rank).min()?;
        self.taken.push(cell);
        self.clear(Area::from(cell).grown(1));
        Some(cell)
    }
}
