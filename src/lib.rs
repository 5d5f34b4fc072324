//! Monster Hunt: a tabletop wargame for the terminal.
//!
//! Each module uses only those listed before it in `docs/architecture.md`.

pub mod ai;
pub mod campaign;
pub mod cli;
pub mod content;
pub mod engine;
pub mod host;
pub mod lab;
pub mod narrate;
mod protocol;
pub mod rulebook;
pub mod session;
pub mod store;
pub mod text;
pub mod tui;
