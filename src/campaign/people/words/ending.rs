//! The end of a season.

use std::cmp::Reverse;

use super::terms::herd;
use crate::campaign::people::{Ending, Hunter, People};
use crate::campaign::words::{Page, bad, good, meals};
use crate::narrate::{Line, counted, listed, say};

pub fn page(people: &People, ending: Ending) -> Page {
    let (record, day) = (people.record, people.time.day());
    let (title, story) = match ending {
        Ending::Spring if people.starved == 0 => (
            "Spring",
            "Water runs under the ice, and the geese come over. Every child that went into the \
             Caves comes out of them. This winter will be painted on the wall."
                .to_owned(),
        ),
        Ending::Spring => (
            "Spring",
            format!(
                "The thaw comes, and the People crawl out into it, thin as sticks. Hunger took {} \
                 of them, but there is still a tribe to remember their names.",
                people.starved
            ),
        ),
        Ending::Famine => (
            "Famine",
            format!(
                "On day {day} the last hides have been boiled, and the fire is let die. Those who \
                 can walk go off in twos and threes, to beg a place at other hearths."
            ),
        ),
        Ending::NoHunters => (
            "The last hunt",
            format!(
                "By day {day} too few are left to make a party. The old ones watch the path until \
                 the snow has filled it."
            ),
        ),
    };
    let tally = say![
        format!("In {}, ", counted(record.trips as usize, "trip")),
        format!("the hunters found prey {}, ", counted(record.found as usize, "time")),
        format!("spooked it {}, ", counted(record.spooked as usize, "time")),
        format!("and killed {}. They brought home ", counted(record.kills as usize, "beast")),
        meals(record.brought_home),
        format!(", and {} spoiled.", record.spoiled),
    ];
    let too_late = (ending == Ending::Famine && people.load.total() > people.mouths()).then(|| {
        say!["The party is still out, with ", meals(people.load.total()), " on its backs."]
    });
    let best = record.best.map(|(meat, day, kill)| {
        let kill = good(herd(kill));
        say![
            format!("The hunt that they will tell of was on day {day}: "),
            kill,
            ", and ",
            meals(meat),
            "."
        ]
    });
    let fallen = (!people.fallen.is_empty())
        .then(|| say!["Hunters lost: ", bad(listed(&people.fallen)), "."]);
    let born = (record.born > 0).then(|| say![format!("The tribe grew by {}.", record.born)]);
    let prose = [Some(say![story]), too_late, Some(tally), best].into_iter().flatten();
    Page::new(title, prose.chain(foremost(people)).chain(born).chain(fallen).collect(), Vec::new())
}

/// The hunter who did most, and those who came nearest.
fn foremost(people: &People) -> Option<Line> {
    let mut hunters: Vec<_> = people.hunters.iter().filter(|it| it.experience > 0).collect();
    hunters.sort_by_key(|hunter| Reverse(hunter.experience));
    let named = |it: &&Hunter| say![good(&it.name), " of the ", it.mutation.name.as_str()];
    let (first, rest) = hunters.split_first()?;
    let next = Line::listed(rest.iter().take(2).map(named));
    let next = (!next.is_empty()).then(|| say![" Next came ", next, "."]);
    Some(say![named(first), format!(" did most, and reached level {}.", first.level()), next])
}
