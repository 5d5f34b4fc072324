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
            Region::Reach(band @ Band::PointBlank) => (tints.blast, [55; 2], number(band)),
            Region::Reach(band @ Band::Short) => (tints.zone, [28; 2], number(band)),
            Region::Reach(band @ Band::Medium) => (tints.medium, [22; 2], number(band)),
            Region::Reach(_) => (tints.reach, [24; 2], Some('+')),
            Region::Threatened => (tints.threat, [22; 2], Some('×')),
            Region::MoraleRing => (tints.morale, [10, 40], Some('°')),
            Region::SeenFromCursor => (tints.sight, [14; 2], None),
            Region::HiddenFromCursor => (tints.fog, [55; 2], Some('/')),
            Region::Blast => (tints.blast, [55; 2], Some('*')),
            Region::Stray => (tints.blast, [16; 2], Some('·')),
            Region::Burnt => (tints.ash, [70; 2], Some('_')),
            Region::Smoke => (tints.smoke, [32; 2], Some('@')),
            Region::Catching => (theme.fire.face, [32; 2], Some('\'')),
            Region::Lit => (tints.sight, [16, 9], Some('°')),
            Region::Jaws => (tints.smoke, [30; 2], Some('□')),
            Region::Watched => (tints.reach, [16, 28], Some('!')),
            Region::InRange => (tints.reach, [14, 24], Some('+')),
            Region::Scent => (tints.morale, [11, 40], Some('s')),
            Region::Earshot => (tints.morale, [0, 36], Some(')')),
            Region::Feared => (tints.zone, [22, 34], Some('(')),
        };
        use Region::{Blast, Burnt, Catching, HiddenFromCursor, Smoke, Stray};
        let is_filled =
            matches!(region, HiddenFromCursor | Blast | Stray | Burnt | Smoke | Catching);
        let percent = if is_edge { edge } else { inside };
        Self { colour, percent, sign: sign.filter(|_| is_edge || is_filled) }
    }

    /// The colour of tinted ground. See [`Theme::cover`].
    pub fn over(self, ground: Rgb, cover: Option<Rgb>) -> Rgb {
        match cover {
            None => ground.mix(self.colour, self.percent),
            Some(_) if self.percent < 15 => ground,
            Some(page) => page.mix(self.colour, self.percent + 30),
        }
    }

    pub(super) fn lay_on(self, cell: &mut [Glyph; 2], theme: &Theme) {
        if theme.shows_shades() {
            for glyph in cell {
                glyph.face = self.over(glyph.face, theme.cover());
                glyph.ink = glyph.ink.mix(self.colour, self.percent / 2);
            }
        } else if let Some(symbol) = self.sign {
            cell[1] = Glyph { symbol, ink: self.colour, ..cell[1] };
        }
    }
}
