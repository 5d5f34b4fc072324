//! The words of The Pack.

mod choices;
pub(super) mod country;
mod ending;
pub mod family;
pub(super) mod journal;
pub(super) mod line_mode;
pub(super) mod pages;
pub mod sheets;
pub(super) mod stakes;

pub(super) use self::choices::breaking_point;
use crate::narrate::counted;

pub(super) fn hours(hours: u8) -> String {
    counted(hours.into(), "hour")
}

fn wolves(count: usize) -> String {
    format!("{count} {}", if count == 1 { "wolf" } else { "wolves" })
}
