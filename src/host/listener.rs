//! The socket, and the thread that takes its connections.

use std::collections::VecDeque;
use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use itertools::Itertools;
use russh::keys::PrivateKey;
use socket2::{Domain, Socket, Type};
use tokio::sync::oneshot;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use super::connection::Shared;
use super::saver::Saver;
use super::{HostError, limits};
use crate::session::Room;
use crate::tui::SERVER_THREAD;

const USUAL_PORT: u16 = 2222;

/// Without an address it is the usual port of every one, by IPv6 too if the machine has that.
pub fn bind(address: Option<SocketAddr>) -> Result<TcpListener, HostError> {
    let bound = match address {
        Some(address) => bind_to(address),
        None => bind_to((Ipv6Addr::UNSPECIFIED, USUAL_PORT).into())
            .or_else(|_| bind_to((Ipv4Addr::UNSPECIFIED, USUAL_PORT).into())),
    };
    let address = address.map_or(format!("port {USUAL_PORT}"), |it| it.to_string());
    bound.map_err(|cause| HostError::Listen { address, cause })
}

fn bind_to(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // So that a host can start again at once. On Windows it would let two share the port.
    socket.set_reuse_address(cfg!(unix))?;
    socket.set_send_buffer_size(limits::QUEUED_OUTPUT)?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    socket.listen(limits::STRANGERS as i32)?;
    Ok(socket.into())
}

pub struct Listener {
    running: oneshot::Sender<()>,
    thread: JoinHandle<()>,
}

impl Listener {
    pub fn start(
        socket: TcpListener,
        key: PrivateKey,
        room: &Room,
        saver: &Arc<Saver>,
    ) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let socket = runtime.block_on(async { tokio::net::TcpListener::from_std(socket) })?;
        let (shared, (running, stopped)) = (Shared::new(key, room, saver), oneshot::channel());
        let thread = thread::Builder::new().name(SERVER_THREAD.into());
        let thread = thread.spawn(move || runtime.block_on(accept(socket, shared, stopped)))?;
        Ok(Self { running, thread })
    }

    /// Returns once the guests have gone, or have had their time to.
    pub fn stop(self) {
        drop(self.running);
        _ = self.thread.join();
    }
}

async fn accept(
    socket: tokio::net::TcpListener,
    shared: Arc<Shared>,
    mut stopped: oneshot::Receiver<()>,
) {
    let (mut connections, mut strangers) = (JoinSet::new(), Strangers::default());
    loop {
        tokio::select! {
            accepted = socket.accept() => {
                match accepted {
                    Ok((stream, from)) => {
                        let pushed_out = strangers.add(from.ip());
                        connections.spawn(Arc::clone(&shared).serve(stream, pushed_out));
                    }
                    // The program may have all the files open that it is allowed.
                    Err(_) => strangers.push_one_out(),
                }
                sleep(limits::CONNECTION_GAP).await;
            }
            Some(_) = connections.join_next() => {}
            _ = &mut stopped => break,
        }
    }
    drop((socket, strangers));
    _ = timeout(limits::FAREWELL, async { while connections.join_next().await.is_some() {} }).await;
}

/// The connections that have yet to start playing, oldest first. Each lasts while its sender does.
#[derive(Default)]
struct Strangers(VecDeque<(IpAddr, oneshot::Sender<()>)>);

impl Strangers {
    /// The connection drops the receiver once it is playing.
    fn add(&mut self, from: IpAddr) -> oneshot::Receiver<()> {
        self.0.retain(|(_, sender)| !sender.is_closed());
        if self.0.len() >= limits::STRANGERS {
            self.push_one_out();
        }
        let (sender, receiver) = oneshot::channel();
        self.0.push_back((from, sender));
        receiver
    }

    fn push_one_out(&mut self) {
        let counts = self.0.iter().counts_by(|(from, _)| *from);
        let most = counts.values().max();
        let oldest = self.0.iter().position(|(from, _)| counts.get(from) == most);
        oldest.and_then(|place| self.0.remove(place));
    }
}
