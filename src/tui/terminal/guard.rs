//! Takes the terminal over, and always gives it back.

use std::io;

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute};

pub struct Guard;

impl Guard {
    pub fn enter() -> io::Result<Self> {
        let guard = Self;
        guard.enter_again()?;
        Ok(guard)
    }

    /// The shell may have reset the terminal while the program was stopped.
    pub fn enter_again(&self) -> io::Result<()> {
        terminal::disable_raw_mode()?;
        terminal::enable_raw_mode()?;
        execute!(
            io::stdout(),
            EnterAlternateScreen,
            DisableLineWrap,
            cursor::Hide,
            EnableMouseCapture
        )?;
        // The old Windows console has no such mode, and plays well without it.
        let _ = execute!(io::stdout(), EnableBracketedPaste);
        Ok(())
    }
}

impl Drop for Guard {
    /// Failures are ignored, since the terminal may be gone.
    fn drop(&mut self) {
        let _ = execute!(io::stdout(), DisableBracketedPaste);
        let _ = execute!(
            io::stdout(),
            DisableMouseCapture,
            SetAttribute(Attribute::Reset),
            EnableLineWrap,
            LeaveAlternateScreen,
            cursor::Show
        );
        let _ = terminal::disable_raw_mode();
    }
}
