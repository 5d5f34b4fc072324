//! The game in progress, its saves, and the commands that open them.

mod autosave;
mod bad_saves;
mod daily;
mod events;
mod files;
mod fixtures;
mod leaving;
mod migrations;
mod previews;
mod program;
mod real_dice;
mod replay;
mod results;
mod round_trip;
mod seats;
mod squad_moves;
mod stored_names;
mod support;
mod tricks;
#[path = "../support/truth.rs"]
mod truth;
mod undo;
mod user_files;
mod volleys;
