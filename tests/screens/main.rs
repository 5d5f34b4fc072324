//! The full screen's foundation, and every screen but the battle's.

mod ascii;
mod editor;
mod editor_kinds;
mod hunts;
mod input;
mod menus;
mod painting;
#[cfg(unix)]
#[path = "../support/pty.rs"]
mod pty;
mod random;
mod rulebook;
mod saves;
mod settings;
#[cfg(unix)]
mod terminal;
mod widgets;

use std::path::PathBuf;

use monster_hunt::content::{self, Checked, Source};
use monster_hunt::session::{Seat, Setup};
use monster_hunt::store::{self, folders::Folders};
use monster_hunt::tui::{Driver, Screen};
use tempfile::TempDir;

/// Holds a screen to its snapshots at both standard sizes.
fn snapshot(name: &str, driver: &mut Driver) {
    masked_snapshot(name, driver, |text| text);
}

/// As [`snapshot`], with whatever differs from machine to machine taken out.
fn masked_snapshot(name: &str, driver: &mut Driver, mask: impl Fn(String) -> String) {
    for (width, height) in [(80, 24), (120, 40)] {
        insta::assert_snapshot!(
            format!("{name}_{width}x{height}"),
            mask(driver.resize(width, height).text()),
            ""
        );
    }
}

/// The top line of some screens names a folder.
fn without_top_line(text: String) -> String {
    text.split_inclusive('\n').skip(1).collect()
}

const TWO_ANTS: &str = r#"Scenario(
    name: "Two ants",
    briefing: "They came out of the wood at noon.",
    map: [
        "..........TT..........",
        "......~...TT......#...",
        "......~...........#...",
        "======================",
        "......~.....,,,.......",
    ],
    sides: [
        (name: "Army", squads: [
            (name: "Able", at: (1, 1), units: [(kind: "leader"), (kind: "infantry", count: 5)]),
        ]),
        (name: "Monsters", creatures: [(kind: "giant ant", count: 2, at: (20, 3))]),
    ],
)"#;

fn two_ants() -> Checked {
    content::check(&Source::decode("ants.ron", TWO_ANTS.as_bytes(), content::MOST_BYTES).unwrap())
        .unwrap()
        .0
}

fn new_game() -> Seat {
    Seat::new(Setup::new("", two_ants().scenario(1), 1))
}

/// A player's folders, which last as long as this does.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with(self, path: &str, contents: impl AsRef<[u8]>) -> Self {
        let path = self.path(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
        self
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn folders(&self) -> Folders {
        Folders::under(self.0.path())
    }

    fn open(&self, screen: impl Screen + 'static) -> Driver {
        Driver::with_folders(screen, self.folders())
    }

    /// The game in the newest save.
    fn latest_game(&self) -> Seat {
        store::load(&store::list(&self.folders())[0].path).unwrap().played.into_battle().unwrap()
    }
}

#[track_caller]
fn assert_shows(driver: &Driver, text: &str) {
    assert!(driver.shows(text), "no {text:?} on the screen:\n{}", driver.text());
}

/// Property tests are seeded, and keep no files.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}

/// A terminal of 120x40, to read what the program sends.
fn emulator() -> vt100::Parser {
    vt100::Parser::new(40.try_into().unwrap(), 120.try_into().unwrap(), 0)
}
