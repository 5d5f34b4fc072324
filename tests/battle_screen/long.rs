//! A battle whose history is too long to lay out at once.

use monster_hunt::engine::model::{Event, Order, Turn};

use crate::*;

/// A hundred aurochs graze beyond a wall, each a herd and so a line of the log to itself.
fn grazed_for(turns: u16) -> Seat {
    let map = vec![format!("{}#{}", ".".repeat(20), ".".repeat(77)); 80];
    let herd =
        |it| format!(r#"(kind: "aurochs", at: ({}, {})),"#, 26 + it % 10 * 7, 4 + it / 10 * 7);
    let herds: String = (0..100).map(herd).collect();
    let mut game = Seat::new(setup(&format!(
        r#"Scenario(name: "Long", turns: 1000, fog: false, map: {map:?}, sides: [
            (name: "Army", squads: [(name: "Able", at: (0, 0), units: [(kind: "infantry")])]),
            (name: "Herd", creatures: [{herds}])])"#
    )));
    game.play_on();
    while game.view().turn() < Turn(turns) {
        game.submit(Order::End).unwrap();
        game.play_on();
    }
    game.news();
    game
}

#[test]
fn the_log_is_read_back_to_its_start_a_part_at_a_time() {
    let mut driver = resume(grazed_for(30));
    assert_hides(driver.keys("shift-o home"), " Turn 1 ");
    assert_shows(driver.keys("home home home home"), " Turn 1 ");
}

#[test]
fn a_vast_log_opens_at_the_start_of_a_recent_turn() {
    let game = grazed_for(400);
    let (mut scene, events) = game.recently_shown();
    assert!(scene.turn > Turn(1) && events.len() < game.replay().events().len());
    assert_eq!(events[0], Event::TurnBegan { turn: Turn(scene.turn.0 + 1) });
    events.iter().for_each(|event| scene.apply(event));
    assert_eq!(scene, *game.scene());
}

#[test]
fn long_news_is_told_whole_and_the_player_then_has_command() {
    let mut game = grazed_for(2);
    for _ in 0..8 {
        game.submit(Order::End).unwrap();
        game.play_on();
    }
    assert!(game.clone().news().len() > 300);
    let mut driver = resume(game);
    assert_shows(&driver, "Turn 10 of 1000");
    assert_shows(driver.keys("shift-o"), " ambles ");
    assert_shows(driver.keys("esc e y"), "Turn 11 of 1000");
}
