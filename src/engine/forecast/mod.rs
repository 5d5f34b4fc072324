//! Odds, from the rules themselves.
//!
//! Nothing here knows a rule: each figure comes from running the real resolver under
//! [`Enumerating`] dice, on only what the viewer knows. Where the dice can fall too many ways
//! for that, it is sampled, and says so.

mod defiance;
mod even_dice;
mod intent;
mod lures;
mod orders;
mod reactions;
mod shell;
mod volley;

pub use defiance::{Defiance, defiance};
pub use intent::{Cone, Course, Deed, EnemyOutlook, Outlook, Players, Tendency, outlook};
pub use lures::{NextPhase, Temptation};
pub use orders::{Rehearsal, order, rehearse, rehearse_places};
pub use reactions::{Reactions, if_moved, if_shot};
pub use shell::{ShellOdds, salvo, shell};
pub use volley::{AttackOdds, Shot, volley};

use crate::engine::dice::{Dice, Enumerating, Roll, Seeded, Throw};
use crate::engine::model::{Aim, SquadId};
use crate::engine::rules::{fire, morale};
use crate::engine::view::View;

/// From 0 to 1.
pub type Chance = f64;

/// Samples have dice of their own, and the same question always gets the same answer.
const SAMPLING_SEED: u64 = 1;

/// The chance of throwing this hit number.
pub fn to_hit(aim: &Aim) -> Chance {
    chance_that(|dice| fire::throw_to_hit(aim, dice).1)
}

/// The chance that one of the viewer's squads fails a morale check, if it has to make one.
pub fn panic(view: View, squad: SquadId) -> Chance {
    chance_that(|dice| !morale::throw_check(view.morale_dice(squad), view.holds_on(squad), dice).1)
}

fn chance_that(happens: impl Fn(&mut dyn Dice) -> bool) -> Chance {
    outcomes(happens)
        .into_iter()
        .filter(|&(happened, _)| happened)
        .fold(0.0, |sum, (_, chance)| sum + chance)
}

/// Each result of `run`, with its chance.
fn outcomes<T>(mut run: impl FnMut(&mut dyn Dice) -> T) -> Vec<(T, Chance)> {
    let mut results = Vec::new();
    Enumerating::default().each(
        |dice| run(&mut SkippingAftermath(dice)),
        |result, chance| results.push((result, chance)),
    );
    results
}

/// The same, or else a sample if there are too many, with whether it is one.
fn outcomes_or_sample<T>(mut run: impl FnMut(&mut dyn Dice) -> T) -> (Vec<(T, Chance)>, bool) {
    const MOST_RUNS: usize = 2_000;
    let mut runs = 0..MOST_RUNS;
    let results = outcomes(|dice| runs.next().map(|_| run(dice)));
    let exact: Option<Vec<_>> =
        results.into_iter().map(|(it, chance)| Some((it?, chance))).collect();
    let (is_sampled, mut dice) = (exact.is_none(), Seeded::new(SAMPLING_SEED));
    let sample = (0..MOST_RUNS).map(|_| (run(&mut dice), 1.0 / MOST_RUNS as f64));
    (exact.unwrap_or_else(|| sample.collect()), is_sampled)
}

/// No forecast asks who lives through a wreck, and a full APC would branch two thousand ways.
struct SkippingAftermath<'d>(&'d mut Enumerating);

impl Dice for SkippingAftermath<'_> {
    fn throw(&mut self, throw: Throw) -> Roll {
        if throw.aftermath { orders::AllOnes.throw(throw) } else { self.0.throw(throw) }
    }
}

/// Sorts by state, and adds up the chances of equal states.
fn merge<T: Ord>(states: &mut Vec<(T, Chance)>) {
    states.sort_by(|one, other| one.0.cmp(&other.0));
    states.dedup_by(|later, kept| {
        let equal = later.0 == kept.0;
        kept.1 += if equal { later.1 } else { 0.0 };
        equal
    });
}
