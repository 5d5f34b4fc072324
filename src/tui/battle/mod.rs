//! The battle screen.

pub mod map;
