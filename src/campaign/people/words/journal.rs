//! Each event of a season in a line, and the news of the last step.

use super::terms::{beasts, herd, time_of_day, title};
use super::{effects, moments};
use crate::campaign::people::{Approach, Encounter, Ending, Event, People, Phase, Wait};
use crate::campaign::story::Stories;
use crate::campaign::words::*;

/// What the last step came to. A morning with no news has a word about one of the folk.
pub fn news(people: &People, events: &[&Event]) -> Line {
    match headlines(people, events) {
        _ if moments::kill(people, events).is_some() => Line::default(),
        news if news.is_empty() => say![idling(people, events).map(Span::quiet)],
        news => news,
    }
}

fn idling(people: &People, events: &[&Event]) -> Option<Prose> {
    let is_morning = events.iter().any(|it| matches!(it, Event::Dawn { day: 2.., .. }));
    let is_quiet = people.phase == Phase::Free && !people.is_telling() && !people.is_running_low();
    let day = usize::from(people.time.day());
    let person = people.folk.iter().cycle().nth(day).filter(|_| is_morning && is_quiet)?;
    let is_there = |name| people.hunter(name).map_or(people.is_home(), |it| it.is_fit());
    let words = person.nature.row().idles.get(day / people.folk.len())?;
    (!person.is_lost && is_there(&person.name)).then(|| words.casting("name", &person.name))
}

/// What a step came to, without its dice or those who fell.
pub(super) fn headlines(people: &People, events: &[&Event]) -> Line {
    let (mut laid_up, mut starved) = (Vec::new(), Vec::new());
    for event in events {
        match event {
            Event::Starved { hunter } => starved.push(hunter),
            Event::LaidUp { who } => laid_up.extend(who.iter().map(|name| title(people, name))),
            _ => {}
        }
    }
    let laid_up = listed_if_any(laid_up).map(|names| format!("Laid up: {names}."));
    let verb = if starved.len() == 1 { "dies" } else { "die" };
    let mut who: Vec<_> = starved.iter().copied().flatten().map(|it| title(people, it)).collect();
    match starved.len() - who.len() {
        0 => {}
        nameless if who.is_empty() => who.push(nameless.to_string()),
        nameless => who.push(counted(nameless, "other")),
    }
    let starved = listed_if_any(who).map(|who| format!("{who} {verb} of hunger."));
    let tolls = [laid_up, starved].into_iter().flatten().map(|toll| say![bad(toll)]);
    Line::joined(events.iter().copied().filter_map(headline).chain(tolls), " ")
}

/// An event that is news. The journal's entry for it begins in the same way.
fn headline(event: &Event) -> Option<Line> {
    Some(match *event {
        Event::Killed { herd: dead, meals: meat, .. } => {
            phrase!("{}: {}.", good(format!("You kill {}", herd(dead))), meals(meat))
        }
        Event::GotAway { herd: it } => phrase!("The fight with {} ends with no kill.", herd(it)),
        Event::Routed { herd: it, dropped } => {
            let dropped = (dropped > 0).then(|| say![", and drop ", meals(dropped)]);
            say![bad(format!("You flee {}", herd(it))), dropped, "."]
        }
        Event::LeftBehind { meals: left } => phrase!("The party cannot carry {}.", meals(left)),
        Event::Spooked { ref by, herd: prey } => {
            let who =
                if let [one] = &by[..] { format!("{one} spooks") } else { "You spook".into() };
            say![bad(format!("{who} {}.", herd(prey)))]
        }
        Event::CameHome { meals: load, .. } => phrase!("The party is home with {}.", meals(load)),
        Event::Joined { ref who } if who.len() == 1 => phrase!("{} joins the party.", listed(who)),
        Event::Joined { ref who } => phrase!("{} join the party.", listed(who)),
        Event::PartBegan(part) => {
            say![Span::number(format!("The {}.", part.row().name)), " ", &*part.row().news]
        }
        Event::HerdCame { beast, ref ground } => {
            phrase!("A great herd of {} is at {ground}.", good(beasts(beast)))
        }
        Event::Spoiled { meals: lost, at_the_caves } => {
            say![bad(format!("{} spoiled {}.", meals(lost), whose(at_the_caves)))]
        }
        Event::Hauled { meals: load } => phrase!("The haulers are home with {}.", meals(load)),
        Event::Made(work) => say![good(format!("The {} are ready.", work.row().name))],
        Event::Trailed { ref rolls, found, .. } => match (rolls.len(), found) {
            (1, 0) => say!["One runs off bleeding, and is not found."],
            (1, _) => say!["One runs off bleeding, and is tracked down."],
            (all, 0) => say![format!("{all} run off bleeding, and none is found.")],
            (all, _) => say![format!("{all} run off bleeding, and you track down {found}.")],
        },
        Event::Robbed { meals: lost } => say![bad(format!("Other hunters take {}.", meals(lost)))],
        Event::Burnt { ref who } => say![bad(format!("The fire turns, and {who} is burnt."))],
        Event::Escaped { herd: it } => phrase!("Nothing falls, of {}.", herd(it)),
        _ => return None,
    })
}

const fn whose(at_the_caves: bool) -> &'static str {
    if at_the_caves { "at home" } else { "in camp" }
}

pub fn tell(event: &Event) -> Line {
    match event.clone() {
        Event::Dawn { day, roll, rain } => {
            let sky = if rain { Span::number(" Rain.") } else { Span::quiet(" No rain.") };
            say![format!("Day {day}"), Span::quiet(". Weather: "), roll, sky]
        }
        Event::WentHungry { meals, at_the_caves } => {
            say![bad(format!("{meals} went hungry {}.", whose(at_the_caves)))]
        }
        Event::Starved { hunter } => {
            say![bad(format!(
                "{} dies of hunger.",
                hunter.as_deref().unwrap_or("One of the weakest")
            ))]
        }
        Event::Thrived { hunter } => {
            let hunter = hunter.map(|name| format!(", and {name} is old enough to hunt"));
            say![good("A child is born in a time of plenty"), hunter, "."]
        }
        Event::SetOut { hunters, leader, provisions } => {
            phrase!("{leader} sets out with a party of {hunters}, and {}.", meals(provisions))
        }
        Event::Marched { ground, miles } => {
            phrase!("They march {miles} miles, and camp at {ground}.")
        }
        Event::CameHome { won: 1.., leader, others, .. } => {
            let earned = format!(" Experience: {leader} for the leader, {others} for the rest.");
            say![headline(event), earned]
        }
        Event::Smoked { meals: smoked } => phrase!("They smoke {}.", meals(smoked)),
        Event::Watched { roll, in_six, comes } => {
            let result = if comes { bad("Something is coming.") } else { Span::quiet("None.") };
            let chance = Span::quiet(format!(" against {in_six} in 6. "));
            say![Span::quiet("Monsters: "), roll, chance, result]
        }
        Event::Stalked { roll, surprises: true } => {
            phrase!("Its surprise: {}. Only the best tracker may notice it.", roll)
        }
        Event::Stalked { roll, .. } => phrase!("Its surprise: {}. It is careless.", roll),
        Event::Looked { who, roll, chance, spotted } => {
            let seen =
                spotted.map_or(Span::quiet("Nothing."), |it| good(capitalised(&herd(it)) + "!"));
            phrase!("{who} looks out: {} against {chance}%. {}", roll, seen)
        }
        Event::BrokeOff => say!["The party breaks off, and loses the turn."],
        Event::Attacked { herd: it } => {
            say![bad(format!("The party is attacked by {}!", herd(it)))]
        }
        Event::Searched { time, roll, chance, found } => {
            let result = if found { good("Sign!") } else { Span::quiet("Nothing.") };
            let time = capitalised(time_of_day(time));
            phrase!("{time} search: {} against {chance}%. {}", roll, result)
        }
        Event::ReadSign { who, roll, chance, herd: seen } => {
            let seen = seen.map_or(Span::quiet("Unsure."), |it| good(capitalised(&herd(it)) + "."));
            phrase!("{who} reads it: {} against {chance}%. {}", roll, seen)
        }
        Event::Located { roll, wait } => match wait {
            Wait::Now => phrase!("Time to locate: {}. This turn.", roll),
            Wait::NextTurn => phrase!("Time to locate: {}. Next turn.", roll),
            Wait::Tomorrow => phrase!("Time to locate: {}. Tomorrow.", roll),
        },
        Event::LetGo => say!["They let it go."],
        Event::ClosedIn { throws, .. } if throws.is_empty() => say!["Nobody is left to close in."],
        Event::ClosedIn { throws, chances } => {
            let throw = |(place, (who, roll, approach)): (usize, (String, Roll, Approach))| {
                let roll = say![" ", roll, chances.get(place).map(|it| format!(" against {it}%"))];
                match approach {
                    Approach::Close => say![good(who), roll],
                    Approach::Late => say![Span::quiet(who), roll, Span::quiet(" late")],
                    Approach::Spooked => say![bad(who), roll, bad(" double")],
                }
            };
            phrase!(
                "Closing in: {}.",
                Line::joined(throws.into_iter().enumerate().map(throw), ", ")
            )
        }
        Event::Spooked { by, herd: prey } if !by.is_empty() => {
            phrase!("{}: {}, gone for good.", bad(format!("Spooked by {}", listed(by))), herd(prey))
        }
        Event::Measured { roll, cells } => {
            let yards = cells.saturating_mul(Encounter::YARDS_A_CELL);
            phrase!("Distance: {}, {yards} yards.", roll)
        }
        Event::Sprang { roll, needs, rounds } => {
            let free = good(counted(rounds.into(), "free round") + ".");
            let result = if rounds == 0 { Span::quiet("None.") } else { free };
            phrase!("Surprise: {} against {needs} in 6. {}", roll, result)
        }
        Event::Killed { rolls, experience, .. } => say![
            headline(event),
            (!rolls.is_empty()).then(|| phrase!(" Thrown: {}.", Line::joined(rolls, "; "))),
            (experience > 0).then(|| format!(" {experience} experience each.")),
        ],
        Event::Trailed { rolls, chances, .. } => {
            let throw = |(roll, chance)| say![roll, format!(" against {chance}%")];
            let throws = Line::joined(rolls.into_iter().zip(chances).map(throw), ", ");
            phrase!("{} Thrown: {}.", headline(event), throws)
        }
        Event::CameHome { .. }
        | Event::Spooked { .. }
        | Event::GotAway { .. }
        | Event::Routed { .. }
        | Event::LeftBehind { .. }
        | Event::Spoiled { .. }
        | Event::PartBegan(_)
        | Event::HerdCame { .. }
        | Event::Hauled { .. }
        | Event::Made(_)
        | Event::Robbed { .. }
        | Event::Burnt { .. }
        | Event::Escaped { .. }
        | Event::Joined { .. } => say![headline(event)],
        Event::Cached { meals: cached } => phrase!("They pile stones on {}.", meals(cached)),
        Event::Wasted { ground, eaten, spoiled } => {
            let losses = [(eaten, "went to scavengers"), (spoiled, "spoiled")];
            let losses =
                losses.iter().filter(|it| it.0 > 0).map(|it| format!("{} {}", meals(it.0), it.1));
            say![bad(format!("At {ground}, {}.", listed(losses)))]
        }
        Event::SentFor { hands, meals: load } => {
            phrase!("{} sent for {}.", counted(hands.into(), "hauler"), meals(load))
        }
        Event::Settled { ground, meals: meat } => {
            let place = ground.map_or("back to the Caves".into(), |it| format!("to tents at {it}"));
            let meat = (meat > 0).then(|| say![", and to ", meals(meat)]);
            phrase!("The tribe moves {place}{}.", meat)
        }
        Event::BeganWork(work) => say![format!("Those at home start on {}.", work.row().name)],
        Event::Dug { ground } => phrase!("They dig a pit at {ground}."),
        Event::Drove { wind, roll, falls_on } => {
            let falls = roll.map(|roll| phrase!(" Each falls on {falls_on} in 6: {}.", roll));
            phrase!("They set the fire. Wind: {}.{}", wind, falls)
        }
        Event::Changed(effect) => effects::effect(effect).sentence(),
        Event::Befell { who, fate } => effects::fate(&who, fate).sentence(),
        Event::Downed { who, roll, lives } => {
            let (ink, fate) = if lives { (Ink::Good, "will live") } else { (Ink::Bad, "is dead") };
            phrase!("{who} was struck down: {}. {}", roll, Span::new(ink, format!("{who} {fate}.")))
        }
        Event::Died { who } => say![bad(format!("{who} is beyond help, and dies."))],
        Event::LaidUp { who } => say![bad(format!("Laid up: {}.", listed(who)))],
        Event::Grew { who, level } => say![good(format!("Level {level}: ")), listed(who), "."],
        Event::TookTheLead { who } => phrase!("{who} takes the lead."),
        Event::Ended(Ending::Spring) => say!["Spring has come"],
        Event::Ended(Ending::Famine) => say!["The tribe breaks up"],
        Event::Ended(Ending::NoHunters) => say!["No party is left to hunt"],
    }
}
