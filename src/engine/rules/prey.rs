//! The Reaction of Prey, which a hunted herd takes in place of the usual tests.

use super::reaction::nearest_humanoid;
use super::{Umpire, fog};
use crate::engine::dice::{Dice, Pool, Roll, Throw};
use crate::engine::grid::{Cell, Direction};
use crate::engine::model::{Battle, Event, FigureId, Intent, Prey, Response};

/// Nothing, unless the creature is one of the hunted herd.
pub(super) fn rules_for(battle: &Battle, who: FigureId) -> Option<Prey> {
    battle.scenario.prey.filter(|prey| battle.herd(who) == Some(prey.herd))
}

/// Hunters do not lose their nerve at the herd that they are hunting, unless it turns on them.
pub(super) fn is_harmless(battle: &Battle, who: FigureId) -> bool {
    rules_for(battle, who).is_some() && battle[who].mind.fights_for == 0
}

/// It is neither running nor in the middle of a fight.
pub(super) fn is_undecided(battle: &Battle, who: FigureId) -> bool {
    let mind = battle[who].mind;
    rules_for(battle, who).is_some()
        && mind.fights_for == 0
        && !matches!(mind.intent, Intent::Leave { .. })
}

/// The hunter that it has noticed. Once it has fought, it needs no reminding.
pub(super) fn alarmed_by(battle: &Battle, who: FigureId) -> Option<FigureId> {
    let (prey, figure) = (rules_for(battle, who)?, &battle[who]);
    if figure.mind.has_sighted {
        return nearest_humanoid(battle, who, None);
    }
    battle.nearest(figure.base(), Some(prey.alarm.max(prey.alarm_in_cover)), |id, other| {
        let range = if battle.is_in_cover(id) { prey.alarm_in_cover } else { prey.alarm };
        other.side != figure.side
            && other.base().is_within(range, figure.base())
            && fog::perceives(battle, figure.base(), id)
    })
}

pub(super) fn react(battle: &Battle, who: FigureId, dice: &mut dyn Dice) -> (Roll, Response) {
    let roll = dice.throw(Throw::new(Pool::d6(2), "for the Reaction of Prey"));
    let response = match rules_for(battle, who) {
        Some(prey) if roll.total() <= prey.flees_to.into() => Response::Flee,
        Some(prey) if roll.total() <= prey.scatters_to.into() => Response::Scatter,
        _ => Response::Charge,
    };
    (roll, response)
}

/// A cell to run from. Neighbours in the herd's list go three eighths of a circle apart.
pub(super) fn scatters_from(battle: &Battle, who: FigureId) -> Cell {
    let way = Direction::ALL[3 * who.index() % Direction::ALL.len()];
    let (behind, far) =
        (battle[who].base().centre().step(way).step(way).step(way), battle.map().bounds().to);
    Cell::new(behind.x.clamp(0, far.x), behind.y.clamp(0, far.y))
}

impl Umpire<'_> {
    pub fn turn_at_bay(&mut self, who: FigureId, herd: &[FigureId]) {
        let Some(prey) = rules_for(self.battle, who) else { return };
        let roll = self.throw_for(who, Throw::new(prey.fights_for, "for how long the prey fights"));
        self.tell(who, Event::TurnedAtBay { who, roll });
        for &member in herd {
            if is_undecided(self.battle, member) {
                let mind = &mut self.figure(member).mind;
                (mind.fights_for, mind.has_sighted) =
                    (u8::try_from(roll.total()).unwrap_or(u8::MAX), true);
            }
        }
    }

    /// At the start of an activation. While the fight lasts, it finds a new target after a kill.
    pub fn count_down_fight(&mut self, who: FigureId) {
        let mind = self.battle[who].mind;
        let Some(left) = mind.fights_for.checked_sub(1) else { return };
        let intent = match mind.intent {
            Intent::Leave { .. } => mind.intent,
            _ if left == 0 => Intent::Habit,
            Intent::Charge { target, .. } if self.battle[target].is_in_play() => mind.intent,
            _ => nearest_humanoid(self.battle, who, None).map_or(Intent::Habit, Intent::charge),
        };
        let mind = &mut self.figure(who).mind;
        (mind.fights_for, mind.intent) = (left, intent);
    }
}
