//! Colours by what they mean, read from `assets/themes`.

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier, Style};
use serde::Deserialize;
use termprofile::TermProfile;

use crate::engine::model::{Kind, Size};
use crate::store::settings::{Colours, Settings, ThemeName};

/// A colour. As a style it is the colour of the text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(from = "u32")]
pub struct Rgb(pub u8, pub u8, pub u8);

impl Rgb {
    pub fn bold(self) -> Style {
        Style::from(self).add_modifier(Modifier::BOLD)
    }

    /// Text of this colour on a background.
    pub fn on(self, background: Self) -> Style {
        Style::from(self).bg(background.into())
    }

    /// This colour, taken `percent` of the way to another.
    pub(crate) fn mix(self, other: Self, percent: u8) -> Self {
        let share = u16::from(percent.min(100));
        let mix = |from: u8, to: u8| {
            ((u16::from(from) * (100 - share) + u16::from(to) * share) / 100) as u8
        };
        Self(mix(self.0, other.0), mix(self.1, other.1), mix(self.2, other.2))
    }

    /// Whether it has next to no hue.
    pub(crate) fn is_grey(self) -> bool {
        self.0.max(self.1).max(self.2) - self.0.min(self.1).min(self.2) < 16
    }

    /// Whether it is dark, with only a little hue. None of the 256 colours is.
    pub(crate) fn is_dull(self) -> bool {
        let spread = self.0.max(self.1).max(self.2) - self.0.min(self.1).min(self.2);
        (16..64).contains(&spread) && self.luma() < 96
    }

    /// The grey that is as bright.
    pub(crate) fn grey(self) -> Self {
        Self(self.luma(), self.luma(), self.luma())
    }

    /// The most by which its red, green or blue differs from another's.
    pub(crate) fn gap(self, other: Self) -> u8 {
        self.0.abs_diff(other.0).max(self.1.abs_diff(other.1)).max(self.2.abs_diff(other.2))
    }

    /// How bright it looks, from 0 to 255.
    pub(crate) fn luma(self) -> u8 {
        ((u32::from(self.0) * 77 + u32::from(self.1) * 150 + u32::from(self.2) * 29) >> 8) as u8
    }
}

impl From<u32> for Rgb {
    fn from(hex: u32) -> Self {
        let [_, red, green, blue] = hex.to_be_bytes();
        Self(red, green, blue)
    }
}

impl From<Rgb> for Color {
    fn from(Rgb(red, green, blue): Rgb) -> Self {
        Self::Rgb(red, green, blue)
    }
}

impl From<Rgb> for Style {
    fn from(colour: Rgb) -> Self {
        Self::new().fg(colour.into())
    }
}

/// Lettering on a solid face: a figure's counter, a die, a badge.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub struct Counter {
    pub ink: Rgb,
    pub face: Rgb,
}

impl Counter {
    /// Its colours without bold lettering, as for ground.
    pub fn plain(self) -> Style {
        self.ink.on(self.face)
    }
}

impl From<Counter> for Style {
    fn from(counter: Counter) -> Self {
        counter.ink.bold().bg(counter.face.into())
    }
}

/// The theme and the colour depth, which decide how a painted cell reaches the terminal.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Look {
    name: ThemeName,
    pub profile: TermProfile,
}

impl Default for Look {
    fn default() -> Self {
        Self { name: ThemeName::Dark, profile: TermProfile::TrueColor }
    }
}

#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    pub background: Rgb,
    /// Behind the top line, the key line and dialogs.
    pub bar: Rgb,
    /// Behind the selected row of a list.
    pub selection: Rgb,
    /// Rules, borders and the empty part of a bar.
    pub line: Rgb,
    pub text: Rgb,
    pub muted: Rgb,
    /// Titles, keys and tracers.
    pub accent: Rgb,
    pub good: Rgb,
    pub bad: Rgb,
    /// Charts.
    pub info: Rgb,
    pub die: Counter,
    /// The current phase, a chosen button.
    pub badge: Counter,
    pub cursor: Counter,
    /// A huge hunter, a lesser one, and a beast that hunts nobody.
    pub monster: Counter,
    pub predator: Counter,
    pub grazer: Counter,
    /// Flames on their embers.
    pub fire: Counter,
    squads: Vec<Counter>,
    /// The colour that each species' own is taken towards, and by what percentage.
    species: (Rgb, u8),
    /// Colours to [mix](Rgb::mix) into the ground, by about a quarter.
    pub tints: Tints,
    /// The map character of each terrain, with the colours of its marks and of its ground.
    terrain: Vec<(char, Rgb, Rgb)>,
    /// The same in 256 colours. Each is exactly one of those, or dull enough to be stippled.
    terrain_256: Vec<(char, Rgb, Rgb)>,
    #[serde(skip)]
    glyphs: Glyphs,
    #[serde(skip)]
    pub(super) look: Look,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tints {
    pub reach: Rgb,
    /// Reachable ground at medium range.
    pub medium: Rgb,
    pub point_blank: Rgb,
    pub threat: Rgb,
    /// The ground under a figure that is about to be attacked. It is not mixed.
    pub victim: Rgb,
    pub morale: Rgb,
    pub sight: Rgb,
    pub blast: Rgb,
    pub zone: Rgb,
    pub fog: Rgb,
    pub smoke: Rgb,
    pub ash: Rgb,
}

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Glyphs {
    terrain: Vec<Texture>,
    /// Symbols, and the ASCII character that stands for any of them.
    ascii: Vec<(String, String)>,
}

/// The marks scattered over a terrain, with and without a ground colour to help.
#[derive(Debug, Clone, Deserialize)]
#[serde(deny_unknown_fields)]
struct Texture {
    map: char,
    tinted: Vec<String>,
    plain: Vec<String>,
}

impl Theme {
    pub(super) fn new(settings: &Settings, detected: TermProfile) -> Self {
        let source = match settings.theme {
            ThemeName::Dark | ThemeName::Mono | ThemeName::Ascii => {
                include_str!("../../assets/themes/dark.ron")
            }
            ThemeName::Light => include_str!("../../assets/themes/light.ron"),
            ThemeName::ColourBlind => include_str!("../../assets/themes/colour-blind.ron"),
        };
        let profile = match settings.colours {
            _ if settings.theme == ThemeName::Mono => TermProfile::NoColor,
            Colours::Auto => detected,
            Colours::TrueColour => TermProfile::TrueColor,
            Colours::Ansi256 => TermProfile::Ansi256,
            Colours::Ansi16 => TermProfile::Ansi16,
        };
        Self {
            glyphs: ron::from_str(include_str!("../../assets/themes/glyphs.ron"))
                .expect("the glyphs are sound"),
            look: Look { name: settings.theme, profile },
            ..ron::from_str(source).expect("the built-in themes are sound")
        }
    }

    /// The counter of a side's squad, counting from 0.
    pub(crate) fn squad(&self, index: usize) -> Counter {
        self.squads[index % self.squads.len()]
    }

    /// A kind's counter where no squad colours it. A species has its own colour, unless that could
    /// be mistaken for a squad's: then it is made redder for a hunter, and browner for a grazer.
    pub(crate) fn counter_of(&self, kind: &Kind) -> Counter {
        const MISTAKABLE: u8 = 45;
        let class = match kind.size {
            _ if !kind.is_creature() && kind.fights() => self.squad(0),
            _ if !kind.fights() => self.grazer,
            _ if kind.is_feeder() => self.grazer,
            Size::Huge => self.monster,
            _ => self.predator,
        };
        let Some((red, green, blue)) = kind.colour.filter(|_| self.shows_shades()) else {
            return class;
        };
        let own = Rgb(red, green, blue).mix(self.species.0, self.species.1);
        let is_mistakable = self.squads.iter().any(|squad| squad.face.gap(own) < MISTAKABLE);
        let face = if is_mistakable { own.mix(class.face, 45) } else { own };
        let ink = if face.luma() < 112 { Rgb(255, 250, 240) } else { Rgb(16, 16, 20) };
        Counter { ink, face }
    }

    /// Whether background colours that differ only a little can be told apart.
    pub(crate) fn shows_tints(&self) -> bool {
        self.look.profile == TermProfile::TrueColor
    }

    pub(crate) fn is_light(&self) -> bool {
        self.background.luma() > 128
    }

    /// In 256 colours, what a thick tint is mixed with in place of the ground.
    pub(crate) fn cover(&self) -> Option<Rgb> {
        (self.look.profile == TermProfile::Ansi256).then_some(self.background)
    }

    /// Whether a blank of a [dull](Rgb::is_dull) colour is sent as a stipple of its hue on grey.
    pub(crate) fn stipples(&self) -> bool {
        self.cover().is_some() && self.has_blocks()
    }

    /// A figure's colour. In 256 colours it keeps its hue, though a grey may be nearer.
    pub(crate) fn solid(&self, colour: Rgb) -> Rgb {
        const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
        let level =
            |it: u8| LEVELS.into_iter().min_by_key(|level| level.abs_diff(it)).unwrap_or(it);
        match self.cover() {
            Some(_) if !colour.is_grey() => Rgb(level(colour.0), level(colour.1), level(colour.2)),
            _ => colour,
        }
    }

    /// Whether half blocks reach the terminal, to draw large letters with.
    pub(crate) fn has_blocks(&self) -> bool {
        self.look.name != ThemeName::Ascii
    }

    /// Whether there are enough colours for a picture. Where there are not, an overlay needs a
    /// glyph.
    pub(crate) fn shows_shades(&self) -> bool {
        self.look.profile >= TermProfile::Ansi256
    }

    /// Whether the map can be drawn in pixels.
    pub(crate) fn shows_pictures(&self) -> bool {
        self.has_blocks() && self.shows_shades()
    }

    /// The two characters and the colours of the map cell at `(x, y)`, given its map character.
    /// The scatter depends only on the place, so it never flickers.
    pub(crate) fn ground(&self, terrain: char, x: u16, y: u16) -> ([char; 2], Counter) {
        let noise = (u32::from(x) << 16 | u32::from(y)).wrapping_mul(0x9e37_79b1);
        let noise = ((noise ^ noise >> 15).wrapping_mul(0x85eb_ca6b) >> 16) as usize;
        let texture = self.glyphs.terrain.iter().find(|texture| texture.map == terrain);
        let marks = texture
            .map(|texture| if self.shows_shades() { &texture.tinted } else { &texture.plain });
        let mut pair = marks.into_iter().flat_map(|marks| marks[noise % marks.len()].chars());
        let glyphs = [(); 2].map(|()| pair.next().unwrap_or(terrain));
        let Counter { ink, face } = self.terrain(terrain);
        // A mark would make a grey hole in a stipple.
        let glyphs = if self.stipples() && face.is_dull() { [' '; 2] } else { glyphs };
        // On open ground it could not be seen, and would only cost bytes.
        let mottle =
            if self.shows_tints() && terrain != '.' { [0, 0, 3, 6][noise >> 8 & 3] } else { 0 };
        (glyphs, Counter { ink, face: face.mix(ink, mottle) })
    }

    /// The colours of a terrain, given its map character.
    pub(crate) fn terrain(&self, terrain: char) -> Counter {
        let coarse = self.terrain_256.iter().filter(|_| self.cover().is_some());
        let found = coarse.chain(&self.terrain).find(|(map, ..)| *map == terrain);
        let (ink, face) =
            found.map_or((self.muted, self.background), |&(_, ink, face)| (ink, face));
        Counter { ink, face }
    }

    /// A terrain's colours under snow, which lies thinner where something stands above it.
    pub(crate) fn under_snow(&self, terrain: char, Counter { ink, face }: Counter) -> Counter {
        let depth = match terrain {
            _ if !self.shows_tints() => 0,
            '.' => 88,
            '^' => 75,
            ',' | '=' | ':' | '|' => 58,
            'T' | '%' | '#' => 28,
            _ => 0,
        };
        let (snow, glint) = match self.is_light() {
            true => (Rgb(240, 244, 250), Rgb(168, 184, 208)),
            false if terrain == '^' => (Rgb(92, 106, 132), Rgb(190, 204, 228)),
            false => (Rgb(66, 79, 104), Rgb(132, 148, 178)),
        };
        let is_buried = matches!(terrain, '.' | '^');
        Counter {
            ink: ink.mix(glint, if is_buried { depth } else { 0 }),
            face: face.mix(snow, depth),
        }
    }

    /// Whether a background is a counter, a chip or a bar, rather than ground or a tint.
    pub(super) fn stands_out(&self, colour: Rgb) -> bool {
        colour.gap(self.background) > 115
    }

    /// A painted cell's text and background colours.
    pub(crate) fn colours_of(&self, cell: &Cell) -> (Rgb, Rgb) {
        let or = |colour, unset| {
            if let Color::Rgb(red, green, blue) = colour { Rgb(red, green, blue) } else { unset }
        };
        (or(cell.fg, self.text), or(cell.bg, self.background))
    }

    /// A symbol as this theme writes it. Letters are left alone, so that names survive.
    pub(super) fn stand_in<'a>(&'a self, symbol: &'a str) -> &'a str {
        if self.look.name != ThemeName::Ascii || symbol.is_ascii() {
            return symbol;
        }
        match self.glyphs.ascii.iter().find(|(symbols, _)| symbols.contains(symbol)) {
            Some((_, plain)) => plain,
            None if symbol.starts_with(char::is_alphanumeric)
                || super::widgets::width(symbol) > 1 =>
            {
                symbol
            }
            None => "*",
        }
    }
}
