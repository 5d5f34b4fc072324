//! How the player stands with the scenario's medals.

use super::Seat;
use super::history::slot;
use crate::engine::model::{Medal, Turn};
use crate::engine::rules::medals::MedalJudge;
use crate::engine::view::Viewer;
use crate::narrate::{self, Citation};

impl Seat {
    /// The medals by what the viewer has been shown, and once the battle is over, by all that
    /// happened. There are none for another side, or if the first turns have been forgotten.
    pub fn medals(&self) -> Vec<Citation> {
        let (game, scenario) = (&self.game, self.scenario());
        let is_for_viewer = self.viewer == Viewer::Umpire
            || scenario.alliance(Medal::SIDE).any(|side| self.viewer == side.into());
        let is_whole = game.history.opening(Viewer::Umpire).turn == Turn(1);
        if scenario.medals.is_empty() || !is_for_viewer || !is_whole {
            return Vec::new();
        }
        let (viewer, end) = match game.battle.outcome() {
            Some(_) => (Viewer::Umpire, game.history.end()),
            None => (self.viewer, game.bookmarks[slot(self.viewer)].place),
        };
        let mut judge = MedalJudge::new(scenario);
        game.history.told_within(viewer, 0..end).for_each(|event| judge.note(event));
        narrate::medals_judged(scenario, &judge)
    }
}
