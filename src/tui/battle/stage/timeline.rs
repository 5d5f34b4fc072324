//! A run of events, spread over time.
//!
//! Each beat first shows its lead-in, such as a walk or rolling dice. Only then do its events change
//! the scene, so that nothing on the screen tells a result early.

use std::collections::VecDeque;
use std::time::Duration;

use super::trample::in_walking_order;
use crate::engine::grid::{Area, Cell, Path};
use crate::engine::model::{Event, FigureId, Piece, Scenario};
use crate::engine::rules::mortar;
use crate::engine::view::Scene;
use crate::store::settings::Animation;
use crate::tui::Counter;
use crate::tui::battle::map::{Livery, Picture};

/// However much happens, at normal speed.
const LONGEST: Duration = Duration::from_millis(2_900);

pub(super) struct Timeline {
    beats: VecDeque<Beat>,
    /// The time since the first of the beats began.
    clock: Duration,
    /// What the first of the beats shows, once that has been worked out.
    effects: Option<Vec<Effect>>,
}

#[derive(Default)]
struct Beat {
    action: Action,
    /// They are taken when the lead-in ends.
    events: Vec<Event>,
    /// How many events of the run the log can tell once these are played.
    told: usize,
    lead_in: Duration,
    aftermath: Duration,
}

/// Moves that follow one another share a beat, and so does harm.
#[derive(Clone, Copy, Default, PartialEq)]
enum Action {
    Move,
    Harm,
    #[default]
    Other,
}

#[derive(Clone, Copy)]
enum Effect {
    March(Piece, Path),
    Tracer { from: Cell, to: Cell },
    Burst(Area),
    Flash(Area),
}

/// The milliseconds before and after an event takes effect. Nothing if it joins the beat before.
fn timing(event: &Event) -> Option<(Action, u64, u64)> {
    Some(match event {
        Event::Moved { path, .. } => (Action::Move, 120 + 45 * path.steps().len() as u64, 0),
        Event::Attacked { .. } | Event::AttackedUnseen { .. } => (Action::Other, 100, 70),
        Event::ShellFired { .. } => (Action::Other, 280, 70),
        Event::ShellBurst { .. } => (Action::Other, 0, 350),
        Event::Damaged { .. } | Event::Split { .. } => (Action::Harm, 100, 100),
        Event::Killed { .. } => (Action::Harm, 100, 300),
        Event::MoraleChecked { .. } | Event::RallyTried { .. } => (Action::Other, 200, 100),
        Event::Ended(_) => (Action::Other, 0, 900),
        Event::PhaseBegan { .. } | Event::MoraleBegan | Event::TurnBegan { .. } => {
            (Action::Other, 0, 0)
        }
        _ => return None,
    })
}

/// What the events look like. `scene` is the table before them.
fn effects(events: &[Event], mut scene: Scene) -> Vec<Effect> {
    let mut effects = Vec::new();
    for event in events {
        if let Event::Moved { who, .. } = *event {
            effects.retain(|it| !matches!(it, Effect::March(piece, _) if piece.id == who));
        }
        effects.extend(effect(*event, &scene));
        scene.apply(event);
    }
    effects
}

fn effect(event: Event, scene: &Scene) -> Option<Effect> {
    let base = |id| scene.piece(id).map(Piece::base);
    Some(match event {
        Event::Moved { who, path, .. } => Effect::March(*scene.piece(who)?, path),
        Event::Attacked { who, target, .. } => match (base(who)?, base(target)?) {
            (from, to) if from.touches(to) => Effect::Flash(from),
            (from, to) => Effect::Tracer { from: from.centre(), to: to.centre() },
        },
        Event::ShellFired { who, at, .. } => Effect::Tracer { from: base(who)?.from, to: at },
        Event::ShellBurst { at } => Effect::Burst(mortar::blast(at)),
        Event::Killed { who, .. } => Effect::Burst(base(who)?),
        Event::Damaged { who, .. } | Event::AttackedUnseen { target: who, .. } => {
            Effect::Flash(base(who)?)
        }
        _ => return None,
    })
}

impl Timeline {
    /// `scene` is the table before the events.
    pub fn new(scenario: &Scenario, scene: &Scene, events: &[Event], pace: Animation) -> Self {
        let mut beats = VecDeque::new();
        let mut beat = Beat::default();
        for (place, event) in in_walking_order(scenario, scene, events) {
            if let Some((action, lead_in, aftermath)) = timing(&event) {
                if action != beat.action || action == Action::Other {
                    beats.push_back(std::mem::replace(
                        &mut beat,
                        Beat { action, ..Beat::default() },
                    ));
                }
                beat.lead_in = beat.lead_in.max(Duration::from_millis(lead_in));
                beat.aftermath = beat.aftermath.max(Duration::from_millis(aftermath));
            }
            beat.events.push(event);
            beat.told = place + 1;
        }
        beats.push_back(beat);
        let natural: Duration = beats.iter().map(|beat| beat.lead_in + beat.aftermath).sum();
        let squeeze = LONGEST.div_duration_f32(natural.max(LONGEST));
        for time in beats.iter_mut().flat_map(|beat| [&mut beat.lead_in, &mut beat.aftermath]) {
            *time = pace.scale(time.mul_f32(squeeze));
        }
        Self { beats, clock: Duration::ZERO, effects: None }
    }

    pub fn wait(&mut self, time: Duration) {
        self.clock = self.clock.saturating_add(time);
    }

    pub fn is_over(&self) -> bool {
        self.beats.is_empty()
    }

    /// The next events whose time has come, and how many of the run the log can then tell.
    /// `scene` is the table before them.
    pub fn next_due(&mut self, scene: &Scene) -> Option<(Vec<Event>, usize)> {
        loop {
            let beat = self.beats.front_mut()?;
            let left_over = self.clock.checked_sub(beat.lead_in + beat.aftermath);
            if left_over.is_none() && self.effects.is_none() {
                self.effects = Some(effects(&beat.events, scene.clone()));
            }
            if self.clock >= beat.lead_in && !beat.events.is_empty() {
                return Some((std::mem::take(&mut beat.events), beat.told));
            }
            (self.clock, self.effects) = (left_over?, None);
            self.beats.pop_front();
        }
    }

    /// While dice roll: how many events of the run the log can tell once they have settled.
    pub fn rolling(&self) -> Option<usize> {
        let beat = self.beats.front()?;
        (beat.action != Action::Move && self.clock < beat.lead_in).then_some(beat.told)
    }

    fn showing(&self) -> impl DoubleEndedIterator<Item = Effect> {
        self.effects.iter().flatten().copied()
    }

    /// Where a camera should look.
    pub fn action(&self) -> Option<Area> {
        self.showing().next_back().map(|effect| match effect {
            Effect::March(piece, path) => Area::base(path.end(), piece.size),
            Effect::Tracer { to, .. } => to.into(),
            Effect::Burst(area) | Effect::Flash(area) => area,
        })
    }

    pub fn is_marching(&self, id: FigureId) -> bool {
        self.showing().any(|it| matches!(it, Effect::March(piece, _) if piece.id == id))
    }

    pub fn draw(&self, picture: &mut Picture, scene: &Scene, livery: Livery) {
        let (theme, Some(beat)) = (livery.theme, self.beats.front()) else { return };
        let (has_landed, progress) = match self.clock.checked_sub(beat.lead_in) {
            Some(since) => (true, since.div_duration_f32(beat.aftermath)),
            None => (false, self.clock.div_duration_f32(beat.lead_in)),
        };
        let share = |count: usize| (progress * (count + 1) as f32) as usize;
        for effect in self.showing() {
            match effect {
                Effect::March(piece, path) => {
                    let (walked, _) = path.split(share(path.steps().len()));
                    let facing = walked.heading().unwrap_or(piece.facing);
                    picture.figure(&Piece { at: walked.end(), facing, ..piece }, scene, livery);
                }
                Effect::Tracer { from, to } if !has_landed => {
                    let head = share(from.line_to(to).count());
                    let flown = from.line_to(to).take(head).skip(head.saturating_sub(5));
                    for cell in flown.filter(|&cell| scene.occupant(cell).is_none()) {
                        picture.write(cell, "••", theme.accent);
                    }
                }
                Effect::Burst(area) if has_landed => {
                    let face = theme.tints.blast.mix(theme.bad, (100.0 * progress) as u8);
                    let sparks = ["**", "▒▒", "░░"][share(2).min(2)];
                    let colours = Counter { ink: theme.cursor.face, face };
                    area.cells().for_each(|cell| picture.label(cell, sparks, colours));
                }
                Effect::Flash(area) if has_landed => {
                    picture.retouch(area, |dot| (dot.ink, dot.face) = (dot.face, dot.ink));
                }
                _ => {}
            }
        }
    }
}
