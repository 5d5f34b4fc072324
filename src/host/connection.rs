//! One SSH connection: the one thing that it may ask for, and its bytes both ways.

use std::collections::HashMap;
use std::future::pending;
use std::pin::pin;
use std::sync::Arc;

use ratatui::layout::Size;
use russh::keys::PrivateKey;
use russh::server::{Config, Msg, start_stream};
use russh::{Channel, ChannelMsg, ChannelReadHalf, ChannelWriteHalf, MethodKind, SshId};
use tokio::net::TcpStream;
use tokio::sync::{Mutex, mpsc, oneshot, watch};
use tokio::time::{sleep, timeout};

use super::guest::{self, Guest, Mode, Request, Sent};
use super::limits;
use super::requests::RequestHandler;
use super::saver::Saver;
use super::throttle::Throttled;
use crate::session::{Member, PlaceId, Room};
use crate::store::hosting::Code;
use crate::text::Style;
use crate::tui::{InputParser, Received};

/// The variables of a guest's that are heeded. Each says something of its colours.
const VARIABLES: [&str; 3] = ["COLORTERM", "NO_COLOR", "TERM_PROGRAM"];
const ONLY_THE_GAME: &str = "\
This is a game of Monster Hunt, and has no shell. Leave out the command for the full screen, or \
give text or json for line mode.\r\n";

/// All that connections share.
pub struct Shared {
    config: Arc<Config>,
    room: Room,
    saver: Arc<Saver>,
    guests: Vec<Arc<GuestPlace>>,
}

/// One guest's place in the room, and the code that gives it.
pub struct GuestPlace {
    place: PlaceId,
    code: Code,
    /// It changes with each connection that takes the place.
    newest: watch::Sender<()>,
    /// Held while the guest plays, so that one has only one thread however often they come back.
    guest: Mutex<Guest>,
}

impl Shared {
    pub fn new(key: PrivateKey, room: &Room, saver: &Arc<Saver>) -> Arc<Self> {
        let mut config = Config::default();
        config.server_id = SshId::Standard("SSH-2.0-MonsterHunt".into());
        config.keys = vec![key];
        config.methods = [MethodKind::None][..].into();
        config.max_auth_attempts = limits::LOGIN_ATTEMPTS;
        config.max_channels = 1;
        config.window_size = limits::QUEUED_INPUT;
        config.channel_buffer_size = 4;
        config.event_buffer_size = limits::QUEUED_OUTPUT / guest::LARGEST_WRITE - 2;
        config.inactivity_timeout = Some(limits::STALL);
        config.keepalive_interval = Some(limits::STALL / 3);
        let invited = |(place, code): (PlaceId, Code)| {
            Arc::new(GuestPlace {
                place,
                code,
                newest: watch::Sender::new(()),
                guest: Mutex::default(),
            })
        };
        let guests = saver.codes.iter().cloned().map(invited).collect();
        Arc::new(Self { config: config.into(), room: room.clone(), saver: saver.clone(), guests })
    }

    /// It is compared with every code, whichever it is.
    pub fn invited_by(&self, code: &str) -> Option<Arc<GuestPlace>> {
        self.guests.iter().fold(None, |found, it| it.code.is(code).then_some(it).or(found)).cloned()
    }

    /// Returns when the connection should be closed.
    pub async fn serve(self: Arc<Self>, stream: TcpStream, pushed_out: oneshot::Receiver<()>) {
        _ = stream.set_nodelay(true);
        let (reader, writer) = stream.into_split();
        let stream = tokio::io::join(Throttled::new(reader), writer);
        let (opened, channel) = oneshot::channel();
        let handler = RequestHandler::new(Arc::clone(&self), opened);
        let session = async { start_stream(self.config.clone(), stream, handler).await?.1.await };
        let visit = async {
            let (invited, request, input, output) = tokio::select! {
                login = timeout(limits::LOGIN, log_in(channel)) => login.ok()??,
                _ = pushed_out => return None,
            };
            let farewell = async {
                let status = match request {
                    Some(request) => self.seat(&invited, request, input, &output).await?,
                    None => output.extended_data_bytes(1, ONLY_THE_GAME).await.ok().map(|()| 2)?,
                };
                timeout(limits::FAREWELL, close(&output, status)).await.ok()?.ok()
            };
            farewell.await?;
            sleep(limits::FAREWELL).await;
            Some(())
        };
        tokio::select! {
            _ = session => {}
            _ = visit => {}
        }
    }

    /// Plays until the guest leaves or is sent away, and gives the exit status.
    async fn seat(
        &self,
        invited: &GuestPlace,
        request: Request,
        input: ChannelReadHalf,
        output: &ChannelWriteHalf<Msg>,
    ) -> Option<u32> {
        let seated = Seated(self.room.join(invited.place));
        invited.newest.send_replace(());
        let mut newest = invited.newest.subscribe();
        let replaced = async {
            _ = newest.changed().await;
            sleep(limits::FAREWELL).await;
        };
        let play = async {
            let guest = invited.guest.lock().await;
            let (typed, sent) = guest.serve(&seated.0, request, &self.saver).ok()?;
            tokio::select! {
                () = pass_input(input, typed) => None,
                status = pass_output(sent, output) => status,
            }
        };
        tokio::select! {
            status = play => status,
            () = replaced => None,
        }
    }
}

/// Gives the place up however the connection ends.
struct Seated(Member);

impl Drop for Seated {
    fn drop(&mut self) {
        self.0.leave();
    }
}

type Login = (Arc<GuestPlace>, Option<Request>, ChannelReadHalf, ChannelWriteHalf<Msg>);

/// Waits for a guest to say what they want. There is no request if it is not the game.
async fn log_in(opened: oneshot::Receiver<(Arc<GuestPlace>, Channel<Msg>)>) -> Option<Login> {
    let (invited, channel) = opened.await.ok()?;
    let (mut input, output) = channel.split();
    let (mut window, mut variables) = (None, HashMap::new());
    let command = loop {
        match input.wait().await? {
            ChannelMsg::RequestPty { term, col_width, row_height, .. } => {
                window = Some(window_of(col_width, row_height));
                variables.insert("TERM".to_owned(), term);
            }
            ChannelMsg::SetEnv { variable_name, variable_value, .. }
                if VARIABLES.contains(&variable_name.as_str()) =>
            {
                variables.insert(variable_name, variable_value);
            }
            ChannelMsg::RequestShell { .. } => break Vec::new(),
            ChannelMsg::Exec { command, .. } => break command,
            _ => {}
        }
    };
    let is_dumb = variables.get("TERM").is_some_and(|term| term == "dumb");
    let mode = match (&command.trim_ascii().to_ascii_lowercase()[..], window) {
        (b"", Some(size)) if !is_dumb => Some(Mode::Screen(size)),
        (b"" | b"text", _) => Some(Mode::Lines(Style::Plain)),
        (b"json", _) => Some(Mode::Lines(Style::Json)),
        _ => None,
    };
    let request = mode.map(|mode| Request { mode, has_terminal: window.is_some(), variables });
    Some((invited, request, input, output))
}

/// A terminal that does not know its size reports 0.
fn window_of(columns: u32, rows: u32) -> Size {
    let within = |asked: u32, unknown: u16, most: u16| match asked {
        0 => unknown,
        _ => asked.min(most.into()) as u16,
    };
    Size::new(within(columns, 80, limits::WINDOW.width), within(rows, 24, limits::WINDOW.height))
}

/// Returns when the guest closes the channel. The end of their input only closes `typed`.
async fn pass_input(mut input: ChannelReadHalf, typed: mpsc::Sender<Received>) {
    let (mut typed, mut may_be_esc) = (Some(typed), false);
    loop {
        let mut silence = pin!(async move {
            if may_be_esc { sleep(InputParser::ESC_WAIT).await } else { pending().await }
        });
        let received = tokio::select! {
            biased;
            message = input.wait() => match message {
                Some(ChannelMsg::Data { data }) => Received::Bytes(data.into()),
                Some(ChannelMsg::WindowChange { col_width, row_height, .. }) => {
                    Received::Resize(window_of(col_width, row_height))
                }
                Some(ChannelMsg::Eof) => {
                    typed = None;
                    continue;
                }
                Some(ChannelMsg::Close) | None => return,
                Some(_) => continue,
            },
            () = &mut silence => Received::Silence,
        };
        may_be_esc = match &received {
            Received::Bytes(bytes) => bytes.ends_with(b"\x1b"),
            Received::Resize(_) => may_be_esc,
            Received::Silence => false,
        };
        if let Some(typed) = &typed {
            _ = typed.send(received).await;
        }
    }
}

/// Gives the exit status, unless the guest stops reading or their thread fails.
async fn pass_output(
    mut sent: mpsc::Receiver<Sent>,
    output: &ChannelWriteHalf<Msg>,
) -> Option<u32> {
    loop {
        let written = match sent.recv().await? {
            Sent::Output(bytes) => timeout(limits::STALL, output.data_bytes(bytes)).await,
            Sent::Aside(bytes) => {
                timeout(limits::STALL, output.extended_data_bytes(1, bytes)).await
            }
            Sent::Exit(status) => return Some(status),
        };
        written.ok()?.ok()?;
    }
}

async fn close(output: &ChannelWriteHalf<Msg>, status: u32) -> Result<(), russh::Error> {
    output.exit_status(status).await?;
    output.eof().await?;
    output.close().await
}
