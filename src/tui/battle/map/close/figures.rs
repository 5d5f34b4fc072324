//! Figures, the fallen, and the things that lie among them.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Drawing;
use super::pixels::{BLACK, Patch, Point, WHITE};
use super::scenery::SCENERY;
use crate::content::art::{self, Pose};
use crate::engine::grid::{Area, BaseSize, Cell, Direction};
use crate::engine::model::{Body, Frame, Picture, Piece, Stance};
use crate::tui::Rgb;
use crate::tui::battle::map::{Effect, Figure, Palette, Presence, Thing};

/// How far a figure leaves its base to strike, in pixels.
const LUNGE: f32 = 3.5;

/// The pixels of a picture that are not clear.
type Dots = Vec<(Point, Rgb)>;

fn sprite(palette: Palette, piece: &Piece, pose: Pose) -> Dots {
    let sprite = art::sprite(palette.scenario.kind(piece.kind), piece.size, pose, piece.facing);
    let Rgb(red, green, blue) = body_colour(palette, piece);
    let patch = Patch::standing_on(piece.base(), sprite.width, sprite.height);
    let dot = |at: Point| {
        let (x, y) = ((at.x - patch.from.x) as usize, (at.y - patch.from.y) as usize);
        sprite.pixel(x, y, (red, green, blue)).map(|it| (at, Rgb(it.0, it.1, it.2)))
    };
    patch.points().filter_map(dot).collect()
}

/// A soldier drawn small, since whole sprites that touch run together.
fn in_a_crowd(palette: Palette, piece: &Piece) -> Dots {
    let art = art::of(palette.scenario.kind(piece.kind));
    let own = || art.standing.iter().flat_map(|row| row.chars());
    let head = own().find(|&it| it == 'G').unwrap_or('S');
    let weapon = own().find(|&it| !".BLDSG".contains(it)).unwrap_or('B');
    let Rgb(red, green, blue) = body_colour(palette, piece);
    let dot = |(at, letter): (Point, char)| {
        let letter = match letter {
            'S' => head,
            'M' => weapon,
            other => other,
        };
        let (red, green, blue) = art::colour(art, letter, (red, green, blue))?;
        let across = at.x - Point::corner(piece.at).x;
        let turn = if piece.facing.offset().0 < 0 { 2 - 2 * across } else { 0 };
        Some((at.offset(turn, 0), Rgb(red, green, blue)))
    };
    letters(&SCENERY.in_a_crowd, piece.base()).filter_map(dot).collect()
}

/// The letters of a picture that stands on a base.
fn letters(rows: &Picture, base: Area) -> impl Iterator<Item = (Point, char)> {
    let patch = Patch::standing_on(base, rows[0].len(), rows.len());
    patch.points().zip(rows.iter().flat_map(|row| row.chars()))
}

/// A squad's colour or a species', made to stand out from the ground.
fn body_colour(palette: Palette, piece: &Piece) -> Rgb {
    let colour = palette.colours(piece).face;
    match palette.theme.is_light() {
        true => colour.mix(BLACK, colour.luma().saturating_sub(110) / 2),
        false => colour.mix(WHITE, 115u8.saturating_sub(colour.luma()) / 2),
    }
}

impl Drawing<'_> {
    /// With its shadow.
    fn stand(&mut self, dots: &[(Point, Rgb)]) {
        let shade = if self.theme.is_light() { 22 } else { 45 };
        for &(at, _) in dots {
            self.pixels.tint(at.offset(1, 1), BLACK, shade);
        }
        for &(at, colour) in dots {
            self.pixels.set(at, colour);
            self.labels.keep_clear(at);
        }
    }

    /// They are dull, so that none is taken for the living. One that is falling sinks first.
    pub(super) fn fallen(&mut self) {
        let Some(palette) = self.palette else { return };
        for piece in &self.layers.fallen {
            let falling = self.layers.effects.iter().find_map(|effect| match *effect {
                Effect::Fall { area, progress } if area == piece.base() => Some(progress),
                _ => None,
            });
            let (pose, sunk, percent) = match falling {
                Some(progress @ ..0.5) => (Pose::Standing, progress, 100),
                Some(_) => (Pose::Fallen, 0.0, 100),
                None => (Pose::Fallen, 0.0, 62),
            };
            let ground = Point::corner(piece.base().to.offset(0, 1)).y;
            for (at, colour) in sprite(palette, piece, pose) {
                let drop = (sunk * (ground - at.y) as f32) as i32;
                self.pixels.tint(at.offset(0, drop), colour, percent);
            }
        }
    }

    pub(super) fn thing(&mut self, thing: &Thing, area: Area) {
        match thing {
            &Thing::Fire(heat) => self.fire(area.from, heat),
            Thing::Meat => self.picture(&SCENERY.meat, area),
            Thing::Flare => self.picture(&SCENERY.flare, area),
            Thing::Trap => self.picture(&SCENERY.trap, area),
            Thing::Fuse => self.picture(&SCENERY.fuse, area),
            Thing::Bones => self.picture(&SCENERY.bones, area),
            // The rest are among the fallen, or are lettered.
            _ => {}
        }
    }

    fn picture(&mut self, rows: &Picture, base: Area) {
        let dots = letters(rows, base).filter_map(|(at, it)| Some((at, SCENERY.colour(it)?)));
        self.stand(&dots.collect_vec());
    }

    /// A tongue of flame on embers, taller in the heart of a fire. `heat` is from 0 to 4.
    fn fire(&mut self, cell: Cell, heat: u8) {
        let (middle, flame) = (Point::middle(cell), SCENERY.flame);
        for (at, _) in middle.disc(2.3) {
            self.pixels.tint(at, flame[0], 70);
        }
        let root = middle.offset(-middle.scatter(22) % 2, 1 - middle.scatter(26) % 2);
        let tallest = 4 + (root.scatter(23) + 15 * i32::from(heat)) / 60;
        for x in -2..=2_i32 {
            let foot = root.offset(x, 0);
            let height = tallest - 2 * x.abs() + foot.scatter(27) % 2;
            for up in 0..height {
                // Red at its edge, and yellow at its heart.
                let shade = [1, 2, 2, 3][(height - up - 1).min(3) as usize];
                self.pixels.set(foot.offset(0, -up), flame[shade]);
            }
        }
    }

    /// The nearer stand before the farther, and hit points are shown over all.
    pub(super) fn figures(&mut self) {
        let Some(palette) = self.palette else { return };
        let figures = self.layers.figures.iter();
        let standing = figures.clone().filter(|it| it.presence != Presence::Ghost);
        let taken: FxHashSet<_> = standing.clone().flat_map(|it| it.piece.base().cells()).collect();
        for figure in figures.sorted_by_key(|it| it.piece.base().to.y) {
            let mut beside = Direction::North.fan().into_iter().filter(|way| !way.is_diagonal());
            let is_touched = beside.any(|way| taken.contains(&figure.piece.at.step(way)));
            self.figure(palette, figure, is_touched && figure.piece.size == BaseSize::One);
        }
        for Figure { piece, .. } in standing {
            let is_large = piece.size != BaseSize::One && piece.squad.is_none();
            if let Some(body) = piece.body.filter(|it| is_large || it.hp < it.full_hp) {
                self.hit_points(piece.base(), body);
            }
        }
    }

    fn figure(&mut self, palette: Palette, figure: &Figure, is_crowded: bool) {
        let Figure { mut piece, presence, .. } = *figure;
        if presence == Presence::Ghost {
            return self.ghost(palette, &piece);
        }
        let (base, middle) = (piece.base(), Point::middle(piece.base()));
        let (mut pose, mut facing) = match piece.stance {
            _ if piece.watch.is_some() => (Pose::Firing, piece.watch),
            Stance::Charging => (Pose::Charging, None),
            Stance::Feeding => (Pose::Feeding, None),
            _ => (Pose::Standing, None),
        };
        let (mut shifted, mut is_struck) = (middle, false);
        for &effect in &self.layers.effects {
            match effect {
                Effect::Tracer { from, to, .. } if base.contains(from) => {
                    (pose, facing) = (Pose::Firing, base.bearing(to.into()));
                }
                Effect::Lunge { from, to, progress } if from == base => {
                    (pose, facing) = (Pose::Charging, base.bearing(to));
                    shifted = middle.towards(Point::middle(to), LUNGE * progress);
                }
                Effect::Flash(area) => is_struck |= area == base,
                _ => {}
            }
        }
        piece.facing = facing.unwrap_or(piece.facing);
        let kind = palette.scenario.kind(piece.kind);
        let is_small = is_crowded && !kind.is_creature() && kind.frame == Frame::Flesh;
        // A faint chequer parts beasts that stand shoulder to shoulder.
        let is_shaded = is_crowded && !is_small && (piece.at.x + piece.at.y) % 2 == 1;
        let mut dots =
            if is_small { in_a_crowd(palette, &piece) } else { sprite(palette, &piece, pose) };
        for (at, colour) in &mut dots {
            *at = at.offset(shifted.x - middle.x, shifted.y - middle.y);
            *colour = match presence {
                _ if is_struck => colour.mix(WHITE, 70),
                Presence::Spent => colour.mix(self.theme.background, 30),
                _ => colour.mix(BLACK, if is_shaded { 20 } else { 0 }),
            };
        }
        self.stand(&dots);
    }

    /// One flat colour and no shadow, which makes it cheap to move. A small one is only a spot, so
    /// that a squad of them can be counted.
    fn ghost(&mut self, palette: Palette, piece: &Piece) {
        let colour = body_colour(palette, piece).mix(SCENERY.ground(self.theme).open[1], 40);
        let shape = match piece.size {
            BaseSize::One => Patch::of(piece.at).grown(-1).points().collect_vec(),
            _ => sprite(palette, piece, Pose::Standing).into_iter().map(|it| it.0).collect(),
        };
        for at in shape {
            self.pixels.set(at, colour);
            self.labels.keep_clear(at);
        }
    }

    /// A bar under its feet.
    fn hit_points(&mut self, base: Area, Body { hp, full_hp, .. }: Body) {
        let Patch { from, width, height } = Patch::of(base);
        let left = (u32::from(hp.0) * width as u32).div_ceil(full_hp.0.max(1).into()) as i32;
        let full = if 3 * left > width { self.theme.good } else { self.theme.bad };
        for x in 0..width {
            let at = from.offset(x, height + i32::from(base.width() > 1));
            self.pixels.set(at, if x < left { full } else { self.theme.background });
            self.labels.keep_clear(at);
        }
    }
}
