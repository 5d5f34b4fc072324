//! What two people who play against each other are told.

use super::{Table, assert_says};

/// West and East, with these units, and any more sides.
fn duel(west: &str, east: &str, more: &str) -> Table {
    let side = |name, squad, units| {
        format!(
            r#"(name: "{name}", objectives: [Hold(zone: "the ford", turns: 3)],
                squads: [(name: "{squad}", at: (0, 0), units: [{units}])])"#
        )
    };
    let (west, east) = (side("West", "Able", west), side("East", "Xray", east));
    Table::open(&format!(
        r#"players: 2, fog: false, medals: [(title: "Ford")], zones: [(name: "the ford", from: (10, 4), to: (14, 6))],
            sides: [{west}, {east}, {more}]"#
    ))
    .with("--human West,East")
}

fn man(name: &str, x: i16, y: i16) -> String {
    format!(r#"(kind: "infantry", name: "{name}", at: ({x}, {y})),"#)
}

#[test]
fn a_forecast_supposes_that_the_enemy_shoots_and_does_not_go_on_watch() {
    // The sergeant would watch for this ant, which is 10" off. Nine rifles can take its one point.
    let table = Table::open(
        r#"players: 2, fog: false, fieldcraft: true, sides: [
            (name: "Army", squads: [(name: "Able", at: (2, 5), units: [(kind: "infantry", count: 9)])]),
            (name: "Ants", creatures: [(kind: "giant ant", name: "Amy", at: (13, 5), hp: 1)])]"#,
    );
    let losses = table.with("--human Ants").last("intent\n")["expected_losses"].as_f64();
    assert!(losses > Some(0.5), "{losses:?}");
}

#[test]
fn a_forecast_says_that_it_stops_before_the_enemy_plays() {
    let table = duel(&man("Ash", 2, 5), &man("Yew", 9, 5), "");
    assert!(!table.plain("\nintent\n").contains("Not counted"));
    // East is last in turn 1, and first in turn 2.
    let said = table.plain("\nend\n\nintent\n");
    assert_says(&said, "Not counted: West, as you play again first.");
    assert_says(&said, "Ash: plays after your next turn.");
}

#[test]
fn both_sides_are_told_that_a_zone_is_contested() {
    let table = duel(&man("Ash", 10, 5), &man("Yew", 18, 5), "");
    assert!(!table.plain("\nend\n\nend\n").contains("contested"));
    let said = table.plain("\nend\n\nend\nmove Yew 14,5\nlook\nend\n\n");
    assert_says(&said, "West holds the ford for 3 turns (1 so far, contested)");
    assert_says(&said, "Hold the ford for 3 turns (1 of 3, enemy in it)");
}

const MORTAR: &str = r#"(kind: "mortar", name: "Tube", at: (2, 5)),"#;

#[test]
fn a_shell_that_wins_is_the_turning_point_and_the_best_blow_whatever_befell_the_wildlife() {
    let east = man("Yew", 30, 5) + &man("Zed", 30, 6) + &man("Vic", 36, 1) + &man("Una", 36, 10);
    let wolf = r#"(name: "Wild", wakes: 9, creatures: [(kind: "dire wolf", at: (22, 11), hp: 1)])"#;
    let table = duel(MORTAR, &east, wolf).with(&format!("--dice {}", ["6"; 30].join(",")));
    // The wolf is all of its side, and dies in turn 1. Half of East falls in turn 2.
    let said = table
        .plain("\nshell Tube 22,11\nend\n\nend\nend\n\nshell Tube 30,5\nend\nend\n\nconcede\n");
    assert_says(&said, "The turning point: Turn 2, when Able felled Yew and Zed");
    assert_says(&said, "brought down Yew and Zed on turn 2, with one shell.");
}

#[test]
fn a_shell_that_harms_nobody_is_placed() {
    let table = duel(MORTAR, &man("Yew", 30, 5), "").with("--dice 6");
    let said = table.plain("\nlog story\nshell Tube 26,5\n");
    assert_says(&said, "The shell bursts to the west of Xray, on nobody in sight.");
}

#[test]
fn rivals_are_not_shown_the_seed() {
    let table = duel(&man("Ash", 2, 5), &man("Yew", 30, 5), "");
    assert!(!table.plain("\nlook\n").contains("Seed"));
    assert_eq!(table.json("")[0]["seed"], 7);
}

#[test]
fn words_keep_their_order_and_name_the_right_thing() {
    let hatch = |side: &str, y| {
        format!(
            r#"(when: Turn(2), then: [Say("{side} hatches."),
                Spawn(side: "Ants", creatures: [(kind: "giant ant", name: "{side}", at: (39, {y}))])]),"#
        )
    };
    let events = hatch("Upper", 0) + &hatch("Lower", 11);
    let table = Table::open(&format!(
        r#"fog: false, fieldcraft: true, events: [{events}],
            zones: [(name: "the farm", from: (0, 0), to: (4, 11))], sides: [
            (name: "Army", deploy: "the farm", squads: [(name: "Able", at: (2, 5),
                gear: [(kind: "trap")], units: [(kind: "law", name: "Gill", at: (4, 5))])]),
            (name: "Ants", wakes: 9,
                structures: [(kind: "nest", name: "north", title: "North Clutch", at: (20, 2))])]"#
    ));
    assert_eq!(table.refusal("use Gill trap 5,5\n"), "It must be laid between 0,0 and 4,11.");
    let said = table.plain("log story\nend\nlook\nend\n");
    assert_says(&said, "north, North Clutch");
    let places = ["Upper hatches", "Upper arrives", "Lower hatches", "Lower arrives"];
    assert!(places.map(|it| said.find(it).expect(&said)).is_sorted(), "{said}");
}

#[test]
fn a_medal_is_not_kept_because_two_played() {
    let table = duel(MORTAR, &man("Yew", 30, 5), "").with("--dice 6");
    assert_says(&table.plain("\nshell Tube 30,5\n"), "yourself, against the computer");
}
