//! Events into the story of a battle: a line for each volley, and no dice.

mod blows;
mod causes;
mod plain;

use serde::{Deserialize, Serialize};

use self::blows::Blows;
use self::causes::Prompting;
use super::grouping::{Actors, SharedDeed};
use super::log::Casualty;
use super::voice::Voice;
use super::{Entry, Heading, Line, Span, say};
use crate::engine::model::{Event, Piece, Response, Scenario, SideId, SquadId, Test};
use crate::engine::view::{Scene, Viewer};

/// How much a log tells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Detail {
    /// As [`account`] does.
    #[default]
    Story,
    /// As [`log`](super::log) does.
    Dice,
}

impl Detail {
    pub const ALL: [Self; 2] = [Self::Story, Self::Dice];

    pub fn tell(
        self,
        scenario: &Scenario,
        viewer: Viewer,
        before: &Scene,
        events: &[Event],
    ) -> Vec<Entry> {
        match self {
            Self::Story => account(scenario, viewer, before, events),
            Self::Dice => super::log(scenario, viewer, &mut before.clone(), events.iter().copied()),
        }
    }
}

/// Tells a run of the events that `viewer` was told. `before` is the scene at their start.
fn account(scenario: &Scenario, viewer: Viewer, before: &Scene, events: &[Event]) -> Vec<Entry> {
    let mut scene = before.clone();
    let mut writer = Writer {
        entries: Vec::new(),
        open: Vec::new(),
        striking: None,
        heading: Heading::of(before),
        cue: 0,
    };
    for (cue, event) in events.iter().enumerate() {
        writer.cue = cue;
        writer.tell(Voice { scenario, viewer, scene: &scene }, *event);
        scene.apply(event);
    }
    writer.close(Voice { scenario, viewer, scene: &scene }, |_| true);
    writer.entries.retain(|entry| !entry.line.is_empty());
    writer.entries.dedup_by(|one, other| {
        (one.turn, one.heading, &one.line) == (other.turn, other.heading, &other.line)
            && one.fallen.is_empty()
    });
    writer.entries
}

fn add_new(pieces: &mut Vec<Piece>, more: impl IntoIterator<Item = Piece>) {
    for piece in more {
        if pieces.iter().all(|it| it.id != piece.id) {
            pieces.push(piece);
        }
    }
}

/// A line that may yet take in more events.
enum Passage {
    Blows(Blows),
    Deed(SharedDeed),
    Prompting(Prompting),
    /// The squads that have kept their nerve, and whether any other has not.
    Steady(Vec<SquadId>, bool),
    /// A side's latest trophy, with its total.
    Score(SideId, Line),
}

impl Passage {
    fn line(&self, voice: Voice) -> Line {
        match self {
            Self::Blows(blows) => blows.line(voice),
            Self::Deed(deed) => say![deed.in_brief(voice)],
            Self::Prompting(prompting) => prompting.line(voice),
            Self::Score(_, line) => line.clone(),
            Self::Steady(squads, is_shaken) => match (&squads[..], is_shaken) {
                ([], _) => Line::default(),
                (&[only], _) => voice.squad_does(only, None, "holds."),
                (_, false) => say![Span::quiet("All hold.")],
                _ => say![Line::listed(squads.iter().map(|&it| voice.squad(it))), " hold."],
            },
        }
    }

    fn actors(&self) -> Option<Actors> {
        match self {
            Self::Blows(blows) => blows.actors(),
            Self::Deed(deed) => Some(deed.group),
            Self::Prompting(prompting) => Some(prompting.group),
            Self::Steady(..) | Self::Score(..) => None,
        }
    }
}

/// The story as its events come in.
struct Writer {
    entries: Vec<Entry>,
    /// Each with its place among the entries.
    open: Vec<(usize, Passage)>,
    /// The place of the blows that any harm comes of.
    striking: Option<usize>,
    heading: Heading,
    cue: usize,
}

impl Writer {
    fn tell(&mut self, voice: Voice, event: Event) {
        let heading = self.heading.after(event);
        if heading != self.heading || matches!(event, Event::TurnBegan { .. }) {
            self.close(voice, |_| true);
            (self.heading, self.striking) = (heading, None);
        }
        if let Event::Exploded { .. } = event {
            self.close(voice, |it| matches!(it, Passage::Blows(it) if it.is_a_blast()));
        }
        // What follows a speech is not told above it.
        if let Event::Said { .. } = event {
            self.close(voice, |it| matches!(it, Passage::Deed(_)));
        }
        self.note_nerve(voice, event);
        if let Event::Reacted { test: Test::InSight, response: Response::CarryOn, .. } = event {
            // A sighting that changes nothing is no part of the story.
        } else if let Event::Scored { side, .. } = event {
            self.open.retain(|(_, it)| !matches!(it, Passage::Score(other, _) if *other == side));
            self.begin(voice, Passage::Score(side, say![plain::sentence(voice, event)]));
        } else if let Some(deed) = SharedDeed::of(voice, event) {
            self.add_deed(voice, deed);
        } else if let Some(blows) = Blows::begun_by(voice, event) {
            self.add_blows(voice, blows);
        } else if let Some(prompting) = Prompting::of(voice, event) {
            self.add_prompting(voice, prompting);
        } else if !self.add_harm(voice, event)
            && let Some(line) = plain::sentence(voice, event)
        {
            self.striking = None;
            self.add(voice, line.capitalised()).fallen.extend(Casualty::of(voice, event));
        }
    }

    fn add(&mut self, voice: Voice, line: Line) -> &mut Entry {
        let place = self.entries.len();
        self.entries.push(Entry::new(voice.scene.turn, self.heading, line, self.cue));
        &mut self.entries[place]
    }

    fn begin(&mut self, voice: Voice, passage: Passage) -> &mut Entry {
        self.open.push((self.entries.len(), passage));
        self.add(voice, Line::default())
    }

    fn close(&mut self, voice: Voice, is_done: impl Fn(&Passage) -> bool) {
        for (place, passage) in self.open.extract_if(.., |(_, it)| is_done(it)) {
            self.entries[place].line = passage.line(voice).capitalised();
        }
    }

    fn note_nerve(&mut self, voice: Voice, event: Event) {
        let held = match event {
            Event::MoraleChecked { squad, held, .. } => held.then_some(squad),
            Event::RallyTried { rallied: false, .. } => None,
            _ => return,
        };
        if !self.open.iter().any(|(_, it)| matches!(it, Passage::Steady(..))) {
            self.begin(voice, Passage::Steady(Vec::new(), false));
        }
        for (_, passage) in &mut self.open {
            let Passage::Steady(squads, is_shaken) = passage else { continue };
            *is_shaken |= held.is_none() || !voice.scene.panicking.is_empty();
            squads.extend(held.filter(|squad| !squads.contains(squad)));
            if let Event::MoraleChecked { squad, held: false, .. } = event {
                squads.retain(|&it| it != squad);
            }
        }
    }

    fn add_deed(&mut self, voice: Voice, mut deed: SharedDeed) {
        deed.group = deed.pieces.first().map_or(deed.group, Actors::broadly);
        if deed.is_an_appearance() {
            self.close(voice, |it| matches!(it, Passage::Prompting(it) if it.group == deed.group));
        }
        for (_, passage) in &mut self.open {
            if let Passage::Deed(open) = passage {
                open.amend(&deed);
            }
        }
        let taker = self.open.iter_mut().rfind(|(_, passage)| match passage {
            Passage::Deed(open) => open.is_like(&deed),
            Passage::Prompting(prompting) => prompting.leads_to(&deed),
            _ => false,
        });
        match taker {
            Some((place, Passage::Deed(open))) if deed.is_an_exit() => {
                open.absorb(deed);
                *place = self.entries.len();
                self.add(voice, Line::default());
            }
            Some((_, Passage::Deed(open))) => open.absorb(deed),
            Some((_, Passage::Prompting(prompting))) => prompting.absorb(deed),
            _ => {
                self.close(
                    voice,
                    |it| matches!(it, Passage::Deed(open) if open.must_close_before(&deed)),
                );
                self.begin(voice, Passage::Deed(deed));
            }
        }
    }

    fn add_blows(&mut self, voice: Voice, blows: Blows) {
        // Nobody's blows are told ahead of an enemy's that came first. Watchers fire into a move.
        let (actors, is_watch_fire) = (blows.actors(), blows.is_on_watch());
        self.close(voice, |passage| match passage {
            Passage::Blows(open) => open.actors() != actors && !open.is_beside(&blows),
            Passage::Steady(..) | Passage::Score(..) => false,
            _ => !is_watch_fire && passage.actors() != actors,
        });
        // The line moves down, so that it follows the moves of all who take part.
        let is_like =
            |it: &mut (_, _)| matches!(&it.1, Passage::Blows(open) if open.is_like(&blows));
        let like = self.open.extract_if(.., is_like).next();
        let (mut blows, mut fallen) = (blows, Vec::new());
        if let Some((place, Passage::Blows(mut open))) = like {
            open.absorb(blows);
            for (_, later) in self.open.iter_mut().filter(|it| it.0 > place) {
                if let Passage::Blows(later) = later {
                    open.overtake(later);
                }
            }
            (blows, fallen) = (open, std::mem::take(&mut self.entries[place].fallen));
        }
        self.striking = Some(self.entries.len());
        self.begin(voice, Passage::Blows(blows)).fallen = fallen;
        // A score follows the blows that earned it.
        let scores = self.open.extract_if(.., |(_, it)| matches!(it, Passage::Score(..)));
        for (_, score) in scores.collect::<Vec<_>>() {
            self.begin(voice, score);
        }
    }

    fn add_prompting(&mut self, voice: Voice, prompting: Prompting) {
        // What came to nothing is not worth a line beside what followed it.
        self.open
            .retain(|(_, it)| !matches!(it, Passage::Prompting(it) if it.yields_to(&prompting)));
        let is_about = |pieces: &[Piece]| pieces.iter().any(|it| prompting.tells_of(it));
        self.close(voice, |it| matches!(it, Passage::Prompting(open) if is_about(open.pieces())));
        // It is never told above what they did before it.
        let last_deed = self
            .open
            .iter()
            .rposition(|(_, it)| matches!(it, Passage::Deed(deed) if is_about(&deed.pieces)));
        let like = self
            .open
            .iter()
            .position(|(_, it)| matches!(it, Passage::Prompting(open) if open.is_like(&prompting)));
        match like {
            Some(like) if last_deed < Some(like) => {
                if let Passage::Prompting(open) = &mut self.open[like].1 {
                    open.join(prompting);
                }
            }
            Some(like) => {
                if let (_, Passage::Prompting(mut open)) = self.open.remove(like) {
                    open.join(prompting);
                    self.begin(voice, Passage::Prompting(open));
                }
            }
            None => {
                let group = prompting.group;
                self.close(voice, |it| matches!(it, Passage::Deed(deed) if deed.group == group && !deed.is_a_move()));
                self.begin(voice, Passage::Prompting(prompting));
            }
        }
    }

    /// Returns whether the event came of the last blows.
    fn add_harm(&mut self, voice: Voice, event: Event) -> bool {
        let open = self.open.iter_mut().find(|(place, _)| Some(*place) == self.striking);
        let Some((place, Passage::Blows(blows))) = open else { return false };
        let is_harm = blows.count(voice, event);
        if is_harm {
            self.entries[*place].cue = self.cue;
            self.entries[*place].fallen.extend(Casualty::of(voice, event));
        }
        is_harm
    }
}
