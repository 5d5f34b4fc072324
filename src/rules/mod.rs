//! How everything is decided.
