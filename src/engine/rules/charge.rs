//! Charging, bluffing, and fighting whatever is in reach.

use super::fieldcraft::senses;
use super::fire::{self, Stand};
use super::instinct::best_step;
use super::reaction::{is_humanoid, is_in_front};
use super::{Umpire, fog, movement, travel};
use crate::engine::dice::{Pool, Throw};
use crate::engine::grid::{Cell, Goal, Inches, Path, Reach};
use crate::engine::model::{
    Attribute, Battle, Delivery, Event, FigureId, Gait, Intent, Spent, Stance,
};

/// A failed bluff pulls up this many steps before contact.
const PULLS_UP: usize = 1;

pub(super) fn envelops(battle: &Battle, who: FigureId) -> bool {
    battle.kind(who).trample().is_some_and(|(_, attack)| attack.delivery == Delivery::Envelop)
}

/// Where a creature must get to in order to attack `target`.
pub(super) fn goal_for(battle: &Battle, who: FigureId, target: FigureId) -> Goal {
    let base = battle[target].base();
    if envelops(battle, who) && battle.is_live_enemy(&battle[who], &battle[target]) {
        Goal::On(base)
    } else {
        Goal::beside(base)
    }
}

pub(super) fn has_path_to(battle: &Battle, who: FigureId, target: FigureId) -> bool {
    battle.ground(who).leads_to(battle[who].at, goal_for(battle, who, target))
}

/// Where in its reach it would attack `target` from. An enveloper covers as many as it can.
pub(super) fn attack_spot(
    battle: &Battle,
    who: FigureId,
    reach: &Reach,
    target: FigureId,
) -> Option<Cell> {
    let (figure, base) = (&battle[who], battle[target].base());
    if goal_for(battle, who, target) != Goal::On(base) {
        return movement::contact_spot(battle, who, reach, base);
    }
    let covered = |at: Cell| {
        battle
            .near(figure.base_at(at), Inches(0))
            .filter(|(_, other)| battle.are_enemies(figure, other))
            .count()
    };
    battle
        .ground(who)
        .positions_on(base)
        .cells()
        .filter(|&at| reach.contains(at))
        .max_by_key(|&at| covered(at))
}

/// The target of this activation's charge, the path, and whether that ends in contact.
fn plan_charge(battle: &Battle, who: FigureId, target: FigureId) -> (FigureId, Path, bool) {
    let (figure, kind) = (&battle[who], battle.kind(who));
    let stand_still = Path::at(figure.at);
    if figure.base().touches(battle[target].base())
        && (!envelops(battle, who) || figure.has(Spent::Moved))
    {
        return (target, stand_still, true);
    }
    let reach = movement::reach(battle, who, battle.fast_pace(who));
    let spot_for = |target| attack_spot(battle, who, &reach, target).map(|at| (target, at));
    let is_single_minded = kind.trample().is_some() || kind.has(Attribute::Implacable);
    let another = || {
        let range = Some(Inches(battle.fast_pace(who).0 + 1));
        battle
            .nearest(figure.base(), range, |id, other| {
                battle.is_live_enemy(figure, other)
                    && may_charge(battle, who, id)
                    && !senses::is_hidden_from(battle, id, other.base(), who)
                    && spot_for(id).is_some()
            })
            .and_then(spot_for)
    };
    match spot_for(target).or_else(|| (!is_single_minded).then(another)?) {
        Some((target, at)) => (target, reach.route(at).unwrap_or(stand_still), true),
        None => {
            let nearer = best_step(battle, who, &reach, goal_for(battle, who, target));
            (target, nearer.and_then(|at| reach.route(at)).unwrap_or(stand_still), false)
        }
    }
}

/// The nearest humanoid that some path leads to.
pub(super) fn nearest_reachable(
    battle: &Battle,
    who: FigureId,
    range: Option<Inches>,
) -> Option<FigureId> {
    battle.nearest(battle[who].base(), range, |id, other| {
        is_humanoid(battle, who, other) && has_path_to(battle, who, id)
    })
}

/// Whether it may charge that way: poor sight charges only to its front.
fn may_charge(battle: &Battle, who: FigureId, target: FigureId) -> bool {
    !battle.kind(who).has(Attribute::PoorSight) || is_in_front(battle, who, target)
}

/// Whether a path leads to the target, or it can be attacked from here.
fn can_get_at(battle: &Battle, who: FigureId, target: FigureId) -> bool {
    battle[target].is_active()
        && (has_path_to(battle, who, target) || can_attack(battle, who, target))
}

pub(super) fn can_get_at_anyone(battle: &Battle, who: FigureId) -> bool {
    battle
        .active()
        .any(|(id, other)| is_humanoid(battle, who, other) && can_get_at(battle, who, id))
}

/// The target, if it can still be charged, or else the nearest humanoid that can.
fn review_target(battle: &Battle, who: FigureId, target: FigureId) -> Option<FigureId> {
    let suits = |id| may_charge(battle, who, id) && can_get_at(battle, who, id);
    let (base, has_poor_sight) = (battle[who].base(), battle.kind(who).has(Attribute::PoorSight));
    Some(target).filter(|&id| suits(id)).or_else(|| {
        battle.nearest(base, None, |id, other| {
            is_humanoid(battle, who, other)
                && !senses::is_hidden_from(battle, id, other.base(), who)
                && suits(id)
                && (!has_poor_sight || fog::perceives(battle, base, id))
        })
    })
}

impl Umpire<'_> {
    pub fn charge(&mut self, who: FigureId, target: FigureId) {
        let battle = &*self.battle;
        let Some(target) = review_target(battle, who, target) else {
            return self.break_off_charge(who, target);
        };
        let was_in_earnest =
            matches!(battle[who].mind.intent, Intent::Charge { in_earnest: true, .. });
        let (target, path, makes_contact) = plan_charge(battle, who, target);
        self.figure(who).mind.intent =
            Intent::Charge { target, in_earnest: was_in_earnest || makes_contact };
        self.take_stance(who, Stance::Charging);
        if makes_contact && !was_in_earnest && self.is_only_bluffing(who, target, path) {
            return;
        }
        self.travel(who, path, Gait::Chosen);
        self.fight(who, Some(target));
    }

    /// With nobody to charge, it turns to those behind it, goes on to its goal, or waits.
    fn break_off_charge(&mut self, who: FigureId, target: FigureId) {
        if can_get_at(self.battle, who, target) || can_get_at_anyone(self.battle, who) {
            return self.turn_about(who);
        }
        self.figure(who).mind.intent = Intent::Habit;
        if !self.battle[target].is_active() {
            self.take_stance(who, Stance::Halted);
        } else if !self.pursue_goal(who) {
            self.figure(who).mind.quarry = Some(target);
            self.wait_out_of_sight(who);
        }
    }

    /// Turns a beast with poor sight about, to charge whatever it then finds to its front.
    pub fn turn_about(&mut self, who: FigureId) {
        self.figure(who).mind.intent = Intent::TurnedAbout;
        self.tell(who, Event::TurnedAbout { who });
        self.face(who, self.battle[who].facing.opposite());
        self.take_stance(who, Stance::Halted);
    }

    /// Makes a bluffer's throw, if its target stands its ground. True if it pulled up.
    fn is_only_bluffing(&mut self, who: FigureId, target: FigureId, path: Path) -> bool {
        let battle = &*self.battle;
        if !battle.kind(who).has(Attribute::BluffCharge) || battle.is_panicking(target) {
            return false;
        }
        let rep = battle[who].rep;
        let roll = self
            .throw_for(who, Throw::new(Pool::d6(1), "to press the charge home").passing_on(rep.0));
        let pressed_home = roll.passes(rep.0) > 0;
        if !pressed_home {
            let steps = path.steps().len().saturating_sub(PULLS_UP);
            let (short, _) = path.split(travel::last_stop(self.battle, who, &path, steps));
            self.travel(who, short, Gait::Chosen);
        }
        self.tell(who, Event::Bluffed { who, roll, rep, pressed_home });
        if !pressed_home && !self.is_diverted {
            self.start_retreat(who, target);
            self.take_stance(who, Stance::Retreating);
        }
        !pressed_home
    }

    /// Makes all its attacks: on `target` if it can, or else on the nearest enemy in range.
    pub fn fight(&mut self, who: FigureId, target: Option<FigureId>) {
        while !self.is_diverted
            && self.battle[who].is_active()
            && fire::may_attack(self.battle, who).is_ok()
        {
            let (battle, figure) = (&*self.battle, &self.battle[who]);
            let nearest = || {
                battle.nearest(
                    figure.base(),
                    Some(battle.kind(who).longest_range()),
                    |id, other| {
                        battle.is_live_enemy(figure, other)
                            && (figure.stance != Stance::Charging || may_charge(battle, who, id))
                            && can_attack(battle, who, id)
                    },
                )
            };
            let Some(victim) = target
                .filter(|&id| battle[id].is_active() && can_attack(battle, who, id))
                .or_else(nearest)
            else {
                return;
            };
            let Ok(aim) = fire::aim(battle, who, Stand::now(battle, who), victim, None) else {
                return;
            };
            self.attack(who, victim, aim);
        }
    }
}

fn can_attack(battle: &Battle, who: FigureId, target: FigureId) -> bool {
    fire::aim(battle, who, Stand::now(battle, who), target, None).is_ok()
}
