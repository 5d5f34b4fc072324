//! The wolves' traits, their prey and their rivals, read from `assets/pack/animals.ron`.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Gift, Style};
use crate::campaign::meals::Meals;
use crate::campaign::read_asset;
use crate::content::spec::{KindSpec, TableSpec};
use crate::engine::dice::Pool;
use crate::engine::grid::Inches;
use crate::engine::model::{Rep, Size};

pub static ANIMALS: LazyLock<Animals> =
    LazyLock::new(|| read_asset(include_str!("../../../assets/pack/animals.ron")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Animals {
    pub beasts: Vec<BeastRow>,
    pub grades: Vec<GradeRow>,
    pub wolf: KindSpec,
    pub bite: Blow,
    pub traits: Vec<TraitRow>,
    pub styles: Vec<Style>,
    pub points_if_frail: u16,
    pub rush_from: [Inches; 3],
    pub ambush: Ambush,
    pub pitfall: Pool,
    pub bait: Bait,
    pub quarrel: Pool,
    pub rivals: Vec<RivalRow>,
    pub reactions: TableSpec,
    pub lone_prey: Pool,
    pub carrion: Pool,
    pub winter_kill: Pool,
    pub buck: Blow,
    pub trampling: Pool,
    pub heals: i16,
    pub heals_on_the_move: i16,
    pub heals_at_rest: i16,
    pub names: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Blow {
    pub needs: u8,
    pub damage: Pool,
}

/// What an ambusher's bite gains, for coming fresh to a winded beast.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ambush {
    pub easier: u8,
    pub dice: u8,
}

/// A piece of the kill, thrown to scavengers before a stand.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Bait {
    /// It takes one meal in this many.
    pub share: Meals,
    pub off_rep: u8,
}

/// An enum with a row of data for each of its variants.
macro_rules! listed {
    ($(#[$meta:meta])* $name:ident in $($list:ident).+: $row:ty { $($variant:ident),+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum $name { $($variant),+ }

        impl $name {
            pub(crate) fn row(self) -> &'static $row {
                $($list).+.iter().find(|row| row.id == self).expect("each has a row")
            }
        }
    };
}
pub(super) use listed;

listed!(Beast in ANIMALS.beasts: BeastRow { Deer, Ibex, Reindeer, Horse, Elk, Bison });
listed! {
    /// Hardest first.
    Grade in ANIMALS.grades: GradeRow { Strong, Healthy, Weak, Easy }
}
listed!(Trait in ANIMALS.traits: TraitRow {
    Swift, Mighty, Nimble, Cunning, Keen, Grim, Lean, Shaggy, Gentle, Sly
});
listed! {
    /// A scavenger that disputes a kill.
    Rival in ANIMALS.rivals: RivalRow { Wolverine, Hyenas, Lion, Bear, Wolves }
}

impl Grade {
    pub const fn name(self) -> &'static str {
        ["strong", "healthy", "weak", "easy"][self as usize]
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BeastRow {
    pub id: Beast,
    pub name: String,
    pub plural: String,
    pub counter: String,
    pub colour: (u8, u8, u8),
    pub size: Size,
    pub hp: u16,
    pub pounds: u32,
    pub blow: String,
    pub verb: String,
    pub dice: u8,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GradeRow {
    pub id: Grade,
    pub hp: u16,
    pub meat: u32,
    pub dv: u16,
    pub rep: Rep,
    pub fast_move: Inches,
    pub needs: u8,
    pub dice: i8,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TraitRow {
    pub id: Trait,
    pub name: String,
    pub does: String,
    pub gift: Gift,
    #[serde(rename = "move")]
    pub pace: Option<Inches>,
    pub dv: Option<u16>,
    pub needs: Option<u8>,
    pub damage: Option<Pool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RivalRow {
    pub id: Rival,
    pub called: String,
    pub count: u8,
    /// The name of its side in a battle.
    pub side: String,
    pub entrances: Vec<String>,
    pub exit: String,
    pub kind: KindSpec,
}
