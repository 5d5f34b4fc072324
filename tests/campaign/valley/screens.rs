//! Every screen of the Lost Valley, at both standard sizes.

use monster_hunt::campaign::valley::Search;
use monster_hunt::engine::model;
use monster_hunt::tui::{CampaignMenu, Driver};

use super::*;
use crate::{drive, on_screen, snapshot};

fn open(valley: Valley) -> Driver {
    on_screen(valley, 1)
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
    snapshot!("set_up", &mut driver);
    snapshot!("opening", driver.keys("enter"));
    snapshot!("camp", driver.keys("enter"));
    snapshot!("scouts", driver.keys("down down enter"));
    snapshot!("airdrop", driver.keys("esc down enter down down down down down down"));
    assert!(driver.keys("enter").shows("supply, and you have 16"));
}

#[test]
fn an_event_gives_its_odds() {
    let mut valley = camped();
    march(&mut valley, &["Fern Flats", "Survey Camp"]);
    snapshot!("event", &mut open(valley));
}

#[test]
fn the_muster_leads_to_the_table() {
    let mut driver = open(at_the_ford());
    snapshot!("muster", &mut driver);
    snapshot!("who_goes", driver.keys("down enter down enter"));
    assert!(driver.keys("esc home enter").shows("far bank"));
}

#[test]
fn camp_to_table_is_two_keys_and_there_the_picked_squad_is_listed_by_name() {
    let (valley, mut driver) = (camped(), open(camped()));
    assert!(driver.resize(120, 40).keys("enter enter").shows("DEPLOY"));
    driver.keys("enter 1");
    assert!(valley.squad(0).all(|(_, it)| driver.shows(&it.name)), "{}", driver.text());
}

#[test]
fn a_battle_is_followed_by_its_report_honours_and_the_sheets() {
    let mut driver = open(after_the_ford());
    snapshot!("report", &mut driver);
    snapshot!("honours", driver.keys("enter"));
    driver.keys("enter");
    for sheet in ["roster", "lives", "route", "memorial", "journal"] {
        snapshot!(sheet, driver.keys("tab"));
    }
}

#[test]
fn the_ending_tells_what_became_of_everyone() {
    let mut valley = after_the_ford();
    valley.phase = Phase::Tale { events: Vec::new(), won: Some(true) };
    snapshot!("ending", open(valley).keys("enter"));
}

#[test]
fn two_clicks_on_the_map_march_there() {
    let mut driver = open(camped());
    assert!(driver.click_on("× Bone Gully").shows("Camp at the Notch"));
    assert!(driver.click_on("× Bone Gully").shows("Day 2: Bone Gully"));
}

#[test]
fn the_muster_says_who_cannot_go() {
    let mut valley = camped();
    play(&mut valley, Order::Scout(RECRUIT), [6, 6]);
    march(&mut valley, &["Fern Flats"]);
    let excuse = format!("{} is wounded", name(&valley, RECRUIT));
    let page = valley.page();
    assert!(page.choices[0].about[0].to_string().contains(&excuse));
}

#[test]
fn a_long_report_has_the_whole_width_of_a_small_window_and_scrolls() {
    let mut valley = at_the_ford();
    let mut field = Field::of(&mut valley);
    for who in 1..10 {
        field.fell(&name(&valley, who), "rex");
    }
    field.ends(&mut valley, ROUT, []);
    snapshot!("roll_call", &mut open(valley.clone()));
    play(&mut valley, Order::Search(Search::Never), []);
    let mut driver = open(valley);
    snapshot!("long_report", &mut driver);
    assert!(!driver.resize(80, 24).shows("Supply: "));
    assert!(driver.keys("end").shows("Supply: ") && driver.shows("► Go on"));
}

#[test]
fn the_first_map_shows_the_whole_route_where_there_is_room() {
    let mut driver = open(camped());
    driver.resize(120, 40);
    assert!(driver.shows("@ The Notch") && driver.shows("▲ The Airstrip"), "{}", driver.text());
}

#[test]
fn one_enter_too_many_does_not_march() {
    // The report, an ability, and then one too many.
    let mut driver = open(after_the_ford());
    assert!(driver.keys("enter enter enter").shows("Press it again"), "{}", driver.text());
    assert!(driver.click_on("Treat the wounded").keys("enter enter").shows("is patched up"));
    assert!(driver.keys("enter").shows("Camp at the Ford"));
    assert!(!driver.keys("enter").shows("Camp at the Ford"));
}

#[test]
fn the_last_camp_gives_the_odds_of_the_last_battle() {
    let mut valley = camped();
    assert!(valley.page().choices.iter().all(|choice| !choice.is_risky));
    valley.trail.push(place(&valley, "Last Fire"));
    // Two soldiers cannot hold the airstrip, and their battles are soon over.
    valley.soldiers.truncate(2);
    valley.vehicles.clear();
    let mut driver = open(valley);
    assert!(driver.shows("The computer wins <10%"), "{}", driver.text());
    snapshot!("last_camp", &mut driver);
}

#[test]
fn a_battle_says_that_its_creatures_were_caught_napping() {
    let mut valley = at_the_ford();
    valley.has_surprise = true;
    play(&mut valley, Order::GoIn, []);
    let (fight, mut records) = (valley.fight().unwrap(), Vec::new());
    assert_eq!(fight.scenario.side(SideId(1)).wakes.0, 2);
    Battle::open(fight.scenario, fight.seed, &mut records);
    let is_speech = |it: &&model::Record| matches!(it.1, model::Event::Said { .. });
    assert_eq!(records.iter().filter(is_speech).count(), 1, "{records:?}");
}
