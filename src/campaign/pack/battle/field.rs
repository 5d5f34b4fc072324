//! The map of a battle, which takes its shape from the ground that the pack is on.

use super::{HEIGHT, PREY_AT, Start, WIDTH};
use crate::campaign::pack::Pack;
use crate::content::land::{Land, between};
use crate::engine::dice::Seeded;
use crate::engine::grid::{Area, Cell};

/// The cells across and down that one symbol of a sketch stands for.
const BLOCK: (i16, i16) = (5, 3);
/// Where the pack, its prey and its rivals may start, which has no rock or deep water.
const ARENA: Area = Area { from: Cell::new(0, 3), to: Cell::new(PREY_AT + 6, HEIGHT - 3) };

pub fn map(pack: &Pack, start: &Start, seed: u64) -> Option<Vec<String>> {
    let place = pack.place();
    let rows = Land::make(place.land, WIDTH as usize, HEIGHT as usize, seed).ok()?.map.rows();
    let sketched = roughened(&place.sketch, seed);
    let cover = start.lair.map(|it| Area { from: it.offset(-1, -3), to: it.offset(2, 3) });
    let ground = |at: Cell, made| match sketched(at).unwrap_or(made) {
        _ if cover.is_some_and(|it| it.contains(at)) => ',',
        '#' | 'W' if ARENA.contains(at) => '.',
        '#' | 'W' | 'T' if start.clearings.iter().any(|it| it.contains(at)) => '.',
        symbol => symbol,
    };
    let row = |(y, row): (i16, String)| {
        (0..).zip(row.chars()).map(|(x, symbol)| ground(Cell::new(x, y), symbol)).collect()
    };
    Some((0..).zip(rows).map(row).collect())
}

/// The sketch's symbol for each cell, with wandering edges, and upside down in half of all battles.
fn roughened(sketch: &[String], seed: u64) -> impl Fn(Cell) -> Option<char> {
    let dice = &mut Seeded::stream(seed, "sketch");
    let is_flipped = dice.below(2) == 0;
    let mut wander = |cells: i16, most: i16| {
        let step = |by: &mut i16, _| {
            *by = (*by + between(dice, -1, 1)).clamp(-most, most);
            Some(*by)
        };
        Vec::from_iter((0..cells).scan(0, step))
    };
    let (across, down) = (wander(HEIGHT, 2), wander(WIDTH, 1));
    move |Cell { x, y }| {
        let (x, y) = (x + across[y as usize], y + down[x as usize]);
        let y = if is_flipped { HEIGHT - 1 - y } else { y };
        let (column, row) = (x.clamp(0, WIDTH - 1) / BLOCK.0, y.clamp(0, HEIGHT - 1) / BLOCK.1);
        sketch.get(row as usize)?.chars().nth(column as usize).filter(|&it| it != ' ')
    }
}
