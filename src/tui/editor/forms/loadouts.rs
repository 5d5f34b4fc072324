//! A scenario's loadouts, the fields of one, and what it changes in a squad.

use itertools::Itertools;

use super::group::gear;
use super::{Fields, Outcome, Page};
use crate::content::spec::{Entry, LoadoutSpec, SquadChange, SquadSpec};
use crate::content::{Bestiary, Diagnostics, ScenarioFile};
use crate::engine::model::{name_key, same_name};

pub(super) fn list(fields: &mut Fields, loadouts: &mut Vec<LoadoutSpec>) {
    for (place, loadout) in loadouts.iter().enumerate() {
        let label = if place == 0 { "The default" } else { "Another" };
        if fields.button(label, &loadout.name, &loadout.description) {
            fields.outcome = Outcome::Open(Page::Loadout(place));
        }
    }
    let about = "A choice of gear and units, which the player makes on the set-up screen.";
    if loadouts.len() < LoadoutSpec::MOST && fields.button("Add a loadout", "", about) {
        let named = |name: String| LoadoutSpec { name, ..LoadoutSpec::default() };
        // The force as it is written stays among the choices.
        if loadouts.is_empty() {
            loadouts.push(named("Standard".into()));
        }
        fields.outcome = Outcome::Open(Page::Loadout(loadouts.len()));
        loadouts.push(named(format!("Loadout {}", loadouts.len() + 1)));
    }
}

fn squads(spec: &ScenarioFile) -> impl Iterator<Item = &SquadSpec> {
    spec.sides.iter().flat_map(|side| &side.squads)
}

/// The scenario's squads, and then any that the loadout names and that have gone.
pub(super) fn squad_names(spec: &ScenarioFile, loadout: usize) -> Vec<String> {
    let changes = spec.loadouts.get(loadout).into_iter().flat_map(|it| &it.squads);
    let names = squads(spec).map(|it| &it.name).chain(changes.map(|it| &it.name));
    names.unique_by(|name| name_key(name)).cloned().collect()
}

pub(super) fn lay_out(fields: &mut Fields, spec: &mut ScenarioFile, place: usize) {
    let names = squad_names(spec, place);
    let Some(loadout) = spec.loadouts.get_mut(place) else { return };
    fields.name(&mut loadout.name, "What the set-up screen and `--loadout` call it.");
    fields.text("Description", &mut loadout.description, "Shown on the set-up screen.");
    for (squad, name) in names.iter().enumerate() {
        let is_changed = loadout.squads.iter().any(|it| same_name(&it.name, name));
        let note = if is_changed { "changed" } else { "as it is placed" };
        if fields.button(&format!("Squad: {name}"), note, "Its gear and units, with this loadout.")
        {
            fields.outcome = Outcome::Open(Page::LoadoutSquad(place, squad));
        }
    }
    let about = r#"Each replaces the herd of its name: (kind: "smilodon", name: "chief")."#;
    fields.written_list("Creatures", &mut loadout.creatures, "as they are placed", about);
    if place > 0 && fields.button("Make it the default", "", "The first is the default.") {
        spec.loadouts[..=place].rotate_right(1);
        fields.outcome = Outcome::Open(Page::Loadouts);
    }
    if fields.button("Remove it", "", "Takes away the loadout.") {
        spec.loadouts.remove(place);
        fields.outcome = Outcome::Open(Page::Loadouts);
    }
}

pub(super) fn squad(fields: &mut Fields, spec: &mut ScenarioFile, loadout: usize, squad: usize) {
    let known = Bestiary::of(spec, &mut Diagnostics::default());
    let Some(name) = squad_names(spec, loadout).into_iter().nth(squad) else { return };
    let placed = squads(spec).find(|it| same_name(&it.name, &name)).cloned().unwrap_or_default();
    let Some(LoadoutSpec { squads: changes, .. }) = spec.loadouts.get_mut(loadout) else { return };
    let place = changes.iter().position(|it| same_name(&it.name, &name));
    let none = SquadChange { name, ..SquadChange::default() };
    let before = place.map_or(&none, |place| &changes[place]).clone();
    let mut change = before.clone();

    let mut carried = change.gear.clone().unwrap_or(placed.gear.clone());
    if gear(fields, &mut carried, &known) {
        spec.fieldcraft |= !carried.is_empty();
        change.gear = (carried != placed.gear).then_some(carried);
    }
    extra_units(fields, &mut change.extra_units, &known);
    let shown = change.units.clone().unwrap_or(placed.units.clone());
    let mut units = shown.clone();
    fields.written_list("Its own units", &mut units, "none", "As in the file, with commas.");
    if units != shown {
        change.units = (units != placed.units && !units.is_empty()).then_some(units);
    }
    if place.is_some() && fields.button("Leave it as it is placed", "", "Undoes all of these.") {
        change = none.clone();
        fields.outcome = Outcome::Open(Page::Loadout(loadout));
    }
    if change != before {
        let is_needed = change != SquadChange { name: change.name.clone(), ..none };
        let old = place.map_or(changes.len()..changes.len(), |place| place..place + 1);
        changes.splice(old, is_needed.then_some(change));
    }
}

fn extra_units(fields: &mut Fields, extra: &mut Vec<Entry>, known: &Bestiary) {
    for kind in known.units() {
        let is_of_kind = |it: &Entry| known.called(&it.kind).is_some_and(|it| it.name == kind.name);
        let count = extra.iter().filter(|it| is_of_kind(it)).map(Entry::count);
        let count = count.fold(0, u64::saturating_add);
        let step = fields.choice(&format!("Extra: {}", kind.name), count, "They join the squad.");
        match (step, extra.iter().position(is_of_kind)) {
            (Some(-1), Some(place)) if extra[place].count() <= 1 => _ = extra.remove(place),
            (Some(by), Some(place)) => extra[place].recount(by as i64),
            (Some(1..), None) => extra.push(Entry::new(&kind.name, 1)),
            _ => {}
        }
    }
}
