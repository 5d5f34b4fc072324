//! Each event of a season, in a line.

use super::news::headline;
use super::terms::{herd, time_of_day};
use crate::campaign::people::{Approach, Encounter, Ending, Event, Percent, Wait};
use crate::campaign::words::{self, bad, good};
use crate::engine::dice::Roll;
use crate::narrate::{Line, Span, capitalised, counted, listed, say};

/// `[37] against 48%`.
fn against(roll: Roll, chance: Percent) -> Line {
    say![roll, format!(" against {chance}%. ")]
}

const fn whose(at_the_caves: bool) -> &'static str {
    if at_the_caves { "at the Caves" } else { "in camp" }
}

pub fn tell(event: &Event) -> Line {
    match event {
        &Event::Dawn { day, roll, rain } => {
            let sky = if rain { Span::number(" Rain.") } else { Span::quiet(" Dry.") };
            say![format!("Day {day}"), Span::quiet(". Weather: "), roll, sky]
        }
        &Event::Spoiled { meals, at_the_caves } => {
            say![bad(format!(
                "{} spoiled {}.",
                counted(meals as usize, "meal"),
                whose(at_the_caves)
            ))]
        }
        &Event::WentHungry { meals, at_the_caves } => {
            say![bad(format!("{meals} went hungry {}.", whose(at_the_caves)))]
        }
        Event::Starved { hunter: Some(name) } => say![bad(format!("{name} dies of hunger."))],
        Event::Starved { hunter: None } => say![bad("One of the weakest dies of hunger.")],
        Event::Thrived { hunter } => say![
            good("A child is born in a time of plenty"),
            hunter.as_ref().map(|name| format!(", and {name} is old enough to hunt")),
            ".",
        ],
        Event::SetOut { hunters, leader, provisions } => {
            say![
                format!("{leader} sets out with a party of {hunters}, and "),
                words::meals(*provisions),
                "."
            ]
        }
        Event::Marched { ground, miles } => {
            say![format!("They march {miles} miles, and camp at {ground}.")]
        }
        &Event::CameHome { won, leader, others, .. } => say![
            headline(event),
            (won > 0)
                .then(|| format!(" Experience: {leader} for the leader, {others} for the rest.")),
        ],
        &Event::Smoked { meals } => say!["They smoke ", words::meals(meals), "."],
        &Event::Watched { roll, in_six, comes } => say![
            Span::quiet("Monsters: "),
            roll,
            Span::quiet(format!(" against {in_six} in 6. ")),
            if comes { bad("Something is coming.") } else { Span::quiet("None.") },
        ],
        &Event::Stalked { roll, surprises } => say![
            "Its surprise: ",
            roll,
            if surprises { ". Only the best tracker may notice it." } else { ". It is careless." },
        ],
        Event::Looked { who, roll, chance, spotted } => say![
            format!("{who} looks out: "),
            against(*roll, *chance),
            spotted.map_or(Span::quiet("Nothing."), |it| good(capitalised(&herd(it)) + "!")),
        ],
        Event::BrokeOff => say!["The party breaks off, and loses the turn."],
        &Event::Attacked { herd: it } => {
            say![bad(format!("The party is attacked by {}!", herd(it)))]
        }
        &Event::Searched { time, roll, chance, found } => say![
            format!("{} search: ", capitalised(time_of_day(time))),
            against(roll, chance),
            if found { good("Sign!") } else { Span::quiet("Nothing.") },
        ],
        Event::ReadSign { who, roll, chance, herd: seen } => say![
            format!("{who} reads it: "),
            against(*roll, *chance),
            seen.map_or(Span::quiet("Unsure."), |it| good(capitalised(&herd(it)) + ".")),
        ],
        &Event::Located { roll, wait } => say![
            "Time to locate: ",
            roll,
            match wait {
                Wait::Now => ". This turn.",
                Wait::NextTurn => ". Next turn.",
                Wait::Tomorrow => ". Tomorrow.",
            },
        ],
        Event::LetGo => say!["They let it go."],
        Event::ClosedIn { throws } => {
            let throw = |(who, roll, approach): &(String, Roll, Approach)| match approach {
                Approach::Close => say![good(who), " ", *roll],
                Approach::Late => say![Span::quiet(who), " ", *roll, Span::quiet(" late")],
                Approach::Spooked => say![bad(who), " ", *roll, bad(" double")],
            };
            say!["Closing in: ", Line::joined(throws.iter().map(throw), ", "), "."]
        }
        Event::Spooked { by, herd: prey } => {
            say![
                bad(format!("Spooked by {}", listed(by))),
                format!(": {}, gone for good.", herd(*prey))
            ]
        }
        &Event::Measured { roll, cells } => {
            say![
                "Distance: ",
                roll,
                format!(", {} yards.", cells.saturating_mul(Encounter::YARDS_A_CELL))
            ]
        }
        &Event::Sprang { roll, needs, rounds } => say![
            "Surprise: ",
            roll,
            format!(" against {needs} in 6. "),
            match rounds {
                0 => Span::quiet("None."),
                _ => good(counted(rounds.into(), "free round") + "."),
            },
        ],
        Event::Killed { rolls, experience, .. } => say![
            headline(event),
            (!rolls.is_empty()).then(|| say![
                " Thrown: ",
                Line::joined(rolls.iter().copied(), "; "),
                "."
            ]),
            format!(" {experience} experience each."),
        ],
        Event::GotAway { .. }
        | Event::Routed { .. }
        | Event::LeftBehind { .. }
        | Event::Joined { .. } => say![headline(event)],
        Event::Downed { who, roll, lives } => say![
            format!("{who} was struck down: "),
            *roll,
            ". ",
            if *lives { good(format!("{who} will live.")) } else { bad(format!("{who} is dead.")) },
        ],
        Event::Died { who } => say![bad(format!("{who} is beyond help, and dies."))],
        Event::Grew { who, level } => say![good(format!("Level {level}: ")), listed(who), "."],
        Event::TookTheLead { who } => say![format!("{who} takes the lead.")],
        Event::Ended(Ending::Spring) => say!["Spring has come"],
        Event::Ended(Ending::Famine) => say!["The tribe breaks up"],
        Event::Ended(Ending::NoHunters) => say!["No party is left to hunt"],
    }
}
