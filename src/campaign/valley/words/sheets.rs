//! The roster, the soldiers' stories, the route and the memorial.

use itertools::Itertools;

use super::camp::by_squad;
use super::nouns;
use crate::campaign::offer::gathered;
use crate::campaign::valley::{Phase, SQUADS, Soldier, Valley, Vehicle, Weapon};
use crate::campaign::words::*;

pub(super) const ROSTER: &str = "Roster";

pub fn all(valley: &Valley, columns: u16) -> Vec<Sheet> {
    vec![
        Sheet::new(ROSTER, roster(valley, columns)),
        Sheet::new("Lives", lives(valley)),
        Sheet::new("Route", route(valley)),
        Sheet::new("Memorial", memorial(valley)),
    ]
}

fn roster(valley: &Valley, columns: u16) -> Vec<Line> {
    let is_wide = columns >= 70;
    let is_mustered = matches!(valley.phase, Phase::Muster | Phase::Battle);
    let state = |is_fit: bool, goes: bool, otherwise: Span| {
        let span = match (is_mustered && is_fit, goes) {
            (true, true) => good("goes"),
            (true, false) => Span::quiet("stays"),
            _ => otherwise,
        };
        Span { text: format!("{:8}", span.text), ..span }
    };
    let row = |soldier: &Soldier| {
        let weapon = match soldier.weapon {
            Weapon::Rifle => Span::quiet("rifle  "),
            Weapon::MachineGun => Span::number("MG     "),
            weapon => Span::number(format!("{:7}", weapon.name())),
        };
        let record =
            format!("{:>3}{:>6}{:>6}  ", soldier.experience, soldier.kills, soldier.wounds);
        say![
            format!(" {:14}{:^3} ", soldier.title(), soldier.rep()),
            weapon,
            state(soldier.is_fit(), soldier.goes, nouns::condition(soldier)),
            is_wide.then(|| say![record, good(soldier.abilities.iter().join(" "))]),
        ]
    };
    let heading = if is_wide { "REP weapon         exp kills scars" } else { "REP weapon" };
    let (soldiers, mut lines) = (by_squad(valley), Vec::new());
    for squad in soldiers.chunk_by(|one, other| one.1.squad == other.1.squad) {
        let (number, is_first) = (squad[0].1.squad, lines.is_empty());
        lines.extend((!is_first && is_wide).then(Line::default));
        let heading = format!("{}{heading}", " ".repeat(15 - SQUADS[number].len()));
        lines.push(say![nouns::squad(number), is_first.then(|| Span::quiet(heading))]);
        lines.extend(squad.iter().map(|(_, soldier)| row(soldier)));
    }
    for (place, (_, vehicle)) in valley.running().enumerate() {
        if place == 0 {
            lines.extend(is_wide.then(Line::default));
            lines.push(say![Span::number("Motors")]);
        }
        lines.push(say![
            format!(" {:14}", vehicle.name),
            Span::number(format!("{:11}", vehicle.ride.name())),
            state(true, vehicle.goes, good("runs")),
            is_wide.then(|| format!("{:>9}", vehicle.kills)),
        ]);
    }
    let stores = valley.armoury.iter().map(|&weapon| one(weapon.name()));
    let stores = stores.chain(valley.gear.iter().map(|goods| goods.one()));
    let stores = gathered(stores.sorted().map(|it| Span::new(Ink::Plain, it)));
    let finds = valley.finds.iter().map(Name::to_string);
    if let Some(stores) = listed_if_any(stores.into_iter().map(|it| it.text).chain(finds)) {
        lines.extend([Line::default(), say![Span::quiet("You have "), stores, "."]]);
    }
    lines
}

fn lives(valley: &Valley) -> Vec<Line> {
    let life = |(who, soldier): (usize, &Soldier)| {
        let friend = valley.living_friend_of(who);
        let friend = friend.map(|friend| format!(" {}'s friend.", friend.name));
        let service = Span::quiet(format!("  {}", nouns::service(soldier)));
        let story = say![nouns::story(soldier, usize::MAX), friend];
        [Line::default(), say![Span::number(soldier.title()), service], story]
    };
    by_squad(valley).into_iter().flat_map(life).skip(1).collect()
}

fn route(valley: &Valley) -> Vec<Line> {
    let (script, mut lines) = (valley.script(), Vec::new());
    for beast in valley.at_large() {
        let then = match valley.at_large().count() {
            _ if is_over(valley) => "is still there",
            1 => "will be back",
            _ => "may be back",
        };
        let met = format!(" got away at {}, and {then}.", nouns::place(&beast.met_at));
        lines.extend([say![nouns::beast(beast), met], Line::default()]);
    }
    let ahead = script.beyond(valley.here());
    for (place, stop) in script.places.iter().enumerate().filter(|&(place, _)| ahead[place]) {
        let onward = nouns::onward(valley, place).map(|it| Span::quiet(format!(", then {it}")));
        let hint = valley.known_at(place).map(|it| &it.hint).filter(|hint| !hint.is_empty());
        lines.push(say![Span::number(&stop.name), ": ", nouns::outlook(valley, place), onward]);
        lines.extend([say![hint.unwrap_or(&stop.rumour)], Line::default()]);
    }
    let behind = valley.trail.iter().map(|&place| nouns::place(&script.places[place].name));
    lines.push(say![Span::quiet(format!("So far: {}.", listed(behind)))]);
    lines
}

const fn is_over(valley: &Valley) -> bool {
    matches!(valley.phase, Phase::Over(_))
}

fn memorial(valley: &Valley) -> Vec<Line> {
    let nobody = if is_over(valley) { "Nobody died." } else { "Nobody, yet." };
    let mut lines = Vec::from_iter((valley.dead() == 0).then(|| say![nobody]));
    for (_, soldier, death) in valley.fallen().sorted_by_key(|(.., death)| death.day) {
        let (fate, place) = (nouns::fate(death), nouns::place(&death.place));
        let name = bad(format!("† {}", soldier.title()));
        let record = say![nouns::record(soldier).map(|record| record + ".")];
        lines.extend([
            say![name, format!(" {fate} at {place}, on day {}.", death.day)],
            say![Span::quiet(sentences([record, nouns::story(soldier, usize::MAX)]))],
            say![&soldier.life.left],
            Line::default(),
        ]);
    }
    for Vehicle { name, ride, kills, wrecked_at, .. } in &valley.vehicles {
        let Some(at) = wrecked_at.as_ref().map(nouns::place) else { continue };
        let kills =
            nonzero([(*kills, "kill")]).pop().map_or(String::new(), |it| format!(" with {it},"));
        lines.push(say![Span::quiet(format!("{name}, {},{kills} rusts at {at}.", ride.name()))]);
    }
    lines
}
