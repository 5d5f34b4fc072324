//! The words of the Lost Valley.

mod camp;
pub(super) mod effects;
pub(super) mod journal;
pub(super) mod nouns;
pub(super) mod pages;
pub(super) mod sheets;
mod tale;
