//! Who may move, how far, and by what path. `travel` plays the move out.

use super::fieldcraft::wildfire;
use crate::engine::grid::{
    Area, Cell, Cost, Footing, Goal, Going, Inches, Map, Mobility, Path, Reach, Walker,
};
use crate::engine::model::{
    Attribute, Battle, Figure, FigureId, Phase, Refusal, Spent, Status, Turn,
};

/// How far an order can move the figure. A creature under orders goes at its fast move.
pub fn allowance(battle: &Battle, who: FigureId) -> Inches {
    battle.pace(who).max(battle.fast_pace(who))
}

/// What a figure has left of a move, when it may be snared or have gone part of the way.
#[inline]
pub(super) fn left_of(battle: &Battle, who: FigureId, allowance: Inches) -> Inches {
    match battle.is_snared(who) {
        true => Inches(0),
        false => Inches(allowance.0.saturating_sub(battle[who].field.moved.0)),
    }
}

/// Whether the figure still has its move this turn.
pub fn may_move(battle: &Battle, who: FigureId) -> Result<(), Refusal> {
    let (figure, kind) = (&battle[who], battle.kind(who));
    let attacked = figure.has(Spent::Attacked);
    Err(match figure.carrier() {
        Some(vehicle) => Refusal::Aboard(vehicle),
        None if allowance(battle, who) == Inches(0) => Refusal::Immobile,
        None if figure.has(Spent::Climbed) => Refusal::Climbed,
        None if figure.has(Spent::Moved) => Refusal::AlreadyMoved,
        None if battle.is_snared(who) => Refusal::Snared,
        None if figure.field.watch.is_some() => Refusal::Watching,
        None if figure.has(Spent::Stopped) => Refusal::Stopped,
        None if attacked && kind.is_creature() => Refusal::MoveComesFirst,
        None if attacked && kind.is_vehicle() => Refusal::FiredAtTheHalt,
        None if attacked && kind.has(Attribute::MovesOrFires) => Refusal::MovesOrFires,
        None => return Ok(()),
    })
}

pub(super) fn may_face(battle: &Battle, who: FigureId) -> Result<(), Refusal> {
    if !battle.kind(who).is_creature() {
        Err(Refusal::NotACreature)
    } else if battle[who].has(Spent::Attacked) {
        Err(Refusal::MoveComesFirst)
    } else {
        Ok(())
    }
}

/// Whether the figure can step off the table: as a move of its own, or the last step of one.
pub(super) fn may_withdraw(battle: &Battle, who: FigureId) -> Result<(), Refusal> {
    match may_move(battle, who) {
        Ok(()) | Err(Refusal::AlreadyMoved) if battle.map().is_at_edge(battle[who].base()) => {
            Ok(())
        }
        Ok(()) | Err(Refusal::AlreadyMoved) => Err(Refusal::NotAtTheEdge),
        Err(refusal) => Err(refusal),
    }
}

/// What another figure is to one that moves.
#[derive(Clone, Copy, PartialEq)]
enum Obstacle {
    /// It may be walked over, and stopped on.
    None,
    /// It may be passed through, but not stopped on.
    Passable,
    Solid,
}

/// What each figure is to this one. Friends are passed through. So are enemies, by a flyer, and a
/// trampler can stop on any but a structure.
#[inline]
fn obstacles(battle: &Battle, who: FigureId) -> impl Fn(&Figure) -> Obstacle {
    let (friends, kind) = (battle.scenario.friends(battle[who].side), battle.kind(who));
    let tramples = kind.trample().is_some();
    let enemy =
        if kind.mobility() == Mobility::Flying { Obstacle::Passable } else { Obstacle::Solid };
    move |other| match other {
        _ if friends.meets(other.side.into()) => Obstacle::Passable,
        _ if tramples && !battle.scenario.kind(other.kind).is_structure() => Obstacle::None,
        _ => enemy,
    }
}

/// The figure about to move, among those others that `heeds` picks.
#[inline]
pub fn walker_among(
    battle: &Battle,
    who: FigureId,
    allowance: Inches,
    heeds: impl Fn(FigureId, &Figure) -> bool,
) -> Walker<'_> {
    let obstacle = obstacles(battle, who);
    let mut walker = Walker::new(battle.ground(who), battle[who].at, allowance);
    battle.board.around(walker.range()).for_each(|id| {
        let other = &battle[id];
        match obstacle(other) {
            _ if id == who || !heeds(id, other) => {}
            Obstacle::None => {}
            Obstacle::Passable => walker.avoid(other.base()),
            Obstacle::Solid => walker.bar(other.base()),
        }
    });
    if battle.flames.is_some() || battle[who].field.keeps_off {
        wildfire::mind_fire(battle, who, &mut walker);
    }
    walker
}

/// The straight path, if it is clear. Most are, and it spares a look at the figures off the line.
pub fn beeline(battle: &Battle, who: FigureId, to: Cell) -> Option<Path> {
    let (figure, obstacle) = (&battle[who], obstacles(battle, who));
    let meets = |at: Cell, matters: fn(Obstacle) -> bool| {
        battle.board.any_on(figure.base_at(at), |id| {
            id != who && battle[id].is_seen_by(figure.side) && matters(obstacle(&battle[id]))
        })
    };
    let path = battle.ground(who).beeline(figure.at, to, allowance(battle, who), |at| {
        !meets(at, |other| other == Obstacle::Solid)
            && !wildfire::is_alight(battle, figure.base_at(at))
    });
    path.filter(|_| !meets(to, |other| other != Obstacle::None))
}

/// The figure about to be ordered to move, among those that its side sees.
pub fn walker(battle: &Battle, who: FigureId) -> Walker<'_> {
    let side = battle[who].side;
    walker_among(battle, who, allowance(battle, who), |_, other| other.is_seen_by(side))
}

/// Where the figure can get to when the rules move it, and nothing is hidden from them.
pub(super) fn reach(battle: &Battle, who: FigureId, allowance: Inches) -> Reach<'_> {
    walker_among(battle, who, left_of(battle, who, allowance), |_, _| true).reach()
}

/// The cheapest place in `reach` at which the figure's base is in contact with `target`.
pub fn contact_spot(battle: &Battle, who: FigureId, reach: &Reach, target: Area) -> Option<Cell> {
    let spots = battle.ground(who).positions_on(target.grown(1)).cells();
    let beside =
        spots.filter(|&at| reach.contains(at) && !battle[who].base_at(at).overlaps(target));
    beside.min_by_key(|&at| (reach.cost(at), battle[who].base_at(at).gap_squared(target)))
}

/// A path into contact with `target`, which has no steps if the figure is there already.
pub(super) fn plan_contact(
    battle: &Battle,
    who: FigureId,
    target: FigureId,
) -> Result<Path, Refusal> {
    if battle[who].base().touches(battle[target].base()) {
        return Ok(Path::at(battle[who].at));
    }
    may_move(battle, who)?;
    let reach = walker(battle, who).reach();
    let path =
        contact_spot(battle, who, &reach, battle[target].base()).and_then(|at| reach.route(at));
    path.ok_or(Refusal::CannotGetThere { range: battle.distance(who, target) })
}

/// The nearest free ground on which the figure could stand, however far off that is. It burns
/// only if all such ground does, or if the scenario starts the figure in a fire.
pub(super) fn room_near(battle: &Battle, who: FigureId) -> Option<Cell> {
    let (figure, ground) = (&battle[who], battle.map().ground(battle.footing(who).set_down()));
    let is_being_set_out = figure.status == Status::Waiting && battle.turn() == Turn(1);
    [!is_being_set_out, false].into_iter().find_map(|shuns_fire| {
        battle.board.nearest_free(figure.base(), Map::LONGEST_SIDE as i16, figure.size, |at| {
            ground.can_stand(at) && !(shuns_fire && wildfire::is_alight(battle, figure.base_at(at)))
        })
    })
}

/// The path that an order to move would follow.
pub fn plan(battle: &Battle, who: FigureId, to: Cell) -> Result<Path, Refusal> {
    may_move(battle, who)?;
    if to == battle[who].at {
        return Err(Refusal::AlreadyThere);
    }
    if let Some(path) = beeline(battle, who, to).or_else(|| walker(battle, who).route(to)) {
        return Ok(path);
    }
    check_footprint(battle, who, to, battle.footing(who))?;
    let (from, allowance) = (battle[who].at, allowance(battle, who));
    if !battle.ground(who).connects(from, to) {
        return Err(Refusal::NoPath);
    }
    match battle.path_cost(who, Goal::At(to)) {
        Some(cost) if cost > Cost::from(allowance) => Err(Refusal::TooFar { cost, allowance }),
        _ => Err(Refusal::NoPath),
    }
}

/// Whether the base could stand at `at`, as far as its side can see.
pub(super) fn check_footprint(
    battle: &Battle,
    who: FigureId,
    at: Cell,
    footing: Footing,
) -> Result<(), Refusal> {
    let (figure, kind, map) = (&battle[who], battle.kind(who), battle.map());
    if !map.contains(at) || !map.bounds().encloses(figure.base_at(at)) {
        return Err(Refusal::OffTheMap(at));
    }
    let tramples = kind.trample().is_some() && matches!(battle.phase(), Phase::Creatures(_));
    let in_the_way = |&id: &FigureId| {
        id != who
            && battle[id].is_seen_by(figure.side)
            && !(tramples && battle.is_live_enemy(figure, &battle[id]))
    };
    figure.base_at(at).cells().try_for_each(|cell| {
        match (map.terrain(cell), battle.occupant(cell).filter(in_the_way)) {
            (terrain, _) if terrain.going(footing.mobility) == Going::Impassable => {
                Err(Refusal::Impassable(terrain))
            }
            (_, Some(other)) => Err(Refusal::Occupied(other)),
            _ if wildfire::is_alight(battle, cell.into()) && !kind.has(Attribute::Fearless) => {
                Err(Refusal::Burning)
            }
            _ => Ok(()),
        }
    })
}
