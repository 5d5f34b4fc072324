//! Who goes, who leads and who searches.

use std::cmp::Reverse;

use super::tables::TRIBE;
use super::{Day, Event, Hunter, People, Umpire, Work};
use crate::campaign::meals::Meals;
use crate::engine::model::same_name;

impl People {
    pub(crate) fn hunter(&self, name: &str) -> Option<&Hunter> {
        self.hunters.iter().find(|hunter| same_name(&hunter.name, name))
    }

    pub fn party(&self) -> impl Iterator<Item = &Hunter> + Clone {
        self.hunters.iter().filter(|hunter| hunter.in_party)
    }

    pub(super) fn fit_hunters(&self) -> impl Iterator<Item = &Hunter> {
        self.hunters.iter().filter(|hunter| hunter.is_fit())
    }

    pub fn fit_party(&self) -> impl Iterator<Item = &Hunter> + Clone {
        self.party().filter(|hunter| hunter.is_fit())
    }

    pub fn leader(&self) -> Option<&Hunter> {
        self.fit_party().find(|hunter| Some(&hunter.name) == self.led_by.as_ref())
    }

    /// The fit hunter in the party who tracks best.
    pub(crate) fn best_tracker(&self) -> Option<&Hunter> {
        self.fit_party().min_by_key(|it| Reverse((it.tracking(), it.experience)))
    }

    /// Those who would search if so many did: the leader, and then the best at stalking.
    pub(crate) fn first_searchers(&self, count: usize) -> Vec<&Hunter> {
        self.ranked(self.fit_party(), count)
    }

    pub(crate) fn searchers(&self) -> Vec<&Hunter> {
        self.first_searchers(self.searching)
    }

    /// Those who would go in a party of this size.
    pub(crate) fn mustered(&self, size: usize) -> Vec<&Hunter> {
        self.ranked(self.fit_hunters(), size)
    }

    fn ranked<'p>(&self, from: impl Iterator<Item = &'p Hunter>, count: usize) -> Vec<&'p Hunter> {
        let mut hunters: Vec<_> = from.collect();
        hunters.sort_by_cached_key(|hunter| {
            let gift = &hunter.mutation;
            let leads = Some(&hunter.name) == self.led_by.as_ref();
            let fights = gift.dice > 0 || gift.reach > 0 || gift.pace > 0;
            let stalks = gift.silent || gift.stealth > 0;
            let is_named = self.folk.iter().any(|it| *it.name == hunter.name);
            Reverse((leads, is_named, stalks, fights, gift.carries, hunter.tracking()))
        });
        hunters.truncate(count);
        hunters
    }

    /// The searchers' three best trackers, after the leader if `leader_first`.
    pub(super) fn trackers(&self, leader_first: bool) -> Vec<&Hunter> {
        let mut trackers = self.searchers();
        let skipped = usize::from(leader_first).min(trackers.len());
        trackers[skipped..].sort_by_key(|it| Reverse(it.tracking() + it.mutation.sight));
        trackers.truncate(3);
        trackers
    }

    /// The most meals that the party can carry.
    pub fn capacity(&self) -> Meals {
        self.carried_by(self.party())
    }

    pub(crate) fn carried_by<'h>(&self, hunters: impl Iterator<Item = &'h Hunter>) -> Meals {
        let fit = hunters.filter(|hunter| hunter.is_fit());
        fit.map(|it| TRIBE.carries + it.mutation.carries + self.made(Work::Sledges)).sum()
    }

    /// All of the People, at home and away.
    pub fn mouths(&self) -> u32 {
        self.hunters.len() as u32 + u32::from(self.kin)
    }

    /// The fit hunters who are not out hauling.
    pub(crate) fn free_hunters(&self) -> usize {
        self.fit_hunters().count().saturating_sub(self.hauling())
    }

    pub(crate) fn fit_away(&self) -> usize {
        if self.is_home() { 0 } else { self.fit_party().count() }
    }

    /// Those who can gather or work while so many fit hunters are away.
    pub(crate) fn hands_at_home(&self, away: usize) -> u32 {
        self.free_hunters().saturating_sub(away) as u32
    }

    /// The meals that they gather on that day, unless they will still be making something.
    pub(crate) fn gathered(&self, away: usize, day: Day) -> Meals {
        let (hands, days) = (self.hands_at_home(away), u32::from(day - self.time.day()));
        let are_busy = self.making.is_some_and(|(_, left)| left > hands * days);
        if are_busy { 0 } else { hands * self.calendar.part_of(day).0.row().gathers }
    }

    pub(super) fn muster(&mut self, size: usize) {
        self.picked = names(self.mustered(size));
        self.form_party(&self.picked.clone());
    }

    pub(super) fn enlist(&mut self, name: &str, goes: bool) {
        for hunter in self.hunters.iter_mut().filter(|hunter| same_name(&hunter.name, name)) {
            hunter.in_party = goes;
            self.led_by.take_if(|leader| !goes && *leader == hunter.name);
        }
        self.picked = names(self.party());
    }

    /// The best of those at the Caves stand in for the dead, and for the laid up until they mend.
    /// Haulers cannot, so the party may be short until they are back.
    pub(super) fn make_up_numbers(&mut self, umpire: &mut Umpire) {
        let mut going = self.mustered(usize::MAX);
        going.sort_by_key(|hunter| (!self.picked.contains(&hunter.name), !hunter.in_party));
        going.truncate(self.picked.len().min(self.free_hunters()));
        let who = names(going.iter().copied().filter(|hunter| !hunter.in_party));
        if !who.is_empty() || going.len() != self.party().count() {
            self.form_party(&names(going));
        }
        if !who.is_empty() {
            umpire.note(Event::Joined { who });
        }
    }

    fn form_party(&mut self, going: &[String]) {
        self.hunters.iter_mut().for_each(|hunter| hunter.in_party = going.contains(&hunter.name));
        if self.leader().is_none() {
            self.led_by = self.best_tracker().map(|hunter| hunter.name.clone());
        }
    }

    /// The best tracker stands in for a leader who is dead or laid up.
    pub(super) fn replace_leader(&mut self, umpire: &mut Umpire) {
        if self.leader().is_none() && self.led_by.is_some() {
            self.led_by = self.best_tracker().map(|hunter| hunter.name.clone());
            if let Some(who) = self.led_by.clone() {
                umpire.note(Event::TookTheLead { who });
            }
        }
    }

    /// Pays each member of the party, given whether they lead it.
    pub(super) fn reward(&mut self, earned: impl Fn(bool) -> u32, umpire: &mut Umpire) {
        let mut risen = Vec::new();
        for hunter in self.hunters.iter_mut().filter(|hunter| hunter.in_party) {
            let (before, leads) = (hunter.level(), self.led_by.as_ref() == Some(&hunter.name));
            hunter.experience = hunter.experience.saturating_add(earned(leads));
            risen.extend((hunter.level() > before).then(|| (hunter.level(), hunter.name.clone())));
        }
        risen.sort();
        for peers in risen.chunk_by(|one, other| one.0 == other.0) {
            let who = peers.iter().map(|(_, name)| name.clone()).collect();
            umpire.note(Event::Grew { who, level: peers[0].0 });
        }
    }

    /// Takes hit points from a hunter, down to none.
    pub(super) fn wound(&mut self, name: &str, by: u16) {
        for hunter in self.hunters.iter_mut().filter(|hunter| hunter.name == name) {
            hunter.wounds = hunter.wounds.saturating_add(by).min(hunter.full_hp());
        }
    }
}

pub(super) fn names<'p>(hunters: impl IntoIterator<Item = &'p Hunter>) -> Vec<String> {
    hunters.into_iter().map(|hunter| hunter.name.clone()).collect()
}
