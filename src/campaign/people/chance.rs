//! The chances of the hunt, each with its parts.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::tables::{HUNT, WINTER};
use super::{Day, Herd, Hunter, Land, Part, People, Region, Time};
use crate::campaign::meals::Meals;
use crate::campaign::umpire::chance_of;
use crate::engine::dice::{Dice, Pool, Roll, Throw};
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
    Season(Part),
    GreatHerd,
    Burnt,
    Luck(i8),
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
    pub(crate) fn worth(self) -> Percent {
        match self {
            Self::Land(land) => land.row().chance,
            Self::Waterside => HUNT.waterside,
            Self::Miles(miles) => HUNT.for_miles(miles),
            Self::DayOfHunt(day) => HUNT.for_day(day),
            Self::Rain(days_ago) => HUNT.for_rain(days_ago),
            Self::Noise => HUNT.after_a_fight.chance,
            Self::Hunters(count) => count as Percent * HUNT.each_hunter,
            Self::Tracking(modifier) => modifier,
            Self::Season(part) => part.row().find,
            Self::GreatHerd => WINTER.herds.find,
            Self::Burnt => WINTER.drive.burnt,
            Self::Luck(luck) => luck.into(),
        }
    }
}

impl Finding {
    pub fn total(&self) -> Percent {
        capped(self.0.iter().map(|factor| factor.worth()).sum())
    }
}

fn capped(chance: Percent) -> Percent {
    chance.clamp(0, HUNT.most_chance)
}

impl Hunter {
    /// How this hunter closes in on prey that was `found` at this chance.
    pub(crate) fn stalk(&self, found: Percent) -> Stalk {
        Stalk { chance: capped(found + self.mutation.stealth), is_silent: self.mutation.silent }
    }

    pub(crate) fn identifies_on(&self, found: Percent) -> Percent {
        capped(found + self.mutation.sight)
    }

    pub(crate) fn spots_on(&self) -> Percent {
        capped(HUNT.spotting + self.tracking() + self.mutation.sight)
    }
}

/// Throws d100, and says whether it is at or under the chance.
pub(super) fn throw_under(
    chance: Percent,
    purpose: &'static str,
    dice: &mut dyn Dice,
) -> (Roll, bool) {
    let roll = dice.throw(Throw::new(Pool::new(1, 100), purpose));
    (roll, roll.total() as Percent <= chance)
}

/// One hunter's try at closing in.
#[derive(Clone, Copy, Debug)]
pub struct Stalk {
    pub chance: Percent,
    is_silent: bool,
}

impl Stalk {
    /// A failed double spooks the prey. 100 is written 00, and so is a double.
    pub fn throw(self, dice: &mut dyn Dice) -> (Roll, Approach) {
        let (roll, succeeds) = throw_under(self.chance, "to close in", dice);
        let is_double = roll.total().is_multiple_of(11) || roll.total() == 100;
        let failure = if is_double && !self.is_silent { Approach::Spooked } else { Approach::Late };
        (roll, if succeeds { Approach::Close } else { failure })
    }

    /// The chances to close in and to spook. A page asks for hundreds, so they are remembered.
    fn odds(self) -> [f64; 2] {
        static KNOWN: [[OnceLock<[f64; 2]>; 2]; 101] =
            [const { [const { OnceLock::new() }; _] }; _];
        let chance = |approach| chance_of(|dice| self.throw(dice).1 == approach);
        let known = &KNOWN[self.chance as usize][usize::from(self.is_silent)];
        *known.get_or_init(|| [Approach::Close, Approach::Spooked].map(chance))
    }
}

/// The odds of closing in for all the searchers, each of whom throws apart from the others.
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
            let [close, spooked] = hunter.stalk(found).odds();
            quiet *= 1.0 - spooked;
            in_place += close / (1.0 - spooked);
        }
        Self { spooked: 1.0 - quiet, in_place }
    }
}

impl People {
    /// The chance with so many hunters searching this cell, as soon as they can get there.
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
            Some(Factor::Season(self.calendar.part_of(day).0)).filter(|it| it.worth() != 0),
            self.herd_at(cell, day).map(|_| Factor::GreatHerd),
            self.region.ground(cell).is_burnt.then_some(Factor::Burnt),
            Some(Factor::Luck(self.luck_on(day))).filter(|it| it.worth() != 0),
        ];
        Finding(factors.into_iter().flatten().collect())
    }

    fn luck_on(&self, day: Day) -> i8 {
        let lasting = self.luck.iter().chain(&self.earlier_luck).filter(|&&(_, last)| day <= last);
        lasting.fold(0, |sum, &(luck, _)| sum.saturating_add(luck))
    }

    /// The chance for those who are searching now.
    pub fn chance_at(&self, cell: Cell) -> Finding {
        self.finding(cell, self.searching.min(self.fit_party().count()))
    }

    /// The sergeant's rough guess at the meals that going after this prey would bring.
    pub fn mean_stalk(&self, Herd { beast, count }: Herd, found: Percent) -> Meals {
        let searchers = self.searchers();
        let Closing { spooked, in_place } = Closing::of(searchers.iter().copied(), found);
        let (near, late) = WINTER.harm;
        let harm = near * in_place + late * (searchers.len() as f64 - in_place);
        let blows = harm / beast.toughness();
        let kills = f64::from(count) * (1.0 - (-blows / f64::from(count)).exp());
        ((1.0 - spooked) * kills * f64::from(beast.mean_meals())).round() as Meals
    }

    /// When a march from here would end.
    pub(crate) fn arrival(&self, cell: Cell) -> Time {
        self.time.after(Time::to_march(self.at, cell))
    }
}
