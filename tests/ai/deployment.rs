//! Where commanders set their figures down.

use monster_hunt::ai::{Commander, Level};
use monster_hunt::engine::grid::Cell;
use monster_hunt::engine::model::{Battle, Discard};

use crate::{ARMY, Highest, battle_on, open_ground, played_out, sides};

/// A squad at the west end of a zone that ends 10 inches short of the hut, with two turns to go.
fn errand(objective: &str, creatures: &str) -> Battle {
    let zones = r#"zones: [(name: "camp", from: (0, 0), to: (14, 10)), (name: "hut", from: (24, 0), to: (25, 10))]"#;
    let army = format!(
        r#"deploy: "camp", objectives: [{objective}],
        squads: [(name: "Able", at: (1, 5), units: [(kind: "leader"), (kind: "infantry", count: 3)])]"#
    );
    let sides = sides(&army, &format!("creatures: [{creatures}]"));
    Battle::new(
        battle_on(&open_ground(40, 11), &format!("turns: 2, fog: false, {zones}, {sides}")),
        1,
    )
}

const SLEEPER: &str = r#"(kind: "giant ant", at: (38, 1), hp: 999, asleep: true)"#;

fn deployed(mut battle: Battle, level: Level) -> Vec<Cell> {
    Commander::new(level, 1).play_phase(&mut battle, &mut Highest, &mut Discard);
    battle.view(ARMY).own().map(|(_, figure)| figure.at).collect()
}

#[test]
fn they_start_near_enough_to_be_in_time() {
    // Two moves are 12 inches, and the hut is 23 from where the scenario puts them.
    for level in [Level::Sergeant, Level::Colonel] {
        let battle = errand(r#"Reach(zone: "hut", count: 4)"#, SLEEPER);
        let outcome = played_out(battle.scenario().clone(), level).outcome().unwrap();
        assert_eq!(outcome.winner, Some(ARMY), "{level}");
    }
}

#[test]
fn the_colonel_starts_within_range_of_what_he_must_kill() {
    // A rifle carries 24 inches, so from the west end nobody could fire in the first turn.
    let prize = r#"(kind: "giant ant", at: (38, 5), hp: 20, dv: 0, asleep: true)"#;
    let places = deployed(errand(r#"Destroy(who: ["ant"])"#, prize), Level::Colonel);
    assert!(places.iter().all(|at| at.x >= 10), "{places:?}");
}

#[test]
fn a_habit_stays_where_it_is_put() {
    let battle = errand(r#"Reach(zone: "hut")"#, SLEEPER);
    let before = Vec::from_iter(battle.view(ARMY).own().map(|(_, figure)| figure.at));
    assert_eq!(deployed(battle, "rush".parse().unwrap()), before);
}
