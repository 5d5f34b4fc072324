//! The arrows, and the losses to expect.

use monster_hunt::engine::grid::Cell;
use monster_hunt::engine::model::Start;
use monster_hunt::store::settings::ThemeName;

use crate::*;

/// Okafor at 8,5, and a wolf 14" east that wakes for the next phase. It charges eight times in
/// nine, and its bite needs 6: 0.64 men.
fn wolf() -> Setup {
    let rows = format!("\"{}\",", ".".repeat(24)).repeat(12);
    setup(&format!(
        r#"Scenario(name: "Field", fog: false, map: [{rows}], sides: [
            (name: "Army", squads: [(name: "Able", at: (8, 5), units: [
                (kind: "infantry", name: "Okafor", at: (8, 5)),
            ])]),
            (name: "Monsters", wakes: 2, creatures: [(kind: "dire wolf", at: (22, 5), hp: 1, dv: 0)]),
        ])"#
    ))
}

fn row(driver: &Driver, with: &str) -> String {
    assert_shows(driver, with);
    driver.text().lines().find(|line| line.contains(with)).unwrap().to_owned()
}

/// Each figure of the row of losses is right, to its rounding and its sampling error.
#[track_caller]
fn assert_losses(driver: &Driver, expected: &[f64]) {
    let row = row(driver, "Losses if you end");
    let shown = row.rsplit('≈').next().unwrap().split(" → ").map(|it| it.parse::<f64>().unwrap());
    let errors: Vec<_> = shown.zip(expected).map(|(it, expected)| (it - expected).abs()).collect();
    assert!(errors.len() == expected.len() && errors.iter().all(|&it| it < 0.08), "{row}");
}

#[test]
fn an_arrow_runs_from_the_wolf_to_its_victim_with_its_chance() {
    let mut driver = play(wolf());
    let arrow = row(&driver, "●×◄───");
    assert!(arrow.contains("─89%") && arrow.contains("───w"), "{arrow}");
    assert_shows(&driver, "≈89% attacks Okafor,");
    assert_shows(&driver, "≈11% halts");
    assert_hides(driver.keys("p"), "◄─");
    assert_eq!(marks(&driver, (8, 5)), "● ");
    assert_shows(driver.keys("p"), "●×◄───");
    assert!(driver.is_idle());
}

#[test]
fn the_losses_are_in_view_in_the_smallest_window_whatever_is_pointed_at() {
    let mut driver = play(wolf());
    driver.resize(80, 24);
    for keys in ["", "1", "right", "tab", "c t v"] {
        assert_losses(driver.keys(keys), &[0.64]);
        assert_shows(&driver, "Most at risk: Okafor");
    }
}

#[test]
fn a_preview_shows_the_losses_afterwards_beside_the_present_ones() {
    let mut driver = play(wolf());
    // He kills it 15 times in 36. If he misses, it charges 76 times in 81: 0.40 men.
    assert_losses(driver.keys("1 tab"), &[0.64, 0.40]);
    // At 17" he is beyond its fast move.
    assert_losses(driver.keys("esc left left left"), &[0.64, 0.0]);
    assert_shows(&driver, "Nobody is at risk.");
    assert_hides(&driver, "×");
    assert!(row(driver.keys("enter esc esc"), "Losses if you end").ends_with("≈0"));
}

#[test]
fn it_reads_in_ascii() {
    let mut driver = play(wolf());
    driver.configure(|it| it.theme = ThemeName::Ascii).resize(100, 30);
    let mut terminal = vt100::Parser::new(30.try_into().unwrap(), 100.try_into().unwrap(), 0);
    terminal.process(driver.output());
    let screen = terminal.screen().contents();
    for text in ["ix<---", "-89%", "- ~0.", "~89% attacks Okafor"] {
        assert!(screen.contains(text), "no {text} in\n{screen}");
    }
}

#[test]
fn each_of_two_players_has_an_outlook_of_their_own() {
    let mut driver = play(everyone(wolf()));
    // The wolf sleeps, so its player can only end the phase.
    assert_hides(&driver, "≈");
    assert_shows(driver.keys("space"), "Most at risk: Wolf");
    assert_shows(&driver, "You could lose");
    driver.keys("e");
    while !driver.shows("Lift the curtain") {
        assert_hides(driver.keys("enter"), "≈");
    }
    assert_shows(driver.keys("space").wait(A_WHILE), "Most at risk: Okafor");
    assert_hides(&driver, "Most at risk: Wolf");
}

#[test]
fn ending_the_turn_asks_only_if_something_worth_doing_is_left() {
    let asks = |dv: u8, keys: &str| {
        let man = r#"(name: "Able", at: (2, 5), units: [(kind: "leader", at: (2, 5))])"#;
        let wolf = format!(r#"(kind: "dire wolf", at: (16, 5), hp: 9, dv: {dv}, facing: West)"#);
        play(field(man, &wolf)).keys(keys).keys("e").shows("End the turn?")
    };
    // At medium range he needs 8 and the DV.
    assert!(asks(3, "1 right enter"), "a shot of 8% is left");
    assert!(!asks(4, "1 right enter"), "a shot of 3% is left");
    assert!(asks(4, ""), "he has done nothing");
    assert!(!asks(0, "1 tab enter"), "he has chosen to stand and fire");
}

#[test]
fn two_that_only_move_side_by_side_share_a_line_and_keep_a_head_each() {
    // Beyond their fast move, ambushers come 10" nearer unless both dice fail.
    let man = r#"(name: "Able", at: (1, 5), units: [(kind: "leader", at: (1, 5))])"#;
    let spiders = r#"(kind: "giant spider", at: (28, 4)), (kind: "giant spider", at: (28, 7))"#;
    let mut driver = play(waking(field(man, spiders)));
    let count =
        |driver: &Driver, signs: &str| driver.text().matches(|it| signs.contains(it)).count();
    let (heads, chances) = (count(&driver, "◄▲▼"), count(&driver, "%"));
    driver.keys("p");
    assert_eq!((heads - count(&driver, "◄▲▼"), chances - count(&driver, "%")), (2, 1));
}

#[test]
fn the_cone_of_a_breath_is_drawn_over_all_whom_it_would_take_in() {
    let rows = format!("\"{}\",", ".".repeat(24)).repeat(12);
    let mut driver = play(setup(&format!(
        r#"Scenario(name: "Field", fog: false, map: [{rows}],
        creature_kinds: [(name: "drake", subclass: Stalker, rep: 6, size: Man, move: 1, dv: 0, hp: 9,
            reactions: "blind",
            attacks: [(name: "breath", needs: 8, range: 8, damage: "1d6", cone: true)])],
        reaction_tables: [(name: "blind", like: "lost lands",
            in_sight: [(passed: [2], who: [Stalker], does: CarryOn)])],
        sides: [
            (name: "Army", squads: [(name: "Able", at: (12, 5), units: [(kind: "infantry", at: (12, 5))])]),
            (name: "Monsters", wakes: 2, creatures: [(kind: "drake", at: (17, 5), goal: "west edge")]),
        ])"#
    )));
    driver.configure(|it| it.theme = ThemeName::Mono);
    // It steps to 16,4. Six inches out, the cone is six wide, and its middle is between rows 5 and 6.
    let is_marked = |driver: &Driver, cell| marks(driver, cell).ends_with('×');
    let cells = [(10, 4), (10, 7), (10, 1), (19, 5)];
    assert_eq!(cells.map(|it| is_marked(&driver, it)), [true, true, false, false]);
    assert!(!is_marked(driver.keys("p"), (10, 4)));
}

#[test]
fn closing_on_an_enemy_is_judged_with_the_volley_that_follows() {
    // At point blank his shot needs 4, and misses 3 times in 36. Without it he would lose 0.64.
    let mut setup = wolf();
    let scenario = Arc::make_mut(&mut setup.scenario);
    scenario.figures[1].start = Start::At(Cell::new(13, 5));
    let mut driver = play(setup);
    let row = row(driver.keys("1 tab m"), "Losses");
    let after: f64 = row.rsplit(" → ").next().unwrap().trim().parse().unwrap();
    assert!(after < 0.15, "{row}");
}

#[test]
fn creatures_share_a_row_only_while_the_order_in_hand_gives_them_one_fate() {
    let ant = |at| format!(r#"(kind: "giant ant", at: {at:?}, hp: 4, asleep: true),"#);
    let ants = [(7, 5), (7, 6), (25, 1), (25, 2), (25, 3)].map(ant).concat();
    let mut driver = play(setup(&format!(
        r#"Scenario(name: "Ants", fieldcraft: true, fog: false, map: {:?}, sides: [
            (name: "Army", squads: [(name: "Able", at: (2, 5), gear: [(kind: "dynamite")],
                units: [(kind: "leader", at: (2, 5))])]),
            (name: "Monsters", creatures: [{ants}])])"#,
        vec![".".repeat(30); 12]
    )));
    assert_shows(&driver, "5 Giant ants");
    // The blast is 4d6, and covers only the two that are near.
    assert_shows(driver.keys("1 shift-d"), "3 Giant ants");
    assert_hides(&driver, "5 Giant ants");
    assert_hides(&driver, "4 Giant ants");
}
