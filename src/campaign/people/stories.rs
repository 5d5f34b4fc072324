//! What the stories in `assets/people/stories` can ask of the tribe, and do to it.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::chance::throw_under;
use super::tables::{TRIBE, WINTER};
use super::words::effects;
use super::words::terms::portrait;
use super::{Event, Nature, Part, People, Percent, Phase, Refusal, Work};
use crate::campaign::meals::{Larder, Meals};
use crate::campaign::story::{Cast, Setting, Story, story_fields};
use crate::campaign::{AnyEvent, Name, Refused, Umpire, Upshot, read_asset, require};
use crate::engine::dice::{Dice, Roll};
use crate::narrate::{Line, Span, say};

static STORIES: LazyLock<Vec<Story<People>>> = LazyLock::new(|| {
    let files = [
        include_str!("../../../assets/people/stories/field.ron"),
        include_str!("../../../assets/people/stories/fireside.ron"),
    ];
    files.into_iter().flat_map(read_asset::<Vec<_>>).collect()
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fact {
    /// The party is at home.
    Home,
    /// The tribe has left the Caves.
    Tents,
    In(Part),
    /// The store is running low.
    Hungry,
    /// There is snow where the party is.
    Snow,
    /// A great herd is on the party's ground.
    Herd,
    /// Meat lies out somewhere.
    Cache,
    Has(Work),
}

/// A d100 at or under this chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Test {
    Luck(u8),
    /// With the hunter's tracking added.
    Tracking(u8),
    /// With twice the hunter's hit points added.
    Strength(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Effect {
    /// Meals in the store.
    Store(i16),
    /// Meals with the party, or in the store if it is at home.
    Meat(i16),
    /// So many hundredths of every cache are lost.
    Raid(u8),
    Heart(i8),
    /// Hunt Turns lost.
    Turns(u8),
    /// To find prey, for a few days.
    Luck(i8),
    Gain(Work),
    Lose(Work),
    /// On the party's ground.
    Pit,
    /// The old and the young.
    Kin(i8),
    /// One more hunter.
    Recruit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    /// By this many hit points. It never kills.
    Hurt(u8),
    /// A hunter gains a level.
    Learns,
    /// Dies.
    Lost,
    /// For good, but alive.
    Leaves,
}

impl People {
    /// What must be thrown on d100, or under.
    fn chance_in(&self, who: &Name, test: Test) -> Percent {
        let hunter = self.hunter(who);
        match test {
            Test::Luck(base) => base.into(),
            Test::Tracking(base) => Percent::from(base) + hunter.map_or(0, |it| it.tracking()),
            Test::Strength(base) => {
                Percent::from(base) + hunter.map_or(0, |it| 2 * it.hp() as Percent)
            }
        }
    }

    /// Gives the change that there was.
    fn change_meals(larder: &mut Larder, by: i16) -> i16 {
        let meals = by.unsigned_abs().into();
        if by < 0 {
            return 0_i16.saturating_sub_unsigned(larder.eat(meals) as u16);
        }
        larder.add(Larder::of_fresh(meals));
        by
    }

    /// Does all that takes no time, and gives the effect as it really fell.
    fn take_effect(&mut self, effect: Effect) -> Effect {
        match effect {
            Effect::Meat(by) => {
                let mut meat = self.meat_at_hand();
                let by = Self::change_meals(&mut meat, by);
                self.put_back(meat);
                return Effect::Meat(by);
            }
            Effect::Store(by) => return Effect::Store(Self::change_meals(&mut self.store, by)),
            Effect::Raid(share) => {
                for cache in &mut self.caches {
                    let taken = cache.meat.total() * Meals::from(share) / 100;
                    self.record.scavenged += cache.meat.eat(taken);
                }
                self.caches.retain(|cache| cache.meat.total() > 0);
            }
            Effect::Heart(by) => self.hearten(by),
            Effect::Turns(_) => {}
            Effect::Luck(by) => {
                let last = self.time.day() + WINTER.luck - 1;
                self.earlier_luck.extend(self.luck.replace((by, last)));
            }
            Effect::Gain(work) => self.gain(work),
            Effect::Lose(work) => self.made[work as usize] = 0,
            Effect::Pit => self.region.ground_mut(self.at).has_pit = true,
            Effect::Kin(by) => self.kin = self.kin.saturating_add_signed(by),
            Effect::Recruit => _ = self.add_hunter(),
        }
        effect
    }
}

impl Setting for People {
    type Fact = Fact;
    type Quality = Nature;
    type Test = Test;
    type Effect = Effect;
    type Fate = Fate;

    fn library(&self) -> &[Story<Self>] {
        &STORIES
    }

    story_fields!();

    fn today(&self) -> u32 {
        self.time.day().into()
    }

    fn last_day(&self) -> Option<u32> {
        Some(self.calendar.days().into())
    }

    /// After a dawn, if the winter has had fewer so far than its share.
    fn has_time_for_a_story(&self, events: &[AnyEvent]) -> bool {
        let is_dawn = |it: &AnyEvent| matches!(it, AnyEvent::People(Event::Dawn { day: 2.., .. }));
        let (told, days) = (self.chronicle.met.len() as u32, u32::from(self.calendar.days()));
        self.phase == Phase::Free
            && !self.folk.is_empty()
            && events.iter().any(is_dawn)
            && told * days < self.today() * TRIBE.stories
    }

    fn holds(&self, fact: &Fact) -> bool {
        match *fact {
            Fact::Home => self.is_home(),
            Fact::Tents => self.region.tents.is_some(),
            Fact::In(part) => self.part() == part,
            Fact::Hungry => self.is_running_low(),
            Fact::Snow => self.is_under_snow(self.at),
            Fact::Herd => self.herd_at(self.at, self.time.day()).is_some(),
            Fact::Cache => !self.caches.is_empty(),
            Fact::Has(work) => self.made(work) > 0,
        }
    }

    fn people(&self, living: bool) -> Vec<Name> {
        let people = self.folk.iter().filter(|it| it.is_lost != living && !it.has_left);
        people.map(|it| it.name.clone()).collect()
    }

    /// A hunter takes a part only when fit, and with the party if it is out.
    fn has_quality(&self, who: &Name, nature: &Nature, _: &Cast) -> bool {
        self.person(who).is_some_and(|person| person.nature == *nature)
            && self.hunter(who).is_none_or(|it| it.is_fit() && (it.in_party || self.is_home()))
    }

    fn introduction(&self, who: &Name) -> Line {
        say![self.person(who).filter(|it| !it.is_lost).map(|it| Span::quiet(portrait(it)))]
    }

    fn take_test(&self, who: &Name, test: &Test, dice: &mut dyn Dice) -> (Roll, bool) {
        throw_under(self.chance_in(who, *test), "for the story", dice)
    }

    fn check_cost(&self, cost: &Effect) -> Result<(), Refused> {
        let (change, has) = match *cost {
            Effect::Meat(change) => (change, self.meat_at_hand().total()),
            Effect::Store(change) => (change, self.store.total()),
            _ => return Ok(()),
        };
        let needs = change.min(0).unsigned_abs().into();
        Ok(require(needs <= has, Refusal::TooLittleMeat { needs, has })?)
    }

    fn apply_effect(&mut self, effect: &Effect, umpire: &mut Umpire) {
        let effect = self.take_effect(*effect);
        umpire.note(Event::Changed(effect));
        if let Effect::Turns(turns) = effect {
            self.pass_time(turns.into(), umpire);
        }
    }

    fn apply_fate(&mut self, who: &Name, &fate: &Fate, umpire: &mut Umpire) {
        if self.person(who).is_none_or(|person| person.is_lost) {
            return;
        }
        match fate {
            Fate::Hurt(by) => self.wound(who, by.into()),
            Fate::Learns => {
                for hunter in self.hunters.iter_mut().filter(|hunter| who.is(&hunter.name)) {
                    let next = TRIBE.levels.iter().find(|&&needed| needed > hunter.experience);
                    hunter.experience = next.copied().unwrap_or(hunter.experience);
                }
            }
            Fate::Lost => self.bury(who),
            Fate::Leaves => {
                self.bury(who);
                self.folk.iter_mut().for_each(|person| person.has_left |= person.name == *who);
            }
        }
        umpire.note(Event::Befell { who: who.clone(), fate });
        if self.is_home() {
            self.make_up_numbers(umpire)
        } else {
            self.repack(umpire)
        }
        self.check_for_ending(umpire);
    }

    fn test_in_words(&self, who: &Name, test: &Test) -> Line {
        say![format!("{} or under on d100", self.chance_in(who, *test))]
    }

    fn effect_in_words(&self, effect: &Effect) -> Option<Upshot> {
        Some(effects::effect(*effect))
    }

    fn fate_in_words(&self, who: &Name, fate: &Fate) -> Upshot {
        effects::fate(who, *fate)
    }

    /// In meals.
    fn worth_of_effect(&self, effect: &Effect) -> f64 {
        let cached: Meals = self.caches.iter().map(|cache| cache.meat.total()).sum();
        match *effect {
            Effect::Store(change) | Effect::Meat(change) => change.into(),
            Effect::Raid(share) => -f64::from(cached) * f64::from(share) / 150.0,
            Effect::Heart(by) => f64::from(by) * f64::from(TRIBE.hunger.meals_a_death),
            Effect::Turns(turns) => -25.0 * f64::from(turns),
            Effect::Luck(by) => 5.0 * f64::from(by),
            Effect::Gain(work) if self.made(work) == work.row().most => 0.0,
            Effect::Gain(work) => f64::from(work.row().meals + work.row().days),
            Effect::Lose(work) => -f64::from(work.row().meals + work.row().days),
            Effect::Pit | Effect::Recruit => 20.0,
            Effect::Kin(by) => -f64::from(by) * f64::from(self.days_to_spring()),
        }
    }

    fn worth_of_fate(&self, _: &Name, fate: &Fate) -> f64 {
        match *fate {
            Fate::Hurt(by) => -4.0 * f64::from(by),
            Fate::Learns => 30.0,
            Fate::Lost | Fate::Leaves => -120.0,
        }
    }
}
