//! Lines over the ground: the ruler, lines of fire, and what each enemy is likely to do.

use itertools::Itertools;

use super::Drawing;
use super::pixels::{Patch, Point};
use crate::engine::grid::Cell;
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

/// From just outside its base, along its way, and to just short of any victim.
fn course(arrow: &Arrow) -> Vec<Point> {
    // The middle of a base of two lies between cells.
    let shift = Point::middle(arrow.from).x - Point::middle(arrow.from.centre()).x;
    let way = arrow.way.iter().map(|&at| Point::middle(at).offset(shift, shift));
    let mut course = curve(&way.chain(arrow.victim().map(Point::middle)).collect_vec());
    let bases = [Some(arrow.from), arrow.victim()].map(|it| Some(Patch::of(it?).grown(1)));
    course.retain(|&at| bases.iter().flatten().all(|base| base.place(at).is_none()));
    course
}

impl<'a> Drawing<'a> {
    fn line(&mut self, line: &[Point], (drawn, run): Dashes, colour: Rgb) {
        let dashes = line.chunks(run).flat_map(|run| run.iter().take(drawn));
        for &at in dashes.filter(|at| !self.taken.contains(&at.cell())) {
            self.pixels.set(at, colour);
            self.labels.avoid(at);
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

    /// Those of a pack share one. Returns each that is drawn, with its middle.
    pub(super) fn arrows(&mut self) -> Vec<(&'a Arrow, Point)> {
        let mut drawn: Vec<(&Arrow, Point)> = Vec::new();
        for arrow in &self.layers.arrows {
            if drawn.iter().any(|(other, _)| other.goes_with(arrow)) {
                continue;
            }
            let (course, colour) = (course(arrow), self.ink(arrow));
            match course[..] {
                [.., tip] if arrow.purpose == Purpose::Dies => self.cross(tip, colour),
                [.., behind, _, _, _, tip] => self.head(behind, tip, colour),
                // A stub between two figures would only blur them.
                _ if arrow.victim().is_some() => {}
                _ => continue,
            }
            if course.len() > 4 {
                let dashes = if arrow.victim().is_some() { SOLID } else { DASHED };
                self.line(&course[..course.len() - 2], dashes, colour);
            }
            let middle = course.get(course.len() / 2).copied();
            drawn.push((arrow, middle.unwrap_or(Point::middle(arrow.from))));
        }
        drawn
    }

    pub(super) fn ink(&self, arrow: &Arrow) -> Rgb {
        match arrow.purpose {
            Purpose::Attacks(_) | Purpose::Charges => self.theme.bad,
            Purpose::Moves | Purpose::Dies => self.theme.muted,
        }
    }

    /// A solid point, along the rows or the columns, since a slanting one is only a blot.
    fn head(&mut self, behind: Point, tip: Point, colour: Rgb) {
        let (dx, dy) = (behind.x - tip.x, behind.y - tip.y);
        let (dx, dy) = if dx.abs() >= dy.abs() { (dx.signum(), 0) } else { (0, dy.signum()) };
        let row = |back: i32| {
            (-back..=back).map(move |by| tip.offset(dx * back + dy * by, dy * back + dx * by))
        };
        for at in (0..3).flat_map(row).filter(|at| !self.taken.contains(&at.cell())) {
            self.pixels.set(at, colour);
            self.labels.keep_clear(at);
        }
    }

    fn cross(&mut self, middle: Point, colour: Rgb) {
        for step in -2..=2 {
            self.pixels.set(middle.offset(step, step), colour);
            self.pixels.set(middle.offset(step, -step), colour);
        }
    }

    /// Whoever would be attacked stands on red.
    pub(super) fn victims(&mut self) {
        let colour = self.theme.solid(self.theme.tints.victim);
        for base in self.layers.arrows.iter().filter_map(Arrow::victim) {
            let is_free = |at: &Point| base.contains(at.cell()) || !self.taken.contains(&at.cell());
            for at in Patch::of(base).grown(1).points().filter(is_free) {
                self.pixels.set(at, colour);
                self.labels.avoid(at);
            }
        }
    }
}
