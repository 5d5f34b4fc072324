//! A campaign as its author writes it. `docs/campaigns.md` describes every field.

use std::num::NonZeroU8;

use serde::{Deserialize, Serialize};

use super::{Ability, Goods, Name, Prose, Ride, Weapon};
use crate::content::land::Landscape;
use crate::content::spec::{EventSpec, GearSpec, KindSpec, ObjectiveSpec, TableSpec};
use crate::engine::grid::{Cell, Inches};
use crate::engine::model::Rep;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Campaign", deny_unknown_fields)]
pub struct Script {
    pub name: Name,
    #[serde(default)]
    pub blurb: Prose,
    #[serde(default)]
    pub opening: Prose,
    #[serde(default)]
    pub supply: u16,
    #[serde(default)]
    pub spare_days: u8,
    #[serde(default)]
    pub soldiers: Vec<Intake>,
    #[serde(default)]
    pub vehicles: Vec<Ride>,
    /// Forces to choose from, in place of those two.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub companies: Vec<Party>,
    /// Soldiers with names, who may join on the way.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub newcomers: Vec<Intake>,
    /// Its encounters have fieldcraft, and its airdrops gear.
    #[serde(default)]
    pub fieldcraft: bool,
    /// The most that an encounter is worth, in hundredths of the whole expedition.
    #[serde(default)]
    pub boldest: Option<u8>,
    /// The campaign is lost once this many battles have not been won.
    #[serde(default)]
    pub failures: Option<NonZeroU8>,
    /// What each weapon or vehicle in hand adds to the price of another like it, in hundredths.
    #[serde(default)]
    pub markup: u8,
    /// Only those that differ from the usual ones.
    #[serde(default)]
    pub prices: Vec<(Goods, u16)>,
    /// A picture, in the characters of a scenario's map.
    pub map: Vec<String>,
    /// The expedition starts at the first.
    #[serde(default)]
    pub places: Vec<Stop>,
    /// What `places` is dealt from, if it is empty. Afterwards they hold those that were not dealt.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub legs: Vec<Leg>,
    /// Files beside the campaign's. The `Book` holds what is in them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stories: Vec<String>,
    /// The first that fits is told.
    #[serde(default)]
    pub endings: Vec<Ending>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub talk: Vec<Talk>,
    /// These five are as in a file of kinds. The `Book` takes them over.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub include: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unit_kinds: Vec<KindSpec>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub creature_kinds: Vec<KindSpec>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gear_kinds: Vec<GearSpec>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reaction_tables: Vec<TableSpec>,
}

/// A scene at the camp fire, which is told once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Talk {
    /// `{one}` and `{other}` are two of the living, and `{fallen}` has just died.
    pub text: Name,
    /// The place, the finds and the named soldiers that it needs.
    #[serde(default)]
    pub at: Option<Name>,
    #[serde(default)]
    pub needs: Vec<Name>,
    #[serde(default)]
    pub living: Vec<Name>,
    /// A named soldier who has just died.
    #[serde(default)]
    pub fallen: Option<Name>,
}

/// A force that the player can set out with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Company", deny_unknown_fields)]
pub struct Party {
    pub name: Name,
    #[serde(default)]
    pub blurb: Prose,
    pub squads: Vec<Vec<Intake>>,
    #[serde(default)]
    pub vehicles: Vec<Ride>,
    #[serde(default)]
    pub gear: Vec<Goods>,
}

/// Soldiers who set out, or who join on the way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Intake {
    pub count: u8,
    pub rep: Rep,
    pub weapon: Weapon,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ability: Option<Ability>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Name>,
    /// These three are a named soldier's `Life`.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub past: Prose,
    #[serde(skip_serializing_if = "str::is_empty")]
    pub home: Prose,
    #[serde(skip_serializing_if = "str::is_empty")]
    pub left: Prose,
}

impl Default for Intake {
    fn default() -> Self {
        let (ability, name, past, home, left) = Default::default();
        Self { count: 1, rep: Rep(4), weapon: Weapon::Rifle, ability, name, past, home, left }
    }
}

/// A place on the route. One that leads nowhere is a finale.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Place", deny_unknown_fields)]
pub struct Stop {
    pub name: Name,
    pub at: Cell,
    /// It is marked on the map, as worth going out of the way for.
    #[serde(default)]
    pub landmark: bool,
    /// What is known without scouting.
    #[serde(default)]
    pub rumour: Prose,
    #[serde(default)]
    pub leads_to: Vec<Name>,
    /// The seed picks one for each run.
    #[serde(default)]
    pub waits: Vec<Happening>,
}

impl Stop {
    pub const fn is_a_finale(&self) -> bool {
        self.leads_to.is_empty()
    }
}

/// One march of a route that is dealt anew for each run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Leg {
    /// The cells on which places are dealt, in order across the map.
    pub at: Vec<Cell>,
    /// It may be dealt as few places as this.
    #[serde(default)]
    pub fewest: Option<u8>,
    pub places: Vec<Site>,
}

/// A place that has yet to be given a cell and paths.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Place", deny_unknown_fields)]
pub struct Site {
    pub name: Name,
    /// Of the places that share this word, in any legs, just one is dealt.
    #[serde(default)]
    pub one_of: Option<Name>,
    #[serde(default)]
    pub landmark: bool,
    #[serde(default)]
    pub rumour: Prose,
    #[serde(default)]
    pub waits: Vec<Happening>,
}

/// A set piece, an encounter or an event, by which of `scenario`, `encounter` and `options` it has.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Happening {
    /// What a scout reports.
    pub hint: Prose,
    pub text: Prose,
    /// A file beside the campaign's.
    pub scenario: Option<String>,
    pub parts: Vec<Part>,
    pub encounter: Option<Encounter>,
    /// The most soldiers that can go.
    pub room: Option<u8>,
    pub on_foot: bool,
    pub won: Outcome,
    pub lost: Outcome,
    pub options: Vec<Course>,
}

impl Happening {
    pub const fn is_a_battle(&self) -> bool {
        self.scenario.is_some() || self.encounter.is_some()
    }
}

/// A squad of a set piece that fights beside the expedition, or creatures that may stay away.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    /// That of a squad, or the name or kind of creatures.
    pub name: Name,
    /// It is there only with this find, or only without that one.
    #[serde(default)]
    pub with: Option<Name>,
    #[serde(default)]
    pub without: Option<Name>,
    /// What is said on the eve of the battle if it is there, and what if it is not.
    #[serde(default, skip_serializing_if = "str::is_empty")]
    pub present: Prose,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    pub absent: Prose,
}

impl Part {
    pub(super) fn is_there(&self, finds: &[Name]) -> bool {
        let has = |find: &Name| finds.iter().any(|found| found.is(find));
        self.with.as_ref().is_none_or(has) && !self.without.iter().any(has)
    }
}

/// A battle whose ground and creatures are drawn afresh for each run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Encounter {
    pub landscape: Landscape,
    /// Taken in turn, until they are worth `points`.
    pub creatures: Vec<Name>,
    pub points: u16,
    #[serde(default)]
    pub objectives: Vec<ObjectiveSpec>,
    #[serde(default)]
    pub turns: Option<u32>,
    #[serde(default)]
    pub sight: Option<Inches>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<EventSpec>,
}

/// One way to meet an event.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Option", default, deny_unknown_fields)]
pub struct Course {
    pub label: Name,
    pub supply: u16,
    pub days: u8,
    /// A find, without which it is barred.
    pub needs: Option<Name>,
    /// The volunteer has to pass this many of two dice, or `otherwise` follows.
    pub passes: Option<u8>,
    pub then: Outcome,
    pub otherwise: Outcome,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Outcome {
    /// `{name}` stands for the volunteer.
    pub text: Prose,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    Supply(i16),
    Days(i8),
    Gain(Goods),
    /// A soldier of this REP joins.
    Join(Rep),
    /// This one of the `newcomers` joins.
    Enlist(Name),
    /// These two befall the volunteer.
    Wound,
    Death,
    /// Every wound.
    Heal,
    /// Experience for everyone.
    Drill(u8),
    Find(Name),
    Lose(Name),
    /// The next battle's creatures miss their first turn.
    Surprise,
    /// Every place counts as scouted.
    Chart,
    /// A piece of gear or a heavy weapon is used up.
    Use(Goods),
    /// The oldest vehicle is lost.
    Wreck,
    /// Supply that has to be paid back.
    Debt(u16),
    /// A great beast of this kind takes up the trail.
    Hunted(Name),
    /// The strongest great beast at large loses half of its hit points.
    Maim,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ending {
    pub name: Name,
    pub won: bool,
    /// The place at which the expedition ends.
    #[serde(default)]
    pub at: Option<Name>,
    /// Finds.
    #[serde(default)]
    pub needs: Vec<Name>,
    #[serde(default)]
    pub most_dead: Option<u8>,
    #[serde(default)]
    pub fewest_dead: Option<u8>,
    pub text: Prose,
}

impl Script {
    /// Those of the route, and those that might have been on it.
    pub(super) fn place_names(&self) -> impl Iterator<Item = &Name> {
        let sites = self.legs.iter().flat_map(|leg| &leg.places).map(|site| &site.name);
        self.places.iter().map(|stop| &stop.name).chain(sites)
    }

    /// All that may wait at any of those.
    pub(super) fn waits(&self) -> impl Iterator<Item = &Happening> {
        let sites = self.legs.iter().flat_map(|leg| &leg.places).flat_map(|site| &site.waits);
        self.places.iter().flat_map(|stop| &stop.waits).chain(sites)
    }

    pub(super) fn newcomer(&self, name: &Name) -> Option<&Intake> {
        self.newcomers.iter().find(|it| it.name.as_ref().is_some_and(|its| its.is(name)))
    }

    pub fn place_named(&self, name: &str) -> Option<usize> {
        self.places.iter().position(|place| place.name.is(name))
    }

    /// The places that one leads to.
    pub fn exits(&self, place: usize) -> impl Iterator<Item = usize> + Clone {
        self.places[place].leads_to.iter().filter_map(|name| self.place_named(name))
    }

    /// For each place, whether it can be got to from this one by one march or more.
    pub fn beyond(&self, place: usize) -> Vec<bool> {
        let (mut reached, mut edge) = (vec![false; self.places.len()], vec![place]);
        while let Some(place) = edge.pop() {
            edge.extend(self.exits(place).filter(|&it| !std::mem::replace(&mut reached[it], true)));
        }
        reached
    }

    /// Before any markup.
    pub(crate) fn list_price(&self, goods: Goods) -> u32 {
        let own = self.prices.iter().find(|&&(listed, _)| listed == goods);
        own.map_or(goods.usual_price(), |&(_, price)| price).into()
    }
}
