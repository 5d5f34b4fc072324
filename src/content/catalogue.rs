//! The scenarios that there are to choose from.

use serde::Deserialize;

use super::embedded::{BATTLES, HUNTS, ids_in};
use super::{Checked, Diagnostics, open, ron_options};
use crate::engine::model::same_name;

/// A built-in scenario, or a file of the player's own.
#[derive(Clone, Debug)]
pub struct Listing {
    /// What `play` takes: an id, or a path.
    pub id: String,
    pub scenario: Result<Checked, Diagnostics>,
    pub measure: Option<Measure>,
}

/// How a built-in scenario goes in the lab, with squads under the sergeant and any creatures that
/// no player commands on instinct.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Measure {
    /// The games in a hundred that the first side wins.
    pub wins: u8,
    /// The mean length of a game.
    pub turns: u8,
}

impl Measure {
    pub const fn difficulty(self) -> &'static str {
        match self.wins {
            70.. => "easy",
            55.. => "fair",
            40.. => "hard",
            _ => "brutal",
        }
    }
}

/// The built-in battles, in the order in which they are best played.
pub fn built_in() -> Vec<Listing> {
    let shelf: Vec<(String, Option<Measure>)> = ron_options()
        .from_str(include_str!("../../assets/shelf.ron"))
        .expect("assets/shelf.ron lists ids and measures");
    let place = |id: &String| shelf.iter().position(|(listed, _)| listed == id);
    let mut ids: Vec<String> = ids_in(BATTLES).collect();
    ids.sort_by_key(|id| place(id).unwrap_or(usize::MAX));
    let list = |id: String| Listing {
        scenario: open(&id),
        measure: place(&id).and_then(|at| shelf[at].1),
        id,
    };
    ids.into_iter().map(list).collect()
}

/// The ids of the hunts, in the order of the series.
pub fn hunt_ids() -> Vec<String> {
    let series: Vec<String> = ron_options()
        .from_str(include_str!("../../assets/hunts.ron"))
        .expect("assets/hunts.ron lists ids");
    let mut ids: Vec<String> = ids_in(HUNTS).collect();
    ids.sort_by_key(|id| series.iter().position(|listed| listed == id).unwrap_or(usize::MAX));
    ids
}

/// The hunts, in the order of the series.
pub fn hunts() -> Vec<Listing> {
    hunt_ids().into_iter().map(|id| Listing { scenario: open(&id), measure: None, id }).collect()
}

pub fn is_hunt(id: &str) -> bool {
    ids_in(HUNTS).any(|hunt| same_name(&hunt, id))
}

/// The hunt that follows this one in the series.
pub fn hunt_after(id: &str) -> Option<String> {
    hunt_ids().into_iter().skip_while(|hunt| !same_name(hunt, id)).nth(1)
}
