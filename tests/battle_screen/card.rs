//! The card that shows what a scenario's events say.

use crate::*;

/// One man two cells west of a hut, and an ant that sleeps far away.
fn with(events: &str) -> Setup {
    let map = vec![".".repeat(30); 12];
    setup(&format!(
        r#"Scenario(name: "Field", fog: false, map: {map:?}, events: [{events}],
            zones: [(name: "the hut", from: (4, 0), to: (5, 4))],
            sides: [
                (name: "Army", squads: [(name: "Able", at: (2, 2), units: [(kind: "leader", name: "Marsh")])]),
                (name: "Monsters", creatures: [(kind: "giant ant", at: (28, 9), asleep: true)]),
            ])"#
    ))
}

#[test]
fn words_stay_up_with_their_speaker_until_a_key_and_enter_does_no_more() {
    let mut driver = play(with(
        r#"(when: Enters(who: ["Able"], zone: "hut"), then: [Says(who: "Able", text: "Empty.")])"#,
    ));
    assert_hides(&driver, "Empty.");
    driver.keys("space right right enter").wait(A_WHILE);
    assert_shows(&driver, "│ Marsh: Empty.");
    let mut by_arrow = play(with(r#"(when: Turn(1), then: [Say("Dusk.")])"#));
    assert_shows(&by_arrow, "│ Dusk.");
    assert_eq!(cursor(by_arrow.keys("right")), (3, 2));
    assert_hides(&by_arrow, "│ Dusk.");

    driver.keys("enter").wait(A_WHILE);
    assert_hides(&driver, "│ Marsh: Empty.");
    assert_shows(&driver, "Marsh: Empty.");
    assert_shows(&driver, "Turn 1");
}

#[test]
fn the_longest_speeches_fit_the_smallest_window_a_page_at_a_time() {
    let say = |last| format!(r#"Say("{}{last}")"#, "Listen to me. ".repeat(21));
    let mut driver =
        play(with(&format!("(when: Turn(1), then: [{}, {}])", say("One."), say("Two."))));
    driver.resize(80, 24);
    let card = |driver: &Driver| {
        let text = driver.text();
        text.lines().filter(|line| line.starts_with('│')).collect::<String>()
    };
    assert!(card(&driver).contains("One.") && !card(&driver).contains("Two."), "{}", driver.text());
    assert_shows(&driver, "Read on");
    assert!(card(driver.keys("enter")).contains("Two."));
    assert_eq!(card(driver.keys("enter")), "");
}

#[test]
fn a_new_goal_is_announced_and_last_words_come_before_the_result() {
    let mut driver = play(with(
        r#"(when: Turn(1), then: [Say("Go.")]),
           (when: Turn(2), then: [AddObjective(objective: Reach(zone: "hut"))]),
           (when: Turn(3), then: [Say("Dawn."), Win("Army")])"#,
    ));
    driver.keys("esc e y").wait(A_WHILE);
    assert_shows(&driver, "│ New goal: Reach the hut.");
    driver.keys("enter e y").wait(A_WHILE);
    assert_shows(&driver, "│ Dawn.");
    assert_hides(&driver, "Replay");
    assert_shows(driver.keys("enter"), "Replay");
}
