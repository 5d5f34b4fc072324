//! The battle screen, its replay viewer and its result, driven as a player would.

mod aims;
mod card;
mod close;
mod drama;
mod far;
mod fieldcraft;
mod fog;
mod forecast;
mod intent;
mod legible;
mod life;
mod long;
mod orders;
mod output;
mod pictures;
mod pixels;
mod previews;
mod random;
mod rivals;
mod seats;
mod sequence;
mod story;
#[cfg(unix)]
mod terminal;
mod threats;
#[path = "../support/truth.rs"]
mod truth;
mod truthful;
mod tutorial;
mod warnings;

use std::sync::Arc;
use std::time::Duration;

use monster_hunt::content;
use monster_hunt::engine::model::{SideId, Turn};
use monster_hunt::narrate::Detail;
use monster_hunt::session::{Seat, Setup};
use monster_hunt::store::settings::Animation;
use monster_hunt::tui::Driver;
use monster_hunt::tui::battle::BattleScreen;

const A_WHILE: Duration = Duration::from_secs(10);

/// Two sides on 30 by 12 inches of open ground, with no fog. The creatures sleep until turn 9.
fn field(squads: &str, creatures: &str) -> Setup {
    let rows = format!("\"{}\",", ".".repeat(30)).repeat(12);
    setup(&format!(
        r#"Scenario(name: "Field", fog: false, map: [{rows}], sides: [
            (name: "Army", squads: [{squads}]),
            (name: "Monsters", wakes: 9, creatures: [{creatures}]),
        ])"#
    ))
}

/// The creatures wake on turn 2, which is the phase that is forecast.
fn waking(mut setup: Setup) -> Setup {
    Arc::make_mut(&mut setup.scenario).sides[1].wakes = Turn(2);
    setup
}

fn setup(scenario: &str) -> Setup {
    let scenario = content::parse("test.ron", scenario, 1).unwrap_or_else(|it| panic!("{it}"));
    Setup::new("", scenario, 1)
}

fn built_in(id: &str, seed: u64) -> Setup {
    Setup::new(id, content::load(id, seed).unwrap(), seed)
}

fn everyone(setup: Setup) -> Setup {
    setup.seating(&[SideId(0), SideId(1)])
}

/// With animation off, at the first moment that a player is wanted.
fn play(setup: Setup) -> Driver {
    resume(Seat::new(setup))
}

fn resume(game: Seat) -> Driver {
    settle(Driver::new(BattleScreen::new(game)))
}

fn settle(mut driver: Driver) -> Driver {
    driver.configure(|settings| settings.animation = Animation::Off).wait(A_WHILE);
    driver
}

#[track_caller]
fn assert_shows(driver: &Driver, text: &str) {
    assert!(driver.shows(text), "no {text:?} on the screen:\n{}", driver.text());
}

#[track_caller]
fn assert_hides(driver: &Driver, text: &str) {
    assert!(!driver.shows(text), "{text:?} is on the screen:\n{}", driver.text());
}

/// The cell under the cursor, from the line below the map.
#[track_caller]
fn cursor(driver: &Driver) -> (i16, i16) {
    let cell = |line: &str| {
        let (x, y) = line.strip_prefix(' ')?.split(' ').next()?.split_once(',')?;
        Some((x.parse().ok()?, y.parse().ok()?))
    };
    let text = driver.text();
    text.lines().find_map(cell).unwrap_or_else(|| panic!("no cursor:\n{text}"))
}

/// Where a cell is on the screen.
fn spot(driver: &Driver, (x, y): (i16, i16)) -> (u16, u16) {
    let (cell, at) = (cursor(driver), driver.cursor().unwrap());
    (at.x.wrapping_add_signed(2 * (x - cell.0)), at.y.wrapping_add_signed(y - cell.1))
}

fn click(driver: &mut Driver, cell: (i16, i16)) -> &mut Driver {
    let (x, y) = spot(driver, cell);
    driver.click(x, y)
}

fn hover(driver: &mut Driver, cell: (i16, i16)) -> &mut Driver {
    let (x, y) = spot(driver, cell);
    driver.hover(x, y)
}

/// The two characters of a cell.
fn marks(driver: &Driver, cell: (i16, i16)) -> String {
    let (x, y) = spot(driver, cell);
    [x, x + 1].map(|x| driver.buffer()[(x, y)].symbol()).concat()
}

/// Property tests are seeded, and keep no files.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 60,
        ..Default::default()
    }
}
