//! Which saves are of the same game, and which of them have been played past.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Tells one game from another, even on the same scenario and seed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct GameId(u32);

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}", self.0)
    }
}

/// A point in one sitting: from the start of a game, or from a load, until the program ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Sitting {
    id: u32,
    steps: u32,
}

/// The sittings that led to a game as it now stands.
///
/// Loading an old save and playing on makes a branch. An autosave is replaced only by a game that
/// descends from it, so the other branch is not lost.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lineage {
    game: GameId,
    sittings: Vec<Sitting>,
    #[serde(skip)]
    is_sitting: bool,
}

impl Lineage {
    const REMEMBERED: usize = 32;

    pub fn fresh() -> Self {
        let mut lineage =
            Self { game: GameId(rand::random()), sittings: Vec::new(), is_sitting: false };
        lineage.step();
        lineage
    }

    pub const fn game(&self) -> GameId {
        self.game
    }

    /// Notes that something was played.
    pub fn step(&mut self) {
        match self.sittings.last_mut() {
            Some(sitting) if self.is_sitting => sitting.steps = sitting.steps.saturating_add(1),
            _ => {
                self.sittings.drain(..self.sittings.len().saturating_sub(Self::REMEMBERED - 1));
                self.sittings.push(Sitting { id: rand::random(), steps: 0 });
                self.is_sitting = true;
            }
        }
    }

    /// Whether this game is the earlier one, or was played on from it.
    pub fn descends_from(&self, earlier: &Self) -> bool {
        let passes = |end: &Sitting| {
            self.sittings.iter().any(|sitting| sitting.id == end.id && sitting.steps >= end.steps)
        };
        self.game == earlier.game && earlier.sittings.last().is_some_and(passes)
    }
}
