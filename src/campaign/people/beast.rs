//! The beasts of the region.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::campaign::meals::{self, Meals};
use crate::campaign::read_asset;
use crate::content::spec::{KindSpec, Spread};
use crate::content::{Bestiary, Diagnostics, ScenarioFile};
use crate::engine::dice::{Pool, Seeded};
use crate::engine::model::Kind;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Row {
    hit_dice: u8,
    number: (u8, u8),
    weighed: Option<bool>,
    kind: KindSpec,
}

/// A beast with no printed hit points has this many for each hit die.
const HP_A_HIT_DIE: Spread = Spread(3, 5);

static BEASTS: LazyLock<Vec<(Row, Kind)>> = LazyLock::new(|| {
    let mut rows: Vec<Row> = read_asset(include_str!("../../../assets/people/beasts.ron"));
    for row in rows.iter_mut().filter(|row| row.kind.like.is_some()) {
        let dice = u16::from(row.hit_dice);
        row.kind.hp = Some(Spread(HP_A_HIT_DIE.0 * dice, HP_A_HIT_DIE.1 * dice));
    }
    let with_kind = |row: Row| {
        let draft =
            ScenarioFile { creature_kinds: vec![row.kind.clone()], ..ScenarioFile::default() };
        let kind = Bestiary::of(&draft, &mut Diagnostics::default()).named(&row.kind.name).cloned();
        (row, kind.expect("it has just been defined"))
    };
    rows.into_iter().map(with_kind).collect()
});

/// One sort of beast. A file holds its name.
#[derive(Clone, Copy, derive_more::Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[debug("{}", self.kind().name)]
#[serde(try_from = "String", into = "String")]
pub struct Beast(usize);

/// What one carcass gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Yield {
    Weighed(Meals),
    Thrown(Pool, Meals),
}

/// Beasts that are found together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Herd {
    pub beast: Beast,
    pub count: u8,
}

impl Beast {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..BEASTS.len()).map(Self)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|beast| beast.kind().name == name)
    }

    pub fn kind(self) -> &'static Kind {
        &BEASTS[self.0].1
    }

    /// One word, as in the name of a place: `Elk`.
    pub(super) fn called(self) -> String {
        self.row().kind.called.clone().unwrap_or_else(|| self.kind().label.clone())
    }

    pub(crate) fn hit_dice(self) -> u8 {
        self.row().hit_dice
    }

    pub fn meat(self) -> Yield {
        match self.kind().pounds.filter(|_| self.row().weighed != Some(false)) {
            Some(pounds) => Yield::Weighed(meals::by_weight(pounds)),
            None => {
                let (dice, plus) = meals::by_size(self.kind().size, self.hit_dice());
                Yield::Thrown(dice, plus)
            }
        }
    }

    pub(crate) fn mean_meals(self) -> Meals {
        match self.meat() {
            Yield::Weighed(meals) => meals,
            Yield::Thrown(dice, plus) => {
                (Meals::from(dice.highest_total()) + Meals::from(dice.count())) / 2 + plus
            }
        }
    }

    /// Its usual hit points.
    pub(super) fn toughness(self) -> f64 {
        self.kind().hit_points.map_or(1.0, |hp| f64::from(hp.0.0 + hp.1.0) / 2.0)
    }

    pub(super) fn draft(self) -> KindSpec {
        self.row().kind.clone()
    }

    pub(super) fn herd(self, dice: &mut Seeded) -> Herd {
        let (least, most) = self.row().number;
        Herd { beast: self, count: least + dice.below(usize::from(most - least) + 1) as u8 }
    }

    fn row(self) -> &'static Row {
        &BEASTS[self.0].0
    }
}

impl Herd {
    pub(super) fn mean_meals(self) -> Meals {
        self.beast.mean_meals() * Meals::from(self.count)
    }

    pub(super) fn is_valid(self) -> bool {
        (1..=self.beast.row().number.1).contains(&self.count)
    }
}

impl TryFrom<String> for Beast {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Self::named(&name).ok_or_else(|| format!("the People know no beast called {name:?}"))
    }
}

impl From<Beast> for String {
    fn from(beast: Beast) -> Self {
        beast.kind().name.clone()
    }
}
