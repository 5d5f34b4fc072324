//! A Hunt Turn, from the first sign of prey to the start of the fight.

use serde::{Deserialize, Serialize};

use super::chance::throw_under;
use super::party::names;
use super::tables::HUNT;
use super::{
    Approach, Beast, Day, Encounter, Event, Herd, People, Percent, Phase, Time, Umpire, Wait,
};
use crate::engine::dice::{Pool, Throw};
use crate::engine::grid::Cell;

/// Prey, or a monster, that the leader may go after or leave alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trail {
    /// The player is not to be told this unless it `is_known`.
    pub herd: Herd,
    pub is_known: bool,
    pub is_monster: bool,
    /// The leader's chance of finding it, which each searcher throws to close in.
    pub chance: Percent,
    pub wait: Wait,
}

impl Trail {
    pub fn known(&self) -> Option<Herd> {
        self.is_known.then_some(self.herd)
    }
}

impl Wait {
    /// The Hunt Turns that go by on the trail before the one in which it ends.
    pub(crate) const fn turns(self, now: Time) -> u16 {
        match self {
            Self::Now => 0,
            Self::NextTurn => 1,
            Self::Tomorrow => now.turns_left_today(),
        }
    }
}

/// A monster that surprises the party is this many cells away.
const AMBUSH: u16 = 3;

impl People {
    /// Game that would not feed the party for a day is let go unasked.
    pub(super) fn hunt_on(&mut self, umpire: &mut Umpire) {
        let today = self.time.day();
        while self.phase == Phase::Free && self.time.day() == today {
            self.hunt(self.at, umpire);
            if let Phase::Trail(trail @ Trail { is_known: true, is_monster: false, .. }) =
                self.phase
                && trail.herd.mean_meals() < self.away()
            {
                self.let_go(trail, umpire);
            }
        }
    }

    pub(super) fn hunt(&mut self, at: Cell, umpire: &mut Umpire) {
        self.set_out(at, umpire);
        self.at = at;
        self.repack(umpire);
        self.count_the_day();
        let (chance, today) = (self.chance_at(at).total(), self.time.day());
        if self.watched.replace(today) != Some(today) && self.meets_a_monster(chance, umpire) {
            return;
        }
        let (roll, found) = throw_under(chance, "to find prey", umpire.dice(self));
        umpire.note(Event::Searched { time: self.time, roll, chance, found });
        if found { self.read_the_sign(chance, umpire) } else { self.pass_time(1, umpire) }
    }

    fn count_the_day(&mut self) {
        let (today, ground) = (self.time.day(), self.region.ground_mut(self.at));
        ground.hunted = Some((today, ground.day_of_hunt(today)));
    }

    /// The prey that half of a ground's sign is of on that day: a great herd's, or else its own.
    pub fn known_for(&self, cell: Cell, day: Day) -> Option<Beast> {
        self.herd_at(cell, day).map(|stay| stay.beast).or(self.region.ground(cell).favoured)
    }

    fn draw_prey(&self) -> Herd {
        let dice = &mut self.hidden_dice("prey");
        let usual = &self.region.land(self.at).row().prey;
        let favoured = self.known_for(self.at, self.time.day()).filter(|_| dice.below(2) == 0);
        favoured.unwrap_or_else(|| usual[dice.below(usual.len())]).herd(dice)
    }

    fn read_the_sign(&mut self, chance: Percent, umpire: &mut Umpire) {
        let herd = self.draw_prey();
        let is_known = self.trackers(true).into_iter().any(|tracker| {
            let chance = tracker.identifies_on(chance);
            let (roll, succeeds) = throw_under(chance, "to identify it", umpire.dice(self));
            let herd = succeeds.then_some(herd);
            umpire.note(Event::ReadSign { who: tracker.name.clone(), roll, chance, herd });
            herd.is_some()
        });
        let roll = umpire.dice(self).throw(Throw::new(Pool::d6(2), "for the time to locate it"));
        let wait = HUNT.wait(roll.total());
        umpire.note(Event::Located { roll, wait });
        self.record.found += 1;
        self.phase = Phase::Trail(Trail { herd, is_known, is_monster: false, chance, wait });
    }

    /// The day's throw for a wandering monster. True if one comes.
    fn meets_a_monster(&mut self, chance: Percent, umpire: &mut Umpire) -> bool {
        let land = self.region.land(self.at).row();
        let roll = umpire.dice(self).throw(Throw::new(Pool::d6(1), "for a wandering monster"));
        let comes = roll.passes(land.monsters) > 0;
        umpire.note(Event::Watched { roll, in_six: land.monsters, comes });
        if !comes {
            return false;
        }
        let dice = &mut self.hidden_dice("monster");
        let herd = land.prowlers[dice.below(land.prowlers.len())].herd(dice);
        let roll = umpire.dice(self).throw(Throw::new(Pool::d6(1), "for the monster's surprise"));
        let surprises = roll.passes(HUNT.surprise.by_a_monster) > 0;
        umpire.note(Event::Stalked { roll, surprises });

        let mut lookouts = self.trackers(false);
        lookouts.truncate(if surprises { 1 } else { usize::MAX });
        let is_spotted = lookouts.into_iter().any(|lookout| {
            let chance = lookout.spots_on();
            let (roll, succeeds) = throw_under(chance, "to spot it", umpire.dice(self));
            let spotted = succeeds.then_some(herd);
            umpire.note(Event::Looked { who: lookout.name.clone(), roll, chance, spotted });
            spotted.is_some()
        });
        if is_spotted {
            let trail = Trail { herd, is_known: true, is_monster: true, chance, wait: Wait::Now };
            self.phase = Phase::Trail(trail);
        } else {
            umpire.note(Event::Attacked { herd });
            let cells = if surprises { AMBUSH } else { self.measure(umpire) };
            let near = names(self.searchers());
            let late = names(self.fit_party().filter(|it| !near.contains(&it.name)));
            self.meet(Encounter { is_prey: false, ..Encounter::stalk(herd, near, late, cells) });
        }
        true
    }

    pub(super) fn let_go(&mut self, trail: Trail, umpire: &mut Umpire) {
        umpire.note(if trail.is_monster { Event::BrokeOff } else { Event::LetGo });
        self.phase = Phase::Free;
        self.pass_time(1, umpire);
    }

    /// Spends the turns on the trail. False if the season, or the party, does not outlast them.
    pub(super) fn come_up_with(&mut self, trail: Trail, umpire: &mut Umpire) -> bool {
        self.phase = Phase::Free;
        self.pass_time(trail.wait.turns(self.time), umpire);
        let goes_on = self.ending().is_none() && !self.is_home();
        if goes_on {
            self.count_the_day();
        }
        goes_on
    }

    pub(super) fn close_in(&mut self, trail: Trail, umpire: &mut Umpire) {
        let searchers: Vec<_> = self.searchers().into_iter().cloned().collect();
        if !self.come_up_with(trail, umpire) {
            return;
        }
        let living = searchers.into_iter().filter(|it| self.hunter(&it.name).is_some());
        let chances = living.clone().map(|it| it.stalk(trail.chance).chance).collect();
        let throw = |hunter: super::Hunter| {
            let (roll, approach) = hunter.stalk(trail.chance).throw(umpire.dice(self));
            (hunter.name, roll, approach)
        };
        let throws: Vec<_> = living.map(throw).collect();
        let those = |wanted: Approach| -> Vec<String> {
            throws.iter().filter(|it| it.2 == wanted).map(|it| it.0.clone()).collect()
        };
        let [near, late, by] = [Approach::Close, Approach::Late, Approach::Spooked].map(those);
        umpire.note(Event::ClosedIn { throws, chances });
        if !by.is_empty() || near.is_empty() && late.is_empty() {
            self.record.spooked += 1;
            umpire.note(Event::Spooked { by, herd: trail.herd });
            return self.pass_time(1, umpire);
        }
        let cells = self.measure(umpire);
        let free_rounds = if near.is_empty() { 0 } else { self.surprise(late.is_empty(), umpire) };
        self.meet(Encounter { free_rounds, ..Encounter::stalk(trail.herd, near, late, cells) });
    }

    fn meet(&mut self, encounter: Encounter) {
        let incident = self.draw_incident(&encounter);
        self.phase = Phase::Fight(Encounter { incident, ..encounter });
    }

    fn measure(&self, umpire: &mut Umpire) -> u16 {
        let (dice, plus) = HUNT.distance(self.region.land(self.at));
        let roll = umpire.dice(self).throw(Throw::new(dice, "for the distance"));
        let cells = roll.total() + plus;
        umpire.note(Event::Measured { roll, cells });
        cells
    }

    /// The rounds that the hunters have before the prey reacts.
    fn surprise(&self, all_closed_in: bool, umpire: &mut Umpire) -> u8 {
        let needs =
            if all_closed_in { HUNT.surprise.all_closed_in } else { HUNT.surprise.some_late };
        let roll = umpire.dice(self).throw(Throw::new(Pool::d6(1), "for surprise"));
        let rounds = roll.passes(needs) * roll.total() as u8;
        umpire.note(Event::Sprang { roll, needs, rounds });
        rounds
    }
}
