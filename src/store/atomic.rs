//! Writing a file so that a crash at any moment leaves either the old one or the new one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

const SCRAP_PREFIX: &str = ".saving-";

/// Where the copy before the last write is kept.
pub(super) fn earlier_copy(path: &Path) -> PathBuf {
    path.with_added_extension("bak")
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Replaces the file, and returns once that is on the disk. What it held becomes the earlier copy
/// if `keep_old`.
pub(super) fn write(path: &Path, text: &str, keep_old: bool) -> io::Result<()> {
    // Renaming would replace a link instead of what it points to, and pay no heed to these.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let old = fs::metadata(&target).ok();
    match &old {
        Some(old) if !old.is_file() => return Err(io::Error::other("it is not a file")),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::other("the file is read-only"));
        }
        _ => {}
    }
    let folder = folder_of(&target);
    fs::metadata(folder)?;
    let mut file = tempfile::Builder::new()
        .prefix(SCRAP_PREFIX)
        .make_in(folder, |scrap| File::create_new(scrap))?;
    file.as_file_mut().write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    if keep_old && old.is_some() {
        let earlier = earlier_copy(path);
        remove(&earlier)?;
        // Not every file system has links.
        fs::hard_link(&target, &earlier).or_else(|_| fs::copy(&target, &earlier).map(drop))?;
    }
    file.persist(&target)?;
    if cfg!(unix) { File::open(folder)?.sync_all() } else { Ok(()) }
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
        if entry.file_name().to_string_lossy().starts_with(SCRAP_PREFIX)
            && age().is_some_and(|age| age > LONGEST_WRITE)
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// The file to lock for `path`, since a lock on a file that is then replaced locks nothing.
pub(super) fn lock_file(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    folder_of(path).join(format!(".{name}.lock"))
}
