//! What each event does, and when a frame is sent.

use std::io::{self, Write};
use std::sync::mpsc::{Receiver, Sender};
use std::time::{Duration, Instant};

use ratatui::layout::Size;

use super::guard::Guard;
use super::{Painter, platform};
use crate::tui::app::{App, ScreenId};
use crate::tui::input::{Input, Message};
use crate::tui::{Keys, key};

/// A flood of events is still answered with a frame this often.
const LONGEST_BURST: Duration = Duration::from_millis(30);
/// How often a game in the background looks for the terminal. No signal says that it is back.
pub const BACKGROUND_CHECK: Duration = Duration::from_millis(100);

#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix suspends"))]
pub enum Event {
    Input(Input),
    JobDone(ScreenId, Message),
    Resize,
    Suspend,
    Resume,
    /// A signal to end, a panic, or the terminal has closed.
    End,
}

pub struct EventLoop<'a> {
    pub app: &'a mut App,
    /// `None` while the shell has the terminal.
    guard: Option<Guard>,
    painter: Painter,
    sender: Sender<Event>,
    /// The time of the last tick, or when the screen began to want ticks.
    last_tick: Option<Instant>,
}

/// A serial line, and some containers, report a size of 0.
pub fn window_size() -> io::Result<Size> {
    let (width, height) = crossterm::terminal::size()?;
    Ok(Size::new(if width == 0 { 80 } else { width }, if height == 0 { 24 } else { height }))
}

impl<'a> EventLoop<'a> {
    pub fn new(app: &'a mut App, sender: Sender<Event>) -> io::Result<Self> {
        let mut new =
            Self { app, guard: None, painter: Painter::default(), sender, last_tick: None };
        new.take_terminal()?;
        Ok(new)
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
            Event::Input(Input::Key(key)) if key == key::SUSPEND => platform::request_suspend(),
            Event::Input(Input::Key(key))
                if key == key::REDRAW && !Keys::new(&self.app.settings).is_rebound(key) =>
            {
                self.repaint_all()?
            }
            Event::Input(input) => self.app.input(input),
            Event::JobDone(screen, message) => self.app.deliver(screen, message),
            Event::Resize => self.repaint_all()?,
            Event::Suspend => {
                self.guard = None;
                platform::suspend()?;
            }
            // After SIGSTOP, which gives no warning, the shell will have reset the terminal.
            Event::Resume => match &self.guard {
                Some(guard) if !platform::is_in_background() => {
                    guard.enter_again()?;
                    self.repaint_all()?;
                }
                _ => self.guard = None,
            },
            Event::End => self.app.quit(),
        }
        Ok(())
    }

    /// Returns whether the terminal is ours.
    fn take_terminal(&mut self) -> io::Result<bool> {
        if self.guard.is_none() && !platform::is_in_background() {
            self.guard = Some(Guard::enter()?);
            self.repaint_all()?;
        }
        Ok(self.guard.is_some())
    }

    /// Forgets what the terminal shows, so that the next frame is sent whole.
    fn repaint_all(&mut self) -> io::Result<()> {
        self.app.resize(window_size()?);
        self.painter = Painter::default();
        Ok(())
    }

    /// Sends a frame, and then does what can wait for that: starting jobs, and saving.
    /// Returns how long the loop may sleep, if not until the next event.
    fn refresh(&mut self) -> io::Result<Option<Duration>> {
        if !self.take_terminal()? {
            return Ok(Some(BACKGROUND_CHECK));
        }
        self.show()?;
        for job in self.app.jobs.drain(..) {
            let sender = self.sender.clone();
            std::thread::Builder::new().name("job".into()).spawn(move || {
                let (screen, message) = job.run();
                _ = sender.send(Event::JobDone(screen, message));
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
        let mut output = Vec::new();
        self.painter.paint(&mut self.app.canvas, &self.app.theme, &mut output)?;
        let mut terminal = io::stdout().lock();
        terminal.write_all(&output)?;
        terminal.flush()
    }
}
