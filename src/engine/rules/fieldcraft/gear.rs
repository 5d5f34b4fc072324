//! Gear: throwing or laying it, and what traps, flares and dynamite then do.

use super::is_free_for;
use super::senses::is_lit;
use crate::engine::dice::Audience;
use crate::engine::grid::{Area, Cell, Going, Mobility, Terrain};
use crate::engine::model::{
    Battle, Effect, Event, FigureId, GearId, Hazard, Laid, Noise, Phase, Refusal, Spent, SquadId,
    Task, Thing, Turn,
};
use crate::engine::rules::Umpire;

/// The pieces of gear that the squad still has.
pub fn carried(battle: &Battle, squad: SquadId) -> impl Iterator<Item = GearId> + Clone {
    battle.state.land.kit.iter().filter(move |entry| entry.0 == squad).map(|&(_, gear)| gear)
}

/// Whether the figure could use the gear now, wherever it was to land.
pub fn may_use(battle: &Battle, who: FigureId, gear: GearId) -> Result<(), Refusal> {
    let figure = &battle[who];
    let squad = figure.squad.ok_or(Refusal::NotAUnit)?;
    if !carried(battle, squad).any(|it| it == gear) {
        Err(Refusal::NoGear)
    } else if let Some(vehicle) = figure.carrier() {
        Err(Refusal::Aboard(vehicle))
    } else if matches!(battle.phase(), Phase::Deployment(_)) {
        battle.scenario.gear(gear).is_secret().then_some(()).ok_or(Refusal::Deploying)
    } else if figure.has(Spent::Climbed) {
        Err(Refusal::Climbed)
    } else {
        is_free_for(battle, who, Task::UsingGear)?;
        (!figure.has(Spent::Attacked)).then_some(()).ok_or(Refusal::AlreadyAttacked)
    }
}

/// Whether the gear could get from a figure on `from` to the cell. It is lobbed over all but rock and buildings.
pub fn carries_to(battle: &Battle, gear: GearId, from: Area, at: Cell) -> Result<(), Refusal> {
    let (map, gear) = (battle.map(), battle.scenario.gear(gear));
    let (range, longest) = (from.distance(at.into()), gear.range);
    let is_in_the_way = |cell: Cell| cell != at && map.terrain(cell).is_solid();
    let blasts = gear.effects.iter().all(|effect| matches!(effect, Effect::Blast { .. }));
    match map.terrain(at) {
        _ if !map.contains(at) => Err(Refusal::OffTheMap(at)),
        ground if ground.going(Mobility::Army) == Going::Impassable && !blasts => {
            Err(Refusal::Impassable(ground))
        }
        _ if matches!(battle.phase(), Phase::Deployment(_)) => Ok(()),
        _ if range > longest => Err(Refusal::OutOfRange { range, longest }),
        _ if from.nearest(at).line_to(at).any(is_in_the_way) => Err(Refusal::NoLineOfSight),
        _ => Ok(()),
    }
}

pub fn check(battle: &Battle, who: FigureId, gear: GearId, at: Cell) -> Result<(), Refusal> {
    may_use(battle, who, gear)?;
    if let Phase::Deployment(side) = battle.phase()
        && !battle.scenario.side(side).deployment.is_some_and(|zone| zone.contains(at))
    {
        return Err(Refusal::OutsideDeployment);
    }
    carries_to(battle, gear, battle[who].base(), at)
}

/// The place in the land's things of an enemy's trap that the figure would spring on `base`.
pub(in crate::engine::rules) fn trap_under(
    battle: &Battle,
    who: FigureId,
    base: Area,
) -> Option<usize> {
    battle.state.land.things.iter().position(|Laid { thing, .. }| {
        matches!(thing.effect, Effect::Snare { .. })
            && Thing::block(thing.at).overlaps(base)
            && thing.side().is_none_or(|side| !battle.scenario.are_friends(side, battle[who].side))
            && battle.kind(who).mobility() != Mobility::Flying
    })
}

impl Umpire<'_> {
    pub(in crate::engine::rules) fn use_gear(&mut self, who: FigureId, id: GearId, at: Cell) {
        let (figure, gear) = (self.battle[who], self.battle.scenario.gear(id).clone());
        let kit = &mut self.battle.state.land.kit;
        if let Some(place) = kit.iter().position(|it| Some(it.0) == figure.squad && it.1 == id) {
            kit.remove(place);
        }
        if !matches!(self.battle.phase(), Phase::Deployment(_)) {
            self.take_task(who, Task::UsingGear);
        }
        let own = self.battle.scenario.confidants(figure.side);
        let audience = if gear.is_secret() { own } else { self.battle.audience(who) };
        self.log.record(audience, Event::Used { who, gear: id, at });
        for effect in gear.effects {
            self.lay(Thing { at, effect, gear: Some((id, figure.side)) }, Some(who));
        }
    }

    pub(super) fn lay(&mut self, thing: Thing, by: Option<FigureId>) {
        let turns_left = match thing.effect {
            Effect::Meat { turns } | Effect::Flame { turns, .. } => turns,
            Effect::Snare { .. } | Effect::Blast { .. } => 1,
        };
        self.battle.state.land.things.push(Laid { thing, by, turns_left });
        self.log.record(thing.audience(&self.battle.scenario), Event::Laid(thing));
        if let Effect::Flame { .. } = thing.effect {
            self.ignite(Thing::block(thing.at).cells().collect());
            // Smoke can hide only those who are seen, and the light show only those who are in it.
            for id in self.battle.ids() {
                let figure = &self.battle[id];
                if figure.seen_by != self.battle.scenario.friends(figure.side)
                    || is_lit(self.battle, figure.base())
                {
                    self.look_for(id);
                }
            }
        }
    }

    /// Takes the things that `is_done` picks off the table.
    pub(super) fn clear_things(&mut self, is_done: impl Fn(&Laid) -> bool) -> Vec<Laid> {
        let done: Vec<_> = self.battle.state.land.things.extract_if(.., |it| is_done(it)).collect();
        done.iter().for_each(|it| {
            self.log.record(it.thing.audience(&self.battle.scenario), Event::Cleared(it.thing))
        });
        done
    }

    pub(in crate::engine::rules) fn spring_trap(&mut self, who: FigureId) {
        let Some(place) = trap_under(self.battle, who, self.battle[who].base()) else { return };
        let Laid { thing, by, .. } = self.battle.state.land.things.remove(place);
        self.log.record(thing.audience(&self.battle.scenario), Event::Cleared(thing));
        self.figure(who).field.snared_until = Turn(self.battle.turn().0 + 1);
        if let Effect::Snare { damage } = thing.effect {
            self.catch(who, Hazard::Trap, damage, by);
        }
    }

    /// Sets off each fuse, and takes a turn from each flare.
    pub(super) fn burn_down_gear(&mut self) {
        for Laid { thing, by, .. } in
            self.clear_things(|it| matches!(it.thing.effect, Effect::Blast { .. }))
        {
            self.explode(thing, by);
        }
        let is_flame = |it: &Laid| matches!(it.thing.effect, Effect::Flame { .. });
        for flame in self.battle.state.land.things.iter_mut().filter(|it| is_flame(it)) {
            flame.turns_left = flame.turns_left.saturating_sub(1);
        }
    }

    /// At the turn's end, so that a flare's light serves the squads in its last turn too.
    pub(super) fn clear_spent_flares(&mut self) -> bool {
        let is_out =
            |it: &Laid| matches!(it.thing.effect, Effect::Flame { .. }) && it.turns_left == 0;
        !self.clear_things(is_out).is_empty()
    }

    fn explode(&mut self, Thing { at, effect, .. }: Thing, by: Option<FigureId>) {
        let Effect::Blast { damage, noise } = effect else { return };
        let (block, turn) = (Thing::block(at), self.battle.turn());
        self.log.record(Audience::ALL, Event::Exploded { at });
        self.battle.state.land.noises.push(Noise { at, range: noise, maker: None, turn });
        for who in self.battle.figures_on(block) {
            self.catch(who, Hazard::Blast, damage, by);
        }
        self.clear_things(|it| {
            matches!(it.thing.effect, Effect::Meat { .. }) && block.contains(it.thing.at)
        });
        self.knock_down(block.cells(), |ground| match ground {
            Terrain::Rock => Some(Terrain::Ruins),
            other => other.broken(),
        });
    }
}
