//! A battle built from only what one side knows, for forecasts and search.

use super::setup::recruit;
use crate::engine::dice::{Audience, Seeded};
use crate::engine::grid::Cell;
use crate::engine::model::{Battle, Figure, FigureId, Intent, SideId, Squad, SquadId, Status};

/// A copy of the battle with each figure that `side` does not know of taken off the table, though
/// it still counts as alive. Only those that are announced will come on. The other sides are
/// supposed to see all that is left.
pub(crate) fn imagine(battle: &Battle, side: SideId) -> Battle {
    let mut known = battle.clone();
    let is_known = |id: FigureId| battle[id].is_seen_by(side);
    let is_friend = |other: SideId| battle.scenario.are_friends(side, other);
    for (id, figure) in battle.figures() {
        let imagined = &mut known.state[id];
        if !is_known(id) {
            known.board.lift(id, figure.base());
            let blank = recruit(
                &battle.scenario,
                figure.origin,
                battle.scenario.muster(figure.origin),
                &mut Seeded::new(0),
            );
            // A crewman or a piece that was never seen must not count as alive.
            let never_seen =
                figure.part > 0 && battle.state.lost_sight[battle.pairing(id, side)].is_none();
            let status = if never_seen { Status::Dead } else { Status::Waiting };
            let seen_by = if never_seen { Audience::ALL } else { blank.seen_by };
            let is_announced = battle.scenario.announces(id, battle.turn());
            *imagined = Figure {
                part: figure.part,
                status,
                seen_by,
                arrived: !is_announced && figure.side != side,
                at: if is_announced { blank.at } else { Cell::default() },
                ..blank
            };
        } else if figure.status != Status::Waiting {
            imagined.seen_by = Audience::ALL;
            imagined.felled_by = figure.felled_by.filter(|&other| is_known(other));
            imagined.mind.quarry = None;
            imagined.mind.follows = figure.mind.follows.filter(|_| is_friend(figure.side));
            imagined.mind.shuns = figure.mind.shuns.filter(|&other| is_known(other));
            if matches!(figure.mind.intent, Intent::Charge { target, .. } if !is_known(target)) {
                imagined.mind.intent = Intent::Habit;
            }
        }
        for other in battle.scenario.side_ids().filter(|&other| other != side) {
            let pairing = battle.pairing(id, other);
            (known.watchers[pairing], known.state.lost_sight[pairing]) = (None, None);
        }
    }
    for squad in SquadId::first(battle.scenario.squads.len())
        .filter(|&squad| !is_friend(battle.scenario.squad(squad).side))
    {
        let is_seen = || battle.members(squad).any(|id| is_known(id) && battle[id].is_in_play());
        let panicking = battle[squad].panicking && (!battle.scenario.fog || is_seen());
        known.state[squad] = Squad { panicking, ..Squad::default() };
    }
    known.state.provocations.retain(|&(victim, shooter)| is_known(victim) && is_known(shooter));
    let script = &mut known.state.script;
    script.triggers.clear();
    script.flags.clear();
    script.goals.retain(|&id, _| is_known(id));
    let land = &mut known.state.land;
    land.kit.retain(|&(squad, _)| is_friend(battle.scenario.squad(squad).side));
    land.things.retain(|laid| laid.thing.audience(&battle.scenario).meets(side.into()));
    land.things.iter_mut().for_each(|laid| laid.by = laid.by.filter(|&id| is_known(id)));
    land.noises.retain(|noise| noise.maker.is_none_or(is_known));
    known
}
