//! Small pieces that many pages share.

use crate::campaign::valley::{Beast, Cause, Condition, Death, Deed, SQUADS, Soldier, Valley};
use crate::campaign::words::*;
use crate::content::bestiary;
use crate::engine::model::{Rep, SquadId};

pub(super) fn squad(squad: usize) -> Span {
    Span::new(Ink::Squad(SquadId(squad as u16)), SQUADS.get(squad).unwrap_or(&"the squad"))
}

pub(super) fn signed(change: i32) -> Span {
    if change > 0 { good(format!("{change:+}")) } else { bad(change) }
}

pub(super) fn condition(soldier: &Soldier) -> Span {
    match soldier.condition {
        Condition::Fit => good("fit"),
        Condition::Tired => Span::quiet("tired"),
        Condition::Wounded => bad("wounded"),
        Condition::Missing(_) => bad("missing"),
        Condition::Dead(_) => bad("dead"),
    }
}

/// `REP 4, machine gun, Marksman. 3 battles, 2 kills, 1 wound.`
pub(super) fn service(soldier: &Soldier) -> String {
    let abilities = soldier.abilities.iter().map(|ability| format!(", {ability}"));
    let (rep, weapon) = (soldier.rep(), soldier.weapon.name());
    let record = record(soldier).unwrap_or("No battles yet".into());
    format!("REP {rep}, {weapon}{}. {record}.", abilities.collect::<String>())
}

/// `3 battles, 2 kills`; nothing for a soldier with nothing to count.
pub(super) fn record(soldier: &Soldier) -> Option<String> {
    let counts = [(soldier.battles, "battle"), (soldier.kills, "kill"), (soldier.wounds, "wound")];
    Some(nonzero(counts).join(", ")).filter(|record| !record.is_empty())
}

/// A place's name as it goes inside a sentence: `the Ford`.
pub(super) fn place(name: &Name) -> String {
    name.strip_prefix("The ").map_or_else(|| name.to_string(), |rest| format!("the {rest}"))
}

/// A kind of creature as the battle calls it, inside a sentence: `terror bird`, `T. rex`.
pub fn kind(name: &str) -> String {
    match bestiary().named(name).map(|kind| &kind.label) {
        Some(label) if label.contains('.') => label.clone(),
        Some(label) => label.to_lowercase(),
        None => name.into(),
    }
}

pub(super) fn deed((deed, at): &(Deed, Name)) -> String {
    let at = place(at);
    match deed {
        Deed::Joined => format!("Joined at {at}."),
        Deed::Slew(what) => format!("Killed {what} at {at}."),
        Deed::Survived(Some(by)) => format!("Wounded by {by} at {at}."),
        Deed::Survived(None) => format!("Hurt at {at}."),
        Deed::TookOver(squad) => format!("Took over {squad} at {at}."),
        Deed::WentBack => format!("Went back for the fallen at {at}."),
        Deed::Buried(friend) => format!("Lost {friend} at {at}."),
    }
}

/// How a soldier died, worded to follow the name.
pub(super) fn fate(death: &Death) -> String {
    match (death.cause, &death.by) {
        (Cause::Poison, Some(by)) => format!("was fatally poisoned by {by}"),
        (Cause::Eaten, Some(by)) => format!("was taken by {by}"),
        (Cause::LeftBehind, Some(by)) => format!("fell to {by}, and had to be left"),
        (_, Some(by)) => format!("was killed by {by}"),
        (Cause::Poison, None) => "died of poison".into(),
        (Cause::Mishap, None) => "was lost".into(),
        (_, None) => "did not get clear".into(),
    }
}

/// A soldier's past, and up to so many of their latest deeds.
pub(super) fn story(soldier: &Soldier, deeds: usize) -> Line {
    let deeds = soldier.history.iter().rev().take(deeds).rev().map(|it| say![deed(it)]);
    sentences([say![&soldier.life.past]].into_iter().chain(deeds))
}

/// `Cpl Okafor: Kept bees.`
pub fn introduction(soldier: &Soldier) -> Option<Span> {
    let past = &soldier.life.past;
    (!past.is_empty()).then(|| Span::quiet(format!("{}: {past}", soldier.title())))
}

pub(super) fn beast(beast: &Beast) -> Line {
    let victims = listed_if_any(&beast.victims).map(|names| format!(", killed {names}"));
    let health =
        format!(" the {} ({} of {} hit points", kind(&beast.kind), beast.hp, beast.full_hp);
    say![bad(&beast.name), health, victims, ")"]
}

/// What it takes to pass so many of two dice: `4 or under on both of two dice`.
pub fn needs(passes: u8, rep: Rep) -> String {
    format!("{rep} or under on {} of two dice", if passes > 1 { "both" } else { "either" })
}

/// `battle` or `no battle`; or `battle?` where it takes a scout to tell.
pub(super) fn outlook(valley: &Valley, place: usize) -> Span {
    match valley.is_a_battle_at(place) {
        _ if valley.script().places[place].is_a_finale() => bad("the way out"),
        Some(true) => bad("battle"),
        Some(false) => good("no battle"),
        None => Span::quiet("battle?"),
    }
}

/// The places that one leads to.
pub(super) fn onward(valley: &Valley, from: usize) -> Option<String> {
    any_of(valley, valley.script().exits(from))
}

/// `the Ford, Sandbanks or Long Grass`; nothing if there are none.
pub(super) fn any_of(valley: &Valley, places: impl Iterator<Item = usize>) -> Option<String> {
    let mut names = Vec::from_iter(places.map(|it| place(&valley.script().places[it].name)));
    let last = names.pop()?;
    Some(if names.is_empty() { last } else { format!("{} or {last}", names.join(", ")) })
}
