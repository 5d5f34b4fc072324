//! The files under `scenarios/`, which are part of the program.

use rust_embed::Embed;

use super::{MOST_BYTES, Source};
use crate::engine::model::same_name;

#[derive(Embed)]
#[folder = "scenarios"]
struct Scenarios;

/// The folders under `scenarios/` in which each file is a scenario, whose id is its name.
pub(super) const BATTLES: &str = "";
pub(super) const HUNTS: &str = "hunts/";

pub(super) fn ids_in(folder: &str) -> impl Iterator<Item = String> {
    Scenarios::iter()
        .filter_map(move |path| Some(path.strip_prefix(folder)?.strip_suffix(".ron")?.to_owned()))
        .filter(|id| !id.contains('/'))
}

/// The battles, and then the hunts.
pub fn built_in_ids() -> impl Iterator<Item = String> {
    ids_in(BATTLES).chain(ids_in(HUNTS))
}

pub fn is_built_in(id: &str) -> bool {
    built_in_ids().any(|known| same_name(&known, id))
}

/// A file by its path under `scenarios/`.
pub fn embedded(path: &str) -> Option<Source> {
    Source::decode(path, &Scenarios::get(path)?.data, MOST_BYTES).ok()
}

pub(super) fn built_in(id: &str) -> Option<Source> {
    let id = built_in_ids().find(|known| same_name(known, id))?;
    [BATTLES, HUNTS].into_iter().find_map(|folder| embedded(&format!("{folder}{id}.ron")))
}
