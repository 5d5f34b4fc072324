//! The files under `scenarios/`, which are part of the program.

use rust_embed::Embed;

use super::{MOST_BYTES, Source};
use crate::engine::model::same_name;

#[derive(Embed)]
#[folder = "scenarios"]
struct Scenarios;

/// Each file directly under `scenarios/` is a battle, whose id is its name.
pub fn built_in_ids() -> impl Iterator<Item = String> {
    Scenarios::iter()
        .filter(|path| !path.contains('/'))
        .filter_map(|path| path.strip_suffix(".ron").map(str::to_owned))
}

/// A file by its path under `scenarios/`.
pub fn embedded(path: &str) -> Option<Source> {
    Source::decode(path, &Scenarios::get(path)?.data, MOST_BYTES).ok()
}

pub(super) fn built_in(id: &str) -> Option<Source> {
    embedded(&format!("{}.ron", built_in_ids().find(|known| same_name(known, id))?))
}
