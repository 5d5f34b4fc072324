//! Checks that a script, and its state, could have come from a real scenario.

use super::validate::is_plain;
use super::{
    Action, Condition, Destination, ObjectiveId, Outcome, Scenario, Script, ScriptState, SideId,
    Trigger, When, Zone,
};

impl Scenario {
    pub(super) fn has_valid_script(&self) -> bool {
        let Script { triggers, speeches, finds } = self.script();
        triggers.len() <= Script::MOST_TRIGGERS
            && triggers.iter().all(|trigger| self.is_valid_trigger(trigger))
            && finds.iter().all(|name| is_plain(name))
            && speeches.iter().all(|speech| {
                speech.speaker.iter().chain([&speech.text]).all(|text| is_plain(text))
                    && self.has_figures(&speech.figures)
            })
    }

    pub(super) fn is_valid_script_state(&self, state: &ScriptState) -> bool {
        let script = self.script();
        let is_valid_goal = |(&id, goal)| self.has_figures(&[id]) && self.is_valid_goal(goal);
        state.triggers.len() <= script.triggers.len()
            && state.goals.iter().all(is_valid_goal)
            && state.finds.iter().all(|id| id.index() < script.finds.len())
            && (state.endings.iter()).all(|&(side, ending)| {
                self.is_valid_outcome(Outcome { winner: Some(side), ending })
            })
    }

    pub(super) fn has_objectives(&self, side: SideId, places: &[ObjectiveId]) -> bool {
        let side = self.sides.get(side.index());
        side.is_some_and(|side| places.iter().all(|&it| it.index() < side.objectives.len()))
    }

    fn is_valid_zone(&self, zone: &Zone) -> bool {
        self.holds(zone.area) && is_plain(&zone.name)
    }

    fn is_valid_goal(&self, goal: &Destination) -> bool {
        self.is_valid_zone(&goal.zone)
    }

    fn is_valid_trigger(&self, trigger: &Trigger) -> bool {
        let when = match &trigger.when {
            When::Turn { every, .. } => *every > 0,
            When::Enters { figures, zone, .. } => {
                self.has_figures(figures) && self.is_valid_zone(zone)
            }
            When::Dies { figures, .. } | When::Hurt { figures, .. } | When::Wakes { figures } => {
                self.has_figures(figures)
            }
            When::Sees { figures, side } => self.has_figures(figures) && self.has_side(*side),
            When::Flag { .. } => true,
            When::Achieves { side, places } => self.has_objectives(*side, places),
        };
        let is_valid = |condition: &Condition| match condition {
            Condition::Alive(figures)
            | Condition::Dead(figures)
            | Condition::Inside(figures, _)
            | Condition::Outside(figures, _) => self.has_figures(figures),
            Condition::Flag(_)
            | Condition::NoFlag(_)
            | Condition::FromTurn(_)
            | Condition::UntilTurn(_) => true,
        };
        when && trigger.conditions.iter().all(is_valid)
            && trigger.then.iter().all(|action| self.is_valid_action(action))
    }

    fn is_valid_action(&self, action: &Action) -> bool {
        match action {
            Action::Say(speech) => speech.index() < self.script().speeches.len(),
            Action::SetGround { area, .. } | Action::StartFire(area) => self.holds(*area),
            Action::Spawn { figures, .. } | Action::Wake(figures) => self.has_figures(figures),
            Action::SetGoal(figures, goal) => self.has_figures(figures) && self.is_valid_goal(goal),
            Action::GiveGear { squad, gear, .. } => self.is_valid_kit(&[(*squad, *gear)]),
            Action::AddObjectives(side, places) | Action::DropObjectives(side, places) => {
                self.has_objectives(*side, places)
            }
            Action::SetFlag(_) | Action::ClearFlag(_) => true,
            Action::Find(find) => find.index() < self.script().finds.len(),
            Action::Win(side) | Action::Defeat(side) => self.has_side(*side),
        }
    }
}
