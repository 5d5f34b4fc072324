//! Fences and buildings, which huge creatures, shells and dynamite bring down.

use super::Umpire;
use crate::engine::grid::{Cell, Mobility, Path, Terrain};
use crate::engine::model::{Battle, FigureId};

/// The steps of a path before the first that would break something.
#[inline]
pub(super) fn steps_before_a_wall(battle: &Battle, who: FigureId, path: &Path) -> Option<usize> {
    let footing = Some(battle.footing(who)).filter(|it| it.mobility == Mobility::Giant)?;
    let ground = battle.map().ground(footing.set_down());
    path.cells().position(|at| !ground.can_stand(at))
}

impl Umpire<'_> {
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
