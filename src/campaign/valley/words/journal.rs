//! Each event as a line of the journal, with its dice.

use super::nouns;
use crate::campaign::one;
use crate::campaign::valley::{Account, Event, Verdict};
use crate::campaign::words::{bad, good};
use crate::engine::dice::Roll;
use crate::engine::model::Rep;
use crate::narrate::{Line, Span, counted, listed, say};

pub(super) fn entry(event: &Event) -> Line {
    match event {
        Event::Arrived { day, place } => say![format!("Day {day}: {place}")],
        Event::Rested { day } => say![format!("Day {day}: a day of rest")],
        Event::Told(_) => Line::default(),
        Event::Chose(label) => say![format!("{label}.")],
        Event::Tested { who, roll, rep, needs } => {
            let result =
                if roll.passes(rep.0) >= *needs { good("Enough.") } else { bad("Too few.") };
            say![format!("{who} tries it: "), passing(*roll, *rep), result]
        }
        Event::Scouted { who, roll, rep } => {
            let result = match roll.passes(rep.0) {
                0 => bad("No news."),
                1 => good("News of the way ahead."),
                _ => good("News, and a way to come on them unawares."),
            };
            say![format!("{who} scouts: "), passing(*roll, *rep), result]
        }
        Event::Supply { change, why } => {
            say!["Supply ", nouns::signed(*change), account(why).map(|why| format!(": {why}")), "."]
        }
        Event::Days(days @ 0..) => {
            say![good(format!("{} gained.", counted(*days as usize, "day")))]
        }
        Event::Days(days) => {
            say![bad(format!("{} lost.", counted(days.unsigned_abs().into(), "day")))]
        }
        Event::Joined { who, rep } => {
            say![good(format!("{who} joins")), format!(", at REP {rep}.")]
        }
        Event::Issued { weapon, to } => say![match to {
            Some(who) => format!("{who} is given {}.", one(nouns::weapon(*weapon))),
            None => format!("The stores gain {}.", one(nouns::weapon(*weapon))),
        }],
        Event::Delivered { name, ride } => {
            say![format!("The new {} is christened ", nouns::ride(*ride)), good(name), "."]
        }
        Event::Found(find) => say!["You now have ", Span::number(find), "."],
        Event::Lost(find) => say!["You no longer have ", bad(find), "."],
        Event::Surprise => say![good("The next battle's creatures will be caught napping.")],
        Event::Charted => say![good("You know what waits at every place ahead.")],
        Event::Drilled(experience) => {
            say![good(format!("Everyone gains {experience} experience."))]
        }
        Event::Hurt(who) => say![bad(format!("{who} is wounded."))],
        Event::Recovered(names) => say![good("Fit again: "), listed(names), "."],
        Event::AllHands => say!["Too few are fit. Everyone who can hold a rifle gets up."],
        Event::Fought { result, turns, killed } => {
            let killed = (*killed > 0)
                .then(|| format!(", with {} killed", counted((*killed).into(), "creature")));
            say![verdict(*result), " after ", counted((*turns).into(), "turn"), killed, "."]
        }
        Event::Tended { who, roll, rep } => {
            let result = match roll.passes(rep.0) {
                0 => bad("Dead."),
                1 => Span::number("Wounded."),
                _ => good("Only shaken."),
            };
            say![format!("{who} is down: "), passing(*roll, *rep), result]
        }
        Event::Died { who, death, .. } => say![bad(format!("{who} {}.", nouns::fate(death)))],
        Event::Mourned { who, friend } => {
            say![format!("{who} was {friend}'s friend, and is harder now.")]
        }
        Event::TookOver { who, squad } => {
            say![format!("{who} takes over "), nouns::squad(*squad), "."]
        }
        Event::Seasoned { who, rep } => {
            say![format!("{who} rises to "), good(format!("REP {rep}")), "."]
        }
        Event::Learnt { who, ability } => {
            say![format!("{who} earns a name: "), good(ability.name()), "."]
        }
        Event::Spent { who } => say![format!("{who}'s LAW is spent.")],
        Event::Dropped(weapon) => say![bad(format!("The {} is lost too.", nouns::weapon(*weapon)))],
        Event::Wrecked { name, ride } => {
            say![bad(format!("{name}, the {}, is a wreck.", nouns::ride(*ride)))]
        }
        Event::GotAway { name, kind, is_new: true, .. } => {
            say![
                format!("The {kind} is still out there. By nightfall it has a name: "),
                bad(name),
                "."
            ]
        }
        Event::GotAway { name, hp, .. } => {
            say![bad(name), format!(" has got away again, and will be back with {hp} hit points.")]
        }
        Event::Avenged { name, by } => {
            let by = by.as_ref().map(|by| format!(" {by} finished it."));
            say![good(format!("{name} is dead.")), by]
        }
        Event::Ended { name, .. } => say![name.to_string()],
    }
}

pub(super) fn verdict(verdict: Verdict) -> Span {
    match verdict {
        Verdict::Victory => good("Victory"),
        Verdict::Stalemate => Span::number("No decision"),
        Verdict::Defeat => bad("Defeat"),
    }
}

fn passing(roll: Roll, rep: Rep) -> Line {
    say![roll, format!(" against REP {rep} passes {}. ", roll.passes(rep.0))]
}

pub(super) fn account(account: &Account) -> Option<String> {
    Some(match account {
        Account::Trophies => "trophies".into(),
        Account::Bounty(beast) => format!("the head of {beast}"),
        Account::Forage => "forage".into(),
        Account::Baggage => "baggage abandoned".into(),
        Account::Fuel => "fuel".into(),
        Account::Bought(goods) => one(nouns::goods(*goods)),
        Account::Treated(who) => format!("{who} is patched up"),
        Account::Reward => "reward".into(),
        Account::Fortune => return None,
    })
}
