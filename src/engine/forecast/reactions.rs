use std::collections::BTreeMap;

use super::{Chance, merge, outcomes};
use crate::engine::grid::Cell;
use crate::engine::model::{Battle, FigureId, Response, Stance, Test};
use crate::engine::rules::reaction;
use crate::engine::view::View;

/// What a creature on instinct would make of a test.
#[derive(Clone, Debug, PartialEq)]
pub struct Reactions {
    pub test: Test,
    /// The figure that it would react to.
    pub cause: FigureId,
    /// Likeliest first.
    pub responses: Vec<(Response, Chance)>,
}

/// Its Received Fire test, if these figures attack it and then stay where they are.
/// Nothing if it would take none.
pub fn if_shot(view: View, shooters: &[FigureId], creature: FigureId) -> Option<Reactions> {
    view.figure(creature)?;
    let mut battle = view.imagine();
    battle
        .state
        .provocations
        .extend(shooters.iter().filter(|&&id| view.figure(id).is_some()).map(|&id| (creature, id)));
    due(&battle, creature, Test::ReceivedFire)
}

/// The In Sight test of each creature in view that one of these figures would cause, if they stood
/// in these places.
pub fn if_moved(view: View, moves: &[(FigureId, Cell)]) -> Vec<(FigureId, Reactions)> {
    let mut battle = view.imagine();
    let moves = moves.iter().filter(|&&(id, at)| {
        view.figure(id).is_some_and(|figure| figure.is_active()) && view.ground(id).can_stand(at)
    });
    for &(id, _) in moves.clone() {
        battle.board.lift(id, view[id].base());
    }
    for &(id, at) in moves.clone() {
        battle.state[id].at = at;
        battle.board.put(id, view[id].base_at(at));
    }
    let mut forecasts = BTreeMap::new();
    let awake = view
        .enemies()
        .filter(|&(id, it)| view.kind(id).is_creature() && it.stance != Stance::Asleep);
    for (id, creature) in awake {
        let sees =
            |&(mover, _): &(FigureId, Cell)| view.in_sight(creature.base(), battle[mover].base());
        if forecasts.contains_key(&id) || !moves.clone().any(sees) {
            continue;
        }
        let reactions = due(&battle, id, Test::InSight)
            .filter(|it| moves.clone().any(|&(mover, _)| mover == it.cause));
        forecasts.extend(reaction::testers(&battle, id).map(|member| (member, reactions.clone())));
    }
    forecasts.into_iter().filter_map(|(id, reactions)| Some((id, reactions?))).collect()
}

fn due(battle: &Battle, creature: FigureId, test: Test) -> Option<Reactions> {
    battle.kind(creature).nature.filter(|_| battle[creature].is_active())?;
    let testers: Vec<_> = reaction::testers(battle, creature).collect();
    let prompt =
        [test, Test::Prey].into_iter().find_map(|test| reaction::prompt(battle, &testers, test))?;
    let responses = likeliest_first(outcomes(|dice| reaction::take(battle, prompt, dice).1));
    Some(Reactions { test: prompt.test, cause: prompt.cause, responses })
}

pub(super) fn likeliest_first(mut responses: Vec<(Response, Chance)>) -> Vec<(Response, Chance)> {
    merge(&mut responses);
    // Whole parts in a million, so that equal chances keep the order of the responses.
    responses.sort_by_key(|&(_, chance)| std::cmp::Reverse((chance * 1e6).round() as u32));
    responses
}
