//! Who has won which medal, judged from a battle's events alone.

use std::collections::{BTreeMap, BTreeSet};

use super::victory::Progress;
use crate::engine::model::{
    Event, Feat, FigureId, GearId, Hazard, Means, Medal, Outcome, Scenario, Stage, Stages, Turn,
};

/// How a medal stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MedalState {
    /// It can still be won. With the count of its first feat that has one.
    Open(Option<Progress>),
    Won,
    Missed,
}

/// Why a medal is missed, other than by not winning.
#[derive(Clone, Copy, Debug)]
pub enum Flaw<'m> {
    Spoilt(&'m Feat),
    /// The battle ended with a count unfinished.
    Short(Progress),
}

/// All that the events so far have shown, as far as a medal can turn on it.
#[derive(Clone, Debug)]
pub struct MedalJudge<'s> {
    scenario: &'s Scenario,
    turn: Turn,
    outcome: Option<Outcome>,
    has_lost: bool,
    has_attacked: bool,
    used: BTreeSet<GearId>,
    touched: BTreeSet<FigureId>,
    /// Each piece that has split off, and the scenario's figure that it came from.
    pieces: BTreeMap<FigureId, FigureId>,
    /// The player's crewmen who have bailed out.
    own_crews: BTreeSet<FigureId>,
    /// The figures and pieces that have died.
    fallen: BTreeSet<FigureId>,
    /// What killed each of the scenario's figures of which no piece is left.
    dead: BTreeMap<FigureId, Harm>,
    /// What any death now would be from.
    harm: Harm,
    blasts: u32,
    stages: Stages,
}

#[derive(Clone, Copy, Debug, Default)]
struct Harm {
    means: Option<Means>,
    /// The number of the explosion, if it is one.
    blast: Option<u32>,
}

impl<'s> MedalJudge<'s> {
    pub fn new(scenario: &'s Scenario) -> Self {
        Self {
            scenario,
            turn: Turn(1),
            outcome: None,
            has_lost: false,
            has_attacked: false,
            used: BTreeSet::new(),
            touched: BTreeSet::new(),
            pieces: BTreeMap::new(),
            own_crews: BTreeSet::new(),
            fallen: BTreeSet::new(),
            dead: BTreeMap::new(),
            harm: Harm::default(),
            blasts: 0,
            stages: Stages::default(),
        }
    }

    /// Takes in the next event.
    pub fn note(&mut self, event: &Event) {
        match *event {
            Event::TurnBegan { turn } => self.turn = turn,
            Event::Ended(outcome) => self.outcome = Some(outcome),
            Event::Appeared(piece) if piece.part > 0 && !piece.is_bailed_out() => {
                self.pieces.insert(piece.id, piece.origin);
            }
            Event::Appeared(piece) if piece.is_bailed_out() && self.is_own(piece.origin) => {
                self.own_crews.insert(piece.id);
            }
            Event::Attacked { who, kind, target, .. }
            | Event::Enveloped { who, kind, target, .. } => {
                let is_creature = self.scenario.kind(kind).is_creature();
                self.harm = Harm { means: is_creature.then_some(Means::Creature), blast: None };
                self.has_attacked |= self.is_own(who);
                self.touched.extend(self.origin(target));
            }
            Event::AttackedUnseen { target, .. } => {
                self.harm = Harm::default();
                self.touched.extend(self.origin(target));
            }
            Event::ShellFired { who, .. } => self.has_attacked |= self.is_own(who),
            Event::ShellBurst { .. } | Event::Exploded { .. } => {
                self.blasts += 1;
                self.harm = Harm { means: Some(Means::Blast), blast: Some(self.blasts) };
            }
            Event::Caught { hazard, .. } => {
                let (means, blast) = match hazard {
                    Hazard::Stampede => (Means::Stampede, None),
                    Hazard::Fire => (Means::Fire, None),
                    Hazard::Trap => (Means::Trap, None),
                    Hazard::Blast => (Means::Blast, Some(self.blasts)),
                };
                self.harm = Harm { means: Some(means), blast };
            }
            Event::Used { who, gear, .. } if self.is_own(who) => _ = self.used.insert(gear),
            Event::PoisonThrown { .. } => self.harm = Harm::default(),
            Event::Damaged { who, .. } | Event::JeepHit { who, .. } => {
                self.touched.extend(self.origin(who));
            }
            Event::Objective { side, place, stage } => self.stages.set(side, place, stage),
            Event::Killed { who, .. } => self.kill(who),
            Event::Left { who, arrived: false } | Event::CrewKilled { vehicle: who, .. } => {
                self.has_lost |= self.is_own(who);
            }
            _ => {}
        }
    }

    fn kill(&mut self, who: FigureId) {
        self.has_lost |= self.is_own(who);
        self.fallen.insert(who);
        let Some(origin) = self.origin(who) else { return };
        self.touched.insert(origin);
        let pieces = self.pieces.iter().filter(|&(_, &it)| it == origin).map(|(id, _)| id);
        if pieces.chain([&origin]).all(|id| self.fallen.contains(id)) {
            self.dead.insert(origin, self.harm);
        }
    }

    /// The scenario's figure that this is, or is a piece of. A crewman who bailed out has none.
    fn origin(&self, id: FigureId) -> Option<FigureId> {
        let is_listed = id.index() < self.scenario.figures.len();
        is_listed.then_some(id).or_else(|| self.pieces.get(&id).copied())
    }

    fn is_own(&self, id: FigureId) -> bool {
        let side = self.origin(id).map(|origin| self.scenario.muster(origin).side);
        side.is_some_and(|side| self.scenario.are_friends(Medal::SIDE, side))
            || self.own_crews.contains(&id)
    }

    /// Each of the scenario's medals, in order.
    pub fn states(&self) -> Vec<MedalState> {
        self.scenario.medals.iter().map(|medal| self.state(medal)).collect()
    }

    fn state(&self, medal: &Medal) -> MedalState {
        match self.outcome {
            _ if self.flaw(medal).is_some() => MedalState::Missed,
            None => MedalState::Open(medal.feats.iter().find_map(|feat| self.count(feat))),
            Some(outcome) if self.scenario.has_won(Medal::SIDE, outcome) => MedalState::Won,
            Some(_) => MedalState::Missed,
        }
    }

    /// The first of its feats that has failed.
    pub fn flaw<'m>(&self, medal: &'m Medal) -> Option<Flaw<'m>> {
        medal.feats.iter().find_map(|feat| {
            let short = self.outcome.and(self.count(feat)).filter(|it| it.done < it.needed);
            if self.is_spoilt(feat) { Some(Flaw::Spoilt(feat)) } else { short.map(Flaw::Short) }
        })
    }

    /// Whether nothing that happens from now on can make it hold.
    fn is_spoilt(&self, feat: &Feat) -> bool {
        match feat {
            Feat::NoLoss => self.has_lost,
            Feat::ByTurn(last) => self.turn > *last,
            Feat::NoShot => self.has_attacked,
            Feat::Kill { figures, count, by } => {
                let may_count = |id: &FigureId| self.dead.get(id).is_none_or(|it| it.is_by(*by));
                !figures.is_empty()
                    && figures.iter().filter(|id| may_count(id)).count() < usize::from(*count)
            }
            Feat::OneBlast(_) | Feat::Achieve(_) => false,
            Feat::Unused(name) => {
                self.scenario.gear_named(name).is_some_and(|gear| self.used.contains(&gear))
            }
            Feat::Untouched(figures) => figures.iter().any(|id| self.touched.contains(id)),
            Feat::Spare(figures) => figures.iter().any(|id| self.dead.contains_key(id)),
        }
    }

    /// How far the side is with a feat that has something to count.
    fn count(&self, feat: &Feat) -> Option<Progress> {
        let enemies = self.dead.iter().filter(|&(&id, _)| !self.is_own(id));
        let (done, needed) = match feat {
            Feat::Kill { figures, count, by } => {
                let is_listed = |id| figures.is_empty() || figures.binary_search(id).is_ok();
                (enemies.filter(|&(id, harm)| is_listed(id) && harm.is_by(*by)).count(), *count)
            }
            Feat::OneBlast(count) => {
                let mut blasts: Vec<_> = enemies.filter_map(|(_, harm)| harm.blast).collect();
                blasts.sort_unstable();
                (blasts.chunk_by(PartialEq::eq).map(<[_]>::len).max().unwrap_or(0), *count)
            }
            Feat::Achieve(way) => {
                let steps = self.stages.of(self.scenario, Medal::SIDE).way(*way);
                (steps.clone().filter(|it| it.stage == Stage::Done).count(), steps.count() as u16)
            }
            _ => return None,
        };
        Some(Progress { done: (done as u32).min(needed.into()), needed: needed.into() })
    }
}

impl Harm {
    fn is_by(self, means: Option<Means>) -> bool {
        means.is_none() || self.means == means
    }
}
