//! Animation, scrolling, the replay, saving, and how little is sent to the terminal.

use monster_hunt::session::Command;
use monster_hunt::store::folders::Folders;
use monster_hunt::tui::Input;
use monster_hunt::tui::battle::ReplayScreen;

use crate::*;

#[test]
fn the_creatures_phase_takes_at_most_three_seconds_and_then_all_is_idle() {
    let mut driver = Driver::new(BattleScreen::new(Seat::new(built_in("reference", 1))));
    for _ in 0..4 {
        assert_shows(&driver, "Enter Skip");
        driver.wait(Duration::from_secs(3));
        assert_hides(&driver, "Enter Skip");
        assert!(driver.is_idle());
        driver.keys("e y");
    }
}

#[test]
fn the_key_that_skips_gives_no_order_and_the_end_is_the_same() {
    let start = || Driver::new(BattleScreen::new(Seat::new(built_in("reference", 1))));
    let (mut watched, mut skipped) = (start(), start());
    assert_eq!(skipped.keys("e").text(), watched.wait(A_WHILE).text());
}

#[test]
fn the_briefing_gives_way_to_an_arrow_key() {
    let mut driver = play(built_in("first-contact", 1));
    assert_shows(&driver, "Your goal");
    let (x, y) = cursor(&driver);
    assert_eq!(cursor(driver.keys("right")), (x + 1, y));
    assert_hides(&driver, "Your goal");
}

#[test]
fn a_cursor_key_sends_under_250_bytes() {
    let mut driver = play(built_in("reference", 1));
    for key in ["right", "left", "right", "right", "right", "down", "up"] {
        assert!(driver.keys(key).output().len() < 250, "{}", driver.output().escape_ascii());
    }
}

#[test]
fn a_large_map_scrolls_by_cursor_wheel_and_drag_and_marks_threats_beyond_it() {
    let rows = format!("\"{}\",", ".".repeat(120)).repeat(90);
    let mut driver = play(setup(&format!(
        r#"Scenario(name: "Plain", fog: false, map: [{rows}], sides: [
            (name: "Army", squads: [(name: "Able", at: (2, 2), units: [(kind: "leader")])]),
            (name: "Monsters", wakes: 9, creatures: [(kind: "giant ant", at: (100, 4))])])"#
    )));
    assert_eq!(marks(&driver, (41, 4)), "a►");
    assert_shows(&driver, "▀▀▀▀");
    let corner = |driver: &mut Driver| cursor(driver.hover(0, 1));
    assert_eq!(corner(driver.input(Input::Wheel { at: (9, 9).into(), by: 1 })), (0, 3));
    driver.keys("1").input(Input::Click((40, 20).into())).input(Input::Drag((20, 15).into()));
    assert_eq!(corner(driver.input(Input::Release((20, 15).into()))), (10, 5));
    assert_shows(&driver, "ready");
    assert_eq!(marks(driver.keys("tab"), (100, 4)).chars().next(), Some('a'));
}

#[test]
fn a_replay_steps_goes_back_jumps_and_plays() {
    let mut game = Seat::new(built_in("reference", 1));
    for _ in 0..3 {
        game.play_on();
        game.submit(Command::AutoPhase).unwrap();
    }
    let mut driver = settle(Driver::new(ReplayScreen::new(game)));
    assert_shows(&driver, "as Army saw it");
    assert_hides(&driver, "Whose eyes");
    let start = driver.text();
    assert_ne!(driver.keys("right right").text(), start);
    assert_shows(driver.keys("left left"), "(0%)");
    assert_shows(driver.keys("t").type_text("9").keys("enter"), "from 1 to 4");
    assert_shows(driver.keys("backspace 3 enter"), "Turn 3 of");
    assert_shows(driver.keys("up"), "Turn 2 of");
    assert_shows(driver.keys("space").wait(100 * A_WHILE), "100%");
    assert!(driver.is_idle());
}

#[test]
fn a_failed_autosave_is_shown_and_play_goes_on() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("saves"), "in the way").unwrap();
    let screen = BattleScreen::new(Seat::new(built_in("reference", 1)));
    let mut driver = Driver::with_folders(screen, Folders::under(home.path()));
    // The write is on a thread of its own.
    for _ in 0..3_000 {
        if !driver.hover(0, 0).shows("Autosave failed") {
            std::thread::sleep(Duration::from_millis(10));
        } else {
            return assert_shows(driver.keys("1 e y").wait(A_WHILE), "Turn 2");
        }
    }
    panic!("no warning:\n{}", driver.text());
}

#[test]
fn wide_names_keep_the_columns_straight() {
    let squad =
        r#"(name: "第一小隊のみなさん", at: (5, 5), units: [(kind: "leader", name: "Zoë山田")])"#;
    let driver = play(field(
        &format!(r#"{squad}, (name: "B", at: (5, 8), units: [(kind: "tank")])"#),
        r#"(kind: "blob", at: (20, 4))"#,
    ));
    let at = driver.find("ready").unwrap();
    assert_eq!(driver.buffer()[(at.x, at.y + 1)].symbol(), "r");
}
