use std::collections::VecDeque;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use super::{Dice, Face, Roll, Throw};

/// Fair dice that a seed fixes, on every platform.
///
/// Only raw 64-bit words are taken from the generator, since `rand` may change how it samples
/// ranges between versions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Xoshiro256PlusPlus", into = "Xoshiro256PlusPlus")]
pub struct Seeded(Xoshiro256PlusPlus);

impl Seeded {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// All 256 bits of its state are random, so no search for a seed can find them.
    pub fn from_the_system() -> Self {
        Self(rand::make_rng())
    }

    /// A generator for one `purpose`, whose throws tell nothing about the others from this seed.
    pub fn stream(seed: u64, purpose: &str) -> Self {
        Self::new(purpose.bytes().fold(seed, |seed, byte| Self::new(seed ^ u64::from(byte)).word()))
    }

    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// One of `0..bound`, each as likely as the next; 0 if `bound` is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u64;
        loop {
            let product = u128::from(self.word()) * u128::from(bound);
            let fraction = product as u64;
            if fraction >= bound || fraction >= bound.wrapping_neg() % bound {
                return (product >> 64) as usize;
            }
        }
    }

    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(self.below(choices.len()))
    }

    fn face(&mut self, sides: u8) -> Face {
        Face(1 + self.below(usize::from(sides)) as u8)
    }
}

impl Dice for Seeded {
    fn throw(&mut self, throw: Throw) -> Roll {
        Roll::of(throw.pool, || self.face(throw.pool.sides()))
    }
}

impl TryFrom<Xoshiro256PlusPlus> for Seeded {
    type Error = &'static str;

    fn try_from(generator: Xoshiro256PlusPlus) -> Result<Self, Self::Error> {
        // Only the all-zero state is unchanged by a step, and it would yield zeros for ever.
        let mut stepped = generator.clone();
        stepped.next_u64();
        if stepped == generator {
            Err("the state of the dice is all zeros")
        } else {
            Ok(Self(generator))
        }
    }
}

impl From<Seeded> for Xoshiro256PlusPlus {
    fn from(dice: Seeded) -> Self {
        dice.0
    }
}

/// Given faces first, one a die, and then seeded dice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scripted {
    pub faces: VecDeque<Face>,
    pub then: Seeded,
}

impl Scripted {
    pub fn new(faces: impl IntoIterator<Item = Face>, then: Seeded) -> Self {
        Self { faces: faces.into_iter().collect(), then }
    }
}

impl Dice for Scripted {
    fn throw(&mut self, throw: Throw) -> Roll {
        let sides = throw.pool.sides();
        Roll::of(throw.pool, || match self.faces.pop_front() {
            Some(face) => face.clamp(Face(1), Face(sides)),
            None => self.then.face(sides),
        })
    }
}
