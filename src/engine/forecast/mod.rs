//! Exact odds, from the rules themselves.
//!
//! Nothing here knows a rule: each figure comes from running the real resolver under
//! [`Enumerating`] dice, on only what the viewer knows.

mod ram;
mod reactions;
mod shell;
mod volley;

pub use ram::{RamOdds, ram};
pub use reactions::{Reactions, if_moved, if_shot};
pub use shell::{ShellOdds, salvo, shell};
pub use volley::{Shot, VolleyOdds, volley};

use crate::engine::dice::{Dice, Enumerating, Face, Roll, Throw};
use crate::engine::model::{Aim, SquadId};
use crate::engine::rules::{fire, morale};
use crate::engine::view::View;

/// From 0 to 1.
pub type Chance = f64;

/// The chance of throwing this hit number.
pub fn to_hit(aim: &Aim) -> Chance {
    chance_that(|dice| fire::throw_to_hit(aim, dice).1)
}

/// The chance that one of the viewer's squads fails a morale check, if it has to make one.
pub fn panic(view: View, squad: SquadId) -> Chance {
    chance_that(|dice| !morale::throw_check(view.holds_on(squad), dice).1)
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

/// No forecast asks who lives through a wreck, and a full APC would branch two thousand ways.
struct SkippingAftermath<'d>(&'d mut Enumerating);

impl Dice for SkippingAftermath<'_> {
    fn throw(&mut self, throw: Throw) -> Roll {
        if throw.aftermath { Roll::of(throw.pool, || Face(1)) } else { self.0.throw(throw) }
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
