//! One player's handle on a game: all that a front end holds.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::game::Game;
use super::history::slot;
use super::stored::Stored;
use super::{Host, Lineage, Planner, Player, Setup, Waiting};
use crate::ai::Level;
use crate::content::Checked;
use crate::engine::dice::Audience;
use crate::engine::forecast::Outlook;
use crate::engine::model::{Battle, Event, Scenario, SideId};
use crate::engine::view::{Scene, View, Viewer};

/// A player's place at a game. It gives a [view](Self::view), the [news](Self::news) and
/// [previews](Self::planner), and [takes commands](Self::submit).
///
/// What it shows is a copy from which all that the player does not know has been removed, the
/// scenario's places for other sides included. The rest cannot be reached:
///
/// ```compile_fail,E0616
/// fn peek(seat: &monster_hunt::session::Seat) { let _ = &seat.game; }
/// ```
/// ```compile_fail,E0616
/// fn peek(seat: &monster_hunt::session::Seat) { let _ = seat.view().battle; }
/// ```
///
/// A seat sees what other seats have done when it next reads the news or acts. A clone is a
/// separate game from then on, which is what a save needs; see also [`Seat::share`].
#[derive(Debug, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Seat {
    host: Host,
    /// The game as it was when this seat last looked.
    pub(super) game: Arc<Game>,
    pub(super) viewer: Viewer,
    screen: Screen,
    /// What the viewer was shown has changed behind this seat's back.
    is_out_of_step: bool,
    /// The scenario and the battle as the viewer knows them, made when they are first wanted.
    known_scenario: OnceLock<Arc<Scenario>>,
    known_battle: OnceLock<Arc<Battle>>,
    outlook: OnceLock<Arc<Outlook>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Screen {
    /// It is this viewer's alone.
    Own,
    /// It is this viewer's alone, at a hosted game.
    Guest,
    /// All the people take turns at it.
    Shared,
    /// It is shared, and the viewer has yet to say that they are the one looking.
    Curtained,
}

impl Clone for Seat {
    fn clone(&self) -> Self {
        Self { host: Host::of(Arc::clone(&self.game)), ..self.share() }
    }
}

impl Seat {
    /// A new game, played at one screen. The seat passes from person to person behind a curtain.
    pub fn new(setup: Setup) -> Self {
        Self::first_at_one_screen(Game::new(setup))
    }

    pub(super) fn first_at_one_screen(game: Game) -> Self {
        let mut sides = [game.battle.phase().side()].into_iter().chain(game.people());
        let first = sides.find(|&side| game.player(side) == Player::Person);
        drop(sides);
        Self::at_one_screen(game, first.map_or(Viewer::Umpire, Viewer::Side))
    }

    /// A game between people opens behind the curtain, since either of them may have opened it.
    pub(super) fn at_one_screen(game: Game, viewer: Viewer) -> Self {
        let viewer = match game.waiting(viewer) {
            Waiting::Other(side) => side.into(),
            _ => viewer,
        };
        let is_curtained = game.is_between_people() && game.battle.outcome().is_none();
        let screen = if is_curtained { Screen::Curtained } else { Screen::Shared };
        Self { screen, ..Host::of(Arc::new(game)).seat(viewer) }
    }

    pub(super) fn at(host: Host, viewer: Viewer) -> Self {
        let game = Arc::clone(&host.lock());
        let (known_scenario, known_battle, outlook) = Default::default();
        let (screen, is_out_of_step) = (Screen::Own, false);
        Self { host, game, viewer, screen, is_out_of_step, known_scenario, known_battle, outlook }
    }

    pub(super) fn for_a_guest(self) -> Self {
        Self { screen: Screen::Guest, ..self }
    }

    /// The same seat at the same game, for another thread to play the computer's phases with.
    pub fn share(&self) -> Self {
        Self {
            host: self.host.clone(),
            game: Arc::clone(&self.game),
            known_scenario: self.known_scenario.clone(),
            known_battle: self.known_battle.clone(),
            outlook: self.outlook.clone(),
            ..*self
        }
    }

    /// Does something with the host's game, and keeps what it then is.
    fn visit<T>(&mut self, act: impl FnOnce(&mut Arc<Game>, Viewer) -> T) -> T {
        let mut game = self.host.lock();
        let [shown, seen] = [&*game, &self.game].map(|it| &it.bookmarks[slot(self.viewer)].scene);
        self.is_out_of_step |= !Arc::ptr_eq(shown, seen);
        let result = act(&mut game, self.viewer);
        if !Arc::ptr_eq(game.as_told(), self.game.as_told()) {
            self.known_battle.take();
            self.outlook.take();
        }
        self.game = Arc::clone(&game);
        result
    }

    pub(super) fn change<T>(&mut self, change: impl FnOnce(&mut Game, Viewer) -> T) -> T {
        let (result, is_changed) = self.visit(|game, viewer| {
            let before = game.revision;
            (change(Arc::make_mut(game), viewer), game.revision != before)
        });
        if is_changed {
            self.host.tell_of_change();
        }
        result
    }

    /// Makes a slow change on a copy, so that other seats can read their news meanwhile. It is
    /// dropped if the game has moved on by then.
    pub(super) fn change_slowly(&mut self, change: impl FnOnce(&mut Game, Viewer) -> bool) -> bool {
        let host = self.host.clone();
        let _thinking = host.thinking();
        self.catch_up();
        let (mut copy, before) = (Game::clone(&self.game), self.game.revision);
        let is_changed = change(&mut copy, self.viewer);
        self.change(|game, _| {
            if game.revision == before {
                *game = Game { bookmarks: std::mem::take(&mut game.bookmarks), ..copy };
            }
        });
        is_changed
    }

    /// Sees what other seats have done, and leaves the news unread.
    pub fn catch_up(&mut self) {
        self.visit(|_, _| ());
    }

    /// Whether something that the viewer was shown has been taken back by another player, since
    /// this was last asked. If so, draw afresh from [`Seat::recently_shown`].
    pub fn take_rewind(&mut self) -> bool {
        std::mem::take(&mut self.is_out_of_step)
    }

    /// A new game with the same players, on this seed or another.
    pub fn again(&self, seed: u64) -> Self {
        Self::new(self.game.setup(seed))
    }

    /// Whether it was set up as written, and only the player's orders and the seed's dice have had a
    /// hand in it since.
    pub fn is_played_as(&self, checked: &Checked) -> bool {
        self.game.setup(self.game.seed).is_as_written(checked) && self.is_unaided()
    }

    /// Whether the player has given every order, and the game has thrown every die.
    pub fn is_unaided(&self) -> bool {
        !(self.game.assisted || self.game.real_dice)
    }

    pub fn lineage(&self) -> &Lineage {
        &self.game.lineage
    }

    /// The scenario's id or path.
    pub fn source(&self) -> &str {
        &self.game.source
    }

    /// Nothing at a hosted game, where it would foretell the dice, or if no seed gives this game.
    pub fn seed(&self) -> Option<u64> {
        (!self.is_hosted() && !self.game.secret_dice).then_some(self.game.seed)
    }

    /// The seed, unless rivals share the screen and either could still use it to foretell the dice.
    pub fn shown_seed(&self) -> Option<u64> {
        self.seed().filter(|_| !self.is_hot_seat() || self.game.battle.outcome().is_some())
    }

    /// These words and then the seed, if there is one to show.
    pub fn seed_after(&self, words: &str) -> String {
        self.shown_seed().map(|seed| format!("{words}{seed}")).unwrap_or_default()
    }

    /// Whether it is the seat of a [`Member`](super::Member).
    pub fn is_hosted(&self) -> bool {
        self.screen == Screen::Guest
    }

    /// It grows whenever there is something new to save.
    pub fn revision(&self) -> u64 {
        self.game.revision
    }

    pub fn uses_real_dice(&self) -> bool {
        self.game.real_dice
    }

    pub fn player(&self, side: SideId) -> Player {
        self.game.player(side)
    }

    pub fn is_hot_seat(&self) -> bool {
        matches!(self.screen, Screen::Shared | Screen::Curtained) && self.game.is_between_people()
    }

    /// Whether the viewer has left the rest of the battle to the sergeant.
    pub fn is_handed_over(&self) -> bool {
        self.game.handed_over.meets(self.viewer.into())
    }

    /// The viewer commands again, after [`Command::AutoBattle`](super::Command::AutoBattle).
    pub fn take_back(&mut self) {
        self.change(|game, viewer| {
            game.handed_over = game.handed_over - viewer.into();
            game.revision += 1;
        });
    }

    /// The person in the seat, or the umpire when nobody plays.
    pub const fn viewer(&self) -> Viewer {
        self.viewer
    }

    /// The scenario as the viewer knows it. A game without a seed wins no medals, so it has none.
    pub fn scenario(&self) -> &Arc<Scenario> {
        self.known_scenario.get_or_init(|| {
            let mut scenario = self.game.battle.view(self.viewer).known_scenario();
            if self.seed().is_none() {
                Arc::make_mut(&mut scenario).medals.clear();
            }
            scenario
        })
    }

    /// The battle as the viewer knows it.
    pub fn view(&self) -> View<'_> {
        let know = || self.game.as_told().view(self.viewer).known_battle(self.scenario()).into();
        self.known_battle.get_or_init(know).view(self.viewer)
    }

    /// What the viewer's commands would do, and what enemies might.
    pub fn planner(&self) -> Planner<'_> {
        let sides = self.scenario().side_ids();
        let wild = sides.filter(|&side| self.player(side) == Player::Computer(Level::Instinct));
        let instinct = wild.fold(Audience::NOBODY, |all, side| all | side.into());
        Planner { view: self.view(), instinct }
    }

    /// What to expect on ending the turn now. The first asking takes some milliseconds.
    pub fn outlook(&self) -> &Outlook {
        self.outlook.get_or_init(|| self.planner().outlook(None).into())
    }

    pub fn waiting(&self) -> Waiting {
        match (self.screen, self.viewer, self.game.waiting(self.viewer)) {
            (Screen::Curtained, Viewer::Side(side), _)
            | (Screen::Shared, _, Waiting::Other(side)) => Waiting::Curtain(side),
            (.., waiting) => waiting,
        }
    }

    pub(super) fn is_curtained(&self) -> bool {
        self.screen == Screen::Curtained
    }

    /// The ally to whom the seat is about to pass. Allies hide nothing from each other, so a front
    /// end lifts the curtain for one unasked, once it has shown the news.
    pub fn next_ally(&self) -> Option<SideId> {
        match (self.screen, self.viewer, self.waiting()) {
            (Screen::Shared, Viewer::Side(own), Waiting::Curtain(next)) => {
                self.game.scenario.are_friends(own, next).then_some(next)
            }
            _ => None,
        }
    }

    /// The player whom the curtain named is at the screen, and takes the seat.
    pub fn lift_curtain(&mut self) {
        if let Waiting::Curtain(side) = self.waiting() {
            let has_seen_it_all = self.next_ally().is_some() && !self.game.has_news(self.viewer);
            *self = Self { screen: Screen::Shared, ..self.host.seat(side) };
            if has_seen_it_all {
                self.news();
            }
            self.change(|game, _| game.revision += 1);
        }
    }

    /// The table as the viewer was last shown it. The news carries on from here.
    pub fn scene(&self) -> &Scene {
        &self.game.bookmarks[slot(self.viewer)].scene
    }

    /// What the viewer has been told and not yet shown. It now counts as shown.
    pub fn news(&mut self) -> Vec<Event> {
        let (is_curtained, is_shared) = (self.is_curtained(), self.screen == Screen::Shared);
        self.visit(|game, viewer| {
            if is_curtained || !game.has_news(viewer) {
                return Vec::new();
            }
            let game = Arc::make_mut(game);
            let news = game.news(viewer);
            // Reading at a screen of one's own must not disturb whoever is giving orders.
            game.revision += u64::from(is_shared && !news.is_empty());
            news
        })
    }

    /// What the viewer has been shown, and the scene before it: the log of a loaded game. It is all
    /// of any but a vast battle, whose earlier turns are left to the replay.
    pub fn recently_shown(&self) -> (Scene, Vec<Event>) {
        const MOST_RECORDS: usize = 20_000;
        let Game { history, bookmarks, .. } = &*self.game;
        let end = if self.is_curtained() { 0 } else { bookmarks[slot(self.viewer)].place };
        let start = history.turn_around(end.saturating_sub(MOST_RECORDS));
        let so_far = self.game.so_far().iter().take(end.saturating_sub(history.end()));
        let so_far = so_far.filter(|it| it.0.meets(self.viewer.into())).map(|it| &it.1);
        let events = history.told_within(self.viewer, start..end).chain(so_far).copied().collect();
        (history.scene_at(self.viewer, start), events)
    }

    /// Lets the oldest history go, to make a save about this many bytes smaller. False if there
    /// was none left.
    pub fn forget_oldest(&mut self, bytes: usize) -> bool {
        self.change(|game, _| game.forget_oldest(bytes))
    }
}
