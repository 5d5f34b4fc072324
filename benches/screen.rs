//! From a key to the bytes that answer it, on the battle screen at 120x40.

mod support;

use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use monster_hunt::content;
use monster_hunt::game::{Game, Setup};
use monster_hunt::model::Scenario;
use monster_hunt::store::settings::Animation;
use monster_hunt::tui::Driver;
use monster_hunt::tui::battle::BattleScreen;
use support::Size;

/// What is pressed once, and then the keys that are timed in turn.
const KEYS: [(&str, &str, [&str; 2]); 5] = [
    ("looking", "right", ["right", "left"]),
    ("moving a ghost", "1 shift-right", ["right", "left"]),
    ("aiming", "1 tab", ["tab", "backtab"]),
    ("changing squad", "1", ["2", "1"]),
    ("changing squad with every overlay", "t c v 1", ["2", "1"]),
];

fn keys(c: &mut Criterion, name: &str, scenario: Scenario) {
    let game = Game::new(Setup::new("", scenario, 1));
    let mut group = c.benchmark_group(name);
    group.sample_size(20).warm_up_time(Duration::from_millis(200));
    group.measurement_time(Duration::from_secs(1));
    for (what, first, keys) in KEYS {
        let mut driver = Driver::new(BattleScreen::new(game.clone()));
        driver.configure(|settings| settings.animation = Animation::Off).keys(first);
        let bytes = keys.map(|key| driver.keys(key).output().len());
        println!("{name}/{what}: {bytes:?} bytes");
        let mut keys = keys.into_iter().cycle();
        group
            .bench_function(what, |b| b.iter(|| keys.next().map(|key| driver.keys(key).is_over())));
    }
}

fn screen(c: &mut Criterion) {
    keys(c, "reference", content::load("reference", 1).unwrap());
    for (size, landscape) in [
        (Size::FIVE_HUNDRED_CREATURES, "wooded"),
        (Size::LIMITS, support::LANDSCAPES[0]),
        (Size::LIMITS, "wooded"),
    ] {
        let scenario = content::parse("vast.ron", &support::scenario(size, landscape), 1).unwrap();
        keys(c, &format!("{}, {landscape}", size.name), scenario);
    }
    support::report_peak_memory("the battle screen");
}

criterion_group!(benches, screen);
criterion_main!(benches);
