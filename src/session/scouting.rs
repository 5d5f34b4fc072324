//! Whether a move could have found something hidden. Finding nothing is worth knowing too, so
//! against a person such a move cannot be taken back.

use crate::engine::grid::{Area, Cell};
use crate::engine::model::{Effect, Event, Figure};
use crate::engine::rules::fog::{HEARD_WITHIN, LURKER_SEEN_WITHIN};
use crate::engine::view::View;

/// A move that would take more lines of sight than this to check is taken to have scouted.
const MOST_LINES: usize = 100_000;
/// A base lurks with half of it in cover, so its nearest cell can be this far from any.
const LURKER_OVERHANG: i16 = 2;

/// It looks only at the side's own figures and the map, so the answer gives nothing away.
pub(super) fn has_scouted(before: View, now: View, events: &[Event]) -> bool {
    let bases = |view: View| -> Vec<Area> {
        view.own().map(|(_, it)| it).filter(|it| it.is_active()).map(Figure::base).collect()
    };
    let (mut old, mut new) = (bases(before), bases(now));
    new.retain(|base| !old.contains(base));
    let walked = events.iter().flat_map(|event| match *event {
        Event::Moved { who, path, .. } => path.cells().map(|at| now[who].base_at(at)).collect(),
        _ => Vec::new(),
    });
    let walked: Vec<_> = walked.flat_map(Area::cells).collect();
    let Some(&first) = new.first().or(old.first()) else { return false };
    old.sort_by_key(|base| base.gap_squared(first));

    let (map, scenario) = (now.map(), now.scenario());
    let faces_creatures = scenario
        .side_ids()
        .any(|it| !scenario.are_friends(now.side(), it) && scenario.has_creatures(it));
    let sees = |bases: &[Area], cell: Cell| bases.iter().any(|&it| now.in_sight(cell.into(), it));
    let hears = |bases: &[Area], cell: Cell| {
        faces_creatures && bases.iter().any(|base| base.is_within(HEARD_WITHIN, cell.into()))
    };
    let could_lurk = |cell: Cell| {
        let around = Area::from(cell).grown(LURKER_OVERHANG).clipped(map.bounds());
        faces_creatures && around.cells().any(|at| map.terrain(at).is_cover()) && !hears(&old, cell)
    };
    // With fieldcraft, men can lie hidden in cover too.
    let searches = |bases: &[Area], cell: Cell| {
        scenario.has_fieldcraft()
            && map.terrain(cell).is_cover()
            && bases.iter().any(|base| base.is_within(LURKER_SEEN_WITHIN, cell.into()))
    };
    let is_newly_known = |cell| {
        sees(&new, cell) && !sees(&old, cell)
            || searches(&new, cell) && !searches(&old, cell)
            || hears(&new, cell) && !hears(&old, cell) && (could_lurk(cell) || !sees(&old, cell))
    };
    let sight = scenario.sight.map_or(i16::MAX / 2, |limit| limit.max(HEARD_WITHIN).0 as i16);
    let spread = new.iter().copied().reduce(Area::joined);
    let scanned = spread.map(|spread| spread.grown(sight).clipped(map.bounds()));
    let lines = scanned.map_or(0, |it| new.len() * it.width() as usize * it.height() as usize);
    let flares = |view: View| {
        view.things().filter(|(it, _)| matches!(it.effect, Effect::Flame { .. })).count()
    };
    lines > MOST_LINES
        || scenario.sight.is_some() && flares(now) > flares(before)
        || walked.into_iter().any(|cell| could_lurk(cell) || !sees(&old, cell))
        || scanned.into_iter().flat_map(Area::cells).any(is_newly_known)
}
