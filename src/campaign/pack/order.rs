//! What the player can ask of the pack, what comes of it, and why it may be refused.

use serde::{Deserialize, Serialize};

use super::{Beast, Grade, Harm, Health, Rival, Sign, Weather};
use crate::campaign::meals::Meals;
use crate::engine::dice::{Face, Roll};

/// A wolf is given by its place in the pack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    Size(usize),
    Name(usize, String),
    /// Whether wolves can die.
    Death(bool),
    Begin,
    /// An hour's perception. Whatever was in hand is given up.
    Track,
    Follow,
    /// Takes lone prey or carrion.
    Snatch,
    Select,
    /// Breaks the rank, if there is one, and begins the take-down.
    GoIn,
    Rest(usize),
    Run(usize),
    /// Ends the day.
    Sleep,
    Stand,
    GiveWay,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Dawn {
        day: u8,
        weather: Weather,
    },
    /// `missed` are those that were stuck.
    Perception {
        throws: Vec<(String, Face)>,
        missed: Vec<String>,
    },
    /// `turn` picks among ways of putting it.
    Found {
        wolf: String,
        best: Face,
        sign: Sign,
        beast: Beast,
        turn: u8,
    },
    /// There is no `mishap` once all have been used.
    Mishap {
        wolf: String,
        other: String,
        mishap: Option<usize>,
    },
    Luck {
        wolf: String,
        face: Face,
    },
    HerdSize {
        face: Face,
    },
    Heads {
        roll: Roll,
        beast: Beast,
    },
    Selection {
        wolf: String,
        face: Face,
        bonus: u8,
    },
    Buck {
        wolf: String,
        roll: Roll,
        needs: u8,
    },
    Rank {
        throws: Vec<(String, Face)>,
        missed: Vec<String>,
        broken: bool,
    },
    Snatched {
        roll: Roll,
    },
    Hurt {
        wolf: String,
        roll: Option<Roll>,
        lost: i16,
        hp: i16,
    },
    LeftLying {
        wolf: String,
    },
    Fell {
        wolf: String,
        health: Health,
        harm: Harm,
    },
    Killed {
        wolf: Option<String>,
        beast: Beast,
        grade: Grade,
        meals: Meals,
    },
    Escaped {
        beast: Beast,
    },
    Scavengers {
        face: Face,
        rival: Option<Rival>,
    },
    /// The pack's share of a kill.
    Kept {
        meals: Meals,
        of: Meals,
    },
    Stood {
        rival: Rival,
        won: bool,
    },
    Fed {
        meals: Meals,
        wolves: usize,
    },
    Hungry {
        wolves: Vec<(String, i16)>,
    },
    Woke {
        wolf: String,
    },
    Spoiled {
        meals: Meals,
    },
    Ended {
        spring: bool,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    Size(usize),
    BadName,
    NameTaken(String),
    NoSuchWolf,
    KnockedOut(String),
    Dead(String),
    /// It already does what it was told to.
    Already {
        wolf: String,
        resting: bool,
    },
    /// It found the trail, and has the next throw.
    Leading(String),
    NobodyRuns,
    TooLate {
        needs: u8,
        left: u8,
    },
    /// A small herd allows one try.
    HerdSearched,
    NothingEasier,
    NotBegun,
    Begun,
    NotNow,
}
