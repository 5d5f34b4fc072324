//! Makes a skirmish fair, by playing it at one strength after another, and throws back one that a
//! habit wins.

use std::sync::Arc;

use super::{Batch, Trial};
use crate::ai::{Habit, Level};
use crate::content::ScenarioFile;
use crate::content::skirmish::{BadForce, Options, Scale, SkirmishBuilder};
use crate::engine::dice::Seeded;
use crate::engine::grid::Map;
use crate::engine::model::SideId;

/// The games played between one look at the score and the next.
const ROUND: u32 = 12;
/// The games in a hundred that a habit may be seen to win. Few are played, so this is well under
/// what [`MOST_WINS_BY_HABIT`](super::MOST_WINS_BY_HABIT) allows.
const HABIT_WINS: u32 = 25;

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
    let mut builder = SkirmishBuilder::new(options, seed)?;
    // A larger battle takes longer to play, so it gets fewer games.
    let (proof, allowance) = match options.scale {
        Scale::Small => (8 * ROUND, 60 * ROUND),
        Scale::Medium => (8 * ROUND, 42 * ROUND),
        Scale::Large => (4 * ROUND, 20 * ROUND),
    };
    let mut search = Search {
        target: options.difficulty.wins(),
        proof,
        allowance,
        batch: Batch::new(Seeded::stream(seed, "balance").word(), ROUND.into()),
        map: None,
        best: None,
    };
    while !search.settle(&builder) && search.allowance > 0 {
        builder.regroup();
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
    /// Fair, but it can be won without thought.
    Mindless,
}

impl Search {
    /// Halves the gap between too weak and too strong. False if nothing fair lies in it.
    fn settle(&mut self, builder: &SkirmishBuilder) -> bool {
        let mut points = builder.army_points();
        let (mut weak, mut strong) = (None, None);
        while self.allowance > 0 && builder.strengths().contains(&points) {
            match self.judge(builder, points) {
                Verdict::Fair => return true,
                Verdict::Mindless => return false,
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
    fn judge(&mut self, builder: &SkirmishBuilder, points: u32) -> Verdict {
        let draft = builder.draft(points);
        let mut scenario = draft.resolve(0).expect("a builder makes sound drafts");
        scenario.map = Arc::clone(self.map.get_or_insert(scenario.map));
        let trial = Trial::new(Arc::new(scenario));
        let (mut games, mut won) = (0, 0);
        let (wins, mut verdict) = loop {
            won += self.round(&trial);
            games += ROUND;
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
        let mut doubt = wins.abs_diff(self.target) + margin(games);
        // One that was not tried against the habits is a last resort.
        doubt += if matches!(verdict, Verdict::Fair) { 0 } else { 100 };
        if matches!(verdict, Verdict::Fair)
            && let Some(wins) = Habit::ALL.into_iter().find_map(|it| self.habit(&trial, it))
        {
            (doubt, verdict) = (doubt + wins - HABIT_WINS, Verdict::Mindless);
        }
        if self.best.as_ref().is_none_or(|(least, _)| doubt < *least) {
            self.best = Some((doubt, Skirmish { draft, points, wins }));
        }
        verdict
    }

    /// The habit's wins in a hundred, if they are too many.
    fn habit(&mut self, trial: &Trial, habit: Habit) -> Option<u32> {
        let (trial, mut won) = (trial.clone().with(SideId(0), Level::Habit(habit)), 0);
        let mut wins = 0;
        for games in [ROUND, 2 * ROUND, 3 * ROUND] {
            won += self.round(&trial);
            wins = 100 * won / games;
            if 2 * wins < HABIT_WINS || wins > HABIT_WINS + margin(games) {
                break;
            }
        }
        (wins > HABIT_WINS).then_some(wins)
    }

    /// The army's wins in a round of fresh games.
    fn round(&mut self, trial: &Trial) -> u32 {
        let won = trial.run(&self.batch).results.wins[0] as u32;
        self.batch.first += self.batch.games;
        self.allowance = self.allowance.saturating_sub(ROUND);
        won
    }
}

/// How far luck alone is likely to move a score out of a hundred: 1.7 standard errors.
fn margin(games: u32) -> u32 {
    (85 * 85 / games).isqrt()
}
