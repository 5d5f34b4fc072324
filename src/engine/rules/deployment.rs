//! Rearranging figures inside a zone before turn 1.

use super::{Umpire, movement};
use crate::engine::grid::Cell;
use crate::engine::model::{Battle, Event, FigureId, Refusal};

pub(super) fn check(battle: &Battle, who: FigureId, at: Cell) -> Result<(), Refusal> {
    let figure = &battle[who];
    if let Some(vehicle) = figure.carrier() {
        return Err(Refusal::Aboard(vehicle));
    }
    let zone = battle.scenario.side(figure.side).deployment;
    // One that the scenario posts outside the zone stays at its post.
    if !zone.is_some_and(|zone| zone.encloses(figure.base_at(at)) && zone.overlaps(figure.base())) {
        return Err(Refusal::OutsideDeployment);
    }
    movement::check_footprint(battle, who, at, battle.footing(who).set_down())
}

impl Umpire<'_> {
    /// Places a figure. It sees nothing new until deployment ends, or it could be used to scout.
    pub fn deploy(&mut self, who: FigureId, at: Cell) {
        if self.battle.has_room(who, at) {
            let was_at = self.battle[who].at;
            self.set_down(who, at);
            self.lose_sight_of(who, was_at);
            self.tell(who, Event::Placed { who, at });
        } else {
            self.tell(who, Event::Blundered { who });
        }
    }
}
