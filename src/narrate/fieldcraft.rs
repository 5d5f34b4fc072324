//! The events of fieldcraft, in words.

use itertools::Itertools;

use super::grammar::agreeing;
use super::throws::{against, against_rep};
use super::voice::Voice;
use super::{Line, Span, capitalised, counted, one, say};
use crate::engine::grid::{Cell, Terrain};
use crate::engine::model::{Effect, Event, FigureId, Gear, Hazard, Kind, Scenario, SquadId, Thing};
use crate::engine::rules::fieldcraft::{stampede, wildfire};
use crate::engine::view::View;

/// What a thing on the table is called: `bait`, or `meat` for a dead grazer's.
pub fn thing<'a>(scenario: &'a Scenario, thing: &Thing) -> &'a str {
    thing.gear.map_or("meat", |(gear, _)| &scenario.gear(gear).name)
}

/// `a trap`, or what the battle's traps are called if all are of one kind: `an ash pit`.
pub(super) fn a_trap(scenario: &Scenario) -> String {
    let laid = scenario.fieldcraft.iter().flat_map(|it| &it.traps).map(|it| it.1);
    let carried = scenario.fieldcraft.iter().flat_map(|it| &it.kit).map(|it| it.1);
    let is_a_trap = |gear: &&Gear| gear.effects.iter().any(|it| matches!(it, Effect::Snare { .. }));
    let mut traps = laid.chain(carried).map(|it| scenario.gear(it)).filter(is_a_trap);
    one(traps.all_equal_value().map_or("trap", |it| &it.name))
}

/// ` throws the bait`, or ` lays the trap`.
pub fn uses(gear: &Gear) -> String {
    format!(" {} the {}", if gear.is_thrown() { "throws" } else { "lays" }, gear.name)
}

/// The kind's own word for its shout or its roar: `howl`.
pub fn cry(kind: &Kind) -> Option<String> {
    kind.cry.as_deref().map(|verb| agreeing(verb, false))
}

/// What an effect does, or with the turns that it has left, how long it lasts.
pub fn effect(effect: Effect, turns_left: Option<u8>) -> String {
    let left = |turns| counted(turns_left.unwrap_or(turns).into(), "turn");
    match effect {
        Effect::Meat { turns } => format!("Enough for {} of feeding.", left(turns)),
        Effect::Flame { .. } if turns_left == Some(0) => "It goes out as this turn ends.".into(),
        Effect::Flame { turns, .. } => format!("It has {} left to burn.", left(turns)),
        Effect::Snare { damage } => {
            format!("The first enemy on its 3x3 block stops, takes {damage} and loses a move.")
        }
        Effect::Blast { damage, .. } => {
            format!("It goes off once the creatures have moved: {damage} on a 3x3 block.")
        }
    }
}

/// A sentence for each thing that lies on a cell or covers it, and one for any fire or smoke.
pub fn on_the_ground(view: View, at: Cell) -> Vec<String> {
    let covers = |it: &Thing| match it.effect {
        Effect::Snare { .. } | Effect::Blast { .. } => Thing::block(it.at).contains(at),
        Effect::Meat { .. } | Effect::Flame { .. } => it.at == at,
    };
    let things = view.things().filter(|(it, _)| covers(it)).map(|(it, turns)| {
        format!("{}. {}", capitalised(thing(view.scenario(), &it)), effect(it.effect, Some(turns)))
    });
    let is_smoky = |fire| wildfire::smoke_from(fire, view.scenario().wind()).any(|it| it == at);
    let fire = match view.burns_until(at) {
        Some(turn) => Some(format!("On fire until turn {turn} ends.")),
        None if view.next_to_catch().contains(&at) => {
            Some("It catches fire as this turn ends.".into())
        }
        None => view.fires().any(is_smoky).then(|| "Smoke blocks sight here.".into()),
    };
    things.chain(fire).collect()
}

/// Those of `hidden`, `on watch`, `trapped` and `fed` that are true of a figure in view. That a
/// creature is trapped is what it is [`doing`](super::doing).
pub fn conditions(view: View, id: FigureId) -> impl Iterator<Item = &'static str> {
    let figure = view[id];
    let all = [
        ("hidden", figure.side == view.side() && view.is_hidden_at(id, figure.at)),
        ("on watch", figure.field.watch.is_some()),
        ("trapped", !view.kind(id).is_creature() && view.is_held(id)),
        ("fed", view.is_fed(id)),
    ];
    all.into_iter().filter_map(|(word, holds)| holds.then_some(word))
}

/// With fieldcraft, how many dice one of the viewer's squads would throw for morale.
pub fn morale_check(view: View, squad: SquadId) -> Option<&'static str> {
    let words = match (view.is_steady(squad), view.morale_dice(squad).count()) {
        (true, 2) => "Close order: 2 dice",
        (true, _) => "Close order: 3 dice",
        (false, 1) => "Unsteady: 1 die",
        (false, _) => "Steadfast: 2 dice",
    };
    view.scenario().has_fieldcraft().then_some(words)
}

/// `rally 3+`, as the squad now stands.
pub fn rally(view: View, squad: SquadId) -> String {
    view.rallies_on(squad).map_or("no rally".into(), |it| format!("rally {it}+"))
}

pub(super) fn sentence(voice: Voice, event: Event) -> Option<Line> {
    let cry = |who, usual| voice.kind(who).and_then(|kind| kind.cry.as_deref()).unwrap_or(usual);
    Some(match event {
        Event::Shouted { who } => say![voice.name(who), " ", cry(who, "shouts"), "."],
        Event::Roared { who } => {
            say![voice.name(who), " ", voice.news_of(who, true, say![cry(who, "roars"), "!"])]
        }
        Event::Used { who, gear, at } => {
            say![voice.name(who), uses(voice.scenario.gear(gear)), format!(" at {at}.")]
        }
        Event::Cleared(it) => {
            let end = match it.effect {
                Effect::Meat { .. } => "is gone",
                Effect::Flame { .. } => "burns out",
                Effect::Snare { .. } | Effect::Blast { .. } => return None,
            };
            say![Span::quiet(format!("The {} at {} {end}.", thing(voice.scenario, &it), it.at))]
        }
        Event::Exploded { at } => say![format!("The charge at {at} goes off!")],
        Event::Changed { area, to: Terrain::Ruins } => {
            say![Span::quiet(format!("The wall at {} comes down.", area.from))]
        }
        Event::Caught { who, hazard, roll, hit } => {
            let how = match hazard {
                Hazard::Fire => " is caught in the fire",
                Hazard::Trap => &format!(" is caught in {}", a_trap(voice.scenario)),
                Hazard::Blast => " is caught in the blast",
                Hazard::Stampede => " is in the stampede's way",
            };
            let throw = (!roll.faces().is_empty()).then(|| against(roll, stampede::HITS_ON));
            say![voice.name(who), how, throw, ".", (!hit).then(|| Span::quiet(" Miss."))]
        }
        Event::Healed { who, roll, body } => {
            say![voice.name(who), " feeds, and heals ", roll, format!(". It has {}.", body.hp)]
        }
        Event::Commanded { who, roll, rep, obeys } => {
            let end = if obeys { "It obeys." } else { "Instinct takes over!" };
            say![
                voice.name(who),
                " is torn",
                against_rep(roll, rep),
                voice.news_of(who, obeys, end)
            ]
        }
        _ => return None,
    })
}
