//! When the sergeant plays a trick.

use super::{Ploy, Sergeant, Tactic};
use crate::ai::tricks::{self, plain_trick};
use crate::engine::model::{FigureId, Order};
use crate::engine::rules::morale;
use crate::engine::view::View;

impl Sergeant {
    /// The next order of the present team's trick, which comes before all else that it does.
    pub(super) fn order_for_trick(&mut self, view: View) -> Option<Order> {
        let team = self.teams.last().filter(|_| view.scenario().has_fieldcraft())?;
        if !std::mem::replace(&mut self.has_weighed_tricks, true) {
            let can_stand = |&id: &FigureId| {
                self.brief.marching_order(id).is_none() && !self.survey.is_unsafe(view[id].base())
            };
            let time_to_stand = matches!(team.tactic, Tactic::Usual | Tactic::Hold)
                && team.members.iter().all(can_stand);
            self.trick = match team.ploy {
                Ploy::Usual => plain_trick(view, &team.members, time_to_stand),
                Ploy::Play(trick) => Some(trick),
                Ploy::Fight | Ploy::HoldFire => None,
            };
            self.trick_orders =
                self.trick.map(|it| it.orders(view, &team.members)).unwrap_or_default();
        } else if self.heading.is_none() && self.trick_orders.is_empty() {
            self.survey.unsafe_ground = tricks::unsafe_ground(view);
        }
        let mut orders = std::iter::from_fn(|| self.trick_orders.pop());
        orders.find(|&order| view.check(order).is_ok())
    }

    /// For a creature that has found nothing to attack: it feeds if it is hurt, or roars if an
    /// enemy squad is near enough to be shaken.
    pub(super) fn roar_or_feed(&self, view: View, who: FigureId) -> Option<Order> {
        let figure = &view[who];
        if figure.squad.is_some() || !view.scenario().has_fieldcraft() {
            return None;
        }
        let is_hurt = figure.body.is_some_and(|body| body.hp < body.full_hp);
        let mut near = view.near(figure.base(), morale::RANGE).filter(|(_, it)| view.is_enemy(it));
        let shakes = self.teams.last()?.ploy == Ploy::Usual
            && view.noises().all(|noise| noise.turn < view.turn())
            && near.any(|(_, it)| it.squad.is_some_and(|squad| !view.is_panicking(squad)));
        let orders =
            [shakes.then_some(Order::Roar { who }), is_hurt.then_some(Order::Feed { who })];
        orders.into_iter().flatten().find(|&order| view.check(order).is_ok())
    }
}
