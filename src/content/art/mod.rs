//! The pictures of kinds: the built-in ones of `assets/art`, and which of them a kind borrows.

mod check;
mod sprite;

use std::sync::LazyLock;

pub use check::check;
use rustc_hash::FxHashMap;
use serde::Deserialize;
pub use sprite::{Colour, Sprite, colour};

use super::ron_options;
use crate::engine::grid::{BaseSize, Direction};
use crate::engine::model::{Art, Frame, Kind, Picture, name_key};

/// The width and height of a portrait, in pixels.
pub const PORTRAIT: (usize, usize) = (36, 20);

/// What a figure is shown doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pose {
    Standing,
    Charging,
    Feeding,
    Firing,
    /// Standing among others, on a base of 1.
    Crowded,
    Fallen,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Plain {
    stand_ins: Vec<Art>,
    /// Words of a name, and the pictures that they suggest.
    words: Vec<(String, String)>,
}

/// Every built-in picture. It is read when the first is asked for.
struct Gallery {
    all: Vec<Art>,
    /// Places in `all`, by the key of a name or a word.
    places: FxHashMap<String, usize>,
}

static GALLERY: LazyLock<Gallery> = LazyLock::new(|| {
    const SOUND: &str = "the files in assets/art are sound";
    let plain = ron_options().from_str(include_str!("../../../assets/art/plain.ron"));
    let Plain { stand_ins: mut all, words } = plain.expect(SOUND);
    for text in [
        include_str!("../../../assets/art/units.ron"),
        include_str!("../../../assets/art/monsters.ron"),
        include_str!("../../../assets/art/animals.ron"),
        include_str!("../../../assets/art/extras.ron"),
    ] {
        all.extend(ron_options().from_str::<Vec<Art>>(text).expect(SOUND));
    }
    let mut places: FxHashMap<_, _> = all.iter().map(|art| name_key(&art.kind)).zip(0..).collect();
    for (words, kind) in words {
        let place = places.get(&name_key(&kind)).copied();
        places.extend(words.split(' ').filter_map(|word| Some((name_key(word), place?))));
    }
    Gallery { all, places }
});

/// The built-in pictures of each kind, and the stand-ins.
pub fn built_in() -> &'static [Art] {
    &GALLERY.all
}

fn named(name: &str) -> Option<&'static Art> {
    GALLERY.places.get(&name_key(name)).map(|&place| &GALLERY.all[place])
}

/// The pictures that some words of a name suggest. Later words count first, and then more of them.
fn suggested_by(name: &str) -> Option<&'static Art> {
    let words = Vec::from_iter(name.split([' ', '-', '_']));
    let runs = (1..=words.len()).rev().flat_map(|end| (0..end).map(move |start| start..end));
    runs.into_iter().find_map(|run| named(&words[run].join(" ")))
}

fn stand_in(kind: &Kind) -> &'static Art {
    let name = match (kind.is_creature(), kind.frame, kind.base) {
        (_, Frame::Structure, _) => "plain building",
        (false, Frame::Flesh, BaseSize::One) => "plain soldier",
        (false, Frame::Gun | Frame::OpenVehicle | Frame::ArmouredVehicle, _) => "plain vehicle",
        (_, _, BaseSize::One) => "plain small beast",
        (_, _, BaseSize::Two) => "plain large beast",
        (_, _, BaseSize::Three) => "plain huge beast",
    };
    named(name).expect("assets/art/plain.ron has every stand-in")
}

/// Where a kind's pictures are looked for, the best first: its own, those that it borrows, those
/// that its name suggests, and a stand-in of its size.
fn sources(kind: &Kind) -> impl Iterator<Item = &Art> {
    let own = kind.art.as_deref();
    let borrowed =
        move || own.and_then(|art| suggested_by(&art.kind)).or_else(|| suggested_by(&kind.name));
    let later =
        std::iter::once_with(borrowed).flatten().chain(std::iter::once_with(|| stand_in(kind)));
    own.into_iter().chain(later.map(|art| -> &Art { art }))
}

/// The pictures of a kind's figures.
pub fn of(kind: &Kind) -> &Art {
    sources(kind).find(|art| !art.standing.is_empty()).unwrap_or_else(|| stand_in(kind))
}

/// A kind that shrinks may have pictures for each smaller base, as `blob 2`.
fn on_base(kind: &Kind, base: BaseSize) -> &Art {
    let art = of(kind);
    let is_borrowed = kind.art.as_ref().is_none_or(|own| own.standing.is_empty());
    let shrunk =
        (base < kind.base && is_borrowed).then(|| format!("{} {}", art.kind, base.cells()));
    shrunk.and_then(|name| named(&name)).unwrap_or(art)
}

/// A figure at four pixels to the inch, turned the way that it faces, and scaled if it was drawn for
/// another base. It is centred on its base, and stands on the bottom of it.
pub fn sprite(kind: &Kind, base: BaseSize, pose: Pose, facing: Direction) -> Sprite<'_> {
    let art = on_base(kind, base);
    let wanted = match (pose, facing) {
        (Pose::Fallen, _) => &art.fallen,
        (Pose::Charging, _) => &art.charging,
        (Pose::Feeding, _) => &art.feeding,
        (Pose::Firing, _) => &art.firing,
        (Pose::Crowded, _) => &art.crowded,
        (Pose::Standing, Direction::North) => &art.north,
        (Pose::Standing, Direction::South) => &art.south,
        (Pose::Standing, _) => &art.standing,
    };
    let rows = or_standing(wanted, art);
    let drawn_for = (sprite::width_of(&art.standing) / 4).max(1);
    let scaled = |pixels: usize| (pixels * base.cells() as usize / drawn_for).max(1);
    let side = 4 * base.cells() as usize;
    let size = (scaled(sprite::width_of(rows)).min(side + 2), scaled(rows.len()).min(side + 2));
    Sprite::new(art, rows, size, facing.offset().0 < 0)
}

/// A figure at two pixels to the inch, which fills its base exactly.
pub fn far(kind: &Kind, base: BaseSize, facing: Direction) -> Sprite<'_> {
    let (art, side) = (on_base(kind, base), 2 * base.cells() as usize);
    Sprite::new(art, or_standing(&art.far, art), (side, side), facing.offset().0 < 0)
}

/// A creature's silhouette, of the size [`PORTRAIT`]. A unit has one only if it is drawn as a creature.
pub fn portrait(kind: &Kind) -> Option<Sprite<'_>> {
    let plain = named("plain large beast").filter(|_| kind.is_creature());
    let art = sources(kind).chain(plain).find(|art| !art.portrait.is_empty())?;
    Some(Sprite::new(art, &art.portrait, PORTRAIT, false))
}

fn or_standing<'a>(picture: &'a Picture, art: &'a Art) -> &'a Picture {
    if picture.is_empty() { &art.standing } else { picture }
}
