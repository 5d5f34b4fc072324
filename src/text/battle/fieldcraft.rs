//! Fieldcraft in words: its orders, their previews, and the state of the land.

use serde_json::{Value, json};

use super::names::{Names, Words};
use super::odds::chances;
use super::verbs::Verb;
use super::why;
use crate::engine::grid::Area;
use crate::engine::model::{self, GearId, Order, same_name};
use crate::engine::view::View;
use crate::narrate::{self, counted, listed, say};
use crate::protocol::ToJson;
use crate::session::{self, Command, Group, Preview, Refused, Trick, TrickPreview, Weapons};
use crate::text::{Answer, Rejection};

/// The command for `watch`, `shout`, `use`, `roar` or `feed`, from the words after WHO.
pub fn read(names: &Names, verb: Verb, who: Group, words: Words) -> Result<Command, Rejection> {
    let place = |words| names.place(Some(who), words).map(|it| it.cell());
    match (verb, words) {
        (Verb::Trick(model::Verb::Shout), []) => Ok(Command::Shout { who, from: None }),
        (Verb::Trick(model::Verb::Roar), []) => Ok(Command::Roar { who }),
        (Verb::Trick(model::Verb::Feed), []) => Ok(Command::Feed { who }),
        (Verb::Trick(model::Verb::Watch), [_, ..]) => {
            let (words, is_all) = without_last("all", words);
            let weapons = if is_all { Weapons::All } else { Weapons::Usual };
            Ok(Command::Watch { who, towards: place(words)?, weapons })
        }
        (Verb::Use, [_, _, ..]) => {
            let (gear, words) = gear(names.view, who, words)?;
            let (words, walks) = without_last("walk", words);
            let command = Command::Use { who, gear, at: place(words)?, walks };
            offer_a_walk(names, command).map_or(Ok(command), Err)
        }
        _ => Err(verb.usage()),
    }
}

/// The words before this last one, and whether it was there.
fn without_last<'w>(word: &str, words: Words<'w>) -> (Words<'w>, bool) {
    match words {
        [rest @ .., last] if same_name(last, word) && !rest.is_empty() => (rest, true),
        _ => (words, false),
    }
}

/// The gear that the words begin with, and the rest of them.
fn gear<'w>(view: View, who: Group, words: Words<'w>) -> Result<(GearId, Words<'w>), Rejection> {
    let named = |length| Some((view.scenario().gear_named(&words[..length].join(" "))?, length));
    let (gear, length) = (1..words.len()).rev().find_map(named).ok_or_else(|| {
        let carried = match kit(view, who) {
            Some(kit) => format!("They have {kit}."),
            None => "They have none.".to_owned(),
        };
        Rejection::new("no_gear", format!("There is no such gear. {carried}"))
    })?;
    Ok((gear, &words[length..]))
}

/// The refusal of a throw that falls short, if someone could walk nearer first.
fn offer_a_walk(names: &Names, command: Command) -> Option<Rejection> {
    let Command::Use { who, gear, at, walks: false } = command else { return None };
    let refused @ Refused::Order(Order::Use { .. }, _) = command.check(names.view).err()? else {
        return None;
    };
    let walk = names.planner.preview(Command::Use { who, gear, at, walks: true }).ok()?;
    let (&(walker, to), plain) = (walk.moves.first()?, why(names.view, refused));
    let offer = format!(" Add the word walk, and {} goes to {to} first.", names.view.name(walker));
    Some(Rejection { line: say![plain.line, offer], ..plain })
}

/// `2 bait and 1 flare`, for a group that has any gear.
pub fn kit(view: View, who: Group) -> Option<String> {
    let gear = Trick::all_of(view, who).into_iter().filter(|it| matches!(it, Trick::Gear(_)));
    let counts = session::tally(gear);
    let each = counts.iter().map(|(gear, count)| format!("{count} {}", gear.name(view.scenario())));
    (!counts.is_empty()).then(|| listed(each))
}

pub fn preview(view: View, preview: &Preview, trick: &TrickPreview) -> Answer {
    let names = |ids: &[_]| Value::from_iter(ids.iter().map(|&id| view.name(id)));
    let tests = trick.tests.iter().map(|it| {
        json!({
            "name": view.name(it.who),
            "test": it.lure.test.to_json(),
            "on_the_way": it.on_the_way,
            "reaction": chances(&it.responses),
        })
    });
    let tests = Value::from_iter(tests);
    Answer::lines(trick.lines(view, !preview.moves.is_empty(), session::Odds::OfEachTest))
        .with(json!({"by": names(&trick.by), "covers": names(&trick.covers), "tests": tests}))
}

/// The wind, whatever lies on the ground, the fire, and who is in its way.
pub fn land(view: View) -> Answer {
    let (scenario, mut answer) = (view.scenario(), Answer::default());
    if !scenario.has_fieldcraft() {
        return answer;
    }
    answer.say(match scenario.wind() {
        Some(way) => format!("The wind blows towards the {}.", narrate::direction(way)),
        None => "There is no wind.".to_owned(),
    });
    answer.say_all(view.things().map(|(thing, turns)| {
        let name = narrate::capitalised(narrate::thing(scenario, &thing));
        format!("{name} at {}. {}", thing.at, narrate::effect(thing.effect, Some(turns)))
    }));
    answer.say_all(view.fires().map(Area::from).reduce(Area::joined).map(|spread| {
        let (burning, next) = (counted(view.fires().count(), "cell"), view.next_to_catch().len());
        format!("Fire on {burning}, from {} to {}. {next} more will catch.", spread.from, spread.to)
    }));
    answer.say_all(session::perils(view).iter().map(|it| it.sentence(view)));
    answer
}

/// The command for each trick that the group could use now, at its best place.
pub fn offers(names: &Names, who: Group) -> Vec<String> {
    let (view, name) = (names.view, names.of_group(who));
    let tricks = session::tally(Trick::all_of(view, who)).into_iter().map(|(trick, _)| trick);
    let offer = |trick: Trick| {
        let place = || trick.best_place(view, who, names.seat.outlook());
        Some(match trick {
            Trick::Gear(gear) => {
                let at = place()?;
                let stands = Command::Use { who, gear, at, walks: false }.check(view).is_ok();
                let walk = if stands { "" } else { " walk" };
                format!("use {name} {} {at}{walk}", trick.name(view.scenario()))
            }
            Trick::Verb(model::Verb::Watch) => format!("watch {name} {}", place()?),
            Trick::Verb(verb) => format!("{} {name}", verb.name()),
        })
    };
    let offers: Vec<_> = tricks.filter(|it| it.is_ready(view, who)).filter_map(offer).collect();
    Vec::from_iter((!offers.is_empty()).then(|| format!("  {}", offers.join("; "))))
}
