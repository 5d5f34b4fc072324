//! The odds of a run of attacks on one target.

use super::{Chance, SAMPLING_SEED, merge, outcomes_or_sample};
use crate::engine::dice::{Dice, Enumerating, Seeded};
use crate::engine::grid::BaseSize;
use crate::engine::model::{Aim, AttackId, Battle, Body, FigureId, Hp, Refusal};
use crate::engine::rules::fire;
use crate::engine::rules::harm::{self, Blow};
use crate::engine::view::{Stand, View};

/// The most attacks that are resolved for one volley's odds: some tens of milliseconds' worth.
const MOST_WORK: usize = 250_000;
const MOST_SAMPLES: usize = 10_000;

/// One attack in a volley.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    pub who: FigureId,
    pub aim: Aim,
    /// Where it is made from, which may be where the figure has yet to go.
    pub from: Stand,
}

impl Shot {
    /// An attack from where the figure stands. Without `with`, it is the easiest.
    pub fn aimed(
        view: View,
        who: FigureId,
        target: FigureId,
        with: Option<AttackId>,
    ) -> Result<Self, Refusal> {
        view.aim(who, target, with).map(|aim| Self { who, aim, from: view.stand(who) })
    }

    fn blow(&self, battle: &Battle) -> Option<Blow> {
        Some(Blow::of(battle, self.who, self.aim.attack?, self.aim.band))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct AttackOdds {
    /// The hit points that the target may lose, least first. Empty if it has none to lose.
    pub damage: Vec<(Hp, Chance)>,
    pub kill: Chance,
    /// That at least one attack hits.
    pub hit: Chance,
    pub split: Chance,
    /// That the attacker is lost, for an attack that can cost that.
    pub loss: Option<Chance>,
    /// The dice can fall too many ways to count, so these come from a sample.
    pub is_sampled: bool,
}

impl AttackOdds {
    pub fn mean_damage(&self) -> f64 {
        self.damage.iter().fold(0.0, |sum, &(lost, chance)| sum + f64::from(lost.0) * chance)
    }
}

/// The odds for attacks made in this order, stopping at a kill or a split.
pub fn volley(view: View, shots: &[Shot], target: FigureId) -> AttackOdds {
    match view.figure(target).map(|figure| figure.body) {
        Some(Some(body)) => against_hit_points(view, shots, target, body),
        Some(None) => against_a_unit(view, shots, target),
        None => AttackOdds::default(),
    }
}

/// What the shots so far have made of the target.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    body: Body,
    hit: bool,
    split: bool,
}

fn against_hit_points(view: View, shots: &[Shot], target: FigureId, body: Body) -> AttackOdds {
    let start = State { body, hit: false, split: false };
    let mut resolver = Resolver { view, target, shrunk: Vec::new() };
    let exact = resolver.enumerate(shots, start);
    let is_sampled = exact.is_none();
    let states = exact.unwrap_or_else(|| resolver.sample(shots, start));
    let chance_of = |holds: fn(&State) -> bool| {
        states.iter().filter(|(state, _)| holds(state)).fold(0.0, |sum, (_, chance)| sum + chance)
    };
    let mut damage: Vec<_> =
        states.iter().map(|&(state, chance)| (Hp(body.hp.0 - state.body.hp.0), chance)).collect();
    merge(&mut damage);
    AttackOdds {
        damage,
        kill: chance_of(|state| state.body.hp == Hp(0)),
        hit: chance_of(|state| state.hit),
        split: chance_of(|state| state.split),
        loss: None,
        is_sampled,
    }
}

/// Resolves shots at a target with hit points, whose base may shrink under the volley.
struct Resolver<'b> {
    view: View<'b>,
    target: FigureId,
    /// Copies of the battle in which the base is smaller.
    shrunk: Vec<Battle>,
}

impl Resolver<'_> {
    /// Every state that the shots can leave, unless there are too many ways to get there.
    fn enumerate(&mut self, shots: &[Shot], start: State) -> Option<Vec<(State, Chance)>> {
        let (mut dice, mut states, mut work) = (Enumerating::default(), vec![(start, 1.0)], 0);
        for shot in shots {
            let mut next = Vec::with_capacity(8 * states.len());
            for &(state, chance) in &states {
                let resolve = |dice: &mut Enumerating| self.resolve(shot, state, dice);
                dice.each(resolve, |after, step| next.push((after, chance * step)));
                if work + next.len() > MOST_WORK {
                    return None;
                }
            }
            work += next.len();
            merge(&mut next);
            states = next;
        }
        Some(states)
    }

    fn sample(&mut self, shots: &[Shot], start: State) -> Vec<(State, Chance)> {
        let mut dice = Seeded::new(SAMPLING_SEED);
        let samples = (MOST_WORK / shots.len()).clamp(1, MOST_SAMPLES);
        let volley = |_| {
            let end = shots.iter().fold(start, |state, shot| self.resolve(shot, state, &mut dice));
            (end, 1.0 / samples as f64)
        };
        (0..samples).map(volley).collect()
    }

    fn resolve(&mut self, shot: &Shot, state: State, dice: &mut dyn Dice) -> State {
        let kind = self.view.kind(self.target);
        if state.body.hp == Hp(0) || state.split {
            return state;
        }
        let Some(shot) = self.aimed_at(shot, kind.base_at(Some(state.body.hp))) else {
            return state;
        };
        match shot.blow(self.view.battle) {
            Some(blow) if fire::throw_to_hit(&shot.aim, dice).1 => {
                let wound = harm::wound(kind, state.body, &blow, dice);
                State { body: wound.body, hit: true, split: wound.splits }
            }
            _ => state,
        }
    }

    /// The shot against a base of this size, if it can still be made.
    fn aimed_at(&mut self, shot: &Shot, size: BaseSize) -> Option<Shot> {
        let target = self.target;
        if size >= self.view[target].size {
            return Some(*shot);
        }
        if self.shrunk.iter().all(|battle| battle[target].size != size) {
            self.shrunk.push_mut(self.view.imagine()).state[target].size = size;
        }
        let battle = self.shrunk.iter().find(|battle| battle[target].size == size)?;
        let aim = fire::aim(battle, shot.who, shot.from, target, shot.aim.attack).ok()?;
        Some(Shot { aim, ..*shot })
    }
}

/// A jeep may lose one occupant after another, so the state is the whole battle, merged by how
/// many are left.
fn against_a_unit(view: View, shots: &[Shot], target: FigureId) -> AttackOdds {
    let mut odds = AttackOdds::default();
    let mut states = vec![(view.imagine(), 1.0)];
    let mut all_miss = 1.0;
    let occupants = |battle: &Battle| (battle[target].crew, battle.passengers(target).count());
    for (aim, blow) in shots.iter().filter_map(|shot| Some((shot.aim, shot.blow(view.battle)?))) {
        let hits = super::to_hit(&aim);
        all_miss *= 1.0 - hits;
        let mut next: Vec<(Battle, Chance)> = Vec::new();
        for (battle, chance) in states {
            let (results, is_sampled) =
                outcomes_or_sample(|dice| harm::suppose(&battle, blow, target, dice));
            odds.is_sampled |= is_sampled;
            let if_hit = results.into_iter().map(|(after, step)| (after, step * hits));
            for (after, step) in if_hit.chain([(battle, 1.0 - hits)]) {
                if !after[target].is_active() {
                    odds.kill += chance * step;
                } else if let Some(alike) =
                    next.iter_mut().find(|(other, _)| occupants(other) == occupants(&after))
                {
                    alike.1 += chance * step;
                } else {
                    next.push((after, chance * step));
                }
            }
        }
        states = next;
    }
    AttackOdds { hit: 1.0 - all_miss, ..odds }
}
