//! The real program, through pipes, with autosave on.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::Value;

use super::table::{Table, timed};
use super::{Battle, program, support};

struct Session<'a> {
    battle: &'a Battle,
    table: &'a mut Table,
    /// The start of its rows' names.
    interface: &'static str,
    child: Child,
    answers: BufReader<ChildStdout>,
}

impl<'a> Session<'a> {
    fn start(battle: &'a Battle, table: &'a mut Table, feature: &str, arguments: &str) -> Self {
        let mut command = program(battle.home.path());
        command.args(arguments.split(' ')).arg("--json");
        Self::run(battle, table, ("Line mode", feature), command).0
    }

    /// With its opening answer.
    fn run(
        battle: &'a Battle,
        table: &'a mut Table,
        (interface, feature): (&'static str, &str),
        mut command: Command,
    ) -> (Self, Value) {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let (launch, mut child) = timed(|| command.spawn().unwrap());
        let (mut answers, mut opening) =
            (BufReader::new(child.stdout.take().unwrap()), String::new());
        let (wait, _) = timed(|| answers.read_line(&mut opening).unwrap());
        table.time(battle, &format!("{interface}: {feature}"), launch + wait);
        (Self { battle, table, interface, child, answers }, serde_json::from_str(&opening).unwrap())
    }

    /// A line that is refused is not timed.
    fn ask(&mut self, feature: &str, line: &str) -> Value {
        let (mut answer, line) = (String::new(), format!("{line}\n"));
        let (time, _) = timed(|| {
            self.child.stdin.as_mut().unwrap().write_all(line.as_bytes()).unwrap();
            self.answers.read_line(&mut answer).unwrap()
        });
        let answer: Value = serde_json::from_str(&answer).unwrap();
        if answer["ok"] == true {
            self.table.time(self.battle, &format!("{}: {feature}", self.interface), time);
        }
        answer
    }

    fn play_a_turn(&mut self) {
        let state = self.ask("state", "state");
        let figures = state["figures"].as_array().unwrap();
        let is_enemy = |it: &&Value| it["side"] != state["side"] && it["status"] == "active";
        let squad = state["squads"][0]["name"].as_str().unwrap();
        self.ask("look, map", "look");
        self.ask("look, map", "map");
        self.ask("legal", &format!("legal {squad}"));
        self.ask("intent", "intent");
        self.ask("odds, with the intent after", &format!("odds move {squad} east 2"));
        for gear in ["bait", "flare", "trap", "dynamite"] {
            self.ask(
                "odds, with the intent after",
                &format!("odds use {squad} {gear} east 4 walk"),
            );
            self.ask("gear, watch, shout", &format!("use {squad} {gear} east 4 walk"));
            self.ask("move, undo", "undo");
        }
        let second = state["squads"].as_array().and_then(|it| it.get(1)?["name"].as_str()).unwrap();
        self.ask("gear, watch, shout", &format!("shout {second}"));
        self.ask("gear, watch, shout", &format!("watch {second} east 4"));
        self.ask("move, undo", &format!("move {squad} east 2"));
        self.ask("move, undo", "undo");
        if let Some(enemy) = figures.iter().find(is_enemy).and_then(|it| it["name"].as_str()) {
            self.ask("odds, with the intent after", &format!("odds {squad} {enemy}"));
            self.ask("attack", &format!("attack {squad} {enemy}"));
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
    let mut session = Session::start(battle, table, "start", "play battle.ron --seed=1");
    for _ in 0..if battle.is_long() { 990 } else { 0 } {
        session.ask("end, with the creatures' phase", "end");
    }
    session.play_a_turn();
    assert_eq!(session.ask("save", "save! ./saved.ron")["ok"], true);
    session.play_a_turn();
    session.finish();
    let megabytes = battle.save().metadata().unwrap().len() as f64 / 1e6;
    table.note(battle, "The save, MB".into(), megabytes);
    let mut session = Session::start(battle, table, "load", "load saved.ron");
    session.play_a_turn();
    session.finish();
}

/// Through OpenSSH's client, on the loopback address.
pub fn tour_as_guest(battle: &Battle, table: &mut Table) {
    let mut host = program(battle.home.path());
    host.args("host battle.ron --seed=1 --json --guests Army --listen 127.0.0.1:0".split(' '));
    let (Session { child: mut host, answers: _news, .. }, opening) =
        Session::run(battle, table, ("Guest", "the host's start"), host);
    let target = format!("{}@127.0.0.1", opening["invitations"]["Army"].as_str().unwrap());
    let mut ssh = Command::new("ssh");
    ssh.current_dir(battle.home.path()).args(["-F", "none", "-p", &opening["port"].to_string()]);
    ssh.args([
        "-oUserKnownHostsFile=known",
        "-oStrictHostKeyChecking=accept-new",
        "-oLogLevel=ERROR",
    ]);
    ssh.args(["-oBatchMode=yes", "-oPubkeyAuthentication=no", &target, "json"]);
    let (mut guest, _) = Session::run(battle, table, ("Guest", "joining"), ssh);
    guest.play_a_turn();
    for child in [&mut guest.child, &mut host] {
        child.kill().and_then(|()| child.wait()).unwrap();
    }
}
