//! Previews, offers and sentences that must say only what the rules will do.

use monster_hunt::engine::model::{FigureId, Order};

use crate::fieldcraft::{WOLF, field as with_gear};
use crate::*;

/// A screen's words, whatever row of the panel they wrap on to.
pub fn panel(driver: &Driver) -> String {
    let text = driver.text();
    let rows = text.lines().map(|row| row.chars().skip(85).collect::<String>());
    rows.collect::<Vec<_>>().join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub fn assert_says(driver: &Driver, words: &str) {
    assert!(panel(driver).contains(words), "no {words:?} in the panel:\n{}", driver.text());
}

#[test]
fn a_roar_warns_of_ones_own_other_kinds_and_their_orders_say_that_they_may_disobey() {
    let rex = r#"(kind: "tyrannosaurus rex", name: "Rex", at: (24, 10), hp: 100)"#;
    let mut setup = with_gear(&format!("{rex}, {}", WOLF.replace("(22, 6)", "(12, 6)")));
    Arc::make_mut(&mut setup.scenario).sides[1].wakes = Turn(1);
    let mut driver = play(setup.seating(&[SideId(1)]));
    assert_hides(driver.keys("2 tab").wait(A_WHILE), "disobey");
    assert_says(driver.keys("1 !").wait(A_WHILE), "Your own Tom will hear it too");
    // At REP 4 it charges 8 times in 9 and else halts, and fails to keep command 5 times in 9.
    let warning = "Tom may disobey, on hearing Rex: 49% charges Rex, 6% halts.";
    assert_says(driver.keys("enter 2 tab").wait(A_WHILE), warning);
    assert_says(driver.keys("2 up").wait(A_WHILE), warning);
}

#[test]
fn bait_that_has_been_eaten_is_no_lure_to_break() {
    let fields = r#"fog: false, fieldcraft: true, meat: [(at: (14, 5), turns: 1)]"#;
    let rows = vec![".".repeat(30); 12];
    let setup = setup(&format!(
        r#"Scenario(name: "Meal", {fields}, map: {rows:?}, sides: [
        (name: "Army", squads: [(name: "Able", at: (2, 5), units: [(kind: "leader")])]),
        (name: "Monsters", creatures: [(kind: "dire wolf", at: (16, 5))])])"#
    ));
    let (mut seat, mut warned) = (Seat::new(setup.dice([1; 40])), Vec::new());
    for _ in 0..2 {
        seat.play_on();
        warned.push(seat.planner().would_break_lure(&[FigureId(0)], FigureId(1)));
        seat.submit(Order::End).unwrap();
    }
    assert_eq!(seat.view().things().count(), 0);
    assert_eq!(warned.last(), Some(&false), "{warned:?}");
}

#[test]
fn a_beast_that_is_charging_someone_nearer_is_not_said_to_be_out_of_earshot() {
    let wolf = WOLF.replace("(22, 6)", "(26, 3)");
    let mut driver = play(with_gear(&wolf).dice([1; 16]));
    assert_shows(driver.keys("1 tab enter").wait(A_WHILE).keys("e y").wait(A_WHILE), "charging");
    assert_says(driver.keys("2 !").wait(A_WHILE), "will not heed it while charging someone nearer");
    assert_hides(&driver, "From nearer");
}

#[test]
fn a_throw_that_is_out_of_range_counts_the_walk() {
    let mut driver = play(with_gear(WOLF));
    // Okafor walks 6" from 4,6, and throws 6".
    assert_says(hover(driver.keys("1 shift-m"), (17, 6)), "12\" with a walk. Aim 1\" nearer.");
}

#[test]
fn the_orders_menu_takes_the_keys_that_it_lists() {
    let mut driver = play(with_gear(WOLF));
    assert_shows(driver.keys("1 o shift-a"), "The rest of the battle");
}

#[test]
fn the_key_that_aims_passes_over_what_cannot_be_hit() {
    let creatures = r#"(kind: "dire wolf", at: (29, 11)), (kind: "horse", at: (9, 5))"#;
    let mut driver =
        play(field(r#"(name: "Able", at: (2, 5), units: [(kind: "infantry")])"#, creatures));
    assert_eq!(cursor(driver.keys("1 f")), (9, 5));
}

#[test]
fn a_watch_faces_first_those_who_are_about_to_win() {
    let rows = vec![".".repeat(30); 20];
    let setup = setup(&format!(
        r#"Scenario(name: "Run", fog: false, fieldcraft: true, map: {rows:?},
        zones: [(name: "the gate", from: (9, 15), to: (11, 17))], sides: [
        (name: "Army", squads: [(name: "Able", at: (10, 10), units: [(kind: "infantry", count: 4)])]),
        (name: "Monsters", wakes: 2, objectives: [Reach(zone: "the gate", who: ["Runner"])],
        creatures: [(kind: "dire wolf", at: (10, 3)),
            (kind: "hare", name: "Runner", at: (16, 15), hp: 1, dv: 0, goal: "the gate")])],
        creature_kinds: [(name: "hare", like: "dire wolf", reactions: "single-minded")],
        reaction_tables: [(name: "single-minded", like: "lost lands",
            in_sight: [(passed: [2, 1, 0], who: [Stalker], does: CarryOn)])])"#
    ));
    let mut driver = play(setup);
    assert_shows(&driver, "Defeat if you end");
    assert!(cursor(driver.keys("1 y")).1 > 10, "{}", driver.text());
}
