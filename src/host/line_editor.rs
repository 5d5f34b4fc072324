//! Line editing for a guest whose terminal sends each key, as under `ssh -t`.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use unicode_width::UnicodeWidthStr;

const CTRL_C: u8 = 3;
const CTRL_D: u8 = 4;
const BACKSPACE: u8 = 8;
const DELETE: u8 = 127;
/// In bytes. Keys past this are dropped, as a terminal drops them.
const LONGEST_LINE: usize = 4_096;

/// Its clones share one line. A write rubs out the prompt and what has been typed, and
/// [`prompt`](Self::prompt) puts them back, so that news never lands inside a half-typed line.
#[derive(Clone)]
pub struct LineEditor<W>(Arc<Mutex<State<W>>>);

struct State<W> {
    terminal: W,
    prompt: &'static str,
    line: Vec<u8>,
    /// Whether the prompt and the line are on the terminal.
    is_shown: bool,
    last_key: u8,
}

impl<W: Write> LineEditor<W> {
    pub fn new(terminal: W, prompt: &'static str) -> Self {
        let state = State { terminal, prompt, line: Vec::new(), is_shown: false, last_key: 0 };
        Self(Arc::new(Mutex::new(state)))
    }

    fn state(&self) -> MutexGuard<'_, State<W>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Echoes the keys, and returns the lines that they finish. Ctrl-C and Ctrl-D type `quit`.
    pub fn press(&self, keys: &[u8]) -> io::Result<Vec<u8>> {
        let (mut state, mut lines, mut echo) = (self.state(), Vec::new(), Vec::new());
        for &key in keys {
            match (std::mem::replace(&mut state.last_key, key), key) {
                (_, CTRL_C | CTRL_D) => {
                    echo.extend(state.hide());
                    state.line.clear();
                    lines.extend(b"quit\n");
                }
                (b'\r', b'\n') => {}
                (_, b'\r' | b'\n') => {
                    echo.extend(state.show().into_iter().chain([b'\n']));
                    lines.extend(state.line.drain(..).chain([b'\n']));
                    state.is_shown = false;
                }
                (_, BACKSPACE | DELETE) => {
                    let starts_a_character = |byte: &u8| !(0x80..0xc0).contains(byte);
                    if let Some(last) = state.line.iter().rposition(starts_a_character) {
                        echo.extend(state.show());
                        echo.extend(rub_out(&state.line.split_off(last)));
                    }
                }
                (_, b' '..) if state.line.len() < LONGEST_LINE => {
                    echo.extend(state.show().into_iter().chain([key]));
                    state.line.push(key);
                }
                _ => {}
            }
        }
        state.terminal.write_all(&echo).map(|()| lines)
    }

    pub fn prompt(&self) -> io::Result<()> {
        let mut state = self.state();
        let shown = state.show();
        state.terminal.write_all(&shown)
    }
}

/// Each gives the bytes that do it.
impl<W> State<W> {
    fn show(&mut self) -> Vec<u8> {
        let was_shown = std::mem::replace(&mut self.is_shown, true);
        if was_shown { Vec::new() } else { [self.prompt.as_bytes(), &self.line].concat() }
    }

    fn hide(&mut self) -> Vec<u8> {
        let was_shown = std::mem::take(&mut self.is_shown);
        if was_shown { rub_out(&[self.prompt.as_bytes(), &self.line].concat()) } else { Vec::new() }
    }
}

/// With no escape code, since the terminal may be a dumb one.
fn rub_out(text: &[u8]) -> Vec<u8> {
    b"\x08 \x08".repeat(String::from_utf8_lossy(text).width())
}

impl<W: Write> Write for LineEditor<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut state = self.state();
        let hidden = state.hide();
        state.terminal.write_all(&[&hidden, bytes].concat()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// An editor whose flush shows the prompt.
pub struct Prompting<W>(pub LineEditor<W>);

impl<W: Write> Write for Prompting<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.prompt()
    }
}
