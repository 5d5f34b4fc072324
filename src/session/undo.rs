//! Taking orders back, as far as the last throw or discovery.

use std::sync::Arc;

use super::scouting::has_scouted;
use super::{Game, Waiting};
use crate::engine::dice::Seeded;
use crate::engine::model::{Battle, Event, Log, Order, Phase, Record};
use crate::engine::view::Scene;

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

impl Game {
    pub fn can_undo(&self) -> Result<(), NoUndo> {
        match self.waiting() {
            Waiting::Throw(_) => Err(NoUndo::Waiting),
            Waiting::Person(_) if !self.trail.done.is_empty() => Ok(()),
            _ => Err(self.trail.barrier),
        }
    }

    pub fn can_redo(&self) -> Result<(), NoUndo> {
        let can = matches!(self.waiting(), Waiting::Person(_)) && !self.trail.undone.is_empty();
        can.then_some(()).ok_or(NoUndo::NothingUndone)
    }

    /// Takes back the last command, and returns its orders. There is no news of it: draw
    /// [`Game::scene`] afresh.
    pub fn undo(&mut self) -> Result<Arc<[Order]>, NoUndo> {
        self.can_undo()?;
        let (base, place) = self.trail.base.clone().ok_or(NoUndo::NothingDone)?;
        let step = self.trail.done.pop().ok_or(NoUndo::NothingDone)?;
        self.trail.undone.push(Arc::clone(&step));
        self.battle = base;
        self.history.truncate(place);
        for step in self.trail.done.clone() {
            self.play_again(&step);
        }
        let (place, scene) = (self.history.end(), Arc::new(Scene::of(self.view())));
        let bookmark = self.bookmark_mut();
        (bookmark.place, bookmark.scene) = (place, scene);
        self.note_step();
        Ok(step)
    }

    /// Plays the last command that was taken back. Its events are [`Game::news`] again.
    pub fn redo(&mut self) -> Result<(), NoUndo> {
        self.can_redo()?;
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
    pub(super) fn barrier_after(&self, before: &Battle, records: &[Record]) -> Option<NoUndo> {
        let told = records.iter().filter(|record| record.0.meets(self.viewer.into()));
        let told: Vec<_> = told.map(|record| record.1).collect();
        let barrier = told.iter().find_map(|event| match event {
            Event::PhaseBegan { .. } | Event::Ended(_) => Some(NoUndo::NothingDone),
            Event::Appeared(_) | Event::Heard { .. } | Event::Blundered { .. } => {
                Some(NoUndo::Discovered)
            }
            _ => None,
        });
        let scouted = || {
            self.is_hot_seat()
                && self.scenario().fog
                && !matches!(before.phase(), Phase::Deployment(_))
                && has_scouted(before.view(self.viewer), self.view(), &told)
        };
        barrier.or_else(|| scouted().then_some(NoUndo::Scouted))
    }
}
