//! A run of events, spread over time.

use std::time::Duration;

use crate::engine::grid::{Area, Cell, Path};
use crate::engine::model::{Event, FigureId, Piece};
use crate::engine::rules::mortar;
use crate::engine::view::Scene;
use crate::store::settings::Animation;
use crate::tui::Counter;
use crate::tui::battle::map::{Livery, Picture};

/// However much happens, at normal speed.
const LONGEST: Duration = Duration::from_millis(2_900);

pub(super) struct Show {
    events: Vec<Event>,
    /// Each event is applied as its beat begins, and its effect drawn until the beat ends.
    beats: Vec<Beat>,
    beat: usize,
    played: usize,
    clock: Duration,
    effects: Vec<Effect>,
}

struct Beat {
    /// The place after its last event.
    until: usize,
    begins: Duration,
    ends: Duration,
}

#[derive(Clone, Copy, PartialEq)]
enum Act {
    /// All in a run of these move at once.
    March,
    Shot,
    Harm,
    Throw,
    Finale,
}

#[derive(Clone, Copy)]
enum Effect {
    March(Piece, Path),
    Tracer { from: Cell, to: Cell },
    Burst(Area),
    Flash(Area),
}

impl Act {
    /// Nothing for an event that takes no time.
    fn of(event: &Event) -> Option<(Self, u64)> {
        match event {
            Event::Moved { path, .. } => Some((Self::March, 120 + 45 * path.steps().len() as u64)),
            Event::Attacked { .. } | Event::AttackedUnseen { .. } => Some((Self::Shot, 170)),
            Event::ShellFired { .. } | Event::ShellBurst { .. } => Some((Self::Shot, 350)),
            Event::Damaged { .. } | Event::Split { .. } => Some((Self::Harm, 170)),
            Event::Killed { .. } => Some((Self::Harm, 400)),
            Event::MoraleChecked { .. } | Event::RallyTried { .. } => Some((Self::Throw, 300)),
            Event::Ended(_) => Some((Self::Finale, 900)),
            _ => None,
        }
    }
}

impl Show {
    pub fn new(events: Vec<Event>, pace: Animation) -> Self {
        let mut acts: Vec<(Option<Act>, usize, u64)> = vec![(None, 0, 0)];
        for (place, event) in events.iter().enumerate() {
            let last = acts.len() - 1;
            match Act::of(event) {
                Some((act @ (Act::March | Act::Harm), time)) if acts[last].0 == Some(act) => {
                    acts[last] = (Some(act), place + 1, time.max(acts[last].2));
                }
                Some((act, time)) => acts.push((Some(act), place + 1, time)),
                None if matches!(
                    event,
                    Event::PhaseBegan { .. } | Event::MoraleBegan | Event::TurnBegan { .. }
                ) =>
                {
                    acts.push((None, place + 1, 0));
                }
                None => acts[last].1 = place + 1,
            }
        }
        let natural: u64 = acts.iter().map(|&(.., time)| time).sum();
        let length = pace.scale(Duration::from_millis(natural).min(LONGEST));
        let (mut so_far, mut clock) = (0, Duration::ZERO);
        let beat = |(_, until, time)| {
            so_far += time;
            let ends = length.mul_f64(so_far as f64 / natural.max(1) as f64);
            Beat { until, begins: std::mem::replace(&mut clock, ends), ends }
        };
        let beats = acts.into_iter().map(beat).collect();
        Self { events, beats, beat: 0, played: 0, clock: Duration::ZERO, effects: Vec::new() }
    }

    pub fn wait(&mut self, time: Duration) {
        self.clock = self.clock.saturating_add(time);
    }

    pub fn hurry(&mut self) {
        self.clock = Duration::MAX;
    }

    pub fn is_over(&self) -> bool {
        self.beat == self.beats.len()
    }

    pub fn played(&self) -> usize {
        self.played
    }

    /// The next event whose time has come. `scene` is the table before it.
    pub fn next_due(&mut self, scene: &Scene) -> Option<Event> {
        while self.played == self.beats.get(self.beat)?.until {
            if self.clock < self.beats[self.beat].ends {
                return None;
            }
            self.beat += 1;
            self.effects.clear();
        }
        let event = self.events[self.played];
        self.played += 1;
        if self.clock < self.beats[self.beat].ends {
            self.add_effect(event, scene);
        }
        Some(event)
    }

    fn add_effect(&mut self, event: Event, scene: &Scene) -> Option<()> {
        let base = |id| scene.piece(id).map(Piece::base);
        let effect = match event {
            Event::Moved { who, path, .. } => {
                self.effects.retain(|it| !matches!(it, Effect::March(piece, _) if piece.id == who));
                Effect::March(*scene.piece(who)?, path)
            }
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
        };
        self.effects.push(effect);
        Some(())
    }

    /// How far through its beat it is, from 0 to 1.
    fn progress(&self) -> f32 {
        let beat = &self.beats[self.beat];
        (self.clock - beat.begins).div_duration_f32(beat.ends - beat.begins)
    }

    /// Where a camera should look.
    pub fn action(&self) -> Option<Area> {
        self.effects.last().map(|&effect| match effect {
            Effect::March(piece, path) => Area::base(path.end(), piece.size),
            Effect::Tracer { to, .. } => to.into(),
            Effect::Burst(area) | Effect::Flash(area) => area,
        })
    }

    pub fn tumble(&self) -> Option<u32> {
        (self.progress() < 0.6).then(|| self.clock.subsec_millis())
    }

    pub fn is_marching(&self, id: FigureId) -> bool {
        self.effects.iter().any(|it| matches!(it, Effect::March(piece, _) if piece.id == id))
    }

    pub fn draw(&self, picture: &mut Picture, scene: &Scene, livery: Livery) {
        let (theme, progress) = (livery.theme, self.progress());
        let share = |count: usize| (progress * (count + 1) as f32) as usize;
        for &effect in &self.effects {
            match effect {
                Effect::March(piece, path) => {
                    let (walked, _) = path.split(share(path.steps().len()));
                    let facing = walked.heading().unwrap_or(piece.facing);
                    picture.figure(&Piece { at: walked.end(), facing, ..piece }, scene, livery);
                }
                Effect::Tracer { from, to } => {
                    let head = share(from.line_to(to).count());
                    let flown = from.line_to(to).take(head).skip(head.saturating_sub(5));
                    for cell in flown.filter(|&cell| scene.occupant(cell).is_none()) {
                        picture.write(cell, "••", theme.accent);
                    }
                }
                Effect::Burst(area) => {
                    let face = theme.tints.blast.mix(theme.bad, (100.0 * progress) as u8);
                    let sparks = ["**", "▒▒", "░░"][share(2).min(2)];
                    let colours = Counter { ink: theme.cursor.face, face };
                    area.cells().for_each(|cell| picture.label(cell, sparks, colours));
                }
                Effect::Flash(area) if progress < 0.7 => {
                    picture.retouch(area, |dot| (dot.ink, dot.face) = (dot.face, dot.ink));
                }
                Effect::Flash(_) => {}
            }
        }
    }
}
