//! Reading and writing RON files of any kind, with faults that point at their cause.

mod beside;
mod diagnostic;
mod edit;
mod parser;
mod path;
mod reader;
mod sort;
mod source;
mod tidy;
mod tree;
mod words;

use std::fs;
use std::path::{Path, PathBuf};

pub use beside::{file_within, name_of};
pub use diagnostic::{Diagnostic, Diagnostics, Severity, Spot};
pub use path::FieldPath;
pub use sort::FileSort;
pub use source::Source;
pub use tidy::{one_line, tidy};
pub use tree::{Node, Shape};
pub use words::{capitalised, clean_line, clean_prose, nearest, unknown};

/// All that is in a folder, in no order. A folder that cannot be read holds nothing.
pub fn paths_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

pub fn is_ron(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("ron"))
}

pub fn ron_files(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    paths_in(folder).filter(|path| is_ron(path) && path.is_file())
}

/// The dialect of every file of the game, in which nobody writes `Some(..)`.
pub fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
}
