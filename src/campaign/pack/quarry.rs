//! The beast that the pack has its eye on, and the herd round it.

use serde::{Deserialize, Serialize};

use super::animals::Blow;
use super::{Beast, Grade, HerdSize, Refusal};
use crate::campaign::meals::{self, Meals};
use crate::engine::dice::Pool;
use crate::engine::grid::Inches;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Quarry {
    pub beast: Beast,
    pub grade: Grade,
    /// A stray has none, and so no rank to break.
    pub herd: Option<Herd>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Herd {
    pub size: HerdSize,
    pub heads: u16,
    /// Added to target selection.
    pub bonus: u8,
    /// Whether target selection has been tried.
    pub searched: bool,
}

impl Quarry {
    /// What a crust on the snow takes off the move of anything with hooves.
    pub(crate) const CRUST: Inches = Inches(3);

    pub(crate) const fn stray(beast: Beast) -> Self {
        Self { beast, grade: Grade::Easy, herd: None }
    }

    pub(crate) const fn healthy(beast: Beast) -> Self {
        Self { beast, grade: Grade::Healthy, herd: None }
    }

    /// Its grade and its kind: `weak red deer`.
    pub fn name(self) -> String {
        let grade = if self.grade == Grade::Easy { "lame" } else { self.grade.name() };
        format!("{grade} {}", self.beast.row().name)
    }

    pub fn hp(self) -> u16 {
        self.beast.row().hp * self.grade.row().hp / 100
    }

    pub fn meals(self) -> Meals {
        meals::by_weight(self.beast.row().pounds * self.grade.row().meat / 100)
    }

    pub(crate) fn fast_move(self, going: Inches) -> Inches {
        Inches(self.grade.row().fast_move.0 - going.0)
    }

    pub(crate) fn blow(self) -> Blow {
        let grade = self.grade.row();
        let dice = self.beast.row().dice.saturating_add_signed(grade.dice);
        Blow { needs: grade.needs, damage: Pool::d6(dice) }
    }

    /// What its herd adds to target selection.
    pub(super) fn bonus(self) -> u8 {
        self.herd.map_or(0, |herd| herd.bonus)
    }

    pub(super) fn check_selection(self) -> Result<(), Refusal> {
        match self.herd {
            None => Err(Refusal::NothingEasier),
            Some(herd) if herd.searched && herd.allows_one_try() => Err(Refusal::HerdSearched),
            Some(_) => Ok(()),
        }
    }
}

impl Herd {
    pub(crate) fn allows_one_try(self) -> bool {
        self.size == HerdSize::Small
    }

    /// One guard, and another for each full score of heads, as far as there are beasts to spare.
    pub(crate) fn guards(self) -> u8 {
        const MOST: u16 = 3;
        (1 + self.heads / 20).min(MOST).min(self.heads.saturating_sub(1)) as u8
    }
}
