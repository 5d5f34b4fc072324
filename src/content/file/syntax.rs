//! Says what is wrong with text that does not parse, and reads on past the commonest slips, so
//! that an author sees them all at once.

use std::borrow::Cow;
use std::ops::Range;

use ron::error::{Error, Position, SpannedError};
use serde::de::DeserializeOwned;

use super::{Flaws, nearest, ron_options, unknown};
use crate::engine::model::same_name;

/// What text pasted from a web page is indented with.
const NO_BREAK_SPACE: char = '\u{a0}';
const CURLY_QUOTES: [char; 5] = ['“', '”', '„', '‘', '’'];

/// A text with its slips put right.
pub(super) struct Mended<'a> {
    text: Cow<'a, str>,
    /// What each mend replaced, and the length of what it put there.
    mends: Vec<(Range<usize>, usize)>,
    /// Each fault, with its offset in the original text.
    slips: Vec<(usize, String)>,
}

struct Diagnosis {
    offset: usize,
    cause: String,
    mend: Option<(Range<usize>, &'static str)>,
    /// Only letter case or spacing is out, and that is no fault.
    harmless: bool,
}

impl<'a> Mended<'a> {
    /// Each mend means reading the text again, so there is a limit to the bytes read in all.
    const PATIENCE: usize = 16 << 20;

    pub(super) fn new(text: &'a str) -> Self {
        Self { text: text.into(), mends: Vec::new(), slips: Vec::new() }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn slips(&self) -> impl Iterator<Item = &(usize, String)> {
        self.slips.iter()
    }

    pub(super) fn original_offset(&self, offset: usize) -> usize {
        self.mends.iter().rev().fold(offset, |offset, (old, length)| {
            match offset.checked_sub(old.start + length) {
                Some(beyond) => old.end + beyond,
                None => offset.min(old.start),
            }
        })
    }

    pub(super) fn read<T: DeserializeOwned>(&mut self) -> Option<T> {
        loop {
            let error = match ron_options().from_str(&self.text) {
                Ok(value) => return Some(value),
                Err(error) => error,
            };
            let Diagnosis { offset, cause, mend, harmless } = diagnose(&self.text, &error);
            let patient = (self.mends.len() + 1) * self.text.len() < Self::PATIENCE
                && self.slips.len() < Flaws::MOST;
            let offset = self.original_offset(offset);
            // A second fault in one place comes of a wrong guess at the first.
            if self.slips.iter().any(|&(earlier, _)| earlier == offset) {
                return None;
            }
            if !(harmless && patient) {
                self.slips.push((offset, cause));
            }
            let (old, new) = mend.filter(|_| patient)?;
            self.text.to_mut().replace_range(old.clone(), new);
            self.mends.push((old, new.len()));
        }
    }
}

fn diagnose(text: &str, error: &SpannedError) -> Diagnosis {
    let offset = offset_of(text, error.span.end);
    let plain = |offset, cause| Diagnosis { offset, cause, mend: None, harmless: false };
    let start_of = |word: &str| text[..offset].rfind(word).unwrap_or(offset);
    let next = text[offset..].chars().next();
    match &error.code {
        Error::NoSuchStructField { expected, found, .. } => {
            misspelt("field", found, start_of(found), expected)
        }
        Error::NoSuchEnumVariant { expected, found, outer } => {
            let thing = outer.as_deref().unwrap_or("choice").to_lowercase();
            misspelt(&thing, found, start_of(found), expected)
        }
        Error::ExpectedDifferentStructName { expected, found } if same_name(expected, found) => {
            misspelt("word", found, start_of(found), &[expected])
        }
        Error::ExpectedDifferentStructName { expected, found } => {
            plain(start_of(found), format!("expected `{expected}(` here, not `{found}`"))
        }
        Error::DuplicateStructField { field, .. } => {
            plain(start_of(field), format!("`{field}` is given twice"))
        }
        Error::MissingStructField { field, .. } => {
            plain(offset, format!("the entry that ends here needs `{field}`"))
        }
        _ if text.trim().is_empty() => plain(0, "the file is empty".into()),
        _ if next.is_some_and(|letter| CURLY_QUOTES.contains(&letter)) => curly_quote(text, offset),
        Error::ExpectedStringEnd => unclosed(text, text[..offset].rfind('"').unwrap_or(0)),
        Error::ExpectedComma if let Some(start) = runaway_string(text, offset) => {
            unclosed(text, start)
        }
        Error::ExpectedComma if next.is_some_and(starts_value) => {
            let end = end_of_last_value(text, offset);
            let cause = "a comma is missing here".into();
            Diagnosis { offset: end, cause, mend: Some((offset..offset, ",")), harmless: false }
        }
        Error::Message(cause) => plain(offset_of(text, error.span.start), cause.clone()),
        Error::UnclosedBlockComment => plain(offset, "a `/*` comment has no `*/`".into()),
        _ if next.is_none() => {
            plain(text.trim_end().len(), "the file ends too soon: a `)` or `]` is missing".into())
        }
        _ if let Some(odd) = next
            .filter(|&c| !(c.is_ascii_graphic() || c.is_ascii_whitespace() || starts_value(c))) =>
        {
            Diagnosis {
                offset,
                cause: format!("the character U+{:04X} cannot be used here", u32::from(odd)),
                mend: Some((offset..offset + odd.len_utf8(), " "))
                    .filter(|_| odd == NO_BREAK_SPACE),
                harmless: odd == NO_BREAK_SPACE,
            }
        }
        Error::IntegerOutOfBounds | Error::InvalidValueForType { .. }
            if text[..offset].ends_with(|letter: char| letter.is_ascii_digit()) =>
        {
            let before = text[..offset].trim_end_matches(|c: char| c.is_ascii_digit() || c == '-');
            plain(before.len(), format!("{} is out of range here", &text[before.len()..offset]))
        }
        other => plain(offset, expectation(other, next)),
    }
}

fn expectation(error: &Error, next: Option<char>) -> String {
    match error {
        Error::ExpectedComma if next == Some('.') => "expected a whole number",
        Error::ExpectedComma => "expected a comma, or the bracket that closes this list or entry",
        Error::ExpectedString => "expected text in straight double quotes",
        Error::ExpectedInteger | Error::InvalidIntegerDigit { .. } => "expected a whole number",
        Error::ExpectedBoolean => "expected `true` or `false`",
        Error::ExpectedArray => "expected a list in square brackets",
        Error::ExpectedMapColon => "expected a `:` after the field's name",
        Error::ExpectedIdentifier if next == Some('"') => "expected a word without quotes",
        Error::ExpectedIdentifier => "expected a field's name or a word; check the brackets",
        Error::ExpectedStructLike | Error::ExpectedNamedStructLike(_) => "expected an opening `(`",
        Error::TrailingCharacters => "this comes after the last closing bracket",
        Error::ExceededRecursionLimit => "the brackets are nested too deeply",
        Error::InvalidEscape(_) => "a `\\` in text must be written `\\\\`",
        other => return other.to_string().replacen("Expected", "expected", 1),
    }
    .to_owned()
}

fn misspelt(thing: &str, found: &str, offset: usize, known: &[&'static str]) -> Diagnosis {
    let meant = nearest(found, known).copied().filter(|&meant| meant != found);
    Diagnosis {
        offset,
        cause: unknown(thing, found, known),
        mend: meant.map(|meant| (offset..offset + found.len(), meant)),
        harmless: meant.is_some_and(|meant| same_name(meant, found)),
    }
}

fn curly_quote(text: &str, offset: usize) -> Diagnosis {
    let quote = text[offset..].chars().next().unwrap_or_default();
    Diagnosis {
        offset,
        cause: format!("{quote} is a curly quote; use the straight one, \""),
        mend: Some((offset..offset + quote.len_utf8(), "\"")),
        harmless: false,
    }
}

/// A string that opens at `start`, and that a curly quote may have been meant to close.
fn unclosed(text: &str, start: usize) -> Diagnosis {
    let line = text[start..].lines().next().unwrap_or_default();
    let ends_value = |rest: &str| rest.trim().is_empty() || rest.starts_with([',', ')', ']']);
    match line
        .match_indices(CURLY_QUOTES)
        .find(|&(at, quote)| ends_value(&line[at + quote.len()..]))
    {
        Some((at, _)) => curly_quote(text, start + at),
        None => {
            let cause = "this text has no closing `\"`".into();
            Diagnosis { offset: start, cause, mend: None, harmless: false }
        }
    }
}

/// The start of a string that ran on to the next one's opening quote, just before `offset`.
fn runaway_string(text: &str, offset: usize) -> Option<usize> {
    let inside = text[..offset].strip_suffix('"')?;
    let before_opening = inside.trim_end().ends_with([':', ',', '[', '(']);
    inside.rfind('"').filter(|_| before_opening)
}

fn starts_value(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '"' | '(' | '[')
}

/// Goes back over spaces and line comments.
fn end_of_last_value(text: &str, offset: usize) -> usize {
    let mut before = text[..offset].trim_end();
    while let Some(line) = before.lines().next_back()
        && let Some(comment) = line.rfind("//").filter(|&at| !line[at..].contains('"'))
    {
        before = before[..before.len() - line.len() + comment].trim_end();
    }
    before.len()
}

/// The parser's positions can lie past the end of a line or of the text.
fn offset_of(text: &str, position: Position) -> usize {
    let lines = text.split_inclusive('\n').take(position.line.saturating_sub(1));
    let start: usize = lines.map(str::len).sum();
    let mut letters = text[start..].char_indices();
    letters.nth(position.col.saturating_sub(1)).map_or(text.len(), |(offset, _)| start + offset)
}
