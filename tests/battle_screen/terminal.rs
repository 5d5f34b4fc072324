//! Two people at one real terminal.

use std::io::{Read, Write};
use std::sync::mpsc;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

use crate::*;

const END_OF_FRAME: &[u8] = b"\x1b[?2026l";
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// A wall keeps the armies apart. Only Red sees the mammoth, and only Blue the aurochs.
const SCENARIO: &str = r#"Scenario(name: "Two valleys",  map: [ROWS], sides: [
    (name: "Red", squads: [(name: "Rowan", at: (2, 2), units: [(kind: "tank")])]),
    (name: "Blue", squads: [(name: "Birch", at: (36, 2), units: [(kind: "apc")])]),
    (name: "Wild", wakes: 9, creatures: [(kind: "mammoth", at: (3, 18)),
        (kind: "aurochs", at: (35, 18))]),
])"#;
const SECRETS: [(&str, [&str; 3]); 2] =
    [("Red", ["Rowan", "TNK", "Mam"]), ("Blue", ["Birch", "APC", "Aur"])];

#[test]
fn no_frame_shows_one_player_what_only_the_other_sees() {
    let home = tempfile::tempdir().unwrap();
    let rows = format!("\"{0}##{0}\",", ".".repeat(19)).repeat(20);
    let file = home.path().join("valleys.ron");
    std::fs::write(&file, SCENARIO.replace("ROWS", &rows)).unwrap();
    let pty =
        native_pty_system().openpty(PtySize { rows: 40, cols: 120, ..PtySize::default() }).unwrap();
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_monster-hunt"));
    command.args(["play", file.to_str().unwrap(), "--human", "Red,Blue", "--seed", "1"]);
    command.env("MONSTER_HUNT_HOME", home.path());
    // Without colour every figure is lettered, and so can be searched for.
    command.env("NO_COLOR", "1");
    command.env("TERM", "xterm-256color");
    let mut child = pty.slave.spawn_command(command).unwrap();
    let (mut keyboard, reader) =
        (pty.master.take_writer().unwrap(), pty.master.try_clone_reader().unwrap());
    let (sender, frames) = mpsc::channel();
    std::thread::spawn(move || {
        let (mut emulator, mut frame) =
            (vt100::Parser::new(40.try_into().unwrap(), 120.try_into().unwrap(), 0), Vec::new());
        for byte in std::io::BufReader::new(reader).bytes().map_while(Result::ok) {
            frame.push(byte);
            if frame.ends_with(END_OF_FRAME) {
                emulator.process(&std::mem::take(&mut frame));
                let _ = sender.send(emulator.screen().contents());
            }
        }
    });
    // Presses keys, and reads frames up to one with any of the texts. None may show another's
    // secret.
    let mut last = String::new();
    let mut step = |seated: &str, keys: &str, until: &[&str]| {
        keyboard.write_all(keys.as_bytes()).unwrap();
        loop {
            let frame = frames
                .recv_timeout(PATIENCE)
                .unwrap_or_else(|_| panic!("no {until:?} after {keys:?}:\n{last}"));
            last.clone_from(&frame);
            let is_curtained = frame.contains("look away");
            for (side, secrets) in
                SECRETS.iter().filter(|(side, _)| *side != seated || is_curtained)
            {
                assert!(!secrets.iter().any(|it| frame.contains(it)), "{side}'s secret:\n{frame}");
            }
            if until.iter().any(|text| frame.contains(text)) {
                return frame;
            }
        }
    };

    // The armies take turns to go first, so Blue plays twice running.
    step("", "", &["Red to play"]);
    for (seated, phases, next) in [(0, 1, "Blue to play"), (1, 2, "Red to play")] {
        let (side, secrets) = SECRETS[seated];
        let mut frame = step(side, " ", &["End turn"]);
        for phase in 1..=phases {
            assert!(secrets.iter().all(|it| frame.contains(it)), "{frame}");
            step(side, "t1e", &["End the turn?"]);
            step(side, "n1jj\r", &["advances", "moves", "falls back"]);
            step(side, "1\tO", &["Scroll"]);
            frame = step(side, "\rey", &[if phase < phases { "ready" } else { next }]);
        }
    }
    child.kill().unwrap();
}
