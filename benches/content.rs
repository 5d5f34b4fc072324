//! Reading, refusing and generating scenarios.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use monster_hunt::content::land::{Land, Landscape};
use monster_hunt::content::skirmish::Options;
use monster_hunt::content::spec::{Entry, SideSpec, SquadSpec};
use monster_hunt::content::{self, ScenarioFile, catalogue};
use monster_hunt::lab::skirmish;

/// Two thousand figures on the largest map, all gathering round one cell.
fn at_the_limits() -> String {
    let land = Land::make(Landscape::Highlands.recipe(), 256, 256, 1).expect("within the limits");
    let squad = SquadSpec::new("Able", land.centre, vec![Entry::new("infantry", 1_000)]);
    let herd = Entry::new("mammoth", 1_000).at(land.centre);
    let sides = vec![
        SideSpec { squads: vec![squad], ..SideSpec::new("Army") },
        SideSpec { creatures: vec![herd], ..SideSpec::new("Monsters") },
    ];
    ScenarioFile { name: "Limits".into(), map: land.map.rows(), sides, ..ScenarioFile::default() }
        .to_ron()
}

fn reading(bench: &mut Criterion) {
    bench.bench_function("load reference", |b| b.iter(|| content::load(black_box("reference"), 1)));
    bench.bench_function("list the shelf", |b| b.iter(catalogue::built_in));
    let largest = at_the_limits();
    bench.bench_function("load at the limits", |b| {
        b.iter(|| content::parse("limits", &largest, 1).expect("it is sound"));
    });
    let entries = r#"(kind: "hare", at: (1, 1)),"#.repeat(140_000);
    let crowded = largest.replace("creatures: [", &format!("creatures: [{entries}"));
    bench.bench_function("refuse 4 MB of figures", |b| {
        b.iter(|| content::parse("crowded", &crowded, 1).expect_err("it is over the limit"));
    });
}

fn making(bench: &mut Criterion) {
    let mut seeds = 1..;
    bench.bench_function("make a 256x256 map", |b| {
        b.iter(|| Land::make(Landscape::Town.recipe(), 256, 256, black_box(1)));
    });
    bench.bench_function("generate a skirmish", |b| {
        b.iter(|| skirmish::generate(&Options::default(), seeds.next().unwrap_or_default()));
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = reading, making
}
criterion_main!(benches);
