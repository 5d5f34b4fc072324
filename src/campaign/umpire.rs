//! The dice and the log of one step, and the odds of a rule.

use super::{AnyCampaign, AnyEvent};
use crate::engine::dice::{Dice, Enumerating};

/// Is shown the campaign and the step's events so far, just before each throw.
type Watcher<'a> = &'a mut dyn FnMut(AnyCampaign, &[AnyEvent]);

/// The dice and the log, while an order or the aftermath of a battle is played.
pub struct Umpire<'a> {
    dice: &'a mut dyn Dice,
    pub events: Vec<AnyEvent>,
    /// Set for real dice, since the player may ask how things stand at any throw.
    pub watcher: Option<Watcher<'a>>,
}

impl<'a> Umpire<'a> {
    pub fn new(dice: &'a mut dyn Dice) -> Self {
        Self { dice, events: Vec::new(), watcher: None }
    }

    /// The dice for the next throw. `campaign` must agree with the events so far.
    pub(super) fn dice(&mut self, campaign: &(impl Clone + Into<AnyCampaign>)) -> &mut dyn Dice {
        if let Some(watcher) = &mut self.watcher {
            watcher(campaign.clone().into(), &self.events);
        }
        self.dice
    }

    pub(super) fn note(&mut self, event: impl Into<AnyEvent>) {
        self.events.push(event.into());
    }
}

/// The chance that a rule gives true, from running it with every way that its dice can fall.
pub(super) fn chance_of(rule: impl FnMut(&mut Enumerating) -> bool) -> f64 {
    let mut total = 0.0;
    Enumerating::default().each(rule, |holds, chance| total += if holds { chance } else { 0.0 });
    total
}
