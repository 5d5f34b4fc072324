//! Reading and writing RON files of any kind, with faults that point at their cause.

mod fault;
mod flaw;
mod locate;
mod source;
mod syntax;
mod tidy;
mod words;

pub use fault::{Fault, Faults, Severity, Spot};
pub use flaw::{Flaw, Flaws, Place};
pub use source::Source;
pub use tidy::tidy;
pub use words::{clean_line, clean_prose, nearest, unknown};

/// The dialect of every file of the game, in which nobody writes `Some(..)`.
pub fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
}
