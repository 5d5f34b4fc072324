//! Throws and their sources.
