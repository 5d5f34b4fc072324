//! Civilians, who move by themselves as each turn ends, with no dice.

use std::cmp::Reverse;

use super::fieldcraft::wildfire;
use super::{Umpire, morale, movement, victory};
use crate::engine::grid::{Area, Cell, Cost, Goal, Inches, Reach};
use crate::engine::model::{
    Battle, Effect, Figure, FigureId, Kind, Objective, Role, SquadId, Stance, Thing,
};

/// A civilian follows a squad that has a unit this near.
pub const FOUND_WITHIN: Inches = Inches(3);
/// It runs from a threat that is this near.
pub const FRIGHTENED_WITHIN: Inches = Inches(10);
/// It follows to within this many cells of the squad's leader.
const HUDDLE: i16 = 2;

/// Whether a figure means harm to its enemies: a soldier, a waking meat-eater, or anything that charges.
pub fn is_menacing(kind: &Kind, stance: Stance) -> bool {
    kind.role() == Role::Unit
        || stance == Stance::Charging
        || kind.is_ferocious() && stance != Stance::Asleep
}

/// The nearest threat that its side sees, if that is near enough to run from.
fn threat_to(battle: &Battle, who: FigureId) -> Option<Area> {
    let figure = &battle[who];
    let threat = battle.nearest(figure.base(), Some(FRIGHTENED_WITHIN), |id, other| {
        battle.are_enemies(figure, other)
            && other.is_seen_by(figure.side)
            && is_menacing(battle.kind(id), other.stance)
    });
    threat.map(|id| battle[id].base())
}

/// Where the squad's leader is, or without one, its first unit. A squad in panic leads nobody.
fn head_of(battle: &Battle, squad: SquadId) -> Option<Area> {
    let first = || battle.members(squad).find(|&id| battle[id].is_in_play());
    let head = morale::leader_of(battle, squad).or_else(first)?;
    (!battle[squad].panicking).then(|| battle[battle.on_table(head)].base())
}

/// The squad that it follows in this turn. It changes only for one that is close when its own is not.
fn escort_of(battle: &Battle, who: FigureId) -> Option<SquadId> {
    let figure = &battle[who];
    let old = figure.mind.follows.filter(|&squad| head_of(battle, squad).is_some());
    let close = |suits: &dyn Fn(&Figure) -> bool| {
        let unit = battle.nearest(figure.base(), Some(FOUND_WITHIN), |id, other| {
            other.squad.is_some()
                && !battle.are_enemies(figure, other)
                && !battle.is_panicking(id)
                && battle.ground(who).connects(figure.at, other.at)
                && suits(other)
        });
        battle[unit?].squad
    };
    close(&|unit| unit.squad == old).or_else(|| close(&|_| true)).or(old)
}

/// A position within this move that is in a zone to which its side must bring it.
fn way_to_safety(battle: &Battle, who: FigureId, reach: &Reach) -> Option<Cell> {
    let figure = &battle[who];
    let is_safe = |at: Cell| {
        battle.objectives(figure.side).pursued().any(|objective| {
            matches!(objective, Objective::Reach { zone, figures, .. }
                if zone.area.overlaps(figure.base_at(at))
                    && victory::is_listed(&battle.scenario, figure, figure.side, figures))
        })
    };
    let safe = reach.cells().filter(|&at| at != figure.at && is_safe(at));
    safe.min_by_key(|&at| figure.at.least_cost_to(at))
}

/// The ground that is about to burn or to be blown up.
fn perils(battle: &Battle) -> Vec<Area> {
    let things = battle.state.land.things.iter().map(|laid| laid.thing);
    let fuses = things.filter(|it| matches!(it.effect, Effect::Blast { .. }));
    let fires =
        wildfire::next_to_catch(battle).into_iter().chain(battle.state.land.fires.keys().copied());
    fuses.map(|it| Thing::block(it.at)).chain(fires.map(Area::from)).collect()
}

impl Umpire<'_> {
    pub fn move_civilians(&mut self) {
        let perils = perils(self.battle);
        for who in self.battle.ids() {
            if self.battle.kind(who).role() == Role::Civilian && self.battle[who].is_active() {
                self.move_civilian(who, &perils);
                if self.judge() {
                    return;
                }
            }
        }
    }

    /// One with a goal makes for it, and shelters there. Any other follows a squad that has found
    /// it, or else runs from a threat, or else waits.
    fn move_civilian(&mut self, who: FigureId, perils: &[Area]) {
        let (battle, figure) = (&*self.battle, self.battle[who]);
        let shelter = battle.goal(who).map(|it| it.zone.area);
        let shelter =
            shelter.filter(|&zone| battle.ground(who).leads_to(figure.at, Goal::On(zone)));
        let escort = if shelter.is_some() { None } else { escort_of(battle, who) };
        let huddle = escort.and_then(|squad| head_of(battle, squad)).map(|it| it.grown(HUDDLE));
        let (goal, threat) = (shelter.or(huddle).map(Goal::On), threat_to(battle, who));
        let stance = match (escort, shelter, threat) {
            (Some(_), ..) => Stance::Approaching,
            (_, Some(zone), _) if zone.overlaps(figure.base()) => Stance::Hiding,
            (_, Some(_), _) | (.., Some(_)) => Stance::Fleeing,
            _ => Stance::Calm,
        };
        self.figure(who).mind.follows = escort;
        self.take_stance(who, stance);
        self.move_to_choice(who, movement::allowance(self.battle, who), |battle, reach| {
            let field = goal.map(|goal| battle.map().field(battle.footing(who), goal, figure.at));
            let rank = |&at: &Cell| {
                let base = figure.base_at(at);
                (
                    perils
                        .iter()
                        .chain(&threat.map(|it| it.grown(HUDDLE)))
                        .any(|it| it.overlaps(base)),
                    field.as_ref().map(|it| it.cost(at).unwrap_or(Cost(u16::MAX))),
                    Reverse(threat.map(|it| it.gap_squared(base))),
                    figure.at.least_cost_to(at),
                )
            };
            way_to_safety(battle, who, reach).or_else(|| reach.cells().min_by_key(rank))
        });
    }
}
