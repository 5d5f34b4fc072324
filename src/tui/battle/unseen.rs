//! The ground that none of the viewer's figures sees.

use super::playback::Playback;
use crate::engine::grid::{Area, Cell};
use crate::engine::model::Piece;
use crate::engine::view::View;

/// So many figures are asked at a time, which keeps a vast army from holding up a key.
const EYES_AT_A_TIME: usize = 96;

#[derive(Default)]
pub(super) struct Unseen {
    /// The version of the playback, and the window, that were asked about.
    question: Option<(u64, Area)>,
    cells: Vec<Cell>,
    /// The bases of those who have yet to be asked, with the nearest last.
    eyes: Vec<Area>,
}

impl Unseen {
    /// Begins again if the playback or the window has changed, with those nearest to the window.
    /// While events play out, only a change of window counts.
    pub fn look(&mut self, view: View, playback: &Playback) {
        let (window, asked) =
            (playback.viewport.cells(), self.question.filter(|_| playback.is_playing()));
        let version = asked.map_or(playback.version, |(version, _)| version);
        if self.question.replace((version, window)) == self.question {
            return;
        }
        if !view.scenario().fog || playback.side().is_none() || playback.scene.outcome.is_some() {
            return self.cells.clear();
        }
        let middle = Area::from(window.centre());
        self.cells = window.cells().filter(|&at| !view.map().terrain(at).is_solid()).collect();
        self.eyes = playback
            .scene
            .standing()
            .filter(|it| view.scenario().are_friends(view.side(), it.side))
            .map(Piece::base)
            .collect();
        self.eyes.sort_by_key(|base| std::cmp::Reverse(base.gap_squared(middle)));
        self.ask_more(view);
    }

    /// Whether a figure that has yet to be asked might see one of the cells.
    pub fn is_unsure(&self) -> bool {
        !self.eyes.is_empty() && !self.cells.is_empty()
    }

    pub fn ask_more(&mut self, view: View) {
        let mut eyes = self.eyes.split_off(self.eyes.len().saturating_sub(EYES_AT_A_TIME));
        eyes.reverse();
        self.cells.retain(|&cell| {
            let seer = eyes.iter().position(|&base| view.in_sight(cell.into(), base));
            // Whoever sees one cell is likely to see the next.
            seer.map(|place| eyes.swap(0, place)).is_none()
        });
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}
