//! How everything is decided, one file a chapter.
//!
//! A battle changes only in [`Battle::play`]. That first checks the order, reading only what the
//! side to play knows, so a refusal changes nothing, throws no die and gives nothing away.

mod actions;
mod charge;
pub mod civilians;
pub mod cone;
mod deployment;
pub mod fieldcraft;
pub mod fire;
mod flight;
pub mod fog;
mod goals;
pub(super) mod ground;
mod habit;
pub mod harm;
mod imagination;
mod instinct;
pub mod medals;
pub mod morale;
pub mod mortar;
pub mod movement;
mod orders;
pub mod poison;
mod prey;
pub mod ram;
pub mod reaction;
mod scavenging;
mod setup;
mod stages;
pub(super) mod structures;
pub mod trample;
pub mod transport;
mod travel;
mod triggers;
pub mod turn;
mod umpire;
pub mod victory;
pub mod wrecks;

pub(crate) use imagination::imagine;
pub use orders::check;
pub(crate) use orders::{is_target, takes_orders};
use umpire::{Umpire, witnessed};

use crate::engine::dice::Dice;
use crate::engine::model::{Battle, Log, Order, Refusal, SideId};

impl Battle {
    /// Plays one order of the side whose phase it is.
    pub fn play(
        &mut self,
        order: Order,
        dice: &mut dyn Dice,
        log: &mut dyn Log,
    ) -> Result<(), Refusal> {
        let plan = orders::plan(self, order)?;
        let heard = log.follows_sides().then(|| fog::Sounds::of(self));
        let mut umpire = Umpire::new(self, dice, log);
        umpire.carry_out(plan);
        umpire.judge();
        if let Some(heard) = heard {
            umpire.report_sounds(&heard);
        }
        Ok(())
    }

    /// A side gives up while another is to play.
    pub fn concede_out_of_turn(&mut self, side: SideId, dice: &mut dyn Dice, log: &mut dyn Log) {
        Umpire::new(self, dice, log).concede(side);
    }
}
