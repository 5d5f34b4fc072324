//! Draws up a battle from a landscape, some kinds of creature and a number of points.

use super::Book;
use super::script::Encounter;
use crate::content::land::{Land, somewhere};
use crate::content::spec::{Entry, ObjectiveSpec, SideSpec, SquadSpec, ZoneSpec};
use crate::content::{Bestiary, ScenarioFile};
use crate::engine::dice::Seeded;
use crate::engine::grid::{Area, BaseSize, Cell, Direction, Footing, Map, Mobility};
use crate::engine::model::{Kind, Size, Turn};

const WIDTH: usize = 42;
const HEIGHT: usize = 26;
const CAMP: &str = "the camp";

/// The scenario for an encounter. Its army is a stand-in, which marks where the expedition starts.
pub(super) fn draft(
    book: &Book,
    encounter: &Encounter,
    points: u32,
    dice: &mut Seeded,
) -> Option<ScenarioFile> {
    let Land { map, trail, centre } =
        Land::make(encounter.landscape.recipe(), WIDTH, HEIGHT, dice.word()).ok()?;
    let start = *trail.iter().find(|cell| cell.x >= 5).unwrap_or(&centre);
    let camp = Area::between(Cell::new(0, start.y - 8), Cell::new(9, start.y + 8));
    let mut ground = Ground::new(&map, centre);
    let post = |dy: i16| SquadSpec::new("", ground.claim(start.offset(1, dy)), Vec::new());
    let squads = [-2, 3, -6, 7].map(post).into();

    let is_a_siege = encounter.objectives.contains(&ObjectiveSpec::HoldOut);
    let far_side = Area { from: Cell::new(WIDTH as i16 * 5 / 8, 0), ..map.bounds() }.grown(-2);
    let entry = |(number, (kind, count)): (u16, (&Kind, u64))| {
        let mut entry = Entry::new(&kind.name, count).at(ground.claim(somewhere(dice, far_side)));
        if is_a_siege {
            (entry.goal, entry.arrives) = (Some(CAMP.into()), Some(Turn(1 + number % 3)));
        }
        entry
    };
    let known = book.bestiary();
    let bands = bands(encounter, points, &known);
    let objectives = encounter.objectives.iter().map(|it| within_reach(it, &bands)).collect();
    let creatures = (0..).zip(bands).map(entry).collect();
    let army = SideSpec { objectives, deploy: Some(CAMP.into()), squads, ..SideSpec::new("Army") };
    let fieldcraft = book.script.fieldcraft;
    let winds = [Direction::North, Direction::East, Direction::South, Direction::West];
    Some(ScenarioFile {
        fieldcraft,
        wind: fieldcraft.then(|| winds[dice.below(winds.len())]),
        events: encounter.events.clone(),
        turns: encounter.turns,
        sight: encounter.sight,
        zones: vec![ZoneSpec::new(CAMP, camp.clipped(map.bounds()))],
        included: book.own_kinds(),
        map: map.rows(),
        sides: vec![army, SideSpec { creatures, ..SideSpec::new("Monsters") }],
        ..ScenarioFile::default()
    })
}

/// The objective, asking for no more trophy points than the creatures are worth.
fn within_reach(objective: &ObjectiveSpec, bands: &[(&Kind, u64)]) -> ObjectiveSpec {
    let all: u32 = bands.iter().map(|&(kind, count)| u32::from(kind.points) * count as u32).sum();
    match *objective {
        ObjectiveSpec::Trophies { points } => ObjectiveSpec::Trophies { points: points.min(all) },
        _ => objective.clone(),
    }
}

/// Chooses the creatures: one of each kind in turn, passing over any that is worth more than twice
/// what is left. The smaller kinds keep together.
fn bands<'k>(encounter: &Encounter, points: u32, known: &'k Bestiary) -> Vec<(&'k Kind, u64)> {
    let kinds: Vec<_> = encounter.creatures.iter().filter_map(|it| known.called(it)).collect();
    let (mut bands, mut left, mut passed) = (Vec::<(&Kind, u64)>::new(), points, 0);
    for &kind in kinds.iter().cycle() {
        let worth = u32::from(kind.points.max(1));
        if !bands.is_empty() && worth > 2 * left {
            passed += 1;
            if passed == kinds.len() {
                break;
            }
            continue;
        }
        (left, passed) = (left.saturating_sub(worth), 0);
        let largest = match kind.size {
            Size::Huge => 1,
            Size::Large => 2,
            Size::Man | Size::Small => 3,
        };
        match bands.iter_mut().find(|(its, count)| its.name == kind.name && *count < largest) {
            Some((_, count)) => *count += 1,
            None => bands.push((kind, 1)),
        }
    }
    bands
}

/// Finds room for the largest base, on ground that is not cut off.
pub(super) struct Ground<'m> {
    map: &'m Map,
    hub: Cell,
    pub taken: Vec<Cell>,
}

impl<'m> Ground<'m> {
    const LARGEST: Footing = Footing { mobility: Mobility::Army, size: BaseSize::Three };

    pub fn new(map: &'m Map, hub: Cell) -> Self {
        let ground = map.ground(Self::LARGEST);
        let open = map.bounds().cells().filter(|&at| ground.can_stand(at));
        let hub = open.min_by_key(|&at| Area::from(at).gap_squared(hub.into())).unwrap_or(hub);
        Self { map, hub, taken: Vec::new() }
    }

    pub fn claim(&mut self, wanted: Cell) -> Cell {
        let ground = self.map.ground(Self::LARGEST);
        let base = |at| Area::base(at, Self::LARGEST.size);
        let drawbacks = |&at: &Cell| {
            let is_taken = self.taken.iter().any(|&other| base(other).overlaps(base(at)));
            (is_taken, Area::from(at).gap_squared(wanted.into()))
        };
        let open = self.map.bounds().cells().filter(|&at| ground.connects(at, self.hub));
        let at = open.min_by_key(drawbacks).unwrap_or(wanted);
        self.taken.push(at);
        at
    }
}
