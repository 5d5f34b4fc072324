//! The real terminal, and the loop that runs screens in it.

mod events;
mod guard;
mod painter;
mod reduce;

use std::io::{self, IsTerminal, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use ratatui::layout::Size;
use termprofile::{DetectorSettings, TermProfile};

use self::events::Event;
use self::guard::Guard;
pub(super) use self::painter::Painter;
use super::app::App;
use super::input::Input;
use super::keys;
use super::screen::Screen;
use crate::store::folders::Folders;

/// A flood of input is still answered with a frame this often.
const LONGEST_BURST: Duration = Duration::from_millis(30);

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
    let app = App::new(folders, screens, profile, window_size()?);
    let guard = Guard::enter()?;
    let mut console =
        Console { app, guard, painter: Painter::default(), sender, events, panic: None };

    // A report printed now would vanish with the alternate screen, so it waits until that is left.
    let (usual_hook, reports) = (panic::take_hook(), console.sender.clone());
    panic::set_hook(Box::new(move |info| drop(reports.send(Event::Panic(events::describe(info))))));
    let _ = panic::catch_unwind(AssertUnwindSafe(|| console.run()));
    while panic::catch_unwind(AssertUnwindSafe(|| console.app.quit())).is_err() {}
    panic::set_hook(usual_hook);

    let Console { app, guard, events, panic, .. } = console;
    drop(guard);
    if let Some(report) = panic.or_else(|| events.try_iter().find_map(Event::into_panic)) {
        let _ = writeln!(
            io::stderr(),
            "{report}\nAny game in progress can be continued with: monster-hunt load"
        );
        panic::resume_unwind(Box::new(report));
    }
    app.warning().map_or(Ok(()), |warning| Err(TerminalError::NotSaved(warning.into())))
}

fn window_size() -> io::Result<Size> {
    crossterm::terminal::size().map(|(width, height)| Size::new(width, height))
}

struct Console {
    app: App,
    guard: Guard,
    painter: Painter,
    sender: Sender<Event>,
    events: Receiver<Event>,
    panic: Option<String>,
}

impl Console {
    /// An error means that the terminal has gone, and there is nobody left to tell.
    fn run(&mut self) -> io::Result<()> {
        let mut output = Vec::new();
        let mut last_tick = None;
        self.app.settle();
        self.show(&mut output)?;
        events::watch_terminal(&self.sender)?;
        while !self.app.is_over() {
            for task in self.app.tasks.drain(..) {
                let sender = self.sender.clone();
                let send =
                    move |screen, message| drop(sender.send(Event::Message(screen, message)));
                std::thread::Builder::new().name("job".into()).spawn(|| task.run(send))?;
            }
            if self.app.autosave() {
                self.show(&mut output)?;
            }
            let tick = self
                .app
                .next_tick()
                .map(|delay| (*last_tick.get_or_insert_with(Instant::now), delay));
            let mut next = match tick {
                Some((last, delay)) => {
                    self.events.recv_timeout(delay.saturating_sub(last.elapsed())).ok()
                }
                None => self.events.recv().ok(),
            };
            let burst = Instant::now();
            while let Some(event) = next {
                self.handle(event)?;
                next = (burst.elapsed() < LONGEST_BURST)
                    .then(|| self.events.try_recv().ok())
                    .flatten();
            }
            match tick.filter(|_| self.app.next_tick().is_some()) {
                Some((last, delay)) if last.elapsed() >= delay => {
                    last_tick = Some(Instant::now());
                    self.app.input(Input::Tick(last.elapsed()));
                }
                Some(_) => {}
                None => last_tick = None,
            }
            self.show(&mut output)?;
        }
        Ok(())
    }

    fn handle(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Input(Input::Key(key)) if key == keys::SUSPEND => events::request_suspend(),
            Event::Input(input) => self.app.input(input),
            Event::Message(screen, message) => self.app.deliver(screen, message),
            Event::Resize => self.start_afresh()?,
            #[cfg(unix)]
            Event::Suspend => {
                self.guard.leave();
                signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
                self.handle(Event::Resume)?;
            }
            #[cfg(unix)]
            Event::Resume => {
                self.guard.enter_again()?;
                self.start_afresh()?;
            }
            Event::End => self.app.quit(),
            Event::Panic(report) => {
                self.panic.get_or_insert(report);
                self.app.quit();
            }
        }
        Ok(())
    }

    /// Forgets what the terminal shows.
    fn start_afresh(&mut self) -> io::Result<()> {
        self.app.resize(window_size()?);
        self.painter = Painter::default();
        Ok(())
    }

    /// Draws a frame, and sends what changed in one write.
    fn show(&mut self, output: &mut Vec<u8>) -> io::Result<()> {
        self.app.draw();
        output.clear();
        self.painter.paint(&mut self.app.canvas, &self.app.theme, output)?;
        let mut terminal = io::stdout().lock();
        terminal.write_all(output)?;
        terminal.flush()
    }
}
