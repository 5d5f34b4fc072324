//! The terminal that the program was started in, which it shares with the shell.

use std::io::{self, Write};

use ratatui::layout::Size;

use super::event_loop::{JobControl, Terminal};
use super::guard::Guard;
use super::platform;

#[derive(Default)]
pub struct OwnTerminal {
    /// `None` while the shell has the terminal.
    guard: Option<Guard>,
}

impl Terminal for OwnTerminal {
    const JOB_THREAD: &str = "job";

    /// A serial line, and some containers, report a size of 0.
    fn size(&self) -> io::Result<Size> {
        let (width, height) = crossterm::terminal::size()?;
        Ok(Size::new(if width == 0 { 80 } else { width }, if height == 0 { 24 } else { height }))
    }

    fn send(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut terminal = io::stdout().lock();
        terminal.write_all(bytes)?;
        terminal.flush()
    }

    fn take(&mut self) -> io::Result<bool> {
        if self.guard.is_none() && !platform::is_in_background() {
            self.guard = Some(Guard::enter()?);
        }
        Ok(self.guard.is_some())
    }

    fn obey(&mut self, control: JobControl) -> io::Result<()> {
        match (control, &self.guard) {
            (JobControl::Key, _) => platform::request_suspend(),
            (JobControl::Suspend, _) => {
                self.guard = None;
                platform::suspend()?;
            }
            // After SIGSTOP, which gives no warning, the shell will have reset the terminal.
            (JobControl::Resume, Some(guard)) if !platform::is_in_background() => {
                guard.enter_again()?
            }
            (JobControl::Resume, _) => self.guard = None,
        }
        Ok(())
    }
}
