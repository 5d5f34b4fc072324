//! The odds of each throw, from running its rule under the enumerating dice.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use super::tables::{self, Best, Row, Table};
use super::{Luck, Pack, Phase, Pick, Sign, TABLES, Test};
use crate::campaign::umpire::chance_of;
use crate::engine::dice::{Enumerating, Face};

/// One row of a table, with the chance of its result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Band {
    pub from: Face,
    pub to: Face,
    pub words: &'static str,
    pub chance: f64,
}

/// Each reading of a d20 for so many wolves, with its chance. Eight d20s fall too many ways to
/// try, so they are enumerated one at a time, merging those that read alike.
fn readings(wolves: usize) -> &'static BTreeMap<Best, f64> {
    static KNOWN: [OnceLock<BTreeMap<Best, f64>>; *Pack::SIZES.end() + 1] =
        [const { OnceLock::new() }; _];
    KNOWN[wolves].get_or_init(|| {
        let Some(fewer) = wolves.checked_sub(1) else { return [(Best::default(), 1.0)].into() };
        let (mut dice, mut all) = (Enumerating::default(), BTreeMap::new());
        for (so_far, before) in readings(fewer) {
            dice.each(
                |dice| so_far.with(tables::throw_d20("for one wolf", dice)),
                |best, chance| *all.entry(best).or_default() += before * chance,
            );
        }
        all
    })
}

fn chance_among(wolves: usize, is_wanted: impl Fn(Best) -> bool) -> f64 {
    let wanted = readings(wolves).iter().filter(|&(&best, _)| is_wanted(best));
    wanted.fold(0.0, |sum, (_, chance)| sum + chance)
}

fn bands<T: Copy>(table: &'static Table<T>, chance: impl Fn(T) -> f64) -> Vec<Band> {
    let rows = table.0.iter();
    rows.map(|&Row(from, to, it, ref words)| Band { from, to, words, chance: chance(it) }).collect()
}

impl Pack {
    pub fn throwers(&self) -> usize {
        self.wolves.iter().filter(|wolf| wolf.throws()).count()
    }

    /// How many threw to break the rank, if that was the last throw, or else how many would.
    pub(super) fn rank_throwers(&self) -> usize {
        let last = self.last.as_ref().filter(|last| last.test == Test::Rank);
        last.map_or(self.throwers(), |last| last.faces.len().min(self.wolves.len()))
    }

    /// The table of a throw. Each die of perception counts by itself, and the rank's go together.
    pub fn bands(&self, test: Test) -> Vec<Band> {
        match test {
            Test::Perception => bands(&TABLES.perception, |sign| {
                chance_of(|dice| {
                    TABLES.perception.read(tables::throw_d20("for one wolf", dice)) == sign
                })
            }),
            Test::Luck => bands(&TABLES.luck, |luck| Self::chance_of_luck(&[luck])),
            Test::Selection => bands(&TABLES.selection, |pick| self.chance_to_pick(&[pick])),
            Test::Rank => bands(&TABLES.rank, |it| {
                chance_among(self.rank_throwers(), |best| best.breaks_the_rank() == it)
            }),
        }
    }

    /// The chance that a d20 for each wolf that throws is read as wanted.
    pub(super) fn chance(&self, is_wanted: impl Fn(Best) -> bool) -> f64 {
        chance_among(self.throwers(), is_wanted)
    }

    /// The chance that an hour's tracking brings one of these, with or without any other.
    pub fn chance_to_find(&self, signs: &[Sign]) -> f64 {
        self.chance(|best| {
            let found = [best.trail(), best.morsel(), best.has_mishap.then_some(Sign::Mishap)];
            found.iter().flatten().any(|sign| signs.contains(sign))
        })
    }

    pub(super) fn chance_of_luck(wanted: &[Luck]) -> f64 {
        chance_of(|dice| wanted.contains(&tables::throw_for_luck(dice).1))
    }

    pub(super) fn chance_to_pick(&self, wanted: &[Pick]) -> f64 {
        let bonus = if let Phase::Watching { quarry, .. } = self.phase {
            self.selection_bonus(quarry)
        } else {
            0
        };
        chance_of(|dice| wanted.contains(&tables::throw_to_select(bonus, dice).1))
    }
}
