//! One frame of the battle.

use enumset::EnumSet;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::intent::Intent;
use super::keys::{Battle, Curtain};
use super::map::{Cursor, Layers};
use super::overlays::Overlay;
use super::panel::{Panel, Row, Watcher};
use super::selection::home_of;
use super::state::State;
use super::status::status;
use super::{BattleScreen, PlayerState, curtain, pointing};
use crate::engine::grid::{Area, Inches};
use crate::engine::model::{FigureId, Piece};
use crate::narrate;
use crate::session::{Group, Preview, Waiting, is_threat};
use crate::tui::widgets::width;
use crate::tui::{Frame, Keys, Theme};

/// The view takes in the enemies that are this near to the cursor, if it can.
const NEAR: Inches = Inches(16);

/// How the map should scroll before the next frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Camera {
    Stay,
    Follow,
    /// To show the cursor, the selection and its nearest enemy, as far as they fit together.
    Frame,
}

/// All that decides the panel's rows, beside the scene.
#[derive(Default, PartialEq)]
pub(super) struct PanelKey {
    revision: u64,
    medals: u64,
    selection: u64,
    looked_at: Option<FigureId>,
    is_commanding: bool,
    is_throwing: bool,
    advice: Option<(Group, narrate::Line)>,
    overlays: EnumSet<Overlay>,
    intent: u64,
    on_the_ground: Vec<String>,
}

impl BattleScreen {
    pub(super) fn paint(&mut self, frame: &mut Frame) {
        if let State::Curtain(side) = self.state {
            self.player.panes.invalidate();
            self.player.overlays.put_aside();
            return curtain::draw(frame, &self.seat, side, Curtain::Lift.into());
        }
        let (theme, keys) = (frame.theme, frame.keys);
        let player = &mut self.player;
        if player.panes.begin(frame, &mut player.playback, self.tutorial.is_some()) {
            player.playback.viewport.centre_on(player.selection.cursor);
            player.camera = Camera::Frame;
        }
        if !player.playback.is_playing() {
            self.aim_camera();
        }
        let layers = self.layers();
        let status = self.status(theme, keys);
        let key = PanelKey {
            medals: self.player.medals.0,
            revision: self.seat.revision(),
            selection: self.player.selection.version,
            looked_at: self.looked_at().map(|piece| piece.id),
            is_commanding: self.is_commanding(),
            is_throwing: self.throw().is_some(),
            advice: self.player.advice.clone(),
            overlays: self.player.overlays.shown,
            intent: self.player.intent.version,
            on_the_ground: self.on_the_ground(),
        };
        let mut panes = std::mem::take(&mut self.player.panes);
        let (player, playback) = (&self.player, &self.player.playback);
        panes.top(frame, playback, &playback.goals);
        panes.map(frame, playback, layers);
        playback
            .viewport
            .position(player.selection.cursor)
            .into_iter()
            .for_each(|at| frame.set_cursor(at));
        panes.panel(frame, playback, key, |area| {
            self.rows(theme, keys, area.width, Some(area.height))
        });
        let prompt = width(&status.to_string());
        panes.status(frame, status);
        if self.throw().is_none() {
            panes.banner(frame, playback);
        }
        let note = format!(
            "{} shows every die{}",
            keys.name(Battle::Log),
            self.seat.seed_after(" · seed ")
        );
        panes.log(frame, playback, &note);
        if let Some(tutorial) = &self.tutorial {
            panes.tutorial(frame, tutorial.lines(theme, keys, panes.layout.tutorial));
        }
        if let Some((_, faces)) = self.throw() {
            let row = panes.layout.status;
            let x = row.x + prompt;
            faces.draw(frame, Rect { x, width: row.right().saturating_sub(x + 1).min(24), ..row });
        }
        if playback.card.is_up() {
            playback.card.draw(frame, panes.layout.map, playback.palette(theme));
            panes.invalidate();
        }
        if let Some(mut popup) = self.player.popup.take() {
            let details = |columns| {
                self.rows(theme, keys, columns, None).into_iter().map(|row| row.line).collect()
            };
            popup.draw(frame, &self.player.playback, self.seat.is_hot_seat(), details);
            self.player.popup = Some(popup);
            panes.invalidate();
        }
        self.player.panes = panes;
    }

    fn aim_camera(&mut self) {
        let (view, is_in_step) = (self.seat.view(), self.is_in_step());
        let (selection, viewport) = (&self.player.selection, &mut self.player.playback.viewport);
        let camera = std::mem::replace(&mut self.player.camera, Camera::Stay);
        match camera {
            Camera::Stay => {}
            Camera::Follow => viewport.follow(selection.cursor),
            Camera::Frame if !is_in_step => viewport.follow(selection.cursor),
            Camera::Frame => {
                let cursor = Area::from(selection.cursor);
                let home = selection
                    .group
                    .and_then(|group| home_of(view, group))
                    .map_or(cursor, Area::from);
                let enemies = view.enemies().map(|(_, figure)| figure.base());
                let enemies = Vec::from_iter(enemies);
                let near = enemies.iter().copied().filter(|it| it.is_within(NEAR, cursor));
                let enemy = enemies.iter().min_by_key(|base| base.gap_squared(cursor));
                // The later of these win where not all fit.
                near.reduce(Area::joined).into_iter().for_each(|all| viewport.reveal(all.grown(2)));
                enemy.into_iter().for_each(|enemy| viewport.reveal(enemy.grown(1)));
                viewport.reveal(home.grown(if home == cursor { 6 } else { 2 }));
                viewport.reveal(cursor.grown(2));
            }
        }
        if camera == Camera::Frame {
            self.leave_empty_ground();
        }
    }

    /// If the window has no figure and no sign of one, turns it and the cursor to the nearest.
    fn leave_empty_ground(&mut self) {
        let PlayerState { playback, selection, .. } = &mut self.player;
        let (scene, window) = (&playback.scene, playback.viewport.cells());
        let signs = scene.traces.iter().map(|it| it.seen.at).chain(scene.heard.iter().copied());
        let bases = scene.standing().map(Piece::base);
        let is_empty = !bases.chain(signs.map(Area::from)).any(|it| it.overlaps(window));
        let nearest = scene.standing().map(Piece::base).min_by_key(|it| it.gap_squared(window));
        if let Some(base) = nearest.filter(|_| is_empty && selection.group.is_none()) {
            selection.cursor = base.centre();
            playback.viewport.centre_on(base.centre());
        }
    }

    fn layers(&mut self) -> Layers {
        let (view, is_in_step, is_commanding) =
            (self.seat.view(), self.is_in_step(), self.is_commanding());
        let PlayerState { playback, selection, overlays, unseen, intent, .. } = &mut self.player;
        let mut layers = playback.layers();
        unseen.look(view, playback);
        layers.ground.unseen = unseen.cells().to_vec();
        overlays.put_aside();
        if is_in_step {
            overlays.add_to(&mut layers, self.seat.planner(), selection, self.seat.revision());
            pointing::add_lines_of_fire(&mut layers, view, selection);
        }
        if is_commanding {
            intent.add_arrows(&mut layers, view, selection.plan.ghost());
            pointing::add_ghosts(&mut layers, view, selection, &playback.scene);
        }
        let is_pointing =
            !playback.is_playing() || matches!(self.state, State::Commanding | State::Throwing(..));
        Layers { cursor: is_pointing.then_some(Cursor::Pointer(selection.cursor)), ..layers }
    }

    fn status(&self, theme: &Theme, keys: Keys) -> Line<'static> {
        let (player, view) = (&self.player, self.seat.view());
        if let Some(asked) = self.asked_for() {
            // The panel has the whole question.
            let is_short = width(&asked) <= player.panes.layout.status.width - 16;
            let asked = if is_short { asked } else { "Your dice".to_owned() };
            return Span::styled(format!(" {asked}: "), theme.accent.bold()).into();
        }
        let at = player.selection.cursor;
        let note = match (self.seat.waiting(), player.overlays.ruler) {
            (_, Some(from)) => {
                let sight =
                    if view.in_sight(from.into(), at.into()) { "clear" } else { "no sight" };
                format!("{} from {from}, {sight}", Area::from(from).distance(at.into()))
            }
            _ if self.state.is_paused() => "Paused".to_owned(),
            (Waiting::Computer(side), _) if matches!(self.state, State::Thinking(_)) => {
                format!("{} to play…", view.scenario().side(side).name)
            }
            (Waiting::Other(side), _) => format!("{} to play…", view.scenario().side(side).name),
            _ if self.is_commanding()
                && !player.selection.entries.iter().any(|it| it.left.is_any())
                && player.selection.group.is_none() =>
            {
                format!("All have acted: {} ends the turn", keys.name(Battle::End))
            }
            _ if self.is_commanding() => {
                let to = view.occupant(at).map_or(at.into(), |id| view[id].base());
                let range =
                    player.selection.members.iter().map(|&id| view[id].base().distance(to)).min();
                range
                    .filter(|it| it.0 > 0 && player.selection.group.is_some())
                    .map(|it| format!("{it} away"))
                    .unwrap_or_default()
            }
            _ => String::new(),
        };
        status(&player.playback, at, note, theme, player.panes.layout.status.width)
    }

    /// The real dice that are wanted, and what for.
    fn asked_for(&self) -> Option<String> {
        self.throw().map(|(throw, _)| {
            narrate::throw_in(self.seat.scenario(), self.seat.scene(), &throw).to_string()
        })
    }

    /// The figure that has a section of the panel. The player's own are left to the line under the
    /// map.
    fn looked_at(&self) -> Option<&Piece> {
        let playback = &self.player.playback;
        let pointed_at = playback.scene.occupant(self.player.selection.cursor);
        playback.struck().or(pointed_at.filter(|piece| Some(piece.side) != playback.side()))
    }

    /// What fieldcraft has put under the cursor.
    fn on_the_ground(&self) -> Vec<String> {
        let (view, selection) = (self.seat.view(), &self.player.selection);
        match view.scenario().has_fieldcraft() && self.is_in_step() {
            true => narrate::on_the_ground(view, selection.cursor),
            false => Vec::new(),
        }
    }

    /// Without a height, these are the details.
    fn rows(&self, theme: &Theme, keys: Keys, columns: u16, height: Option<u16>) -> Vec<Row> {
        let (player, view) = (&self.player, self.seat.view());
        let (playback, selection, is_commanding) =
            (&player.playback, &player.selection, self.is_commanding());
        let in_step = self.is_in_step().then(|| self.seat.planner());
        // While an order plays back, the outlook would give away its result.
        let withheld = Intent::default();
        let intent = if is_commanding { &player.intent } else { &withheld };
        let mut panel = Panel::new(playback, theme, keys, columns, height);
        panel.intent = matches!(self.state, State::Commanding).then_some((view, intent));
        if height.is_none() {
            let goals =
                narrate::Line::joined(playback.goals.iter().map(|goal| format!("{goal}.")), " ");
            panel.note("Objective", &goals);
        }
        panel.calls_the_roll = self.seat.campaign().is_some();
        panel.roster(
            &selection.entries,
            selection.place(view).filter(|_| is_commanding),
            is_commanding,
        );
        panel.losses();
        let is_idle = selection.plan.is_idle();
        if is_idle || height.is_none() {
            panel.ways_to_lose();
            panel.medals(&player.medals.1, self.seat.is_unaided());
        }
        let looked_at = if height.is_some() {
            self.looked_at()
        } else {
            playback.scene.occupant(selection.cursor)
        };
        let looked_at =
            looked_at.filter(|_| is_idle || !is_commanding || selection.plan.target().is_some());
        if in_step.is_some() {
            panel.shown(player.overlays.shown);
        }
        if let Some(asked) = self.asked_for() {
            panel.note("Your dice", &narrate::say![asked, ". Type the faces, as 35 or 3 5."]);
        }
        if let Some((_, advice)) = player.advice.as_ref().filter(|it| Some(it.0) == selection.group)
        {
            panel.note("Hint", advice);
        }
        match looked_at {
            Some(piece)
                if playback.struck().is_some()
                    || is_commanding && selection.plan.target().is_some() =>
            {
                panel.figure(Panel::TARGET, piece, in_step)
            }
            Some(piece) => panel.figure("Under the cursor", piece, in_step),
            None if is_idle && !player.digest.is_empty() && !playback.is_playing() => {
                panel.note("Just now", &player.digest)
            }
            None => {}
        }
        if in_step.is_some()
            && player.overlays.shown.contains(Overlay::Morale)
            && view.scenario().has_squads(view.side())
        {
            panel.morale(view, selection);
        }
        if is_commanding && (looked_at.is_none() || !is_idle) {
            panel.orders(self.seat.planner(), selection);
        }
        panel.on_the_ground(&self.on_the_ground());
        let measured = |piece: &&Piece| match selection.group.filter(|_| is_commanding) {
            Some(_) => selection.members.contains(&piece.id),
            None => Some(piece.side) == playback.side(),
        };
        let own = playback.scene.pieces.iter().filter(measured);
        let own: Vec<_> = own.filter(|piece| piece.is_in_play()).collect();
        let shooters: Vec<_> = own.iter().map(|piece| piece.id).collect();
        let if_shot = |id| in_step?.if_shot(&shooters, id);
        let peaceful = looked_at.filter(|it| !is_threat(view.scenario(), it));
        if let Some(piece) =
            peaceful.filter(|_| !selection.plan.preview().is_some_and(Preview::has_shots))
        {
            if_shot(piece.id).iter().for_each(|reactions| panel.reactions(reactions));
        }
        if height.is_none() {
            panel.ground(selection.cursor);
        }
        let bases = own.iter().map(|piece| piece.base()).collect();
        panel.sighted(&Watcher {
            bases,
            target: looked_at.map(|piece| piece.id),
            if_shot: &if_shot,
        });
        panel.finish(Some(Battle::Details.into()))
    }
}
