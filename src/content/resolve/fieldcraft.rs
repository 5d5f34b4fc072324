//! A scenario's wind, meat and fires, and the gear that its squads carry.

use enumset::EnumSet;

use super::roster::Roster;
use super::within;
use crate::content::{Bestiary, Diagnostics, FieldPath, ScenarioFile};
use crate::engine::grid::{Cell, Map, Terrain};
use crate::engine::model::{Fieldcraft, GearId, SquadId};
use crate::engine::rules::fieldcraft::meat::MEAL;
use crate::engine::rules::fieldcraft::wildfire::can_burn;

/// A squad is meant to carry no more than this, so that each piece is a decision.
const USUAL_LOAD: usize = 3;
const MOST_CARRIED: usize = Fieldcraft::MOST_CARRIED;
const MOST_MEAT: usize = 100;
const MOST_FIRES: usize = Map::LONGEST_SIDE * Map::LONGEST_SIDE;

pub(super) const NEEDS_FIELDCRAFT: &str = "this does nothing without `fieldcraft: true`";

pub(crate) const fn can_hold_meat(ground: Terrain) -> bool {
    !ground.is_solid() && !matches!(ground, Terrain::Fence | Terrain::Lake)
}

pub(super) fn read(
    spec: &ScenarioFile,
    roster: &Roster,
    bestiary: &Bestiary,
    map: &Map,
    faults: &mut Diagnostics,
) -> Option<Fieldcraft> {
    let kit = read_kit(roster, bestiary, faults);
    if spec.meat.len() > MOST_MEAT {
        faults.error(FieldPath::of("meat"), format!("the limit is {MOST_MEAT} pieces of meat"));
    }
    if spec.fires.len() > MOST_FIRES {
        faults.error(FieldPath::of("fires"), format!("the limit is {MOST_FIRES} fires"));
    }
    let mut meat = Vec::new();
    for (place, it) in FieldPath::TOP.list("meat", &spec.meat).take(MOST_MEAT) {
        let fault = "meat cannot lie on rock, a building or a fence, or in a lake";
        faults.accept(place.field("at"), check_cell(map, it.at, can_hold_meat, fault));
        meat.push((it.at, within(&place, "turns", it.turns, 1..=u8::MAX, faults).unwrap_or(MEAL)));
    }
    for (place, &at) in FieldPath::TOP.list("fires", &spec.fires).take(MOST_FIRES) {
        faults.accept(place, check_cell(map, at, can_burn, "only grass and woods burn"));
    }
    if !spec.fieldcraft {
        let geared = roster.squad_specs.iter().find(|(_, squad)| !squad.gear.is_empty());
        let unused = [
            spec.wind.map(|_| FieldPath::of("wind")),
            spec.meat.first().map(|_| FieldPath::of("meat")),
            spec.fires.first().map(|_| FieldPath::of("fires")),
            spec.gear_kinds.first().map(|_| FieldPath::of("gear_kinds")),
            geared.map(|(place, _)| place.field("gear")),
        ];
        for place in unused.into_iter().flatten() {
            faults.warn(place, NEEDS_FIELDCRAFT);
        }
    }
    spec.fieldcraft.then(|| Fieldcraft {
        wind: spec.wind,
        verbs: EnumSet::all(),
        gear: bestiary.gear.clone(),
        kit,
        meat,
        fires: spec.fires.clone(),
        traps: Vec::new(),
    })
}

fn check_cell(map: &Map, at: Cell, suits: fn(Terrain) -> bool, fault: &str) -> Result<(), String> {
    match map.contains(at) {
        true if suits(map.terrain(at)) => Ok(()),
        true => Err(format!("{fault}, and {at} is `{}`", map.terrain(at).symbol())),
        false => Err(format!("{at} is off the map, which is {}x{}", map.width(), map.height())),
    }
}

fn read_kit(
    roster: &Roster,
    bestiary: &Bestiary,
    faults: &mut Diagnostics,
) -> Vec<(SquadId, GearId)> {
    let mut kit = Vec::new();
    for (id, (place, squad)) in SquadId::first(roster.squads.len()).zip(&roster.squad_specs) {
        if faults.is_full() {
            break;
        }
        let mut load = Vec::new();
        for (place, entry) in place.list("gear", &squad.gear).take(MOST_CARRIED + 1) {
            let count = within(&place, "count", entry.count, 1..=MOST_CARRIED as u8, faults);
            let gear = faults.accept(place.field("kind"), bestiary.find_gear(&entry.kind));
            load.extend(gear.into_iter().flat_map(|it| vec![(id, it); count.unwrap_or(1).into()]));
        }
        if load.len() > MOST_CARRIED {
            faults.error(
                place.field("gear"),
                format!("a squad carries at most {MOST_CARRIED} pieces"),
            );
        } else if load.len() > USUAL_LOAD {
            let cause = format!(
                "that is {} pieces, and a squad is meant to carry {USUAL_LOAD} at most",
                load.len()
            );
            faults.warn(place.field("gear"), cause);
        }
        kit.extend(load);
    }
    kit
}
