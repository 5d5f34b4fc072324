//! The events of fieldcraft, in words.

use super::throws::{against, against_rep};
use super::voice::Voice;
use super::{Line, Span, say};
use crate::engine::grid::{Inches, Terrain};
use crate::engine::model::{Effect, Event, Hazard, Scenario, Thing};
use crate::engine::rules::fieldcraft::stampede;

/// What a thing on the table is called: `bait`, or `meat` for a dead grazer's.
pub fn thing<'a>(scenario: &'a Scenario, thing: &Thing) -> &'a str {
    thing.gear.map_or("meat", |(gear, _)| &scenario.gear(gear).name)
}

pub(super) fn sentence(voice: Voice, event: Event) -> Option<Line> {
    Some(match event {
        Event::Shouted { who } => say![voice.name(who), " shouts."],
        Event::Roared { who } => say![voice.name(who), " ", voice.news_of(who, true, "roars!")],
        Event::Used { who, gear, at } => {
            let gear = voice.scenario.gear(gear);
            let verb = if gear.range > Inches::CONTACT { "throws" } else { "lays" };
            say![voice.name(who), format!(" {verb} the {} at {at}.", gear.name)]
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
                Hazard::Trap => " springs a trap",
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
