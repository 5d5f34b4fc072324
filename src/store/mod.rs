//! Saves, settings and folders.
