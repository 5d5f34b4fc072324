//! Search: each team's tactics are played out on clones, with the sergeant carrying them out.
//!
//! It first picks a style and one tactic for the whole side, and then improves on that a team at a
//! time, each after the last has really thrown its dice.

mod guess;
mod hint;
mod luck;
mod options;
mod plan;
mod score;
mod search;

pub use hint::{Hint, Reason, hint};
use plan::{Assignments, Course};
use search::Search;

use super::sergeant::{Ploy, Sergeant, Style, Tactic, TeamId};
use crate::engine::dice::Seeded;
use crate::engine::model::{FigureId, Order, Phase};
use crate::engine::view::View;

/// The play-outs of a phase, times the figures in the battle. Squads have more to weigh.
const SQUADS_EFFORT: usize = 21_000;
const CREATURES_EFFORT: usize = 13_500;
/// The parts of them that go on the whole side's style and tactic. Half as much, where teams have tricks.
const STYLE_PERCENT: usize = 12;
const SIDE_PERCENT: usize = 35;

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
        let mut sergeant = Sergeant::new(view, figures);
        let (plan, budget) = (Assignments::default().in_style(first_style(view)), budget(view));
        sergeant.adopt(view, plan.style);
        Self { sergeant, plan, rng, budget, has_plan: false, has_briefed: false }
    }

    pub fn order(&mut self, view: View) -> Option<Order> {
        while !self.sergeant.teams.is_empty() {
            if !std::mem::replace(&mut self.has_plan, true) {
                self.plan_for_the_side(view);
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

    /// Picks the side's style, and then one tactic for all its teams.
    fn plan_for_the_side(&mut self, view: View) {
        let share = if view.scenario().has_fieldcraft() { self.budget / 2 } else { self.budget };
        let styles = match view.phase() {
            Phase::Squads(_) => &[Style::Usual, Style::Patient, Style::Massed][..],
            Phase::Creatures(_) if !is_lurking(view) => &[Style::Usual, Style::Patient],
            Phase::Creatures(_) | Phase::Deployment(_) => &[],
        };
        let plans = styles.iter().map(|&style| self.plan.in_style(style)).collect();
        self.take_best(view, plans, share * STYLE_PERCENT / 100);
        if self.sergeant.teams.len() > 1 {
            self.decide(view, 0, share * SIDE_PERCENT / 100);
        }
    }

    /// Picks the next team's tactic, with a share of the play-outs by its size.
    fn brief_next_team(&mut self, view: View) {
        let sizes = self.sergeant.teams.iter().map(|team| team.members.len() + 2);
        let share = self.budget * sizes.clone().next_back().unwrap_or(0) / sizes.sum::<usize>();
        self.decide(view, self.sergeant.teams.len() - 1, share);
    }

    /// Picks one course for the teams from place `first` on, which are the next to act.
    fn decide(&mut self, view: View, first: usize, budget: usize) {
        let teams = &self.sergeant.teams[first..];
        let figures: Vec<_> = teams.iter().flat_map(|team| team.members.clone()).collect();
        let ids: Vec<_> = teams.iter().map(|team| team.id).collect();
        if is_lurking(view) || ids.iter().all(|&id| id == TeamId::Marching) {
            return;
        }
        if let Phase::Deployment(_) = view.phase() {
            return self.choose(view, &ids, options::deployments(view), budget);
        }
        let mut courses = options::courses(view, &figures, Ploy::Usual);
        match ids[..] {
            _ if !view.scenario().has_fieldcraft() => self.choose(view, &ids, courses, budget),
            // First what to do with the team's attacks, and then how best to move with that.
            [id] => {
                let (tactic, _) = self.plan.course(id, 0);
                let ploys = options::ploys(view, &figures).into_iter();
                let with =
                    |ploy| [tactic, Tactic::Wary].map(|tactic| Course { tactic, ploy, turns: 1 });
                courses.extend(ploys.flat_map(with));
                self.choose(view, &ids, courses, budget * 2 / 3);
                let ploy = Some(self.plan.course(id, 0).1).filter(|&it| it != Ploy::Usual);
                let courses = options::courses(view, &figures, ploy.unwrap_or(Ploy::HoldFire));
                self.choose(view, &ids, courses, budget / 3);
            }
            _ => {
                courses.extend(options::courses(view, &figures, Ploy::HoldFire));
                self.choose(view, &ids, courses, budget);
            }
        }
    }

    /// Puts these teams on the best of the courses, if that beats the plan as it stands.
    fn choose(&mut self, view: View, ids: &[TeamId], courses: Vec<Course>, budget: usize) {
        let rivals = courses.into_iter().map(|course| self.plan.with(ids, course)).collect();
        self.take_best(view, rivals, budget);
    }

    fn take_best(&mut self, view: View, rivals: Vec<Assignments>, budget: usize) {
        let least = if view.scenario().has_fieldcraft() { 1 } else { 2 };
        if rivals.is_empty() || budget < least * rivals.len() {
            return;
        }
        let mut plans = vec![self.plan.clone()];
        plans.extend(rivals.into_iter().filter(|plan| *plan != self.plan));
        let best = Search::new(view, &self.sergeant, self.rng.word()).best(&plans, budget);
        self.plan = plans.swap_remove(best);
        self.sergeant.adopt(view, self.plan.style);
        self.sergeant.follow(|team_id| self.plan.course(team_id, 0));
        self.budget -= budget;
    }
}

/// Squads must guess where an ambush lies. Creatures that see nobody are laying one.
fn is_lurking(view: View) -> bool {
    matches!(view.phase(), Phase::Creatures(_)) && view.enemies().next().is_none()
}

/// Creatures do best to bide their time, unless an objective puts it against them.
fn first_style(view: View) -> Style {
    let has_no_objective = |side| view.objectives(side).pursued().next().is_none();
    match view.phase() {
        Phase::Creatures(_) if view.scenario().side_ids().all(has_no_objective) => Style::Patient,
        _ => Style::Usual,
    }
}

/// The play-outs for a phase: fewer in a larger battle, so that the wait stays about the same.
fn budget(view: View) -> usize {
    let is_creatures = matches!(view.phase(), Phase::Creatures(_));
    let effort = if is_creatures { CREATURES_EFFORT } else { SQUADS_EFFORT };
    effort / view.scenario().figures.len().max(24)
}
