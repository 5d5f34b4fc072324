//! The ground that is shown to be in danger is where the rules would let a figure be attacked.

use monster_hunt::engine::grid::Cell;
use monster_hunt::engine::model::Order;
use monster_hunt::engine::view::ThreatenedGround;

use crate::*;

const WALL: char = '#';
const OPEN: char = '.';

/// One enemy at 1,4 and one of the player's units at `x`,5, with this ground down column 20.
fn facing(enemy: &str, unit: &str, x: i16, column: char) -> Setup {
    let rows = format!("\"{0}{column}{0}\",", ".".repeat(20)).repeat(12);
    let enemy = match content::bestiary().creatures().all(|it| it.name != enemy) {
        true if enemy != "dragon" => format!(
            r#"squads: [(name: "Zed", at: (1, 4), units: [(kind: "{enemy}", at: (1, 4))])]"#
        ),
        _ => format!(r#"wakes: 9, creatures: [(kind: "{enemy}", at: (1, 4), facing: East)]"#),
    };
    setup(&format!(
        r#"Scenario(name: "Field", fog: false, map: [{rows}],
            creature_kinds: [(name: "dragon", like: "giant ant", move: 2, fast_move: 2,
                attacks: [(name: "breath", needs: 6, damage: "1d6", range: 25)])],
            sides: [
                (name: "Army", squads: [
                    (name: "Able", at: ({x}, 5), units: [(kind: "{unit}", at: ({x}, 5))]),
                ]),
                (name: "Enemy", {enemy}),
            ])"#
    ))
}

/// The overlay agrees with the answer for the figure where it stands.
#[track_caller]
fn is_threatened(setup: Setup) -> bool {
    let game = Seat::new(setup);
    let view = game.view();
    let ((own, figure), (enemy, _)) = (view.own().next().unwrap(), view.enemies().next().unwrap());
    let threat = game.planner().threat(enemy);
    let mut ground = ThreatenedGround::new(view, [own], view.map().bounds());
    ground.add(&threat);
    assert_eq!(figure.base().cells().any(|cell| ground.contains(cell)), threat.reaches(own));
    threat.victims() == [own]
}

#[test]
fn a_long_reach_counts_in_full_and_stops_at_a_wall() {
    // It moves 2" and breathes 25", from column 1 as far as column 28.
    for (x, column, expected) in [(28, OPEN, true), (29, OPEN, false), (22, WALL, false)] {
        assert_eq!(is_threatened(facing("dragon", "leader", x, column)), expected, "at {x}");
    }
    let mut game = Seat::new(facing("dragon", "leader", 30, OPEN));
    game.play_on();
    let ((who, _), to) = (game.view().own().next().unwrap(), Cell::new(27, 5));
    assert_eq!(game.planner().preview(Order::Move { who, to }.into()).unwrap().exposed_to.len(), 1);
}

#[test]
fn every_armed_creature_threatens_a_soldier_close_by_and_none_one_far_off() {
    for kind in content::bestiary().creatures().filter(|kind| !kind.attacks.is_empty()) {
        for (x, expected) in [(5, true), (40, false)] {
            let found = is_threatened(facing(&kind.name, "leader", x, OPEN));
            assert_eq!(found, expected, "{} at {x}", kind.name);
        }
    }
}

#[test]
fn guns_threaten_at_their_range_and_only_what_they_can_harm() {
    // A rifleman walks 6" and fires 24". A LAW walks 5", and at 12" needs 8 and the tank's DV of 4.
    for (enemy, unit, x, expected) in [
        ("infantry", "leader", 31, true),
        ("infantry", "leader", 32, false),
        ("infantry", "tank", 5, false),
        ("law", "tank", 18, true),
        ("law", "tank", 19, false),
    ] {
        assert_eq!(is_threatened(facing(enemy, unit, x, OPEN)), expected, "{enemy} at {x}");
    }
}

#[test]
fn poor_sight_threatens_only_to_the_front_unless_it_is_commanded() {
    let behind = || {
        let man = r#"(name: "Able", at: (5, 5), units: [(kind: "leader", at: (5, 5))])"#;
        field(man, r#"(kind: "elasmotherium", at: (10, 5), facing: East)"#)
    };
    assert!(!is_threatened(behind()));
    let game = Seat::new(everyone(behind()));
    let (rhino, _) = game.view().figures().find(|(_, it)| it.squad.is_none()).unwrap();
    assert_eq!(game.planner().threat(rhino).victims().len(), 1);
}

#[test]
fn the_overlay_is_for_the_squad_that_is_picked() {
    let marked = |unit| {
        let mut driver = play(facing("infantry", unit, 30, OPEN));
        driver.configure(|it| it.theme = monster_hunt::store::settings::ThemeName::Mono);
        driver.keys("t").text().matches('×').count()
    };
    // The legend has one sign of its own.
    assert_eq!((marked("tank"), marked("leader") > 10), (1, true));
}
