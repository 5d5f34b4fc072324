//! Line editing for a guest whose terminal sends each key, as under `ssh -t`.

use std::io::{self, Write};

const CTRL_C: u8 = 3;
const CTRL_D: u8 = 4;
const BACKSPACE: u8 = 8;
const DELETE: u8 = 127;
/// In bytes. Keys past this are dropped, as a terminal drops them.
const LONGEST_LINE: usize = 4_096;

pub struct Typewriter<W> {
    echo: W,
    line: Vec<u8>,
    last_key: u8,
}

impl<W: Write> Typewriter<W> {
    pub const fn new(echo: W) -> Self {
        Self { echo, line: Vec::new(), last_key: 0 }
    }

    pub const fn has_ended(&self) -> bool {
        matches!(self.last_key, CTRL_C | CTRL_D)
    }

    /// Echoes the keys, and returns the lines that they finish.
    pub fn press(&mut self, keys: &[u8]) -> io::Result<Vec<u8>> {
        let (mut lines, mut echo) = (Vec::new(), Vec::new());
        for &key in keys {
            match (std::mem::replace(&mut self.last_key, key), key) {
                (_, CTRL_C | CTRL_D) => break,
                (b'\r', b'\n') => {}
                (_, b'\r' | b'\n') => {
                    lines.extend(self.line.drain(..).chain([b'\n']));
                    echo.push(b'\n');
                }
                (_, BACKSPACE | DELETE) => {
                    let starts_a_character = |byte: &u8| !(0x80..0xc0).contains(byte);
                    if let Some(last) = self.line.iter().rposition(starts_a_character) {
                        self.line.truncate(last);
                        echo.extend(b"\x08 \x08");
                    }
                }
                (_, b' '..) if self.line.len() < LONGEST_LINE => {
                    self.line.push(key);
                    echo.push(key);
                }
                _ => {}
            }
        }
        self.echo.write_all(&echo).map(|()| lines)
    }
}
