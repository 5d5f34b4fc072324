//! Figures, the fallen, and the things that lie among them.

use itertools::Itertools;

use super::Drawing;
use super::pixels::{BLACK, Patch, Point, WHITE};
use super::scenery::SCENERY;
use crate::content::art::{self, Pose};
use crate::engine::grid::{Area, BaseSize, Cell};
use crate::engine::model::{Body, Picture, Piece, Stance};
use crate::tui::Rgb;
use crate::tui::battle::map::{Effect, Figure, Palette, Presence, Thing};

/// How far a figure leaves its base to strike, in pixels.
const LUNGE: f32 = 3.5;
/// Dark in every theme, so that teeth show against it.
const OUTLINE: Rgb = Rgb(22, 22, 26);
/// How far through its fall a body hits the ground.
pub(super) const LANDS: f32 = 0.45;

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
    fn shadow(&mut self, dots: &[(Point, Rgb)]) {
        let shade = if self.theme.is_light() { 22 } else { 45 };
        for &(at, _) in dots {
            self.pixels.tint(at.offset(1, 1), BLACK, shade);
        }
    }

    fn stand(&mut self, dots: &[(Point, Rgb)]) {
        for &(at, colour) in dots {
            self.pixels.set(at, colour);
            self.bodies.set(at, true);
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
                Some(progress @ ..LANDS) => (Pose::Standing, 0.6 * (progress / LANDS).powi(2), 100),
                Some(_) => (Pose::Fallen, 0.0, 100),
                None => (Pose::Fallen, 0.0, if piece.size == BaseSize::One { 55 } else { 75 }),
            };
            let ground = Point::corner(piece.base().to.offset(0, 1)).y;
            for (at, colour) in sprite(palette, piece, pose) {
                let drop = (sunk * (ground - at.y) as f32) as i32;
                let colour = if falling.is_some() { colour } else { colour.mix(colour.grey(), 35) };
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
        let dots = dots.collect_vec();
        self.shadow(&dots);
        self.stand(&dots);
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

    /// The nearer stand before the farther, the small before the large, and one that strikes before
    /// all.
    pub(super) fn figures(&mut self) {
        let Some(palette) = self.palette else { return };
        let layers = self.layers;
        let standing = layers.figures.iter().filter(|it| it.presence != Presence::Ghost);
        for Figure { piece, .. } in standing {
            let is_large = piece.size != BaseSize::One && piece.squad.is_none();
            let has_room =
                piece.size != BaseSize::One || !self.taken.contains(&piece.at.offset(0, 1));
            if let Some(body) = piece.body.filter(|it| is_large || has_room && it.hp < it.full_hp) {
                self.hit_points(piece.base(), body, palette.is_friend(piece.side));
            }
        }
        let lunges = |base| {
            layers
                .effects
                .iter()
                .any(|it| matches!(*it, Effect::Lunge { from, .. } if from == base))
        };
        let depth = |it: &&Figure| {
            (lunges(it.piece.base()), it.piece.size == BaseSize::One, it.piece.base().to.y)
        };
        for figure in layers.figures.iter().sorted_by_cached_key(depth) {
            self.figure(palette, figure);
        }
    }

    /// Whether its sprite would run into another. A man's is narrow enough to clear the corners.
    fn is_crowded(&self, piece: &Piece, is_creature: bool) -> bool {
        let base = piece.base();
        let is_corner = |at: &Cell| at.x != piece.at.x && at.y != piece.at.y;
        let mut beside = base.grown(1).rim().filter(|at| is_creature || !is_corner(at));
        beside.any(|at| self.taken.contains(&at))
    }

    fn figure(&mut self, palette: Palette, figure: &Figure) {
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
        let is_creature = palette.scenario.kind(piece.kind).is_creature();
        let is_crowded = self.is_crowded(&piece, is_creature);
        if is_crowded && piece.size == BaseSize::One && shifted == middle {
            pose = Pose::Crowded;
        }
        let mut dots = sprite(palette, &piece, pose);
        for (at, colour) in &mut dots {
            *at = at.offset(shifted.x - middle.x, shifted.y - middle.y);
            *colour = self.theme.solid(match presence {
                _ if is_struck => colour.mix(WHITE, 70),
                Presence::Spent => colour.mix(self.theme.background, 30),
                _ => *colour,
            });
        }
        // In a crowd, shadows would fill the gaps by which figures are counted. On light ground, a
        // small figure's would seem a part of it.
        if pose != Pose::Crowded && !(self.theme.is_light() && piece.size == BaseSize::One) {
            self.shadow(&dots);
        }
        if is_crowded {
            self.rim(&dots, is_creature && piece.size != BaseSize::One);
        }
        self.stand(&dots);
    }

    /// A line round a sprite: all the way, or only where another is behind it.
    fn rim(&mut self, dots: &[(Point, Rgb)], is_whole: bool) {
        let colour = if is_whole { OUTLINE } else { self.theme.background };
        let beside = |at: Point| [(0, -1), (1, 0), (0, 1), (-1, 0)].map(|it| at.offset(it.0, it.1));
        for at in dots.iter().flat_map(|it| beside(it.0)) {
            if is_whole || self.bodies.get(at) == Some(true) {
                self.pixels.set(at, colour);
            }
        }
    }

    /// One flat colour and no shadow, which makes it cheap to move. A small one is only a spot, so
    /// that a squad of them can be counted.
    fn ghost(&mut self, palette: Palette, piece: &Piece) {
        let colour = body_colour(palette, piece)
            .mix(SCENERY.ground(self.theme, self.layers.has_snow()).open[1], 40);
        let shape = match piece.size {
            BaseSize::One => Patch::of(piece.at).grown(-1).points().collect_vec(),
            _ => sprite(palette, piece, Pose::Standing).into_iter().map(|it| it.0).collect(),
        };
        for at in shape {
            self.pixels.set(at, colour);
            self.labels.keep_clear(at);
        }
    }

    /// A bar under its feet. An enemy's is never green, which is a squad's colour.
    fn hit_points(&mut self, base: Area, Body { hp, full_hp, .. }: Body, is_friend: bool) {
        let Patch { from, width, height } = Patch::of(base);
        let left = (u32::from(hp.0) * width as u32).div_ceil(full_hp.0.max(1).into()) as i32;
        let is_sound = is_friend && 3 * left > width;
        let full = if is_sound { self.theme.good } else { self.theme.bad };
        for x in 0..width {
            let at = from.offset(x, height + i32::from(base.width() > 1));
            self.pixels.set(at, if x < left { full } else { self.theme.background });
            self.labels.keep_clear(at);
        }
    }
}
