use enumset::EnumSet;

use super::Bestiary;
use crate::content::resolve::{checked_name, checked_prose, within};
use crate::content::spec::GearSpec;
use crate::content::{Diagnostics, FieldPath, unknown};
use crate::engine::grid::Inches;
use crate::engine::model::{Effect, Gear, GearId, Verb, same_name};

/// The farthest that a flame lights, or a blast is heard.
const FARTHEST_EFFECT: Inches = Inches(400);

impl Bestiary {
    /// The kind of gear with this name, or else the one of which it is the plural.
    pub(crate) fn gear_called(&self, name: &str) -> Option<GearId> {
        let with_ending = |ending: &str| {
            self.gear.iter().position(|gear| same_name(&format!("{}{ending}", gear.name), name))
        };
        ["", "s", "es"].into_iter().find_map(with_ending).map(|place| GearId(place as u16))
    }

    pub(in crate::content) fn find_gear(&self, name: &str) -> Result<GearId, String> {
        let names = self.gear.iter().map(|gear| &gear.name);
        self.gear_called(name).ok_or_else(|| unknown("kind of gear", name, names))
    }

    /// The first `built_in` kinds of gear are the ones that an entry can change.
    pub(super) fn define_gear(
        &mut self,
        spec: &GearSpec,
        built_in: usize,
        place: &FieldPath,
        faults: &mut Diagnostics,
    ) {
        // `flares` changes the built-in flare, but `spikes` is new gear beside an author's `spike`.
        let is_built_in = |id: &GearId| id.index() < built_in;
        let replaced = self.gear_called(&spec.name).filter(is_built_in);
        let like =
            spec.like.as_ref().map(|it| faults.accept(place.field("like"), self.find_gear(it)));
        let model = like.unwrap_or(replaced).map(|id| &self.gear[id.index()]);
        let range = within(place, "range", spec.range, Inches::CONTACT..=Gear::FARTHEST, faults);
        let description =
            Some(&spec.description).filter(|it| !it.is_empty()).or(model.map(|it| &it.description));
        let description = description.map_or("", String::as_str);
        let effects =
            model.filter(|_| spec.effects.is_empty()).map_or(&spec.effects, |it| &it.effects);
        let is_new = model.is_none() && like.is_none();
        if spec.effects.len() > Gear::MOST_EFFECTS || is_new && effects.is_empty() {
            let cause = format!("gear has 1 to {} `effects`", Gear::MOST_EFFECTS);
            faults.error(place.field("effects"), cause);
        }
        for (place, effect) in place.list("effects", &spec.effects).take(Gear::MOST_EFFECTS) {
            check_effect(*effect, &place, faults);
        }
        let gear = Gear {
            name: match replaced {
                Some(id) => self.gear[id.index()].name.clone(),
                None => checked_gear_name(&spec.name, place.field("name"), faults),
            },
            description: checked_prose(description, place.field("description"), faults),
            range: range.or(model.map(|it| it.range)).unwrap_or(Inches::CONTACT),
            effects: effects.iter().copied().take(Gear::MOST_EFFECTS).collect(),
        };
        match replaced {
            Some(id) => self.gear[id.index()] = gear,
            None => self.gear.push(gear),
        }
    }
}

/// A name that `--without` could not take for anything else.
fn checked_gear_name(name: &str, place: FieldPath, faults: &mut Diagnostics) -> String {
    let name = checked_name(name, place.clone(), faults);
    let mut taken = EnumSet::<Verb>::all().iter().map(Verb::name).chain(["fieldcraft"]);
    if let Some(word) = taken.find(|word| same_name(word, &name)) {
        faults.error(place, format!("gear cannot be named `{word}`: `--without` uses that"));
    } else if name.contains(',') {
        faults.error(place, "gear cannot have `,` in its name: `--without` uses that");
    }
    name
}

fn check_effect(effect: Effect, place: &FieldPath, faults: &mut Diagnostics) {
    if let Effect::Meat { turns } | Effect::Flame { turns, .. } = effect {
        within(place, "turns", Some(turns), 1..=u8::MAX, faults);
    }
    let limits = Inches(0)..=FARTHEST_EFFECT;
    match effect {
        Effect::Flame { light, .. } => _ = within(place, "light", Some(light), limits, faults),
        Effect::Blast { noise, .. } => _ = within(place, "noise", Some(noise), limits, faults),
        Effect::Meat { .. } | Effect::Snare { .. } => {}
    }
}
