//! Keeps the screen in step with the game: the computer's phases, the news, the curtain and the
//! end.

use std::time::Duration;

use super::draw::Camera;
use super::popup::Popup;
use super::result::ResultScreen;
use super::{BattleScreen, Seat};
use crate::engine::dice::Throw;
use crate::engine::model::{Event, Phase, SideId, Turn};
use crate::engine::view::Viewer;
use crate::narrate;
use crate::session::{Game, Waiting};
use crate::store::settings::Animation;
use crate::tui::Context;
use crate::tui::widgets::TextField;

/// Between the phases of a battle that is only watched.
const REST: Duration = Duration::from_millis(600);

#[derive(Default)]
pub(super) struct Flow {
    /// A copy of the game is being played on a thread.
    pub is_thinking: bool,
    /// The game has gone on, behind the briefing.
    pub has_news: bool,
    pub is_paused: bool,
    /// The player asked for their side back while the sergeant was thinking.
    pub wants_it_back: bool,
    /// What is being shown is more than the player's own order.
    pub is_interlude: bool,
    /// The player who is leaving has yet to say that they have read the news.
    pub is_lingering: bool,
    /// The last change was an undo, after which the selection stays put.
    pub has_undone: bool,
    pub rest: Option<Duration>,
    phase: Option<(Turn, Phase)>,
    /// The revision for which the desk was last brought up to date.
    settled: Option<u64>,
    has_ended: bool,
}

/// The game, back from a thread.
pub(super) struct Thought(pub Box<Game>);

impl BattleScreen {
    /// The computer plays every side, or has been handed the viewer's.
    pub(super) fn is_watching(&self) -> bool {
        let is_handed_over = |side| self.game.is_handed_over(side);
        !matches!(self.game.waiting(), Waiting::Over(_) | Waiting::Curtain(_))
            && self.seat.stage.side().is_none_or(is_handed_over)
    }

    /// The side for whom the curtain is down, if it is.
    pub(super) fn curtain(&self) -> Option<SideId> {
        let is_clear = !self.flow.is_lingering && !self.seat.stage.is_playing();
        if let (Waiting::Curtain(side), true) = (self.game.waiting(), is_clear) {
            Some(side)
        } else {
            None
        }
    }

    /// The real dice that are being asked for.
    pub(super) fn throw(&self) -> Option<Throw> {
        let is_clear = !self.flow.is_thinking && self.seat.popup.is_none();
        if let (Waiting::Throw(throw), true) = (self.game.waiting(), is_clear) {
            Some(throw)
        } else {
            None
        }
    }

    pub(super) fn lift_curtain(&mut self) {
        self.game.lift_curtain();
        self.seat = Seat::new(&self.game);
    }

    /// Plays on a copy, off the input thread.
    pub(super) fn think(
        &mut self,
        cx: &mut Context,
        play: impl FnOnce(&mut Game) + Send + 'static,
    ) {
        let mut game = Box::new(self.game.clone());
        self.flow.is_thinking = true;
        cx.spawn(move |_| {
            play(&mut game);
            Thought(game)
        });
    }

    pub(super) fn take_thought(&mut self, Thought(game): Thought) {
        (self.game, self.flow.is_thinking, self.flow.has_news) = (*game, false, true);
        if std::mem::take(&mut self.flow.wants_it_back) {
            self.game.take_back();
        }
    }

    pub(super) fn pass_time(&mut self, time: Duration) {
        if self.seat.stage.is_playing() {
            return self.seat.stage.tick(time);
        }
        if self.seat.unseen.is_unsure() {
            self.seat.unseen.ask_more(self.game.view());
        }
        self.flow.rest =
            self.flow.rest.and_then(|rest| rest.checked_sub(time)).filter(|it| !it.is_zero());
    }

    /// Does whatever the game is waiting for, as far as that needs no player.
    pub(super) fn advance(&mut self, cx: &mut Context) {
        if self.flow.is_thinking {
            return;
        }
        let is_computers = matches!(self.game.waiting(), Waiting::Computer(_));
        if is_computers && !self.is_watching() {
            return self.think(cx, Game::play_on);
        }
        if matches!(self.seat.popup, Some(Popup::Briefing(..))) {
            return;
        }
        self.show_news(cx);
        if self.flow.settled != Some(self.game.revision()) {
            self.settle();
        }
        self.seat.desk.refresh(&self.game);
        self.note_offers();
        self.coach.iter_mut().for_each(|coach| coach.watch(&self.game, &self.seat));
        if self.seat.stage.is_playing() {
            return;
        }
        if is_computers && !self.flow.is_paused && self.flow.rest.is_none() {
            self.think(cx, |game| _ = game.play_phase());
        } else if self.game.view().outcome().is_some()
            && !std::mem::replace(&mut self.flow.has_ended, true)
        {
            cx.open(ResultScreen::new(&self.game));
        }
    }

    fn show_news(&mut self, cx: &Context) {
        let news = self.game.news();
        self.flow.has_news = false;
        if news.is_empty() {
            return;
        }
        let (is_watching, seat) = (self.is_watching(), &mut self.seat);
        seat.stage.skip();
        let turns_over =
            |event: &Event| matches!(event, Event::PhaseBegan { .. } | Event::Ended(_));
        self.flow.is_interlude = news.iter().any(turns_over);
        if self.flow.is_interlude {
            let stage = &seat.stage;
            seat.digest =
                narrate::digest(&stage.scenario, stage.viewer, &stage.scene, news.iter().copied());
            seat.marks.clear();
            seat.stage.journal.trim();
        }
        let is_hurried = is_watching && self.game.viewer() != Viewer::Umpire;
        let pace = match cx.settings.animation {
            Animation::Normal | Animation::Slow if is_hurried => Animation::Fast,
            pace => pace,
        };
        let entries = seat.stage.journal.len();
        seat.stage.play(news, pace);
        seat.camera = if is_watching { Camera::Stay } else { Camera::Frame };
        self.flow.rest = (is_watching && !is_hurried).then_some(REST);
        self.flow.is_lingering = matches!(self.game.waiting(), Waiting::Curtain(_))
            && (seat.stage.is_playing() || seat.stage.journal.len() > entries);
    }

    /// After any change to the game.
    fn settle(&mut self) {
        let (view, seat) = (self.game.view(), &mut self.seat);
        self.flow.settled = Some(self.game.revision());
        seat.advice = None;
        match self.game.waiting() {
            Waiting::Throw(throw) => {
                seat.faces = TextField::new("", 4 * usize::from(throw.pool.count()))
            }
            Waiting::Person(_) => match self.flow.phase.replace((view.turn(), view.phase())) {
                // The first phase opens with nothing picked, so that the player can look round.
                None => {}
                _ if std::mem::take(&mut self.flow.has_undone) => {}
                before if before == self.flow.phase => seat.desk.carry_on(&self.game),
                _ => {
                    seat.desk.select(None, false);
                    seat.desk.next_company(&self.game);
                }
            },
            _ => {}
        }
    }
}
