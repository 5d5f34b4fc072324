//! A creature's silhouette against a sunset.

use itertools::Itertools;
use ratatui::text::{Line, Span};

use crate::content::art::{self, PORTRAIT};
use crate::engine::model::Kind;
use crate::tui::{Rgb, Theme};

const NIGHT: Rgb = Rgb(12, 10, 16);
const EYE: Rgb = Rgb(255, 70, 40);
const BONE: Rgb = Rgb(240, 225, 200);
/// From the top of the sky to the horizon.
const SKY: [Rgb; 3] = [Rgb(58, 30, 72), Rgb(150, 64, 58), Rgb(240, 132, 44)];
/// The same in 256 colours, as bands.
const BANDS: [u32; 6] = [0x5f_005f, 0x87_005f, 0xaf_5f5f, 0xd7_5f5f, 0xd7_875f, 0xff_af5f];

/// How large a portrait is drawn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PortraitSize {
    Full = 1,
    Half = 2,
}

impl PortraitSize {
    pub const fn rows(self) -> usize {
        PORTRAIT.1 / 2 / self as usize
    }
}

/// Lines of exactly `columns`, or none if the kind has no portrait or the theme no pictures.
pub fn portrait(
    kind: &Kind,
    size: PortraitSize,
    columns: u16,
    theme: &Theme,
) -> Vec<Line<'static>> {
    let Some(sprite) = art::portrait(kind).filter(|_| theme.shows_pictures()) else {
        return Vec::new();
    };
    let (step, columns, height) = (size as usize, usize::from(columns), 2 * size.rows());
    let width = (sprite.width / step).min(columns);
    let marking = NIGHT.mix(theme.counter_of(kind).face, 30);
    let pixel = |x: usize, y: usize| {
        let sky = sky(y, height, theme);
        let Some(x) = x.checked_sub((columns - width) / 2).filter(|&x| x < width) else {
            return sky;
        };
        let left = x * sprite.width / width;
        let block = (left..left + step).cartesian_product(y * step..(y + 1) * step);
        let letters = block.map(|(x, y)| sprite.letter(x, y)).collect_vec();
        let cover = |letter: &char| match letter {
            '.' => 0,
            'k' => 55,
            _ => 100,
        };
        let cover = (letters.iter().map(cover).sum::<usize>() / letters.len()) as u8;
        let is_mostly =
            |letter| 2 * letters.iter().filter(|&&it| it == letter).count() >= letters.len();
        match cover {
            _ if letters.contains(&'E') => EYE,
            _ if is_mostly('W') => BONE,
            _ if !theme.shows_tints() => [sky, NIGHT][usize::from(cover >= 50)],
            _ if is_mostly('D') => marking,
            _ => sky.mix(NIGHT, cover),
        }
    };
    let line = |row: usize| {
        let pairs = (0..columns).map(|x| (pixel(x, 2 * row), pixel(x, 2 * row + 1)));
        let runs = pairs.dedup_with_count();
        runs.map(|(count, (upper, lower))| Span::styled("▀".repeat(count), upper.on(lower)))
            .collect()
    };
    (0..size.rows()).map(line).collect()
}

fn sky(y: usize, height: usize, theme: &Theme) -> Rgb {
    if !theme.shows_tints() {
        return BANDS[y * BANDS.len() / height].into();
    }
    let down = 200 * y / height;
    SKY[down / 100].mix(SKY[down / 100 + 1], (down % 100) as u8)
}
