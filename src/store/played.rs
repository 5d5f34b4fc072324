//! The kinds of game that a save can hold.

use serde::{Deserialize, Serialize};

use super::{Best, Progress};
use crate::session::{CampaignGame, Game, Lineage};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Played {
    /// On its own, or as part of the campaign that it carries.
    Battle(Game),
    /// A campaign between its battles.
    Campaign(CampaignGame),
}

/// What the store needs to know of a game, whatever its kind.
pub trait Playable {
    fn lineage(&self) -> &Lineage;

    /// It changes whenever there is something new to save.
    fn revision(&self) -> u64;

    /// How it stands, for the list of saves. Anyone may read this, so it holds no player's secrets.
    fn progress(&self) -> Progress;

    /// Lets about this many bytes of the oldest history go. False if there was none left.
    fn forget_oldest(&mut self, bytes: usize) -> bool;

    /// Its entry for the best results, once it is over.
    fn result(&self) -> Option<Best> {
        None
    }
}

impl Played {
    fn game(&self) -> &dyn Playable {
        match self {
            Self::Campaign(game) => game,
            Self::Battle(game) => game,
        }
    }

    fn game_mut(&mut self) -> &mut dyn Playable {
        match self {
            Self::Campaign(game) => game,
            Self::Battle(game) => game,
        }
    }

    /// The battle that is being fought, if there is one.
    pub fn into_battle(self) -> Option<Game> {
        match self {
            Self::Battle(game) => Some(game),
            Self::Campaign(_) => None,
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

    fn progress(&self) -> Progress {
        self.game().progress()
    }

    fn forget_oldest(&mut self, bytes: usize) -> bool {
        self.game_mut().forget_oldest(bytes)
    }

    fn result(&self) -> Option<Best> {
        self.game().result()
    }
}

impl From<Game> for Played {
    fn from(game: Game) -> Self {
        Self::Battle(game)
    }
}

impl From<&Game> for Played {
    fn from(game: &Game) -> Self {
        game.clone().into()
    }
}

impl Playable for Game {
    fn lineage(&self) -> &Lineage {
        self.lineage()
    }

    fn revision(&self) -> u64 {
        self.revision()
    }

    fn progress(&self) -> Progress {
        Progress::of_battle(self).within_any_campaign(self)
    }

    fn forget_oldest(&mut self, bytes: usize) -> bool {
        self.forget_oldest(bytes)
    }

    fn result(&self) -> Option<Best> {
        Best::of(self)
    }
}
