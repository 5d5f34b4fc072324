//! Two people against each other, at one screen or at two.

use monster_hunt::session::{Host, Member, Room, Waiting};
use monster_hunt::tui::battle::HostedScreen;

use crate::*;

/// West and East on a map this wide, with West behind the curtain.
fn duel(width: usize) -> Setup {
    let map = vec![".".repeat(width); 12];
    everyone(setup(&format!(
        r#"Scenario(name: "Duel", players: 2, fog: false, map: {map:?}, sides: [
            (name: "West", squads: [(name: "Able", units: [(kind: "leader", at: (0, 5))])]),
            (name: "East", squads: [(name: "Xray", units: [(kind: "law", name: "Gill", at: (42, 5))])])])"#
    )))
}

fn hosted() -> (Driver, [Member; 2]) {
    let room = Room::new(Host::new(duel(43)));
    let members = [0, 1].map(|place| room.join(room.places()[place].0));
    (settle(Driver::for_a_guest(HostedScreen::for_a_guest(members[1].clone()))), members)
}

#[test]
fn a_side_is_told_before_and_after_that_it_plays_twice_running() {
    let mut driver = play(duel(43));
    assert_hides(driver.keys("space").wait(A_WHILE), "plays after");
    driver.keys("e y").wait(A_WHILE).keys("space").wait(A_WHILE);
    assert_shows(&driver, "plays after your next turn");
    assert_shows(driver.keys("e y"), "East to play again: you go first in turn 2.");
}

#[test]
fn the_seed_is_hidden_until_the_end() {
    let mut driver = play(duel(43));
    assert_hides(driver.keys("space q"), "seed");
    driver.keys("esc e y").wait(A_WHILE).keys("space e y").wait(A_WHILE);
    driver.keys("q").click_on("Concede").keys("y").wait(A_WHILE);
    assert_shows(&driver, "seed 1");
}

#[test]
fn a_map_that_nearly_fits_is_shown_whole() {
    let mut driver = play(duel(43));
    driver.resize(120, 40).keys("space 1");
    let west = spot(&driver, (0, 5));
    assert_eq!(cursor(driver.keys("tab")), (42, 5));
    assert_eq!(spot(&driver, (0, 5)), west);
    assert_shows(&driver, "Gill LAW");
}

#[test]
fn to_creatures_the_enemy_has_no_numbers_and_the_view_opens_on_the_fight() {
    let able = r#"(name: "Able", units: [(kind: "tank", at: (2, 5))])"#;
    let ants = r#"(kind: "mammoth", at: (27, 1)), (kind: "giant ant", at: (8, 5))"#;
    let mut setup = field(able, ants).seating(&[SideId(1)]);
    Arc::make_mut(&mut setup.scenario).sides[1].wakes = Turn(1);
    let mut driver = play(setup);
    assert_eq!(cursor(&driver), (8, 5));
    assert_shows(&driver, "Tank (Able)");
    assert_shows(driver.keys("+"), "A Able");
}

#[test]
fn a_player_who_is_kept_waiting_can_concede() {
    let (mut driver, [west, _]) = hosted();
    assert_shows(driver.keys("q"), "The host saves after every order.");
    driver.click_on("Concede").keys("y").wait(A_WHILE);
    let Waiting::Over(outcome) = west.seat().waiting() else { panic!("{}", driver.text()) };
    assert_eq!(outcome.winner, Some(SideId(0)));
    assert_shows(&driver, "Defeat");
}

#[test]
fn chat_counts_its_last_characters_and_calls_its_reader_you() {
    let (mut driver, _members) = hosted();
    driver.keys("shift-c").keys(&"a ".repeat(170));
    assert_shows(&driver, "30 left");
    assert_shows(driver.keys(&"a ".repeat(31)), "Full, at 200 characters");
    assert_shows(driver.keys("enter"), "You said: aaa");
    assert_shows(driver.keys("shift-c"), "│  You:");
}
