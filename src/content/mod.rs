//! RON in and out, checking, and making maps.
//!
//! A [`Source`] is read into a [`ScenarioFile`], which code can also build. One that passes its
//! checks is [`Checked`], and that gives a [`Scenario`] for any seed.

pub mod art;
mod bestiary;
pub mod catalogue;
pub(crate) mod editing;
mod embedded;
mod file;
mod include;
pub mod land;
mod resolve;
pub mod skirmish;
pub mod spec;

use std::path::Path;

pub(crate) use bestiary::last_word;
pub use bestiary::{Bestiary, bestiary};
pub use embedded::{built_in_ids, embedded, is_built_in};
pub use file::{
    Diagnostic, Diagnostics, FieldPath, FileSort, Node, Severity, Shape, Source, Spot, capitalised,
    clean_line, nearest, ron_files, ron_options,
};
pub(crate) use file::{
    clean_prose, file_within, is_ron, name_of, one_line, paths_in, tidy, unknown,
};
pub use include::Includes;
pub use resolve::{Checked, checked_prose, surnames};
pub use spec::ScenarioFile;

use crate::engine::grid::Terrain;
use crate::engine::model::Scenario;

/// The largest scenario file that is read.
pub const MOST_BYTES: usize = 4 << 20;

/// Reads a scenario from text. The seed picks the soldiers' names.
pub fn parse(file_name: &str, text: &str, seed: u64) -> Result<Scenario, Diagnostics> {
    Ok(check(&Source::decode(file_name, text.as_bytes(), MOST_BYTES)?)?.0.scenario(seed))
}

/// Reads a built-in scenario or a file. The seed picks the soldiers' names.
///
/// ```
/// let scenario = monster_hunt::content::load("reference", 1)?;
/// assert_eq!(scenario.figures.len(), 51);
/// # Ok::<(), monster_hunt::content::Diagnostics>(())
/// ```
pub fn load(id_or_path: &str, seed: u64) -> Result<Scenario, Diagnostics> {
    Ok(open(id_or_path)?.scenario(seed))
}

/// As [`load`], for a scenario that is to be played on many seeds.
pub fn open(id_or_path: &str) -> Result<Checked, Diagnostics> {
    Ok(check(&find(id_or_path)?)?.0)
}

/// The text of a built-in scenario, or else of a file.
pub fn find(id_or_path: &str) -> Result<Source, Diagnostics> {
    if let Some(source) = embedded::built_in(id_or_path) {
        return Ok(source);
    }
    let path = Path::new(id_or_path);
    if path.exists() || looks_like_a_path(id_or_path) {
        return Source::read(path, MOST_BYTES);
    }
    let cause = unknown("built-in scenario or file", id_or_path, built_in_ids());
    Err(Diagnostics::of_file(id_or_path, format!("{cause} (`monster-hunt list` shows them all)")))
}

/// Whether it has a dot or a slash, as no built-in id does.
pub fn looks_like_a_path(id_or_path: &str) -> bool {
    id_or_path.contains(['.', '/', '\\'])
}

/// A valid scenario with any warnings, or all of its faults.
pub fn check(source: &Source) -> Result<(Checked, Diagnostics), Diagnostics> {
    source
        .check(|mut spec, faults| Includes::default().check(source, &mut spec, faults))
        .map_err(|it| unless_no_scenario(source, it))
}

/// Reads the scenario at `path`, which may have faults of meaning, and the kinds that it includes.
pub fn read_unchecked(source: &Source, path: &Path) -> Result<ScenarioFile, Diagnostics> {
    let read = source.check(|spec: ScenarioFile, faults| {
        let mut includes = Includes::default();
        includes.read(Some(path), &spec.include, faults)?;
        Some(ScenarioFile { included: includes.files, ..spec })
    });
    read.map(|(spec, _)| spec).map_err(|faults| unless_no_scenario(source, faults))
}

/// The faults of a text, unless it is only kinds, stories or the rows of a map, when they would mislead.
fn unless_no_scenario(source: &Source, faults: Diagnostics) -> Diagnostics {
    if let Some(cause) = match FileSort::of(source) {
        FileSort::Kinds => Some("this holds only kinds; name it in the `include` of a scenario"),
        FileSort::Stories => {
            Some("this holds only stories; name it in the `stories` of a campaign")
        }
        FileSort::Scenario | FileSort::Campaign => None,
    } {
        return Diagnostics::of_file(source.name(), cause);
    }
    let mut cells = source.text().trim_start_matches("map:").chars().filter(|c| !c.is_whitespace());
    let is_of_map = |symbol| Terrain::from_symbol(symbol).is_some() || "[\"]".contains(symbol);
    if !cells.clone().all(is_of_map) || !cells.any(|symbol| !"[\",]".contains(symbol)) {
        return faults;
    }
    let form = r#"Scenario(name: "...", map: ["row", "row"], sides: [...])"#;
    Diagnostics::of_file(source.name(), format!("this is only a map; a scenario is `{form}`"))
}
