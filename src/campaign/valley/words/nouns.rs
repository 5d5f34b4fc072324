//! Small pieces that many pages share.

use crate::campaign::one;
use crate::campaign::valley::script::{Effect, Happening, Name, Prose};
use crate::campaign::valley::{
    Beast, Cause, Condition, Death, Deed, Goods, Ride, SQUADS, Soldier, Valley, Weapon,
    chance_of_passing,
};
use crate::campaign::words::{bad, good};
use crate::engine::model::{Rep, SquadId};
use crate::narrate::{Ink, Line, Span, capitalised, counted, listed, percent, say};

pub(super) fn paragraphs(prose: &Prose) -> impl Iterator<Item = Line> {
    prose.lines().filter(|line| !line.is_empty()).map(|line| say![line])
}

pub(super) const fn weapon(weapon: Weapon) -> &'static str {
    ["rifle", "LAW", "machine gun", "mortar"][weapon as usize]
}

pub(super) const fn ride(ride: Ride) -> &'static str {
    ["armed jeep", "APC", "tank"][ride as usize]
}

pub(super) fn goods(goods: Goods) -> &'static str {
    goods.weapon().map(weapon).or(goods.ride().map(ride)).unwrap_or("recruit")
}

pub(super) fn squad(squad: usize) -> Span {
    Span::new(Ink::Squad(SquadId(squad as u16)), SQUADS.get(squad).unwrap_or(&"the squad"))
}

pub(super) fn signed(change: i32) -> Span {
    if change > 0 { good(format!("{change:+}")) } else { bad(change) }
}

pub(super) fn odds(dice: u8, rep: Rep) -> String {
    percent(f64::from(chance_of_passing(dice, rep)) / 36.0)
}

pub(super) fn condition(soldier: &Soldier) -> Span {
    match soldier.condition {
        Condition::Fit => good("fit"),
        Condition::Tired => Span::quiet("tired"),
        Condition::Wounded => bad("wounded"),
        Condition::Dead(_) => bad("dead"),
    }
}

/// `REP 4, machine gun, Marksman. 3 battles, 2 kills, 1 wound.`
pub(super) fn service(soldier: &Soldier) -> String {
    let abilities = soldier.abilities.iter().map(|ability| format!(", {}", ability.name()));
    let (rep, weapon) = (soldier.rep(), weapon(soldier.weapon));
    format!("REP {rep}, {weapon}{}. {}.", abilities.collect::<String>(), record(soldier))
}

pub(super) fn record(soldier: &Soldier) -> String {
    let counts = [(soldier.battles, "battle"), (soldier.kills, "kill"), (soldier.wounds, "wound")];
    let counts = counts.iter().filter(|(count, _)| *count > 0);
    let counts: Vec<_> = counts.map(|&(count, noun)| counted(count.into(), noun)).collect();
    if counts.is_empty() { "No battles in the valley yet".into() } else { counts.join(", ") }
}

/// A place's name as it goes inside a sentence: `the Ford`.
pub(super) fn place(name: &Name) -> String {
    name.strip_prefix("The ").map_or_else(|| name.to_string(), |rest| format!("the {rest}"))
}

pub(super) fn deed((deed, at): &(Deed, Name)) -> String {
    let at = place(at);
    match deed {
        Deed::Joined => format!("Joined at {at}."),
        Deed::Slew(what) => format!("Killed {what} at {at}."),
        Deed::Survived(Some(by)) => format!("Wounded by {by} at {at}."),
        Deed::Survived(None) => format!("Hurt at {at}."),
        Deed::TookOver(squad) => format!("Took over {squad} at {at}."),
        Deed::Buried(friend) => format!("Lost {friend} at {at}."),
    }
}

/// Follows the soldier's name.
pub(super) fn fate(death: &Death) -> String {
    match (death.cause, &death.by) {
        (Cause::Poison, Some(by)) => format!("was poisoned by {by}"),
        (Cause::Eaten, Some(by)) => format!("was taken by {by}"),
        (Cause::LeftBehind, Some(by)) => format!("fell to {by}, and had to be left"),
        (_, Some(by)) => format!("was killed by {by}"),
        (Cause::Poison, None) => "died of poison".into(),
        (Cause::Mishap, None) => "was lost".into(),
        (_, None) => "did not get clear".into(),
    }
}

/// What there is to know of a soldier, for a choice that is about them.
pub(super) fn portrait(soldier: &Soldier) -> [Line; 2] {
    let latest = soldier.history.last().map(|it| format!(" {}", deed(it)));
    [
        say![service(soldier)],
        say![Span::quiet(format!("{}{}", soldier.life.past, latest.unwrap_or_default()))],
    ]
}

pub(super) fn beast(beast: &Beast) -> Line {
    let victims =
        (!beast.victims.is_empty()).then(|| format!(", killed {}", listed(&beast.victims)));
    let health = format!(" the {} ({} of {} hit points", beast.kind, beast.hp, beast.full_hp);
    say![bad(&beast.name), health, victims, ")"]
}

pub(super) fn effects(effects: &[Effect], volunteer: &str) -> Line {
    let effect = |effect: &Effect| match effect {
        Effect::Supply(change @ 0..) => good(format!("{change:+} supply")),
        Effect::Supply(change) => bad(format!("{change} supply")),
        Effect::Days(days @ 0..) => good(format!("{} to spare", counted(*days as usize, "day"))),
        Effect::Days(days) => bad(format!("{} lost", counted(days.unsigned_abs().into(), "day"))),
        &Effect::Gain(gained) => good(one(goods(gained))),
        Effect::Join(rep) => good(format!("a soldier of REP {rep}")),
        Effect::Wound => bad(format!("{volunteer} is wounded")),
        Effect::Death => bad(format!("{volunteer} dies")),
        Effect::Heal => good("every wound healed"),
        Effect::Drill(experience) => good(format!("{experience} experience for all")),
        Effect::Find(find) => Span::number(find),
        Effect::Lose(find) => bad(format!("the loss of {find}")),
        Effect::Surprise => good("surprise in the next battle"),
        Effect::Chart => good("word of every place ahead"),
    };
    if effects.is_empty() { say!["nothing"] } else { Line::listed(effects.iter().map(effect)) }
}

/// `A battle, for 12 on foot. Victory brings +10 supply.`
pub(super) fn terms(happening: &Happening) -> Line {
    let room = happening.room.map(|room| format!("Only {room} can go"));
    let limits = match (room, happening.on_foot) {
        (Some(room), true) => format!("{room}, and no vehicle. "),
        (Some(room), false) => format!("{room}. "),
        (None, true) => "No vehicle can go. ".into(),
        (None, false) => String::new(),
    };
    let prize = &happening.won.effects;
    let prize =
        (!prize.is_empty()).then(|| say!["Victory brings ", effects(prize, "somebody"), "."]);
    say![limits, prize]
}

/// `battle` or `no battle`; or `battle?` where it takes a scout to tell.
pub(super) fn outlook(valley: &Valley, place: usize) -> Span {
    let stop = &valley.script().places[place];
    match valley.is_a_battle_at(place) {
        Some(true) if stop.leads_to.is_empty() => bad("the way out"),
        Some(true) => bad("battle"),
        Some(false) => good("no battle"),
        None => Span::quiet("battle?"),
    }
}

pub(super) fn sentence(text: &str) -> String {
    format!("{}.", capitalised(text))
}
