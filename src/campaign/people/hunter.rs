//! One of the People's hunters.

use std::ops::Deref;

use serde::{Deserialize, Serialize};

use super::Percent;
use super::tables::{MutationRow, TRIBE};
use crate::content::spec::KindSpec;
use crate::engine::dice::Seeded;
use crate::engine::model::Rep;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hunter {
    pub name: String,
    pub weapon: Weapon,
    pub mutation: Mutation,
    /// The tracking modifier that they were born with.
    pub knack: Percent,
    pub experience: u32,
    /// Hit points lost.
    pub wounds: u16,
    pub in_party: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Weapon {
    Spear,
    Sling,
    Club,
}

/// A row of the tribe's mutations. A save holds its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Mutation(usize);

impl Hunter {
    pub(crate) const BEST_TRACKING: Percent = 15;

    /// Weapons and mutations go round by `number`, so that every tribe has all of them.
    pub(super) fn born(name: String, number: usize, dice: &mut Seeded) -> Self {
        use Weapon::{Club, Sling, Spear};
        Self {
            name,
            weapon: [Spear, Sling, Spear, Club, Spear][number % 5],
            mutation: Mutation(number % TRIBE.mutations.len()),
            knack: 5 * (dice.below(3) + dice.below(3)) as Percent - Self::BEST_TRACKING,
            experience: 0,
            wounds: 0,
            in_party: false,
        }
    }

    /// Its level, counted from 1.
    pub(crate) fn level(&self) -> u8 {
        1 + TRIBE.levels.iter().filter(|&&needed| self.experience >= needed).count() as u8
    }

    pub fn tracking(&self) -> Percent {
        let learnt = Percent::from(self.level() - 1) * TRIBE.a_level.tracking;
        (self.knack + learnt).min(Self::BEST_TRACKING)
    }

    pub(crate) fn full_hp(&self) -> u16 {
        TRIBE.hp + self.mutation.hp + u16::from(self.level() - 1) * TRIBE.a_level.hp
    }

    pub fn hp(&self) -> u16 {
        self.full_hp().saturating_sub(self.wounds)
    }

    pub(crate) fn rep(&self) -> Rep {
        Rep(if self.level() < 3 { 4 } else { 5 })
    }

    /// Anyone with less than half their hit points is laid up.
    pub fn is_fit(&self) -> bool {
        2 * self.hp() >= self.full_hp()
    }
}

impl Weapon {
    pub(crate) fn draft(self) -> &'static KindSpec {
        &TRIBE.weapons[self as usize]
    }
}

impl Deref for Mutation {
    type Target = MutationRow;

    fn deref(&self) -> &MutationRow {
        &TRIBE.mutations[self.0]
    }
}

impl TryFrom<String> for Mutation {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let place = TRIBE.mutations.iter().position(|row| row.name == name);
        place.map(Self).ok_or_else(|| format!("there is no mutation called {name:?}"))
    }
}

impl From<Mutation> for String {
    fn from(mutation: Mutation) -> Self {
        mutation.name.clone()
    }
}
