//! Monster Hunt: a tabletop wargame for the terminal.
//!
//! Each module uses only those listed before it in `docs/architecture.md`.

pub mod ai;
pub mod campaign;
pub mod cli;
pub mod content;
pub mod dice;
pub mod forecast;
pub mod game;
pub mod grid;
pub mod lab;
pub mod model;
pub mod narrate;
pub mod rules;
pub mod store;
pub mod text;
pub mod tui;
pub mod view;
