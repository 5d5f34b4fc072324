//! The log's story, and the moments that the animation holds on.

use crate::*;

/// Able's one man kills Tom with his first shot. Four more squads have only to walk.
fn one_shot() -> Setup {
    let squad =
        |(name, y)| format!(r#"(name: "{name}", at: (2, {y}), units: [(kind: "infantry")])"#);
    let squads = [("Able", 1), ("Baker", 3), ("Charlie", 5), ("Dog", 7), ("Easy", 9)].map(squad);
    let wolves = r#"(kind: "dire wolf", name: "Tom", at: (16, 1), hp: 6, dv: 0),
        (kind: "dire wolf", name: "Far", at: (29, 11))"#;
    field(&squads.join(","), wolves).dice([6, 5, 6])
}

#[test]
fn the_dice_are_one_key_away_or_always_there_by_the_setting() {
    let mut driver = play(one_shot());
    driver.keys("1 tab enter");
    assert_shows(&driver, "fires at Tom: a hit, for 6. Tom is dead.");
    assert_hides(&driver, "= 11, needs 8");
    assert_shows(driver.keys("O"), "= 11, needs 8");
    driver.configure(|settings| settings.log = Detail::Dice).keys("esc");
    assert_shows(&driver, "= 11, needs 8");
}

#[test]
fn a_death_does_not_scroll_away_under_lesser_lines() {
    let mut driver = play(one_shot());
    driver.resize(80, 24).keys("1 tab enter");
    for (squad, y) in [("2", 3), ("3", 5), ("4", 7), ("5", 9)] {
        click(driver.keys(squad), (5, y));
    }
    assert_hides(&driver, "Tom is dead");
    assert_shows(&driver, "Felled: Tom.");
}

#[test]
fn a_death_is_held_with_a_banner_that_a_key_skips() {
    const BANNER: &str = "► Tom is dead. ◄";
    let mut driver = play(one_shot());
    driver.configure(|settings| settings.animation = Animation::Normal).keys("1 tab enter");
    assert_hides(&driver, BANNER);
    // The shot takes 170 ms and the death 400, and then the hold begins.
    assert_shows(driver.wait(Duration::from_millis(800)), BANNER);
    assert_hides(driver.keys("right"), BANNER);
}

#[test]
fn a_small_window_cuts_to_the_close_view_for_a_death_and_back() {
    let mut driver = play(one_shot());
    let pixels = |driver: &Driver| driver.text().matches(['▀', '▄']).count();
    driver.resize(80, 24).configure(|settings| settings.animation = Animation::Normal);
    let far = pixels(driver.keys("1 tab"));
    let close = pixels(driver.keys("enter").wait(Duration::from_millis(800)));
    assert!(close > far && pixels(driver.wait(A_WHILE)) < close, "{}", driver.text());
}
