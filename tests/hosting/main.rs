//! Hosted games. Each server listens on the loopback address, and its guests are OpenSSH's client.
#![cfg(unix)]

mod company;
#[path = "../support/guest.rs"]
mod guest;
mod invitations;
mod lines;
#[path = "../support/pty.rs"]
mod pty;
mod random;
mod refusals;
mod screens;
mod secrecy;
mod waiting;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc::{self, Receiver};

use serde_json::Value;
use tempfile::TempDir;

use crate::pty::{PATIENCE, Terminal};

const PROGRAM: &str = env!("CARGO_BIN_EXE_monster-hunt");
/// The client has none of its user's settings, keys or agent.
const OPTIONS: [&str; 8] = [
    "GlobalKnownHostsFile=/dev/null",
    "StrictHostKeyChecking=accept-new",
    "IdentityAgent=none",
    "IdentityFile=none",
    "PubkeyAuthentication=no",
    "BatchMode=yes",
    "LogLevel=ERROR",
    "EscapeChar=none",
];

/// Two riflemen and a wolf in the open, for three turns. The Monsters play first.
fn home() -> TempDir {
    let (home, map) = (TempDir::new().unwrap(), vec![".".repeat(30); 12]);
    let scenario = format!(
        r#"Scenario(name: "Duel", turns: 3, map: {map:?}, sides: [
            (name: "Army", squads: [(name: "Able", at: (2, 5), units: [
                (kind: "infantry", name: "Okafor", at: (2, 5)),
                (kind: "infantry", name: "Ito", at: (2, 6))])]),
            (name: "Monsters", creatures: [(kind: "dire wolf", name: "Tom", at: (26, 5), hp: 40)]),
        ])"#
    );
    std::fs::write(home.path().join("duel.ron"), scenario).unwrap();
    home
}

/// A program that is spoken to in lines, and killed when this is dropped.
struct Talk {
    child: Child,
    lines: Receiver<String>,
}

impl Talk {
    fn to(mut command: Command) -> Self {
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        // A line is read only when it is wanted, so a test can be a guest who stops reading.
        let ((sender, lines), output) = (mpsc::sync_channel(0), child.stdout.take().unwrap());
        let mut output = BufReader::new(output).lines().map_while(Result::ok);
        std::thread::spawn(move || output.try_for_each(|line| sender.send(line)));
        Self { child, lines }
    }

    fn send(&mut self, line: &str) -> &mut Self {
        writeln!(self.child.stdin.as_ref().unwrap(), "{line}").unwrap();
        self
    }

    #[track_caller]
    fn next(&mut self) -> Value {
        serde_json::from_str(&self.lines.recv_timeout(PATIENCE).expect("a line")).unwrap()
    }

    #[track_caller]
    fn ask(&mut self, line: &str) -> Value {
        self.send(line).next()
    }

    /// Waits for the end of its output, and gives the exit status.
    fn finish(&mut self) -> Option<i32> {
        while self.lines.recv_timeout(PATIENCE).is_ok() {}
        self.child.wait().unwrap().code()
    }
}

impl Drop for Talk {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn program(home: &TempDir, args: &str) -> Command {
    let mut program = Command::new(PROGRAM);
    program.current_dir(home).env("MONSTER_HUNT_HOME", home.path()).args(args.split_whitespace());
    program
}

/// The words of a client's command, which `target` ends: `-p 2222 CODE@127.0.0.1 json`.
fn ssh_words(home: &TempDir, target: &str) -> Vec<String> {
    let known = format!("UserKnownHostsFile={}", home.path().join("known_hosts").display());
    let options = OPTIONS.into_iter().chain([&*known]).flat_map(|option| ["-o", option]);
    let words = ["ssh", "-F", "none"].into_iter().chain(options).chain(target.split_whitespace());
    words.map(String::from).collect()
}

fn terminal(home: &TempDir, words: &[String], columns: u16, rows: u16) -> Terminal {
    let words: Vec<_> = words.iter().map(String::as_str).collect();
    Terminal::sized(home.path(), &words, columns, rows)
}

struct Server<'h> {
    home: &'h TempDir,
    host: Talk,
    opening: Value,
}

impl<'h> Server<'h> {
    fn refereeing(home: &'h TempDir) -> Self {
        Self::start(home, "duel.ron --guests all", 0)
    }

    fn start(home: &'h TempDir, args: &str, port: u16) -> Self {
        let args = format!("host {args} --json --listen 127.0.0.1:{port}");
        let mut host = Talk::to(program(home, &args));
        Self { home, opening: host.next(), host }
    }

    fn port(&self) -> u16 {
        self.opening["port"].as_u64().unwrap().try_into().unwrap()
    }

    fn code(&self, side: &str) -> &str {
        self.opening["invitations"][side].as_str().unwrap()
    }

    fn words(&self, flags: &str, code: &str, command: &str) -> Vec<String> {
        ssh_words(self.home, &format!("{flags} -p {} {code}@127.0.0.1 {command}", self.port()))
    }

    fn ssh(&self, flags: &str, code: &str, command: &str) -> Command {
        let mut ssh = Command::new("ssh");
        ssh.args(&self.words(flags, code, command)[1..]);
        ssh
    }

    fn guest(&self, side: &str) -> Talk {
        Talk::to(self.ssh("", self.code(side), "json"))
    }

    /// One visit, with all of its input at once.
    fn visit(&self, flags: &str, code: &str, command: &str, input: impl Into<Vec<u8>>) -> Output {
        let mut ssh = assert_cmd::Command::from_std(self.ssh(flags, code, command));
        ssh.timeout(PATIENCE).write_stdin(input).output().unwrap()
    }
}

fn cell_of(state: &Value, name: &str) -> Value {
    state["figures"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()["at"].clone()
}

#[track_caller]
fn assert_says(output: impl AsRef<[u8]>, words: &str) {
    let output = String::from_utf8_lossy(output.as_ref());
    assert!(output.contains(words), "expected: {words}\nin: {output}");
}
