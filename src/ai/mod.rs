//! Commanders: they see a side's view, and return its orders.

mod arms;
mod colonel;
mod commander;
mod level;
mod random;
mod sergeant;

pub use colonel::{Hint, Reason, hint};
pub use commander::Commander;
pub use level::{BadLevel, Level};
