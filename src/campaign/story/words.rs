//! A story's pages, and its lines in the journal.

use super::script::{Course, Outcome};
use super::telling::{chance_of_passing, fated, tested};
use super::{Answer, Cast, Event, Setting, Story};
use crate::campaign::Entry;
use crate::campaign::words::*;

pub(super) fn question<S: Setting>(setting: &S, story: &Story<S>, cast: &Cast) -> Page {
    let text = cast.fill(&story.text);
    let options = story.options.iter().enumerate();
    let choices = options.map(|(place, option)| choice(setting, place, option, cast)).collect();
    Page::new(cast.fill(&story.title), text.lines().map(|it| say![it]), choices)
}

pub(super) fn aftermath(title: &Name) -> Page {
    Page::new(format!("{title}: what came of it"), [], vec![Choice::order("Go on", Answer::GoOn)])
}

/// An option with its price, its odds, and what each way of turning out would bring.
fn choice<S: Setting>(setting: &S, place: usize, option: &Course<S>, cast: &Cast) -> Choice {
    let price = Line::joined(option.costs.iter().map(|it| setting.effect_in_words(it)), ", ");
    let choice = Choice::order(cast.fill(&option.label), Answer::Choose(place));
    let brings = |outcome| results(setting, outcome, cast);
    let paying = (!price.is_empty()).then(|| phrase!("The price: {}. ", price.clone()));
    let Some(((who, test), failure)) = tested(option, cast).zip(option.otherwise.as_ref()) else {
        return choice.note(price).about(phrase!("{}It brings {}.", paying, brings(&option.then)));
    };
    let chance = chance_of_passing(setting, who, test);
    let (success, failure) = (brings(&option.then), brings(failure));
    let ways = phrase!("{}: {}. {}: {}.", odds(chance), success, odds(1.0 - chance), failure);
    let note = [price, say![odds(chance)]].into_iter().filter(|it| !it.is_empty());
    choice
        .note(Line::joined(note, ", "))
        .about(say![paying, ways])
        .about(phrase!("{who} needs {}.", setting.test_in_words(who, test)))
}

fn results<S: Setting>(setting: &S, outcome: &Outcome<S>, cast: &Cast) -> Line {
    let effects = outcome.effects.iter().map(|effect| setting.effect_in_words(effect));
    let fates = fated(outcome, cast).map(|(who, fate)| setting.fate_in_words(who, fate));
    let mut all: Vec<_> = tallied(effects.chain(fates).filter(|it| !it.is_empty())).collect();
    let lasts =
        outcome.later.is_some() || !outcome.remember.is_empty() || !outcome.marks.is_empty();
    match (lasts, all.is_empty()) {
        (true, true) => all.push(say!["nothing yet"]),
        (true, false) => all.push(say!["and more may come of it"]),
        (false, true) => all.push(say!["nothing"]),
        (false, false) => {}
    }
    Line::joined(all, ", ")
}

pub fn entry(event: &Event) -> Entry {
    let line = match event {
        Event::Began { title, .. } => say![title],
        Event::Chose(label) => phrase!("You chose: {}.", label.trim_end_matches('.')),
        Event::Tested { who, needs, roll, passed } => {
            let result = if *passed { good("It is enough.") } else { bad("It is not enough.") };
            phrase!("{who} needs {needs}, and throws {}. {}", *roll, result)
        }
        Event::Told(text) => {
            Line::joined(text.lines().filter(|it| !it.is_empty()).map(|it| say![it]), " ")
        }
    };
    Entry { line, is_heading: matches!(event, Event::Began { .. }) }
}

/// The paragraph that a run's stories add to its ending.
pub fn legends(legends: &[Name]) -> Option<Line> {
    (!legends.is_empty()).then(|| sentences(legends.iter().map(|legend| say![legend])))
}
