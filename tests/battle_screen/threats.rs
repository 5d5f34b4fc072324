//! The ground that is shown to be in danger is where the rules would let a soldier be attacked.

use monster_hunt::engine::grid::{Area, BitGrid, Cell};

use crate::*;

/// One creature at 1,4 and one soldier at `x`,5, with rocks down column 20 if it is `walled`.
fn facing(kind: &str, x: i16, walled: bool) -> Setup {
    let wall = if walled { '#' } else { '.' };
    let rows = format!("\"{0}{wall}{0}\",", ".".repeat(20)).repeat(12);
    setup(&format!(
        r#"Scenario(name: "Field", fog: false, map: [{rows}],
            creature_kinds: [(name: "dragon", like: "giant ant", move: 2, fast_move: 2,
                attacks: [(name: "breath", needs: 6, damage: "1d6", range: 25)])],
            sides: [
                (name: "Army", squads: [
                    (name: "Able", at: ({x}, 5), units: [(kind: "leader", at: ({x}, 5))]),
                ]),
                (name: "Monsters", wakes: 9, creatures: [(kind: "{kind}", at: (1, 4))]),
            ])"#
    ))
}

/// By the rules, by the warning before a move, and by the overlay.
fn is_threatened(setup: Setup, at: Cell) -> [bool; 3] {
    let game = Game::new(setup);
    let (view, bounds) = (game.view(), game.scenario().map.bounds());
    let (enemy, mut cells) = (view.enemies().next().unwrap().0, BitGrid::new(bounds));
    view.add_menace(enemy, bounds, &mut cells);
    let by_the_rules = !view.threatened_by(enemy).is_empty();
    [by_the_rules, view.menaces(enemy, &[Area::from(at)]), cells.contains(at)]
}

#[test]
fn a_long_reach_counts_in_full_and_stops_at_a_wall() {
    // It moves 2" and breathes 25", from column 1 as far as column 28.
    for (x, walled, expected) in [(28, false, true), (29, false, false), (22, true, false)] {
        let found = is_threatened(facing("dragon", x, walled), Cell::new(x, 5));
        assert_eq!(found, [expected; 3], "at {x}");
    }
    assert_shows(play(facing("dragon", 30, false)).keys("1 left left left"), "can reach them");
}

#[test]
fn every_armed_creature_threatens_a_soldier_close_by_and_none_one_far_off() {
    for kind in content::bestiary().creatures().filter(|kind| !kind.attacks.is_empty()) {
        for (x, expected) in [(5, true), (40, false)] {
            let found = is_threatened(facing(&kind.name, x, false), Cell::new(x, 5));
            assert_eq!(found, [expected; 3], "{} at {x}", kind.name);
        }
    }
}
