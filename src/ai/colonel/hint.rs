//! The colonel's plan for one squad, with its reason.

use super::Colonel;
use super::luck::EvenLuck;
use crate::ai::arms::stride;
use crate::ai::sergeant::{Ploy, Sergeant, Tactic, middle};
use crate::ai::tricks::{Trick, is_best_left_alone};
use crate::engine::dice::{Dice, Seeded};
use crate::engine::forecast::Chance;
use crate::engine::grid::{Area, Cell, Goal};
use crate::engine::model::{Battle, Discard, FigureId, ObjectiveId, Order, Status};
use crate::engine::view::View;

#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    /// The orders, given average luck. Other dice may make the later ones pointless.
    pub orders: Vec<Order>,
    /// The middle of where those who move would stand, but for one who walks to play a trick.
    pub goal: Option<Cell>,
    /// The enemy that most of them would attack, and the chance that it dies, from sampled throws.
    pub target: Option<(FigureId, Chance)>,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// Move in on the target first, for the easier hit.
    CloseIn,
    /// Attack the target from about here: going nearer costs more than it gains.
    StandAndFire,
    /// Attack the target, and get farther away.
    FireAndFallBack,
    /// No attack is worth the risk from this enemy.
    FallBack(FigureId),
    /// Nothing is in range, so get nearer to this enemy.
    Advance(FigureId),
    /// Make for the zone of the side's objective at this place in its list.
    Objective(ObjectiveId),
    /// No enemy is in sight.
    Search,
    /// Keep with the others, so that all fight together.
    Regroup,
    /// The fight is near, or the journey is over.
    GetOut,
    /// It is a long way, and no enemy is near.
    Board,
    /// Play this trick, which is the first of the orders or two.
    Trick(Trick),
    /// A shot would only bring this enemy on, or spoil a lure.
    HoldFire(FigureId),
    /// It is well placed where it is.
    Wait,
}

/// What the colonel would do now with these figures: a squad, a herd, or one alone.
///
/// `None` if none of them takes orders. It takes about as long as a turn of the colonel's.
pub fn hint(view: View, figures: impl IntoIterator<Item = FigureId>, seed: u64) -> Option<Hint> {
    const SAMPLES: usize = 100;
    let figures: Vec<_> = figures.into_iter().filter(|&id| view.takes_orders(id).is_ok()).collect();
    let mut colonel =
        Colonel::new(view, view.own().map(|(id, _)| id), Seeded::stream(seed, "hint"));
    colonel.sergeant.put_first(&figures)?;
    colonel.decide(view, colonel.sergeant.teams.len() - 1, colonel.budget / 2);
    let sergeant = &colonel.sergeant;
    let (after, orders, trick) = rehearse(view, sergeant, &mut EvenLuck::new(seed, 0));

    let trickster = trick.and_then(|_| orders.first()?.who());
    let walks_for_it = |id| Some(id) == trickster && matches!(orders[0], Order::Move { .. });
    let moved = figures.iter().filter(|&&id| after[id].at != view[id].at && !walks_for_it(id));
    let goal = middle(moved.map(|&id| after[id].at));
    let victims: Vec<_> = orders.iter().filter_map(|&order| victim(view, order)).collect();
    let attacks_on = |id: &&FigureId| victims.iter().filter(|other| other == id).count();
    let target = victims.iter().rev().max_by_key(attacks_on).map(|&target| {
        let dies =
            |_: &usize| rehearse(view, sergeant, &mut colonel.rng).0[target].status == Status::Dead;
        (target, (0..SAMPLES).filter(dies).count() as Chance / SAMPLES as Chance)
    });
    let places = |at: &dyn Fn(FigureId) -> Cell| middle(figures.iter().map(|&id| at(id)));
    let journey = (places(&|id| view[id].at)?, places(&|id| after[id].at)?);
    let tactic = sergeant.teams.last()?.tactic;
    let before = view.imagine();
    let objective = sergeant.objective().filter(|&(_, zone)| {
        let cost = |battle: &Battle, id| Some(i32::from(battle.path_cost(id, Goal::On(zone))?.0));
        let gains = figures.iter().filter_map(|&id| Some(cost(&before, id)? - cost(&after, id)?));
        gains.sum::<i32>() > 2 * figures.len() as i32
    });
    let (foe, objective) = (target.map(|(id, _)| id), objective.map(|(place, _)| place));
    let holds_fire = sergeant.teams.last()?.ploy == Ploy::HoldFire;
    let could_hit = |&id: &FigureId| figures.iter().any(|&who| view.aim(who, id, None).is_ok());
    let spared = view
        .enemies()
        .map(|(id, _)| id)
        .filter(could_hit)
        .find(|&id| foe.is_none() && (holds_fire || is_best_left_alone(view, id)));
    let reason = (trick.map(Reason::Trick).or(spared.map(Reason::HoldFire)))
        .unwrap_or_else(|| reason(view, &orders, foe, objective, journey, tactic));
    Some(Hint { orders, goal, target, reason })
}

/// Plays the first team's turn on what the side knows.
fn rehearse(
    view: View,
    sergeant: &Sergeant,
    dice: &mut dyn Dice,
) -> (Battle, Vec<Order>, Option<Trick>) {
    let (mut battle, mut sergeant, mut orders) = (view.imagine(), sergeant.clone(), Vec::new());
    while let Some(order) = sergeant.order_for_team(battle.view(view.side()))
        && battle.play(order, dice, &mut Discard).is_ok()
    {
        orders.push(order);
    }
    (battle, orders, sergeant.trick)
}

fn victim(view: View, order: Order) -> Option<FigureId> {
    match order {
        Order::Shell { at, .. } => view.occupant(at),
        _ => order.target().filter(|&target| view.figure(target).is_some()),
    }
}

fn reason(
    view: View,
    orders: &[Order],
    target: Option<FigureId>,
    objective: Option<ObjectiveId>,
    (from, to): (Cell, Cell),
    tactic: Tactic,
) -> Reason {
    let nearer_to = |area: Area| stride(from.into(), area) - stride(to.into(), area);
    let enemy = view.enemies().min_by_key(|(_, enemy)| stride(from.into(), enemy.base()));
    if orders.iter().any(|order| matches!(order, Order::Leave { .. })) {
        Reason::GetOut
    } else if orders.iter().any(|order| matches!(order, Order::Board { .. })) {
        Reason::Board
    } else if let Some(target) = target {
        match nearer_to(view[target].base()) {
            4.. => Reason::CloseIn,
            ..=-4 => Reason::FireAndFallBack,
            _ => Reason::StandAndFire,
        }
    } else if from == to {
        Reason::Wait
    } else if let Some(place) = objective {
        Reason::Objective(place)
    } else {
        match enemy.map(|(id, enemy)| (id, nearer_to(enemy.base()))) {
            None if tactic == Tactic::Usual => Reason::Search,
            Some((id, 4..)) => Reason::Advance(id),
            Some((id, ..=-4)) => Reason::FallBack(id),
            _ => Reason::Regroup,
        }
    }
}
