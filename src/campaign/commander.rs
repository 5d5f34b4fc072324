//! The computer's decisions between battles.

use crate::ai::Level;
use crate::campaign::{Campaign, Order, Rules, each};
use crate::engine::dice::Seeded;

/// The sergeant's good sense in one campaign.
pub trait Led: Rules {
    /// An order that the rules will take. It rests only on what the player knows, and following it
    /// again and again leads to an ending.
    fn advice(&self) -> Option<Self::Order>;
}

/// The next order at this level; nothing if no decision is wanted.
pub fn decide(campaign: &Campaign, level: Level, whim: &mut Seeded) -> Option<Order> {
    if level == Level::Random { whim.pick(&campaign.orders()).cloned() } else { advice(campaign) }
}

/// What the sergeant would do; nothing if no decision is wanted.
pub fn advice(campaign: &Campaign) -> Option<Order> {
    let advised = each!(campaign, it => it.advice().map(Order::from));
    let taken = advised.filter(|order| campaign.check(order).is_ok());
    taken.or_else(|| campaign.orders().into_iter().next())
}
