//! Objectives that are done one by one, added or dropped.

use super::{Umpire, victory};
use crate::engine::dice::Audience;
use crate::engine::model::{Event, Objective, ObjectiveId, Purpose, SideId, Stage, Step};

impl Umpire<'_> {
    /// Marks what has been achieved, and opens what comes after it.
    pub fn advance_objectives(&mut self) {
        for side in self.battle.scenario.side_ids() {
            // What comes after an objective is later in the list, so one pass is enough.
            for place in ObjectiveId::first(self.battle.scenario.side(side).objectives.len()) {
                if self.stage(side, place) == Some(Stage::Later)
                    && self.battle.objectives(side).is_next(place)
                {
                    self.set_stage(side, place, Stage::Open);
                }
                let is_done = |step: Step| {
                    step.stage == Stage::Open
                        && step.purpose != Purpose::Notice
                        && victory::is_achieved(self.battle, side, step.objective)
                };
                if self.battle.objectives(side).step(place).is_some_and(is_done) {
                    self.set_stage(side, place, Stage::Done);
                }
            }
        }
    }

    pub fn add_objectives(&mut self, side: SideId, places: &[ObjectiveId]) {
        for &place in places {
            if matches!(self.stage(side, place), Some(Stage::Hidden | Stage::Dropped)) {
                let is_next = self.battle.objectives(side).is_next(place);
                self.set_stage(side, place, if is_next { Stage::Open } else { Stage::Later });
            }
        }
    }

    pub fn drop_objectives(&mut self, side: SideId, places: &[ObjectiveId]) {
        for &place in places {
            if matches!(self.stage(side, place), Some(Stage::Later | Stage::Open | Stage::Done)) {
                self.set_stage(side, place, Stage::Dropped);
            }
        }
    }

    fn stage(&self, side: SideId, place: ObjectiveId) -> Option<Stage> {
        self.battle.objectives(side).step(place).map(|step| step.stage)
    }

    /// Objectives are no secret. A side has one count of turns held, which each `Hold` begins anew.
    fn set_stage(&mut self, side: SideId, place: ObjectiveId, stage: Stage) {
        let mut open = self.battle.objectives(side).open();
        let ends_a_hold =
            open.any(|it| it.place == place && matches!(it.objective, Objective::Hold { .. }));
        drop(open);
        self.battle.state.script.stages.set(side, place, stage);
        self.log.record(Audience::ALL, Event::Objective { side, place, stage });
        if ends_a_hold && std::mem::take(&mut self.battle.state[side].turns_held) > 0 {
            self.log.record(Audience::ALL, Event::Held { side, turns: 0 });
        }
    }
}
