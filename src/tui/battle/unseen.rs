//! The ground that none of the viewer's figures sees.

use crate::engine::grid::{Area, Cell, Terrain};
use crate::engine::view::View;

/// So many figures are asked at a time, which keeps a vast army from holding up a key.
const EYES_AT_A_TIME: usize = 96;

#[derive(Default)]
pub(super) struct Unseen {
    /// The version of the stage, and the window, that were asked about.
    question: Option<(u64, Area)>,
    cells: Vec<Cell>,
    /// The bases of those who have yet to be asked, with the nearest last.
    eyes: Vec<Area>,
    /// It changes whenever the cells do.
    pub version: u64,
}

impl Unseen {
    /// Begins again if the stage or the window has changed, with those nearest to the window.
    pub fn look(&mut self, view: View, version: u64, window: Area) {
        if self.question.replace((version, window)) == self.question {
            return;
        }
        self.version += 1;
        if !view.scenario().fog || view.viewer() != view.side().into() || view.outcome().is_some() {
            return self.cells.clear();
        }
        let middle = Area::from(window.centre());
        self.cells = window.cells().filter(|&at| view.map().terrain(at) != Terrain::Rock).collect();
        self.eyes = view.own().filter(|(_, it)| it.is_active()).map(|(_, it)| it.base()).collect();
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
        let before = self.cells.len();
        self.cells.retain(|&cell| {
            let seer = eyes.iter().position(|&base| view.in_sight(cell.into(), base));
            // Whoever sees one cell is likely to see the next.
            seer.map(|place| eyes.swap(0, place)).is_none()
        });
        self.version += u64::from(self.cells.len() < before);
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().copied()
    }
}
