//! Legal orders at random: the floor that other commanders are measured from.

use std::cell::LazyCell;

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
    /// Those in sight, and the count of [`View::sightings`] when they were listed.
    enemies: Vec<FigureId>,
    sightings: Option<u32>,
}

impl Random {
    pub fn new(rng: Seeded, figures: impl Iterator<Item = FigureId>) -> Self {
        Self { rng, waiting: figures.collect(), enemies: Vec::new(), sightings: None }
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
        if self.sightings.replace(view.sightings()) != Some(view.sightings()) {
            self.enemies = view.enemies().map(|(id, _)| id).collect();
        }
        // They are shuffled one at a time, until one can be attacked.
        (0..self.enemies.len()).rev().find_map(|last| {
            self.enemies.swap(self.rng.below(last + 1), last);
            let target = self.enemies[last];
            let order = Order::Attack { who, target, with: None };
            (view[target].base().is_within(range, base) && view.check(order).is_ok())
                .then_some(order)
        })
    }

    /// A move to any of a few cells picked blindly, or for a passenger, getting out now and then.
    fn travel(&mut self, view: View, who: FigureId) -> Option<Order> {
        const TRIES: usize = 12;
        if view[who].carrier().is_some() {
            let order = Order::Leave { who };
            return (self.rng.below(4) == 0 && view.check(order).is_ok()).then_some(order);
        }
        view.may_move(who).ok()?;
        let (from, pace) = (view[who].at, view.allowance(who).0);
        let reach = LazyCell::new(|| view.reach(who));
        let is_open = |&to: &Cell| {
            to != from
                && view.ground(who).can_stand(to)
                && view.occupant(to).is_none_or(|other| other == who)
                && (view.has_beeline(who, to) || reach.contains(to))
        };
        let mut offset = || self.rng.below(2 * usize::from(pace) + 1) as i16 - pace as i16;
        let is_near = |to: &Cell| stride(from.into(), (*to).into()) <= 2 * pace as i16;
        let spots = std::iter::repeat_with(|| from.offset(offset(), offset())).take(TRIES);
        let to = spots.filter(is_near).find(is_open)?;
        Some(Order::Move { who, to })
    }
}
