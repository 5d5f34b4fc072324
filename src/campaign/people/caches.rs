//! Meat that the party cannot carry: it is cached, hauled home, or the tribe moves to it.

use serde::{Deserialize, Serialize};

use super::tables::{TRIBE, WINTER};
use super::{Day, Event, People, Time, Umpire, Work};
use crate::campaign::meals::{Larder, Meals};
use crate::engine::grid::Cell;

/// Meat that lies out in the country.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cache {
    pub at: Cell,
    pub meat: Larder,
    /// With stones, which keep the scavengers off.
    pub is_covered: bool,
}

/// Hunters from home who are out fetching meat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Haul {
    pub hands: u8,
    pub from: Cell,
    pub meat: Larder,
    pub due: Time,
}

impl Haul {
    /// The day on which it gets home.
    pub const fn day(&self) -> Day {
        Time(self.due.0.saturating_sub(1)).day()
    }
}

impl People {
    pub fn cache_at(&self, cell: Cell) -> Option<&Cache> {
        self.caches.iter().find(|cache| cache.at == cell)
    }

    pub fn meat_at(&self, cell: Cell) -> Larder {
        self.cache_at(cell).map(|cache| cache.meat).unwrap_or_default()
    }

    /// The party's load, and whatever lies where it is.
    pub fn meat_in_camp(&self) -> Larder {
        let mut meat = self.load;
        meat.add(self.meat_at(self.at));
        meat
    }

    /// Makes this the meat that lies there.
    fn lay(&mut self, at: Cell, meat: Larder) {
        match self.caches.iter_mut().find(|cache| cache.at == at) {
            Some(cache) => cache.meat = meat,
            None => self.caches.push(Cache { at, meat, is_covered: false }),
        }
        self.caches.retain(|cache| cache.meat.total() > 0);
    }

    /// The party shoulders what will keep longest of this, and the rest lies where it is.
    pub(super) fn shoulder(&mut self, mut meat: Larder) {
        self.load = meat.pack(self.capacity());
        self.lay(self.at, meat);
    }

    /// The party fills up from the meat that lies where it is, or puts down what it cannot carry.
    pub(super) fn repack(&mut self, umpire: &mut Umpire) {
        if self.is_home() {
            return;
        }
        let before = self.meat_at(self.at).total();
        self.shoulder(self.meat_in_camp());
        let meals = self.meat_at(self.at).total().saturating_sub(before);
        if meals > 0 {
            umpire.note(Event::LeftBehind { meals });
        }
    }

    pub(super) fn cover(&mut self, umpire: &mut Umpire) {
        let at = self.at;
        self.caches.iter_mut().for_each(|cache| cache.is_covered |= cache.at == at);
        umpire.note(Event::Cached { meals: self.meat_at(at).total() });
        self.pass_time(1, umpire);
    }

    /// The fit hunters outside the party, who could haul.
    pub fn haulers(&self) -> u32 {
        self.fit_hunters().filter(|hunter| !hunter.in_party).count() as u32
    }

    pub(crate) fn hauling(&self) -> usize {
        self.haul.map_or(0, |haul| haul.hands.into())
    }

    /// The haul that would fetch meat from there, and what it would leave. They take the party's
    /// load too, all but its provisions.
    pub fn plan_haul(&self, from: Cell) -> (Haul, Larder) {
        let is_camp = from == self.at;
        let mut meat = if is_camp { self.meat_in_camp() } else { self.meat_at(from) };
        let mut left = meat.pack(if is_camp { self.away() * TRIBE.provisions } else { 0 });
        let each = TRIBE.carries + self.made(Work::Sledges);
        let taken = meat.pack(self.haulers() * each);
        left.add(meat);
        let hands = taken.total().div_ceil(each) as u8;
        let due = self.time.after(self.there_and_back(from));
        (Haul { hands, from, meat: taken, due }, left)
    }

    /// What will be left of a haul when it gets home.
    pub fn haul_at_home(&self, haul: Haul) -> Meals {
        let mut meat = haul.meat;
        for day in self.time.day()..haul.day() {
            meat.pass_night(0, 0, self.freezes_on(haul.from, day));
        }
        meat.total()
    }

    /// The Hunt Turns that a haul from there takes, or a move of the whole tribe.
    pub(crate) fn there_and_back(&self, cell: Cell) -> u16 {
        2 * Time::to_march(self.region.home(), cell)
    }

    pub(super) fn send_haulers(&mut self, from: Cell, umpire: &mut Umpire) {
        let (haul, left) = self.plan_haul(from);
        if from == self.at {
            self.shoulder(left)
        } else {
            self.lay(from, left)
        }
        self.haul = Some(haul);
        self.won = self.won.saturating_sub(haul.meat.total());
        umpire.note(Event::SentFor { hands: haul.hands, meals: haul.meat.total() });
    }

    /// Takes in the haul, if it is due by then.
    pub(super) fn unload_haul(&mut self, by: Time, umpire: &mut Umpire) {
        if let Some(Haul { meat, .. }) = self.haul.take_if(|haul| haul.due <= by) {
            self.store.add(meat);
            self.record.brought_home += meat.total();
            umpire.note(Event::Hauled { meals: meat.total() });
        }
    }

    /// Moves the tribe's home. The meat there is sent back along the line, so it is eaten from the
    /// first night of the march.
    pub(super) fn settle(&mut self, at: Cell, umpire: &mut Umpire) {
        let (turns, was_home, meat) = (self.there_and_back(at), self.is_home(), self.meat_at(at));
        self.lay(at, Larder::default());
        self.store.add(meat);
        self.record.brought_home += meat.total();
        self.region.tents = Some(at).filter(|&at| at != self.region.caves);
        self.made[Work::Racks as usize] = 0;
        self.hearten(-1);
        let ground = self.region.tents.map(|at| self.region.ground(at).name.clone());
        umpire.note(Event::Settled { ground, meals: meat.total() });
        if was_home {
            self.at = at
        } else {
            self.come_home(umpire)
        }
        self.unload_haul(Time(u16::MAX), umpire);
        self.pass_time(turns, umpire);
    }

    /// Whether meat keeps there as it is, on that night. The Caves are too warm.
    pub(super) fn freezes_on(&self, cell: Cell, day: Day) -> bool {
        cell != self.region.caves && self.is_under_snow_on(cell, day)
    }

    pub(crate) fn freezes(&self, cell: Cell) -> bool {
        self.freezes_on(cell, self.time.day())
    }

    /// A night for the meat that lies out, and for any on its way home.
    pub(super) fn weather_caches(&mut self, umpire: &mut Umpire) {
        for Cache { at, mut meat, is_covered } in self.caches.clone() {
            let share = if is_covered || at == self.at && !self.is_marching {
                0
            } else {
                WINTER.scavengers
            };
            let eaten = (meat.total() * share).div_ceil(100);
            let (_, spoiled) = meat.pass_night(eaten, 0, self.freezes(at));
            self.lay(at, meat);
            self.record.scavenged += eaten;
            self.record.spoiled += spoiled;
            if eaten + spoiled > 0 {
                let ground = self.region.ground(at).name.clone();
                umpire.note(Event::Wasted { ground, eaten, spoiled });
            }
        }
        if let Some(mut haul) = self.haul {
            self.record.spoiled += haul.meat.pass_night(0, 0, self.freezes(haul.from)).1;
            self.haul = Some(haul);
        }
    }
}
