//! Playing plans out, and keeping the best.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::luck::EvenLuck;
use super::plan::Assignments;
use super::{guess, score::Judge};
use crate::ai::sergeant::{Bearings, Sergeant};
use crate::ai::tricks;
use crate::engine::dice::Seeded;
use crate::engine::model::{Battle, Discard, FigureId, Objective, Order, Phase, Spent};
use crate::engine::view::View;

/// How far plans are played out, and how far what that shows is trusted.
#[derive(Clone, Copy)]
struct Outlook {
    /// The turns that a play-out lasts, counting from the enemy's first answer.
    depth: u16,
    /// How many of the last of them are scored.
    scored: u16,
    /// The standard errors by which a plan must beat the standing one.
    convincing: f32,
}

impl Outlook {
    const FIGHT: Self = Self { depth: 4, scored: 4, convincing: 0.3 };
    /// Only the finish shows whether runners will be in time, and one result is a noisy guide.
    const RACE: Self = Self { depth: 14, scored: 1, convincing: 1.0 };

    /// A trick may pay only at the end, so a short battle with fieldcraft is played out whole. The
    /// turns on the way count for a third, which tells two lost games apart.
    fn of(view: View, is_race: bool) -> Self {
        const SHORT: u16 = 8;
        let depth = 3 * view.turns_left();
        match view.scenario().has_fieldcraft() && view.turns_left() <= SHORT {
            true => Self { depth, scored: depth, convincing: 0.3 },
            false if is_race => Self::RACE,
            false => Self::FIGHT,
        }
    }
}

/// One decision's play-outs. Every plan meets the same guesses and the same dice.
pub struct Search<'v> {
    view: View<'v>,
    sergeant: &'v Sergeant,
    seed: u64,
    guesses: [OnceLock<Battle>; 16],
    bearings: Bearings,
    outlook: Outlook,
    judge: Judge,
}

impl<'v> Search<'v> {
    pub fn new(view: View<'v>, sergeant: &'v Sergeant, seed: u64) -> Self {
        let mut objectives =
            view.scenario().side_ids().flat_map(|side| view.objectives(side).pursued());
        let is_race = objectives.any(|objective| matches!(objective, Objective::Reach { .. }));
        // A quarry that is out of sight is reached too late for a short play-out to reward the march.
        let is_unseen = |&id: &FigureId| view.figure(id).is_none();
        let has_far_to_go = (view.objectives(view.side()).pursued())
            .any(|it| matches!(it, Objective::Destroy(quarry) if quarry.iter().all(is_unseen)));
        let outlook = Outlook::of(view, is_race || has_far_to_go);
        let is_usually_wild =
            view.scenario().side_ids().any(|it| view.scenario().runs_on_instinct(it));
        // Runners who fear the worst of what they cannot see never set off.
        let against_instinct = view.enemies().any(|(_, enemy)| enemy.has(Spent::Activated))
            || is_race && view.enemies().next().is_none()
            || matches!(view.phase(), Phase::Deployment(_)) && is_usually_wild;
        let judge = Judge::new(view.scenario(), view.side(), against_instinct);
        let bearings = Bearings::of(view);
        Self { view, sergeant, seed, guesses: Default::default(), bearings, outlook, judge }
    }

    fn guess(&self, sample: usize) -> &Battle {
        let place = sample % self.guesses.len();
        let rng = || Seeded::new(self.seed.wrapping_add(place as u64));
        self.guesses[place].get_or_init(|| guess::battle(self.view, &mut rng()))
    }

    /// The place of the best plan, by successive halving within `budget` play-outs.
    ///
    /// The first plan stays in to the end, and another must beat it by more than luck would.
    pub fn best(&self, plans: &[Assignments], budget: usize) -> usize {
        let mut field: Vec<_> =
            (0..plans.len()).map(|place| Candidate { place, scores: Vec::new() }).collect();
        let mut left = budget;
        while field.len() > 1 && left >= field.len() {
            let rounds = (field.len() - 1).ilog2() as usize + 1;
            let (played, each) = (field[0].scores.len(), (left / rounds / field.len()).max(1));
            let scores: Vec<f32> = (0..field.len() * each)
                .into_par_iter()
                .map(|job| self.play_out(&plans[field[job / each].place], played + job % each))
                .collect();
            for (candidate, scores) in field.iter_mut().zip(scores.chunks(each)) {
                candidate.scores.extend(scores);
            }
            left -= scores.len();
            field[1..].sort_by(|one, other| other.total().total_cmp(&one.total()));
            // Plans that score exactly alike came to the same orders.
            let first = field[0].total();
            field.retain(|candidate| candidate.place == 0 || candidate.total() != first);
            field.dedup_by_key(|candidate| candidate.total());
            field.truncate(1 + field.len() / 2);
        }
        let is_better = |rival: &&Candidate| rival.beats(&field[0], self.outlook.convincing);
        field.get(1).filter(is_better).map_or(0, |rival| rival.place)
    }

    /// The mean of the scores at the end of the scored turns: the early ones are steadier, and
    /// the late ones truer.
    fn play_out(&self, plan: &Assignments, sample: usize) -> f32 {
        let mut battle = self.guess(sample).clone();
        let mut luck = [1, 2, 3].map(|stream| EvenLuck::new(self.seed ^ stream << 32, sample));
        if sample == 0 && self.view.scenario().has_fieldcraft() {
            luck = luck.map(EvenLuck::typical);
        }
        let Outlook { depth, scored, .. } = self.outlook;
        let (mut turns, mut total, mut is_answered) = (0, 0.0, false);
        while turns < depth && battle.outcome().is_none() {
            let (turn, is_enemy) = (
                battle.turn(),
                !battle.scenario().are_friends(self.view.side(), battle.phase().side()),
            );
            self.play_phase(&mut battle, plan, &mut luck[usize::from(is_enemy)]);
            _ = battle.play(Order::End, &mut luck[2], &mut Discard);
            is_answered |= is_enemy || turn > self.view.turn();
            if is_answered && battle.turn() > turn {
                turns += 1;
                total += if turns + scored > depth { self.judge.score(&battle) } else { 0.0 };
            }
        }
        if turns < depth {
            total += f32::from(scored.min(depth - turns)) * self.judge.score(&battle);
        }
        total / f32::from(scored)
    }

    /// The sergeant carries the plan out, against himself or against instinct.
    fn play_phase(&self, battle: &mut Battle, plan: &Assignments, dice: &mut EvenLuck) {
        let (phase, turns_on) = (battle.phase(), battle.turn().0 - self.view.turn().0);
        let (side, is_own) = (phase.side(), phase.side() == self.view.side());
        let is_wild =
            self.judge.against_instinct || tricks::is_only_scenery(battle.scenario(), side);
        if !is_own && is_wild && matches!(phase, Phase::Creatures(_)) {
            _ = battle.play(Order::Instinct, dice, &mut Discard);
            return;
        }
        let mut sergeant = match is_own {
            true if turns_on == 0 && phase == self.view.phase() => self.sergeant.clone(),
            true => Sergeant::supposed(battle.view(side), self.bearings),
            false => Sergeant::supposed(battle.view(side), self.bearings.reversed()),
        };
        if is_own {
            sergeant.adopt(battle.view(side), plan.style);
        }
        // A plan for deployment says nothing of the phases after it.
        if !matches!(self.view.phase(), Phase::Deployment(_)) || phase == self.view.phase() {
            sergeant.follow(|team_id| plan.course(team_id, turns_on));
        }
        while let Some(order) = sergeant.order(battle.view(side))
            && battle.play(order, dice, &mut Discard).is_ok()
            && battle.outcome().is_none()
        {}
    }
}

/// A plan's place in the list, and its score in each play-out so far.
struct Candidate {
    place: usize,
    scores: Vec<f32>,
}

impl Candidate {
    fn total(&self) -> f32 {
        self.scores.iter().sum()
    }

    fn beats(&self, other: &Self, standard_errors: f32) -> bool {
        let leads = self.scores.iter().zip(&other.scores).map(|(own, other)| own - other);
        let (lead, squares) = (leads.clone().sum::<f32>(), leads.map(|it| it * it).sum::<f32>());
        lead > standard_errors * squares.sqrt()
    }
}
