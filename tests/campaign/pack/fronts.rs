//! The Pack on the screen, in line mode, in the rulebook and in a save.

use std::path::{Path, PathBuf};

use monster_hunt::campaign::{AnyCampaign, Stage, pack};
use monster_hunt::engine::dice::Face;
use monster_hunt::rulebook;
use monster_hunt::session::CampaignGame;
use monster_hunt::store::{self};
use monster_hunt::tui::{CampaignScreen, Driver};
use serde_json::Value;

use super::Winter;
use super::fights::chasing;
use crate::{at_camp, begun, drive, line_mode, on_screen, snapshot};

/// The sergeant's game, up to the first moment that is `wanted`, or to its end.
fn played_until(mut game: CampaignGame, wanted: impl Fn(&AnyCampaign) -> bool) -> CampaignGame {
    while !wanted(game.campaign()) && game.take_advice().or_else(|_| game.delegate()).is_ok() {}
    game
}

#[test]
fn each_step_of_a_hunt_on_the_screen() {
    let faces = [3, 1, 15, 12, 7, 14, 2, 11, 13, 12, 4, 13, 9, 18].map(Face);
    let driver = &mut drive(CampaignScreen::new(begun(pack::ID, 1).dice(faces)));
    snapshot!("gathering", driver);
    for step in ["morning", "trail", "herd"] {
        snapshot!(step, driver.keys("enter"));
    }
    snapshot!("take_down", driver.keys("down enter home enter"));
}

#[test]
fn the_ending_on_the_screen() {
    let game = played_until(begun(pack::ID, 1), |_| false);
    snapshot!("ending", &mut drive(CampaignScreen::new(game)));
}

#[test]
fn finding_a_weak_one_moves_on_to_the_rank_and_gives_the_odds_of_better_still() {
    let game = CampaignGame::of(Winter::at_a_herd(2).pack.into(), Default::default());
    let mut driver = drive(CampaignScreen::new(game.dice([Face(14)])));
    assert!(driver.keys("down enter").shows("► Break the rank"));
    // Only 19 and 20 are easier than weak.
    assert!(driver.keys("down").shows("Look for an easy one") && driver.shows("1h, 10%"));
}

#[test]
fn a_frail_wolf_is_called_so_and_warned_of() {
    let pack = Winter::at_a_herd(2).with(|pack| pack.wolves[0].hp = 3).pack;
    assert!(crate::offer(&pack, "Break").1.starts_with("One blow could knock out Ash."));
    assert!(on_screen(pack, 1).shows("3 frail"));
}

#[test]
fn the_page_after_a_lost_herd_says_so() {
    let game = CampaignGame::of(Winter::at_a_herd(2).pack.into(), Default::default());
    let mut driver = drive(CampaignScreen::new(game.dice([Face(2); 3])));
    assert!(driver.keys("enter").shows("The rank holds, and the herd is lost."));
}

#[test]
fn one_click_on_a_ground_points_at_it_and_a_second_moves_there() {
    for (width, height) in [(80, 24), (120, 40), (200, 56)] {
        let mut driver = on_screen(super::country::in_the_valley().pack, 1);
        let at = driver.resize(width, height).find("Long Lake").unwrap();
        assert!(driver.click(at.x, at.y).shows("► Long Lake") && driver.shows("Light 8h"));
        assert!(driver.click(at.x, at.y).shows("Long Lake, day 1") && driver.shows("Light 5h"));
    }
}

#[test]
fn the_smallest_screen_names_every_wolf_pup_and_ground() {
    let pack =
        Winter::gathered().play(pack::Order::Size(8), &[]).play(pack::Order::Begin, &[]).pack;
    let wolves = pack.wolves.iter().map(|it| &it.name).chain(pack.pups.iter().map(|it| &it.name));
    let mut driver = on_screen(pack.clone(), 1);
    driver.resize(80, 24);
    assert!(wolves.clone().all(|name| driver.shows(name)), "{}", driver.text());
    assert_eq!(driver.text().matches("no herd").count(), 2);
}

#[test]
fn a_stand_is_not_said_to_be_won_by_surviving() {
    let step = pack::Phase::Standing { rival: pack::Rival::Bear, meals: 44, bait: false };
    let mut driver = on_screen(Winter::begun().with(|pack| pack.phase = step).pack, 1);
    assert!(driver.keys("enter").shows("Kill or drive off the enemy"), "{}", driver.text());
}

fn answers(options: &str, input: &str) -> Vec<Value> {
    line_mode(&format!("campaign the-pack --seed 1 {options}"), input).split_off(1)
}

#[test]
fn line_mode_refuses_a_bad_pack_with_the_reason() {
    let said = answers("", "name 1 Rex\nstate\nsize 9\nsize many\nname 2 rex\nname 7 Max\nstate\n");
    let errors: Vec<_> = said.iter().filter_map(|answer| answer["error"].as_str()).collect();
    assert_eq!(
        errors,
        [
            "A pack is 3 to 8 wolves, not 9.",
            "Give the number of wolves, from 3 to 8.",
            "There is a wolf called Rex already.",
            "The pack has only 5 wolves."
        ]
    );
    assert_eq!((&said[1], &said[1]["wolves"][0]["name"]), (&said[6], &"Rex".into()));
}

#[test]
fn real_dice_are_asked_for_and_a_face_that_the_die_lacks_is_refused() {
    let said = answers(
        "--dice ask",
        "size 3\nbegin\ntrack\n21 2 2\n0 2 2\n17 2\n17 2 2\nfollow\n10\n4\n3\n7\nstate\n",
    );
    let refused: Vec<_> = (0..said.len()).filter(|&line| said[line]["ok"] == false).collect();
    assert_eq!(refused, [3, 4, 5, 9]);
    assert!(said[3]["error"].as_str().unwrap().contains("from 1 to 20"));
    assert_eq!(said[12]["hours"], 7);
    assert_eq!(said[12]["step"]["Watching"]["quarry"]["herd"]["heads"], 7);
}

#[test]
fn the_rulebook_has_the_tables() {
    let chapter = rulebook::search("The Pack")[0].plain_text(80);
    assert!(chapter.contains("12-13  a faint scent") && !chapter.contains('{'), "{chapter}");
}

fn kept_save(version: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("saves/v{version}/the-pack.ron"))
}

#[test]
fn the_kept_winter_loads_and_plays_to_its_end() {
    let game = at_camp(store::load(&kept_save(1)).unwrap().played);
    assert_eq!((game.campaign().title(), game.campaign().day()), ("The Pack", 6));
    assert!(matches!(played_until(game, |_| false).campaign().stage(), Stage::Over { .. }));
}

/// Three wolves, of which two must be on their feet at dawn, five inches from a deer.
fn in_a_rush() -> Driver {
    let winter = chasing(pack::Beast::Deer, pack::Grade::Strong);
    let mut driver = on_screen(winter.with(|it| it.wind = pack::Wind::Ahead).pack, 1);
    driver.resize(120, 40).keys("enter enter");
    driver
}

#[test]
fn a_battle_counts_to_the_losses_that_end_the_winter_and_prices_calling_it_off() {
    let mut driver = in_a_rush();
    assert!(driver.shows("0 down, all is lost at 2"), "{}", driver.text());
    assert!(driver.shows("2 are down at dawn") && !driver.shows("3 creatures are lost"));
    let at = driver.keys("q").find("Call off the hunt").unwrap();
    assert!(driver.click(at.x, at.y).shows("loses the quarry and 3 hours"), "{}", driver.text());
}

#[test]
fn one_order_sets_the_whole_pack_on_the_quarry() {
    let mut driver = in_a_rush();
    assert_eq!(driver.keys("e enter").text().matches("ready").count(), 3, "{}", driver.text());
    assert!(driver.shows("0 All") && driver.keys("0").shows("Enter Attack"), "{}", driver.text());
    assert!(!driver.keys("enter").shows("ready") && !driver.shows("0 All"), "{}", driver.text());
}

#[test]
fn an_enter_too_many_after_the_last_search_does_not_start_the_fight() {
    let pack = Winter::at_a_herd(2).with(|pack| pack.hours = 1).pack;
    let game = CampaignGame::of(pack.into(), Default::default());
    let mut driver = drive(CampaignScreen::new(game.dice([Face(2)])));
    assert!(driver.keys("down enter enter").shows("Break the rank? Press it again"));
}

#[test]
fn a_very_large_window_keeps_the_seasons_in_sight() {
    let mut driver = on_screen(Winter::begun().pack, 1);
    assert!(!driver.resize(120, 40).shows("Hunger Moon"));
    assert!(driver.resize(200, 56).shows("Hunger Moon") && driver.shows("raise a new pup"));
}
