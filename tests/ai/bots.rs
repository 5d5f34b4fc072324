//! Outside programs in `simulate`.

use std::os::unix::fs::PermissionsExt;

use serde_json::Value;
use tempfile::TempDir;

use crate::simulate::simulate;

/// Runs `simulate` with `BOT` standing for a shell script.
fn with_bot(script: &str, arguments: &str) -> (Option<i32>, String, String) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("bot");
    std::fs::write(&path, format!("#!/bin/sh\n{script}\n")).unwrap();
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o700)).unwrap();
    let arguments = arguments.replace("BOT", &format!("exec:{}", path.display()));
    simulate(&format!("first-contact --seed 1 --jobs 1 {arguments}"))
}

#[test]
fn bots_that_leave_it_to_the_sergeant_get_the_sergeants_report() {
    let report = |arguments: &str| {
        let script = "while read -r answer; do echo auto; done";
        let (_, text, errors) = with_bot(script, &format!("--games 2 --json {arguments}"));
        let mut report: Value = serde_json::from_str(&text).expect(&errors);
        report["levels"].take();
        report
    };
    assert_eq!(report("--ai Army=BOT"), report("--ai Army=sergeant"));
    assert_eq!(report("--ai Army=BOT --ai Monsters=BOT"), report("--ai Monsters=sergeant"));
}

#[test]
fn a_bot_that_fails_is_reported_with_its_game_and_the_cause() {
    let faults = [
        ("read -r opening; exit 3", "", "turn 1 of game 0: it ended (exit status: 3)"),
        ("exec sleep 30", "--bot-time 0.2 ", "did not end its phase within 200ms"),
        (
            "read -r a; echo atack; read -r a",
            "",
            "refused: There is no such command. Did you mean attack?",
        ),
        ("while read -r a; do echo look; done", "--bot-time 0.2 ", "--seed 1 --games 1"),
    ];
    for (script, time, words) in faults {
        let (status, report, errors) = with_bot(script, &format!("{time}--ai Army=BOT"));
        assert_eq!((status, report.as_str()), (Some(1), ""));
        assert!(errors.contains(words), "{errors}");
    }
    let (_, _, errors) = simulate("first-contact --ai Army=exec:./no-such-bot");
    assert!(errors.contains("cannot run \"./no-such-bot\" for Army"), "{errors}");
}

#[test]
fn the_example_bot_plays_a_game_and_does_harm() {
    let (_, text, errors) = simulate(
        "first-contact --games 1 --seed 1 --bot-time 60 --json --ai Army=exec:examples/bot.py",
    );
    let report: Value = serde_json::from_str(&text).expect(&errors);
    let armys = report["kinds"].as_array().unwrap().iter().filter(|it| it["side"] == "Army");
    assert!(armys.map(|it| it["damage"].as_u64().unwrap()).sum::<u64>() > 0);
    assert_eq!(report["levels"]["Army"], "exec:examples/bot.py");
}
