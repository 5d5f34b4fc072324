//! Legal orders at random: the floor that other commanders are measured from.

use crate::dice::Seeded;
use crate::model::{FigureId, Order};
use crate::view::View;

/// The figure's next order, until it has nothing left to do.
pub fn order(view: View, who: FigureId, whim: &mut Seeded) -> Option<Order> {
    let targets = view.enemies().map(|(target, _)| Order::Attack { who, target, with: None });
    let attacks: Vec<_> = targets.filter(|&order| view.check(order).is_ok()).collect();
    if view.may_move(who).is_ok() && (attacks.is_empty() || whim.below(2) == 0) {
        let spots: Vec<_> = view.reach(who).cells().filter(|&at| at != view[who].at).collect();
        if let Some(&to) = whim.pick(&spots) {
            return Some(Order::Move { who, to });
        }
    }
    whim.pick(&attacks).copied()
}
