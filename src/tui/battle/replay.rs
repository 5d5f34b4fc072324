//! Watching a recorded battle: step, play, go back, and jump to a turn.

use std::time::Duration;

use super::curtain;
use super::keys::Replaying;
use super::map::{Cursor, Layers, Zoom};
use super::panel::{Panel, Watcher};
use super::panes::{MapDrag, Panes, Spot};
use super::playback::{FRAME, Playback};
use super::roster;
use super::status::status;
use crate::engine::grid::Cell;
use crate::engine::model::{FigureId, SideId, Turn};
use crate::engine::view::Viewer;
use crate::narrate::Goal;
use crate::session::{Replay, Seat, Waiting};
use crate::tui::widgets::{Prompt, TextField, bar};
use crate::tui::{Actions, Context, Frame, Hint, Input, KeyTable, Nav, Screen};

/// Between two steps of play, and all that a step lasts when animation is off.
const REST: Duration = Duration::from_millis(250);

pub struct ReplayScreen {
    seat: Seat,
    replay: Replay,
    playback: Playback,
    panes: Panes<Option<FigureId>>,
    drag: MapDrag,
    /// The cell that the mouse is over.
    cursor: Option<Cell>,
    is_playing: bool,
}

impl ReplayScreen {
    /// A game that is not over shows no more than its player knows.
    pub fn new(seat: Seat) -> Self {
        Self::of(seat.replay(), seat)
    }

    fn of(replay: Replay, seat: Seat) -> Self {
        let playback = playback_of(&replay);
        let (panes, drag) = Default::default();
        Self { seat, replay, playback, panes, drag, cursor: None, is_playing: false }
    }

    fn step(&mut self, cx: &Context) {
        self.playback.play(self.replay.step().to_vec(), cx.settings.animation);
        self.is_playing &= !self.replay.is_at_end();
    }

    /// Shows wherever `seek` leaves the replay.
    fn cut(&mut self, seek: impl FnOnce(&mut Self)) {
        seek(self);
        let (viewport, version) = (self.playback.viewport, self.playback.version);
        (self.playback, self.is_playing) = (playback_of(&self.replay), false);
        (self.playback.viewport, self.playback.version) = (viewport, version + 1);
    }

    fn change_viewer(&mut self) {
        let viewers = self.seat.replay_viewers();
        let place = viewers.iter().position(|&it| it == self.replay.viewer()).unwrap_or(0);
        if let Some(mut replay) = self.seat.replay_as(viewers[(place + 1) % viewers.len()]) {
            replay.jump_to(self.replay.scene().turn);
            let zoom = self.playback.viewport.wanted;
            *self = Self::of(replay, self.seat.clone());
            self.playback.viewport.wanted = zoom;
        }
    }

    /// A saved game between people is seen through eyes whose owner may not be at the screen.
    fn curtain(&self) -> Option<SideId> {
        match self.seat.waiting() {
            Waiting::Curtain(side) if self.seat.viewer() == side.into() => Some(side),
            _ => None,
        }
    }

    fn ask_for_a_turn(&self, cx: &mut Context) {
        let (first, last) = self.replay.turns();
        let parse = move |text: &str| {
            let turn = text.parse().ok().map(Turn).filter(|turn| (first..=last).contains(turn));
            turn.ok_or_else(|| format!("Type a number from {first} to {last}."))
        };
        cx.open(Prompt::new(
            "Go to turn",
            format!("From {first} to {last}."),
            TextField::new("", 4),
            parse,
        ));
    }
}

/// With the log of this turn and the one before, or as much of that as a key has time to tell.
fn playback_of(replay: &Replay) -> Playback {
    const MOST_EVENTS: usize = 300;
    let mut earlier = replay.clone();
    earlier.jump_to(Turn(replay.scene().turn.0.saturating_sub(1)));
    earlier.seek(earlier.position().max(replay.position().saturating_sub(MOST_EVENTS)));
    let since =
        replay.events()[earlier.position().min(replay.position())..replay.position()].to_vec();
    Playback::new(replay.scenario().clone(), replay.viewer(), earlier.scene(), since, false)
}

impl ReplayScreen {
    fn answer(&mut self, mut input: Input, cx: &mut Context) {
        if self.curtain().is_some() {
            match (cx.action(&input), cx.action(&input)) {
                (Some(Replaying::Play), _) => self.seat.lift_curtain(),
                (_, Some(Nav::Back)) => cx.close(),
                _ => {}
            }
            return;
        }
        if let Some(turn) = input.take::<Turn>() {
            return self.cut(|it| it.replay.jump_to(turn));
        }
        self.drag.update(&input, &self.panes, &mut self.playback);
        let (turn, position) = (self.replay.scene().turn, self.replay.position());
        match (cx.action(&input), cx.action(&input), input) {
            (_, _, Input::Tick(time)) if self.playback.is_playing() => self.playback.tick(time),
            (_, _, Input::Tick(_)) if self.is_playing => self.step(cx),
            (_, _, Input::Hover(at) | Input::Click(at)) => {
                self.cursor = if let Some(Spot::Map(cell)) = self.panes.spot(&self.playback, at) {
                    Some(cell)
                } else {
                    None
                };
            }
            (Some(Replaying::Play), ..) if self.replay.is_at_end() => {
                self.cut(|it| it.replay.seek(0));
                self.is_playing = true;
            }
            (Some(Replaying::Play), ..) => self.is_playing ^= true,
            (Some(Replaying::Jump), ..) => self.ask_for_a_turn(cx),
            (Some(Replaying::Viewer), ..) => self.change_viewer(),
            (Some(Replaying::ZoomIn), ..) => self.panes.zoom(&mut self.playback, Zoom::Close),
            (Some(Replaying::ZoomOut), ..) => self.panes.zoom(&mut self.playback, Zoom::Far),
            (Some(Replaying::FarUp), ..) => self.playback.viewport.scroll(0, -6),
            (Some(Replaying::FarDown), ..) => self.playback.viewport.scroll(0, 6),
            (Some(Replaying::FarLeft), ..) => self.playback.viewport.scroll(-6, 0),
            (Some(Replaying::FarRight), ..) => self.playback.viewport.scroll(6, 0),
            (_, Some(Nav::Right | Nav::Select), _) => {
                self.is_playing = false;
                self.step(cx);
            }
            (_, Some(Nav::Left), _) => self.cut(|it| it.replay.back()),
            (_, Some(Nav::Up | Nav::PageUp), _) => self.cut(|it| {
                it.replay.jump_to(turn);
                if it.replay.position() == position {
                    it.replay.jump_to(Turn(turn.0.saturating_sub(1)));
                }
            }),
            (_, Some(Nav::Down | Nav::PageDown), _) if turn < self.replay.turns().1 => {
                self.cut(|it| it.replay.jump_to(Turn(turn.0 + 1)));
            }
            (_, Some(Nav::Down | Nav::PageDown | Nav::Last), _) => {
                self.cut(|it| it.replay.seek(usize::MAX))
            }
            (_, Some(Nav::First), _) => self.cut(|it| it.replay.seek(0)),
            (_, Some(Nav::Back), _) => cx.close(),
            _ => {}
        }
    }
}

impl Screen for ReplayScreen {
    fn update(&mut self, input: Input, cx: &mut Context) {
        self.answer(input, cx);
        self.playback.choose_log(cx.settings.log, self.seat.uses_real_dice());
    }

    fn draw(&mut self, frame: &mut Frame) {
        if let Some(side) = self.curtain() {
            return curtain::draw(frame, &self.seat, side, Replaying::Play.into());
        }
        let (theme, keys, panes) = (frame.theme, frame.keys, &mut self.panes);
        let before = self.playback.viewport;
        if panes.begin(frame, &mut self.playback, false) {
            let has_zoomed =
                !before.window().is_empty() && before.zoom() != self.playback.viewport.zoom();
            let middle = has_zoomed.then(|| before.cells().centre());
            let first = self.playback.scene.standing().next().map(|piece| piece.at);
            self.cursor
                .or(middle)
                .or(first)
                .into_iter()
                .for_each(|at| self.playback.viewport.centre_on(at));
        }
        let (playback, replay) = (&self.playback, &self.replay);
        let task = match playback.viewer {
            Viewer::Side(side) => {
                format!("Replay, as {} saw it", playback.scenario.side(side).name)
            }
            Viewer::Umpire => "Replay, with nothing hidden".to_owned(),
        };
        let progress = format!(
            "{}%",
            (100 * replay.position()).checked_div(replay.events().len()).unwrap_or(100)
        );
        panes.top(
            frame,
            playback,
            &[Goal { brief: "Replay".to_owned(), task, progress, objective: None }],
        );
        panes.map(
            frame,
            playback,
            Layers { cursor: self.cursor.map(Cursor::Pointer), ..playback.layers() },
        );
        let at = self.cursor.unwrap_or(playback.viewport.cells().centre());
        playback.viewport.position(at).into_iter().for_each(|at| frame.set_cursor(at));
        let looked_at = self.cursor.and_then(|at| playback.scene.occupant(at));
        panes.panel(frame, playback, looked_at.map(|piece| piece.id), |area| {
            let mut panel = Panel::new(playback, theme, keys, area.width, Some(area.height));
            let mut entries = Vec::new();
            roster::enrol(&mut entries, &playback.scenario, playback.side(), &playback.scene);
            panel.roster(&entries, None, false);
            looked_at.into_iter().for_each(|piece| panel.figure("Under the mouse", piece, None));
            let bases = (playback.scene.standing())
                .filter(|it| Some(it.side) == playback.side())
                .map(|it| it.base())
                .collect();
            panel.sighted(&Watcher { bases, target: None, if_shot: &|_| None });
            panel.finish(None)
        });
        let columns = panes.layout.status.width;
        let line = self.cursor.map(|at| status(playback, at, String::new(), theme, columns));
        panes.status(
            frame,
            line.unwrap_or_else(|| {
                let (played, all) = (replay.position() as u32, replay.events().len() as u32);
                let bar = bar(played, all, columns - 2, theme.accent, theme);
                [" ".into()].into_iter().chain(bar).collect()
            }),
        );
        panes.banner(frame, playback);
        panes.log(
            frame,
            playback,
            &self.seat.shown_seed().map_or("replay".into(), |it| format!("seed {it}")),
        );
    }

    fn key_line(&self) -> Vec<Hint> {
        if self.curtain().is_some() {
            return vec![Replaying::Play.hint().label("Lift the curtain"), Nav::Back.hint()];
        }
        let hints = [
            Some(Replaying::Play.hint().label(if self.is_playing { "Pause" } else { "Play" })),
            Some(Nav::Right.hint().label("Step")),
            Some(Nav::Left.hint().label("Back")),
            Some(Replaying::Jump.hint()),
            Some(Nav::Back.hint().label("Leave")),
            (self.seat.replay_viewers().len() > 1).then(|| Replaying::Viewer.hint()),
            Some(Nav::Up.hint().label("Last turn")),
            Some(Nav::Down.hint().label("Next turn")),
        ];
        hints.into_iter().flatten().collect()
    }

    fn key_tables(&self) -> Vec<&'static KeyTable> {
        vec![Replaying::TABLE]
    }

    fn help(&self) -> &'static str {
        "*Right* and *Left* go one deed on or back, and *Down* and *Up* one turn. Point at \
         anything with the mouse to read about it."
    }

    fn keeps_canvas(&self) -> bool {
        true
    }

    fn next_tick(&self) -> Option<Duration> {
        self.playback.is_playing().then_some(FRAME).or(self.is_playing.then_some(REST))
    }
}
