//! The course of the winter: its parts, its snow, and the great herds that cross it.

use serde::{Deserialize, Serialize};

use super::geography::GROUNDS;
use super::tables::{HUNT, PartRow, WINTER};
use super::{Beast, Day, Event, People, Umpire};
use crate::campaign::meals::Meals;
use crate::engine::dice::Seeded;
use crate::engine::grid::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Part {
    FirstSnow,
    DeepCold,
    Thaw,
}

impl Part {
    pub fn row(self) -> &'static PartRow {
        &WINTER.parts[self as usize]
    }
}

/// Each part of one winter, with its last day.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Calendar(pub Vec<(Part, Day)>);

/// That of a save which names none.
impl Default for Calendar {
    fn default() -> Self {
        Self(vec![(Part::FirstSnow, 60)])
    }
}

impl Calendar {
    pub fn days(&self) -> Day {
        self.0.last().map_or(0, |&(_, last)| last)
    }

    /// The part that holds this day, and its first and last days. A day past spring is in the last.
    pub fn part_of(&self, day: Day) -> (Part, Day, Day) {
        let place = self.0.partition_point(|&(_, last)| last < day).min(self.0.len() - 1);
        let first = place.checked_sub(1).map_or(1, |before| self.0[before].1 + 1);
        (self.0[place].0, first, self.0[place].1)
    }
}

/// The days that a great herd spends on one ground.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stay {
    pub beast: Beast,
    /// Its place in the region's list.
    pub ground: usize,
    pub from: Day,
    pub until: Day,
}

impl Stay {
    /// Every stay of one winter's herds, the earliest first. No two share a ground on one day.
    pub(super) fn deal(seed: u64) -> Vec<Self> {
        let (dice, days) = (&mut Seeded::stream(seed, "herds"), WINTER.herds.stay);
        let (columns, rows) = (GROUNDS.0 as usize, GROUNDS.1 as usize);
        let mut stays: Vec<Self> = Vec::new();
        for route in &WINTER.herds.routes {
            let (beast, mut last) = (route.beasts[dice.below(route.beasts.len())], None);
            for (from, column) in (route.day..).step_by(days.into()).zip(&route.columns) {
                let is_free = |&ground: &usize| {
                    Some(ground) != last
                        && !stays.iter().any(|it| it.ground == ground && it.until >= from)
                };
                let free: Vec<_> =
                    (0..rows).map(|row| row * columns + column).filter(is_free).collect();
                last = dice.pick(&free).copied();
                stays.extend(last.map(|ground| Self {
                    beast,
                    ground,
                    from,
                    until: from + days - 1,
                }));
            }
        }
        stays.sort_by_key(|stay| stay.from);
        stays
    }

    pub const fn covers(&self, day: Day) -> bool {
        self.from <= day && day <= self.until
    }
}

impl People {
    pub fn part(&self) -> Part {
        self.calendar.part_of(self.time.day()).0
    }

    /// The meals that the cold adds to that night, at home.
    pub(crate) fn cold_on(&self, day: Day) -> Meals {
        let (caves, tents) = self.calendar.part_of(day).0.row().cold;
        if self.region.tents.is_some() { tents } else { caves }
    }

    pub fn is_under_snow(&self, cell: Cell) -> bool {
        self.is_under_snow_on(cell, self.time.day())
    }

    /// Snow comes down the belts of land from the highest, and across each from the west.
    pub(super) fn is_under_snow_on(&self, cell: Cell, day: Day) -> bool {
        let land = self.region.land(cell);
        let (part, first, last) = self.calendar.part_of(day);
        let (start, end) = part.row().snow;
        let reach = start + (end - start) * i32::from(day - first) / i32::from(last - first).max(1);
        let belt = HUNT.belts.iter().position(|belt| belt.1.iter().any(|it| it.1 == land));
        10 * belt.unwrap_or(0) as i32 + i32::from(cell.x) / 2 < reach
    }

    /// The great herd that is on this cell's ground on that day.
    pub fn herd_at(&self, cell: Cell, day: Day) -> Option<Stay> {
        let ground = self.region.ground_of(cell);
        self.herds.iter().copied().find(|stay| stay.ground == ground && stay.covers(day))
    }

    /// The stays that the People know of: those under way, and those that begin within a stay.
    pub fn known_herds(&self) -> impl Iterator<Item = &Stay> {
        let today = self.time.day();
        self.herds
            .iter()
            .filter(move |it| it.until >= today && it.from <= today + WINTER.herds.stay)
    }

    /// Tells of a part that begins today, and of each herd that has moved.
    pub(super) fn note_the_season(&self, umpire: &mut Umpire) {
        let today = self.time.day();
        let (part, first, _) = self.calendar.part_of(today);
        if today == first && today > 1 {
            umpire.note(Event::PartBegan(part));
        }
        for stay in self.herds.iter().filter(|stay| stay.from == today) {
            let ground = self.region.grounds[stay.ground].name.clone();
            umpire.note(Event::HerdCame { beast: stay.beast, ground });
        }
    }
}
