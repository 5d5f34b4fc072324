//! What the battle screen is doing, and how it gets from one thing to the next.

use std::time::Duration;

use super::draw::Camera;
use super::playback::WordedNews;
use super::popup::Popup;
use super::roster;
use super::{BattleScreen, PlayerState};
use crate::engine::dice::Throw;
use crate::engine::model::{Event, Phase, SideId, Turn};
use crate::engine::rules::turn::armies_in_order;
use crate::engine::view::Viewer;
use crate::narrate;
use crate::session::{Seat, Waiting};
use crate::store::settings::Animation;
use crate::tui::Context;
use crate::tui::widgets::TextField;

/// Between the phases of a battle that is only watched.
const REST: Duration = Duration::from_millis(600);

pub(super) enum State {
    /// The player gives orders. One of their own may still be playing back.
    Commanding,
    /// Another thread is playing for the computer, or wording long news.
    Thinking(Afterwards),
    /// The game has gone on, and its news has yet to be shown, as it is behind the briefing.
    Behind,
    /// Other sides' phases are playing back, and a key only skips them.
    Interlude,
    /// The computer plays the viewer's side too, or someone at another seat is to play.
    Watching(Pause),
    /// Real dice are asked for, and these faces have been typed.
    Throwing(Throw, TextField),
    /// The player who is leaving has yet to say that they have read the news.
    HandingOver,
    /// The table is hidden until this side's player is at the screen.
    Curtain(SideId),
    Over,
}

/// What the player asked for while the computer was playing.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Afterwards {
    CarryOn,
    Pause,
    TakeCommand,
}

/// How long it is until the next phase of a battle that is watched.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pause {
    For(Duration),
    UntilAsked,
}

impl Pause {
    pub const NONE: Self = Self::For(Duration::ZERO);
}

/// The seat, back from the thread on which the computer played.
pub(super) struct AiResult(pub Box<Seat>);

/// The point in the game for which the selection was last brought up to date.
#[derive(Default)]
pub(super) struct LastUpdate {
    pub revision: Option<u64>,
    phase: Option<(Turn, Phase)>,
}

impl State {
    /// For a screen that has shown all the news.
    pub fn of(seat: &Seat) -> Self {
        match seat.waiting() {
            Waiting::Curtain(side) => Self::Curtain(side),
            Waiting::Throw(throw) => {
                Self::Throwing(throw, TextField::new("", 4 * usize::from(throw.pool.count())))
            }
            Waiting::Person(_) => Self::Commanding,
            Waiting::Computer(_) | Waiting::Other(_) => Self::Watching(Pause::NONE),
            Waiting::Over(_) => Self::Behind,
        }
    }

    pub const fn is_paused(&self) -> bool {
        matches!(self, Self::Watching(Pause::UntilAsked) | Self::Thinking(Afterwards::Pause))
    }

    pub fn toggle_pause(&mut self) {
        *self = match (&*self, self.is_paused()) {
            (Self::Thinking(_), true) => Self::Thinking(Afterwards::CarryOn),
            (Self::Thinking(_), false) => Self::Thinking(Afterwards::Pause),
            (_, true) => Self::Watching(Pause::NONE),
            (_, false) => Self::Watching(Pause::UntilAsked),
        }
    }

    /// How long it will wait before it goes on by itself.
    pub const fn rest(&self) -> Option<Duration> {
        match *self {
            Self::Watching(Pause::For(rest)) if !rest.is_zero() => Some(rest),
            _ => None,
        }
    }
}

impl BattleScreen {
    /// The computer plays every side, or has been handed the viewer's.
    pub(super) fn is_watching(&self) -> bool {
        !matches!(self.seat.waiting(), Waiting::Over(_) | Waiting::Curtain(_))
            && (self.seat.viewer() == Viewer::Umpire || self.seat.is_handed_over())
    }

    /// The game is waiting for the player's orders, and the screen has caught up with it.
    pub(super) fn is_commanding(&self) -> bool {
        matches!(self.state, State::Commanding) && self.is_in_step()
    }

    /// The scene on the screen is the one that the seat's view is of.
    pub(super) fn is_in_step(&self) -> bool {
        !matches!(self.state, State::Thinking(_) | State::Behind | State::Throwing(..))
            && !self.player.playback.is_playing()
    }

    /// The real dice that are being asked for, unless a popup has the keyboard.
    pub(super) fn throw(&self) -> Option<(Throw, &TextField)> {
        match &self.state {
            State::Throwing(throw, faces) if self.player.popup.is_none() => Some((*throw, faces)),
            _ => None,
        }
    }

    /// The last typed throw can be taken back.
    pub(super) fn can_correct(&self) -> bool {
        !matches!(self.state, State::Thinking(_)) && self.seat.correctable().is_some()
    }

    pub(super) fn lift_curtain(&mut self) {
        self.seat.lift_curtain();
        let zoom = self.player.playback.viewport.wanted;
        (self.player, self.state) = (PlayerState::new(&self.seat), State::of(&self.seat));
        self.player.playback.viewport.wanted = zoom;
    }

    /// Plays off the input thread.
    pub(super) fn think(
        &mut self,
        cx: &mut Context,
        play: impl FnOnce(&mut Seat) + Send + 'static,
    ) {
        let mut seat = Box::new(self.seat.share());
        self.state = State::Thinking(Afterwards::CarryOn);
        cx.spawn(move |_| {
            play(&mut seat);
            AiResult(seat)
        });
    }

    pub(super) fn take_result(&mut self, AiResult(seat): AiResult) {
        self.seat = *seat;
        self.stop_thinking();
    }

    pub(super) fn take_worded_news(&mut self, news: WordedNews, cx: &Context) {
        self.stop_thinking();
        self.play_news(news, cx);
    }

    fn stop_thinking(&mut self) {
        match std::mem::replace(&mut self.state, State::Behind) {
            State::Thinking(Afterwards::Pause) => self.state.toggle_pause(),
            State::Thinking(Afterwards::TakeCommand) => self.seat.take_back(),
            _ => {}
        }
    }

    pub(super) fn take_command(&mut self) {
        match &mut self.state {
            State::Thinking(afterwards) => *afterwards = Afterwards::TakeCommand,
            _ => self.seat.take_back(),
        }
    }

    pub(super) fn pass_time(&mut self, time: Duration) {
        if self.player.playback.is_playing() {
            return self.player.playback.tick(time);
        }
        if self.player.unseen.is_unsure() {
            self.player.unseen.ask_more(self.seat.view());
        }
        if let State::Watching(Pause::For(rest)) = &mut self.state {
            *rest = rest.saturating_sub(time);
        }
    }

    /// Does whatever the game is waiting for, as far as that needs no player.
    pub(super) fn advance(&mut self, cx: &mut Context) {
        if matches!(self.state, State::Thinking(_)) {
            return;
        }
        let is_computers = matches!(self.seat.waiting(), Waiting::Computer(_));
        if is_computers && !self.is_watching() {
            return self.think(cx, Seat::play_on);
        }
        if matches!(self.player.popup, Some(Popup::Briefing(..))) {
            return;
        }
        self.show_news(cx);
        if self.last_update.revision.replace(self.seat.revision()) != self.last_update.revision {
            self.update_selection(cx);
        }
        self.player.selection.refresh(&self.seat);
        self.note_offers();
        if matches!(self.state, State::Thinking(_)) {
            return;
        }
        self.tutorial.iter_mut().for_each(|tutorial| tutorial.watch(&self.seat, &self.player));
        let is_playing = self.player.playback.is_playing();
        if !is_playing && self.player.medals.0 != self.seat.revision() {
            self.player.medals = (self.seat.revision(), self.seat.medals());
        }
        match (&self.state, self.seat.waiting()) {
            (State::Throwing(..), Waiting::Throw(_))
            | (State::HandingOver, Waiting::Curtain(_))
            | (State::Over, _) => {}
            (_, Waiting::Throw(_)) => self.state = State::of(&self.seat),
            (State::Interlude, _) if is_playing => {}
            (_, Waiting::Curtain(_)) if self.seat.next_ally().is_some() && is_playing => {
                self.state = State::Interlude
            }
            (_, Waiting::Curtain(_)) if self.seat.next_ally().is_some() => {
                self.lift_curtain();
                self.advance(cx);
            }
            (State::Interlude, Waiting::Curtain(_)) => self.state = State::HandingOver,
            // Another seat can end the battle while a dialog is open here.
            (_, Waiting::Over(_)) if !cx.is_on_top => self.state = State::Interlude,
            (_, Waiting::Over(_)) if is_playing || self.player.playback.card.is_up() => {
                self.state = State::Interlude
            }
            (_, Waiting::Over(_)) => {
                self.state = State::Over;
                self.open_result(cx);
            }
            (&State::Watching(pause), Waiting::Computer(_)) => {
                if pause == Pause::NONE && !is_playing {
                    self.think(cx, |seat| _ = seat.play_phase());
                }
            }
            (_, Waiting::Computer(_)) if !is_playing => {
                self.think(cx, |seat| _ = seat.play_phase())
            }
            _ => self.state = State::of(&self.seat),
        }
    }

    /// Draws afresh from the record, once something that was shown has been taken back.
    pub(super) fn rewind(&mut self) {
        let (viewport, version) = (self.player.playback.viewport, self.player.playback.version);
        let cursor = self.player.selection.cursor;
        self.player =
            PlayerState { popup: None, camera: Camera::Stay, ..PlayerState::new(&self.seat) };
        (self.player.playback.viewport, self.player.playback.version) = (viewport, version + 1);
        (self.player.selection.cursor, self.state) = (cursor, State::of(&self.seat));
    }

    fn show_news(&mut self, cx: &mut Context) {
        let news = self.seat.news();
        if self.seat.take_rewind() {
            return self.rewind();
        } else if news.is_empty() {
            return;
        }
        let news = self.player.playback.news(news);
        if news.is_long() {
            let is_paused = self.state.is_paused();
            self.state =
                State::Thinking(if is_paused { Afterwards::Pause } else { Afterwards::CarryOn });
            cx.spawn(move |_| news.worded());
        } else {
            self.play_news(news.worded(), cx);
        }
    }

    fn play_news(&mut self, worded: WordedNews, cx: &Context) {
        let news = &worded.events;
        let is_waiting = matches!(self.seat.waiting(), Waiting::Other(_));
        let (is_watching, player) = (self.is_watching(), &mut self.player);
        let turns_over =
            |event: &Event| matches!(event, Event::PhaseBegan { .. } | Event::Ended(_));
        let is_interlude = news.iter().any(turns_over);
        if is_interlude {
            let playback = &player.playback;
            player.digest = narrate::digest(
                &playback.scenario,
                playback.viewer,
                &playback.scene,
                news.iter().copied(),
            );
            player.marks.clear();
            player.playback.trim_logs();
        }
        // Nobody is there to put the card away.
        if is_watching && news.iter().any(|event| matches!(event, Event::TurnBegan { .. })) {
            player.playback.card.clear();
        }
        let is_hurried = is_watching && self.seat.viewer() != Viewer::Umpire;
        let pace = match cx.settings.animation {
            Animation::Normal | Animation::Slow if is_hurried => Animation::Fast,
            pace => pace,
        };
        let entries = player.playback.log.len();
        player.playback.play_worded(worded, pace);
        player.camera = if is_watching || is_waiting { Camera::Stay } else { Camera::Frame };
        let has_shown = player.playback.is_playing() || player.playback.log.len() > entries;
        self.state = match self.seat.waiting() {
            Waiting::Computer(_) if self.state.is_paused() => return,
            Waiting::Computer(_) if !is_hurried => State::Watching(Pause::For(REST)),
            Waiting::Computer(_) | Waiting::Throw(_) => State::of(&self.seat),
            _ if is_interlude && has_shown => State::Interlude,
            _ => State::of(&self.seat),
        };
    }

    /// After any change to the game but an undo.
    fn update_selection(&mut self, cx: &mut Context) {
        let (view, player) = (self.seat.view(), &mut self.player);
        player.advice = None;
        let side = player.playback.side();
        roster::enrol(&mut player.selection.entries, view.scenario(), side, self.seat.scene());
        if !matches!(self.seat.waiting(), Waiting::Person(_)) {
            return;
        }
        match self.last_update.phase.replace((view.turn(), view.phase())) {
            // The first phase opens with nothing picked, so that the player can look round.
            None => {}
            before if before == self.last_update.phase => player.selection.carry_on(&self.seat),
            Some((turn, phase)) => {
                let order = |turn| Vec::from_iter(armies_in_order(view.scenario(), turn));
                if let (Phase::Squads(side), &[_, .., last]) = (phase, &order(turn)[..])
                    && (side, phase) == (last, view.phase())
                    && order(view.turn()).first() == Some(&side)
                {
                    let (name, turn) = (&view.scenario().side(side).name, view.turn());
                    cx.notify(format!("{name} to play again: you go first in turn {turn}."));
                }
                player.selection.entries.iter_mut().for_each(|entry| entry.promised = None);
                player.selection.select(None, false);
                player.selection.next_group(&self.seat);
            }
        }
    }
}
