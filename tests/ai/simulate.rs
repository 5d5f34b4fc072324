//! The `simulate` command.

use assert_cmd::Command;
use serde_json::{Value, json};

pub fn simulate(arguments: &str) -> (Option<i32>, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_monster-hunt"));
    let output = command.arg("simulate").args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

#[test]
fn json_lists_every_side_and_adds_up() {
    let (status, text, _) = simulate("reference --games 3 --seed 1 --ai army=Random --json");
    let report: Value = serde_json::from_str(&text).unwrap();
    assert_eq!((status, text.lines().count()), (Some(0), 1));
    assert_eq!(report["wins"], json!({"Army": 0, "Monsters": 3}));
    assert_eq!((&report["games"], &report["draws"]), (&3.into(), &0.into()));
    assert!(report["mean_turns"].as_f64().unwrap() > 1.0);
    assert!(report["orders"].as_u64().unwrap() > 100);
    assert_eq!(report["fallen"].as_array().unwrap().len(), 36);
    assert_eq!(report["endings"], json!({"Army lost three quarters of its units.": 3}));
}

#[test]
fn the_report_fits_eighty_columns() {
    let (status, text, errors) = simulate("first-contact --games 20 --seed 1");
    assert_eq!((status, errors.as_str()), (Some(0), ""));
    for part in ["20 games, seed 1", "Army (sergeant)", "95% interval", "Where figures fell", "█"]
    {
        assert!(text.contains(part), "no {part} in\n{text}");
    }
    assert!(text.lines().all(|line| line.chars().count() <= 80), "{text}");
}

#[test]
fn the_sergeant_chooses_the_loadout_that_wins() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("choice.ron");
    let text = r#"Scenario(name: "Choice", turns: 1, map: ["............", "............", "............"],
        loadouts: [(name: "On foot"), (name: "Driving", squads: [(name: "Able", units: [(kind: "jeep")])])],
        zones: [(name: "end", from: (11, 0), to: (11, 2))],
        sides: [(name: "Army", objectives: [Reach(zone: "end")],
            squads: [(name: "Able", at: (0, 1), units: [(kind: "leader")])])])"#;
    // In one turn a man walks 6 inches, and a jeep drives 12.
    std::fs::write(&path, text).unwrap();
    let (_, report, errors) = simulate(&format!("{} --games 1 --loadout Auto", path.display()));
    assert!(report.contains("Choice (Driving)"), "{report}{errors}");
}

#[test]
fn bad_input_is_refused_with_the_choices() {
    for (arguments, choices) in [
        ("--games 0", "1 or more"),
        ("--games 1 --jobs 0", "1..=1024"),
        ("--games 1 --ai Navy=random", "Army, Monsters"),
        ("--games 1 --ai Army=general", "random, instinct, sergeant or colonel"),
        ("--games 1 --ai Army=general", "a habit: stand, rush, kite"),
        ("--games 1 --ai Army=instinct", "random, sergeant or colonel"),
        (
            "--games 1 --without bait,magic",
            "fieldcraft, watch, shout, roar, feed, bait, flare, trap, dynamite",
        ),
        ("--games 1 --ai colonel", "SIDE=LEVEL"),
    ] {
        let (status, text, errors) = simulate(&format!("reference {arguments}"));
        assert!(status != Some(0) && text.is_empty(), "{arguments}");
        assert!(errors.contains(choices), "{arguments}: {errors}");
    }
}

#[test]
fn uses_are_counted_and_can_be_taken_away() {
    // Two men watch for three turns, with a wall between them and the ant.
    let text = r#"Scenario(name: "Vigil", fieldcraft: true, turns: 3, map: ["....................#...."],
        sides: [
            (name: "Army", squads: [(name: "Able", at: (0, 0), gear: [(kind: "bait")],
                units: [(kind: "leader"), (kind: "infantry")])]),
            (name: "Monsters", creatures: [(kind: "giant ant", at: (24, 0))]),
        ])"#;
    let folder = tempfile::TempDir::new().unwrap();
    let file = folder.path().join("vigil.ron");
    std::fs::write(&file, text).unwrap();
    let report = |options: &str| {
        simulate(&format!("{} --games 2 --seed 1 --ai Army=watch{options}", file.display())).1
    };
    let uses = |without: &str| {
        serde_json::from_str::<Value>(&report(&format!(" --json{without}"))).unwrap()["uses"].take()
    };
    assert_eq!(uses(""), json!({"watch": 12, "shout": 0, "roar": 0, "feed": 0, "bait": 0}));
    assert_eq!(uses(" --without Watch,bait"), json!({"shout": 0, "roar": 0, "feed": 0}));
    assert_eq!(uses(" --without fieldcraft,bait"), json!({}));
    let text = Vec::from_iter(report(" --without shout").split_whitespace()).join(" ");
    for part in ["watch 12 6.0", "Turn 3 ended with nothing", "--without shout"] {
        assert!(text.contains(part), "no {part} in\n{text}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_on_a_terminal_gives_the_result_so_far() {
    use std::io::{Read, Write};

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    let terminal = native_pty_system().openpty(PtySize::default()).unwrap();
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_monster-hunt"));
    command.args(["simulate", "first-contact", "--games", "900000000", "--jobs", "1"]);
    command.env("TERM", "xterm");
    let mut child = terminal.slave.spawn_command(command).unwrap();
    drop(terminal.slave);
    let (mut screen, mut keys) =
        (terminal.master.try_clone_reader().unwrap(), terminal.master.take_writer().unwrap());
    let mut shown = Vec::new();
    let mut wait_for = |text: &str| {
        while !String::from_utf8_lossy(&shown).contains(text) {
            let mut chunk = [0; 1024];
            let length = screen.read(&mut chunk).unwrap();
            assert!(length > 0, "no {text} in {}", String::from_utf8_lossy(&shown));
            shown.extend(&chunk[..length]);
        }
    };
    wait_for("/900,000,000");
    keys.write_all(b"\x03").unwrap();
    wait_for("stopped after");
    wait_for("To watch one");
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_report_warns_of_each_habit_that_wins() {
    // The ant sleeps behind a wall. Only a man who walks to the zone gets there.
    let text = r#"Scenario(name: "Stroll", turns: 3, map: ["....................#...."],
        zones: [(name: "home", from: (4, 0), to: (5, 0))],
        sides: [
            (name: "Army", objectives: [Reach(zone: "home")],
                squads: [(name: "Able", at: (0, 0), units: [(kind: "leader")])]),
            (name: "Monsters", wakes: 3, creatures: [(kind: "giant ant", at: (24, 0))]),
        ])"#;
    let folder = tempfile::TempDir::new().unwrap();
    let file = folder.path().join("stroll.ron");
    let report = |text: &str, options: &str| {
        std::fs::write(&file, text).unwrap();
        let (status, text, errors) = simulate(&format!("{} --seed 1 {options}", file.display()));
        assert_eq!((status, errors.as_str()), (Some(0), ""));
        text.split_once("Warning: ").map(|(_, warning)| warning.to_owned())
    };
    let warning = "a habit wins, so this battle asks little of its player\n  \
                   100.0%  Army won 30 of 30 by rushing straight ahead: --ai Army=rush\n";
    assert_eq!(report(text, "--games 30").as_deref(), Some(warning));
    for options in ["--games 19", "--games 30 --json", "--games 30 --ai Army=random"] {
        assert_eq!(report(text, options), None, "{options}");
    }
    let behind_the_wall = text.replace("(4, 0), to: (5, 0)", "(21, 0), to: (22, 0)");
    assert_eq!(report(&behind_the_wall, "--games 30"), None);
}
