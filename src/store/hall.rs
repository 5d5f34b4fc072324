//! The best finished runs of each campaign.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::campaign::Difficulty;
use crate::content::clean_line;
use crate::narrate::{Line, Span, say};
use crate::session::{CampaignGame, GameId};

/// Of each campaign.
const MOST_KEPT: usize = 10;
const MOST_SHOWN: usize = 3;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Run {
    /// Its title.
    campaign: String,
    game: GameId,
    score: u32,
    /// The title of its last page.
    ending: String,
    difficulty: Difficulty,
    seed: u64,
}

/// The highest score first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Hall(Vec<Run>);

impl Hall {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds the game, if it is over. One that is finished twice, from a save, keeps its better end.
    pub(super) fn admit(&mut self, game: &CampaignGame) {
        let Some(score) = game.score() else { return };
        let run = Run {
            campaign: game.campaign().title().to_owned(),
            game: game.lineage().game(),
            score: score.total(),
            ending: game.page().title,
            difficulty: game.terms().difficulty,
            seed: game.terms().seed,
        };
        self.0.push(run.clone());
        self.0.sort_by_key(|it| Reverse(it.score));
        let mut kept = Vec::new();
        self.0.retain(|it| {
            let is_new = kept.len() < MOST_KEPT && !kept.contains(&it.game);
            kept.extend((it.campaign == run.campaign && is_new).then_some(it.game));
            it.campaign != run.campaign || is_new
        });
    }

    /// A line for each of the best few runs of the campaign with this title.
    pub fn best_of(&self, campaign: &str) -> Vec<Line> {
        self.lines(campaign, None)
    }

    /// The same for a game that has just ended, whether or not it has been admitted yet. Nothing
    /// while it is the only one.
    pub fn beside(mut self, game: &CampaignGame) -> Vec<Line> {
        self.admit(game);
        let lines = self.lines(game.campaign().title(), Some(game));
        if lines.len() > 1 { lines } else { Vec::new() }
    }

    fn lines(&self, campaign: &str, ended: Option<&CampaignGame>) -> Vec<Line> {
        let latest = ended.map(|it| it.lineage().game());
        let its_score = ended.and_then(CampaignGame::score).map(|it| it.total());
        let runs = (1..).zip(self.0.iter().filter(|it| it.campaign == campaign));
        let shown = runs.filter(|(rank, run)| *rank <= MOST_SHOWN || Some(run.game) == latest);
        let line = |(rank, run): (usize, &Run)| {
            let Run { score, difficulty, seed, .. } = *run;
            let ending = clean_line(run.ending.trim_end_matches('.'));
            let which = match Some(run.game) == latest {
                true if its_score == Some(score) => Span::number("this run"),
                true => Span::number("this run, as it ended before"),
                false => Span::quiet(format!("{difficulty}, seed {seed}")),
            };
            say![format!("No. {rank}: "), Span::number(score), ", ", ending, " (", which, ")"]
        };
        shown.map(line).collect()
    }
}
