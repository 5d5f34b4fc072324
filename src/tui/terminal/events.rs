//! Threads that sleep until something happens, and then wake the main loop.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::io;
use std::panic::PanicHookInfo;
use std::sync::mpsc::Sender;
use std::thread;

use crate::tui::app::ScreenId;
use crate::tui::input::{Input, Message};

pub enum Event {
    /// Input has left something to draw, or to wait for.
    Wake,
    Message(ScreenId, Message),
    Resize,
    #[cfg(unix)]
    Suspend,
    #[cfg(unix)]
    Resume,
    /// A signal to end, a panic, or the terminal has closed.
    End,
}

pub fn describe(panic: &PanicHookInfo) -> String {
    let trace = Backtrace::capture();
    let trace = if trace.status() == BacktraceStatus::Captured {
        format!("\n{trace}")
    } else {
        String::new()
    };
    format!("thread '{}' {panic}{trace}", thread::current().name().unwrap_or("unnamed"))
}

fn watch(
    name: &str,
    sender: &Sender<Event>,
    mut next: impl FnMut() -> Option<Event> + Send + 'static,
) -> io::Result<()> {
    let sender = sender.clone();
    let forward = move || while next().is_some_and(|event| sender.send(event).is_ok()) {};
    thread::Builder::new().name(name.into()).spawn(forward).map(drop)
}

/// Watches for the terminal closing, and has keys and the mouse answered as they are read.
pub fn watch_terminal(
    sender: &Sender<Event>,
    mut answer: impl FnMut(Input) -> Option<Event> + Send + 'static,
) -> io::Result<()> {
    let mut is_open = true;
    watch("input", sender, move || {
        while is_open {
            match crossterm::event::read() {
                // Elsewhere a signal says so, even before this thread has begun.
                Ok(crossterm::event::Event::Resize(..)) if !cfg!(unix) => {
                    return Some(Event::Resize);
                }
                Ok(event) => match Input::from_event(event).and_then(&mut answer) {
                    Some(event) => return Some(event),
                    None => continue,
                },
                Err(_) => is_open = false,
            }
            return Some(Event::End);
        }
        None
    })?;
    #[cfg(unix)]
    {
        // crossterm never returns from a closed terminal, and SIGHUP may be ignored.
        let mut hang_up = std::iter::once_with(wait_for_hang_up).flatten();
        watch("hang-up", sender, move || hang_up.next())?;
    }
    Ok(())
}

#[cfg(unix)]
fn wait_for_hang_up() -> Option<Event> {
    use rustix::event::{PollFd, PollFlags, poll};
    let stdin = io::stdin();
    let mut watched = [PollFd::new(&stdin, PollFlags::HUP)];
    rustix::io::retry_on_intr(|| poll(&mut watched, None)).ok()?;
    watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR).then_some(Event::End)
}

/// Watches for signals.
#[cfg(unix)]
pub fn watch_process(sender: &Sender<Event>) -> io::Result<()> {
    use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP, SIGWINCH};
    let wanted = [SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGTSTP, SIGCONT, SIGWINCH];
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    watch("signals", sender, move || {
        signals.forever().next().map(|signal| match signal {
            SIGTSTP => Event::Suspend,
            SIGCONT => Event::Resume,
            SIGWINCH => Event::Resize,
            _ => Event::End,
        })
    })
}

#[cfg(not(unix))]
pub fn watch_process(_: &Sender<Event>) -> io::Result<()> {
    Ok(())
}

/// Does what Ctrl-Z would do outside raw mode, so that a script which started the game stops too.
pub fn request_suspend() {
    #[cfg(unix)]
    let _ = rustix::process::kill_current_process_group(rustix::process::Signal::TSTP);
}
