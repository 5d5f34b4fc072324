//! A batch's report as JSON.

use serde_json::{Value, json};

use super::Bots;
use crate::engine::model::Medal;
use crate::lab::{Batch, Rate, Report, Results, Trial};

/// What battles and campaigns have in common. `sides` are the names, in order.
pub fn results(sides: &[&str], batch: &Batch, results: &Results) -> Value {
    let by_side = |value: &dyn Fn(usize) -> Value| {
        Value::from_iter(sides.iter().enumerate().map(|(side, &name)| (name, value(side))))
    };
    let example = |place: usize| json!(results.examples[place].map(|game| game.seed));
    let lengths = results.lengths.iter().enumerate().filter(|(_, games)| **games > 0);
    json!({
        "games": results.games,
        "wins": by_side(&|side| results.wins[side].into()),
        "draws": results.draws,
        "mean_turns": results.mean_turns(),
        "orders": results.orders,
        "seed": batch.seed,
        "first": batch.first,
        "interrupted": results.games < batch.games,
        "win_rates": by_side(&|side| rate(results.win_rate(side))),
        "draw_rate": rate(results.draw_rate()),
        "lengths": Value::from_iter(lengths.map(|(turns, games)| json!({"turns": turns, "games": games}))),
        "example_seeds": {"wins": by_side(&example), "draw": example(sides.len())},
    })
}

fn rate(rate: Rate) -> Value {
    let (low, high) = rate.interval();
    json!({"rate": rate.share(), "low": low, "high": high})
}

pub fn battles(trial: &Trial, bots: &Bots, batch: &Batch, report: &Report) -> Value {
    let scenario = trial.scenario();
    let sides: Vec<_> = scenario.sides.iter().map(|side| side.name.as_str()).collect();
    let levels = scenario.side_ids().map(|side| (sides[side.index()], bots.name(trial, side)));
    let kinds = report.kinds.iter().map(|record| {
        json!({
            "side": sides[record.side.index()],
            "kind": scenario.kind(record.kind).name,
            "fielded": record.fielded * report.results.games,
            "killed": record.killed,
            "fled": record.fled,
            "damage": record.damage,
            "kills": record.kills,
        })
    });
    let medal = |(medal, won): (&Medal, Rate)| {
        let mut fields = rate(won);
        (fields["title"], fields["games"]) = (medal.title.as_str().into(), won.count.into());
        fields
    };
    let mut all = results(&sides, batch, &report.results);
    all["scenario"] = scenario.name.as_str().into();
    all["levels"] = Value::from_iter(levels);
    all["endings"] = json!(report.endings);
    all["uses"] = json!(report.uses);
    all["medals"] = Value::from_iter(scenario.medals.iter().zip(report.medal_rates()).map(medal));
    all["kinds"] = Value::from_iter(kinds);
    all["fallen"] = Value::from_iter(report.fallen.chunks(scenario.map.width() as usize));
    all
}
