//! A scenario as its author writes it: unchecked, with names in place of ids, and with no seed.
//!
//! `docs/scenarios.md` describes every field.

mod event;
mod gear;
mod kind;
mod kinds_file;
mod loadout;
mod medal;
mod table;

use serde::{Deserialize, Deserializer, Serialize};

pub use event::{ConditionSpec, EventSpec, ThenSpec, WhenSpec};
pub use gear::{GearEntry, GearSpec, MeatSpec};
pub use kind::{AttackSpec, KindSpec, Spread};
pub use kinds_file::KindsFile;
pub use loadout::{LoadoutSpec, SquadChange};
pub use medal::{FeatSpec, MedalSpec};
pub use table::{Row, TableSpec};

use super::{clean_prose, tidy};
use crate::engine::grid::{Area, Cell, Direction, Inches};
use crate::engine::model::{Hp, Rep, Role, Turn};

/// Defines a struct whose optional fields are left out of a file when they have their defaults.
macro_rules! form {
    (
        $(#[$meta:meta])*
        $name:ident {
            $($(#[$needed_meta:meta])* $needed:ident: $needed_type:ty,)*
            $(; $($(#[$optional_meta:meta])* $optional:ident: $optional_type:ty,)*
            $(; $($(#[$last_meta:meta])* $last:ident: $last_type:ty,)*)?)?
        }
    ) => {
        #[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        $(#[$meta])*
        pub struct $name {
            $($(#[$needed_meta])* pub $needed: $needed_type,)*
            $($(
                $(#[$optional_meta])*
                #[serde(default, skip_serializing_if = "crate::content::spec::is_default")]
                pub $optional: $optional_type,
            )*
            $($($(#[$last_meta])* pub $last: $last_type,)*)?)?
        }
    };
}
use crate::engine::model::is_default;
use form;

fn prose<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    String::deserialize(deserializer).map(|text| clean_prose(&text))
}

form! {
    #[serde(rename = "Scenario")]
    ScenarioFile {
        name: String,
        ;
        #[serde(deserialize_with = "prose")]
        briefing: String,
        /// How many people it is meant for. They take the first sides.
        players: Option<u8>,
        turns: Option<u32>,
        fog: Option<bool>,
        crews_survive: Option<bool>,
        sight: Option<Inches>,
        hunters_prefer_army: Option<bool>,
        snow: bool,
        fieldcraft: bool,
        /// The way that it blows.
        wind: Option<Direction>,
        meat: Vec<MeatSpec>,
        /// The cells that are alight at the start.
        fires: Vec<Cell>,
        zones: Vec<ZoneSpec>,
        /// Files of kinds in its own folder.
        include: Vec<String>,
        /// What those files hold, once they have been read.
        #[serde(skip)]
        included: Vec<std::sync::Arc<KindsFile>>,
        /// A campaign has put in its own force, which may be smaller than the author counted on.
        #[serde(skip)]
        has_borrowed_force: bool,
        unit_kinds: Vec<KindSpec>,
        creature_kinds: Vec<KindSpec>,
        gear_kinds: Vec<GearSpec>,
        reaction_tables: Vec<TableSpec>,
        loadouts: Vec<LoadoutSpec>,
        medals: Vec<MedalSpec>,
        events: Vec<EventSpec>,
        ;
        map: Vec<String>,
        sides: Vec<SideSpec>,
    }
}

form! {
    /// A named rectangle. The four edges, such as `east edge`, are zones already.
    #[serde(rename = "Zone")]
    ZoneSpec {
        name: String,
        from: Cell,
        to: Cell,
    }
}

form! {
    #[serde(rename = "Side")]
    SideSpec {
        name: String,
        ;
        /// The sides that it shares its sight, its objectives and its victory with.
        allies: Vec<String>,
        objectives: Vec<ObjectiveSpec>,
        /// Beating its enemies is not enough for it to win.
        must_finish: bool,
        /// A computer in command concedes a battle that is going badly.
        withdraws: bool,
        /// The zone in which it may rearrange its figures before turn 1.
        deploy: Option<String>,
        /// Its creatures do nothing before this turn.
        wakes: Option<Turn>,
        squads: Vec<SquadSpec>,
        creatures: Vec<Entry>,
        structures: Vec<Entry>,
        civilians: Vec<Entry>,
    }
}

form! {
    #[serde(rename = "Squad")]
    SquadSpec {
        name: String,
        ;
        at: Option<Cell>,
        mounted: bool,
        arrives: Option<Turn>,
        gear: Vec<GearEntry>,
        ;
        units: Vec<Entry>,
    }
}

form! {
    /// One or more figures of a kind.
    Entry {
        kind: String,
        ;
        count: Option<u64>,
        /// Several figures are numbered after it.
        name: Option<String>,
        /// What the log calls it, if that is not its name.
        title: Option<String>,
        at: Option<Cell>,
        hp: Option<Hp>,
        /// How many of its `hp` it has lost already.
        wounds: Option<Hp>,
        dv: Option<u8>,
        rep: Option<Rep>,
        facing: Option<Direction>,
        /// For creatures. Units arrive with their squad.
        arrives: Option<Turn>,
        /// The zone that a creature makes for.
        goal: Option<String>,
        hurry: bool,
        /// A creature does nothing until it is attacked, or an event wakes it.
        asleep: bool,
    }
}

/// Each name in `who` is that of a figure, an entry, a squad, a side or a kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Objective", deny_unknown_fields)]
pub enum ObjectiveSpec {
    Destroy {
        who: Vec<String>,
    },
    Protect {
        who: Vec<String>,
    },
    HoldOut,
    Hold {
        zone: String,
        turns: u16,
    },
    Reach {
        zone: String,
        #[serde(default, skip_serializing_if = "is_default")]
        who: Vec<String>,
        /// All of `who` by default, or one figure if `who` is left out.
        #[serde(default, skip_serializing_if = "is_default")]
        count: Option<u16>,
        /// Whether they stay on the table. By default they do only if another objective follows,
        /// or for a medal.
        #[serde(default, skip_serializing_if = "is_default")]
        stay: Option<bool>,
    },
    /// The first side to score this many wins.
    Trophies {
        points: u32,
    },
    /// The side with the most at the end wins.
    MostTrophies,
    /// Every one of these, in any order.
    All(Vec<Self>),
    /// Each of these, once those before it are done.
    InOrder(Vec<Self>),
}

impl ScenarioFile {
    /// The text of its file.
    pub fn to_ron(&self) -> String {
        tidy("Scenario", self).expect("a scenario is plain data, nested a few levels deep")
    }
}

impl ZoneSpec {
    pub fn new(name: &str, area: Area) -> Self {
        Self { name: name.to_owned(), from: area.from, to: area.to }
    }
}

impl SideSpec {
    pub fn new(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }

    /// Its lists of the figures that are in no squad, each with its field's name and its role.
    pub fn herds(&self) -> [(&'static str, Role, &Vec<Entry>); 3] {
        [
            ("creatures", Role::Creature, &self.creatures),
            ("structures", Role::Structure, &self.structures),
            ("civilians", Role::Civilian, &self.civilians),
        ]
    }

    /// The same lists, to change.
    pub fn herds_mut(&mut self) -> [&mut Vec<Entry>; 3] {
        [&mut self.creatures, &mut self.structures, &mut self.civilians]
    }

    /// The entries of those lists.
    pub fn herd_entries(&self) -> impl Iterator<Item = &Entry> {
        self.herds().into_iter().flat_map(|(.., entries)| entries)
    }

    /// Its units and then the rest, which is the order of its figures.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.squads.iter().flat_map(|squad| &squad.units).chain(self.herd_entries())
    }
}

impl SquadSpec {
    pub fn new(name: &str, at: Cell, units: Vec<Entry>) -> Self {
        Self { name: name.to_owned(), at: Some(at), units, ..Self::default() }
    }
}

impl Entry {
    pub fn new(kind: &str, count: u64) -> Self {
        Self { kind: kind.to_owned(), count: (count != 1).then_some(count), ..Self::default() }
    }

    pub fn at(self, at: Cell) -> Self {
        Self { at: Some(at), ..self }
    }

    pub fn count(&self) -> u64 {
        self.count.unwrap_or(1)
    }
}
