//! Commanders give only legal orders, and use only what their side knows.

use std::sync::Arc;

use monster_hunt::ai::{self, Commander, Habit, Level};
use monster_hunt::content;
use monster_hunt::engine::dice::Seeded;
use monster_hunt::engine::grid::Cell;
use monster_hunt::engine::model::{
    Battle, Discard, Hp, Order, Phase, Scenario, SideId, Start, Status, Turn,
};
use monster_hunt::engine::view::Scene;

use crate::{ARMY, MONSTERS, battle_on, sides, skirmish};

/// Any ground, any kinds and any objective. One seed in three has fieldcraft.
fn random_battle(seed: u64, squads: usize, herds: usize) -> Arc<Scenario> {
    let dice = &mut Seeded::stream(seed, "test battle");
    let ground = |dice: &mut Seeded, x: usize| {
        let symbols = if (8..22).contains(&x) { "......TT,,:^~%W#" } else { "....T,:^" };
        char::from(symbols.as_bytes()[dice.below(symbols.len())])
    };
    let rows: Vec<String> = (0..18).map(|_| (0..30).map(|x| ground(dice, x)).collect()).collect();
    let units: Vec<_> = content::bestiary().units().map(|kind| kind.name.clone()).collect();
    let beasts: Vec<_> = content::bestiary().creatures().map(|kind| kind.name.clone()).collect();
    let squad = |dice: &mut Seeded, number: usize, x: usize| {
        let (one, other) = (dice.pick(&units).unwrap(), dice.pick(&units).unwrap());
        format!(
            r#"(name: "S{number}", at: ({x}, {}), gear: [(kind: "bait"), (kind: "flare"), (kind: "trap"), (kind: "dynamite")],
                units: [(kind: "leader"), (kind: "infantry", count: 2), (kind: {one:?}), (kind: {other:?})]),"#,
            3 + 5 * (number % 3)
        )
    };
    let army: String = (0..squads).map(|number| squad(dice, number, 3)).collect();
    let rivals = if seed % 4 == 3 { squad(dice, 5, 25) } else { String::new() };
    let herd = |number| {
        format!(
            "(kind: {:?}, count: 2, at: (26, {})),",
            dice.pick(&beasts).unwrap(),
            2 + 6 * number
        )
    };
    let creatures: String = (0..herds).map(herd).collect();
    let objective = [
        "",
        "HoldOut",
        r#"Hold(zone: "east edge", turns: 2)"#,
        r#"Reach(zone: "east edge", count: 2)"#,
        r#"Protect(who: ["leader"])"#,
        r#"Destroy(who: ["Monsters"])"#,
        "MostTrophies",
    ][seed as usize % 7];
    let sides = sides(
        &format!("objectives: [{objective}], squads: [{army}]"),
        &format!("squads: [{rivals}], creatures: [{creatures}]"),
    );
    battle_on(&rows, &format!("turns: 8, fieldcraft: {}, {sides}", seed % 3 == 1))
}

/// Plays to the end, and returns how many orders that took.
fn play_checking_every_order(scenario: Arc<Scenario>, levels: [Level; 2], seed: u64) -> usize {
    let (mut battle, mut dice, mut orders) = (Battle::new(scenario, seed), Seeded::new(seed), 0);
    let mut commanders = levels.map(|level| Commander::new(level, seed));
    while battle.outcome().is_none() {
        let side = battle.phase().side();
        let order = commanders[side.index() % 2].order(battle.view(side));
        assert_eq!(battle.view(side).check(order), Ok(()), "{order:?}, {levels:?}, seed {seed}");
        battle.play(order, &mut dice, &mut Discard).unwrap();
        orders += 1;
        assert!(orders < 20_000, "{levels:?} never finish on seed {seed}");
    }
    orders
}

#[test]
fn no_commander_gives_an_illegal_order() {
    use Level::{Colonel, Instinct, Random, Sergeant};
    let pairs = [
        [Sergeant, Sergeant],
        [Random, Sergeant],
        [Sergeant, Random],
        [Sergeant, Instinct],
        [Random, Random],
    ];
    let quick = (0..140).map(|seed| {
        play_checking_every_order(random_battle(seed, 3, 3), pairs[seed as usize % 5], seed)
    });
    assert!(quick.sum::<usize>() > 10_000);
    for (seed, levels) in [(2, [Colonel, Instinct]), (3, [Sergeant, Colonel])] {
        let scenario = Scenario { turns: Turn(3), ..Scenario::clone(&random_battle(seed, 1, 1)) };
        play_checking_every_order(Arc::new(scenario), levels, seed);
    }
}

#[test]
fn no_habit_gives_an_illegal_order() {
    for (habit, seed) in Habit::ALL.into_iter().cycle().zip(0..30) {
        play_checking_every_order(random_battle(seed, 3, 3), [Level::Habit(habit); 2], seed);
    }
}

#[test]
fn the_sergeant_plays_every_built_in_scenario_legally() {
    for id in content::built_in_ids() {
        let scenario = Arc::new(content::load(&id, 1).unwrap());
        play_checking_every_order(scenario, [Level::Sergeant; 2], 1);
    }
}

/// The same battle to `side`, but with every enemy that it cannot see or hear wounded, turned
/// about, moved if that goes unnoticed, and set out elsewhere by the scenario.
fn twin(battle: &Battle, side: SideId) -> Option<Battle> {
    let mut scenario = Scenario::clone(battle.scenario());
    for muster in scenario.figures.iter_mut().filter(|muster| muster.side != side) {
        if let Start::At(at) = &mut muster.start {
            at.y = battle.map().height() - battle.scenario().kind(muster.kind).base.cells() - at.y;
        }
    }
    let scenario = Arc::new(scenario);
    let scenario = if scenario.validate().is_ok() { scenario } else { battle.scenario().clone() };
    let mut twin = Battle::restore(scenario.clone(), battle.snapshot().clone()).unwrap();
    let hidden: Vec<_> = battle.active().filter(|(_, figure)| !figure.is_seen_by(side)).collect();
    for &(id, figure) in &hidden {
        for at in [figure.at, Cell::new(figure.at.x + 1, figure.at.y + 1)] {
            let mut state = twin.snapshot().clone();
            (state[id].at, state[id].facing) = (at, figure.facing.opposite());
            state[id].body.iter_mut().for_each(|body| body.hp = Hp(body.hp.0.max(2) - 1));
            let is_unnoticed = |changed: &Battle| {
                let mut eyes = changed.active().filter(|(_, eyes)| eyes.side == side);
                changed.view(side).heard() == battle.view(side).heard()
                    && !eyes.any(|(_, eyes)| {
                        changed.view(side).in_sight(eyes.base(), figure.base_at(at))
                    })
                    || at == figure.at
            };
            twin =
                Battle::restore(scenario.clone(), state).ok().filter(is_unnoticed).unwrap_or(twin);
        }
    }
    assert_eq!(Scene::of(twin.view(side)), Scene::of(battle.view(side)));
    (twin.snapshot() != battle.snapshot()).then_some(twin)
}

/// Plays one phase of both, for as long as they look alike, and returns the orders compared.
fn compare_phase(mut battles: [Battle; 2], level: Level, seed: u64) -> usize {
    let side = battles[0].phase().side();
    let mut seats = [0, 1].map(|_| (Commander::new(level, seed), Seeded::new(seed)));
    let mut compared = 0;
    while Scene::of(battles[0].view(side)) == Scene::of(battles[1].view(side)) {
        let orders = [0, 1].map(|which| seats[which].0.order(battles[which].view(side)));
        assert_eq!(orders[0], orders[1], "{level} on seed {seed}");
        if orders[0] == Order::End {
            break;
        }
        for (battle, (_, dice)) in battles.iter_mut().zip(&mut seats) {
            battle.play(orders[0], dice, &mut Discard).unwrap();
        }
        compared += 1;
    }
    compared
}

#[test]
fn what_a_side_cannot_see_does_not_change_its_orders() {
    for (level, seeds, least) in
        [(Level::Random, 10, 100), (Level::Sergeant, 60, 1_000), (Level::Colonel, 1, 10)]
    {
        let mut compared = 0;
        for seed in 0..seeds {
            let (mut battle, mut dice) =
                (Battle::new(random_battle(seed, 2, 3), seed), Seeded::new(seed));
            while battle.outcome().is_none() && battle.turn().0 <= 3 {
                if let Some(twin) = twin(&battle, battle.phase().side()) {
                    compared += compare_phase([battle.clone(), twin], level, seed);
                }
                Commander::new(Level::Sergeant, seed).play_phase(
                    &mut battle,
                    &mut dice,
                    &mut Discard,
                );
            }
        }
        assert!(compared >= least, "only {compared} of {level}'s orders were compared");
    }
}

#[test]
fn a_commander_carries_nothing_from_one_phase_to_the_next() {
    for level in [Level::Random, Level::Sergeant] {
        let play = |is_kept: bool| {
            let (mut battle, mut dice) = (Battle::new(random_battle(0, 3, 3), 5), Seeded::new(5));
            let mut commander = Commander::new(level, 5);
            while battle.outcome().is_none() {
                if !is_kept {
                    commander = Commander::new(level, 5);
                }
                commander.play_phase(&mut battle, &mut dice, &mut Discard);
            }
            battle
        };
        assert_eq!(play(true), play(false));
    }
}

#[test]
fn a_commander_of_some_figures_leaves_the_rest_alone() {
    let mut battle = Battle::new(Arc::new(content::load("first-contact", 1).unwrap()), 1);
    let dice = &mut Seeded::new(1);
    battle.play(Order::End, dice, &mut Discard).unwrap();
    assert_eq!(battle.phase(), Phase::Squads(ARMY));
    let squad = battle.scenario().squads[1].members.clone();
    let mut commander = Commander::new(Level::Sergeant, 1).only(squad.clone());
    let mut orders = 0;
    while let order = commander.order(battle.view(ARMY))
        && order != Order::End
    {
        assert!(squad.contains(&order.who().unwrap()));
        battle.play(order, dice, &mut Discard).unwrap();
        orders += 1;
    }
    assert!(orders > 0);
}

#[test]
fn a_hint_is_for_one_squad_and_starts_with_a_legal_order() {
    let mut battle = Battle::new(skirmish(), 1);
    let squad = battle.scenario().squads[0].members.clone();
    assert_eq!(ai::hint(battle.view(ARMY), squad.clone(), 1), None, "it is not the army's phase");
    battle.play(Order::End, &mut Seeded::new(1), &mut Discard).unwrap();
    let hint = ai::hint(battle.view(ARMY), squad.clone(), 1).unwrap();
    assert_eq!(battle.view(ARMY).check(hint.orders[0]), Ok(()));
    assert!(hint.orders.iter().all(|order| squad.contains(&order.who().unwrap())));
    let (target, _) = hint.target.unwrap();
    assert_eq!((battle[target].side, battle[target].status), (MONSTERS, Status::Active));
}
