//! Fieldcraft for commanders: what a trick is, its plain uses, and the others worth a try.

mod ideas;
mod plain;
mod sizing_up;

pub use ideas::{ideas, places_to_go};
pub use plain::{is_best_left_alone, plain_trick};
pub use sizing_up::is_busy;
use smallvec::{SmallVec, smallvec};

use super::arms::stride;
use crate::engine::grid::{Area, Cell, Inches};
use crate::engine::model::{Attribute, Effect, FigureId, GearId, Order, Scenario, SideId, Thing};
use crate::engine::view::View;

/// Something for a team to do in place of its volley, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Trick {
    pub deed: Deed,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// All who can, towards this place.
    Watch(Cell),
    /// One of them shouts or roars: from this place, or else from where he is.
    Call(Option<Cell>),
    /// One of them throws or lays it, walking first if he must.
    Use(GearId, Cell),
}

/// What a trick is meant to do, and to which creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// Shoot it as it comes in.
    Meet(FigureId),
    /// Bring it to the meat, or to the caller.
    Draw(FigureId),
    /// Bring it to where it will be blown up, trapped or fought.
    DrawIntoHarm(FigureId),
    /// Keep it away.
    Fend(FigureId),
    Burn(FigureId),
    Snare(FigureId),
    Blast(FigureId),
    /// Run the first over the second.
    Stampede(FigureId, FigureId),
    /// Open a way through a wall.
    Breach,
    /// Shake the enemy's nerve.
    Frighten,
}

impl Trick {
    /// The orders that carry it out, the first one last, or none if these figures cannot.
    pub fn orders(self, view: View, members: &[FigureId]) -> SmallVec<[Order; 8]> {
        let able = members.iter().copied().filter(|&id| view[id].is_active());
        match self.deed {
            Deed::Watch(at) => {
                let watch = |who| {
                    let order =
                        Order::Watch { who, direction: view[who].base().bearing(at.into())? };
                    let keeps_rocket = view.kind(who).attacks.iter().any(|it| it.one_shot);
                    (!keeps_rocket && view.check(order).is_ok()).then_some(order)
                };
                able.filter_map(watch).collect()
            }
            Deed::Call(from) => {
                let call = |who| match view.kind(who).is_creature() {
                    true => Order::Roar { who },
                    false => Order::Shout { who },
                };
                let callers = able.filter(|&who| view.check(call(who)).is_ok());
                let gets_there = |who: FigureId| match from
                    .map(|at| centred_on(view, who, at))
                    .filter(|&to| to != view[who].at)
                {
                    Some(to) => view
                        .route(who, to)
                        .ok()
                        .map(|_| smallvec![call(who), Order::Move { who, to }]),
                    None => Some(smallvec![call(who)]),
                };
                in_turn(view, callers, from).into_iter().find_map(gets_there).unwrap_or_default()
            }
            Deed::Use(gear, at) => {
                let throwers =
                    in_turn(view, able.filter(|&id| view.may_use(id, gear).is_ok()), Some(at));
                let throws = |who: FigureId| {
                    let is_in_range = view.gear_carries(gear, view[who].base(), at).is_ok();
                    is_in_range.then(|| smallvec![Order::Use { who, gear, at }])
                };
                let walks = |who: FigureId| {
                    let to = place_to_throw_from(view, who, gear, at)?;
                    Some(smallvec![Order::Use { who, gear, at }, Order::Move { who, to }])
                };
                let each = || throwers.iter().copied();
                each().find_map(throws).or_else(|| each().find_map(walks)).unwrap_or_default()
            }
        }
    }
}

/// Those who could do a job, the nearest to `place` first and the leader last.
fn in_turn(
    view: View,
    able: impl Iterator<Item = FigureId>,
    place: Option<Cell>,
) -> SmallVec<[FigureId; 8]> {
    let mut able: SmallVec<[_; 8]> = able.collect();
    able.sort_by_key(|&id| {
        (view.kind(id).has(Attribute::Leader), place.map(|at| stride(view[id].base(), at.into())))
    });
    able
}

/// The position in which the middle of the figure's base is on the cell.
fn centred_on(view: View, who: FigureId, at: Cell) -> Cell {
    let overhang = (view[who].size.cells() - 1) / 2;
    at.offset(-overhang, -overhang)
}

/// The shortest walk that brings the cell within the figure's throw.
fn place_to_throw_from(view: View, who: FigureId, gear: GearId, at: Cell) -> Option<Cell> {
    let (figure, range) = (&view[who], view.scenario().gear(gear).range);
    view.may_move(who).ok()?;
    if !figure.base().is_within(Inches(range.0 + view.allowance(who).0), at.into()) {
        return None;
    }
    let reach = view.reach(who);
    let serves = |&from: &Cell| view.gear_carries(gear, figure.base_at(from), at).is_ok();
    reach.cells().filter(serves).min_by_key(|&from| figure.at.least_cost_to(from))
}

/// Whether the side is a herd that is there to be used, and not to be fought.
pub fn is_only_scenery(scenario: &Scenario, side: SideId) -> bool {
    let mut own = scenario.figures.iter().filter(|muster| muster.side == side);
    scenario.has_fieldcraft()
        && scenario.is_wildlife(side)
        && own.all(|muster| scenario.kind(muster.kind).is_feeder())
}

/// The ground on which nobody should end this turn: under a lit fuse, or where fire will be.
pub fn unsafe_ground(view: View) -> Vec<Area> {
    let fuses = view.things().filter(|(it, _)| matches!(it.effect, Effect::Blast { .. }));
    let blocks = fuses.map(|(fuse, _)| Thing::block(fuse.at));
    blocks.chain(view.next_to_catch().into_iter().chain(view.fires()).map(Area::from)).collect()
}
