//! What the host's screens need of a server, which lies in a layer above them.

use std::net::SocketAddr;

use super::battle::HostedScreen;
use crate::engine::model::SideId;
use crate::session::Host;
use crate::store::folders::Folders;
use crate::store::hosting::Code;

/// A server that guests are playing through.
pub trait Hosting: Send {
    fn invitations(&self) -> Vec<Invitation>;

    /// Of its key, as `ssh` shows it.
    fn fingerprint(&self) -> &str;

    /// What has gone wrong with saving since this was last asked.
    fn trouble(&self) -> Option<String>;

    /// Returns once the game is on the disk.
    fn save(&self) -> Result<(), String>;

    /// What to tell a host who stops, once the game is saved.
    fn advice(&self) -> String;

    /// Sends the guests away.
    fn stop(&mut self);
}

/// How one guest comes in.
pub struct Invitation {
    pub side: SideId,
    pub code: Code,
    /// A command for each of this machine's addresses.
    pub lines: Vec<String>,
}

/// A battle that the set-up screen wants hosted.
pub struct HostRequest {
    pub host: Host,
    /// The side that is played at this machine.
    pub own: SideId,
    /// Nothing, for the usual port of every address.
    pub listen: Option<SocketAddr>,
}

/// Starts a server, and gives the host's screen.
pub type StartHosting = fn(&Folders, HostRequest) -> Result<HostedScreen, String>;

/// Reads an address to listen on.
///
/// ```
/// # use monster_hunt::tui::read_address;
/// assert_eq!(read_address("localhost:2222"), Ok(([127, 0, 0, 1], 2222).into()));
/// assert!(read_address("2222").is_err());
/// ```
pub fn read_address(text: &str) -> Result<SocketAddr, String> {
    let address = text.replace("localhost:", "127.0.0.1:").parse();
    address.map_err(|_| "give an address and a port, as in 0.0.0.0:2222 or [::1]:2222".to_owned())
}
