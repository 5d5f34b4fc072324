//! A guest's thread: the battle screen or line mode, on the bytes of a connection.

use std::collections::{HashMap, VecDeque};
use std::io::{self, Read, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::{iter, thread};

use ratatui::layout::Size;
use tokio::sync::mpsc::{self, Receiver, Sender};

use super::line_editor::{LineEditor, Prompting};
use super::saver::Saver;
use crate::session::{Dismissal, Member};
use crate::store::settings::Settings;
use crate::text::{self, Style};
use crate::tui::battle::HostedScreen;
use crate::tui::{self, GuestTerminal, Received, SERVER_THREAD};

/// Output is queued in pieces of at most this many bytes.
pub const LARGEST_WRITE: usize = 16 << 10;

/// What a guest has asked for.
pub struct Request {
    pub mode: Mode,
    /// Their terminal is in raw mode, and leaves it to us to echo and to end lines.
    pub has_terminal: bool,
    pub variables: HashMap<String, String>,
}

#[derive(Clone, Copy)]
pub enum Mode {
    Screen(Size),
    Lines(Style),
}

/// What a guest's thread hands to the connection.
pub enum Sent {
    Output(Vec<u8>),
    /// For standard error.
    Aside(Vec<u8>),
    Exit(u32),
}

/// What is kept of a guest from one connection to the next.
#[derive(Default)]
pub struct Guest {
    settings: Arc<Mutex<Settings>>,
}

impl Guest {
    /// Starts the thread, and gives the two ends that the connection holds.
    pub fn serve(
        &self,
        member: &Member,
        request: Request,
        saver: &Arc<Saver>,
    ) -> io::Result<(Sender<Received>, Receiver<Sent>)> {
        let ((typed, mut received), (sender, sent)) = (mpsc::channel(1), mpsc::channel(1));
        let (member, saver, settings) = (member.clone(), saver.clone(), self.settings.clone());
        let Request { mode, has_terminal, variables } = request;
        let input = iter::from_fn(move || received.blocking_recv());
        let stream = |to| Stream { sender: sender.clone(), to, adds_returns: has_terminal };
        let (output, mut asides) = (stream(Sent::Output), stream(Sent::Aside));
        thread::Builder::new().name(SERVER_THREAD.into()).spawn(move || {
            // An error means that the guest has gone.
            _ = match mode {
                _ if member.dismissal().is_some() => Ok(()),
                Mode::Screen(size) => {
                    let output = Stream { adds_returns: false, ..output };
                    let mut settings = settings.lock().unwrap_or_else(PoisonError::into_inner);
                    let terminal = GuestTerminal { size, variables, input, output };
                    tui::serve(HostedScreen::for_a_guest(member.clone()), terminal, &mut settings)
                }
                Mode::Lines(style) if has_terminal => {
                    let prompt = if style == Style::Json { "" } else { "> " };
                    let editor = LineEditor::new(output, prompt);
                    let input = Typed::new(input, Some(editor.clone()));
                    let mut output = saver.saving_before(editor.clone());
                    let mut asides = Prompting(editor);
                    // The empty write takes the prompt away.
                    text::attend(&member, style, input, &mut output, &mut asides)
                        .and_then(|()| asides.write(&[]).map(drop))
                }
                Mode::Lines(style) => {
                    let mut output = saver.saving_before(output);
                    text::attend(&member, style, Typed::new(input, None), &mut output, &mut asides)
                }
            };
            let why = member.dismissal().unwrap_or(Dismissal::Left);
            if why != Dismissal::Left || matches!(mode, Mode::Screen(_)) {
                _ = writeln!(asides, "{why}");
            }
            _ = sender.blocking_send(Sent::Exit((why != Dismissal::Left).into()));
        })?;
        Ok((typed, sent))
    }
}

/// One of a guest's two outputs. A write waits until there is room.
#[derive(Clone)]
struct Stream {
    sender: Sender<Sent>,
    to: fn(Vec<u8>) -> Sent,
    /// Whether a line ends in a return as well.
    adds_returns: bool,
}

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let piece = &bytes[..bytes.len().min(LARGEST_WRITE)];
        let sent = match self.adds_returns {
            true => piece.split(|&it| it == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..]),
            false => piece.to_vec(),
        };
        self.sender.blocking_send((self.to)(sent)).map_err(|_| io::ErrorKind::BrokenPipe)?;
        Ok(piece.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A guest's input, for line mode.
struct Typed<I> {
    input: I,
    editor: Option<LineEditor<Stream>>,
    ready: VecDeque<u8>,
}

impl<I> Typed<I> {
    const fn new(input: I, editor: Option<LineEditor<Stream>>) -> Self {
        Self { input, editor, ready: VecDeque::new() }
    }
}

impl<I: Iterator<Item = Received>> Read for Typed<I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.ready.is_empty() {
            match (self.input.next(), &self.editor) {
                (Some(Received::Bytes(keys)), Some(it)) => self.ready.extend(it.press(&keys)?),
                (Some(Received::Bytes(bytes)), None) => self.ready.extend(bytes),
                (Some(_), _) => {}
                (None, _) => break,
            }
        }
        self.ready.read(buffer)
    }
}
