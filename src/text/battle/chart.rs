//! The table drawn in ASCII, two columns to a cell so that distances look true.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::json;

use super::names::{Names, Words};
use crate::engine::grid::{Area, Cell, Terrain};
use crate::engine::model::{Effect, FigureId};
use crate::engine::view::View;
use crate::narrate::{self, listed};
use crate::session::Group;
use crate::text::{Answer, Rejection, Reply};

/// How far a part of the map reaches from its middle, which fits 80 columns.
const WINDOW: (i16, i16) = (18, 12);
const RULED_EVERY: i16 = 5;

pub fn chart(names: &Names, words: Words) -> Reply {
    let (view, map) = (names.view, names.view.map());
    let area = match words {
        [] => map.bounds(),
        _ => {
            let middle = names.place(None, words)?.cell();
            let (dx, dy) = WINDOW;
            Area::between(middle.offset(-dx, -dy), middle.offset(dx, dy)).clipped(map.bounds())
        }
    };
    if area.width() < 1 || area.height() < 1 {
        let words = format!("That is off the map, which runs from 0,0 to {}.", map.bounds().to);
        return Err(Rejection::new("off_the_map", words));
    }
    let reach = match names.exactly(words) {
        Some(Group::Figure(id)) if view[id].is_active() => Some(view.reach(id)),
        _ => None,
    };
    let heard = view.heard();
    let land = land(view);
    let draw = |cell: Cell| match view.occupant(cell) {
        Some(id) => mark(view, id),
        None if let Some(&(sign, _)) = land.get(&cell) => [map.terrain(cell).symbol(), sign],
        None if heard.binary_search(&cell).is_ok() => ['?', '?'],
        None if reach.as_ref().is_some_and(|it| it.contains(cell)) => {
            [map.terrain(cell).symbol(), '+']
        }
        None => [map.terrain(cell).symbol(), ' '],
    };
    let mut answer = Answer::saying(ruler(area));
    for y in area.from.y..=area.to.y {
        let row: String = (area.from.x..=area.to.x).flat_map(|x| draw(Cell::new(x, y))).collect();
        answer.say(format!("{y:>3} {}", row.trim_end()));
    }
    answer.say_all(legend(view, area));
    answer.say_all(heard.iter().any(|&at| area.contains(at)).then_some("?? something heard"));
    let shown = land.iter().filter(|(at, _)| area.contains(**at)).map(|(_, it)| it).unique();
    answer.say_all(shown.map(|(sign, name)| format!("{sign} {name}")));
    Ok(answer.with(json!({"width": map.width(), "height": map.height(), "terrain": map.rows()})))
}

/// The sign that follows the ground of each cell with fire or a thing on it, and what that means.
fn land(view: View<'_>) -> BTreeMap<Cell, (char, &str)> {
    let catching = view.next_to_catch().into_iter().map(|at| (at, ('\'', "about to catch fire")));
    let things = view.things().map(|(thing, _)| {
        let sign = match thing.effect {
            Effect::Meat { .. } => '%',
            Effect::Flame { .. } => '/',
            Effect::Snare { .. } => 'x',
            Effect::Blast { .. } => '!',
        };
        (thing.at, (sign, narrate::thing(view.scenario(), &thing)))
    });
    catching.chain(view.fires().map(|at| (at, ('&', "on fire")))).chain(things).collect()
}

fn ruler(area: Area) -> String {
    let mut ruler = String::new();
    for x in (area.from.x..=area.to.x).filter(|x| x % RULED_EVERY == 0) {
        let column = 4 + 2 * (x - area.from.x) as usize;
        ruler = format!("{ruler:column$}{x}");
    }
    ruler
}

/// Its kind's letter, and then its squad's number, `@` for any other of one's own, `=` for an ally's or
/// `*` for an enemy.
fn mark(view: View, id: FigureId) -> [char; 2] {
    let letter = view.kind(id).counter.chars().find(char::is_ascii_graphic).unwrap_or('x');
    let number = view.scenario().squads_of(view.side()).position(|it| Some(it) == view[id].squad);
    let own = number.and_then(|number| char::from_digit(number as u32 + 1, 36)).unwrap_or('@');
    let other = if view.is_enemy(&view[id]) { '*' } else { '=' };
    [letter, if view[id].side == view.side() { own } else { other }]
}

fn legend(view: View, area: Area) -> Vec<String> {
    let mut marks: Vec<(_, Vec<_>)> = Vec::new();
    for (id, figure) in view.figures().filter(|(_, it)| it.is_active() && it.base().overlaps(area))
    {
        let key = (mark(view, id), figure.kind, figure.squad);
        match marks.iter_mut().find(|(other, _)| *other == key) {
            Some((_, names)) => names.push(view.name(id)),
            None => marks.push((key, vec![view.name(id)])),
        }
    }
    let scenario = view.scenario();
    let figures = marks.into_iter().map(|(([letter, number], kind, squad), names)| {
        let squad = squad.map(|it| format!(" of {}", scenario.squad(it).name)).unwrap_or_default();
        format!("{letter}{number} {}{squad}: {}", scenario.kind(kind).label, listed(names))
    });
    let shown =
        Terrain::ALL.into_iter().filter(|&it| area.cells().any(|at| view.map().terrain(at) == it));
    let ground: Vec<_> =
        shown.map(|it| format!("{} {}", it.symbol(), narrate::terrain(it))).collect();
    [ground.join("   ")].into_iter().chain(figures).collect()
}
