//! The numbers of the campaign, read from `assets/people`.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Beast, Calendar, Day, Land, Nature, Percent};
use crate::campaign::meals::Meals;
use crate::campaign::{Prose, read_asset};
use crate::content::land::Recipe;
use crate::content::spec::{GearSpec, KindSpec};
use crate::engine::dice::Pool;
use crate::engine::model::{Prey, Turn};

pub static HUNT: LazyLock<HuntTables> =
    LazyLock::new(|| read_asset(include_str!("../../../assets/people/hunt.ron")));
pub static TRIBE: LazyLock<TribeTables> =
    LazyLock::new(|| read_asset(include_str!("../../../assets/people/tribe.ron")));
pub static WINTER: LazyLock<WinterTables> =
    LazyLock::new(|| read_asset(include_str!("../../../assets/people/winter.ron")));

macro_rules! rows {
    ($($name:ident { $($(#[$meta:meta])* $field:ident: $type:ty),+ $(,)? })+) => {$(
        #[derive(Debug, PartialEq, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name { $($(#[$meta])* pub $field: $type,)+ }
    )+};
}

rows! {
    HuntTables {
        lands: Vec<LandRow>,
        belts: Vec<(usize, Vec<(usize, Land)>)>,
        waterside: Percent,
        from_the_caves: Vec<(u16, Percent)>,
        days: Vec<Percent>,
        each_later_day: Percent,
        rain: Vec<Percent>,
        after_a_fight: Noise,
        each_hunter: Percent,
        most_chance: Percent,
        locating: Vec<(u16, Wait)>,
        latecomers: Turn,
        distances: Vec<(Country, Pool, u16)>,
        surprise: Surprise,
        reaction: Prey,
        spotting: Percent,
        experience: Experience,
    }
    LandRow {
        land: Land,
        name: String,
        marks: String,
        chance: Percent,
        distance: Country,
        monsters: u8,
        ground: Recipe,
        places: Vec<String>,
        prey: Vec<Beast>,
        prowlers: Vec<Beast>,
    }
    Noise { rounds: Turn, chance: Percent }
    Surprise { all_closed_in: u8, some_late: u8, by_a_monster: u8 }
    Experience { leader_a_meal: u32, hunter_a_meal: u32, a_hit_die: u32 }

    TribeTables {
        hunters: usize,
        kin: [u8; 3],
        store: [Meals; 3],
        torches: u32,
        rains_on: u8,
        carries: Meals,
        provisions: u32,
        smoking: Smoking,
        healing: Healing,
        hunger: Hunger,
        growth: Growth,
        levels: Vec<u32>,
        a_level: Level,
        hp: u16,
        rounds: u32,
        weapons: Vec<KindSpec>,
        mutations: Vec<MutationRow>,
        names: Vec<String>,
        fireside_names: Vec<String>,
        folk: Vec<FolkRow>,
        stories: u32,
        epithets: Vec<String>,
        rites: Vec<Prose>,
        feasts: Vec<Prose>,
        endings: Endings,
    }
    FolkRow { nature: Nature, sketch: String, falls: Option<String>, epitaph: String, idles: Vec<Prose> }
    Endings { gatherings: Vec<(u32, Prose)>, spring: Prose, lean_spring: Prose, famine: Prose, no_hunters: Prose }
    Smoking { caves: Meals, hunter: Meals }
    Healing { caves: u16, afield: u16 }
    Hunger { meals_a_death: Meals, deaths: u8 }
    Growth { every: Day, plenty: u32 }
    Level { tracking: Percent, hp: u16 }
    MutationRow {
        name: String,
        gift: String,
        #[serde(default)] silent: bool,
        #[serde(default)] stealth: Percent,
        #[serde(default)] sight: Percent,
        #[serde(default)] carries: Meals,
        #[serde(default)] pace: u16,
        #[serde(default)] reach: u16,
        #[serde(default)] dice: u8,
        #[serde(default)] dv: u8,
        #[serde(default)] hp: u16,
    }

    WinterTables {
        calendar: Calendar,
        parts: Vec<PartRow>,
        herds: Herds,
        scavengers: u32,
        bleeds_from: Percent,
        thief: Meals,
        harm: (f64, f64),
        works: Vec<WorkRow>,
        digging: (u16, u16),
        drive: Drive,
        luck: Day,
        a_guest: Meals,
        gear: Vec<GearSpec>,
    }
    PartRow { name: String, gathers: Meals, find: Percent, cold: (Meals, Meals), snow: (i32, i32), news: String }
    Herds { find: Percent, stay: Day, routes: Vec<Route> }
    Route { beasts: Vec<Beast>, day: Day, columns: Vec<usize> }
    WorkRow { name: String, meals: Meals, days: u32, gives: u32, most: u32 }
    Drive { torches: u32, turns_on: u8, falls_on: u8, pit: u8, giant: (u8, u8), burnt: Percent }
}

/// The sorts of land that set how near hunters can get.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Country {
    Mountains,
    Hills,
    Forest,
    Swamp,
    Open,
}

/// How long it takes to come up with prey whose sign has been found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Wait {
    Now,
    NextTurn,
    Tomorrow,
}

impl HuntTables {
    pub(crate) fn for_miles(&self, miles: u16) -> Percent {
        band(&self.from_the_caves, miles)
    }

    /// Days count from 1.
    pub(crate) fn for_day(&self, day: Day) -> Percent {
        let listed = usize::from(day).clamp(1, self.days.len());
        let later = usize::from(day).saturating_sub(listed) as Percent;
        self.days[listed - 1] + later * self.each_later_day
    }

    pub(crate) fn for_rain(&self, days_ago: Day) -> Percent {
        self.rain.get(usize::from(days_ago)).copied().unwrap_or(0)
    }

    pub(crate) fn wait(&self, total: u16) -> Wait {
        band(&self.locating, total)
    }

    /// The dice for the distance to prey in cells, and what to add to them.
    pub(crate) fn distance(&self, land: Land) -> (Pool, u16) {
        let row = self.distances.iter().find(|row| row.0 == land.row().distance);
        row.map(|&(_, dice, plus)| (dice, plus)).expect("every country has a distance")
    }
}

/// What the last band that starts at or under `value` gives.
fn band<T: Copy>(bands: &[(u16, T)], value: u16) -> T {
    bands.iter().rfind(|&&(from, _)| from <= value).unwrap_or(&bands[0]).1
}
