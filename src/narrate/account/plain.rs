//! The events that have a sentence to themselves, without their dice or their cells.

use crate::engine::grid::Terrain;
use crate::engine::model::{Effect, Event};
use crate::narrate::voice::Voice;
use crate::narrate::{Line, Span, say, thing, throws, uses};

pub(super) fn sentence(voice: Voice, event: Event) -> Option<Line> {
    let tells = |who, welcome, [good, bad]: [&str; 2]| {
        say![voice.name(who), " ", voice.news_of(who, welcome, if welcome { good } else { bad })]
    };
    Some(match event {
        Event::ShellFired { who, on_target, .. } => {
            tells(who, on_target, ["drops a shell on target.", "sends a shell wide."])
        }
        Event::ShellScattered { to, .. } if !voice.scenario.map.contains(to) => {
            say![Span::quiet("It is lost off the table.")]
        }
        Event::Damaged { who, lost, .. } => {
            say![voice.name(who), " is hit, for ", Span::number(lost), "."]
        }
        Event::Escaped { passenger: Some(who), survived: true, .. } => {
            say![voice.name(who), voice.news_of(who, true, " gets out alive.")]
        }
        Event::Escaped { vehicle, passenger: None, survived, .. } => {
            let end = if survived { "A crewman gets out alive." } else { "A crewman is lost." };
            voice.news_of(vehicle, survived, end)
        }
        Event::PoisonThrown { who, survived, .. } => {
            tells(who, survived, ["lives through the poison.", "dies of the poison."])
        }
        Event::RallyTried { squad, rallied: true, .. } => {
            voice.squad_does(squad, Some(true), "rallies.")
        }
        Event::TurnedAtBay { who, .. } => say![voice.name(who), " turns at bay."],
        Event::Bluffed { who, pressed_home, .. } => {
            tells(who, pressed_home, ["presses its charge home.", "pulls up short: a bluff."])
        }
        Event::Challenged { who, rival, gave_way, .. } => {
            let verb = if gave_way { " drives " } else { " fails to drive " };
            say![voice.name(who), verb, voice.name(rival), " off the carcass."]
        }
        Event::Used { who, gear, .. } => {
            say![voice.name(who), uses(voice.scenario.gear(gear)), "."]
        }
        Event::Cleared(it) => {
            let name = thing(voice.scenario, &it);
            let namesakes =
                voice.scene.things.iter().filter(|it| thing(voice.scenario, it) == name);
            let is_one_of_several = namesakes.count() > 1;
            match it.effect {
                Effect::Meat { .. } if is_one_of_several => {
                    say![Span::quiet(format!("One piece of {name} is gone, but not the last."))]
                }
                Effect::Flame { .. } if is_one_of_several => {
                    say![Span::quiet(format!("One {name} burns out."))]
                }
                Effect::Meat { .. } => say![Span::quiet(format!("The {name} is gone."))],
                Effect::Flame { .. } => say![Span::quiet(format!("The {name} burns out."))],
                Effect::Blast { .. } => say![format!("The {name} goes off!")],
                Effect::Snare { .. } => return None,
            }
        }
        Event::Changed { to: Terrain::Ruins, .. } => say![Span::quiet("A wall comes down.")],
        Event::Healed { who, body, .. } => {
            say![voice.name(who), " feeds, and heals to ", Span::number(body.hp), "."]
        }
        Event::Commanded { who, obeys, .. } => {
            tells(who, obeys, ["obeys all the same.", "will not obey: instinct takes over!"])
        }
        // What came of these is told instead.
        Event::ShellScattered { .. }
        | Event::JeepHit { .. }
        | Event::OccupantPicked { .. }
        | Event::Escaped { .. }
        | Event::MoraleChecked { .. }
        | Event::Exploded { .. }
        | Event::Faced { .. } => return None,
        _ => throws::sentence(voice, event)?,
    })
}
