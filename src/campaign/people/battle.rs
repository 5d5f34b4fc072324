//! Sets a fight out on the table, at ten yards to the cell.

use serde::{Deserialize, Serialize};

use super::tables::{HUNT, TRIBE, WINTER};
use super::{Herd, Hunter, People, Work};
use crate::campaign::Fight;
use crate::content::ScenarioFile;
use crate::content::land::{Land, Recipe};
use crate::content::spec::{
    Entry, GearEntry, KindSpec, ObjectiveSpec, SideSpec, Spread, SquadSpec, ZoneSpec,
};
use crate::engine::dice::{Pool, Seeded};
use crate::engine::grid::{Area, Cell, Direction, Inches, Terrain};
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
}

impl Encounter {
    pub(crate) const YARDS_A_CELL: u16 = 10;
}

const HEIGHT: i16 = 30;
/// The ground beyond the herd, over which it can be chased.
const RUN: i16 = 34;
/// The most hunters who keep together as one squad.
const BAND: usize = 4;
/// The zone in which the stalkers deploy.
const APPROACH: &str = "the approach";
pub(super) const TORCH: &str = "torch";

/// The table as it is being set out.
struct Field {
    rows: Vec<Vec<char>>,
    bounds: Area,
    middle: Cell,
    beasts: Vec<Area>,
    taken: Vec<Cell>,
}

impl People {
    /// The torches that are taken into a fight.
    pub(super) fn torches_in_hand(&self) -> u32 {
        self.made(Work::Torches).min(2)
    }

    /// The torches, and for a stalk the ground's pit.
    fn gear(&self, is_prey: bool) -> Vec<GearEntry> {
        let pits = u8::from(is_prey && self.region.ground(self.at).has_pit);
        let kinds = [(TORCH, self.torches_in_hand() as u8), ("pit", pits)];
        let entry = |(kind, count): (&str, u8)| GearEntry { kind: kind.into(), count: Some(count) };
        kinds.into_iter().filter(|&(_, count)| count > 0).map(entry).collect()
    }

    pub(super) fn set_up(&self, encounter: &Encounter) -> Option<Fight> {
        let mut dice = self.hidden_dice("fight");
        let seed = dice.word();
        let mut field = Field::new(self, encounter.cells as i16, seed)?;
        let beasts = field.graze(encounter.herd, &mut dice);

        let approach = field.approach(encounter.cells as i16)?;

        let mut unit_kinds = Vec::new();
        let mut squads = Vec::new();
        for (name, members, way, arrives) in bands(encounter) {
            let mut units = Vec::new();
            let within =
                if arrives.is_none() && encounter.is_prey { approach } else { field.bounds };
            for hunter in members.iter().filter_map(|name| self.hunter(name)) {
                let kind = kind_of(hunter, self.led_by.as_ref() == Some(&hunter.name));
                units.push(Entry {
                    name: Some(hunter.name.clone()),
                    hp: Some(Hp(hunter.full_hp())),
                    wounds: Some(Hp(hunter.wounds.min(hunter.full_hp() - 1))),
                    rep: Some(hunter.rep()),
                    ..Entry::new(&kind.name, 1).at(field.post(
                        way,
                        Inches(encounter.cells),
                        within,
                    )?)
                });
                if !unit_kinds.contains(&kind) {
                    unit_kinds.push(kind);
                }
            }
            squads.push(SquadSpec { name: name.into(), arrives, units, ..SquadSpec::default() });
        }

        squads.first_mut()?.gear = self.gear(encounter.is_prey);

        let foes = if encounter.is_prey { "Prey" } else { "Monsters" };
        let objectives = Vec::from_iter(encounter.is_prey.then_some(ObjectiveSpec::MostTrophies));
        // Creatures move first in a turn, so prey sits one out to leave the first move to the hunters.
        let wakes = Some(Turn(1 + u16::from(encounter.is_prey) + u16::from(encounter.free_rounds)));
        let deploy = (encounter.is_prey && !encounter.near.is_empty()).then(|| APPROACH.into());
        let draft = ScenarioFile {
            name: self.region.ground(self.at).name.clone(),
            turns: Some(TRIBE.rounds),
            fog: Some(false),
            fieldcraft: true,
            wind: dice.pick(&Direction::ALL).copied(),
            zones: vec![ZoneSpec::new(APPROACH, approach)],
            gear_kinds: WINTER.gear.clone(),
            unit_kinds,
            creature_kinds: vec![encounter.herd.beast.draft()],
            map: field.rows.iter().map(String::from_iter).collect(),
            sides: vec![
                SideSpec {
                    objectives,
                    deploy,
                    withdraws: true,
                    squads,
                    ..SideSpec::new("Hunters")
                },
                SideSpec { wakes, creatures: vec![beasts], ..SideSpec::new(foes) },
            ],
            ..ScenarioFile::default()
        };
        let mut scenario = draft.resolve(seed).ok()?;
        // A herd has to be one entry, and the beasts of one entry would stand in a knot.
        let herd = scenario.figures.iter_mut().filter(|muster| muster.squad.is_none());
        for (muster, base) in herd.zip(&field.beasts) {
            muster.start = Start::At(base.from);
        }
        let herd = scenario.figures.last()?.herd.filter(|_| encounter.is_prey);
        scenario.prey = herd.map(|herd| Prey { herd, ..HUNT.reaction });
        scenario.validate().ok()?;
        Some(Fight { scenario: scenario.into(), seed })
    }
}

/// Each squad's name, its members, where it lies from the herd and when it comes on.
///
/// Stalkers spread round one side of the prey, and latecomers work round to the other, so that it
/// can be driven on to them. Against a monster they all come from the camp.
fn bands(encounter: &Encounter) -> Vec<(&'static str, &[String], Direction, Option<Turn>)> {
    use Direction::{East, NorthWest, SouthWest, West};
    let Encounter { near, late, is_prey, .. } = encounter;
    let mut bands = Vec::new();
    if *is_prey && near.len() > BAND {
        let (left, right) = near.split_at(near.len() / 2);
        bands.extend([("Left", left, NorthWest, None), ("Right", right, SouthWest, None)]);
    } else {
        bands.push(("Stalkers", near, West, None));
    }
    let way = if *is_prey && !near.is_empty() { East } else { West };
    bands.push(("Late", late, way, Some(HUNT.latecomers)));
    bands.retain(|band| !band.1.is_empty());
    bands
}

impl Field {
    fn new(people: &People, cells: i16, seed: u64) -> Option<Self> {
        let middle = Cell::new(cells.max(10) + 6, HEIGHT / 2);
        let river = people.region.is_waterside(people.at);
        let recipe = Recipe { river, ..people.region.land(people.at).row().ground };
        let map = Land::make(recipe, (middle.x + RUN) as usize, HEIGHT as usize, seed).ok()?.map;
        let rows = map.rows().iter().map(|row| row.chars().collect()).collect();
        Some(Self { rows, bounds: map.bounds(), middle, beasts: Vec::new(), taken: Vec::new() })
    }

    /// Leaves no rock or deep water there.
    fn clear(&mut self, area: Area) {
        for Cell { x, y } in area.clipped(self.bounds).cells() {
            let ground = &mut self.rows[y as usize][x as usize];
            if [Terrain::Rock.symbol(), Terrain::Lake.symbol()].contains(ground) {
                *ground = Terrain::Open.symbol();
            }
        }
    }

    /// Scatters the herd loosely round the middle.
    fn graze(&mut self, herd: Herd, dice: &mut Seeded) -> Entry {
        let kind = herd.beast.kind();
        let pasture = Area::from(self.middle).grown(3);
        self.clear(pasture.grown(3));
        let mut spots: Vec<_> = pasture.cells().map(|at| Area::base(at, kind.base)).collect();
        while self.beasts.len() < herd.count.into() && !spots.is_empty() {
            let base = spots.swap_remove(dice.below(spots.len()));
            spots.retain(|spot| !spot.overlaps(base));
            self.beasts.push(base);
        }
        Entry::new(&kind.name, herd.count.into()).at(self.beasts[0].from)
    }

    /// The ground west of the herd that is at least this far from every beast.
    fn approach(&self, cells: i16) -> Option<Area> {
        let east = self.beasts.iter().map(|base| base.from.x).min()? - cells;
        Some(Area::between(self.bounds.from, Cell::new(east, self.bounds.to.y)))
    }

    /// A free cell at this distance from the nearest beast, as near as can be to one bearing. A
    /// ring that is full gives way to the next.
    fn post(&mut self, way: Direction, distance: Inches, within: Area) -> Option<Cell> {
        let (dx, dy) = way.offset();
        let reach = (distance.0 as i16 + 3) * if way.is_diagonal() { 5 } else { 7 } / 7;
        let wanted = self.middle.offset(dx * reach, (dy * reach).clamp(-HEIGHT / 3, HEIGHT / 3));
        let around = Area::from(within.nearest(wanted)).grown(7).clipped(within);
        let rank = |cell: Cell| {
            let gap = self.beasts.iter().map(|base| base.distance(cell.into())).min()?;
            let beyond = gap.0.checked_sub(distance.0)?;
            Some((beyond, Area::from(wanted).gap_squared(cell.into()), cell))
        };
        let (.., cell) =
            around.cells().filter(|it| !self.taken.contains(it)).filter_map(rank).min()?;
        self.taken.push(cell);
        self.clear(Area::from(cell).grown(1));
        Some(cell)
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
