//! What the stories in `assets/pack/stories.ron` can ask of the pack, and do to it.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::tables::D20;
use super::words::hours;
use super::{Event, Harm, Pack, Refusal, Trait, Weather, Wolf};
use crate::campaign::meals::Larder;
use crate::campaign::story::{Cast, Chronicle, Setting, Story};
use crate::campaign::words::*;
use crate::campaign::{AnyEvent, Refused, Umpire, read_asset, require};
use crate::engine::dice::{Dice, Throw};

static STORIES: LazyLock<Vec<Story<Pack>>> =
    LazyLock::new(|| read_asset(include_str!("../../../assets/pack/stories.ron")));

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fact {
    /// There is too little meat for tonight.
    Hungry,
    Weather(Weather),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Quality {
    Nature(Trait),
    Hurt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Test {
    /// This or more on a d20.
    D20(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    Meals(i16),
    /// Of today's light, lost.
    Hours(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    /// By this many hit points.
    Hurt(u8),
    Healed(u8),
}

impl Pack {
    fn place_of(&self, who: &Name) -> Option<usize> {
        self.living().find(|(_, wolf)| who.is(&wolf.name)).map(|(place, _)| place)
    }
}

impl Setting for Pack {
    type Fact = Fact;
    type Quality = Quality;
    type Test = Test;
    type Effect = Effect;
    type Fate = Fate;

    fn library(&self) -> &[Story<Self>] {
        &STORIES
    }

    fn chronicle(&self) -> &Chronicle<Self> {
        &self.chronicle
    }

    fn chronicle_mut(&mut self) -> &mut Chronicle<Self> {
        &mut self.chronicle
    }

    fn seed(&self) -> u64 {
        self.seed
    }

    fn today(&self) -> u32 {
        self.day.into()
    }

    fn has_time_for_a_story(&self, events: &[AnyEvent]) -> bool {
        events.iter().any(|event| matches!(event, AnyEvent::Pack(Event::Dawn { day: 2.., .. })))
    }

    fn holds(&self, fact: &Fact) -> bool {
        match *fact {
            Fact::Hungry => self.larder.total() < self.need(),
            Fact::Weather(weather) => self.weather == weather,
        }
    }

    fn people(&self, living: bool) -> Vec<Name> {
        let is_wanted = |wolf: &&Wolf| if living { wolf.is_fit() } else { !wolf.is_alive() };
        self.wolves.iter().filter(is_wanted).map(|wolf| wolf.name.as_str().into()).collect()
    }

    fn has_quality(&self, who: &Name, quality: &Quality, _: &Cast) -> bool {
        self.wolves.iter().find(|wolf| who.is(&wolf.name)).is_some_and(|wolf| match *quality {
            Quality::Nature(nature) => wolf.nature == nature,
            Quality::Hurt => wolf.is_hurt(),
        })
    }

    fn take_test(&self, _: &Name, &Test::D20(needs): &Test, dice: &mut dyn Dice) -> (Roll, bool) {
        let roll = dice.throw(Throw::new(D20, "for the story").needing(needs));
        (roll, roll.reaches(needs))
    }

    fn check_cost(&self, cost: &Effect) -> Result<(), Refused> {
        let (has, left) = (self.larder.total(), self.hours);
        Ok(match *cost {
            Effect::Meals(change) => {
                let needs = change.min(0).unsigned_abs().into();
                require(needs <= has, Refusal::TooLittleMeat { needs, has })
            }
            Effect::Hours(needs) => require(needs <= left, Refusal::TooLate { needs, left }),
        }?)
    }

    fn apply_effect(&mut self, effect: &Effect, umpire: &mut Umpire) {
        match *effect {
            Effect::Meals(change @ 0..) => {
                self.larder.add(Larder::of_fresh(change.unsigned_abs().into()));
                umpire.note(Event::Meat { change });
            }
            Effect::Meals(change) => {
                let lost = self.larder.eat(change.unsigned_abs().into());
                umpire.note(Event::Meat { change: 0_i16.saturating_sub_unsigned(lost as u16) });
            }
            Effect::Hours(hours) => {
                self.hours = self.hours.saturating_sub(hours);
                umpire.note(Event::Delayed { hours });
            }
        }
    }

    fn apply_fate(&mut self, who: &Name, fate: &Fate, umpire: &mut Umpire) {
        let Some(place) = self.place_of(who) else { return };
        match *fate {
            Fate::Hurt(by) => self.wound(place, by.into(), None, Harm::Misadventure, umpire),
            Fate::Healed(by) => {
                let wolf = &mut self.wolves[place];
                wolf.hp = Wolf::FULL_HP.min(wolf.hp + i16::from(by));
                umpire.note(Event::Healed { wolf: wolf.name.clone(), hp: wolf.hp });
            }
        }
    }

    fn test_in_words(&self, _: &Name, Test::D20(needs): &Test) -> Line {
        phrase!("{needs} or more on a d20")
    }

    fn effect_in_words(&self, effect: &Effect) -> Line {
        match *effect {
            Effect::Meals(change @ 0..) => say![good(format!("{change:+} meals"))],
            Effect::Meals(change) => say![bad(format!("{change} meals"))],
            Effect::Hours(lost) => say![bad(format!("{} of light", hours(lost)))],
        }
    }

    fn fate_in_words(&self, who: &Name, fate: &Fate) -> Line {
        match fate {
            Fate::Hurt(by) => say![bad(format!("{who} loses {by} hp"))],
            Fate::Healed(by) => say![good(format!("{who} gains {by} hp"))],
        }
    }

    /// In meals.
    fn worth_of_effect(&self, effect: &Effect) -> f64 {
        match *effect {
            Effect::Meals(change) => change.into(),
            Effect::Hours(lost) => -3.0 * f64::from(lost),
        }
    }

    fn worth_of_fate(&self, _: &Name, fate: &Fate) -> f64 {
        match *fate {
            Fate::Hurt(by) => -1.5 * f64::from(by),
            Fate::Healed(by) => by.into(),
        }
    }
}
