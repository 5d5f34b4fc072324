//! Batch simulation: many games between commanders, summed up.

mod batch;
mod rate;
mod report;
mod trial;

pub use batch::{Batch, Game, Results, Tally, Watch};
pub use rate::Rate;
pub use report::{Count, KindRecord, Report};
pub use trial::Trial;
