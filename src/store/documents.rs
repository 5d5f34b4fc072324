//! Scenario files as the editor opens and saves them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::drafts::{self, Unsaved};
use super::folders::Folders;
use super::library::Library;
use super::saves::{numbered, slug};
use super::user_file::{UserFile, WriteError, fingerprint, folder_of};
use crate::content::{self, Diagnostics, FileSort, ScenarioFile, Source};

/// The file behind a scenario in the editor.
#[derive(Clone, Debug)]
pub struct DocumentFile {
    file: UserFile,
    /// The text that was opened and its value. Each save is that text with the changes made in it.
    original: Option<Arc<(Source, ScenarioFile)>>,
    /// The checksum of what the file held when it was last read or written.
    checksum: u64,
    state: State,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    Named,
    /// The program chose its path, so the author has yet to name it.
    Nameless,
    /// The work in the editor was begun on an older version of the file.
    Outdated,
}

/// A scenario that is ready to edit.
pub struct Opened {
    /// Its file, unless there is no folder to save in.
    pub document: Option<DocumentFile>,
    pub spec: ScenarioFile,
    /// Work that was unsaved when an editor last closed.
    pub unsaved: Option<Unsaved>,
}

/// Why a scenario was not written. The file is as it was.
#[derive(Debug, thiserror::Error)]
pub enum NotWritten {
    #[error("It has no file yet.")]
    Nameless,
    #[error("{0} has changed since this work was begun, so it is left as it is.")]
    Changed(String),
    #[error("{0} is there already.")]
    Exists(String),
    #[error("{}.", content::capitalised(.0))]
    Failed(String),
}

impl Opened {
    /// A file that is not there yet opens as a blank scenario. One with faults of meaning opens
    /// too, but one that cannot be read whole does not.
    pub fn file(path: &Path) -> Result<Self, Diagnostics> {
        let (file, source) = UserFile::read(path, content::MOST_BYTES)?;
        let source = source.filter(|source| !source.text().trim().is_empty());
        let spec = source.as_ref().map(|source| content::read_unchecked(source, path));
        let spec = spec.transpose()?.unwrap_or_else(ScenarioFile::blank);
        let checksum = source.as_ref().map_or(0, |source| checksum(source.text()));
        let original = source.map(|source| Arc::new((source, spec.clone())));
        let document = DocumentFile { file, original, checksum, state: State::Named };
        Ok(Self { unsaved: Unsaved::find(&document, &spec), document: Some(document), spec })
    }

    /// A scenario that will go into the player's own folder.
    pub(crate) fn fresh(folders: &Folders, spec: ScenarioFile) -> Self {
        let is_free = |path: &PathBuf| !path.exists() && drafts::drafts_of(path).is_empty();
        let path = folders.scenarios().and_then(|it| numbered(it, "untitled".into()).find(is_free));
        let document = path.map(|path| DocumentFile {
            file: UserFile::new(path),
            original: None,
            checksum: 0,
            state: State::Nameless,
        });
        Self { document, spec, unsaved: None }
    }
}

/// The player's own scenario files in order of name, with those that exist only as drafts.
pub(crate) fn own_scenarios(folders: &Folders) -> Vec<PathBuf> {
    let paths = folders.scenarios().into_iter().flat_map(|folder| content::paths_in(&folder));
    let files = paths.map(|path| drafts::scenario_of(&path).unwrap_or(path));
    let drafts = files.filter(|path| content::is_ron(path) && !path.exists());
    let library = Library::of(folders);
    let scenarios = library.files().iter().filter(|file| file.sort == FileSort::Scenario);
    let readable = scenarios.filter(|file| file.source().is_ok()).map(|file| file.path.clone());
    readable.chain(drafts).sorted().dedup().collect()
}

impl DocumentFile {
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn file_name(&self) -> String {
        file_name(self.path())
    }

    pub(super) fn checksum(&self) -> u64 {
        self.checksum
    }

    /// Notes that the work knows nothing of the file's last changes, and so must not replace it.
    pub(crate) fn mark_outdated(&mut self) {
        (self.state, self.checksum) = (State::Outdated, 0);
    }

    /// Changes the file, unless that would lose what someone else has put in it.
    pub fn save(mut self, spec: &ScenarioFile) -> Result<Self, NotWritten> {
        let text = match (self.state, self.original.as_deref()) {
            (State::Nameless, _) => return Err(NotWritten::Nameless),
            (State::Outdated, _) => return Err(NotWritten::Changed(self.file_name())),
            (State::Named, None) => Ok(spec.to_ron()),
            (State::Named, Some((source, old))) => source.edited(old, spec),
        };
        let text = text.map_err(|faults| NotWritten::Failed(faults.to_string()))?;
        match self.file.write(&text) {
            Ok(()) => Ok(Self { checksum: checksum(&text), ..self }),
            Err(WriteError::Changed(_)) => Err(NotWritten::Changed(self.file_name())),
            Err(error) => Err(NotWritten::Failed(error.to_string())),
        }
    }

    /// Writes a new file in the same folder. The name is only a name, and never a path.
    pub(crate) fn save_as(self, name: &str, spec: &ScenarioFile) -> Result<Self, NotWritten> {
        let path = folder_of(self.path()).join(format!("{}.ron", file_stem(name)));
        let original = self.original.filter(|it| it.0.edited(&it.1, spec).is_ok());
        let copy = Self { file: UserFile::new(path), original, checksum: 0, state: State::Named };
        if copy.path().exists() {
            Err(NotWritten::Exists(copy.file_name()))
        } else {
            copy.save(spec)
        }
    }
}

/// The last part of a path, safe to show.
pub fn file_name(path: &Path) -> String {
    content::clean_line(&content::name_of(path))
}

/// A hash of a text, which is the same whatever the line endings.
fn checksum(text: &str) -> u64 {
    fingerprint(text.replace(['\r', '\n'], "").as_bytes())
}

/// Windows takes a few short names for devices, whatever their extension.
fn file_stem(name: &str) -> String {
    let stem = slug(name.strip_suffix(".ron").unwrap_or(name));
    let is_device = ["", "con", "prn", "aux", "nul", "com", "lpt"]
        .contains(&stem.trim_end_matches(|letter: char| letter.is_ascii_digit()));
    if is_device { format!("scenario-{stem}").trim_end_matches('-').to_owned() } else { stem }
}
