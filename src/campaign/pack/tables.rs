//! The printed tables of the hunt, read from `assets/pack/tables.ron`.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::content::ron_options;
use crate::engine::dice::{Face, Pool};

pub static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let text = include_str!("../../../assets/pack/tables.ron");
    ron_options().from_str(text).expect("the tables of the hunt are sound")
});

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
    pub fn row(&self, face: Face) -> &Row<T> {
        self.0.iter().find(|row| face <= row.1).unwrap_or(&self.0[self.0.len() - 1])
    }

    pub fn read(&self, face: Face) -> T {
        self.row(face).2
    }

    pub fn words(&self, face: Face) -> &str {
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
    pub const ALL: [Self; 4] = [Self::Perception, Self::Luck, Self::Selection, Self::Rank];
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

/// What the pack finds, from its best throw and its next best. A faint scent needs both.
pub fn sign(best: Face, second: Face) -> Sign {
    match (TABLES.perception.read(best), TABLES.perception.read(second)) {
        (Sign::Mishap, _) | (Sign::Faint, Sign::Mishap | Sign::Nothing) => Sign::Nothing,
        (sign, _) => sign,
    }
}

/// No bonus keeps the buck away, or takes a throw past the end of the table.
pub fn with_bonus(face: Face, bonus: u8) -> Face {
    if face == Face(1) { face } else { Face(face.0.saturating_add(bonus).min(D20.sides())) }
}
