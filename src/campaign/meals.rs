//! Meat: how many meals a carcass gives, and how they keep.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::read_asset;
use crate::engine::dice::Pool;
use crate::engine::model::Size;

/// One person's food for one day.
pub type Meals = u32;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Yields {
    edible_percent: u32,
    pounds_a_meal: u32,
    by_size: Vec<Row>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    size: Size,
    dice: Pool,
    dice_for_each: Option<u8>,
    a_hit_die: Meals,
}

static YIELDS: LazyLock<Yields> =
    LazyLock::new(|| read_asset(include_str!("../../assets/meals.ron")));

/// The meals on a beast of known weight.
///
/// ```
/// assert_eq!(monster_hunt::campaign::meals::by_weight(600), 120);
/// ```
pub fn by_weight(pounds: u32) -> Meals {
    pounds.saturating_mul(YIELDS.edible_percent) / 100 / YIELDS.pounds_a_meal
}

/// The dice to throw for the meals on a beast of unknown weight, and what to add to them.
pub fn by_size(size: Size, hit_dice: u8) -> (Pool, Meals) {
    let row = YIELDS.by_size.iter().find(|row| row.size == size).expect("every size has a row");
    let times = row.dice_for_each.map_or(1, |each| hit_dice.div_ceil(each));
    let count = row.dice.count().saturating_mul(times).min(Pool::MOST_DICE);
    (Pool::new(count, row.dice.sides()), row.a_hit_die * Meals::from(hit_dice))
}

/// A stock of meat, each part of which spoils in its own time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Larder {
    /// By the nights that it has kept, today's kill first.
    fresh: [Meals; Self::KEEPS_DAYS],
    smoked: Meals,
}

impl Larder {
    /// Fresh meat can be eaten on this many days, the day of the kill among them.
    pub(crate) const KEEPS_DAYS: usize = 5;

    pub fn of_fresh(meals: Meals) -> Self {
        let mut larder = Self::default();
        larder.fresh[0] = meals;
        larder
    }

    pub fn of_smoked(meals: Meals) -> Self {
        Self { smoked: meals, ..Self::default() }
    }

    pub fn fresh(&self) -> Meals {
        self.fresh.iter().fold(0, |sum, &meals| sum.saturating_add(meals))
    }

    pub const fn smoked(&self) -> Meals {
        self.smoked
    }

    pub fn total(&self) -> Meals {
        self.fresh().saturating_add(self.smoked)
    }

    /// The oldest fresh meat, and the days on which it can still be eaten, today among them.
    pub fn next_to_spoil(&self) -> Option<(Meals, usize)> {
        let age = self.fresh.iter().rposition(|&meals| meals > 0)?;
        Some((self.fresh[age], Self::KEEPS_DAYS - age))
    }

    pub fn add(&mut self, mut other: Self) {
        for (lot, more) in self.lots().zip(other.lots()) {
            *lot = lot.saturating_add(*more);
        }
    }

    /// Uses up to this many meals, those that would spoil first, and says how many there were.
    pub fn eat(&mut self, meals: Meals) -> Meals {
        shift(self.lots().zip(Self::default().lots()), meals)
    }

    /// Takes out up to this many meals, those that will keep longest.
    pub fn pack(&mut self, meals: Meals) -> Self {
        let mut packed = Self::default();
        shift(self.lots().rev().zip(packed.lots().rev()), meals);
        packed
    }

    /// Smokes up to this many meals, the oldest first, and says how many there were.
    pub fn smoke(&mut self, meals: Meals) -> Meals {
        let smoked = self.eat(meals.min(self.fresh()));
        self.smoked = self.smoked.saturating_add(smoked);
        smoked
    }

    /// A night passes. Gives the meals that have spoiled.
    pub fn age(&mut self) -> Meals {
        self.fresh.rotate_right(1);
        std::mem::take(&mut self.fresh[0])
    }

    /// A night of eating, smoking and ageing. Gives the meals missed, and those spoiled.
    pub(crate) fn pass_night(
        &mut self,
        needed: Meals,
        smoked: Meals,
        is_frozen: bool,
    ) -> (Meals, Meals) {
        let missed = needed - self.eat(needed);
        self.smoke(smoked);
        (missed, if is_frozen { 0 } else { self.age() })
    }

    /// Each lot, in the order in which they spoil.
    fn lots(&mut self) -> impl DoubleEndedIterator<Item = &mut Meals> {
        self.fresh.iter_mut().rev().chain([&mut self.smoked])
    }
}

/// Moves up to `most` from the first of each pair to the second, and says how many moved.
fn shift<'a>(pairs: impl Iterator<Item = (&'a mut Meals, &'a mut Meals)>, most: Meals) -> Meals {
    pairs.fold(0, |moved, (from, to)| {
        *to = (*from).min(most - moved);
        *from -= *to;
        moved + *to
    })
}
