//! What creatures will make of meat, fire and noise in their next phase.

use super::orders::AllOnes;
use super::reactions::likeliest_first;
use super::{Chance, outcomes};
use crate::engine::grid::{Area, Cell};
use crate::engine::model::{Battle, Discard, Effect, FigureId, Noise, Order, Phase, Stance};
use crate::engine::model::{Intent, Response, Test};
use crate::engine::rules::fieldcraft::lures::{self, Lure};
use crate::engine::rules::fieldcraft::senses;
use crate::engine::rules::reaction;
use crate::engine::view::View;

/// One of fieldcraft's tests, as one creature would take it.
#[derive(Clone, Debug, PartialEq)]
pub struct Temptation {
    pub who: FigureId,
    pub lure: Lure,
    /// It has no cause yet, and takes the test only if it comes nearer.
    pub on_the_way: bool,
    /// It is within range already, but is charging someone nearer.
    pub is_preoccupied: bool,
    /// Likeliest first.
    pub responses: Vec<(Response, Chance)>,
}

/// What the viewer knows, played on to the start of the enemy creatures' next phase.
pub struct NextPhase(Battle);

impl NextPhase {
    /// A lit fuse counts as the noise that it will make.
    pub fn of(view: View) -> Self {
        let (mut battle, side) = (view.imagine_with_fixed_sight(), view.side());
        for _ in 0..2 * view.scenario().sides.len() + 1 {
            let is_due = matches!(battle.phase(), Phase::Creatures(other) if other != side);
            if is_due || battle.play(Order::End, &mut AllOnes, &mut Discard).is_err() {
                break;
            }
        }
        let (turn, land) = (battle.turn(), &mut battle.state.land);
        land.noises.extend(land.things.iter().filter_map(|laid| match laid.thing.effect {
            Effect::Blast { noise, .. } => {
                Some(Noise { at: laid.thing.at, range: noise, maker: None, turn })
            }
            _ => None,
        }));
        Self(battle)
    }

    /// The test that a creature takes where it stands, or else would on coming to `near`.
    pub fn temptation(&self, who: FigureId, test: Test, near: Option<Cell>) -> Option<Temptation> {
        let battle = &self.0;
        let base = battle
            .get(who)
            .filter(|it| {
                it.is_active() && it.stance != Stance::Asleep && battle.outcome().is_none()
            })?
            .base();
        let lure_on = |base: Area| lures::lure(battle, who, base, test);
        let here = lure_on(base);
        let lure = here.or_else(|| lure_on(near?.into()))?;
        let responses = likeliest_first(outcomes(|dice| {
            let roll = reaction::throw(battle, who, test, dice);
            lures::answer(battle, who, lure, roll)
        }));
        let mut noises = battle.state.land.noises.iter().filter(|it| it.at == lure.at);
        let is_in_range = match test {
            Test::SmellsMeat => senses::scent_reaches(battle, lure.at.into(), base),
            Test::HearsNoise => noises.any(|it| base.is_within(it.range, it.at.into())),
            _ => false,
        };
        let on_the_way = here.is_none();
        let is_preoccupied =
            on_the_way && is_in_range && matches!(battle[who].mind.intent, Intent::Charge { .. });
        Some(Temptation { who, lure, on_the_way, is_preoccupied, responses })
    }
}
