//! When to ride, and when to walk.

use super::Soldier;
use super::heading::Heading;
use super::team::Tactic;
use crate::ai::arms::stride;
use crate::engine::model::{FigureId, Order};

impl Soldier<'_> {
    /// Passengers get out in time to form up before the fight, or at the end of the journey.
    pub fn get_out(&self, vehicle: FigureId) -> Option<Order> {
        let (view, order) = (self.view, Order::Leave { who: self.who });
        let is_cargo = self.brief.role(view, self.who).is_runner || self.kind.attacks.is_empty();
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
        let wants_out = match self.tactic {
            Tactic::GoTo(_) => false,
            Tactic::Hold => true,
            _ => !is_cargo && (has_arrived || self.is_near_enemy(margin)),
        };
        (wants_out && view.check(order).is_ok()).then_some(order)
    }

    /// Boarding and getting out cost two turns, so it pays only for a long way with no enemy near.
    pub fn board(&self) -> Option<Order> {
        const LONG_WAY: i16 = 5;
        let Heading::Occupy { area, .. } = self.own_heading() else { return None };
        let is_posted = self.brief.post.is_some() || self.brief.exit.is_some();
        let is_far = stride(self.figure.base(), area) > LONG_WAY * self.arms.pace;
        if !is_posted || !is_far || self.is_near_enemy(self.brief.doctrine.dismount) {
            return None;
        }
        let mut vehicles = self.view.members(self.figure.squad?).filter(|&id| {
            self.view.kind(id).seats > 0
                && self.brief.arms(self.view[id].kind).pace > self.arms.pace
        });
        vehicles.find_map(|vehicle| {
            Some(Order::Board { who: self.who, vehicle }).filter(|&it| self.view.check(it).is_ok())
        })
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
