//! Dice for a run of samples, which spread each throw's faces evenly over the run.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::engine::dice::{Dice, Face, Roll, Seeded, Throw};
use crate::engine::model::Party;
use crate::engine::view::View;

/// The ways in which two dice fall. Over this many samples, a throw falls each way once.
pub const ROUND: usize = 36;

/// The dice of one sample, which are fair and independent of each other.
///
/// A throw's faces depend only on the turn, whom it is for, what it is for, and how often that has been
/// thrown. So an order changes the figures only of those whom it affects.
pub struct EvenDice<'b> {
    view: View<'b>,
    sample: usize,
    thrown: FxHashMap<(u64, &'static str), u32>,
}

impl<'b> EvenDice<'b> {
    pub fn new(view: View<'b>, sample: usize) -> Self {
        Self { view, sample, thrown: FxHashMap::default() }
    }

    /// By its name, since an id would count the unseen.
    fn seed_of(&self, party: Party) -> u64 {
        match party {
            Party::Figure(id) => {
                FxBuildHasher.hash_one(self.view.figure(id).map(|_| self.view.name(id)))
            }
            Party::Squad(id) => FxBuildHasher.hash_one(&self.view.scenario().squad(id).name),
        }
    }
}

impl Dice for EvenDice<'_> {
    fn throw(&mut self, throw: Throw) -> Roll {
        let what = (throw.parties[0].map_or(0, |tag| self.seed_of(tag.into())), throw.purpose);
        let count = self.thrown.entry(what).or_default();
        *count += 1;
        let (round, place) = (self.sample / ROUND, self.sample % ROUND);
        let mut rng =
            Seeded::new(FxBuildHasher.hash_one((self.view.turn().0, what, *count, round)));
        // Each sample of a round makes the same shuffle, as far as its own place.
        let mut ways: [u8; ROUND] = std::array::from_fn(|way| way as u8);
        (0..=place).for_each(|at| ways.swap(at, at + rng.below(ROUND - at)));
        let sides = throw.pool.sides();
        let mut dealt = [ways[place] % 6, ways[place] / 6].into_iter().filter(|_| sides == 6);
        let mut rng = Seeded::new(rng.word());
        Roll::of(throw.pool, || {
            Face(1 + dealt.next().unwrap_or_else(|| rng.below(sides.into()) as u8))
        })
    }
}
