//! Screens without a terminal, for tests and benchmarks.

use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::buffer::{Buffer, CellWidth};
use ratatui::layout::{Position, Size};
use termprofile::TermProfile;

use super::app::{App, ScreenId};
use super::input::{Input, Message};
use super::key;
use super::screen::Screen;
use super::terminal::Painter;
use crate::store::folders::Folders;
use crate::store::settings::Settings;

const WINDOW: Size = Size::new(120, 40);

/// Runs screens as the real loop does, in a 120x40 window, drawing after every input.
/// Jobs run to their end at once, and time passes only when it is told to.
pub struct Driver {
    app: App,
    painter: Painter,
    output: Vec<u8>,
    post: Sender<(ScreenId, Message)>,
    mail: Receiver<(ScreenId, Message)>,
    time_in_jobs: Duration,
}

impl Driver {
    /// A driver with no folders, so that nothing is read or saved.
    pub fn new(screen: impl Screen + 'static) -> Self {
        Self::with_folders(screen, Folders::none())
    }

    pub fn with_folders(screen: impl Screen + 'static, folders: Folders) -> Self {
        Self::of(App::new(folders, vec![Box::new(screen)], TermProfile::TrueColor, WINDOW))
    }

    /// A driver of a screen at the far end of a connection, which can reach no file.
    pub fn for_a_guest(screen: impl Screen + 'static) -> Self {
        Self::of(App::for_a_guest(Box::new(screen), TermProfile::TrueColor, WINDOW))
    }

    fn of(app: App) -> Self {
        let (post, mail) = mpsc::channel();
        let (painter, output, time_in_jobs) = Default::default();
        let mut driver = Self { app, painter, output, post, mail, time_in_jobs };
        driver.app.settle();
        driver.finish();
        driver
    }

    pub fn input(&mut self, input: Input) -> &mut Self {
        self.app.input(input);
        self.finish()
    }

    /// Presses keys spelt as in a key table, such as `"down down enter shift-m"`.
    ///
    /// # Panics
    /// If one is misspelt.
    pub fn keys(&mut self, keys: &str) -> &mut Self {
        for name in keys.split_whitespace() {
            self.input(Input::Key(key::parse(name).expect("a key's name")));
        }
        self
    }

    pub fn type_text(&mut self, text: &str) -> &mut Self {
        for character in text.chars() {
            self.input(Input::Key(key::pressed(KeyEvent::from(KeyCode::Char(character)))));
        }
        self
    }

    /// Presses and releases the left button.
    pub fn click(&mut self, x: u16, y: u16) -> &mut Self {
        self.input(Input::Click(Position::new(x, y))).input(Input::Release(Position::new(x, y)))
    }

    /// Clicks on the first place that shows this text.
    ///
    /// # Panics
    /// If none does.
    pub fn click_on(&mut self, text: &str) -> &mut Self {
        let at = self
            .find(text)
            .unwrap_or_else(|| panic!("no {text:?} on the screen:\n{}", self.text()));
        self.click(at.x, at.y)
    }

    pub fn hover(&mut self, x: u16, y: u16) -> &mut Self {
        self.input(Input::Hover(Position::new(x, y)))
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.app.resize(Size::new(width, height));
        self.finish()
    }

    /// Lets time pass, for as long as the screen wants ticks.
    pub fn wait(&mut self, mut time: Duration) -> &mut Self {
        while let Some(step) = self.app.next_tick().filter(|_| !time.is_zero()) {
            let step = step.max(Duration::from_millis(1)).min(time);
            time -= step;
            self.input(Input::Tick(step));
        }
        self
    }

    /// Changes the settings without saving them.
    pub fn configure(&mut self, change: impl FnOnce(&mut Settings)) -> &mut Self {
        let mut settings = self.app.settings.clone();
        change(&mut settings);
        self.app.use_settings(settings);
        self.finish()
    }

    /// Takes in what has happened at other seats.
    pub fn catch_up(&mut self) -> &mut Self {
        self.finish()
    }

    /// Whether the last screen has closed.
    pub fn is_over(&self) -> bool {
        self.app.is_over()
    }

    /// Whether nothing will happen until the next input.
    pub fn is_idle(&self) -> bool {
        self.app.next_tick().is_none()
    }

    /// How long its jobs have taken in all. On a terminal no key waits for them.
    pub const fn time_in_jobs(&self) -> Duration {
        self.time_in_jobs
    }

    pub fn buffer(&self) -> &Buffer {
        &self.app.canvas.buffer
    }

    pub fn cursor(&self) -> Option<Position> {
        self.app.canvas.cursor
    }

    /// What a terminal would have been sent for the last input.
    pub fn output(&self) -> &[u8] {
        &self.output
    }

    /// The screen as text, for a snapshot.
    pub fn text(&self) -> String {
        let buffer = self.buffer();
        let mut text = String::new();
        for row in buffer.content.chunks(buffer.area.width.max(1).into()) {
            let (mut line, mut x) = (String::new(), 0);
            while let Some(cell) = row.get(x) {
                line.push_str(cell.symbol());
                x += usize::from(cell.cell_width().max(1));
            }
            text.extend([line.trim_end(), "\n"]);
        }
        text
    }

    pub fn shows(&self, text: &str) -> bool {
        self.find(text).is_some()
    }

    pub fn find(&self, text: &str) -> Option<Position> {
        self.text().lines().zip(0..).find_map(|(line, y)| {
            line.find(text).map(|start| Position::new(super::widgets::width(&line[..start]), y))
        })
    }

    fn finish(&mut self) -> &mut Self {
        loop {
            if let Ok((screen, message)) = self.mail.try_recv() {
                self.app.deliver(screen, message);
            } else if self.app.jobs.is_empty() {
                break;
            } else {
                let (post, start) = (self.post.clone(), Instant::now());
                self.app
                    .jobs
                    .remove(0)
                    .run(move |screen, message| _ = post.send((screen, message)));
                self.time_in_jobs += start.elapsed();
            }
        }
        self.app.draw();
        if self.app.autosave() {
            self.app.draw();
        }
        self.output = std::mem::take(&mut self.app.signals).into_bytes();
        let painted = self.painter.paint(&mut self.app.canvas, &self.app.theme, &mut self.output);
        painted.expect("writing to memory cannot fail");
        self
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.app.quit();
        }
    }
}
