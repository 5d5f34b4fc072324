//! The scenarios that there are to choose from.

use std::path::Path;

use serde::Deserialize;

use super::{Checked, Diagnostics, built_in_ids, open, ron_files, ron_options};

/// A built-in scenario, or a file of the player's own.
#[derive(Clone, Debug)]
pub struct Listing {
    /// What `play` takes: a built-in id, or a path.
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

/// The built-in scenarios, in the order in which they are best played.
pub fn built_in() -> Vec<Listing> {
    let shelf: Vec<(String, Option<Measure>)> = ron_options()
        .from_str(include_str!("../../assets/shelf.ron"))
        .expect("assets/shelf.ron lists ids and measures");
    let place = |id: &String| shelf.iter().position(|(listed, _)| listed == id);
    let mut ids: Vec<String> = built_in_ids().collect();
    ids.sort_by_key(|id| place(id).unwrap_or(usize::MAX));
    let list = |id: String| Listing {
        scenario: open(&id),
        measure: place(&id).and_then(|at| shelf[at].1),
        id,
    };
    ids.into_iter().map(list).collect()
}

/// Every `.ron` file in a folder, by name, and the broken ones with their faults.
///
/// A folder that does not exist holds none.
pub fn in_folder(folder: &Path) -> Vec<Listing> {
    let mut ids: Vec<String> = ron_files(folder).map(|path| path.display().to_string()).collect();
    ids.sort_by_cached_key(|id| id.to_lowercase());
    ids.into_iter().map(|id| Listing { scenario: open(&id), measure: None, id }).collect()
}
