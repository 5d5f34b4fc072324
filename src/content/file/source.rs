use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Diagnostic, Diagnostics, Node, Spot, edit, parser, reader, ron_options};

/// A tree takes some thirty times the memory of its text. Only a save can be longer than this.
const LONGEST_WITH_TREE: usize = 4 << 20;

/// The text of a RON file, with the name that its faults are reported under.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    name: String,
    /// Where it was read from, if it is a file on the disk.
    path: Option<PathBuf>,
    /// With `\n` for every line ending.
    text: String,
    /// With the file's own line endings, if it has others.
    verbatim: Option<String>,
}

impl Source {
    /// Reads no more of the file than it takes to see that it is over the limit.
    pub fn read(path: &Path, most_bytes: usize) -> Result<Self, Diagnostics> {
        let name = path.display().to_string();
        let mut bytes = Vec::new();
        File::open(path)
            .and_then(|file| file.take(most_bytes as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| Diagnostics::of_file(&name, format!("cannot be read: {error}")))?;
        Ok(Self { path: Some(path.into()), ..Self::decode(&name, &bytes, most_bytes)? })
    }

    /// Takes UTF-8, or whatever a byte-order mark announces, with any line endings.
    pub fn decode(name: &str, bytes: &[u8], most_bytes: usize) -> Result<Self, Diagnostics> {
        let fault = |text: &str, offset, cause: &str| {
            Diagnostics(vec![Diagnostic::error(cause).located(name, Some(Spot::at(text, offset)))])
        };
        if bytes.len() > most_bytes {
            let cause = format!("the file is larger than the limit of {} MB", most_bytes >> 20);
            return Err(Diagnostics::of_file(name, cause));
        }
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let verbatim = text.contains('\r').then(|| text.to_string());
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        match text.find(if malformed { char::REPLACEMENT_CHARACTER } else { '\0' }) {
            Some(at) if malformed => {
                Err(fault(&text, at, "this is not UTF-8 text; save it as UTF-8"))
            }
            Some(at) => Err(fault(&text, at, "a zero byte is not UTF-8 text; save it as UTF-8")),
            None => Ok(Self { name: name.to_owned(), path: None, text, verbatim }),
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The syntax tree of as much of the text as can be read.
    pub(crate) fn tree(&self) -> Option<Node<'_>> {
        parser::parse(&self.text).0
    }

    /// The name before its first bracket, such as `Scenario`. No more of the text is read.
    pub(crate) fn outer_name(&self) -> &str {
        parser::first_word(&self.text)
    }

    /// Whether it holds nothing but spaces and comments.
    pub(crate) fn is_blank(&self) -> bool {
        parser::length_of_trivia(&self.text) == self.text.len()
    }

    /// The text of the file, which holds `old`, changed only as far as it takes to hold `new`.
    ///
    /// Its comments, layout and line endings stay as they are.
    pub fn edited<T: Serialize + DeserializeOwned>(
        &self,
        old: &T,
        new: &T,
    ) -> Result<String, Diagnostics> {
        let failed = || Diagnostics::of_file(&self.name, "the change cannot be made in this file");
        let print = |value: &T| {
            ron_options().to_string(value as &dyn erased_serde::Serialize).map_err(|_| failed())
        };
        let (old, new) = (print(old)?, print(new)?);
        let text = self.verbatim.as_ref().unwrap_or(&self.text);
        let text = edit::edited(text, &old, &new).ok_or_else(failed)?;
        // Reading cleans prose, so both sides are read before they are compared.
        let reread = |text: &str| print(&Self::decode("", text.as_bytes(), usize::MAX)?.parse()?);
        if reread(&text).ok() == Some(reread(&new)?) { Ok(text) } else { Err(failed()) }
    }

    /// Reads the text as a `T`.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Diagnostics> {
        self.check(|value, _| Some(value)).map(|(value, _)| value)
    }

    /// Reads the text as a `T` and hands that to `check`, which notes the faults in its meaning.
    ///
    /// Gives the result of `check` with any warnings, or else all the faults. Those of other files
    /// come last.
    pub fn check<T: DeserializeOwned, U>(
        &self,
        check: impl FnOnce(T, &mut Diagnostics) -> Option<U>,
    ) -> Result<(U, Diagnostics), Diagnostics> {
        let text = self.text();
        let (mut value, mut root, mut errors) = (None, None, parser::SyntaxErrors::default());
        match ron_options().from_str(text) {
            Ok(read) => value = Some(read),
            Err(error) if text.len() > LONGEST_WITH_TREE => {
                errors.stop(reader::offset_of(text, &error), error.code.to_string());
            }
            Err(_) => {
                (root, errors) = parser::parse(text);
                value = root.as_ref().and_then(|root| reader::read(root, &mut errors));
            }
        }
        let mut faults = Diagnostics::default();
        let checked = value.and_then(|value| check(value, &mut faults));

        let (own, elsewhere): (Vec<_>, Vec<_>) =
            faults.0.into_iter().partition(|fault| fault.file.is_empty());
        let root = root.or_else(|| own.first().and_then(|_| self.tree()));
        let offset = |it: &Diagnostic| root.as_ref().map_or(0, |root| root.offset_of(&it.path));
        let of_meaning = own.into_iter().map(|it| (offset(&it), it));
        let of_syntax =
            errors.into_list().into_iter().map(|(at, cause)| (at, Diagnostic::error(&cause)));
        let mut found: Vec<_> = of_syntax.chain(of_meaning).collect();
        found.sort_by_key(|&(offset, _)| offset);
        found.dedup_by(|one, other| (one.0, &one.1.cause) == (other.0, &other.1.cause));
        let located =
            |(at, it): (usize, Diagnostic)| it.located(&self.name, Some(Spot::at(text, at)));
        let faults = Diagnostics(found.into_iter().map(located).chain(elsewhere).collect());
        match checked {
            Some(value) if !faults.has_errors() => Ok((value, faults)),
            _ => Err(faults),
        }
    }
}
