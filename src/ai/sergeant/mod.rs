//! Rules of thumb, for squads and creatures alike.
//!
//! A phase goes a team at a time. Each team surveys what is round it and picks a heading, and then
//! each of its figures weighs the harm that it can do against the harm that it may suffer. All of
//! it is worked out from the kinds' numbers, so a scenario's own kinds are played as well as any.

mod appraisal;
mod attack;
mod brief;
mod danger;
mod deployment;
mod doctrine;
mod fieldcraft;
mod heading;
mod manoeuvre;
mod mission;
mod ram;
mod rescue;
mod survey;
mod team;
mod transport;

use smallvec::SmallVec;

use brief::Brief;
pub use brief::points;
use danger::Danger;
pub use doctrine::Style;
pub use heading::Bearings;
use heading::Heading;
use survey::Survey;
use team::Team;
pub use team::{Ploy, Tactic, TeamId, middle};

use super::arms::{Arms, stride};
use super::tricks::{self, Trick};
use crate::engine::grid::{Area, Cell};
use crate::engine::model::{
    Delivery, Figure, FigureId, Kind, ObjectiveId, Order, Phase, Spent, Sweep,
};
use crate::engine::view::View;

/// A sergeant part way through one phase.
#[derive(Clone, Debug)]
pub struct Sergeant {
    brief: Brief,
    /// The teams still to act, the next one last.
    pub teams: Vec<Team>,
    /// For each figure, whether it has had its orders.
    done: Vec<bool>,
    survey: Survey,
    danger: Danger,
    /// The present team's heading, and the count of [`View::sightings`] when it was chosen.
    heading: Option<(Heading, u32)>,
    /// The last order, and where the figure meant to go after it.
    last: Option<(Order, Option<Cell>)>,
    /// The present team's trick, and the orders still to give for it, the next one last.
    pub trick: Option<Trick>,
    trick_orders: SmallVec<[Order; 8]>,
    /// The present team has had its chance of a trick.
    has_weighed_tricks: bool,
    /// Where the present team is being set down.
    post: Option<Cell>,
}

/// One figure choosing its order, with all that it needs to know.
#[derive(Clone, Copy)]
struct Soldier<'a> {
    view: View<'a>,
    brief: &'a Brief,
    survey: &'a Survey,
    heading: Heading,
    tactic: Tactic,
    who: FigureId,
    figure: &'a Figure,
    kind: &'a Kind,
    arms: &'a Arms,
    may_attack: bool,
    /// Its facing matters, and it may still turn.
    turns: bool,
}

impl Sergeant {
    /// A sergeant for these figures, for the phase that is being played.
    pub fn new(view: View, figures: impl Iterator<Item = FigureId>) -> Self {
        let brief = Brief::of(view);
        let teams = Team::muster(view, &brief, figures);
        let members = || teams.iter().flat_map(|team| &team.members);
        let mut done = vec![true; members().max().map_or(0, |id| id.index() + 1)];
        members().for_each(|id| done[id.index()] = false);
        let survey = Survey { unsafe_ground: tricks::unsafe_ground(view), ..Survey::default() };
        Self {
            brief,
            teams,
            done,
            survey,
            danger: Danger::default(),
            heading: None,
            last: None,
            trick: None,
            trick_orders: SmallVec::new(),
            has_weighed_tricks: false,
            post: None,
        }
    }

    /// A sergeant for any side of an imagined battle, whose real deployment may be a secret.
    pub fn supposed(view: View, bearings: Bearings) -> Self {
        let mut sergeant = Self::new(view, view.own().map(|(id, _)| id));
        sergeant.brief.bearings = Some(bearings);
        sergeant
    }

    /// Makes one team of these figures, which acts next. Returns `None` if none is his.
    pub fn put_first(&mut self, figures: &[FigureId]) -> Option<()> {
        let first = figures.first()?;
        let team_id = self.teams.iter().find(|team| team.members.contains(first))?.id;
        self.teams.iter_mut().for_each(|team| team.members.retain(|id| !figures.contains(id)));
        self.teams.retain(|team| !team.members.is_empty());
        self.teams.push(Team::new(team_id, figures));
        Some(())
    }

    /// The place in the side's list of the Reach or Hold that he plays for, and its zone.
    pub fn objective(&self) -> Option<(ObjectiveId, Area)> {
        self.brief.mission.as_ref().map(|mission| (mission.objective, mission.zone))
    }

    pub fn adopt(&mut self, view: View, style: Style) {
        self.brief.adopt(view, style);
    }

    /// Gives each team its tactic and its ploy.
    pub fn follow(&mut self, plan_for: impl Fn(TeamId) -> (Tactic, Ploy)) {
        self.teams.iter_mut().for_each(|team| (team.tactic, team.ploy) = plan_for(team.id));
    }

    /// The next order, until every team is done.
    pub fn order(&mut self, view: View) -> Option<Order> {
        while !self.teams.is_empty() {
            if let Some(order) = self.order_for_team(view) {
                return Some(order);
            }
        }
        None
    }

    /// The next order for the team whose turn it is. With none left, it turns to the next team.
    pub fn order_for_team(&mut self, view: View) -> Option<Order> {
        if let Phase::Deployment(side) = view.phase() {
            return self.order_for_deployment(view, view.scenario().side(side).deployment?);
        }
        if let Some(order) = self.order_for_trick(view) {
            return Some(order);
        }
        let mut next_step = self.take_stock(view);
        while let Some(&who) = self.teams.last()?.members.last() {
            if view.takes_orders(who).is_ok() {
                let (order, then) = self.decide(view, who, next_step.take());
                if let Some(order) = order.or_else(|| self.roar_or_feed(view, who)) {
                    self.last = Some((order, then));
                    return Some(order);
                }
                self.survey.settle(view[who].base());
            }
            self.done[who.index()] = true;
            self.teams.last_mut()?.members.pop();
        }
        self.teams.pop();
        (self.heading, self.last, self.has_weighed_tricks) = (None, None, false);
        None
    }

    /// Looks round again if an enemy has fallen or appeared. If none has, the figure that has just
    /// attacked goes on to the place that this returns.
    fn take_stock(&mut self, view: View) -> Option<Cell> {
        let (team, sightings) = (self.teams.last_mut()?, view.sightings());
        if self.heading.is_some_and(|(_, seen)| seen == sightings) {
            let is_peaceful = match self.last {
                Some((Order::Attack { target, .. }, then)) => {
                    self.survey.note_wounds(view, target);
                    return then;
                }
                Some((Order::Move { who, .. }, _)) => !self.brief.arms(view[who].kind).tramples,
                Some((Order::Leave { .. } | Order::Face { .. }, _)) => true,
                _ => false,
            };
            if is_peaceful {
                return None;
            }
        }
        let centre = team.centre(view);
        let scout = team.members.iter().copied().find(|&id| view[id].at == centre)?;
        let round = team.members.iter().map(|&id| view[id].base()).reduce(Area::joined)?;
        self.survey.take(view, &self.brief, round, team, &self.done);
        self.survey.own_factor = view[scout].squad.map_or(1.0, |squad| {
            survey::brittleness(view, &self.brief, squad, self.brief.doctrine.own_breaking)
        });
        let heading = Heading::choose(view, &self.brief, &self.survey, scout, team.tactic);
        if self.heading.replace((heading, sightings)).is_none() {
            team.line_up(view, &self.brief, heading.area());
        }
        None
    }

    /// The figure's next order, and where it means to go after that.
    fn decide(
        &mut self,
        view: View,
        who: FigureId,
        step: Option<Cell>,
    ) -> (Option<Order>, Option<Cell>) {
        let (may_move, may_attack) = (view.may_move(who).is_ok(), view.may_attack(who).is_ok());
        let (Some(team), Some((heading, _))) = (self.teams.last(), self.heading) else {
            return (None, None);
        };
        let (figure, kind, brief) = (&view[who], view.kind(who), &self.brief);
        let may_attack = may_attack && team.ploy != Ploy::HoldFire;
        if !may_move && !may_attack && figure.carrier().is_none() {
            return (None, None);
        }
        // Its attack may have lit a fire, or set off an event that changed the ground.
        let can_change = view.scenario().has_fieldcraft() || view.scenario().script.is_some();
        let is_open = |&to: &Cell| {
            !can_change || to == figure.at || view.check(Order::Move { who, to }).is_ok()
        };
        if let Some(to) = step.filter(|_| !may_attack).filter(is_open) {
            return ((may_move && to != figure.at).then_some(Order::Move { who, to }), None);
        }
        let soldier = Soldier {
            view,
            brief,
            survey: &self.survey,
            heading,
            tactic: team.tactic,
            who,
            figure,
            kind,
            arms: brief.arms(figure.kind),
            may_attack,
            turns: minds_its_facing(kind) && !figure.has(Spent::Attacked),
        };
        if brief.marching_order(who).is_some()
            && (team.tactic == Tactic::Usual || team.id == TeamId::Marching)
        {
            let shot = may_attack.then(|| soldier.attack_from_here()).flatten();
            let order = soldier.march(shot.map(|shot| shot.order));
            return (soldier.turn_first(order).or(order), None);
        }
        let climb = match figure.carrier() {
            Some(vehicle) => soldier.get_out(vehicle),
            None if may_move && kind.bulk > 0 => soldier.board(),
            None => None,
        };
        let shot = (may_attack && climb.is_none()).then(|| soldier.attack_from_here()).flatten();
        let holds = team.tactic == Tactic::Hold && !self.survey.is_unsafe(figure.base());
        let (order, then) = if climb.is_none() && may_move && !holds {
            self.danger.chart(view, brief, &self.survey, who, team.tactic == Tactic::Wary);
            soldier.manoeuvre(&self.danger, shot)
        } else {
            (climb.or(shot.map(|shot| shot.order)), None)
        };
        (soldier.turn_first(order).or(order), then)
    }
}

impl Soldier<'_> {
    /// A creature faces what it is about to attack, or else the nearest enemy.
    fn turn_first(&self, order: Option<Order>) -> Option<Order> {
        let base = self.figure.base();
        let enemy = match order {
            _ if !self.turns => return None,
            Some(Order::Attack { target, .. }) => self.view[target].base(),
            Some(_) => return None,
            None => {
                self.survey.foes.iter().map(|foe| foe.base).min_by_key(|&it| stride(base, it))?
            }
        };
        let direction = base.bearing(enemy).filter(|&way| way != self.figure.facing)?;
        Some(Order::Face { who: self.who, direction })
    }
}

fn minds_its_facing(kind: &Kind) -> bool {
    let is_one_sided =
        |delivery| matches!(delivery, Delivery::Strike { sweep: Sweep::Front | Sweep::Rear, .. });
    kind.is_creature()
        && (kind.rear_weakness > 0 || kind.attacks.iter().any(|it| is_one_sided(it.delivery)))
}
