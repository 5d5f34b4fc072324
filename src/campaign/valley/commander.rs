//! The sergeant in the Lost Valley.

use std::cmp::Reverse;

use itertools::Itertools;

use super::route::chance_of_passing;
use super::script::{Course, Effect, Outcome};
use super::{Ability, Goods, Order, Phase, Soldier, Valley, Weapon};

/// Few battles have room for more than this many soldiers.
const FULL_STRENGTH: usize = 14;

/// The orders that he would give, best first.
pub(super) fn preferences(valley: &Valley) -> Vec<Order> {
    match valley.phase {
        Phase::Honours(who) => {
            let ability = valley.abilities_open_to(who).into_iter().min();
            Vec::from_iter(ability.map(Order::Learn))
        }
        Phase::Camp => at_camp(valley),
        Phase::Dilemma => {
            let options = valley.happening().options.iter().enumerate();
            let best_first = options.sorted_by_key(|(_, option)| Reverse(worth(valley, option)));
            best_first.map(|(index, _)| Order::Choose(index)).collect()
        }
        Phase::Muster => rearming(valley).chain([Order::GoIn]).collect(),
        _ => vec![Order::Continue],
    }
}

/// His orders in camp, best first. He spends nothing until a battle is next.
fn at_camp(valley: &Valley) -> Vec<Order> {
    let exits: Vec<_> = valley.script().exits(valley.here()).collect();
    let Some(&next) = valley.hidden_dice("hunch", valley.here()).pick(&exits) else {
        return Vec::new();
    };
    if valley.is_a_battle_at(next) == Some(false) {
        return vec![Order::March(next)];
    }
    let is_last = valley.script().places[next].leads_to.is_empty();
    let armed = |weapon| valley.living().filter(|(_, soldier)| soldier.weapon == weapon).count();
    let riflemen = valley.fit().filter(|(_, it)| it.weapon == Weapon::Rifle && !it.leads).count();
    let spare_hands = valley.fit().count() > FULL_STRENGTH;
    let scouts =
        valley.fit().filter(|(_, it)| it.has(Ability::Pathfinder) || spare_hands && !it.leads);
    let scout = scouts.max_by_key(|(_, it)| (it.has(Ability::Pathfinder), Reverse(it.experience)));

    // The vehicles' fuel is put by, with enough for one more.
    let fuel = Valley::FUEL * (valley.running().count() as u32 + 1);
    let can_afford = |price: u32| price + fuel <= valley.supply;
    let mut orders = Vec::new();
    orders.extend((valley.wounded().count() >= if is_last { 1 } else { 3 }).then_some(Order::Rest));
    let treatments = valley.wounded().map(|(who, _)| Order::Treat(who));
    orders.extend(treatments.filter(|_| can_afford(Valley::TREATMENT)));
    let wants = [
        (Goods::Recruit, valley.living().count() < 10),
        (Goods::MachineGun, armed(Weapon::MachineGun) < 2 && riflemen > 4),
        (Goods::Apc, valley.running().count() < 2),
        (Goods::Recruit, valley.living().count() < FULL_STRENGTH),
        (Goods::Law, armed(Weapon::Law) < 3 && riflemen > 4),
        (Goods::Tank, true),
        (Goods::Mortar, armed(Weapon::Mortar) < 1 && riflemen > 4),
        (Goods::Recruit, is_last),
    ];
    for (goods, is_wanted) in wants {
        if is_wanted && can_afford(valley.script().price(goods)) {
            orders.push(Order::Buy(goods));
        }
    }
    orders.extend(scout.map(|(who, _)| Order::Scout(who)));
    orders.push(Order::March(next));
    orders
}

/// Any heavy weapon that would lie idle goes to a rifleman.
fn rearming(valley: &Valley) -> impl Iterator<Item = Order> {
    let is_free = |it: &Soldier| it.goes && !it.leads && it.weapon == Weapon::Rifle;
    let rifleman =
        valley.living().filter(|(_, it)| is_free(it)).max_by_key(|(_, it)| it.experience);
    let weapons = [Weapon::Mortar, Weapon::MachineGun, Weapon::Law];
    rifleman.into_iter().flat_map(move |(who, _)| weapons.map(|weapon| Order::Arm { who, weapon }))
}

/// What an option is worth, in 36ths of a point of supply.
fn worth(valley: &Valley, option: &Course) -> i64 {
    const A_DAY: i64 = 9;
    let effect = |effect: &Effect| match *effect {
        Effect::Supply(change) => change.into(),
        Effect::Days(days) => A_DAY * i64::from(days),
        Effect::Gain(goods) => valley.script().price(goods).into(),
        Effect::Join(rep) => 4 * i64::from(rep.0),
        Effect::Wound => -4,
        Effect::Death => -18,
        Effect::Heal => 4 * valley.wounded().count() as i64,
        Effect::Drill(experience) => 9 * i64::from(experience),
        Effect::Find(_) => 14,
        Effect::Lose(_) => -14,
        Effect::Surprise | Effect::Chart => 6,
    };
    let sum = |outcome: &Outcome| outcome.effects.iter().map(effect).sum::<i64>();
    let test = option.passes.zip(valley.volunteer());
    let chance =
        test.map_or(1.0, |(dice, who)| chance_of_passing(dice, valley.soldiers[who].rep()));
    let chance = (36.0 * chance).round() as i64;
    let cost = i64::from(option.supply) + A_DAY * i64::from(option.days);
    chance * sum(&option.then) + (36 - chance) * sum(&option.otherwise) - 36 * cost
}
