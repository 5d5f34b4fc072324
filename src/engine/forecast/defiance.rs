//! Whether a creature under orders will obey one.

use super::orders::{AllOnes, play};
use super::reactions::likeliest_first;
use super::{Chance, outcomes};
use crate::engine::dice::{Dice, Reading, Roll, Throw};
use crate::engine::model::{Event, FigureId, Order, Response, Test};
use crate::engine::rules::fieldcraft::lures;
use crate::engine::view::View;

/// What a creature may do in place of its order.
#[derive(Clone, Debug, PartialEq)]
pub struct Defiance {
    pub who: FigureId,
    /// The likeliest test to turn it, and whoever made the noise.
    pub test: Test,
    pub maker: Option<FigureId>,
    /// Likeliest first. It obeys for the rest.
    pub responses: Vec<(Response, Chance)>,
}

/// Nothing if it is sure to obey those of the orders that are for it.
pub fn defiance(view: View, who: FigureId, orders: &[Order]) -> Option<Defiance> {
    if !view.kind(who).is_creature() || !lures::any_lures(view.battle) {
        return None;
    }
    let orders: Vec<_> = orders.iter().copied().filter(|it| it.who() == Some(who)).collect();
    let battle = view.imagine_with_fixed_sight();
    let results = outcomes(|dice| {
        let events = play(battle.clone(), &orders, &mut OnlyTests(dice)).events;
        let end = events.iter().position(|it| matches!(it, Event::Commanded { obeys: false, .. }));
        events[..end?].iter().rev().find_map(|event| match *event {
            Event::Reacted { test, cause, response, .. } => Some((test, cause, response)),
            _ => None,
        })
    });
    let turned = results.into_iter().filter_map(|(it, chance)| Some((it?, chance)));
    let ((test, maker, _), _) = turned.clone().max_by(|one, other| one.1.total_cmp(&other.1))?;
    let responses = likeliest_first(turned.map(|(it, chance)| (it.2, chance)).collect());
    Some(Defiance { who, test, maker: maker.filter(|&id| view.figure(id).is_some()), responses })
}

/// Throws the dice that are passed against REP. Every attack misses.
struct OnlyTests<'d>(&'d mut dyn Dice);

impl Dice for OnlyTests<'_> {
    fn throw(&mut self, throw: Throw) -> Roll {
        match throw.reading {
            Reading::Passes(_) => self.0.throw(throw),
            _ => AllOnes.throw(throw),
        }
    }
}
