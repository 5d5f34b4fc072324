//! Changes to the ground, and the fences and buildings that huge creatures, shells and dynamite
//! bring down.

use std::sync::Arc;

use super::Umpire;
use crate::engine::dice::Audience;
use crate::engine::grid::{Area, Cell, Map, Mobility, Path, Terrain};
use crate::engine::model::{Battle, Event, FigureId, Land, Scenario};

/// The steps of a path before the first that would break something.
#[inline]
pub(super) fn steps_before_a_wall(battle: &Battle, who: FigureId, path: &Path) -> Option<usize> {
    let footing = Some(battle.footing(who)).filter(|it| it.mobility == Mobility::Giant)?;
    let ground = battle.map().ground(footing.set_down());
    path.cells().position(|at| !ground.can_stand(at))
}

/// The scenario's map, with the land's changes.
pub fn changed_map(scenario: &Scenario, land: &Land) -> Arc<Map> {
    if land.ground.is_empty() {
        return Arc::clone(&scenario.map);
    }
    Arc::new(scenario.map.changed(land.ground.iter().map(|(&at, &ground)| (at, ground))))
}

/// Sorted cells as upright runs, so that a great fire makes few events.
pub(super) fn runs(cells: &[Cell]) -> impl Iterator<Item = Area> {
    let runs = cells.chunk_by(|one, next| one.offset(0, 1) == *next);
    runs.map(|run| Area { from: run[0], to: run[run.len() - 1] })
}

impl Umpire<'_> {
    /// True if there were any cells. Sight is the caller's to update.
    pub fn change_ground(&mut self, mut cells: Vec<Cell>, to: Terrain) -> bool {
        cells.sort_unstable();
        if !cells.is_empty() {
            self.battle.state.land.ground.extend(cells.iter().map(|&at| (at, to)));
            self.battle.map = changed_map(&self.battle.scenario, &self.battle.state.land);
        }
        runs(&cells).for_each(|area| self.log.record(Audience::ALL, Event::Changed { area, to }));
        !cells.is_empty()
    }

    /// Brings down whatever a huge creature's base is about to pass over.
    pub fn break_through(&mut self, who: FigureId, path: &Path) {
        if steps_before_a_wall(self.battle, who, path).is_some() {
            let figure = self.battle[who];
            self.knock_down(
                path.cells().flat_map(|at| figure.base_at(at).cells()),
                Terrain::broken,
            );
        }
    }

    /// Changes each of the cells for which there are `remains`, and works out again who sees whom.
    pub fn knock_down(
        &mut self,
        cells: impl Iterator<Item = Cell>,
        remains: fn(Terrain) -> Option<Terrain>,
    ) {
        let mut cells: Vec<_> = cells.filter(|&at| self.battle.map().contains(at)).collect();
        cells.sort_unstable();
        cells.dedup();
        let mut has_changed = false;
        for to in [Terrain::Open, Terrain::Ruins] {
            let falls = |at: &Cell| remains(self.battle.map().terrain(*at)) == Some(to);
            has_changed |= self.change_ground(cells.iter().copied().filter(falls).collect(), to);
        }
        if has_changed {
            self.look_all_round();
        }
    }
}
