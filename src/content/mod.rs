//! RON in and out, checking, and making maps.
//!
//! A [`Source`] is read into a [`Draft`], which code can also build. A draft that passes its checks
//! is [`Checked`], and that gives a [`Scenario`] for any seed.

mod bestiary;
pub mod catalogue;
pub mod draft;
mod file;
pub mod land;
mod resolve;
mod shelf;
pub mod sketch;
pub mod skirmish;

use std::path::Path;

pub use bestiary::{Bestiary, bestiary};
pub use draft::Draft;
pub use file::{
    Fault, Faults, Flaw, Flaws, Node, Place, Severity, Shape, Source, Spot, capitalised,
    clean_line, clean_prose, nearest, ron_files, ron_options, tidy, unknown,
};
pub use resolve::{Checked, checked_prose, surnames};
pub use shelf::{built_in_ids, embedded};

use crate::engine::grid::Terrain;
use crate::engine::model::Scenario;

/// The largest scenario file that is read.
pub const MOST_BYTES: usize = 4 << 20;

/// Reads a scenario from text. The seed picks the soldiers' names.
pub fn parse(file_name: &str, text: &str, seed: u64) -> Result<Scenario, Faults> {
    Ok(check(&Source::decode(file_name, text.as_bytes(), MOST_BYTES)?)?.0.scenario(seed))
}

/// Reads a built-in scenario or a file. The seed picks the soldiers' names.
///
/// ```
/// let scenario = monster_hunt::content::load("reference", 1)?;
/// assert_eq!(scenario.figures.len(), 51);
/// # Ok::<(), monster_hunt::content::Faults>(())
/// ```
pub fn load(id_or_path: &str, seed: u64) -> Result<Scenario, Faults> {
    Ok(open(id_or_path)?.scenario(seed))
}

/// As [`load`], for a scenario that is to be played on many seeds.
pub fn open(id_or_path: &str) -> Result<Checked, Faults> {
    Ok(check(&find(id_or_path)?)?.0)
}

/// The text of a built-in scenario, or else of a file.
pub fn find(id_or_path: &str) -> Result<Source, Faults> {
    if let Some(source) = shelf::built_in(id_or_path) {
        return Ok(source);
    }
    let path = Path::new(id_or_path);
    if path.exists() || looks_like_a_path(id_or_path) {
        return Source::read(path, MOST_BYTES);
    }
    let cause = unknown("built-in scenario or file", id_or_path, built_in_ids());
    Err(Faults::of_file(id_or_path, format!("{cause} (`monster-hunt list` shows them all)")))
}

/// No built-in id has a dot or a slash.
pub fn looks_like_a_path(id_or_path: &str) -> bool {
    id_or_path.contains(['.', '/', '\\'])
}

/// A sound scenario with any warnings, or all of its faults.
pub fn check(source: &Source) -> Result<(Checked, Faults), Faults> {
    source.check(|draft: Draft, flaws| draft.check(flaws)).map_err(|it| unless_bare_map(source, it))
}

/// Reads a scenario that may have faults of meaning.
pub fn read_unchecked(source: &Source) -> Result<Draft, Faults> {
    source.parse().map_err(|faults| unless_bare_map(source, faults))
}

/// The faults of a text, unless it is only the rows of a map, in which case they would mislead.
fn unless_bare_map(source: &Source, faults: Faults) -> Faults {
    let mut cells = source.text().trim_start_matches("map:").chars().filter(|c| !c.is_whitespace());
    let is_of_map = |symbol| Terrain::from_symbol(symbol).is_some() || "[\"]".contains(symbol);
    if !cells.clone().all(is_of_map) || !cells.any(|symbol| !"[\",]".contains(symbol)) {
        return faults;
    }
    let form = r#"Scenario(name: "...", map: ["row", "row"], sides: [...])"#;
    Faults::of_file(source.name(), format!("this is only a map; a scenario is `{form}`"))
}
