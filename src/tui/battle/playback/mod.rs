//! The table as one viewer is being shown it, with its log and its animation.
//!
//! It is fed only the events that the viewer was told. A battle and a replay each have one.

mod holds;
mod log;
mod news;
mod timeline;
mod top_bar;
mod trample;

use std::sync::Arc;
use std::time::Duration;

pub(super) use log::{BattleLog, Place};
pub(super) use news::WordedNews;
use timeline::Timeline;
pub(super) use top_bar::top_bar;

use super::card::Card;
use super::map::{Effect, Layers, Palette, Thing, Track, Viewport};
use crate::engine::grid::{Area, Cell, Direction, Terrain};
use crate::engine::model::{Attribute, Event, FigureId, Hp, Objective, Piece, Scenario, SideId};
use crate::engine::view::{Scene, Viewer};
use crate::narrate::{self, Detail, Goal, Headline, WayToLose};
use crate::session::is_threat;
use crate::store::settings::Animation;
use crate::tui::Theme;

/// The time between two frames of an animation.
pub(super) const FRAME: Duration = Duration::from_millis(33);

/// The view stays still for so long after it has scrolled, since a scroll sends the whole map.
const STILL: Duration = Duration::from_millis(200);

/// More than this at the window's edge would be a fence, and no warning.
const MOST_ARROWS: usize = 12;

/// A scene, and the events that are being played into it.
pub(super) struct Playback {
    pub scenario: Arc<Scenario>,
    pub viewer: Viewer,
    pub scene: Scene,
    /// The log under the map, and how much it tells.
    pub log: BattleLog,
    detail: Detail,
    /// For a real table, where each figure must be found.
    gives_cells: bool,
    /// The same events, told the other way.
    other_log: BattleLog,
    pub viewport: Viewport,
    pub card: Card,
    /// A count that changes whenever the scene does.
    pub version: u64,
    /// For the viewer's side, or else the side to play, as the scene stands.
    pub goals: Vec<Goal>,
    pub ways_to_lose: Vec<WayToLose>,
    timeline: Option<Timeline>,
    /// The latest headline of the animation, which stays up to be read.
    pub banner: Option<narrate::Line>,
    /// The frames shown so far, from which rolling dice take their faces.
    frames: u32,
    /// How much longer the view stays still.
    still_for: Duration,
    tracks: Vec<Track>,
    /// What each figure that was attacked in the last run of events has lost.
    damage: Vec<(FigureId, Hp)>,
}

/// How much there was to show before an order, so that undoing it can take the rest away.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    story: usize,
    dice: usize,
    tracks: usize,
}

impl Playback {
    /// With `events`, which follow the `opening`, already played.
    pub fn new(
        scenario: Arc<Scenario>,
        viewer: Viewer,
        opening: &Scene,
        events: Vec<Event>,
        gives_cells: bool,
    ) -> Self {
        let mut playback = Self {
            viewport: Viewport::new(scenario.map.bounds()),
            scenario,
            viewer,
            scene: opening.clone(),
            log: BattleLog::default(),
            card: Card::default(),
            detail: Detail::Story,
            gives_cells,
            other_log: BattleLog::default(),
            version: 0,
            goals: Vec::new(),
            ways_to_lose: Vec::new(),
            timeline: None,
            banner: None,
            frames: 0,
            still_for: Duration::ZERO,
            tracks: Vec::new(),
            damage: Vec::new(),
        };
        playback.play(events, Animation::Off);
        playback.damage.clear();
        playback.card.clear();
        playback.scene_changed();
        playback
    }

    pub fn side(&self) -> Option<SideId> {
        if let Viewer::Side(side) = self.viewer { Some(side) } else { None }
    }

    /// The ground as the viewer has been shown it.
    pub fn terrain(&self, at: Cell) -> Terrain {
        self.scene.terrain(&self.scenario, at)
    }

    pub fn palette<'a>(&'a self, theme: &'a Theme) -> Palette<'a> {
        Palette::new(&self.scenario, theme, self.side())
    }

    pub fn log_in(&self, detail: Detail) -> &BattleLog {
        if detail == self.detail { &self.log } else { &self.other_log }
    }

    /// In the order of [`Detail::ALL`].
    fn logs(&mut self) -> [&mut BattleLog; 2] {
        match self.detail {
            Detail::Story => [&mut self.log, &mut self.other_log],
            Detail::Dice => [&mut self.other_log, &mut self.log],
        }
    }

    /// Chooses the log under the map. Real dice are always shown.
    pub fn choose_log(&mut self, wanted: Detail, has_real_dice: bool) {
        let detail = if has_real_dice { Detail::Dice } else { wanted };
        if std::mem::replace(&mut self.detail, detail) != detail {
            self.log.roll(None, 0);
            std::mem::swap(&mut self.log, &mut self.other_log);
            self.version += 1;
        }
    }

    pub fn trim_logs(&mut self) {
        self.logs().into_iter().for_each(BattleLog::trim);
    }

    /// The moment that the animation is holding on.
    pub fn headline(&self) -> Option<&Headline> {
        self.timeline.as_ref()?.headline()
    }

    /// Begins to show these events, once any that are still showing have been skipped.
    pub fn play(&mut self, events: Vec<Event>, pace: Animation) {
        let news = self.news(events).worded();
        self.play_worded(news, pace);
    }

    pub fn play_worded(&mut self, WordedNews { events, entries }: WordedNews, pace: Animation) {
        self.damage.clear();
        self.still_for = Duration::ZERO;
        self.logs().into_iter().zip(entries).for_each(|(log, entries)| log.add(entries));
        self.timeline =
            Some(Timeline::new(&self.scenario, self.viewer, &self.scene, &events, pace));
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
        self.still_for = self.still_for.saturating_sub(time);
        let mut played = None;
        while let Some((events, told)) = timeline.next_due(&self.scene) {
            for event in events {
                self.note(event);
                self.scene.apply(&event);
            }
            played = Some(told);
        }
        if let Some(played) = played {
            self.logs().into_iter().for_each(|log| log.reveal(played));
            self.scene_changed();
        }
        self.frames = self.frames.wrapping_add(1);
        self.log.roll(timeline.rolling(), self.frames);
        self.banner = timeline.headline().map(|it| it.line.clone()).or(self.banner.take());
        if timeline.is_over() {
            self.banner = None;
            return self.logs().into_iter().for_each(|log| log.reveal(usize::MAX));
        }
        let action = timeline.action().or(timeline.headline().map(|it| it.area));
        if let Some(action) = action.filter(|_| self.still_for.is_zero()) {
            let before = self.viewport;
            self.viewport.reveal(action.grown(2));
            self.still_for = if self.viewport == before { Duration::ZERO } else { STILL };
        }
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
        self.card.add(narrate::announcement(&self.scenario, self.viewer, &self.scene, event));
        match event {
            Event::Attacked { target, hit: false, .. } => self.note_damage(target, Hp(0)),
            Event::Damaged { who, lost, .. } => self.note_damage(who, lost),
            Event::TurnBegan { .. } => {
                self.tracks.retain_mut(|track| std::mem::take(&mut track.is_fresh));
            }
            Event::Moved { who, path, .. } => {
                let Some(piece) = self.scene.piece(who) else { return };
                let kind = self.scenario.kind(piece.kind);
                let is_wheeled = kind.is_vehicle();
                if is_wheeled || kind.is_creature() && !kind.has(Attribute::Flying) {
                    let middles = path.cells().map(|at| Area::base(at, piece.size).centre());
                    self.tracks.extend(middles.map(|at| Track { at, is_wheeled, is_fresh: true }));
                }
            }
            _ => {}
        }
    }

    fn note_damage(&mut self, who: FigureId, lost: Hp) {
        match self.damage.iter_mut().find(|(other, _)| *other == who) {
            Some((_, total)) => total.0 = total.0.saturating_add(lost.0),
            None => self.damage.push((who, lost)),
        }
    }

    pub fn mark(&self) -> Mark {
        let [story, dice] = Detail::ALL.map(|detail| self.log_in(detail).len());
        Mark { story, dice, tracks: self.tracks.len() }
    }

    pub fn go_back(&mut self, mark: Mark, scene: &Scene) {
        self.skip();
        let [story, dice] = self.logs();
        story.truncate(mark.story);
        dice.truncate(mark.dice);
        self.tracks.truncate(mark.tracks);
        self.scene = scene.clone();
        self.scene_changed();
    }

    /// While an attack plays out, the enemy that it is made on.
    pub fn struck(&self) -> Option<&Piece> {
        let mut attacked = self.damage.iter().rev().filter_map(|&(id, _)| self.scene.piece(id));
        attacked.find(|piece| self.is_playing() && Some(piece.side) != self.side())
    }

    /// Takes the damage numbers off the map.
    pub fn clear_damage(&mut self) {
        self.damage.clear();
    }

    /// All that the scene and the animation put in the window.
    pub fn layers(&self) -> Layers {
        let window = self.viewport.cells();
        let mut layers = Layers::of(&self.scenario.map, window);
        layers.add_objectives(&self.scenario, &self.scene.stages);
        layers.ground.tracks.extend(self.tracks.iter().filter(|track| window.contains(track.at)));
        layers.add_scene(&self.scenario, self.side(), &self.scene);
        layers.things.extend(self.threats_beyond(window));
        if let Some(timeline) = &self.timeline {
            timeline.animate(&mut layers, &self.scenario, &self.scene);
        }
        for &(who, lost) in &self.damage {
            layers.effects.extend(self.damage_label(who, lost, &layers));
        }
        layers
    }

    /// Beside the figure, where there is room. A miss is marked only on a living creature.
    fn damage_label(&self, who: FigureId, lost: Hp, layers: &Layers) -> Option<Effect> {
        let piece = self.scene.piece(who).filter(|it| it.base().overlaps(layers.window))?;
        let base = piece.base();
        let places = [(0, -1), (0, base.height()), (-3, 0), (base.width() + 1, 0)];
        let is_clear = |at: Cell| layers.window.contains(at) && layers.occupant(at).is_none();
        let mut places = places.into_iter().map(|(dx, dy)| base.from.offset(dx, dy));
        let at = places.find(|&at| is_clear(at) && is_clear(at.offset(1, 0))).unwrap_or(base.from);
        match lost {
            Hp(0) => (piece.is_in_play() && piece.squad.is_none()).then_some(Effect::Miss(at)),
            _ => Some(Effect::Damage(at, lost)),
        }
    }

    /// Whether the viewer's side has to kill it.
    fn is_quarry(&self, piece: &Piece) -> bool {
        let mut objectives = self
            .side()
            .into_iter()
            .flat_map(|it| self.scene.objectives(&self.scenario, it).pursued());
        objectives.any(|it| matches!(it, Objective::Destroy(ids) if ids.contains(&piece.origin)))
    }

    /// At the window's edge, a sign for each of the nearest threats or quarry that are scrolled out of it.
    fn threats_beyond(&self, window: Area) -> impl Iterator<Item = (Thing, Area)> {
        let is_beyond = |piece: &&Piece| {
            !piece.base().overlaps(window)
                && Some(piece.side) != self.side()
                && (is_threat(&self.scenario, piece) || self.is_quarry(piece))
        };
        let mut threats: Vec<_> = self.scene.standing().filter(is_beyond).collect();
        threats.sort_by_cached_key(|piece| piece.base().gap_squared(window));
        threats.into_iter().take(MOST_ARROWS).filter_map(move |piece| {
            let at = piece.base().centre();
            let edge = window.nearest(at);
            let way = ((at.x - edge.x).signum().into(), (at.y - edge.y).signum().into());
            Some((Thing::ThreatBeyond(*piece, Direction::nearest(way)?), edge.into()))
        })
    }
}
