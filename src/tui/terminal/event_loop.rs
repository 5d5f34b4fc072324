//! What each event does, and when a frame is sent.

use std::io;
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use ratatui::layout::Size;

use super::Painter;
use crate::tui::app::{App, ScreenId};
use crate::tui::input::{Input, Message};
use crate::tui::{Keys, key};

/// A flood of events is still answered with a frame this often.
const LONGEST_BURST: Duration = Duration::from_millis(30);
/// How often a game in the background looks for the terminal. No signal says that it is back.
pub const BACKGROUND_CHECK: Duration = Duration::from_millis(100);

pub enum Event {
    Input(Input),
    JobDone(ScreenId, Message),
    Resize,
    Control(JobControl),
    /// It is dropped once all that came before it has been dealt with.
    Receipt(Sender<()>),
    /// A signal to end, a panic, or the terminal has closed.
    End,
}

#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix suspends"))]
#[derive(Clone, Copy, PartialEq)]
pub enum JobControl {
    /// Ctrl-Z was pressed.
    Key,
    Suspend,
    Resume,
}

/// Where frames go: the program's own terminal, or a guest's.
pub trait Terminal {
    /// The name of the threads that run its screens' jobs.
    const JOB_THREAD: &str;

    fn size(&self) -> io::Result<Size>;

    fn send(&mut self, bytes: &[u8]) -> io::Result<()>;

    /// Takes it back from the shell if it can. Returns whether it is ours.
    fn take(&mut self) -> io::Result<bool> {
        Ok(true)
    }

    fn obey(&mut self, _: JobControl) -> io::Result<()> {
        Ok(())
    }
}

pub struct EventLoop<'a, T> {
    pub app: &'a mut App,
    terminal: T,
    /// Whether the terminal may have been drawn on, or resized, since the last frame.
    is_stale: bool,
    painter: Painter,
    sender: Sender<Event>,
    /// The time of the last tick, or when the screen began to want ticks.
    last_tick: Option<Instant>,
}

impl<'a, T: Terminal> EventLoop<'a, T> {
    pub fn new(app: &'a mut App, terminal: T, sender: Sender<Event>) -> Self {
        let (painter, last_tick) = Default::default();
        Self { app, terminal, is_stale: true, painter, sender, last_tick }
    }

    /// Runs until the last screen closes.
    pub fn run(&mut self, events: &Receiver<Event>) -> io::Result<()> {
        self.app.settle();
        while !self.app.is_over() {
            let first = match self.refresh()? {
                Some(delay) => events.recv_timeout(delay).ok(),
                None => events.recv().ok(),
            };
            let burst = Instant::now();
            for event in first.into_iter().chain(events.try_iter()) {
                self.handle(event)?;
                if burst.elapsed() > LONGEST_BURST {
                    break;
                }
            }
            if let Some((last, delay)) = self.last_tick.zip(self.app.next_tick())
                && last.elapsed() >= delay
            {
                self.last_tick = Some(Instant::now());
                self.app.input(Input::Tick(last.elapsed()));
            }
        }
        Ok(())
    }

    fn handle(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Input(Input::Key(key)) if key == key::SUSPEND => {
                self.terminal.obey(JobControl::Key)?
            }
            Event::Input(Input::Key(key))
                if key == key::REDRAW && !Keys::new(&self.app.settings).is_rebound(key) =>
            {
                self.repaint_all()?
            }
            Event::Input(input) => self.app.input(input),
            Event::JobDone(screen, message) => self.app.deliver(screen, message),
            Event::Resize => self.repaint_all()?,
            Event::Control(control) => {
                self.terminal.obey(control)?;
                self.is_stale = true;
            }
            Event::Receipt(receipt) => drop(receipt),
            Event::End => self.app.quit(),
        }
        Ok(())
    }

    /// Forgets what the terminal shows, so that the next frame is sent whole.
    fn repaint_all(&mut self) -> io::Result<()> {
        self.app.resize(self.terminal.size()?);
        self.painter = Painter::default();
        Ok(())
    }

    /// Sends a frame, and then does what can wait for that: starting jobs, and saving.
    /// Returns how long the loop may sleep, if not until the next event.
    fn refresh(&mut self) -> io::Result<Option<Duration>> {
        if !self.terminal.take()? {
            self.is_stale = true;
            return Ok(Some(BACKGROUND_CHECK));
        } else if std::mem::take(&mut self.is_stale) {
            self.repaint_all()?;
        }
        self.show()?;
        for job in self.app.jobs.drain(..) {
            let sender = self.sender.clone();
            std::thread::Builder::new().name(T::JOB_THREAD.into()).spawn(move || {
                job.run(move |screen, message| _ = sender.send(Event::JobDone(screen, message)));
            })?;
        }
        if self.app.autosave() {
            self.show()?;
        }
        let delay = self.app.next_tick();
        self.last_tick = delay.map(|_| self.last_tick.unwrap_or_else(Instant::now));
        Ok(delay.zip(self.last_tick).map(|(delay, last)| delay.saturating_sub(last.elapsed())))
    }

    /// Draws a frame, and sends what changed in one write.
    fn show(&mut self) -> io::Result<()> {
        self.app.draw();
        let mut output = std::mem::take(&mut self.app.signals).into_bytes();
        self.painter.paint(&mut self.app.canvas, &self.app.theme, &mut output)?;
        self.terminal.send(&output)
    }
}
