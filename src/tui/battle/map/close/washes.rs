//! What is laid thinly over the ground: tracks, darkness, firelight, smoke and the overlays.

use itertools::Itertools;

use super::pixels::{BLACK, Patch, Pixels, Point};
use super::scenery::SCENERY;
use crate::engine::grid::{Area, Cell};
use crate::tui::battle::map::layers::place_in;
use crate::tui::battle::map::{Layers, Marking, Presence, Region, Thing, Tint, Track};
use crate::tui::{Rgb, Theme};

const NIGHT: Rgb = Rgb(6, 10, 34);
/// A pixel with this share of a region, out of 64, is on its outline. With more it is inside.
const OUTLINE: std::ops::Range<i32> = 30..45;

/// All of the layers that decides the washes, so that they are worked out only when it changes.
#[derive(Clone, PartialEq)]
pub(super) struct Washes {
    window: Area,
    is_night: bool,
    tracks: Vec<Track>,
    unseen: Vec<Cell>,
    /// With how far the light of each reaches, in pixels.
    flames: Vec<(Cell, f32)>,
    regions: Vec<(Region, Vec<Cell>)>,
    /// The bases of figures, which would each make a hole in a squad's reach.
    bases: Vec<Area>,
}

impl Washes {
    pub fn of(layers: &Layers) -> Self {
        let zones = layers.ground.zones.iter();
        let zones = zones.flat_map(|zone| zone.area.clipped(layers.window).cells());
        let mut regions = vec![(Region::Zone, zones.collect::<Vec<_>>())];
        for marking in &layers.overlays {
            let &Marking::Region(region, at, _) = marking else { continue };
            match regions.iter_mut().find(|it| it.0 == region) {
                Some((_, cells)) => cells.push(at),
                None => regions.push((region, vec![at])),
            }
        }
        let flames = layers.things.iter().filter_map(|(thing, area)| match thing {
            Thing::Fire(_) => Some((area.from, 17.0)),
            Thing::Flare => Some((area.from, 22.0)),
            _ => None,
        });
        let standing = layers.figures.iter().filter(|it| it.presence != Presence::Ghost);
        let has_reach = regions.iter().any(|it| matches!(it.0, Region::Reach(_)));
        Self {
            window: layers.window,
            is_night: layers.scenario.as_ref().is_some_and(|it| it.sight.is_some()),
            tracks: layers.ground.tracks.clone(),
            unseen: layers.ground.unseen.clone(),
            flames: flames.collect(),
            bases: standing.filter(|_| has_reach).map(|it| it.piece.base()).collect(),
            regions,
        }
    }

    pub fn lay_on(&self, mut pixels: Pixels, theme: &Theme) -> Pixels {
        // In 256 colours, a faint track would be as dark as a fresh one.
        let tracks = self.tracks.iter().filter(|it| it.is_fresh || theme.shows_tints());
        for &Track { at, is_wheeled, is_fresh } in tracks {
            let marks: &[_] =
                if is_wheeled { &[(0, 1), (1, 1), (0, 3), (1, 3)] } else { &[(0, 1), (2, 3)] };
            for &(dx, dy) in marks {
                pixels.tint(
                    Point::corner(at).offset(dx, dy),
                    BLACK,
                    if is_fresh { 28 } else { 14 },
                );
            }
        }
        if self.is_night {
            pixels.values.iter_mut().for_each(|it| *it = it.mix(NIGHT, 42));
        }
        let dark = if theme.is_light() { theme.tints.fog } else { NIGHT };
        self.spread(&self.unseen, |at, share| pixels.tint(at, dark, 13 * ((share + 8) / 22) as u8));
        self.glow(&mut pixels, theme);
        self.reach(&mut pixels, theme);
        for (region, cells) in &self.regions {
            self.region(&mut pixels, *region, cells, theme);
        }
        pixels
    }

    /// Visits each pixel in or near some cells, with their share of it, out of 64.
    fn spread<'c>(
        &self,
        cells: impl IntoIterator<Item = &'c Cell>,
        mut visit: impl FnMut(Point, i32),
    ) {
        let (window, mut cells) = (self.window, cells.into_iter().peekable());
        if cells.peek().is_none() {
            return;
        }
        let mut is_in = vec![false; window.width() as usize * window.height() as usize];
        cells.filter(|&&at| window.contains(at)).for_each(|&at| is_in[place_in(window, at)] = true);
        for cell in (Area { from: window.from.offset(-1, -1), ..window }).cells() {
            // The pixels between the middles of four cells.
            let block = Patch { from: Point::middle(cell), ..Patch::of(cell) };
            let has = block.from.shares().map(|it| is_in[place_in(window, window.nearest(it.0))]);
            let share = |at: Point| {
                at.shares().iter().zip(has).map(|(it, has)| it.1 * i32::from(has)).sum()
            };
            match has {
                [false, false, false, false] => {}
                [true, true, true, true] => block.points().for_each(|at| visit(at, 64)),
                _ => block.points().for_each(|at| visit(at, share(at))),
            }
        }
    }

    /// In a few steps of brightness, since each further colour costs bytes.
    fn glow(&self, pixels: &mut Pixels, theme: &Theme) {
        if self.flames.is_empty() {
            return;
        }
        let mut light = Pixels::filled(pixels.patch, 0);
        for &(cell, radius) in &self.flames {
            for (at, out) in Point::middle(cell).disc(radius) {
                light.change(at, |old: u8| old.max(((1.0 - out).powi(2) * 11.0) as u8));
            }
        }
        let least = if theme.shows_tints() { 1 } else { 5 };
        for (pixel, light) in pixels.values.iter_mut().zip(light.values).filter(|it| it.1 >= least)
        {
            *pixel = pixel.mix(SCENERY.flame[2], 5 * light);
        }
    }

    fn region(&self, pixels: &mut Pixels, region: Region, cells: &[Cell], theme: &Theme) {
        let colour = Tint::of(region, true, theme).colour;
        let (inside, outline) = match region {
            Region::Burnt | Region::Reach(_) => return,
            Region::Smoke => {
                return self.spread(cells, |at, share| {
                    let thickness = share * (25 + at.swell(5, 3, 20)) / 1_100;
                    pixels.tint(at, colour, 9 * thickness as u8);
                });
            }
            Region::Catching => {
                let sparks = cells.iter().flat_map(|&at| Patch::of(at).points());
                let sparks = sparks.filter(|at| at.scatter(21) < 12);
                return sparks.for_each(|at| pixels.tint(at, SCENERY.flame[2], 70));
            }
            Region::HiddenFromCursor => (55, 55),
            Region::SeenFromCursor | Region::Lit => (10, 10),
            Region::Stray => (10, 24),
            Region::Blast | Region::Cone => (30, 80),
            Region::Earshot => (0, 45),
            Region::Threatened | Region::Watched | Region::Feared | Region::Jaws => (11, 48),
            _ => (7, 45),
        };
        // A watch has the colour of a squad's reach, so its outline is broken.
        let is_gap = |at: Point| region == Region::Watched && (at.x / 2 + at.y / 2) % 2 == 0;
        self.outline(cells, [inside, outline], theme, |at, percent| {
            pixels.tint(at, colour, if is_gap(at) && percent > inside { 0 } else { percent });
        });
    }

    /// Each band is drawn round the nearer ones, so that one line parts it from the next.
    fn reach(&self, pixels: &mut Pixels, theme: &Theme) {
        let bands = self.regions.iter().filter_map(|(region, cells)| match *region {
            Region::Reach(band) => Some((band, cells)),
            _ => None,
        });
        let (mut within, mut is_done) = (Vec::new(), Pixels::filled(pixels.patch, false));
        for (band, cells) in bands.sorted_by_key(|it| it.0) {
            let is_among = |base: &&Area| cells.iter().any(|&at| base.grown(1).contains(at));
            within.extend(self.bases.iter().filter(is_among).flat_map(|base| base.cells()));
            within.extend(cells);
            let colour = Tint::of(Region::Reach(band), true, theme).colour;
            self.outline(&within, [10, 42], theme, |at, percent| {
                if is_done.get(at) == Some(false) {
                    is_done.set(at, true);
                    pixels.tint(at, colour, percent);
                }
            });
        }
    }

    /// Visits each pixel of a region, with the strength of the tint there. In 256 colours a faint
    /// tint would be lost or lurid, so the outline does the work.
    fn outline(
        &self,
        cells: &[Cell],
        [inside, outline]: [u8; 2],
        theme: &Theme,
        mut visit: impl FnMut(Point, u8),
    ) {
        let [inside, outline] = match theme.shows_tints() || inside == outline {
            true => [inside, outline],
            false => [0, outline + 25],
        };
        self.spread(cells, |at, share| {
            if share >= OUTLINE.start {
                visit(at, if share < OUTLINE.end { outline } else { inside });
            }
        });
    }
}
