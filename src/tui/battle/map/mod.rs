//! Maps and what stands on them, for any screen.
//!
//! A [`Picture`] is built up in layers: the ground, tints and marks, then a [`Scene`]'s figures.
//! It knows only the scene that it is given, so it cannot show what a side does not see.
//! A [`Viewport`] says where on the screen it goes, and a [`Miniature`] fits a whole map in a
//! corner.
//!
//! [`Scene`]: crate::engine::view::Scene

mod counter;
mod miniature;
mod picture;
mod viewport;

pub use counter::{Livery, arrow, stance_mark};
pub use miniature::Miniature;
pub use picture::{Dot, Picture, Wash};
pub use viewport::Viewport;
