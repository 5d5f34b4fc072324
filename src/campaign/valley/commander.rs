//! The sergeant in the Lost Valley.

use std::cmp::Reverse;

use itertools::Itertools;

use super::route::chance_of_passing;
use super::script::{Course, Effect, Outcome};
use super::{Ability, Goods, Order, Phase, Search, Soldier, Valley, Weapon};

/// Few battles have room for more than this many soldiers.
const FULL_STRENGTH: usize = 14;
/// With fewer than this fit, he keeps clear of battles.
const FIGHTING_STRENGTH: usize = 7;
/// What a spare day is worth, in supply.
const A_DAY: i32 = 7;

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
            let best_first = options
                .sorted_by(|one, other| worth(valley, other.1).total_cmp(&worth(valley, one.1)));
            best_first.map(|(index, _)| Order::Choose(index)).collect()
        }
        Phase::Muster => rearming(valley).chain([Order::GoIn]).collect(),
        Phase::Rescue(_) => {
            let by_day = (valley.missing().count() > 2).then_some(Search::ByDay);
            by_day.into_iter().chain([Search::ByNight, Search::ByDay]).map(Order::Search).collect()
        }
        _ => match valley.companies_on_offer().len() {
            0 => vec![Order::Continue],
            companies => vec![Order::SetOut(valley.hidden_dice("company", 0).below(companies))],
        },
    }
}

/// He makes for the most finds that rumour promises, and fights on the way while he is strong
/// and can afford to fail.
fn next_place(valley: &Valley) -> Option<usize> {
    let script = valley.script();
    let has_a_find = |place: usize| {
        let mut prizes = script.places[place].waits.iter().flat_map(|it| &it.won.effects);
        prizes.any(|effect| matches!(effect, Effect::Find(_)))
    };
    let is_strong = valley.fit().count() >= FIGHTING_STRENGTH;
    let is_bold = is_strong && !valley.is_on_its_last_chance();
    script.exits(valley.here()).max_by_key(|&place| {
        let ahead = script.beyond(place).into_iter().positions(|is_ahead| is_ahead);
        let finds = ahead.chain([place]).filter(|&it| is_strong && has_a_find(it)).count();
        let suits = valley.is_a_battle_at(place).map_or(1, |it| 2 * u8::from(it == is_bold));
        (finds, suits, valley.hidden_dice("hunch", place).word())
    })
}

/// His orders in camp, best first. He spends nothing until a battle is next.
fn at_camp(valley: &Valley) -> Vec<Order> {
    let Some(next) = next_place(valley) else { return Vec::new() };
    if valley.is_a_battle_at(next) == Some(false) {
        return vec![Order::CallForRelief, Order::March(next)];
    }
    let is_last = valley.script().places[next].is_a_finale();
    let riflemen = valley.fit().filter(|(_, it)| it.weapon == Weapon::Rifle && !it.leads).count();
    let spare_hands = valley.fit().count() > FULL_STRENGTH;
    let scouts =
        valley.fit().filter(|(_, it)| it.has(Ability::Pathfinder) || spare_hands && !it.leads);
    let scout = scouts.max_by_key(|(_, it)| (it.has(Ability::Pathfinder), Reverse(it.experience)));

    // The vehicles' fuel is put by, with enough for one more.
    let fuel = Valley::FUEL * (valley.running().count() as u32 + 1);
    let can_afford = |price: u32| price + fuel <= valley.supply;
    let mut orders = vec![Order::CallForRelief];
    orders.extend((valley.wounded().count() >= if is_last { 1 } else { 3 }).then_some(Order::Rest));
    let treatments = valley.wounded().map(|(who, _)| Order::Treat(who));
    orders.extend(treatments.filter(|_| can_afford(Valley::TREATMENT)));
    let wants = [
        (Goods::Recruit, valley.living().count() < 10),
        (Goods::MachineGun, valley.in_hand(Goods::MachineGun) < 2 && riflemen > 4),
        (Goods::Dynamite, valley.in_hand(Goods::Dynamite) == 0),
        (Goods::Apc, valley.running().count() < 2),
        (Goods::Recruit, valley.living().count() < FULL_STRENGTH),
        (Goods::Law, valley.in_hand(Goods::Law) < 3 && riflemen > 4),
        (Goods::Tank, true),
        (Goods::Mortar, valley.in_hand(Goods::Mortar) < 1 && riflemen > 4),
        (Goods::Dynamite, is_last && valley.in_hand(Goods::Dynamite) < 3),
        (Goods::Recruit, is_last),
    ];
    for (goods, is_wanted) in wants {
        if is_wanted && can_afford(valley.price(goods)) {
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

/// What an option is worth, in supply.
fn worth(valley: &Valley, option: &Course) -> f64 {
    let sum =
        |outcome: &Outcome| outcome.effects.iter().map(|it| worth_of(valley, it)).sum::<f64>();
    let test = option.passes.zip(valley.volunteer());
    let chance =
        test.map_or(1.0, |(dice, who)| chance_of_passing(dice, valley.soldiers[who].rep()));
    let cost = f64::from(option.supply) - worth_of_days(valley, -i32::from(option.days));
    chance * sum(&option.then) + (1.0 - chance) * sum(&option.otherwise) - cost
}

/// Days are worth nothing once only the last battle is left.
fn worth_of_days(valley: &Valley, days: i32) -> f64 {
    let script = valley.script();
    let is_nearly_out = script.exits(valley.here()).all(|it| script.places[it].is_a_finale());
    if is_nearly_out { 0.0 } else { (A_DAY * days).into() }
}

/// What an effect is worth now, in supply.
pub(super) fn worth_of(valley: &Valley, effect: &Effect) -> f64 {
    let price = |goods| valley.script().list_price(goods) as i32;
    let if_room = |goods, worth| if valley.check_room_for(goods).is_ok() { worth } else { 0 };
    f64::from(match *effect {
        Effect::Supply(change) => change.into(),
        Effect::Days(days) => return worth_of_days(valley, days.into()),
        Effect::Gain(goods) => if_room(goods, price(goods)),
        Effect::Use(goods) => -price(goods),
        Effect::Join(rep) => if_room(Goods::Recruit, 4 * i32::from(rep.0)),
        Effect::Enlist(ref name) => {
            let rep = valley.script().newcomer(name).map_or(0, |it| it.rep.0);
            if_room(Goods::Recruit, 4 * i32::from(rep))
        }
        Effect::Wound => -4,
        Effect::Death | Effect::Wreck | Effect::Hunted(_) => -18,
        Effect::Heal => 4 * valley.wounded().count() as i32,
        Effect::Drill(experience) => 9 * i32::from(experience),
        Effect::Find(_) => 14,
        Effect::Lose(_) => -14,
        Effect::Surprise => 6 * i32::from(!valley.has_surprise),
        Effect::Chart => 3,
        Effect::Debt(supply) => -i32::from(supply),
        Effect::Maim => valley.at_large().map(|it| i32::from(it.hp.0) / 3).max().unwrap_or(0),
    })
}
