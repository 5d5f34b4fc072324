//! What each key and click does.

use super::BattleScreen;
use super::draw::Camera;
use super::hint::Advised;
use super::intent::Sampled;
use super::keys::{Battle, Curtain};
use super::map::Zoom;
use super::menus::Choice;
use super::orders::sentence;
use super::overlays::Overlay;
use super::panel::{Click, Panel};
use super::panes::Spot;
use super::plan::{Plan, Tool};
use super::playback::WordedNews;
use super::popup::{Popup, Reading};
use super::selection::home_of;
use super::state::{AiResult, Pause, State};
use crate::engine::grid::Cell;
use crate::session::{Group, read_faces};
use crate::tui::{Context, Input, Nav, SaveScreen};

/// How many cells the far keys go.
const STRIDE: i16 = 4;

/// The way that an input asks the cursor to go.
fn step(input: &Input, cx: &Context) -> Option<(i16, i16)> {
    match (cx.action(input), cx.action(input)) {
        (Some(Nav::Up), _) => Some((0, -1)),
        (Some(Nav::Down), _) => Some((0, 1)),
        (Some(Nav::Left), _) => Some((-1, 0)),
        (Some(Nav::Right), _) => Some((1, 0)),
        (_, Some(Battle::FarUp)) => Some((0, -STRIDE)),
        (_, Some(Battle::FarDown)) => Some((0, STRIDE)),
        (_, Some(Battle::FarLeft)) => Some((-STRIDE, 0)),
        (_, Some(Battle::FarRight)) => Some((STRIDE, 0)),
        _ => None,
    }
}

impl BattleScreen {
    pub(super) fn answer(&mut self, mut input: Input, cx: &mut Context) {
        if let Some(result) = input.take::<AiResult>() {
            return self.take_result(result);
        }
        if let Some(news) = input.take::<WordedNews>() {
            return self.take_worded_news(news, cx);
        }
        if let Some(advice) = input.take::<Advised>() {
            return self.take_advice(advice, cx.keys);
        }
        if let Some(sampled) = input.take::<Sampled>() {
            return self.player.intent.take(sampled);
        }
        if let Some(choice) = input.take::<Choice>() {
            return self.choose(choice, cx);
        }
        if let Input::Tick(time) = input {
            return self.pass_time(time);
        }
        if let State::Curtain(_) = self.state {
            return self.at_the_curtain(&input, cx);
        }
        let step = step(&input, cx);
        if self.player.popup.is_some() && !self.read(&input, step, cx) {
            return;
        }
        if self.read_card(&input, cx) {
            return;
        }
        if self.player.popup.is_none() && self.type_faces(&input, cx) {
            return;
        }
        if input.is_press() && !self.is_watching() {
            // A key that was meant to skip the others' phase must not give an order in the next.
            let only_skips = matches!(self.state, State::Interlude);
            self.player.playback.skip();
            self.player.playback.clear_damage();
            let picks = |key| key == Battle::NextTarget || Battle::SQUADS.contains(&key);
            if only_skips && step.is_none() && !cx.action(&input).is_some_and(picks) {
                return;
            }
            if only_skips {
                self.advance(cx);
            }
        }
        match (step, cx.action(&input), cx.action(&input)) {
            (Some((dx, dy)), ..) => {
                self.point_at(self.player.selection.cursor.offset(dx, dy), Camera::Follow)
            }
            (_, Some(Nav::Select), _) => self.enter(cx),
            (_, Some(Nav::Back), _) => self.back(cx),
            (_, _, Some(key)) => self.press(key, cx),
            _ => self.mouse(&input, cx),
        }
    }

    fn at_the_curtain(&mut self, input: &Input, cx: &mut Context) {
        match (cx.action(input), cx.action(input)) {
            (Some(Curtain::Lift), _) => self.lift_curtain(),
            (_, Some(Battle::Save)) => cx.open(SaveScreen::to_send(&self.seat)),
            (_, Some(Battle::Menu)) => cx.close(),
            _ => {}
        }
    }

    /// Hands the input to the popup. Returns whether it is also for the map.
    fn read(&mut self, input: &Input, step: Option<(i16, i16)>, cx: &mut Context) -> bool {
        let Some(popup) = &mut self.player.popup else { return true };
        let reading = popup.update(input, step, cx);
        if reading != Reading::Open {
            self.player.popup = None;
        }
        if let Reading::GoTo(cell) = reading {
            self.player.playback.viewport.centre_on(cell);
            self.point_at(cell, Camera::Stay);
        }
        if reading == Reading::Passed {
            self.advance(cx);
        }
        reading == Reading::Passed
    }

    /// Returns whether the input was for the dice.
    fn type_faces(&mut self, input: &Input, cx: &mut Context) -> bool {
        let State::Throwing(throw, typed) = &mut self.state else { return false };
        let is_face = |text: &str| text.chars().all(|it| it.is_ascii_digit() || " ,+".contains(it));
        match (cx.action(input), cx.action(input), input) {
            (Some(Nav::Select), ..) => match read_faces(throw.pool, typed.text()) {
                Ok(faces) => self.think(cx, move |seat| _ = seat.throw(&faces)),
                Err(fault) => cx.warn(sentence(fault)),
            },
            (_, Some(Battle::NextTarget), _) => self.think(cx, |seat| _ = seat.throw_for_me()),
            (_, Some(Battle::LastTarget), _) => self.undo(cx),
            (Some(_), ..) => return false,
            (_, _, Input::Key(key))
                if key.as_letter().is_some_and(|it| !is_face(&it.to_string())) =>
            {
                return false;
            }
            _ => return typed.update(input),
        }
        true
    }

    pub(super) fn point_at(&mut self, cell: Cell, camera: Camera) {
        self.player.selection.cursor = self.seat.scenario().map.bounds().nearest(cell);
        self.player.selection.is_aim_offered = false;
        self.player.camera = self.player.camera.max(camera);
    }

    fn mouse(&mut self, input: &Input, cx: &mut Context) {
        let player = &mut self.player;
        if let Some(cell) = player.drag.update(input, &player.panes, &mut player.playback) {
            self.point_at(cell, Camera::Stay);
            self.player.selection.refresh(&self.seat);
            return self.enter_at_a_click(cx);
        }
        let (Input::Click(at) | Input::RightClick(at) | Input::Hover(at)) = *input else { return };
        match (input, player.panes.spot(&player.playback, at)) {
            (Input::Hover(_), Some(Spot::Map(cell))) => self.point_at(cell, Camera::Stay),
            (Input::RightClick(_), spot) => {
                if let Some(Spot::Map(cell)) = spot {
                    self.point_at(cell, Camera::Stay);
                    self.player.selection.refresh(&self.seat);
                }
                self.press(Battle::Orders, cx);
            }
            (Input::Click(_), Some(Spot::Log)) => self.press(Battle::Log, cx),
            (Input::Click(_), Some(Spot::Panel(click, column))) => match click {
                Click::Pick(group) => self.pick(group),
                Click::Chips(first) => self.pick_place(first + usize::from(column / Panel::CHIP)),
                Click::Point(cell) => self.point_at(cell, Camera::Frame),
                Click::Enter => self.enter(cx),
                Click::Key(key) => self.press(key, cx),
                Click::Details => self.press(Battle::Details, cx),
            },
            _ => {}
        }
    }

    /// A click on bare ground with nothing picked only looks, where Enter would pick a squad.
    fn enter_at_a_click(&mut self, cx: &mut Context) {
        if self.is_commanding() && !matches!(self.player.selection.plan, Plan::Look) {
            self.enter(cx);
        }
    }

    pub(super) fn enter(&mut self, cx: &mut Context) {
        match &mut self.state {
            State::Watching(pause) => {
                self.player.playback.skip();
                if let Pause::For(_) = pause {
                    *pause = Pause::NONE;
                }
            }
            State::Over => self.open_result(cx),
            State::HandingOver => self.state = State::of(&self.seat),
            State::Commanding if !self.player.playback.is_playing() => self.carry_out(cx),
            _ => {}
        }
    }

    /// Puts down whatever was last taken up, and with nothing left, opens the menu.
    fn back(&mut self, cx: &mut Context) {
        let is_watching = self.is_watching();
        let (selection, view) = (&mut self.player.selection, self.seat.view());
        if is_watching && self.player.playback.side().is_some() {
            self.take_command();
        } else if self.player.overlays.ruler.take().is_some() {
        } else if selection.tool != Tool::Usual || selection.plan.target().is_some() {
            selection.select(selection.group, true);
            selection.go_home(view);
            self.player.camera = Camera::Frame;
        } else if selection.group.is_some() {
            selection.select(None, false);
        } else {
            self.open_menu(cx);
        }
    }

    pub(super) fn pick(&mut self, group: Group) {
        let (selection, view) = (&mut self.player.selection, self.seat.view());
        let Some(home) = home_of(view, group) else { return };
        selection.select(Some(group), true);
        self.point_at(home, Camera::Frame);
    }

    fn pick_place(&mut self, place: usize) {
        if let Some(entry) = self.player.selection.entries.get(place) {
            self.pick(entry.group);
        }
    }

    pub(super) fn press(&mut self, key: Battle, cx: &mut Context) {
        let (is_watching, is_in_step) = (self.is_watching(), self.is_in_step());
        let (can_correct, player) = (self.can_correct(), &mut self.player);
        match key {
            Battle::Intent => player.intent.hides_arrows ^= true,
            Battle::Threats => player.overlays.shown ^= Overlay::Threats,
            Battle::Sight => player.overlays.shown ^= Overlay::Sight,
            Battle::Morale => player.overlays.shown ^= Overlay::Morale,
            Battle::Ruler => {
                player.overlays.ruler = player.overlays.ruler.xor(Some(player.selection.cursor))
            }
            Battle::ZoomIn => player.panes.zoom(&mut player.playback, Zoom::Close),
            Battle::ZoomOut => player.panes.zoom(&mut player.playback, Zoom::Far),
            Battle::Details => player.popup = Some(Popup::details()),
            Battle::Log => player.popup = Some(Popup::log()),
            Battle::Briefing => player.popup = Some(Popup::briefing()),
            Battle::Overview => player.popup = Some(Popup::overview(player.selection.cursor)),
            Battle::Save if self.seat.is_hosted() => {
                cx.notify("A hosted game is saved by its host, after every order.")
            }
            Battle::Save if self.seat.is_ironman() => {
                cx.notify("Ironman: the autosave is the only save.")
            }
            Battle::Save => cx.open(SaveScreen::new(&self.seat)),
            Battle::Menu => self.open_menu(cx),
            Battle::Orders => self.open_orders(cx),
            Battle::Undo if matches!(self.state, State::Throwing(..)) || can_correct => {
                self.undo(cx)
            }
            Battle::NextSquad if is_watching => self.state.toggle_pause(),
            Battle::NextTarget | Battle::LastTarget if is_in_step => {
                let step = if key == Battle::NextTarget { 1 } else { -1 };
                if !player.selection.next_target(self.seat.view(), step) {
                    cx.warn(match player.selection.tool {
                        Tool::Trick(_) => "There is no place to suggest. Point at one.",
                        _ => "No enemy is in sight.",
                    });
                }
                player.camera = Camera::Frame;
            }
            _ => match Battle::SQUADS.iter().position(|&squad| squad == key) {
                Some(place) => self.pick_place(place),
                None if self.is_commanding() => self.order(key, cx),
                None => {}
            },
        }
    }
}
