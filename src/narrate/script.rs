//! What a scenario's events say and do, in words.

use super::goals::{names, objective, one_of, way_words};
use super::voice::Voice;
use super::{Ink, Line, Span, say};
use crate::engine::model::{
    Event, FigureId, ObjectiveId, Purpose, Scenario, SideId, SpeechId, Stage, Stages, TriggerId,
    When,
};
use crate::engine::view::{Scene, Viewer};

/// Something that a player must not miss: words that are spoken, a gift, or a change of objective.
#[derive(Clone, Debug, PartialEq)]
pub struct Announcement {
    /// The speaker, or what sort of news it is. A narrator has none.
    pub from: Option<Span>,
    pub line: Line,
}

/// `scene` is the table before the event.
pub fn announcement(
    scenario: &Scenario,
    viewer: Viewer,
    scene: &Scene,
    event: Event,
) -> Option<Announcement> {
    let voice = Voice { scenario, viewer, scene };
    match event {
        Event::Said { speech, by } => {
            let line = say![scenario.script().speech(speech).text.as_str()];
            Some(Announcement { from: speaker(voice, speech, by), line })
        }
        Event::Objective { side, place, stage } => objective_news(voice, side, place, stage),
        Event::Given { squad, gear } => {
            let given = format!("has the {} now.", scenario.gear(gear).name);
            Some(Announcement { from: None, line: voice.squad_does(squad, Some(true), &given) })
        }
        Event::Found { find } => Some(Announcement {
            from: Some(Span::new(Ink::Good, "Found")),
            line: say![scenario.script().finds[find.index()].as_str(), "."],
        }),
        _ => None,
    }
}

fn speaker(voice: Voice, speech: SpeechId, by: Option<FigureId>) -> Option<Span> {
    match by.and_then(|by| voice.scene.piece(by)) {
        Some(piece) => Some(voice.title(piece)),
        None => speaker_unseen(voice.scenario, speech).map(Span::name),
    }
}

/// What the speaker is called by those who do not see it.
pub fn speaker_unseen(scenario: &Scenario, speech: SpeechId) -> Option<&str> {
    let speech = scenario.script().speech(speech);
    match speech.figures[..] {
        [only] => Some(&scenario.muster(only).title),
        _ => speech.speaker.as_deref(),
    }
}

fn objective_news(
    voice: Voice,
    side: SideId,
    place: ObjectiveId,
    stage: Stage,
) -> Option<Announcement> {
    let objectives = voice.scene.objectives(voice.scenario, side);
    let step = objectives.step(place)?;
    let is_last = objectives.way(step.way).all(|it| it.place == place || !it.is_ahead());
    let (ink, news) = match (step.stage, stage, step.purpose) {
        // The verdict follows.
        (_, Stage::Done, Purpose::Victory) if is_last => return None,
        (_, Stage::Done, _) => (Ink::Good, "Done"),
        (_, Stage::Open, Purpose::Medal) => (Ink::Term, "For a medal"),
        (Stage::Later, Stage::Open, _) => (Ink::Term, "Next goal"),
        (_, Stage::Open, _) => (Ink::Term, "New goal"),
        (Stage::Open, Stage::Dropped, _) => (Ink::Quiet, "No longer a goal"),
        _ => return None,
    };
    let from = match voice.viewer == side.into() {
        true => Span::new(ink, news),
        false if step.purpose == Purpose::Medal => return None,
        // Allies have the same news, which is told once.
        false if voice.scenario.alliance(side).any(|it| it < side || voice.viewer == it.into()) => {
            return None;
        }
        false => Span::number(format!("{news} for {}", voice.scenario.side(side).name)),
    };
    Some(Announcement {
        from: Some(from),
        line: say![objective(voice.scenario, step.objective), "."],
    })
}

pub(super) fn sentence(voice: Voice, event: Event) -> Option<Line> {
    let Voice { scenario, viewer, scene } = voice;
    Some(match event {
        Event::Woke { who } => say![voice.name(who), voice.news_of(who, true, " wakes!")],
        Event::ChainStopped => {
            say![Span::quiet(
                "One of the scenario's events kept setting itself off, and is stopped."
            )]
        }
        _ => match announcement(scenario, viewer, scene, event)? {
            Announcement { from: Some(from), line } => say![from, ": ", line],
            Announcement { from: None, line } => line,
        },
    })
}

/// What set off the event that ended the battle, as a sentence, if that can be told.
pub(super) fn what_happened(scenario: &Scenario, trigger: TriggerId) -> Option<String> {
    let some_of = |figures: &[FigureId], count: u16| match usize::from(count) {
        count if count >= figures.len() => names(scenario, figures),
        1 => one_of(scenario, figures),
        count => format!("{count} of {}", names(scenario, figures)),
    };
    let words = match &scenario.script().trigger(trigger).when {
        When::Turn { .. } => "Time ran out".to_owned(),
        When::Enters { figures, zone, count } => {
            format!("{} got to {}", some_of(figures, *count), zone.name)
        }
        When::Dies { figures, count } => format!("{} fell", some_of(figures, *count)),
        When::Hurt { figures, .. } => format!("{} took too much harm", some_of(figures, 1)),
        When::Sees { figures, .. } => format!("{} came into sight", some_of(figures, 1)),
        When::Wakes { figures } => format!("{} woke", some_of(figures, 1)),
        When::Achieves { side, places } => {
            let objectives = Stages::UNCHANGED.of(scenario, *side);
            let steps = places.iter().filter_map(|&place| objectives.step(place));
            format!("It was done: {}", way_words(scenario, *side, steps))
        }
        When::Flag { .. } => return None,
    };
    Some(super::capitalised(&words) + ".")
}
