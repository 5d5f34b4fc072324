//! Commanders: they see a side's view, and return its orders.

mod arms;
mod colonel;
mod commander;
mod habits;
mod level;
mod random;
mod sergeant;
mod tricks;
mod withdrawal;

pub use colonel::{Hint, Reason, hint};
pub use commander::Commander;
pub use habits::Habit;
pub use level::{BadLevel, Level};
pub use tricks::{Deed, Purpose, Trick, is_best_left_alone};
