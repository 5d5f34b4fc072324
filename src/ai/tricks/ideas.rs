//! The tricks that might be worth it, for the colonel to play out.

use itertools::Itertools;

use super::sizing_up::{Situation, along, is_blast, is_flame, is_meat, is_snare};
use super::{Deed, Purpose, Trick};
use crate::engine::grid::{Cell, Direction, Terrain};
use crate::engine::model::{Arrival, FigureId, GearId, Objective};
use crate::engine::rules::fieldcraft::wildfire::can_burn;
use crate::engine::view::View;

/// How far a man walks before he throws.
const WALK: i16 = 5;

/// Each that these figures could carry out now. `bound_for` is where an enemy is likely to end its
/// next move.
pub fn ideas(view: View, members: &[FigureId], bound_for: impl Fn(FigureId) -> Cell) -> Vec<Trick> {
    let Some(it) = Situation::of(view, members) else { return Vec::new() };
    let leaders = leaders(&it);
    let mut tricks = calls(&it, &leaders);
    for &id in leaders.iter().take(2) {
        let ways = [it.place(id), along(bound_for(id), it.place(id), 3)];
        tricks.extend(ways.map(|at| Trick { deed: Deed::Watch(at), purpose: Purpose::Meet(id) }));
    }
    for Arrival { first, base, .. } in view.next_arrivals() {
        let ways = [base.centre(), bound_for(first)];
        tricks
            .extend(ways.map(|at| Trick { deed: Deed::Watch(at), purpose: Purpose::Meet(first) }));
    }
    let mut add = |gear: Option<GearId>, places: &dyn Fn(GearId) -> Vec<(Cell, Purpose)>| {
        for (gear, (at, purpose)) in
            gear.into_iter().flat_map(|it| std::iter::repeat(it).zip(places(it)))
        {
            tricks.push(Trick { deed: Deed::Use(gear, view.map().bounds().nearest(at)), purpose });
        }
    };
    add(it.gear(is_meat), &|gear| baits(&it, &leaders, it.range(gear)));
    add(it.gear(is_flame), &|gear| flares(&it, &leaders, it.range(gear)));
    add(it.gear(is_snare), &|_| traps(&it, &leaders, &bound_for));
    let awaiting = |purpose: fn(FigureId) -> Purpose| {
        view.next_arrivals().map(|it| (bound_for(it.first), purpose(it.first))).collect()
    };
    add(it.gear(is_snare), &|_| awaiting(Purpose::Snare));
    add(it.gear(is_blast), &|_| awaiting(Purpose::Blast));
    add(it.gear(is_blast), &|gear| charges(&it, &leaders, &bound_for, it.range(gear)));
    let each = tricks.into_iter().map(|trick| (trick.orders(view, members), trick));
    let mut possible: Vec<(_, Trick)> = Vec::new();
    for (orders, trick) in each.filter(|(orders, _)| !orders.is_empty()) {
        if possible.iter().all(|(other, _)| *other != orders) {
            possible.push((orders, trick));
        }
    }
    possible.into_iter().map(|(_, trick)| trick).collect()
}

/// Places from which a trick could be played in a later turn, or to which a pursuer could be led.
pub fn places_to_go(view: View, members: &[FigureId]) -> Vec<Cell> {
    let Some(it) = Situation::of(view, members) else { return Vec::new() };
    let mut places = Vec::from_iter(it.things(is_flame).chain(zones(view)));
    for herd in it.herds() {
        let marks = it.marks_for(herd).into_iter().take(2);
        places.extend(marks.filter_map(|mark| it.behind(herd.1, it.place(mark)).nth(3)));
    }
    for (&pursuer, &other) in leaders(&it).iter().tuple_combinations() {
        places.push(along(it.place(other), it.place(pursuer), -7));
        places.push(along(it.place(pursuer), it.place(other), -7));
    }
    if let Some(&nearest) = it.enemies.first() {
        places.extend(it.things(is_snare).map(|trap| along(trap, it.place(nearest), -4)));
    }
    places.into_iter().map(|at| view.map().bounds().nearest(at)).unique().collect()
}

/// The middle of each zone that the side is to reach or hold.
fn zones(view: View) -> impl Iterator<Item = Cell> {
    view.objectives(view.side()).pursued().filter_map(|objective| match objective {
        Objective::Reach { zone, .. } | Objective::Hold { zone, .. } => Some(zone.area.centre()),
        _ => None,
    })
}

/// The nearest of each of the three nearest entries or squads.
fn leaders(it: &Situation) -> Vec<FigureId> {
    let group = |&id: &FigureId| (it.view.herd(id), it.view[id].squad);
    it.enemies.iter().copied().unique_by(group).take(3).collect()
}

/// Eight places round the team.
fn ring(it: &Situation, inches: i16) -> [Cell; 8] {
    Direction::ALL.map(|way| along(it.centre, it.centre.step(way), inches))
}

fn calls(it: &Situation, leaders: &[FigureId]) -> Vec<Trick> {
    let call = |from, purpose| Trick { deed: Deed::Call(from), purpose };
    let Some(&nearest) = leaders.first() else { return Vec::new() };
    let is_roar = it.view.kind(it.members[0]).is_creature();
    let purpose = |id| if is_roar { Purpose::Frighten } else { Purpose::Draw(id) };
    let mut calls = vec![call(None, purpose(nearest))];
    for &id in leaders {
        let (front, gap) = it.front(id);
        let steps = if is_roar { gap.0 as i16 - 9 } else { WALK };
        calls.push(call(Some(along(front, it.place(id), steps)), purpose(id)));
    }
    for herd in it.herds() {
        for mark in it.marks_for(herd).into_iter().take(4) {
            let each = it.behind(herd.1, it.place(mark));
            let each = each.map(|from| call(Some(from), Purpose::Stampede(herd.0, mark)));
            calls.extend(each.filter(|call| !call.orders(it.view, &it.members).is_empty()).take(1));
        }
    }
    calls
}

fn baits(it: &Situation, leaders: &[FigureId], range: i16) -> Vec<(Cell, Purpose)> {
    let eaters = leaders.iter().copied().filter(|&id| it.heeds_meat(id)).collect_vec();
    let Some(&nearest) = eaters.first() else { return Vec::new() };
    let mines = it.things(|effect| is_blast(effect) || is_snare(effect));
    let mut places = mines.map(|at| (at, Purpose::DrawIntoHarm(nearest))).collect_vec();
    for (&one, &other) in eaters.iter().tuple_combinations() {
        let (from, to) = (it.place(one), it.place(other));
        let between = Cell::new(from.x.midpoint(to.x), from.y.midpoint(to.y));
        places.push((between, Purpose::DrawIntoHarm(one)));
    }
    for &id in &eaters {
        let towards = |inches| (along(it.front(id).0, it.place(id), inches), Purpose::Draw(id));
        places.extend([range / 2, range, range + WALK].map(towards));
    }
    let around = ring(it, range).into_iter().chain(ring(it, range + WALK));
    places.extend(around.map(|at| (at, Purpose::Draw(nearest))));
    places
}

fn flares(it: &Situation, leaders: &[FigureId], range: i16) -> Vec<(Cell, Purpose)> {
    let Some(&nearest) = leaders.first() else { return Vec::new() };
    let burns = |at: &Cell| can_burn(it.view.map().terrain(*at));
    let mut places = vec![(it.centre, Purpose::Fend(nearest))];
    places.extend(zones(it.view).map(|at| (at, Purpose::Fend(nearest))));
    for &id in leaders {
        let (at, front) = (it.place(id), it.front(id).0);
        places.extend(
            [along(front, at, 3), along(at, front, 2), at].map(|at| (at, Purpose::Fend(id))),
        );
        let upwind = it.view.scenario().wind().map_or(at, |wind| at.step(wind.opposite()));
        let line = [0, 3, 6].map(|inches| along(at, upwind, inches));
        places.extend(line.into_iter().filter(burns).map(|at| (at, Purpose::Burn(id))));
    }
    for herd in it.herds() {
        for mark in it.marks_for(herd).into_iter().take(2) {
            let behind = [3, 5].map(|back| along(herd.1, it.place(mark), -back));
            places.extend(behind.map(|at| (at, Purpose::Stampede(herd.0, mark))));
        }
    }
    places.extend(ring(it, range).into_iter().filter(burns).map(|at| (at, Purpose::Burn(nearest))));
    // Of two purposes for one place, the later says more.
    places.reverse();
    places
}

fn traps(
    it: &Situation,
    leaders: &[FigureId],
    bound_for: &dyn Fn(FigureId) -> Cell,
) -> Vec<(Cell, Purpose)> {
    let on_its_way = |&id: &FigureId| {
        let ahead = [1, WALK].map(|inches| along(it.front(id).0, it.place(id), inches));
        let places = ahead.into_iter().chain([along(bound_for(id), it.place(id), 1)]);
        places.chain(it.things(is_meat)).map(move |at| (at, Purpose::Snare(id)))
    };
    leaders.iter().flat_map(on_its_way).collect()
}

fn charges(
    it: &Situation,
    leaders: &[FigureId],
    bound_for: &dyn Fn(FigureId) -> Cell,
    range: i16,
) -> Vec<(Cell, Purpose)> {
    let mut places = Vec::new();
    for &id in it.enemies.iter().take(6).chain(leaders) {
        places.extend([bound_for(id), it.place(id)].map(|at| (at, Purpose::Blast(id))));
    }
    for &id in leaders {
        let lures = it.things(|effect| is_meat(effect) || is_snare(effect));
        let ahead = along(it.front(id).0, it.place(id), range);
        places.extend(lures.chain([ahead]).map(|at| (at, Purpose::Blast(id))));
    }
    for zone in zones(it.view) {
        let is_wall = |ground: Terrain| ground.is_solid() || ground == Terrain::Fence;
        let wall = it.centre.line_to(zone).find(|&at| is_wall(it.view.map().terrain(at)));
        places.extend(wall.map(|at| (at, Purpose::Breach)));
    }
    places
}
