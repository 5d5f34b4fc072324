//! The order in the making, as the map shows it: lines of fire, blasts and ghosts.

use super::map::{Figure, Layers, Marking, Presence, Region};
use super::selection::Selection;
use crate::engine::grid::BitGrid;
use crate::engine::model::{Phase, Piece};
use crate::engine::rules::mortar;
use crate::engine::view::{Scene, View};
use crate::session::ShellPreview;

pub(super) fn add_lines_of_fire(layers: &mut Layers, view: View, selection: &Selection) {
    let (markings, Some(preview)) = (&mut layers.overlays, selection.plan.preview()) else {
        return;
    };
    if let Some(attack) = &preview.attack {
        let target = view[attack.volley.target].base();
        let stands = attack.volley.shots.iter().map(|shot| shot.from.base);
        let nearest = stands.min_by_key(|base| base.gap_squared(target));
        markings.extend(nearest.map(|from| Marking::LineOfFire(from.centre(), target.centre())));
        markings.extend(attack.cones.iter().map(|&at| Marking::Region(Region::Blast, at, false)));
    }
    markings.extend(preview.approach.map(Marking::Approach));
    if let Some(ShellPreview { at, odds, .. }) = &preview.shells {
        let mut strays = BitGrid::new(view.map().bounds());
        for cell in odds.landings.iter().flat_map(|&(lands, _)| mortar::blast(lands).cells()) {
            strays.set(cell, true);
        }
        markings.extend(
            strays.within(layers.window).map(|at| Marking::Region(Region::Stray, at, false)),
        );
        markings
            .extend(mortar::blast(*at).cells().map(|at| Marking::Region(Region::Blast, at, false)));
    }
}

/// Marks the figures that have nothing left to do, and adds where the selection would stand.
pub(super) fn add_ghosts(layers: &mut Layers, view: View, selection: &Selection, scene: &Scene) {
    let is_spent = |id| {
        view.takes_orders(id).is_ok() && view.may_move(id).is_err() && view.may_attack(id).is_err()
    };
    if !matches!(view.phase(), Phase::Deployment(_)) {
        let spent = layers.figures.iter_mut().filter(|figure| is_spent(figure.piece.id));
        spent.for_each(|figure| figure.presence = Presence::Spent);
    }
    layers.figures.extend(selection.plan.ghost().iter().map(|&(id, at)| Figure {
        presence: Presence::Ghost,
        ..Figure::of(Piece { at, ..Piece::of(id, &view[id]) }, view.scenario(), scene)
    }));
}
