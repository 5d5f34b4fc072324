//! The released saves under `saves/`. Beside each is a JSON file of what it must show when opened.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use monster_hunt::content::ron_files;
use monster_hunt::engine::view::Scene;
use monster_hunt::session::{Command, Seat, Waiting};
use monster_hunt::store::{self, Played};
use serde_json::Value;
use tempfile::TempDir;

use crate::support::*;

pub fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("saves/v1")
}

/// Each release's set, and the number of saves in it.
const SETS: [(&str, usize); 2] = [("v1", 41), ("v1-0.2.0", 22)];

pub fn released_saves() -> Vec<PathBuf> {
    let of_set = |(set, count)| {
        let saves: Vec<_> = ron_files(&folder().with_file_name(set)).collect();
        assert_eq!(saves.len(), count, "{set}");
        saves
    };
    SETS.into_iter().flat_map(of_set).collect()
}

/// What the program answers, in JSON, to `state` after this command on the save.
fn answers(command: &str, save: &Path) -> Vec<Value> {
    let home = TempDir::new().unwrap();
    let mut program = assert_cmd::Command::new(env!("CARGO_BIN_EXE_monster-hunt"));
    program.env("MONSTER_HUNT_HOME", home.path()).args([command, "--json"]).arg(save);
    let output = program.write_stdin("state\n").assert().success().get_output().stdout.clone();
    String::from_utf8(output).unwrap().lines().map(|it| serde_json::from_str(it).unwrap()).collect()
}

/// A campaign opens on the events since `latest`, so a copy with that at 0 shows them all.
fn whole_journal(save: &Path) -> Value {
    let text = fs::read_to_string(save).unwrap();
    let from_the_start = |line| match line {
        _ if str::starts_with(line, "  latest: ") => "  latest: 0,",
        _ => line,
    };
    let scratch = TempDir::new().unwrap();
    let copy = scratch.path().join("copy.ron");
    fs::write(&copy, text.lines().map(from_the_start).collect::<Vec<_>>().join("\n")).unwrap();
    answers("load", &copy)[0]["events"].take()
}

/// An object may have gained fields since, but nothing else may differ.
fn assert_shows(place: &str, shown: &Value, expected: &Value) {
    match (shown, expected) {
        (Value::Object(shown), Value::Object(expected)) => {
            for (key, expected) in expected {
                let shown = shown.get(key).unwrap_or_else(|| panic!("{place} lacks {key}"));
                assert_shows(&format!("{place}.{key}"), shown, expected);
            }
        }
        (Value::Array(shown), Value::Array(expected)) => {
            assert_eq!(shown.len(), expected.len(), "the length of {place}");
            for (index, (shown, expected)) in shown.iter().zip(expected).enumerate() {
                assert_shows(&format!("{place}[{index}]"), shown, expected);
            }
        }
        _ => assert_eq!(shown, expected, "{place}"),
    }
}

#[test]
fn every_released_save_shows_what_it_showed_when_it_was_made() {
    for save in released_saves() {
        let expected = fs::read_to_string(save.with_extension("json")).unwrap();
        let expected: serde_json::Map<_, _> = serde_json::from_str(&expected).unwrap();
        let mut loaded = answers("load", &save);
        for (part, expected) in &expected {
            let shown = match part.as_str() {
                "opening" => loaded[0].take(),
                "state" => loaded[1].take(),
                "replay" => answers("replay", &save).remove(0),
                "journal" => whole_journal(&save),
                other => panic!("{other} is no part of a save"),
            };
            assert_shows(&format!("{}: {part}", save.display()), &shown, expected);
        }
    }
}

#[test]
fn every_released_save_plays_to_its_end() {
    for save in released_saves() {
        let mut campaign = match store::load(&save).unwrap().played {
            Played::Campaign(campaign) => campaign,
            Played::Battle(mut game) => {
                while advance(&mut game, |_| Command::AutoPhase) {}
                let mut replay = game.replay();
                replay.seek(usize::MAX);
                assert_eq!(replay.scene(), &Scene::of(truth(&game).0.view(replay.viewer())));
                let Some(campaign) = game.back_to_campaign() else { continue };
                campaign
            }
        };
        while campaign.throw_for_me().is_ok()
            || campaign.take_advice().or_else(|_| campaign.delegate()).is_ok()
        {}
        let stage = campaign.campaign().stage();
        assert!(matches!(stage, monster_hunt::campaign::Stage::Over { .. }), "{save:?}");
    }
}

#[test]
fn the_solo_save_opens_at_the_armys_orders_and_the_hot_seat_save_at_the_curtain() {
    let battle =
        |file| -> Seat { store::load(&folder().join(file)).unwrap().played.into_battle().unwrap() };
    assert_eq!(battle("solo.ron").waiting(), Waiting::Person(ARMY));
    assert_eq!(battle("hot-seat.ron").waiting(), Waiting::Curtain(MONSTERS));
}

#[test]
fn the_released_saves_hold_just_the_events_and_fields_that_the_manual_lists() {
    let quoted = |cell: &'static str| cell.split('`').skip(1).step_by(2);
    let table = include_str!("../../docs/line-mode.md").split("| Event |").nth(1).unwrap();
    let mut listed = BTreeMap::new();
    for row in table.lines().take_while(|row| !row.is_empty()).skip(2) {
        let cells: Vec<_> = row.split('|').collect();
        listed.extend(quoted(cells[1]).map(|event| (event, Vec::from_iter(quoted(cells[2])))));
    }
    let mut unseen = listed.clone();
    for save in released_saves() {
        let shown = fs::read_to_string(save.with_extension("json")).unwrap();
        let shown: Value = serde_json::from_str(&shown).unwrap();
        for event in shown["replay"]["events"].as_array().into_iter().flatten() {
            let name = event["event"].as_str().unwrap();
            unseen.remove(name);
            let fields = &listed[name];
            let mut keys = event.as_object().unwrap().keys().filter(|&key| key != "event");
            assert!(keys.all(|key| fields.contains(&key.as_str())), "{event}");
        }
    }
    assert!(unseen.is_empty(), "no save holds {unseen:?}");
}
