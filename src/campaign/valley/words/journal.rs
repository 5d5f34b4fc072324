//! Each event as a line of the journal, with its dice.

use super::{effects, nouns};
use crate::campaign::offer::thrown;
use crate::campaign::valley::{Account, Event, Goods, Verdict};
use crate::campaign::words::*;
use crate::engine::model::Rep;

/// Each event with its line, which is empty if the journal leaves it out.
pub fn lines<'e>(
    events: impl Iterator<Item = &'e Event>,
) -> impl Iterator<Item = (&'e Event, Line)> {
    events.scan(None, |before, event| Some((event, tell(event, before.replace(event)))))
}

fn tell(event: &Event, before: Option<&Event>) -> Line {
    let a = |noun: &str| if before == Some(event) { format!("another {noun}") } else { one(noun) };
    match event.clone() {
        Event::Arrived { day, place } => phrase!("Day {day}: {place}"),
        Event::Rested { day } => phrase!("Day {day}: a day of rest"),
        Event::Told(_) | Event::Days(0) | Event::Camped => Line::default(),
        Event::Chose(label) => phrase!("{label}."),
        Event::Tested { who, roll, rep, needs } => {
            thrown(&who, &nouns::needs(needs, rep), roll, roll.passes(rep.0) >= needs)
        }
        Event::Scouted { who, roll, rep } => {
            let result = match roll.passes(rep.0) {
                0 => bad("No news."),
                1 => good("News of the way ahead."),
                _ => good("News, and a way to come on them unawares."),
            };
            phrase!("{who} scouts: {} {}", passing(roll, rep), result)
        }
        Event::Supply { change, why } => match account(&why) {
            Some(why) => phrase!("Supply {}: {why}.", nouns::signed(change)),
            None => effects::supply(change).sentence(),
        },
        Event::Days(change) => effects::days(change.into()).sentence(),
        Event::Joined { who, rep } => phrase!("{}, at REP {rep}.", good(format!("{who} joins"))),
        Event::Issued { weapon, to: Some(who) } => {
            phrase!("{who} is given {}.", one(weapon.name()))
        }
        Event::Issued { weapon, to: None } => phrase!("The stores gain {}.", a(weapon.name())),
        Event::Delivered { name, ride } => {
            phrase!("The new {} is christened {}.", ride.name(), good(name))
        }
        Event::NoRoomFor(goods) => {
            let what = if goods == Goods::Recruit { a("soldier") } else { goods.one() };
            say![bad(format!("The expedition is full, and has to leave {what} behind."))]
        }
        Event::Found(find) => phrase!("You now have {}.", Span::number(find)),
        Event::Lost(find) => phrase!("You no longer have {}.", bad(find)),
        Event::Surprise => say![good("The next battle's creatures will miss their first turn.")],
        Event::Charted => say![good("You know what waits at every place ahead.")],
        Event::Drilled(gain) => say![good(format!("Everyone gains {gain} experience."))],
        Event::Hurt(who) => say![bad(format!("{who} is wounded."))],
        Event::Recovered(names) => say![good("Fit again: "), listed(names), "."],
        Event::AllHands => say!["Too few are fit. Everyone who can hold a rifle gets up."],
        Event::Fought { result, turns, killed } => {
            let kills = format!(", with {} killed", counted(killed.into(), "creature"));
            let turns = counted(turns.into(), "turn");
            phrase!("{} after {turns}{}.", verdict(result), (killed > 0).then_some(kills))
        }
        Event::Tended { who, roll, rep } => {
            let result = match roll.passes(rep.0) {
                0 => bad("Dead."),
                1 => Span::number("Wounded."),
                _ => good("Only shaken."),
            };
            phrase!("{who} is down: {} {}", passing(roll, rep), result)
        }
        Event::Died { who, death, .. } => say![bad(format!("{who} {}.", nouns::fate(&death)))],
        Event::Mourned { who, friend } => {
            phrase!("{who} was {friend}'s friend, and is harder now.")
        }
        Event::TookOver { who, squad } => phrase!("{who} takes over {}.", nouns::squad(squad)),
        Event::Seasoned { who, rep } => phrase!("{who} rises to {}.", good(format!("REP {rep}"))),
        Event::Learnt { who, ability } => phrase!("{who} has a new ability: {}.", good(ability)),
        Event::Spent { who } => phrase!("{who}'s LAW is spent."),
        Event::Dropped(weapon) => say![bad(match before {
            Some(Event::Died { who, .. }) => format!("{who}'s {} is lost too.", weapon.name()),
            _ => format!("The {} is lost too.", weapon.name()),
        })],
        Event::Wrecked { name, ride } => {
            say![bad(format!("{name}, the {}, is a wreck.", ride.name()))]
        }
        Event::GotAway { name, kind, is_new: true, .. } => {
            let kind = nouns::kind(&kind);
            phrase!("The {kind} is still out there. By nightfall it has a name: {}.", bad(name))
        }
        Event::GotAway { name, hp, .. } => {
            let hp = counted(hp.0.into(), "hit point");
            phrase!("{} has got away again, and will be back with {hp}.", bad(name))
        }
        Event::Avenged { name, by } => {
            say![good(format!("{name} is dead.")), by.map(|by| format!(" {by} finished it."))]
        }
        Event::Stocked(goods) if before == Some(event) => {
            phrase!("And another {}.", goods.one().trim_start_matches("a "))
        }
        Event::Stocked(goods) => phrase!("The stores gain {}.", goods.one()),
        Event::Used(goods) => phrase!("Used up: {}.", goods.one()),
        Event::Forfeited => say![bad("Nothing is paid for a field that was given up.")],
        Event::Missing(who) => say![bad("Left lying: "), listed(who), "."],
        Event::Searched { who, roll, rep } => {
            phrase!("{who} goes back in the dark: {}", passing(roll, rep))
        }
        Event::BroughtIn(who) => say![good("Brought in: "), listed(who), "."],
        Event::Merged { from, into } => {
            phrase!("What is left of {} joins {}.", nouns::squad(from), nouns::squad(into))
        }
        Event::Borrowed(supply) => say![bad(format!("{supply} supply goes on your account."))],
        Event::Broken => say![bad("That is one failure too many. No more help will come.")],
        Event::AlliesFell(who) => say![bad(format!("{} fell fighting beside you.", listed(who)))],
        Event::Ran(who) => phrase!("Ran, and nobody speaks of it: {}.", listed(who)),
        Event::Mentioned { who, killed, others } => {
            let others = (others > 0).then(|| format!(" and {others} more"));
            phrase!("Mentioned in dispatches: {}, who killed {killed}{}.", good(who), others)
        }
        Event::Tired(who) => phrase!("{who} will sit out the next place."),
        Event::Practised { who, gain } => say![good(format!("{who} gains {gain} experience."))],
        Event::Maimed { name, hp } => {
            phrase!("{} is down to {}.", bad(name), counted(hp.0.into(), "hit point"))
        }
        Event::Ended { name, .. } => say![&name],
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
    say![roll, format!(" against REP {rep} passes {}.", roll.passes(rep.0))]
}

pub(super) fn account(account: &Account) -> Option<String> {
    Some(match account {
        Account::Trophies => "trophies".into(),
        Account::Bounty(beast) => format!("the head of {beast}"),
        Account::Forage => "forage".into(),
        Account::Baggage => "baggage abandoned".into(),
        Account::Fuel => "fuel".into(),
        Account::Bought(goods) => goods.one(),
        Account::Treated(who) => format!("{who} is patched up"),
        Account::Reward => "reward".into(),
        Account::Debt => "towards the debt".into(),
        Account::Fortune => return None,
    })
}
