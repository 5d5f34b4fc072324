//! Turns the bytes that a terminal sends into keys, mouse events and pastes.

use std::time::Duration;

use terminput::Event;

use super::input::Input;

const ESC: u8 = 0x1b;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// Of a longer paste, only the start is kept.
const MOST_BYTES: usize = 1 << 20;

/// Finds where each key or report ends, however the bytes are split. `terminput` says what it means.
#[derive(Debug, Default)]
pub struct InputParser {
    /// The start of a character, an escape sequence or a paste.
    pending: Vec<u8>,
}

impl InputParser {
    /// How long to wait for the rest of a sequence, before an Esc counts as the key.
    pub(crate) const ESC_WAIT: Duration = Duration::from_millis(20);

    /// Returns the inputs that these bytes complete. What cannot be understood is dropped whole.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Input> {
        let mut inputs = Vec::new();
        for (place, &byte) in bytes.iter().enumerate() {
            if self.is_cut_short_by(byte, place == 0) {
                inputs.extend(self.take_esc());
                self.pending.clear();
            }
            if self.pending.len() == MOST_BYTES {
                self.pending.remove(MOST_BYTES - PASTE_END.len());
            }
            self.pending.push(byte);
            if !self.is_incomplete() {
                inputs.extend(self.take());
            }
        }
        inputs
    }

    /// Whether the last byte was an Esc, which may be the key or the start of a sequence.
    pub(crate) fn holds_esc(&self) -> bool {
        self.pending == [ESC]
    }

    /// Gives up a held Esc as the key. Call it once [`Self::ESC_WAIT`] has passed in silence.
    pub fn take_esc(&mut self) -> Option<Input> {
        self.holds_esc().then(|| self.take())?
    }

    /// Whether a byte cannot belong to what is pending.
    fn is_cut_short_by(&self, byte: u8, came_later: bool) -> bool {
        match (self.pending.as_slice(), byte) {
            ([ESC], b'[' | b'O') => false,
            // Alt with a key is Esc and that key, which are sent together.
            ([ESC], b'\r' | b'\t' | b' '..) => came_later,
            (pending, _) => byte < b' ' && !pending.starts_with(PASTE_START),
        }
    }

    fn is_incomplete(&self) -> bool {
        match self.pending.as_slice() {
            paste if paste.starts_with(PASTE_START) => !paste.ends_with(PASTE_END),
            // The old form of mouse report has three raw bytes.
            [ESC, b'[', b'M', report @ ..] => report.len() < 3,
            [ESC] | [ESC, b'[' | b'O'] | [ESC, b'[', b'['] => true,
            // rxvt ends a shifted key with `$`.
            [ESC, b'[' | b'O', .., last] => !matches!(last, b'$' | b'@'..=b'~'),
            character => matches!(Event::parse_from(character), Ok(None)),
        }
    }

    fn take(&mut self) -> Option<Input> {
        let bytes = std::mem::take(&mut self.pending);
        if is_off_screen(&bytes) {
            return None;
        }
        let event = Event::parse_from(&bytes).ok()??;
        Input::from_event(terminput_crossterm::to_crossterm(event).ok()?)
    }
}

/// Whether this is a mouse report of row or column 0, on which `terminput` overflows.
fn is_off_screen(bytes: &[u8]) -> bool {
    let [ESC, b'[', b'<' | b'0'..=b'9', numbers @ .., b'M' | b'm'] = bytes else { return false };
    String::from_utf8_lossy(numbers).split(';').skip(1).any(|number| number.parse() == Ok(0))
}
