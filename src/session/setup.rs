//! How a game is set up, and who plays each side.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::ai::Level;
use crate::content::Checked;
use crate::engine::dice::Face;
use crate::engine::model::{Scenario, SideId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Player {
    Person,
    Computer(Level),
}

impl Player {
    /// The computer at its usual level: creatures on instinct, and squads under the sergeant.
    pub fn computer(scenario: &Scenario, side: SideId) -> Self {
        Self::Computer(Level::usual(scenario, side))
    }
}

/// All that is chosen before a battle.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The scenario's id or path, under which the best result is kept. It may be empty.
    pub source: String,
    /// Change `fog` here, with [`Arc::make_mut`].
    pub scenario: Arc<Scenario>,
    pub seed: u64,
    /// One for each side.
    pub players: Vec<Player>,
    /// Thrown before any seeded dice.
    pub faces: Vec<Face>,
    /// Whether the player is asked for each throw that they can see.
    pub real_dice: bool,
}

impl Setup {
    /// A person on the first side, and the computer on the others.
    pub fn new(source: impl Into<String>, scenario: impl Into<Arc<Scenario>>, seed: u64) -> Self {
        let scenario = scenario.into();
        let player = |side| match side {
            SideId(0) => Player::Person,
            _ => Player::computer(&scenario, side),
        };
        let players = scenario.side_ids().map(player).collect();
        Self { source: source.into(), scenario, seed, players, faces: Vec::new(), real_dice: false }
    }

    /// Whether it is this scenario as written, with the usual players and the game's dice. Only
    /// such a battle earns medals and results.
    pub fn is_as_written(&self, checked: &Checked) -> bool {
        // A game played again on a new seed keeps the old seed's names.
        let usual = Self::new("", checked.named_as(&self.scenario), self.seed);
        (&self.scenario, &self.players) == (&usual.scenario, &usual.players) && !self.real_dice
    }

    /// People on just these sides.
    pub fn seating(mut self, people: &[SideId]) -> Self {
        for (side, player) in self.scenario.side_ids().zip(&mut self.players) {
            if people.contains(&side) {
                *player = Player::Person;
            } else if *player == Player::Person {
                *player = Player::computer(&self.scenario, side);
            }
        }
        self
    }

    /// These faces first, then seeded dice.
    pub fn dice(self, faces: impl IntoIterator<Item = u8>) -> Self {
        Self { faces: faces.into_iter().map(Face).collect(), ..self }
    }
}
