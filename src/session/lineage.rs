//! Which saves are of the same game, and which of them have been played past.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Tells one game from another, even on the same scenario and seed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
    standing: Standing,
}

/// How a game stands to the save that it came from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Standing {
    #[default]
    AsSaved,
    /// Just before the order that waited for dice, which the rules now refuse.
    Rewound,
    /// It is new, or has been played on.
    Played,
}

impl Lineage {
    const REMEMBERED: usize = 32;

    pub fn fresh() -> Self {
        let sittings = vec![Sitting { id: rand::random(), steps: 0 }];
        Self { game: GameId(rand::random()), sittings, standing: Standing::Played }
    }

    pub const fn game(&self) -> GameId {
        self.game
    }

    /// False for a loaded game that has only been looked at.
    pub fn has_been_played(&self) -> bool {
        self.standing == Standing::Played
    }

    /// What the player must be told about the way that the save was opened.
    pub fn warning(&self) -> Option<&'static str> {
        (self.standing == Standing::Rewound).then_some(
            "The order that was waiting for dice is no longer allowed, so the game opens just \
             before it.",
        )
    }

    pub(super) fn rewind(&mut self) {
        self.standing = Standing::Rewound;
    }

    /// Notes that something was played.
    pub(super) fn step(&mut self) {
        let is_same_sitting = self.has_been_played();
        match self.sittings.last_mut() {
            Some(sitting) if is_same_sitting => sitting.steps = sitting.steps.saturating_add(1),
            _ => {
                self.sittings.drain(..self.sittings.len().saturating_sub(Self::REMEMBERED - 1));
                self.sittings.push(Sitting { id: rand::random(), steps: 0 });
                self.standing = Standing::Played;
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
