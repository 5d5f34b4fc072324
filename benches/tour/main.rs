//! Times each feature through the screen, line mode and the command line, from the smallest battle
//! to the limits. Name parts of the battles' titles to run only those: `-- reference maze`.
//! `-- motion` times only the close view's motion, and `-- rest` only what takes no battle.

mod command_line;
mod line_mode;
mod motion;
mod screen;
#[path = "../support/mod.rs"]
pub mod support;
mod table;

use std::path::{Path, PathBuf};
use std::process::Command;

use monster_hunt::content;
use support::{LANDSCAPES, Size};
use table::Table;

/// A scenario's file, in a home of its own.
struct Battle {
    /// The battles of one size share a column, which shows the slowest.
    size: &'static str,
    landscape: &'static str,
    home: tempfile::TempDir,
}

impl Battle {
    fn new(size: &'static str, landscape: &'static str, text: &str) -> Self {
        let battle = Self { size, landscape, home: tempfile::tempdir().unwrap() };
        std::fs::write(battle.file(), text).unwrap();
        battle
    }

    fn file(&self) -> PathBuf {
        self.home.path().join("battle.ron")
    }

    /// Where line mode leaves the game for the other interfaces.
    fn save(&self) -> PathBuf {
        self.home.path().join("saved.ron")
    }

    fn is_long(&self) -> bool {
        self.size == LONG
    }
}

const LONG: &str = "1,000 turns";

fn program(home: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_monster-hunt"));
    command.env("MONSTER_HUNT_HOME", home).current_dir(home);
    command
}

/// A thousand men, and a thousand grazing animals that are walled off so that nobody can win.
fn stalemate() -> String {
    let map = vec![format!("{}#{}", ".".repeat(63), ".".repeat(192)); 256];
    let place = |number, left, apart| (left + number % 5 * apart, 6 + number / 5 * 12);
    let squad = |number| {
        let at = place(number, 6, 12);
        format!(r#"(name: "S{number}", at: {at:?}, units: [(kind: "infantry", count: 10)]),"#)
    };
    let herd =
        |number| format!(r#"(kind: "aurochs", count: 10, at: {:?}),"#, place(number, 90, 35));
    let (squads, herds): (String, String) = (0..100).map(|it| (squad(it), herd(it))).unzip();
    format!(
        r#"Scenario(name: "Long", turns: 1000, fog: false, map: {map:?}, sides: [
            (name: "Army", squads: [{squads}]), (name: "Monsters", creatures: [{herds}])])"#
    )
}

/// With all the gear in each squad, a fire in one quarter, and an event for each squad.
fn with_fieldcraft(size: Size, landscape: &str) -> String {
    let gear = ["bait", "flare", "trap", "dynamite"].map(|it| format!("(kind: {it:?}, count: 2)"));
    let event = |squad| {
        format!(r#"(when: Dies(who: ["S{squad}"], count: 5), then: [SetFlag("S{squad}")]),"#)
    };
    let events: String = (0..size.squads).map(event).collect();
    let (from, to) = ((size.width / 2, size.height / 2), (size.width - 1, size.height - 1));
    let head = format!(
        r#"Scenario(fieldcraft: true, zones: [(name: "far", from: {from:?}, to: {to:?})], events: [
            (when: Turn(1), then: [StartFire(zone: "far")]),
            (when: Turn(2), every: 1, then: [Say("Another turn.")]), {events}],"#
    );
    support::scenario(size, landscape)
        .replace("Scenario(", &head)
        .replace("units: [", &format!("gear: [{}], units: [", gear.join(", ")))
}

fn battles() -> Vec<Battle> {
    let made = |size: Size, ground| Battle::new(size.name, ground, &with_fieldcraft(size, ground));
    let reference = Battle::new("reference", "", content::find("reference").unwrap().text());
    let mut battles = vec![made(Size::SMALL, "wooded"), reference];
    battles.extend(LANDSCAPES.map(|ground| made(Size::LIMITS, ground)));
    battles.push(Battle::new(LONG, "", &stalemate()));
    battles
}

fn main() {
    let asked: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_asked = |title: &str| asked.is_empty() || asked.iter().any(|word| title.contains(word));
    let mut table = Table::default();
    for battle in battles() {
        let title = format!("{} {}", battle.size, battle.landscape);
        if is_asked(&title) {
            eprintln!("{title}");
            line_mode::tour(&battle, &mut table);
            line_mode::tour_as_guest(&battle, &mut table);
            command_line::tour(&battle, &mut table);
            screen::tour(&battle, &mut table);
        }
    }
    print!("{table}");
    println!();
    if is_asked("rest") {
        command_line::report_the_rest();
        screen::report_the_rest();
    }
    if is_asked("motion") {
        motion::report();
    }
}
