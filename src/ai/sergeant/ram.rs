//! Whether a ram is worth the risk to the vehicle.

use super::Soldier;
use super::attack::{Choice, best};
use super::survey::Foe;
use crate::ai::arms::{AverageBlow, Defence, chance, stride};
use crate::engine::grid::Cell;
use crate::engine::model::{Band, Frame, Order};

/// What the risk to the vehicle counts for, against the harm that it does.
const RISK: f32 = 1.6;

impl Soldier<'_> {
    /// Its best ram, less what it risks, and where that leaves it.
    pub fn ram(&self) -> Option<(Choice, Cell)> {
        let blow = AverageBlow::plain(self.kind.ram?);
        let (who, own) = (self.who, Defence::of(self.figure, self.kind, false));
        let worth = RISK * self.brief.own_worth(self.view, who);
        let in_reach = |foe: &&Foe| stride(self.figure.base(), foe.base) <= self.arms.pace + 3;
        let on_a_hit = self.survey.foes.iter().filter(in_reach).map(|foe| {
            let wrecked = match self.kind.frame {
                Frame::OpenVehicle => 1.0,
                _ => self.brief.arms(self.view[foe.id].kind).harm(&own, 0, false),
            };
            let gain = foe.worth * foe.defence.share(blow, Band::Long) - wrecked * worth;
            Choice { gain, order: Order::Ram { who, target: foe.id } }
        });
        let Choice { gain, order } = best(on_a_hit)?;
        let (path, aim) = self.view.ram(who, order.target()?).ok()?;
        Some((Choice { gain: gain * chance(aim.needs()), order }, path.end()))
    }
}
