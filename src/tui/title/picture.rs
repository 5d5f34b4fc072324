//! The title picture: a T. rex against the sunset, in half-block pixels at any size.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use serde::Deserialize;

use crate::tui::{Frame, Rgb, Theme};

/// The box that the outline of the T. rex is drawn in.
const REX_SIZE: (f32, f32) = (100.0, 62.0);
/// Samples across and down each pixel of an outline, to smooth its edge.
const SAMPLES: usize = 3;
const LETTER_HEIGHT: usize = 8;
const TRACER: Rgb = Rgb(0xff, 0xf4, 0xd0);

type Sprite = Vec<String>;

#[derive(Deserialize)]
struct Art {
    letters: Vec<(char, Sprite)>,
    dusk: Light,
    /// In colours that a palette of 256 has.
    dusk_256: Light,
    day: Light,
    eye: (f32, f32),
    rex: Vec<(f32, f32)>,
    soldier: Sprite,
    tank: Sprite,
}

#[derive(Deserialize)]
struct Light {
    sky: Vec<Rgb>,
    sun: (Rgb, Rgb),
    land: Rgb,
}

/// Two pixels to a character cell. Where the terminal has few colours only solid things are drawn.
struct Pixels<'a> {
    width: usize,
    colours: Vec<Option<Rgb>>,
    theme: &'a Theme,
}

/// Paints the whole picture, keeping the T. rex clear of the first `menu_columns`.
/// The caption goes on the ground. Returns the first row below the game's name.
pub fn draw(frame: &mut Frame, area: Rect, menu_columns: u16, caption: &str) -> u16 {
    let art: Art = ron::from_str(include_str!("../../../assets/themes/title.ron"))
        .expect("the picture is sound");
    let theme = frame.theme;
    let light = match (theme.is_light(), theme.shows_tints()) {
        (true, _) => &art.day,
        (false, true) => &art.dusk,
        (false, false) => &art.dusk_256,
    };
    let (width, height) = (usize::from(area.width), usize::from(area.height) * 2);
    let mut pixels = Pixels { width, colours: vec![None; width * height], theme };
    let solid = if theme.shows_shades() { light.land } else { theme.muted };

    let name_top = if height > 60 { 4 } else { 2 };
    let (name_bottom, horizon) =
        (name_top + LETTER_HEIGHT, height - if height > 60 { 6 } else { 2 });
    let stage = (width - usize::from(menu_columns)) as f32;
    let scale = (stage / (REX_SIZE.0 + 4.0)).min((horizon - name_bottom - 5) as f32 / REX_SIZE.1);
    let left = width as f32 - (stage + REX_SIZE.0 * scale) / 2.0;
    let place = |(x, y): (f32, f32)| (left + x * scale, horizon as f32 + (y - REX_SIZE.1) * scale);

    pixels.sky(&light.sky, horizon);
    pixels.sun(place((33.0, 37.0)), 42.0 * scale, light.sun, horizon);
    pixels.outline(&art.rex.iter().copied().map(place).collect::<Vec<_>>(), solid);
    let eye = place(art.eye);
    pixels.colours[eye.1 as usize * width + eye.0 as usize] =
        theme.shows_shades().then_some(theme.monster.face);
    pixels.colours[horizon * width..].fill(theme.shows_shades().then_some(solid));

    let mark = place((30.0, 22.0));
    let mut x = left as usize + (24.0 * scale) as usize;
    for sprite in [&art.soldier, &art.soldier, &art.tank] {
        x = x.saturating_sub(sprite[0].len() + 3);
        if x + 2 >= usize::from(menu_columns) || height > 60 {
            pixels.sprite(sprite, (x, horizon - sprite.len()), |_| solid, Some(mark));
        }
    }
    pixels.name(&art, name_top);
    pixels.paint(frame, area);
    let ground = Rect { y: area.y + ((horizon + height) / 4) as u16, height: 1, ..area };
    frame.line(
        ground,
        Line::styled(caption, if theme.shows_shades() { TRACER } else { theme.text }).centered(),
    );
    area.y + (name_bottom / 2) as u16
}

impl Pixels<'_> {
    fn set(&mut self, x: usize, y: usize, colour: Rgb) {
        self.blend(x, y, colour, 100);
    }

    fn blend(&mut self, x: usize, y: usize, colour: Rgb, percent: u8) {
        let Some(pixel) = self.colours.get_mut(y * self.width + x).filter(|_| x < self.width)
        else {
            return;
        };
        *pixel = match *pixel {
            Some(under) if self.theme.shows_shades() => Some(under.mix(colour, percent)),
            under => (percent > 50).then_some(colour).or(under),
        };
    }

    fn sky(&mut self, bands: &[Rgb], horizon: usize) {
        if !self.theme.shows_shades() {
            return;
        }
        // One colour to a row of text, so that words can stand on it.
        for (row, pixels) in
            self.colours[..horizon * self.width].chunks_mut(self.width * 2).enumerate()
        {
            let depth = row * 2 * (bands.len() - 1) * 100 / horizon;
            pixels.fill(Some(bands[depth / 100].mix(bands[depth / 100 + 1], (depth % 100) as u8)));
        }
    }

    fn sun(&mut self, centre: (f32, f32), radius: f32, (top, bottom): (Rgb, Rgb), horizon: usize) {
        for y in (0..horizon).filter(|_| self.theme.shows_shades()) {
            let colour = top.mix(bottom, ((y as f32 - centre.1 + radius) / radius * 50.0) as u8);
            for x in 0..self.width {
                let inside = radius - (x as f32 - centre.0).hypot(y as f32 - centre.1);
                self.blend(x, y, colour, (inside.clamp(0.0, 1.0) * 100.0) as u8);
            }
        }
    }

    fn outline(&mut self, corners: &[(f32, f32)], colour: Rgb) {
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        let centre = |sample: usize| (sample as f32 + 0.5) / SAMPLES as f32;
        for y in 0..self.colours.len() / self.width {
            let mut covered = vec![0; self.width];
            for line in (y * SAMPLES..(y + 1) * SAMPLES).map(centre) {
                let crossing =
                    edges.clone().filter(|(from, to)| (from.1 <= line) != (to.1 <= line));
                let at = |(from, to): (&(f32, f32), &(f32, f32))| {
                    ((from.0 + (line - from.1) / (to.1 - from.1) * (to.0 - from.0))
                        * SAMPLES as f32)
                        .round() as usize
                };
                let mut crossings: Vec<_> = crossing.map(at).collect();
                crossings.sort_unstable();
                for sample in crossings.chunks_exact(2).flat_map(|pair| pair[0]..pair[1]) {
                    covered[(sample / SAMPLES).min(self.width - 1)] += 1;
                }
            }
            for (x, count) in covered.into_iter().enumerate().filter(|&(_, count)| count > 0) {
                self.blend(x, y, colour, (count * 100 / SAMPLES.pow(2)) as u8);
            }
        }
    }

    /// Draws a sprite in a colour for each row, with tracers from its muzzle towards `mark`.
    fn sprite(
        &mut self,
        sprite: &[String],
        (left, top): (usize, usize),
        colour: impl Fn(usize) -> Rgb,
        mark: Option<(f32, f32)>,
    ) {
        for (row, pixels) in sprite.iter().enumerate() {
            for (column, pixel) in pixels.chars().enumerate() {
                let (x, y) = (left + column, top + row);
                match (pixel, mark) {
                    ('#', _) => self.set(x, y, colour(row)),
                    ('!', Some((far_x, far_y))) => {
                        for along in [0.0, 0.1, 0.2, 0.3] {
                            let towards = |from: usize, to: f32| {
                                (from as f32 + (to - from as f32) * along) as usize
                            };
                            self.set(
                                towards(x, far_x),
                                towards(y, far_y),
                                if self.theme.shows_shades() { TRACER } else { self.theme.accent },
                            );
                        }
                    }
                    _ => {}
                }
            }
        }
    }

    fn name(&mut self, art: &Art, top: usize) {
        let theme = self.theme;
        let sprites = "MONSTER HUNT"
            .chars()
            .filter_map(|letter| art.letters.iter().find(|(own, _)| *own == letter));
        let gap = if self.width >= 100 { 2 } else { 1 };
        let length = sprites.clone().map(|(_, sprite)| sprite[0].len() + gap).sum::<usize>() - gap;
        let mut x = self.width.saturating_sub(length) / 2;
        let fade =
            |row: usize| if theme.shows_shades() { (row * 100 / LETTER_HEIGHT) as u8 } else { 0 };
        for (_, sprite) in sprites {
            // Without half blocks a pixel is a whole row tall, so five rows must make a letter.
            let tall = [0, 0, 1, 1, 3, 3, 5, 5, 6, 6].map(|row| sprite[row].clone());
            let (sprite, top) =
                if theme.has_blocks() { (&sprite[..], top) } else { (&tall[..], top - 2) };
            self.sprite(sprite, (x, top), |row| theme.accent.mix(theme.bad, fade(row)), None);
            x += sprite[0].len() + gap;
        }
    }

    fn paint(&self, frame: &mut Frame, area: Rect) {
        for (rows, y) in self.colours.chunks_exact(self.width * 2).zip(area.y..) {
            for (pair, x) in rows.iter().zip(&rows[self.width..]).zip(area.x..) {
                match pair {
                    (Some(top), Some(_)) if !self.theme.shows_shades() => {
                        frame.put(x, y, '█', *top)
                    }
                    (Some(top), Some(bottom)) if top == bottom => {
                        frame.put(x, y, ' ', Style::new().bg((*top).into()))
                    }
                    (Some(top), Some(bottom)) => frame.put(x, y, '▀', top.on(*bottom)),
                    (Some(top), None) => frame.put(x, y, '▀', *top),
                    (None, Some(bottom)) => frame.put(x, y, '▄', *bottom),
                    (None, None) => {}
                }
            }
        }
    }
}
