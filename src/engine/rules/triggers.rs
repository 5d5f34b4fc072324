//! When a scenario's events fire. What they then do is in `actions`.
//!
//! Each trigger counts something on the table: turns begun, figures in a zone, deaths. The counts
//! are taken whenever victory is about to be judged, and a trigger is set off as its count rises.

use std::sync::Arc;

use super::{Umpire, victory};
use crate::engine::dice::Audience;
use crate::engine::grid::{Area, Path};
use crate::engine::model::{
    Action, Battle, Condition, Ending, Event, Figure, FigureId, Phase, Script, SideId, Stage,
    Stance, Status, Trigger, TriggerId, TriggerState, Turn, When,
};

/// A run of steps that a figure has taken since the triggers were last looked at.
pub(super) type Passage = (FigureId, Path);

/// These figures and their pieces.
fn pieces<'b>(
    battle: &'b Battle,
    figures: &'b [FigureId],
) -> impl Iterator<Item = (FigureId, &'b Figure)> {
    let later = battle.figures().skip(battle.scenario.figures.len());
    let split = later.filter(|(_, it)| it.squad.is_none() && figures.contains(&it.origin));
    figures.iter().map(|&id| (id, &battle[id])).chain(split)
}

/// How many of these figures are in the area, or have just passed through it.
fn inside(battle: &Battle, figures: &[FigureId], area: Area, passages: &[Passage]) -> usize {
    let is_inside = |&(id, figure): &(FigureId, &Figure)| {
        let mover = battle.on_table(id);
        let crosses = |path: &Path| path.cells().any(|at| battle[mover].base_at(at).overlaps(area));
        figure.is_in_play() && battle[mover].base().overlaps(area)
            || passages.iter().any(|(who, path)| (*who == id || *who == mover) && crosses(path))
    };
    pieces(battle, figures).filter(is_inside).count()
}

/// How many of a trigger's turns have begun by this one.
fn turns_begun(first: Turn, every: u16, now: Turn) -> u16 {
    now.0.checked_sub(first.0).map_or(0, |since| 1 + since / every)
}

/// How many times the thing has happened, as the table stands.
fn tally(battle: &Battle, when: &When, passages: &[Passage]) -> u16 {
    let from = |count: u16, all: usize| (all + 1).saturating_sub(count.max(1).into());
    let tally = match when {
        When::Turn { first, every } => turns_begun(*first, *every, battle.turn()).into(),
        // Or a figure could be set down all over its zone, to see what happens.
        When::Enters { .. } | When::Sees { .. }
            if matches!(battle.phase(), Phase::Deployment(_)) =>
        {
            0
        }
        When::Enters { figures, zone, count } => {
            from(*count, inside(battle, figures, zone.area, passages))
        }
        When::Dies { figures, count } => {
            from(*count, figures.iter().filter(|&&id| victory::is_destroyed(battle, id)).count())
        }
        When::Hurt { figures, percent } => {
            let come =
                figures.iter().map(|&id| &battle[id]).filter(|it| it.status != Status::Waiting);
            let bodies = come.filter_map(|figure| figure.body);
            let share = |hp: u16, percent: u8| u32::from(hp) * u32::from(percent);
            bodies.filter(|it| share(it.hp.0, 100) <= share(it.full_hp.0, *percent)).count()
        }
        When::Sees { figures, side } => pieces(battle, figures)
            .filter(|(_, figure)| figure.is_in_play() && figure.is_seen_by(*side))
            .count(),
        When::Wakes { figures } => {
            figures.iter().filter(|&&id| battle[id].stance != Stance::Asleep).count()
        }
        When::Flag { flag, turns } => {
            let set = battle.state.script.flags.get(flag);
            set.is_some_and(|set| set.0.saturating_add(*turns) <= battle.turn().0).into()
        }
        When::Achieves { side, places } => {
            let steps = places.iter().filter_map(|&place| battle.objectives(*side).step(place));
            // The same objective may be a step of several ways.
            let mut steps = steps.filter(|step| !step.is_protect());
            let is_done = |wanted| {
                let mut all = battle.objectives(*side).steps();
                all.any(|it| it.objective == wanted && it.stage == Stage::Done)
            };
            steps.all(|step| is_done(step.objective)).into()
        }
    };
    tally as u16
}

fn holds(battle: &Battle, condition: &Condition) -> bool {
    let flags = &battle.state.script.flags;
    match condition {
        Condition::Flag(flag) => flags.contains_key(flag),
        Condition::NoFlag(flag) => !flags.contains_key(flag),
        Condition::Alive(figures) => {
            pieces(battle, figures).any(|(_, it)| !it.is_lost() && !it.is_in_reserve())
        }
        Condition::Dead(figures) => figures.iter().all(|&id| victory::is_destroyed(battle, id)),
        Condition::Inside(figures, area) => inside(battle, figures, *area, &[]) > 0,
        Condition::Outside(figures, area) => inside(battle, figures, *area, &[]) == 0,
        Condition::FromTurn(turn) => battle.turn() >= *turn,
        Condition::UntilTurn(turn) => battle.turn() <= *turn,
    }
}

/// Whether the passing of time alone will bring on more of the side's figures.
pub(super) fn expects_more(battle: &Battle, side: SideId) -> bool {
    let (state, last) = (&battle.state.script, battle.scenario.turns);
    let is_coming = |trigger: &Trigger, TriggerState { tally, fired }: TriggerState| {
        let is_timed = match trigger.when {
            When::Turn { first, every } => turns_begun(first, every, last) > tally,
            When::Flag { flag, turns } => {
                let due = state.flags.get(&flag).map(|set| set.0.saturating_add(turns));
                tally == 0 && due.is_some_and(|due| due <= last.0)
            }
            _ => false,
        };
        let will_hold = |it: &Condition| match it {
            Condition::FromTurn(_) => true,
            Condition::UntilTurn(turn) => battle.turn() < *turn,
            _ => holds(battle, it),
        };
        is_timed && fired < trigger.times && trigger.conditions.iter().all(will_hold)
    };
    let brings_more = |action: &Action| {
        matches!(action, Action::Spawn { figures, .. }
            if figures.iter().any(|&id| battle.scenario.are_friends(side, battle[id].side) && battle[id].is_in_reserve()))
    };
    let mut triggers = battle.scenario.script().triggers.iter().zip(&state.triggers);
    triggers.any(|(it, &state)| it.then.iter().any(brings_more) && is_coming(it, state))
}

impl Umpire<'_> {
    /// Fires all that is due, and all that this sets off, with the objectives kept up to date.
    #[inline]
    pub fn follow_script(&mut self) {
        if self.battle.scenario.script.is_some() && self.battle.outcome().is_none() {
            self.fire_triggers();
            if self.battle.state.script.triggers.is_empty() {
                self.foresee_endings();
            }
        }
    }

    /// In an imagined battle: the endings that every side is told of, without their other effects.
    fn foresee_endings(&mut self) {
        for id in TriggerId::first(self.battle.scenario.script().triggers.len()) {
            let trigger = self.battle.scenario.script().trigger(id);
            let is_its = |it: &(_, Ending)| matches!(it.1, Ending::Won(by) | Ending::Defeated(_, by) if by == id);
            if trigger.is_a_told_ending()
                && !self.battle.state.script.endings.iter().any(is_its)
                && tally(self.battle, &trigger.when, &[]) > 0
            {
                let endings = trigger.then.iter().filter(|it| it.is_an_ending());
                Vec::from_iter(endings.cloned()).iter().for_each(|it| self.take_action(it, id));
                self.must_judge = true;
            }
        }
    }

    fn fire_triggers(&mut self) {
        for round in 0.. {
            if self.must_judge {
                self.advance_objectives();
            }
            let passages = std::mem::take(&mut self.passages);
            let mut any_fired = false;
            for id in TriggerId::first(self.battle.state.script.triggers.len()) {
                any_fired |= self.fire_if_due(id, &passages, round >= Script::MOST_ROUNDS);
            }
            if !any_fired {
                return;
            }
            self.must_judge = true;
        }
    }

    /// True if it fired. With `is_runaway`, one that would fire again is stopped for good instead.
    fn fire_if_due(&mut self, id: TriggerId, passages: &[Passage], is_runaway: bool) -> bool {
        let battle = &*self.battle;
        let (trigger, before) =
            (battle.scenario.script().trigger(id), battle.state.script.triggers[id.index()]);
        if before.fired >= trigger.times {
            return false;
        }
        let now = tally(battle, &trigger.when, passages);
        let at_rest = if passages.is_empty() { now } else { tally(battle, &trigger.when, &[]) };
        let is_allowed = |battle: &Battle, trigger: &Trigger| {
            trigger.conditions.iter().all(|condition| holds(battle, condition))
        };
        let due = now.saturating_sub(before.tally).min(trigger.times - before.fired);
        if due == 0 || !is_allowed(battle, trigger) {
            // One who stays in the zone, or in sight, still counts once the conditions do hold.
            let lasts = matches!(trigger.when, When::Enters { .. } | When::Sees { .. });
            let tally = if lasts { at_rest.min(before.tally) } else { at_rest };
            self.trigger_state(id).tally = tally;
            return false;
        }
        self.trigger_state(id).tally = at_rest;
        if is_runaway && before.fired > 0 {
            self.trigger_state(id).fired = u16::MAX;
            self.log.record(Audience::ALL, Event::ChainStopped);
            return false;
        }
        let scenario = Arc::clone(&self.battle.scenario);
        let trigger = scenario.script().trigger(id);
        for _ in 0..due {
            if is_allowed(self.battle, trigger) {
                self.trigger_state(id).fired += 1;
                trigger.then.iter().for_each(|action| self.take_action(action, id));
            }
        }
        true
    }

    fn trigger_state(&mut self, id: TriggerId) -> &mut TriggerState {
        &mut self.battle.state.script.triggers[id.index()]
    }

    /// Remembers steps that may have crossed a zone.
    #[inline]
    pub fn note_passage(&mut self, who: FigureId, path: Path) {
        if !self.battle.state.script.triggers.is_empty() {
            self.passages.push((who, path));
            // A passenger may leave the table with its vehicle before the count is taken.
            self.passages.extend(self.battle.passengers(who).map(|rider| (rider, path)));
        }
    }
}
