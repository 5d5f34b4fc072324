//! A death or a great kill, on a page to itself.

use super::journal::headlines;
use super::terms::{herd, portrait, title};
use crate::campaign::people::tables::TRIBE;
use crate::campaign::people::{Event, People};
use crate::campaign::story::Stories;
use crate::campaign::words::*;

/// One beast with this many meals on it is a great kill.
const GREAT_MEALS: Meals = 600;

pub fn all(people: &People, events: &[&Event]) -> Vec<Page> {
    let pages = [deaths(people, events), kill(people, events)];
    pages.into_iter().flatten().map(|page| Page { shows_the_wall: true, ..page }).collect()
}

/// Who died in this event, and how. A story tells of its own dead.
fn death(event: &Event) -> Option<(&String, &'static str)> {
    match event {
        Event::Downed { who, lives: false, .. } => {
            Some((who, "is carried out of the fight, and dies with somebody holding on."))
        }
        Event::Died { who } => Some((who, "is struck down, and nothing can be done.")),
        Event::Starved { hunter: Some(who) } => Some((who, "has starved, and does not wake.")),
        _ => None,
    }
}

fn deaths(people: &People, events: &[&Event]) -> Option<Page> {
    let dead: Vec<_> = events.iter().copied().filter_map(death).collect();
    let (names, verb) = (
        listed_if_any(dead.iter().map(|(who, _)| title(people, who)))?,
        if dead.len() == 1 { "is" } else { "are" },
    );
    let fates = sentences(dead.iter().map(|&(who, how)| phrase!("{who} {how}")));
    let epitaphs = sentences(dead.iter().filter_map(|(who, _)| people.person(who)).map(portrait));
    let earlier = people.dead().count().saturating_sub(dead.len());
    let living: Vec<_> = people.folk.iter().filter(|it| !it.is_lost).collect();
    let mourner = living.iter().cycle().nth(people.time.day().into());
    let rite = TRIBE.rites[earlier % TRIBE.rites.len()]
        .casting("name", dead[0].0)
        .casting("mourner", mourner.map_or("Somebody", |it| &it.name));
    Some(Page::new(format!("{names} {verb} dead"), [fates, say![&rite], epitaphs], Vec::new()))
}

/// With all the news of its step. A lesser kill has one too, if it would run into a story.
pub fn kill(people: &People, events: &[&Event]) -> Option<Page> {
    let kills = events.iter().filter_map(|event| match **event {
        Event::Killed { herd, meals, .. } => Some((meals / Meals::from(herd.count.max(1)), herd)),
        _ => None,
    });
    let (each, dead) = kills.max_by_key(|&(each, _)| each)?;
    let is_great = each >= GREAT_MEALS;
    let feast = &TRIBE.feasts[people.record.fights as usize % TRIBE.feasts.len()];
    let prose = [say![is_great.then_some(feast)], headlines(people, events)];
    let title = format!("{}: {}", if is_great { "A great kill" } else { "The kill" }, herd(dead));
    (is_great || people.asking().is_some()).then(|| Page::new(title, prose, Vec::new()))
}
