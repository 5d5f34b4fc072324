//! What the stories in `assets/pack/stories.ron` can ask of the pack, and do to it.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::tables::D20;
use super::words::hours;
use super::{Event, Harm, Pack, Phase, Place, Refusal, Trait, Weather, Wolf};
use crate::campaign::meals::Larder;
use crate::campaign::story::{Cast, Setting, Story, story_fields};
use crate::campaign::words::*;
use crate::campaign::{AnyEvent, Refused, Umpire, read_asset, require};
use crate::engine::dice::{Dice, Throw};

static STORIES: LazyLock<Vec<Story<Pack>>> =
    LazyLock::new(|| read_asset(include_str!("../../../assets/pack/stories.ron")));

/// One morning in this many has no story.
const QUIET_MORNINGS: u8 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fact {
    /// There is too little meat for tonight.
    Hungry,
    Weather(Weather),
    FromDay(u8),
    At(Place),
    /// There is one on the pack's ground.
    Herd,
    /// They are still in the country.
    Rivals,
    Pups,
    /// At least this many are alive.
    Wolves(usize),
    /// At least this much.
    Strife(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Quality {
    Nature(Trait),
    Hurt,
    Leader,
    Second,
    Lowest,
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
    Strife(i8),
    /// A change in their number.
    Rivals(i8),
    /// One comes to the pack's ground.
    Herd,
    /// The one on the pack's ground leaves.
    HerdLeaves,
    /// One joins the litter.
    Pup,
    /// The pups are this many nights nearer to being grown.
    Growth(u8),
    /// No herd smells wolf until the next chase is over.
    Mask,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    /// By this many hit points.
    Hurt(u8),
    Healed(u8),
    Standing(i8),
    Leads,
}

impl Pack {
    fn place_of(&self, who: &Name) -> Option<usize> {
        self.wolves.iter().position(|wolf| who.is(&wolf.name))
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

    story_fields!();

    fn today(&self) -> u32 {
        self.day.into()
    }

    fn last_day(&self) -> Option<u32> {
        Some(self.winter.days().into())
    }

    /// A pack that has only to sleep until spring has no use for what a story offers.
    fn has_time_for_a_story(&self, events: &[AnyEvent]) -> bool {
        let is_dawn = |event: &AnyEvent| matches!(event, AnyEvent::Pack(Event::Dawn { .. }));
        let is_as_good_as_won = || {
            self.is_the_last_day()
                && !self.holds(&Fact::Hungry)
                && self.after_tonight(false).phase == Phase::Over { spring: true }
        };
        self.phase == Phase::Ranging
            && self.day % QUIET_MORNINGS != 1
            && events.iter().any(is_dawn)
            && !is_as_good_as_won()
    }

    fn holds(&self, fact: &Fact) -> bool {
        match *fact {
            Fact::Hungry => self.larder.total() < self.need(),
            Fact::Weather(weather) => self.weather == weather,
            Fact::FromDay(day) => self.day >= day,
            Fact::At(place) => self.country.ground().place == place,
            Fact::Herd => self.country.ground().herd.is_some(),
            Fact::Rivals => self.country.rivals.is_some(),
            Fact::Pups => !self.pups.is_empty(),
            Fact::Wolves(least) => self.living().count() >= least,
            Fact::Strife(least) => self.strife >= least,
        }
    }

    fn people(&self, living: bool) -> Vec<Name> {
        let is_wanted = |wolf: &&Wolf| if living { wolf.is_fit() } else { !wolf.is_alive() };
        self.wolves.iter().filter(is_wanted).map(|wolf| wolf.name.as_str().into()).collect()
    }

    fn has_quality(&self, who: &Name, quality: &Quality, _: &Cast) -> bool {
        self.place_of(who).is_some_and(|place| match *quality {
            Quality::Nature(nature) => self.wolves[place].nature == nature,
            Quality::Hurt => self.wolves[place].is_hurt(),
            Quality::Leader => self.leader == Some(place),
            Quality::Second => self.second() == Some(place),
            Quality::Lowest => self.ranks().last() == Some(&place),
        })
    }

    fn take_test(&self, _: &Name, &Test::D20(needs): &Test, dice: &mut dyn Dice) -> (Roll, bool) {
        let roll = dice.throw(Throw::new(D20, "for the story").needing(needs));
        (roll, roll.reaches(needs))
    }

    fn check_cost(&self, cost: &Effect) -> Result<(), Refused> {
        Ok(match *cost {
            Effect::Meals(change) => self.check_meat(change.min(0).unsigned_abs().into()),
            Effect::Hours(needs) => {
                require(needs <= self.hours, Refusal::TooLate { needs, left: self.hours })
            }
            _ => Ok(()),
        }?)
    }

    fn apply_effect(&mut self, effect: &Effect, umpire: &mut Umpire) {
        match *effect {
            Effect::Meals(change @ 0..) => {
                self.larder.add(Larder::of_fresh(change.unsigned_abs().into()));
                umpire.note(Event::Meat { change });
            }
            Effect::Meals(change) => self.lose_meat(change.unsigned_abs().into(), umpire),
            Effect::Hours(hours) => self.delay(hours, umpire),
            Effect::Strife(by) => self.stir_strife(by, None, umpire),
            Effect::Rivals(by) => self.change_rivals(by, umpire),
            Effect::Herd => self.call_a_herd(umpire),
            Effect::HerdLeaves => self.scatter_herd(true, umpire),
            Effect::Pup => {
                if let Some(pup) = self.add_pup() {
                    umpire.note(Event::PupCame { pup: pup.name.clone() });
                }
            }
            Effect::Mask => self.is_masked = true,
            Effect::Growth(by) => {
                self.pups.iter_mut().for_each(|pup| pup.to_grow = pup.to_grow.saturating_sub(by));
            }
        }
    }

    fn apply_fate(&mut self, who: &Name, fate: &Fate, umpire: &mut Umpire) {
        let Some(place) = self.place_of(who).filter(|&it| self.wolves[it].is_alive()) else {
            return;
        };
        let wolf = &mut self.wolves[place];
        match *fate {
            Fate::Hurt(by) => self.wound(place, by.into(), None, Harm::Misadventure, umpire),
            Fate::Healed(by) => {
                wolf.hp = Wolf::FULL_HP.min(wolf.hp + i16::from(by));
                umpire.note(Event::Healed { wolf: wolf.name.clone(), hp: wolf.hp });
            }
            Fate::Standing(by) => wolf.favour = wolf.favour.saturating_add(by),
            Fate::Leads => self.crown(place, umpire),
        }
    }

    fn test_in_words(&self, _: &Name, Test::D20(needs): &Test) -> Line {
        phrase!("{needs} or more on a d20")
    }

    fn effect_in_words(&self, effect: &Effect) -> Option<Upshot> {
        Some(match *effect {
            Effect::Meals(by) => Upshot::change(by, |it| counted(it, "meal")),
            Effect::Hours(lost) => Upshot::loss(hours(lost)),
            Effect::Strife(_) | Effect::Growth(_) if self.is_the_last_day() => return None,
            Effect::Strife(by @ 0..) => Upshot::clause(bad(format!("strife rises by {by}"))),
            Effect::Strife(by) => Upshot::clause(good(format!("strife falls by {}", -by))),
            Effect::Rivals(0..) => Upshot::clause(bad("the Greys grow stronger")),
            Effect::Rivals(_) => Upshot::clause(good("the Greys grow weaker")),
            Effect::Herd if self.holds(&Fact::Herd) => return None,
            Effect::HerdLeaves if !self.holds(&Fact::Herd) => return None,
            Effect::Herd => Upshot::clause(good("a herd comes here")),
            Effect::HerdLeaves => Upshot::clause(bad("the herd leaves")),
            Effect::Mask if self.is_masked => return None,
            Effect::Mask => Upshot::clause(good("any wind will do for the next chase")),
            Effect::Pup => Upshot::clause(Span::number("there is one more pup to feed")),
            Effect::Growth(by) => Upshot::clause(good(format!(
                "the pups grow up {} sooner",
                counted(by.into(), "night")
            ))),
        })
    }

    fn fate_in_words(&self, who: &Name, fate: &Fate) -> Upshot {
        let words = match fate {
            Fate::Hurt(by) => bad(format!("loses {by} hp")),
            Fate::Healed(by) => good(format!("heals {by} hp")),
            Fate::Standing(1..) => Span::number("rises in rank"),
            Fate::Standing(_) => Span::number("sinks in rank"),
            Fate::Leads => Span::number("takes the lead"),
        };
        Upshot::of(who, words)
    }

    /// In meals.
    fn worth_of_effect(&self, effect: &Effect) -> f64 {
        let an_hour = if self.holds(&Fact::Hungry) { 4.0 } else { 1.5 };
        match *effect {
            Effect::Meals(change) => change.into(),
            Effect::Hours(lost) => -an_hour * f64::from(lost),
            Effect::Strife(by) => {
                -2.0 * f64::from(by.max(0_i8.saturating_sub_unsigned(self.strife)))
            }
            Effect::Rivals(by) => -5.0 * f64::from(by),
            Effect::Herd => 3.0 * an_hour,
            Effect::HerdLeaves => -3.0 * an_hour,
            Effect::Mask => 4.0,
            Effect::Pup => 0.0,
            Effect::Growth(by) => 2.0 * f64::from(by),
        }
    }

    fn worth_of_fate(&self, who: &Name, fate: &Fate) -> f64 {
        let hp = self.place_of(who).map_or(0, |place| self.wolves[place].hp);
        match *fate {
            Fate::Hurt(by) if i16::from(by) >= hp => -30.0,
            Fate::Hurt(by) => -1.5 * f64::from(by),
            Fate::Healed(by) => (Wolf::FULL_HP - hp).min(by.into()).into(),
            Fate::Standing(_) | Fate::Leads => 0.0,
        }
    }
}
