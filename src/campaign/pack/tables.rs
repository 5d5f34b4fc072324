//! The printed tables of the hunt, read from `assets/pack/tables.ron`.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::campaign::read_asset;
use crate::engine::dice::{Dice, Face, Pool, Throw};

pub static TABLES: LazyLock<Tables> =
    LazyLock::new(|| read_asset(include_str!("../../../assets/pack/tables.ron")));

pub const D20: Pool = Pool::new(1, 20);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tables {
    pub perception: Table<Sign>,
    pub luck: Table<Luck>,
    pub head_count: Table<HeadCount>,
    pub selection: Table<Pick>,
    /// Whether it breaks.
    pub rank: Table<bool>,
}

#[derive(Deserialize)]
#[serde(transparent)]
pub struct Table<T>(pub Vec<Row<T>>);

/// Its lowest and highest face, its result, and that in words.
#[derive(Deserialize)]
pub struct Row<T>(pub Face, pub Face, pub T, pub String);

impl<T: Copy> Table<T> {
    /// A face past the end reads as the last row.
    pub(crate) fn row(&self, face: Face) -> &Row<T> {
        self.0.iter().find(|row| face <= row.1).unwrap_or(&self.0[self.0.len() - 1])
    }

    pub(crate) fn read(&self, face: Face) -> T {
        self.row(face).2
    }

    pub(crate) fn words(&self, face: Face) -> &str {
        &self.row(face).3
    }
}

/// The throws of a d20.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Test {
    Perception,
    Luck,
    Selection,
    Rank,
}

impl Test {
    pub(crate) const ALL: [Self; 4] = [Self::Perception, Self::Luck, Self::Selection, Self::Rank];
}

/// What perception finds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Sign {
    Mishap,
    Nothing,
    Faint,
    Trail,
    Herd,
    LonePrey,
    Carrion,
}

/// What is at the end of a trail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Luck {
    Buck,
    Strong,
    Healthy,
    /// Healthy, with a better chance at target selection.
    Promising,
    Weak,
    LonePrey,
    Carrion,
}

/// What target selection picks out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Pick {
    Buck,
    Nothing,
    Weak,
    Easy,
    /// Easy, and outside the herd.
    Stray,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HeadCount {
    pub size: HerdSize,
    pub heads: Pool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HerdSize {
    Small,
    Medium,
    Large,
}

/// All that is read from a d20 for each wolf.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Best {
    best: Face,
    /// The best that is a scent, a trail or a herd.
    pub scent: Face,
    /// A second wolf has one of those too.
    is_confirmed: bool,
    pub has_mishap: bool,
}

impl Best {
    /// With one more wolf's die.
    pub fn with(self, face: Face) -> Self {
        let is_scent =
            matches!(TABLES.perception.read(face), Sign::Faint | Sign::Trail | Sign::Herd);
        Self {
            best: self.best.max(face),
            scent: if is_scent { self.scent.max(face) } else { self.scent },
            is_confirmed: self.is_confirmed || is_scent && self.scent != Face::default(),
            has_mishap: self.has_mishap || is_a_mishap(face),
        }
    }

    /// The lone prey or carrion that perception finds.
    pub fn morsel(self) -> Option<Sign> {
        Some(TABLES.perception.read(self.best))
            .filter(|it| matches!(it, Sign::LonePrey | Sign::Carrion))
    }

    /// The way to a herd that it finds as well. A faint scent needs two wolves.
    pub fn trail(self) -> Option<Sign> {
        match TABLES.perception.read(self.scent) {
            Sign::Faint if self.is_confirmed => Some(Sign::Faint),
            sign @ (Sign::Trail | Sign::Herd) => Some(sign),
            _ => None,
        }
    }

    pub fn breaks_the_rank(self) -> bool {
        TABLES.rank.read(self.best)
    }
}

pub fn is_a_mishap(face: Face) -> bool {
    TABLES.perception.read(face) == Sign::Mishap
}

pub fn throw_d20(purpose: &'static str, dice: &mut dyn Dice) -> Face {
    dice.throw(Throw::new(D20, purpose)).faces()[0]
}

pub fn throw_for_luck(dice: &mut dyn Dice) -> (Face, Luck) {
    let face = throw_d20("for luck", dice);
    (face, TABLES.luck.read(face))
}

/// The face is as thrown, without the bonus.
pub fn throw_to_select(bonus: u8, dice: &mut dyn Dice) -> (Face, Pick) {
    let face = throw_d20("for target selection", dice);
    (face, TABLES.selection.read(with_bonus(face, bonus)))
}

/// Adds a bonus to target selection. A 1 stays a 1, and the most is 20.
pub fn with_bonus(face: Face, bonus: u8) -> Face {
    if face == Face(1) { face } else { Face(face.0.saturating_add(bonus).min(D20.sides())) }
}
