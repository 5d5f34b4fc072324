//! Makes a region from a seed.

use super::tables::{HUNT, TRIBE};
use super::{Ground, Land, Region};
use crate::content::land::somewhere;
use crate::engine::dice::Seeded;
use crate::engine::grid::{Area, Cell};

/// Grounds across and down.
pub(super) const GROUNDS: (i16, i16) = (4, 3);
const FAVOURED_GROUNDS: usize = 5;

impl Region {
    /// Every region has all the lands, high in the west and falling to the east.
    pub fn make(seed: u64) -> Self {
        let dice = &mut Seeded::stream(seed, "region");
        let caves = somewhere(dice, Area::between(Cell::new(3, 5), Cell::new(4, 7)));
        let (relief, damp) = (Bumps::new(dice), Bumps::new(dice));
        let river = run_river(caves, dice);
        let to_water = |cell| river.iter().map(|&it| Self::steps(cell, it)).min().unwrap_or(0);
        let height = |cell: Cell| {
            relief.at(cell) - 26 * i32::from(cell.x) + 20 * i32::from(to_water(cell).min(3))
        };

        let mut cells: Vec<Cell> = Self::BOUNDS.cells().collect();
        let mut lands = vec![Land::Mountains; cells.len()];
        cells.sort_by_cached_key(|&cell| -height(cell));
        for (belt, by_damp) in share_out(&mut cells, &HUNT.belts) {
            belt.sort_by_cached_key(|&cell| damp.at(cell) - 14 * i32::from(to_water(cell).min(4)));
            for (cells, &land) in share_out(belt, by_damp) {
                cells.iter().for_each(|&cell| lands[Self::index(cell)] = land);
            }
        }
        let mut region = Self { lands, river, caves, tents: None, grounds: mark_grounds(dice) };
        region.name_grounds(dice);
        region
    }

    /// A ground is named for the land round its camp, and for any prey that it is known for.
    fn name_grounds(&mut self, dice: &mut Seeded) {
        let mut epithets = TRIBE.epithets.clone();
        let mut camps = self.camps();
        while !camps.is_empty() {
            let camp = camps.swap_remove(dice.below(camps.len()));
            let row = self.land(camp).row();
            let known: Vec<_> = self.grounds.iter().filter_map(|it| it.favoured).collect();
            let prey = row.prey.iter().filter(|it| it.mean_meals() > 30 && !known.contains(it));
            let prey: Vec<_> = prey.copied().collect();
            let favoured = dice.pick(&prey).copied().filter(|_| known.len() < FAVOURED_GROUNDS);
            let epithet = match favoured {
                Some(beast) => beast.called(),
                None => epithets.swap_remove(dice.below(epithets.len())),
            };
            let name = format!("{epithet} {}", row.places[dice.below(row.places.len())]);
            let place = self.ground_of(camp);
            (self.grounds[place].name, self.grounds[place].favoured) = (name, favoured);
        }
    }
}

/// Cuts a list into runs, by shares that add up to 100.
fn share_out<'c, 's, T>(
    mut cells: &'c mut [Cell],
    shares: &'s [(usize, T)],
) -> Vec<(&'c mut [Cell], &'s T)> {
    let mut left = 100;
    let cut = |(share, what): &'s (usize, T)| {
        let count = cells.len() * share / left;
        let (run, rest) = std::mem::take(&mut cells).split_at_mut(count);
        (cells, left) = (rest, left - share);
        (run, what)
    };
    shares.iter().map(cut).collect()
}

/// From the western heights to the east edge, never diagonally, and clear of the Caves.
fn run_river(caves: Cell, dice: &mut Seeded) -> Vec<Cell> {
    let side = if dice.below(2) == 0 { -1 } else { 1 };
    let (mut at, mut drift) = (Cell::new(1, caves.y + 4 * side), -side);
    let mut river = vec![at];
    while at.x < Region::BOUNDS.to.x {
        at = at.offset(1, 0);
        river.push(at);
        let bend = at.offset(0, drift);
        if !Region::BOUNDS.grown(-1).contains(bend) || Region::steps(bend, caves) < 2 {
            drift = -drift;
        } else if dice.below(5) < 3 {
            at = bend;
            river.push(at);
            drift = if dice.below(5) == 0 { -drift } else { drift };
        }
    }
    river
}

fn mark_grounds(dice: &mut Seeded) -> Vec<Ground> {
    let (width, height) = (Region::BOUNDS.width(), Region::BOUNDS.height());
    let ground = |Cell { x, y }| {
        let middle = Cell::new(
            (2 * x + 1) * width / (2 * GROUNDS.0),
            (2 * y + 1) * height / (2 * GROUNDS.1),
        );
        let heart = somewhere(dice, Area::between(middle, middle.offset(1, -1)));
        Ground { heart, ..Ground::default() }
    };
    let lattice = Area::between(Cell::default(), Cell::new(GROUNDS.0 - 1, GROUNDS.1 - 1));
    lattice.cells().map(ground).collect()
}

/// A smooth rise and fall, as round hills and hollows.
struct Bumps([(Cell, i32); 24]);

impl Bumps {
    /// The square of a bump's radius.
    const SPREAD: u32 = 18;

    fn new(dice: &mut Seeded) -> Self {
        Self(std::array::from_fn(|place| {
            (somewhere(dice, Region::BOUNDS.grown(1)), if place % 2 == 0 { 5 } else { -5 })
        }))
    }

    fn at(&self, cell: Cell) -> i32 {
        let rise = |&(top, slope): &(Cell, i32)| {
            slope * Self::SPREAD.saturating_sub(Area::from(cell).gap_squared(top.into())) as i32
        };
        self.0.iter().map(rise).sum()
    }
}
