//! The wall on which the People paint their winter: what they killed, and a hand for each of them.

use std::cmp::Reverse;
use std::sync::LazyLock;

use itertools::Itertools;
use ratatui::text::Line;
use serde::Deserialize;

use super::pixels::{Pixels, Stencil};
use crate::campaign::people::{Beast, Ending, Event, People};
use crate::campaign::{AnyEvent, read_asset};
use crate::content::art::{self, PORTRAIT};
use crate::engine::dice::Seeded;
use crate::tui::{Rgb, Theme};

static ART: LazyLock<Art> =
    LazyLock::new(|| read_asset(include_str!("../../../assets/people/wall.ron")));

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Art {
    rock: Rgb,
    shadow: Rgb,
    pigments: Vec<Rgb>,
    charcoal: Rgb,
    ochre: Rgb,
    chalk: Rgb,
    hand: Stencil,
    hunter: Stencil,
    sun: Stencil,
}

/// The room that a small beast takes.
const COLUMN: i32 = PORTRAIT.0 as i32 / 2 + 1;
const TIER: i32 = PORTRAIT.1 as i32 / 2 + 1;
/// The height of the row of hands, and the width of each.
const HAND: i32 = 7;
const HUNTER: i32 = 9;
const WIDEST: u16 = 150;

/// A beast's place on the wall.
struct Placed {
    beast: Beast,
    column: i32,
    tier: i32,
    /// In tiers, and in columns.
    size: i32,
}

/// The painting and its key, for the top of a pane of this size.
pub(super) fn lines(
    people: &People,
    journal: &[AnyEvent],
    theme: &Theme,
    columns: u16,
    rows: u16,
) -> Vec<Line<'static>> {
    let tiers = (i32::from(rows) / 14).clamp(1, 3);
    let pixels = &mut Pixels::new(columns.min(WIDEST), (tiers * TIER + HAND + 1) as u16 / 2);
    paint_rock(pixels);
    let is_spring = people.ending() == Some(Ending::Spring);
    if is_spring {
        pixels.stencil(&ART.sun, pixels.width - 9, 7, ART.ochre);
    }
    paint_hunt(pixels, &kills(journal), tiers, pixels.width - if is_spring { 12 } else { 4 });
    paint_hands(pixels, people);
    let key = Line::styled("Red hands are the living, and white the dead.", theme.muted);
    pixels.lines().chain([key, Line::default()]).map(Line::centered).collect()
}

/// Every beast that was killed: one of each kind, the greatest first, and then the rest.
fn kills(journal: &[AnyEvent]) -> Vec<Beast> {
    let herds = journal.iter().filter_map(|event| match event {
        AnyEvent::People(Event::Killed { herd, .. }) => Some(herd),
        _ => None,
    });
    let mut beasts = herds.flat_map(|it| vec![it.beast; it.count.into()]).collect_vec();
    beasts.sort_by_key(|beast| Reverse(beast.mean_meals()));
    let nth = |place: usize| beasts[..place].iter().filter(|&&it| it == beasts[place]).count();
    (0..beasts.len()).sorted_by_cached_key(|&it| nth(it)).map(|it| beasts[it]).collect()
}

/// Uneven stone, lit by a fire below its middle.
fn paint_rock(pixels: &mut Pixels) {
    let (dice, width, height) = (&mut Seeded::new(0), pixels.width, pixels.height);
    for (y, x) in (0..height).cartesian_product(0..width) {
        let (across, down) = (2.0 * x as f32 / width as f32 - 1.0, 1.0 - y as f32 / height as f32);
        let swell = (x as f32 / 7.0 + y as f32 / 3.0).sin() + (x as f32 / 17.0 - y as f32).sin();
        let shade = 12.0 + 45.0 * across.powi(4) + 14.0 * down * down + 3.0 * swell;
        pixels.dot(x, y, ART.rock.mix(ART.shadow, shade as u8 + dice.below(4) as u8));
    }
}

/// Gives each beast the first free place in a grid of so many columns. The first few are large.
fn lay_out(kills: &[Beast], tiers: i32, columns: i32) -> Vec<Placed> {
    let large = if tiers > 1 { kills.iter().unique().count().min(columns as usize / 3) } else { 0 };
    let mut free = (0..columns).cartesian_product(0..tiers).collect_vec();
    let place = |(number, &beast): (usize, &Beast)| {
        let (size, (column, tier)) = match number as i32 {
            // They stand high and low by turns.
            nth if number < large => (2, (2 * nth, nth % (tiers - 1))),
            _ => (1, *free.first()?),
        };
        free.retain(|(x, y)| {
            !(column..column + size).contains(x) || !(tier..tier + size).contains(y)
        });
        Some(Placed { beast, column, tier, size })
    };
    kills.iter().enumerate().map_while(place).collect()
}

/// Hunters on the left, and facing them as many of the kills as fit in `room`.
fn paint_hunt(pixels: &mut Pixels, kills: &[Beast], tiers: i32, room: i32) {
    let hunters = HUNTER * tiers.min(2) + 2;
    let placed = lay_out(kills, tiers, (room - hunters - 3) / COLUMN);
    let widths = placed.iter().map(|it| (it.column + it.size) * COLUMN);
    let left = 3 + (room - hunters - 3 - widths.max().unwrap_or(0)) / 2;
    for (tier, file) in (0..tiers).cartesian_product(0..tiers.min(2)) {
        let (x, y) = (left + file * HUNTER - tier % 2 * 2, (tier + 1) * TIER - 1 - file);
        pixels.stencil(&ART.hunter, x, y, ART.charcoal);
    }
    let kinds = kills.iter().unique().collect_vec();
    for it in placed {
        let Some(shape) = art::portrait(it.beast.kind()) else { continue };
        let kind = kinds.iter().position(|&&kind| kind == it.beast).unwrap_or(0);
        let (pigment, step) = (ART.pigments[kind % ART.pigments.len()], 3 - it.size);
        let (x, y) = (left + hunters + it.column * COLUMN, it.tier * TIER + it.size);
        // A small beast is the same shape, with four of its pixels laid over each other.
        let strength = if it.size > 1 { 92 } else { 48 };
        for (across, down) in (0..shape.width).cartesian_product(0..shape.height) {
            let (colour, percent) = match shape.letter(across, down) {
                '.' => continue,
                'W' | 'E' => (ART.chalk, strength),
                'k' | 'D' => (pigment, strength / 2),
                _ => (pigment, strength),
            };
            pixels.tint(x + across as i32 / step, y + down as i32 / step, colour, percent);
        }
    }
}

/// A white hand for each of the dead, in the middle of red ones for the living folk.
fn paint_hands(pixels: &mut Pixels, people: &People) {
    let room = (pixels.width / HAND) as usize;
    let dead = people.dead().count().min(room);
    let living = people.folk.iter().filter(|it| it.is_alive()).count().min(room - dead);
    let left = (pixels.width - (living + dead) as i32 * HAND) / 2;
    for place in 0..living + dead {
        let is_dead = (living / 2..living / 2 + dead).contains(&place);
        let (x, y) = (left + place as i32 * HAND, pixels.height - 2 + place as i32 % 2);
        pixels.stencil(&ART.hand, x, y, if is_dead { ART.chalk } else { ART.ochre });
    }
}
