//! A commander's choice of loadout.

use std::sync::Arc;

use super::{Batch, Trial, Watch};
use crate::content::Checked;
use crate::engine::model::{Discard, Medal};

/// The games that each loadout is tried in, times the figures in the battle.
const EFFORT: usize = 3_000;

/// The scenario with the loadout that wins most often for its first side, among the usual
/// commanders. Of equals it is the first. One scenario always gives one answer.
pub fn best_loadout(checked: &Checked) -> Checked {
    let games = (EFFORT / checked.outline().figures.len().max(30)) as u64;
    let wins = |checked: &Checked| {
        let trial = Trial::new(Arc::new(checked.outline().clone()));
        Batch::new(0, games).run(&Watch::default(), 0, |game, won| {
            let outcome = trial.play(game.seed, &mut Discard).outcome();
            *won += u64::from(outcome.is_some_and(|it| trial.scenario().has_won(Medal::SIDE, it)));
        })
    };
    let best = checked.with_each_loadout().min_by_key(|it| std::cmp::Reverse(wins(it)));
    best.unwrap_or_else(|| checked.clone())
}
