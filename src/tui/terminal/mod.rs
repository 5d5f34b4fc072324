//! The real terminal, and the loop that runs screens in it.

mod console;
mod events;
mod guard;
mod painter;
mod reduce;

use std::io::{self, IsTerminal, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use termprofile::{DetectorSettings, TermProfile};

use self::console::{Console, Rest, window_size};
use self::events::Event;
use self::guard::Guard;
pub(super) use self::painter::Painter;
use super::app::App;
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

/// Runs screens, the last on top, until all have closed or the program is told to end.
///
/// However it ends, each screen is first [closed](Screen::on_close) and the terminal put back.
/// A panic is then reported, and carries on.
pub fn run(folders: Folders, screens: Vec<Box<dyn Screen>>) -> Result<(), TerminalError> {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    if is_dumb || !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Err(TerminalError::NoTerminal);
    }
    let (sender, events) = mpsc::channel();
    events::watch_process(&sender)?;
    let profile =
        TermProfile::detect(&io::stdout(), DetectorSettings::new().enable_tmux_info(false));
    let has_no_home = folders.saves().is_none();
    let mut app = App::new(folders, screens, profile, window_size()?);
    if has_no_home {
        app.notify("Saving is off, since there is no home folder. Set MONSTER_HUNT_HOME to one.");
    }
    let guard = Guard::enter()?;
    let console = Shared::new(Console::new(app, guard, sender.clone()));

    // A report printed now would vanish with the alternate screen, so it waits until that is left.
    let (usual_hook, first_panic) = (panic::take_hook(), Arc::new(OnceLock::new()));
    let (report, alarm) = (Arc::clone(&first_panic), sender.clone());
    panic::set_hook(Box::new(move |info| {
        report.get_or_init(|| events::describe(info));
        let _ = alarm.send(Event::End);
    }));
    let _ = panic::catch_unwind(AssertUnwindSafe(|| attend(&console, &sender, &events)));
    let Some(Console { mut app, guard, .. }) = console.take() else { return Ok(()) };
    while panic::catch_unwind(AssertUnwindSafe(|| app.quit())).is_err() {}
    panic::set_hook(usual_hook);

    drop(guard);
    if let Some(report) = first_panic.get().cloned() {
        let _ = writeln!(
            io::stderr(),
            "{report}\nAny game in progress can be continued with: monster-hunt load"
        );
        panic::resume_unwind(Box::new(report));
    }
    app.warning().map_or(Ok(()), |warning| Err(TerminalError::NotSaved(warning.into())))
}

/// Sees to signals, jobs and the clock until the last screen closes.
/// An error means that the terminal has gone, and there is nobody left to tell.
fn attend(console: &Shared, sender: &Sender<Event>, events: &Receiver<Event>) -> io::Result<()> {
    let catch_up = |first: Option<Event>| {
        let waiting = first.into_iter().chain(events.try_iter());
        console.with(|console| console.catch_up(waiting)).unwrap_or(Ok(Rest::Over))
    };
    let mut rest = catch_up(None)?;
    // Waking this thread would take longer than most keys do, so the one that reads them answers.
    let answerer = console.clone();
    events::watch_terminal(sender, move |input| answerer.with(|console| console.answer(input))?)?;
    loop {
        rest = catch_up(match rest {
            Rest::Over => return Ok(()),
            Rest::For(delay) => events.recv_timeout(delay).ok(),
            Rest::UntilWoken => events.recv().ok(),
        })?;
    }
}

/// The console, for one thread at a time, until it is taken away.
#[derive(Clone)]
struct Shared(Arc<Mutex<Option<Console>>>);

impl Shared {
    fn new(console: Console) -> Self {
        Self(Arc::new(Mutex::new(Some(console))))
    }

    /// Nothing, once a thread has panicked with it.
    fn with<T>(&self, work: impl FnOnce(&mut Console) -> T) -> Option<T> {
        self.0.lock().ok()?.as_mut().map(work)
    }

    /// Even after a panic, since there may be a game to save.
    fn take(&self) -> Option<Console> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take()
    }
}
