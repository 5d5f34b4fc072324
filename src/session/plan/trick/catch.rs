//! Whether a trap or a blast is likely to catch anything.

use crate::engine::forecast::{Chance, Course, EnemyOutlook, Outlook};
use crate::engine::grid::Cell;
use crate::engine::model::{Effect, FigureId, GearId, Thing};
use crate::engine::view::View;

/// The best chance that any one enemy that `counts` has of being caught by the gear, if it lands on
/// `at`. Nothing for gear that neither snares nor blasts.
pub(super) fn chance_to_catch(
    view: View,
    gear: GearId,
    at: Cell,
    outlook: &Outlook,
    counts: impl Fn(FigureId) -> bool,
) -> Option<Chance> {
    let block = Thing::block(at);
    let is_a_trap = view.scenario().gear(gear).effects.iter().find_map(|it| match it {
        Effect::Snare { .. } => Some(true),
        Effect::Blast { .. } => Some(false),
        Effect::Meat { .. } | Effect::Flame { .. } => None,
    })?;
    let chance = |enemy: &EnemyOutlook| {
        let is_on_it = |&at: &Cell| enemy.base_at(at).overlaps(block);
        let is_caught = |it: &Course| match is_a_trap {
            true => it.path.iter().skip(1).any(is_on_it),
            false => is_on_it(&it.end()),
        };
        enemy.chance_that(is_caught)
    };
    // A lair has no outlook, and is sure to be there.
    let mut lairs = view.enemies().filter(|&(id, _)| !view.kind(id).fights() && counts(id));
    let has_a_lair = !is_a_trap && lairs.any(|(_, it)| it.base().overlaps(block));
    Some(
        outlook
            .enemies
            .iter()
            .filter(|it| counts(it.who))
            .map(chance)
            .fold(has_a_lair.into(), Chance::max),
    )
}
