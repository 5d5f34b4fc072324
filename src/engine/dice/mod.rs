//! Throws and their sources.
//!
//! Dice are passed into the rules and are no part of a battle, so nothing that holds a battle can
//! see a future throw.

mod audience;
mod enumerating;
mod pool;
mod roll;
mod seeded;

pub use audience::Audience;
pub use enumerating::Enumerating;
pub use pool::{BadPool, Pool};
pub use roll::{Face, Roll};
pub use seeded::{Scripted, Seeded};

/// A source of throws.
pub trait Dice {
    fn throw(&mut self, throw: Throw) -> Roll;
}

/// A request for dice, which says what they are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Throw {
    pub pool: Pool,
    /// Completes "Throw 2d6 ...", as in "to hit".
    pub purpose: &'static str,
    pub reading: Reading,
    /// Who can see the dice fall.
    pub audience: Audience,
    /// Whom it is thrown for, and against whom.
    pub parties: [Option<Tag>; 2],
    /// It settles only what follows from the attack, such as who lives through a wreck.
    pub aftermath: bool,
}

/// Stands for someone whom a throw concerns. Only the caller knows what it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag(pub u32);

/// Dice that put the same audience and parties on every throw.
pub struct Witnessed<'d> {
    pub dice: &'d mut dyn Dice,
    pub audience: Audience,
    pub parties: [Option<Tag>; 2],
}

impl Dice for Witnessed<'_> {
    fn throw(&mut self, throw: Throw) -> Roll {
        self.dice.throw(Throw { audience: self.audience, parties: self.parties, ..throw })
    }
}

/// All that the caller will read from a roll, so that odds need branch on nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Total,
    /// Whether the total is this or more.
    AtLeast(u8),
    /// How many dice show this or less.
    Passes(u8),
    /// Whether any die shows this or more.
    Best(u8),
}

impl Throw {
    /// A throw in the open, read for its total.
    pub const fn new(pool: Pool, purpose: &'static str) -> Self {
        Self {
            pool,
            purpose,
            reading: Reading::Total,
            audience: Audience::ALL,
            parties: [None; 2],
            aftermath: false,
        }
    }

    pub const fn needing(self, total: u8) -> Self {
        Self { reading: Reading::AtLeast(total), ..self }
    }

    pub const fn passing_on(self, face: u8) -> Self {
        Self { reading: Reading::Passes(face), ..self }
    }

    pub const fn any_reaching(self, face: u8) -> Self {
        Self { reading: Reading::Best(face), ..self }
    }

    pub const fn in_the_aftermath(self) -> Self {
        Self { aftermath: true, ..self }
    }

    pub const fn seen_by(self, audience: Audience) -> Self {
        Self { audience, ..self }
    }
}
