//! Saving after every order, on a thread of its own.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{io, thread};

use super::folders::Folders;
use super::user_file::{self, Lock, UserFile, WriteError};
use super::{BestResults, Label, MOST_BYTES, Playable, Played, SaveError, Summary, decode, saves};

/// Orders that come within this of the first make one write.
const BURST: Duration = Duration::from_millis(100);

/// Something about saving that the player should be told, once.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Notice {
    /// Play goes on, and the next order tries again.
    #[error("Autosave failed: {0}.")]
    Failed(String),
    #[error("The game is saved, but its result was not recorded: {0}.")]
    NotRecorded(String),
    #[error("To keep the save under {} MB, its replay no longer has the oldest turns.", MOST_BYTES >> 20)]
    Trimmed,
}

/// Keeps one game in a file of that game's own. Dropping it flushes it.
pub struct Autosaver {
    shared: Arc<Shared>,
    offered_revision: Option<u64>,
    is_off: bool,
    /// Wakes the thread that writes, which starts with the first offer.
    wake: Option<SyncSender<()>>,
}

struct Shared {
    /// Never held while writing, so the input thread does not wait on the disk.
    mailbox: Mutex<Mailbox>,
    writer: Mutex<Writer>,
}

#[derive(Default)]
struct Mailbox {
    unwritten: Option<Played>,
    notice: Option<Notice>,
}

struct Writer {
    folders: Folders,
    /// The file that this program alone may autosave to.
    claimed: Option<(UserFile, Lock)>,
    last_notice: Option<Notice>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Autosaver {
    pub fn new(folders: &Folders) -> Self {
        let writer = Writer { folders: folders.clone(), claimed: None, last_notice: None };
        let shared = Shared { mailbox: Mutex::default(), writer: writer.into() };
        Self {
            shared: Arc::new(shared),
            offered_revision: None,
            is_off: folders.no_autosave,
            wake: None,
        }
    }

    /// Whether the player has asked that it write nothing.
    pub const fn is_off(&self) -> bool {
        self.is_off
    }

    /// Has the game saved soon, if there is anything new to save, and returns whether there was.
    /// A loaded game has nothing new until it is played on.
    pub fn offer(&mut self, game: &dyn Playable) -> bool {
        let revision = Some(game.revision());
        if self.is_off || !game.lineage().has_been_played() || self.offered_revision == revision {
            return false;
        }
        self.offered_revision = revision;
        lock(&self.shared.mailbox).unwritten = Some(game.to_played());
        let wake = self.wake.get_or_insert_with(|| Arc::clone(&self.shared).start_writing());
        // If the channel is full, a write is due already.
        _ = wake.try_send(());
        true
    }

    /// What has gone wrong since this was last asked. No trouble is reported twice running.
    pub fn notice(&self) -> Option<Notice> {
        lock(&self.shared.mailbox).notice.take()
    }

    /// Returns once what was offered is on the disk.
    pub fn flush(&self) -> Result<(), SaveError> {
        self.shared.write()
    }

    /// The file that it has written to.
    pub fn path(&self) -> Option<PathBuf> {
        lock(&self.shared.writer).claimed.as_ref().map(|(file, _)| file.path().to_owned())
    }

    /// The results that are kept beside its saves.
    pub fn results(&self) -> BestResults {
        BestResults::load(&lock(&self.shared.writer).folders)
    }

    /// A way to flush from another thread, such as one that waits for signals.
    pub(crate) fn flusher(&self) -> impl Fn() -> Result<(), SaveError> + use<> {
        let shared = Arc::clone(&self.shared);
        move || shared.write()
    }
}

impl Drop for Autosaver {
    fn drop(&mut self) {
        _ = self.flush();
        let mut writer = lock(&self.shared.writer);
        (writer.claimed, lock(&self.shared.mailbox).unwritten) = (None, None);
    }
}

impl Shared {
    fn start_writing(self: Arc<Self>) -> SyncSender<()> {
        let (wake, woken) = mpsc::sync_channel(1);
        // The first write is not put off, so that there is a save to go back to from the start.
        let mut pause = Duration::ZERO;
        thread::spawn(move || {
            for () in woken {
                thread::sleep(std::mem::replace(&mut pause, BURST));
                // A failure has left its notice.
                _ = self.write();
            }
        });
        wake
    }

    fn write(&self) -> Result<(), SaveError> {
        let mut writer = lock(&self.writer);
        let Some(played) = lock(&self.mailbox).unwritten.take() else { return Ok(()) };
        let written = writer.write(&played);
        let mut mailbox = lock(&self.mailbox);
        let notice = match &written {
            Ok(notice) => notice.clone(),
            Err(error) => {
                // It waits for the next flush, unless something later has taken its place.
                mailbox.unwritten.get_or_insert(played);
                Some(Notice::Failed(error.to_string()))
            }
        };
        if writer.last_notice != notice {
            mailbox.notice.clone_from(&notice);
            writer.last_notice = notice;
        }
        written.map(drop)
    }
}

impl Writer {
    fn write(&mut self, played: &Played) -> Result<Option<Notice>, SaveError> {
        let folder = self.folders.saves().ok_or(SaveError::NoFolder)?;
        let (file, _) = match &mut self.claimed {
            Some(claimed) if claimed.0.is_unchanged() => claimed,
            unclaimed => {
                *unclaimed = None;
                unclaimed.insert(claim(&folder, played).map_err(WriteError::at(&folder))?)
            }
        };
        let written = saves::write(file, played.clone(), Label::Autosave, true)?;
        Ok(match BestResults::record(&self.folders, played) {
            Err(error) => Some(Notice::NotRecorded(error.to_string())),
            Ok(()) => written.trimmed.then_some(Notice::Trimmed),
        })
    }
}

/// The first of the game's autosave files that no other program is using, and that holds nothing
/// but an earlier point of this very game.
fn claim(folder: &Path, played: &Played) -> io::Result<(UserFile, Lock)> {
    user_file::sweep(folder);
    let Summary { title, game, .. } = Summary::of(played, Label::Autosave);
    let is_past = |save: super::Save| played.lineage().descends_from(save.played.lineage());
    for path in saves::numbered(folder.into(), format!("auto-{}-{game}", saves::slug(&title))) {
        let Some(lock) = Lock::try_take(&path)? else { continue };
        match UserFile::read(&path, MOST_BYTES) {
            Ok((file, source))
                if source.as_ref().is_none_or(|it| decode(it).is_ok_and(is_past)) =>
            {
                return Ok((file, lock));
            }
            Err(faults) if !path.exists() => return Err(io::Error::other(faults.to_string())),
            _ => {}
        }
    }
    Err(io::ErrorKind::AlreadyExists.into())
}
