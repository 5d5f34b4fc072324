//! The day's wind, and what the herd can smell on it.

use serde::{Deserialize, Serialize};

use super::{ANIMALS, Pack};
use crate::engine::grid::{Direction, Inches};

/// Where it comes from, for a pack that faces its prey.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wind {
    /// A rush gets close, but the herd smells whoever lies beyond it.
    Ahead,
    #[default]
    Across,
    /// The herd smells a rush coming, but not an ambush.
    Behind,
}

impl Wind {
    pub(crate) const ALL: [Self; 3] = [Self::Ahead, Self::Across, Self::Behind];

    /// On the table, where the pack comes from the west.
    pub(super) const fn blows(self) -> Direction {
        [Direction::West, Direction::South, Direction::East][self as usize]
    }

    /// How near a rush gets before the herd knows of it.
    pub(crate) fn rush_from(self) -> Inches {
        ANIMALS.rush_from[self as usize]
    }
}

impl Pack {
    pub(crate) fn rush_from(&self) -> Inches {
        if self.is_masked { Wind::Ahead } else { self.wind }.rush_from()
    }

    /// Whether the ambushers lose their better bite.
    pub(crate) fn is_ambush_smelt(&self) -> bool {
        self.wind == Wind::Ahead && !self.is_masked
    }
}
