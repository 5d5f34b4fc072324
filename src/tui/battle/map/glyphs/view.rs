//! Puts the far view on the frame, and only as much of it as has changed.

use super::Drawing;
use super::grid::{Glyph, Grid};
use crate::engine::grid::Cell;
use crate::tui::Frame;
use crate::tui::battle::map::{Layers, Viewport};

/// What is kept from one frame to the next, so that a cursor moves without the map being drawn.
pub struct FarView {
    layers: Layers,
    /// The window, without the cursor.
    grid: Grid,
    /// The window as the frame has it.
    shown: Grid,
}

impl FarView {
    /// Draws the whole window.
    pub fn new(frame: &mut Frame, viewport: &Viewport, layers: Layers) -> Self {
        let grid = Drawing::of(&layers, frame.theme, layers.window);
        grid.area.cells().zip(&grid.cells).for_each(|(at, &it)| put(frame, viewport, at, it));
        let mut view = Self { layers, shown: grid.clone(), grid };
        view.show_cursor(frame, viewport);
        view
    }

    /// Draws what differs from the last layers.
    pub fn update(mut self, frame: &mut Frame, viewport: &Viewport, layers: Layers) -> Self {
        if layers.window != self.layers.window {
            return Self::new(frame, viewport, layers);
        }
        let changed = layers.changed_since(&self.layers);
        if let Some(area) = changed {
            self.grid.paste(&Drawing::of(&layers, frame.theme, area));
        }
        let old = std::mem::replace(&mut self.layers, layers);
        for area in changed.into_iter().chain(old.round_the_cursor()) {
            self.show(frame, viewport, &self.grid.part(area));
        }
        self.show_cursor(frame, viewport);
        self
    }

    fn show_cursor(&mut self, frame: &mut Frame, viewport: &Viewport) {
        if let Some((cursor, area)) = self.layers.cursor.zip(self.layers.round_the_cursor()) {
            let mut drawing = Drawing::on(self.grid.part(area), &self.layers, frame.theme);
            drawing.cursor(cursor);
            let part = drawing.grid;
            self.show(frame, viewport, &part);
        }
    }

    fn show(&mut self, frame: &mut Frame, viewport: &Viewport, part: &Grid) {
        for (at, &glyphs) in part.area.cells().zip(&part.cells) {
            if let Some(shown) = self.shown.cell(at).filter(|shown| **shown != glyphs) {
                *shown = glyphs;
                put(frame, viewport, at, glyphs);
            }
        }
    }
}

fn put(frame: &mut Frame, viewport: &Viewport, cell: Cell, [left, right]: [Glyph; 2]) {
    if let Some(at) = viewport.position(cell) {
        frame.put(at.x, at.y, left.symbol, left.style());
        frame.put(at.x + 1, at.y, right.symbol, right.style());
    }
}
