//! What fieldcraft lays over the map: where fire will spread, watch arcs, and the reach of the trick
//! that is being aimed.

use super::map::{Layers, Marking, Region};
use super::memo::Memo;
use super::plan::Tool;
use super::selection::Selection;
use crate::engine::grid::{Area, BitGrid, Cell, Inches};
use crate::engine::model::{Effect, GearId, Phase, Verb};
use crate::engine::rules::fieldcraft::{noise, wildfire};
use crate::engine::rules::morale;
use crate::engine::view::View;
use crate::session::{Planner, Trick, TrickPreview};

#[derive(Default)]
pub(super) struct TrickMarks(Memo<(u64, u64, Area), Vec<Marking>>);

impl TrickMarks {
    /// The land is shown as it would be after the order in the making. `revision` is the game's.
    pub fn add_to(
        &mut self,
        layers: &mut Layers,
        planner: Planner,
        selection: &Selection,
        revision: u64,
    ) {
        let (view, window, preview) = (planner.view, layers.window, selection.plan.preview());
        if !view.scenario().has_fieldcraft() {
            return;
        }
        let trick = preview.and_then(|it| it.trick.as_ref());
        let after = preview.filter(|_| trick.is_some()).map_or(view, |it| it.after(planner).view);
        let version = if let Tool::Trick(_) = selection.tool { selection.version } else { 0 };
        layers.overlays.extend(&*self.0.get((revision, version, window), || {
            let mut marks = Marks { view, window, markings: Vec::new() };
            if let Tool::Trick(Trick::Gear(gear)) = selection.tool {
                marks.range(selection, gear);
            }
            trick.into_iter().for_each(|it| marks.reach(it));
            marks.arcs(after);
            let lit = after.fires().filter(|&at| !view.is_alight(at.into()));
            let catching = lit.chain(after.next_to_catch()).filter(|&at| window.contains(at));
            marks.markings.extend(catching.map(|at| Marking::Region(Region::Catching, at, false)));
            marks.markings
        }));
        for (thing, _) in after.things().skip(view.things().count()) {
            layers.add_thing(view.scenario(), thing);
        }
    }
}

struct Marks<'b> {
    view: View<'b>,
    window: Area,
    markings: Vec<Marking>,
}

impl Marks<'_> {
    fn region(&mut self, region: Region, is_within: impl Fn(Cell) -> bool + Copy) {
        let cells = self.window.cells().filter(|&at| is_within(at));
        self.markings.extend(cells.map(|at| Marking::region(region, at, is_within)));
    }

    fn circle(&mut self, region: Region, middle: Cell, range: Inches) {
        self.region(region, |at| Area::from(middle).is_within(range, at.into()));
    }

    /// Where the gear could land with nobody walking. At deployment that is the zone.
    fn range(&mut self, selection: &Selection, gear: GearId) {
        let view = self.view;
        let able = selection.members.iter().filter(|&&id| view.may_use(id, gear).is_ok());
        let bases: Vec<_> = able.map(|&id| view[id].base()).collect();
        if !matches!(view.phase(), Phase::Deployment(_)) {
            let carries = |at| bases.iter().any(|&from| view.gear_carries(gear, from, at).is_ok());
            self.region(Region::InRange, carries);
        }
    }

    /// Where it would be smelt, heard or feared.
    fn reach(&mut self, &TrickPreview { trick, at, .. }: &TrickPreview) {
        let view = self.view;
        match trick {
            Trick::Verb(Verb::Shout) => self.circle(Region::Earshot, at, noise::CARRIES),
            Trick::Verb(Verb::Roar) => self.circle(Region::MoraleRing, at, morale::RANGE),
            Trick::Verb(Verb::Watch | Verb::Feed) => {}
            Trick::Gear(gear) => {
                view.scenario().gear(gear).effects.iter().for_each(|it| match *it {
                    Effect::Meat { .. } => self
                        .region(Region::Scent, |nose| view.scent_reaches(at.into(), nose.into())),
                    Effect::Flame { .. } => {
                        self.circle(Region::Feared, at, wildfire::FEARED_WITHIN)
                    }
                    Effect::Blast { noise, .. } => self.circle(Region::Earshot, at, noise),
                    Effect::Snare { .. } => {}
                })
            }
        }
    }

    /// The ground that anyone in view is watching.
    fn arcs(&mut self, view: View) {
        let (mut watched, around) = (BitGrid::new(view.map().bounds()), self.window.grown(1));
        for (who, figure) in view.figures().filter(|(_, it)| it.is_active()) {
            let Some(way) = figure.field.watch else { continue };
            let range = view.watch_weapon(who).map_or(0, |(_, range)| range.0 as i16);
            let near = figure.base().grown(range).clipped(around).clipped(view.map().bounds());
            for at in near.cells() {
                if !watched.contains(at) && view.covers(who, way, at.into()) {
                    watched.set(at, true);
                }
            }
        }
        self.region(Region::Watched, |at| watched.contains(at));
    }
}
