//! A game in progress: seats, commands, undo and history. Both front ends drive one [`Game`].
//!
//! A front end shows the [`Game::news`], then does whatever the game is [`Waiting`] for:
//!
//! ```
//! use monster_hunt::content;
//! use monster_hunt::session::{Command, Game, Setup, Waiting};
//!
//! let mut game = Game::new(Setup::new("reference", content::load("reference", 7)?, 7));
//! let outcome = loop {
//!     for _event in game.news() { /* narrate or animate it */ }
//!     match game.waiting() {
//!         Waiting::Person(_) => game.play(Command::AutoPhase).expect("the sergeant can play"),
//!         Waiting::Computer(_) => game.play_on(),
//!         Waiting::Curtain(_) => game.lift_curtain(),
//!         Waiting::Throw(_) => game.throw_for_me()?,
//!         Waiting::Over(outcome) => break outcome,
//!     }
//! };
//! assert_eq!(game.scene().outcome, Some(outcome));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod asking;
mod campaign;
mod command;
mod formation;
mod group;
mod history;
mod lineage;
mod preview;
mod replay;
mod scouting;
mod seats;
mod settled;
mod step;
mod stored;
mod targets;
mod undo;
mod volley;
mod words;

use std::sync::Arc;

pub use advice::{Advice, Suggestion};
pub use asking::{Asking, BadFaces, check_faces, read_faces};
pub use campaign::{CampaignGame, Terms};
pub use command::{Aimed, Command, Refused, Special};
pub use formation::Formation;
pub use group::Group;
pub use history::History;
use history::{Bookmark, slot, viewers};
pub use lineage::{GameId, Lineage};
pub use preview::{AttackPreview, Planner, Preview, Risk, ShellPreview};
pub use replay::Replay;
pub use seats::{Seat, Setup};
use serde::{Deserialize, Serialize};
pub use settled::Settled;
pub use targets::{Readiness, enemy_beside, is_quarry, is_threat, targets};
pub use undo::NoUndo;
pub use volley::{Hold, Volley, Weapons};
pub use words::{roughly, tally, weapon_name};

use crate::ai::Level;
use crate::engine::dice::{Audience, Scripted, Seeded, Throw};
use crate::engine::model::{Battle, Event, Outcome, Scenario, SideId};
use crate::engine::view::{Scene, View, Viewer};

/// A battle with its dice, its players and its history.
///
/// It is cheap to clone, so a slow commander or a save can be given a thread of its own.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "stored::Stored", into = "stored::Stored")]
pub struct Game {
    lineage: Lineage,
    source: String,
    seed: u64,
    seats: Vec<Seat>,
    /// The people who have left the rest of the battle to the sergeant.
    handed_over: Audience,
    viewer: Viewer,
    /// The viewer has yet to say that they are the one at the screen.
    curtained: bool,
    bookmarks: Vec<Bookmark>,
    dice: Scripted,
    real_dice: bool,
    /// Dice were chosen in advance, or the sergeant has given orders for a person.
    assisted: bool,
    pending: Option<step::Pending>,
    scenario: Arc<Settled<Arc<Scenario>>>,
    battle: Arc<Battle>,
    history: History,
    campaign: Option<Arc<Settled<CampaignGame>>>,
    trail: undo::Trail,
    revision: u64,
}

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
    /// [`Game::play`] a command of this side's.
    Person(SideId),
    /// [`Game::play_phase`] or [`Game::play_on`].
    Computer(SideId),
    /// Hide the table until this side's player is at the screen, then [`Game::lift_curtain`].
    /// Any news before that is for the player who is leaving.
    Curtain(SideId),
    /// Ask for real dice, then [`Game::throw`]. The news, the scene and the view run up to this
    /// throw.
    Throw(Throw),
    Over(Outcome),
}

impl Game {
    /// Sets the battle out. Nothing is played yet, not even the computer's first phase.
    pub fn new(setup: Setup) -> Self {
        let Setup { source, scenario, seed, seats, faces, real_dice } = setup;
        let seat = |side: SideId| seats.get(side.index()).copied();
        let seats: Vec<_> = (scenario.side_ids())
            .map(|side| seat(side).unwrap_or_else(|| Seat::computer(&scenario, side)))
            .collect();
        let battle = Battle::new(Arc::clone(&scenario), seed);
        let history = History::opening_on(&battle);
        let mut sides = [battle.phase().side()].into_iter().chain(scenario.side_ids());
        let first = sides.find(|side| seats[side.index()] == Seat::Person);
        let mut game = Self {
            lineage: Lineage::fresh(),
            source: source.replace(char::is_control, " "),
            seed,
            seats,
            handed_over: Audience::NOBODY,
            viewer: first.map_or(Viewer::Umpire, Viewer::Side),
            curtained: false,
            bookmarks: viewers(&scenario).map(|it| Bookmark::at(&history, it, 0)).collect(),
            assisted: !faces.is_empty(),
            dice: Scripted::new(faces, play_dice(seed)),
            real_dice,
            pending: None,
            scenario: Arc::new(Settled::new(scenario)),
            battle: Arc::new(battle),
            history,
            campaign: None,
            trail: undo::Trail::default(),
            revision: 0,
        };
        game.draw_curtain();
        game
    }

    /// The set-up for playing again with the same seats, on this seed or another.
    pub fn again(&self, seed: u64) -> Setup {
        let setup = Setup::new(self.source.clone(), Arc::clone(self.scenario()), seed);
        Setup { seats: self.seats.clone(), real_dice: self.real_dice, ..setup }
    }

    pub const fn lineage(&self) -> &Lineage {
        &self.lineage
    }

    /// The scenario's id or path.
    pub fn source(&self) -> &str {
        &self.source
    }

    pub const fn seed(&self) -> u64 {
        self.seed
    }

    pub fn scenario(&self) -> &Arc<Scenario> {
        self.battle.scenario()
    }

    /// The whole truth. Until the battle is over, a player is shown only the [`Game::view`].
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    pub const fn history(&self) -> &History {
        &self.history
    }

    /// It grows whenever there is something new to save.
    pub const fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether anything but the player's own orders and the seed's dice has had a hand in it.
    pub const fn is_assisted(&self) -> bool {
        self.assisted || self.real_dice
    }

    pub const fn uses_real_dice(&self) -> bool {
        self.real_dice
    }

    pub fn seat(&self, side: SideId) -> Seat {
        self.seats[side.index()]
    }

    /// What the viewer's commands would do, and what enemies might.
    pub fn planner(&self) -> Planner<'_> {
        let sides = self.scenario().side_ids();
        let wild = sides.filter(|&side| self.seat(side) == Seat::Computer(Level::Instinct));
        let instinct = wild.fold(Audience::NOBODY, |all, side| all | side.into());
        Planner { view: self.view(), instinct }
    }

    /// The sides at which people sit.
    pub fn people(&self) -> impl Iterator<Item = SideId> {
        self.scenario().side_ids().filter(|&side| self.seat(side) == Seat::Person)
    }

    pub fn is_hot_seat(&self) -> bool {
        self.people().nth(1).is_some()
    }

    /// Whether this side's player has left the rest of the battle to the sergeant.
    pub fn is_handed_over(&self, side: SideId) -> bool {
        self.handed_over.meets(side.into())
    }

    /// The viewer commands again, after [`Command::AutoBattle`].
    pub fn take_back(&mut self) {
        self.handed_over = self.handed_over - self.viewer.into();
        self.revision += 1;
    }

    /// The person at the screen, or the umpire when nobody is seated.
    pub const fn viewer(&self) -> Viewer {
        self.viewer
    }

    /// The battle as the viewer knows it.
    pub fn view(&self) -> View<'_> {
        self.pending.as_ref().map_or(&self.battle, |pending| &pending.battle).view(self.viewer)
    }

    pub fn waiting(&self) -> Waiting {
        let side = self.battle.phase().side();
        match (self.battle.outcome(), &self.pending, self.viewer) {
            (Some(outcome), ..) => Waiting::Over(outcome),
            (_, _, Viewer::Side(viewer)) if self.curtained => Waiting::Curtain(viewer),
            (_, Some(pending), _) => Waiting::Throw(pending.wanted),
            _ if self.seat(side) != Seat::Person || self.is_handed_over(side) => {
                Waiting::Computer(side)
            }
            _ if self.viewer == Viewer::Side(side) => Waiting::Person(side),
            _ => Waiting::Curtain(side),
        }
    }

    /// The player whom the curtain named is at the screen, and becomes the viewer.
    pub fn lift_curtain(&mut self) {
        if let Waiting::Curtain(side) = self.waiting() {
            (self.viewer, self.curtained) = (side.into(), false);
            self.revision += 1;
        }
    }

    /// A game between people opens behind the curtain, since either of them may have opened it.
    fn draw_curtain(&mut self) {
        self.lift_curtain();
        self.curtained = self.is_hot_seat() && self.battle.outcome().is_none();
    }

    /// The table as the viewer was last shown it. The news carries on from here.
    pub fn scene(&self) -> &Scene {
        &self.bookmarks[slot(self.viewer)].scene
    }

    /// What the viewer has been told and not yet shown. It now counts as shown.
    pub fn news(&mut self) -> Vec<Event> {
        if self.curtained {
            return Vec::new();
        }
        let (shown, end) = (self.bookmarks[slot(self.viewer)].place, self.history.end());
        let so_far = self.pending.as_ref().map_or(&[][..], |pending| &pending.so_far);
        let unshown = self.history.records(shown).chain(so_far.iter().skip(shown.max(end) - end));
        let news: Vec<_> =
            unshown.filter(|it| it.0.meets(self.viewer.into())).map(|it| it.1).collect();
        let place = end + so_far.len();
        let bookmark = self.bookmark_mut();
        bookmark.place = place;
        news.iter().for_each(|event| Arc::make_mut(&mut bookmark.scene).apply(event));
        self.revision += u64::from(!news.is_empty());
        news
    }

    /// All that the viewer has been shown, from the [`History::opening`] on.
    pub fn shown(&self) -> impl Iterator<Item = &Event> {
        self.history.told_within(self.viewer, 0..self.shown_up_to())
    }

    /// The end of that, and the scene before it: the log of a loaded game. It is all of any but a
    /// vast battle, whose earlier turns are left to the replay.
    pub fn recently_shown(&self) -> (Scene, Vec<Event>) {
        const MOST_RECORDS: usize = 20_000;
        let end = self.shown_up_to();
        let start = self.history.turn_around(end.saturating_sub(MOST_RECORDS));
        let events = self.history.told_within(self.viewer, start..end).copied().collect();
        (self.history.scene_at(self.viewer, start), events)
    }

    fn shown_up_to(&self) -> usize {
        if self.curtained { 0 } else { self.bookmarks[slot(self.viewer)].place }
    }

    fn note_step(&mut self) {
        self.lineage.step();
        self.revision += 1;
    }

    fn bookmark_mut(&mut self) -> &mut Bookmark {
        &mut self.bookmarks[slot(self.viewer)]
    }

    /// Lets the oldest history go, to make a save about this many bytes smaller. False if there
    /// was none left.
    pub fn forget_oldest(&mut self, bytes: usize) -> bool {
        let lost = self.history.forget(self.battle.scenario(), bytes);
        for (viewer, bookmark) in viewers(self.battle.scenario()).zip(&mut self.bookmarks) {
            match bookmark.place.checked_sub(lost) {
                Some(place) => bookmark.place = place,
                None => *bookmark = Bookmark::at(&self.history, viewer, 0),
            }
        }
        self.trail = undo::Trail::default();
        lost > 0
    }
}
