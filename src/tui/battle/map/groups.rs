//! Which figures share a label on the map, and what they are called there.

use itertools::Itertools;

use super::{Figure, Presence};
use crate::engine::grid::{BaseSize, Inches};
use crate::engine::model::{Piece, Scenario};

/// Creatures of a kind that are this near to one another share a label.
const PACK: Inches = Inches(5);

/// The figures that share a label: each pack or lone beast, the largest first, and then each squad.
/// A huge beast has a label to itself, and so has a large one with a name of its own.
pub(super) fn groups<'a>(
    scenario: &Scenario,
    figures: impl IntoIterator<Item = &'a Figure>,
) -> Vec<Vec<&'a Figure>> {
    let is_one_of_many = |piece: &Piece| match piece.size {
        BaseSize::One => true,
        BaseSize::Two => scenario.muster(piece.origin).title.ends_with(char::is_numeric),
        BaseSize::Three => false,
    };
    let go_together = |one: &Piece, other: &Piece| {
        one.squad == other.squad
            && (one.squad.is_some()
                || (one.kind, one.side) == (other.kind, other.side)
                    && one.base().is_within(PACK, other.base())
                    && is_one_of_many(one)
                    && is_one_of_many(other))
    };
    let mut groups: Vec<Vec<&Figure>> = Vec::new();
    let standing = figures.into_iter().filter(|it| it.presence != Presence::Ghost);
    for figure in standing.sorted_by_key(|it| (it.piece.at.y, it.piece.at.x)) {
        // One that stands between two packs makes one of them.
        let is_its =
            |group: &mut Vec<&Figure>| group.iter().any(|it| go_together(&it.piece, &figure.piece));
        let joined = groups.extract_if(.., is_its).flatten().chain([figure]).collect();
        groups.push(joined);
    }
    groups.sort_by_key(|it| (it[0].piece.squad.is_some(), -it[0].piece.size.cells()));
    groups
}

/// What the panel and the log call a squad, one creature, or so many of its kind.
pub(super) fn name(scenario: &Scenario, first: &Piece, count: usize) -> String {
    match (first.squad, count) {
        (Some(squad), _) => scenario.squad(squad).name.clone(),
        (None, 1) => scenario.title_of(first.origin, first.part),
        (None, _) => format!("{count} {}", scenario.kind(first.kind).plural),
    }
}
