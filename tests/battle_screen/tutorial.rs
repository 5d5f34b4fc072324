//! A player who does only what the tutorial says learns every lesson, and wins.

use crate::*;

#[test]
fn each_lesson_leads_to_the_next() {
    let mut driver = settle(Driver::new(BattleScreen::tutorial()));
    let lessons = [
        ("1/10 Welcome", "1"),
        ("2/10 Move", "right right right enter"),
        ("3/10 Fire", "enter"),
        ("4/10 Watch", "2 y enter"),
        ("5/10 End the turn", "e"),
        ("6/10 See it coming", "1 left left left left left"),
        ("7/10 Point blank", "1 tab m enter"),
        ("7/10 Point blank", "enter"),
        ("8/10 Morale", "c c"),
        ("Listen", "e y"),
        ("9/10 Bait", "2 shift-m enter"),
        ("10/10 Dynamite", "1 shift-d enter"),
    ];
    for (lesson, keys) in lessons {
        // At the smallest size too, the lesson's last word is on the screen.
        assert_shows(driver.resize(80, 24), lesson);
        assert!(
            driver.text().lines().skip(1).take(3).any(|line| line.ends_with('.')),
            "{}",
            driver.text()
        );
        assert!(
            !driver.text().lines().nth(3).unwrap().ends_with(char::is_alphabetic),
            "{}",
            driver.text()
        );
        driver.resize(120, 40).keys(keys);
    }
    assert_shows(&driver, "Over to you");
    assert_shows(driver.keys("shift-a").click_on("rest of the battle"), "Victory");
    assert_shows(driver.keys("c"), "Set up the battle");
    assert_shows(&driver, "First Contact");
}

#[test]
fn the_lesson_on_firing_asks_for_tab_only_when_nothing_is_aimed_at() {
    let mut driver = settle(Driver::new(BattleScreen::tutorial()));
    assert_shows(driver.keys("1 right right right enter"), "Able is taking aim");
    assert_shows(driver.keys("up up"), "Press Tab until Able aims at the ant");
}

#[test]
fn a_lesson_is_passed_only_by_what_it_asks_for() {
    let mut driver = settle(Driver::new(BattleScreen::tutorial()));
    assert_shows(driver.keys("2"), "1/10 Welcome");
    assert_shows(driver.keys("1 2"), "2/10 Move. This step is for Able");
    // A step towards the ant is still within its reach.
    driver.keys("1 right right right enter enter 2 y enter e");
    assert_shows(driver.keys("1 right"), "6/10 See it coming");
    // It is passed at the first step west at which the panel shows no risk.
    while !driver.keys("left").wait(A_WHILE).shows("→ 0 ") && driver.shows("Most at risk") {
        assert_shows(&driver, "6/10 See it coming");
    }
    assert_shows(&driver, "7/10");
}

#[test]
fn nobody_is_told_to_fight_on_when_no_squad_can() {
    let fights_on = |keys: &str| {
        let mut driver = resume(panicking());
        driver.keys(keys);
        assert_shows(&driver, "Panic.");
        driver.shows("Fight")
    };
    assert!(fights_on(""));
    assert!(!fights_on("2 right enter"));
}

/// The tutorial's two squads on turn 4, when Able has just panicked.
fn panicking() -> Seat {
    let rows = format!("\"{}\",", ".".repeat(40)).repeat(12);
    let text = format!(
        r#"Scenario(name: "Late", fog: false, fieldcraft: true, map: [{rows}], sides: [
            (name: "Army", squads: [
                (name: "Able", at: (30, 5), units: [(kind: "leader"), (kind: "infantry", at: (30, 9))]),
                (name: "Baker", at: (1, 5), units: [(kind: "leader")]),
            ]),
            (name: "Monsters", wakes: 9, creatures: [(kind: "giant ant", at: (38, 5), arrives: 4)]),
        ])"#
    );
    let mut game = Seat::new(Setup::new("tutorial", setup(&text).scenario, 1).dice([1, 1]));
    for _ in 0..3 {
        game.play_on();
        game.submit(monster_hunt::engine::model::Order::End).unwrap();
    }
    game
}

#[test]
fn a_player_who_skips_the_lessons_is_not_held_up() {
    let mut driver = settle(Driver::new(BattleScreen::tutorial()));
    assert_hides(driver.keys("e y"), "Welcome");
    assert_shows(&driver, "Turn 2");
}

#[test]
fn the_lessons_quote_the_kinds_as_they_are() {
    let kind = |name| content::bestiary().named(name).unwrap();
    // "Two such hits kill an ant".
    assert_eq!(kind("giant ant").point_blank_limit, Some(2));
}
