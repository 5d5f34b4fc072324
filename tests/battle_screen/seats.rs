//! Creatures under a person, nobody seated, the curtain, and real dice.

use monster_hunt::tui::battle::ReplayScreen;

use crate::*;

const ABLE: &str = r#"(name: "Able", at: (5, 5), units: [(kind: "leader", at: (5, 5)),
    (kind: "infantry", count: 7)])"#;

fn awake(creatures: &str) -> Setup {
    let mut setup = field(ABLE, creatures);
    std::sync::Arc::make_mut(&mut setup.scenario).sides[1].wakes.0 = 1;
    setup
}

#[test]
fn a_person_sends_a_herd_into_the_attack_with_its_odds_shown() {
    let ants = awake(r#"(kind: "giant ant", count: 2, at: (12, 5))"#);
    let mut driver = play(ants.seating(&[SideId(1)]).dice([6, 6]));
    // 4 or more is 33 throws in 36.
    assert_shows(driver.keys("1 tab"), "4+  92%");
    assert_shows(driver.keys("enter"), "bites");
    assert_shows(&driver, "is down");
}

#[test]
fn a_creature_faces_the_cursor_and_the_rest_act_on_instinct() {
    let herds = awake(r#"(kind: "giant ant", at: (25, 2)), (kind: "mammoth", at: (22, 8))"#);
    let mut driver = play(herds.seating(&[SideId(1)]));
    assert_eq!(marks(driver.keys("1 down down shift-f"), (25, 2)), "a▼");
    assert_shows(driver.keys("i shift-o"), "against REP");
}

#[test]
fn with_nobody_seated_the_battle_plays_itself_and_can_be_paused() {
    let setup = awake(r#"(kind: "triceratops", at: (25, 5))"#).seating(&[]);
    let mut driver = Driver::new(BattleScreen::new(Seat::new(setup)));
    assert_shows(driver.keys("space").wait(A_WHILE), "Paused");
    assert_shows(&driver, "Turn 1");
    assert!(driver.is_idle());
    assert_shows(driver.keys("space").wait(100 * A_WHILE), "Play again");
}

#[test]
fn the_curtain_hides_the_table_and_each_player_gets_a_recap() {
    let mut driver = play(everyone(awake(r#"(kind: "giant ant", at: (12, 5))"#)).dice([6, 6, 6]));
    assert_shows(&driver, "Monsters to play");
    assert_hides(driver.keys("enter esc 1"), "★ ");
    assert_shows(driver.keys("space 1 tab enter e"), "Hand over");
    assert_shows(driver.keys("enter"), "Army to play");
    assert_hides(&driver, "bites");
    assert_shows(driver.keys("space"), "bites");
    assert_shows(&driver, "Lost: ");
}

#[test]
fn the_curtain_still_falls_after_one_player_hands_over_to_the_sergeant() {
    let mut driver = play(everyone(awake(r#"(kind: "giant ant", at: (25, 5))"#)));
    assert_shows(driver.keys("space shift-a").click_on("rest of the battle"), "Hand over");
    assert_shows(driver.keys("enter"), "Army to play");
}

#[test]
fn real_dice_are_asked_for_by_purpose_and_checked() {
    let sniper = r#"(name: "Able", at: (5, 5), units: [(kind: "leader")])"#;
    let setup =
        Setup { real_dice: true, ..field(sniper, r#"(kind: "giant ant", at: (17, 5), hp: 20)"#) };
    let mut driver = play(setup);
    assert_shows(driver.keys("1 tab enter"), "Throw 2d6 to hit");
    assert_shows(driver.type_text("79").keys("enter"), "from 1 to 6");
    assert_shows(driver.keys("backspace backspace").type_text("5 6").keys("enter"), "Throw 1d6");
    assert_shows(driver.type_text("4").keys("enter tab"), "16/20");
}

#[test]
fn the_replay_of_an_unfinished_game_between_people_opens_behind_the_curtain() {
    let game = Seat::new(everyone(awake(r#"(kind: "giant ant", at: (25, 5))"#)));
    let mut driver = Driver::new(ReplayScreen::new(game));
    assert_shows(driver.keys("right enter"), "look away");
    assert_hides(&driver, "Ant");
    assert_shows(driver.keys("space"), "Ant");
    assert_hides(&driver, "look away");
}

#[test]
fn only_the_key_that_the_curtain_names_lifts_it() {
    let mut driver = play(everyone(built_in("first-contact", 1)));
    assert_shows(driver.keys("n enter e tab 1"), "Everyone else, look away");
    assert_hides(driver.keys("space"), "Everyone else, look away");
}

#[test]
fn undo_at_a_dice_prompt_is_answered_as_undo() {
    let mut driver = play(Setup { real_dice: true, ..built_in("first-contact", 1) });
    assert_shows(driver.keys("enter u"), "waiting for dice cannot be taken back");
}

#[test]
fn allies_share_the_screen_with_no_curtain() {
    let mut driver = play(everyone(setup(include_str!("../support/park.ron"))));
    assert_shows(driver.keys("1"), "ARMY");
    assert_shows(driver.keys("e y").wait(A_WHILE), "KEEPERS");
    assert_shows(driver.keys("1 tab"), "The cone also takes in");
}

#[test]
fn a_mistyped_throw_is_taken_back_and_leaves_the_log() {
    let man = r#"(name: "Able", at: (5, 5), units: [(kind: "infantry", at: (5, 5))])"#;
    let ant = r#"(kind: "giant ant", at: (17, 5), hp: 20)"#;
    let mut driver = play(Setup { real_dice: true, ..field(man, ant) });
    driver.keys("1 tab enter 1 2 enter");
    assert_shows(&driver, "Miss");
    driver.click_on("Correct throw");
    assert_hides(&driver, "Miss");
    driver.keys("6 6 enter");
    assert_shows(&driver, "(5,5) fires at Ant (17,5)");
    assert_shows(&driver, "for damage");
    assert_shows(driver.click_on("Correct throw"), "to hit");
}

#[test]
fn a_save_to_send_goes_to_the_path_that_is_typed() {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("turn.ron");
    let mut driver = play(everyone(built_in("first-contact", 1)));
    driver.keys("shift-s").type_text(path.to_str().unwrap()).keys("enter");
    assert!(monster_hunt::store::load(&path).unwrap().played.into_battle().unwrap().is_hot_seat());
}
