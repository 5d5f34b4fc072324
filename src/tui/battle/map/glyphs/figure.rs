//! A figure on the ground: a soldier's mark, a large one's picture, or else its counter.

use super::Drawing;
use super::counter::{counter, sign};
use super::grid::Glyph;
use crate::content::art;
use crate::engine::grid::BaseSize;
use crate::tui::Rgb;
use crate::tui::battle::map::{Figure, Palette, Presence};

impl Drawing<'_> {
    pub(super) fn figure(&mut self, figure: &Figure) {
        let piece = &figure.piece;
        let Some(palette) = self.palette.filter(|_| piece.base().overlaps(self.grid.area)) else {
            return;
        };
        match palette.mark(piece) {
            _ if self.is_picture(piece.size) => self.picture(palette, figure),
            Some(mark) => self.mark(palette, figure, mark),
            None => self.counter(palette, figure),
        }
    }

    /// Whether figures on such a base are drawn in half blocks.
    pub(super) fn is_picture(&self, base: BaseSize) -> bool {
        base > BaseSize::One && self.theme.shows_pictures()
    }

    /// In its squad's colour, with any sign of its state beside it. A ghost's is hollow.
    fn mark(&mut self, palette: Palette, figure: &Figure, mark: char) {
        let (theme, colour) = (self.theme, palette.colours(&figure.piece).face);
        let Some(cell) = self.grid.cell(figure.piece.at) else { return };
        let (mark, ink) = match figure.presence {
            Presence::Standing => (mark, colour),
            Presence::Spent => (mark, colour.mix(theme.background, 35)),
            Presence::Ghost => (Palette::hollow(mark), colour),
        };
        let is_long = palette.scenario.kind(figure.piece.kind).is_vehicle();
        let beside = sign(figure).unwrap_or(if is_long { mark } else { ' ' });
        for (glyph, symbol) in cell.iter_mut().zip([mark, beside]) {
            *glyph = Glyph { symbol, ink, bold: true, ..*glyph };
        }
    }

    /// Two pixels to the inch, on a patch of shade that shows its base.
    fn picture(&mut self, palette: Palette, figure: &Figure) {
        let (theme, piece, base) = (self.theme, &figure.piece, figure.piece.base());
        let sprite = art::far(palette.scenario.kind(piece.kind), piece.size, piece.facing);
        let Rgb(red, green, blue) = palette.colours(piece).face;
        let faded = match figure.presence {
            Presence::Standing => 0,
            Presence::Spent => 30,
            Presence::Ghost => 60,
        };
        for at in base.cells() {
            let (x, y) = (2 * (at.x - base.from.x) as usize, 2 * (at.y - base.from.y) as usize);
            for (half, glyph) in self.grid.cell(at).into_iter().flatten().enumerate() {
                let shade =
                    glyph.face.mix(theme.background, if theme.shows_tints() { 45 } else { 0 });
                let [ink, face] = [y, y + 1].map(|y| {
                    let pixel = sprite.pixel(x + half, y, (red, green, blue));
                    pixel.map_or(shade, |(red, green, blue)| {
                        theme.solid(Rgb(red, green, blue).mix(shade, faded))
                    })
                });
                *glyph = Glyph { symbol: '▀', ink, face, bold: false };
            }
        }
    }

    fn counter(&mut self, palette: Palette, figure: &Figure) {
        let (theme, base, rows) = (self.theme, figure.piece.base(), counter(palette, figure));
        for at in base.cells() {
            let (row, left) = ((at.y - base.from.y) as usize, 2 * (at.x - base.from.x) as usize);
            if let Some(cell) = self.grid.cell(at) {
                cell.copy_from_slice(&rows[row][left..][..2]);
            }
        }
        match figure.presence {
            Presence::Standing => {}
            Presence::Spent => {
                self.grid.retouch(base, |it| it.face = it.face.mix(theme.background, 30))
            }
            // A ghost has no solid face, so it reads as one without colour too.
            Presence::Ghost => {
                let face = theme.background.mix(palette.colours(&figure.piece).face, 24);
                let (ink, bold) = (theme.text, !theme.shows_shades());
                self.grid.retouch(base, |it| *it = Glyph { ink, face, bold, ..*it });
            }
        }
    }
}
