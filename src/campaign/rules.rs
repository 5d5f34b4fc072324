//! What every campaign provides.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::engine::dice::{Dice, Roll, Throw};
use crate::engine::model::{Battle, Scenario, SideId, Unsound, same_name};

/// The player's side in every battle of a campaign.
pub const PLAYER: SideId = SideId(0);

/// The rules of one campaign. [`Campaign`](super::Campaign) calls each only at the right stage.
pub trait Rules {
    type Order;
    /// What happened and why. Old ones are told again after a load, so they hold names, not places
    /// in lists.
    type Event;
    type Refusal;

    fn title(&self) -> &str;

    fn stage(&self) -> Stage;

    /// The orders worth offering at a decision, of which [`Self::check`] must pass at least one.
    fn orders(&self) -> Vec<Self::Order>;

    fn check(&self, order: &Self::Order) -> Result<(), Self::Refusal>;

    /// Carries out an order that has passed its check.
    fn apply(&mut self, order: &Self::Order, umpire: &mut Umpire<Self::Event>);

    /// The battle to be fought, made from the state alone.
    fn fight(&self) -> Option<Fight>;

    /// Reckons up that battle, which is over, and moves on from it.
    fn conclude(&mut self, battle: &Battle, umpire: &mut Umpire<Self::Event>);

    /// How far it has got, in days or whatever else it counts in.
    fn length(&self) -> u32;

    /// Counts for a simulation to average, always the same ones in the same order.
    fn tallies(&self) -> Vec<(&'static str, u32)>;

    /// Refuses a state, read from a save, that would make any of the others panic or stall.
    fn check_sound(&self) -> Result<(), Unsound>;
}

/// What a campaign is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Decision,
    Fight,
    Over { won: bool },
}

/// A battle that a campaign calls for. The player has its first side.
#[derive(Clone, Debug)]
pub struct Fight {
    pub scenario: Arc<Scenario>,
    /// For setting it out, and for its dice.
    pub seed: u64,
}

/// The dice and the log, while an order is carried out.
pub struct Umpire<'a, E> {
    dice: &'a mut dyn Dice,
    log: &'a mut dyn FnMut(E),
}

impl<'a, E> Umpire<'a, E> {
    pub fn new(dice: &'a mut dyn Dice, log: &'a mut dyn FnMut(E)) -> Self {
        Self { dice, log }
    }

    /// A player with real dice is asked for it, unless it is hidden by [`Throw::seen_by`].
    pub fn throw(&mut self, throw: Throw) -> Roll {
        self.dice.throw(throw)
    }

    pub fn note(&mut self, event: E) {
        (self.log)(event);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    pub const ALL: [Self; 3] = [Self::Easy, Self::Normal, Self::Hard];

    /// Its own of three values, easiest first.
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
