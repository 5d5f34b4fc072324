//! Burning ground.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::grid::Glyph;
use crate::engine::grid::Cell;
use crate::tui::Theme;

/// Sets a cell alight: dull at the fire's edge, bright at its heart, and uneven throughout. The
/// marks of the ground burn with it. `heat` is from 0 to 4.
pub(super) fn burn(cell: &mut [Glyph; 2], at: Cell, heat: u8, theme: &Theme) {
    let fire = theme.fire;
    if !theme.shows_shades() {
        cell[1].symbol = '&';
        return cell.iter_mut().for_each(|it| (it.ink, it.bold) = (fire.face, true));
    }
    for (half, glyph) in cell.iter_mut().enumerate() {
        let flicker = (FxBuildHasher.hash_one((at.x, at.y, half)) >> 8) as u8 % 5;
        let glow = heat + flicker;
        let embers = theme.cover().unwrap_or(glyph.face).mix(fire.face, 55 + 7 * glow);
        glyph.face = embers.mix(fire.ink, 7 * glow.saturating_sub(3));
        glyph.ink = fire.ink.mix(fire.face, 40 - 10 * flicker);
        if glyph.symbol == ' ' || half == 1 {
            glyph.symbol = ['▴', '▴', '▲', '▴', '▲'][usize::from(flicker)];
        }
    }
}
