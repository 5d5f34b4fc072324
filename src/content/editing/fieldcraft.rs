//! Changes to a scenario file's meat, fires and gear. Adding any of them turns fieldcraft on.

use crate::content::resolve::can_hold_meat;
use crate::content::spec::{GearEntry, MeatSpec};
use crate::content::{Bestiary, ScenarioFile};
use crate::engine::grid::{BitGrid, Cell};
use crate::engine::model::{Fieldcraft, GearId};
use crate::engine::rules::fieldcraft::wildfire::can_burn;

impl ScenarioFile {
    pub(crate) fn meat_at(&self, at: Cell) -> Option<&MeatSpec> {
        self.meat.iter().find(|meat| meat.at == at)
    }

    /// Lays meat, or adds a turn of feeding to the meat that is there.
    pub fn lay_meat(&mut self, at: Cell) {
        if can_hold_meat(self.ground().terrain(at)) {
            match self.meat.iter_mut().find(|meat| meat.at == at) {
                Some(meat) => meat.turns = Some(meat.turns().saturating_add(1)),
                None => self.meat.push(MeatSpec { at, turns: None }),
            }
            self.fieldcraft = true;
        }
    }

    /// Sets alight the grass and woods among the cells that `picks`.
    pub fn light_fires(&mut self, picks: impl Fn(Cell) -> bool) {
        let map = self.ground();
        let mut alight = BitGrid::new(map.bounds());
        self.fires.iter().filter(|&&at| map.contains(at)).for_each(|&at| alight.set(at, true));
        for at in map.bounds().cells().filter(|&at| picks(at) && can_burn(map.terrain(at))) {
            self.fires.extend((!alight.contains(at)).then_some(at));
            self.fieldcraft = true;
        }
    }

    /// After the ground has changed at the cells that `picks`: fires with nothing to burn go out,
    /// and meat that cannot lie where it is goes to the nearest cell where it can.
    pub(crate) fn fit_meat_and_fires(&mut self, picks: impl Fn(Cell) -> bool) {
        if self.fires.is_empty() && self.meat.is_empty() {
            return;
        }
        let map = self.ground();
        self.fires.retain(|&at| !picks(at) || map.contains(at) && can_burn(map.terrain(at)));
        let suits = |at: Cell| map.contains(at) && can_hold_meat(map.terrain(at));
        for place in 0..self.meat.len() {
            let at = self.meat[place].at;
            if picks(at) && !suits(at) {
                let is_free = |cell| suits(cell) && self.meat.iter().all(|meat| meat.at != cell);
                self.meat[place].at = super::ground::nearest_cell(&map, at, is_free);
            }
        }
    }
}

/// Adds one piece of a kind of gear to what a squad carries, or takes one away.
pub fn recount_gear(carried: &mut Vec<GearEntry>, gear: GearId, adds: bool, known: &Bestiary) {
    let has_room = carried.iter().map(GearEntry::count).sum::<usize>() < Fieldcraft::MOST_CARRIED;
    let place = carried.iter().position(|it| known.gear_called(&it.kind) == Some(gear));
    let written = |count: usize| (count > 1).then_some(count as u8);
    match (place, adds) {
        (_, true) if !has_room => {}
        (Some(at), true) => carried[at].count = written(carried[at].count() + 1),
        (Some(at), false) if carried[at].count() <= 1 => _ = carried.remove(at),
        (Some(at), false) => carried[at].count = written(carried[at].count() - 1),
        (None, true) => {
            carried.push(GearEntry { kind: known.gear[gear.index()].name.clone(), count: None });
        }
        (None, false) => {}
    }
}
