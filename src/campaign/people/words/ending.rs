//! The end of a season.

use std::cmp::Reverse;

use super::terms::{herd, portrait};
use crate::campaign::people::tables::TRIBE;
use crate::campaign::people::{Ending, Hunter, People, Person, Record};
use crate::campaign::words::*;

pub fn page(people: &People, ending: Ending) -> Page {
    let (Record { born, best, .. }, load) = (people.record, people.load.total());
    let (title, story) = match ending {
        Ending::Spring if people.starved == 0 => ("Spring", &TRIBE.endings.spring),
        Ending::Spring => ("Spring", &TRIBE.endings.lean_spring),
        Ending::Famine => ("Famine", &TRIBE.endings.famine),
        Ending::NoHunters => ("The last hunt", &TRIBE.endings.no_hunters),
    };
    let story = story
        .casting("day", &people.time.day().to_string())
        .casting("starved", &people.starved.to_string())
        .casting("names", if people.starved == 1 { "the name" } else { "their names" });

    let guests = people.guests();
    let feast = TRIBE.endings.gatherings.iter().rfind(|&&(from, _)| from <= guests);

    let is_told_of = |it: &Person| people.chronicle.legends.iter().any(|told| it.is_named_in(told));
    let mourned = people.folk.iter().filter(|it| !it.is_alive() && !is_told_of(it)).map(portrait);
    let prose = [
        Some(say![&story]),
        feast.map(|(_, words)| say![&words.casting("guests", &guests.to_string())]),
        (ending == Ending::Famine && load > people.mouths())
            .then(|| phrase!("The party is still out, with {} on its backs.", meals(load))),
        Some(tally(people.record)),
        best.map(|(meat, day, kill)| {
            let (kill, meat) = (good(herd(kill)), meals(meat));
            phrase!("The hunt that they will tell of was on day {day}: {}, and {}.", kill, meat)
        }),
        foremost(people),
        (born > 0).then(|| phrase!("The winter saw {}.", counted(born as usize, "birth"))),
        listed_if_any(people.dead())
            .map(|names| phrase!("Dead: {}. {}", bad(names), sentences(mourned))),
    ];
    let page = Page::new(title, prose.into_iter().flatten(), Vec::new());
    Page { shows_the_wall: ending == Ending::Spring, ..page }
}

fn tally(Record { trips, found, spooked, kills, brought_home, spoiled, .. }: Record) -> Line {
    if trips == 0 {
        return say!["No party ever set out."];
    }
    let feats = [
        (found == 0).then(|| "found no prey".into()),
        (found > 0).then(|| format!("found prey {}", times(found as usize))),
        (spooked > 0).then(|| format!("spooked it {}", times(spooked as usize))),
        (kills > 0).then(|| format!("killed {}", counted(kills as usize, "beast"))),
    ];
    let (trips, feats) = (counted(trips as usize, "trip"), listed(feats.into_iter().flatten()));
    let spoiled = (spoiled > 0).then(|| phrase!(", and {} spoiled", meals(spoiled)));
    let brought = say![meals(brought_home), spoiled];
    phrase!("In {trips}, the hunters {feats}. They brought home {}.", brought)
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
