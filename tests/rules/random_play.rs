//! What must hold in any battle, over seeded random maps, forces and orders.

use std::collections::BTreeMap;

use monster_hunt::engine::dice::Seeded;
use monster_hunt::engine::forecast::{self, Shot};
use monster_hunt::engine::grid::{Cell, Goal, Going, Inches, Map, Terrain};
use monster_hunt::engine::model::{
    Attribute, Battle, Discard, Event, FigureId, Intent, Order, Phase, Record, SideId, Stance,
    Subclass,
};
use monster_hunt::engine::rules::fog;
use monster_hunt::engine::view::{Scene, View, Viewer};

use crate::chance;

/// Plays a battle to its end on random orders, calling `after` with each that is taken.
fn play_out(seed: u64, mut after: impl FnMut(&Battle, &Battle, &[Record])) -> Battle {
    let mut battle = Battle::new(chance::scenario(seed), seed);
    let (mut rng, mut dice) = (Seeded::stream(seed, "orders"), Seeded::new(seed));
    for _ in 0..20_000 {
        if battle.outcome().is_some() {
            return battle;
        }
        let (order, before, dice_before, mut log) =
            (chance::order(&mut rng, &battle), battle.clone(), dice.clone(), Vec::new());
        let foreseen = battle.view(battle.phase().side()).check(order);
        assert_eq!(battle.play(order, &mut dice, &mut log), foreseen, "seed {seed}: {order:?}");
        match foreseen {
            Ok(()) => after(&before, &battle, &log),
            Err(_) => assert!(
                battle.snapshot() == before.snapshot() && dice == dice_before && log.is_empty(),
                "seed {seed}: {order:?}"
            ),
        }
    }
    panic!("seed {seed}: the battle did not end");
}

#[test]
fn figures_never_share_a_cell_or_stand_on_impassable_ground() {
    for seed in 0..150 {
        play_out(seed, |_, battle, _| {
            let mut taken = BTreeMap::new();
            for (id, figure) in battle.active() {
                for cell in figure.base().cells() {
                    assert_eq!(
                        (taken.insert(cell, id), battle.occupant(cell)),
                        (None, Some(id)),
                        "seed {seed}"
                    );
                    assert!(battle.map().contains(cell), "seed {seed}");
                    let is_unbroken = battle.map().terrain(cell).broken().is_some();
                    assert!(!is_unbroken || battle.kind(id).has(Attribute::Flying), "seed {seed}");
                    assert_ne!(
                        battle.map().terrain(cell).going(battle.kind(id).mobility()),
                        Going::Impassable,
                        "seed {seed}"
                    );
                }
            }
        });
    }
}

/// The rule as written, one cell at a time.
fn sees_by_hand(map: &Map, from: Cell, to: Cell) -> bool {
    let steps = (to.x - from.x).abs().max((to.y - from.y).abs());
    let rounded = |start: i16, end: i16, step: i16| {
        start + (2 * step * (end - start) + steps).div_euclid(2 * steps)
    };
    let between: Vec<_> = (1..steps)
        .map(|step| {
            map.terrain(Cell::new(rounded(from.x, to.x, step), rounded(from.y, to.y, step)))
        })
        .collect();
    let off_hills = map.terrain(from) != Terrain::Hill && map.terrain(to) != Terrain::Hill;
    let is_blocked = between.contains(&Terrain::Rock)
        || between.contains(&Terrain::Building)
        || off_hills && between.contains(&Terrain::Hill);
    !is_blocked && between.iter().filter(|ground| ground.is_cover()).count() <= 2
}

#[test]
fn sight_is_symmetric_and_as_written() {
    for seed in 0..40 {
        let (map, dice) = (&chance::scenario(seed).map, &mut Seeded::new(seed));
        for _ in 0..2_000 {
            let (one, other) = (chance::cell(dice, map.bounds()), chance::cell(dice, map.bounds()));
            assert_eq!(
                map.cell_sees(one, other),
                sees_by_hand(map, one, other),
                "seed {seed}: {one} and {other}"
            );
            assert_eq!(
                map.cell_sees(one, other),
                map.cell_sees(other, one),
                "seed {seed}: {one} and {other}"
            );
        }
    }
}

#[test]
fn one_seed_gives_one_game_whether_or_not_it_is_logged_or_restored() {
    for seed in 0..60 {
        let logged = play_out(seed, |_, _, _| {});
        let mut battle = Battle::new(chance::scenario(seed), seed);
        let (mut rng, mut dice) = (Seeded::stream(seed, "orders"), Seeded::new(seed));
        while battle.outcome().is_none() {
            if battle.play(chance::order(&mut rng, &battle), &mut dice, &mut Discard).is_ok() {
                battle = Battle::restore(battle.scenario().clone(), battle.snapshot().clone())
                    .unwrap_or_else(|fault| panic!("seed {seed}: {fault}"));
            }
        }
        assert!(battle == logged, "seed {seed}");
    }
}

#[test]
fn each_side_sees_exactly_what_its_figures_see() {
    for seed in 0..100 {
        play_out(seed, |_, battle, _| {
            for (side, (id, figure)) in battle
                .scenario()
                .side_ids()
                .flat_map(|side| battle.active().map(move |entry| (side, entry)))
            {
                let watched = battle.active().any(|(_, watcher)| {
                    battle.scenario().are_friends(side, watcher.side)
                        && fog::perceives(battle, watcher.base(), id)
                });
                let expected = watched
                    || battle.scenario().are_friends(side, figure.side)
                    || battle.kind(id).is_structure()
                    || !battle.scenario().fog;
                assert_eq!(
                    battle.view(side).figure(id).is_some(),
                    expected,
                    "seed {seed}: {} for side {side}",
                    battle.name(id)
                );
            }
        });
    }
}

#[test]
fn nobody_aims_at_an_ally_and_allies_win_together() {
    let mut allied = 0;
    for seed in (0..160).filter(|seed| seed % 8 >= 6) {
        let end = play_out(seed, |_, battle, log| {
            for Record(_, event) in log {
                if let Event::Attacked { who, target, .. } = *event
                    && battle[who].squad.is_some()
                {
                    assert!(battle.are_enemies(&battle[who], &battle[target]), "seed {seed}");
                }
                if let Event::Moved { who, .. } = *event {
                    assert!(!battle.kind(who).is_structure(), "seed {seed}");
                }
            }
        });
        let (scenario, outcome) = (end.scenario(), end.outcome().unwrap());
        let has_won = |name| scenario.has_won(scenario.side_named(name).unwrap(), outcome);
        assert_eq!(has_won("Army"), has_won("Town"), "seed {seed}");
        allied += usize::from(has_won("Town"));
    }
    assert!(allied > 0);
}

#[test]
fn the_events_that_a_viewer_is_told_bring_its_scene_up_to_date() {
    for seed in 0..150 {
        play_out(seed, |before, after, log| {
            for viewer in after.scenario().side_ids().map(Viewer::Side).chain([Viewer::Umpire]) {
                let mut scene = Scene::of(before.view(viewer));
                for Record(_, event) in log.iter().filter(|record| record.0.meets(viewer.into())) {
                    assert!(after.scenario().is_valid_event(event));
                    scene.apply(event);
                }
                let truth = Scene::of(after.view(viewer));
                for (told, real) in scene.pieces.iter().zip(&truth.pieces) {
                    assert_eq!(told, real, "seed {seed}, {viewer:?}: {log:?}");
                }
                assert_eq!(scene, truth, "seed {seed}, {viewer:?}");
            }
        });
    }
}

/// The same battle, but with everything that the side neither sees nor hears moved and wounded,
/// and every event yet to fire.
fn disguised(battle: &Battle, side: SideId, dice: &mut Seeded) -> Option<Battle> {
    let (view, mut state) = (battle.view(side), battle.snapshot().clone());
    let heard = view.heard();
    for (id, _) in battle
        .active()
        .filter(|(id, figure)| view.figure(*id).is_none() && !heard.contains(&figure.at))
    {
        let spot = |_| chance::cell(dice, battle.map().bounds());
        let is_hidden = |&at: &Cell| {
            battle.ground(id).can_stand(at)
                && battle[id].base_at(at).cells().all(|cell| !view.observes(cell))
        };
        state[id].at = (0..8).map(spot).find(is_hidden).unwrap_or(state[id].at);
        state[id].facing = state[id].facing.opposite();
        if let Some(body) =
            state[id].body.as_mut().filter(|_| battle.kind(id).shrinks_below.is_none())
        {
            body.hp.0 = body.hp.0.div_ceil(2);
        }
    }
    state.script.flags.clear();
    state.script.triggers.iter_mut().for_each(|trigger| trigger.fired = 0);
    let other = Battle::restore(battle.scenario().clone(), state).ok()?;
    (other != *battle && other.view(side).heard() == heard).then_some(other)
}

/// Everything that a screen can ask about one order.
fn answers(view: View, order: Order) -> String {
    let previews =
        order.who().filter(|&who| view.takes_orders(who).is_ok()).map(|who| match order {
            Order::Move { to, .. } if view[who].is_active() => {
                let reach: Vec<_> = view.reach(who).cells().collect();
                format!(
                    "{:?} {reach:?} {:?}",
                    view.route(who, to),
                    forecast::if_moved(view, &[(who, to)])
                )
            }
            Order::Attack { target, with, .. } => {
                let shot = Shot::aimed(view, who, target, with);
                let odds = shot.map(|shot| forecast::volley(view, &[shot], target));
                format!(
                    "{:?} {odds:?} {:?}",
                    view.aim(who, target, with),
                    forecast::if_shot(view, &[who], target)
                )
            }
            Order::Shell { at, .. } => format!("{:?}", forecast::shell(view, who, at)),
            Order::Ram { target, .. } => format!("{:?}", forecast::order(view, order, target)),
            _ => String::new(),
        });
    format!("{:?} {previews:?}", view.check(order))
}

#[test]
fn what_a_side_cannot_know_changes_nothing_that_it_is_shown() {
    let mut compared = 0;
    for seed in 0..60 {
        let dice = &mut Seeded::new(seed);
        play_out(seed, |_, battle, _| {
            let side = battle.phase().side();
            let Some(other) = (dice.below(8) == 0).then(|| disguised(battle, side, dice)).flatten()
            else {
                return;
            };
            let (view, other_view) = (battle.view(side), other.view(side));
            assert_eq!(Scene::of(view), Scene::of(other_view), "seed {seed}");
            assert_eq!(view.imagine().snapshot(), other_view.imagine().snapshot(), "seed {seed}");
            for order in (0..20).map(|_| chance::order(dice, battle)) {
                assert_eq!(
                    answers(view, order),
                    answers(other_view, order),
                    "seed {seed}: {order:?}"
                );
            }
            compared += 1;
        });
    }
    assert!(compared > 100, "only {compared} pairs differed");
}

/// Where the creature is trying to get to, if it is not there and no other figure is in its way.
fn errand(battle: &Battle, id: FigureId) -> Option<Option<FigureId>> {
    let figure = &battle[id];
    let hunts = figure.stance == Stance::Scavenging
        || figure.stance == Stance::Calm && battle.kind(id).subclass() == Some(Subclass::Stalker);
    let target = match figure.mind.intent {
        Intent::Charge { target, .. } => Some(target),
        Intent::Habit if hunts => Some(figure.mind.quarry?),
        Intent::Leave { .. } => None,
        _ => return None,
    };
    let has_a_way = target.is_none_or(|target| {
        battle.ground(id).leads_to(figure.at, Goal::beside(battle[target].base()))
    });
    let is_crowded = battle.near(figure.base(), Inches(2)).any(|(other, _)| other != id);
    let has_arrived =
        target.is_some_and(|target| figure.base().touches(battle[target].base())) || figure.exposed;
    (figure.is_active() && has_a_way && !is_crowded && !has_arrived).then_some(target)
}

#[test]
fn no_creature_with_somewhere_to_go_shuttles_or_stands_stuck() {
    let mut journeys = 0;
    for seed in 0..1_000 {
        let (mut battle, mut dice) =
            (Battle::new(chance::obstacle_course(seed), seed), Seeded::new(seed));
        // For each creature, where it stood after each activation of one journey.
        let mut trails: BTreeMap<FigureId, Vec<Cell>> = BTreeMap::new();
        let mut last_phase = battle.clone();
        while battle.outcome().is_none() {
            if matches!(battle.phase(), Phase::Creatures(_)) {
                battle.play(Order::Instinct, &mut dice, &mut Discard).unwrap();
                for id in battle.ids().filter(|_| battle.outcome().is_none()) {
                    let (trail, errand) = (trails.entry(id).or_default(), errand(&battle, id));
                    // Following a target that moves, or a new reaction, begins a new journey.
                    let has_moved = |target| {
                        last_phase.get(target).is_none_or(|then| {
                            (then.at, then.status, then.meat > 0)
                                != (
                                    battle[target].at,
                                    battle[target].status,
                                    battle[target].meat > 0,
                                )
                        })
                    };
                    let old_quarry = last_phase.get(id).and_then(|then| then.mind.quarry);
                    if errand.is_none_or(|target| target.is_some_and(has_moved))
                        || old_quarry.is_some_and(has_moved)
                        || last_phase.get(id).is_none_or(|then| then.stance != battle[id].stance)
                    {
                        trail.clear();
                    }
                    trail.push(battle[id].at);
                    if let [.., first, _, third] = trail[..] {
                        journeys += 1;
                        assert_ne!(
                            first,
                            third,
                            "seed {seed}: {} goes nowhere: {trail:?} {:?}",
                            battle.name(id),
                            battle[id]
                        );
                    }
                }
                last_phase = battle.clone();
            }
            _ = battle.play(Order::End, &mut dice, &mut Discard);
        }
    }
    assert!(journeys > 1_000, "only {journeys} journeys were long enough to judge");
}
