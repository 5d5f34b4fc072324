//! The Pack on the screen, in line mode, in the rulebook and in a save.

use std::path::{Path, PathBuf};

use assert_cmd::Command;
use monster_hunt::campaign::{Campaign, Stage, pack};
use monster_hunt::dice::Face;
use monster_hunt::game::CampaignGame;
use monster_hunt::narrate::rulebook;
use monster_hunt::store::{self, folders::Folders};
use monster_hunt::tui::{CampaignScreen, Driver};
use serde_json::Value;
use tempfile::TempDir;

use crate::{at_camp, begun, save_text};

fn on_screen(game: CampaignGame, home: &TempDir) -> Driver {
    Driver::with_folders(CampaignScreen::new(game), Folders::under(home.path()))
}

fn snapshot(name: &str, driver: &mut Driver) {
    for (width, height) in [(80, 24), (120, 40)] {
        let text = driver.resize(width, height).text();
        insta::assert_snapshot!(format!("{name}_{width}x{height}"), text, "");
    }
}

/// The sergeant's game, up to the first moment that is `wanted`, or to its end.
fn played_until(mut game: CampaignGame, wanted: impl Fn(&Campaign) -> bool) -> CampaignGame {
    while !wanted(game.campaign()) && game.take_advice().or_else(|_| game.delegate()).is_ok() {}
    game
}

#[test]
fn each_step_of_a_hunt_on_the_screen() {
    let faces = [3, 1, 15, 12, 7, 14, 2, 11, 13, 12, 4, 13, 9, 18].map(Face);
    let home = TempDir::new().unwrap();
    let driver = &mut on_screen(begun(pack::ID, 1).dice(faces), &home);
    snapshot("gathering", driver);
    for step in ["morning", "trail", "herd"] {
        snapshot(step, driver.keys("enter"));
    }
    snapshot("take_down", driver.keys("down enter home enter"));
}

#[test]
fn the_ending_on_the_screen() {
    let game = played_until(begun(pack::ID, 1), |_| false);
    let home = TempDir::new().unwrap();
    snapshot("ending", &mut on_screen(game, &home));
}

fn answers(options: &str, input: &str) -> Vec<Value> {
    let home = TempDir::new().unwrap();
    let mut program = Command::new(env!("CARGO_BIN_EXE_monster-hunt"));
    program.env("MONSTER_HUNT_HOME", home.path()).write_stdin(input);
    program
        .args("campaign the-pack --seed 1 --text --json".split(' '))
        .args(options.split_whitespace());
    let output = String::from_utf8(program.assert().success().get_output().stdout.clone()).unwrap();
    output.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect()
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
    assert!(chapter.contains("12-13     a faint scent") && !chapter.contains('{'), "{chapter}");
}

fn kept_save(version: u32) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("saves/v{version}/the-pack.ron"))
}

#[test]
fn the_kept_winter_loads_and_plays_to_its_end() {
    let game = at_camp(store::load(&kept_save(1)).unwrap().played);
    assert_eq!((game.campaign().title(), game.campaign().length()), ("The Pack", 6));
    assert!(matches!(played_until(game, |_| false).campaign().stage(), Stage::Over { .. }));
}

#[test]
#[ignore = "writes the save of the current version, which must not change once it is released"]
fn remake() {
    let game = played_until(begun(pack::ID, 1), |campaign| campaign.length() == 6);
    std::fs::write(kept_save(store::VERSION), save_text(game)).unwrap();
}
