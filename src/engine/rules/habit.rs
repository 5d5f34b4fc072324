//! What a creature does between reactions, and the reactions that last one activation.

use super::charge::{attack_spot, can_get_at_anyone, envelops, goal_for, has_path_to};
use super::fieldcraft::senses;
use super::{Umpire, fog};
use crate::engine::dice::Seeded;
use crate::engine::grid::{Area, Cell, Cost, Goal, Inches, Map, Reach};
use crate::engine::model::{Battle, FigureId, Intent, Stance, Subclass};

/// A hunter that prefers the army takes an animal only if it is this many times nearer.
const ARMY_PREFERENCE: u32 = 3;
/// A grazer farther than this from its herd's leader goes back to it.
const HERD_SPREAD: Inches = Inches(6);
const DRIFT: Inches = Inches(3);

/// Whether `other` is a feeder on its own side that is at most one size larger.
fn is_game_for(battle: &Battle, who: FigureId, other: FigureId) -> bool {
    let (hunter, game) = (battle.kind(who), battle.kind(other));
    battle[other].side == battle[who].side
        && game.is_feeder()
        && game.size as u8 <= hunter.size as u8 + 1
        && !envelops(battle, who)
}

/// Keeps to its old quarry unless the new one is nearer by path, or it could pace between them.
pub(super) fn keep_or_change_quarry(
    battle: &Battle,
    who: FigureId,
    nearest: FigureId,
    still_suits: impl Fn(FigureId) -> bool,
) -> FigureId {
    let cost = |id| battle.path_cost(who, goal_for(battle, who, id)).unwrap_or(Cost(u16::MAX));
    let old = battle[who].mind.quarry.filter(|&old| old != nearest && still_suits(old));
    old.filter(|&old| cost(old) <= cost(nearest)).unwrap_or(nearest)
}

/// The nearest prey that a path leads to, found by scent.
fn prey_of(battle: &Battle, who: FigureId) -> Option<FigureId> {
    let figure = &battle[who];
    let enemy = battle.nearest(figure.base(), None, |id, other| {
        battle.is_live_enemy(figure, other)
            && !senses::is_hidden_from(battle, id, other.base(), who)
            && has_path_to(battle, who, id)
    });
    let preference = if battle.scenario.hunters_prefer_army { ARMY_PREFERENCE } else { 1 };
    let game_range = enemy.map(|enemy| Inches(battle.distance(who, enemy).0 / preference as u16));
    let game = battle.nearest(figure.base(), game_range, |id, _| {
        is_game_for(battle, who, id) && has_path_to(battle, who, id)
    });
    let nearest = game.or(enemy)?;
    // Once it is after an animal it keeps to animals, so that it cannot waver between the two.
    let still_suits = |old: FigureId| {
        battle[old].is_active()
            && (battle[old].side == figure.side || game.is_none())
            && has_path_to(battle, who, old)
    };
    Some(keep_or_change_quarry(battle, who, nearest, |old| {
        still_suits(old) && (battle[old].side != figure.side || is_game_for(battle, who, old))
    }))
}

/// Whether the enemy that it was after is still there, and it can get at nobody.
fn is_thwarted(battle: &Battle, who: FigureId) -> bool {
    let is_enemy =
        |id: FigureId| battle[id].is_in_play() && battle.are_enemies(&battle[who], &battle[id]);
    battle[who].mind.quarry.is_some_and(is_enemy) && !can_get_at_anyone(battle, who)
}

/// The free position nearest to `around` that a path leads to and that `suits`, of the
/// `candidates` in each of a few widening areas.
fn nearest_place<I: Iterator<Item = Cell>>(
    battle: &Battle,
    who: FigureId,
    around: Area,
    candidates: impl Fn(Area) -> I,
    suits: impl Fn(Cell) -> bool,
) -> Option<Cell> {
    let (figure, ground) = (&battle[who], battle.ground(who));
    [4, 12, 32, 96, 2 * Map::LONGEST_SIDE as u16].into_iter().find_map(|range| {
        let mut best = (Inches(range).squared_limit(), u32::MAX, None);
        for at in candidates(ground.positions_on(around.grown(range as i16))) {
            let base = figure.base_at(at);
            let rank = (base.gap_squared(around), base.gap_squared(figure.base()), Some(at));
            if rank < best
                && battle.has_room(who, at)
                && ground.connects(figure.at, at)
                && suits(at)
            {
                best = rank;
            }
        }
        best.2
    })
}

/// A position at least half as far on as it could get, and one that `conceals` if there is any.
fn creep(
    battle: &Battle,
    who: FigureId,
    reach: &Reach,
    goal: Goal,
    conceals: impl Fn(Cell) -> bool,
) -> Option<Cell> {
    let from = battle[who].at;
    let field = battle.map().field(battle.footing(who), goal, from);
    let (boldest, least) = reach.cheapest(&field, field.cost(from)?, |_| true)?;
    let halfway = field.cost(from)?.0.midpoint(least.0);
    Some(reach.cheapest(&field, Cost(halfway + 1), conceals).map_or(boldest, |(at, _)| at))
}

impl Umpire<'_> {
    pub fn follow_habit(&mut self, who: FigureId, all_hunt: bool) {
        if self.pursue_goal(who) {
            return;
        } else if is_thwarted(self.battle, who) {
            return self.wait_out_of_sight(who);
        }
        match self.battle.kind(who).subclass() {
            Some(Subclass::Stalker) => self.stalk(who),
            Some(Subclass::Ambusher | Subclass::Scavenger) if all_hunt => self.stalk(who),
            Some(Subclass::Ambusher) => self.lie_in_wait(who),
            Some(Subclass::Scavenger) => self.scavenge(who),
            Some(Subclass::Jumbo | Subclass::Grazer) | None => self.drift(who),
        }
    }

    /// A normal move towards the nearest place that no enemy sees, if there is one.
    pub fn wait_out_of_sight(&mut self, who: FigureId) {
        let (battle, figure) = (&*self.battle, &self.battle[who]);
        let enemies: Vec<_> =
            battle.active().filter(|(_, it)| battle.is_live_enemy(figure, it)).collect();
        let is_hidden = |at| {
            !enemies.iter().any(|(_, it)| fog::in_sight(battle, it.base(), figure.base_at(at)))
        };
        let place = (Some(figure.at).filter(|&at| is_hidden(at)))
            .or_else(|| nearest_place(battle, who, figure.base(), Area::cells, is_hidden));
        self.take_stance(who, if place.is_some() { Stance::Hiding } else { Stance::Halted });
        self.make_for(who, place);
    }

    fn stalk(&mut self, who: FigureId) {
        self.figure(who).mind.quarry = prey_of(self.battle, who);
        let Some(prey) = self.battle[who].mind.quarry else { return self.drift(who) };
        if self.battle[prey].side == self.battle[who].side && self.pounce(who, prey) {
            return;
        }
        self.take_stance(who, Stance::Calm);
        self.move_to_choice(who, self.battle.pace(who), |battle, reach| {
            let conceals = |at| {
                battle.ground(who).cover().contains(at)
                    || !fog::in_sight(battle, battle[prey].base(), battle[who].base_at(at))
            };
            attack_spot(battle, who, reach, prey)
                .or_else(|| creep(battle, who, reach, goal_for(battle, who, prey), conceals))
        });
        self.fight(who, Some(prey));
    }

    /// Charges an animal within its fast move, with no test. True if it did.
    pub fn pounce(&mut self, who: FigureId, prey: FigureId) -> bool {
        let in_range = self.battle.distance(who, prey) <= self.battle.fast_pace(who);
        if in_range {
            self.figure(who).mind.intent = Intent::charge(prey);
            self.charge(who, prey);
        }
        in_range
    }

    fn lie_in_wait(&mut self, who: FigureId) {
        let (battle, base) = (&*self.battle, self.battle[who].base());
        let passing = |id, _: &_| {
            is_game_for(battle, who, id)
                && fog::perceives(battle, base, id)
                && has_path_to(battle, who, id)
        };
        if let Some(game) = battle.nearest(base, Some(battle.fast_pace(who)), passing) {
            self.pounce(who, game);
            return;
        }
        self.take_stance(who, Stance::Calm);
        if !self.battle.is_in_cover(who) {
            // It holds to its first choice of prey, or the best cover could change at each step.
            let old = self.battle[who].mind.quarry.filter(|&old| self.battle[old].is_active());
            let prey = old.or_else(|| prey_of(self.battle, who));
            self.figure(who).mind.quarry = prey;
            self.make_for_cover(who, self.battle[prey.unwrap_or(who)].base());
        }
    }

    pub fn hide(&mut self, who: FigureId) {
        self.take_stance(who, Stance::Hiding);
        if !self.battle.is_in_cover(who) {
            self.make_for_cover(who, self.battle[who].base());
        }
    }

    fn make_for_cover(&mut self, who: FigureId, nearest_to: Area) {
        let cover = |area| self.battle.ground(who).cover().within(area);
        let place = nearest_place(self.battle, who, nearest_to, cover, |_| true);
        self.make_for(who, place);
    }

    fn make_for(&mut self, who: FigureId, place: Option<Cell>) {
        if let Some(place) = place {
            self.head_for(who, self.battle.pace(who), Goal::At(place));
        }
    }

    pub fn move_towards(&mut self, who: FigureId, target: Area) {
        self.take_stance(who, Stance::Approaching);
        self.move_to_choice(who, self.battle.pace(who), |battle, reach| {
            creep(battle, who, reach, Goal::beside(target), |at| {
                battle.ground(who).cover().contains(at)
            })
        });
    }

    /// Grazes: a herd wanders the way that its first member faces, with none of the game's dice.
    pub fn drift(&mut self, who: FigureId) {
        self.take_stance(who, Stance::Calm);
        let (battle, figure) = (&*self.battle, self.battle[who]);
        let herd = battle.herd(who);
        let leader = battle
            .active()
            .map(|(id, _)| id)
            .find(|&id| id == who || herd.is_some() && battle.herd(id) == herd)
            .unwrap_or(who);
        let pace = battle.pace(who);
        if battle.distance(who, leader) > HERD_SPREAD && has_path_to(battle, who, leader) {
            self.head_for(who, pace, Goal::beside(battle[leader].base().grown(2)));
            return;
        }
        let mut rng = Seeded::new(u64::from(battle.turn().0) << 32 | u64::from(leader.0));
        if rng.below(3) == 0 {
            return;
        }
        let heading =
            battle[leader].facing.turned(if leader == who { rng.below(3) as i8 - 1 } else { 0 });
        let moved = self.move_to_choice(who, pace.min(DRIFT), |battle, reach| {
            let ahead = heading
                .fan()
                .into_iter()
                .take(5)
                .flat_map(|way| [figure.at.step(way).step(way), figure.at.step(way)]);
            let keeps_inland = |&at: &Cell| {
                !battle.map().is_at_edge(figure.base_at(at))
                    || battle.map().is_at_edge(figure.base())
            };
            ahead.filter(keeps_inland).find(|&at| reach.contains(at))
        });
        if !moved {
            self.face(who, heading.turned(3));
        }
    }
}
