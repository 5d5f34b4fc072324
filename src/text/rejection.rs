use crate::engine::dice::Throw;
use crate::narrate::{self, Line, Part, say};
use crate::session::BadFaces;

/// Why a line was refused: a sentence for people, and a code for scripts.
#[derive(Clone, Debug, PartialEq)]
pub struct Rejection {
    /// It never changes, whatever becomes of the sentence. `docs/line-mode.md` lists them.
    pub code: &'static str,
    pub line: Line,
}

impl Rejection {
    pub fn new(code: &'static str, line: impl Part) -> Self {
        Self { code, line: say![line] }
    }

    /// The words after the command are not what it takes.
    pub fn usage(line: impl Part) -> Self {
        Self::new("usage", line)
    }

    pub(super) fn bad_faces(throw: &Throw, fault: BadFaces) -> Self {
        Self::new("bad_faces", format!("{}: {fault}.", narrate::throw(throw)))
    }
}
