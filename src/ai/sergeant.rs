//! Rules of thumb.

use crate::model::{FigureId, Order};
use crate::view::View;

/// The figure's next order, until it has nothing left to do.
pub fn order(view: View, who: FigureId) -> Option<Order> {
    view.takes_orders(who).ok()?;
    let attacks = view.enemies().map(|(target, _)| Order::Attack { who, target, with: None });
    if let Some(attack) = attacks.into_iter().find(|&order| view.check(order).is_ok()) {
        return Some(attack);
    }
    view.may_move(who).ok()?;
    let figure = &view[who];
    let foes = view.enemies().map(|(_, enemy)| enemy.base());
    let nearest = foes.min_by_key(|&base| base.gap_squared(figure.base()));
    let goal = nearest.unwrap_or(view.map().bounds().centre().into());
    let to = view.reach(who).cells().min_by_key(|&at| figure.base_at(at).gap_squared(goal))?;
    (to != figure.at).then_some(Order::Move { who, to })
}
