use super::{Chance, merge, outcomes};
use crate::engine::dice::Enumerating;
use crate::engine::grid::BaseSize;
use crate::engine::model::{Aim, AttackId, Battle, Body, FigureId, Hp};
use crate::engine::rules::fire;
use crate::engine::rules::harm::{self, Blow};
use crate::engine::view::{Stand, View};

/// One attack in a volley.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    pub who: FigureId,
    pub with: Option<AttackId>,
    /// Where it is made from, which may be where the figure has yet to go.
    pub from: Stand,
}

impl Shot {
    /// Its easiest attack, from where it stands.
    pub fn by(view: View, who: FigureId) -> Self {
        Self { who, with: None, from: view.stand(who) }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct VolleyOdds {
    /// The hit points that the target may lose, least first. Empty if it has none to lose.
    pub damage: Vec<(Hp, Chance)>,
    pub kill: Chance,
    /// That at least one attack hits.
    pub hit: Chance,
    pub split: Chance,
}

impl VolleyOdds {
    pub fn mean_damage(&self) -> f64 {
        self.damage.iter().map(|&(lost, chance)| f64::from(lost.0) * chance).sum()
    }
}

/// The exact odds for attacks made in this order, stopping at a kill or a split.
/// One that the rules would refuse to aim counts for nothing.
pub fn volley(view: View, shots: &[Shot], target: FigureId) -> VolleyOdds {
    let shots: Vec<_> = shots
        .iter()
        .copied()
        .filter(|shot| view.can_be_opposed(shot.who, target).is_ok())
        .collect();
    match view.figure(target).map(|figure| figure.body) {
        Some(Some(body)) => against_hit_points(view, &shots, target, body),
        Some(None) => against_a_unit(view, &shots, target),
        None => VolleyOdds::default(),
    }
}

/// What the shots so far have made of the target.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    body: Body,
    hit: bool,
    split: bool,
}

fn against_hit_points(view: View, shots: &[Shot], target: FigureId, start: Body) -> VolleyOdds {
    let (kind, mut dice) = (view.kind(target), Enumerating::default());
    let mut aims = Aims { view, target, shrunk: Vec::new() };
    let mut states = vec![(State { body: start, hit: false, split: false }, 1.0)];
    for shot in shots {
        let mut next = Vec::with_capacity(8 * states.len());
        let mut aimed = (None, None);
        for &(state, chance) in &states {
            let size = kind.base_at(Some(state.body.hp));
            if aimed.0 != Some(size) {
                aimed = (Some(size), aims.at(shot, size));
            }
            let Some((aim, blow)) = aimed.1.filter(|_| state.body.hp > Hp(0) && !state.split)
            else {
                next.push((state, chance));
                continue;
            };
            let resolve = |dice: &mut Enumerating| match fire::throw_to_hit(&aim, dice) {
                (_, true) => {
                    let wound = harm::wound(kind, state.body, &blow, dice);
                    State { body: wound.body, hit: true, split: wound.splits }
                }
                (_, false) => state,
            };
            dice.each(resolve, |after, step| next.push((after, chance * step)));
        }
        merge(&mut next);
        states = next;
    }
    let chance_of = |holds: fn(&State) -> bool| {
        states.iter().filter(|(state, _)| holds(state)).fold(0.0, |sum, (_, chance)| sum + chance)
    };
    let mut damage: Vec<_> =
        states.iter().map(|&(state, chance)| (Hp(start.hp.0 - state.body.hp.0), chance)).collect();
    merge(&mut damage);
    VolleyOdds {
        damage,
        kill: chance_of(|state| state.body.hp == Hp(0)),
        hit: chance_of(|state| state.hit),
        split: chance_of(|state| state.split),
    }
}

/// Hit numbers against a target whose base may shrink under the volley.
struct Aims<'b> {
    view: View<'b>,
    target: FigureId,
    shrunk: Vec<Battle>,
}

impl Aims<'_> {
    fn at(&mut self, shot: &Shot, size: BaseSize) -> Option<(Aim, Blow)> {
        let target = self.target;
        if self.view[target].size != size
            && self.shrunk.iter().all(|battle| battle[target].size != size)
        {
            let mut battle = self.view.imagine();
            battle.state[target].size = size;
            self.shrunk.push(battle);
        }
        aim_and_blow(
            self.shrunk
                .iter()
                .find(|battle| battle[target].size == size)
                .unwrap_or(self.view.battle),
            shot,
            target,
        )
    }
}

fn aim_and_blow(battle: &Battle, shot: &Shot, target: FigureId) -> Option<(Aim, Blow)> {
    let aim = fire::aim(battle, shot.who, shot.from, target, shot.with).ok()?;
    Some((aim, Blow::of(battle, shot.who, aim.attack?, aim.band)))
}

/// A jeep may lose one occupant after another, so the state is the whole battle, merged by how
/// many are left.
fn against_a_unit(view: View, shots: &[Shot], target: FigureId) -> VolleyOdds {
    let mut odds = VolleyOdds::default();
    let mut states = vec![(view.imagine(), 1.0)];
    let mut all_miss = 1.0;
    let occupants = |battle: &Battle| (battle[target].crew, battle.passengers(target).count());
    for (aim, blow) in shots.iter().filter_map(|shot| aim_and_blow(view.battle, shot, target)) {
        let hits = super::to_hit(&aim);
        all_miss *= 1.0 - hits;
        let mut next: Vec<(Battle, Chance)> = Vec::new();
        for (battle, chance) in states {
            let results = outcomes(|dice| harm::suppose(&battle, blow, target, dice));
            for (after, step) in results
                .into_iter()
                .map(|(after, step)| (after, step * hits))
                .chain([(battle, 1.0 - hits)])
            {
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
    VolleyOdds { hit: 1.0 - all_miss, ..odds }
}
