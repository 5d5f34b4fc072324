//! `monster-hunt simulate CAMPAIGN`.

use anyhow::ensure;
use serde_json::Value;

use super::{Args, chart, json, watched};
use crate::ai::Level;
use crate::campaign;
use crate::engine::model::same_name;
use crate::lab::CampaignTrial;

const SIDE: &str = "Player";

pub fn report(source: &str, args: &Args) -> anyhow::Result<String> {
    let (batch, mut trial) = (args.batch(), CampaignTrial::new(campaign::open(source)?));
    ensure!(args.variant.loadout.is_none(), "--loadout is for a battle, and this is a campaign");
    ensure!(args.variant.without.is_empty(), "--without is for a battle, and this is a campaign");
    trial.difficulty = args.difficulty.unwrap_or_default();
    for (name, ai) in &args.ai {
        let super::Ai::Level(level) = ai else {
            anyhow::bail!("a bot plays battles, and this is a campaign")
        };
        ensure!(same_name(name, SIDE), "there is no side called {name:?}; a campaign has {SIDE}");
        ensure!(
            *level != Level::Instinct,
            "instinct cannot lead a campaign; use random or sergeant"
        );
        trial.level = *level;
    }
    let report = watched(&batch, |watch| trial.run_watched(&batch, watch))?;
    if args.json {
        let mut all = json::results(&[SIDE], &batch, &report.results);
        // A defeat has no winner, which in a battle would be a draw.
        all["losses"] = std::mem::replace(&mut all["draws"], 0.into());
        rename(&mut all, "draw_rate", "loss_rate");
        rename(&mut all["example_seeds"], "draw", "loss");
        all["campaign"] = trial.blueprint.name.into();
        all["difficulty"] = trial.difficulty.to_string().into();
        all["levels"] = Value::from_iter([(SIDE, trial.level.name())]);
        all["means"] = Value::from_iter(report.means());
        return Ok(format!("{all}\n"));
    }
    let title = format!("{} ({})", trial.blueprint.name, trial.difficulty);
    let sides = [format!("{SIDE} ({})", trial.level)];
    let sections = chart::results(&title, &sides, "day", &batch, &report.results);
    let means: String = report.means().map(|(name, it)| format!("  {it:>7.1}  {name}\n")).collect();
    let sections = sections.join("\n\n").replace("  Draws  ", "  Defeats");
    Ok(format!("{sections}\n\nIn an average campaign\n{means}"))
}

fn rename(object: &mut Value, from: &str, to: &str) {
    object[to] = object.as_object_mut().and_then(|it| it.remove(from)).unwrap_or_default();
}
