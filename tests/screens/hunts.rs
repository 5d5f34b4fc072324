//! The series of hunts, and medals on the screen.

use std::time::Duration;

use monster_hunt::content::{self, catalogue};
use monster_hunt::engine::model::{Order, SideId};
use monster_hunt::session::{Day, Seat, Setup};
use monster_hunt::tui::battle::BattleScreen;
use monster_hunt::tui::{DailyScreen, Driver, HuntsScreen, SetupScreen, Title};

use crate::{Home, assert_shows, snapshot};

/// The army wins by ending both of its turns.
const VIGIL: &str = r#"Scenario(name: "Vigil", briefing: "Sit tight.", turns: 2, fog: false,
    map: [".............................."],
    medals: [
        (title: "Dawn"),
        (title: "Quiet Night", feats: [NoLoss, NoShot]),
        (title: "Trophy", feats: [Kill()]),
    ],
    sides: [
        (name: "Army", objectives: [HoldOut],
            squads: [(name: "Able", at: (1, 0), units: [(kind: "leader", name: "Ash")])]),
        (name: "Monsters", wakes: 2, creatures: [(kind: "hare", at: (27, 0))]),
    ])"#;

fn vigil(home: &Home) -> Setup {
    let path = home.path("vigil.ron").display().to_string();
    Setup::new(&path, content::load(&path, 1).unwrap(), 1)
}

fn result_of(home: &Home, setup: Setup) -> Driver {
    let mut game = Seat::new(setup);
    game.play_on();
    while game.submit(Order::End).is_ok() {
        game.play_on();
    }
    assert_eq!(game.view().outcome().unwrap().winner, Some(SideId(0)));
    game.news();
    let mut driver = home.open(BattleScreen::new(game));
    driver.wait(Duration::from_secs(5));
    driver
}

#[test]
fn medals_show_in_the_briefing_and_beside_the_map() {
    let home = Home::new().with("vigil.ron", VIGIL);
    let mut driver = home.open(BattleScreen::new(Seat::new(vigil(&home))));
    assert_shows(&driver, "☆ Quiet Night: Win, lose nobody and fire no shot");
    driver.keys("enter").wait(Duration::from_secs(5));
    assert_shows(&driver, "☆ Win and kill an enemy");
    assert_shows(&driver, "0 of 1");
}

#[test]
fn a_medal_is_new_once_and_only_in_a_game_that_counts() {
    let home = Home::new().with("vigil.ron", VIGIL);
    let loaded = result_of(&home, vigil(&home).dice([6]));
    assert_shows(&loaded, "Not kept");
    drop(loaded);
    let mut first = result_of(&home, vigil(&home));
    assert_eq!(first.text().matches("NEW MEDAL").count(), 2);
    assert_shows(&first, "Not done.");
    assert!(first.is_idle());
    snapshot("medals", &mut first);
    first.keys("q");
    assert_eq!(result_of(&home, vigil(&home)).text().matches("Won again").count(), 2);
}

#[test]
fn the_series_follows_the_tutorial_and_a_hunt_starts_at_once() {
    let (home, ids) = (Home::new(), catalogue::hunt_ids());
    let name = |place: usize| content::load(&ids[place], 1).unwrap().name;
    let mut driver = home.open(Title::new());
    assert_shows(driver.keys("down enter"), &format!("►  1 {}", name(0)));
    assert_shows(&driver, &format!("0 of {}", 3 * ids.len()));
    assert_shows(driver.keys("enter"), "To battle");
    driver.keys("enter").wait(Duration::from_secs(60));
    driver.keys("q").click_on("Concede").keys("y").wait(Duration::from_secs(60));
    assert_shows(&driver, "Retry");
    assert_eq!(driver.shows("Next hunt"), ids.len() > 1);
    if ids.len() > 1 {
        assert_shows(driver.keys("g"), &name(1));
    }
}

#[test]
fn the_series_opens_on_the_first_hunt_that_is_not_won() {
    let ids = catalogue::hunt_ids();
    let (id, first) = (&ids[0], content::load(&ids[0], 1).unwrap());
    let results = format!(
        "Results(best: [(scenario: {key:?}, finish: Victory, turns: 5, lost: 0, seed: 1)],
            medals: [(scenario: {key:?}, title: {:?}, game: 1)])",
        first.medals[0].title,
        key = id.replace('-', ""),
    );
    let driver = Home::new().with("results.ron", results).open(HuntsScreen::new());
    assert_shows(&driver, "★ ☆ ☆");
    assert_shows(&driver, &format!("1 of {}", 3 * ids.len()));
    assert_shows(&driver, &format!("►  {} ", ids.len().min(2)));
}

#[test]
fn a_large_window_has_tiles_for_the_mouse_and_the_keys() {
    let ids = catalogue::hunt_ids();
    let last = content::load(&ids[ids.len() - 1], 1).unwrap();
    let (mut by_mouse, mut by_keys) =
        (Driver::new(HuntsScreen::new()), Driver::new(HuntsScreen::new()));
    by_keys.resize(200, 56).keys("left");
    assert_shows(&by_keys, &last.medals[2].title);
    let tile = by_mouse.resize(200, 56).find(&format!(" {} {:.5}", ids.len(), last.name)).unwrap();
    // The first click only selects, unless the tile is selected already.
    for _ in 0..ids.len().min(2) {
        by_mouse.click(tile.x, tile.y + 2);
    }
    for driver in [&by_mouse, by_keys.keys("enter")] {
        assert_shows(driver, "To battle");
        assert_shows(driver, &last.name);
    }
}

#[test]
fn the_longest_medals_leave_the_result_standing() {
    let feats = r#"Untouched(who: ["Ash", "hare"]), "#.repeat(8);
    let home = Home::new().with("vigil.ron", VIGIL.replace("NoLoss, NoShot", &feats));
    assert_shows(result_of(&home, vigil(&home)).resize(80, 24).keys("down"), "Quiet Night");
}

#[test]
fn a_daily_hunt_ends_with_a_line_to_share_and_its_menu_has_the_best_score() {
    let (home, day) = (Home::new().with("vigil.ron", VIGIL), "2027-03-15".parse::<Day>().unwrap());
    let result = result_of(&home, Setup { source: day.source(), seed: day.seed(), ..vigil(&home) });
    // The win, everyone alive and two medals, with no turn to spare.
    assert_shows(&result, "Monster Hunt 2027-03-15: 900 points. Won in 2 turns");
    assert_shows(&result, "That is your best for the day.");
    drop(result);
    let mut menu = home.open(DailyScreen::new(day));
    assert_shows(&menu, "Sweep     900");
    assert_shows(menu.keys("enter"), "the daily hunt of Monday");
}

#[test]
fn a_story_that_was_read_while_setting_up_is_not_told_again() {
    let home = Home::new().with("vigil.ron", VIGIL);
    let checked = content::open(&home.path("vigil.ron").display().to_string()).unwrap();
    let mut driver = home.open(SetupScreen::new("vigil", checked, 1));
    assert_shows(&driver, "Sit tight.");
    assert_shows(driver.keys("enter"), "Your goal");
    assert!(!driver.shows("Sit tight.") && !driver.shows("Read on"));
    assert_shows(driver.keys("enter").wait(Duration::from_secs(5)).keys("shift-b"), "Sit tight.");
}

#[test]
fn winning_the_last_hunt_says_that_it_was_the_last() {
    let home = Home::new().with("vigil.ron", VIGIL);
    let ids = catalogue::hunt_ids();
    let says_so = |id: &String| {
        result_of(&home, Setup { source: id.clone(), ..vigil(&home) }).shows("last of the hunts")
    };
    assert_eq!([&ids[0], &ids[ids.len() - 1]].map(says_so), [false, true]);
}
