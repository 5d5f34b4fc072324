//! The chances of the hunt, in their parts.

use super::terms::chance;
use crate::campaign::people::tables::HUNT;
use crate::campaign::people::{Closing, Day, Factor, Finding, Hunter, Percent};
use crate::campaign::words::*;

/// `Lush hills 20, 13+ miles 5, third day 10, 8 hunters 8, tracking 5: 48%`.
pub fn parts(finding: &Finding) -> Line {
    let part = |&factor: &Factor| {
        let worth = factor.worth();
        say![factor_name(factor), " ", if worth < 0 { bad(worth) } else { Span::number(worth) }]
    };
    say![Line::joined(finding.0.iter().map(part), ", "), ": ", chance(finding.total())]
}

pub(crate) fn factor_name(factor: Factor) -> String {
    match factor {
        Factor::Land(land) => capitalised(&land.row().name),
        Factor::Waterside => "waterside".into(),
        Factor::Miles(miles) => distance_band(miles),
        Factor::DayOfHunt(day) => format!("{} day", ordinal(day)),
        Factor::Rain(0) => "rain".into(),
        Factor::Rain(1) => "day after rain".into(),
        Factor::Rain(days) => format!("{days} days after rain"),
        Factor::Noise => "today's fight".into(),
        Factor::Hunters(count) => counted(count, "hunter"),
        Factor::Tracking(_) => "tracking".into(),
        Factor::Season(part) => part.row().name.clone(),
        Factor::GreatHerd => "great herd".into(),
        Factor::Burnt => "burnt ground".into(),
        Factor::Luck(_) => "luck".into(),
    }
}

fn distance_band(miles: u16) -> String {
    let starts = || HUNT.from_the_caves.iter().map(|&(from, _)| from);
    match (starts().rfind(|&from| from <= miles).unwrap_or(0), starts().find(|&it| it > miles)) {
        (0, Some(next)) => format!("within {} miles", next - 1),
        (from, Some(next)) => format!("{from}-{} miles", next - 1),
        (from, None) => format!("{from}+ miles"),
    }
}

pub(crate) fn ordinal(day: Day) -> String {
    const WORDS: [&str; 9] =
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
    let ending = match (day % 10, day / 10) {
        (_, 1) | (0 | 4.., _) => "th",
        (1, _) => "st",
        (2, _) => "nd",
        (3, _) => "rd",
    };
    let word = WORDS.get(usize::from(day).wrapping_sub(1));
    word.map_or_else(|| format!("{day}{ending}"), |&word| word.to_owned())
}

pub(crate) fn spooking(searchers: &[&Hunter], found: Percent) -> Span {
    let spooked = Closing::of(searchers.iter().copied(), found).spooked;
    if spooked >= 0.5 { bad(percent(spooked)) } else { Span::number(percent(spooked)) }
}

/// What closing in would come to, with the prey found at this chance.
pub fn closing(searchers: &[&Hunter], found: Percent) -> Line {
    let in_place = Closing::of(searchers.iter().copied(), found).in_place.round();
    let opening = phrase!("about {} of {}", Span::number(in_place), searchers.len().to_string());
    let spooked = spooking(searchers, found);
    phrase!("They spook it {} of the time; else round 1 opens with {}.", spooked, opening)
}
