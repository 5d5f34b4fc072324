//! Reading one typed line, at this keyboard or from a guest.

use std::io::{self, BufRead, Read};

use super::Rejection;

/// In bytes. The longest path that `save` could use fits.
const LONGEST_LINE: usize = 8_192;

pub enum Typed {
    Text(String),
    TooLong,
    End,
}

pub fn read_line(input: &mut impl BufRead) -> io::Result<Typed> {
    let mut bytes = Vec::new();
    if input.take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(Typed::End);
    }
    if bytes.len() > LONGEST_LINE && !bytes.ends_with(b"\n") {
        return input.skip_until(b'\n').map(|_| Typed::TooLong);
    }
    // A script that was saved on Windows may begin with a byte-order mark.
    Ok(Typed::Text(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().into()))
}

pub(super) fn too_long() -> Rejection {
    let words = format!("That line is too long: the most is {LONGEST_LINE} bytes.");
    Rejection::new("line_too_long", words)
}

/// The first word in lower case, and the rest.
pub(super) fn first_word(line: &str) -> (String, &str) {
    let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (verb.to_lowercase(), rest)
}
