//! When to ride, and when to walk.

use super::Soldier;
use super::heading::Heading;
use super::mission::{Way, lift, moves_to};
use super::team::Tactic;
use crate::ai::arms::stride;
use crate::engine::grid::Goal;
use crate::engine::model::{FigureId, Order};

impl Soldier<'_> {
    /// The order to get out: in time to form up before a fight, at the journey's end, or where
    /// the vehicle cannot go on.
    pub fn get_out(&self, vehicle: FigureId) -> Option<Order> {
        let (view, order) = (self.view, Order::Leave { who: self.who });
        let has_arrived = match self.heading {
            Heading::Occupy { area, .. } if self.brief.post.is_some() || self.brief.defends => {
                stride(view[vehicle].base(), area) <= 4
            }
            _ => false,
        };
        let margin = match self.heading {
            Heading::Close { .. } => self.brief.doctrine.dismount,
            Heading::Occupy { .. } => self.brief.doctrine.dismount / 5.0,
        };
        let can_go_on = |id| {
            let goal = Goal::beside(self.heading.area());
            view.allowance(id).0 > 0 && view.ground(id).leads_to(view[vehicle].at, goal)
        };
        let wants_out = match (self.brief.journey(self.who), self.tactic) {
            (Some(journey), _) => journey.way == Way::GetOut,
            (None, Tactic::GoTo(_)) => false,
            (None, Tactic::Hold) => true,
            _ if self.kind.attacks.is_empty() => false,
            _ => {
                has_arrived
                    || self.is_near_enemy(margin)
                    || !can_go_on(vehicle) && can_go_on(self.who)
            }
        };
        (wants_out && view.check(order).is_ok()).then_some(order)
    }

    /// The order to board. It costs time, so it pays only for a long way with no enemy near.
    pub fn board(&self) -> Option<Order> {
        const LONG_WAY: u16 = 5;
        let (view, who) = (self.view, self.who);
        let Heading::Occupy { area, .. } = self.own_heading() else { return None };
        if !self.is_wanted(area) || self.is_near_enemy(self.brief.doctrine.dismount) {
            return None;
        }
        let on_foot = moves_to(view, who, self.figure.at, area).filter(|&it| it > LONG_WAY)?;
        let deadline = self.brief.mission.as_ref().map_or(u16::MAX, |it| it.deadline);
        let (_, vehicle) = lift(view, who, area, deadline.min(on_foot - 1))?;
        Some(Order::Board { who, vehicle })
    }

    /// Whether any enemy is less than this many inches from having it in reach.
    fn is_near_enemy(&self, margin: f32) -> bool {
        self.survey.threats.iter().any(|threat| {
            let beyond =
                stride(threat.area, self.figure.base()) - self.brief.arms(threat.kind).lunge;
            f32::from(beyond) <= 2.0 * margin
        }) || self.survey.foes.iter().any(|foe| stride(foe.base, self.figure.base()) <= 24)
    }
}
