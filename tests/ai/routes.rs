//! The commanders never wait on a way that does not exist, and keep a single shot for its target.

use std::sync::Arc;

use monster_hunt::ai::{self, Level, Reason};
use monster_hunt::content;
use monster_hunt::engine::model::{
    Battle, Discard, Ending, Event, ObjectiveId, Order, Record, Scenario,
};
use monster_hunt::lab::Trial;

use crate::{ARMY, Highest, MONSTERS, battle_on, open_ground, played_out, sides};

const MOUNTED: &str = r#"squads: [(name: "Able", at: (3, 3), mounted: true,
    units: [(kind: "leader"), (kind: "infantry", count: 7), (kind: "apc")])]"#;
const ON_FOOT: &str = r#"squads: [(name: "Able", at: (3, 3), units: [(kind: "leader"), (kind: "infantry", count: 7)])]"#;

/// A lake from north to south, with a bridge one cell wide.
fn footbridge() -> Vec<String> {
    let row =
        |y| format!("{}{}{}", ".".repeat(20), if y == 10 { "===" } else { "WWW" }, ".".repeat(57));
    (0..14).map(row).collect()
}

/// The army has these fields, and the enemy sleeps until the last turn.
fn errand(rows: &[String], turns: u16, army: &str, creatures: &str) -> Arc<Scenario> {
    let zones = r#"zones: [(name: "far", from: (70, 0), to: (75, 5)), (name: "near", from: (8, 9), to: (12, 12))]"#;
    let sides = sides(army, &format!("wakes: {turns}, creatures: [{creatures}]"));
    battle_on(rows, &format!("turns: {turns}, sight: 12, {zones}, {sides}"))
}

fn ending(scenario: Arc<Scenario>) -> Ending {
    played_out(scenario, Level::Sergeant).outcome().unwrap().ending
}

const HARE: &str = r#"(kind: "hare", at: (50, 13), hp: 9999)"#;

#[test]
fn passengers_walk_where_their_vehicle_cannot_go() {
    for objective in [r#"Reach(zone: "far", count: 8)"#, r#"Hold(zone: "far", turns: 2)"#] {
        let army = format!("objectives: [{objective}], {MOUNTED}");
        assert_eq!(
            ending(errand(&footbridge(), 30, &army, HARE)),
            Ending::Achieved(ObjectiveId(0))
        );
    }
    let wolf = r#"(kind: "dire wolf", at: (70, 10))"#;
    assert_eq!(ending(errand(&footbridge(), 30, MOUNTED, wolf)), Ending::Beaten(MONSTERS));
}

#[test]
fn he_plays_for_the_objective_that_can_be_had() {
    // The far zone is 66" off, which is eleven moves.
    let (hold, reach) = (r#"Hold(zone: "near", turns: 2)"#, r#"Reach(zone: "far")"#);
    for (objectives, place) in [([hold, reach], 0), ([reach, hold], 1)] {
        let army = format!("objectives: [{}], {ON_FOOT}", objectives.join(", "));
        assert_eq!(
            ending(errand(&open_ground(80, 14), 8, &army, HARE)),
            Ending::Achieved(ObjectiveId(place))
        );
    }
}

#[test]
fn with_no_objective_to_be_had_he_fights() {
    let army = format!(r#"objectives: [Reach(zone: "far")], {ON_FOOT}"#);
    let wolf = r#"(kind: "dire wolf", at: (3, 28))"#;
    assert_eq!(ending(errand(&open_ground(80, 30), 9, &army, wolf)), Ending::Beaten(MONSTERS));
}

#[test]
fn a_hint_names_the_objective_even_when_the_way_leads_away_from_it() {
    // The only way east is round the south end of a wall.
    let rows: Vec<_> = (0..40)
        .map(|y| format!(".......{}{}", if y < 38 { '#' } else { '.' }, ".".repeat(72)))
        .collect();
    let army =
        format!(r#"objectives: [Hold(zone: "near", turns: 30), Reach(zone: "far")], {ON_FOOT}"#);
    let mut battle = Battle::new(errand(&rows, 22, &army, HARE), 1);
    battle.play(Order::End, &mut Highest, &mut Discard).unwrap();
    let hint = ai::hint(battle.view(ARMY), battle.scenario().squads[0].members.clone(), 1).unwrap();
    assert_eq!(hint.reason, Reason::Objective(ObjectiveId(1)));
}

/// The kinds at which one-shot weapons were fired in one game.
fn one_shot_targets(scenario: Scenario, seed: u64) -> Vec<String> {
    let mut log = Vec::new();
    let battle = Trial::new(scenario.into()).play(seed, &mut log);
    let targets = log.into_iter().filter_map(|Record(_, event)| match event {
        Event::Attacked { kind, aim, target, .. } => {
            battle.scenario().kind(kind).attack(aim.attack?)?.one_shot.then_some(target)
        }
        _ => None,
    });
    targets.map(|id| battle.kind(id).name.clone()).collect()
}

#[test]
fn in_the_stampede_the_laws_wait_for_the_triceratops() {
    let games =
        (0..10).map(|seed| one_shot_targets(content::load("stampede", seed).unwrap(), seed));
    let targets: Vec<_> = games.flatten().collect();
    let at_it = targets.iter().filter(|&kind| kind == "triceratops").count();
    assert!(2 * at_it > targets.len(), "{targets:?}");
    assert!(targets.iter().all(|kind| kind != "horse"), "{targets:?}");
}

#[test]
fn a_one_shot_weapon_carried_beside_another_waits_too() {
    let kinds = r#"unit_kinds: [(name: "grenadier", like: "infantry", leaves: "infantry", attacks: [
        (name: "grenade", needs: 4, range: 20, damage: "4d6", one_shot: true),
        (name: "pistol", needs: 9, range: 20, damage: "1d6")])]"#;
    let army = r#"squads: [(name: "Able", at: (3, 3), units: [(kind: "leader"), (kind: "grenadier", count: 3)])]"#;
    let creatures = r#"wakes: 6, creatures: [(kind: "horse", at: (22, 3), hp: 20),
        (kind: "tyrannosaurus rex", at: (20, 9), arrives: 3)]"#;
    let scenario =
        battle_on(&open_ground(30, 14), &format!("turns: 6, {kinds}, {}", sides(army, creatures)));
    assert_eq!(one_shot_targets(Scenario::clone(&scenario), 1), ["tyrannosaurus rex"; 3]);
}

#[test]
fn a_players_seat_gets_the_sergeant_and_other_creatures_their_instinct() {
    use Level::{Instinct, Sergeant};
    for (id, levels) in [
        ("first-contact", [Sergeant, Instinct]),
        ("tyrant-king", [Sergeant, Sergeant]),
        ("the-nest", [Sergeant, Sergeant]),
    ] {
        let scenario = content::load(id, 1).unwrap();
        assert_eq!([ARMY, MONSTERS].map(|side| Level::usual(&scenario, side)), levels, "{id}");
    }
}

#[test]
fn check_warns_of_a_zone_that_instinct_will_not_reach() {
    let warnings = |turns: u16, wolf: &str| {
        let text = format!(
            r#"Scenario(name: "Test", turns: {turns}, map: {:?}, sides: [(name: "Army", {ON_FOOT}),
                (name: "Wolves", objectives: [Reach(zone: "east edge")],
                    creatures: [(kind: "dire wolf", at: (9, 9), {wolf})])])"#,
            open_ground(40, 10)
        );
        let source = content::Source::decode("test.ron", text.as_bytes(), 1 << 20).unwrap();
        content::check(&source).unwrap().1.to_string()
    };
    // 30" is four moves of 9", or two fast moves of 16".
    assert_eq!(warnings(4, ""), "");
    assert!(warnings(3, "").contains("and 0 can on instinct"));
    assert_eq!(warnings(2, r#"goal: "east edge", hurry: true"#), "");
    assert!(warnings(20, r#"goal: "west edge""#).contains("and 0 can on instinct"));
}
