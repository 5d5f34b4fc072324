//! Where a creature on instinct goes in place of its habit: to its own goal, or its side's zone.

use super::{Umpire, structures, victory};
use crate::engine::grid::{Area, Goal};
use crate::engine::model::{Battle, FigureId, Objective, Stance};

/// The nearest zone that its side wants it to reach or hold, and whether it is a way off the table.
/// A creature that was sent somewhere else has none.
fn side_goal(battle: &Battle, who: FigureId) -> Option<(Area, bool)> {
    let figure = &battle[who];
    let zones = battle.objectives(figure.side).binding().filter_map(|objective| match objective {
        Objective::Hold { zone, turns } => {
            let to_hold = turns.saturating_sub(battle[figure.side].turns_held);
            (to_hold <= battle.turns_left()).then_some((zone.area, false))
        }
        Objective::Reach { zone, figures, stay, .. } => {
            (victory::is_listed(&battle.scenario, figure, figure.side, figures)
                && !victory::is_hopeless(battle, figure.side, objective))
            .then_some((zone.area, !stay))
        }
        _ => None,
    });
    let journeys = zones
        .filter(|&(zone, _)| battle.goal(who).is_none_or(|goal| goal.zone.area.overlaps(zone)))
        .filter_map(|goal| Some((battle.path_cost(who, Goal::On(goal.0))?, goal)));
    journeys.min_by_key(|&(cost, _)| cost).map(|(_, goal)| goal)
}

impl Umpire<'_> {
    /// Moves towards its goal, and fights what is then in range. False if it has no goal left.
    pub fn pursue_goal(&mut self, who: FigureId) -> bool {
        let (battle, figure) = (&*self.battle, self.battle[who]);
        let sent_to = battle.goal(who);
        let hurries = sent_to.is_some_and(|sent_to| sent_to.hurry);
        let allowance = if hurries { battle.fast_pace(who) } else { battle.pace(who) };
        if let Some(target) = structures::target_of(battle, who, sent_to.map(|it| it.zone.area)) {
            self.besiege(who, target, allowance);
            return true;
        }
        let own = sent_to.map(|sent_to| sent_to.zone.area).filter(|&zone| {
            !figure.mind.goal_done
                && !figure.base().overlaps(zone)
                && battle.ground(who).leads_to(figure.at, Goal::On(zone))
        });
        let goal = own.map(|zone| (zone, false)).or_else(|| side_goal(battle, who));
        self.battle.state[who].mind.goal_done = sent_to.is_some() && own.is_none();
        let Some((zone, is_exit)) = goal else { return false };
        self.take_stance(who, Stance::Calm);
        if is_exit && figure.base().overlaps(zone) {
            // Only a move counts as arriving.
            self.move_to_choice(who, allowance, |_, reach| {
                let elsewhere = reach.cells().filter(|&at| at != figure.at);
                elsewhere.min_by_key(|&at| figure.base_at(at).gap_squared(zone))
            });
        } else {
            self.head_for(who, allowance, Goal::On(zone));
        }
        self.figure(who).mind.goal_done |= own.is_some() && self.battle[who].base().overlaps(zone);
        self.fight(who, None);
        true
    }
}
