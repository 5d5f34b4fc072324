//! A move, played step by step.
//!
//! Every move goes through [`Umpire::travel`]: ordered or on instinct, in panic, to ram or to board.
//! To make something happen on the way, say in [`first_encounter`] which step sets it off, and play
//! it in [`Umpire::encounter`].

use super::fieldcraft::lures::{self, Lure};
use super::fieldcraft::{gear, stampede, watch, wildfire};
use super::{Umpire, ground};
use crate::engine::dice::Audience;
use crate::engine::grid::{Area, Inches, Mobility, Path};
use crate::engine::model::{Battle, Event, FigureId, Gait, Spent};

/// Something that stops a move, for a moment or for good.
#[derive(Clone, Copy, PartialEq)]
enum Interruption {
    /// An enemy that the side had not seen stands in the way. The step is not taken.
    Blocked,
    /// After the step there is a trap, a fire, a watcher or a lure to be met.
    Fieldcraft,
    /// The step would take a creature too near a fire that it has not tested for, as it may past
    /// others of its pack. The step is not taken.
    Fire(Lure),
    /// The step would take a huge creature into a fence or a building, which falls as it goes on.
    Wall,
}

/// The first thing that the path would set off, and the steps before the one that does it.
#[inline]
fn interruption(
    battle: &Battle,
    who: FigureId,
    path: &Path,
    gait: Gait,
) -> Option<(usize, Interruption)> {
    let (figure, kind) = (&battle[who], battle.kind(who));
    let blocked = path.cells().position(|to| {
        battle.board.any_on(figure.base_at(to), |id| battle.are_enemies(figure, &battle[id]))
            && kind.trample().is_none()
            && gait != Gait::Stampede
            && (kind.mobility() != Mobility::Flying || to == path.end())
    });
    let blocked = blocked.map(|steps| (steps, Interruption::Blocked));
    let wall = ground::steps_before_a_wall(battle, who, path)
        .filter(|&steps| last_stop(battle, who, path, steps) > 0)
        .map(|steps| (steps, Interruption::Wall));
    let blocked = [blocked, wall].into_iter().flatten().min_by_key(|&(steps, _)| steps);
    if !battle.scenario.has_fieldcraft() {
        return blocked;
    }
    let minds_fire = takes_tests(battle, who, gait) && lures::any_lures(battle);
    let fire = path.cells().enumerate().filter(|_| minds_fire).find_map(|(steps, at)| {
        Some((steps, Interruption::Fire(lures::fire_too_near(battle, who, figure.base_at(at))?)))
    });
    let met = first_encounter(battle, who, path, gait).map(|it| (it, Interruption::Fieldcraft));
    [blocked, fire, met].into_iter().flatten().min_by_key(|&(steps, _)| steps)
}

/// The steps before the first that meets something of fieldcraft's, where the mover can stop.
fn first_encounter(battle: &Battle, who: FigureId, path: &Path, gait: Gait) -> Option<usize> {
    let (figure, watchers) = (&battle[who], watch::watchers_of(battle, who));
    if watchers.is_empty() && !lures::any_lures(battle) {
        return None;
    }
    path.cells().position(|at| {
        let base = figure.base_at(at);
        let is_on_a_trap = gear::trap_under(battle, who, base).is_some();
        let is_met = is_on_a_trap
            || enters_fire(battle, who, figure.base(), base)
            || watchers.iter().any(|&(id, way)| watch::covers(battle, id, way, base))
            || takes_tests(battle, who, gait) && lures::first_lure(battle, who, base).is_some();
        is_met && battle.has_room(who, at) || is_on_a_trap && can_stamp_down(battle, who, base)
    })
}

/// Whether it is a trampler, and only enemies that it can push aside stand on `base`.
fn can_stamp_down(battle: &Battle, who: FigureId, base: Area) -> bool {
    let gives_way =
        |id| battle.is_live_enemy(&battle[who], &battle[id]) && !battle.kind(id).is_structure();
    battle.kind(who).trample().is_some()
        && !battle.board.any_on(base, |id| id != who && !gives_way(id))
}

fn enters_fire(battle: &Battle, who: FigureId, from: Area, to: Area) -> bool {
    wildfire::is_alight(battle, to)
        && !wildfire::is_alight(battle, from)
        && battle.kind(who).mobility() != Mobility::Flying
}

/// Whether it is a creature that is going where it chooses.
fn takes_tests(battle: &Battle, who: FigureId, gait: Gait) -> bool {
    gait != Gait::Forced && battle.kind(who).is_creature()
}

/// The most steps of a path, up to `steps`, after which the figure stands where nobody else does.
pub(super) fn last_stop(battle: &Battle, who: FigureId, path: &Path, steps: usize) -> usize {
    let stops = (1..).zip(path.cells().take(steps)).filter(|&(_, at)| battle.has_room(who, at));
    stops.last().map_or(0, |(steps, _)| steps)
}

impl Umpire<'_> {
    /// Moves a figure along a path. True if it got to the end and is still on the table.
    pub fn travel(&mut self, who: FigureId, path: Path, gait: Gait) -> bool {
        let from = self.battle[who].base();
        match interruption(self.battle, who, &path, gait) {
            None => self.advance(who, path, gait),
            Some((steps, Interruption::Blocked)) => {
                let (leg, _) = path.split(last_stop(self.battle, who, &path, steps));
                self.advance(who, leg, gait);
                self.figure(who).spent |= Spent::Moved;
                let audience = Audience::UMPIRE | self.battle[who].side.into();
                self.log.record(audience, Event::Blundered { who });
                false
            }
            Some((steps, Interruption::Fire(fire))) => {
                let (leg, rest) = path.split(last_stop(self.battle, who, &path, steps));
                self.advance(who, leg, gait)
                    && self.goes_on(who, Some(fire))
                    && self.travel(who, rest, gait)
            }
            Some((steps, Interruption::Wall)) => {
                let (leg, rest) = path.split(last_stop(self.battle, who, &path, steps));
                self.advance(who, leg, gait) && self.travel(who, rest, gait)
            }
            Some((steps, Interruption::Fieldcraft)) => {
                let (leg, rest) = path.split(steps + 1);
                self.advance(who, leg, gait)
                    && self.encounter(who, from, gait)
                    && self.travel(who, rest, gait)
            }
        }
    }

    /// Plays all that a mover has met where it now stands. True if it can go on.
    fn encounter(&mut self, who: FigureId, from: Area, gait: Gait) -> bool {
        self.spring_trap(who);
        if enters_fire(self.battle, who, from, self.battle[who].base()) {
            self.burn(who);
        }
        self.fire_from_watch(who);
        let can_go_on = self.battle[who].is_active() && !self.battle.is_snared(who);
        can_go_on && (!takes_tests(self.battle, who, gait) || self.goes_on(who, None))
    }

    /// Takes a moving creature's tests. False if they turn it.
    fn goes_on(&mut self, who: FigureId, ahead: Option<Lure>) -> bool {
        let is_turned = self.take_tests_on_the_way(who, ahead);
        self.is_diverted |= is_turned;
        !is_turned
    }

    /// Takes a run of steps that nothing interrupts, which the log gives as one move. True if the
    /// figure is still on the table.
    fn advance(&mut self, who: FigureId, leg: Path, gait: Gait) -> bool {
        if let Some(heading) = leg.heading() {
            self.break_through(who, &leg);
            let underfoot = self.clear_the_way(who, &leg);
            let overrun =
                (gait == Gait::Stampede).then(|| stampede::in_the_way(self.battle, who, &leg));
            let keeps_count =
                self.battle.scenario.has_fieldcraft() && takes_tests(self.battle, who, gait);
            let figure = self.figure(who);
            figure.facing = heading;
            figure.spent |= Spent::Moved;
            if keeps_count {
                let cost = leg.start().least_cost_to(leg.end());
                figure.field.moved = Inches(figure.field.moved.0.saturating_add(cost.0 / 2));
            }
            self.end_watch(who);
            self.set_down(who, leg.end());
            self.report_move(who, leg, gait);
            self.note_passage(who, leg);
            self.trample(who, &underfoot);
            overrun.inspect(|victims| self.run_down(who, victims));
            self.note_arrival(who);
        }
        self.battle[who].is_active()
    }
}
