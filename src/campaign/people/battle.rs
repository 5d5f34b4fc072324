//! Sets a fight out on the table, at ten yards to the cell.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::field::Field;
use super::party::names;
use super::tables::{HUNT, TRIBE, WINTER};
use super::{Beast, Herd, Hunter, Incident, People, Work};
use crate::campaign::{Fight, Name, PLAYER};
use crate::content::ScenarioFile;
use crate::content::spec::{
    Entry, EventSpec, GearEntry, KindSpec, ObjectiveSpec, SideSpec, Spread, SquadSpec, ThenSpec,
    WhenSpec, ZoneSpec,
};
use crate::engine::dice::Pool;
use crate::engine::grid::Direction::{self, East, North, NorthWest, South, SouthWest, West};
use crate::engine::grid::{Area, Inches};
use crate::engine::model::{Attribute, Hp, Prey, Start, Turn};

/// Hunters and beasts that have met.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Encounter {
    pub herd: Herd,
    /// Whether the herd is being hunted. If not, it is hunting the party.
    pub is_prey: bool,
    /// Those who are there for the first round, and those who come later.
    pub near: Vec<String>,
    pub late: Vec<String>,
    /// From each hunter to the nearest beast.
    pub cells: u16,
    pub free_rounds: u8,
    /// The id of its [`Incident`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub incident: Option<Name>,
}

impl Encounter {
    pub(crate) const YARDS_A_CELL: u16 = 10;

    pub const fn stalk(herd: Herd, near: Vec<String>, late: Vec<String>, cells: u16) -> Self {
        Self { herd, is_prey: true, near, late, cells, free_rounds: 0, incident: None }
    }
}

/// The most hunters who keep together as one squad.
const MOST_IN_A_BAND: usize = 4;
/// Those who work round the herd come on out of its sight, and within a shout of it.
const ROUND_THE_HERD: Inches = Inches(12);
/// The zone in which the stalkers deploy.
const APPROACH: &str = "the approach";
const MOST_TORCHES: u32 = 2;

/// Hunters who come on together.
struct Band {
    name: &'static str,
    members: Vec<String>,
    /// From the herd.
    way: Direction,
    distance: Inches,
    arrives: Option<Turn>,
}

impl People {
    /// The torches, for a stalk the ground's pit, and whatever an incident adds. A fight does not
    /// use up either of the first two.
    fn gear(&self, encounter: &Encounter) -> Vec<GearEntry> {
        let pits = u8::from(encounter.is_prey && self.region.ground(self.at).has_pit);
        let kinds = [("torch", self.made(Work::Torches).min(MOST_TORCHES) as u8), ("pit", pits)];
        let entry = |(kind, count): (&str, u8)| GearEntry { kind: kind.into(), count: Some(count) };
        let given = encounter.incident().into_iter().flat_map(|it| it.gear.clone());
        kinds.into_iter().filter(|&(_, count)| count > 0).map(entry).chain(given).collect()
    }

    /// Stalkers spread round the side from which they are not smelt. Latecomers work round to the
    /// other, to drive the prey on to them. Against a monster they all come from the camp.
    fn bands(&self, encounter: &Encounter, wind: Direction) -> Vec<Band> {
        let Encounter { near, late, is_prey, cells, .. } = encounter;
        let band = |name, members: &[String], way| {
            let members = members.to_vec();
            Band { name, members, way, distance: Inches(*cells), arrives: None }
        };
        let mut bands = Vec::new();
        if *is_prey && near.len() > MOST_IN_A_BAND {
            let (left, right) = near.split_at(near.len() / 2);
            bands.push(band("Left", left, if wind == South { West } else { NorthWest }));
            bands.push(band("Right", right, if wind == North { West } else { SouthWest }));
        } else {
            bands.push(band(if *is_prey { "Stalkers" } else { "Searchers" }, near, West));
        }
        let arrives = Some(HUNT.latecomers);
        bands.push(match *is_prey && !near.is_empty() {
            true => Band { distance: ROUND_THE_HERD, arrives, ..band("Beaters", late, East) },
            false => Band { arrives, ..band("Late", late, West) },
        });
        let carriers = self.fit_party().filter(|it| !encounter.has(&it.name));
        let helpers = names(carriers.take(encounter.incident().map_or(0, |it| it.helpers)));
        let flank = if matches!(wind, North | NorthWest) { North } else { South };
        let flankers = band("Flankers", &helpers, flank);
        bands.push(Band { distance: Inches(11), arrives: Some(Turn(2)), ..flankers });
        bands.retain(|band| !band.members.is_empty());
        bands
    }

    fn kind_for(&self, hunter: &Hunter) -> KindSpec {
        kind_of(hunter, self.led_by.as_ref() == Some(&hunter.name))
    }

    fn squad(&self, band: &Band, field: &mut Field, within: Area) -> Option<SquadSpec> {
        let entry = |hunter: &Hunter| {
            let at = field.post(band.way, band.distance, within)?;
            Some(Entry {
                name: Some(hunter.name.clone()),
                hp: Some(Hp(hunter.full_hp())),
                wounds: Some(Hp(hunter.wounds.min(hunter.full_hp() - 1))),
                rep: Some(hunter.rep()),
                ..Entry::new(&self.kind_for(hunter).name, 1).at(at)
            })
        };
        let hunters = band.members.iter().filter_map(|name| self.hunter(name));
        let units = hunters.map(entry).collect::<Option<_>>()?;
        let (name, arrives) = (band.name.into(), band.arrives);
        Some(SquadSpec { name, arrives, units, ..SquadSpec::default() })
    }

    /// What one of the named says on being struck down.
    fn last_words(&self, hunter: &Hunter) -> Option<EventSpec> {
        let person = self.person(&hunter.name)?;
        let says = ThenSpec::Says { who: person.title(), text: person.nature.row().falls.clone()? };
        let falls = WhenSpec::Dies { who: vec![hunter.name.clone()], count: None };
        Some(EventSpec::new(falls, vec![says]))
    }

    pub(super) fn set_up(&self, encounter: &Encounter) -> Option<Fight> {
        let (is_prey, incident) = (encounter.is_prey, encounter.incident());
        let mut dice = self.hidden_dice("fight");
        let seed = dice.word();
        let mut field = Field::new(self, encounter.cells as i16, seed)?;
        let beasts = field.graze(encounter.herd, &mut dice);
        let approach = field.approach(encounter.cells as i16)?;
        // Nobody closes in with the wind behind them.
        let wind = *dice.pick(&[North, NorthWest, West, SouthWest, South])?;
        if is_prey {
            field.grow_hides(&mut dice);
        }

        let (bands, bounds) = (self.bands(encounter, wind), field.bounds);
        let squad = |band: &Band| {
            let within = if is_prey && band.arrives.is_none() { approach } else { bounds };
            self.squad(band, &mut field, within)
        };
        let mut squads: Vec<_> = bands.iter().map(squad).collect::<Option<_>>()?;
        squads.first_mut()?.gear = self.gear(encounter);
        let hunters = bands.iter().flat_map(|it| &it.members).filter_map(|it| self.hunter(it));
        let unit_kinds = hunters.clone().map(|it| self.kind_for(it));
        let kinds = incident.into_iter().flat_map(Incident::beasts).chain([encounter.herd.beast]);
        let mut events = incident.map(|it| self.incident_events(it)).unwrap_or_default();
        events.extend(hunters.filter_map(|it| self.last_words(it)));

        let foes = if is_prey { "Prey" } else { "Monsters" };
        let objectives = Vec::from_iter(is_prey.then_some(ObjectiveSpec::MostTrophies));
        // Creatures move first in a turn, so prey sits out the first one in which there are hunters.
        // So do attackers when someone has strayed, or nobody could go to the rescue.
        let waits = is_prey || incident.is_some_and(|it| it.stray.is_some());
        let first_turn = bands.first()?.arrives.unwrap_or(Turn(1));
        let wakes =
            Turn(if waits { first_turn.0 + 1 } else { 1 } + u16::from(encounter.free_rounds));
        let deploy = (is_prey && !encounter.near.is_empty()).then(|| APPROACH.into());
        let mut draft = ScenarioFile {
            name: self.region.ground(self.at).name.clone(),
            turns: Some(TRIBE.rounds),
            fog: Some(false),
            snow: self.is_under_snow(self.at),
            fieldcraft: true,
            wind: Some(wind),
            zones: field.zones().into_iter().chain([ZoneSpec::new(APPROACH, approach)]).collect(),
            gear_kinds: WINTER.gear.clone(),
            unit_kinds: unit_kinds.unique_by(|it| it.name.clone()).collect(),
            creature_kinds: kinds.unique().map(Beast::draft).collect(),
            events,
            sides: vec![
                SideSpec {
                    objectives,
                    deploy,
                    withdraws: true,
                    squads,
                    ..SideSpec::new("Hunters")
                },
                SideSpec { wakes: Some(wakes), creatures: vec![beasts], ..SideSpec::new(foes) },
            ],
            ..ScenarioFile::default()
        };
        for at in draft.spawn_places() {
            *at = field.middle.offset(at.x, at.y);
            field.clear(Area::from(*at).grown(2));
        }
        draft.map = field.rows();
        let mut scenario = draft.resolve(seed).ok()?;
        // A herd has to be one entry, and the beasts of one entry would stand in a knot.
        let herd = scenario.figures.iter().find(|muster| muster.side != PLAYER)?.herd;
        let members = scenario.figures.iter_mut().filter(|muster| muster.herd == herd);
        for (muster, base) in members.zip(&field.beasts) {
            muster.start = Start::At(base.from);
        }
        scenario.prey = herd.filter(|_| is_prey).map(|herd| Prey { herd, ..HUNT.reaction });
        scenario.validate().ok()?;
        Some(Fight { scenario: scenario.into(), seed })
    }
}

/// A weapon's kind, as a mutation and the leadership change it.
fn kind_of(hunter: &Hunter, leads: bool) -> KindSpec {
    let (mut kind, gift) = (hunter.weapon.draft().clone(), &hunter.mutation);
    let label = kind.label.clone().unwrap_or_default();
    if gift.pace + gift.reach + u16::from(gift.dice + gift.dv) > 0 {
        kind.name = format!("{} with {}", kind.name, gift.name);
        kind.label = Some(format!("{label} ({})", gift.name));
        kind.plural = Some(format!("{label}s ({})", gift.name));
    }
    if leads {
        (kind.name, kind.counter) = (format!("leader's {}", kind.name), Some("L".into()));
    }
    kind.attributes.push(if leads { Attribute::Leader } else { Attribute::OwnLeader });
    kind.hp = Some(Spread(TRIBE.hp, TRIBE.hp));
    kind.dv = Some(Spread(gift.dv.into(), gift.dv.into()));
    kind.pace = kind.pace.map(|pace| Inches(pace.0 + gift.pace));
    for attack in &mut kind.attacks {
        let farther = |range: Inches| Inches(range.0 + gift.reach);
        attack.ranges = attack.ranges.map(|it| (farther(it.0), farther(it.1), farther(it.2)));
        let damage = attack.damage.as_deref().and_then(|dice| dice.parse::<Pool>().ok());
        attack.damage = damage.map(|it| Pool::new(it.count() + gift.dice, it.sides()).to_string());
    }
    kind
}
