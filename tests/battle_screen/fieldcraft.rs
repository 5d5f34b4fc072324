//! Fieldcraft on the screen: its keys, where it aims, and what the map and the panel show.

use std::time::Duration;

use monster_hunt::engine::dice::Seeded;
use monster_hunt::narrate::Detail;
use monster_hunt::session::Setup;
use monster_hunt::store::settings::{Animation, ThemeName};
use monster_hunt::tui::Driver;

use super::{A_WHILE, assert_hides, assert_shows, click, cursor, everyone, marks, play, setup};

pub const WOLF: &str = r#"(kind: "dire wolf", name: "Tom", at: (22, 6), hp: 6, dv: 0)"#;

/// Able and Baker at x 4, with grass from 8,0 to 11,2. The creatures wake on turn 2, downwind.
pub fn field(creatures: &str) -> Setup {
    let mut map = vec![".".repeat(30); 14];
    map[..3].iter_mut().for_each(|row| row.replace_range(8..12, ",,,,"));
    setup(&format!(
        r#"Scenario(name: "Field", fog: false, fieldcraft: true, wind: East, map: {map:?}, sides: [
        (name: "Army", squads: [
            (name: "Able", at: (4, 5), gear: [(kind: "bait", count: 2), (kind: "flare")], units: [
                (kind: "leader", name: "Reyes", at: (4, 5)),
                (kind: "infantry", name: "Okafor", at: (4, 6))]),
            (name: "Baker", at: (4, 8), gear: [(kind: "dynamite"), (kind: "trap")], units: [
                (kind: "leader", name: "Levy", at: (4, 8)),
                (kind: "infantry", name: "Ito", at: (4, 7))])]),
        (name: "Monsters", wakes: 2, creatures: [{creatures}])])"#
    ))
}

fn in_mono(setup: Setup) -> Driver {
    let mut driver = play(setup);
    driver.configure(|settings| settings.theme = ThemeName::Mono);
    driver
}

#[test]
fn bait_and_dynamite_on_it_take_three_keys_each() {
    let mut driver = play(field(WOLF));
    assert_shows(&driver, "Wind →E");
    assert_shows(driver.keys("1"), "Bait ×2");
    // Six inches from Okafor, straight towards the wolf.
    assert_eq!(cursor(driver.keys("shift-m").wait(A_WHILE)), (10, 6));
    assert_shows(&driver, "Tom will smell it: ≈89% feeds");
    assert_shows(driver.keys("enter"), "Bait ×1");
    assert_eq!(marks(&driver, (10, 6)), "%●");
    assert_eq!(cursor(driver.keys("2 shift-d")), (10, 6));
    assert_eq!(marks(driver.keys("enter"), (10, 6)), "■!");
    // Neither has moved, but both are done, so ending asks nothing.
    driver.keys("e").wait(A_WHILE);
    assert_hides(&driver, "End the turn?");
    assert_shows(&driver, "Tom, turn 2, by a blast");
}

#[test]
fn a_trick_can_be_played_by_mouse_and_undone() {
    let mut driver = play(field(WOLF));
    click(&mut driver, (4, 7)).click_on("stop one dead");
    assert_shows(click(&mut driver, (9, 7)), "Ito lays the trap");
    assert_eq!([(8, 7), (9, 7)].map(|at| marks(&driver, at)), ["● ", "><"]);
    assert_eq!(marks(driver.keys("u"), (4, 7)), "● ");
    assert_ne!(marks(&driver, (9, 7)), "><");
}

#[test]
fn own_men_by_a_fuse_are_asked_about_three_times_over() {
    let mut driver = play(field(WOLF));
    driver.keys("2 shift-d");
    assert_shows(click(&mut driver, (5, 9)), "Throw dynamite?");
    assert_shows(driver.keys("y e"), "The blast will catch Levy.");
    driver.keys("n 1 s s");
    assert_shows(click(&mut driver, (6, 9)), "Move?");
    assert_shows(&driver, "The blast will catch Okafor.");
}

#[test]
fn fire_its_spread_and_its_ash_show_without_colour() {
    let mut driver = in_mono(field(&WOLF.replace("dire wolf", "glyptodon")));
    click(driver.keys("1 *"), (8, 1)).keys("esc");
    let sign = |driver: &Driver, at| marks(driver, at).chars().last().unwrap();
    assert_eq!(marks(&driver, (9, 1)), "\"&", "the grass still shows");
    assert_eq!([(10, 1), (11, 1), (12, 1)].map(|at| sign(&driver, at)), ['\'', '\'', ' ']);
    // Lit on turn 1, it burns out as turn 3 ends.
    for beyond_the_grass in ['@', '@', ' '] {
        driver.keys("e y").wait(A_WHILE).keys("esc");
        assert_eq!(sign(&driver, (13, 1)), beyond_the_grass);
    }
    assert_eq!(marks(&driver, (9, 1)), "._");
    assert_shows(super::hover(&mut driver, (9, 1)), "Open ground");
}

#[test]
fn a_move_that_watchers_fire_into_is_one_line_of_the_log() {
    let rex = r#"(kind: "tyrannosaurus rex", at: (14, 5), hp: 100)"#;
    let mut driver = play(everyone(field(rex)));
    driver.configure(|settings| settings.log = Detail::Dice);
    driver.keys("space e y").wait(A_WHILE).keys("enter space").wait(A_WHILE);
    assert_shows(driver.keys("1 y enter 2 y enter"), "on watch");
    assert_eq!(marks(&driver, (4, 6)), "●►");
    driver.keys("e").wait(A_WHILE).keys("enter space").wait(A_WHILE).keys("1");
    click(&mut driver, (7, 6));
    let log = driver.text();
    assert_eq!(
        (log.matches(", on watch, fires").count(), log.matches("\" west").count()),
        (4, 1),
        "{log}"
    );
}

#[test]
fn a_creature_roars_in_three_keys() {
    let mut driver = play(everyone(field(&WOLF.replace("(22, 6)", "(12, 6)"))));
    // It sleeps through the first turn.
    for _ in 0..2 {
        driver.keys("space e y").wait(A_WHILE).keys("enter").wait(A_WHILE);
    }
    assert_shows(driver.keys("space").wait(A_WHILE).keys("1 !"), "Shaken: ");
    assert_shows(&driver, "Tom howls instead of attacking");
    assert_shows(driver.keys("enter"), "Tom howls!");
    assert_shows(driver.keys("1"), "Howl in ");
}

#[test]
fn a_throw_is_seen_in_flight() {
    let mut driver = play(field(WOLF));
    driver.configure(|settings| settings.animation = Animation::Normal);
    click(driver.keys("1 shift-m"), (10, 6)).wait(Duration::from_millis(200));
    assert!(driver.shows("••") && !driver.shows("%●"), "{}", driver.text());
    assert_shows(driver.wait(A_WHILE), "%●");
}

#[test]
fn a_shout_a_blast_and_new_fire_are_each_seen_to_happen() {
    let is_seen = |keys: &str, sign: &str| {
        let mut driver = play(field(&WOLF.replace("dire wolf", "glyptodon")));
        click(driver.keys("2 shift-d"), (10, 7)).keys("- 1");
        driver.configure(|settings| settings.animation = Animation::Normal);
        assert_hides(driver.keys(keys), sign);
        driver.keys("enter");
        (0..60).any(|_| driver.wait(Duration::from_millis(40)).shows(sign))
    };
    assert!(is_seen("!", "····"));
    assert!(is_seen("e up", "******"));
    assert!(is_seen("* shift-up shift-right up", "▒▒"));
}

#[test]
fn the_panel_tells_of_close_order_and_of_what_lies_under_the_cursor() {
    let mut driver = play(field(WOLF));
    assert_shows(driver.keys("1"), "Close order: 2 dice, rally 3+");
    click(driver.keys("s s"), (4, 11)).keys("1");
    assert_shows(&driver, "Unsteady: 1 die");
    click(driver.keys("shift-m"), (8, 5));
    assert_shows(super::hover(&mut driver, (8, 5)), "Bait. Enough for 2 turns");
}

#[test]
fn any_run_of_trick_keys_is_safe_for_either_side() {
    let keys =
        "1 2 y ! shift-m * shift-t shift-d tab backtab enter enter enter left down w s u e space";
    let keys = Vec::from_iter(keys.split(' '));
    for seed in 0..2 {
        let setup = Setup { seed, real_dice: seed == 1, ..everyone(field(WOLF)) };
        let (mut driver, mut dice) = (play(setup), Seeded::new(seed));
        driver.resize(80, 24);
        let mut has_aimed = false;
        for _ in 0..150 {
            let key = if driver.shows("Throw for me") { "tab" } else { dice.pick(&keys).unwrap() };
            has_aimed |= driver.keys(key).wait(A_WHILE).shows("Esc Cancel");
        }
        assert!(has_aimed && driver.is_idle(), "{}", driver.text());
    }
}

#[test]
fn a_shout_aimed_at_the_ground_walks_a_man_there_first() {
    let mut driver = in_mono(field(WOLF));
    // Okafor stands at 4,6, and goes before his leader.
    assert_shows(driver.keys("1 ! right right right"), "Okafor walks out and shouts");
    let before = marks(&driver, (4, 5));
    assert_shows(driver.keys("enter").wait(A_WHILE), "Okafor shouts");
    assert_eq!(marks(&driver, (4, 5)), before);
    assert!(marks(&driver, (7, 6)).starts_with('i'));
    assert_shows(play(field(WOLF)).keys("1 ! shift-right shift-right"), "moves 6\"");
}
