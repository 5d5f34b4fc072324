//! The end of a season.

use std::cmp::Reverse;

use super::terms::herd;
use crate::campaign::Page;
use crate::campaign::people::{Ending, Hunter, People, Record};
use crate::campaign::words::{bad, good, meals, phrase, times};
use crate::narrate::{Line, counted, listed, say};

pub fn page(people: &People, ending: Ending) -> Page {
    let (Record { born, best, .. }, load) = (people.record, people.load.total());
    let title = match ending {
        Ending::Spring => "Spring",
        Ending::Famine => "Famine",
        Ending::NoHunters => "The last hunt",
    };
    let prose = [
        Some(story(ending, people)),
        (ending == Ending::Famine && load > people.mouths())
            .then(|| phrase!("The party is still out, with {} on its backs.", meals(load))),
        Some(tally(people.record)),
        best.map(|(meat, day, kill)| {
            let (kill, meat) = (good(herd(kill)), meals(meat));
            phrase!("The hunt that they will tell of was on day {day}: {}, and {}.", kill, meat)
        }),
        foremost(people),
        (born > 0).then(|| phrase!("The tribe grew by {born}.")),
        (!people.fallen.is_empty())
            .then(|| phrase!("Hunters lost: {}.", bad(listed(&people.fallen)))),
    ];
    Page::new(title, prose.into_iter().flatten(), Vec::new())
}

fn story(ending: Ending, people: &People) -> Line {
    let (day, starved) = (people.time.day(), people.starved);
    let names = if starved == 1 { "the name" } else { "their names" };
    match ending {
        Ending::Spring if starved == 0 => phrase!(
            "Water runs under the ice, and the geese come over. Every child that went into the \
             Caves comes out of them. This winter will be painted on the wall."
        ),
        Ending::Spring => phrase!(
            "The thaw comes, and the People crawl out into it, thin as sticks. Hunger took \
             {starved} of them, but there is still a tribe to remember {names}."
        ),
        Ending::Famine => phrase!(
            "On day {day} the last hides have been boiled, and the fire is let die. Those who can \
             walk go off in twos and threes, to beg a place at other hearths."
        ),
        Ending::NoHunters => phrase!(
            "By day {day} too few are left to make a party. The old ones watch the path until the \
             snow has filled it."
        ),
    }
}

fn tally(Record { trips, found, spooked, kills, brought_home, spoiled, .. }: Record) -> Line {
    if trips == 0 {
        return say!["No party ever set out."];
    }
    let feats = [
        Some(if found > 0 {
            format!("found prey {}", times(found as usize))
        } else {
            "found no prey".into()
        }),
        (spooked > 0).then(|| format!("spooked it {}", times(spooked as usize))),
        (kills > 0).then(|| format!("killed {}", counted(kills as usize, "beast"))),
    ];
    let (trips, feats) = (counted(trips as usize, "trip"), listed(feats.into_iter().flatten()));
    let spoiled = (spoiled > 0).then(|| phrase!(", and {} spoiled", meals(spoiled)));
    phrase!(
        "In {trips}, the hunters {feats}. They brought home {}{}.",
        meals(brought_home),
        spoiled
    )
}

/// The hunter who did most, and those who came nearest.
fn foremost(people: &People) -> Option<Line> {
    let mut hunters: Vec<_> = people.hunters.iter().filter(|it| it.experience > 0).collect();
    hunters.sort_by_key(|hunter| Reverse(hunter.experience));
    let named = |it: &&Hunter| say![good(&it.name), " of the ", it.mutation.name.as_str()];
    let (first, rest) = hunters.split_first()?;
    let next = Line::listed(rest.iter().take(2).map(named));
    let next = (!next.is_empty()).then(|| say![" Next came ", next, "."]);
    let level = (first.level() > 1).then(|| format!(", and reached level {}", first.level()));
    Some(phrase!("{} did most{}.{}", named(first), level, next))
}
