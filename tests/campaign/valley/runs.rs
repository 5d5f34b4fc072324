//! Whole campaigns.

use std::collections::BTreeSet;

use monster_hunt::campaign::valley::Weapon;
use monster_hunt::campaign::{self, AnyEvent, Stage};
use monster_hunt::engine::model::{Discard, Muster};
use monster_hunt::lab::Trial;

use super::*;

/// All that the expedition has, kept from its events alone.
#[derive(Debug, PartialEq)]
struct Ledger {
    supply: i64,
    soldiers: BTreeSet<String>,
    vehicles: BTreeSet<String>,
    heavy_weapons: [i32; 3],
    battles: u16,
}

impl Ledger {
    fn of(valley: &Valley) -> Self {
        let weapons =
            valley.living().map(|(_, it)| it.weapon).chain(valley.armoury.iter().copied());
        let count = |weapon| weapons.clone().filter(|&it| it == weapon).count() as i32;
        Self {
            supply: valley.supply.into(),
            soldiers: valley.living().map(|(_, it)| it.name.to_string()).collect(),
            vehicles: valley.running().map(|(_, it)| it.name.to_string()).collect(),
            heavy_weapons: [Weapon::Law, Weapon::MachineGun, Weapon::Mortar].map(count),
            battles: valley.battles,
        }
    }

    fn enter(&mut self, event: &Event) {
        let surname = |title: &str| title.split_once(' ').unwrap().1.to_owned();
        match event {
            Event::Supply { change, .. } => self.supply += i64::from(*change),
            Event::Joined { who, .. } => assert!(self.soldiers.insert(surname(who))),
            Event::Died { who, .. } => assert!(self.soldiers.remove(&surname(who))),
            Event::Delivered { name, .. } => assert!(self.vehicles.insert(name.to_string())),
            Event::Wrecked { name, .. } => assert!(self.vehicles.remove(&**name)),
            &Event::Issued { weapon, .. } => self.heavy_weapons[weapon as usize - 1] += 1,
            &Event::Dropped(weapon) => self.heavy_weapons[weapon as usize - 1] -= 1,
            Event::Used(Goods::Law) | Event::Spent { .. } => self.heavy_weapons[0] -= 1,
            Event::Fought { .. } => self.battles += 1,
            _ => {}
        }
    }
}

/// Just those who were sent are on the table, and only those who fell there are lost.
fn check_the_field(before: &Valley, battle: &Battle, after: &Valley) {
    let is_called = |it: &Muster, name: &str| it.name == name || it.title == name;
    let figure = |name: &str| {
        battle
            .figures()
            .find(|(_, it)| it.part == 0 && is_called(battle.scenario().muster(it.origin), name))
            .map(|it| it.1)
    };
    let conceded = battle.outcome().unwrap().ending == Ending::Conceded(PLAYER);
    for (who, soldier) in before.living() {
        assert_eq!(figure(&soldier.name).is_some(), soldier.goes);
        let fell = figure(&soldier.name).is_some_and(|it| conceded || it.status == Status::Dead);
        assert!(fell || after.soldiers[who].is_alive());
    }
    for (index, vehicle) in before.running() {
        assert_eq!(figure(&vehicle.name).is_some(), vehicle.goes);
        let fell = figure(&vehicle.name).is_some_and(|it| it.status == Status::Dead);
        assert_eq!(fell, after.vehicles[index].wrecked_at.is_some());
    }
}

#[test]
fn every_soldier_vehicle_weapon_and_point_of_supply_is_accounted_for() {
    let blueprint = campaign::open("lost-valley").unwrap();
    for seed in 0..6 {
        let mut campaign = blueprint.begin(seed, Difficulty::ALL[seed as usize % 3]);
        let dice = &mut Seeded::new(seed);
        campaign.play(&Order::SetOut(seed as usize / 2).into(), Umpire::new(dice)).unwrap();
        let mut ledger = Ledger::of(inside(&campaign));
        while !matches!(campaign.stage(), Stage::Over { .. }) {
            let events = if let Some(fight) = campaign.fight() {
                let battle = Trial::new(fight.scenario).play(fight.seed, &mut Discard);
                let before = inside(&campaign).clone();
                let events = campaign.conclude(&battle, Umpire::new(dice));
                check_the_field(&before, &battle, inside(&campaign));
                events
            } else {
                let at_random = dice.pick(&campaign.orders()).cloned();
                let order = if seed % 2 == 0 { campaign.advice() } else { at_random };
                campaign.play(&order.unwrap(), Umpire::new(dice))
            };
            events
                .unwrap()
                .iter()
                .filter_map(AnyEvent::try_as_valley_ref)
                .for_each(|event| ledger.enter(event));
            let now = inside(&campaign);
            assert_eq!(ledger, Ledger::of(now), "seed {seed}");
            let is_settled = now.missing().next().is_none();
            for squad in (0..3).filter(|&it| is_settled && now.squad(it).next().is_some()) {
                assert_eq!(now.squad(squad).filter(|(_, it)| it.leads).count(), 1);
            }
        }
    }
}
