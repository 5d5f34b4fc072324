//! Coming back from a lost battle: fetching the fallen, merging squads, the relief party, and
//! how often it can be done.

use super::route::test;
use super::{
    Ability, Account, Cause, Condition, Deed, Event, Goods, Phase, Refusal, SQUADS, Search,
    Soldier, Umpire, Valley, require,
};
use crate::engine::model::Rep;

impl Valley {
    /// What is owed for each soldier of a relief party.
    pub(crate) const RELIEF: u32 = 6;
    /// A squad that losses have cut to this many joins another.
    const SCRAP: usize = 2;

    pub fn missing(&self) -> impl Iterator<Item = (usize, &Soldier)> + Clone {
        self.living().filter(|(_, it)| matches!(it.condition, Condition::Missing(_)))
    }

    /// Whoever would go back by night.
    pub fn rescuer(&self) -> Option<usize> {
        self.fit().max_by_key(|(_, it)| (it.rep(), !it.leads)).map(|(who, _)| who)
    }

    /// Ends a battle's step with the tale, unless there are fallen to be fetched first.
    pub(super) fn close_the_field(&mut self, won: Option<bool>, umpire: &mut Umpire) {
        let missing = Vec::from_iter(self.missing().map(|(_, it)| it.title()));
        if missing.is_empty() || self.goes_no_further() || missing.len() == self.living().count() {
            self.leave_the_missing(umpire);
            self.regroup(umpire);
            let won = won.or_else(|| self.result(false, umpire));
            self.phase = Phase::tale(umpire, won);
        } else {
            umpire.note(Event::Missing(missing));
            self.phase = Phase::Rescue(Event::all_in(umpire));
        }
    }

    pub(super) fn check_search(&self, search: Search) -> Result<(), Refusal> {
        match search {
            Search::ByDay => require(self.spare_days > 0, Refusal::NoTime),
            Search::ByNight => require(self.rescuer().is_some(), Refusal::NobodyFit),
            Search::Never => Ok(()),
        }
    }

    pub(super) fn search(&mut self, search: Search, umpire: &mut Umpire) {
        let mut reached = Vec::from_iter(self.missing().map(|(who, _)| who));
        match (search, self.rescuer()) {
            (Search::ByDay, _) => {
                (self.day, self.spare_days) = (self.day + 1, self.spare_days - 1);
                umpire.note(Event::Days(-1));
            }
            (Search::ByNight, Some(who)) => {
                let (title, rep) = (self.soldiers[who].title(), self.soldiers[who].rep());
                let (roll, passes) = test(rep, "to reach the fallen", umpire.dice(self));
                umpire.note(Event::Searched { who: title, roll, rep });
                reached.truncate((reached.len() * usize::from(passes)).div_ceil(2));
                match passes {
                    0 => self.lose(who, self.death(Cause::LeftBehind, None), umpire),
                    _ => self.record(who, Deed::WentBack),
                }
            }
            _ => reached.clear(),
        }
        let has_a_medic = self.fit().any(|(_, it)| it.has(Ability::Medic));
        if !reached.is_empty() {
            let names = reached.iter().map(|&who| self.soldiers[who].name.clone());
            umpire.note(Event::BroughtIn(names.collect()));
        }
        for who in reached {
            let Condition::Missing(by) = self.soldiers[who].condition.clone() else { continue };
            if !self.pulls_through(who, by.clone(), has_a_medic, umpire) {
                self.lose(who, self.death(Cause::Wounds, by), umpire);
            }
        }
        self.leave_the_missing(umpire);
        self.regroup(umpire);
        let won = self.result(false, umpire);
        if let Phase::Rescue(before) = &self.phase {
            self.phase =
                Phase::Tale { events: [before.clone(), Event::all_in(umpire)].concat(), won };
        }
    }

    fn leave_the_missing(&mut self, umpire: &mut Umpire) {
        let death = |(who, soldier): (usize, &Soldier)| match &soldier.condition {
            Condition::Missing(by) => Some((who, self.death(Cause::LeftBehind, by.clone()))),
            _ => None,
        };
        self.lose_all(self.living().filter_map(death).collect(), umpire);
    }

    /// What is left of a squad that lost somebody here joins the thinnest other that has room.
    pub(super) fn regroup(&mut self, umpire: &mut Umpire) {
        for from in (0..SQUADS.len()).rev() {
            let size = |squad| self.squad(squad).count();
            let here = &self.place().name;
            let has_bled =
                self.fallen().any(|(_, it, death)| it.squad == from && death.place == *here);
            let has_room = |it| (1..=Self::LARGEST_SQUAD - size(from)).contains(&size(it));
            if has_bled
                && (1..=Self::SCRAP).contains(&size(from))
                && let others = (0..SQUADS.len()).filter(|&it| it != from && has_room(it))
                && let Some(into) = others.min_by_key(|&it| size(it))
            {
                for soldier in
                    self.soldiers.iter_mut().filter(|it| it.is_alive() && it.squad == from)
                {
                    (soldier.squad, soldier.leads) = (into, false);
                }
                umpire.note(Event::Merged { from, into });
            }
        }
        self.fill_vacancies(umpire);
    }

    /// How many set out.
    pub fn first_strength(&self) -> usize {
        self.soldiers.iter().filter(|it| !it.is_a_newcomer()).count()
    }

    /// Whether it is down to half of that, or fewer.
    pub fn is_gutted(&self) -> bool {
        2 * self.living().count() <= self.first_strength()
    }

    /// The battles that it has not won, and how many would end it, if there is a limit.
    pub fn failures(&self) -> Option<(u16, u16)> {
        let limit = self.script().failures?.get();
        Some((self.battles.saturating_sub(self.victories), limit.into()))
    }

    pub(super) fn is_on_its_last_chance(&self) -> bool {
        self.failures().is_some_and(|(failed, limit)| failed + 1 == limit)
    }

    pub(super) fn is_written_off(&self) -> bool {
        self.failures().is_some_and(|(failed, limit)| failed >= limit)
    }

    /// Whether it ends where it is, so that there is nothing more to earn or to learn.
    pub(super) fn goes_no_further(&self) -> bool {
        self.is_at_a_finale() || self.is_written_off()
    }

    /// The soldiers that a relief party would bring.
    pub(crate) fn shortfall(&self) -> u32 {
        self.first_strength().saturating_sub(self.living().count()) as u32
    }

    pub(super) fn check_relief(&self) -> Result<(), Refusal> {
        require(self.is_gutted() && !self.has_had_relief, Refusal::NoRelief)
    }

    /// Trained soldiers make up the first strength, and bring a machine gun and a LAW.
    pub(super) fn call_for_relief(&mut self, umpire: &mut Umpire) {
        let soldiers = self.shortfall();
        self.has_had_relief = true;
        self.borrow(soldiers * Self::RELIEF, umpire);
        (0..soldiers).for_each(|_| self.take_on(Rep(4), umpire));
        self.gain(Goods::MachineGun, umpire);
        self.gain(Goods::Law, umpire);
    }

    pub(super) fn borrow(&mut self, supply: u32, umpire: &mut Umpire) {
        self.debt = self.debt.saturating_add(supply);
        umpire.note(Event::Borrowed(supply));
    }

    /// Half of what a battle has brought goes to any debt.
    pub(super) fn repay(&mut self, earned: u32, umpire: &mut Umpire) {
        let paid = self.debt.min(earned / 2);
        self.debt -= paid;
        self.pay(-i64::from(paid), Account::Debt, umpire);
    }
}
