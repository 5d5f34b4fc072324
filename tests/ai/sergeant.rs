//! The sergeant's rules of thumb, one at a time.

use std::sync::Arc;

use monster_hunt::ai::{self, Commander, Level, Reason};
use monster_hunt::engine::dice::Seeded;
use monster_hunt::engine::grid::{Area, BaseSize};
use monster_hunt::engine::model::{Band, Battle, Discard, Event, Order, Phase, Record, Scenario};
use monster_hunt::engine::view::Threat;

use crate::{ARMY, Highest, MONSTERS, battle_on, open_ground, played_out, sides};

fn squad(at: (i16, i16), units: &str) -> String {
    format!(r#"squads: [(name: "Able", at: {at:?}, units: [{units}])]"#)
}

/// At the army's first phase, after creatures that have done nothing.
fn army_to_play(army: &str, creatures: &str) -> Battle {
    let sides = sides(army, &format!("creatures: [{creatures}]"));
    let mut battle = Battle::new(battle_on(&open_ground(40, 15), &sides), 1);
    // Seed 2 throws no 1 for morale.
    battle.play(Order::End, &mut Seeded::new(2), &mut Discard).unwrap();
    assert_eq!(battle.phase(), Phase::Squads(ARMY));
    assert!(battle.snapshot().squads.iter().all(|squad| !squad.panicking));
    battle
}

fn phase_of(battle: &mut Battle) -> Vec<Event> {
    let mut log = Vec::new();
    Commander::new(Level::Sergeant, 1).play_phase(battle, &mut Seeded::new(1), &mut log);
    log.into_iter().map(|Record(_, event)| event).collect()
}

/// The target's name and the band of each attack.
fn attacks(mut battle: Battle) -> Vec<(String, Band)> {
    let events = phase_of(&mut battle).into_iter();
    let named = events.filter_map(|event| match event {
        Event::Attacked { target, aim, .. } => Some((battle.name(target).into_owned(), aim.band)),
        _ => None,
    });
    named.collect()
}

/// Whether the army wins when every die shows its highest face, so that only its orders decide.
fn wins(scenario: Arc<Scenario>) -> bool {
    played_out(scenario, Level::Sergeant).outcome().unwrap().winner == Some(ARMY)
}

const RIFLES: &str = r#"(kind: "leader"), (kind: "infantry", count: 6)"#;

#[test]
fn he_rushes_to_point_blank_when_that_will_kill() {
    let battle =
        army_to_play(&squad((10, 7), RIFLES), r#"(kind: "giant ant", at: (15, 7), hp: 30)"#);
    let hint = ai::hint(battle.view(ARMY), battle.scenario().squads[0].members.clone(), 1).unwrap();
    assert!(hint.target.is_some_and(|(_, dies)| dies > 0.8), "{hint:?}");
    assert!(matches!(hint.reason, Reason::CloseIn | Reason::StandAndFire));
    assert_eq!(attacks(battle)[0], ("ant".to_owned(), Band::PointBlank));
}

#[test]
fn he_fires_and_falls_back_from_what_he_can_outrun_but_not_kill() {
    let lone = squad((14, 7), r#"(kind: "infantry")"#);
    let mut battle = army_to_play(&lone, r#"(kind: "blob", at: (18, 6))"#);
    assert!(phase_of(&mut battle).iter().any(|event| matches!(event, Event::Attacked { .. })));
    let view = battle.view(ARMY);
    assert_eq!(Threat::new(view, view.figure_named("blob").unwrap(), true).victims(), []);
}

#[test]
fn he_spreads_out_before_a_trampler_that_is_under_orders() {
    let rex = r#"(kind: "tyrannosaurus rex", at: (25, 6), hp: 500)"#;
    let mut battle = army_to_play(&squad((14, 7), RIFLES), rex);
    phase_of(&mut battle);
    let men = Vec::from_iter(battle.view(ARMY).own().map(|(_, man)| man.at));
    let under =
        |at| men.iter().filter(|&&man| Area::base(at, BaseSize::Three).contains(man)).count();
    assert!(battle.map().bounds().cells().all(|at| under(at) <= 2), "{men:?}");
}

#[test]
fn he_finishes_the_wounded_first() {
    let wolves = r#"(kind: "dire wolf", name: "fresh", at: (22, 6), hp: 10),
        (kind: "dire wolf", name: "weak", at: (22, 8), hp: 2)"#;
    assert_eq!(attacks(army_to_play(&squad((10, 7), RIFLES), wolves))[0].0, "weak");
}

#[test]
fn he_keeps_a_law_for_the_big_target() {
    let law = squad((10, 7), r#"(kind: "law")"#);
    let (spider, rex) =
        (r#"(kind: "giant spider", at: (25, 7), dv: 0, hp: 4)"#, "tyrannosaurus rex");
    let far_rex = format!("{spider}, (kind: {rex:?}, at: (36, 1))");
    assert_eq!(attacks(army_to_play(&law, &far_rex)), []);
    let near_rex = format!("{spider}, (kind: {rex:?}, at: (14, 9))");
    assert_eq!(attacks(army_to_play(&law, &near_rex))[0].0, "rex");
}

#[test]
fn he_does_not_shell_his_own_men() {
    let shells = |friend: (i16, i16)| {
        let army =
            squad((2, 7), &format!(r#"(kind: "mortar"), (kind: "artillery", at: {friend:?})"#));
        let mut battle = army_to_play(&army, r#"(kind: "giant ant", at: (25, 7))"#);
        phase_of(&mut battle).iter().any(|event| matches!(event, Event::ShellFired { .. }))
    };
    assert!(shells((4, 1)));
    assert!(!shells((26, 7)));
}

#[test]
fn he_goes_round_a_wall_to_find_an_enemy_that_keeps_still() {
    let mut rows = vec![format!("{0}#{0}", ".".repeat(14)); 12];
    rows.extend(open_ground(29, 3));
    let sleeper = r#"wakes: 20, creatures: [(kind: "dire wolf", count: 4, at: (25, 3))]"#;
    assert!(wins(battle_on(&rows, &sides(&squad((3, 3), RIFLES), sleeper))));
}

#[test]
fn he_plays_for_each_objective() {
    let sleepers = r#"wakes: 12, creatures: [(kind: "triceratops", at: (2, 0), hp: 9999),
        (kind: "dire wolf", name: "prize", at: (38, 28))]"#;
    for objective in [
        r#"Reach(zone: "camp", count: 5)"#,
        r#"Reach(zone: "camp", who: ["leader"])"#,
        r#"Hold(zone: "camp", turns: 2)"#,
        r#"Destroy(who: ["prize"])"#,
        "Trophies(points: 10)",
    ] {
        let army = format!("objectives: [{objective}], {}", squad((8, 22), RIFLES));
        let zones = r#"zones: [(name: "camp", from: (35, 8), to: (39, 12))]"#;
        let scenario = battle_on(
            &open_ground(40, 30),
            &format!("turns: 12, {zones}, {}", sides(&army, sleepers)),
        );
        assert!(wins(scenario), "{objective}");
    }
}

#[test]
fn he_rides_when_the_way_is_too_long_to_walk() {
    let units = r#"(kind: "leader"), (kind: "infantry", count: 3), (kind: "apc")"#;
    let army =
        format!(r#"objectives: [Reach(zone: "east edge", count: 5)], {}"#, squad((3, 4), units));
    let rows: Vec<_> = (0..12).map(|y| if y == 9 { "#" } else { "." }.repeat(90)).collect();
    let sides = sides(&army, r#"wakes: 12, creatures: [(kind: "hare", at: (60, 11))]"#);
    // On foot, 86" takes fifteen turns.
    assert!(wins(battle_on(&rows, &format!("turns: 12, {sides}"))));
}

#[test]
fn his_creatures_go_for_the_leader() {
    let army = squad((10, 7), r#"(kind: "leader", name: "Boss"), (kind: "infantry", count: 3)"#);
    let sides = sides(&army, r#"creatures: [(kind: "dire wolf", at: (18, 7))]"#);
    assert_eq!(attacks(Battle::new(battle_on(&open_ground(40, 15), &sides), 1))[0].0, "Boss");
}

#[test]
fn his_creatures_wait_for_the_slow_ones() {
    let herds = r#"creatures: [(kind: "dire wolf", name: "quick", at: (36, 7)),
        (kind: "giant scorpion", count: 4, at: (56, 7))]"#;
    let scenario = battle_on(&open_ground(60, 15), &sides(&squad((3, 7), RIFLES), herds));
    let mut battle = Battle::new(scenario, 1);
    phase_of(&mut battle);
    assert!(battle[battle.view(MONSTERS).figure_named("quick").unwrap()].at.x >= 34);
}

#[test]
fn he_withdraws_only_where_he_may_and_after_a_third_is_lost() {
    let concedes = |withdraws: bool, gone: u16| {
        let army = format!(
            r#"withdraws: {withdraws}, squads: [(name: "Able", at: (0, 0), units: [
                (kind: "infantry", count: 6, at: (0, 2)),
            ])]"#
        );
        let ant = r#"wakes: 9, creatures: [(kind: "giant ant", at: (21, 4))]"#;
        let mut battle = Battle::new(battle_on(&open_ground(24, 9), &sides(&army, ant)), 1);
        battle.play(Order::End, &mut Highest, &mut Discard).unwrap();
        let at_the_edge = battle.figures().filter(|(_, it)| it.at.x == 0).map(|(id, _)| id);
        for who in at_the_edge.take(gone.into()).collect::<Vec<_>>() {
            battle.play(Order::Withdraw { who }, &mut Highest, &mut Discard).unwrap();
        }
        Commander::new(Level::Sergeant, 1).order(battle.view(ARMY)) == Order::Concede
    };
    assert_eq!([concedes(true, 1), concedes(true, 3), concedes(false, 3)], [false, true, false]);
}
