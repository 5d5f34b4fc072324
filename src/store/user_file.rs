//! The one way in which a user's file is written: saves, results, settings, scenarios and drafts.
//!
//! A crash at any moment leaves the old file or the new one, whole. The file keeps its mode, its
//! encoding, its line endings and any symbolic link to it, and is not replaced if someone else has
//! changed it.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use siphasher::sip::SipHasher13;

use crate::content::{Diagnostics, Source};

const TEMPORARY_PREFIX: &str = ".saving-";

/// A file, and what this program last knew it to hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UserFile {
    path: PathBuf,
    /// Nothing, if it may be replaced whatever it holds.
    known: Option<Contents>,
    is_private: bool,
}

/// Enough of a file's bytes to notice a change, and to write again in the same style.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Contents {
    length: usize,
    hash: u64,
    /// The encoding that a byte-order mark announced.
    marked: Option<&'static Encoding>,
    has_crlf: bool,
}

/// Why a file was not written or removed. It is as it was.
#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("{} has changed since it was read, so it is left as it is", shown(.0))]
    Changed(PathBuf),
    #[error("could not save to {}: {cause}", shown(path))]
    Failed { path: PathBuf, cause: io::Error },
}

impl WriteError {
    pub(super) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Failed { path: path.to_owned(), cause }
    }
}

impl Contents {
    fn of(bytes: &[u8]) -> Self {
        let text = UTF_8.decode(bytes).0;
        Self {
            length: bytes.len(),
            hash: fingerprint(bytes),
            marked: Encoding::for_bom(bytes).map(|(encoding, _)| encoding),
            has_crlf: text.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r')),
        }
    }

    /// The text in this file's style. One that has line endings of its own keeps them.
    fn encode(self, text: &str) -> Vec<u8> {
        let needs_crlf = self.has_crlf && !text.contains('\r');
        let mut text = if needs_crlf { text.replace('\n', "\r\n") } else { text.into() };
        if self.marked.is_some() {
            text.insert(0, '\u{feff}');
        }
        match self.marked {
            Some(it) if it == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Some(it) if it == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into_bytes(),
        }
    }
}

/// A hash that is the same on every machine and in every version.
pub(super) fn fingerprint(bytes: &[u8]) -> u64 {
    SipHasher13::new().hash(bytes)
}

impl UserFile {
    /// A file that is yet to be made. Anything that is found there counts as a change.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), known: Some(Contents::default()), is_private: false }
    }

    /// The first of `stem.ron`, `stem-2.ron` and so on that is yet to be made.
    pub(crate) fn numbered(folder: PathBuf, stem: String) -> Self {
        let free = super::saves::numbered(folder, stem).find(|path| !path.exists());
        Self::new(free.unwrap_or_default())
    }

    /// Reads a file that may be written later. There is no source if there is no such file.
    pub fn read(path: &Path, most_bytes: usize) -> Result<(Self, Option<Source>), Diagnostics> {
        let name = path.display().to_string();
        let bytes = bytes_of(path, most_bytes)
            .map_err(|error| Diagnostics::of_file(&name, format!("cannot be read: {error}")))?;
        let known = Some(bytes.as_deref().map(Contents::of).unwrap_or_default());
        let source = bytes.map(|bytes| Source::decode(&name, &bytes, most_bytes)).transpose()?;
        Ok((Self { known, ..Self::new(path) }, source))
    }

    /// Whatever the file holds now, which the user has agreed to replace.
    pub fn replacing(path: impl Into<PathBuf>) -> Self {
        Self { known: None, ..Self::new(path) }
    }

    /// If this file has to be made, only its owner may read it.
    pub fn private(self) -> Self {
        Self { is_private: true, ..self }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Makes the file, and its folder, or replaces it. It returns once that is on the disk.
    pub fn write(&mut self, text: &str) -> Result<(), WriteError> {
        self.replace(text, false)
    }

    /// Like [`Self::write`], and what the file held becomes its [`earlier_copy`].
    pub fn write_keeping_copy(&mut self, text: &str) -> Result<(), WriteError> {
        self.replace(text, true)
    }

    /// Removes the file, unless someone else has changed it.
    pub fn remove(&mut self) -> Result<(), WriteError> {
        self.check_unchanged()?;
        remove(&self.path).map_err(WriteError::at(&self.path))?;
        self.known = Some(Contents::default());
        Ok(())
    }

    pub(crate) fn is_unchanged(&self) -> bool {
        self.check_unchanged().is_ok()
    }

    /// A file that has gone, or is empty, has nothing to lose.
    fn check_unchanged(&self) -> Result<(), WriteError> {
        let now = bytes_of(&self.path, self.known.map_or(0, |known| known.length));
        match now.map_err(WriteError::at(&self.path))?.filter(|bytes| !bytes.is_empty()) {
            Some(bytes) if self.known.is_some_and(|known| known != Contents::of(&bytes)) => {
                Err(WriteError::Changed(self.path.clone()))
            }
            _ => Ok(()),
        }
    }

    fn replace(&mut self, text: &str, keep_copy: bool) -> Result<(), WriteError> {
        let bytes = self.known.unwrap_or_default().encode(text);
        let target = behind_links(&self.path);
        let temporary = self.write_beside(&target, &bytes).map_err(WriteError::at(&self.path))?;
        self.check_unchanged()?;
        self.put_in_place(temporary, &target, keep_copy).map_err(WriteError::at(&self.path))?;
        self.known = Some(Contents::of(&bytes));
        Ok(())
    }

    fn write_beside(&self, target: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
        make_folder(folder_of(&self.path))?;
        let mode = fs::metadata(target).ok().map(|old| old.permissions());
        // Renaming over a file pays no heed to its mode.
        if mode.as_ref().is_some_and(fs::Permissions::readonly) {
            return Err(io::Error::other("the file is read-only"));
        }
        let (mut builder, folder) = (tempfile::Builder::new(), folder_of(target));
        builder.prefix(TEMPORARY_PREFIX);
        let mut temporary = match self.is_private {
            true => builder.tempfile_in(folder)?,
            false => builder.make_in(folder, |path| File::create_new(path))?,
        };
        let file = temporary.as_file_mut();
        if let Some(mode) = mode {
            file.set_permissions(mode)?;
        }
        file.write_all(bytes)?;
        file.sync_all()?;
        Ok(temporary)
    }

    fn put_in_place(
        &self,
        temporary: tempfile::NamedTempFile,
        target: &Path,
        keep_copy: bool,
    ) -> io::Result<()> {
        if keep_copy && fs::metadata(target).is_ok_and(|old| old.len() > 0) {
            let earlier = earlier_copy(&self.path);
            remove(&earlier)?;
            // Both keep the mode. Not every file system has links.
            fs::hard_link(target, &earlier).or_else(|_| fs::copy(target, &earlier).map(drop))?;
        }
        temporary.persist(target)?;
        if cfg!(unix) { File::open(folder_of(target))?.sync_all() } else { Ok(()) }
    }
}

/// At most one byte more than the limit, or nothing if there is no such file.
fn bytes_of(path: &Path, most_bytes: usize) -> io::Result<Option<Vec<u8>>> {
    use io::ErrorKind::{NotADirectory, NotFound};
    match fs::metadata(path) {
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => return Ok(None),
        Ok(found) if !found.is_file() => return Err(io::Error::other("it is not a file")),
        _ => {}
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(most_bytes as u64 + 1).read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}

/// Where a chain of symbolic links ends, whether or not anything is there yet.
fn behind_links(path: &Path) -> PathBuf {
    const MOST_LINKS: usize = 40;
    let next = |link: &PathBuf| Some(folder_of(link).join(fs::read_link(link).ok()?));
    std::iter::successors(Some(path.to_owned()), next).take(MOST_LINKS).last().unwrap_or_default()
}

fn make_folder(folder: &Path) -> io::Result<()> {
    match folder.ancestors().find(|above| above.is_file()) {
        Some(file) => Err(io::Error::other(format!("{} is not a folder", shown(file)))),
        None => fs::create_dir_all(behind_links(folder)),
    }
}

/// Where the copy before the last write is kept.
pub(super) fn earlier_copy(path: &Path) -> PathBuf {
    path.with_added_extension("bak")
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A path as it may be printed.
pub fn shown(path: &Path) -> String {
    path.display().to_string().replace(char::is_control, "\u{fffd}")
}

/// It is no fault if the file is not there.
pub(super) fn remove(path: &Path) -> io::Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error),
        _ => Ok(()),
    }
}

/// Clears away the half-written files of programs that were killed.
pub(super) fn sweep(folder: &Path) {
    const LONGEST_WRITE: Duration = Duration::from_secs(3600);
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().starts_with(TEMPORARY_PREFIX)
            && age().is_some_and(|age| age > LONGEST_WRITE)
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// This program's claim to a file, until it is dropped or the program ends.
#[derive(Debug)]
pub(super) struct Lock {
    path: PathBuf,
    _file: File,
}

impl Lock {
    /// Nothing, if the file is claimed already.
    pub fn try_take(path: &Path) -> io::Result<Option<Self>> {
        make_folder(folder_of(path))?;
        let path = lock_file(path);
        let file = File::create(&path)?;
        // Where a file system has no locks, saving without one beats not saving.
        let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        Ok((!is_taken).then(|| Self { path, _file: file }))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        _ = fs::remove_file(&self.path);
    }
}

/// The file to lock for `path`, since a lock on a file that is then replaced locks nothing.
pub(super) fn lock_file(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    folder_of(path).join(format!(".{name}.lock"))
}
