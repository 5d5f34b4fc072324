use super::Bestiary;
use crate::content::resolve::{checked_name, checked_prose, within};
use crate::content::spec::GearSpec;
use crate::content::{Diagnostics, FieldPath, unknown};
use crate::engine::grid::Inches;
use crate::engine::model::{Effect, Gear, GearId, same_name};

impl Bestiary {
    pub(in crate::content) fn find_gear(&self, name: &str) -> Result<GearId, String> {
        let names = self.gear.iter().map(|gear| &gear.name);
        let place = names.clone().position(|known| same_name(known, name));
        place.map(|place| GearId(place as u16)).ok_or_else(|| unknown("kind of gear", name, names))
    }

    pub(super) fn define_gear(
        &mut self,
        spec: &GearSpec,
        place: &FieldPath,
        faults: &mut Diagnostics,
    ) {
        let replaced = self.find_gear(&spec.name).ok();
        let like =
            spec.like.as_ref().map(|it| faults.accept(place.field("like"), self.find_gear(it)));
        let model = like.unwrap_or(replaced).map(|id| &self.gear[id.index()]);
        let range = within(place, "range", spec.range, Inches::CONTACT..=Gear::FARTHEST, faults);
        let description = spec.description.as_ref().or(model.map(|it| &it.description));
        let description = description.map_or("", String::as_str);
        let gear = Gear {
            name: checked_name(&spec.name, place.field("name"), faults),
            description: checked_prose(description, place.field("description"), faults),
            range: range.or(model.map(|it| it.range)).unwrap_or(Inches::CONTACT),
            effects: match model {
                Some(model) if spec.effects.is_empty() => model.effects.clone(),
                _ => spec.effects.clone(),
            },
        };
        if like != Some(None) && !(1..=Gear::MOST_EFFECTS).contains(&gear.effects.len()) {
            let cause = format!("gear has 1 to {} `effects`", Gear::MOST_EFFECTS);
            faults.error(place.field("effects"), cause);
        }
        for (place, effect) in place.list("effects", &spec.effects) {
            if let Effect::Meat { turns } | Effect::Flame { turns, .. } = *effect {
                within(&place, "turns", Some(turns), 1..=u8::MAX, faults);
            }
        }
        match replaced {
            Some(id) => self.gear[id.index()] = gear,
            None => self.gear.push(gear),
        }
    }
}
