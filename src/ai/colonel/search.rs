//! Playing plans out, and keeping the best.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::luck::EvenLuck;
use super::{guess, score::score};
use crate::ai::sergeant::{Badge, Sergeant, Tactic};
use crate::dice::Seeded;
use crate::model::{Battle, Discard, Order, Phase, Spent};
use crate::view::View;

/// A play-out ends when the side has had this many phases and been answered.
const DEPTH: u16 = 3;
/// The phases for which a team keeps to its tactic in a play-out.
const KEEPS: u16 = 1;
/// The difference in score that luck makes to one play-out.
const LUCK: f32 = 0.02;

/// A tactic for each team that is still to act.
pub type Plan = Vec<(Badge, Tactic)>;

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
        let mut field: Vec<(usize, f32)> = (0..plans.len()).map(|place| (place, 0.0)).collect();
        let (mut samples, mut left) = (0, budget);
        while field.len() > 1 && left >= field.len() {
            let rounds = (field.len() - 1).ilog2() as usize + 1;
            let each = (left / rounds / field.len()).max(1);
            let scores: Vec<f32> = (0..field.len() * each)
                .into_par_iter()
                .map(|job| self.play_out(&plans[field[job / each].0], samples + job % each))
                .collect();
            for ((_, total), scores) in field.iter_mut().zip(scores.chunks(each)) {
                *total += scores.iter().sum::<f32>();
            }
            (samples, left) = (samples + each, left - scores.len());
            field[1..].sort_by(|one, other| other.1.total_cmp(&one.1));
            // Plans that score exactly alike came to the same orders.
            let first = field[0];
            field.retain(|&entry| entry == first || entry.1 != first.1);
            field.dedup_by_key(|entry| entry.1);
            field.truncate(1 + field.len() / 2);
        }
        let luck = LUCK * (samples as f32).sqrt();
        field.get(1).filter(|rival| samples > 0 && rival.1 > field[0].1 + luck).map_or(0, |it| it.0)
    }

    /// The sergeant carries the plan out, and then plays on against himself or against instinct.
    fn play_out(&self, plan: &Plan, sample: usize) -> f32 {
        let (mut battle, own) = (self.guess(sample).clone(), self.view.phase());
        let (mut sergeant, mut own_phases) = (Some(self.sergeant.clone()), 0);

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
                let mut sergeant = sergeant
                    .take()
                    .unwrap_or_else(|| Sergeant::new(view, view.own().map(|(id, _)| id)));
                if phase == own && own_phases <= KEEPS {
                    sergeant.follow(plan);
                }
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
        score(&battle, own.side())
    }
}
