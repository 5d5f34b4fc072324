//! Takes the terminal over, and always gives it back.

use std::io::{self, Write};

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
        enter(&mut io::stdout())
    }
}

/// Switches a terminal in raw mode to the full screen.
pub fn enter(terminal: &mut impl Write) -> io::Result<()> {
    execute!(terminal, EnterAlternateScreen, DisableLineWrap, cursor::Hide, EnableMouseCapture)?;
    // The old Windows console has no such mode, and plays well without it.
    let _ = execute!(terminal, EnableBracketedPaste);
    Ok(())
}

pub fn leave(terminal: &mut impl Write) -> io::Result<()> {
    let _ = execute!(terminal, DisableBracketedPaste);
    let reset = SetAttribute(Attribute::Reset);
    execute!(
        terminal,
        DisableMouseCapture,
        reset,
        EnableLineWrap,
        LeaveAlternateScreen,
        cursor::Show
    )
}

impl Drop for Guard {
    /// Failures are ignored, since the terminal may be gone.
    fn drop(&mut self) {
        let _ = leave(&mut io::stdout());
        let _ = terminal::disable_raw_mode();
    }
}
