//! Batch simulation: many games between commanders, summed up.

mod batch;
mod campaign;
pub mod daily;
mod habits;
mod loadout;
pub mod policy;
mod rate;
mod report;
mod risk;
pub mod skirmish;
mod trial;

pub use batch::{Batch, BatchGame, Results, Tally, Watch};
pub use campaign::{CampaignReport, CampaignTrial};
pub use habits::{MOST_WINS_BY_HABIT, WinningHabit};
pub use loadout::best_loadout;
pub use rate::Rate;
pub use report::{Count, KindRecord, Report};
pub use risk::add_risks;
pub use trial::Trial;
