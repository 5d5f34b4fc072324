//! The screens and the terminal together: what each event does, and when a frame is sent.

use std::io::{self, Write};
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use ratatui::layout::Size;

use super::Painter;
use super::events::{self, Event};
use super::guard::Guard;
use crate::tui::app::App;
use crate::tui::input::Input;
use crate::tui::keys;

/// Input that comes this soon after a frame is part of a flood, and shares its next frame.
const FLOOD: Duration = Duration::from_millis(2);
/// A flood of other events is still answered with a frame this often.
const LONGEST_BURST: Duration = Duration::from_millis(30);

/// How long there is nothing to do.
pub enum Rest {
    For(Duration),
    UntilWoken,
    Over,
}

pub struct Console {
    pub app: App,
    pub guard: Guard,

    painter: Painter,
    sender: Sender<Event>,
    output: Vec<u8>,
    last_frame: Instant,
    /// Or when the screen began to want ticks.
    last_tick: Option<Instant>,
}

pub fn window_size() -> io::Result<Size> {
    crossterm::terminal::size().map(|(width, height)| Size::new(width, height))
}

impl Console {
    pub fn new(mut app: App, guard: Guard, sender: Sender<Event>) -> Self {
        app.settle();
        Self {
            app,
            guard,

            painter: Painter::default(),
            sender,
            output: Vec::new(),
            last_frame: Instant::now(),
            last_tick: None,
        }
    }

    /// Acts on the player's input. Returns what the main loop must hear of, if anything.
    pub fn answer(&mut self, input: Input) -> Option<Event> {
        match input {
            Input::Key(key) if key == keys::SUSPEND => events::request_suspend(),
            input => self.app.input(input),
        }
        if self.last_frame.elapsed() < FLOOD {
            return Some(Event::Wake);
        }
        match self.refresh() {
            Ok(Rest::UntilWoken) => None,
            Ok(_) => Some(Event::Wake),
            Err(_) => Some(Event::End),
        }
    }

    /// Acts on events and the clock.
    pub fn catch_up(&mut self, events: impl Iterator<Item = Event>) -> io::Result<Rest> {
        let burst = Instant::now();
        for event in events {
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
        self.refresh()
    }

    fn handle(&mut self, event: Event) -> io::Result<()> {
        match event {
            Event::Wake => {}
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
        }
        Ok(())
    }

    /// Forgets what the terminal shows.
    fn start_afresh(&mut self) -> io::Result<()> {
        self.app.resize(window_size()?);
        self.painter = Painter::default();
        Ok(())
    }

    /// Sends a frame, and then does what can wait for that: starting jobs, and saving.
    fn refresh(&mut self) -> io::Result<Rest> {
        if self.app.is_over() {
            return Ok(Rest::Over);
        }
        self.show()?;
        for task in self.app.tasks.drain(..) {
            let sender = self.sender.clone();
            std::thread::Builder::new().name("job".into()).spawn(move || {
                let (screen, message) = task.run();
                _ = sender.send(Event::Message(screen, message));
            })?;
        }
        if self.app.autosave() {
            self.show()?;
        }
        self.last_frame = Instant::now();
        let Some(delay) = self.app.next_tick() else {
            self.last_tick = None;
            return Ok(Rest::UntilWoken);
        };
        Ok(Rest::For(delay.saturating_sub(self.last_tick.get_or_insert(self.last_frame).elapsed())))
    }

    /// Draws a frame, and sends what changed in one write.
    fn show(&mut self) -> io::Result<()> {
        self.app.draw();
        self.output.clear();
        self.painter.paint(&mut self.app.canvas, &self.app.theme, &mut self.output)?;
        let mut terminal = io::stdout().lock();
        terminal.write_all(&self.output)?;
        terminal.flush()
    }
}
