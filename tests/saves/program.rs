//! The real program.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use monster_hunt::engine::dice::Seeded;
use monster_hunt::store;
use serde_json::Value;

use crate::files::home;

pub fn program(home: &Path, arguments: &str) -> Command {
    let mut program = Command::new(env!("CARGO_BIN_EXE_monster-hunt"));
    program.args(arguments.split_whitespace()).env("MONSTER_HUNT_HOME", home).current_dir(home);
    program
}

/// Its exit status, output and errors.
pub fn run(home: &Path, arguments: &str, input: &str) -> (i32, String, String) {
    let output = assert_cmd::Command::from_std(program(home, arguments))
        .write_stdin(input)
        .output()
        .unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

pub fn last_answer(home: &Path, arguments: &str, input: &str) -> Value {
    let (status, output, errors) = run(home, &format!("{arguments} --text --json"), input);
    assert_eq!(status, 0, "{errors}");
    serde_json::from_str(output.lines().last().unwrap()).unwrap()
}

fn start(home: &Path, arguments: &str) -> Child {
    let mut program = program(home, arguments);
    program.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn load_opens_the_newest_save_or_the_file_named_even_after_the_scenario_has_gone() {
    let (home, _) = home();
    let (home, scenario) = (home.path(), home.path().join("mine.ron"));
    fs::write(&scenario, monster_hunt::content::find("first-contact").unwrap().text()).unwrap();
    let second = last_answer(home, "play mine.ron --seed 4", "auto\nsave second\nstate\n");
    fs::remove_file(scenario).unwrap();
    assert_eq!(last_answer(home, "load", "state\n"), second);
    let third = last_answer(home, "load", "auto\nstate\n");
    assert_eq!((&second["turn"], &third["turn"]), (&2.into(), &3.into()));
    assert_eq!(last_answer(home, "load", "state\n"), third);
    assert_eq!(last_answer(home, "load second", "state\n"), second);
    assert_eq!(run(home, "replay second --text", "").0, 0);
}

#[test]
fn wrong_arguments_and_faulty_files_are_named_with_their_exit_status() {
    let (home, _) = home();
    fs::write(home.path().join("empty.ron"), "").unwrap();
    for (arguments, wanted_status, cause) in [
        ("load --text", 1, "no saves"),
        ("load nowhere.ron --text", 1, "nowhere.ron"),
        ("replay empty.ron", 1, "empty"),
        ("play frist-contact --text", 1, "first-contact"),
        ("play reference", 1, "--text"),
        ("play reference --human Navy --text", 1, "Army, Monsters"),
        ("play reference --ai Army=instinct --text", 1, "instinct is for creatures"),
        ("play reference --human all --ai Army=random --text", 1, "both name Army"),
        ("play reference --ai Army=general", 2, "sergeant"),
        ("play reference --dice 6,x", 2, "\"x\""),
        ("play reference --dice 0", 2, "\"0\""),
        ("play reference --seed 18446744073709551616", 2, "too large"),
    ] {
        let (status, output, errors) = run(home.path(), arguments, "");
        assert_eq!((status, output.as_str()), (wanted_status, ""), "{arguments}: {errors}");
        assert!(errors.contains(cause), "{arguments}: {errors}");
    }
}

#[test]
fn it_describes_itself() {
    let (home, _) = home();
    for (arguments, wanted) in [
        ("--version", env!("CARGO_PKG_VERSION")),
        ("--help", "Examples:"),
        ("completions bash", "--human"),
        ("man", ".TH monster-hunt"),
        ("man", r"\-\-human"),
    ] {
        let (status, output, _) = run(home.path(), arguments, "");
        assert!(status == 0 && output.contains(wanted), "{arguments}: {output}");
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let (home, _) = home();
    for arguments in ["rules", "completions zsh", "man", "play reference --human none --text"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            program(home.path(), arguments).stdin(Stdio::null()).stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments}: {output:?}");
    }
}

#[test]
fn killed_at_any_moment_while_it_autosaves_it_leaves_a_whole_game() {
    let kill_one = |seed: u64| {
        let ((home, folders), dice) = (home(), &mut Seeded::new(seed));
        last_answer(home.path(), &format!("play reference --seed {seed}"), "");
        let mut reached = 1;
        for _ in 0..12 {
            let mut child = start(home.path(), "load --text --json");
            let (mut orders, answers) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
            let mut answers = BufReader::new(answers).lines();
            answers.next();
            // It saves as it starts, and again at the end of input; the kill lands in one or the
            // other.
            orders.write_all(b"auto\n").unwrap();
            if dice.below(2) == 0 {
                drop(orders);
                answers.next();
            }
            thread::sleep(Duration::from_micros(dice.below(25_000) as u64));
            child.kill().unwrap();
            child.wait().unwrap();

            for save in store::list(&folders) {
                store::load(&save.path).unwrap();
            }
            let turn = last_answer(home.path(), "load", "state\n")["turn"].as_u64().unwrap();
            assert!(turn >= reached, "it went back from turn {reached} to {turn}");
            reached = turn;
        }
    };
    thread::scope(|scope| (0..4).for_each(|seed| _ = scope.spawn(move || kill_one(seed))));
}

#[cfg(unix)]
#[test]
fn a_signal_to_line_mode_saves_the_last_order_first() {
    use rustix::process::{Pid, Signal, kill_process};
    for signal in [Signal::TERM, Signal::HUP, Signal::INT] {
        let (home, _) = home();
        let mut child = start(home.path(), "play first-contact --seed 4 --text --json");
        let (mut orders, answers) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        orders.write_all(b"auto\nauto\n").unwrap();
        let mut answers = BufReader::new(answers).lines();
        answers.nth(2);
        kill_process(Pid::from_child(&child), signal).unwrap();
        child.wait().unwrap();
        assert_eq!(last_answer(home.path(), "load", "state\n")["turn"], 3);
    }
}
