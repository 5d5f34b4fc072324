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
    assert_shows(driver.resize(80, 24).keys("1 tab enter"), "Able fires at Ant: ");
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
    assert_shows(driver.resize(120, 60).keys("?"), "1 to 9");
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

/// A wolf of the player's, 3" from a sleeping aurochs and facing away from it.
fn as_a_wolf() -> Driver {
    let rows = format!("\"{}\",", ".".repeat(30)).repeat(12);
    play(setup(&format!(
        r#"Scenario(name: "Hunt", fog: false, map: [{rows}], sides: [
            (name: "Pack", creatures: [(kind: "dire wolf", name: "Gale",
                at: (5, 5), facing: West)]),
            (name: "Prey", wakes: 9, creatures: [(kind: "aurochs", at: (8, 5))]),
        ])"#
    )))
}

#[test]
fn a_creatures_player_is_warned_and_spoken_to_as_an_armys_is() {
    let mut driver = as_a_wolf();
    // The aurochs sleeps until turn 9.
    assert_shows(driver.keys("1 tab"), "Nobody is at risk.");
    assert_shows(driver.keys("enter"), "Gale bites");
    assert_hides(&driver, "Gale turns");
    assert_shows(driver.keys("q").click_on("Concede").keys("y"), "You conceded.");
}

#[test]
fn the_digest_tells_of_wounds() {
    let rex = r#"(kind: "tyrannosaurus rex", at: (9, 5), hp: 100)"#;
    let host = r#"(name: "Able", at: (3, 5), units: [(kind: "infantry", count: 20)])"#;
    let mut setup = field(host, rex).seating(&[SideId(1)]);
    std::sync::Arc::make_mut(&mut setup.scenario).sides[1].wakes.0 = 1;
    assert_shows(play(setup).keys("e y"), "Hurt: T. rex.");
}

#[test]
fn kinds_that_share_a_label_are_counted_together() {
    let setup = setup(
        r#"Scenario(name: "Twins", map: ["............"],
            unit_kinds: [(name: "veteran", like: "leader", label: "Leader", plural: "Leaders")],
            sides: [(name: "Army", squads: [
                (name: "Able", at: (1, 0), units: [(kind: "leader"), (kind: "veteran")]),
            ]), (name: "Monsters", wakes: 9, creatures: [(kind: "hare", at: (11, 0))])])"#,
    );
    assert_shows(play(setup).keys("1"), "2 Leaders");
}

#[test]
fn a_narrow_top_line_shortens_the_goals_and_cuts_no_word() {
    let mut driver = play(built_in("stand-to", 1));
    driver.keys("enter e enter").wait(A_WHILE);
    for columns in [80, 100, 120, 140] {
        let text = driver.resize(columns, 40).text();
        let top = text.lines().next().unwrap();
        assert!(top.contains("Hold out") && top.contains("to go)") && !top.contains('…'), "{top}");
    }
}

#[test]
fn the_roster_has_room_for_a_long_name() {
    let mut driver = play(built_in("landfall", 1));
    assert_shows(driver.resize(120, 40).keys("enter"), "6  Power Station ━");
}

#[test]
fn a_hit_is_written_clear_of_its_victim_s_name() {
    let beast =
        |x| format!(r#"(kind: "cave bear", name: "Bruin{x}", at: ({x}, 5), hp: 90, dv: 0)"#);
    let mut driver = play(field(ABLE, &[beast(6), beast(20)].join(", ")));
    driver.configure(|it| it.animation = Animation::Normal).keys("1 tab enter");
    let mut was_hit = false;
    for _ in 0..40 {
        let text = driver.wait(Duration::from_millis(100)).text();
        let map = text.lines().skip(1).take_while(|row| !row.contains("Log"));
        let map = map.map(|row| row.chars().take(60).collect::<String>()).collect::<String>();
        was_hit |= map.split('-').skip(1).any(|it| it.starts_with(char::is_numeric));
        assert!(map.contains("Bruin6 "), "{text}");
    }
    assert!(was_hit);
}
