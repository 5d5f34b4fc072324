//! The one copy of a game that all of its seats share.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::game::Game;
use super::{GameId, Player, Seat, Setup};
use crate::engine::model::{Battle, Log, SideId};
use crate::engine::view::Viewer;

/// Tells a thread that there is something new to look at.
pub(super) type Waker = Arc<dyn Fn() + Send + Sync>;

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
pub struct Host(Arc<Shared>);

#[derive(derive_more::Debug)]
struct Shared {
    game: Mutex<Arc<Game>>,
    /// Held while the computer plays, so that two seats do not both work out its phase.
    thinking: Mutex<()>,
    #[debug(skip)]
    waker: OnceLock<Waker>,
}

/// Why a saved game cannot be played from several screens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotHostable {
    #[error("it belongs to a campaign")]
    Campaign,
    #[error("it is played with real dice, which nobody else could see")]
    RealDice,
}

impl Host {
    pub fn new(setup: Setup) -> Self {
        Self::of(Arc::new(Game::new(setup)))
    }

    /// A game that no seed gives, and so nobody can foretell.
    pub fn secret(setup: Setup) -> Self {
        Self::new(Setup { seed: rand::random(), ..setup }).with_secret_dice()
    }

    pub(super) fn of(game: Arc<Game>) -> Self {
        let (thinking, waker) = Default::default();
        Self(Arc::new(Shared { game: Mutex::new(game), thinking, waker }))
    }

    /// Takes up a saved battle, with people on these sides as well.
    pub fn resume(saved: &Seat, people: &[SideId]) -> Result<Self, NotHostable> {
        let mut game = Game::clone(&saved.game);
        if game.campaign.is_some() {
            return Err(NotHostable::Campaign);
        } else if game.real_dice {
            return Err(NotHostable::RealDice);
        }
        people.iter().for_each(|side| game.players[side.index()] = Player::Person);
        game.note_step();
        Ok(Self::of(Arc::new(game)))
    }

    /// From here on the dice come from the system, so that no seed foretells them.
    pub fn with_secret_dice(self) -> Self {
        Arc::make_mut(&mut self.lock()).forget_seed();
        self
    }

    /// The same battle from its start, with secret dice.
    pub(super) fn again(&self) -> Self {
        Self::secret(self.lock().setup(0))
    }

    pub fn game(&self) -> GameId {
        self.lock().lineage.game()
    }

    /// The sides that people play.
    pub fn people(&self) -> Vec<SideId> {
        self.lock().people().collect()
    }

    pub fn is_over(&self) -> bool {
        self.lock().battle.outcome().is_some()
    }

    /// The battle as it stands, with nothing hidden. `log` is told all that has happened.
    pub fn reveal(&self, log: &mut dyn Log) -> Battle {
        let game = self.lock();
        game.history.records(0).for_each(|record| log.record(record.0, record.1));
        Battle::clone(&game.battle)
    }

    /// A seat that is not told the seed.
    pub(super) fn guest_seat(&self, side: SideId) -> Seat {
        self.seat(side).for_a_guest()
    }

    pub(super) fn on_change(&self, wake: impl Fn() + Send + Sync + 'static) {
        _ = self.0.waker.set(Arc::new(wake));
    }

    /// Call it with the game unlocked.
    pub(super) fn tell_of_change(&self) {
        self.0.waker.get().into_iter().for_each(|wake| wake());
    }

    pub(super) fn thinking(&self) -> MutexGuard<'_, ()> {
        self.0.thinking.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A seat that stays with one side, or with the umpire. Any number can be open at once.
    pub fn seat(&self, viewer: impl Into<Viewer>) -> Seat {
        Seat::at(self.clone(), viewer.into())
    }

    /// A panic in one seat's thread must not lose the game for the others.
    pub(super) fn lock(&self) -> MutexGuard<'_, Arc<Game>> {
        self.0.game.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
