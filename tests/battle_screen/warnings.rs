//! What a player is told before it is too late: of the unseen, of a wasted trick and of a medal.

use monster_hunt::engine::model::{FigureId, Objective};

use crate::fieldcraft::{WOLF, field as with_gear};
use crate::truthful::assert_says;
use crate::*;

/// Ash, a leader, at 4,5 on 30 by 12 inches, with a rock at 6,7 and these creatures.
fn alone(fields: &str, gear: &str, monsters: &str) -> Setup {
    let mut map = vec![".".repeat(30); 12];
    map[7].replace_range(6..7, "#");
    setup(&format!(
        r#"Scenario(name: "Alone", fieldcraft: true, wind: East, map: {map:?}, {fields} sides: [
            (name: "Army", squads: [(name: "Able", at: (4, 5), gear: [{gear}],
                units: [(kind: "leader", name: "Ash", at: (4, 5))])]),
            (name: "Monsters", {monsters})])"#
    ))
}

#[test]
fn a_beast_that_has_just_dropped_out_of_sight_is_not_forgotten() {
    let looks_away = |x: i16| {
        let ant = format!(r#"wakes: 9, creatures: [(kind: "giant ant", at: ({x}, 7))]"#);
        let mut driver = play(alone("", "", &ant));
        assert_hides(&driver, "Not counted");
        // The rock then stands between them.
        click(driver.keys("1"), (5, 7)).wait(A_WHILE);
        assert_shows(&driver, "last seen");
        driver
    };
    let mut driver = looks_away(12);
    assert_shows(&driver, "Not counted: 1 Giant ant");
    assert_shows(&driver, "≈0 or more");
    assert_hides(driver.keys("e y").wait(A_WHILE), "Not counted");
    // An old sighting gives its turn, since its distance means nothing.
    assert_says(driver.keys("e y").wait(A_WHILE), "last seen turn 1");
    assert_hides(&looks_away(28), "Not counted");
}

#[test]
fn dynamite_is_aimed_where_it_will_catch_something_and_says_when_it_will_not() {
    // The meat is within a throw, and the elk has no use for it.
    let elk = r#"wakes: 9, creatures: [(kind: "megaloceros", at: (9, 1))]"#;
    let fields = "fog: false, meat: [(at: (4, 10))],";
    let mut driver = play(alone(fields, r#"(kind: "dynamite")"#, elk));
    assert_shows(driver.keys("1 shift-d").wait(A_WHILE), "Blast hits");
    assert_hides(&driver, "unlikely to catch");
    assert_eq!(cursor(driver.keys("tab").wait(A_WHILE)), (4, 10));
    assert_shows(&driver, "unlikely to catch");
    assert_hides(&driver, "heed");
}

#[test]
fn bait_is_smelt_by_a_pack_that_is_about_to_come_on_and_that_throws_once() {
    let wolves = r#"creatures: [(kind: "dire wolf", count: 3, at: (16, 5), arrives: 2)]"#;
    let mut driver = play(alone("fog: false,", r#"(kind: "bait")"#, wolves));
    assert_shows(driver.keys("1 shift-m").wait(A_WHILE), "3 Dire wolves will smell it");
    assert_shows(&driver, "one throw for all");
    assert_hides(&driver, "heed");
}

#[test]
fn a_shout_at_those_who_are_still_unaware_is_in_vain() {
    let shouts = |wakes| {
        let wolf = format!(r#"wakes: {wakes}, creatures: [(kind: "dire wolf", at: (12, 5))]"#);
        play(alone("fog: false,", "", &wolf)).keys("1 !").wait(A_WHILE).shows("will heed it")
    };
    assert_eq!([2, 3].map(shouts), [false, true]);
}

#[test]
fn a_trapped_beast_looks_and_reads_trapped_for_as_long_as_it_is() {
    let rex = r#"(kind: "tyrannosaurus rex", name: "Rex", at: (15, 6), hp: 100, rep: 6)"#;
    let mut driver = play(with_gear(rex));
    click(driver.keys("2 shift-t"), (11, 7)).keys("e y").wait(A_WHILE);
    for words in ["Trapped: Rex", "Rex #", "stays trapped"] {
        assert_shows(&driver, words);
    }
    assert_hides(&driver, "charging");
    assert_shows(driver.keys("+"), "Rex  trapped");
    assert_hides(driver.keys("e y").wait(A_WHILE), " trapped");
}

#[test]
fn a_small_zone_is_named_in_both_views_and_a_breach_is_news() {
    let fields = r#"fog: false, zones: [(name: "the boats", from: (20, 0), to: (20, 1))],"#;
    let horses = r#"wakes: 2, objectives: [Reach(zone: "the boats", count: 2)], creatures: [
        (kind: "horse", name: "Dobbin", at: (23, 1)), (kind: "horse", at: (27, 9), asleep: true)]"#;
    let mut driver = play(alone(fields, "", horses));
    assert_shows(&driver, "Boats");
    assert_shows(driver.keys("e y").wait(A_WHILE), "Got through: Dobbin");
    assert_shows(driver.resize(200, 56).keys("+"), "Boats");
}

#[test]
fn a_shot_at_a_lured_beast_is_asked_about_and_never_offered_unasked() {
    let mut driver = play(with_gear(WOLF));
    driver.keys("1 shift-m enter 2 right enter");
    assert_hides(&driver, "Enter Fire");
    assert_shows(driver.keys("2 tab enter"), "Fire?");
}

#[test]
fn the_enemy_that_was_closed_on_is_the_next_target() {
    let horses = r#"wakes: 9, creatures: [
        (kind: "horse", name: "Near", at: (14, 2)), (kind: "horse", name: "Far", at: (16, 9))]"#;
    let mut driver = play(alone("fog: false,", "", horses));
    let far = cursor(driver.keys("1 tab tab"));
    assert_eq!(cursor(driver.keys("m enter tab")), far);
    assert_ne!(cursor(driver.keys("tab")), far);
}

#[test]
fn a_shot_that_may_cost_a_medal_says_so() {
    let fields = r#"fog: false, medals: [(title: "Mercy", feats: [Spare(who: ["Cub"])])],"#;
    let cub = r#"wakes: 9, creatures: [(kind: "dire wolf", name: "Cub", at: (6, 5), hp: 1)]"#;
    let mut driver = play(alone(fields, "", cub));
    assert_hides(&driver, "Cub dies");
    assert_shows(driver.keys("1 tab").wait(A_WHILE), "Cub dies ≈");
}

#[test]
fn a_refusal_leaves_the_log_in_view() {
    let mut driver = play(with_gear(WOLF));
    driver.resize(80, 24).keys("1 y enter 2 shift-d enter");
    assert_shows(driver.keys("2 shift-t"), "has used gear");
    let row = |words| driver.find(words).unwrap().y;
    assert!(row("has used gear") < row("throws the dynamite"));
}

#[test]
fn a_beast_that_backs_off_from_a_flare_is_not_getting_away() {
    let mut setup = with_gear(&WOLF.replace("(22, 6)", "(12, 6)"));
    let scenario = Arc::make_mut(&mut setup.scenario);
    scenario.sides[0].objectives = vec![Objective::Destroy(vec![FigureId(4)])];
    let mut driver = play(setup.dice([1, 1]));
    click(driver.keys("1 *"), (11, 6)).keys("e y").wait(A_WHILE);
    assert_shows(&driver, "backing off");
    assert_shows(&driver, "not leaving");
}

#[test]
fn the_key_that_aims_never_fires_at_a_target_that_was_only_offered() {
    let mut driver = play(with_gear(WOLF));
    assert_shows(driver.keys("1 right right enter"), "Enter Fire");
    assert_hides(driver.keys("f"), "at Tom:");
    assert_shows(driver.keys("f"), "at Tom:");
}

#[test]
fn a_player_of_creatures_is_warned_of_harm_short_of_death_by_squads_that_have_no_numbers() {
    let rex = r#"(kind: "tyrannosaurus rex", at: (12, 6), hp: 100)"#;
    let mut setup = with_gear(rex).seating(&[SideId(1)]);
    Arc::make_mut(&mut setup.scenario).sides[1].wakes = Turn(1);
    let mut driver = play(setup);
    assert_shows(&driver, "Attacks, but nobody falls.");
    assert_shows(driver.resize(200, 56), "A Able");
}

#[test]
fn a_charge_that_will_end_at_the_bait_is_listed_so() {
    let mut driver = play(with_gear(&WOLF.replace("(22, 6)", "(27, 6)")).dice([1; 6]));
    assert_shows(driver.keys("1 tab enter e y").wait(A_WHILE), "charging");
    assert_shows(driver.keys("1 shift-m").wait(A_WHILE), "will feed");
}

#[test]
fn bait_that_draws_nothing_says_why() {
    let mut driver = play(with_gear(&WOLF.replace("hp: 6", "asleep: true")));
    assert_shows(driver.keys("1 shift-m").wait(A_WHILE), "Tom is asleep.");
}

#[test]
fn a_blob_is_told_that_it_will_crush_what_it_touches_and_that_this_wins() {
    let rows = vec![".".repeat(30); 12];
    let ward = setup(&format!(
        r#"Scenario(name: "Ward", briefing: "Ooze.", fog: false, map: {rows:?}, sides: [
            (name: "Army", objectives: [Protect(who: ["Ward"])],
                structures: [(kind: "hospital", name: "Ward", at: (10, 4))],
                squads: [(name: "Able", at: (29, 11), units: [(kind: "leader")])]),
            (name: "Monsters", creatures: [(kind: "blob", at: (15, 4), hp: 100)])])"#
    ));
    let mut driver = play(ward.seating(&[SideId(1)]));
    assert_shows(&driver, ", or destroy");
    driver.keys("enter").wait(A_WHILE).keys("1");
    assert_shows(hover(&mut driver, (11, 5)), "Blob envelops Ward when");
    assert_shows(hover(&mut driver, (29, 11)), "It gets no nearer than");
}

#[test]
fn rivals_are_told_of_a_contested_zone_and_of_two_turns_running() {
    let rows = vec![".".repeat(30); 12];
    let army = |name: &str, x| {
        format!(
            r#"(name: "{name}", objectives: [Hold(zone: "the well", turns: 3)],
                squads: [(name: "{name}ern", at: ({x}, 5), units: [(kind: "leader", at: ({x}, 5))])])"#
        )
    };
    let well = setup(&format!(
        r#"Scenario(name: "Well", fog: false, map: {rows:?}, sides: [{}, {}],
            zones: [(name: "the well", from: (20, 4), to: (22, 6))])"#,
        army("West", 1),
        army("East", 21)
    ));
    let mut driver = play(everyone(well));
    assert_shows(driver.keys("space").wait(A_WHILE), "(0 of 3, enemy in it)");
    assert_hides(&driver, "You go first");
    driver.keys("e y").wait(A_WHILE).keys("space").wait(A_WHILE);
    assert_shows(&driver, "You go first in the next turn.");
    assert_hides(&driver, "enemy in it");
}

#[test]
fn a_beast_that_is_seen_to_leave_the_field_is_not_last_seen_anywhere() {
    let horses = r#"wakes: 2, creatures: [
        (kind: "horse", name: "Dobbin", at: (4, 1)), (kind: "horse", at: (27, 9), asleep: true)]"#;
    let mut driver = play(alone("", "", horses).dice([6; 8]));
    assert_shows(driver.keys("1 ! enter e y").wait(A_WHILE), "Dobbin leaves the table");
    assert_hides(&driver, "last seen");
}

#[test]
fn the_sergeant_plays_a_squad_only_after_a_warning_that_it_costs_the_medals() {
    let fields = r#"fog: false, medals: [(title: "Home")],"#;
    let cub = r#"wakes: 9, creatures: [(kind: "dire wolf", at: (26, 5), hp: 99)]"#;
    let mut driver = play(alone(fields, "", cub));
    assert_shows(driver.keys("1 a"), "medals will not be kept");
    assert_hides(driver.keys("esc"), "(not kept)");
    assert_shows(driver.keys("1 a up enter").wait(A_WHILE), "Medals (not kept)");
}
