//! All about one squad, figure or cell.

use super::names::{Names, Words, zones};
use super::situation;
use crate::engine::forecast;
use crate::engine::grid::{Area, Cell};
use crate::engine::model::{FigureId, Order, Refusal, SquadId, Status, same_name};
use crate::engine::view::View;
use crate::narrate::{self, capitalised, counted, listed, percent};
use crate::session::{self, Group};
use crate::text::{Answer, Reply};

/// A squad is told its range to this many of its best targets.
const MOST_RANGES: usize = 6;

pub fn look(names: &Names, words: Words) -> Reply {
    let words = match words {
        [at, rest @ ..] if same_name(at, "at") && names.exactly(words).is_none() => rest,
        _ => words,
    };
    Ok(Answer::lines(match names.exactly(words) {
        Some(Group::Figure(id)) => figure(names, id),
        Some(whole) => group(names, whole),
        None => match names.last_seen(words) {
            Some((id, seen)) => vec![names.lost(id, seen)],
            None => cell(names, names.place(None, words)?.cell())?,
        },
    }))
}

fn group(names: &Names, group: Group) -> Vec<String> {
    let view = names.view;
    let mut lines = vec![situation::group(names, group)];
    lines.extend(situation::members(view, group));
    if let Group::Squad(squad) = group {
        if view.scenario().squad(squad).side != view.side() {
            return lines;
        }
        lines.push(nerve(view, squad));
    }
    lines.extend(ranges(names, group));
    lines
}

fn nerve(view: View, squad: SquadId) -> String {
    let leader = if view.has_leader(squad) { "" } else { " It has no leader to rally it." };
    let (holds_on, panic) = (view.holds_on(squad), percent(forecast::panic(view, squad)));
    format!("In a morale check it holds on {holds_on} or more: {panic} to panic.{leader}")
}

fn ranges(names: &Names, group: Group) -> Vec<String> {
    let (view, Some(anchor)) = (names.view, names.anchor(group)) else { return Vec::new() };
    let enemies = session::targets(view, &group.members(view)).into_iter().take(MOST_RANGES);
    let range = |enemy: FigureId| {
        let base = view[enemy].base();
        let way = anchor.bearing(base).map_or("away", narrate::direction);
        let sight = if view.in_sight(anchor, base) { "" } else { ", with no line of sight" };
        format!("{} is {} {way}{sight}.", view.title(enemy), anchor.distance(base))
    };
    enemies.map(range).collect()
}

fn figure(names: &Names, id: FigureId) -> Vec<String> {
    let (view, figure, kind) = (names.view, names.view[id], names.view.kind(id));
    let is_own = figure.side == view.side();
    let mut lines = vec![match figure.status {
        Status::Active if !is_own => situation::sighting(names, id),
        Status::Active | Status::Aboard(_) => {
            let squad = figure.squad.map(|it| format!(" of {}", view.scenario().squad(it).name));
            let what = format!("{}{}.", kind.label, squad.unwrap_or_default());
            format!("{} {what}", situation::group(names, id.into()))
        }
        _ => super::explain(view, Order::Leave { who: id })(Refusal::OutOfPlay(id)),
    }];
    lines.extend((!kind.description.is_empty()).then(|| kind.description.clone()));
    let facing =
        kind.is_creature().then(|| format!(", facing {}", narrate::direction(figure.facing)));
    lines.push(format!(
        "{}{}.",
        narrate::profile(kind, Some(figure.dv)),
        facing.unwrap_or_default()
    ));
    let traits = narrate::traits(kind);
    lines.extend((!traits.is_empty()).then(|| capitalised(&traits.join("; ")) + "."));
    lines.extend(kind.attacks.iter().map(|attack| capitalised(&narrate::attack(attack)) + "."));
    if let Some(body) = figure.body.filter(|body| body.point_blank_hits > 0) {
        lines.push(format!(
            "It has taken {}.",
            counted(body.point_blank_hits.into(), "point-blank hit")
        ));
    }
    let passengers: Vec<_> = view.passengers(id).map(|rider| view.name(rider)).collect();
    lines.extend((!passengers.is_empty()).then(|| format!("Carrying {}.", listed(passengers))));
    match figure.is_in_play() {
        true if is_own => lines.extend(ranges(names, id.into())),
        true => {
            let own: Vec<_> = view.own().map(|(own, _)| own).collect();
            let reactions = names.planner.if_shot(&own, id);
            lines.extend(reactions.map(|it| format!("{}.", narrate::reactions(&it))));
        }
        false => {}
    }
    lines
}

fn cell(names: &Names, at: Cell) -> Result<Vec<String>, String> {
    let (view, map) = (names.view, names.view.map());
    if !map.contains(at) {
        return Err(format!("{at} is off the map, which runs from 0,0 to {}.", map.bounds().to));
    }
    let terrain = map.terrain(at);
    let mut lines =
        vec![format!("{at}: {}. {}", narrate::terrain(terrain), narrate::ground(terrain))];
    let sight = if view.observes(at) { "in view" } else { "out of view" };
    let bearing = situation::bearing(names, Area::from(at)).map(|it| it + ", and ");
    lines.push(format!("It is {}{sight}.", bearing.unwrap_or_default()));
    let inside = zones(view).filter(|zone| zone.area.contains(at));
    lines.extend(inside.map(|zone| format!("It is part of {}.", zone.name)));
    let fallen =
        view.figures().filter(|(_, it)| it.status == Status::Dead && it.base().contains(at));
    lines.extend(fallen.map(|(id, _)| format!("{} fell here.", view.title(id))));
    lines.extend(view.heard().contains(&at).then(|| "Something is heard here.".to_owned()));
    lines.extend(view.occupant(at).into_iter().flat_map(|id| figure(names, id)));
    Ok(lines)
}
