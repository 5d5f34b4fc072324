//! Who leads, what that gives the pack, and the quarrels that come of strife.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{ANIMALS, Event, Harm, Pack, Phase, Umpire};
use crate::campaign::umpire::chance_of;
use crate::engine::dice::{Dice, Roll, Throw};

/// What a leader of some trait does for the whole pack, while it is on its feet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum Gift {
    Pace,
    Order,
    Guile,
    Eye,
    Care,
}

impl Gift {
    pub(crate) const PATIENCE: u8 = 4;
    pub(crate) const SELECTION: u8 = 2;
}

/// A way to end a quarrel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Peace {
    Fight,
    Feast,
    StepDown,
}

/// Why strife has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mood {
    Crowded,
    Hungry,
    Grieving,
    Escaped,
    GaveWay,
    Killed,
    Stood,
}

impl Pack {
    /// The strife at which the second wolf challenges the leader.
    pub(crate) const PATIENCE: u8 = 8;
    /// What giving up a kill adds to strife.
    pub(crate) const SHAME: i8 = 3;
    /// The most that one night's hunger adds, at 1 for each wolf that goes without.
    pub(crate) const MOST_FROM_HUNGER: usize = 3;
    pub(crate) const HOURS_TO_STEP_DOWN: u8 = 4;

    /// The living, from the leader down. The rest go by their standing.
    pub fn ranks(&self) -> Vec<usize> {
        let mut ranks: Vec<_> = self.living().map(|(place, _)| place).collect();
        ranks.sort_by_key(|&it| (Some(it) != self.leader, Reverse(self.wolves[it].standing())));
        ranks
    }

    /// The highest wolf on its feet, after the leader.
    pub(crate) fn second(&self) -> Option<usize> {
        self.ranks().into_iter().find(|&it| Some(it) != self.leader && self.wolves[it].is_fit())
    }

    pub(crate) fn has_gift(&self, gift: Gift) -> bool {
        let leader = self.leader.map(|place| &self.wolves[place]);
        leader.is_some_and(|wolf| wolf.is_fit() && wolf.nature.row().gift == gift)
    }

    pub(crate) fn patience(&self) -> u8 {
        Self::PATIENCE + if self.has_gift(Gift::Order) { Gift::PATIENCE } else { 0 }
    }

    /// A pack with no leader has nobody to blame.
    pub(super) fn stir_strife(&mut self, by: i8, why: Option<Mood>, umpire: &mut Umpire) {
        let most = self.leader.map_or(0, |_| self.patience());
        let now = self.strife.saturating_add_signed(by).min(most);
        if std::mem::replace(&mut self.strife, now) != now {
            umpire.note(Event::Strife { now, why });
        }
    }

    pub(super) fn crown(&mut self, place: usize, umpire: &mut Umpire) {
        if self.leader.replace(place) != Some(place) {
            umpire.note(Event::Leads { wolf: self.wolves[place].name.clone() });
        }
    }

    /// At dawn the second wolf takes over from a leader that has fallen, or may challenge it.
    pub(super) fn review_ranks(&mut self, umpire: &mut Umpire) {
        let Some((leader, challenger)) = self.leader.zip(self.second()) else { return };
        if !self.wolves[leader].is_fit() {
            self.crown(challenger, umpire);
        } else if self.strife >= self.patience() {
            self.phase = Phase::Quarrel { leader, challenger };
            let [leader, challenger] = [leader, challenger].map(|it| self.wolves[it].name.clone());
            umpire.note(Event::Quarrel { leader, challenger });
        }
    }

    pub(super) fn settle(&mut self, rivals: [usize; 2], peace: Peace, umpire: &mut Umpire) {
        (self.strife, self.phase) = (0, Phase::Ranging);
        match peace {
            Peace::Fight => {
                for place in rivals {
                    let roll = throw_for_a_bite(umpire.dice(self));
                    self.wound(place, roll.total(), Some(roll), Harm::Quarrel, umpire);
                }
                let keeps = self.wolves[rivals[0]].hp >= self.wolves[rivals[1]].hp;
                self.leader = None;
                self.crown(rivals[usize::from(!keeps)], umpire);
            }
            Peace::Feast => self.lose_meat(self.need(), umpire),
            Peace::StepDown => {
                self.delay(Self::HOURS_TO_STEP_DOWN, umpire);
                self.crown(rivals[1], umpire);
            }
        }
    }

    /// The chance that the first of these ends a fight with at least as many hit points.
    pub(crate) fn chance_to_keep_the_lead(&self, rivals: [usize; 2]) -> f64 {
        let lead = i32::from(self.wolves[rivals[0]].hp - self.wolves[rivals[1]].hp);
        chance_of(|dice| {
            let [taken, given] = [(); 2].map(|()| i32::from(throw_for_a_bite(dice).total()));
            lead >= taken - given
        })
    }
}

fn throw_for_a_bite(dice: &mut dyn Dice) -> Roll {
    dice.throw(Throw::new(ANIMALS.quarrel, "for damage"))
}
