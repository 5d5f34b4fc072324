//! Copies from which all that a viewer does not know has been removed, for front ends to read.

use std::sync::Arc;

use super::{View, Viewer};
use crate::engine::dice::Audience;
use crate::engine::grid::{Cell, Direction};
use crate::engine::model::{Battle, FigureId, Scenario, Start, Turn};

impl View<'_> {
    /// The scenario without its events, and without where, when and how strong the other sides'
    /// figures begin, unless they are announced.
    pub fn known_scenario(self) -> Arc<Scenario> {
        let mut scenario = Arc::clone(self.scenario());
        if let Viewer::Side(side) = self.viewer {
            let Scenario { figures, script, .. } = Arc::make_mut(&mut scenario);
            script.iter_mut().for_each(|script| script.hide_from(side));
            for (id, it) in FigureId::first(figures.len()).zip(figures) {
                if self.scenario().are_friends(side, it.side) && !it.in_reserve
                    || self.scenario().announces(id, Turn(1))
                {
                    continue;
                }
                (it.start, it.facing) = (Start::At(Cell::default()), Direction::default());
                (it.arrives, it.asleep) = (Turn(1), false);
                (it.hp, it.wounds, it.dv, it.rep) = (None, None, None, None);
            }
        }
        scenario
    }

    /// A battle on that scenario, of which this viewer's view is the same as of the real one.
    pub fn known_battle(self, scenario: &Arc<Scenario>) -> Battle {
        let whole = Battle { scenario: Arc::clone(scenario), ..self.battle.clone() };
        let mut known = whole.view(self.viewer).imagine();
        for id in known.ids().filter(|&id| self.figure(id).is_none()) {
            known.state[id].seen_by = Audience::NOBODY;
        }
        known.noises = Some(self.heard().into());
        known
    }
}
