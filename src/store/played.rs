//! The kinds of game that a save can hold.

use serde::{Deserialize, Serialize};

use crate::session::{CampaignGame, Lineage, Seat};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "only one is held at a time")]
pub enum Played {
    /// On its own, or as part of the campaign that it carries.
    Battle(Seat),
    /// A campaign between its battles.
    Campaign(CampaignGame),
}

/// A game of any kind that can be autosaved. It is copied only when it has changed.
pub trait Playable {
    fn lineage(&self) -> &Lineage;

    /// It changes whenever there is something new to save.
    fn revision(&self) -> u64;

    fn to_played(&self) -> Played;
}

impl Played {
    fn game(&self) -> &dyn Playable {
        match self {
            Self::Campaign(game) => game,
            Self::Battle(game) => game,
        }
    }

    /// The battle that is being fought, if there is one.
    pub fn into_battle(self) -> Option<Seat> {
        match self {
            Self::Battle(game) => Some(game),
            Self::Campaign(_) => None,
        }
    }

    /// Whether the autosave is the only save that it may have.
    pub(super) fn is_ironman(&self) -> bool {
        match self {
            Self::Battle(game) => game.is_ironman(),
            Self::Campaign(game) => game.terms().ironman,
        }
    }

    /// Lets about this many bytes of the oldest history go. False if there was none left.
    pub(super) fn forget_oldest(&mut self, bytes: usize) -> bool {
        match self {
            Self::Battle(game) => game.forget_oldest(bytes),
            Self::Campaign(game) => game.forget_oldest(),
        }
    }
}

impl Playable for Played {
    fn lineage(&self) -> &Lineage {
        self.game().lineage()
    }

    fn revision(&self) -> u64 {
        self.game().revision()
    }

    fn to_played(&self) -> Played {
        self.clone()
    }
}

impl Playable for Seat {
    fn lineage(&self) -> &Lineage {
        self.lineage()
    }

    fn revision(&self) -> u64 {
        self.revision()
    }

    fn to_played(&self) -> Played {
        Played::Battle(self.clone())
    }
}

impl Playable for CampaignGame {
    fn lineage(&self) -> &Lineage {
        self.lineage()
    }

    fn revision(&self) -> u64 {
        self.revision()
    }

    fn to_played(&self) -> Played {
        Played::Campaign(self.clone())
    }
}

impl From<Seat> for Played {
    fn from(game: Seat) -> Self {
        Self::Battle(game)
    }
}

impl From<&Seat> for Played {
    fn from(game: &Seat) -> Self {
        game.to_played()
    }
}

impl From<CampaignGame> for Played {
    fn from(game: CampaignGame) -> Self {
        Self::Campaign(game)
    }
}
