//! Dice for play-outs, which spread their luck evenly.

use crate::ai::arms::chance;
use crate::engine::dice::{Dice, Face, Pool, Reading, Roll, Seeded, Throw};

/// Steps of this size round a circle never bunch up.
const GOLDEN: f32 = 0.618_034;

/// Each throw has its true odds, but a run of them comes out close to the average, so that a few
/// play-outs can tell a good plan from a lucky one.
pub struct EvenLuck {
    /// The part of a success that is owed: on two dice, and on one.
    owed: [f32; 2],
    /// Where the last face fell, from 0 to 1.
    face: f32,
    fair: Seeded,
    /// Each reaction test, and each morale check on two dice, has its likeliest result.
    is_typical: bool,
}

impl EvenLuck {
    /// Successive `sample`s of one seed get luck that is as unlike as it can be.
    pub fn new(seed: u64, sample: usize) -> Self {
        let mut fair = Seeded::new(seed);
        let mut start =
            |step: f32| (fair.below(4096) as f32 / 4096.0 + step * sample as f32).fract();
        let (owed, face) = ([start(0.754_877_7), start(GOLDEN)], start(0.569_840_3));
        Self {
            owed,
            face,
            fair: Seeded::new(fair.word().wrapping_add(sample as u64)),
            is_typical: false,
        }
    }

    /// For a first look at many plans, in which one odd test would condemn a good one.
    pub fn typical(self) -> Self {
        Self { is_typical: true, ..self }
    }

    fn succeeds(&mut self, dice: usize, chance: f32) -> bool {
        let owed = &mut self.owed[2 - dice];
        *owed += chance;
        let is_due = *owed >= 1.0;
        *owed -= f32::from(u8::from(is_due));
        is_due
    }
}

impl Dice for EvenLuck {
    fn throw(&mut self, throw: Throw) -> Roll {
        let (pool, sides) = (throw.pool, throw.pool.sides());
        let succeeds = match throw.reading {
            Reading::AtLeast(needs) if pool == Pool::d6(2) => self.succeeds(2, chance(needs)),
            Reading::AtLeast(needs) if pool.count() == 1 => {
                let faces = (sides + 1).saturating_sub(needs).min(sides);
                self.succeeds(1, f32::from(faces) / f32::from(sides))
            }
            Reading::Total => {
                return Roll::of(pool, || {
                    self.face = (self.face + GOLDEN).fract();
                    Face(sides.min(1 + (self.face * f32::from(sides)) as u8))
                });
            }
            Reading::Best(_) if self.is_typical => true,
            Reading::Passes(rep) if self.is_typical => {
                let mut faces =
                    [Face(1), Face(if rep > 3 { 1 } else { sides })].into_iter().cycle();
                return Roll::of(pool, || faces.next().unwrap_or_default());
            }
            _ => return self.fair.throw(throw),
        };
        Roll::of(pool, || Face(if succeeds { sides } else { 1 }))
    }
}
