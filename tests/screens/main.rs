//! The full screen's foundation, and every screen but the battle's.

mod painting;
mod rulebook;
mod settings;
mod widgets;

use monster_hunt::tui::Driver;

/// Holds a screen to its snapshots at both standard sizes.
fn snapshot(name: &str, driver: &mut Driver) {
    for (width, height) in [(80, 24), (120, 40)] {
        insta::assert_snapshot!(
            format!("{name}_{width}x{height}"),
            driver.resize(width, height).text(),
            ""
        );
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
