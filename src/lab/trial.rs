use std::sync::Arc;

use super::{Batch, BatchGame, Count, Report, Watch};
use crate::ai::{Commander, Level};
use crate::engine::model::{Battle, Log, Scenario, SideId};
use crate::session::{self, Player, Setup};

/// A scenario with the computer on every side.
///
/// ```
/// use monster_hunt::{ai::Level, content, engine::model::SideId, lab};
///
/// let trial = lab::Trial::new(content::load("first-contact", 1)?.into());
/// let report = trial.with(SideId(0), Level::Random).run(&lab::Batch::new(1, 20));
/// assert_eq!(report.results.games, 20);
/// # Ok::<(), content::Diagnostics>(())
/// ```
#[derive(Clone, Debug)]
pub struct Trial {
    scenario: Arc<Scenario>,
    levels: Vec<Level>,
}

impl Trial {
    /// Each side has its [usual](Level::usual) commander.
    pub fn new(scenario: Arc<Scenario>) -> Self {
        let levels = scenario.side_ids().map(|side| Level::usual(&scenario, side)).collect();
        Self { scenario, levels }
    }

    pub fn with(mut self, side: SideId, level: Level) -> Self {
        self.levels[side.index()] = level;
        self
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn level(&self, side: SideId) -> Level {
        self.levels[side.index()]
    }

    /// One game to its end.
    pub fn play(&self, seed: u64, log: &mut dyn Log) -> Battle {
        let mut battle = Battle::new(Arc::clone(&self.scenario), seed);
        let mut dice = session::play_dice(seed);
        while battle.outcome().is_none() {
            let level = self.level(battle.phase().side());
            Commander::new(level, seed).play_phase(&mut battle, &mut dice, log);
        }
        battle
    }

    pub fn run(&self, batch: &Batch) -> Report {
        self.run_watched(batch, &Watch::default())
    }

    pub fn run_watched(&self, batch: &Batch, watch: &Watch) -> Report {
        self.run_by(batch, watch, |game, log| Some(self.play(game.seed, log)))
    }

    /// Sums up games that `play` plays. One that it does not finish is left out.
    pub fn run_by(
        &self,
        batch: &Batch,
        watch: &Watch,
        play: impl Fn(BatchGame, &mut dyn Log) -> Option<Battle> + Sync,
    ) -> Report {
        batch.run(watch, Report::new(&self.scenario), |game, report| {
            let mut count = Count::of(&self.scenario);
            if let Some(battle) = play(game, &mut count) {
                report.add(game, &battle, &count);
            }
        })
    }

    /// The same game as [`Self::play`]'s, for a session.
    pub fn setup(&self, seed: u64) -> Setup {
        let players = self.levels.iter().map(|&level| Player::Computer(level)).collect();
        Setup { players, ..Setup::new("", Arc::clone(&self.scenario), seed) }
    }
}
