//! How a side's objectives hang together, and which of them are in force.
//!
//! A side's list is flat. "All of" and "one, then another" are said by each objective's [`Terms`].

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Battle, FigureId, Objective, ObjectiveId, Scenario, Side, SideId, Zone};

/// What is said of an objective besides its task.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terms {
    pub purpose: Purpose,
    /// The place of the first of those that it must be achieved together with, which are next to it.
    pub way: ObjectiveId,
    /// The places of those that come before it.
    pub after: Vec<ObjectiveId>,
    /// Its stage as the battle begins.
    pub start: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Purpose {
    Victory,
    Medal,
    /// It decides nothing. It tells players and commanders of an event that ends the battle.
    Notice,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    /// An event has yet to add it.
    Hidden,
    /// It waits for those that come before it.
    Later,
    Open,
    Done,
    Dropped,
}

/// The stage of each objective that has changed, by its side and its place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Stages(BTreeMap<(SideId, ObjectiveId), Stage>);

/// One side's objectives at one moment.
#[derive(Clone, Copy)]
pub struct Objectives<'a> {
    id: SideId,
    side: &'a Side,
    stages: &'a Stages,
}

/// One objective, and how it stands.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub place: ObjectiveId,
    pub objective: &'a Objective,
    pub purpose: Purpose,
    pub way: ObjectiveId,
    pub stage: Stage,
}

impl Stages {
    /// As a battle begins.
    pub const UNCHANGED: &'static Self = &Self(BTreeMap::new());

    #[inline]
    pub fn of<'a>(&'a self, scenario: &'a Scenario, id: SideId) -> Objectives<'a> {
        Objectives { id, side: scenario.side(id), stages: self }
    }

    /// The zones that any side is now to reach or hold.
    pub fn zones<'a>(&'a self, scenario: &'a Scenario) -> impl Iterator<Item = &'a Zone> {
        let open = scenario.alliances().flat_map(|side| self.of(scenario, side).open());
        open.filter_map(|step| step.objective.zone())
    }

    pub fn set(&mut self, side: SideId, place: ObjectiveId, stage: Stage) {
        self.0.insert((side, place), stage);
    }
}

impl Battle {
    #[inline]
    pub fn objectives(&self, side: SideId) -> Objectives<'_> {
        self.state.script.stages.of(&self.scenario, side)
    }
}

impl Step<'_> {
    pub const fn is_protect(&self) -> bool {
        matches!(self.objective, Objective::Protect(_))
    }

    /// Whether it is yet to be done, now or later.
    pub const fn is_ahead(&self) -> bool {
        matches!(self.stage, Stage::Open | Stage::Later)
    }
}

impl<'a> Objectives<'a> {
    /// Every one, whatever its stage.
    #[inline]
    pub fn steps(self) -> impl Iterator<Item = Step<'a>> + Clone {
        ObjectiveId::first(self.side.objectives.len()).zip(&self.side.objectives).map(
            move |(place, objective)| {
                let (purpose, way, stage) = match self.side.terms.get(place.index()) {
                    None => (Purpose::Victory, place, Stage::Open),
                    Some(terms) => {
                        let stage = self.stages.0.get(&(self.id, place)).unwrap_or(&terms.start);
                        (terms.purpose, terms.way, *stage)
                    }
                };
                Step { place, objective, purpose, way, stage }
            },
        )
    }

    pub fn step(self, place: ObjectiveId) -> Option<Step<'a>> {
        self.steps().nth(place.index())
    }

    /// Those that are in force, whatever for.
    #[inline]
    pub fn open(self) -> impl Iterator<Item = Step<'a>> + Clone {
        self.steps().filter(|step| step.stage == Stage::Open)
    }

    /// Those in force that the rules judge victory by.
    #[inline]
    pub fn binding(self) -> impl Iterator<Item = &'a Objective> + Clone {
        self.open().filter(|step| step.purpose == Purpose::Victory).map(|step| step.objective)
    }

    /// The zones by which these figures may leave. Arrivals at all of them count together.
    pub fn exits(self, listed: &[FigureId]) -> impl Iterator<Item = &'a Zone> {
        self.binding().filter_map(move |objective| match objective {
            Objective::Reach { zone, figures, stay: false, .. } if figures == listed => Some(zone),
            _ => None,
        })
    }

    /// Those in force that a commander plays for: all but the medals'.
    #[inline]
    pub fn pursued(self) -> impl Iterator<Item = &'a Objective> + Clone {
        self.open().filter(|step| step.purpose != Purpose::Medal).map(|step| step.objective)
    }

    /// What is asked, or was, in the way that begins at this place. A `Protect` is no part of one.
    pub fn way(self, first: ObjectiveId) -> impl Iterator<Item = Step<'a>> + Clone {
        let steps = self.steps().skip(first.index()).take_while(move |step| step.way == first);
        steps.filter(|step| !step.is_protect() && (step.is_ahead() || step.stage == Stage::Done))
    }

    /// The side's ways to win. Any one is enough, and it takes all of its steps.
    pub fn ways(self) -> impl Iterator<Item = impl Iterator<Item = Step<'a>> + Clone> + Clone {
        let firsts = self.steps().filter(|it| it.way == it.place && it.purpose == Purpose::Victory);
        firsts.map(move |it| self.way(it.place)).filter(|way| way.clone().next().is_some())
    }

    /// Whether nothing is left to do before the objective at this place.
    pub fn is_next(self, place: ObjectiveId) -> bool {
        let before = self.side.terms.get(place.index()).into_iter().flat_map(|it| &it.after);
        !before.filter_map(|&it| self.step(it)).any(|it| it.is_ahead() && !it.is_protect())
    }
}
