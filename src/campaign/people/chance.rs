//! The chances of the hunt, each with its parts.

use serde::{Deserialize, Serialize};

use super::tables::HUNT;
use super::{Day, Hunter, Land, People, Region, Time};
use crate::engine::grid::Cell;

/// Hundredths: a chance on d100, or something added to one.
pub type Percent = i16;

/// One reason why prey is easier or harder to find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Factor {
    Land(Land),
    Waterside,
    Miles(u16),
    DayOfHunt(Day),
    /// It fell so many days ago.
    Rain(Day),
    Noise,
    Hunters(usize),
    Tracking(Percent),
}

/// The chance to find prey in one Hunt Turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding(pub Vec<Factor>);

/// How one hunter's approach went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Approach {
    Close,
    Late,
    Spooked,
}

impl Factor {
    pub fn worth(self) -> Percent {
        match self {
            Self::Land(land) => land.row().chance,
            Self::Waterside => HUNT.waterside,
            Self::Miles(miles) => HUNT.for_miles(miles),
            Self::DayOfHunt(day) => HUNT.for_day(day),
            Self::Rain(days_ago) => HUNT.for_rain(days_ago),
            Self::Noise => HUNT.after_a_fight.chance,
            Self::Hunters(count) => count as Percent * HUNT.each_hunter,
            Self::Tracking(modifier) => modifier,
        }
    }
}

impl Finding {
    pub fn total(&self) -> Percent {
        held(self.0.iter().map(|factor| factor.worth()).sum())
    }
}

fn held(chance: Percent) -> Percent {
    chance.clamp(0, HUNT.most_chance)
}

impl Hunter {
    /// `found` is the chance at which the prey was found.
    pub fn closes_in_on(&self, found: Percent) -> Percent {
        held(found + self.mutation.stealth)
    }

    pub fn identifies_on(&self, found: Percent) -> Percent {
        held(found + self.mutation.sight)
    }

    pub fn spots_on(&self) -> Percent {
        held(HUNT.spotting + self.tracking() + self.mutation.sight)
    }

    /// What a throw of 1 to 100 means. 100 is written 00, and so is a double.
    pub fn approach(&self, found: Percent, thrown: u16) -> Approach {
        let is_double = thrown.is_multiple_of(11) || thrown == 100;
        if thrown as Percent <= self.closes_in_on(found) {
            Approach::Close
        } else if is_double && !self.mutation.silent {
            Approach::Spooked
        } else {
            Approach::Late
        }
    }

    fn chance_of(&self, found: Percent, approach: Approach) -> f64 {
        (1..=100).filter(|&thrown| self.approach(found, thrown) == approach).count() as f64 / 100.0
    }
}

/// What may come of closing in. It is for showing: the rules throw for each hunter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Closing {
    /// The chance, out of 1, that the prey is spooked.
    pub spooked: f64,
    /// How many are in place for the first round, on average, if it is not.
    pub in_place: f64,
}

impl Closing {
    pub fn of<'h>(hunters: impl IntoIterator<Item = &'h Hunter>, found: Percent) -> Self {
        let (mut quiet, mut in_place) = (1.0, 0.0);
        for hunter in hunters {
            let unheard = 1.0 - hunter.chance_of(found, Approach::Spooked);
            quiet *= unheard;
            in_place += hunter.chance_of(found, Approach::Close) / unheard;
        }
        Self { spooked: 1.0 - quiet, in_place }
    }
}

impl People {
    /// With these hunters searching this cell, as soon as they can get there.
    pub fn finding(&self, cell: Cell, hunters: usize) -> Finding {
        let is_near = Region::steps(self.at, cell) <= 1;
        let day = if is_near { self.time } else { self.arrival(cell) }.day();
        let today = day == self.time.day();
        let factors = [
            Some(Factor::Land(self.region.land(cell))),
            self.region.is_waterside(cell).then_some(Factor::Waterside),
            Some(Factor::Miles(self.region.miles_out(cell))),
            Some(Factor::DayOfHunt(self.region.ground(cell).day_of_hunt(day))),
            self.rained.map(|rained| Factor::Rain(day - rained)).filter(|it| it.worth() != 0),
            (today && self.made_noise == Some(day)).then_some(Factor::Noise),
            Some(Factor::Hunters(hunters)),
            self.leader().map(|leader| Factor::Tracking(leader.tracking())),
        ];
        Finding(factors.into_iter().flatten().collect())
    }

    /// For those who are searching now.
    pub fn chance_at(&self, cell: Cell) -> Finding {
        self.finding(cell, self.searchers().len())
    }

    /// When a march from here would end.
    pub fn arrival(&self, cell: Cell) -> Time {
        self.time.after(Time::to_march(self.at, cell))
    }
}
