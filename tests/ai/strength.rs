//! Each level beats the one below. `benches/ai.rs` measures by how much.

use std::sync::Arc;

use monster_hunt::ai::Level;
use monster_hunt::content;
use monster_hunt::lab::{Batch, Rate, Trial};

use crate::{ARMY, MONSTERS};

fn even_fights() -> impl Iterator<Item = Trial> {
    ["ford", "lakeside", "ridge", "ruined-town", "savannah"].into_iter().map(|name| {
        let path = format!("{}/tests/ai/battles/{name}.ron", env!("CARGO_MANIFEST_DIR"));
        Trial::new(Arc::new(content::load(&path, 1).unwrap())).with(MONSTERS, Level::Sergeant)
    })
}

#[test]
fn the_test_battles_are_even_between_sergeants() {
    for trial in even_fights() {
        let army = trial.run(&Batch::new(1, 100)).results.win_rate(0).share();
        assert!((0.3..=0.7).contains(&army), "{}: {army}", trial.scenario().name);
    }
}

#[test]
fn the_sergeant_beats_random_with_either_side() {
    for (side, other) in [(ARMY, MONSTERS), (MONSTERS, ARMY)] {
        let wins = even_fights().map(|trial| {
            trial.with(other, Level::Random).run(&Batch::new(1, 30)).results.wins[side.index()]
        });
        let rate = Rate { count: wins.sum(), of: 150 };
        assert!(rate.interval().1 >= 0.95, "side {side} won {rate:?}");
    }
}
