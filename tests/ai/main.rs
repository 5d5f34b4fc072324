//! Commanders, the lab, and the `simulate` command.

mod fairness;
mod lab;
mod sergeant;
mod simulate;
mod strength;

use std::sync::Arc;

use monster_hunt::content;
use monster_hunt::engine::model::{Scenario, SideId};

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
