//! Finds where a [`Place`] is written, in text that is known to parse.
//!
//! Values carry no position. The parser can hand out raw ones, but it reads each several times over
//! at every level, which takes seconds on a large file; counting brackets does not.

use rustc_hash::FxHashMap;

use super::flaw::{Place, Step};

pub(super) struct Locator<'a> {
    text: &'a str,
    /// Where the parts begin, of each value that has been opened, by its offset.
    opened: FxHashMap<usize, Vec<usize>>,
}

impl<'a> Locator<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, opened: FxHashMap::default() }
    }

    /// The offset of the value, or of the nearest one round it that is written.
    pub(super) fn offset(&mut self, place: &Place) -> usize {
        let text = self.text;
        // The parser itself knows what may come before the outermost value.
        let top = ron::Deserializer::from_str(text).map_or(text, |reader| reader.remainder());
        let mut value = text.len() - top.len();
        for &step in &place.0 {
            let parts = self.opened.entry(value).or_insert_with(|| parts_of(text, value));
            let part = match step {
                Step::Field(name) => parts.iter().find_map(|&part| value_of(text, part, name)),
                Step::Item(index) => parts.get(index).copied(),
                Step::Letter(index) => {
                    let letters = text[value..].char_indices().skip_while(|&(_, c)| c != '"');
                    let mut letters = letters.skip(1).skip_while(|(_, c)| c.is_whitespace());
                    letters.nth(index).map(|(offset, _)| value + offset)
                }
            };
            let Some(part) = part else { break };
            value = part;
        }
        value
    }
}

/// Where each field or item begins, of the value at `start`.
fn parts_of(text: &str, start: usize) -> Vec<usize> {
    let (mut parts, mut depth, mut between_parts) = (Vec::new(), 0, false);
    for (offset, mark) in marks(text, start) {
        if std::mem::take(&mut between_parts) && !matches!(mark, b')' | b']' | b'}') {
            parts.push(offset);
        }
        match (mark, depth) {
            (b'(' | b'[' | b'{', _) => (between_parts, depth) = (depth == 0, depth + 1),
            (b')' | b']' | b'}', ..=1) | (b',', 0) => break,
            (b')' | b']' | b'}', _) => depth -= 1,
            (b',', 1) => between_parts = true,
            _ => {}
        }
    }
    parts
}

/// Where the value begins, if the field at `start` has this name.
fn value_of(text: &str, start: usize, name: &str) -> Option<usize> {
    let mut rest = marks(text, text[start..].starts_with(name).then(|| start + name.len())?);
    rest.next().filter(|&(_, mark)| mark == b':').and(rest.next()).map(|(offset, _)| offset)
}

/// The bytes from `offset` on that are not spaces, comments, or the insides of strings.
fn marks(text: &str, mut offset: usize) -> impl Iterator<Item = (usize, u8)> {
    let text = text.as_bytes();
    std::iter::from_fn(move || {
        loop {
            let start = offset;
            let rest = text.get(start..)?;
            let until = |end: &[u8]| rest.windows(end.len()).skip(2).position(|here| here == end);
            offset += match rest {
                [] => return None,
                [b'/', b'/', ..] => 2 + until(b"\n")?,
                [b'/', b'*', ..] => 4 + until(b"*/")?,
                [b'"', inside @ ..] => {
                    let mut escaped = false;
                    2 + inside.iter().position(|&byte| {
                        let is_plain = !std::mem::take(&mut escaped);
                        escaped = is_plain && byte == b'\\';
                        is_plain && byte == b'"'
                    })?
                }
                _ => 1,
            };
            if rest[0].is_ascii_graphic() && rest[0] != b'/' {
                return Some((start, rest[0]));
            }
        }
    })
}
