//! Saving under a name.

mod save;

pub use self::save::SaveScreen;
