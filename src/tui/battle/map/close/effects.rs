//! Moments of the animation, and the cursor.

use super::Drawing;
use super::pixels::{Patch, Point, WHITE};
use super::scenery::SCENERY;
use crate::engine::grid::Area;
use crate::tui::battle::map::{Cursor, Effect};

impl Drawing<'_> {
    pub(super) fn effect(&mut self, effect: Effect) {
        match effect {
            Effect::Tracer { from, to, progress } => {
                self.tracer(Point::middle(from), Point::middle(to), progress);
            }
            Effect::Burst { area, progress } => self.burst(area, progress),
            Effect::Ripple { area, progress } => {
                let radius = 3.0 + progress * (Patch::of(area).width / 2) as f32;
                let ring = Point::middle(area).disc(radius).filter(|it| it.1 > 1.0 - 1.0 / radius);
                ring.for_each(|(at, _)| self.pixels.tint(at, self.theme.accent, 60));
            }
            // A figure flashes as it is drawn, and the rest are lettered.
            Effect::Flash(_) | Effect::Damage(..) | Effect::Miss(_) => {}
        }
    }

    /// A flash at the muzzle, and a streak that is brightest at its head.
    fn tracer(&mut self, from: Point, to: Point, progress: f32) {
        let (muzzle, flame) = (from.towards(to, 3.0), SCENERY.flame);
        if progress < 0.5 {
            for (at, out) in muzzle.disc(3.2) {
                self.pixels.tint(at, flame[3], if out < 0.35 { 100 } else { 25 });
            }
        }
        let head = muzzle.towards(to, progress * muzzle.distance(to));
        for (behind, at) in head.line_to(muzzle).take(12).enumerate() {
            self.pixels.tint(
                at,
                [WHITE, flame[3], flame[2]][behind.div_ceil(6)],
                100 - 6 * behind as u8,
            );
        }
    }

    /// A ragged ball of fire that swells, cools from its rim, and thins into smoke.
    fn burst(&mut self, area: Area, progress: f32) {
        let Patch { width, height, .. } = Patch::of(area);
        let radius = (2 + width.max(height) / 2) as f32 * (0.55 + 0.6 * progress.sqrt());
        for (at, out) in Point::middle(area).disc(radius) {
            let out = out + at.swell(2, 2, 24) as f32 / 300.0;
            let (colour, percent) = match 0.7 * out + progress {
                _ if out > 1.1 => continue,
                ..0.35 => (WHITE, 100),
                ..0.6 => (SCENERY.flame[3], 100),
                ..0.85 => (SCENERY.flame[2], 100),
                ..1.1 => (SCENERY.flame[1], 90),
                ..1.4 => (self.theme.tints.smoke, 45),
                _ => (self.theme.tints.smoke, 20),
            };
            self.pixels.tint(at, colour, percent);
        }
    }

    /// Corners round the cell, or round the whole of a figure that stands on it.
    pub(super) fn cursor(&mut self, cursor: Cursor) {
        let colour = if self.theme.is_light() { self.theme.accent } else { self.theme.cursor.face };
        let (Cursor::Pointer(at) | Cursor::Brush { at, .. }) = cursor;
        let area = match cursor {
            Cursor::Pointer(_) => self.layers.occupant(at).map_or(at.into(), |piece| piece.base()),
            Cursor::Brush { area, .. } => {
                let brushed = Patch::of(area.clipped(self.layers.window));
                brushed.points().for_each(|at| self.pixels.tint(at, colour, 30));
                at.into()
            }
        };
        let patch = Patch::of(area).grown(1);
        self.pixels.corners(patch, 1 + i32::from(area.width()), colour);
        patch.points().for_each(|at| self.labels.keep_clear(at));
    }
}
