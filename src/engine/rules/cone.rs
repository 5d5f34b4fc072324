//! Attacks that spread in a cone, and attacks that set the ground alight.

use super::fire::{self, Stand};
use super::harm::Blow;
use super::{Umpire, fog};
use crate::engine::grid::{Area, Cell};
use crate::engine::model::{Aim, Attack, AttackId, Battle, FigureId};

/// The cells that an attack covers: those of the target, or else a cone through it that goes on to
/// the weapon's longest range, is as wide as it is long, and stops where sight does.
pub fn cells(battle: &Battle, attack: &Attack, from: Area, target: Area) -> Vec<Cell> {
    if !attack.cone {
        return target.cells().collect();
    }
    let (range, (ax, ay)) = (attack.delivery.longest_range(), from.vector_to(target));
    let is_in_the_cone = |cell: Cell| {
        let (x, y) = from.vector_to(cell.into());
        !from.contains(cell)
            && 2 * (ax * y - ay * x).abs() <= ax * x + ay * y
            && from.is_within(range, cell.into())
            && fog::in_sight(battle, from, cell.into())
    };
    let around = from.grown(range.0 as i16).clipped(battle.map().bounds());
    around.cells().filter(|&at| target.contains(at) || is_in_the_cone(at)).collect()
}

/// The other enemies that a cone aimed at `target` takes in, each with its own hit number.
pub fn others_caught(
    battle: &Battle,
    who: FigureId,
    stand: Stand,
    target: FigureId,
    with: AttackId,
) -> Vec<(FigureId, Aim)> {
    let Some(attack) = battle.kind(who).attack(with).filter(|it| it.cone) else {
        return Vec::new();
    };
    let cone = cells(battle, attack, stand.base, battle[target].base());
    let mut caught: Vec<_> = cone.into_iter().filter_map(|at| battle.occupant(at)).collect();
    caught.retain(|&id| id != target && battle.are_enemies(&battle[who], &battle[id]));
    caught.sort_unstable();
    caught.dedup();
    let aimed = |id| Some((id, fire::aim(battle, who, stand, id, Some(with)).ok()?));
    caught.into_iter().filter_map(aimed).collect()
}

impl Umpire<'_> {
    /// Throws to hit the target and then whoever else is in the cone, and starts any fire.
    pub fn deliver(&mut self, who: FigureId, target: FigureId, with: AttackId, aim: Aim) {
        let (battle, stand) = (&*self.battle, Stand::now(self.battle, who));
        let attack = &battle.kind(who).attacks[with.index()];
        let others = others_caught(battle, who, stand, target, with);
        let scorched =
            attack.ignites.then(|| cells(battle, attack, stand.base, battle[target].base()));
        for (victim, aim) in [(target, aim)].into_iter().chain(others) {
            if self.battle[victim].is_active() {
                self.try_to_hit(who, victim, aim, Blow::of(self.battle, who, with, aim.band));
            }
        }
        if let Some(mut cells) = scorched {
            let (battle, attacker) = (&*self.battle, &self.battle[who]);
            let is_enemy = |id| battle.are_enemies(attacker, &battle[id]);
            cells.retain(|&at| battle.occupant(at).is_none_or(is_enemy));
            self.set_fire_to(cells);
        }
    }
}
