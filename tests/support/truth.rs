//! The whole truth of a game. No seat gives it, so tests read it from a save.

use std::sync::Arc;

use monster_hunt::content::ron_options;
use monster_hunt::engine::model::{Battle, Record, Scenario, Snapshot};
use monster_hunt::session::Seat;
use serde::Deserialize;

#[derive(Deserialize)]
struct Saved {
    scenario: Arc<Scenario>,
    state: Snapshot,
    history: History,
}

#[derive(Deserialize)]
struct History {
    finished_turns: Vec<Vec<Record>>,
    this_turn: Vec<Record>,
}

/// The battle, and every record of it whoever saw it.
pub fn truth(seat: &Seat) -> (Battle, Vec<Record>) {
    let text = ron_options().to_string(seat).unwrap();
    let Saved { scenario, state, history } = ron_options().from_str(&text).unwrap();
    let records = history.finished_turns.into_iter().flatten().chain(history.this_turn);
    (Battle::restore(scenario, state).unwrap(), records.collect())
}
