//! Watching a recorded battle. No rule is consulted, so no later change to one can make it drift.

use std::sync::Arc;

use super::{Seat, Waiting};
use crate::engine::model::{Event, Scenario, Turn};
use crate::engine::view::{Scene, Viewer};
use crate::narrate::Story;

/// One viewer's record of a battle, and a position in it.
#[derive(Clone, Debug)]
pub struct Replay {
    scenario: Arc<Scenario>,
    viewer: Viewer,
    events: Arc<[Event]>,
    /// The position at which each turn begins, and the table there.
    turns: Arc<[(usize, Scene)]>,
    position: usize,
    scene: Scene,
}

impl Seat {
    /// Whose eyes the battle may be replayed through: anyone's once it is over, and until then only
    /// those of the player at the screen.
    pub fn replay_viewers(&self) -> Vec<Viewer> {
        match self.waiting() {
            Waiting::Over(_) => super::history::viewers(self.scenario()).collect(),
            _ => vec![self.viewer],
        }
    }

    /// Through the eyes of the first of [`Seat::replay_viewers`].
    pub fn replay(&self) -> Replay {
        self.replay_of(self.replay_viewers()[0])
    }

    /// Nothing, unless the viewer is one of [`Seat::replay_viewers`].
    pub fn replay_as(&self, viewer: Viewer) -> Option<Replay> {
        self.replay_viewers().contains(&viewer).then(|| self.replay_of(viewer))
    }

    fn replay_of(&self, viewer: Viewer) -> Replay {
        let events: Vec<_> = self.game.history.told(viewer, 0).copied().collect();
        let opening = self.game.history.opening(viewer);
        let (mut scene, mut turns) = (opening.clone(), vec![(0, opening.clone())]);
        for (place, event) in events.iter().enumerate() {
            let turn = scene.turn;
            scene.apply(event);
            // A damaged record could name more turns than there is memory to keep scenes for.
            if turn < scene.turn && turns.len() < usize::from(Scenario::MOST_TURNS.0) {
                turns.push((place + 1, scene.clone()));
            }
        }
        let scenario = self.game.battle.view(viewer).known_scenario();
        let (events, turns) = (events.into(), turns.into());
        Replay { scenario, viewer, events, turns, position: 0, scene: opening.clone() }
    }
}

impl Replay {
    pub const fn scenario(&self) -> &Arc<Scenario> {
        &self.scenario
    }

    pub const fn viewer(&self) -> Viewer {
        self.viewer
    }

    /// The table after the events played so far.
    pub const fn scene(&self) -> &Scene {
        &self.scene
    }

    /// All that the viewer was told.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// How the whole battle went, told for this reader.
    pub fn story(&self, reader: Viewer) -> Story {
        Story::of(&self.scenario, reader, &self.turns[0].1, self.events.iter().copied())
    }

    /// How many of the events have been played.
    pub const fn position(&self) -> usize {
        self.position
    }

    pub fn is_at_end(&self) -> bool {
        self.position == self.events.len()
    }

    /// The first turn that is kept, which is turn 1 unless the save was too large, and the last.
    pub fn turns(&self) -> (Turn, Turn) {
        (self.turns[0].1.turn, self.turns[self.turns.len() - 1].1.turn)
    }

    /// Plays one event.
    pub fn next_event(&mut self) -> Option<Event> {
        let event = *self.events.get(self.position)?;
        self.scene.apply(&event);
        self.position += 1;
        Some(event)
    }

    /// Plays one deed, such as a shot or a run of moves, and returns all that came of it.
    pub fn step(&mut self) -> &[Event] {
        let start = self.position;
        let mut later = (start + 1..self.events.len()).filter(|&it| self.begins_a_deed(it));
        let next = later.find(|&place| !(self.is_a_move(start) && self.is_a_move(place)));
        self.seek(next.unwrap_or(usize::MAX));
        &self.events[start..self.position]
    }

    /// Takes back one deed.
    pub fn back(&mut self) {
        let mut earlier = (0..self.position).rev().filter(|&it| self.begins_a_deed(it));
        let last = earlier.next().unwrap_or(0);
        let run = earlier.take_while(|&place| self.is_a_move(last) && self.is_a_move(place));
        self.seek(run.last().unwrap_or(last));
    }

    /// Trampling is part of the move.
    fn begins_a_deed(&self, place: usize) -> bool {
        let event = &self.events[place];
        begins_a_deed(event) && event.trample(self.scenario()).is_none()
    }

    fn is_a_move(&self, place: usize) -> bool {
        matches!(self.events.get(place), Some(Event::Moved { .. }))
    }

    /// To the start of this turn, or of the nearest that there is.
    pub fn jump_to(&mut self, turn: Turn) {
        let later = self.turns.partition_point(|(_, scene)| scene.turn <= turn);
        self.seek(self.turns[later.saturating_sub(1)].0);
    }

    /// To just after this many events, or to the end.
    pub fn seek(&mut self, position: usize) {
        let position = position.min(self.events.len());
        let (start, scene) = &self.turns[self.turns.partition_point(|it| it.0 <= position) - 1];
        if !(*start..=position).contains(&self.position) {
            (self.position, self.scene) = (*start, scene.clone());
        }
        while self.position < position {
            self.next_event();
        }
    }
}

const fn begins_a_deed(event: &Event) -> bool {
    matches!(
        event,
        Event::PhaseBegan { .. }
            | Event::Moved { .. }
            | Event::Attacked { .. }
            | Event::AttackedUnseen { .. }
            | Event::ShellFired { .. }
            | Event::Boarded { .. }
            | Event::GotOut { .. }
            | Event::MoraleChecked { .. }
            | Event::RallyTried { .. }
            | Event::Reacted { .. }
    )
}
