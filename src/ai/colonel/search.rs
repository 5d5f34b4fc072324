//! Playing plans out, and keeping the best.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::luck::EvenLuck;
use super::{guess, score::score};
use crate::ai::sergeant::{Sergeant, Tactic};
use crate::dice::Seeded;
use crate::model::{Battle, Discard, Order, Phase, Spent};
use crate::view::View;

/// A play-out ends when the side has had this many phases and been answered.
const DEPTH: u16 = 3;

/// The standard errors by which a plan must beat the standing one.
const CONVINCING: f32 = 0.8;

/// A tactic for each team that is still to act.
pub type Plan = Vec<Tactic>;

/// One decision's play-outs. Every plan meets the same guesses and the same dice.
pub struct Search<'v> {
    view: View<'v>,
    sergeant: &'v Sergeant,
    seed: u64,
    guesses: [OnceLock<Battle>; 8],
    /// The enemy's creatures were seen to act on instinct.
    against_instinct: bool,
}

impl<'v> Search<'v> {
    pub fn new(view: View<'v>, sergeant: &'v Sergeant, seed: u64) -> Self {
        let against_instinct = view.enemies().any(|(_, enemy)| enemy.has(Spent::Activated));
        Self { view, sergeant, seed, guesses: Default::default(), against_instinct }
    }

    fn guess(&self, sample: usize) -> &Battle {
        let place = sample % self.guesses.len();
        let whim = || Seeded::new(self.seed.wrapping_add(place as u64));
        self.guesses[place].get_or_init(|| guess::battle(self.view, &mut whim()))
    }

    /// The place of the best plan, by successive halving within `budget` play-outs.
    ///
    /// The first plan stays in to the end, and another must beat it by more than luck would.
    pub fn best(&self, plans: &[Plan], budget: usize) -> usize {
        let mut field: Vec<_> =
            (0..plans.len()).map(|place| Entrant { place, scores: Vec::new() }).collect();
        let mut left = budget;
        while field.len() > 1 && left >= field.len() {
            let rounds = (field.len() - 1).ilog2() as usize + 1;
            let (played, each) = (field[0].scores.len(), (left / rounds / field.len()).max(1));
            let scores: Vec<f32> = (0..field.len() * each)
                .into_par_iter()
                .map(|job| self.play_out(&plans[field[job / each].place], played + job % each))
                .collect();
            for (entrant, scores) in field.iter_mut().zip(scores.chunks(each)) {
                entrant.scores.extend(scores);
            }
            left -= scores.len();
            field[1..].sort_by(|one, other| other.total().total_cmp(&one.total()));
            // Plans that score exactly alike came to the same orders.
            let first = field[0].total();
            field.retain(|entrant| entrant.place == 0 || entrant.total() != first);
            field.dedup_by_key(|entrant| entrant.total());
            field.truncate(1 + field.len() / 2);
        }
        field.get(1).filter(|rival| rival.clearly_beats(&field[0])).map_or(0, |rival| rival.place)
    }

    /// The sergeant carries the plan out, and then plays on against himself or against instinct.
    fn play_out(&self, plan: &Plan, sample: usize) -> f32 {
        let (mut battle, own) = (self.guess(sample).clone(), self.view.phase());
        let mut briefed = self.sergeant.clone();
        briefed.follow(plan);
        let (mut sergeant, mut own_phases) = (Some(briefed), 0);

        for step in 0.. {
            let (phase, side) = (battle.phase(), battle.phase().side());
            own_phases += u16::from(phase == own);
            let is_past = battle.turn().0 > self.view.turn().0 + DEPTH;
            if battle.outcome().is_some() || own_phases > DEPTH || is_past {
                break;
            }
            let dice = &mut EvenLuck::new(self.seed ^ (step + 1) << 32, sample);
            if self.against_instinct && side != own.side() && matches!(phase, Phase::Creatures(_)) {
                _ = battle.play(Order::Instinct, dice, &mut Discard);
            } else {
                let view = battle.view(side);
                let mut sergeant = sergeant.take().unwrap_or_else(|| Sergeant::supposed(view));
                while let Some(order) = sergeant.order(battle.view(side))
                    && battle.play(order, dice, &mut Discard).is_ok()
                    && battle.outcome().is_none()
                {}
            }
            _ = battle.play(
                Order::End,
                &mut EvenLuck::new(self.seed ^ (step + 1) << 40, sample),
                &mut Discard,
            );
        }
        score(&battle, own.side(), self.against_instinct)
    }
}

/// A plan's place in the list, and its score in each play-out so far.
struct Entrant {
    place: usize,
    scores: Vec<f32>,
}

impl Entrant {
    fn total(&self) -> f32 {
        self.scores.iter().sum()
    }

    fn clearly_beats(&self, other: &Self) -> bool {
        let leads = self.scores.iter().zip(&other.scores).map(|(own, other)| own - other);
        let (lead, squares) = (leads.clone().sum::<f32>(), leads.map(|it| it * it).sum::<f32>());
        lead > CONVINCING * squares.sqrt()
    }
}
