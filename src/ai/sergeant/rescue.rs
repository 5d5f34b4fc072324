//! Fetching civilians, and leading them to the zone that they must reach.

use super::mission::exits;
use crate::ai::arms::stride;
use crate::engine::grid::{Area, Goal};
use crate::engine::model::{FigureId, Role, Stance};
use crate::engine::view::View;

/// Where the figure's squad should go for the civilians' sake: to those whom nobody has found, unless
/// it has followers and the zone is nearer or time is short.
pub fn errand(view: View, who: FigureId) -> Option<Area> {
    let (from, squad) = (view[who].base(), view[who].squad.filter(|_| view.allowance(who).0 > 0)?);
    let is_civilian = |&id: &FigureId| {
        view.scenario().kind(view.scenario().muster(id).kind).role() == Role::Civilian
    };
    let (zone, listed) = exits(view)
        .filter(|(_, listed)| listed.iter().any(is_civilian))
        .min_by_key(|&(zone, _)| stride(from, zone))?;
    let out = listed.iter().filter(|id| is_civilian(id)).filter_map(|&id| view.figure(id));
    let out = out.filter(|it| it.is_active() && view.scenario().muster(it.origin).goal.is_none());
    let has_followers = out.clone().any(|it| it.mind.follows == Some(squad));
    let stranded = out.clone().filter(|it| it.stance != Stance::Approaching).map(|it| it.base());
    let stranded =
        stranded.filter(|&base| view.ground(who).leads_to(from.from, Goal::beside(base)));
    let next = stranded.min_by_key(|&base| stride(from, base));
    let is_on_the_way = |base: &Area| {
        let march = i32::from(view.turns_left()) * i32::from(view.allowance(who).0);
        stride(from, *base) < stride(from, zone)
            && i32::from(stride(from, *base) + stride(*base, zone)) < march
    };
    match next.filter(|it| !has_followers || is_on_the_way(it)) {
        Some(base) => Some(base.grown(1)),
        None if has_followers => Some(zone),
        // It keeps company with those whom another squad leads.
        None => out.map(|it| it.base().grown(3)).min_by_key(|&area| stride(from, area)),
    }
}
