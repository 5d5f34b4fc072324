//! The engine's own costs: the creatures' phase and the odds, with the memory that they take.

use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use criterion::{BatchSize, Criterion};
use monster_hunt::content;
use monster_hunt::engine::dice::Seeded;
use monster_hunt::engine::forecast::{self, Shot};
use monster_hunt::engine::model::{Battle, Order, Phase, Scenario, SideId};

pub mod support;

use support::{LANDSCAPES, Size, report_peak_memory};

/// With nothing worked out about the map beforehand.
fn fresh(scenario: &Scenario) -> Battle {
    Battle::new(
        Arc::new(Scenario { map: Arc::new((*scenario.map).clone()), ..scenario.clone() }),
        1,
    )
}

/// As the screen has it, with every event kept.
fn first_phase(criterion: &mut Criterion, name: &str, scenario: &Scenario) {
    let play =
        |battle: &mut Battle| battle.play(Order::Instinct, &mut Seeded::new(1), &mut Vec::new());
    criterion.bench_function(&format!("first phase/{name}"), |bench| {
        bench.iter_batched_ref(|| fresh(scenario), play, BatchSize::PerIteration)
    });
}

/// The slowest phase of one battle, against an army that stands still. Each phase is played in
/// three like battles and counts at its quickest, which leaves out the machine's other work.
fn report_slowest_phase(name: &str, scenario: &Scenario) {
    let phase_times = |_| {
        let (mut battle, mut dice, mut times) = (fresh(scenario), Seeded::new(1), Vec::new());
        while battle.outcome().is_none() {
            let start = Instant::now();
            if matches!(battle.phase(), Phase::Creatures(_)) {
                _ = battle.play(Order::Instinct, &mut dice, &mut Vec::new());
            }
            _ = battle.play(Order::End, &mut dice, &mut Vec::new());
            times.push(start.elapsed());
        }
        times
    };
    let quickest = (0..3).map(phase_times).reduce(|best, times| {
        best.into_iter().zip(times).map(|(one, other)| one.min(other)).collect()
    });
    println!(
        "{name}: slowest creatures' phase, with morale, {:.2?}",
        quickest.into_iter().flatten().max().unwrap_or_default()
    );
    report_peak_memory(name);
}

fn volley(criterion: &mut Criterion) {
    let text = r#"Scenario(name: "Volley", fog: false, map: [ROW, ROW, ROW, ROW, ROW, ROW], sides: [
        (name: "Army", squads: [(name: "Able", at: (2, 2), units: [
            (kind: "infantry", count: 9), (kind: "law", count: 2), (kind: "machine gun")])]),
        (name: "Monsters", creatures: [(kind: "tyrannosaurus rex", at: (9, 1), hp: 100)])])"#;
    let scenario = content::parse("volley", &text.replace("ROW", r#""..............""#), 1)
        .expect("a sound scenario");
    let battle = fresh(&scenario);
    let view = battle.view(SideId(0));
    let (target, _) = view.enemies().next().expect("a target");
    let shots: Vec<_> =
        view.own().flat_map(|(who, _)| Shot::aimed(view, who, target, None)).collect();
    criterion.bench_function("twelve-man volley", |bench| {
        bench.iter(|| forecast::volley(view, black_box(&shots), target))
    });
}

fn main() {
    let mut battles =
        vec![("reference".to_owned(), content::load("reference", 1).expect("it is built in"))];
    report_slowest_phase("reference", &battles[0].1);
    for size in [Size::FIVE_HUNDRED_CREATURES, Size::LIMITS] {
        for landscape in LANDSCAPES {
            let name = format!("{} {landscape}", size.name);
            let scenario = content::parse(&name, &support::scenario(size, landscape), 1)
                .expect("a sound scenario");
            report_slowest_phase(&name, &scenario);
            battles.push((name, scenario));
        }
    }

    let brief = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(200));
    let mut criterion = brief.measurement_time(Duration::from_secs(1)).configure_from_args();
    volley(&mut criterion);
    for (name, scenario) in &battles {
        first_phase(&mut criterion, name, scenario);
    }
}
