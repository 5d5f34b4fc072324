//! Fieldcraft: our own layer on the printed rules, which lets a player use what animals are.
//!
//! The printed chapters call in here at a few points. In a scenario without fieldcraft none of
//! those calls changes anything or throws a die.

pub mod gear;
pub mod lures;
pub mod meat;
pub mod noise;
pub mod senses;
pub mod stampede;
pub mod watch;
pub mod wildfire;

use super::Umpire;
use super::harm::Blow;
use crate::engine::dice::{Pool, Roll};

use crate::engine::model::{
    Battle, Cause, Effect, Event, FigureId, Hazard, Refusal, SideId, Spent, Task, Thing, Verb,
};

/// Whether the figure could give up its attack for this order.
fn may_use_verb(battle: &Battle, who: FigureId, verb: Verb) -> Result<(), Refusal> {
    let is_for_creatures = verb.is_for_creatures();
    if !battle.scenario.allows(verb) {
        Err(Refusal::NotInThisBattle)
    } else if battle.kind(who).is_creature() != is_for_creatures {
        Err(if is_for_creatures { Refusal::NotACreature } else { Refusal::NotAUnit })
    } else if let Some(vehicle) = battle[who].carrier() {
        Err(Refusal::Aboard(vehicle))
    } else if battle[who].has(Spent::Attacked) {
        Err(Refusal::AlreadyAttacked)
    } else {
        Ok(())
    }
}

/// Whether the figure's squad has done nothing in this turn that rules out `task`.
#[inline]
pub(super) fn is_free_for(battle: &Battle, who: FigureId, task: Task) -> Result<(), Refusal> {
    match battle[who].squad.and_then(|squad| battle[squad].task) {
        Some(done) if done != task || done == Task::UsingGear => Err(Refusal::SquadBusy(done)),
        _ => Ok(()),
    }
}

impl Umpire<'_> {
    /// Hands out the gear, and sets out the scenario's meat, traps and fires.
    pub(super) fn open_field(&mut self) {
        let Some(fieldcraft) = self.battle.scenario.fieldcraft.clone() else { return };
        self.battle.state.land.kit = fieldcraft.kit;
        for (at, turns) in fieldcraft.meat {
            self.lay(Thing { at, effect: Effect::Meat { turns }, gear: None }, None);
        }
        for (at, gear) in fieldcraft.traps {
            for &effect in &fieldcraft.gear[gear.index()].effects {
                self.lay(Thing { at, effect, gear: Some((gear, SideId(0))) }, None);
            }
        }
        self.ignite(fieldcraft.fires);
    }

    pub(super) fn begin_field_turn(&mut self) {
        for figure in &mut self.battle.state.figures {
            let field = &mut figure.field;
            (field.tested, field.has_fired, field.keeps_off, field.moved) = Default::default();
        }
        self.battle.state.squads.iter_mut().for_each(|squad| squad.task = None);
    }

    /// After the creatures have acted: meals go down, old noises fade, and dynamite goes off.
    pub(super) fn settle_field(&mut self) {
        let turn = self.battle.turn();
        self.finish_meals();
        self.battle.state.land.noises.retain(|noise| noise.turn == turn);
        self.burn_down_gear();
    }

    /// After a side's squads have acted, those who held their fire can hide again.
    pub(super) fn settle_squads(&mut self, side: SideId) {
        for who in self.battle.ids() {
            let figure = &self.battle[who];
            let has_fired = figure.has(Spent::Attacked) || figure.field.has_fired;
            if figure.side == side && figure.squad.is_some() && !has_fired {
                self.set_exposed(who, false);
            }
        }
    }

    pub(super) fn take_task(&mut self, who: FigureId, task: Task) {
        if let Some(squad) =
            self.battle[who].squad.filter(|_| self.battle.scenario.has_fieldcraft())
        {
            self.battle.state[squad].task = Some(task);
        }
    }

    /// Lands a hazard's damage on a figure, with no throw to hit.
    fn catch(&mut self, who: FigureId, hazard: Hazard, damage: Pool, by: Option<FigureId>) {
        if self.battle[who].is_active() {
            self.tell(who, Event::Caught { who, hazard, roll: Roll::default(), hit: true });
            self.shake(who, Cause::Attacked);
            self.land(Blow::plain(by, damage), who);
        }
    }
}
