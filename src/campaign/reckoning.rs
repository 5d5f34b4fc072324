//! What a run has cost so far, and what it scores at its end.

use super::Difficulty;
use super::words::*;

/// How many of the player's own are out of the fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Toll {
    pub dead: u32,
    pub laid_up: u32,
    /// Vehicles.
    pub wrecked: u32,
    /// Hit points, where those are what a campaign runs out of.
    pub wounds: u32,
}

impl Toll {
    pub(super) fn of(dead: usize, laid_up: usize) -> Self {
        Self { dead: dead as u32, laid_up: laid_up as u32, ..Self::default() }
    }

    pub const fn since(self, before: Self) -> Self {
        Self {
            dead: self.dead.saturating_sub(before.dead),
            laid_up: self.laid_up.saturating_sub(before.laid_up),
            wrecked: self.wrecked.saturating_sub(before.wrecked),
            wounds: self.wounds.saturating_sub(before.wounds),
        }
    }
}

/// What a run earns points for: how many there were, of what, and the points for each.
pub type Merit = (u32, &'static str, u32);

/// The score of a finished run.
pub struct Score {
    pub won: bool,
    pub merits: Vec<Merit>,
    pub difficulty: Difficulty,
}

impl Score {
    const FOR_A_WIN: u32 = 1000;

    fn parts(&self) -> impl Iterator<Item = (u32, String)> {
        let merits = self
            .merits
            .iter()
            .map(|&(count, what, each)| (count.saturating_mul(each), format!("{what} ({count})")));
        let win = self.won.then(|| (Self::FOR_A_WIN, "the win".to_owned()));
        win.into_iter().chain(merits).filter(|&(points, _)| points > 0)
    }

    pub fn total(&self) -> u32 {
        let sum = self.parts().fold(0_u32, |sum, (points, _)| sum.saturating_add(points));
        sum.saturating_mul(self.difficulty.pick([1, 2, 3])) / 2
    }

    pub fn in_words(&self) -> Line {
        let parts =
            listed_if_any(self.parts().map(|(points, what)| format!("{points} for {what}")));
        let scale = self.difficulty.pick([", halved on easy", "", ", and half again on hard"]);
        phrase!("Score {}{}.", Span::number(self.total()), parts.map(|it| format!(": {it}{scale}")))
    }
}
