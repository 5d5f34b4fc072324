//! Everything that decides a battle. It has no words, files or threads.

pub mod dice;
pub mod forecast;
pub mod grid;
pub mod model;
pub mod rules;
pub mod view;
