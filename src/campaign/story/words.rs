//! A story's pages, and its lines in the journal.

use super::script::{Course, Outcome};
use super::telling::{chance_of_passing, fated, tested};
use super::{Answer, Cast, Event, Setting, Story};
use crate::campaign::Entry;
use crate::campaign::offer::{Gamble, Way, thrown};
use crate::campaign::words::*;

pub(super) fn question<S: Setting>(setting: &S, story: &Story<S>, cast: &Cast) -> Page {
    let text = cast.fill(&story.text);
    let options = story.options.iter().enumerate();
    let choices = options.map(|(place, option)| choice(setting, place, option, cast)).collect();
    let lead = cast.0.first().map(|(_, who)| setting.introduction(who));
    Page::new(cast.fill(&story.title), paragraphs(&text).chain(lead), choices)
}

pub(super) fn aftermath(title: &Name) -> Page {
    Page::new(format!("{title}: what came of it"), [], vec![Choice::order("Go on", Answer::GoOn)])
}

fn choice<S: Setting>(setting: &S, place: usize, option: &Course<S>, cast: &Cast) -> Choice {
    let in_words = |all: &[S::Effect]| {
        Vec::from_iter(all.iter().filter_map(|effect| setting.effect_in_words(effect)))
    };
    let way = |outcome: &Outcome<S>| {
        let mut upshots = in_words(&outcome.effects);
        upshots.extend(fated(outcome, cast).map(|(who, fate)| setting.fate_in_words(who, fate)));
        let is_remembered = !outcome.remember.is_empty() || !outcome.marks.is_empty();
        let wait = outcome.later.as_ref().map(|&(_, days)| days.into());
        let wait = if is_remembered { Some(1) } else { wait };
        let has_time = |wait: u32| setting.last_day().is_none_or(|it| setting.today() + wait <= it);
        Way { upshots, lasts: wait.is_some_and(has_time) }
    };
    let gamble = tested(option, cast).zip(option.otherwise.as_ref());
    let gamble = gamble.map(|((who, test), failure)| Gamble {
        who: who.clone(),
        needs: setting.test_in_words(who, test),
        chance: chance_of_passing(setting, who, test),
        otherwise: way(failure),
    });
    let choice = Choice::order(cast.fill(&option.label), Answer::Choose(place));
    choice.offering(in_words(&option.costs), way(&option.then), gamble)
}

pub fn entry(event: &Event) -> Entry {
    let line = match event {
        Event::Began { title, .. } => say![title],
        Event::Chose(label) => phrase!("You chose: {}.", label.trim_end_matches('.')),
        Event::Tested { who, needs, roll, passed } => thrown(who, needs, *roll, *passed),
        Event::Told(text) => sentences(paragraphs(text)),
    };
    Entry { line, is_heading: matches!(event, Event::Began { .. }) }
}

/// The paragraph that a run's stories add to its ending.
pub fn legends(legends: &[Name]) -> Option<Line> {
    (!legends.is_empty()).then(|| sentences(legends.iter().map(|legend| say![legend])))
}
