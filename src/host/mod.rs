//! The SSH server through which guests play. `docs/hosting.md` is its manual.
//!
//! One thread runs every connection. Each guest who is let in gets a thread that runs the usual
//! battle screen or line mode on a [`Member`] of the game's [`Room`], and that can reach nothing
//! else.

mod addresses;
mod connection;
mod guest;
pub mod limits;
mod line_editor;
mod listener;
mod requests;
mod saver;
mod throttle;

use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

use russh::keys::ssh_key::LineEnding;
use russh::keys::ssh_key::private::Ed25519Keypair;
use russh::keys::{HashAlg, PrivateKey};

pub use self::addresses::lines_to_paste;
pub use self::line_editor::LineEditor;
use self::listener::Listener;
use self::saver::Saver;
use crate::engine::model::SideId;
use crate::session::{Host, Member, PlaceId, Room};
use crate::store::folders::Folders;
use crate::store::hosting::{self, Code, Invitations, SecretError};
use crate::tui::battle::HostedScreen;
use crate::tui::{HostRequest, Hosting, Invitation};

/// Why a game cannot be hosted.
#[derive(Debug, thiserror::Error)]
pub enum HostError {
    #[error("cannot listen on {address}: {cause}; choose another address or port")]
    Listen { address: String, cause: io::Error },
    #[error(transparent)]
    Secret(#[from] SecretError),
    #[error("{file} is not a key ({cause}); delete it to have a new one made")]
    BadKey { file: String, cause: russh::keys::ssh_key::Error },
    #[error("the server could not be started: {0}")]
    Start(#[from] io::Error),
}

/// A game that is open to its guests, until this is stopped or dropped.
pub struct Server {
    room: Room,
    saver: Arc<Saver>,
    /// The place of whoever plays at this machine.
    own: Option<PlaceId>,
    listener: Option<Listener>,
    address: SocketAddr,
    fingerprint: String,
}

impl Server {
    /// Every person but the one on the `own` side is a guest. A game that has been hosted from here
    /// before keeps its codes, and its address unless another is given.
    pub fn open(
        folders: &Folders,
        host: Host,
        own: Option<SideId>,
        listen: Option<SocketAddr>,
    ) -> Result<Self, HostError> {
        let earlier = Invitations::load(folders, host.game())?.unwrap_or_default();
        let room = Room::with_chat(host, earlier.chat);
        let code_for = |side| earlier.codes.iter().find(|it| it.0 == side).map(|it| it.1.clone());
        let (own, guests): (Vec<_>, Vec<_>) =
            room.places().into_iter().partition(|(_, person)| Some(person.side) == own);
        let codes: Vec<_> = (guests.into_iter())
            .map(|(place, guest)| (place, code_for(guest.side).unwrap_or_else(Code::fresh)))
            .collect();

        let (key, listen) = (host_key(folders)?, listen.or(earlier.listen));
        let socket = listener::bind(listen)?;
        let address = socket.local_addr()?;
        let saver = Saver::start(folders, &room, listen.map(|_| address), codes)?;
        let fingerprint = key.fingerprint(HashAlg::Sha256).to_string();
        let own = own.first().map(|&(place, _)| place);
        let mut server = Self { room, saver, own, listener: None, address, fingerprint };
        server.listener = Some(Listener::start(socket, key, &server.room, &server.saver)?);
        Ok(server)
    }

    pub const fn room(&self) -> &Room {
        &self.room
    }

    pub const fn port(&self) -> u16 {
        self.address.port()
    }

    /// Seats whoever plays at this machine, unless it only referees.
    pub fn join(&self) -> Option<Member> {
        self.own.map(|place| self.room.join(place))
    }

    /// The autosave, once it has been written.
    pub fn save_path(&self) -> Option<PathBuf> {
        self.saver.path()
    }

    /// Gives the [advice](Hosting::advice), even when the server has gone.
    pub fn adviser(&self) -> impl Fn() -> String + use<> {
        let saver = Arc::clone(&self.saver);
        move || saver.advice()
    }

    /// Output that tells of nothing until it is on the disk.
    pub fn saving_before<W: Write>(&self, output: W) -> impl Write + use<W> {
        self.saver.saving_before(output)
    }
}

impl Hosting for Server {
    fn invitations(&self) -> Vec<Invitation> {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        let own: Vec<_> = interfaces.iter().map(if_addrs::Interface::ip).collect();
        let invitation = |(side, code): (SideId, Code)| Invitation {
            side,
            lines: lines_to_paste(self.address, &own, &code),
            code,
        };
        self.saver.invitations().codes.into_iter().map(invitation).collect()
    }

    fn fingerprint(&self) -> &str {
        &self.fingerprint
    }

    fn trouble(&self) -> Option<String> {
        self.saver.trouble()
    }

    fn save(&self) -> Result<(), String> {
        self.saver.flush().map_err(|fault| format!("The game was not saved: {fault}."))
    }

    fn advice(&self) -> String {
        self.saver.advice()
    }

    fn stop(&mut self) {
        self.room.close();
        if let Some(listener) = self.listener.take() {
            listener.stop();
            // A failure has left its notice.
            _ = self.saver.flush();
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.stop();
        _ = self.save();
    }
}

/// Hosts a battle from the set-up screen.
pub fn from_the_menus(folders: &Folders, request: HostRequest) -> Result<HostedScreen, String> {
    let HostRequest { host, own, listen } = request;
    let server = Server::open(folders, host, Some(own), listen).map_err(|it| it.to_string())?;
    let member = server.join().ok_or("nobody is seated at this machine")?;
    Ok(HostedScreen::for_the_host(member, Box::new(server)))
}

fn host_key(folders: &Folders) -> Result<PrivateKey, HostError> {
    let fresh = PrivateKey::from(Ed25519Keypair::from_seed(&rand::random()));
    let text = fresh.to_openssh(LineEnding::LF).map_err(io::Error::other)?;
    let Some(kept) = hosting::host_key(folders, &text)? else { return Ok(fresh) };
    PrivateKey::from_openssh(kept.text())
        .map_err(|cause| HostError::BadKey { file: kept.name().to_owned(), cause })
}
