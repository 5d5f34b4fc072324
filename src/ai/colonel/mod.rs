//! Search: each team's tactics are played out on clones, with the sergeant carrying them out.
//!
//! It first picks one tactic for the whole side, and then improves on that a team at a time, each
//! after the last has really thrown its dice.

mod guess;
mod hint;
mod luck;
mod options;
mod plan;
mod score;
mod search;

pub use hint::{Hint, Reason, hint};
use plan::Assignments;
use search::Search;

use super::sergeant::{Sergeant, TeamId};
use crate::engine::dice::Seeded;
use crate::engine::model::{FigureId, Order, Phase};
use crate::engine::view::View;

/// The play-outs of a phase, times the figures in the battle. Squads have more to weigh.
const SQUADS_EFFORT: usize = 21_000;
const CREATURES_EFFORT: usize = 13_500;
/// The part of them that goes on the whole side's tactic.
const SIDE_PERCENT: usize = 40;

/// A colonel part way through one phase.
#[derive(Clone, Debug)]
pub struct Colonel {
    sergeant: Sergeant,
    plan: Assignments,
    rng: Seeded,
    /// The play-outs that it has left.
    budget: usize,
    has_plan: bool,
    /// The team whose turn it is has been given its tactic.
    has_briefed: bool,
}

impl Colonel {
    pub fn new(view: View, figures: impl Iterator<Item = FigureId>, rng: Seeded) -> Self {
        let sergeant = Sergeant::new(view, figures);
        let (plan, budget) = (Assignments::default(), budget(view));
        Self { sergeant, plan, rng, budget, has_plan: false, has_briefed: false }
    }

    pub fn order(&mut self, view: View) -> Option<Order> {
        while !self.sergeant.teams.is_empty() {
            if !std::mem::replace(&mut self.has_plan, true) && self.sergeant.teams.len() > 1 {
                self.decide(view, 0, self.budget * SIDE_PERCENT / 100);
            }
            if !std::mem::replace(&mut self.has_briefed, true) {
                self.brief_next_team(view);
            }
            if let Some(order) = self.sergeant.order_for_team(view) {
                return Some(order);
            }
            self.has_briefed = false;
        }
        None
    }

    /// Picks the next team's tactic, with a share of the play-outs by its size.
    fn brief_next_team(&mut self, view: View) {
        let sizes = self.sergeant.teams.iter().map(|team| team.members.len() + 2);
        let share = self.budget * sizes.clone().next_back().unwrap_or(0) / sizes.sum::<usize>();
        self.decide(view, self.sergeant.teams.len() - 1, share);
    }

    /// Picks one course for the teams from place `first` on, which are the next to act.
    fn decide(&mut self, view: View, first: usize, budget: usize) {
        let teams = &self.sergeant.teams;
        let figures: Vec<_> = teams[first..].iter().flat_map(|team| team.members.clone()).collect();
        let courses = options::courses(view, &figures);
        // Squads must guess where an ambush lies. Creatures that see nobody are laying one.
        let is_lurking =
            matches!(view.phase(), Phase::Creatures(_)) && view.enemies().next().is_none();
        let has_no_choice = teams[first..].iter().all(|team| team.id == TeamId::Marching);
        if budget < 2 * courses.len() || is_lurking || has_no_choice {
            return;
        }
        let ids: Vec<_> = teams[first..].iter().map(|team| team.id).collect();
        let rivals = courses.into_iter().map(|course| self.plan.with(&ids, course));
        let mut plans = vec![self.plan.clone()];
        plans.extend(rivals.filter(|plan| *plan != self.plan));
        let best = Search::new(view, &self.sergeant, self.rng.word()).best(&plans, budget);
        self.plan = plans.swap_remove(best);
        self.sergeant.follow(|team_id| self.plan.tactic(team_id, 0));
        self.budget -= budget;
    }
}

/// The play-outs for a phase: fewer in a larger battle, so that the wait stays about the same.
fn budget(view: View) -> usize {
    let is_creatures = matches!(view.phase(), Phase::Creatures(_));
    let effort = if is_creatures { CREATURES_EFFORT } else { SQUADS_EFFORT };
    effort / view.scenario().figures.len().max(24)
}
