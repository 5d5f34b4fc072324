//! What a stranger needs from the screen in order to follow the battle.

use monster_hunt::store::settings::ThemeName;

use crate::*;

const ABLE: &str =
    r#"(name: "Able", at: (3, 5), units: [(kind: "leader"), (kind: "infantry", count: 4)])"#;
const ANT: &str = r#"(kind: "giant ant", at: (15, 5), hp: 30)"#;

#[test]
fn a_volley_that_armour_must_turn_says_so() {
    let mut driver = play(field(ABLE, r#"(kind: "glyptodon", at: (10, 5))"#));
    assert_shows(driver.keys("1 tab"), "Its armour turns every hit.");
    assert_hides(&driver, "Damage 0.0");
}

#[test]
fn a_refusal_that_is_true_of_the_whole_squad_names_the_squad() {
    let mut driver = play(field(ABLE, ANT));
    assert_shows(driver.keys("1 d"), "Able is not in a vehicle.");
    assert_shows(driver.keys("tab enter tab"), "Able has already attacked");
}

#[test]
fn the_smallest_log_ends_with_what_the_volley_came_to() {
    let mut driver = play(field(ABLE, ANT));
    assert_shows(driver.resize(80, 24).keys("1 tab enter"), "Able's volley: ");
}

#[test]
fn an_overlay_is_named_while_it_is_on_even_in_the_smallest_panel() {
    let mut driver = play(field(ABLE, ANT));
    driver.resize(80, 24).keys("1 tab");
    for (key, name) in
        [("t", "in enemy reach"), ("v", "hidden from cursor"), ("c", "2+ holds  17%")]
    {
        assert_shows(driver.keys(key), name);
        assert_shows(&driver, &format!("{key} hides"));
        assert_hides(driver.keys(key), name);
    }
    assert_shows(driver.keys("shift-r"), "Esc Drop ruler");
}

#[test]
fn deployment_explains_itself_before_a_squad_is_picked() {
    let mut driver = play(built_in("dry-creek", 1));
    assert_hides(&driver, "All have acted");
    assert_shows(driver.keys("enter"), "Set out your force");
    assert_shows(&driver, "Village");
}

#[test]
fn a_briefing_gives_both_goals_and_says_whose_it_is() {
    let (army, monsters) =
        (built_in("dry-creek", 1), built_in("dry-creek", 1).seating(&[SideId(1)]));
    let driver = play(army);
    assert_shows(&driver, "Your goal  Kill T. rex");
    assert_shows(&driver, "Their goal Get T. rex to the village");
    assert_hides(&driver, "has been told");
    assert_shows(&play(monsters), "The other side, Army, has been told this:");
}

#[test]
fn the_rulebook_has_the_kinds_that_a_scenario_adds_or_changes() {
    let rows = format!("\"{}\",", ".".repeat(30)).repeat(12);
    let mut driver = play(setup(&format!(
        r#"Scenario(name: "Moths", fog: false, map: [{rows}],
            creature_kinds: [
                (name: "giant ant", move: 7, fast_move: 7),
                (name: "moth", subclass: Grazer, move: 3, hp: 6, description: "Drawn to lamps."),
            ],
            sides: [
                (name: "Army", squads: [{ABLE}]),
                (name: "Monsters", wakes: 9, creatures: [{ANT}, (kind: "moth", at: (20, 2))]),
            ])"#
    )));
    driver.keys("q").click_on("Rulebook");
    assert_shows(&driver, "• Giant ant");
    assert_shows(&driver, "• Moth");
    assert_hides(&driver, "• Infantry");
    assert_shows(driver.keys("/").type_text("moth"), "Drawn to lamps.");
    assert_shows(driver.keys("esc esc 1 tab q").click_on("Rulebook"), "move 7\"");
}

#[test]
fn help_gives_the_squad_keys_one_row_and_explains_the_numbers() {
    let mut driver = play(field(ABLE, ANT));
    assert_shows(driver.keys("?"), "1 to 9");
    assert_shows(&driver, "defence value");
    assert_hides(&driver, "Pick number 2");
}

#[test]
fn a_verdict_is_in_large_letters_wherever_there_are_blocks_to_draw_them() {
    let mut driver = play(field(ABLE, ANT));
    driver.keys("q").click_on("Concede").keys("y");
    assert_shows(driver.configure(|settings| settings.theme = ThemeName::Mono), "█▀▄ █▀▀");
    assert_hides(driver.configure(|settings| settings.theme = ThemeName::Ascii), "█▀▄ █▀▀");
}

#[test]
fn those_who_reach_their_goal_are_no_loss_of_strength() {
    let rows = format!("\"{}\",", ".".repeat(30)).repeat(12);
    let mut driver = play(setup(&format!(
        r#"Scenario(name: "Escape", map: [{rows}], sides: [
            (name: "Army", objectives: [Reach(zone: "west edge")], squads: [
                (name: "Able", at: (2, 5), units: [(kind: "leader")]),
            ]),
            (name: "Monsters", wakes: 9, creatures: [{ANT}]),
        ])"#
    )));
    assert_shows(driver.keys("1 shift-left enter"), "Army  100% left");
}
