//! Scenario files as the editor opens and writes them, and the drafts kept of unsaved work.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::folders::Folders;
use super::saves::{numbered, slug};
use super::user_file::{self, UserFile};
use crate::content::{self, Draft, Faults, Source};

const DRAFT_EXTENSION: &str = "draft";

/// The file behind a scenario in the editor.
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    path: PathBuf,
    /// What it held when it was last read or written. Nothing, if there was no such file.
    text: Option<String>,
    has_comments: bool,
    /// The program chose its path, so the author has yet to name it.
    is_nameless: bool,
}

/// A scenario that is ready to edit.
pub struct Opened {
    /// Nothing, if there is no folder to save in.
    pub document: Option<Document>,
    pub draft: Draft,
    /// Work that was unsaved when the editor last closed.
    pub unsaved: Option<Draft>,
}

/// Why a scenario was not written. The file is as it was.
#[derive(Debug, thiserror::Error)]
pub enum NotWritten {
    #[error("It has no file yet.")]
    Nameless,
    #[error("{0} has comments, which the editor would drop, so it is left as it is.")]
    HasComments(String),
    #[error("{0} has changed since it was opened, so it is left as it is.")]
    Changed(String),
    #[error("{0} is there already.")]
    Exists(String),
    #[error("{0} could not be written: {1}.")]
    Failed(String, io::Error),
}

fn read(path: &Path) -> Result<Option<Source>, Faults> {
    path.exists().then(|| Source::read(path, content::MOST_BYTES)).transpose()
}

impl Opened {
    /// A file that is not there yet opens as a blank scenario. One with faults of meaning opens
    /// too, but one that cannot be read whole does not.
    pub fn file(path: &Path) -> Result<Self, Faults> {
        let source = read(path)?;
        let draft = source.as_ref().map(Source::parse).transpose()?.unwrap_or_else(Draft::blank);
        // Marks inside strings are written out again, so any more than those begin comments.
        let marks = |text: &str| text.matches("//").count() + text.matches("/*").count();
        let text = source.map(|source| source.text().to_owned());
        let has_comments = text.as_deref().is_some_and(|text| marks(text) > marks(&draft.to_ron()));
        let document = Document { path: path.to_owned(), text, has_comments, is_nameless: false };
        let unsaved =
            read(&document.draft_path()).ok().flatten().and_then(|source| source.parse().ok());
        Ok(Self {
            document: Some(document),
            unsaved: unsaved.filter(|unsaved| *unsaved != draft),
            draft,
        })
    }

    /// A scenario that will go into the player's own folder.
    pub fn fresh(folders: &Folders, draft: Draft) -> Self {
        let document = folders.scenarios().and_then(|folder| {
            let mut documents = numbered(folder, "untitled".into()).map(|path| Document {
                path,
                text: None,
                has_comments: false,
                is_nameless: true,
            });
            documents.find(|document| !document.path.exists() && !document.draft_path().exists())
        });
        Self { document, draft, unsaved: None }
    }
}

/// The player's own scenario files in order of name, with those that exist only as drafts.
pub fn own_scenarios(folders: &Folders) -> Vec<PathBuf> {
    let entries = folders
        .scenarios()
        .and_then(|folder| fs::read_dir(folder).ok())
        .into_iter()
        .flatten()
        .flatten();
    let has = |path: &Path, extension: &str| {
        path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
    };
    let files = entries
        .map(|entry| entry.path())
        .map(|path| if has(&path, DRAFT_EXTENSION) { path.with_extension("") } else { path });
    let mut files: Vec<_> = files.filter(|path| has(path, "ron")).collect();
    files.sort();
    files.dedup();
    files
}

impl Document {
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn file_name(&self) -> String {
        content::clean_line(&self.path.file_name().unwrap_or_default().to_string_lossy())
    }

    fn draft_path(&self) -> PathBuf {
        self.path.with_added_extension(DRAFT_EXTENSION)
    }

    /// Writes over the file only if that loses nothing which the editor did not show.
    pub fn save(&self, draft: &Draft) -> Result<Self, NotWritten> {
        if self.is_nameless {
            return Err(NotWritten::Nameless);
        } else if self.has_comments {
            return Err(NotWritten::HasComments(self.file_name()));
        }
        match read(&self.path) {
            Ok(now) if now.as_ref().is_none_or(|now| Some(now.text()) == self.text.as_deref()) => {
                self.write(self.path.clone(), draft)
            }
            _ => Err(NotWritten::Changed(self.file_name())),
        }
    }

    /// Writes a new file in the same folder. The name is only a name, and never a path.
    pub fn save_as(&self, name: &str, draft: &Draft) -> Result<Self, NotWritten> {
        let path = user_file::folder_of(&self.path).join(format!("{}.ron", file_stem(name)));
        if path.exists() {
            return Err(NotWritten::Exists(Self { path, ..self.clone() }.file_name()));
        }
        self.write(path, draft)
    }

    fn write(&self, path: PathBuf, draft: &Draft) -> Result<Self, NotWritten> {
        let text = draft.to_ron();
        let written = write_in_folder(&path, &text);
        let document = Self { path, text: Some(text), has_comments: false, is_nameless: false };
        written.map_err(|error| NotWritten::Failed(document.file_name(), error))?;
        self.forget_unsaved();
        Ok(document)
    }

    /// Keeps unsaved work beside the file, to be offered when that is next opened.
    pub fn keep_unsaved(&self, draft: &Draft) -> Result<(), NotWritten> {
        write_in_folder(&self.draft_path(), &draft.to_ron())
            .map_err(|error| NotWritten::Failed(format!("A draft of {}", self.file_name()), error))
    }

    pub fn forget_unsaved(&self) {
        // One that stays is only offered again.
        _ = user_file::remove(&self.draft_path());
    }
}

fn write_in_folder(path: &Path, text: &str) -> io::Result<()> {
    UserFile::replacing(path).write(text).map_err(io::Error::other)
}

/// Windows takes a few short names for devices, whatever their extension.
fn file_stem(name: &str) -> String {
    let stem = slug(name.strip_suffix(".ron").unwrap_or(name));
    let is_device = ["", "con", "prn", "aux", "nul", "com", "lpt"]
        .contains(&stem.trim_end_matches(|letter: char| letter.is_ascii_digit()));
    if is_device { format!("scenario-{stem}").trim_end_matches('-').to_owned() } else { stem }
}
