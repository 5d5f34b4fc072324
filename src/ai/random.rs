//! Legal orders at random: the floor that other commanders are measured from.

use super::arms::stride;
use crate::engine::dice::Seeded;
use crate::engine::grid::Cell;
use crate::engine::model::{FigureId, Order};
use crate::engine::view::View;

/// Gives each figure a move and an attack, in either order.
#[derive(Clone, Debug)]
pub struct Random {
    rng: Seeded,
    /// The figures still to act, the next one last.
    waiting: Vec<FigureId>,
    targets: Vec<FigureId>,
}

impl Random {
    pub fn new(rng: Seeded, figures: impl Iterator<Item = FigureId>) -> Self {
        Self { rng, waiting: figures.collect(), targets: Vec::new() }
    }

    pub fn order(&mut self, view: View) -> Option<Order> {
        while let Some(&who) = self.waiting.last() {
            let order = if self.rng.below(2) == 0 {
                self.attack(view, who).or_else(|| self.travel(view, who))
            } else {
                self.travel(view, who).or_else(|| self.attack(view, who))
            };
            if order.is_some() {
                return order;
            }
            self.waiting.pop();
        }
        None
    }

    fn attack(&mut self, view: View, who: FigureId) -> Option<Order> {
        view.may_attack(who).ok()?;
        let (base, kind) = (view[who].base(), view.kind(who));
        let range = kind.longest_range();
        let in_range = view.enemies().filter(|(_, enemy)| enemy.base().is_within(range, base));
        self.targets.clear();
        self.targets.extend(in_range.map(|(id, _)| id));
        while !self.targets.is_empty() {
            let target = self.targets.swap_remove(self.rng.below(self.targets.len()));
            let order = Order::Attack { who, target, with: None };
            if view.check(order).is_ok() {
                return Some(order);
            }
        }
        None
    }

    /// A move to any of a few cells picked blindly, or for a passenger, getting out now and then.
    fn travel(&mut self, view: View, who: FigureId) -> Option<Order> {
        const TRIES: usize = 12;
        if view[who].carrier().is_some() {
            let order = Order::Leave { who };
            return (self.rng.below(4) == 0 && view.check(order).is_ok()).then_some(order);
        }
        view.may_move(who).ok()?;
        let (from, walker, pace) = (view[who].at, view.walker(who), view.allowance(who).0);
        let mut offset = || self.rng.below(2 * usize::from(pace) + 1) as i16 - pace as i16;
        let is_near = |to: &Cell| stride(from.into(), (*to).into()) <= 2 * pace as i16;
        let spots = std::iter::repeat_with(|| from.offset(offset(), offset())).take(TRIES);
        let to = spots.filter(is_near).find(|&to| to != from && walker.route(to).is_some())?;
        Some(Order::Move { who, to })
    }
}
