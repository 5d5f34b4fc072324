//! The People's own commands in line mode.

use crate::campaign::people::{Order, People, Region, Work};
use crate::engine::grid::Cell;
use crate::engine::model::same_name;

pub const COMMANDS: &[(&str, &str)] = &[
    ("party N", "Make up a party of 3 to 24, at home."),
    ("take NAME, leave NAME", "Change the party by one hunter."),
    ("lead NAME", "Choose the leader of the hunt."),
    ("search N", "So many search, and the rest stay in camp."),
    ("march X,Y | GROUND", "March there and make camp."),
    ("hunt [X,Y]", "Hunt until something happens, or for one turn in a cell nearby."),
    ("smoke, rest, home", "Smoke meat for a turn; wait for morning; march home."),
    ("cache, haul [X,Y]", "Cover the meat that lies here; send those at home for meat."),
    ("settle", "Bring the tribe to this camp, or from its tents back to the Caves."),
    ("make WORK, dig", "Have torches, sledges or racks made; dig a pit here."),
    ("drive", "Drive the prey with fire."),
];

pub fn read(people: &People, verb: &str, rest: &str) -> Option<Result<Order, String>> {
    let rest = rest.trim();
    let number = || rest.parse().map_err(|_| format!("Say how many, as in: {verb} 8"));
    let name = || {
        let given = (!rest.is_empty()).then(|| rest.to_owned());
        given.ok_or_else(|| format!("Say who, as in: {verb} NAME"))
    };
    Some(match (verb, rest) {
        ("party", _) => number().map(Order::Muster),
        ("search", _) => number().map(Order::Search),
        ("take", _) if !same_name(rest, "command") => name().map(Order::Take),
        ("leave", _) if !rest.contains(' ') => name().map(Order::Leave),
        ("lead", _) => name().map(Order::Lead),
        ("march", _) => read_place(&people.region, rest).map(Order::March),
        ("hunt", "" | "on") => Ok(Order::HuntOn),
        ("hunt", _) if !rest.starts_with(char::is_alphabetic) => {
            read_place(&people.region, rest).map(Order::Hunt)
        }
        ("smoke", "") => Ok(Order::Smoke),
        ("rest", "") => Ok(Order::Rest),
        ("home", "") => Ok(Order::March(people.region.home())),
        ("cache", "") => Ok(Order::Cache),
        ("haul", "") => Ok(Order::Haul(people.at)),
        ("haul", _) => {
            let mut places = people.caches.iter().map(|cache| cache.at);
            let named = places.find(|&at| same_name(&people.region.ground(at).name, rest));
            named.map_or_else(|| read_place(&people.region, rest), Ok).map(Order::Haul)
        }
        ("settle", "") if people.is_home() => Ok(Order::Settle(people.region.caves)),
        ("settle", "") => Ok(Order::Settle(people.at)),
        ("make", _) => {
            let work = Work::ALL.into_iter().find(|work| same_name(&work.row().name, rest));
            work.map(Order::Make).ok_or_else(|| "Say what: torches, sledges or racks.".into())
        }
        ("dig", "") => Ok(Order::Dig),
        ("drive", "") => Ok(Order::Drive),
        _ => return None,
    })
}

/// A cell, or the camp of a ground.
pub(super) fn read_place(region: &Region, text: &str) -> Result<Cell, String> {
    let camp = region.camps().into_iter().find(|&camp| same_name(&region.ground(camp).name, text));
    let number = |part: &str| part.trim().parse::<i16>().ok();
    let cell = text.split_once(',').and_then(|(x, y)| Some(Cell::new(number(x)?, number(y)?)));
    let last = Region::BOUNDS.to;
    camp.or(cell).ok_or_else(|| format!("Give a ground's name, or a cell from 0,0 to {last}."))
}
