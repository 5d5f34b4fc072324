//! A game in progress: its host, its seats, commands and their previews, undo and history.
//!
//! A front end holds one [`Seat`]. It shows the [`Seat::news`], then does whatever the seat is
//! [`Waiting`] for:
//!
//! ```
//! use monster_hunt::content;
//! use monster_hunt::session::{Command, Seat, Setup, Waiting};
//!
//! let mut seat = Seat::new(Setup::new("reference", content::load("reference", 7)?, 7));
//! let outcome = loop {
//!     for _event in seat.news() { /* narrate or animate it */ }
//!     match seat.waiting() {
//!         Waiting::Person(_) => seat.submit(Command::AutoPhase).expect("the sergeant can play"),
//!         Waiting::Computer(_) => seat.play_on(),
//!         Waiting::Curtain(_) => seat.lift_curtain(),
//!         Waiting::Throw(_) => seat.throw_for_me()?,
//!         Waiting::Other(_) => { /* look round until there is news */ }
//!         Waiting::Over(outcome) => break outcome,
//!     }
//! };
//! assert_eq!(seat.scene().outcome, Some(outcome));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod asking;
mod cached_text;
mod campaign;
mod chat;
mod daily;
mod game;
mod history;
mod host;
mod lineage;
mod medals;
mod plan;
mod replay;
mod room;
mod scouting;
mod seat;
mod setup;
mod step;
mod stored;
mod undo;

pub use advice::{Advice, Suggestion};
use asking::check_faces;
pub use asking::{Asking, BadFaces, read_faces};
use cached_text::CachedText;
pub use campaign::{CampaignGame, Terms};
pub use chat::{BadRemark, Chat, LONGEST_REMARK, Remark};
pub use daily::{Day, Score};
pub use host::{Host, NotHostable};
pub use lineage::{GameId, Lineage};
pub use plan::*;
pub use replay::Replay;
pub use room::{Dismissal, Member, PlaceId, Presence, Room};
pub use seat::Seat;
pub use setup::{Player, Setup};
pub use undo::NoUndo;

use crate::engine::dice::{Seeded, Throw};
use crate::engine::model::{Outcome, SideId};

/// A seed for a player who names none. It is short enough to note down.
pub fn fresh_seed() -> u64 {
    u64::from(rand::random::<u32>()) % 1_000_000_000
}

/// The dice that a seed gives for play, as against setting up.
pub fn play_dice(seed: u64) -> Seeded {
    Seeded::stream(seed, "play")
}

/// What has to happen next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Waiting {
    /// [`Seat::submit`] a command of this side's.
    Person(SideId),
    /// [`Seat::play_phase`] or [`Seat::play_on`].
    Computer(SideId),
    /// Hide the table until this side's player is at the screen, then [`Seat::lift_curtain`].
    /// Any news before that is for the player who is leaving.
    Curtain(SideId),
    /// Ask for real dice, then [`Seat::throw`]. The news, the scene and the view run up to this
    /// throw.
    Throw(Throw),
    /// This side's player, who has a seat of their own.
    Other(SideId),
    Over(Outcome),
}
