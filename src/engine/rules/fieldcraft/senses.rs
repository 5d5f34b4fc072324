//! What creatures smell, whom they have found, and what a flare lights.

use crate::engine::grid::{Area, Inches};
use crate::engine::model::{Battle, Effect, FigureId, Frame, Intent};
use crate::engine::rules::fog::LURKER_SEEN_WITHIN;

pub const SMELT_WITHIN: Inches = Inches(6);
pub const SMELT_DOWNWIND: Inches = Inches(20);
/// A calm plant-eater takes In Sight only this near.
pub const HERD_ALARM: Inches = Inches(12);

/// Whether the scent of something on `source` reaches a nose on `base`.
pub fn scent_reaches(battle: &Battle, source: Area, base: Area) -> bool {
    source.is_within(SMELT_WITHIN, base) || wind_carries(battle, source, base)
}

/// Whether `base` is near enough downwind of `source` to smell it. Downwind is a quarter circle.
pub fn wind_carries(battle: &Battle, source: Area, base: Area) -> bool {
    source.is_within(SMELT_DOWNWIND, base)
        && battle.scenario.wind().is_some_and(|it| it.has_in_quarter(source.vector_to(base)))
}

/// Whether it is a unit on foot that would be hidden on `base`: in cover, and not having attacked.
#[inline]
pub fn is_hidden_on(battle: &Battle, who: FigureId, base: Area) -> bool {
    let figure = &battle[who];
    battle.scenario.has_fieldcraft()
        && figure.squad.is_some()
        && figure.is_active()
        && !figure.exposed
        && battle.kind(who).frame == Frame::Flesh
        && battle.ground(who).cover().contains(base.from)
}

/// Whether a unit on `base` would be hidden from the creature: not seen, smelt or already charged.
#[inline]
pub fn is_hidden_from(battle: &Battle, who: FigureId, base: Area, creature: FigureId) -> bool {
    is_hidden_on(battle, who, base) && {
        let (hunter, kind) = (&battle[creature], battle.kind(creature));
        let is_after_them = matches!(hunter.mind.intent, Intent::Charge { target, .. }
            if battle[target].squad == battle[who].squad);
        let smells_them = kind.is_ferocious() && scent_reaches(battle, base, hunter.base());
        kind.is_creature()
            && !(is_after_them || smells_them || base.is_within(LURKER_SEEN_WITHIN, hunter.base()))
    }
}

/// Whether a flare lights the base, so that it is seen beyond the scenario's limit.
pub fn is_lit(battle: &Battle, base: Area) -> bool {
    battle.state.land.things.iter().any(|laid| {
        matches!(laid.thing.effect, Effect::Flame { light, .. }
            if base.is_within(light, laid.thing.at.into()))
    })
}
