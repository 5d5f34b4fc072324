//! A player who does only what the tutorial says learns every lesson, and wins.

use crate::*;

#[test]
fn each_lesson_leads_to_the_next() {
    let mut driver = settle(Driver::new(BattleScreen::tutorial()));
    let lessons = [
        ("1/9 Welcome", "1"),
        ("2/9 Move", "right right right enter"),
        ("3/9 Fire", "enter"),
        ("4/9 A vehicle", "2 b"),
        ("5/9 End the turn", "e y"),
        ("6/9 Reactions", "tab tab"),
        ("7/9 Morale", "c c"),
        ("8/9 Point blank", "1 tab m enter"),
        ("8/9 Point blank", "enter"),
        ("9/9 Drive", "2 shift-right enter"),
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
fn the_lesson_on_firing_asks_for_tab_only_when_the_aim_is_off_the_ant() {
    let mut driver = settle(Driver::new(BattleScreen::tutorial()));
    assert_shows(driver.keys("1 right right right enter"), "Able is aiming at the ant");
    assert_shows(driver.keys("tab"), "Press Tab until Able aims at the ant");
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
    // "A jeep goes 12", twice as far as a soldier", and "two such hits kill an ant".
    assert_eq!([kind("armed jeep").pace.0, kind("infantry").pace.0], [12, 6]);
    assert_eq!(kind("giant ant").point_blank_limit, Some(2));
}
