//! The far view's marks, flags, pictures and colours, and what the panel shows beside it.

use monster_hunt::store::settings::{Colours, ThemeName};

use crate::*;

const ABLE: &str = r#"(name: "Able", at: (3, 3), units: [
    (kind: "leader", at: (3, 3)), (kind: "infantry", at: (3, 4)), (kind: "law", at: (3, 5)),
    (kind: "machine gun", at: (3, 6)), (kind: "mortar", at: (3, 7)), (kind: "jeep", at: (3, 8))])"#;
const MAMMOTH: &str = r#"(kind: "mammoth", at: (20, 5), facing: West)"#;

fn column(driver: &Driver, rows: std::ops::RangeInclusive<i16>) -> String {
    rows.map(|y| marks(driver, (3, y))).collect()
}

#[test]
fn a_soldier_is_one_mark_and_a_squad_has_one_flag_as_on_the_roster() {
    let driver = play(field(ABLE, MAMMOTH));
    assert_eq!(column(&driver, 2..=8), " 1★ ● ◆ ■ ▲ ▬▬");
    assert_shows(&driver, "★●◆■▲▬");
}

#[test]
fn a_large_beast_is_a_picture_under_its_name() {
    let driver = play(field(ABLE, MAMMOTH));
    assert_eq!([(20, 4), (20, 5), (21, 6)].map(|at| marks(&driver, at)), ["Ma", "▀▀", "▀▀"]);
    assert_shows(&driver, "Mammoth ◄");
}

#[test]
fn mono_ascii_and_sixteen_colours_keep_their_letters() {
    for (theme, colours) in [
        (ThemeName::Mono, Colours::Auto),
        (ThemeName::Ascii, Colours::TrueColour),
        (ThemeName::Dark, Colours::Ansi16),
    ] {
        let mut driver = play(field(ABLE, MAMMOTH));
        driver.configure(|it| (it.theme, it.colours) = (theme, colours));
        assert_eq!(column(&driver, 3..=8), "L1i1b1M1m1j1");
        assert_eq!(marks(&driver, (20, 5)), "Ma");
    }
}

#[test]
fn the_panel_has_a_portrait_where_there_is_room() {
    let mut driver = play(field(ABLE, MAMMOTH));
    let rows = |driver: &Driver| driver.text().matches(&"▀".repeat(29)).count();
    assert_eq!(rows(&driver), 0);
    let (x, y) = spot(&driver, (20, 5));
    assert_eq!(rows(driver.hover(x, y)), 10, "{}", driver.text());
    assert_eq!(rows(driver.configure(|it| it.theme = ThemeName::Mono)), 0);
}

#[test]
fn the_list_of_enemies_leads_with_the_most_dangerous() {
    // Both can reach the squad. The wolf is nearer and bites for 1d6, the T. rex for 4d6.
    let beasts = r#"(kind: "dire wolf", at: (6, 1)), (kind: "tyrannosaurus rex", at: (9, 6))"#;
    let mut driver = play(waking(field(ABLE, beasts)));
    let text = driver.resize(80, 24).text();
    let first = text.lines().skip_while(|line| !line.contains("In sight")).nth(1).unwrap();
    assert!(first.contains("TR T. rex"), "{text}");
}

#[test]
fn the_view_does_not_come_to_rest_on_empty_ground() {
    let rows = format!("\"{}\",", ".".repeat(120)).repeat(12);
    let mut driver = play(setup(&format!(
        r#"Scenario(name: "Plain", fog: false, map: [{rows}], sides: [
            (name: "Army", squads: [{ABLE}]), (name: "Monsters", wakes: 9, creatures: [{MAMMOTH}]),
        ])"#
    )));
    assert_hides(driver.keys(&"shift-right ".repeat(25)), "Mammoth ◄");
    assert_shows(driver.resize(80, 24), "Mammoth ◄");
}

#[test]
fn an_objective_off_the_screen_is_marked_at_its_edge_and_on_the_overview() {
    let rows = format!("\"{}\",", ".".repeat(70)).repeat(12);
    let mut driver = play(setup(&format!(
        r#"Scenario(name: "Escape", fog: false, map: [{rows}], sides: [
            (name: "Army", objectives: [Reach(zone: "east edge")], squads: [{ABLE}]),
            (name: "Monsters", wakes: 9, creatures: [{MAMMOTH}]),
        ])"#
    )));
    assert_shows(driver.resize(80, 24), "► East edge");
    assert_shows(driver.configure(|it| it.theme = ThemeName::Mono).keys("z"), "□");
}

#[test]
fn the_brackets_round_a_beast_cut_no_name() {
    // With no room above, its name stands beside it.
    let mut driver = play(field(ABLE, &MAMMOTH.replace("(20, 5)", "(20, 0)")));
    assert_shows(driver.keys("1 tab"), "┗");
    assert_shows(&driver, "Mammoth ◄");
}

#[test]
fn a_hit_is_never_written_into_the_chance_of_a_path() {
    const TANK: &str = r#"(name: "Able", at: (12, 1), units: [(kind: "tank", at: (12, 1))])"#;
    for at in [(11, 6), (12, 7), (13, 8), (11, 9), (16, 6), (8, 6)] {
        let ant = format!(r#"(kind: "giant ant", at: {at:?}, hp: 90, dv: 0)"#);
        let mut driver = play(waking(field(TANK, &ant)).dice([6, 6, 4, 4, 4]));
        let text = driver.keys("1 tab enter").wait(A_WHILE).text();
        let map = Vec::from_iter(text.lines().map(|row| String::from_iter(row.chars().take(85))));
        let (_, after) = map.iter().find_map(|row| row.split_once("-10")).expect(&text);
        assert!(!after.chars().take(3).any(|it| it.is_ascii_digit() || it == '%'), "{text}");
    }
}
