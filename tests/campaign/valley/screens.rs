//! Every screen of the Lost Valley, at both standard sizes.

use monster_hunt::game::{CampaignGame, Terms};
use monster_hunt::store::folders::Folders;
use monster_hunt::tui::{CampaignMenu, CampaignScreen, Driver, Screen};

use super::*;

/// With somewhere to autosave, so that no notice covers the screen.
fn drive(screen: impl Screen + 'static) -> Driver {
    Driver::with_folders(screen, Folders::under(env!("CARGO_TARGET_TMPDIR")))
}

fn open(valley: Valley) -> Driver {
    let game = CampaignGame::of(valley.into(), Terms { seed: 1, ..Terms::default() });
    drive(CampaignScreen::new(game))
}

fn snapshot(name: &str, driver: &mut Driver) {
    for (width, height) in [(80, 24), (120, 40)] {
        let text = driver.resize(width, height).text();
        insta::assert_snapshot!(format!("{name}_{width}x{height}"), text, "");
    }
}

/// A recruit is dead, a gunner wounded, and the T. rex has got away.
fn after_the_ford() -> Valley {
    let mut valley = at_the_ford();
    valley.soldiers[REGULAR].experience = 5;
    let mut field = Field::of(&mut valley);
    for who in [GUNNER, RECRUIT] {
        field.fell(&name(&valley, who), "rex");
    }
    let rex = field.id("rex");
    field.state[rex].status = Status::Gone;
    field.ends(&mut valley, VICTORY, [1, 6, 6, 6]);
    valley
}

#[test]
fn the_set_up_leads_to_the_opening_and_the_first_camp() {
    let mut driver = drive(CampaignMenu::new(1));
    snapshot("set_up", &mut driver);
    snapshot("opening", driver.keys("enter"));
    snapshot("camp", driver.keys("enter"));
    snapshot("scouts", driver.keys("down down enter"));
    snapshot("airdrop", driver.keys("esc down enter end"));
    assert!(driver.keys("enter").shows("supply, and there is 16"));
}

#[test]
fn an_event_gives_its_odds() {
    let mut valley = camped();
    march(&mut valley, &["Fern Flats", "Survey Camp"]);
    snapshot("event", &mut open(valley));
}

#[test]
fn the_muster_leads_to_the_table() {
    let mut driver = open(at_the_ford());
    snapshot("muster", &mut driver);
    snapshot("who_goes", driver.keys("down enter down enter"));
    snapshot("contact", driver.keys("esc home enter"));
    assert!(driver.keys("enter").shows("far bank"));
}

#[test]
fn a_battle_is_followed_by_its_report_honours_and_the_sheets() {
    let mut driver = open(after_the_ford());
    snapshot("report", &mut driver);
    snapshot("honours", driver.keys("enter"));
    driver.keys("enter");
    for sheet in ["roster", "lives", "route", "memorial", "journal"] {
        snapshot(sheet, driver.keys("tab"));
    }
}

#[test]
fn the_ending_tells_what_became_of_everyone() {
    let mut valley = after_the_ford();
    valley.phase = Phase::Tale { events: Vec::new(), won: Some(true) };
    snapshot("ending", open(valley).keys("enter"));
}

#[test]
fn two_clicks_on_the_map_march_there() {
    let mut driver = open(camped());
    assert!(driver.click_on("× Bone Gully").shows("Camp at the Notch"));
    assert!(driver.click_on("× Bone Gully").shows("Day 2: Bone Gully"));
}
