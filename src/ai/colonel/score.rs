//! How well a side stands at the end of a turn.
//!
//! The numbers were fitted to the results of battles between sergeants.

use crate::ai::arms::{Arms, AverageBlow, Defence, chance, stride};
use crate::ai::sergeant::points;
use crate::ai::tricks::is_only_scenery;
use crate::engine::dice::Pool;
use crate::engine::grid::Goal;
use crate::engine::model::{
    Attribute, Band, Battle, Figure, FigureId, Objective, Purpose, Scenario, SideId, SquadId,
    Stage, Status, Step,
};
use crate::engine::rules::{morale, victory};

/// Weighs up battles for one side.
pub struct Judge {
    side: SideId,
    /// The enemy's creatures were seen to act on instinct.
    pub against_instinct: bool,
    arms: Vec<Arms>,
}

impl Judge {
    pub fn new(scenario: &Scenario, side: SideId, against_instinct: bool) -> Self {
        Self { side, against_instinct, arms: scenario.kinds.iter().map(Arms::of).collect() }
    }

    /// How well the side stands, from 0 for a rout to 1 for a clean win.
    pub fn score(&self, battle: &Battle) -> f32 {
        /// So that of two wins, the cheaper is preferred.
        const MARGIN: f32 = 0.3;
        let (mut own, mut theirs, mut lead) = (f32::EPSILON, f32::EPSILON, 0.0);
        let is_ours = |side| battle.scenario().are_friends(self.side, side);
        let counts = |&side: &SideId| is_ours(side) || !is_only_scenery(battle.scenario(), side);
        for side in battle.scenario().side_ids().filter(counts) {
            let (sum, sign) = if is_ours(side) { (&mut own, 1.0) } else { (&mut theirs, -1.0) };
            *sum += army(battle, side) + self.creatures(battle, side);
            lead += sign * headway(battle, side) / battle.scenario().alliance(side).count() as f32;
        }
        let balance = own / (own + theirs);
        let result = match battle.outcome().map(|outcome| outcome.winner) {
            Some(Some(winner)) => f32::from(u8::from(is_ours(winner))),
            Some(None) => 0.3,
            None => {
                let cubed = |share: f32| share * share * share;
                let share = (balance + lead / 2.0).clamp(0.0, 1.0);
                let (strong, weak) = (cubed(share), cubed(1.0 - share));
                strong / (strong + weak)
            }
        };
        (1.0 - MARGIN) * result + MARGIN * balance
    }

    fn creatures(&self, battle: &Battle, side: SideId) -> f32 {
        const ON_INSTINCT: f32 = 0.6;
        let is_counted = |it: &Figure| it.side == side && it.squad.is_none() && !it.is_lost();
        let creatures = battle.figures().filter(|(_, it)| is_counted(it) && has_come(battle, it));
        let sum: f32 = creatures.map(|(id, _)| self.creature(battle, id)).sum();
        if self.against_instinct && side != self.side { ON_INSTINCT * sum } else { sum }
    }

    /// A creature's strength in points. By Lanchester's square law, it is the root of how fast it
    /// kills times how long it lasts.
    fn creature(&self, battle: &Battle, id: FigureId) -> f32 {
        const POINTS: f32 = 0.93;
        const TRAMPLES: f32 = 1.55;
        const SPITS: f32 = 1.5;
        const ABOUT_TO_STRIKE: f32 = 1.4;
        let (figure, arms) = (&battle[id], &self.arms[battle[id].kind.index()]);
        if !battle.kind(id).fights() {
            return points(battle.kind(id)) * health(figure);
        }
        let defence = Defence::of(figure, battle.kind(id), false);
        let shots_to_kill = |band: Band| {
            let hit = chance(band.number().saturating_add(figure.dv));
            1.0 / (hit * defence.share(AverageBlow::plain(Pool::d6(1)), band)).max(0.002)
        };
        let toughness = shots_to_kill(Band::Short) * shots_to_kill(Band::PointBlank).sqrt();
        let mut strength =
            POINTS * (arms.threat.max(0.1) * f32::from(arms.pace.max(6)) * toughness).sqrt();
        let is_in_reach = |(_, other): (FigureId, &Figure)| {
            battle.are_enemies(figure, other)
                && stride(other.base(), figure.base()) <= arms.lunge + 3
        };
        for (holds, factor) in [
            (arms.tramples, TRAMPLES),
            (arms.rings.iter().any(|ring| ring.range.0 > 1), SPITS),
            (figure.is_active() && battle.active().any(is_in_reach), ABOUT_TO_STRIKE),
        ] {
            strength *= if holds { factor } else { 1.0 };
        }
        strength
    }
}

/// Whether it is anything but a figure that an event may yet spawn.
fn has_come(battle: &Battle, figure: &Figure) -> bool {
    figure.status != Status::Waiting || !battle.scenario().muster(figure.origin).in_reserve
}

/// An army's strength in points, less as it nears the losses at which it is beaten.
fn army(battle: &Battle, side: SideId) -> f32 {
    let (mut strength, mut units) = (0.0, 0.5);
    for squad in battle.scenario().squads_of(side) {
        let nerve = nerve(battle, squad);
        for id in battle
            .members(squad)
            .filter(|&id| !battle[id].is_lost() && has_come(battle, &battle[id]))
        {
            strength += nerve * unit(battle, id);
            units += 1.0;
        }
    }
    let losses = victory::losses(battle, side);
    let expendable = losses.needed.saturating_sub(losses.done) as f32 / units;
    strength * (expendable * expendable.sqrt()).sqrt()
}

/// A unit's strength in points: more if it leads itself, and less for a carrier or mortar.
fn unit(battle: &Battle, id: FigureId) -> f32 {
    let kind = battle.kind(id);
    let weight = match kind {
        _ if kind.has(Attribute::OwnLeader) => 2.0,
        _ if kind.is_vehicle() || kind.shell().is_some() => 0.6,
        _ => 1.0,
    };
    weight * points(kind) * health(&battle[id]).sqrt()
}

fn health(figure: &Figure) -> f32 {
    figure.body.map_or(1.0, |body| f32::from(body.hp.0) / f32::from(body.full_hp.0))
}

/// The share of its strength that a squad can be counted on for.
fn nerve(battle: &Battle, squad: SquadId) -> f32 {
    let steadiness = match morale::losses_to_half(battle, squad) {
        0 if battle[squad].panicking => 0.03,
        0 => 0.16,
        losses_to_half => 1.0 - 0.55 / losses_to_half as f32,
    };
    steadiness
        * match (morale::has_leader(battle, squad), battle[squad].panicking) {
            (true, false) => 1.0,
            (false, false) => 0.85,
            (true, true) => 0.6,
            (false, true) => 0.01,
        }
}

/// How near the side is to the best of its ways to win, from 0 to 1, less the harm done to its charges.
fn headway(battle: &Battle, side: SideId) -> f32 {
    /// More than any step is worth while it is still to do.
    const DONE: f32 = 0.9;
    let span = f32::from(2 * (battle.map().width() + battle.map().height()));
    let nearness = |id, zone| {
        battle.path_cost(id, Goal::On(zone)).map_or(0.0, |cost| 1.0 - f32::from(cost.0) / span)
    };
    let own = || battle.figures().filter(|(_, it)| battle.scenario().are_friends(side, it.side));
    let mean_health = |figures: &[FigureId]| {
        let left = |&id: &FigureId| if battle[id].is_lost() { 0.0 } else { health(&battle[id]) };
        figures.iter().map(left).sum::<f32>() / figures.len().max(1) as f32
    };
    let headway = |objective: &Objective| {
        let progress = victory::progress(battle, side, objective);
        let share = progress.done as f32 / progress.needed.max(1) as f32;
        match objective {
            Objective::Destroy(figures) => 0.5 * (1.0 - mean_health(figures)),
            Objective::Hold { zone, .. } => {
                let holders = own().filter(|&(id, it)| it.is_active() && battle.kind(id).fights());
                let nearest = holders.map(|(id, _)| nearness(id, zone.area)).fold(0.0, f32::max);
                0.5 * share + 0.3 * nearest
            }
            Objective::Reach { zone, figures, count, .. } => {
                let runners = own().filter(|(id, _)| figures.is_empty() || figures.contains(id));
                let mut journeys: Vec<_> = runners
                    .map(|(id, runner)| match runner.status {
                        _ if runner.is_lost() => 0.0,
                        Status::Gone => 1.1,
                        _ => nearness(id, zone.area),
                    })
                    .collect();
                journeys.sort_by(|one, other| other.total_cmp(one));
                let counted = journeys.iter().take(usize::from(*count) + 1);
                0.6 * counted.sum::<f32>() / f32::from(count + 1)
            }
            Objective::Trophies { points: Some(_) } => 0.6 * share,
            Objective::Trophies { points: None } => {
                let game = battle.scenario().figures.iter().filter(|it| it.squad.is_none());
                let all: f32 = game.map(|it| points(battle.scenario().kind(it.kind))).sum();
                progress.done as f32 / all.max(1.0)
            }
            Objective::Protect(figures) => 0.5 * (1.0 - mean_health(figures)),
            Objective::HoldOut => 0.0,
        }
    };
    let objectives = battle.objectives(side);
    let of_step = |step: Step| match step.stage {
        Stage::Open => headway(step.objective),
        Stage::Done => DONE,
        _ => 0.0,
    };
    let firsts = objectives.steps().filter(|it| it.way == it.place && it.purpose != Purpose::Medal);
    let ways = firsts.map(|first| objectives.way(first.way));
    let of_ways = ways.map(|way| way.clone().map(of_step).sum::<f32>() / way.count().max(1) as f32);
    let charges = objectives.pursued().filter(|it| matches!(it, Objective::Protect(_)));
    of_ways.fold(0.0, f32::max) - charges.fold(0.0, |harm, charge| harm + headway(charge))
}
