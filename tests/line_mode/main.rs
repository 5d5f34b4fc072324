//! Line mode, driven through the real program.

mod allies;
mod combined;
mod defeat;
mod events;
mod fieldcraft;
mod fog;
mod intent;
mod legal;
mod odds;
mod orders;
mod previews;
mod protocol;
mod rivals;
mod seats;
mod sentences;
mod story;
mod truth;
mod words;

use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const OKAFOR: &str = r#"(kind: "infantry", name: "Okafor", at: (2, 5))"#;
/// 14" east of Okafor: medium range, and too far to test his nerve.
const WOLF: &str = r#"(kind: "dire wolf", name: "Grey Tom", at: (16, 5), hp: 6, dv: 0)"#;

/// A scenario file, and a home for its saves.
struct Table {
    home: TempDir,
    args: Vec<String>,
}

impl Table {
    /// Squad Able on open ground, 40 by 12, against creatures that sleep through the test.
    fn asleep(units: &[&str], creatures: &[&str]) -> Self {
        Self::on(&vec![".".repeat(40); 12], 19, units, creatures)
    }

    fn awake(units: &[&str], creatures: &[&str]) -> Self {
        Self::on(&vec![".".repeat(40); 12], 1, units, creatures)
    }

    fn on(map: &[String], wakes: u16, units: &[&str], creatures: &[&str]) -> Self {
        let (units, creatures) = (units.join(", "), creatures.join(", "));
        Self::with_fields(
            map,
            &format!(
                r#"sides: [
                (name: "Army", squads: [(name: "Able", at: (2, 5), units: [{units}])]),
                (name: "Monsters", wakes: {wakes}, creatures: [{creatures}]),
            ]"#
            ),
        )
    }

    /// Open ground, 40 by 12, with the sides and any other fields of the scenario as written.
    fn open(fields: &str) -> Self {
        Self::with_fields(&vec![".".repeat(40); 12], fields)
    }

    fn with_fields(map: &[String], fields: &str) -> Self {
        let table = Self { home: TempDir::new().unwrap(), args: Vec::new() };
        let scenario = format!(r#"Scenario(name: "Trial", map: {map:?}, {fields})"#);
        std::fs::write(table.path("trial.ron"), scenario).unwrap();
        table
    }

    fn with(mut self, args: &str) -> Self {
        self.args.extend(args.split(' ').map(String::from));
        self
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    fn program(&self, args: &str) -> Command {
        let mut program = Command::new(env!("CARGO_BIN_EXE_monster-hunt"));
        program.current_dir(&self.home).env("MONSTER_HUNT_HOME", self.home.path());
        program.args(args.split(' '));
        program
    }

    fn play(&self, style: &str) -> Command {
        let mut program = self.program(&format!("play trial.ron --seed 7 {style}"));
        program.args(&self.args);
        program
    }

    fn plain(&self, input: &str) -> String {
        run(self.play("--text"), input)
    }

    /// The opening object, and then the answer to each line.
    fn json(&self, input: impl AsRef<[u8]>) -> Vec<Value> {
        objects(&run(self.play("--text --json"), input))
    }

    fn last(&self, input: &str) -> Value {
        self.json(input).pop().unwrap()
    }

    fn refusal(&self, input: &str) -> String {
        let answer = self.last(input);
        assert_eq!(answer["ok"], false, "{input}: {answer}");
        answer["error"].as_str().unwrap().to_owned()
    }
}

/// It must end well, and say nothing on standard error.
fn run(program: Command, input: impl AsRef<[u8]>) -> String {
    let mut program = assert_cmd::Command::from_std(program);
    let ended = program.write_stdin(input.as_ref()).assert().success().stderr("");
    String::from_utf8(ended.get_output().stdout.clone()).unwrap()
}

fn objects(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The entry of a `state` for this figure.
fn figure<'v>(state: &'v Value, name: &str) -> &'v Value {
    let mut figures = state["figures"].as_array().unwrap().iter();
    figures.find(|figure| figure["name"] == name).unwrap_or(&Value::Null)
}

#[track_caller]
fn assert_says(output: &str, words: &str) {
    assert!(output.contains(words), "expected: {words}\nin: {output}");
}
