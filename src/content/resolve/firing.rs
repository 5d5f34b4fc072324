//! Events that can never fire, that do nothing, or that would never stop.

use std::collections::BTreeSet;

use super::warning;
use crate::content::{Diagnostics, FieldPath};
use crate::engine::grid::{Area, Terrain};
use crate::engine::model::{
    Action, Condition, FigureId, FlagId, ObjectiveId, Scenario, Script, SideId, Stage, Trigger,
    Turn, When,
};
use crate::engine::rules::fieldcraft::wildfire::can_burn;

/// `flags` are the names of the flags, in the order of their ids.
pub(super) fn note(scenario: &Scenario, flags: &[String], faults: &mut Diagnostics) {
    let triggers = &scenario.script().triggers;
    let mut possible = Possible::at_the_start(scenario, flags);
    let mut doubtful: Vec<_> = FieldPath::TOP.list("events", triggers).collect();
    while let Some(next) = doubtful.iter().position(|(_, it)| possible.why_never(it).is_none()) {
        possible.allow(doubtful.remove(next).1);
    }
    for (place, trigger) in doubtful {
        let cause = possible.why_never(trigger).unwrap_or_default();
        faults.error(place.field("when"), format!("this event can never fire: {cause}"));
    }
    for (place, trigger) in FieldPath::TOP.list("events", triggers) {
        if let When::Enters { figures, zone, count } = &trigger.when
            && warning::with_a_way_to(scenario, figures, zone.area) < usize::from(*count)
        {
            let cause = format!("this event can never fire: there is no way to {}", zone.name);
            faults.warn(place.field("when"), cause);
        }
        if sets_itself_off(triggers, trigger) {
            let rounds = Script::MOST_ROUNDS;
            let cause = format!("this event sets itself off, and is stopped after {rounds} rounds");
            faults.warn(place.field("when"), cause);
        }
        if let Some(cause) = trigger.then.iter().find_map(|it| why_idle(scenario, it)) {
            faults.warn(place.field("then"), cause);
        }
    }
}

/// What the events that can fire may bring about.
struct Possible<'a> {
    scenario: &'a Scenario,
    flags: &'a [String],
    set: BTreeSet<FlagId>,
    present: BTreeSet<FigureId>,
    added: BTreeSet<(SideId, ObjectiveId)>,
}

impl<'a> Possible<'a> {
    fn at_the_start(scenario: &'a Scenario, flags: &'a [String]) -> Self {
        let figures = FigureId::first(scenario.figures.len());
        let present = figures.filter(|&id| !scenario.muster(id).in_reserve).collect();
        Self { scenario, flags, set: BTreeSet::new(), present, added: BTreeSet::new() }
    }

    fn allow(&mut self, trigger: &Trigger) {
        for action in &trigger.then {
            match action {
                Action::SetFlag(flag) => _ = self.set.insert(*flag),
                Action::Spawn { figures, .. } => self.present.extend(figures),
                Action::AddObjectives(side, places) => {
                    self.added.extend(places.iter().map(|&place| (*side, place)))
                }
                _ => {}
            }
        }
    }

    fn why_never(&self, trigger: &Trigger) -> Option<String> {
        let when = match &trigger.when {
            When::Turn { .. } => None,
            When::Enters { figures, count, .. } | When::Dies { figures, count } => {
                self.why_absent(figures, usize::from(*count))
            }
            When::Hurt { figures, .. } | When::Sees { figures, .. } | When::Wakes { figures } => {
                self.why_absent(figures, 1)
            }
            When::Flag { flag, .. } => self.why_unset(*flag),
            When::Achieves { side, places } => {
                let terms = &self.scenario.side(*side).terms;
                let is_hidden = |&place: &ObjectiveId| {
                    terms[place.index()].start == Stage::Hidden
                        && !self.added.contains(&(*side, place))
                };
                let cause = "no event that can fire before it adds that objective";
                places.iter().any(is_hidden).then(|| cause.to_owned())
            }
        };
        let mut conditions = trigger.conditions.iter().filter_map(|condition| match condition {
            Condition::Flag(flag) => self.why_unset(*flag),
            Condition::Alive(figures) | Condition::Inside(figures, _) => {
                self.why_absent(figures, 1)
            }
            Condition::Dead(figures) => self.why_absent(figures, figures.len()),
            _ => None,
        });
        when.or_else(|| conditions.next()).or_else(|| self.contradiction(trigger))
    }

    fn why_unset(&self, flag: FlagId) -> Option<String> {
        let name = &self.flags[flag.index()];
        (!self.set.contains(&flag))
            .then(|| format!("no event that can fire before it sets `{name}`"))
    }

    fn why_absent(&self, figures: &[FigureId], needed: usize) -> Option<String> {
        let absent: Vec<_> = figures.iter().filter(|id| !self.present.contains(id)).collect();
        let name = &self.scenario.muster(**absent.first()?).name;
        (figures.len() - absent.len() < needed)
            .then(|| format!("no event that can fire before it spawns `{name}`"))
    }

    fn contradiction(&self, trigger: &Trigger) -> Option<String> {
        let (mut from, mut until) = (Turn(1), self.scenario.turns);
        let (mut set, mut dead) = (Vec::new(), Vec::<FigureId>::new());
        match &trigger.when {
            When::Flag { flag, .. } => set.push(flag),
            When::Dies { figures, count } if figures.len() == usize::from(*count) => {
                dead.extend(figures)
            }
            _ => {}
        }
        for condition in &trigger.conditions {
            match condition {
                Condition::FromTurn(turn) => from = from.max(*turn),
                Condition::UntilTurn(turn) => until = until.min(*turn),
                Condition::Flag(flag) => set.push(flag),
                Condition::Dead(figures) => dead.extend(figures),
                _ => {}
            }
        }
        let is_its_turn = |turn: u16| match trigger.when {
            When::Turn { first, every } => turn.checked_sub(first.0).is_some_and(|since| {
                since == 0 || trigger.times > 1 && since.is_multiple_of(every)
            }),
            _ => true,
        };
        if !(from.0..=until.0).any(is_its_turn) {
            return Some("its conditions rule out every turn on which it could".into());
        }
        trigger.conditions.iter().find_map(|condition| match condition {
            Condition::NoFlag(flag) if set.contains(&flag) => {
                Some(format!("`{}` would have to be both set and not", self.flags[flag.index()]))
            }
            Condition::Alive(figures) if figures.iter().all(|id| dead.contains(id)) => {
                Some("the same figures would have to be both alive and dead".into())
            }
            _ => None,
        })
    }
}

/// Whether flags alone lead from the trigger back to itself, with nothing to end that.
fn sets_itself_off(triggers: &[Trigger], trigger: &Trigger) -> bool {
    let awaited = |it: &Trigger| match it.when {
        When::Flag { flag, turns: 0 } if it.times == u16::MAX && it.conditions.is_empty() => {
            Some(flag)
        }
        _ => None,
    };
    let Some(own) = awaited(trigger) else { return false };
    let (mut set, mut fired) = (BTreeSet::new(), vec![trigger]);
    while let Some(last) = fired.pop() {
        for action in &last.then {
            if let Action::SetFlag(flag) = *action
                && set.insert(flag)
            {
                fired.extend(triggers.iter().filter(|it| awaited(it) == Some(flag)));
            }
        }
    }
    set.contains(&own)
}

/// Why a change to the ground would find nothing to change.
fn why_idle(scenario: &Scenario, action: &Action) -> Option<String> {
    let ever_has = |area: Area, suits: &dyn Fn(Terrain) -> bool| {
        let lays = |it: &Action| matches!(*it, Action::SetGround { to, .. } if suits(to));
        area.cells().any(|at| suits(scenario.map.terrain(at)))
            || scenario.script().actions().any(lays)
    };
    match *action {
        Action::StartFire(area) if !ever_has(area, &can_burn) => {
            Some("this `StartFire` does nothing: its zone has no grass or woods".into())
        }
        Action::SetGround { area, from: Some(from), .. } if !ever_has(area, &|it| it == from) => {
            Some(format!("this `SetGround` does nothing: its zone has no `{}`", from.symbol()))
        }
        _ => None,
    }
}
