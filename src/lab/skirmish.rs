//! Makes a skirmish fair, by playing it at one strength after another.

use std::sync::Arc;

use super::{Batch, Trial};
use crate::content::ScenarioFile;
use crate::content::skirmish::{BadForce, Options, Scale, SkirmishBuilder};
use crate::engine::dice::Seeded;
use crate::engine::grid::Map;

/// The games played between one look at the score and the next.
const ROUND: u32 = 12;

#[derive(Clone, Debug)]
pub struct Skirmish {
    pub draft: ScenarioFile,
    /// What its monsters are worth.
    pub points: u32,
    /// The games in a hundred that the sergeant won with its army.
    pub wins: u32,
}

/// Makes a fair skirmish. The search is bounded by games, so one seed gives one on any machine.
pub fn generate(options: &Options, seed: u64) -> Result<Skirmish, BadForce> {
    let mut sketch = SkirmishBuilder::new(options, seed)?;
    let proof = if options.scale == Scale::Large { 6 * ROUND } else { 12 * ROUND };
    let mut search = Search {
        target: options.difficulty.wins(),
        proof,
        allowance: 4 * proof,
        batch: Batch::new(Seeded::stream(seed, "balance").word(), ROUND.into()),
        map: None,
        best: None,
    };
    while !search.settle(&sketch) && search.allowance > 0 {
        sketch.regroup();
    }
    Ok(search.best.expect("a search makes at least one trial").1)
}

struct Search {
    /// The games in a hundred that the army should win.
    target: u32,
    /// A strength is accepted once this many games have not shown it to be wrong.
    proof: u32,
    /// The games left to play.
    allowance: u32,
    batch: Batch,
    /// One map serves every trial, so that its sight lines and paths are worked out once.
    map: Option<Arc<Map>>,
    /// The fairest so far, with how far from the target it may be.
    best: Option<(u32, Skirmish)>,
}

enum Verdict {
    TooWeak,
    Fair,
    TooStrong,
}

impl Search {
    /// Halves the gap between too weak and too strong. False if nothing fair lies in it.
    fn settle(&mut self, sketch: &SkirmishBuilder) -> bool {
        let mut points = sketch.army_points();
        let (mut weak, mut strong) = (None, None);
        while self.allowance > 0 && sketch.strengths().contains(&points) {
            match self.judge(sketch, points) {
                Verdict::Fair => return true,
                Verdict::TooWeak => weak = Some(points),
                Verdict::TooStrong => strong = Some(points),
            }
            points = match (weak, strong) {
                (Some(weak), Some(strong)) if strong - weak <= 1 + weak / 64 => return false,
                (Some(weak), Some(strong)) => weak.midpoint(strong),
                (Some(_), None) => points * 4 / 3 + 1,
                (None, _) => points * 3 / 4,
            };
        }
        false
    }

    /// Plays rounds until the score is clearly off the target, or long enough not to be.
    fn judge(&mut self, sketch: &SkirmishBuilder, points: u32) -> Verdict {
        let draft = sketch.draft(points);
        let mut scenario = draft.resolve(0).expect("a sketch makes sound drafts");
        scenario.map = Arc::clone(self.map.get_or_insert(scenario.map));
        let trial = Trial::new(Arc::new(scenario));
        let (mut games, mut won) = (0, 0);
        let (wins, verdict) = loop {
            won += trial.run(&self.batch).results.wins[0] as u32;
            games += ROUND;
            self.batch.first += self.batch.games;
            self.allowance = self.allowance.saturating_sub(ROUND);
            let wins = 100 * won / games;
            if wins.abs_diff(self.target) > margin(games) {
                break (
                    wins,
                    if wins > self.target { Verdict::TooWeak } else { Verdict::TooStrong },
                );
            } else if games >= self.proof || self.allowance == 0 {
                break (wins, Verdict::Fair);
            }
        };
        let doubt = wins.abs_diff(self.target) + margin(games);
        if self.best.as_ref().is_none_or(|(least, _)| doubt < *least) {
            self.best = Some((doubt, Skirmish { draft, points, wins }));
        }
        verdict
    }
}

/// How far luck alone is likely to move a score out of a hundred: 1.7 standard errors.
fn margin(games: u32) -> u32 {
    (85 * 85 / games).isqrt()
}
