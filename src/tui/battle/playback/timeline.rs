//! A run of events, spread over time.
//!
//! Each beat first shows its lead-in, such as a walk or rolling dice. Only then do its events change
//! the scene, so that nothing on the screen tells a result early.

use std::collections::VecDeque;
use std::time::Duration;

use super::holds::{HOLD, SHORT_HOLD, holds};
use super::trample::in_walking_order;
use crate::engine::grid::{Area, BaseSize, Cell, Path};
use crate::engine::model::{AttackId, Event, KindId, Piece, Scenario, Thing};
use crate::engine::rules::fieldcraft::noise;
use crate::engine::rules::mortar;
use crate::engine::view::{Scene, Viewer};
use crate::narrate::Headline;
use crate::store::settings::Animation;
use crate::tui::battle::map::{Effect, Figure, Layers, Missile};

/// However much happens, at normal speed.
const LONGEST: Duration = Duration::from_millis(2_900);

pub(super) struct Timeline {
    beats: VecDeque<Beat>,
    /// The time since the first of the beats began.
    clock: Duration,
    /// What the first of the beats shows, once that has been worked out.
    cues: Option<Vec<Cue>>,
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
    headline: Option<Headline>,
}

/// Moves that follow one another share a beat, and so do harm and the spread of fire.
#[derive(Clone, Copy, Default, PartialEq)]
enum Action {
    Move,
    Harm,
    Fire,
    /// Nothing happens, so that a headline can be read.
    Hold,
    #[default]
    Other,
}

/// Something to animate in a beat.
#[derive(Clone, Copy)]
enum Cue {
    Walk(Piece, Path),
    Lob {
        from: Cell,
        to: Cell,
    },
    Shot {
        from: Cell,
        to: Cell,
        /// It says what flies.
        attack: Option<(KindId, AttackId)>,
        hit: bool,
    },
    Lunge {
        from: Area,
        to: Area,
    },
    Fall(Area),
    Burst(Area),
    Ripple(Area),
    Flash(Area),
}

/// The milliseconds before and after an event takes effect. Nothing if it joins the beat before.
fn timing(event: &Event, scenario: &Scenario, scene: &Scene) -> Option<(Action, u64, u64)> {
    let is_large = |who| scene.piece(who).is_some_and(|it| it.size > BaseSize::One);
    Some(match *event {
        Event::Moved { path, .. } => (Action::Move, 120 + 45 * path.steps().len() as u64, 0),
        Event::Attacked { kind, .. } if scenario.kind(kind).is_creature() => {
            (Action::Other, 200, 130)
        }
        Event::Attacked { kind, aim, hit, .. }
            if is_rocket(scenario, aim.attack.map(|it| (kind, it))) =>
        {
            (Action::Other, 400, if hit { 300 } else { 70 })
        }
        Event::Attacked { .. } | Event::AttackedUnseen { .. } => (Action::Other, 100, 70),
        Event::ShellFired { .. } => (Action::Other, 450, 0),
        Event::ShellBurst { .. } => (Action::Other, 0, 500),
        Event::Used { .. } => (Action::Other, 320, 80),
        Event::Exploded { .. } => (Action::Other, 200, 600),
        Event::Shouted { .. } | Event::Roared { .. } => (Action::Other, 0, 500),
        Event::Ignited { .. } | Event::Changed { .. } => (Action::Fire, 150, 450),
        Event::Damaged { .. } | Event::Split { .. } | Event::Caught { .. } => {
            (Action::Harm, 100, 100)
        }
        Event::Killed { who, .. } if is_large(who) => (Action::Harm, 100, 650),
        Event::Killed { .. } => (Action::Harm, 100, 300),
        Event::MoraleChecked { .. } | Event::RallyTried { .. } => (Action::Other, 200, 100),
        Event::Said { .. } => (Action::Other, 0, 600),
        Event::Ended(_) => (Action::Other, 0, 900),
        Event::PhaseBegan { .. } | Event::MoraleBegan | Event::TurnBegan { .. } => {
            (Action::Other, 0, 0)
        }
        _ => return None,
    })
}

/// Whether an attack is drawn with a trail of smoke, and bursts where it hits.
fn is_rocket(scenario: &Scenario, attack: Option<(KindId, AttackId)>) -> bool {
    attack.and_then(|(kind, id)| scenario.kind(kind).attack(id)).is_some_and(|it| it.pierces)
}

/// What the events look like. `scene` is the table before them.
fn cues(events: &[Event], mut scene: Scene) -> Vec<Cue> {
    let mut cues = Vec::new();
    for event in events {
        if let Event::Moved { who, .. } = *event {
            cues.retain(|it| !matches!(it, Cue::Walk(piece, _) if piece.id == who));
        }
        cues.extend(cue(*event, &scene));
        scene.apply(event);
    }
    cues
}

fn cue(event: Event, scene: &Scene) -> Option<Cue> {
    let base = |id| scene.piece(id).map(Piece::base);
    Some(match event {
        Event::Moved { who, path, .. } => Cue::Walk(*scene.piece(who)?, path),
        Event::Attacked { who, kind, target, aim, hit, .. } => match (base(who)?, base(target)?) {
            (from, to) if from.touches(to) => Cue::Lunge { from, to },
            (from, to) => Cue::Shot {
                from: from.centre(),
                to: to.centre(),
                attack: aim.attack.map(|it| (kind, it)),
                hit,
            },
        },
        Event::ShellFired { who, at, .. } => Cue::Lob { from: base(who)?.from, to: at },
        Event::ShellBurst { at } => Cue::Burst(mortar::blast(at)),
        Event::Used { who, at, .. } => Cue::Lob { from: base(who)?.centre(), to: at },
        Event::Exploded { at } => Cue::Burst(Thing::block(at)),
        Event::Ignited { area } => Cue::Burst(area),
        Event::Shouted { who } | Event::Roared { who } => Cue::Ripple(base(who)?.centre().into()),
        Event::Caught { who, .. } => Cue::Flash(base(who)?),
        Event::Killed { who, .. } => Cue::Fall(base(who)?),
        Event::Damaged { who, .. } | Event::AttackedUnseen { target: who, .. } => {
            Cue::Flash(base(who)?)
        }
        _ => return None,
    })
}

impl Beat {
    /// The view holds before a charge or a stampede, and after anything else.
    fn with_its_hold(self, time: Duration) -> [Option<Self>; 2] {
        let hold = self.headline.clone().map(|headline| Self {
            action: Action::Hold,
            aftermath: time,
            headline: Some(headline),
            ..Self::default()
        });
        if self.action == Action::Move { [hold, Some(self)] } else { [Some(self), hold] }
    }
}

impl Timeline {
    /// `scene` is the table before the events.
    pub fn new(
        scenario: &Scenario,
        viewer: Viewer,
        scene: &Scene,
        events: &[Event],
        pace: Animation,
    ) -> Self {
        let mut holds = match pace {
            Animation::Off => Default::default(),
            _ => holds(scenario, viewer, scene, events),
        };
        let mut beats = VecDeque::new();
        let mut beat = Beat::default();
        for (place, event) in in_walking_order(scenario, scene, events) {
            if let Some((action, lead_in, aftermath)) = timing(&event, scenario, scene) {
                if action != beat.action || action == Action::Other {
                    beats.push_back(std::mem::replace(
                        &mut beat,
                        Beat { action, ..Beat::default() },
                    ));
                }
                beat.lead_in = beat.lead_in.max(Duration::from_millis(lead_in));
                beat.aftermath = beat.aftermath.max(Duration::from_millis(aftermath));
            }
            let headlines = [holds.remove(&place), beat.headline.take()];
            beat.headline = headlines.into_iter().flatten().max_by_key(|it| it.moment);
            beat.events.push(event);
            beat.told = place + 1;
        }
        beats.push_back(beat);
        let natural: Duration = beats.iter().map(|beat| beat.lead_in + beat.aftermath).sum();
        let held = beats.iter().filter(|it| it.headline.is_some()).count() as u32;
        let hold = if natural + HOLD * held > LONGEST { SHORT_HOLD } else { HOLD };
        let room = LONGEST - hold * held;
        let squeeze = room.div_duration_f32(natural.max(room));
        for time in beats.iter_mut().flat_map(|beat| [&mut beat.lead_in, &mut beat.aftermath]) {
            *time = pace.scale(time.mul_f32(squeeze));
        }
        let beats = beats
            .into_iter()
            .flat_map(|beat| beat.with_its_hold(pace.scale(hold)))
            .flatten()
            .collect();
        Self { beats, clock: Duration::ZERO, cues: None }
    }

    /// The headline of this moment. It never tells a result early.
    pub fn headline(&self) -> Option<&Headline> {
        let beat = self.beats.front()?;
        beat.headline.as_ref().filter(|_| beat.action == Action::Move || self.clock >= beat.lead_in)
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
            if left_over.is_none() && self.cues.is_none() {
                self.cues = Some(cues(&beat.events, scene.clone()));
            }
            if self.clock >= beat.lead_in && !beat.events.is_empty() {
                return Some((std::mem::take(&mut beat.events), beat.told));
            }
            (self.clock, self.cues) = (left_over?, None);
            self.beats.pop_front();
        }
    }

    /// While dice roll: how many events of the run the log can tell once they have settled.
    pub fn rolling(&self) -> Option<usize> {
        let beat = self.beats.front()?;
        (beat.action != Action::Move && self.clock < beat.lead_in).then_some(beat.told)
    }

    fn showing(&self) -> impl DoubleEndedIterator<Item = Cue> {
        self.cues.iter().flatten().copied()
    }

    /// Where a camera should look.
    pub fn action(&self) -> Option<Area> {
        self.showing().next_back().map(|cue| match cue {
            Cue::Walk(piece, path) => Area::base(path.end(), piece.size),
            Cue::Shot { to, .. } | Cue::Lob { to, .. } => to.into(),
            Cue::Lunge { from, to } => from.joined(to),
            Cue::Burst(area) | Cue::Fall(area) | Cue::Ripple(area) | Cue::Flash(area) => area,
        })
    }

    /// Moves those who are walking to where they have got, and adds the effects of this moment.
    pub fn animate(&self, layers: &mut Layers, scenario: &Scenario, scene: &Scene) {
        let Some(beat) = self.beats.front() else { return };
        let (has_landed, progress) = match self.clock.checked_sub(beat.lead_in) {
            Some(since) => (true, since.div_duration_f32(beat.aftermath)),
            None => (false, self.clock.div_duration_f32(beat.lead_in)),
        };
        for cue in self.showing() {
            match cue {
                Cue::Walk(piece, path) => {
                    let (walked, _) =
                        path.split((progress * (path.steps().len() + 1) as f32) as usize);
                    let facing = walked.heading().unwrap_or(piece.facing);
                    let piece = Piece { at: walked.end(), facing, ..piece };
                    layers.figures.retain(|figure| figure.piece.id != piece.id);
                    if piece.base().overlaps(layers.window) {
                        layers.figures.push(Figure::of(piece, scenario, scene));
                    }
                }
                Cue::Shot { from, to, attack, .. } if !has_landed => {
                    let missile =
                        if is_rocket(scenario, attack) { Missile::Rocket } else { Missile::Bullet };
                    layers.effects.push(Effect::Tracer { from, to, missile, progress });
                }
                Cue::Shot { to, attack, hit: true, .. } if is_rocket(scenario, attack) => {
                    let area = layers.occupant(to).map_or(to.into(), Piece::base);
                    layers.effects.push(Effect::Burst { area, progress })
                }
                Cue::Lob { from, to } if !has_landed => {
                    let missile = Missile::Lobbed;
                    layers.effects.push(Effect::Tracer { from, to, missile, progress });
                }
                Cue::Lunge { from, to } => {
                    // Out before the blow lands, and back after it.
                    let progress = if has_landed { 1.0 - progress } else { progress };
                    layers.effects.push(Effect::Lunge { from, to, progress });
                }
                Cue::Fall(area) if has_landed => {
                    layers.effects.push(Effect::Fall { area, progress })
                }
                Cue::Burst(area) if has_landed => {
                    layers.effects.push(Effect::Burst { area, progress })
                }
                Cue::Ripple(from) if has_landed => {
                    let area = from.grown(noise::CARRIES.0 as i16);
                    layers.effects.push(Effect::Ripple { area, progress })
                }
                Cue::Flash(area) if has_landed => layers.effects.push(Effect::Flash(area)),
                _ => {}
            }
        }
    }
}
