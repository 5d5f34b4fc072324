//! Commanders, the lab, and the `simulate` command.

#[cfg(unix)]
mod bots;
mod deployment;
mod fairness;
mod habits;
mod lab;
mod objectives;
mod plain_walk;
mod routes;
mod sergeant;
mod simulate;
mod tricks;

use std::sync::Arc;

use monster_hunt::ai::{Commander, Level};
use monster_hunt::content;
use monster_hunt::engine::dice::{Dice, Face, Roll, Throw};
use monster_hunt::engine::model::{Battle, Discard, Scenario, SideId};

const ARMY: SideId = SideId(0);
const MONSTERS: SideId = SideId(1);

/// A battle on these rows, with `rest` as its other fields.
fn battle_on(rows: &[impl AsRef<str>], rest: &str) -> Arc<Scenario> {
    let rows: Vec<_> = rows.iter().map(AsRef::as_ref).collect();
    let text = format!("Scenario(name: \"Test\", map: {rows:?}, {rest})");
    Arc::new(content::parse("test.ron", &text, 1).unwrap_or_else(|faults| panic!("{faults}")))
}

fn open_ground(width: usize, height: usize) -> Vec<String> {
    vec![".".repeat(width); height]
}

/// The `sides` field for an army and its monsters. Each argument is the side's fields after its
/// name.
fn sides(army: &str, monsters: &str) -> String {
    format!(r#"sides: [(name: "Army", {army}), (name: "Monsters", {monsters})]"#)
}

/// A small fight in the open.
fn skirmish() -> Arc<Scenario> {
    let army = r#"squads: [(name: "Able", at: (2, 4), units: [(kind: "leader"), (kind: "infantry", count: 4)])]"#;
    battle_on(
        &open_ground(24, 9),
        &sides(army, r#"creatures: [(kind: "giant ant", count: 2, at: (21, 4))]"#),
    )
}

/// Dice that always show their highest face: every shot hits, and no squad panics.
struct Highest;

impl Dice for Highest {
    fn throw(&mut self, throw: Throw) -> Roll {
        Roll::of(throw.pool, || Face(throw.pool.sides()))
    }
}

/// The battle at its end, with the first side at this level and the other on instinct.
fn played_out(scenario: Arc<Scenario>, level: Level) -> Battle {
    let mut battle = Battle::new(scenario, 1);
    while battle.outcome().is_none() {
        let level = if battle.phase().side() == ARMY { level } else { Level::Instinct };
        Commander::new(level, 1).play_phase(&mut battle, &mut Highest, &mut Discard);
    }
    battle
}
