//! The people who play one game from different screens: who is here, their chat, and the rematch.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use super::chat::{BadRemark, Chat, Remark};
use super::host::Waker;
use super::{GameId, Host, Seat, Waiting};
use crate::engine::model::SideId;
use crate::engine::view::Viewer;

/// A game, and a place at it for each person. A place outlasts its connections, and takes another
/// side in a rematch.
///
/// ```
/// use monster_hunt::content;
/// use monster_hunt::engine::model::SideId;
/// use monster_hunt::session::{Host, Room, Setup};
///
/// let sides = [SideId(0), SideId(1)];
/// let setup = Setup::new("", content::load("first-contact", 1)?, 1).seating(&sides);
/// let room = Room::new(Host::new(setup));
/// let members: Vec<_> = room.places().into_iter().map(|(place, _)| room.join(place)).collect();
/// members[0].say("Good luck")?;
/// assert_eq!(members[1].hear()[0].to_string(), "Army: Good luck");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Room(Arc<Mutex<State>>);

/// One person's place in a [`Room`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlaceId(usize);

struct State {
    host: Host,
    places: Vec<Place>,
    /// One for each side.
    names: Vec<String>,
    chat: Chat,
    watchers: Vec<Waker>,
    is_closed: bool,
}

struct Place {
    side: SideId,
    /// The connection that has it now.
    link: Option<Arc<Link>>,
    wants_rematch: bool,
}

#[derive(Default)]
struct Link {
    dismissal: OnceLock<Dismissal>,
    waker: Mutex<Option<Waker>>,
}

/// Why a member is no longer in the room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, derive_more::Display)]
pub enum Dismissal {
    #[display("You have left the game. The same line brings you back.")]
    Left,
    #[display("A new connection has taken this seat.")]
    Replaced,
    #[display("The host has stopped. The same line works when the game is hosted again.")]
    Closed,
}

/// What anyone in the room may know of a person.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Presence {
    pub side: SideId,
    pub is_here: bool,
    pub wants_rematch: bool,
}

impl Presence {
    /// What follows the side's name: `is away`.
    pub const fn words(self) -> &'static str {
        match self {
            Self { is_here: false, .. } => "is away",
            Self { wants_rematch: true, .. } => "wants a rematch",
            _ => "is here",
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Room {
    pub fn new(host: Host) -> Self {
        Self::with_chat(host, Chat::default())
    }

    /// Goes on with the [chat](Self::chat) of an earlier room.
    pub fn with_chat(host: Host, chat: Chat) -> Self {
        let (people, place) =
            (host.people(), |&side| Place { side, link: None, wants_rematch: false });
        let state = State {
            host: host.clone(),
            places: people.iter().map(place).collect(),
            names: host.lock().scenario.sides.iter().map(|it| it.name.clone()).collect(),
            chat: chat.among(&people),
            watchers: vec![],
            is_closed: false,
        };
        let room = Self(Arc::new(Mutex::new(state)));
        room.follow(&host);
        room
    }

    fn follow(&self, host: &Host) {
        let room = Arc::downgrade(&self.0);
        host.on_change(move || room.upgrade().into_iter().for_each(|it| Self(it).wake_all()));
    }

    /// It changes with a rematch.
    pub fn game(&self) -> GameId {
        let host = lock(&self.0).host.clone();
        host.game()
    }

    /// The game that is being played now, as a save holds it.
    pub fn to_save(&self) -> Seat {
        let host = lock(&self.0).host.clone();
        host.seat(host.people().first().map_or(Viewer::Umpire, |&side| side.into()))
    }

    pub fn chat(&self) -> Chat {
        lock(&self.0).chat.clone()
    }

    /// The side that a place has now.
    pub fn side(&self, place: PlaceId) -> SideId {
        lock(&self.0).places[place.0].side
    }

    pub fn places(&self) -> Vec<(PlaceId, Presence)> {
        let presence = |(index, place): (usize, &Place)| {
            let Place { side, wants_rematch, .. } = *place;
            (PlaceId(index), Presence { side, is_here: place.link.is_some(), wants_rematch })
        };
        lock(&self.0).places.iter().enumerate().map(presence).collect()
    }

    /// Takes a place, from whoever has it.
    pub fn join(&self, place: PlaceId) -> Member {
        let link = Arc::<Link>::default();
        let mut state = lock(&self.0);
        let old = state.places[place.0].link.replace(Arc::clone(&link));
        if state.is_closed {
            _ = link.dismissal.set(Dismissal::Closed);
        }
        drop(state);
        old.into_iter().for_each(|old| old.dismiss(Dismissal::Replaced));
        self.wake_all();
        Member { room: self.clone(), place, link }
    }

    /// Calls this after every change to the game or the room, on the thread that made it, until the
    /// room is closed.
    pub fn watch(&self, watcher: impl Fn() + Send + Sync + 'static) {
        lock(&self.0).watchers.push(Arc::new(watcher));
    }

    /// Sends everybody away.
    pub fn close(&self) {
        let mut state = lock(&self.0);
        state.watchers.clear();
        state.is_closed = true;
        let links: Vec<_> = state.places.iter_mut().filter_map(|it| it.link.take()).collect();
        drop(state);
        links.iter().for_each(|link| link.dismiss(Dismissal::Closed));
    }

    fn wake_all(&self) {
        let state = lock(&self.0);
        let links = state.places.iter().filter_map(|place| place.link.as_ref());
        let members = links.filter_map(|link| lock(&link.waker).clone());
        let wakers: Vec<_> = state.watchers.iter().cloned().chain(members).collect();
        drop(state);
        wakers.iter().for_each(|wake| wake());
    }
}

impl Link {
    fn dismiss(&self, why: Dismissal) {
        _ = self.dismissal.set(why);
        let waker = lock(&self.waker).take();
        waker.into_iter().for_each(|wake| wake());
    }
}

/// One connection to a place. It leads to that place's seat, and to nothing of any other.
#[derive(Clone)]
pub struct Member {
    room: Room,
    place: PlaceId,
    link: Arc<Link>,
}

impl Member {
    /// The room, and the side that this member has in it.
    fn lock(&self) -> (MutexGuard<'_, State>, SideId) {
        let state = lock(&self.room.0);
        let side = state.places[self.place.0].side;
        (state, side)
    }

    /// In the game that is being played now.
    pub fn seat(&self) -> Seat {
        let (state, side) = self.lock();
        let host = state.host.clone();
        drop(state);
        host.guest_seat(side)
    }

    /// It changes with a rematch.
    pub fn game(&self) -> GameId {
        self.room.game()
    }

    pub fn is_to_play(&self) -> bool {
        matches!(self.seat().waiting(), Waiting::Person(_))
    }

    /// Calls this after each later change, in place of whatever was to be called. It must not wait.
    pub fn on_change(&self, wake: impl Fn() + Send + Sync + 'static) {
        *lock(&self.link.waker) = Some(Arc::new(wake));
    }

    pub fn others(&self) -> Vec<Presence> {
        let others = self.room.places().into_iter().filter(|(place, _)| *place != self.place);
        others.map(|(_, presence)| presence).collect()
    }

    pub fn dismissal(&self) -> Option<Dismissal> {
        self.link.dismissal.get().copied()
    }

    pub fn leave(&self) {
        let is_ours = |link: &mut Arc<Link>| Arc::ptr_eq(link, &self.link);
        lock(&self.room.0).places[self.place.0].link.take_if(is_ours);
        self.link.dismiss(Dismissal::Left);
        self.room.wake_all();
    }

    /// Tells everybody, in plain text.
    pub fn say(&self, text: &str) -> Result<(), BadRemark> {
        let (mut state, side) = self.lock();
        state.chat.add(side, text)?;
        drop(state);
        self.room.wake_all();
        Ok(())
    }

    /// The latest remarks, newest first.
    pub fn chat(&self, most: usize) -> Vec<Remark> {
        let (state, side) = self.lock();
        state.chat.all().rev().take(most).map(|it| it.to(side, &state.names)).collect()
    }

    /// What the others have said since this was last asked for this place, oldest first.
    pub fn hear(&self) -> Vec<Remark> {
        let (mut state, side) = self.lock();
        let heard = state.chat.unheard_by(side).map(|it| it.to(side, &state.names)).collect();
        state.chat.mark_heard_by(side);
        heard
    }

    /// How many remarks there are to [hear](Self::hear).
    pub fn unheard(&self) -> usize {
        let (state, side) = self.lock();
        state.chat.unheard_by(side).count()
    }

    pub fn wants_rematch(&self) -> bool {
        lock(&self.room.0).places[self.place.0].wants_rematch
    }

    /// Once everybody has asked, the battle begins again, and each takes the next person's side.
    /// False if it is not over.
    pub fn ask_for_rematch(&self) -> bool {
        let mut state = lock(&self.room.0);
        if !state.host.is_over() {
            return false;
        }
        state.places[self.place.0].wants_rematch = true;
        if state.places.iter().all(|place| place.wants_rematch) {
            let people = state.host.people();
            let next = |side| people.iter().copied().find(|&it| it > side).unwrap_or(people[0]);
            for place in &mut state.places {
                (place.side, place.wants_rematch) = (next(place.side), false);
            }
            state.chat.change_sides(next);
            state.host = state.host.again();
            self.room.follow(&state.host);
        }
        drop(state);
        self.room.wake_all();
        true
    }
}
