//! What the wind and the ground do to a chase.

use std::collections::BTreeSet;

use monster_hunt::campaign::PLAYER;
use monster_hunt::campaign::pack::{Beast, Grade, Place, Role, Wind};
use monster_hunt::engine::dice::Seeded;
use monster_hunt::engine::forecast::Outlook;
use monster_hunt::engine::grid::Inches;
use monster_hunt::engine::model::{
    self, Action, Discard, FigureId, Hp, Thing, Trigger, Turn, When,
};

use super::fights::{QUARRY, ambush, chasing, fought, set_out};
use super::*;

fn in_wind(winter: &Winter, wind: Wind, is_masked: bool) -> Battle {
    set_out(&winter.clone().with(|pack| (pack.wind, pack.is_masked) = (wind, is_masked)))
}

/// What is said on the second turn.
fn twist(battle: &Battle) -> Option<String> {
    let script = battle.scenario().script();
    let is_second = |it: &&Trigger| matches!(it.when, When::Turn { first: Turn(2), .. });
    let Action::Say(speech) = script.triggers.iter().find(is_second)?.then[0] else { return None };
    Some(script.speech(speech).text.clone())
}

#[test]
fn a_rush_starts_nearest_with_the_wind_ahead_or_with_the_scent_hidden() {
    let gap = |wind, is_masked| {
        let battle = in_wind(&chasing(Beast::Deer, Grade::Weak), wind, is_masked);
        battle[QUARRY].at.x - battle[FigureId(0)].at.x
    };
    assert_eq!([Wind::Ahead, Wind::Across, Wind::Behind].map(|it| gap(it, false)), [5, 9, 12]);
    assert_eq!(gap(Wind::Behind, true), 5);
}

#[test]
fn an_ambusher_that_is_smelt_bites_no_better() {
    let winter =
        Winter::begun().with(|it| (it.phase, it.wolves[0].role) = (ambush(), Role::Ambusher));
    let bite = |wind, is_masked| {
        in_wind(&winter, wind, is_masked).kind(FigureId(0)).attacks[0].damage.to_string()
    };
    let bites = [bite(Wind::Ahead, false), bite(Wind::Behind, false), bite(Wind::Ahead, true)];
    assert_eq!(bites, ["1d6", "2d6", "2d6"]);
}

#[test]
fn rolling_in_carrion_costs_its_meals_keeps_the_trail_and_lasts_for_one_chase() {
    assert_eq!(
        Winter::begun().play(Order::Track, &[19; 3]).refuses(Order::Wallow),
        Refusal::NotNow
    );
    let masked = Winter::begun().play(Order::Track, &[20, 16, 2]).play(Order::Wallow, &[]);
    assert_eq!(
        (masked.pack.is_masked, masked.pack.hours, masked.pack.larder.total()),
        (true, 7, 0)
    );
    assert!(matches!(masked.pack.phase, Phase::Trail { finder: 1, .. }));
    assert_eq!(masked.play(Order::Track, &[20; 3]).refuses(Order::Wallow), Refusal::MaskedAlready);
    assert!(masked.play(Order::Sleep, &[]).pack.is_masked);
    let chase = chasing(Beast::Deer, Grade::Weak).with(|pack| pack.is_masked = true);
    assert!(!chase.conclude(&fought(&chase, true), &[6]).pack.is_masked);
}

#[test]
fn a_quarry_can_be_driven_into_a_pitfall_that_it_would_not_meet_by_itself() {
    let is_caught_from = |dx, dy| {
        let mut battle = in_wind(&chasing(Beast::Deer, Grade::Strong), Wind::Behind, false);
        let drive = model::Order::Move { who: FigureId(0), to: battle[QUARRY].at.offset(dx, dy) };
        for order in [model::Order::End, drive, model::Order::End, model::Order::Instinct] {
            battle.play(order, &mut Seeded::new(1), &mut Discard).unwrap();
        }
        let (quarry, fieldcraft) =
            (&battle[QUARRY], battle.scenario().fieldcraft.as_ref().unwrap());
        let is_held = fieldcraft.traps.iter().any(|&(at, _)| Thing::block(at).contains(quarry.at));
        assert_eq!(is_held, quarry.hp().unwrap().0 < 36);
        is_held
    };
    assert!(!is_caught_from(-3, 0));
    assert!((-4..0).any(|dx| is_caught_from(dx, 3) || is_caught_from(dx, -3)));
}

#[test]
fn a_howl_does_not_set_the_pack_on_the_howler() {
    for seed in 0..8 {
        let mut battle = set_out(&chasing(Beast::Deer, Grade::Weak));
        let (dice, birch) = (&mut Seeded::new(seed), FigureId(1));
        let to = battle[birch].at.offset(-3, 0);
        let howl = model::Order::Roar { who: FigureId(0) };
        for order in [model::Order::End, howl, model::Order::Move { who: birch, to }] {
            battle.play(order, dice, &mut Discard).unwrap();
        }
        assert_eq!(battle[birch].at, to);
    }
}

#[test]
fn chases_on_every_ground_can_be_set_out_and_differ() {
    use Place::*;
    let herd = Winter::at_a_herd(2).quarry().herd;
    let quarry = Quarry { beast: Beast::Bison, grade: Grade::Strong, herd };
    for place in [Birches, Firs, Lake, Reeds, Burn, Moor, Gorge, Spring, Drifts, Lick, Range] {
        let (mut layouts, mut twists) = (BTreeSet::new(), 0);
        for seed in 0..12 {
            let mut pack = Pack::new(seed, Difficulty::Normal);
            pack.country.grounds[0].place = place;
            pack.phase = Phase::TakeDown { quarry, guards: 3, ambush: seed % 2 == 0 };
            let battle = set_out(&Winter { pack, events: Vec::new() });
            let herd = battle.active().filter(|(_, it)| it.side != PLAYER);
            layouts.insert(herd.map(|(_, it)| it.at).collect::<Vec<_>>());
            twists += usize::from(twist(&battle).is_some());
        }
        assert!(layouts.len() > 9 && (1..12).contains(&twists), "{place:?}");
    }
}

#[test]
fn a_twist_that_comes_again_is_told_in_other_words() {
    let mut winter = chasing(Beast::Deer, Grade::Weak);
    let (chase, wolves, mut told) = (winter.pack.phase, winter.pack.wolves.clone(), Vec::new());
    while told.len() < 3 {
        let battle = fought(&winter, true);
        told.extend(twist(&battle));
        winter = winter
            .conclude(&battle, &[6])
            .with(|pack| (pack.phase, pack.wolves) = (chase, wolves.clone()));
    }
    assert_eq!(BTreeSet::from_iter(told).len(), 3);
}

#[test]
fn a_pitfall_goes_by_its_own_name() {
    let battle = set_out(&chasing(Beast::Deer, Grade::Weak));
    let view = battle.view(PLAYER);
    let outlook =
        Outlook { caught: vec![(QUARRY, model::Hazard::Trap, 1.0)], ..Outlook::default() };
    let said = monster_hunt::narrate::caught(view, &outlook)[0].to_string();
    assert!(said.starts_with("A snow hole holds Quarry"), "{said}");
}

/// A healthy red deer has 28 hit points. This one has `hp`, cannot run, and is left alone.
fn waited_out(winter: &Winter, hp: u16) -> Battle {
    let battle = set_out(winter);
    let mut state = battle.snapshot().clone();
    let quarry = &mut state.figures[QUARRY.index()];
    (quarry.body.as_mut().unwrap().hp, quarry.lamed) = (Hp(hp), Inches(20));
    let mut battle = Battle::restore(battle.scenario().clone(), state).unwrap();
    let (dice, mut turn) = (&mut Seeded::new(1), Turn(0));
    while battle.outcome().is_none() {
        // Each wolf spends its move on a step, so that instinct does not set it on the quarry.
        if battle.phase() == model::Phase::Creatures(PLAYER) && turn != battle.turn() {
            turn = battle.turn();
            for who in (0..3).map(FigureId) {
                let to = battle[who].at.offset(if turn.0 % 2 == 0 { 1 } else { -1 }, 0);
                _ = battle.play(model::Order::Move { who, to }, dice, &mut Discard);
            }
        }
        battle.play(model::Order::End, dice, &mut Discard).unwrap();
    }
    battle
}

#[test]
fn in_the_last_turn_a_quarry_drops_at_a_quarter_of_its_hit_points_and_else_outlasts_the_pack() {
    let winter = chasing(Beast::Deer, Grade::Healthy).with(|pack| pack.wind = Wind::Behind);
    let [failing, sound] = [7, 8].map(|hp| waited_out(&winter, hp));
    assert_eq!([&failing, &sound].map(|it| it.turn()), [Turn(8); 2]);
    let killed = winter.conclude(&failing, &[6]);
    assert!(killed.told().starts_with("The pack pulls down the healthy red deer: 44 meals."));
    let told = winter.conclude(&sound, &[]).told();
    assert!(told.starts_with("The wolves run out of breath first"), "{told}");
}

#[test]
fn each_ground_gives_its_own_shape_to_the_field() {
    let share = |place, symbol| {
        let winter = chasing(Beast::Deer, Grade::Weak);
        let battle = set_out(&winter.with(|pack| pack.country.grounds[0].place = place));
        let cells = battle.scenario().map.rows().concat();
        100 * cells.matches(symbol).count() / cells.len()
    };
    let marks = [(Place::Gorge, '#'), (Place::Lake, '~'), (Place::Firs, 'T'), (Place::Reeds, ',')];
    for (place, symbol) in marks {
        assert!(share(place, symbol) > 25 && share(Place::Moor, symbol) < 10, "{place:?}");
    }
}
