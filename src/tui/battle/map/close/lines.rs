//! Lines over the ground: the ruler, lines of fire, and what each enemy is likely to do.

use itertools::Itertools;

use super::Drawing;
use super::pixels::{Patch, Point};
use crate::engine::grid::{Area, Cell};
use crate::tui::Rgb;
use crate::tui::battle::map::{Arrow, Marking, Purpose};

/// Of each run of pixels along a line, how many are drawn, and how long the run is.
type Dashes = (usize, usize);

const SOLID: Dashes = (1, 1);
const DASHED: Dashes = (3, 5);
const DOTTED: Dashes = (1, 3);

/// The pixels through some points, with the bends eased.
fn curve(points: &[Point]) -> Vec<Point> {
    let eased = points.iter().tuple_windows().map(|(before, at, after)| Point {
        x: (before.x + at.x + after.x + 1) / 3,
        y: (before.y + at.y + after.y + 1) / 3,
    });
    let knots = points.first().copied().into_iter().chain(eased).chain(points.last().copied());
    knots.tuple_windows().flat_map(|(from, to)| from.line_to(to)).collect()
}

/// From the edge of its base, along its way, and up to any victim.
fn course(arrow: &Arrow) -> Vec<Point> {
    // The middle of a base of two lies between cells.
    let shift = Point::middle(arrow.from).x - Point::middle(arrow.from.centre()).x;
    let way = arrow.way.iter().map(|&at| Point::middle(at).offset(shift, shift));
    let mut course = curve(&way.chain(arrow.victim().map(Point::middle)).collect_vec());
    let bases = [Some(arrow.from), arrow.victim()];
    course.retain(|at| !bases.iter().flatten().any(|base| base.contains(at.cell())));
    course
}

impl<'a> Drawing<'a> {
    fn line(&mut self, line: &[Point], (drawn, run): Dashes, colour: Rgb) {
        for &at in line.chunks(run).flat_map(|run| run.iter().take(drawn)) {
            self.pixels.set(at, colour);
        }
    }

    pub(super) fn marking(&mut self, marking: Marking) {
        let straight = |from: Cell, to: Cell| curve(&[from, to].map(Point::middle));
        match marking {
            Marking::Region(..) => {}
            Marking::Ruler(from, to) => {
                self.line(&straight(from, to), DOTTED, self.theme.info);
                self.pixels.corners(Patch::of(from), 1, self.theme.info);
            }
            Marking::LineOfFire(from, to) => {
                self.line(&straight(from, to), DOTTED, self.theme.accent);
            }
            Marking::Approach(path) => {
                let way = path.cells().map(Point::middle).collect_vec();
                self.line(&curve(&way), DASHED, self.theme.accent);
            }
        }
    }

    /// Those of a pack that only moves share one. Returns each that is drawn, with its middle.
    pub(super) fn arrows(&mut self) -> Vec<(&'a Arrow, Point)> {
        let mut drawn: Vec<(&Arrow, Point)> = Vec::new();
        for arrow in &self.layers.arrows {
            if drawn.iter().any(|(other, _)| other.goes_with(arrow)) {
                continue;
            }
            let (course, colour) = (course(arrow), self.ink(arrow));
            self.line(&course, if arrow.victim().is_some() { SOLID } else { DASHED }, colour);
            match course[..] {
                [.., tip] if arrow.purpose == Purpose::Dies => self.cross(tip, colour),
                [.., behind, _, _, tip] => self.head(behind, tip, colour),
                _ => {}
            }
            let middle = course.get(course.len() / 2).copied();
            drawn.push((arrow, middle.unwrap_or(Point::middle(arrow.from))));
        }
        drawn
    }

    pub(super) fn ink(&self, arrow: &Arrow) -> Rgb {
        match arrow.purpose {
            Purpose::Attacks(_) | Purpose::Charges => self.theme.bad,
            Purpose::Moves | Purpose::Dies => self.theme.muted.mix(self.theme.text, 45),
        }
    }

    /// Two barbs, for the nearest of the eight directions.
    fn head(&mut self, behind: Point, tip: Point, colour: Rgb) {
        let back = tip.towards(behind, 1.2);
        let (dx, dy) = (back.x - tip.x, back.y - tip.y);
        for (dx, dy) in [(dx - dy, dy + dx), (dx + dy, dy - dx), (dx, dy)] {
            for at in (0..3).map(|step| tip.offset(dx.signum() * step, dy.signum() * step)) {
                self.pixels.set(at, colour);
                self.labels.keep_clear(at);
            }
        }
    }

    fn cross(&mut self, middle: Point, colour: Rgb) {
        for step in -2..=2 {
            self.pixels.set(middle.offset(step, step), colour);
            self.pixels.set(middle.offset(step, -step), colour);
        }
    }

    /// Whoever would be attacked is in a red frame.
    pub(super) fn victims(&mut self) {
        for base in self.layers.arrows.iter().filter_map(Arrow::victim) {
            self.frame(base, self.theme.bad);
        }
    }

    /// Corners round a large figure. A small one gets a whole box, to show in a crowd.
    pub(super) fn frame(&mut self, base: Area, colour: Rgb) {
        let patch = Patch::of(base);
        if base.width() == 1 {
            patch.points().for_each(|at| self.pixels.set(at, self.theme.background));
        }
        self.pixels.corners(patch.grown(1), 3.max(1 + i32::from(base.width())), colour);
    }
}
