//! What the last step came to, without its dice.

use super::terms::herd;
use crate::campaign::people::{Event, People};
use crate::campaign::words::{bad, good, meals};
use crate::narrate::{Line, listed, say};

pub fn of(people: &People, events: &[&Event]) -> Line {
    let (mut dead, mut starved, mut has_fought) = (Vec::new(), 0, false);
    for event in events {
        match event {
            Event::Downed { who, lives: false, .. } | Event::Died { who } => dead.push(who),
            Event::Starved { .. } => starved += 1,
            Event::Killed { .. } | Event::GotAway { .. } | Event::Routed { .. } => {
                has_fought = true
            }
            _ => {}
        }
    }
    let laid_up = people.party().filter(|hunter| has_fought && !hunter.is_fit());
    let tolls = [("Dead", dead), ("Laid up", laid_up.map(|hunter| &hunter.name).collect())];
    let tolls = tolls.into_iter().filter(|(_, who)| !who.is_empty());
    let tolls = tolls.map(|(fate, who)| say![bad(format!("{fate}: {}.", listed(who)))]);
    let verb = if starved == 1 { "dies" } else { "die" };
    let starved = (starved > 0).then(|| say![bad(format!("{starved} {verb} of hunger."))]);
    let headlines = events.iter().filter_map(|event| headline(event));
    Line::joined(headlines.chain(tolls).chain(starved), " ")
}

/// The journal's entry for such an event begins in the same way.
pub fn headline(event: &Event) -> Option<Line> {
    Some(match *event {
        Event::Killed { herd: dead, meals: meat, .. } => {
            say![good(format!("You kill {}", herd(dead))), ": ", meals(meat), "."]
        }
        Event::GotAway { herd: it } => {
            say![format!("The fight with {} ends with no kill.", herd(it))]
        }
        Event::Routed { herd: it, dropped } => {
            say![bad(format!("You flee {}", herd(it))), ", and drop ", meals(dropped), "."]
        }
        Event::LeftBehind { meals: left } => say!["You cannot carry ", meals(left), " of it."],
        Event::Spooked { herd: prey, .. } => say![bad(format!("You spook {}.", herd(prey)))],
        Event::CameHome { meals: load, .. } => say!["The party is home with ", meals(load), "."],
        Event::Joined { ref who } => {
            say![listed(who), if who.len() == 1 { " joins" } else { " join" }, " the party."]
        }
        _ => return None,
    })
}
