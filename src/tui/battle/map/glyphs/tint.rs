//! How each region colours the ground.

use super::grid::Glyph;
use crate::engine::model::Band;
use crate::tui::battle::map::Region;
use crate::tui::{Rgb, Theme};

/// A colour laid thinly over the ground, and the sign that stands for it where that cannot be seen.
#[derive(Clone, Copy, Debug)]
pub struct Tint {
    pub colour: Rgb,
    pub percent: u8,
    pub sign: Option<char>,
}

impl Tint {
    /// For a cell on the region's edge, or one inside it. Most regions have signs only on the edge.
    pub fn of(region: Region, is_edge: bool, theme: &Theme) -> Self {
        let tints = &theme.tints;
        let number = |band: Band| char::from_digit(band.number().into(), 10);
        let (colour, [inside, edge], sign) = match region {
            Region::Zone => (tints.zone, [10, 22], Some('□')),
            Region::Deployment => (tints.reach, [10, 22], Some('□')),
            Region::Reach(band @ Band::PointBlank) => (tints.point_blank, [30; 2], number(band)),
            Region::Reach(band @ Band::Short) => (tints.zone, [17, 20], number(band)),
            Region::Reach(band @ Band::Medium) => (tints.medium, [12, 16], number(band)),
            Region::Reach(_) => (tints.reach, [11, 16], Some('+')),
            Region::Threatened => (tints.threat, [22; 2], Some('×')),
            Region::Cone => (tints.threat, [38; 2], Some('×')),
            Region::MoraleRing => (tints.morale, [8, 30], Some('°')),
            Region::SeenFromCursor => (tints.sight, [14; 2], None),
            Region::HiddenFromCursor => (tints.fog, [55; 2], Some('/')),
            Region::Blast => (tints.blast, [55; 2], Some('*')),
            Region::Stray => (tints.blast, [16; 2], Some('·')),
            Region::Burnt => (tints.ash, [70; 2], Some('_')),
            Region::Smoke => (tints.smoke, [32; 2], Some('@')),
            Region::Catching => (theme.fire.face, [32; 2], Some('\'')),
            Region::Lit => (tints.sight, [16, 9], Some('°')),
            Region::Jaws => (tints.smoke, [30; 2], Some('□')),
            Region::Watched => (tints.reach, [10, 20], Some('!')),
            Region::InRange => (tints.reach, [14, 24], Some('+')),
            Region::Scent => (tints.morale, [9, 30], Some('s')),
            Region::Earshot => (tints.morale, [0, 30], Some(')')),
            Region::Feared => (tints.zone, [18, 30], Some('(')),
        };
        use Region::{Blast, Burnt, Catching, Cone, HiddenFromCursor, Smoke, Stray};
        let is_filled =
            matches!(region, HiddenFromCursor | Blast | Cone | Stray | Burnt | Smoke | Catching);
        let percent = if is_edge { edge } else { inside };
        Self { colour, percent, sign: sign.filter(|_| is_edge || is_filled) }
    }

    /// From this percentage up, a tint stands for something that covers the ground.
    const THICK: u8 = 32;

    /// The colour of tinted ground. In 256 colours, which [`Theme::cover`] tells of, only greys and
    /// stippled grass have small steps. There a thin tint changes those, leaves other ground as it
    /// is, and shows its hue as a [dot](Self::dot).
    pub fn over(self, ground: Rgb, cover: Option<Rgb>) -> Rgb {
        let grey = |percent| ground.mix(self.colour, percent).grey();
        match (cover, self.percent >= Self::THICK) {
            (None, _) => ground.mix(self.colour, self.percent),
            (Some(_), is_thick) if ground.is_dull() && (!is_thick || self.colour.is_grey()) => {
                ground.mix(self.colour, self.percent)
            }
            (Some(_), true) if self.colour.is_grey() => grey(self.percent),
            (Some(page), true) => page.mix(self.colour, self.percent + 20),
            (Some(_), false) if ground.is_grey() => grey(self.percent * 2 / 3),
            (Some(_), false) => ground,
        }
    }

    /// In 256 colours, the colour of the dot that a thin tint leaves in each cell.
    pub fn dot(self, theme: &Theme) -> Option<Rgb> {
        let is_thin = (10..Self::THICK).contains(&self.percent);
        theme.cover().filter(|_| is_thin).map(|_| self.colour)
    }

    pub(super) fn lay_on(self, cell: &mut [Glyph; 2], theme: &Theme) {
        if theme.shows_shades() {
            let is_stippled = theme.stipples() && cell[0].face.is_dull();
            let stain = if theme.shows_tints() { self.percent / 2 } else { 0 };
            for glyph in &mut *cell {
                glyph.face = self.over(glyph.face, theme.cover());
                glyph.ink = glyph.ink.mix(self.colour, stain);
            }
            if let Some(ink) = self.dot(theme).filter(|_| !is_stippled) {
                // It takes the blank half of the cell, so the ground keeps its own mark.
                let glyph = &mut cell[usize::from(!" ·".contains(cell[0].symbol))];
                *glyph = Glyph { symbol: '·', ink, ..*glyph };
            }
        } else if let Some(symbol) = self.sign {
            cell[1] = Glyph { symbol, ink: self.colour, ..cell[1] };
        }
    }
}
