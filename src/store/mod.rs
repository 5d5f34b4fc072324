//! Saves, settings and the folders that hold them.

pub mod folders;
pub mod settings;
