//! The words of The People.

mod camp;
pub(super) mod effects;
mod ending;
pub(super) mod journal;
pub(super) mod line_mode;
pub(super) mod meat;
pub(super) mod moments;
pub mod odds;
pub(super) mod pages;
pub mod sheets;
pub(crate) mod terms;
