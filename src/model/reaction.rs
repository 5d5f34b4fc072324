use serde::{Deserialize, Serialize};

use super::Subclass;
use crate::grid::Inches;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Test {
    InSight,
    ReceivedFire,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Response {
    Charge,
    CarryOn,
    Hide,
    Halt,
    MoveTowards,
    GoToCarcass,
    Retreat,
    Flee,
}

/// How near the cause of a test must be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Range {
    FastMove,
    Inches(Inches),
}

/// One cell of a reaction table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ruling {
    /// What it does if the cause is within this range.
    pub within: Option<(Range, Response)>,
    pub otherwise: Response,
}

/// Both tests, each by the number of dice passed and then in the order of [`Subclass::ALL`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReactionTable {
    pub name: String,
    pub in_sight: [[Ruling; 5]; 3],
    pub received_fire: [[Ruling; 5]; 3],
}

impl ReactionTable {
    pub fn ruling(&self, test: Test, passed: u8, subclass: Subclass) -> Ruling {
        let rows = match test {
            Test::InSight => &self.in_sight,
            Test::ReceivedFire => &self.received_fire,
        };
        rows[usize::from(passed.min(2))][subclass as usize]
    }
}
