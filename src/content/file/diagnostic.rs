//! Errors and warnings about a file.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use itertools::Itertools;

use super::FieldPath;
use super::words::{clean_line, is_unprintable, shortened};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    /// The file loads, but is probably not what its author meant.
    Warning,
}

/// One thing wrong with a file. Its text holds no control codes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub severity: Severity,
    pub file: String,
    /// The value at fault, from which `spot` is found.
    pub(crate) path: FieldPath,
    /// Where it is written, unless the file as a whole is at fault or there is no text.
    pub spot: Option<Spot>,
    pub cause: String,
}

/// A place in a file. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spot {
    pub line: usize,
    pub column: usize,
    /// The line itself, or the part of a very long one that is near the column.
    pub text: String,
    /// Where the column falls in `text`, in bytes.
    mark: usize,
}

impl Spot {
    pub(super) fn at(source: &str, offset: usize) -> Self {
        const SHOWN_EITHER_SIDE: usize = 300;
        let (before, after) = source.split_at(source.floor_char_boundary(offset));
        let line = 1 + before.bytes().filter(|&byte| byte == b'\n').count();
        let before = before.rsplit('\n').next().unwrap_or_default();
        let column = 1 + before.chars().count();
        let printable = |letter| match letter {
            '\t' => ' ',
            _ if is_unprintable(letter) => char::REPLACEMENT_CHARACTER,
            _ => letter,
        };
        let hidden = column.saturating_sub(SHOWN_EITHER_SIDE);
        let mut text: String = before.chars().skip(hidden).map(printable).collect();
        let mark = text.len();
        let rest = after.chars().take_while(|&letter| letter != '\n');
        text.extend(rest.take(SHOWN_EITHER_SIDE).map(printable));
        Self { line, column, text, mark }
    }
}

impl Diagnostic {
    pub(super) fn new(severity: Severity, path: FieldPath, cause: &str) -> Self {
        let cause = clean_line(&shortened(cause, 400));
        Self { severity, file: String::new(), path, spot: None, cause }
    }

    pub(super) fn error(cause: &str) -> Self {
        Self::new(Severity::Error, FieldPath::TOP, cause)
    }

    pub(super) fn located(self, file: &str, spot: Option<Spot>) -> Self {
        Self { file: file.replace(is_unprintable, "\u{fffd}"), spot, ..self }
    }

    /// `FILE:LINE:COLUMN: cause`, on one line.
    pub(crate) fn headline(&self) -> String {
        let spot = self.spot.as_ref().map(|spot| format!(":{}:{}", spot.line, spot.column));
        let warning = if self.severity == Severity::Warning { "warning: " } else { "" };
        format!("{}{}: {warning}{}", self.file, spot.unwrap_or_default(), self.cause)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline())?;
        let Some(spot) = &self.spot else { return Ok(()) };
        let snippet = Snippet::source(&spot.text)
            .line_start(spot.line)
            .annotation(AnnotationKind::Primary.span(spot.mark..spot.mark));
        let report = [Group::with_level(Level::ERROR).element(snippet)];
        let drawn = Renderer::plain().render(&report);
        drawn.lines().filter(|line| line.trim() != "|").try_for_each(|line| write!(f, "\n{line}"))
    }
}

/// All that is wrong with a file, up to as much as anyone would read.
#[derive(Clone, Default, PartialEq, Eq, derive_more::Debug, thiserror::Error)]
#[debug("\n{self}")]
#[error("{}", .0.iter().join("\n"))]
pub struct Diagnostics(pub Vec<Diagnostic>);

impl Diagnostics {
    pub const MOST: usize = 50;

    /// One error of a file as a whole.
    pub(crate) fn of_file(file: &str, cause: impl fmt::Display) -> Self {
        Self(vec![Diagnostic::error(&cause.to_string()).located(file, None)])
    }

    pub fn error(&mut self, path: FieldPath, cause: impl AsRef<str>) {
        self.add(Diagnostic::new(Severity::Error, path, cause.as_ref()));
    }

    pub(crate) fn warn(&mut self, path: FieldPath, cause: impl AsRef<str>) {
        self.add(Diagnostic::new(Severity::Warning, path, cause.as_ref()));
    }

    pub(crate) fn add(&mut self, fault: Diagnostic) {
        let count = if fault.severity == Severity::Error { self.errors() } else { self.0.len() };
        if count < Self::MOST {
            self.0.push(fault);
        }
    }

    pub(crate) fn add_all(&mut self, faults: Self) {
        faults.0.into_iter().for_each(|fault| self.add(fault));
    }

    /// The value, or nothing once its error is noted.
    pub(crate) fn accept<T>(
        &mut self,
        path: FieldPath,
        result: Result<T, impl ToString>,
    ) -> Option<T> {
        result.map_err(|cause| self.error(path, cause.to_string())).ok()
    }

    pub(crate) fn errors(&self) -> usize {
        self.0.iter().filter(|fault| fault.severity == Severity::Error).count()
    }

    pub fn has_errors(&self) -> bool {
        self.errors() > 0
    }

    /// Whether further errors would be dropped, so that a costly check may as well stop.
    pub(crate) fn is_full(&self) -> bool {
        self.errors() >= Self::MOST
    }
}
