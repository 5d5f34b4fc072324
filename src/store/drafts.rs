//! Drafts: the editor's unsaved work, kept beside its file in case the program ends.
//!
//! The draft of `x.ron` is `x.ron.draft`, or `x.ron.2.draft` and so on if that is taken. An editor
//! locks the one that it owns, and touches no other.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::documents::DocumentFile;
use super::user_file::{Lock, UserFile, WriteError, folder_of};
use crate::content::{self, ScenarioFile};

/// A draft that this program owns.
#[derive(Debug)]
struct DraftFile {
    file: UserFile,
    _lock: Lock,
}

/// The work in a draft that no running editor owns.
#[derive(Debug)]
pub struct Unsaved {
    pub scenario: ScenarioFile,
    /// The scenario's file has changed since this work was begun on it.
    pub is_stale: bool,
    draft: DraftFile,
}

/// Keeps one editor's draft up to date, from any thread.
#[derive(Clone, Default)]
pub struct DraftKeeper(Arc<Mutex<Keeping>>);

#[derive(Default)]
struct Keeping {
    draft: Option<DraftFile>,
    is_closed: bool,
}

/// The scenario file that a draft belongs to.
pub(super) fn scenario_of(draft: &Path) -> Option<PathBuf> {
    let numbered =
        draft.extension().filter(|&it| it == "draft").map(|_| draft.with_extension(""))?;
    let has_number =
        numbered.extension().is_some_and(|it| it.to_string_lossy().parse::<u8>().is_ok());
    Some(if has_number { numbered.with_extension("") } else { numbered })
}

pub(super) fn drafts_of(scenario: &Path) -> Vec<PathBuf> {
    let is_its = |draft: &PathBuf| {
        scenario_of(draft).is_some_and(|owner| owner.file_name() == scenario.file_name())
    };
    content::paths_in(folder_of(scenario)).filter(is_its).collect()
}

/// A draft's first line, which tells what the file held when the work was begun.
fn header(document: &DocumentFile) -> String {
    format!("// Unsaved work on a file with the checksum {:x}\n", document.checksum())
}

impl Unsaved {
    /// The newest of the document's drafts. Any that hold only what is `saved` are removed.
    pub(super) fn find(document: &DocumentFile, saved: &ScenarioFile) -> Option<Self> {
        let mut paths = drafts_of(document.path());
        paths.sort_by_cached_key(|path| fs::metadata(path).and_then(|it| it.modified()).ok());
        paths.iter().rev().find_map(|path| {
            let lock = Lock::try_take(path).ok()??;
            let (file, source) = UserFile::read(path, content::MOST_BYTES).ok()?;
            let (source, draft) = (source?, DraftFile { file, _lock: lock });
            let is_stale =
                document.path().exists() && !source.text().starts_with(&header(document));
            let included = saved.included.clone();
            let unsaved = Self {
                scenario: ScenarioFile { included, ..source.parse().ok()? },
                is_stale,
                draft,
            };
            if unsaved.scenario == *saved {
                unsaved.discard();
                return None;
            }
            Some(unsaved)
        })
    }

    pub(crate) fn discard(mut self) {
        // One that stays is only offered again.
        _ = self.draft.file.remove();
    }
}

impl DraftKeeper {
    /// Takes over the draft, and gives its work.
    pub fn adopt(&self, unsaved: Unsaved) -> ScenarioFile {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).draft = Some(unsaved.draft);
        unsaved.scenario
    }

    /// Writes the draft, or removes it if there is no unsaved `work`. After the last update it is
    /// free for another editor, and any update that was still on its way is ignored.
    pub fn update(
        &self,
        document: &DocumentFile,
        work: Option<&ScenarioFile>,
        is_last: bool,
    ) -> Result<(), WriteError> {
        let mut keeping = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let outcome = if keeping.is_closed { Ok(()) } else { keeping.store(document, work) };
        if is_last {
            *keeping = Keeping { draft: None, is_closed: true };
        }
        outcome
    }
}

impl Keeping {
    fn store(
        &mut self,
        document: &DocumentFile,
        work: Option<&ScenarioFile>,
    ) -> Result<(), WriteError> {
        // After "save as", or a change by someone else, the old draft is no longer the one to use.
        let is_obsolete = |draft: &mut DraftFile| {
            let owner = scenario_of(draft.file.path()).unwrap_or_default();
            work.is_none()
                || owner.file_name() != document.path().file_name()
                || !draft.file.is_unchanged()
        };
        if let Some(mut old) = self.draft.take_if(is_obsolete) {
            _ = old.file.remove();
        }
        let Some(work) = work else { return Ok(()) };
        let draft = self.draft.take().map_or_else(|| DraftFile::claim(document.path()), Ok)?;
        self.draft.insert(draft).file.write(&(header(document) + &work.to_ron()))
    }
}

impl DraftFile {
    /// The first name for a draft of this file that is free.
    fn claim(scenario: &Path) -> Result<Self, WriteError> {
        let others = (2..=u8::MAX).map(|number| format!("{number}.draft"));
        for extension in ["draft".to_owned()].into_iter().chain(others) {
            let path = scenario.with_added_extension(extension);
            let lock = Lock::try_take(&path).map_err(WriteError::at(&path))?;
            if let Some(lock) = lock.filter(|_| !path.exists()) {
                return Ok(Self { file: UserFile::new(path).private(), _lock: lock });
            }
        }
        Err(WriteError::at(scenario)(std::io::Error::other("it has too many drafts")))
    }
}
