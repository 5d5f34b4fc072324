//! Finds each figure its cell or its seat, and the way it faces.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::roster::{EntryFigures, Roster};
use super::zone::on_map;
use crate::content::{Bestiary, Diagnostics};
use crate::engine::grid::{Area, BaseSize, BitGrid, Cell, Direction, Footing, Going, Map, Terrain};
use crate::engine::model::{FigureId, Kind, Muster, Role, Start, Turn};

pub(super) fn set_out(
    roster: &mut Roster,
    map: &Map,
    bestiary: &Bestiary,
    faults: &mut Diagnostics,
) {
    let riders = mount(roster, bestiary, faults);
    let mut table = Table { map, bestiary, taken: BTreeMap::new(), standing: Vec::new() };
    let is_exact = |group: &&EntryFigures| group.entry.at.is_some() && group.figures.len() == 1;
    // Those with a cell of their own go first, and the others gather round them.
    let (exact, gathering): (Vec<_>, Vec<_>) = roster.groups.iter().partition(is_exact);
    let mut last_fault = None;
    for group in exact.into_iter().chain(gathering) {
        if faults.is_full() {
            return;
        }
        if riders[group.figures.start] {
            continue;
        }
        let squad = roster.figures[group.figures.start].squad;
        let of_squad = squad.map(|squad| &roster.squad_specs[squad.index()]);
        let of_squad = of_squad.and_then(|(place, squad)| Some((place, squad.at?)));
        let Some((place, at)) = group.entry.at.map(|at| (&group.place, at)).or(of_squad) else {
            let whose = match bestiary.kind(roster.figures[group.figures.start].kind).role() {
                Role::Unit => "this unit or its squad",
                Role::Creature => "a creature",
                Role::Structure => "a structure",
                Role::Civilian => "a civilian",
            };
            faults
                .error(group.place.clone(), format!("{whose} needs an `at`, such as `at: (3, 5)`"));
            continue;
        };
        let placed = group.ids().try_for_each(|id| {
            let muster = &roster.figures[id.index()];
            // One that is spawned finds room at the time, as near as it can.
            if muster.in_reserve {
                roster.figures[id.index()].start = Start::At(on_map(at, map)?);
                return Ok(());
            }
            let at = match is_exact(&group) {
                true => table.check_exact(muster, at, &roster.figures)?,
                false => table.find_room(muster, at)?,
            };
            table.stand(id, muster, at);
            roster.figures[id.index()].start = Start::At(at);
            Ok::<(), String>(())
        });
        // A squad's `at` is at fault once, however many entries gather round it.
        if placed.is_err() && last_fault.replace(place) != Some(place) {
            faults.accept(place.field("at"), placed);
        }
    }
    face_the_enemy(roster, map);
}

/// Seats the units of mounted squads, and says of each figure whether it rides.
fn mount(roster: &mut Roster, bestiary: &Bestiary, faults: &mut Diagnostics) -> Vec<bool> {
    let mut rides = vec![false; roster.figures.len()];
    for group in roster.groups.iter().filter(|group| group.entry.at.is_none()) {
        let muster = &roster.figures[group.figures.start];
        let mounted = muster.squad.is_some_and(|squad| roster.squad_specs[squad.index()].1.mounted);
        rides[group.figures.clone()].fill(mounted && bestiary.kind(muster.kind).bulk > 0);
    }
    let squads = roster.squads.iter().zip(&roster.squad_specs);
    for (squad, (place, _)) in squads.filter(|(_, (_, spec))| spec.mounted) {
        let kind = |id: FigureId| bestiary.kind(roster.figures[id.index()].kind);
        let members = squad.members.iter().copied();
        let mut room: Vec<_> = members.clone().map(|id| (kind(id).seats, Reverse(id))).collect();
        let mut riders: Vec<_> =
            members.filter(|id| rides[id.index()]).map(|id| (kind(id).bulk, id)).collect();
        riders.sort_by_key(|&(bulk, _)| Reverse(bulk));
        let seats: u32 = room.iter().map(|&(seats, _)| u32::from(seats)).sum();
        let needed: u32 = riders.iter().map(|&(bulk, _)| u32::from(bulk)).sum();
        let seated = riders.into_iter().all(|(bulk, rider)| {
            let roomiest = room.iter_mut().max().filter(|(seats, _)| *seats >= bulk);
            roomiest.is_some_and(|(seats, Reverse(vehicle))| {
                *seats -= bulk;
                roster.figures[rider.index()].start = Start::Aboard(*vehicle);
                true
            })
        });
        let vehicle_may_be_misspelt = roster.has_gaps && seats == 0;
        if !seated && !vehicle_may_be_misspelt {
            faults.error(place.field("mounted"), overfull(&squad.name, needed, seats));
        }
    }
    rides
}

fn overfull(squad: &str, needed: u32, seats: u32) -> String {
    match seats {
        0 => format!("{squad} is mounted, but has no vehicle with seats for passengers"),
        _ if needed <= seats => {
            format!("{squad} has too many passengers: a team needs its seats in one vehicle")
        }
        _ => format!(
            "{squad} has too many passengers: they need {needed} seats, and its vehicles have \
             {seats}"
        ),
    }
}

struct Table<'a> {
    map: &'a Map,
    bestiary: &'a Bestiary,
    /// The cells in use by those who arrive on each turn.
    taken: BTreeMap<Turn, BitGrid>,
    standing: Vec<(FigureId, Area)>,
}

/// A creature that shrinks is given room for the most hit points that it can throw.
pub(super) fn footing(muster: &Muster, kind: &Kind) -> Footing {
    let size = kind.base_at(muster.hp.or(kind.hit_points.map(|span| span.1)));
    Footing { mobility: kind.mobility(), size }
}

impl Table<'_> {
    fn footing(&self, muster: &Muster) -> Footing {
        footing(muster, self.bestiary.kind(muster.kind)).set_down()
    }

    fn stand(&mut self, id: FigureId, muster: &Muster, at: Cell) {
        let base = Area::base(at, self.footing(muster).size);
        let taken =
            self.taken.entry(muster.arrives).or_insert_with(|| BitGrid::new(self.map.bounds()));
        base.cells().for_each(|cell| taken.set(cell, true));
        self.standing.push((id, base));
    }

    fn check_ground(&self, muster: &Muster, base: Area) -> Result<(), String> {
        let kind = self.bestiary.kind(muster.kind);
        on_map(base.from, self.map)?;
        if !self.map.bounds().encloses(base) {
            let (name, side) = (&kind.name, base.width());
            return Err(format!("the {side}x{side} base of `{name}` would hang off the map"));
        }
        let blocks = |cell: &Cell| {
            self.map.terrain(*cell).going(self.footing(muster).mobility) == Going::Impassable
        };
        let Some(cell @ Cell { x, y }) = base.cells().find(blocks) else { return Ok(()) };
        let obstacle = match self.map.terrain(cell) {
            Terrain::Lake => "a lake",
            Terrain::Fence => "a fence",
            Terrain::Building => "a building",
            _ => "a wall or rock",
        };
        Err(format!(
            "`{}` cannot stand in {obstacle}, which is impassable, at ({x}, {y})",
            kind.name
        ))
    }

    fn check_exact(&self, muster: &Muster, at: Cell, all: &[Muster]) -> Result<Cell, String> {
        let base = Area::base(at, self.footing(muster).size);
        self.check_ground(muster, base)?;
        let mut others = self.standing.iter().map(|&(id, base)| (&all[id.index()], base));
        match others.find(|(other, its)| its.overlaps(base) && other.arrives == muster.arrives) {
            None => Ok(at),
            Some((other, Area { from: Cell { x, y }, .. })) => {
                let name = |muster: &Muster| self.bestiary.kind(muster.kind).name.clone();
                let (this, other) = (name(muster), name(other));
                Err(format!(
                    "this `{this}` would stand on another figure: the `{other}` at ({x}, {y})"
                ))
            }
        }
    }

    /// The free position nearest to `centre` that is not cut off from it.
    fn find_room(&self, muster: &Muster, centre: Cell) -> Result<Cell, String> {
        self.check_ground(muster, centre.into())?;
        let footing = self.footing(muster);
        let ground = self.map.ground(footing);
        let paths = self.map.ground(Footing { size: BaseSize::One, ..footing });
        let taken = self.taken.get(&muster.arrives);
        let is_taken = |cell| taken.is_some_and(|taken| taken.contains(cell));
        let fits = |&at: &Cell| {
            !is_taken(at)
                && ground.can_stand(at)
                && !Area::base(at, footing.size).cells().any(is_taken)
                && paths.connects(centre, at)
        };
        let centre = Area::from(centre);
        let mut best: Option<(u32, Cell)> = None;
        for ring in 0..self.map.width().max(self.map.height()) {
            if best.is_some_and(|(gap, _)| gap <= u32::from(ring.unsigned_abs()).pow(2)) {
                break;
            }
            let found = centre.grown(ring).rim().filter(fits);
            best = found.map(|at| (centre.gap_squared(at.into()), at)).chain(best).min();
        }
        best.map(|(_, at)| at).ok_or_else(|| {
            let name = &self.bestiary.kind(muster.kind).name;
            format!("there is no room round here for every `{name}`")
        })
    }
}

/// Those with no `facing` look towards the middle of their enemies, or else of the map.
fn face_the_enemy(roster: &mut Roster, map: &Map) {
    let mut middles = BTreeMap::new();
    for group in roster.groups.iter().filter(|group| group.entry.facing.is_none()) {
        let side = roster.figures[group.figures.start].side;
        let (x, y) = *middles.entry(side).or_insert_with(|| {
            let enemies = roster
                .figures
                .iter()
                .filter(|muster| !roster.is_friend(side, muster) && !muster.in_reserve);
            let (x, y, count) =
                enemies.fold((0, 0, 0), |(x, y, count), muster| match muster.start {
                    Start::At(at) => (x + i32::from(at.x), y + i32::from(at.y), count + 1),
                    Start::Aboard(_) => (x, y, count),
                });
            let centre = map.bounds().centre();
            if count > 0 { (x / count, y / count) } else { (centre.x.into(), centre.y.into()) }
        });
        for muster in &mut roster.figures[group.figures.clone()] {
            if let Start::At(at) = muster.start {
                let way = Direction::nearest((x - i32::from(at.x), y - i32::from(at.y)));
                muster.facing = way.unwrap_or_default();
            }
        }
    }
}
