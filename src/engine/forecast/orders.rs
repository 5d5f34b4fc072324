//! What orders would do, found by playing them on a copy of what the viewer knows.

use super::{AttackOdds, merge, outcomes_or_sample};
use crate::engine::dice::{Audience, Dice, Face, Roll, Throw};
use crate::engine::model::{Battle, Event, FigureId, Hp, Log, Order};
use crate::engine::view::View;

/// Orders that have been played on a copy.
pub struct Rehearsal {
    pub battle: Battle,
    pub events: Vec<Event>,
}

/// Plays the orders with every die showing 1, so that attacks miss and the rest happens.
pub fn rehearse(view: View, orders: &[Order]) -> Rehearsal {
    play(view.imagine(), orders, &mut AllOnes)
}

/// The same, more quickly, where only the places of figures, things and fires will be read.
pub fn rehearse_places(view: View, orders: &[Order]) -> Rehearsal {
    play(view.imagine_with_fixed_sight(), orders, &mut AllOnes)
}

/// What one order would do to its target, and to the figure that is given it.
pub fn order(view: View, order: Order, target: FigureId) -> AttackOdds {
    let battle = view.imagine();
    let (results, is_sampled) =
        outcomes_or_sample(|dice| play(battle.clone(), &[order], dice).events);
    let (mut odds, mut loss) = (AttackOdds { is_sampled, ..AttackOdds::default() }, 0.0);
    for (events, chance) in results {
        let mut damage = Hp(0);
        for event in events {
            match event {
                Event::Attacked { target: struck, hit: true, .. } if struck == target => {
                    odds.hit += chance
                }
                Event::Damaged { who, lost, .. } if who == target => damage = lost,
                Event::Split { who, .. } if who == target => odds.split += chance,
                Event::Killed { who, .. } if who == target => odds.kill += chance,
                Event::Killed { who, .. } if Some(who) == order.who() => loss += chance,
                _ => {}
            }
        }
        odds.damage.push((damage, chance));
    }
    merge(&mut odds.damage);
    AttackOdds { loss: Some(loss), ..odds }
}

pub(super) fn play(mut battle: Battle, orders: &[Order], dice: &mut dyn Dice) -> Rehearsal {
    let mut log = UmpiresLog(Vec::new());
    for &order in orders {
        // As in play, an order that an earlier one has made impossible is passed over.
        _ = battle.play(order, dice, &mut log);
    }
    Rehearsal { battle, events: log.0 }
}

pub(super) struct AllOnes;

impl Dice for AllOnes {
    fn throw(&mut self, throw: Throw) -> Roll {
        Roll::of(throw.pool, || Face(1))
    }
}

struct UmpiresLog(Vec<Event>);

impl Log for UmpiresLog {
    fn record(&mut self, audience: Audience, event: Event) {
        self.0.extend(audience.meets(Audience::UMPIRE).then_some(event));
    }

    fn follows_sides(&self) -> bool {
        false
    }
}
