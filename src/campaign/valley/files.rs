//! Reads a campaign's files: its script, its set pieces and the kinds that they include.

use std::mem::take;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::de::DeserializeOwned;

use super::Book;
use super::book::{MOST_ALTERNATIVES, MOST_PLACES, happenings};
use super::script::Script;
use crate::content::spec::KindsFile;
use crate::content::{
    self, Diagnostics, FieldPath, Includes, MOST_BYTES, ScenarioFile, Source, file_within,
};

impl Book {
    /// The Lost Valley. Its files are checked by the tests, and not at every start.
    pub fn built_in() -> Self {
        fn read<T: DeserializeOwned>(file: &str) -> T {
            let source = content::embedded(&format!("{}/{file}", super::ID));
            source.and_then(|source| source.parse().ok()).expect("the Lost Valley is valid")
        }
        let mut book = Self::new(read("campaign.ron"), Vec::new());
        for (_, file) in set_pieces(&book.script) {
            book.add_set_piece(&file, read(&file));
        }
        book
    }

    /// With any warnings. Its other files lie in the same folder, or under it.
    pub fn open(path: &Path) -> Result<(Self, Diagnostics), Diagnostics> {
        Source::read(path, MOST_BYTES)?.check(|mut script: Script, flaws| {
            let mut shared = Includes::default();
            shared.add(Some(path), take_kinds(&mut script), flaws)?;
            let mut book = Self::new(script, shared.files.clone());
            for (place, file) in set_pieces(&book.script) {
                let Some(path) = flaws.accept(place.clone(), find(path, &file)) else { continue };
                match read_set_piece(&path, shared.clone()) {
                    Ok(draft) => book.add_set_piece(&file, draft),
                    Err(faults) => {
                        flaws.error(place, format!("`{file}` has faults of its own"));
                        flaws.add_all(faults);
                    }
                }
            }
            book.check(flaws);
            if !flaws.has_errors() {
                book.try_out(flaws);
            }
            Some(book)
        })
    }
}

/// The files that a campaign's text names as set pieces, as far as it can be read.
pub fn set_piece_files(source: &Source) -> Vec<PathBuf> {
    let files = source.parse().map(|script| set_pieces(&script)).unwrap_or_default();
    files.iter().filter_map(|(_, file)| find(source.path()?, file).ok()).collect()
}

/// Each file, with the first place that names it.
fn set_pieces(script: &Script) -> Vec<(FieldPath, String)> {
    let all = happenings(script).take(MOST_PLACES * MOST_ALTERNATIVES);
    let files = all.filter_map(|(place, it)| Some((place.field("scenario"), it.scenario.clone()?)));
    files.unique_by(|(_, file)| file.clone()).collect()
}

fn find(campaign: &Path, file: &str) -> Result<PathBuf, String> {
    file_within(campaign.parent().unwrap_or(campaign), file, "scenario file")
}

fn take_kinds(script: &mut Script) -> KindsFile {
    KindsFile {
        include: take(&mut script.include),
        unit_kinds: take(&mut script.unit_kinds),
        creature_kinds: take(&mut script.creature_kinds),
        gear_kinds: take(&mut script.gear_kinds),
        reaction_tables: take(&mut script.reaction_tables),
    }
}

fn read_set_piece(path: &Path, shared: Includes) -> Result<ScenarioFile, Diagnostics> {
    let source = Source::read(path, MOST_BYTES)?;
    let checked = source.check(|mut draft: ScenarioFile, flaws| {
        if !draft.loadouts.is_empty() {
            let cause = "a campaign's battle has no loadouts: its force comes from the roster";
            flaws.error(FieldPath::of("loadouts"), cause);
        }
        shared.check(&source, &mut draft, flaws).map(|_| draft)
    });
    checked.map(|(draft, _)| draft)
}
