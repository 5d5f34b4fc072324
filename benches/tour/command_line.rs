//! The real program, from its start to its exit.

use std::path::Path;
use std::process::Stdio;

use super::table::{Table, report, timed};
use super::{Battle, program};

fn run(home: &Path, arguments: &str) -> Vec<u8> {
    let output = program(home).args(arguments.split(' ')).stdin(Stdio::null()).output().unwrap();
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

pub fn tour(battle: &Battle, table: &mut Table) {
    let home = battle.home.path();
    for (feature, arguments) in
        [("check", "check battle.ron"), ("replay --text", "replay saved.ron --text")]
    {
        table.time(battle, &format!("Command: {feature}"), timed(|| run(home, arguments)).0);
    }
    if battle.is_long() {
        return;
    }
    for (army, monsters) in
        [("random", "random"), ("sergeant", "instinct"), ("sergeant", "sergeant")]
    {
        let arguments = format!(
            "simulate battle.ron --games 1 --seed 1 --json --ai Army={army} --ai \
             Monsters={monsters}"
        );
        let (time, output) = timed(|| run(home, &arguments));
        let results: serde_json::Value = serde_json::from_slice(&output).unwrap();
        let turn = time.div_f64(results["mean_turns"].as_f64().unwrap());
        table.time(battle, &format!("Command: simulate, a turn of {army} and {monsters}"), turn);
    }
}

/// The commands that take no battle.
pub fn report_the_rest() {
    let home = tempfile::tempdir().unwrap();
    for arguments in [
        "--version",
        "list",
        "rules",
        "generate --seed 1",
        "play first-contact --loadout auto --text",
        concat!("check ", env!("CARGO_MANIFEST_DIR"), "/scenarios/lost-valley"),
        "campaign lost-valley --seed 1 --text",
        "campaign the-people --seed 1 --text",
        "campaign the-pack --seed 1 --text",
        "simulate lost-valley --games 100 --seed 1",
        "simulate the-people --games 100 --seed 1",
        "simulate the-pack --games 100 --seed 1",
    ] {
        report(arguments, || drop(run(home.path(), arguments)));
    }
}
