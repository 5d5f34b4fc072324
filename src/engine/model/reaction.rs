use enumset::EnumSetType;
use serde::{Deserialize, Serialize};

use super::{HerdId, Subclass};
use crate::engine::dice::Pool;
use crate::engine::grid::Inches;

#[derive(Debug, EnumSetType, Serialize, Deserialize)]
#[enumset(serialize_repr = "list")]
pub enum Test {
    InSight,
    ReceivedFire,
    /// The hunted herd's one test, read by its total.
    Prey,
    MeetsFire,
    SmellsMeat,
    HearsNoise,
}

impl Test {
    /// In the order in which they are taken.
    pub const PRINTED: [Self; 3] = [Self::Prey, Self::ReceivedFire, Self::InSight];
    /// These come before In Sight, in this order.
    pub const FIELDCRAFT: [Self; 3] = [Self::MeetsFire, Self::SmellsMeat, Self::HearsNoise];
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
    GoToMeat,
    /// Goes on with what it was doing, but no nearer to fire.
    KeepOff,
    /// Moves off for one activation.
    BackAway,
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

/// One test, by the number of dice passed and then in the order of [`Subclass::ALL`].
pub type Rulings = [[Ruling; 5]; 3];

impl Ruling {
    pub const CARRY_ON: Self = Self { within: None, otherwise: Response::CarryOn };
}

const fn unmoved() -> Rulings {
    [[Ruling::CARRY_ON; 5]; 3]
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReactionTable {
    pub name: String,
    pub in_sight: Rulings,
    pub received_fire: Rulings,
    #[serde(default = "unmoved")]
    pub meets_fire: Rulings,
    #[serde(default = "unmoved")]
    pub smells_meat: Rulings,
    #[serde(default = "unmoved")]
    pub hears_noise: Rulings,
}

impl ReactionTable {
    pub const fn rulings(&self, test: Test) -> &Rulings {
        match test {
            Test::InSight => &self.in_sight,
            Test::ReceivedFire | Test::Prey => &self.received_fire,
            Test::MeetsFire => &self.meets_fire,
            Test::SmellsMeat => &self.smells_meat,
            Test::HearsNoise => &self.hears_noise,
        }
    }

    pub fn ruling(&self, test: Test, passed: u8, subclass: Subclass) -> Ruling {
        self.rulings(test)[usize::from(passed.min(2))][subclass as usize]
    }

    /// Whether any throw would make this subclass do something other than carry on.
    pub fn can_move(&self, test: Test, subclass: Subclass) -> bool {
        self.rulings(test).iter().any(|row| row[subclass as usize] != Ruling::CARRY_ON)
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
