//! The chance of each row of a table, for the wolves that would throw on it now.

use std::collections::BTreeMap;

use super::tables::{self, D20};
use super::{Pack, Row, Sign, Step, TABLES, Table, Test};
use crate::engine::dice::Face;

/// One row of a table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Band {
    pub from: Face,
    pub to: Face,
    pub words: &'static str,
    /// That the best throw falls here or, for a mishap, that any does.
    pub chance: f64,
}

/// The chance of each best and next best of so many d20s. A die that is not thrown counts as a 1.
fn best_two(dice: usize) -> BTreeMap<(Face, Face), f64> {
    (0..dice).fold(BTreeMap::from([((Face(1), Face(1)), 1.0)]), |before, _| {
        let mut after = BTreeMap::new();
        for ((best, second), chance) in before {
            for face in (1..=D20.sides()).map(Face) {
                let pair = (best.max(face), second.max(best.min(face)));
                *after.entry(pair).or_default() += chance / f64::from(D20.sides());
            }
        }
        after
    })
}

fn bands<T>(table: &'static Table<T>, dice: usize, bonus: u8) -> Vec<Band> {
    let at_most = |face: u8| (f64::from(face) / f64::from(D20.sides())).powi(dice as i32);
    let band = |Row(from, to, _, words): &'static Row<T>| {
        let is_here = |face: &u8| (*from..=*to).contains(&tables::with_bonus(Face(*face), bonus));
        let chances = (1..=D20.sides()).filter(is_here).map(|it| at_most(it) - at_most(it - 1));
        Band { from: *from, to: *to, words, chance: chances.sum() }
    };
    table.0.iter().map(band).collect()
}

impl Pack {
    pub fn throwers(&self) -> usize {
        self.wolves.iter().filter(|wolf| wolf.throws()).count()
    }

    pub fn bands(&self, test: Test) -> Vec<Band> {
        let bonus = match self.step {
            Step::Watching { quarry, .. } => quarry.herd.map_or(0, |herd| herd.bonus),
            _ => 0,
        };
        match test {
            Test::Perception => {
                let mut rows = bands(&TABLES.perception, self.throwers(), 0);
                let spared = 1.0 - bands(&TABLES.perception, 1, 0)[0].chance;
                rows[0].chance = 1.0 - spared.powi(self.throwers() as i32);
                rows
            }
            Test::Luck => bands(&TABLES.luck, 1, 0),
            Test::Selection => bands(&TABLES.selection, 1, bonus),
            Test::Rank => bands(&TABLES.rank, self.throwers(), 0),
        }
    }

    /// That an hour's tracking finds one of these.
    pub fn chance_to_find(&self, signs: &[Sign]) -> f64 {
        let is_found = |&((best, second), _): &_| signs.contains(&tables::sign(best, second));
        best_two(self.throwers()).into_iter().filter(is_found).map(|(_, chance)| chance).sum()
    }

    /// That the table of a test gives a result that is `wanted`.
    pub fn chance<T: Copy>(&self, test: Test, table: &Table<T>, wanted: impl Fn(T) -> bool) -> f64 {
        let bands = self.bands(test).into_iter();
        bands.filter(|band| wanted(table.read(band.from))).map(|band| band.chance).sum()
    }
}
