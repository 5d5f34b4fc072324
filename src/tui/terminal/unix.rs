//! Input, signals and job control on Unix.

use std::io::{self, stdin};
use std::sync::mpsc::Sender;
use std::thread;

use nix::sys::signal::{self, SigSet, Signal};
use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{Errno, retry_on_intr};
use rustix::termios::tcgetpgrp;
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGWINCH};
use signal_hook::iterator::Signals;

use super::event_loop::{BACKGROUND_CHECK, Event, JobControl};
use crate::tui::InputParser;

/// For this thread, and all that it starts from now on.
pub fn block_signals() -> io::Result<()> {
    // SIGTSTP is blocked and waited for, since a handler could not be taken off again to suspend.
    // The other two would stop a game in the background while it was trying to end.
    Ok((Signal::SIGTSTP | Signal::SIGTTIN | Signal::SIGTTOU).thread_block()?)
}

/// Starts the threads that send input and signals as events.
pub fn watch(events: &Sender<Event>) -> io::Result<()> {
    let mut signals = Signals::new([SIGTERM, SIGINT, SIGHUP, SIGQUIT, SIGCONT, SIGWINCH])?;
    let [suspensions, others, input] = [(); 3].map(|()| events.clone());
    thread::Builder::new().name("suspend".into()).spawn(move || {
        let stop = SigSet::from(Signal::SIGTSTP);
        while stop.wait().is_ok() && suspensions.send(Event::Control(JobControl::Suspend)).is_ok() {
        }
    })?;
    thread::Builder::new().name("signals".into()).spawn(move || {
        signals.forever().try_for_each(|signal| {
            others.send(match signal {
                SIGCONT => Event::Control(JobControl::Resume),
                SIGWINCH => Event::Resize,
                _ => Event::End,
            })
        })
    })?;
    thread::Builder::new().name("input".into()).spawn(move || {
        read_input(&input);
        input.send(Event::End)
    })?;
    Ok(())
}

/// Returns when the terminal closes.
fn read_input(events: &Sender<Event>) -> Option<()> {
    let (terminal, mut parser, mut bytes) = (stdin(), InputParser::default(), [0; 4096]);
    loop {
        let limit = InputParser::ESC_WAIT.try_into().ok().filter(|_| parser.holds_esc());
        let mut watched = [PollFd::new(&terminal, PollFlags::IN)];
        retry_on_intr(|| poll(&mut watched, limit.as_ref())).ok()?;
        let inputs = if parser.holds_esc() && !watched[0].revents().contains(PollFlags::IN) {
            Vec::from_iter(parser.take_esc())
        } else {
            match rustix::io::read(&terminal, &mut bytes) {
                Ok(count @ 1..) => parser.feed(&bytes[..count]),
                Err(Errno::INTR | Errno::AGAIN) => continue,
                // The terminal is still there, but what is typed is for the shell.
                Err(Errno::IO) if tcgetpgrp(&terminal).is_ok() => {
                    thread::sleep(BACKGROUND_CHECK);
                    continue;
                }
                _ => return None,
            }
        };
        inputs.into_iter().try_for_each(|input| events.send(Event::Input(input)).ok())?;
    }
}

pub fn is_in_background() -> bool {
    tcgetpgrp(stdin()).is_ok_and(|group| group != rustix::process::getpgrp())
}

/// Does what Ctrl-Z would do outside raw mode, so that a script which started the game stops too.
pub fn request_suspend() {
    let _ = rustix::process::kill_current_process_group(rustix::process::Signal::TSTP);
}

/// Stops the program until it is continued. With no shell to continue it, the system does nothing.
pub fn suspend() -> io::Result<()> {
    let stop = SigSet::from(Signal::SIGTSTP);
    signal::raise(Signal::SIGTSTP)?;
    stop.thread_unblock()?;
    Ok(stop.thread_block()?)
}
