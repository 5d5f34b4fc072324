//! The view that draws the map as a picture, in half blocks, at four pixels to the inch.
//!
//! The land, and the washes over it, are kept until they change. The rest is cheap, and is drawn
//! afresh on a copy of them. Only the characters that then differ are put on the frame.

mod captions;
mod effects;
mod figures;
mod labels;
mod land;
mod lines;
mod pixels;
mod scenery;
mod washes;
mod works;

use ratatui::layout::{Rect, Size};
use ratatui::style::{Modifier, Style};
use rustc_hash::FxHashSet;

use self::labels::{LETTER_HEIGHT, Labels};
use self::land::Land;
use self::pixels::{INCH, Pixels};
use self::scenery::SCENERY;
use self::washes::Washes;
use super::{Layers, Palette, Presence};
use crate::engine::grid::{Cell, Map};
use crate::tui::battle::memo::Memo;
use crate::tui::theme::Look;
use crate::tui::{Counter, Frame, Rgb, Theme};

/// The columns and rows that a cell takes.
pub(super) const CELL: Size = Size::new(INCH as u16, (INCH / LETTER_HEIGHT) as u16);

/// What one character of the screen shows.
#[derive(Clone, Copy, PartialEq)]
enum Block {
    /// The upper and the lower.
    Pixels(Rgb, Rgb),
    Letter(char, Counter),
}

impl Block {
    /// The darker pixel is the background, which then seldom changes along a row.
    fn look(self, theme: &Theme) -> (char, Style) {
        let plain = |style: Style| style.remove_modifier(Modifier::BOLD);
        match self {
            Self::Pixels(upper, lower) if upper == lower => (' ', plain(upper.on(lower))),
            // Only a blank can be stippled.
            Self::Pixels(upper, lower)
                if theme.stipples() && upper.is_dull() && lower.is_dull() =>
            {
                let both = upper.mix(lower, 50);
                (' ', plain(both.on(both)))
            }
            Self::Pixels(upper, lower) if upper.luma() > lower.luma() => {
                ('▀', plain(upper.on(lower)))
            }
            Self::Pixels(upper, lower) => ('▄', plain(lower.on(upper))),
            Self::Letter(letter, colours) => (letter, colours.into()),
        }
    }
}

/// What is kept from one frame to the next.
#[derive(Default)]
pub(super) struct CloseView {
    land: Memo<Land, Pixels>,
    washed: Memo<(Land, Washes, Look), Pixels>,
    /// What the frame has, row by row.
    shown: Vec<Block>,
}

struct Drawing<'a> {
    pixels: Pixels,
    /// Which of them show a figure or a thing.
    bodies: Pixels<bool>,
    labels: Labels,
    /// The cells that figures stand on.
    taken: FxHashSet<Cell>,
    layers: &'a Layers,
    theme: &'a Theme,
    palette: Option<Palette<'a>>,
}

impl CloseView {
    /// The frame no longer has what was last drawn.
    pub fn forget_frame(&mut self) {
        self.shown.clear();
    }

    pub fn draw(&mut self, frame: &mut Frame, window: Rect, map: &Map, layers: &Layers) {
        if window.is_empty() {
            return;
        }
        let theme = frame.theme;
        let (land, washes) =
            (Land::new(map, layers, SCENERY.ground(theme, layers.has_snow())), Washes::of(layers));
        let pixels = self.washed.get((land.clone(), washes.clone(), theme.look), || {
            washes.lay_on(self.land.get(land.clone(), || land.paint()).clone(), theme)
        });
        let palette = layers.scenario.as_ref().map(|it| Palette::new(it, theme, layers.side));
        let (bodies, labels) = (Pixels::filled(pixels.patch, false), Labels::new(pixels.patch));
        let standing = layers.figures.iter().filter(|it| it.presence != Presence::Ghost);
        let taken = standing.flat_map(|it| it.piece.base().cells()).collect();
        let blocks =
            Drawing { pixels: pixels.clone(), bodies, labels, taken, layers, theme, palette }
                .finish();
        for (place, (at, &block)) in window.positions().zip(&blocks).enumerate() {
            if self.shown.get(place) != Some(&block) {
                let (symbol, style) = block.look(theme);
                frame.put(at.x, at.y, symbol, style);
            }
        }
        self.shown = blocks;
    }
}

impl Drawing<'_> {
    /// From the bottom up.
    fn finish(mut self) -> Vec<Block> {
        let layers = self.layers;
        self.fallen();
        layers.things.iter().for_each(|(thing, area)| self.thing(thing, *area));
        layers.overlays.iter().for_each(|&marking| self.marking(marking));
        self.victims();
        let arrows = self.arrows();
        layers.cursor.into_iter().for_each(|cursor| self.cursor(cursor));
        self.figures();
        layers.effects.iter().for_each(|&effect| self.effect(effect));
        self.captions(&arrows);

        let (patch, width) = (self.pixels.patch, self.pixels.patch.width as usize);
        let mut blocks = Vec::with_capacity(self.pixels.values.len() / 2);
        for (upper, lower) in self.pixels.values.chunks(2 * width).map(|it| it.split_at(width)) {
            blocks.extend(
                upper.iter().zip(lower).map(|(&upper, &lower)| Block::Pixels(upper, lower)),
            );
        }
        for (at, letter, colours) in self.labels.letters {
            if let Some(place) = patch.place(at) {
                blocks[place / (2 * width) * width + place % width] =
                    Block::Letter(letter, colours);
            }
        }
        blocks
    }
}
