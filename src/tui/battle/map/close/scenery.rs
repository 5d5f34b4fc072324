//! The colours of the ground and the pictures of things, read from `assets/art/things.ron`.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::engine::model::Picture;
use crate::tui::{Rgb, Theme};

/// From the darkest to the lightest. The second is the usual one.
pub(super) type Shades = [Rgb; 4];

#[derive(Deserialize, PartialEq)]
#[serde(deny_unknown_fields)]
pub(super) struct GroundColours {
    pub open: Shades,
    pub road: Shades,
    pub woods: Shades,
    pub grass: Shades,
    pub ruins: Shades,
    pub hill: Shades,
    pub water: Shades,
    pub marsh: Shades,
    pub rock: Shades,
    pub burnt: Shades,
    pub roof: Shades,
    /// A door, a wall in shade, a lit wall and a window.
    pub wall: Shades,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Scenery {
    dark: GroundColours,
    light: GroundColours,
    dark_snow: GroundColours,
    light_snow: GroundColours,
    dark_256: GroundColours,
    light_256: GroundColours,
    pub flame: Shades,
    colours: Vec<(char, Rgb)>,
    pub meat: Picture,
    pub flare: Picture,
    pub trap: Picture,
    pub fuse: Picture,
    pub bones: Picture,
}

pub(super) static SCENERY: LazyLock<Scenery> = LazyLock::new(|| {
    ron::from_str(include_str!("../../../../../assets/art/things.ron")).expect("it is sound")
});

impl Scenery {
    pub fn ground(&self, theme: &Theme, has_snow: bool) -> &GroundColours {
        match (theme.is_light(), theme.shows_tints()) {
            (true, true) if has_snow => &self.light_snow,
            (false, true) if has_snow => &self.dark_snow,
            (true, true) => &self.light,
            (true, false) => &self.light_256,
            (false, true) => &self.dark,
            (false, false) => &self.dark_256,
        }
    }

    pub fn colour(&self, letter: char) -> Option<Rgb> {
        self.colours.iter().find(|it| it.0 == letter).map(|it| it.1)
    }
}
