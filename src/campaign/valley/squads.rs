//! Who is in which squad, who leads it, and who carries what.

use std::cmp::Reverse;

use super::{Deed, Event, Order, Phase, Refusal, SQUADS, Soldier, Umpire, Valley, Weapon, require};
use crate::campaign::Name;

impl Valley {
    pub(super) fn arrangements(&self) -> impl Iterator<Item = Order> {
        self.living().flat_map(|(who, _)| {
            let transfers = (0..SQUADS.len()).map(move |squad| Order::Transfer { who, squad });
            let arms = Weapon::ALL.map(|weapon| Order::Arm { who, weapon });
            transfers.chain(arms).chain([Order::Promote(who)])
        })
    }

    pub(super) fn check_transfer(&self, who: usize, squad: usize) -> Result<(), Refusal> {
        require(squad < SQUADS.len(), Refusal::NoSuchThing)?;
        require(self.soldier(who)?.squad != squad, Refusal::NoChange)?;
        require(self.squad(squad).count() < Self::LARGEST_SQUAD, Refusal::SquadFull(squad))
    }

    pub(super) fn transfer(&mut self, who: usize, squad: usize, umpire: &mut Umpire) {
        (self.soldiers[who].squad, self.soldiers[who].leads) = (squad, false);
        self.fill_vacancies(umpire);
    }

    pub(super) fn promote(&mut self, who: usize, umpire: &mut Umpire) {
        let squad = self.soldiers[who].squad;
        for (other, soldier) in self.soldiers.iter_mut().enumerate() {
            if soldier.squad == squad && soldier.is_alive() {
                soldier.leads = other == who;
            }
        }
        umpire.note(Event::TookOver { who: self.soldiers[who].name.clone(), squad });
    }

    /// The most seasoned soldier of a squad without a leader takes it over.
    pub(super) fn fill_vacancies(&mut self, umpire: &mut Umpire) {
        for (squad, name) in SQUADS.into_iter().enumerate() {
            let heir = self.squad(squad).min_by_key(|(_, it)| Reverse((it.leads, it.experience)));
            let Some((who, _)) = heir.filter(|(_, heir)| !heir.leads) else { continue };
            self.promote(who, umpire);
            let has_led = |(deed, _): &(Deed, Name)| matches!(deed, Deed::TookOver(_));
            if !self.soldiers[who].history.iter().any(has_led) {
                self.record(who, Deed::TookOver(name.into()));
            }
        }
    }

    /// Someone who has this weapon, and will not be using it.
    fn lender(&self, weapon: Weapon) -> Option<usize> {
        let is_idle = |it: &Soldier| !it.is_fit() || self.phase == Phase::Muster && !it.goes;
        self.living().find(|(_, it)| it.weapon == weapon && is_idle(it)).map(|(who, _)| who)
    }

    pub(super) fn check_arm(&self, who: usize, weapon: Weapon) -> Result<(), Refusal> {
        require(self.soldier(who)?.weapon != weapon, Refusal::NoChange)?;
        let is_spare = self.armoury.contains(&weapon) || self.lender(weapon).is_some();
        require(weapon == Weapon::Rifle || is_spare, Refusal::NoneSpare(weapon))
    }

    pub(super) fn arm(&mut self, who: usize, weapon: Weapon) {
        if let Some(spare) = self.armoury.iter().position(|&it| it == weapon) {
            self.armoury.remove(spare);
        } else if let Some(lender) = self.lender(weapon) {
            self.soldiers[lender].weapon = Weapon::Rifle;
        }
        let old = std::mem::replace(&mut self.soldiers[who].weapon, weapon);
        self.armoury.extend((old != Weapon::Rifle).then_some(old));
    }
}
