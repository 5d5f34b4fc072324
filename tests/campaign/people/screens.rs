//! Every screen of a season, at both sizes.

use monster_hunt::campaign::Stage;
use monster_hunt::game::{CampaignGame, Terms};
use monster_hunt::narrate::campaign::Told;
use monster_hunt::store::folders::Folders;
use monster_hunt::tui::{CampaignScreen, Driver};
use tempfile::TempDir;

use super::*;

fn open(people: People, home: &TempDir) -> Driver {
    let game = CampaignGame::of(people.into(), Terms { seed: 3, ..Terms::default() });
    Driver::with_folders(CampaignScreen::new(game), Folders::under(home.path()))
}

/// In camp on the second morning, with a change made.
fn screen_of(home: &TempDir, change: impl FnOnce(&mut People)) -> Driver {
    let mut people = People::new(3, Difficulty::Normal);
    play(&mut people, Order::Begin, &[CALM]);
    play(&mut people, Order::March(Cell::new(9, 6)), &[CALM]);
    change(&mut people);
    open(people, home)
}

fn snapshot(name: &str, driver: &mut Driver) {
    for (width, height) in [(80, 24), (120, 40)] {
        let text = driver.resize(width, height).text();
        insta::assert_snapshot!(format!("{name}_{width}x{height}"), text, "");
    }
}

#[test]
fn at_the_start() {
    let home = &TempDir::new().unwrap();
    let driver = &mut open(People::new(3, Difficulty::Normal), home);
    snapshot("opening", driver);
    snapshot("caves", driver.keys("enter"));
    snapshot("grounds", driver.keys("enter"));
    snapshot("party", driver.keys("esc down enter"));
    snapshot("hunters", driver.keys("esc down enter"));
    snapshot("searchers", driver.keys("esc down down enter"));
}

#[test]
fn in_the_field() {
    let home = &TempDir::new().unwrap();
    snapshot("camp", &mut screen_of(home, |_| {}));
    snapshot(
        "trail",
        &mut screen_of(home, |people| people.phase = on_the_trail(Wait::NextTurn).phase),
    );
    let spring = |people: &mut People| {
        people.phase = on_the_trail(Wait::Now).phase;
        people.region.lands.fill(Land::LushHills);
        play(people, Order::CloseIn, &[1, 1, 1, 1, 90, 90, 90, 3, 2]);
    };
    snapshot("spring", &mut screen_of(home, spring));
}

#[test]
fn at_the_end() {
    let home = &TempDir::new().unwrap();
    let driver = &mut screen_of(home, |people| {
        while people.stage() == Stage::Decision {
            people.apply(&Order::Rest, &mut Umpire::new(&mut Seeded::new(1), &mut drop));
        }
    });
    snapshot("famine", driver);
    snapshot("store", driver.click_on("Store  "));
}

#[test]
fn two_clicks_on_the_map_march_there() {
    let home = &TempDir::new().unwrap();
    let driver = &mut screen_of(home, |_| {});
    let caves = driver.resize(120, 40).find("Cave").unwrap();
    assert!(driver.click(caves.x, caves.y).shows("will reach the Caves"));
    assert!(driver.click(caves.x, caves.y).shows("The party is home"), "{}", driver.text());
}

#[test]
fn unknown_tracks_give_nothing_away() {
    let mut people = on_the_trail(Wait::Now);
    people.phase =
        Phase::Trail(Trail { herd: herd("mammoth", 2), is_known: false, ..trail(&people) });
    let page = people.page();
    let about = page.choices.iter().flat_map(|choice| &choice.about);
    let words: String = page.prose.iter().chain(about).map(ToString::to_string).collect();
    assert!(words.contains("Nobody can say"));
    assert!(!(words + &people.state().to_string()).contains("mammoth"));
}
