//! Where a trick is first aimed, and where the selection goes after an order.

use monster_hunt::engine::model::{FigureId, Objective};

use crate::truthful::assert_says;
use crate::*;

/// Able at 4,5 and Baker at 4,7, each a leader with bait and dynamite.
fn pair(wakes: u8, creatures: &str) -> Setup {
    let rows = vec![".".repeat(30); 14];
    let squad = |name, y| {
        format!(
            r#"(name: "{name}", at: (4, {y}), gear: [(kind: "dynamite"), (kind: "bait")],
                units: [(kind: "leader", at: (4, {y}))])"#
        )
    };
    setup(&format!(
        r#"Scenario(name: "Pair", fog: false, fieldcraft: true, map: {rows:?}, sides: [
            (name: "Army", squads: [{}, {}]),
            (name: "Monsters", wakes: {wakes}, creatures: [{creatures}])])"#,
        squad("Able", 5),
        squad("Baker", 7)
    ))
}

const TWO_WOLVES: &str = r#"(kind: "dire wolf", name: "Near", at: (8, 6), hp: 40),
    (kind: "dire wolf", name: "Far", at: (8, 10), hp: 40)"#;

#[test]
fn dynamite_goes_first_for_the_creature_that_must_be_killed() {
    let mut setup = pair(9, &format!(r#"(kind: "horse", count: 7, at: (2, 1)), {TWO_WOLVES}"#));
    let scenario = Arc::make_mut(&mut setup.scenario);
    scenario.sides[0].objectives = vec![Objective::Destroy(vec![FigureId(10)])];
    let mut driver = play(setup);
    assert_says(driver.keys("2 shift-d").wait(A_WHILE), "On its block now: Far.");
}

#[test]
fn a_second_stick_is_not_aimed_where_the_first_lies() {
    let mut driver = play(pair(9, TWO_WOLVES));
    assert_eq!(cursor(driver.keys("1 shift-d")), (8, 6));
    assert_eq!(cursor(driver.keys("enter").wait(A_WHILE).keys("2 shift-d")), (8, 10));
}

#[test]
fn a_second_bait_goes_to_a_beast_that_has_none() {
    let wolves = r#"(kind: "dire wolf", at: (12, 5)), (kind: "dire wolf", at: (19, 13))"#;
    let mut driver = play(pair(2, wolves));
    assert_eq!(cursor(driver.keys("1 shift-m")), (10, 5));
    assert!(cursor(driver.keys("enter").wait(A_WHILE).keys("2 shift-m")).1 > 7);
}

#[test]
fn a_squad_that_has_moved_stays_picked_while_it_could_shoot_or_shout() {
    let squads = r#"(name: "Able", at: (2, 5), units: [(kind: "leader", at: (2, 5))]),
        (name: "Baker", at: (2, 9), units: [(kind: "leader", at: (2, 9))])"#;
    let picked_after_a_move = |horse_x| {
        let horse = format!(r#"(kind: "horse", at: ({horse_x}, 5))"#);
        let mut driver = play(field(squads, &horse));
        click(driver.keys("1"), (1, 5)).wait(A_WHILE).shows("►1")
    };
    assert_eq!([8, 28].map(picked_after_a_move), [true, false]);
}
