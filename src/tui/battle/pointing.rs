//! The order in the making, as the map shows it: lines of fire, ghosts and the cursor.

use super::desk::Desk;
use super::map::{Dot, Livery, Picture, Wash};
use crate::engine::grid::{BaseSize, BitGrid, Cell, Inches};
use crate::engine::model::{FigureId, Phase, Piece};
use crate::engine::rules::mortar;
use crate::engine::view::{Scene, View};
use crate::session::ShellPreview;
use crate::tui::{Rgb, Theme};

pub(super) fn lines_of_fire(picture: &mut Picture, view: View, desk: &Desk, theme: &Theme) {
    let dotted = |picture: &mut Picture, cells: &mut dyn Iterator<Item = Cell>, ink: Rgb| {
        cells.for_each(|cell| picture.write(cell, "••", ink));
    };
    let Some(preview) = desk.plan.preview() else { return };
    if let Some(attack) = &preview.attack {
        let target = view[attack.volley.target].base();
        let stands = attack.volley.shots.iter().map(|shot| shot.from.base);
        if let Some(from) = stands.min_by_key(|base| base.gap_squared(target)) {
            dotted(picture, &mut from.centre().line_to(target.centre()), theme.accent);
        }
    }
    if let Some(path) = preview.approach {
        dotted(picture, &mut path.cells(), theme.bad);
    }
    if let Some(ShellPreview { at, odds, .. }) = &preview.shells {
        let colour = theme.tints.blast;
        let mut strays = BitGrid::new(view.map().bounds());
        for cell in odds.landings.iter().flat_map(|&(lands, _)| mortar::blast(lands).cells()) {
            strays.set(cell, true);
        }
        for cell in strays.within(picture.area()) {
            picture.wash(cell, Wash { colour, percent: 16, sign: Some('·') });
        }
        for cell in mortar::blast(*at).cells() {
            picture.wash(cell, Wash { colour, percent: 55, sign: Some('*') });
        }
    }
}

/// Fades the figures that have nothing left to do, and shows where the selection would stand.
pub(super) fn ghosts(
    picture: &mut Picture,
    view: View,
    desk: &Desk,
    scene: &Scene,
    livery: Livery,
) {
    let theme = livery.theme;
    let fade = |picture: &mut Picture, id: FigureId, percent| {
        picture.retouch(view[id].base(), |dot| dot.face = dot.face.mix(theme.background, percent));
    };
    if view.outcome().is_none() && !matches!(view.phase(), Phase::Deployment(_)) {
        let is_spent = |&id: &FigureId| view.may_move(id).is_err() && view.may_attack(id).is_err();
        let own = view.near(picture.area(), Inches(0)).map(|(id, _)| id);
        let spent = own.filter(|&id| view.takes_orders(id).is_ok()).filter(is_spent);
        spent.for_each(|id| fade(picture, id, 30));
    }
    // A ghost has no solid face, so it reads as one without colour too.
    for &(id, at) in desk.plan.ghost() {
        let piece = Piece { at, ..Piece::of(id, &view[id]) };
        let face = livery.colours(&piece).face;
        let shade = theme.background.mix(face, 24);
        picture.figure(&piece, scene, livery);
        picture.retouch(piece.base(), |dot| {
            (dot.ink, dot.face, dot.bold) = (theme.text, shade, !theme.shows_shades())
        });
    }
}

/// A lit cell on the ground or on a friend, and brackets round an enemy, whose counter must stay
/// legible.
pub(super) fn cursor(
    picture: &mut Picture,
    at: Cell,
    scene: &Scene,
    is_own: impl Fn(&Piece) -> bool,
    theme: &Theme,
) {
    let mut is_lettered =
        |cell| picture.cell(cell).is_some_and(|dots| dots[0].glyph.is_alphabetic());
    let has_ghost_beside = is_lettered(at.offset(-1, 0)) || is_lettered(at.offset(1, 0));
    let Some(piece) = scene.occupant(at) else {
        let is_marked = is_lettered(at)
            || picture.cell(at).is_some_and(|dots| dots[0].bold && dots[0].glyph != '•');
        return match (is_marked, theme.shows_shades()) {
            (false, _) => picture.label(at, "[]", theme.cursor),
            (true, true) => light(picture, at, theme),
            (true, false) => picture.bracket(at.into(), theme.accent),
        };
    };
    let is_free = |cell| scene.occupant(cell).is_none();
    let is_hemmed_in = piece.size == BaseSize::One
        && (has_ghost_beside || !is_free(at.offset(-1, 0)) || !is_free(at.offset(1, 0)));
    match theme.shows_shades() {
        true if is_own(piece) || is_hemmed_in => light(picture, at, theme),
        true => picture.bracket_where(piece.base(), theme.accent, is_free),
        false => picture.bracket(piece.base(), theme.accent),
    }
}

fn light(picture: &mut Picture, at: Cell, theme: &Theme) {
    picture.retouch(at.into(), |dot| *dot = Dot::on_counter(dot.glyph, theme.cursor));
}
