//! All about one squad, figure or cell.

use super::names::{Names, Words, zones};
use super::situation;
use crate::engine::forecast;
use crate::engine::grid::{Area, Cell};
use crate::engine::model::{FigureId, Order, Piece, Refusal, SquadId, Status, same_name};
use crate::engine::view::View;
use crate::narrate::{self, Line, capitalised, counted, listed, percent, say};
use crate::session::{self, Group};
use crate::text::{Answer, Rejection, Reply};

/// A squad is told its range to this many of its best targets.
const MOST_RANGES: usize = 6;

pub fn look(names: &Names, words: Words) -> Reply {
    let words = match words {
        [at, rest @ ..] if same_name(at, "at") && names.exactly(words).is_none() => rest,
        _ => words,
    };
    Ok(match names.exactly(words) {
        Some(Group::Figure(id)) => figure(names, id),
        Some(whole) => group(names, whole),
        None => match names.last_seen(words) {
            Some((id, seen)) => Answer::saying(names.lost(id, seen)),
            None => cell(names, names.place(None, words)?.cell())?,
        },
    })
}

fn group(names: &Names, group: Group) -> Answer {
    let view = names.view;
    let mut answer = Answer::saying(situation::group(names, group));
    answer.say_all(situation::members(view, group));
    if let Group::Squad(squad) = group {
        if view.scenario().squad(squad).side != view.side() {
            return answer;
        }
        answer.say(nerve(view, squad));
    }
    answer.say_all(ranges(names, group));
    answer
}

fn nerve(view: View, squad: SquadId) -> String {
    let leader = match narrate::morale_check(view, squad) {
        Some(dice) => format!(" {dice}, {}.", narrate::rally(view, squad)),
        None if view.has_leader(squad) => String::new(),
        None => " It has no leader to rally it.".to_owned(),
    };
    let (holds_on, panic) = (view.holds_on(squad), percent(forecast::panic(view, squad)));
    format!("In a morale check it holds on {holds_on} or more: {panic} to panic.{leader}")
}

fn ranges(names: &Names, group: Group) -> Vec<Line> {
    let (view, Some(anchor)) = (names.view, names.anchor(group)) else { return Vec::new() };
    let enemies = session::targets(view, &group.members(view)).into_iter().take(MOST_RANGES);
    let range = |enemy: FigureId| {
        let base = view[enemy].base();
        let way = anchor.bearing(base).map_or("away", narrate::direction);
        let sight = if view.in_sight(anchor, base) { "" } else { ", with no line of sight" };
        say![view.title(enemy), " is ", anchor.distance(base), " ", way, sight, "."]
    };
    enemies.map(range).collect()
}

fn figure(names: &Names, id: FigureId) -> Answer {
    let (view, figure, kind) = (names.view, names.view[id], names.view.kind(id));
    let is_own = !view.is_enemy(&figure);
    let mut answer = Answer::saying(match figure.status {
        Status::Active if !is_own => situation::sighting(names, id),
        Status::Active | Status::Aboard(_) => {
            let squad = figure.squad.map(|it| format!(" of {}", view.scenario().squad(it).name));
            let what = format!("{}{}.", kind.label, squad.unwrap_or_default());
            say![situation::group(names, id.into()), " ", what]
        }
        _ => narrate::refusal(view, Order::Leave { who: id }, Refusal::OutOfPlay(id)),
    });
    answer.say_all((!kind.description.is_empty()).then(|| kind.description.clone()));
    let facing =
        kind.is_creature().then(|| format!(", facing {}", narrate::direction(figure.facing)));
    answer.say(say![narrate::profile(kind, Some((view, id))), facing, "."]);
    let worth = narrate::trophy(view.scenario(), view.side(), &Piece::of(id, &figure));
    answer.say_all(worth.map(|it| it + "."));
    let traits = narrate::traits(kind);
    answer.say_all((!traits.is_empty()).then(|| capitalised(&traits.join("; ")) + "."));
    answer.say_all(
        kind.attacks.iter().map(|attack| say![narrate::attack(attack).capitalised(), "."]),
    );
    if let Some(body) = figure.body.filter(|body| body.point_blank_hits > 0) {
        answer.say(format!(
            "It has taken {}.",
            counted(body.point_blank_hits.into(), "point-blank hit")
        ));
    }
    let passengers: Vec<_> = view.passengers(id).map(|rider| view.name(rider)).collect();
    answer.say_all((!passengers.is_empty()).then(|| format!("Carrying {}.", listed(passengers))));
    match figure.is_in_play() {
        true if is_own => answer.say_all(ranges(names, id.into())),
        true => {
            let own: Vec<_> = view.own().map(|(own, _)| own).collect();
            let reactions = names.planner.if_shot(&own, id);
            answer.say_all(reactions.map(|it| format!("{}.", narrate::reactions(&it))));
        }
        false => {}
    }
    answer
}

fn cell(names: &Names, at: Cell) -> Reply {
    let (view, map) = (names.view, names.view.map());
    if !map.contains(at) {
        let words = format!("{at} is off the map, which runs from 0,0 to {}.", map.bounds().to);
        return Err(Rejection::new("off_the_map", words));
    }
    let terrain = map.terrain(at);
    let mut answer = Answer::saying(format!(
        "{at}: {}. {}",
        narrate::terrain(terrain),
        narrate::ground(terrain)
    ));
    let sight = if view.observes(at) { "in view" } else { "out of view" };
    let bearing = situation::bearing(names, Area::from(at)).map(|it| say![it, ", and "]);
    answer.say(say!["It is ", bearing, sight, "."]);
    let inside = zones(view).filter(|zone| zone.area.contains(at));
    answer.say_all(inside.map(|zone| format!("It is part of {}.", zone.name)));
    answer.say_all(narrate::on_the_ground(view, at));
    let fallen =
        view.figures().filter(|(_, it)| it.status == Status::Dead && it.base().contains(at));
    answer.say_all(fallen.map(|(id, _)| format!("{} fell here.", view.title(id))));
    answer.say_all(view.heard().contains(&at).then(|| "Something is heard here.".to_owned()));
    answer.say_all(view.occupant(at).into_iter().flat_map(|id| figure(names, id).text));
    Ok(answer)
}
