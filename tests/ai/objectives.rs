//! Commanders play for objectives that have parts, or that events bring.

use monster_hunt::ai::Level;
use monster_hunt::engine::model::{Ending, ObjectiveId, TriggerId};

use crate::{ARMY, battle_on, open_ground, played_out, sides};

const ZONES: &str = r#"zones: [
    (name: "the hut", from: (12, 0), to: (13, 1)), (name: "the well", from: (2, 9), to: (3, 10)),
]"#;

/// How each commander's battle ends, if the army wins it. Killing the one ant is not enough.
fn endings(objectives: &str, events: &str) -> [Option<Ending>; 2] {
    let army = format!(
        r#"must_finish: true, objectives: [{objectives}],
        squads: [(name: "Able", at: (2, 2), units: [(kind: "leader"), (kind: "infantry")])]"#
    );
    let ant = r#"creatures: [(kind: "giant ant", hp: 4, dv: 0, at: (22, 9), asleep: true)]"#;
    let fields =
        format!("turns: 12, fog: false, {ZONES}, events: [{events}], {}", sides(&army, ant));
    [Level::Sergeant, Level::Colonel].map(|level| {
        let outcome = played_out(battle_on(&open_ground(24, 11), &fields), level).outcome();
        outcome.filter(|it| it.winner == Some(ARMY)).map(|it| it.ending)
    })
}

#[test]
fn they_take_the_steps_in_their_order() {
    let steps = r#"InOrder([
        Reach(zone: "hut"), Destroy(who: ["ant"]), Hold(zone: "well", turns: 2),
    ])"#;
    assert_eq!(endings(steps, ""), [Some(Ending::Achieved(ObjectiveId(2))); 2]);
}

#[test]
fn they_do_every_part() {
    let parts = r#"All([
        Reach(zone: "hut", stay: true), Reach(zone: "well", stay: true), Destroy(who: ["ant"]),
    ])"#;
    assert_eq!(endings(parts, ""), [Some(Ending::Achieved(ObjectiveId(2))); 2]);
}

#[test]
fn they_turn_to_an_objective_that_an_event_gives() {
    let swap = r#"(when: Turn(2), then: [
        DropObjective(), AddObjective(objective: Reach(zone: "well")),
    ])"#;
    assert_eq!(
        endings(r#"Hold(zone: "hut", turns: 3)"#, swap),
        [Some(Ending::Achieved(ObjectiveId(1))); 2]
    );
}

#[test]
fn they_make_for_a_zone_whose_event_wins() {
    let win = r#"(when: Enters(who: ["Able"], zone: "hut", count: 2), then: [Win("Army")])"#;
    assert_eq!(endings("", win), [Some(Ending::Won(TriggerId(0))); 2]);
}
