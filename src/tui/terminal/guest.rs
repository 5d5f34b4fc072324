//! A guest's terminal, at the far end of a connection.

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use ratatui::layout::Size;

use super::event_loop::{Event, EventLoop, Terminal};
use super::{colours, guard};
use crate::store::settings::Settings;
use crate::tui::app::App;
use crate::tui::{InputParser, Screen};

/// The name of each thread that works for guests. Its panic does not end the host's own screen.
pub const SERVER_THREAD: &str = "server";
/// Keys that come in a flood are taken so many at a time, and no faster than one in so long.
const FLOOD: (usize, Duration) = (32, Duration::from_millis(1));

/// What comes from a guest.
pub enum Received {
    Bytes(Vec<u8>),
    Resize(Size),
    /// Nothing has followed an Esc for [`InputParser::ESC_WAIT`].
    Silence,
}

pub struct GuestTerminal<I, W> {
    pub size: Size,
    /// `TERM`, and any others that tell of its colours.
    pub variables: HashMap<String, String>,
    /// It ends when the guest has gone.
    pub input: I,
    pub output: W,
}

/// Runs a screen for a guest until it closes or they go. It has none of this machine's files.
pub fn serve<I, W>(
    screen: impl Screen + 'static,
    GuestTerminal { size, variables, input, mut output }: GuestTerminal<I, W>,
    settings: &mut Settings,
) -> io::Result<()>
where
    I: Iterator<Item = Received> + Send + 'static,
    W: Write,
{
    let mut app = App::for_a_guest(screen.into(), colours::of_a_guest(&variables), size);
    app.use_settings(settings.clone());
    let ((sender, events), size) = (mpsc::channel(), Arc::new(Mutex::new(size)));
    let (keys, window) = (sender.clone(), Arc::clone(&size));
    thread::Builder::new().name(SERVER_THREAD.into()).spawn(move || {
        pass_on(input, &keys, &window);
        keys.send(Event::End)
    })?;
    guard::enter(&mut output)?;
    let ran = EventLoop::new(&mut app, Remote { size, output: &mut output }, sender).run(&events);
    app.quit();
    settings.clone_from(&app.settings);
    ran.and_then(|()| guard::leave(&mut output))
}

/// Reads no more until the screen has dealt with what came before.
fn pass_on(
    input: impl Iterator<Item = Received>,
    events: &Sender<Event>,
    window: &Mutex<Size>,
) -> Option<()> {
    let (mut parser, (at_once, gap)) = (InputParser::default(), FLOOD);
    let send = |batch: &mut dyn Iterator<Item = Event>| {
        let (receipt, dropped) = mpsc::channel();
        batch.chain([Event::Receipt(receipt)]).try_for_each(|event| events.send(event)).ok()?;
        dropped.recv().err().map(drop)
    };
    for received in input {
        let mut inputs = match received {
            Received::Bytes(bytes) => parser.feed(&bytes),
            Received::Silence => Vec::from_iter(parser.take_esc()),
            Received::Resize(size) => {
                *window.lock().unwrap_or_else(PoisonError::into_inner) = size;
                send(&mut [Event::Resize].into_iter())?;
                continue;
            }
        };
        while !inputs.is_empty() {
            let count = inputs.len().min(at_once);
            send(&mut inputs.drain(..count).map(Event::Input))?;
            thread::sleep(gap * (count as u32 - 1));
        }
    }
    Some(())
}

struct Remote<W> {
    size: Arc<Mutex<Size>>,
    output: W,
}

impl<W: Write> Terminal for Remote<W> {
    const JOB_THREAD: &str = SERVER_THREAD;

    fn size(&self) -> io::Result<Size> {
        Ok(*self.size.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.output.write_all(bytes)
    }
}
