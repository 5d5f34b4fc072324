//! Moments of the animation, and the cursor.

use super::Drawing;
use super::figures::LANDS;
use super::pixels::{BLACK, Patch, Point, WHITE};
use super::scenery::SCENERY;
use crate::engine::grid::Area;
use crate::engine::model::Piece;
use crate::tui::battle::map::{Cursor, Effect, Missile, Thing};

impl Drawing<'_> {
    pub(super) fn effect(&mut self, effect: Effect) {
        match effect {
            Effect::Tracer { from, to, missile, progress } => {
                let (from, to) = (Point::middle(from), Point::middle(to));
                match missile {
                    Missile::Bullet => self.tracer(from, to, progress),
                    Missile::Rocket => self.rocket(from, to, progress),
                    Missile::Lobbed => self.lob(from, to, progress),
                }
            }
            Effect::Fall { area, progress } => {
                let is_wreck = self.layers.things.contains(&(Thing::Wreck, area));
                if is_wreck {
                    self.burst(area, progress)
                } else if progress >= LANDS {
                    self.dust(area, (progress - LANDS) / (1.0 - LANDS))
                }
            }
            Effect::Burst { area, progress } => self.burst(area, progress),
            Effect::Ripple { area, progress } => {
                let radius = 3.0 + progress * (Patch::of(area).width / 2) as f32;
                let ring = Point::middle(area).disc(radius).filter(|it| it.1 > 1.0 - 1.0 / radius);
                ring.for_each(|(at, _)| self.pixels.tint(at, self.theme.accent, 60));
            }
            Effect::Lunge { to, progress: 0.7.., .. } => self.slash(Point::middle(to)),
            // A figure flashes or lunges as it is drawn, and the rest are lettered.
            Effect::Flash(_) | Effect::Lunge { .. } | Effect::Damage(..) | Effect::Miss(_) => {}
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

    /// A ball of fire at the head of a trail of smoke.
    fn rocket(&mut self, from: Point, to: Point, progress: f32) {
        let head = from.towards(to, progress * from.distance(to));
        for (behind, at) in head.line_to(from).take(40).enumerate() {
            let drift = if behind > 8 { at.scatter(25) % 3 - 1 } else { 0 };
            self.pixels.tint(at, self.theme.tints.smoke, 85 - 2 * behind as u8);
            self.pixels.tint(at.offset(0, drift), self.theme.tints.smoke, 30);
        }
        self.tracer(from, to, progress);
        for (at, out) in head.disc(1.5) {
            self.pixels.tint(at, SCENERY.flame[if out < 0.7 { 3 } else { 2 }], 100);
        }
    }

    /// Two strokes across whoever is struck at.
    fn slash(&mut self, middle: Point) {
        for (dx, step) in [-2, 1].into_iter().flat_map(|dx| (-2..2).map(move |step| (dx, step))) {
            self.pixels.set(middle.offset(dx - step, step), self.theme.text);
        }
    }

    /// It rises and falls in an arc, over its shadow.
    fn lob(&mut self, from: Point, to: Point, progress: f32) {
        let length = from.distance(to);
        let under = |share: f32| from.towards(to, share * length);
        let aloft = |share: f32| under(share).offset(0, -(length * share * (1.0 - share)) as i32);
        for step in 1..6 {
            let share = (progress - 0.05 * f32::from(step)).max(0.0);
            self.pixels.tint(aloft(share), self.theme.text, 70 - 10 * step);
        }
        for (dx, dy) in [(0, 0), (-1, 0), (0, -1), (-1, -1)] {
            self.pixels.tint(under(progress).offset(dx, dy), BLACK, 40);
            self.pixels.set(aloft(progress).offset(dx, dy), self.theme.text);
        }
    }

    /// It is thrown up on both sides of a body that hits the ground.
    fn dust(&mut self, base: Area, progress: f32) {
        let Patch { from, width, height } = Patch::of(base);
        let (spread, radius) =
            ((4.0 * progress) as i32, 1.0 + (0.3 + 0.7 * progress) * (width / 3) as f32);
        for x in [-spread, width - 1 + spread] {
            for (at, _) in from.offset(x, height - 1 - spread / 2).disc(radius) {
                self.pixels.tint(at, self.theme.tints.smoke, (60.0 * (1.0 - progress)) as u8);
            }
        }
    }

    /// A ragged ball of fire that swells, throws sparks, cools from its rim, and thins into smoke.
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
        let middle = Point::middle(area);
        for spark in (0..14).map(|number| middle.offset(number, 0)) {
            let way = middle.offset(spark.scatter(28) - 50, spark.scatter(29) - 60);
            let flown = radius * (0.6 + progress * (0.4 + spark.scatter(30) as f32 / 100.0));
            let percent = (100.0 * (1.0 - progress * progress)) as u8;
            self.pixels.tint(middle.towards(way, flown), SCENERY.flame[3], percent);
        }
    }

    /// Corners round the cell, or round the figure that stands on it.
    pub(super) fn cursor(&mut self, cursor: Cursor) {
        let colour = if self.theme.is_light() { self.theme.accent } else { self.theme.cursor.face };
        let (Cursor::Pointer(at) | Cursor::Brush { at, .. }) = cursor;
        if let Cursor::Brush { area, .. } = cursor {
            let brushed = Patch::of(area.clipped(self.layers.window));
            brushed.points().for_each(|at| self.pixels.tint(at, colour, 30));
        }
        let base = self.layers.occupant(at).map_or(at.into(), Piece::base);
        let patch = Patch::of(base).grown(1);
        // Corners would fill the gaps in a crowd, so there a small figure's ground is lit.
        if base.width() == 1 && base.grown(1).rim().filter(|it| self.taken.contains(it)).count() > 2
        {
            Patch::of(base).points().for_each(|at| self.pixels.tint(at, colour, 70));
        } else {
            self.pixels.corners(patch, 1 + i32::from(base.width()), colour);
        }
        patch.points().for_each(|at| self.labels.keep_clear(at));
    }
}
