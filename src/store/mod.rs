//! Saves, settings and the folders that hold them.
//!
//! A save is an envelope round whatever is being [`Played`]. `docs/saves.md` gives its format.

mod autosave;
pub mod documents;
pub(crate) mod drafts;
pub mod folders;
mod format;
mod hall;
pub mod hosting;
pub mod library;
mod migration;
mod played;
mod results;
mod saves;
pub mod settings;
mod summary;
mod user_file;

pub use autosave::{Autosaver, Notice};
pub use format::{Encoded, MOST_BYTES, Save, decode, decode_with, encode};
pub use hall::Hall;
pub use migration::{Edits, Migration};
pub use played::{Playable, Played};
pub use results::{Best, BestResults, Finish, NotKept};
pub use saves::{
    BadSave, Listed, Overwrite, SaveError, Written, delete, list, load, save_named, save_to,
};
pub(crate) use saves::{is_a_save, path_for, rescue_to, to_continue};
pub use summary::{Label, Summary, Thumbnail};
pub use user_file::{UserFile, WriteError, shown};
