//! All that has happened, and how much of it each viewer has been shown.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::CachedText;
use crate::engine::dice::Audience;
use crate::engine::model::{Battle, Event, InvalidState, Record, Scenario, SideId};
use crate::engine::view::{Scene, Viewer};

/// The record of a battle. Cloning it costs no more at turn 200 than at turn 1.
///
/// A *place* counts the records before it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct History {
    /// The table before the first record: as the umpire saw it, and then as each side did.
    openings: Arc<CachedText<Vec<Scene>>>,
    finished_turns: Arc<Vec<Arc<CachedText<Vec<Record>>>>>,
    this_turn: Vec<Record>,
    /// The place at which each finished turn ends.
    #[serde(skip)]
    ends: Arc<Vec<usize>>,
}

/// The umpire, then each side.
pub(super) fn viewers(scenario: &Scenario) -> impl Iterator<Item = Viewer> + use<> {
    [Viewer::Umpire].into_iter().chain(scenario.side_ids().map(Viewer::Side))
}

/// The viewer's place among [`viewers`].
pub(super) const fn slot(viewer: Viewer) -> usize {
    match viewer {
        Viewer::Umpire => 0,
        Viewer::Side(SideId(side)) => side as usize + 1,
    }
}

impl History {
    pub(super) fn opening_on(battle: &Battle) -> Self {
        let scenes = viewers(battle.scenario()).map(|viewer| Scene::of(battle.view(viewer)));
        Self {
            openings: Arc::new(CachedText::new(scenes.collect())),
            finished_turns: Arc::default(),
            this_turn: Vec::new(),
            ends: Arc::default(),
        }
    }

    /// The table as the viewer saw it before the first record that is kept.
    pub fn opening(&self, viewer: Viewer) -> &Scene {
        &self.openings[slot(viewer)]
    }

    /// The place after the last record.
    pub fn end(&self) -> usize {
        self.start_of(self.ends.len()) + self.this_turn.len()
    }

    fn start_of(&self, turn: usize) -> usize {
        turn.checked_sub(1).map_or(0, |before| self.ends[before])
    }

    /// The start of the turn that holds this place.
    pub(super) fn turn_around(&self, place: usize) -> usize {
        self.start_of(self.ends.partition_point(|&end| end <= place))
    }

    /// Every record from this place on, whoever saw it.
    pub fn records(&self, from: usize) -> impl Iterator<Item = &Record> + Clone {
        let turn = self.ends.partition_point(|&end| end <= from);
        let finished = self.finished_turns[turn..].iter().map(|turn| turn.as_slice());
        finished.chain([self.this_turn.as_slice()]).flatten().skip(from - self.start_of(turn))
    }

    /// What the viewer was told from this place on.
    pub fn told(&self, viewer: Viewer, from: usize) -> impl Iterator<Item = &Event> + Clone {
        let viewer = Audience::from(viewer);
        self.records(from).filter(move |record| record.0.meets(viewer)).map(|record| &record.1)
    }

    pub(super) fn told_within(
        &self,
        viewer: Viewer,
        places: Range<usize>,
    ) -> impl Iterator<Item = &Event> {
        let records = self.records(places.start).take(places.len());
        records.filter(move |record| record.0.meets(viewer.into())).map(|record| &record.1)
    }

    /// The table as the viewer saw it at this place.
    pub(super) fn scene_at(&self, viewer: Viewer, place: usize) -> Scene {
        let mut scene = self.opening(viewer).clone();
        self.told_within(viewer, 0..place).for_each(|event| scene.apply(event));
        scene
    }

    pub(super) fn extend(&mut self, records: &[Record]) {
        for &record in records {
            if let Event::TurnBegan { .. } = record.1 {
                let (end, turn) = (self.end(), std::mem::take(&mut self.this_turn));
                Arc::make_mut(&mut self.ends).push(end);
                Arc::make_mut(&mut self.finished_turns).push(Arc::new(CachedText::new(turn)));
            }
            self.this_turn.push(record);
        }
    }

    /// Takes back this turn's records from this place on.
    pub(super) fn truncate(&mut self, place: usize) {
        self.this_turn.truncate(place.saturating_sub(self.start_of(self.ends.len())));
    }

    /// Lets the oldest turns go, until about this many bytes less would be written or nothing is
    /// left. Returns the number of records lost.
    pub(super) fn forget(&mut self, scenario: &Scenario, bytes: usize) -> usize {
        let mut freed = 0;
        let is_needed = |turn: &&Arc<CachedText<Vec<Record>>>| {
            let is_needed = freed < bytes;
            freed += turn.written_size();
            is_needed
        };
        let turns = self.finished_turns.iter().take_while(is_needed).count();
        let lost = if turns == 0 { self.end() } else { self.start_of(turns) };
        let openings = viewers(scenario).map(|viewer| self.scene_at(viewer, lost)).collect();
        self.openings = Arc::new(CachedText::new(openings));
        Arc::make_mut(&mut self.finished_turns).drain(..turns);
        if turns == 0 {
            self.this_turn.clear();
        }
        self.count_turns();
        lost
    }

    fn count_turns(&mut self) {
        let ends = self.finished_turns.iter().scan(0, |end, turn| {
            *end += turn.len();
            Some(*end)
        });
        self.ends = Arc::new(ends.collect());
    }

    /// Takes up a history that was read from a save.
    pub(super) fn restore(mut self, scenario: &Scenario) -> Result<Self, InvalidState> {
        self.count_turns();
        if self.openings.len() != viewers(scenario).count()
            || !self.openings.iter().all(|scene| scene.fits(scenario))
        {
            return Err(InvalidState(
                "the opening of its history does not fit its scenario".into(),
            ));
        }
        let unsound = self.records(0).position(|record| !scenario.is_valid_event(&record.1));
        match unsound {
            Some(place) => {
                Err(InvalidState(format!("event {} of its history points nowhere", place + 1)))
            }
            None => Ok(self),
        }
    }
}

/// How far one viewer has been shown the history, and the table as they last saw it.
#[derive(Clone, Debug)]
pub(super) struct Bookmark {
    pub place: usize,
    pub scene: Arc<Scene>,
}

impl Bookmark {
    pub fn at(history: &History, viewer: Viewer, place: usize) -> Self {
        Self { place, scene: Arc::new(history.scene_at(viewer, place)) }
    }
}
