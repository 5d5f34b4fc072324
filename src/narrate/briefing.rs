//! What a briefing says of the loadout and of fieldcraft.

use itertools::Itertools;

use super::direction;
use crate::engine::model::{Scenario, SideId};

/// Labels and facts: the loadout, any fieldcraft and its wind, and the gear of these sides' squads.
pub fn field_facts(scenario: &Scenario, sides: &[SideId]) -> Vec<(&'static str, String)> {
    let loadout = scenario.loadout.clone().map(|name| ("Loadout", name)).into_iter();
    let Some(fieldcraft) = &scenario.fieldcraft else { return loadout.collect() };
    let wind = match fieldcraft.wind {
        Some(way) => format!("On, with wind to the {}", direction(way)),
        None => "On, with no wind".to_owned(),
    };
    let loads = fieldcraft.kit.chunk_by(|one, next| one.0 == next.0).filter_map(|load| {
        let squad = scenario.squad(load[0].0);
        let pieces = load.iter().map(|&(_, gear)| gear).sorted().dedup_with_count();
        let mut pieces = pieces.map(|(count, gear)| match (count, &scenario.gear(gear).name) {
            (1, name) => name.clone(),
            (_, name) => format!("{name} ×{count}"),
        });
        let is_there = squad.members.iter().any(|&id| !scenario.muster(id).in_reserve);
        (is_there && sides.contains(&squad.side))
            .then(|| format!("{}: {}", squad.name, pieces.join(", ")))
    });
    let gear = Some(loads.collect_vec().join("; ")).filter(|text| !text.is_empty());
    let facts = [("Fieldcraft", wind)].into_iter().chain(loadout);
    facts.chain(gear.map(|text| ("Gear", text))).collect()
}
