//! An expedition's fields of `state` in line mode.

use serde_json::{Value, json};

use super::nouns;
use crate::campaign::valley::{SQUADS, Valley};

pub fn state(valley: &Valley) -> Value {
    let soldiers = valley.soldiers.iter().map(|soldier| {
        json!({
            "name": soldier.name,
            "squad": SQUADS[soldier.squad],
            "leader": soldier.leads && soldier.is_alive(),
            "status": nouns::condition(soldier).text,
            "goes": soldier.goes,
            "rep": soldier.rep(),
            "weapon": soldier.weapon.name(),
            "abilities": soldier.abilities,
            "battles": soldier.battles,
            "kills": soldier.kills,
            "wounds": soldier.wounds,
        })
    });
    let vehicles = valley.vehicles.iter().map(
        |it| json!({"name": it.name, "kind": it.ride.kind(), "wrecked": it.wrecked_at.is_some()}),
    );
    let beasts = valley.beasts.iter().map(
        |it| json!({"name": it.name, "kind": it.kind, "hp": it.hp, "slain": it.slain_at.is_some()}),
    );
    json!({
        "day": valley.day,
        "spare_days": valley.spare_days,
        "supply": valley.supply,
        "place": valley.place().name,
        "battles": valley.battles,
        "soldiers": Value::from_iter(soldiers),
        "vehicles": Value::from_iter(vehicles),
        "finds": valley.finds,
        "beasts": Value::from_iter(beasts),
    })
}
