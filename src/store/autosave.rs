//! Saving after every order, on a thread of its own.

use std::fs::{self, File, TryLockError};
use std::path::PathBuf;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{fmt, io, thread};

use super::folders::Folders;
use super::user_file::{self, UserFile, WriteError};
use super::{BestResults, Label, MOST_BYTES, Playable, Played, SaveError, saves};
use crate::session::GameId;

/// Orders that come within this of the first make one write.
const BURST: Duration = Duration::from_millis(100);

/// Something about saving that the player should be told, once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// Play goes on, and the next order tries again.
    Failed(String),
    Trimmed,
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Failed(cause) => write!(f, "Autosave failed: {cause}."),
            Self::Trimmed => write!(
                f,
                "To keep the save under {} MB, its replay no longer has the oldest turns.",
                MOST_BYTES >> 20
            ),
        }
    }
}

/// Keeps each game that it is offered in a file of that game's own. Dropping it flushes it.
pub struct Autosaver {
    shared: Arc<Shared>,
    offered: Option<(GameId, u64)>,
}

/// Flushes an [`Autosaver`] from another thread, such as one that waits for signals.
#[derive(Clone)]
pub struct Flusher(Arc<Shared>);

struct Shared {
    /// Never held while writing, so the input thread does not wait on the disk.
    tray: Mutex<Tray>,
    has_work: Condvar,
    writer: Mutex<Writer>,
}

#[derive(Default)]
struct Tray {
    /// The latest of each game.
    games: Vec<Played>,
    is_fresh: bool,
    is_closed: bool,
    notice: Option<Notice>,
}

struct Writer {
    folders: Folders,
    slots: Vec<Slot>,
    last_notice: Option<Notice>,
}

/// A file that this program alone may autosave to.
struct Slot {
    game: GameId,
    path: PathBuf,
    _lock: File,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn id_of(played: &Played) -> GameId {
    played.lineage().game()
}

impl Autosaver {
    pub fn new(folders: &Folders) -> Self {
        let writer = Writer { folders: folders.clone(), slots: Vec::new(), last_notice: None };
        let shared =
            Shared { tray: Mutex::default(), has_work: Condvar::new(), writer: writer.into() };
        Self { shared: Arc::new(shared), offered: None }
    }

    /// Has the game saved soon, if it has changed since it was last offered. It does not wait.
    pub fn offer<G: Playable + Clone + Into<Played>>(&mut self, game: &G) {
        let id = game.lineage().game();
        match self.offered.replace((id, game.revision())) {
            before if before == self.offered => return,
            Some(_) => {}
            None => {
                let shared = Arc::clone(&self.shared);
                thread::spawn(move || shared.work());
            }
        }
        let played = game.clone().into();
        let mut tray = lock(&self.shared.tray);
        tray.games.retain(|waiting| id_of(waiting) != id);
        tray.games.push(played);
        if !std::mem::replace(&mut tray.is_fresh, true) {
            self.shared.has_work.notify_one();
        }
    }

    /// What has gone wrong since this was last asked. No trouble is reported twice running.
    pub fn notice(&self) -> Option<Notice> {
        lock(&self.shared.tray).notice.take()
    }

    /// Returns once all that was offered is on the disk.
    pub fn flush(&self) -> Result<(), SaveError> {
        self.shared.write_all()
    }

    pub fn flusher(&self) -> Flusher {
        Flusher(Arc::clone(&self.shared))
    }
}

impl Drop for Autosaver {
    fn drop(&mut self) {
        let _ = self.flush();
        lock(&self.shared.tray).is_closed = true;
        lock(&self.shared.writer).slots.clear();
        self.shared.has_work.notify_one();
    }
}

impl Flusher {
    pub fn flush(&self) -> Result<(), SaveError> {
        self.0.write_all()
    }
}

impl Shared {
    fn work(&self) {
        // The first write is not put off, so that there is a save to go back to from the start.
        let mut pause = Duration::ZERO;
        loop {
            let is_idle = |tray: &mut Tray| !tray.is_fresh && !tray.is_closed;
            if !self.has_work.wait_while(lock(&self.tray), is_idle).is_ok_and(|it| !it.is_closed) {
                return;
            }
            thread::sleep(std::mem::replace(&mut pause, BURST));
            // A failure has left its notice.
            let _ = self.write_all();
        }
    }

    fn write_all(&self) -> Result<(), SaveError> {
        let mut writer = lock(&self.writer);
        let games = match &mut *lock(&self.tray) {
            Tray { is_closed: true, .. } => Vec::new(),
            Tray { games, is_fresh, .. } => {
                *is_fresh = false;
                std::mem::take(games)
            }
        };
        let mut all_written = Ok(());
        for played in games {
            let written = writer.write(&played);
            let notice = match &written {
                Ok(notice) => notice.clone(),
                Err(error) => Some(Notice::Failed(error.to_string())),
            };
            let mut tray = lock(&self.tray);
            if writer.last_notice != notice {
                tray.notice.clone_from(&notice);
                writer.last_notice = notice;
            }
            if let Err(error) = written {
                // It waits for the next flush, unless something later has taken its place.
                if tray.games.iter().all(|later| id_of(later) != id_of(&played)) {
                    tray.games.push(played);
                }
                all_written = Err(error);
            }
        }
        all_written
    }
}

impl Writer {
    fn write(&mut self, played: &Played) -> Result<Option<Notice>, SaveError> {
        let folder = self.folders.saves().ok_or(SaveError::NoFolder)?;
        user_file::make_folder(&folder).map_err(WriteError::at(&folder))?;
        let path = match self.slots.iter().find(|slot| slot.game == id_of(played)) {
            Some(slot) => slot.path.clone(),
            None => {
                user_file::sweep(&folder);
                let slot = Slot::claim(folder.clone(), played).map_err(WriteError::at(&folder))?;
                self.slots.push_mut(slot).path.clone()
            }
        };
        let written =
            saves::write(&mut UserFile::replacing(path), played.clone(), Label::Autosave, true)?;
        let result = played.result().map(|best| BestResults::record(&self.folders, best));
        Ok(match result {
            Some(Err(error)) => Some(Notice::Failed(format!("{error}; the game itself is saved"))),
            _ => written.trimmed.then_some(Notice::Trimmed),
        })
    }
}

impl Slot {
    /// The first of the game's autosave files that no other program is using, and that holds
    /// nothing but an earlier point of this very game.
    fn claim(folder: PathBuf, played: &Played) -> io::Result<Self> {
        let (game, lineage) = (id_of(played), played.lineage());
        let stem = format!("auto-{}-{game}", saves::slug(&played.progress().title));
        for path in saves::numbered(folder, stem) {
            let file = File::create(user_file::lock_file(&path))?;
            // Where a file system has no locks, saving without one beats not saving.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                continue;
            }
            let slot = Self { game, path, _lock: file };
            let is_past = |save: super::Save| lineage.descends_from(save.played.lineage());
            if !slot.path.exists() || saves::read(&slot.path).is_ok_and(is_past) {
                return Ok(slot);
            }
        }
        Err(io::ErrorKind::AlreadyExists.into())
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let _ = fs::remove_file(user_file::lock_file(&self.path));
    }
}
