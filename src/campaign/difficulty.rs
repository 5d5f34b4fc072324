//! How hard a campaign is.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::engine::model::same_name;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// The value for this difficulty, out of three with the easiest first.
    pub(crate) const fn pick<T: Copy>(self, values: [T; 3]) -> T {
        values[self as usize]
    }
}

impl FromStr for Difficulty {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named =
            Self::ALL.into_iter().find(|difficulty| same_name(&difficulty.to_string(), text));
        named.ok_or("a difficulty is easy, normal or hard")
    }
}
