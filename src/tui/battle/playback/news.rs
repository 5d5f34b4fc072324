//! Events put into words, which for a vast battle is work for another thread.

use std::sync::Arc;

use super::Playback;
use crate::engine::model::{Event, Scenario};
use crate::engine::view::{Scene, Viewer};
use crate::narrate::{self, Detail, Entry};

/// Events that are yet to be worded, with all that it takes.
pub(in crate::tui::battle) struct News {
    scenario: Arc<Scenario>,
    viewer: Viewer,
    before: Scene,
    gives_cells: bool,
    events: Vec<Event>,
}

/// Events, and the lines that each log has for them, in the order of [`Detail::ALL`].
pub(in crate::tui::battle) struct WordedNews {
    pub events: Vec<Event>,
    pub(super) entries: [Vec<Entry>; 2],
}

impl Playback {
    /// Takes up the next events, and skips any that are still showing.
    pub fn news(&mut self, events: Vec<Event>) -> News {
        self.skip();
        let (scenario, before) = (Arc::clone(&self.scenario), self.scene.clone());
        News { scenario, viewer: self.viewer, before, gives_cells: self.gives_cells, events }
    }
}

impl News {
    /// Whether the wording would hold up a key.
    pub const fn is_long(&self) -> bool {
        self.events.len() > 300
    }

    pub fn worded(self) -> WordedNews {
        let Self { scenario, viewer, before, gives_cells, events } = self;
        let mut entries = Detail::ALL.map(|it| it.tell(&scenario, viewer, &before, &events));
        if let (true, [_, dice]) = (gives_cells, &mut entries) {
            narrate::add_cells(dice, &scenario, viewer, &before, &events);
        }
        WordedNews { events, entries }
    }
}
