//! Choosing who goes to a battle.

use std::cmp::Reverse;

use super::{
    Account, Beast, Event, Order, Phase, Refusal, Soldier, Umpire, Valley, Weapon, battle, require,
};

impl Valley {
    /// The supply that each vehicle burns in a battle.
    pub(crate) const FUEL: u32 = 2;
    /// The supply that each fit soldier who stays behind brings in, unless the field is lost.
    pub(crate) const FORAGE: u32 = 2;
    /// If fewer than this are fit for a battle, everyone recovers.
    const FEWEST_FIT: usize = 4;

    /// The most soldiers that can go to the battle here.
    pub(crate) fn room(&self) -> usize {
        self.happening().room.map_or(Self::MOST_SOLDIERS, usize::from)
    }

    pub(crate) fn going(&self) -> usize {
        self.living().filter(|(_, soldier)| soldier.goes).count()
    }

    pub(crate) fn foragers(&self) -> usize {
        self.fit().filter(|(_, soldier)| !soldier.goes).count()
    }

    pub(crate) fn fuel(&self) -> u32 {
        Self::FUEL * self.running().filter(|(_, vehicle)| vehicle.goes).count() as u32
    }

    /// The great beast that will join a battle at this place, if it is the next one fought.
    pub fn beast_due_at(&self, place: usize) -> Option<&Beast> {
        let is_last = self.script().places[place].is_a_finale();
        self.at_large()
            .filter(|beast| is_last || beast.due <= self.battles)
            .max_by_key(|beast| beast.hp)
    }

    /// Chooses the likeliest force, for the player to change.
    pub(super) fn choose_force(&mut self, umpire: &mut Umpire) {
        if self.fit().count() < Self::FEWEST_FIT.min(self.living().count()) {
            umpire.note(Event::AllHands);
            self.recover(|_| true, umpire);
        }
        let merit = |it: &Soldier| Reverse((it.leads, it.weapon != Weapon::Rifle, it.experience));
        let mut fit: Vec<_> = self.fit().collect();
        fit.sort_by_key(|(_, soldier)| merit(soldier));
        let chosen: Vec<_> = fit.iter().take(self.room()).map(|&(who, _)| who).collect();
        for who in chosen {
            self.soldiers[who].goes = true;
        }
        for vehicle in (0..self.vehicles.len()).rev() {
            self.vehicles[vehicle].goes = self.check_drive(vehicle, true).is_ok();
        }
        self.phase = Phase::Muster;
    }

    pub(super) fn muster_orders(&self) -> Vec<Order> {
        let sends = self.living().map(|(who, it)| Order::Send { who, goes: !it.goes });
        let drives = self.running().map(|(vehicle, it)| Order::Drive { vehicle, goes: !it.goes });
        [Order::GoIn].into_iter().chain(sends).chain(drives).chain(self.arrangements()).collect()
    }

    pub(super) fn check_send(&self, who: usize, goes: bool) -> Result<(), Refusal> {
        let soldier = self.soldier(who)?;
        require(soldier.goes != goes, Refusal::NoChange)?;
        require(!goes || soldier.is_fit(), Refusal::Unfit(soldier.title()))?;
        require(!goes || self.going() < self.room(), Refusal::NoRoom(self.room()))
    }

    pub(super) fn check_drive(&self, vehicle: usize, goes: bool) -> Result<(), Refusal> {
        let found = self.running().find(|&(index, _)| index == vehicle);
        require(found.ok_or(Refusal::NoSuchThing)?.1.goes != goes, Refusal::NoChange)?;
        require(!goes || !self.happening().on_foot, Refusal::OnFoot)?;
        if goes { self.check_pay(self.fuel() + Self::FUEL) } else { Ok(()) }
    }

    pub(super) fn go_in(&mut self, umpire: &mut Umpire) {
        self.pay(-i64::from(self.fuel()), Account::Fuel, umpire);
        self.phase = Phase::Battle;
        // An author's battle that cannot be set out for this force is passed, not stuck at.
        if battle::set_up(self).is_none() {
            self.stand_down();
            self.phase = Phase::tale(umpire, self.is_at_a_finale().then_some(true));
        }
    }

    pub(super) fn stand_down(&mut self) {
        self.soldiers.iter_mut().for_each(|soldier| soldier.goes = false);
        self.vehicles.iter_mut().for_each(|vehicle| vehicle.goes = false);
    }
}
