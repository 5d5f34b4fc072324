//! How well a side stands at the end of a play-out.

use crate::ai::arms::stride;
use crate::ai::sergeant::points;
use crate::model::{Battle, Figure, FigureId, Objective, SideId, SquadId, Status};
use crate::rules::{morale, victory};

/// From 0 for a rout to 1 for a clean win.
pub fn score(battle: &Battle, side: SideId, against_instinct: bool) -> f32 {
    /// Points are for creatures on instinct. This is what a commander makes of them.
    const COMMANDED: f32 = 1.6;
    /// So that of two wins, the cheaper is preferred.
    const MARGIN: f32 = 0.3;
    let (mut own, mut theirs) = (f32::EPSILON, f32::EPSILON);
    let nerves: Vec<_> =
        SquadId::first(battle.scenario().squads.len()).map(|squad| nerve(battle, squad)).collect();
    for (id, figure) in battle.figures() {
        let nerve = match figure.squad {
            Some(squad) => nerves[squad.index()],
            None if against_instinct && figure.side != side => 1.0,
            None => COMMANDED,
        };
        *(if figure.side == side { &mut own } else { &mut theirs }) += nerve * strength(battle, id);
    }
    let balance = own / (own + theirs);
    let result = match battle.outcome().map(|outcome| outcome.winner) {
        Some(Some(winner)) => f32::from(u8::from(winner == side)),
        Some(None) => 0.3,
        None => {
            let lead =
                |other: SideId| if other == side { 1.0 } else { -1.0 } * headway(battle, other);
            let lead: f32 = battle.scenario().side_ids().map(lead).sum();
            let share = (balance + lead / 2.0).clamp(0.0, 1.0);
            let (strong, weak) = (share * share, (1.0 - share) * (1.0 - share));
            strong / (strong + weak)
        }
    };
    (1.0 - MARGIN) * result + MARGIN * balance
}

/// A wounded creature bites as hard as ever, but not for as long.
fn strength(battle: &Battle, id: FigureId) -> f32 {
    let figure = &battle[id];
    if figure.is_lost() {
        return 0.0;
    }
    let start = battle.scenario().muster(figure.origin);
    let pieces = if figure.squad.is_none() && battle.kind(id).shrinks_below.is_some() {
        let whole = start.hp.or(battle.kind(id).hit_points.map(|span| span.1));
        whole.zip(figure.body).map(|(whole, body)| f32::from(body.full_hp.0) / f32::from(whole.0))
    } else {
        None
    };
    points(battle.kind(id)) * (health(figure) * pieces.unwrap_or(1.0)).sqrt()
}

fn health(figure: &Figure) -> f32 {
    figure.body.map_or(1.0, |body| f32::from(body.hp.0) / f32::from(body.full_hp.0))
}

/// The share of its strength that a squad can be counted on for.
fn nerve(battle: &Battle, squad: SquadId) -> f32 {
    let is_led = morale::has_leader(battle, squad);
    match (morale::has_lost_half(battle, squad), battle[squad].panicking) {
        (_, true) if !is_led => 0.05,
        (true, true) => 0.15,
        (true, false) => 0.3,
        (false, true) => 0.55,
        (false, false) if is_led => 1.0,
        (false, false) => 0.8,
    }
}

/// How near the side is to the best of its tasks, from 0 to 1, less the harm done to its charges.
fn headway(battle: &Battle, side: SideId) -> f32 {
    let span = f32::from(2 * (battle.map().width() + battle.map().height()));
    let nearness = |figure: &Figure, zone| 1.0 - f32::from(stride(figure.base(), zone)) / span;
    let own = || battle.figures().filter(|(_, figure)| figure.side == side);
    let mean_health = |figures: &[FigureId]| {
        let left = |&id: &FigureId| if battle[id].is_lost() { 0.0 } else { health(&battle[id]) };
        figures.iter().map(left).sum::<f32>() / figures.len().max(1) as f32
    };
    let (mut best, mut harm) = (0.0_f32, 0.0);
    for objective in &battle.scenario().side(side).objectives {
        let progress = victory::progress(battle, side, objective);
        let share = progress.done as f32 / progress.needed.max(1) as f32;
        best = best.max(match objective {
            Objective::Destroy(figures) => 0.5 * (1.0 - mean_health(figures)),
            Objective::Hold { zone, .. } => {
                let holders = own().filter(|(_, figure)| figure.is_active());
                let nearest = holders.map(|(_, it)| nearness(it, zone.area)).fold(0.0, f32::max);
                0.5 * share + 0.3 * nearest
            }
            Objective::Reach { zone, figures, count } => {
                let runners = own().filter(|(id, _)| figures.is_empty() || figures.contains(id));
                let mut journeys: Vec<_> = runners
                    .map(|(_, runner)| match runner.status {
                        _ if runner.is_lost() => 0.0,
                        Status::Gone => 1.1,
                        _ => nearness(runner, zone.area),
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
            Objective::Protect(figures) => {
                harm += 0.5 * (1.0 - mean_health(figures));
                0.0
            }
            Objective::HoldOut => 0.0,
        });
    }
    best - harm
}
