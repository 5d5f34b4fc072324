//! What is laid over the map to explain it: reach, threats, sight, morale and the ruler.

use std::cmp::Reverse;

use enumset::{EnumSet, EnumSetType};
use rustc_hash::FxHashMap;

use super::map::{Layers, Marking, Region};
use super::memo::Memo;
use super::plan::Tool;
use super::selection::Selection;
use super::trick_marks::TrickMarks;
use crate::engine::grid::{Area, BitGrid, Cell, Inches};
use crate::engine::model::{Attribute, Band, FigureId, Phase, Refusal};
use crate::engine::rules::morale;
use crate::engine::view::{Stand, ThreatenedGround, View};
use crate::session::{Group, Planner};

#[derive(Debug, EnumSetType)]
pub(super) enum Overlay {
    Threats,
    Sight,
    Morale,
}

#[derive(Default)]
pub(super) struct Overlays {
    pub shown: EnumSet<Overlay>,
    /// Where the ruler is held down.
    pub ruler: Option<Cell>,
    reach: Memo<(u64, Vec<FigureId>), Vec<Marking>>,
    morale: Memo<(Area, Vec<Area>), Vec<Marking>>,
    threats: Memo<(u64, Area, Option<Group>), Threats>,
    tricks: TrickMarks,
    is_unfinished: bool,
}

impl Overlays {
    /// Whether the last frame left threats for the next one to add.
    pub const fn is_unfinished(&self) -> bool {
        self.is_unfinished
    }

    /// A frame is drawn without them.
    pub const fn put_aside(&mut self) {
        self.is_unfinished = false;
    }

    /// `revision` is the game's.
    pub fn add_to(
        &mut self,
        layers: &mut Layers,
        planner: Planner,
        selection: &Selection,
        revision: u64,
    ) {
        let (view, window, markings) = (planner.view, layers.window, &mut layers.overlays);
        let aims_at_a_cell = selection.tool != Tool::Move && !selection.tool.picks_figures();
        let is_moving = !aims_at_a_cell && selection.plan.target().is_none();
        if view.phase() == Phase::Deployment(view.side()) {
            if let Some(zone) = view.scenario().side(view.side()).deployment {
                let marking = |at| Marking::region(Region::Deployment, at, |it| zone.contains(it));
                markings.extend(zone.clipped(window).cells().map(marking));
            }
        } else if is_moving && selection.group.is_some() {
            markings.extend(
                &*self.reach.get((revision, selection.members.clone()), || reach(view, selection)),
            );
        }
        if self.shown.contains(Overlay::Threats) {
            let key = (revision, window, selection.group);
            let threats = self.threats.get(key, || Threats::new(view, selection, window));
            threats.add_more(planner);
            self.is_unfinished = !threats.waiting.is_empty();
            let cells = window.cells().filter(|&at| threats.ground.contains(at));
            let is_within = |at| threats.ground.contains(at) || !window.contains(at);
            markings.extend(cells.map(|at| Marking::region(Region::Threatened, at, is_within)));
        }
        if self.shown.contains(Overlay::Morale) {
            let bases = ringed_bases(view, selection, window);
            markings
                .extend(&*self.morale.get((window, bases.clone()), || morale_ring(window, &bases)));
        }
        if self.shown.contains(Overlay::Sight) {
            let eye = view
                .occupant(selection.cursor)
                .map_or(selection.cursor.into(), |id| view[id].base());
            markings.extend(window.cells().map(|at| match view.in_sight(at.into(), eye) {
                true => Marking::Region(Region::SeenFromCursor, at, false),
                false => Marking::Region(Region::HiddenFromCursor, at, false),
            }));
        }
        markings.extend(self.ruler.map(|from| Marking::Ruler(from, selection.cursor)));
        self.tricks.add_to(layers, planner, selection, revision);
    }
}

/// Where the selection can stand, and the band in which its nearest target would be from there.
fn reach(view: View, selection: &Selection) -> Vec<Marking> {
    let movers = || selection.members.iter().copied().filter(|&id| view.may_move(id).is_ok());
    let mut cells = BitGrid::new(view.map().bounds());
    for who in movers() {
        for at in view.reach(who).cells() {
            view[who].base_at(at).cells().for_each(|cell| cells.set(cell, true));
        }
    }
    let gunner = movers().min_by_key(|&id| {
        let kind = view.kind(id);
        (kind.has(Attribute::MovesOrFires), kind.attacks.iter().all(|attack| attack.one_shot))
    });
    let foremost: Vec<_> = selection.foremost(view).collect();
    let band = |cell: Cell| {
        let (who, base) = (gunner?, cell.into());
        let stand = Stand { base, ..view.stand_at(who, cell) };
        let band = |&target| match view.aim_from(who, stand, target, None) {
            Ok(aim) | Err(Refusal::TooHard(aim)) => Some(match aim.band {
                Band::Fixed(_) => Band::PointBlank,
                band => band,
            }),
            Err(_) => None,
        };
        foremost.iter().filter_map(band).min()
    };
    let cells = cells.within(view.map().bounds());
    let bands: FxHashMap<_, _> = cells.map(|at| (at, band(at).unwrap_or(Band::Long))).collect();
    let marking = |(&at, &band)| {
        // Each band's edge is where the next is farther.
        let is_within = |at| bands.get(&at).is_some_and(|&it| it <= band);
        Marking::region(Region::Reach(band), at, is_within)
    };
    bands.iter().map(marking).collect()
}

/// The ground on the screen at which the selection, or else anyone of the side, could be attacked.
struct Threats {
    ground: ThreatenedGround,
    /// The enemies that have yet to be added, with the nearest last.
    waiting: Vec<FigureId>,
}

impl Threats {
    /// So many attacks are tried for each frame, which keeps an army of guns from holding up a key.
    const TRIES_A_FRAME: usize = 50_000;

    fn new(view: View, selection: &Selection, shown: Area) -> Self {
        let is_meant = |id: &FigureId| selection.group.is_none() || selection.members.contains(id);
        let victims = view.own().map(|(id, _)| id).filter(is_meant);
        let mut waiting: Vec<_> = view.enemies().map(|(id, _)| id).collect();
        waiting.sort_by_key(|&id| Reverse(view[id].base().gap_squared(shown.centre().into())));
        Self { ground: ThreatenedGround::new(view, victims, shown), waiting }
    }

    fn add_more(&mut self, planner: Planner) {
        let mut tries = 0;
        while let Some(enemy) = self.waiting.pop_if(|_| tries < Self::TRIES_A_FRAME) {
            tries += self.ground.add(&planner.threat(enemy));
        }
    }
}

/// The selection where it stands or would stand, or else all of the side's squads.
fn ringed_bases(view: View, selection: &Selection, window: Area) -> Vec<Area> {
    let ghost = |id| selection.plan.ghost().iter().find(|it| it.0 == id).map(|it| it.1);
    let is_meant = |id: &FigureId| selection.group.is_none() || selection.members.contains(id);
    let units = view.own().filter(|(id, it)| it.squad.is_some() && it.is_active() && is_meant(id));
    let bases = units.map(|(id, it)| it.base_at(ghost(id).unwrap_or(it.at)));
    bases.filter(|base| base.overlaps(window.grown(morale::RANGE.0 as i16))).collect()
}

fn morale_ring(window: Area, bases: &[Area]) -> Vec<Marking> {
    let is_within = |range, at: Cell| bases.iter().any(|base| base.is_within(range, at.into()));
    let is_edge = |at| !is_within(Inches(morale::RANGE.0 - 1), at);
    let cells = window.cells().filter(|&at| is_within(morale::RANGE, at));
    cells.map(|at| Marking::Region(Region::MoraleRing, at, is_edge(at))).collect()
}
