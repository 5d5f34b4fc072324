//! A figure's counter: its letters, and the signs of its state.

use super::grid::Glyph;
use crate::engine::grid::{BaseSize, Direction};
use crate::engine::model::Body;
use crate::tui::battle::map::palette::{letters, stance_mark};
use crate::tui::battle::map::{Figure, Palette};
use crate::tui::{Counter, Rgb};

/// A base's glyphs, row by row. Only as many as the base has are used.
pub(super) fn counter(palette: Palette, figure: &Figure) -> [[Glyph; 6]; 3] {
    let Figure { ref piece, passengers, .. } = *figure;
    let mut colours = palette.colours(piece);
    // A faint chequer parts those who stand shoulder to shoulder.
    let side = piece.size.cells();
    if side < 3 && (piece.at.x / side + piece.at.y / side) % 2 == 1 && palette.theme.shows_tints() {
        colours.face = colours.face.mix(palette.theme.background, 13);
    }
    let mut rows = [[Glyph::on_counter(' ', colours); 6]; 3];
    let (columns, last_row) = (2 * piece.size.cells() as usize, piece.size.cells() as usize - 1);
    for (glyph, letter) in rows[0].iter_mut().zip(letters(palette.scenario.kind(piece.kind))) {
        glyph.symbol = letter;
    }
    let mark = sign(figure);
    let number = piece.squad.map(|squad| palette.squad(squad).1);
    let facing = if palette.scenario.kind(piece.kind).fights() { arrow(piece.facing) } else { ' ' };
    if piece.size == BaseSize::One {
        let wound = piece.body.filter(|body| body.hp < body.full_hp).map(gauge);
        rows[0][1].symbol = mark.or(number).or(wound).unwrap_or(facing);
        return rows;
    }
    if let Some(mark) = mark.or(number.map(|_| facing)) {
        rows[0][columns - 1].symbol = mark;
    }
    if let Some(number) = number {
        rows[last_row][0].symbol = number;
        if passengers > 0 {
            rows[last_row][columns - 2].symbol = '▪';
            rows[last_row][columns - 1].symbol =
                char::from_digit(passengers as u32, 10).unwrap_or('+');
        }
        return rows;
    }
    let bar_columns = if piece.size == BaseSize::Three { columns } else { columns - 1 };
    if let Some(body) = piece.body {
        for (glyph, mark) in rows[last_row].iter_mut().zip(bar(bar_columns, body, colours)) {
            (glyph.symbol, glyph.ink) = mark;
        }
    }
    let westward = piece.facing.offset().0 < 0 && piece.size == BaseSize::Three;
    rows[1][if westward { 0 } else { columns - 1 }].symbol = facing;
    rows
}

/// The sign of a trap that holds it, or of its panic, its stance or its watch.
pub(super) fn sign(figure: &Figure) -> Option<char> {
    match figure {
        Figure { is_held: true, .. } => Some('#'),
        Figure { is_panicking: true, .. } => Some('!'),
        Figure { piece, .. } => stance_mark(piece.stance).or(piece.watch.map(arrow)),
    }
}

/// Hit points left, as the symbols and inks of a row.
pub(super) fn bar(
    columns: usize,
    body: Body,
    colours: Counter,
) -> impl Iterator<Item = (char, Rgb)> {
    let left = (usize::from(body.hp.0) * columns).div_ceil(body.full_hp.0.max(1).into());
    let lost = ('─', colours.face.mix(colours.ink, 30));
    (0..columns).map(move |place| if place < left { ('━', colours.ink) } else { lost })
}

/// Hit points left, in one column.
fn gauge(body: Body) -> char {
    let levels = ['▁', '▂', '▃', '▄', '▅', '▆', '▇'];
    levels[usize::from(body.hp.0) * levels.len() / usize::from(body.full_hp.0)]
}

pub fn arrow(direction: Direction) -> char {
    ['▲', '◥', '►', '◢', '▼', '◣', '◄', '◤'][direction as usize]
}
