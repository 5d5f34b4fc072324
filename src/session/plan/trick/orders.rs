//! Who in a group carries out a trick.

use std::cmp::Reverse;

use crate::engine::grid::{Area, Cell, Inches};
use crate::engine::model::{Attribute, FigureId, GearId, Order, Refusal, Thing};
use crate::engine::rules::fieldcraft::noise;
use crate::engine::view::View;
use crate::session::plan::command::playable;
use crate::session::{Group, Refused, Weapons};

/// All who can. They face the same way, unless that would leave the place out of someone's arc.
pub fn watch(
    view: View,
    group: Group,
    towards: Cell,
    weapons: Weapons,
) -> Result<Vec<Order>, Refused> {
    let members = group.members(view);
    let base = |id| view.figure(id).map(|it| it.base());
    let spread = members.iter().filter_map(|&id| base(id)).reduce(Area::joined);
    let common = spread.and_then(|it| Area::from(it.centre()).bearing(towards.into()));
    let order = |&who: &FigureId| {
        let post = base(who).unwrap_or(towards.into());
        let common = common.filter(|way| way.has_in_quarter(post.vector_to(towards.into())));
        let direction = common.or(post.bearing(towards.into())).unwrap_or_default();
        Order::Watch { who, direction }
    };
    let mut orders = playable(view, members.iter().map(order))?;
    let is_one_shot = |who| view.watch_weapon(who).is_some_and(|(attack, _)| attack.one_shot);
    let holds_back = weapons == Weapons::Usual && members.len() > 1;
    let held = orders.extract_if(.., |it| holds_back && it.who().is_some_and(is_one_shot));
    match (held.filter_map(Order::who).last(), orders.is_empty()) {
        (Some(held), true) => Err(Refused::HeldBack(held)),
        _ => Ok(orders),
    }
}

/// One figure, who will be charged for it: not the leader if another will do, then whoever is heard
/// by most, is worth least and stands nearest to the enemy. To shout `from` a place, he must be
/// able to walk there.
pub fn shout(view: View, group: Group, from: Option<Cell>) -> Result<Vec<Order>, Refused> {
    let walk = |who| from.map(|to| Order::Move { who, to });
    let mut able = playable(view, group.members(view).into_iter().map(|who| Order::Shout { who }))?;
    if from.is_some() {
        able = playable(view, able.into_iter().filter_map(Order::who).filter_map(walk))?;
    }
    let best = able.into_iter().filter_map(Order::who).min_by_key(|&who| {
        let (base, kind) = (view[who].base(), view.kind(who));
        let hearers =
            view.near(base, noise::CARRIES).filter(|&(id, _)| view.kind(id).is_creature());
        let gaps: Vec<_> = hearers.map(|(_, it)| it.base().gap_squared(base)).collect();
        let worth = (kind.attacks.iter().any(|it| it.one_shot), kind.points);
        (kind.has(Attribute::Leader), Reverse(gaps.len()), worth, gaps.into_iter().min())
    });
    Ok(best
        .into_iter()
        .flat_map(|who| walk(who).into_iter().chain([Order::Shout { who }]))
        .collect())
}

/// The nearest who can get it there. Failing that, with `walks`, the shortest walk and then that.
pub fn gear_use(
    view: View,
    group: Group,
    gear: GearId,
    at: Cell,
    walks: bool,
) -> Result<Vec<Order>, Refused> {
    let mut members = group.members(view);
    members.sort_by_key(|&id| view.figure(id).map(|it| it.base().gap_squared(at.into())));
    match playable(view, members.iter().map(|&who| Order::Use { who, gear, at })) {
        Ok(able) => Ok(able.into_iter().take(1).collect()),
        Err(refused @ Refused::Order(_, Refusal::OutOfRange { .. } | Refusal::NoLineOfSight))
            if walks =>
        {
            let too_far = || beyond_a_walk(view, &members, gear, at).unwrap_or(refused);
            let (who, to) = shortest_walk(view, &members, gear, at).ok_or_else(too_far)?;
            Ok(vec![Order::Move { who, to }, Order::Use { who, gear, at }])
        }
        Err(refused) => Err(refused),
    }
}

/// The refusal for whoever falls least short, with his walk counted in his reach.
fn beyond_a_walk(view: View, members: &[FigureId], gear: GearId, at: Cell) -> Option<Refused> {
    let can_go = |&who: &FigureId| view.may_use(who, gear).is_ok() && view.may_move(who).is_ok();
    let reaches = members.iter().copied().filter(can_go).map(|who| {
        let longest = view.allowance(who).0.saturating_add(view.scenario().gear(gear).range.0);
        (who, view[who].base().distance(at.into()), Inches(longest))
    });
    let (who, range, longest) = reaches.min_by_key(|it| it.1.0.saturating_sub(it.2.0))?;
    let refusal = Refusal::OutOfRange { range, longest };
    (range > longest).then_some(Refused::Order(Order::Use { who, gear, at }, refusal))
}

/// The leader goes only if nobody else could, and nobody stops on the gear's block if he need not.
fn shortest_walk(
    view: View,
    members: &[FigureId],
    gear: GearId,
    at: Cell,
) -> Option<(FigureId, Cell)> {
    let range = view.scenario().gear(gear).range;
    let can_go = |&who: &FigureId| {
        view.may_use(who, gear).is_ok()
            && view.may_move(who).is_ok()
            && view[who].base().is_within(Inches(view.allowance(who).0 + range.0 + 1), at.into())
    };
    let walks = members.iter().copied().filter(can_go).filter_map(|who| {
        let (reach, figure) = (view.reach(who), view[who]);
        let spots =
            reach.cells().filter(|&to| view.gear_carries(gear, figure.base_at(to), at).is_ok());
        let rank = |to| (Thing::block(at).overlaps(figure.base_at(to)), reach.cost(to));
        let to = spots.min_by_key(|&to| rank(to))?;
        Some(((view.kind(who).has(Attribute::Leader), rank(to)), (who, to)))
    });
    walks.min_by_key(|&(rank, _)| rank).map(|(_, walk)| walk)
}
