//! The commanders' speed, memory, scaling and strength. Name a part to run it alone:
//! `cargo bench --bench ai -- speed`, `memory`, `scaling` or `strength`.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Instant;

use monster_hunt::ai::{Commander, Level};
use monster_hunt::engine::model::{Battle, Discard, Scenario, SideId};
use monster_hunt::lab::{Batch, Rate, Report, Trial};
use monster_hunt::{content, session};

pub mod support;

use support::{Size, report_peak_memory};

const ARMY: SideId = SideId(0);
const MONSTERS: SideId = SideId(1);
const TEST_BATTLES: [&str; 5] = ["ford", "lakeside", "ridge", "ruined-town", "savannah"];

fn load(id_or_path: &str) -> Arc<Scenario> {
    Arc::new(content::load(id_or_path, 1).expect("a sound scenario"))
}

/// With its seconds.
fn run(trial: &Trial, games: u64, jobs: usize) -> (Report, f64) {
    let start = Instant::now();
    let report = trial.run(&Batch { jobs: NonZeroUsize::new(jobs), ..Batch::new(1, games) });
    (report, start.elapsed().as_secs_f64())
}

fn speed() {
    let usual = || Trial::new(load("reference"));
    let random = || usual().with(ARMY, Level::Random).with(MONSTERS, Level::Random);
    for (name, trial) in [("random", &random as &dyn Fn() -> Trial), ("usual", &usual)] {
        let ((report, one), (_, two)) = (run(&trial(), 4000, 1), run(&trial(), 4000, 2));
        let pace = report.results.orders as f64 / one;
        println!(
            "{name} commanders: {pace:.0} orders a second; {:.2} times that on two cores",
            one / two
        );
    }
    for side in [ARMY, MONSTERS] {
        let mut waits = Vec::new();
        for seed in 0..4 {
            let (mut battle, mut dice) =
                (Battle::new(load("reference"), seed), session::play_dice(seed));
            while battle.outcome().is_none() {
                let playing = battle.phase().side();
                let level = if playing == side {
                    Level::Colonel
                } else {
                    Level::usual(battle.scenario(), playing)
                };
                let start = Instant::now();
                Commander::new(level, seed).play_phase(&mut battle, &mut dice, &mut Discard);
                waits.extend((playing == side).then(|| 1000.0 * start.elapsed().as_secs_f64()));
            }
        }
        let (mean, longest) = (
            waits.iter().sum::<f64>() / waits.len() as f64,
            waits.iter().copied().fold(0.0, f64::max),
        );
        println!("colonel of side {side}: {mean:.0} ms a turn on average, {longest:.0} ms at most");
    }
}

fn memory() {
    let trial = Trial::new(load("reference"));
    for games in [1_000, 100_000] {
        trial.run(&Batch::new(1, games));
        report_peak_memory(&format!("{games} games"));
    }
}

fn scaling() {
    for landscape in support::LANDSCAPES {
        let [small, large] = [(Size::SMALL, 1000), (Size::TEN_TIMES, 40)].map(|(size, games)| {
            let text = support::scenario(size, landscape);
            let trial =
                Trial::new(content::parse("large", &text, 1).expect("a sound scenario").into());
            let (report, seconds) = run(&trial, games, 1);
            1000.0 * seconds / report.results.mean_turns() / games as f64
        });
        println!(
            "{landscape}: {small:.2} ms a turn; ten times the battle, {large:.2} ms: {:.1} times",
            large / small
        );
    }
}

/// Each pairing on each test battle, and then on all five together.
fn strength() {
    use Level::{Colonel, Random, Sergeant};
    const SEED: u64 = 20_000;
    let show = |rate: Rate| {
        let (low, high) = rate.interval();
        format!(
            "{:.1}% ({:.1} to {:.1}) of {}",
            100.0 * rate.share(),
            100.0 * low,
            100.0 * high,
            rate.of
        )
    };
    for (army, monsters, side, games) in [
        (Sergeant, Sergeant, ARMY, 400),
        (Sergeant, Random, ARMY, 400),
        (Random, Sergeant, MONSTERS, 400),
        (Colonel, Sergeant, ARMY, 50),
        (Sergeant, Colonel, MONSTERS, 50),
    ] {
        println!("army {army}, monsters {monsters}: wins for side {side}");
        let play = |name: &str, id_or_path: &str| {
            let trial = Trial::new(load(id_or_path)).with(ARMY, army).with(MONSTERS, monsters);
            let rate = trial.run(&Batch::new(SEED, games)).results.win_rate(side.index());
            println!("  {name:12} {}", show(rate));
            rate.count
        };
        let path = |name| format!("{}/tests/ai/battles/{name}.ron", env!("CARGO_MANIFEST_DIR"));
        let count = TEST_BATTLES.into_iter().map(|name| play(name, &path(name))).sum();
        println!("  {:12} {}", "all five", show(Rate { count, of: 5 * games }));
        play("reference", "reference");
    }
}

fn main() {
    let asked: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let parts: [(&str, fn()); 4] =
        [("memory", memory), ("speed", speed), ("scaling", scaling), ("strength", strength)];
    for (name, part) in parts {
        if asked.is_empty() || asked.iter().any(|word| word == name) {
            part();
        }
    }
}
