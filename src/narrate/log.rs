//! Events into the lines of the log.

use super::grouping::SharedDeed;
use super::voice::Voice;
use super::volley::VolleyTotal;
use super::{Line, Span, say, throws};
use crate::engine::model::{Event, FigureId, Phase, Scenario, Turn};
use crate::engine::view::{Scene, Viewer};

/// One line of the log.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub turn: Turn,
    pub heading: Heading,
    pub line: Line,
    /// The place of the last event that it tells of, so that an animation can show it on cue.
    /// A volley's total waits for the next.
    pub cue: usize,
    /// Those whose end it tells of.
    pub fallen: Vec<Casualty>,
}

impl Entry {
    pub(super) fn new(turn: Turn, heading: Heading, line: Line, cue: usize) -> Self {
        Self { turn, heading, line, cue, fallen: Vec::new() }
    }
}

/// A figure that is dead, wrecked or knocked out.
#[derive(Clone, Debug, PartialEq)]
pub struct Casualty {
    pub who: Span,
    pub is_ours: bool,
}

impl Casualty {
    pub(super) fn of(voice: Voice, event: Event) -> Option<Self> {
        let Event::Killed { who, .. } = event else { return None };
        let piece = voice.scene.piece(who)?;
        Some(Self { who: voice.title(piece), is_ours: voice.is_ours(piece.side) })
    }
}

/// The part of the turn in which something happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Phase(Phase),
    Morale,
    /// Between turns, as reinforcements arrive and events fire.
    NewTurn,
    /// The poison throws and the result.
    End,
}

impl Heading {
    pub fn of(scene: &Scene) -> Self {
        match scene.outcome {
            Some(_) => Self::End,
            None if scene.checking_morale => Self::Morale,
            None => Self::Phase(scene.phase),
        }
    }

    /// The heading that the event comes under, if this was the last one.
    pub(super) const fn after(self, event: Event) -> Self {
        match event {
            Event::TurnBegan { .. } => Self::NewTurn,
            Event::PhaseBegan { phase, .. } => Self::Phase(phase),
            Event::MoraleBegan => Self::Morale,
            Event::PoisonThrown { .. } | Event::Ended(_) => Self::End,
            _ => self,
        }
    }

    /// For the log's margin: `Monsters`, `Morale`, `Army`.
    pub fn label(self, scenario: &Scenario) -> &str {
        match self {
            Self::Phase(Phase::Deployment(_)) => "Deploy",
            Self::Phase(phase) => &scenario.side(phase.side()).name,
            Self::Morale => "Morale",
            Self::NewTurn => "Meanwhile",
            Self::End => "End",
        }
    }
}

/// Tells a run of the events that `viewer` was told, and brings `scene` up to date with them.
///
/// Only what comes in one run is grouped, so pass all of a squad's order at once.
pub fn log(
    scenario: &Scenario,
    viewer: Viewer,
    scene: &mut Scene,
    events: impl IntoIterator<Item = Event>,
) -> Vec<Entry> {
    let heading = Heading::of(scene);
    let mut writer = Writer {
        entries: Vec::new(),
        deeds: Vec::new(),
        struck: None,
        volley: None,
        turned: None,
        shelled: false,
        is_under_fire: false,
        heading,
        cue: 0,
    };
    for (cue, event) in events.into_iter().enumerate() {
        writer.cue = cue;
        writer.tell(Voice { scenario, viewer, scene }, event);
        scene.apply(&event);
    }
    writer.close_deeds(Voice { scenario, viewer, scene });
    writer.cue += 1;
    writer.close_volley(Voice { scenario, viewer, scene });
    writer.entries.retain(|entry| !entry.line.is_empty());
    writer.entries
}

/// The log as its events come in.
struct Writer {
    entries: Vec<Entry>,
    /// The lines that may yet take in more figures, each with its place among the entries.
    deeds: Vec<(usize, SharedDeed)>,
    /// The line on which this figure was just hit, where its damage and its end belong.
    struck: Option<(usize, FigureId)>,
    volley: Option<VolleyTotal>,
    /// The last line, if it told only of this creature turning.
    turned: Option<(usize, FigureId)>,
    /// The last attack was a shell, which kills with no throw to explain it.
    shelled: bool,
    /// The last line was a shot on watch, which must not wait for the end of the move above it.
    is_under_fire: bool,
    heading: Heading,
    cue: usize,
}

impl Writer {
    fn tell(&mut self, voice: Voice, event: Event) {
        let heading = self.heading.after(event);
        if heading != self.heading {
            self.close_deeds(voice);
            self.close_volley(voice);
            (self.heading, self.struck) = (heading, None);
        }
        if let Some(deed) = SharedDeed::of(voice, event) {
            return self.group(voice, deed);
        }
        let is_in_volley = self.volley.as_mut().is_some_and(|volley| volley.count(voice, event));
        let sequel = self.struck.and_then(|(place, struck)| {
            let (words, next) = throws::sequel(voice, event, struck)?;
            Some((place, words, next))
        });
        if let Some((place, words, next)) = sequel {
            self.entries[place].line.push(words);
            self.entries[place].cue = self.cue;
            self.entries[place].fallen.extend(Casualty::of(voice, event));
            self.struck = Some((place, next));
        } else if let Some(line) = throws::sentence(voice, event) {
            // A move that watchers fire into is still one move.
            let is_watch_fire =
                matches!(event, Event::Attacked { who, .. } if voice.is_watching(who));
            if !is_watch_fire {
                self.close_deeds(voice);
            }
            self.is_under_fire = is_watch_fire;
            if !is_in_volley {
                self.close_volley(voice);
                self.volley = VolleyTotal::begun_by(voice, event);
                self.volley.iter_mut().for_each(|volley| _ = volley.count(voice, event));
            }
            // Turning to strike goes without saying.
            if let (Some((place, turner)), Event::Attacked { who, .. }) =
                (self.turned.take(), event)
                && turner == who
            {
                self.entries[place].line = Line::default();
            }
            if let Event::Faced { who, .. } = event {
                self.turned = Some((self.entries.len(), who));
            }
            self.struck = throws::struck_by(event).map(|who| (self.entries.len(), who));
            let cause = match event {
                Event::Killed { who, .. } if self.shelled => {
                    Some(say![voice.name(who), " is caught in the blast. "])
                }
                _ => None,
            };
            self.shelled = matches!(event, Event::ShellBurst { .. })
                || self.shelled && matches!(event, Event::Killed { .. } | Event::Damaged { .. });
            let place = self.entries.len();
            self.add(voice, say![cause, line]);
            self.entries[place].fallen.extend(Casualty::of(voice, event));
        }
    }

    fn add(&mut self, voice: Voice, line: Line) {
        self.entries.push(Entry::new(voice.scene.turn, self.heading, line, self.cue));
    }

    fn group(&mut self, voice: Voice, deed: SharedDeed) {
        self.deeds.iter_mut().for_each(|(_, open)| open.amend(&deed));
        match self.deeds.iter_mut().rfind(|(_, open)| open.is_like(&deed)) {
            Some((place, open)) if deed.is_an_exit() => {
                open.absorb(deed);
                *place = self.entries.len();
                self.add(voice, Line::default());
            }
            Some((place, open)) => {
                open.absorb(deed);
                if !self.is_under_fire {
                    self.entries[*place].cue = self.cue;
                }
            }
            None => {
                self.close_volley(voice);
                for (place, open) in
                    self.deeds.extract_if(.., |(_, it)| it.must_close_before(&deed))
                {
                    self.entries[place].line = say![open.sentence(voice)];
                }
                self.deeds.push((self.entries.len(), deed));
                self.add(voice, Line::default());
            }
        }
    }

    fn close_volley(&mut self, voice: Voice) {
        if let Some(line) = self.volley.take().and_then(|volley| volley.line(voice)) {
            self.add(voice, line);
        }
    }

    fn close_deeds(&mut self, voice: Voice) {
        for (place, deed) in self.deeds.drain(..) {
            self.entries[place].line = say![deed.sentence(voice)];
        }
    }
}
