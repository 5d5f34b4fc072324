//! The country round the Caves.

use serde::{Deserialize, Serialize};

use super::tables::{HUNT, LandRow};
use super::{Beast, Day, Encounter, Percent};
use crate::engine::grid::{Area, Cell};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Land {
    ForestedHills,
    LushHills,
    ScrubHills,
    BarrenHills,
    LowlandForest,
    ForestedSwamp,
    Marsh,
    UplandPasture,
    LowlandPasture,
    Mountains,
    Wasteland,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Region {
    /// In reading order.
    pub lands: Vec<Land>,
    /// The waterside cells, from the source down.
    pub river: Vec<Cell>,
    pub caves: Cell,
    /// Where the tribe lives, if it has left the Caves.
    #[serde(default)]
    pub tents: Option<Cell>,
    pub grounds: Vec<Ground>,
}

/// A hunting ground: all the cells that are nearer to its heart than to any other.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ground {
    pub name: String,
    pub heart: Cell,
    /// The prey that it is known for.
    pub favoured: Option<Beast>,
    /// The last day on which it was hunted, and which day of the hunt that was.
    pub hunted: Option<(Day, Day)>,
    #[serde(default)]
    pub has_pit: bool,
    #[serde(default)]
    pub is_burnt: bool,
}

impl Land {
    pub fn row(self) -> &'static LandRow {
        &HUNT.lands[self as usize]
    }

    /// The nearest and the farthest that a fight can start here.
    pub(crate) fn yards(self) -> [u16; 2] {
        let (dice, plus) = HUNT.distance(self);
        [dice.count().into(), dice.highest_total()].map(|it| (it + plus) * Encounter::YARDS_A_CELL)
    }
}

impl Ground {
    /// A ground forgets one day of hunting for every so many that it is left alone.
    pub(crate) const RECOVERS_IN: Day = 2;

    /// Which day of the hunt it would be, from 1.
    pub fn day_of_hunt(&self, today: Day) -> Day {
        match self.hunted {
            None => 1,
            Some((last, count)) if last >= today => count,
            Some((last, count)) => count.saturating_sub((today - last - 1) / Self::RECOVERS_IN) + 1,
        }
    }
}

impl Region {
    pub(crate) const BOUNDS: Area = Area { from: Cell::new(0, 0), to: Cell::new(17, 12) };
    pub(crate) const MILES_A_CELL: u16 = 3;

    pub fn home(&self) -> Cell {
        self.tents.unwrap_or(self.caves)
    }

    /// The cell must be on the map.
    pub fn land(&self, cell: Cell) -> Land {
        self.lands[Self::index(cell)]
    }

    pub(super) const fn index(cell: Cell) -> usize {
        (cell.y * Self::BOUNDS.width() + cell.x) as usize
    }

    pub fn is_waterside(&self, cell: Cell) -> bool {
        self.river.contains(&cell)
    }

    /// The cells from one to the other, the last among them.
    pub(crate) fn steps(from: Cell, to: Cell) -> u16 {
        Area::from(from).distance(to.into()).0
    }

    pub(crate) fn miles_out(&self, cell: Cell) -> u16 {
        Self::MILES_A_CELL * Self::steps(self.home(), cell)
    }

    /// The place in `grounds` of the one that holds this cell.
    pub fn ground_of(&self, cell: Cell) -> usize {
        let gap = |&place: &usize| Area::from(cell).gap_squared(self.grounds[place].heart.into());
        (0..self.grounds.len()).min_by_key(gap).unwrap_or(0)
    }

    pub(crate) fn ground(&self, cell: Cell) -> &Ground {
        &self.grounds[self.ground_of(cell)]
    }

    pub(super) fn ground_mut(&mut self, cell: Cell) -> &mut Ground {
        let place = self.ground_of(cell);
        &mut self.grounds[place]
    }

    /// The best place to camp at the heart of each ground: where prey is likeliest.
    pub fn camps(&self) -> Vec<Cell> {
        let mut best: Vec<Option<(Percent, i64, Cell)>> = vec![None; self.grounds.len()];
        let hearts = self.grounds.iter().map(|ground| Area::from(ground.heart).grown(1));
        let cells = hearts.flat_map(|heart| heart.clipped(Self::BOUNDS).cells());
        for cell in cells.filter(|&cell| cell != self.home()) {
            let place = self.ground_of(cell);
            let chance = self.land(cell).row().chance
                + HUNT.waterside * Percent::from(self.is_waterside(cell))
                + HUNT.for_miles(self.miles_out(cell));
            let gap = Area::from(cell).gap_squared(self.grounds[place].heart.into());
            best[place] = best[place].max(Some((chance, -i64::from(gap), cell)));
        }
        best.into_iter().flatten().map(|(.., cell)| cell).collect()
    }
}
