//! The forecast: one for each beast, whole in spite of a defeat, and plain about what gets through.

use monster_hunt::engine::model::{FigureId, Objective};

use crate::fieldcraft::{WOLF, field as with_gear};
use crate::truthful::{assert_says, panel};
use crate::*;

/// Four riflemen round 10,10. The monsters win when `count` hares reach the gate, below them.
fn race(count: u8, creatures: &str) -> Setup {
    let rows = vec![".".repeat(30); 20];
    setup(&format!(
        r#"Scenario(name: "Run", fog: false, fieldcraft: true, map: {rows:?},
        zones: [(name: "the gate", from: (9, 15), to: (11, 17))], sides: [
        (name: "Army", squads: [(name: "Able", at: (10, 10), units: [(kind: "infantry", count: 4)])]),
        (name: "Monsters", wakes: 2, creatures: [{creatures}],
            objectives: [Reach(zone: "the gate", who: ["hare"], count: {count})])],
        creature_kinds: [(name: "hare", like: "dire wolf", reactions: "single-minded")],
        reaction_tables: [(name: "single-minded", like: "lost lands",
            in_sight: [(passed: [2, 1, 0], who: [Stalker], does: CarryOn)])])"#
    ))
}

const RUNNER: &str = r#"(kind: "hare", name: "Runner", at: (13, 16), goal: "the gate")"#;

#[test]
fn a_defeat_names_its_cause_and_hides_no_other_danger() {
    let driver = play(race(1, &format!(r#"{RUNNER}, (kind: "dire wolf", at: (10, 3))"#)));
    assert_says(&driver, "Defeat if you end ≈100% Runner gets through.");
    assert_says(&driver, "Most at risk");
}

#[test]
fn those_about_to_get_through_are_counted_before_and_after() {
    let mut driver = play(race(
        2,
        &format!(r#"{RUNNER}, (kind: "hare", name: "Late", at: (20, 1), arrives: 7)"#),
    ));
    assert_says(&driver, "Enemies that get through ≈1.0");
    assert_says(&driver, "≈100% gets through");
    assert_hides(&driver, "Nobody is at risk");
    assert_shows(&driver, "H»");
    assert_eq!(driver.text().matches("turn 7").count(), 2, "on the map and in the list");
    assert_shows(driver.keys("e y").wait(A_WHILE), "1 of 2 enemies through");
}

#[test]
fn nothing_is_foretold_of_a_turn_that_will_not_be_played() {
    let mut setup = with_gear(WOLF);
    let scenario = Arc::make_mut(&mut setup.scenario);
    (scenario.turns, scenario.sides[0].must_finish) = (Turn(1), true);
    scenario.sides[0].objectives = vec![Objective::Destroy(vec![FigureId(4)])];
    let driver = play(setup);
    assert_says(&driver, "The battle would end first. Defeat if you end ≈100% Time runs out.");
    assert_eq!(panel(&driver).matches('%').count(), 1, "{}", driver.text());
}

#[test]
fn a_beast_that_a_trick_will_reach_has_one_forecast() {
    let mut driver = play(with_gear(WOLF));
    assert_says(driver.keys("1 shift-m").wait(A_WHILE), "Tom will smell it: ≈89% feeds");
    assert_eq!(panel(&driver).matches("89%").count(), 1, "{}", driver.text());
}

#[test]
fn a_row_for_two_beasts_tells_of_both_their_victims() {
    let wolves = r#"(kind: "dire wolf", at: (9, 3)), (kind: "dire wolf", at: (9, 8))"#;
    let able = r#"(name: "Able", at: (4, 3), units: [(kind: "leader", name: "Ash", at: (4, 3)),
        (kind: "infantry", name: "Bell", at: (4, 8))])"#;
    let driver = play(waking(field(able, wolves)));
    assert_says(&driver, "2 Dire wolves");
    assert_says(&driver, "% attacks Able");
}

#[test]
fn a_trophy_says_what_it_is_worth_only_to_those_who_hunt_them() {
    let mut setup = with_gear(WOLF);
    assert_hides(play(setup.clone()).keys("1 tab"), "Worth");
    let scenario = Arc::make_mut(&mut setup.scenario);
    scenario.sides[0].objectives = vec![Objective::Trophies { points: Some(5) }];
    let points = scenario.kind(scenario.muster(FigureId(4)).kind).points;
    assert_shows(play(setup).keys("1 tab"), &format!("Worth {points} trophy points"));
}
