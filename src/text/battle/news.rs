//! Playing on to the next decision, and telling what happened on the way.

use serde_json::json;

use super::names::Words;
use super::verbs::Verb;
use super::{medals, situation};
use crate::engine::model::{Event, Scenario, SideId, Turn};
use crate::engine::view::{Scene, Viewer};
use crate::narrate::{self, Detail, Heading, Line, say};
use crate::protocol::{self, ToJson};
use crate::session::{Seat, Waiting};
use crate::text::{Answer, Reply, Style};

const USUAL_RECALL: usize = 20;

/// A run of the events that one viewer was told, and the scene before them.
pub struct EventRun<'a> {
    pub scenario: &'a Scenario,
    pub viewer: Viewer,
    pub before: &'a Scene,
    pub events: &'a [Event],
    /// For a real table, where each figure must be found.
    pub gives_cells: bool,
}

impl<'a> EventRun<'a> {
    fn shown_to(seat: &'a Seat, before: &'a Scene, events: &'a [Event]) -> Self {
        let (scenario, viewer) = (seat.scenario(), seat.viewer());
        Self { scenario, viewer, before, events, gives_cells: seat.uses_real_dice() }
    }

    /// With `afresh`, even the phase that was already in hand gets its heading.
    pub fn answer(&self, style: Style, afresh: bool) -> Answer {
        let answer = Answer::lines(self.lines(style, afresh));
        match style {
            Style::Plain | Style::Story => answer,
            Style::Json => answer
                .with(json!({"events": protocol::events(self.scenario, self.before, self.events)})),
        }
    }

    fn lines(&self, style: Style, afresh: bool) -> Vec<Line> {
        let mut heading: Option<(Turn, Heading)> =
            (!afresh).then(|| (self.before.turn, Heading::of(self.before)));
        let detail = if style == Style::Story { Detail::Story } else { Detail::Dice };
        let mut lines = Vec::new();
        let mut entries = detail.tell(self.scenario, self.viewer, self.before, self.events);
        if self.gives_cells && detail == Detail::Dice {
            narrate::add_cells(&mut entries, self.scenario, self.viewer, self.before, self.events);
        }
        for entry in entries {
            if heading.replace((entry.turn, entry.heading)) != heading {
                lines.push(
                    format!("Turn {}, {}:", entry.turn, entry.heading.label(self.scenario)).into(),
                );
            }
            lines.push(say!["  ", entry.line]);
        }
        lines
    }
}

pub fn curtain(seat: &Seat, side: SideId) -> Answer {
    let side = &seat.scenario().side(side).name;
    let curtain = format!("Over to {side}. Press Enter when only that player is looking.");
    Answer { hides_the_past: true, ..Answer::saying(curtain) }
}

/// `afresh` is for a player who has just sat down.
pub fn play_on(seat: &mut Seat, style: Style, afresh: bool) -> Answer {
    seat.play_on();
    if let (Waiting::Curtain(side), Style::Plain | Style::Story) = (seat.waiting(), style)
        && seat.next_ally().is_none()
    {
        // The news keeps for the player who is leaving, since the screen is about to be wiped.
        return curtain(seat, side);
    }
    let phase_before = (seat.scene().turn, seat.scene().phase);
    let mut answer = take_news(seat, style, afresh);
    if let Waiting::Curtain(side) = seat.waiting() {
        seat.lift_curtain();
        if style != Style::Json {
            answer.say(format!("Over to {}.", seat.scenario().side(side).name));
            return answer.then(play_on(seat, style, true));
        }
        seat.play_on();
        let recap = take_news(seat, style, true);
        let (events, text) = (&recap.fields["events"], recap.written());
        answer = answer.with(json!({"recap": {"events": events, "text": text}}));
    }
    let view = seat.view();
    match seat.waiting() {
        Waiting::Throw(throw) => {
            let asked = narrate::throw_in(seat.scenario(), seat.scene(), &throw);
            answer.say(format!("{asked}. Type the faces, or auto."));
            answer =
                answer.with(json!({"throw": {"dice": throw.pool.to_json(), "for": throw.purpose}}));
        }
        Waiting::Over(_) => {
            answer = answer.then(situation::story(seat)).then(medals::standing(seat));
        }
        Waiting::Other(_) | Waiting::Computer(_) => {}
        _ if style.is_plain() && (afresh || phase_before != (view.turn(), view.phase())) => {
            answer.say_all(situation::in_brief(seat).text);
        }
        _ => {}
    }
    answer.with(protocol::progress(view))
}

fn take_news(seat: &mut Seat, style: Style, afresh: bool) -> Answer {
    let (before, events) = (&seat.scene().clone(), &seat.news());
    EventRun::shown_to(seat, before, events).answer(style, afresh)
}

/// The last lines of the log.
pub fn recall(seat: &Seat, style: Style, words: Words) -> Reply {
    let count = match words {
        [] => USUAL_RECALL,
        [count] => count.parse().map_err(|_| Verb::Log.usage())?,
        _ => return Err(Verb::Log.usage()),
    };
    let (before, events) = &seat.recently_shown();
    let lines = EventRun::shown_to(seat, before, events).lines(style, true);
    Ok(match &lines[lines.len().saturating_sub(count.max(1))..] {
        [] => Answer::saying("Nothing has happened yet."),
        last => Answer::lines(last.to_vec()),
    })
}
