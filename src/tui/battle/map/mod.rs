//! Maps and what stands on them, for any screen.
//!
//! A screen describes the map as [`Layers`] of meaning, from only what its viewer knows. A view
//! then draws them: `glyphs` gives each cell two characters, and `close` sixteen pixels. A
//! [`Viewport`] says which, and where on the screen it goes. A [`Minimap`] fits a whole map in a
//! corner.

mod close;
mod glyphs;
mod groups;
mod layers;
mod minimap;
mod palette;
mod viewport;

pub use glyphs::Tint;
pub use layers::{
    Arrow, Cursor, Effect, Figure, Layers, Marking, Missile, Presence, Purpose, Region, Thing,
    Track,
};
pub use minimap::Minimap;
pub use palette::Palette;
pub use viewport::{Viewport, Zoom};

use self::close::CloseView;
use self::glyphs::FarView;
use crate::engine::grid::Map;
use crate::tui::Frame;

/// Draws a map in either view. It remembers what it drew, and draws only what has changed.
#[derive(Default)]
pub struct MapPainter {
    far: Option<FarView>,
    close: CloseView,
}

impl MapPainter {
    /// The frame has been wiped or drawn over, or the viewport has been fitted anew.
    pub fn forget_frame(&mut self) {
        self.far = None;
        self.close.forget_frame();
    }

    pub fn draw(&mut self, frame: &mut Frame, viewport: &Viewport, map: &Map, layers: Layers) {
        if viewport.zoom() == Zoom::Close {
            return self.close.draw(frame, viewport.window(), map, &layers);
        }
        self.far = Some(match self.far.take() {
            Some(view) => view.update(frame, viewport, layers),
            None => FarView::new(frame, viewport, layers),
        });
    }
}
