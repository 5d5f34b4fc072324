//! Keeps a hosted game on the disk, whoever changes it, with its invitations apart from it.

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::session::{Chat, GameId, PlaceId, Room};
use crate::store::folders::Folders;
use crate::store::hosting::{Code, Invitations, SecretError};
use crate::store::{Autosaver, SaveError, shown};

pub struct Saver {
    folders: Folders,
    room: Room,
    listen: Option<SocketAddr>,
    pub codes: Vec<(PlaceId, Code)>,
    kept: Mutex<Kept>,
}

/// A rematch is another game, with files of its own.
struct Kept {
    game: GameId,
    autosaver: Autosaver,
    /// The chat as it was last written, beside the invitations.
    chat: Chat,
    fault: Option<SecretError>,
}

impl Saver {
    pub fn start(
        folders: &Folders,
        room: &Room,
        listen: Option<SocketAddr>,
        codes: Vec<(PlaceId, Code)>,
    ) -> Result<Arc<Self>, SecretError> {
        let autosaver = Autosaver::new(folders);
        let kept = Kept { game: room.game(), autosaver, chat: room.chat(), fault: None };
        let (folders, kept) = (folders.clone(), Mutex::new(kept));
        let saver = Arc::new(Self { folders, room: room.clone(), listen, codes, kept });
        saver.save_invitations()?;
        // A failure has left its notice.
        _ = saver.flush();
        let watcher = Arc::clone(&saver);
        room.watch(move || drop(watcher.offer()));
        Ok(saver)
    }

    /// By the sides that the guests have now.
    pub fn invitations(&self) -> Invitations {
        let codes = self.codes.iter().map(|(place, code)| (self.room.side(*place), code.clone()));
        Invitations { listen: self.listen, codes: codes.collect(), chat: self.room.chat() }
    }

    fn save_invitations(&self) -> Result<(), SecretError> {
        self.invitations().save(&self.folders, self.room.game())
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Has the game saved soon, and any new chat at once.
    fn offer(&self) -> MutexGuard<'_, Kept> {
        let mut kept = self.kept();
        let seat = self.room.to_save();
        let (game, chat) = (seat.lineage().game(), self.room.chat());
        let is_a_rematch = game != kept.game;
        if is_a_rematch {
            (kept.game, kept.autosaver) = (game, Autosaver::new(&self.folders));
        }
        if is_a_rematch || chat != kept.chat {
            (kept.chat, kept.fault) = (chat, self.save_invitations().err());
        }
        kept.autosaver.offer(&seat);
        kept
    }

    /// Returns once the game is on the disk. Nobody else waits for that.
    pub fn flush(&self) -> Result<(), SaveError> {
        let flush = self.offer().autosaver.flusher();
        flush()
    }

    pub fn path(&self) -> Option<PathBuf> {
        self.kept().autosaver.path()
    }

    /// How to go on with this very game, since others may be unfinished too.
    pub fn advice(&self) -> String {
        let path = self.path().unwrap_or_default();
        match (self.room.to_save().view().outcome(), path.file_name()) {
            (Some(_), _) => "The battle is over.".to_owned(),
            (None, None) => "The game is not saved.".to_owned(),
            (None, Some(name)) => format!(
                "The game is saved. To go on with the same invitations, run:\nmonster-hunt host {}",
                shown(name.as_ref())
            ),
        }
    }

    /// What has gone wrong since this was last asked. It names the host's files, so it is not for
    /// guests.
    pub fn trouble(&self) -> Option<String> {
        let mut kept = self.kept();
        let fault = kept
            .fault
            .take()
            .map(|it| format!("The invitations and the chat were not kept: {it}."));
        fault.or_else(|| kept.autosaver.notice().map(|notice| notice.to_string()))
    }

    pub fn saving_before<W: Write>(self: &Arc<Self>, output: W) -> SavingFirst<W> {
        SavingFirst(Arc::clone(self), output)
    }
}

/// Output that saves the game before each write, so that no order that was answered is lost.
pub struct SavingFirst<W>(Arc<Saver>, W);

impl<W: Write> Write for SavingFirst<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        _ = self.0.flush();
        self.1.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.1.flush()
    }
}
