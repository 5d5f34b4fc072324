//! Which enemies matter to a group, and what it has left to do about them.

use super::Command;
use super::volley::only_annoys;
use crate::ai;
use crate::engine::grid::{Area, Cell, Inches};
use crate::engine::model::{FigureId, Objective, Order, Phase, Piece, Scenario, Spent, Stance};
use crate::engine::rules::{civilians, mortar};
use crate::engine::view::View;

/// Only this many of the nearest enemies are ranked.
const MOST_TARGETS: usize = 48;

/// A shot that needs more than this hits 3% of the time, and is not worth a reminder.
const HARDEST_WORTH_A_SHOT: u8 = 11;

/// Whether a figure means harm to its enemies.
pub fn is_threat(scenario: &Scenario, piece: &Piece) -> bool {
    civilians::is_menacing(scenario.kind(piece.kind), piece.stance)
}

/// Whether to offer a shot at an enemy unasked. A grazing mammoth is best left to the player.
pub fn is_quarry(view: View, id: FigureId) -> bool {
    is_threat(view.scenario(), &Piece::of(id, &view[id])) || is_wanted(view, id)
}

/// Whether an objective is to kill it.
pub(super) fn is_wanted(view: View, id: FigureId) -> bool {
    let is_named = |objective: &Objective| match objective {
        Objective::Destroy(named) => named.contains(&view[id].origin),
        _ => false,
    };
    view.objectives(view.side()).pursued().any(is_named)
}

/// The enemies of these figures, best target first: hunters before harmless beasts, those that
/// can be hurt before those that cannot, and then the nearest. A side with no squads, which must
/// close in to attack, goes first for what it has to kill. Sleepers come last.
pub fn targets(view: View, figures: &[FigureId]) -> Vec<FigureId> {
    let Some(spread) = figures.iter().map(|&id| view[id].base()).reduce(Area::joined) else {
        return Vec::new();
    };
    let mut targets: Vec<_> = view.enemies().map(|(id, _)| id).collect();
    targets.sort_by_key(|&id| view[id].base().gap_squared(spread));
    targets.truncate(MOST_TARGETS);
    targets.sort_by_cached_key(|&target| {
        let hurts = |&who: &FigureId| {
            view.aim(who, target, None).is_ok_and(|aim| !only_annoys(view, who, &aim, target))
        };
        let is_prey = !view.scenario().has_squads(view.side()) && is_wanted(view, target);
        let sleeps = view[target].stance == Stance::Asleep;
        (sleeps, !is_prey, !is_quarry(view, target), !figures.iter().any(hurts))
    });
    targets
}

/// The enemy on or next to a spot, round which a group that is sent there gathers.
pub fn enemy_beside(view: View, spot: Cell) -> Option<FigureId> {
    let enemies = view.near(spot.into(), Inches::CONTACT).filter(|(_, it)| view.is_enemy(it));
    enemies.min_by_key(|(_, it)| it.base().gap_squared(spot.into())).map(|(id, _)| id)
}

/// The friends that a shell would hit if it landed on this cell.
pub fn friends_in_blast(view: View, at: Cell) -> Vec<FigureId> {
    let touched = view.near(mortar::blast(at), Inches(0));
    touched.filter(|(_, it)| !view.is_enemy(it)).map(|(id, _)| id).collect()
}

/// What some figures can still do this phase.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Readiness {
    /// Most of those that ever move can.
    pub moves: bool,
    /// Someone has a target that matters.
    pub fires: bool,
    /// And a shot at it that is worth taking, and would spoil no lure.
    pub has_a_fair_shot: bool,
    pub has_acted: bool,
    /// It could use gear, or roar.
    pub has_a_trick: bool,
}

impl Readiness {
    /// LAWs and peaceful animals count only in an attack that the player has `chosen`.
    pub fn of(view: View, figures: &[FigureId], chosen: Option<Command>) -> Self {
        let figures = figures.iter().copied().filter(|&id| view.takes_orders(id).is_ok());
        if let Phase::Deployment(_) = view.phase() {
            return Self { moves: figures.count() > 0, ..Self::default() };
        }
        let unmoved = figures.clone().filter(|&id| view.may_move(id).is_ok()).count();
        let stays = |id: FigureId| view[id].has(Spent::Moved) || view[id].field.watch.is_some();
        let moved = figures.clone().filter(|&id| stays(id)).count();
        let has_a_task = |id: FigureId| view[id].squad.and_then(|squad| view.task(squad)).is_some();
        let chosen = chosen.filter(|attack| attack.check(view).is_ok()).and_then(Command::target);
        let mut shots = figures
            .clone()
            .flat_map(|who| {
                let chosen = chosen.filter(|&target| can_attack(view, who, target));
                chosen.into_iter().chain(in_reach(view, who)).map(move |target| (who, target))
            })
            .peekable();
        // A mortar has no hit number.
        let is_fair = |(who, target)| {
            view.aim(who, target, None).map_or(true, |aim| {
                aim.needs() <= HARDEST_WORTH_A_SHOT && !only_annoys(view, who, &aim, target)
            }) && !is_best_left_alone(view, target)
        };
        let has_a_trick = |who: FigureId| match view[who].squad {
            Some(squad) => view.gear(squad).any(|gear| view.may_use(who, gear).is_ok()),
            None => view.check(Order::Roar { who }).is_ok(),
        };
        Self {
            moves: unmoved > moved,
            fires: chosen.is_some() || shots.peek().is_some(),
            has_a_fair_shot: shots.any(is_fair),
            has_a_trick: view.enemies().next().is_some() && figures.clone().any(has_a_trick),
            has_acted: figures.clone().any(|id| !view[id].spent.is_empty() || has_a_task(id)),
        }
    }

    pub const fn is_any(self) -> bool {
        self.moves || self.fires || self.has_a_trick
    }

    /// It has a fair shot, or has done nothing. One that has fired and has only its move left is not.
    pub const fn is_yet_to_act(self) -> bool {
        self.has_a_fair_shot || self.moves && !self.has_acted
    }
}

/// Whether an attack would wake the enemy, or spoil a trick.
pub fn is_best_left_alone(view: View, id: FigureId) -> bool {
    view[id].stance == Stance::Asleep
        || ai::is_best_left_alone(view, id)
        || is_being_called(view, id)
}

/// Whether the creature is in earshot of a shout or a roar that the side has made in this turn.
fn is_being_called(view: View, id: FigureId) -> bool {
    view.kind(id).is_creature()
        && view.noises().any(|noise| {
            noise.turn == view.turn()
                && noise.maker.is_some_and(|maker| view[maker].side == view.side())
                && view[id].base().is_within(noise.range, noise.at.into())
        })
}

fn can_attack(view: View, who: FigureId, target: FigureId) -> bool {
    view.check(Order::Attack { who, target, with: None }).is_ok()
}

/// The first of these targets that matters, and that one of the figures could attack now.
pub fn first_in_reach(view: View, figures: &[FigureId], targets: &[FigureId]) -> Option<FigureId> {
    let reached: Vec<_> = figures.iter().flat_map(|&who| in_reach(view, who)).collect();
    targets.iter().copied().find(|it| reached.contains(it) && view[*it].stance != Stance::Asleep)
}

/// The enemies that matter and that it could attack now.
fn in_reach(view: View, who: FigureId) -> impl Iterator<Item = FigureId> {
    let attacks = view.kind(who).attacks.iter().filter(|attack| !attack.one_shot);
    let objectives = view.objectives(view.side());
    let hunts_all = objectives.binding().next().is_none()
        || objectives.pursued().any(|it| matches!(it, Objective::Trophies { .. }));
    let range = attacks.map(|attack| attack.delivery.longest_range()).max();
    let range = range.filter(|_| view.may_attack(who).is_ok()).into_iter();
    let near = range.flat_map(move |range| view.near(view[view.on_table(who)].base(), range));
    near.map(|(target, _)| target).filter(move |&target| {
        view.is_enemy(&view[target])
            && (hunts_all || is_quarry(view, target))
            && can_attack(view, who, target)
    })
}
