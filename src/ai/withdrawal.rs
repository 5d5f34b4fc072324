//! When a commander gives a battle up, so that those who are left may fight another.

use super::sergeant::points;
use crate::engine::model::{Figure, FigureId};
use crate::engine::view::View;

/// Whether a side that may withdraw has lost a third of its strength, and more than twice the
/// share that its enemies have. With two turns or fewer left, it sees the battle out.
pub fn is_due(view: View) -> bool {
    view.scenario().side(view.side()).withdraws && view.turns_left() > 2 && {
        let (ours, theirs) = (share_lost(view, true), share_lost(view, false));
        ours >= 1.0 / 3.0 && ours > 2.0 * theirs
    }
}

/// By points, with this battle's wounds counted. An enemy that is out of sight is taken to be whole.
fn share_lost(view: View, of_friends: bool) -> f32 {
    let scenario = view.scenario();
    let harm = |figure: &Figure, old_wounds: u16| match figure.body {
        _ if figure.is_lost() => 1.0,
        Some(body) => {
            1.0 - f32::from(body.hp.0) / f32::from(body.full_hp.0.saturating_sub(old_wounds).max(1))
        }
        None => 0.0,
    };
    let (mut lost, mut all) = (0.0, f32::EPSILON);
    for (id, muster) in FigureId::first(scenario.figures.len()).zip(&scenario.figures) {
        if scenario.are_friends(view.side(), muster.side) == of_friends && !muster.in_reserve {
            let worth = points(scenario.kind(muster.kind));
            let old_wounds = muster.wounds.map_or(0, |wounds| wounds.0);
            let harm = view.figure(id).map_or(0.0, |figure| harm(figure, old_wounds));
            (lost, all) = (lost + worth * harm, all + worth);
        }
    }
    lost / all
}
