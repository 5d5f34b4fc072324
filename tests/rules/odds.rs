//! The odds shown: by hand where that is short, and against many seeded throws of the resolver.

use monster_hunt::engine::dice::Seeded;
use monster_hunt::engine::forecast::{self, AttackOdds, Chance, Shot};
use monster_hunt::engine::grid::Cell;
use monster_hunt::engine::model::{Event, Order, Response, Test};

use crate::table::{ABLE, ARMY, Table, setup};

const TRIALS: u32 = 4_000;

fn assert_exact(shown: Chance, by_hand: Chance) {
    assert!((shown - by_hand).abs() < 1e-9, "shown {shown}, by hand {by_hand}");
}

/// Within four standard errors.
fn assert_agrees(shown: Chance, trials: &[Table], happened: impl Fn(&Table) -> bool) {
    let thrown = trials.iter().filter(|table| happened(table)).count() as f64 / f64::from(TRIALS);
    assert!(
        (shown - thrown).abs() <= 4.0 * (shown * (1.0 - shown) / f64::from(TRIALS)).sqrt() + 1e-9,
        "shown {shown}, thrown {thrown}"
    );
}

/// Plays the orders on many seeds, skipping any that are refused, until the battle gains a figure.
fn trials(table: &Table, orders: &[Order]) -> Vec<Table> {
    let mut dice = Seeded::new(7);
    let trial = |_| {
        let mut trial = Table { battle: table.battle.clone(), log: Vec::new() };
        for &order in orders {
            if trial.battle.ids().count() == table.battle.ids().count() {
                _ = trial.battle.play(order, &mut dice, &mut trial.log);
            }
        }
        trial
    };
    (0..TRIALS).map(trial).collect()
}

/// The whole of Able fires at `x`.
fn volley(table: &Table) -> (AttackOdds, Vec<Table>) {
    let (view, target) = (table.battle.view(ARMY), table.id("x"));
    let shots: Vec<_> =
        view.members(ABLE).flat_map(|who| Shot::aimed(view, who, target, None)).collect();
    let orders: Vec<_> =
        shots.iter().map(|shot| Order::Attack { who: shot.who, target, with: None }).collect();
    (forecast::volley(view, &shots, target), trials(table, &orders))
}

fn damage_done(table: &Table) -> u16 {
    table
        .events()
        .map(|event| if let Event::Damaged { lost, .. } = event { lost.0 } else { 0 })
        .sum()
}

#[test]
fn the_chance_to_hit_is_that_of_two_dice() {
    let table = setup("infantry:a@5,5", "giant ant:x@9,5; giant ant:y@15,5; giant ant:z@25,5")
        .army_to_play();
    for (target, ways) in [("x", 15.0), ("y", 6.0), ("z", 1.0)] {
        assert_exact(forecast::to_hit(&table.aim("a", target)), ways / 36.0);
    }
    assert_exact(forecast::panic(table.battle.view(ARMY), ABLE), 1.0 / 6.0);
}

#[test]
fn two_rifles_at_point_blank_kill_an_ant_when_both_hit() {
    let (odds, _) =
        volley(&setup("infantry:a@5,5; infantry:b@5,6", "giant ant:x@6,5 hp:30").army_to_play());
    assert_exact(odds.kill, (26.0 / 36.0) * (26.0 / 36.0));
    assert_exact(odds.damage[0].1, (10.0 / 36.0) * (10.0 / 36.0));
    assert_exact(odds.damage.iter().map(|&(_, chance)| chance).sum(), 1.0);
}

#[test]
fn volleys_agree_with_the_dice() {
    let squad = "infantry:a@8,5; infantry:b@8,6; infantry:c@3,9 count:3; law:d@6,8; \
                 machine gun:e@2,2; infantry:f@17,6";
    for target in [
        "giant ant:x@9,5 hp:20",
        "blob:x@9,5 hp:54",
        "glyptodon:x@9,5 hp:12",
        "tyrannosaurus rex:x@9,5 hp:25",
    ] {
        let (odds, trials) =
            volley(&setup(squad, &format!("{target}; hare:far@58,38")).army_to_play());
        assert_agrees(odds.kill, &trials, |trial| trial.is_dead("x"));
        assert_agrees(odds.split, &trials, |trial| {
            trial.events().any(|event| matches!(event, Event::Split { .. }))
        });
        for most in [0, 5, 10, 18] {
            let shown = odds
                .damage
                .iter()
                .filter(|(lost, _)| lost.0 <= most)
                .map(|&(_, chance)| chance)
                .sum::<f64>()
                .min(1.0);
            assert_agrees(shown, &trials, |trial| damage_done(trial) <= most);
        }
    }
}

#[test]
fn a_volley_at_a_jeep_agrees_with_the_dice() {
    let rivals = setup("infantry:a@5,5 count:4", "").army(
        "Rivals",
        "jeep:x@9,5; infantry:p | infantry:r@50,30 count:4",
        &["Yankee", "Zulu"],
    );
    let (odds, trials) = volley(&rivals.start());
    assert_agrees(odds.kill, &trials, |trial| trial.is_dead("x"));
}

#[test]
fn shells_agree_with_the_dice() {
    let table = setup(
        "mortar:m@5,20 | infantry:a@21,20; infantry:b@28,24",
        "tyrannosaurus rex:x@25,19 hp:99",
    )
    .army_to_play();
    let (who, at) = (table.id("m"), Cell::new(25, 20));
    let odds = forecast::shell(table.battle.view(ARMY), who, at).unwrap();
    assert_exact(odds.on_target, 2.0 / 6.0);
    // Besides a hit, only a miss straight on by 3" touches the far edge of its base.
    assert_exact(odds.any_enemy, 2.0 / 6.0 + 4.0 / 6.0 / 36.0);
    let trials = trials(&table, &[Order::Shell { who, at }]);
    assert_agrees(odds.any_enemy, &trials, |trial| trial.hp("x") < 99);
    assert_agrees(odds.any_friend, &trials, |trial| trial.is_dead("a") || trial.is_dead("b"));
}

#[test]
fn rams_agree_with_the_dice() {
    let table = setup("apc:v@5,5; infantry:p count:9", "giant ant:x@12,5 hp:8; hare:far@58,38")
        .army_to_play();
    let odds = forecast::order(table.battle.view(ARMY), table.order("ram v x"), table.id("x"));
    assert_exact(odds.kill, 26.0 / 36.0 * 15.0 / 36.0);
    assert_exact(odds.loss.unwrap(), 26.0 / 36.0 * 15.0 / 36.0);
    let trials = trials(&table, &[table.order("ram v x")]);
    assert_agrees(odds.kill, &trials, |trial| trial.is_dead("x"));
    assert_agrees(odds.loss.unwrap(), &trials, |trial| trial.is_dead("v"));
}

#[test]
fn a_mammoth_if_shot_charges_four_times_in_nine() {
    let table = setup("infantry:a@5,5", "mammoth:x@20,5").army_to_play();
    let odds = forecast::if_shot(table.battle.view(ARMY), &[table.id("a")], table.id("x")).unwrap();
    let trials = trials(&table, &[table.order("attack a x"), Order::End, Order::Instinct]);
    let by_hand = [(Response::Charge, 4.0), (Response::CarryOn, 4.0), (Response::Retreat, 1.0)];
    assert_eq!(odds.responses.len(), by_hand.len());
    for (&(response, chance), (expected, ninths)) in odds.responses.iter().zip(by_hand) {
        assert_eq!(response, expected);
        assert_exact(chance, ninths / 9.0);
        assert_agrees(chance, &trials, |trial| {
            trial.reactions()[0] == (Test::ReceivedFire, response)
        });
    }
}

#[test]
fn the_forecast_for_a_move_is_for_where_the_move_ends() {
    let table = setup("infantry:a@5,5", "cave lion:x@25,5").army_to_play();
    let likeliest = |x| {
        forecast::if_moved(table.battle.view(ARMY), &[(table.id("a"), Cell::new(x, 5))])[0]
            .1
            .responses[0]
    };
    assert_eq!([likeliest(8).0, likeliest(9).0], [Response::Hide, Response::Charge]);
    assert_exact(likeliest(9).1, 35.0 / 36.0);
    let trials = trials(&table, &[table.order("move a 9,5"), Order::End, Order::Instinct]);
    assert_agrees(likeliest(9).1, &trials, |trial| {
        trial.reactions() == [(Test::InSight, Response::Charge)]
    });
}
