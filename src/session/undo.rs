//! Taking orders back, as far as the last throw or discovery.

use std::sync::Arc;

use itertools::Itertools;

use super::game::Game;
use super::history::{Bookmark, slot, viewers};
use super::scouting::has_scouted;
use super::{Seat, Waiting};
use crate::engine::dice::Seeded;
use crate::engine::model::{Battle, Event, Hazard, Log, Order, Phase, Record};
use crate::engine::view::{Scene, Viewer};

/// Why there is nothing to undo or redo.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, thiserror::Error)]
pub enum NoUndo {
    #[default]
    #[error("there is nothing to undo")]
    NothingDone,
    #[error("there is nothing to redo")]
    NothingUndone,
    #[error("dice have been thrown, and a throw cannot be taken back")]
    Thrown,
    #[error("that order found something hidden, so it cannot be taken back")]
    Discovered,
    #[error(
        "that order could have found something hidden, so against a person it cannot be taken back"
    )]
    Scouted,
    #[error("an order that is waiting for dice cannot be taken back")]
    Waiting,
}

/// The steps since the last one that cannot be taken back. None of them threw a die, so playing
/// them again from `base` always gives the same battle.
#[derive(Clone, Debug, Default)]
pub(super) struct Trail {
    /// The battle before the first step, and its place in the history.
    base: Option<(Arc<Battle>, usize)>,
    done: Vec<Arc<[Order]>>,
    undone: Vec<Arc<[Order]>>,
    barrier: NoUndo,
}

impl Trail {
    pub fn cut_by(barrier: NoUndo) -> Self {
        Self { barrier, ..Self::default() }
    }

    pub fn push(&mut self, before: Arc<Battle>, place: usize, orders: Vec<Order>) {
        self.base.get_or_insert((before, place));
        self.done.push(orders.into());
        self.undone.clear();
    }
}

impl Seat {
    pub fn can_undo(&self) -> Result<(), NoUndo> {
        self.game.can_undo(self.viewer)
    }

    pub fn can_redo(&self) -> Result<(), NoUndo> {
        self.game.can_redo(self.viewer)
    }

    /// Takes back the last command, and returns its orders. There is no news of it: draw
    /// [`Seat::scene`] afresh.
    pub fn undo(&mut self) -> Result<Arc<[Order]>, NoUndo> {
        self.change(Game::undo)
    }

    /// Plays the last command that was taken back. Its events are [`Seat::news`] again.
    pub fn redo(&mut self) -> Result<(), NoUndo> {
        self.change(Game::redo)
    }
}

impl Game {
    fn can_undo(&self, viewer: Viewer) -> Result<(), NoUndo> {
        match self.waiting(viewer) {
            Waiting::Throw(_) => Err(NoUndo::Waiting),
            // What stands in another player's way would tell of their hidden orders.
            Waiting::Other(_) => Err(NoUndo::NothingDone),
            _ if self.trail.done.is_empty() => Err(self.trail.barrier),
            Waiting::Person(_) => Ok(()),
            _ => Err(self.trail.barrier),
        }
    }

    fn can_redo(&self, viewer: Viewer) -> Result<(), NoUndo> {
        let is_to_play = matches!(self.waiting(viewer), Waiting::Person(_));
        (is_to_play && !self.trail.undone.is_empty()).then_some(()).ok_or(NoUndo::NothingUndone)
    }

    fn undo(&mut self, viewer: Viewer) -> Result<Arc<[Order]>, NoUndo> {
        self.can_undo(viewer)?;
        let (base, place) = self.trail.base.clone().ok_or(NoUndo::NothingDone)?;
        let step = self.trail.done.pop().ok_or(NoUndo::NothingDone)?;
        self.trail.undone.push(Arc::clone(&step));
        self.battle = base;
        let watched = self.history.clone();
        self.history.truncate(place);
        for step in self.trail.done.clone() {
            self.play_again(&step);
        }
        // Whoever was watching sees it taken back. To refuse would tell that it had been seen.
        let end = self.history.end();
        for other in viewers(&self.scenario).filter(|&other| other != viewer) {
            let bookmark = &mut self.bookmarks[slot(other)];
            match watched.told_within(other, end..bookmark.place).next() {
                Some(_) => *bookmark = Bookmark::at(&self.history, other, end),
                None => bookmark.place = bookmark.place.min(end),
            }
        }
        let scene = Arc::new(Scene::of(self.battle.view(viewer)));
        self.bookmarks[slot(viewer)] = Bookmark { place: end, scene };
        self.note_step();
        Ok(step)
    }

    fn redo(&mut self, viewer: Viewer) -> Result<(), NoUndo> {
        self.can_redo(viewer)?;
        let step = self.trail.undone.pop().ok_or(NoUndo::NothingUndone)?;
        self.play_again(&step);
        self.trail.done.push(step);
        self.note_step();
        Ok(())
    }

    fn play_again(&mut self, orders: &[Order]) {
        let (battle, mut records) = (Arc::make_mut(&mut self.battle), Vec::new());
        for &order in orders {
            let played = battle.play(order, &mut Seeded::new(0), &mut records as &mut dyn Log);
            debug_assert_eq!(played, Ok(()));
        }
        self.history.extend(&records);
    }

    /// What stops a step that threw no dice from being taken back.
    pub fn barrier_after(
        &self,
        viewer: Viewer,
        before: &Battle,
        records: &[Record],
    ) -> Option<NoUndo> {
        let told = records.iter().filter(|record| record.0.meets(viewer.into()));
        let told: Vec<_> = told.map(|record| record.1).collect();
        let fired = |battle: &Battle| {
            battle.snapshot().script.triggers.iter().map(|it| it.fired).collect_vec()
        };
        let has_fired = fired(before) != fired(&self.battle);
        let barrier = told.iter().find_map(|event| match event {
            Event::PhaseBegan { .. } | Event::Ended(_) => Some(NoUndo::NothingDone),
            Event::Appeared(_)
            | Event::Heard { .. }
            | Event::Blundered { .. }
            | Event::Caught { hazard: Hazard::Trap, .. } => Some(NoUndo::Discovered),
            // An event that shows nothing is taken back with the order, or the refusal would tell.
            Event::Said { .. }
            | Event::Woke { .. }
            | Event::Sent { .. }
            | Event::Given { .. }
            | Event::Objective { .. }
            | Event::Found { .. }
            | Event::Changed { .. }
            | Event::Ignited { .. } => has_fired.then_some(NoUndo::Discovered),
            _ => None,
        });
        let scouted = || {
            self.is_between_people()
                && self.scenario.fog
                && !matches!(before.phase(), Phase::Deployment(_))
                && has_scouted(before.view(viewer), self.battle.view(viewer), &told)
        };
        barrier.or_else(|| scouted().then_some(NoUndo::Scouted))
    }
}
