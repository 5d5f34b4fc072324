//! Which of a connection's requests are granted.
//!
//! russh refuses whatever a [`Handler`] does not grant: passwords, keys, forwarding and the agent.

use std::sync::Arc;

use russh::server::{Auth, ChannelOpenHandle, Handler, Msg, Response, Session};
use russh::{Channel, ChannelId, MethodKind, Pty};
use tokio::sync::oneshot;

use super::connection::{GuestPlace, Shared};

const NOT_INVITED: &str = "\
That is not an invitation to this game of Monster Hunt. Copy the host's line again, with all of \
the code before the @. There is no password.";

type Result<T> = std::result::Result<T, russh::Error>;

/// What it grants reaches the connection as messages on the channel.
pub struct RequestHandler {
    shared: Arc<Shared>,
    invited: Option<Arc<GuestPlace>>,
    opened: Option<oneshot::Sender<(Arc<GuestPlace>, Channel<Msg>)>>,
}

impl RequestHandler {
    pub fn new(
        shared: Arc<Shared>,
        opened: oneshot::Sender<(Arc<GuestPlace>, Channel<Msg>)>,
    ) -> Self {
        Self { shared, invited: None, opened: Some(opened) }
    }
}

/// A client that is offered no other way in asks its user for a password.
fn refuse(offering: MethodKind) -> Auth {
    Auth::Reject { proceed_with_methods: Some([offering][..].into()), partial_success: false }
}

impl Handler for RequestHandler {
    type Error = russh::Error;

    /// The invitation is the user's name.
    async fn auth_none(&mut self, user: &str) -> Result<Auth> {
        self.invited = self.shared.invited_by(user);
        Ok(if self.invited.is_some() {
            Auth::Accept
        } else {
            refuse(MethodKind::KeyboardInteractive)
        })
    }

    /// It asks nothing and lets nobody in. It is how a wrong invitation is told what is wrong.
    async fn auth_keyboard_interactive<'a>(
        &'a mut self,
        _: &str,
        _: &str,
        response: Option<Response<'a>>,
    ) -> Result<Auth> {
        let (name, prompts) = Default::default();
        Ok(match response {
            None => Auth::Partial { name, instructions: NOT_INVITED.into(), prompts },
            Some(_) => refuse(MethodKind::None),
        })
    }

    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<()> {
        if let Some((invited, opened)) = self.invited.clone().zip(self.opened.take()) {
            reply.accept().await;
            _ = opened.send((invited, channel));
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        _: u32,
        _: u32,
        _: u32,
        _: u32,
        _: &[(Pty, u32)],
        session: &mut Session,
    ) -> Result<()> {
        session.channel_success(channel)
    }

    async fn env_request(
        &mut self,
        channel: ChannelId,
        _: &str,
        _: &str,
        session: &mut Session,
    ) -> Result<()> {
        session.channel_success(channel)
    }

    async fn shell_request(&mut self, channel: ChannelId, session: &mut Session) -> Result<()> {
        session.channel_success(channel)
    }

    async fn exec_request(&mut self, to: ChannelId, _: &[u8], session: &mut Session) -> Result<()> {
        session.channel_success(to)
    }

    async fn subsystem_request(&mut self, to: ChannelId, _: &str, it: &mut Session) -> Result<()> {
        it.channel_failure(to)
    }

    async fn x11_request(
        &mut self,
        channel: ChannelId,
        _: bool,
        _: &str,
        _: &str,
        _: u32,
        session: &mut Session,
    ) -> Result<()> {
        session.channel_failure(channel)
    }
}
