//! `check`, `list` and `generate`, run as a user would.

use std::fs;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

use crate::{TWO_ANTS, changed};

/// The exit status, and all that was printed.
pub fn run(home: &Path, arguments: &str) -> (i32, String) {
    let mut program = cargo_bin_cmd!("monster-hunt");
    let program = program.current_dir(home).env("MONSTER_HUNT_HOME", home);
    let output = program.args(arguments.split(' ')).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

fn home() -> tempfile::TempDir {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("scenarios");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("good.ron"), TWO_ANTS).unwrap();
    fs::write(folder.join("bad.ron"), changed(&[("leader", "x"), ("13, 1", "99, 1")])).unwrap();
    let greedy = changed(&[("squads:", "objectives: [Trophies(points: 999)], squads:")]);
    fs::write(home.path().join("greedy.ron"), greedy).unwrap();
    home
}

#[test]
fn check_passes_sound_files_and_warns_without_failing() {
    let (status, said) = run(home().path(), "check scenarios/good.ron reference greedy.ron");
    assert_eq!((status, said.matches(": ok").count()), (0, 3), "{said}");
    assert!(said.contains("greedy.ron:10:37: warning: this objective cannot be reached"), "{said}");
}

#[test]
fn check_reports_every_fault_of_every_file() {
    let (status, said) = run(home().path(), "check scenarios/bad.ron lost.ron scenarios/good.ron");
    assert_eq!(status, 1);
    for part in ["bad.ron:11:55: ", "bad.ron:14:47: ", "lost.ron: cannot be read", "good.ron: ok"] {
        assert!(said.contains(part), "`{part}` is not in: {said}");
    }
}

#[test]
fn list_shows_the_shelf_and_the_players_own_files() {
    let home = home();
    let (status, said) = run(home.path(), "list");
    assert_eq!(status, 0);
    assert!(
        ["first-contact", "Two ants", "bad.ron:11:55"].iter().all(|part| said.contains(part)),
        "{said}"
    );

    let list: Value = serde_json::from_str(&run(home.path(), "list --json").1).unwrap();
    let entry = |id: &str| {
        let entry = list["scenarios"].as_array().unwrap().iter().find(|entry| entry["id"] == id);
        entry.map(|entry| json!([entry["name"], entry["players"]]))
    };
    assert_eq!(entry("first-contact"), Some(json!(["First Contact", 1])));
    assert_eq!(entry("the-nest"), Some(json!(["The Nest", 2])));
    for entry in list["scenarios"].as_array().unwrap() {
        let id = entry["id"].as_str().unwrap();
        let is_hunt = include_str!("../../assets/hunts.ron").contains(&format!("{id:?}"));
        assert_eq!(entry["hunt"], is_hunt, "{id}");
        if is_hunt || id == "reference" {
            assert_eq!(entry["fieldcraft"], is_hunt, "{id}");
        }
    }
    assert!(list["campaigns"].is_array() && list["broken"][0]["error"].is_string());
}

#[test]
fn generate_writes_the_same_sound_file_for_one_seed() {
    let home = home();
    let command = "generate --seed 5 --size small --foes Bugs --force infantry=6,machine-gun";
    let (status, text) = run(home.path(), command);
    assert_eq!((status, &text), (0, &run(home.path(), command).1));
    assert!(text.contains("giant") && text.contains(r#"(kind: "infantry", count: 6)"#), "{text}");
    fs::write(home.path().join("made.ron"), text).unwrap();
    assert_eq!(run(home.path(), "check made.ron").0, 0);
}

#[test]
fn generate_refuses_what_it_cannot_make() {
    let refusals = [
        ("--force tnak", 1, "did you mean `tank`?"),
        ("--force infantry=99", 1, "costs 990 points"),
        ("--force law=many", 2, "whole number"),
        ("--landscape moon", 2, "farmland"),
    ];
    for (arguments, expected, cause) in refusals {
        let (status, said) = run(home().path(), &format!("generate {arguments}"));
        assert!(status == expected && said.contains(cause), "{status}: {said}");
    }
}
