use std::fs;

use jiff::Timestamp;
use jiff::tz::TimeZone;
use monster_hunt::store::{self, Overwrite};
use monster_hunt::tui::{Driver, LoadScreen, SaveScreen};

use crate::{Home, assert_shows, masked_snapshot, new_game, snapshot, without_top_line};

fn names(home: &Home) -> Vec<String> {
    store::list(&home.folders()).into_iter().map(|save| save.summary.unwrap().name).collect()
}

#[test]
fn looks() {
    let home = Home::new();
    snapshot("save", &mut Driver::new(SaveScreen::new(new_game())));
    snapshot("no_saves", &mut Driver::new(LoadScreen::new()));
    let path = store::save_named(&home.folders(), "Before the rush", new_game(), Overwrite::Ask)
        .unwrap()
        .path;
    let saved = store::list(&home.folders())[0].summary.as_ref().unwrap().saved;
    let noon: Timestamp = "2030-06-15T12:00:00Z".parse().unwrap();
    fs::write(
        &path,
        fs::read_to_string(&path).unwrap().replace(&saved.to_string(), &noon.to_string()),
    )
    .unwrap();
    let local = noon.to_zoned_datetime(TimeZone::system());
    masked_snapshot("load", &mut home.open(LoadScreen::new()), |text| {
        let [day, time] = ["%d Jun", "%H:%M"].map(|pattern| local.strftime(pattern).to_string());
        without_top_line(text).replace(&day, "15 Jun").replace(&time, "12:00")
    });
}

#[test]
fn any_name_stays_a_name() {
    for name in ["../x", "CON", "a/b", "世界?"] {
        let home = Home::new();
        assert!(home.open(SaveScreen::new(new_game())).type_text(name).keys("enter").is_over());
        assert_eq!(names(&home), [name]);
        assert_eq!(fs::read_dir(home.path("")).unwrap().count(), 1);
    }
}

#[test]
fn saving_over_another_game_asks_first() {
    let (home, first, second) = (Home::new(), new_game(), new_game());
    home.open(SaveScreen::new(&first)).keys("enter");
    assert_eq!(names(&home), ["Two ants, turn 1"]);
    let mut driver = home.open(SaveScreen::new(&second));
    assert_shows(driver.keys("enter"), "holds another game");
    driver.keys("enter");
    assert_eq!(home.latest_game().lineage().game(), first.lineage().game());
    assert!(driver.keys("enter y").is_over());
    assert_eq!(home.latest_game().lineage().game(), second.lineage().game());
}

#[test]
fn a_failed_save_says_why_and_stays_open() {
    let home = Home::new().with("saves", "a file where the folder should be");
    assert_shows(home.open(SaveScreen::new(new_game())).keys("enter"), "Could not save");
}

#[test]
fn deleting_asks_first() {
    let home = Home::new();
    home.open(SaveScreen::new(new_game())).keys("enter");
    let mut driver = home.open(LoadScreen::new());
    driver.keys("d enter d esc");
    assert_eq!(names(&home).len(), 1);
    assert_shows(driver.keys("d y"), "no saves yet");
    assert!(names(&home).is_empty());
}

#[test]
fn a_damaged_save_offers_its_earlier_copy_and_is_left_as_it_is() {
    let (home, game) = (Home::new(), new_game());
    let save = || store::save_named(&home.folders(), "Mine", &game, Overwrite::Ask).unwrap().path;
    let (_, path) = (save(), save());
    fs::write(&path, "Save(version: 1, summ").unwrap();
    let mut driver = home.open(LoadScreen::new());
    assert_shows(&driver, "damaged");
    assert_shows(driver.keys("enter").click_on("Open the earlier copy"), "Able");
    driver.keys("ctrl-c");
    assert_eq!(fs::read_to_string(path).unwrap(), "Save(version: 1, summ");
}

#[test]
fn a_save_can_be_replayed() {
    let home = Home::new();
    home.open(SaveScreen::new(new_game())).keys("enter");
    let mut driver = home.open(LoadScreen::new());
    assert_shows(driver.keys("r"), "★ ");
    assert_shows(driver.keys("esc"), "Load a game");
}
