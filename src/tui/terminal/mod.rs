//! The real terminal, and the loop that runs screens in it.
//!
//! The main thread owns the screens. Input, signals and finished jobs reach it on one channel.

mod colours;
mod event_loop;
mod guard;
mod guest;
mod own;
mod painter;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod platform;
mod reduce;

use std::backtrace::{Backtrace, BacktraceStatus};
use std::io::{self, IsTerminal, Write};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::{Arc, OnceLock, mpsc};

use self::event_loop::{Event, EventLoop, Terminal};
pub use self::guest::{GuestTerminal, Received, SERVER_THREAD, serve};
use self::own::OwnTerminal;
pub(super) use self::painter::Painter;
use super::app::App;
use super::hosting::StartHosting;
use super::screen::Screen;
use crate::store::folders::Folders;

#[derive(Debug, thiserror::Error)]
pub enum TerminalError {
    #[error(
        "the full screen needs a terminal that can move its cursor, and there is none here\n\
         Add --text to play in line mode: monster-hunt play first-contact --text"
    )]
    NoTerminal,
    #[error("the terminal could not be used: {0}")]
    Io(#[from] io::Error),
    #[error("{0}")]
    NotSaved(String),
}

/// Checks that there is a terminal. Call it, or [`run`], while the program has no other thread,
/// since one could take the signal of Ctrl-Z.
pub fn prepare() -> Result<(), TerminalError> {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    if is_dumb || !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Err(TerminalError::NoTerminal);
    }
    Ok(platform::block_signals()?)
}

/// Runs screens, the last on top, until all have closed or the program is told to end.
///
/// However it ends, each screen is first [closed](Screen::on_close) and the terminal put back.
/// A panic is then reported, and carries on.
pub fn run(
    folders: Folders,
    screens: Vec<Box<dyn Screen>>,
    start_hosting: Option<StartHosting>,
) -> Result<(), TerminalError> {
    prepare()?;
    let (sender, events) = mpsc::channel();
    platform::watch(&sender)?;
    let (has_no_home, no_autosave) = (folders.saves().is_none(), folders.no_autosave);
    let mut terminal = OwnTerminal::default();
    let mut app = App::new(folders, screens, colours::detect(), terminal.size()?);
    app.start_hosting = start_hosting;
    if has_no_home {
        app.notify("Saving is off, since there is no home folder. Set MONSTER_HUNT_HOME to one.");
    } else if no_autosave {
        app.notify("Autosave is off: nothing is kept unless you save it.");
    }
    terminal.take()?;
    let mut event_loop = EventLoop::new(&mut app, terminal, sender.clone());

    // A report printed now would vanish with the alternate screen, so it waits until that is left.
    let (usual_hook, first_panic) = (panic::take_hook(), Arc::new(OnceLock::new()));
    let report = Arc::clone(&first_panic);
    panic::set_hook(Box::new(move |info| {
        if std::thread::current().name() != Some(SERVER_THREAD) {
            report.get_or_init(|| describe(info));
            let _ = sender.send(Event::End);
        }
    }));
    // An error means that the terminal has gone, and there is nobody left to tell.
    let _ = panic::catch_unwind(AssertUnwindSafe(|| event_loop.run(&events)));
    while panic::catch_unwind(AssertUnwindSafe(|| event_loop.app.quit())).is_err() {}
    panic::set_hook(usual_hook);

    drop(event_loop);
    if let Some(report) = first_panic.get().cloned() {
        let _ = writeln!(
            io::stderr(),
            "{report}\nAny game in progress can be continued with: monster-hunt load"
        );
        panic::resume_unwind(Box::new(report));
    }
    app.warning().map_or(Ok(()), |warning| Err(TerminalError::NotSaved(warning.into())))
}

fn describe(panic: &PanicHookInfo) -> String {
    let thread = std::thread::current();
    let report = format!("thread '{}' {panic}", thread.name().unwrap_or("unnamed"));
    match Backtrace::capture() {
        trace if trace.status() == BacktraceStatus::Captured => format!("{report}\n{trace}"),
        _ => report,
    }
}
