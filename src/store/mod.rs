//! Saves, settings and the folders that hold them.
//!
//! A save is an envelope round whatever is being [`Played`]. `docs/saves.md` gives its format.

mod autosave;
mod campaign;
pub mod documents;
pub mod folders;
mod format;
mod played;
mod results;
mod saves;
pub mod settings;
mod summary;
mod user_file;

pub use autosave::{Autosaver, Flusher, Notice};
pub use format::{Encoded, MOST_BYTES, Save, VERSION, decode, encode};
pub use played::{Playable, Played};
pub use results::{Best, BestResults, Finish};
pub use saves::{
    BadSave, Listed, Overwrite, SaveError, Written, delete, list, load, path_for, save_named,
    save_to,
};
pub use summary::{Label, Preview, Progress, Summary};
pub use user_file::{UserFile, WriteError, shown};
