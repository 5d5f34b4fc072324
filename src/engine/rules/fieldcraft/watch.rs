//! Watching: a shot held for an enemy that comes near in its own phase.

use smallvec::SmallVec;

use super::{is_free_for, may_use_verb};
use crate::engine::grid::{Area, Direction, Inches};
use crate::engine::model::{
    Aim, Attack, AttackId, Battle, Delivery, Event, FigureId, Refusal, SideId, Spent, Stance,
    Subclass, Task, Verb,
};
use crate::engine::rules::fire::{self, Stand};
use crate::engine::rules::{Umpire, fog};

/// The weapon with which the figure would watch, and its short range.
pub fn weapon(battle: &Battle, who: FigureId) -> Option<(AttackId, &Attack, Inches)> {
    battle.kind(who).numbered_attacks().find_map(|(id, attack)| match attack.delivery {
        Delivery::Aimed { short, .. } => Some((id, attack, short)),
        _ => None,
    })
}

pub fn check(battle: &Battle, who: FigureId) -> Result<(), Refusal> {
    may_use_verb(battle, who, Verb::Watch)?;
    weapon(battle, who).ok_or(Refusal::NoSuchAttack)?;
    is_free_for(battle, who, Task::Watching)?;
    match battle[who].spent.is_empty() {
        _ if battle[who].field.watch.is_some() => Err(Refusal::Watching),
        true => Ok(()),
        false => Err(Refusal::WatchAfterMove),
    }
}

/// Whether a figure that watched this way would fire at an enemy on `base`.
pub fn covers(battle: &Battle, who: FigureId, way: Direction, base: Area) -> bool {
    let post = battle[who].base();
    weapon(battle, who).is_some_and(|(_, _, short)| post.is_within(short, base))
        && !post.touches(base)
        && way.has_in_quarter(post.vector_to(base))
        && fog::in_sight(battle, post, base)
}

/// The figures on watch that could harm this one, as it moves in its own phase.
pub(in crate::engine::rules) fn watchers_of(
    battle: &Battle,
    mover: FigureId,
) -> SmallVec<[(FigureId, Direction); 16]> {
    let figure = &battle[mover];
    let is_grazing =
        battle.kind(mover).subclass() == Some(Subclass::Grazer) && figure.stance == Stance::Calm;
    if is_grazing || figure.side != battle.phase().side() {
        return SmallVec::new();
    }
    let on_watch = battle.active().filter_map(|(id, other)| {
        let way = other.field.watch.filter(|_| battle.are_enemies(figure, other))?;
        fire::can_harm(battle, id, weapon(battle, id)?.1, mover).then_some((id, way))
    });
    on_watch.collect()
}

impl Umpire<'_> {
    pub(in crate::engine::rules) fn watch(&mut self, who: FigureId, direction: Direction) {
        self.take_task(who, Task::Watching);
        self.figure(who).field.watch = Some(direction);
        self.tell(who, Event::OnWatch { who, direction });
    }

    pub(in crate::engine::rules) fn end_watch(&mut self, who: FigureId) {
        if self.figure(who).field.watch.take().is_some() {
            self.tell(who, Event::OffWatch { who });
        }
    }

    pub(in crate::engine::rules) fn end_watches(&mut self, side: SideId) {
        for who in self.battle.ids() {
            if self.battle[who].side == side {
                self.end_watch(who);
            }
        }
    }

    /// Each who covers the mover fires once, until it falls. It costs nothing of their next turn,
    /// and cover is no help to what is moving.
    pub(in crate::engine::rules) fn fire_from_watch(&mut self, mover: FigureId) {
        let movers_deeds = (self.last_attacker, self.last_killer);
        for (who, way) in watchers_of(self.battle, mover) {
            let battle = &*self.battle;
            if battle[mover].is_active()
                && battle[mover].is_seen_by(battle[who].side)
                && covers(battle, who, way, battle[mover].base())
                && let Some((attack, ..)) = weapon(battle, who)
                && let Ok(aim) =
                    fire::aim(battle, who, Stand::now(battle, who), mover, Some(attack))
            {
                self.deliver(who, mover, attack, Aim { cover: false, ..aim });
                self.discard_if_spent(who, attack);
                self.end_watch(who);
                self.figure(who).field.has_fired = true;
                if !self.battle[who].has(Spent::Attacked) {
                    self.figure(who).attacks_made = 0;
                }
            }
        }
        (self.last_attacker, self.last_killer) = movers_deeds;
    }
}
