//! A creature's activation: its tests, and then whatever they leave it meaning to do.

use smallvec::SmallVec;

use super::fieldcraft::lures;
use super::{Umpire, fog, movement, reaction};
use crate::engine::grid::{Cell, Goal, Inches, Reach};
use crate::engine::model::{
    Battle, FigureId, Gait, Intent, Response, SideId, Spent, Stance, Subclass,
};

/// The activations for which a ferocious creature feeds after a kill.
const FEEDS_FOR: u8 = 2;

/// Whether it is a creature of the side to play that has done nothing in this phase.
fn awaits_instinct(battle: &Battle, id: FigureId) -> bool {
    let figure = &battle[id];
    figure.is_active()
        && figure.side == battle.phase().side()
        && figure.spent.is_empty()
        && battle.kind(id).is_creature()
}

/// Whether the side's Ambushers and Scavengers are its last hunters, and must come out.
fn must_all_hunt(battle: &Battle, side: SideId) -> bool {
    battle.turn() >= fog::SEARCH_ENDS
        && battle.active().any(|(_, figure)| !battle.scenario.are_friends(side, figure.side))
        && !battle.active().any(|(id, figure)| {
            figure.side == side
                && battle.kind(id).subclass() == Some(Subclass::Stalker)
                && figure.stance != Stance::Asleep
        })
}

/// The position in `reach` that is nearest the goal by path, unless that is no nearer than now.
pub(super) fn best_step(battle: &Battle, who: FigureId, reach: &Reach, goal: Goal) -> Option<Cell> {
    let from = battle[who].at;
    let field = battle.map().field(battle.footing(who), goal, from);
    reach.cheapest(&field, field.cost(from)?, |_| true).map(|(at, _)| at)
}

impl Umpire<'_> {
    /// Activates each creature that has done nothing yet, in the scenario's order.
    pub fn act_on_instinct(&mut self) {
        let all_hunt = must_all_hunt(self.battle, self.battle.phase().side());
        self.untested = self.battle.ids().map(|id| awaits_instinct(self.battle, id)).collect();
        for who in self.battle.ids() {
            if awaits_instinct(self.battle, who) {
                self.activate(who, all_hunt);
                if self.judge() {
                    return;
                }
            }
        }
    }

    /// One creature's whole activation. It takes its tests for any herd that throws as one.
    fn activate(&mut self, who: FigureId, all_hunt: bool) {
        if self.untested[who.index()] {
            let is_due = |id: &FigureId| {
                self.untested.get(id.index()) == Some(&true) && awaits_instinct(self.battle, *id)
            };
            let testers: SmallVec<[_; 16]> =
                reaction::testers(self.battle, who).filter(is_due).collect();
            testers.iter().for_each(|id| self.untested[id.index()] = false);
            self.take_tests(&testers);
        }
        self.act(who, all_hunt);
    }

    /// Acts on what its tests have left it meaning to do, and again each time that it is diverted.
    fn act(&mut self, who: FigureId, all_hunt: bool) {
        self.figure(who).spent |= Spent::Activated;
        (self.last_killer, self.last_attacker, self.is_diverted) = (None, None, false);
        self.follow_intent(who, all_hunt);
        while std::mem::take(&mut self.is_diverted) {
            self.follow_intent(who, all_hunt);
        }
        if self.last_attacker != Some(who) {
            self.set_exposed(who, false);
        }
        if self.last_killer == Some(who) {
            self.finish_kill(who);
        }
    }

    /// Takes the tests that a creature under orders has cause for. True if it then acted on them.
    pub fn disobeys(&mut self, who: FigureId) -> bool {
        if self.battle[who].squad.is_some() || !lures::any_lures(self.battle) {
            return false;
        }
        self.figure(who).mind.intent = Intent::Habit;
        let disobeys = self.take_tests_on_the_way(who, None);
        if disobeys {
            self.act_against_orders(who);
        }
        disobeys
    }

    /// A commanded creature that takes itself to meat heals as if it had been told to feed.
    pub fn act_against_orders(&mut self, who: FigureId) {
        self.act(who, false);
        if self.battle[who].is_active() && self.battle[who].stance == Stance::Feeding {
            self.heal(who);
        }
    }

    fn follow_intent(&mut self, who: FigureId, all_hunt: bool) {
        if let Some(diversion) = self.diversions.remove(&who) {
            return self.follow_diversion(who, diversion);
        }
        match (self.battle[who].mind.intent, self.impulses.remove(&who)) {
            (Intent::Eat { at }, _) => self.eat(who, at),
            (Intent::Stampede { heading }, _) => self.stampede(who, heading),
            (Intent::Charge { target, .. }, _) => self.charge(who, target),
            (Intent::Leave { .. }, _) => self.leave_the_field(who),
            (Intent::TurnedAbout, _) => self.turn_about(who),
            (Intent::Feed { activations }, _) => {
                self.figure(who).mind.intent = if activations > 1 {
                    Intent::Feed { activations: activations - 1 }
                } else {
                    Intent::Habit
                };
                self.feed(who);
            }
            (Intent::Habit, Some((Response::Halt, _))) => self.take_stance(who, Stance::Halted),
            (Intent::Habit, Some((Response::Hide, _))) => self.hide(who),
            (Intent::Habit, Some((Response::MoveTowards, cause)))
                if self.battle[cause].is_active() =>
            {
                self.move_towards(who, self.battle[cause].base())
            }
            (Intent::Habit, Some((Response::GoToCarcass, _))) => {
                if !self.go_to_carcass(who) {
                    self.hide(who);
                }
            }
            (Intent::Habit, _) => self.follow_habit(who, all_hunt),
        }
    }

    /// Ends a charge after a kill, unless its own target still stands. A meat-eater then feeds.
    fn finish_kill(&mut self, who: FigureId) {
        let intent = match self.battle[who].mind.intent {
            Intent::Charge { target, .. } if self.battle[target].is_in_play() => return,
            Intent::Leave { .. } | Intent::Stampede { .. } | Intent::Eat { .. } => return,
            _ if self.battle.kind(who).is_ferocious() => Intent::Feed { activations: FEEDS_FOR },
            _ => Intent::Habit,
        };
        let mind = &mut self.figure(who).mind;
        (mind.intent, mind.has_killed) = (intent, true);
    }

    /// Clears the intents of the creatures that did not act on instinct in this phase.
    pub fn settle_commanded_creatures(&mut self, side: SideId) {
        for who in self.battle.ids() {
            let figure = self.battle[who];
            if figure.side != side
                || !self.battle.kind(who).is_creature()
                || !figure.is_active()
                || figure.has(Spent::Activated)
                || figure.spent.is_empty() && self.disobeys(who)
            {
                continue;
            }
            self.figure(who).mind.intent = Intent::Habit;
            self.battle.state.provocations.retain(|&(victim, _)| victim != who);
            self.set_exposed(who, figure.has(Spent::Attacked));
            let stance = match (figure.has(Spent::Attacked), figure.has(Spent::Moved)) {
                (true, _) => Stance::Charging,
                (false, true) => Stance::Approaching,
                (false, false) => Stance::Calm,
            };
            self.take_stance(who, stance);
        }
    }

    /// Moves to the position that `choose` picks from the creature's reach. True if it moved.
    pub fn move_to_choice(
        &mut self,
        who: FigureId,
        allowance: Inches,
        choose: impl FnOnce(&Battle, &Reach) -> Option<Cell>,
    ) -> bool {
        let reach = movement::reach(self.battle, who, allowance);
        let path = choose(self.battle, &reach)
            .and_then(|at| reach.route(at))
            .filter(|path| path.heading().is_some());
        path.map(|path| self.travel(who, path, Gait::Chosen)).is_some()
    }

    /// Moves as far towards the goal as it can. True if it moved.
    pub fn head_for(&mut self, who: FigureId, allowance: Inches, goal: Goal) -> bool {
        self.move_to_choice(who, allowance, |battle, reach| best_step(battle, who, reach, goal))
    }
}
