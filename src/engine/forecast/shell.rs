use std::collections::BTreeMap;

use super::{Chance, merge, outcomes};
use crate::engine::grid::{Cell, Inches};
use crate::engine::model::{FigureId, Refusal};
use crate::engine::rules::mortar;
use crate::engine::view::View;

#[derive(Clone, Debug, PartialEq)]
pub struct ShellOdds {
    /// With several, each chance is that at least one of them does it.
    pub shells: usize,
    /// The face that puts it on the cell aimed at.
    pub needs: u8,
    pub on_target: Chance,
    /// Each cell that it may land on, some perhaps off the table.
    pub landings: Vec<(Cell, Chance)>,
    /// Each figure in view that the blast may touch.
    pub touched: Vec<(FigureId, Chance)>,
    /// That it touches at least one.
    pub any_enemy: Chance,
    pub any_friend: Chance,
}

/// The odds for a shell from one of the viewer's figures, whether or not it has its attack left.
pub fn shell(view: View, who: FigureId, at: Cell) -> Result<ShellOdds, Refusal> {
    let mortar =
        view.figure(who).filter(|figure| figure.side == view.side()).ok_or(Refusal::NotItsPhase)?;
    view.can_shell(who, at)?;
    let mut landings = outcomes(|dice| mortar::fly(mortar.base(), at, dice).lands);
    merge(&mut landings);
    let mut odds = ShellOdds {
        shells: 1,
        needs: mortar::HITS_ON,
        on_target: 0.0,
        landings: Vec::new(),
        touched: Vec::new(),
        any_enemy: 0.0,
        any_friend: 0.0,
    };
    for &(lands, chance) in landings.iter().filter(|(lands, _)| view.map().contains(*lands)) {
        let (mut enemy, mut friend) = (false, false);
        for (id, figure) in view.near(mortar::blast(lands), Inches(0)) {
            *(if !view.is_enemy(figure) { &mut friend } else { &mut enemy }) = true;
            odds.touched.push((id, chance));
        }
        for (sum, happens) in [
            (&mut odds.on_target, lands == at),
            (&mut odds.any_enemy, enemy),
            (&mut odds.any_friend, friend),
        ] {
            *sum += if happens { chance } else { 0.0 };
        }
    }
    merge(&mut odds.touched);
    Ok(ShellOdds { landings, ..odds })
}

/// The odds for a shell from each of these mortars, if any of them can reach the cell.
pub fn salvo(view: View, mortars: &[FigureId], at: Cell) -> Option<ShellOdds> {
    mortars.iter().filter_map(|&who| shell(view, who, at).ok()).reduce(|one, other| ShellOdds {
        shells: one.shells + other.shells,
        needs: one.needs,
        on_target: either(one.on_target, other.on_target),
        landings: either_of_each(one.landings, other.landings),
        touched: either_of_each(one.touched, other.touched),
        any_enemy: either(one.any_enemy, other.any_enemy),
        any_friend: either(one.any_friend, other.any_friend),
    })
}

/// Each shell has its own dice.
fn either(one: Chance, other: Chance) -> Chance {
    one + other - one * other
}

fn either_of_each<T: Ord>(one: Vec<(T, Chance)>, other: Vec<(T, Chance)>) -> Vec<(T, Chance)> {
    let mut chances = BTreeMap::from_iter(one);
    for (outcome, chance) in other {
        chances.entry(outcome).and_modify(|it| *it = either(*it, chance)).or_insert(chance);
    }
    Vec::from_iter(chances)
}
