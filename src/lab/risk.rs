//! What a campaign's next battle is likely to cost, from the sergeant fighting it many times.

use rayon::prelude::*;

use super::{Count, Trial};
use crate::ai::Level;
use crate::campaign::meals::Meals;
use crate::campaign::{AnyCampaign, AnyOrder, PLAYER, Page, Toll, Umpire, is_won};
use crate::engine::dice::Seeded;
use crate::narrate::{Ink, Line, Span, say};

const GAMES: u32 = 30;

/// Whether each game was won, what it cost, and the meals that it brought.
struct Risk(Vec<(bool, Toll, Meals)>);

/// Gives each choice that [leads to a battle](crate::campaign::Choice::is_risky) its chance, its
/// likely cost and any meals that it brings on average.
pub fn add_risks(campaign: &AnyCampaign, page: &mut Page) {
    for choice in page.choices.iter_mut().filter(|it| it.is_risky && it.barred.is_none()) {
        let fight = |game| one_game(campaign, choice.gives(), game).unwrap_or_default();
        let risk = Risk((0..GAMES).into_par_iter().map(fight).collect());
        // Beside an order, so that ways to fight can be compared at a glance.
        let wounds =
            Some(risk.mean(|it| it.wounds)).filter(|&it| it > 0 && choice.gives().is_some());
        let wounds = say![wounds.map(|it| Span::new(Ink::Bad, format!("-{it} hp")))];
        let notes = [
            std::mem::take(&mut choice.note),
            say![risk.meals()],
            say![risk.chance(), " win"],
            wounds,
        ];
        choice.note = Line::joined(notes.into_iter().filter(|it| !it.is_empty()), ", ");
        if let Some(first) = choice.about.first_mut() {
            *first = say![risk.in_words(), " ", std::mem::take(first)];
        }
    }
}

/// Its dice are its own, so it tells nothing of the game's. Nothing if no battle comes of `order`.
fn one_game(
    before: &AnyCampaign,
    order: Option<&AnyOrder>,
    game: u32,
) -> Option<(bool, Toll, Meals)> {
    let (mut campaign, dice) = (before.clone(), &mut Seeded::stream(game.into(), "risk"));
    if let Some(order) = order {
        campaign.play(order, Umpire::new(dice)).ok()?;
    }
    if let Some(order) = campaign.order_to_go_in() {
        campaign.play(&order, Umpire::new(dice)).ok()?;
    }
    let trial = Trial::new(campaign.fight()?.scenario).with(PLAYER, Level::Sergeant);
    let battle = trial.play(dice.word(), &mut Count::default());
    campaign.conclude(&battle, Umpire::new(dice)).ok()?;
    let meals = campaign.meals_killed().zip(before.meals_killed()).map_or(0, |it| it.0 - it.1);
    Some((is_won(&battle), campaign.toll().since(before.toll()), meals))
}

impl Risk {
    /// To the nearest tenth, since so few games tell no more, and never certain.
    fn chance(&self) -> Span {
        let wins = self.0.iter().filter(|(won, ..)| *won).count() as u32;
        Span::number(match (10 * wins + GAMES / 2) / GAMES {
            0 => "<10%".into(),
            10 => ">90%".into(),
            tenths => format!("≈{tenths}0%"),
        })
    }

    /// To the nearest ten, or nothing if that is none.
    fn meals(&self) -> Option<Span> {
        let sum: Meals = self.0.iter().map(|&(.., meals)| meals).sum();
        let tens = (sum + 5 * GAMES) / (10 * GAMES);
        (tens > 0).then(|| Span::number(format!("≈{tens}0 meals")))
    }

    fn sum(&self, count: fn(&Toll) -> u32) -> u32 {
        self.0.iter().map(|(_, toll, _)| count(toll)).sum()
    }

    fn mean(&self, count: fn(&Toll) -> u32) -> u32 {
        (self.sum(count) + GAMES / 2) / GAMES
    }

    fn in_words(&self) -> Line {
        let mean = |count: fn(&Toll) -> u32, what| {
            let usual = match (self.mean(count), 6 * self.sum(count) >= GAMES) {
                (0, false) => return None,
                (0, true) => "perhaps 1".to_owned(),
                (usual, _) => format!("about {usual}"),
            };
            Some(Span::new(Ink::Bad, format!("{usual} {what}")))
        };
        let costs = [
            mean(|it| it.dead, "dead"),
            mean(|it| it.laid_up, "laid up"),
            mean(|it| it.wrecked, "wrecked"),
            mean(|it| it.wounds, "hp lost"),
        ];
        let cost = match Line::listed(costs.into_iter().flatten()) {
            cost if cost.is_empty() => say!["and seldom loses anyone"],
            cost => say!["with ", cost],
        };
        say!["The computer wins ", self.chance(), " of the time, ", cost, "."]
    }
}
