use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::de::DeserializeOwned;

use super::locate::Locator;
use super::syntax::Mended;
use super::{Fault, Faults, Flaws, Severity, Spot};

/// The text of a RON file, with the name that its faults are reported under.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    name: String,
    text: String,
}

impl Source {
    /// Reads no more of the file than it takes to see that it is over the limit.
    pub fn read(path: &Path, most_bytes: usize) -> Result<Self, Faults> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(most_bytes as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| Faults::of_file(&name, format!("cannot be read: {error}")))?;
        Self::decode(&name, &bytes, most_bytes)
    }

    /// Takes UTF-8, or whatever a byte-order mark announces, with any line endings.
    pub fn decode(name: &str, bytes: &[u8], most_bytes: usize) -> Result<Self, Faults> {
        let fault = |text: &str, offset, cause: &str| {
            Faults(vec![Fault::new(Severity::Error, name, Some(Spot::at(text, offset)), cause)])
        };
        if bytes.len() > most_bytes {
            let cause = format!("the file is larger than the limit of {} MB", most_bytes >> 20);
            return Err(Faults::of_file(name, cause));
        }
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        match text.find(if malformed { char::REPLACEMENT_CHARACTER } else { '\0' }) {
            Some(offset) => Err(fault(&text, offset, "this is not UTF-8 text; save it as UTF-8")),
            None => Ok(Self { name: name.to_owned(), text }),
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Reads the text as a `T`.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Faults> {
        self.check(|value, _| Some(value)).map(|(value, _)| value)
    }

    /// Reads the text as a `T` and hands that to `check`, which notes the flaws in its meaning.
    ///
    /// Gives the result of `check` with any warnings, or else all the faults.
    pub fn check<T: DeserializeOwned, U>(
        &self,
        check: impl FnOnce(T, &mut Flaws) -> Option<U>,
    ) -> Result<(U, Faults), Faults> {
        let mut mended = Mended::new(&self.text);
        let mut flaws = Flaws::default();
        let checked = mended.read().and_then(|value| check(value, &mut flaws));

        let mut locator = Locator::new(mended.text());
        let of_meaning = flaws.iter().map(|flaw| {
            (mended.original_offset(locator.offset(&flaw.place)), flaw.severity, &flaw.cause)
        });
        let of_syntax = mended.slips().map(|(offset, cause)| (*offset, Severity::Error, cause));
        let mut found: Vec<_> = of_syntax.chain(of_meaning).collect();
        found.sort_by_key(|&(offset, ..)| offset);
        found.dedup();
        let faults = found.into_iter().map(|(offset, severity, cause)| {
            Fault::new(severity, &self.name, Some(Spot::at(&self.text, offset)), cause)
        });
        let faults = Faults(faults.collect());
        match checked {
            Some(value) if !faults.has_errors() => Ok((value, faults)),
            _ => Err(faults),
        }
    }
}
