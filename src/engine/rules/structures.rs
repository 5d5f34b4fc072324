//! Structures, which a creature on instinct attacks only if it is sent against them.

use super::charge::{attack_spot, goal_for, has_path_to};
use super::instinct::best_step;
use super::{Umpire, fire};
use crate::engine::grid::{Area, Inches};
use crate::engine::model::{Battle, Figure, FigureId, Objective, SideId, Stance};

/// The nearest enemy structure that it can get at and harm: in the zone that is its `goal`, or else
/// among those that its side must destroy.
pub(super) fn target_of(battle: &Battle, who: FigureId, goal: Option<Area>) -> Option<FigureId> {
    if !battle.scenario.has_structures() {
        return None;
    }
    let figure = &battle[who];
    let nearest = |is_meant: &dyn Fn(&Figure) -> bool| {
        battle.nearest(figure.base(), None, |id, other| {
            battle.kind(id).is_structure()
                && battle.are_enemies(figure, other)
                && is_meant(other)
                && battle.kind(who).attacks.iter().any(|it| fire::can_harm(battle, who, it, id))
                && has_path_to(battle, who, id)
        })
    };
    let is_to_be_destroyed = |other: &Figure| {
        let mut objectives = battle.objectives(figure.side).pursued();
        objectives.any(|it| matches!(it, Objective::Destroy(all) if all.contains(&other.origin)))
    };
    let is_on_its_way =
        goal.is_some_and(|zone| !figure.mind.goal_done && !figure.base().overlaps(zone));
    nearest(&|other| goal.is_some_and(|zone| zone.overlaps(other.base())))
        .or_else(|| nearest(&|other| !is_on_its_way && is_to_be_destroyed(other)))
}

/// Nothing walks over a structure, so a creature with no other attack than that makes it on each
/// one that it touches as its phase ends.
pub fn crushed_by(battle: &Battle, who: FigureId) -> Vec<FigureId> {
    let (figure, kind) = (&battle[who], battle.kind(who));
    let is_awake =
        figure.stance != Stance::Asleep && battle.turn() >= battle.scenario.side(figure.side).wakes;
    let only_tramples = kind.is_creature() && kind.attacks.len() == 1;
    let Some((_, attack)) =
        kind.trample().filter(|_| only_tramples && is_awake && figure.is_active())
    else {
        return Vec::new();
    };
    let touched = battle.near(figure.base(), Inches::CONTACT).filter(|&(it, other)| {
        battle.kind(it).is_structure()
            && battle.are_enemies(figure, other)
            && fire::can_harm(battle, who, attack, it)
    });
    touched.map(|(it, _)| it).collect()
}

impl Umpire<'_> {
    /// Makes for a structure, and attacks it or whoever is in range on the way.
    pub fn besiege(&mut self, who: FigureId, target: FigureId, allowance: Inches) {
        self.take_stance(who, Stance::Calm);
        self.move_to_choice(who, allowance, |battle, reach| {
            attack_spot(battle, who, reach, target)
                .or_else(|| best_step(battle, who, reach, goal_for(battle, who, target)))
        });
        self.fight(who, Some(target));
    }

    /// As the side's creature phase ends.
    pub fn crush_structures(&mut self, side: SideId) {
        if !self.battle.scenario.has_structures() {
            return;
        }
        for who in self.battle.ids() {
            let trample = self.battle.kind(who).trample().filter(|_| self.battle[who].side == side);
            let Some((id, needs)) = trample.map(|(id, it)| (id, it.delivery.needs())) else {
                continue;
            };
            for target in crushed_by(self.battle, who) {
                self.strike_at_once(who, target, needs, id);
            }
        }
    }
}
