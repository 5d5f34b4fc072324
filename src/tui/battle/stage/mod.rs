//! The table as one viewer is being shown it, with its log and its animation.
//!
//! It is fed only the events that the viewer was told. A battle and a replay each have one.

mod journal;
mod timeline;
mod top_bar;
mod trample;

use std::sync::Arc;
use std::time::Duration;

pub(super) use journal::{Journal, Place};
use timeline::Timeline;
pub(super) use top_bar::top_bar;

use super::map::{Livery, Picture, Viewport, arrow};

use crate::engine::grid::{Area, Cell, Direction};
use crate::engine::model::{Attribute, Event, FigureId, Hp, Piece, Scenario, SideId, Status, Turn};
use crate::engine::view::{Scene, Viewer};
use crate::narrate::{self, Goal, WayToLose};
use crate::session::is_threat;
use crate::store::settings::Animation;
use crate::tui::{Counter, Theme};

/// The time between two frames of an animation.
pub(super) const FRAME: Duration = Duration::from_millis(33);

/// More than this at the window's edge would be a fence, and no warning.
const MOST_ARROWS: usize = 12;

pub(super) struct Stage {
    pub scenario: Arc<Scenario>,
    pub viewer: Viewer,
    pub scene: Scene,
    pub journal: Journal,
    pub viewport: Viewport,
    /// It changes whenever the scene does.
    pub version: u64,
    /// For the viewer's side, or else the side to play, as the scene stands.
    pub goals: Vec<Goal>,
    pub ways_to_lose: Vec<WayToLose>,
    timeline: Option<Timeline>,
    /// The frames shown so far, from which rolling dice take their faces.
    frames: u32,
    tracks: Vec<Track>,
    /// What each figure that was attacked in the last run of events has lost.
    tolls: Vec<(FigureId, Hp)>,
}

/// Where a creature or a vehicle passed, this turn or last.
struct Track {
    at: Cell,
    turn: Turn,
    is_wheeled: bool,
}

/// How much there was to show before an order, so that undoing it can take the rest away.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    entries: usize,
    tracks: usize,
}

impl Stage {
    /// The stage after `events`, which follow the `opening`.
    pub fn new(
        scenario: Arc<Scenario>,
        viewer: Viewer,
        opening: &Scene,
        events: Vec<Event>,
    ) -> Self {
        let mut stage = Self {
            viewport: Viewport::new(scenario.map.bounds()),
            scenario,
            viewer,
            scene: opening.clone(),
            journal: Journal::default(),
            version: 0,
            goals: Vec::new(),
            ways_to_lose: Vec::new(),
            timeline: None,
            frames: 0,
            tracks: Vec::new(),
            tolls: Vec::new(),
        };
        stage.play(events, Animation::Off);
        stage.tolls.clear();
        stage.scene_changed();
        stage
    }

    pub fn side(&self) -> Option<SideId> {
        if let Viewer::Side(side) = self.viewer { Some(side) } else { None }
    }

    pub fn livery<'a>(&'a self, theme: &'a Theme) -> Livery<'a> {
        Livery::new(&self.scenario, theme, self.side())
    }

    /// Begins to show these events, once any that are still showing have been skipped.
    pub fn play(&mut self, events: Vec<Event>, pace: Animation) {
        self.skip();
        self.tolls.clear();
        let told = events.iter().copied();
        self.journal.add(narrate::log(&self.scenario, self.viewer, &mut self.scene.clone(), told));
        self.timeline = Some(Timeline::new(&self.scenario, &self.scene, &events, pace));
        match pace {
            Animation::Off => self.skip(),
            _ => self.tick(Duration::ZERO),
        }
    }

    pub fn is_playing(&self) -> bool {
        self.timeline.is_some()
    }

    pub fn skip(&mut self) {
        self.tick(Duration::MAX);
    }

    pub fn tick(&mut self, time: Duration) {
        let Some(mut timeline) = self.timeline.take() else { return };
        timeline.wait(time);
        let mut played = None;
        while let Some((events, told)) = timeline.next_due(&self.scene) {
            for event in events {
                self.note(event);
                self.scene.apply(&event);
            }
            played = Some(told);
        }
        if let Some(played) = played {
            self.journal.reveal(played);
            self.scene_changed();
        }
        self.frames = self.frames.wrapping_add(1);
        self.journal.roll(timeline.rolling(), self.frames);
        if timeline.is_over() {
            return self.journal.reveal(usize::MAX);
        }
        timeline.action().into_iter().for_each(|action| self.viewport.reveal(action.grown(2)));
        self.timeline = Some(timeline);
    }

    fn scene_changed(&mut self) {
        let (scenario, scene) = (&self.scenario, &self.scene);
        self.goals = narrate::goals(scenario, self.side().unwrap_or(scene.phase.side()), scene);
        let side = self.side().filter(|_| scene.outcome.is_none());
        self.ways_to_lose =
            side.map_or_else(Vec::new, |side| narrate::ways_to_lose(scenario, side, scene));
        self.version += 1;
    }

    fn note(&mut self, event: Event) {
        let mut toll = |who: FigureId, lost: Hp| match self
            .tolls
            .iter_mut()
            .find(|(other, _)| *other == who)
        {
            Some((_, total)) => total.0 = total.0.saturating_add(lost.0),
            None => self.tolls.push((who, lost)),
        };
        match event {
            Event::Attacked { target, hit: false, .. } => toll(target, Hp(0)),
            Event::Damaged { who, lost, .. } => toll(who, lost),
            Event::TurnBegan { turn } => {
                self.tracks.retain(|track| track.turn.0 >= turn.0.saturating_sub(1))
            }
            Event::Moved { who, path, .. } => {
                let Some(piece) = self.scene.piece(who) else { return };
                let (kind, turn) = (self.scenario.kind(piece.kind), self.scene.turn);
                let is_wheeled = kind.is_vehicle();
                if is_wheeled || kind.is_creature() && !kind.has(Attribute::Flying) {
                    let middle = |at| Area::base(at, piece.size).centre();
                    self.tracks.extend(path.cells().map(|at| Track {
                        at: middle(at),
                        turn,
                        is_wheeled,
                    }));
                }
            }
            _ => {}
        }
    }

    pub fn mark(&self) -> Mark {
        Mark { entries: self.journal.len(), tracks: self.tracks.len() }
    }

    pub fn go_back(&mut self, mark: Mark, scene: &Scene) {
        self.skip();
        self.journal.truncate(mark.entries);
        self.tracks.truncate(mark.tracks);
        self.scene = scene.clone();
        self.scene_changed();
    }

    /// While an attack plays out, the enemy that it is made on.
    pub fn struck(&self) -> Option<&Piece> {
        let mut attacked = self.tolls.iter().rev().filter_map(|&(id, _)| self.scene.piece(id));
        attacked.find(|piece| self.is_playing() && Some(piece.side) != self.side())
    }

    pub fn has_tolls(&self) -> bool {
        !self.tolls.is_empty()
    }

    /// Takes the damage numbers off the map.
    pub fn clear_tolls(&mut self) {
        self.tolls.clear();
    }

    /// The cells on the screen, with all that lies flat on them.
    pub fn ground(&self, theme: &Theme) -> Picture {
        let mut picture = Picture::of(&self.scenario.map, self.viewport.cells(), theme);
        picture.objectives(&self.scenario, theme);
        for track in &self.tracks {
            if let Some([dot, _]) = picture.cell(track.at) {
                dot.glyph = if track.is_wheeled { '¦' } else { '∙' };
                dot.ink =
                    dot.face.mix(theme.text, if track.turn == self.scene.turn { 45 } else { 22 });
            }
        }
        picture
    }

    /// All that stands on the ground or moves over it.
    pub fn figures(&self, picture: &mut Picture, theme: &Theme) {
        let livery = self.livery(theme);
        picture.remains(&self.scene, livery);
        self.mark_the_unseen(picture, livery);
        let is_marching = |id| self.timeline.as_ref().is_some_and(|it| it.is_marching(id));
        for piece in self.scene.standing().filter(|piece| !is_marching(piece.id)) {
            picture.figure(piece, &self.scene, livery);
        }
        if let Some(timeline) = &self.timeline {
            timeline.draw(picture, &self.scene, livery);
        }
        for &(who, lost) in &self.tolls {
            let Some(piece) = self.scene.piece(who) else { continue };
            let (base, shown) = (piece.base(), picture.area());
            let places = [
                base.from.offset(0, -1),
                base.from.offset(0, base.height()),
                base.from.offset(-3, 0),
                base.from.offset(base.width() + 1, 0),
            ];
            let is_clear = |at: &Cell| {
                [*at, at.offset(1, 0)]
                    .iter()
                    .all(|&cell| shown.contains(cell) && self.scene.occupant(cell).is_none())
            };
            let at = places.into_iter().find(is_clear).unwrap_or(base.from);
            match lost {
                Hp(0) if piece.status != Status::Active || piece.squad.is_some() => {}
                Hp(0) => picture.label(at, "miss", Counter { ink: theme.text, face: theme.bar }),
                _ => picture.label(at, &format!("-{lost}"), theme.badge),
            }
        }
    }

    /// At the window's edge, an arrow for each of the nearest threats that are scrolled out of it.
    fn mark_the_unseen(&self, picture: &mut Picture, livery: Livery) {
        let shown = picture.area();
        let is_beyond = |piece: &&Piece| {
            !piece.base().overlaps(shown)
                && Some(piece.side) != self.side()
                && is_threat(&self.scenario, piece)
        };
        let mut threats: Vec<_> = self.scene.standing().filter(is_beyond).collect();
        threats.sort_by_key(|piece| piece.base().gap_squared(shown));
        for piece in threats.into_iter().take(MOST_ARROWS) {
            let at = piece.base().centre();
            let edge = shown.nearest(at);
            let way = ((at.x - edge.x).signum().into(), (at.y - edge.y).signum().into());
            let marks = [livery.initial(piece), Direction::nearest(way).map_or(' ', arrow)];
            let colours = Counter { ink: livery.theme.bad, face: livery.theme.background };
            picture.label(edge, &String::from_iter(marks), colours);
        }
    }
}
