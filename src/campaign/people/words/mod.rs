//! The words of The People.

mod camp;
mod ending;
pub(super) mod journal;
pub(super) mod line_mode;
pub mod odds;
pub(super) mod pages;
pub(super) mod sheets;
pub(crate) mod terms;
