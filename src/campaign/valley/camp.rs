//! Enlisting, buying, healing and resting.

use std::cmp::Reverse;
use std::ops::Deref;
use std::sync::Arc;

use itertools::chain;
use strum::VariantArray;

use super::script::{Intake, Script};
use super::{
    Account, COMPANY, Condition, Deed, Event, Goods, Life, Order, Refusal, Ride, SQUADS, Soldier,
    Umpire, Valley, Vehicle, Weapon, require,
};
use crate::campaign::Name;
use crate::content::surnames;
use crate::engine::model::Rep;

impl Valley {
    /// The supply that puts one wounded soldier back on their feet.
    pub(crate) const TREATMENT: u32 = 4;

    pub(super) fn fit(&self) -> impl Iterator<Item = (usize, &Soldier)> {
        self.living().filter(|(_, soldier)| soldier.is_fit())
    }

    pub(super) fn wounded(&self) -> impl Iterator<Item = (usize, &Soldier)> {
        self.living().filter(|(_, soldier)| soldier.condition == Condition::Wounded)
    }

    /// That of one of the script's companies, if it has any. Otherwise its soldiers are dealt out
    /// evenly, into as few squads as will hold them.
    pub(super) fn enlist_first_force(&mut self, company: usize) {
        fn each(intakes: &[Intake]) -> impl Iterator<Item = &Intake> + Clone {
            intakes.iter().flat_map(|it| std::iter::repeat_n(it, it.count.into()))
        }
        let book = Arc::clone(&self.book);
        let Script { soldiers, vehicles, companies, .. } = &book.script;
        let company = companies.get(company);
        let squads = (0..each(soldiers).count().div_ceil(Self::LARGEST_SQUAD)).cycle();
        let listed = company.into_iter().flat_map(|it| it.squads.iter().enumerate());
        let listed = listed.flat_map(|(squad, all)| each(all).map(move |it| (it, squad)));
        (self.soldiers, self.vehicles) = Default::default();
        for (intake, squad) in each(soldiers).zip(squads).chain(listed) {
            let who = self.enlist(intake, squad);
            if self.soldiers[who].is_owed_an_ability() {
                let [ability, _] = self.abilities_open_to(who);
                self.soldiers[who].abilities.push(ability);
            }
        }
        for &ride in company.map_or(vehicles, |it| &it.vehicles) {
            self.deliver(ride);
        }
        self.gear = company.map(|it| it.gear.clone()).unwrap_or_default();
    }

    /// One of `names` that nobody has, with a number after it once they have all been used.
    pub(super) fn unused_name(&self, names: &[impl Deref<Target = str>], purpose: &str) -> Name {
        let soldiers = self.soldiers.iter().map(|it| &it.name);
        let others = self.vehicles.iter().map(|it| &it.name);
        let taken = soldiers.chain(others).chain(self.beasts.iter().map(|it| &it.name));
        let first = self.hidden_dice(purpose, taken.clone().count()).below(names.len());
        let named = |number: usize| match (&*names[(first + number) % names.len()], number) {
            (name, number) if number < names.len() => Name::from(name),
            (name, number) => format!("{name}{}", number / names.len() + 1).as_str().into(),
        };
        let is_free =
            |name: &Name| !taken.clone().any(|it| it.is(name)) && !self.book.reserves(name);
        (0..).map(named).find(is_free).unwrap_or_default()
    }

    /// A name and a life are drawn, unless the intake has a name that nobody has had.
    fn enlist(&mut self, intake: &Intake, squad: usize) -> usize {
        let Intake { rep, weapon, ability, name, past, home, left, .. } = intake.clone();
        let who = self.soldiers.len();
        let is_untold = |life: &&_| self.soldiers.iter().all(|soldier| soldier.life != **life);
        let lives: Vec<_> = COMPANY.lives.iter().filter(is_untold).collect();
        let (name, life) = match name.filter(|it| self.soldiers.iter().all(|s| !s.name.is(it))) {
            Some(name) => (name, Life { past, home, left }),
            None => {
                let life = self.hidden_dice("life", who).pick(&lives).copied().cloned();
                (self.unused_name(surnames(), "surname"), life.unwrap_or_default())
            }
        };
        let mut soldier = Soldier::new(name, life, rep, squad);
        (soldier.weapon, soldier.abilities) = (weapon, Vec::from_iter(ability));
        soldier.leads = self.squad(squad).next().is_none();
        self.soldiers.push(soldier);
        who
    }

    pub(super) fn take_on(&mut self, rep: Rep, umpire: &mut Umpire) {
        self.welcome(&Intake { rep, ..Intake::default() }, umpire);
    }

    /// Adds a soldier to their friend's squad, or else to the thinnest in use, if it has room.
    /// Nobody joins a full roster.
    pub(super) fn welcome(&mut self, intake: &Intake, umpire: &mut Umpire) {
        let size = |squad: usize| self.squad(squad).count();
        let open = (0..SQUADS.len()).filter(|&squad| size(squad) < Self::LARGEST_SQUAD);
        let friend = self.living_friend_of(self.soldiers.len());
        let is_apart = |squad| friend.is_none_or(|it| it.squad != squad);
        let squad = open.min_by_key(|&squad| (is_apart(squad), size(squad) == 0, size(squad)));
        let Some(squad) = squad.filter(|_| self.check_room_for(Goods::Recruit).is_ok()) else {
            return umpire.note(Event::NoRoomFor(Goods::Recruit));
        };
        let who = self.enlist(intake, squad);
        self.record(who, Deed::Joined);
        umpire.note(Event::Joined { who: self.soldiers[who].title(), rep: intake.rep });
    }

    fn deliver(&mut self, ride: Ride) -> Name {
        let name = self.unused_name(&COMPANY.vehicles, "vehicle");
        let vehicle = Vehicle { name: name.clone(), ride, goes: false, kills: 0, wrecked_at: None };
        self.vehicles.push(vehicle);
        name
    }

    /// A new weapon goes to the most seasoned rifleman who is fit and has no squad to lead.
    pub(super) fn gain(&mut self, goods: Goods, umpire: &mut Umpire) {
        match (goods.weapon(), goods.ride()) {
            (Some(weapon), _) => {
                let is_free = |it: &Soldier| it.is_fit() && !it.leads && it.weapon == Weapon::Rifle;
                let free = self.living().filter(|(_, soldier)| is_free(soldier));
                let to = free.min_by_key(|(_, it)| Reverse(it.experience)).map(|(who, _)| who);
                match to {
                    Some(who) => self.soldiers[who].weapon = weapon,
                    None => self.armoury.push(weapon),
                }
                umpire.note(Event::Issued { weapon, to: to.map(|who| self.soldiers[who].title()) });
            }
            (_, Some(ride)) if self.check_room_for(goods).is_ok() => {
                let name = self.deliver(ride);
                umpire.note(Event::Delivered { name, ride });
            }
            _ if goods == Goods::Recruit => self.take_on(Rep(3), umpire),
            (_, None) if self.check_room_for(goods).is_ok() => {
                self.gear.push(goods);
                umpire.note(Event::Stocked(goods));
            }
            _ => umpire.note(Event::NoRoomFor(goods)),
        }
    }

    /// How many of these the expedition has. Any soldier counts as a recruit.
    pub(crate) fn in_hand(&self, goods: Goods) -> usize {
        let weapons = self.living().map(|(_, it)| it.weapon).chain(self.armoury.iter().copied());
        match (goods.weapon(), goods.ride()) {
            (Some(weapon), _) => weapons.filter(|&it| it == weapon).count(),
            (_, Some(ride)) => self.running().filter(|(_, it)| it.ride == ride).count(),
            _ if goods == Goods::Recruit => self.living().count(),
            _ => self.gear.iter().filter(|&&it| it == goods).count(),
        }
    }

    pub fn price(&self, goods: Goods) -> u32 {
        let is_scarce = goods.weapon().is_some() || goods.ride().is_some();
        let held = if is_scarce { self.in_hand(goods) as u32 } else { 0 };
        let markup = held.saturating_mul(self.script().markup.into()).saturating_add(100);
        self.script().list_price(goods).saturating_mul(markup) / 100
    }

    pub(crate) fn on_sale(&self) -> impl Iterator<Item = Goods> {
        Goods::VARIANTS.iter().copied().filter(|it| it.gear().is_none() || self.script().fieldcraft)
    }

    pub(super) fn record(&mut self, who: usize, deed: Deed) {
        let place = self.place().name.clone();
        self.soldiers[who].history.push((deed, place));
    }

    pub(super) fn soldier(&self, who: usize) -> Result<&Soldier, Refusal> {
        let soldier = self.soldiers.get(who).ok_or(Refusal::NoSuchThing)?;
        if soldier.is_alive() { Ok(soldier) } else { Err(Refusal::Dead(soldier.title())) }
    }

    pub(super) fn camp_orders(&self) -> Vec<Order> {
        let marches = self.script().exits(self.here()).map(Order::March);
        let own = self.living().flat_map(|(who, _)| [Order::Scout(who), Order::Treat(who)]);
        let purchases = self.on_sale().map(Order::Buy);
        let rest = [Order::Rest, Order::CallForRelief];
        let despair = self.is_gutted().then_some(Order::GiveUp);
        chain!(marches, rest, purchases, own, self.arrangements(), despair).collect()
    }

    pub(super) fn check_pay(&self, price: u32) -> Result<(), Refusal> {
        require(price <= self.supply, Refusal::TooDear { price, supply: self.supply })
    }

    pub(super) fn check_room_for(&self, goods: Goods) -> Result<(), Refusal> {
        let has_a_bunk = self.living().count() < Self::MOST_SOLDIERS;
        require(goods != Goods::Recruit || has_a_bunk, Refusal::RosterFull)?;
        require(goods.gear().is_none() || self.gear.len() < Self::MOST_GEAR, Refusal::TooMuchGear)?;
        let has_a_crew = self.running().count() < Self::MOST_VEHICLES;
        require(goods.ride().is_none() || has_a_crew, Refusal::TooManyVehicles)
    }

    pub(super) fn buy(&mut self, goods: Goods, umpire: &mut Umpire) {
        self.pay(-i64::from(self.price(goods)), Account::Bought(goods), umpire);
        self.gain(goods, umpire);
    }

    pub(super) fn check_treat(&self, who: usize) -> Result<(), Refusal> {
        let soldier = self.soldier(who)?;
        require(soldier.condition == Condition::Wounded, Refusal::NotWounded(soldier.title()))?;
        self.check_pay(Self::TREATMENT)
    }

    pub(super) fn treat(&mut self, who: usize, umpire: &mut Umpire) {
        self.soldiers[who].condition = Condition::Fit;
        self.pay(-i64::from(Self::TREATMENT), Account::Treated(self.soldiers[who].title()), umpire);
    }

    pub(super) fn check_rest(&self) -> Result<(), Refusal> {
        require(self.spare_days > 0, Refusal::NoTime)?;
        let would_gain = |(_, it): (usize, &Soldier)| !it.is_fit() || it.rep() == Rep(3);
        require(self.living().any(would_gain), Refusal::NoNeedToRest)
    }

    /// Everyone recovers, and the recruits drill.
    pub(super) fn rest(&mut self, umpire: &mut Umpire) {
        (self.day, self.spare_days) = (self.day + 1, self.spare_days - 1);
        umpire.note(Event::Rested { day: self.day });
        self.recover(|_| true, umpire);
        for who in 0..self.soldiers.len() {
            self.gain_experience(who, (self.soldiers[who].rep() == Rep(3)).into(), umpire);
        }
    }

    pub(super) fn recover(&mut self, suits: impl Fn(&Soldier) -> bool, umpire: &mut Umpire) {
        let mut names = Vec::new();
        for soldier in self.soldiers.iter_mut().filter(|it| it.is_alive() && suits(it)) {
            if std::mem::replace(&mut soldier.condition, Condition::Fit) == Condition::Wounded {
                names.push(soldier.name.clone());
            }
        }
        if !names.is_empty() {
            umpire.note(Event::Recovered(names));
        }
    }
}
