//! Loading, listing, naming and deleting saves.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use jiff::Timestamp;

use super::folders::Folders;
use super::format::{HEAD_BYTES, summary_in};
use super::user_file::{self, UserFile, WriteError, shown};
use super::{Label, MOST_BYTES, Playable, Played, Save, Summary, decode, encode};
use crate::content::{Diagnostics, Source, clean_line, ron_files};
use crate::session::Lineage;

/// Why a save cannot be opened. The file has not been changed.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{faults}{}", earlier.as_deref().map(how_to_load).unwrap_or_default())]
pub struct BadSave {
    pub faults: Diagnostics,
    /// The copy before its last write, if that opens.
    pub earlier: Option<PathBuf>,
}

fn how_to_load(earlier: &Path) -> String {
    format!("\nThe previous copy is whole: monster-hunt load \"{}\"", shown(earlier))
}

/// Why a save was not written. Whatever was there before is whole.
#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("{} already holds {holds}", shown(path))]
    Taken { path: PathBuf, holds: String },
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("this is an ironman campaign, so its autosave is its only save")]
    Ironman,
    #[error("a save needs a name")]
    NoName,
    #[error("saving is off, since there is no home folder; set MONSTER_HUNT_HOME to turn it on")]
    NoFolder,
    #[error("even without its history, this game is over the {} MB limit", MOST_BYTES >> 20)]
    TooLarge,
    #[error("the game could not be put into RON: {0}")]
    Ron(#[from] ron::Error),
}

/// What to do if the file holds anything but an earlier point of the same game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overwrite {
    /// Leave it, and answer [`SaveError::Taken`].
    Ask,
    Yes,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    pub path: PathBuf,
    /// The oldest history was left out, to keep within the limit.
    pub trimmed: bool,
}

#[derive(Clone, Debug)]
pub struct Listed {
    pub path: PathBuf,
    /// Only the head of the file has been read, so it may yet fail to [`load`].
    pub summary: Result<Summary, Diagnostics>,
}

pub fn load(path: &Path) -> Result<Save, BadSave> {
    read(path).map_err(|faults| {
        let earlier = Some(user_file::earlier_copy(path)).filter(|earlier| read(earlier).is_ok());
        BadSave { faults, earlier }
    })
}

fn read(path: &Path) -> Result<Save, Diagnostics> {
    decode(&Source::read(path, MOST_BYTES)?)
}

/// Whether the file sets out to be a save, however it goes on.
pub fn is_a_save(path: &Path) -> bool {
    path.is_file() && head_of(path).is_some_and(|head| head.trim_start().starts_with("Save("))
}

fn read_head(path: &Path) -> Option<Summary> {
    summary_in(&head_of(path)?)
}

fn head_of(path: &Path) -> Option<String> {
    let mut bytes = Vec::new();
    File::open(path).ok()?.take(HEAD_BYTES as u64).read_to_end(&mut bytes).ok()?;
    Some(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

fn summary_of(path: &Path) -> Result<Summary, Diagnostics> {
    let from_the_whole = |Save { name, played }| Summary {
        saved: modified(path),
        ..Summary::of(&played, Label::Named(&name))
    };
    read_head(path).map_or_else(|| read(path).map(from_the_whole), Ok)
}

fn modified(path: &Path) -> Timestamp {
    let modified = fs::metadata(path).and_then(|file| file.modified()).ok();
    modified.and_then(|time| time.try_into().ok()).unwrap_or_default()
}

/// The player's saves, newest first.
pub fn list(folders: &Folders) -> Vec<Listed> {
    let paths = folders.saves().into_iter().flat_map(|folder| ron_files(&folder));
    let mut saves: Vec<_> = paths.map(|path| Listed { summary: summary_of(&path), path }).collect();
    saves.sort_by_cached_key(|save| {
        Reverse(save.summary.as_ref().map_or_else(|_| modified(&save.path), |it| it.saved))
    });
    saves
}

/// The newest save of a game that has not since been finished, from a [`list`]. If the newest save
/// of all is damaged it is that, so that its earlier copy is offered.
pub fn to_continue(saves: &[Listed]) -> Option<&Listed> {
    let summaries = || saves.iter().filter_map(|save| save.summary.as_ref().ok());
    saves.iter().find(|save| match &save.summary {
        Ok(it) => {
            !summaries().any(|end| end.game == it.game && end.finished && end.saved >= it.saved)
        }
        Err(_) => save.path == saves[0].path,
    })
}

/// Deletes a save and its earlier copy.
pub fn delete(path: &Path) -> io::Result<()> {
    fs::remove_file(path)?;
    user_file::remove(&user_file::earlier_copy(path))
}

/// Lower-case letters and digits joined by hyphens, which every file system takes as a plain name.
pub(super) fn slug(name: &str) -> String {
    const LONGEST: usize = 40;
    let name = name.to_lowercase();
    let words = name.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).join("-").chars().take(LONGEST).collect()
}

/// The file in the saves folder that has this name, or else the one that would be given it.
pub fn path_for(folders: &Folders, name: &str) -> Result<PathBuf, SaveError> {
    let folder = folders.saves().ok_or(SaveError::NoFolder)?;
    let name: String = clean_line(name).chars().take(Summary::LONGEST_NAME).collect();
    if name.trim().is_empty() {
        return Err(SaveError::NoName);
    }
    let is_named = |save: &Listed| {
        let same = |it: &Summary| it.name.trim().to_lowercase() == name.trim().to_lowercase();
        save.summary.as_ref().is_ok_and(|it| !it.autosave && same(it))
    };
    if let Some(save) = list(folders).into_iter().find(is_named) {
        return Ok(save.path);
    }
    // The prefix keeps a name such as `CON` from meaning a device, or `auto` an autosave.
    Ok(UserFile::numbered(folder, format!("save-{}", slug(&name))).path().into())
}

/// `stem.ron`, `stem-2.ron`, and so on.
pub(super) fn numbered(folder: PathBuf, stem: String) -> impl Iterator<Item = PathBuf> {
    (1_u32..).map(move |number| match number {
        1 => folder.join(format!("{stem}.ron")),
        _ => folder.join(format!("{stem}-{number}.ron")),
    })
}

/// Saves in the player's folder under any name at all.
pub fn save_named(
    folders: &Folders,
    name: &str,
    played: impl Into<Played>,
    overwrite: Overwrite,
) -> Result<Written, SaveError> {
    save(&path_for(folders, name)?, name, unless_ironman(played.into())?, overwrite)
}

/// Saves to the very path that the player gave.
pub fn save_to(
    path: &Path,
    played: impl Into<Played>,
    overwrite: Overwrite,
) -> Result<Written, SaveError> {
    rescue_to(path, unless_ironman(played.into())?, overwrite)
}

/// As [`save_to`], for a game whose autosave has failed. Even an ironman campaign may do this.
pub fn rescue_to(path: &Path, played: Played, overwrite: Overwrite) -> Result<Written, SaveError> {
    // A folder that is not there is more likely mistyped than wanted.
    fs::metadata(user_file::folder_of(path)).map_err(WriteError::at(path))?;
    save(path, &path.file_stem().unwrap_or_default().to_string_lossy(), played, overwrite)
}

fn unless_ironman(played: Played) -> Result<Played, SaveError> {
    if played.is_ironman() { Err(SaveError::Ironman) } else { Ok(played) }
}

fn save(
    path: &Path,
    name: &str,
    played: Played,
    overwrite: Overwrite,
) -> Result<Written, SaveError> {
    let is_occupied = fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0);
    let there = is_occupied.then(|| read(path).ok()).flatten();
    if is_occupied
        && overwrite == Overwrite::Ask
        && let Some(holds) = what_would_be_lost(there.as_ref(), played.lineage())
    {
        return Err(SaveError::Taken { path: path.into(), holds });
    }
    // A damaged file does not push out a good earlier copy.
    let keep_old = there.is_some() || !user_file::earlier_copy(path).exists();
    write(&mut UserFile::replacing(path), played, Label::Named(name), keep_old)
}

/// What a file holds, unless this game was played on from that.
fn what_would_be_lost(there: Option<&Save>, ours: &Lineage) -> Option<String> {
    let Some(Save { name, played }) = there else {
        return Some("something that does not open as a save".into());
    };
    match played.lineage() {
        theirs if ours.descends_from(theirs) => None,
        theirs if theirs.descends_from(ours) => Some("a later point of this game".into()),
        theirs if theirs.game() == ours.game() => Some("this game, played another way".into()),
        _ => Some(format!("another game, \"{name}\"")),
    }
}

pub(super) fn write(
    file: &mut UserFile,
    played: Played,
    label: Label,
    keep_old: bool,
) -> Result<Written, SaveError> {
    let encoded = encode(played, label, MOST_BYTES)?;
    if keep_old { file.write_keeping_copy(&encoded.text) } else { file.write(&encoded.text) }?;
    Ok(Written { path: file.path().to_owned(), trimmed: encoded.trimmed })
}
