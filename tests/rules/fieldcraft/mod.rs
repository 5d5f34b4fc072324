//! Fieldcraft. Most of these begin in the army's phase of turn 1, with the creatures yet to act.

mod commanded;
mod gear;
mod lures;
mod morale;
mod watch;
mod wildfire;

use monster_hunt::engine::model::{Event, Hazard};

use crate::table::Table;

impl Table {
    /// The hazards of the last order, each with whether it hit.
    fn hazards(&self) -> Vec<(Hazard, bool)> {
        let hazard = |event| match event {
            Event::Caught { hazard, hit, .. } => Some((hazard, hit)),
            _ => None,
        };
        self.events().filter_map(hazard).collect()
    }

    /// The names of the things on the table.
    fn things(&self) -> Vec<&str> {
        let name = |(thing, _)| monster_hunt::narrate::thing(self.battle.scenario(), &thing);
        self.umpire().things().map(name).collect()
    }
}
