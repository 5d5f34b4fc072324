//! The seasons and the mishaps. A game refers to these by day or by place, so it carries a copy.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::{Beast, Rival};
use crate::campaign::meals::Meals;
use crate::campaign::{Name, read_asset};

/// The winter of a new game.
pub static WINTER: LazyLock<Arc<Winter>> =
    LazyLock::new(|| read_asset(include_str!("../../../assets/pack/winter.ron")));

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Winter {
    pub seasons: Vec<Season>,
    /// The meals left at the thaw that raise one pup of the spring litter. Without it there is none.
    #[serde(default)]
    pub whelp: Meals,
    /// Ways to tell of an hour that finds nothing, lone prey or carrion.
    pub nothing: Vec<Name>,
    pub lone_prey: Vec<Name>,
    pub carrion: Vec<Name>,
    /// What the pack will call each mishap afterwards, and what happens in it.
    pub mishaps: Vec<(Name, Name)>,
}

impl Winter {
    /// The winter of a save that carries none.
    pub(super) fn of_first_release() -> Arc<Self> {
        read_asset(include_str!("../../../assets/pack/winter-v1.ron"))
    }

    pub(crate) fn days(&self) -> u8 {
        self.seasons.iter().map(|season| season.days).sum()
    }

    /// The season of a day, counted from 1, and how many of its days have gone before.
    pub(crate) fn season(&self, day: u8) -> (&Season, u8) {
        let (mut place, mut gone) = (0, day.saturating_sub(1));
        while gone >= self.seasons[place].days && place + 1 < self.seasons.len() {
            gone -= self.seasons[place].days;
            place += 1;
        }
        (&self.seasons[place], gone)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Season {
    pub name: Name,
    pub days: u8,
    pub appetite: Meals,
    pub cold: i16,
    pub opening: Name,
    pub weather: Vec<Weather>,
    pub beasts: Vec<Beast>,
    /// The most grounds that have a herd on them.
    #[serde(default = "one")]
    pub herds: u8,
    /// By the face of a d6. Where there is none, only ravens come.
    pub scavengers: Vec<Option<Rival>>,
}

const fn one() -> u8 {
    1
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Weather {
    Clear,
    /// Snow that bears a wolf and not a hoof.
    Crust,
    Blizzard,
}
