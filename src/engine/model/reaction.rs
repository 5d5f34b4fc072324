use serde::{Deserialize, Serialize};

use super::{HerdId, Subclass};
use crate::engine::dice::Pool;
use crate::engine::grid::Inches;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Test {
    InSight,
    ReceivedFire,
    /// The hunted herd's one test, read by its total.
    Prey,
}

impl Test {
    /// In the order in which they are taken.
    pub const ALL: [Self; 3] = [Self::Prey, Self::ReceivedFire, Self::InSight];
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
    /// Flees, each member of the herd a different way.
    Scatter,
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
            Test::ReceivedFire | Test::Prey => &self.received_fire,
        };
        rows[usize::from(passed.min(2))][subclass as usize]
    }
}

/// A herd that is being hunted, which throws 2d6 for the Reaction of Prey in place of both tests.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prey {
    pub herd: HerdId,
    /// It throws when it is attacked, or sees a hunter this near.
    pub alarm: Inches,
    /// The same, for a hunter in cover.
    pub alarm_in_cover: Inches,
    /// The highest total on which it flees.
    pub flees_to: u8,
    /// The highest total on which it scatters. On more, it fights.
    pub scatters_to: u8,
    /// The activations for which it fights, before it throws again.
    pub fights_for: Pool,
}
