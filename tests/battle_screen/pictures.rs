//! Each screen, at both standard sizes.

use crate::*;

fn snapshot(name: &str, driver: &mut Driver) {
    for (width, height) in [(80, 24), (120, 40)] {
        insta::assert_snapshot!(
            format!("{name}_{width}x{height}"),
            driver.resize(width, height).text(),
            ""
        );
    }
}

/// It has a little of everything, and does not change when the built-in scenarios are tuned.
fn ford() -> Setup {
    setup(include_str!("ford.ron"))
}

#[test]
fn giving_orders() {
    let mut driver = play(ford());
    snapshot("briefing", &mut driver);
    snapshot("opening", driver.keys("enter"));
    snapshot("move", driver.keys("1 shift-right"));
    snapshot("volley", driver.keys("tab"));
    snapshot("details", driver.keys("shift-i"));
    snapshot("orders", driver.keys("esc o"));
    snapshot("fired", driver.keys("esc enter"));
    snapshot("shell", driver.keys("2 x"));
    snapshot("ram", driver.keys("3 r"));
    snapshot("end_turn", driver.keys("e"));
    snapshot("next_turn", driver.keys("y"));
    snapshot("log", driver.keys("shift-o"));
    snapshot("overview", driver.keys("esc z"));
    snapshot("menu", driver.keys("esc q"));
    snapshot("result", driver.click_on("Concede").keys("y"));
    snapshot("replay", driver.keys("r down"));
}

#[test]
fn other_seats() {
    let mut driver = play(everyone(ford()));
    snapshot("curtain", &mut driver);
    snapshot("creatures", driver.keys("space enter 1 tab"));
    snapshot("real_dice", play(Setup { real_dice: true, ..ford() }).keys("enter"));
    snapshot("tutorial", &mut settle(Driver::new(BattleScreen::tutorial())));
}
