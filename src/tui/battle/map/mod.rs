//! Maps and what stands on them, for any screen.
//!
//! A screen describes the map as [`Layers`] of meaning, from only what its viewer knows. A view
//! then draws them: `glyphs` gives each cell two characters. A [`Viewport`] says where on the
//! screen that goes, and a [`Minimap`] fits a whole map in a corner.

mod glyphs;
mod layers;
mod minimap;
mod palette;
mod viewport;

pub use glyphs::Tint;
pub use layers::{
    Arrow, Cursor, Effect, Figure, Layers, Marking, Presence, Purpose, Region, Thing, Track,
};
pub use minimap::Minimap;
pub use palette::Palette;
pub use viewport::Viewport;

use crate::tui::Frame;

/// Draws the map. Given the layers that the frame already shows, it draws only what has changed.
pub fn draw(frame: &mut Frame, viewport: &Viewport, layers: &Layers, shown: Option<&Layers>) {
    if let Some(area) = shown.map_or(Some(layers.window), |shown| layers.changed_since(shown)) {
        glyphs::draw(frame, viewport, layers, area);
    }
}
