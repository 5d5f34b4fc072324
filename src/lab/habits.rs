//! Finds the thoughtless ways to play that win a scenario too often.

use super::{Batch, Rate, Trial, Watch};
use crate::ai::{Habit, Level};
use crate::engine::model::{Discard, SideId};

/// A habit that wins more games in a hundred than this is a hole in the scenario.
pub const MOST_WINS_BY_HABIT: u64 = 30;

/// A habit that wins too often for one of the players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WinningHabit {
    pub side: SideId,
    pub habit: Habit,
    pub wins: Rate,
}

impl Trial {
    /// Tries each habit on each player's side, in far fewer games than the batch has. Only one
    /// that keeps winning is played for long. The best comes first.
    pub fn winning_habits(&self, batch: &Batch, watch: &Watch) -> Vec<WinningHabit> {
        let sides = SideId::first(self.scenario().players.into());
        let tried = sides.flat_map(|side| Habit::ALL.map(|habit| (side, habit)));
        let mut found = Vec::from_iter(tried.filter_map(|(side, habit)| {
            let trial = self.clone().with(side, Level::Habit(habit));
            Some(WinningHabit { side, habit, wins: trial.wins_too_often(side, batch, watch)? })
        }));
        found.sort_by_key(|it| std::cmp::Reverse(it.wins.count));
        found
    }

    fn wins_too_often(&self, side: SideId, batch: &Batch, watch: &Watch) -> Option<Rate> {
        const MOST_GAMES: u64 = 100;
        let mut round = Batch { first: 0, games: (batch.games / 25).clamp(4, 8), ..*batch };
        let (most, mut wins) = (batch.games.min(MOST_GAMES), Rate { count: 0, of: 0 });
        while wins.of < most {
            round.games = round.games.min(most - wins.of);
            wins.count += round.run(watch, 0, |game, won| {
                let battle = self.play(game.seed, &mut Discard);
                let outcome = battle.outcome();
                *won += u64::from(outcome.is_some_and(|it| self.scenario().has_won(side, it)));
            });
            wins.of += round.games;
            // It is given up once it wins at less than half of the rate that would matter.
            if watch.is_stopped() || 200 * wins.count < MOST_WINS_BY_HABIT * wins.of {
                return None;
            }
            (round.first, round.games) = (wins.of, wins.of);
        }
        (100 * wins.count > MOST_WINS_BY_HABIT * wins.of).then_some(wins)
    }
}
