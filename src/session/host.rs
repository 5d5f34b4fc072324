//! The one copy of a game that all of its seats share.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::game::Game;
use super::{Seat, Setup};
use crate::engine::view::Viewer;

/// Holds a game for players who each have a screen of their own. No [`Seat`] leads back to it.
///
/// ```
/// use monster_hunt::content;
/// use monster_hunt::engine::model::{Order, SideId};
/// use monster_hunt::session::{Host, Setup, Waiting};
///
/// let [army, monsters] = [SideId(0), SideId(1)];
/// let setup = Setup::new("", content::load("first-contact", 1)?, 1).seating(&[army, monsters]);
/// let host = Host::new(setup);
/// let (mut one, mut other) = (host.seat(army), host.seat(monsters));
/// assert_eq!(one.waiting(), Waiting::Other(monsters));
///
/// other.submit(Order::End).expect("it is the monsters' phase");
/// assert!(!one.news().is_empty());
/// assert_eq!(one.waiting(), Waiting::Person(army));
/// # Ok::<(), monster_hunt::content::Diagnostics>(())
/// ```
#[derive(Clone, Debug)]
pub struct Host(Arc<Mutex<Arc<Game>>>);

impl Host {
    pub fn new(setup: Setup) -> Self {
        Self::of(Arc::new(Game::new(setup)))
    }

    pub(super) fn of(game: Arc<Game>) -> Self {
        Self(Arc::new(Mutex::new(game)))
    }

    /// A seat that stays with one side, or with the umpire. Any number can be open at once.
    pub fn seat(&self, viewer: impl Into<Viewer>) -> Seat {
        Seat::at(self.clone(), viewer.into())
    }

    /// A panic in one seat's thread must not lose the game for the others.
    pub(super) fn lock(&self) -> MutexGuard<'_, Arc<Game>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
