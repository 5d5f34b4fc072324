use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Habit;
use crate::engine::model::{Scenario, SideId, same_name};

/// How well the computer plays a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Level {
    Random,
    /// Creatures follow their reaction tables. Any squads on their side have a sergeant.
    Instinct,
    Sergeant,
    Colonel,
    /// For the lab, and not offered as an opponent.
    Habit(Habit),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadLevel {
    #[error(
        "{0:?} is not a level; use random, instinct, sergeant or colonel, or a habit: {habits}",
        habits = Habit::ALL.map(Habit::name).join(", ")
    )]
    Unknown(String),
    #[error("instinct is for creatures, and {side} has none; use random, sergeant or colonel")]
    NoCreatures { side: String },
}

impl Level {
    /// The opponents that a player is offered.
    pub const ALL: [Self; 4] = [Self::Random, Self::Instinct, Self::Sergeant, Self::Colonel];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Instinct => "instinct",
            Self::Sergeant => "sergeant",
            Self::Colonel => "colonel",
            Self::Habit(habit) => habit.name(),
        }
    }

    /// The sergeant for a player's side and for an army, and instinct for other creatures.
    pub fn usual(scenario: &Scenario, side: SideId) -> Self {
        if scenario.runs_on_instinct(side) { Self::Instinct } else { Self::Sergeant }
    }

    /// Whether this level can command the side.
    pub fn suits(self, scenario: &Scenario, side: SideId) -> Result<(), BadLevel> {
        if self == Self::Instinct && !scenario.has_creatures(side) {
            return Err(BadLevel::NoCreatures { side: scenario.side(side).name.clone() });
        }
        Ok(())
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = BadLevel;

    fn from_str(text: &str) -> Result<Self, BadLevel> {
        let mut levels = Self::ALL.into_iter().chain(Habit::ALL.map(Self::Habit));
        let named = levels.find(|level| same_name(level.name(), text));
        named.ok_or_else(|| BadLevel::Unknown(text.to_owned()))
    }
}
