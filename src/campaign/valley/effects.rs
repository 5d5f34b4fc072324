//! What the outcome of an event, a battle or a story does to the expedition.

use super::script::{Effect, Outcome};
use super::{Account, Cause, Event, Goods, Umpire, Valley, Weapon};

impl Effect {
    /// Whether it is something that the expedition would want.
    pub(super) const fn is_a_gain(&self) -> bool {
        match self {
            Self::Supply(change) => *change > 0,
            Self::Days(change) => *change > 0,
            Self::Wound
            | Self::Death
            | Self::Lose(_)
            | Self::Use(_)
            | Self::Wreck
            | Self::Debt(_)
            | Self::Hunted(_) => false,
            _ => true,
        }
    }
}

impl Valley {
    pub(super) fn apply_outcome(&mut self, outcome: &Outcome, why: &Account, umpire: &mut Umpire) {
        let volunteer = self.volunteer();
        umpire.note(Event::Told(self.cast(&outcome.text)));
        for effect in &outcome.effects {
            let volunteer = volunteer.filter(|&who| self.soldiers[who].is_alive());
            self.undergo(effect, volunteer, why, umpire);
        }
    }

    pub(super) fn undergo(
        &mut self,
        effect: &Effect,
        volunteer: Option<usize>,
        why: &Account,
        umpire: &mut Umpire,
    ) {
        match (effect, volunteer) {
            (&Effect::Supply(change), _) => self.pay(change.into(), why.clone(), umpire),
            (&Effect::Days(change), _) => {
                // No more days are lost than there are to spare.
                let change = change.max(0_i8.saturating_sub_unsigned(self.spare_days));
                self.spare_days = self.spare_days.saturating_add_signed(change);
                umpire.note(Event::Days(change));
            }
            (&Effect::Gain(goods), _) => self.gain(goods, umpire),
            (&Effect::Join(rep), _) => self.take_on(rep, umpire),
            (Effect::Enlist(name), _) => {
                if let Some(newcomer) = self.script().newcomer(name).cloned() {
                    self.welcome(&newcomer, umpire);
                }
            }
            (Effect::Wound, Some(who)) => self.wound(who, umpire),
            (Effect::Death, Some(who)) => self.lose(who, self.death(Cause::Mishap, None), umpire),
            (Effect::Wound | Effect::Death, None) => {}
            (Effect::Heal, _) => self.recover(|_| true, umpire),
            (&Effect::Drill(experience), _) => {
                umpire.note(Event::Drilled(experience));
                (0..self.soldiers.len())
                    .for_each(|who| self.gain_experience(who, experience, umpire));
            }
            (Effect::Find(find), _) if !self.has_found(find) => {
                self.finds.push(find.clone());
                umpire.note(Event::Found(find.clone()));
            }
            (Effect::Lose(find), _) if self.has_found(find) => {
                self.finds.retain(|found| !found.is(find));
                umpire.note(Event::Lost(find.clone()));
            }
            (Effect::Find(_) | Effect::Lose(_), _) => {}
            (Effect::Surprise, _) => {
                self.has_surprise = true;
                umpire.note(Event::Surprise);
            }
            (Effect::Chart, _) => {
                self.scouted = (0..self.script().places.len()).collect();
                umpire.note(Event::Charted);
            }
            (&Effect::Use(goods), _) => self.use_up(goods, umpire),
            (Effect::Wreck, _) => {
                let oldest = self.running().next().map(|(vehicle, _)| vehicle);
                oldest.into_iter().for_each(|vehicle| self.wreck(vehicle, umpire));
            }
            (&Effect::Debt(supply), _) => self.borrow(supply.into(), umpire),
            (Effect::Hunted(kind), _) => self.rouse(kind, umpire),
            (Effect::Maim, _) => self.maim(umpire),
        }
    }

    /// A weapon is taken from the stores before it is taken from a soldier.
    pub(super) fn use_up(&mut self, goods: Goods, umpire: &mut Umpire) {
        let is_it = |weapon: Weapon| Some(weapon) == goods.weapon();
        if let Some(piece) = self.gear.iter().position(|&it| it == goods) {
            self.gear.remove(piece);
        } else if let Some(spare) = self.armoury.iter().position(|&it| is_it(it)) {
            self.armoury.remove(spare);
        } else if let Some(soldier) = self.soldiers.iter_mut().find(|it| is_it(it.weapon)) {
            soldier.weapon = Weapon::Rifle;
        } else {
            return;
        }
        umpire.note(Event::Used(goods));
    }

    pub(super) fn wreck(&mut self, vehicle: usize, umpire: &mut Umpire) {
        let place = self.place().name.clone();
        let vehicle = &mut self.vehicles[vehicle];
        vehicle.wrecked_at = Some(place);
        umpire.note(Event::Wrecked { name: vehicle.name.clone(), ride: vehicle.ride });
    }
}
