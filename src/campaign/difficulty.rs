//! How hard a campaign is.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::engine::model::same_name;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// The value for this difficulty, out of three with the easiest first.
    pub const fn pick<T: Copy>(self, values: [T; 3]) -> T {
        values[self as usize]
    }

    pub const fn name(self) -> &'static str {
        self.pick(["easy", "normal", "hard"])
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Difficulty {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = Self::ALL.into_iter().find(|difficulty| same_name(difficulty.name(), text));
        named.ok_or("a difficulty is easy, normal or hard")
    }
}
