//! Sets a scenario out with each of its loadouts, and checks each.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::checked::Variant;
use super::checked_name;
use crate::content::spec::{Entry, LoadoutSpec, SquadChange};
use crate::content::{Diagnostics, FieldPath, ScenarioFile, clean_line, unknown};
use crate::engine::model::{name_key, same_name};

/// The set-up screen has room for this many letters of each.
const LONGEST_NAME: usize = 20;
const LONGEST_DESCRIPTION: usize = 120;

/// The file must be sound as it is written, too. Only its loadouts are played, so only their
/// warnings are kept.
pub(super) fn variants(spec: &ScenarioFile, faults: &mut Diagnostics) -> Option<Vec<Variant>> {
    if spec.loadouts.is_empty() {
        return Some(vec![spec.check_as_written(faults)?]);
    } else if spec.loadouts.len() > LoadoutSpec::MOST {
        let cause = format!("the limit is {} loadouts", LoadoutSpec::MOST);
        faults.error(FieldPath::of("loadouts"), cause);
        return None;
    }
    let mut as_written = Diagnostics::default();
    let Some(written) = spec.check_as_written(&mut as_written) else {
        faults.add_all(as_written);
        return None;
    };
    let (mut variants, mut findings) = (Vec::new(), Vec::new());
    for (index, (place, loadout)) in FieldPath::TOP.list("loadouts", &spec.loadouts).enumerate() {
        let (name, description) = labels(loadout, &spec.loadouts[..index], &place, faults);
        let changed = Changed::by(loadout, spec, &place, faults);
        let mut found = Diagnostics::default();
        if let Some(mut variant) = changed.spec.check_as_written(&mut found) {
            // They share what is worked out about the map.
            variant.scenario.map = Arc::clone(&written.scenario.map);
            (variant.scenario.loadout, variant.description) = (Some(name.clone()), description);
            variants.push(variant);
        }
        for fault in &mut found.0 {
            let mut origins = changed.origins.iter();
            let origin = origins.find_map(|(now, written)| fault.path.moved(now, written));
            fault.path = origin.unwrap_or_else(|| fault.path.clone());
        }
        findings.push((name, place, found.0));
    }
    for (index, (name, place, found)) in findings.iter().enumerate() {
        for mut fault in found.iter().cloned() {
            if findings.iter().all(|(.., others)| others.contains(&fault)) {
                if index > 0 {
                    continue;
                }
            } else if !fault.path.is_within(place) {
                fault.cause = format!("with the loadout `{name}`, {}", fault.cause);
            }
            faults.add(fault);
        }
    }
    (!faults.has_errors()).then_some(variants)
}

/// Its name and its description, as they will be shown.
fn labels(
    loadout: &LoadoutSpec,
    earlier: &[LoadoutSpec],
    place: &FieldPath,
    faults: &mut Diagnostics,
) -> (String, String) {
    let name = checked_name(&loadout.name, place.field("name"), faults);
    if earlier.iter().any(|other| same_name(&clean_line(&other.name), &name)) {
        faults.error(place.field("name"), format!("two loadouts are named `{name}`"));
    }
    let description = clean_line(&loadout.description);
    let texts = [("name", &name, LONGEST_NAME), ("description", &description, LONGEST_DESCRIPTION)];
    for (field, _, most) in texts.into_iter().filter(|(_, text, most)| text.chars().count() > *most)
    {
        faults.error(place.field(field), format!("a loadout's {field} has at most {most} letters"));
    }
    (name, description)
}

/// A scenario file with a loadout's changes made.
struct Changed {
    spec: ScenarioFile,
    /// For each changed value, where it now is and where it is written.
    origins: Vec<(FieldPath, FieldPath)>,
}

impl Changed {
    fn by(
        loadout: &LoadoutSpec,
        spec: &ScenarioFile,
        place: &FieldPath,
        faults: &mut Diagnostics,
    ) -> Self {
        let spec = ScenarioFile { loadouts: Vec::new(), ..spec.clone() };
        let (mut changed, mut named) = (Self { spec, origins: Vec::new() }, FxHashSet::default());
        let mut once = |name: &str| {
            let is_new = named.insert(name_key(name));
            is_new.then_some(()).ok_or_else(|| format!("this loadout changes `{name}` twice"))
        };
        for (place, change) in place.list("squads", &loadout.squads) {
            if !faults.is_full() {
                let made = changed.squad(change, &place).and_then(|()| once(&change.name));
                faults.accept(place.field("name"), made);
            }
        }
        for (place, entry) in place.list("creatures", &loadout.creatures) {
            if !faults.is_full() {
                let made = changed.creatures(entry, &place).and_then(&mut once);
                faults.accept(place.field("name"), made);
            }
        }
        changed
    }

    fn squad(&mut self, change: &SquadChange, written: &FieldPath) -> Result<(), String> {
        let mut known = Vec::new();
        for (index, side) in self.spec.sides.iter_mut().enumerate() {
            let Some(at) = side.squads.iter().position(|it| same_name(&it.name, &change.name))
            else {
                known.extend(side.squads.iter().map(|it| &it.name));
                continue;
            };
            let now = FieldPath::of("sides").item(index).field("squads").item(at);
            let squad = &mut side.squads[at];
            let extra_from = change.units.as_ref().unwrap_or(&squad.units).len();
            for ((written, _), at) in written.list("extra_units", &change.extra_units).zip(0..) {
                self.origins.push((now.field("units").item(extra_from + at), written));
            }
            if let Some(gear) = &change.gear {
                squad.gear.clone_from(gear);
                self.origins.push((now.field("gear"), written.field("gear")));
            }
            if let Some(units) = &change.units {
                squad.units.clone_from(units);
                self.origins.push((now.field("units"), written.field("units")));
            }
            squad.units.extend(change.extra_units.iter().cloned());
            return Ok(());
        }
        Err(unknown("squad", &change.name, known))
    }

    /// Gives the name of the entry that was replaced.
    fn creatures<'a>(&mut self, entry: &'a Entry, written: &FieldPath) -> Result<&'a str, String> {
        let name = entry.name.as_ref().ok_or("give the `name` of the entry that this replaces")?;
        let mut known = Vec::new();
        for (index, side) in self.spec.sides.iter_mut().enumerate() {
            let is_meant = |it: &Entry| it.name.as_ref().is_some_and(|it| same_name(it, name));
            let Some(at) = side.creatures.iter().position(is_meant) else {
                known.extend(side.creatures.iter().filter_map(|it| it.name.as_ref()));
                continue;
            };
            side.creatures[at] = Entry { at: entry.at.or(side.creatures[at].at), ..entry.clone() };
            let now = FieldPath::of("sides").item(index).field("creatures").item(at);
            self.origins.push((now, written.clone()));
            return Ok(name);
        }
        Err(unknown("entry of creatures with the `name`", name, known))
    }
}
