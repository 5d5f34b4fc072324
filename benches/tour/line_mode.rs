//! The real program, through pipes, with autosave on.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::Value;

use super::table::{Table, timed};
use super::{Battle, program, support};

struct Session<'a> {
    battle: &'a Battle,
    table: &'a mut Table,
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl<'a> Session<'a> {
    fn start(battle: &'a Battle, table: &'a mut Table, feature: &str, arguments: &[&str]) -> Self {
        let mut command = program(battle.home.path());
        command.args(arguments).arg("--json").stdin(Stdio::piped()).stdout(Stdio::piped());
        let (launch, mut child) = timed(|| command.spawn().unwrap());
        let mut answers = BufReader::new(child.stdout.take().unwrap());
        let (opening, _) = timed(|| answers.read_line(&mut String::new()).unwrap());
        table.time(battle, &format!("Line mode: {feature}"), launch + opening);
        Self { battle, table, child, answers }
    }

    fn ask(&mut self, feature: &str, line: &str) -> Value {
        let (mut answer, line) = (String::new(), format!("{line}\n"));
        let (time, _) = timed(|| {
            self.child.stdin.as_mut().unwrap().write_all(line.as_bytes()).unwrap();
            self.answers.read_line(&mut answer).unwrap()
        });
        self.table.time(self.battle, &format!("Line mode: {feature}"), time);
        serde_json::from_str(&answer).unwrap()
    }

    fn play_a_turn(&mut self) {
        let state = self.ask("state", "state");
        let figures = state["figures"].as_array().unwrap();
        let is_enemy = |it: &&Value| it["side"] != state["side"] && it["status"] == "active";
        let squad = state["squads"][0]["name"].as_str().unwrap();
        self.ask("look, map", "look");
        self.ask("look, map", "map");
        self.ask("move, undo", &format!("move {squad} east 2"));
        self.ask("move, undo", "undo");
        if let Some(enemy) = figures.iter().find(is_enemy).and_then(|it| it["name"].as_str()) {
            self.ask("odds, attack", &format!("odds {squad} {enemy}"));
            self.ask("odds, attack", &format!("attack {squad} {enemy}"));
        }
        self.ask("end, with the creatures' phase", "end");
        self.ask("auto, with the creatures' phase", "auto");
    }

    fn finish(mut self) {
        if let Some(mebibytes) = support::peak_memory(self.child.id()) {
            self.table.note(self.battle, "Line mode: peak memory, MiB".into(), mebibytes);
        }
        assert!(self.child.wait().unwrap().success());
    }
}

pub fn tour(battle: &Battle, table: &mut Table) {
    let mut session = Session::start(battle, table, "start", &["play", "battle.ron", "--seed=1"]);
    for _ in 0..if battle.is_long() { 990 } else { 0 } {
        session.ask("end, with the creatures' phase", "end");
    }
    session.play_a_turn();
    assert_eq!(session.ask("save", "save! ./saved.ron")["ok"], true);
    session.play_a_turn();
    session.finish();
    let megabytes = battle.save().metadata().unwrap().len() as f64 / 1e6;
    table.note(battle, "The save, MB".into(), megabytes);
    let mut session = Session::start(battle, table, "load", &["load", "saved.ron"]);
    session.play_a_turn();
    session.finish();
}
