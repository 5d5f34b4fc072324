//! What a campaign's stories can ask of the expedition, and do to it.

use serde::{Deserialize, Serialize};

use super::book::check_name;
use super::route::test;
use super::script::Effect;
use super::words::{effects, nouns};
use super::{
    Ability, Account, Book, Cause, Condition, Event, Goods, Phase, Refusal, Soldier, Valley,
    Weapon, commander,
};
use crate::campaign::story::{self, Cast, Setting, Story, story_fields};
use crate::campaign::words::*;
use crate::campaign::{AnyEvent, Refused, Umpire, require};
use crate::content::{Diagnostics, FieldPath, checked_prose, unknown};
use crate::engine::dice::{Dice, Pool, Throw};
use crate::engine::model::Rep;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fact {
    /// It is this day, or later.
    Day(u16),
    /// There is this much, or more.
    Supply(u16),
    At(Name),
    Has(Name),
    Carries(Goods),
    /// There was a battle at this place.
    Fought,
    /// Somebody died at this place.
    Mourning,
    Wounded,
    Gutted,
    InDebt,
    Motorised,
    /// A great beast with a name is at large.
    Hunted,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Quality {
    Recruit,
    Veteran,
    Leader,
    Wounded,
    /// Has killed something.
    Blooded,
    /// Joined on the way.
    Newcomer,
    Knows(Ability),
    Carries(Weapon),
    /// Of whoever plays this earlier role.
    FriendOf(Name),
    Named(Name),
    /// Has these words in their `past`.
    Past(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Test {
    /// So many of two dice against REP.
    Passes(u8),
    /// This or more on a d6, whoever throws it.
    Luck(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    Tired,
    Wound,
    Death,
    Heal,
    Experience(u8),
    Learn(Ability),
}

impl Valley {
    fn called(&self, name: &Name) -> Option<(usize, &Soldier)> {
        self.soldiers.iter().enumerate().find(|(_, soldier)| soldier.name == *name)
    }

    fn rep_of(&self, name: &Name) -> Rep {
        self.called(name).map_or(Rep(4), |(_, soldier)| soldier.rep())
    }
}

impl Setting for Valley {
    type Fact = Fact;
    type Quality = Quality;
    type Test = Test;
    type Effect = Effect;
    type Fate = Fate;

    fn library(&self) -> &[Story<Self>] {
        &self.book.stories
    }

    story_fields!();

    fn today(&self) -> u32 {
        self.day.into()
    }

    fn has_time_for_a_story(&self, events: &[AnyEvent]) -> bool {
        self.trail.len() > 1 && events.contains(&Event::Camped.into())
    }

    fn holds(&self, fact: &Fact) -> bool {
        match fact {
            &Fact::Day(day) => self.day >= day,
            &Fact::Supply(supply) => self.supply >= supply.into(),
            Fact::At(place) => self.place().name.is(place),
            Fact::Has(find) => self.has_found(find),
            &Fact::Carries(goods) => self.in_hand(goods) > 0,
            Fact::Fought => self.happening().is_a_battle(),
            Fact::Mourning => self.mourned().is_some(),
            Fact::Wounded => self.wounded().next().is_some(),
            Fact::Gutted => self.is_gutted(),
            Fact::InDebt => self.debt > 0,
            Fact::Motorised => self.running().next().is_some(),
            Fact::Hunted => self.at_large().next().is_some(),
        }
    }

    fn people(&self, living: bool) -> Vec<Name> {
        self.soldiers
            .iter()
            .filter(|it| it.is_alive() == living)
            .map(|it| it.name.clone())
            .collect()
    }

    fn has_quality(&self, who: &Name, quality: &Quality, cast: &Cast) -> bool {
        self.called(who).is_some_and(|(who, soldier)| match quality {
            Quality::Recruit => soldier.rep() == Rep(3),
            Quality::Veteran => soldier.is_a_veteran(),
            Quality::Leader => soldier.leads,
            Quality::Wounded => soldier.condition == Condition::Wounded,
            Quality::Blooded => soldier.kills > 0,
            Quality::Newcomer => soldier.is_a_newcomer(),
            &Quality::Knows(ability) => soldier.has(ability),
            &Quality::Carries(weapon) => soldier.weapon == weapon,
            Quality::FriendOf(role) => self
                .friend_of(who)
                .is_some_and(|it| cast.player_of(role) == Some(&self.soldiers[it].name)),
            Quality::Named(name) => soldier.name.is(name),
            Quality::Past(words) => soldier.life.past.contains(&**words),
        })
    }

    fn is_rare(quality: &Quality) -> bool {
        matches!(quality, Quality::Named(_) | Quality::Past(_))
    }

    fn introduction(&self, who: &Name) -> Line {
        say![self.called(who).and_then(|(_, soldier)| nouns::introduction(soldier))]
    }

    fn take_test(&self, who: &Name, needs: &Test, dice: &mut dyn Dice) -> (Roll, bool) {
        match *needs {
            Test::Passes(needs) => {
                let (roll, passes) = test(self.rep_of(who), "for the story", dice);
                (roll, passes >= needs)
            }
            Test::Luck(needs) => {
                let roll = dice.throw(Throw::new(Pool::d6(1), "for luck").needing(needs));
                (roll, roll.reaches(needs))
            }
        }
    }

    fn check_cost(&self, cost: &Effect) -> Result<(), Refused> {
        Ok(match cost {
            &Effect::Supply(change @ ..0) => self.check_pay(change.unsigned_abs().into()),
            &Effect::Days(days @ ..0) => {
                require(days.unsigned_abs() <= self.spare_days, Refusal::NoTime)
            }
            Effect::Lose(find) => require(self.has_found(find), Refusal::Needs(find.clone())),
            &Effect::Use(goods) => {
                require(self.in_hand(goods) > 0, Refusal::Needs(goods.one().as_str().into()))
            }
            Effect::Wreck => {
                require(self.holds(&Fact::Motorised), Refusal::Needs("a vehicle".into()))
            }
            _ => Ok(()),
        }?)
    }

    fn apply_effect(&mut self, effect: &Effect, umpire: &mut Umpire) {
        self.undergo(effect, None, &Account::Fortune, umpire);
    }

    fn apply_fate(&mut self, who: &Name, fate: &Fate, umpire: &mut Umpire) {
        let Some((who, soldier)) = self.called(who).filter(|(_, it)| it.is_alive()) else { return };
        let title = soldier.title();
        match *fate {
            Fate::Tired if soldier.is_fit() => {
                self.soldiers[who].condition = Condition::Tired;
                umpire.note(Event::Tired(title));
            }
            Fate::Learn(ability) if !soldier.has(ability) => {
                self.soldiers[who].abilities.push(ability);
                umpire.note(Event::Learnt { who: title, ability });
            }
            Fate::Tired | Fate::Learn(_) => {}
            Fate::Wound => self.wound(who, umpire),
            Fate::Heal => {
                let name = soldier.name.clone();
                self.recover(|it| it.name == name, umpire);
            }
            Fate::Experience(gain) => {
                umpire.note(Event::Practised { who: title, gain });
                self.gain_experience(who, gain, umpire);
            }
            Fate::Death => {
                self.lose(who, self.death(Cause::Mishap, None), umpire);
                self.regroup(umpire);
                if self.living().next().is_none() {
                    self.phase = Phase::tale(umpire, Some(false));
                }
            }
        }
    }

    fn test_in_words(&self, who: &Name, test: &Test) -> Line {
        match test {
            &Test::Passes(needs) => say![nouns::needs(needs, self.rep_of(who))],
            Test::Luck(needs) => phrase!("{needs} or more on a d6"),
        }
    }

    fn effect_in_words(&self, effect: &Effect) -> Option<Upshot> {
        effects::effect(self, effect, "somebody")
    }

    fn fate_in_words(&self, who: &Name, fate: &Fate) -> Upshot {
        effects::fate(who, *fate)
    }

    /// In supply.
    fn worth_of_effect(&self, effect: &Effect) -> f64 {
        commander::worth_of(self, effect)
    }

    fn worth_of_fate(&self, _: &Name, fate: &Fate) -> f64 {
        match *fate {
            Fate::Tired => -2.0,
            Fate::Wound => self.worth_of_effect(&Effect::Wound),
            Fate::Death => self.worth_of_effect(&Effect::Death),
            Fate::Heal => Self::TREATMENT.into(),
            Fate::Experience(gain) => gain.into(),
            Fate::Learn(_) => 6.0,
        }
    }
}

impl Book {
    /// Checks the stories against each other and the campaign. `path` says where each one is, if
    /// its faults are wanted.
    pub(super) fn check_stories(
        &self,
        path: impl Fn(usize) -> Option<FieldPath>,
        flaws: &mut Diagnostics,
    ) {
        for (index, fault) in story::faults(&self.stories) {
            let Some(place) = path(index) else { continue };
            flaws.error(place, format!("the story `{}`: {fault}", self.stories[index].id));
        }
        for (index, story) in self.stories.iter().enumerate() {
            if let Some(place) = path(index).filter(|_| !flaws.is_full()) {
                self.check_story(story, &place, flaws);
            }
        }
    }

    /// A save is not held to this, so that it outlives any change to the built-in lives.
    pub(super) fn check_pasts(
        &self,
        story: &Story<Valley>,
        place: FieldPath,
        flaws: &mut Diagnostics,
    ) {
        let roles = story.cast.iter().chain(story.options.iter().flat_map(|it| &it.cast));
        for quality in roles.flat_map(|role| role.is.iter().chain(&role.is_not)) {
            if let Quality::Past(words) = quality
                && !self.has_a_past_with(words)
            {
                flaws.error(place.clone(), format!("no soldier's `past` has `{words}` in it"));
            }
        }
    }

    fn check_story(&self, story: &Story<Valley>, place: &FieldPath, flaws: &mut Diagnostics) {
        check_name(&story.id, place.field("id"), flaws);
        check_name(&story.title, place.field("title"), flaws);
        checked_prose(&story.text, place.field("text"), flaws);
        let mut facts = Vec::from_iter(
            place.list("when", &story.when).chain(place.list("unless", &story.unless)),
        );
        let mut roles = Vec::from_iter(place.list("cast", &story.cast));
        for (place, option) in place.list("options", &story.options) {
            check_name(&option.label, place.field("label"), flaws);
            facts.extend(place.list("when", &option.when));
            roles.extend(option.cast.iter().map(|role| (place.field("cast"), role)));
            if !matches!(option.test, None | Some((_, Test::Passes(1..=2) | Test::Luck(2..=6)))) {
                flaws.error(place.field("test"), "`Passes` takes 1 or 2, and `Luck` 2 to 6");
            }
            let mut effects = Vec::from_iter(place.list("costs", &option.costs));
            for (field, outcome) in ["then", "otherwise"].into_iter().zip(option.outcomes()) {
                checked_prose(&outcome.text, place.field(field).field("text"), flaws);
                effects.extend(place.field(field).list("effects", &outcome.effects));
            }
            for (place, effect) in effects {
                if matches!(effect, Effect::Wound | Effect::Death) {
                    flaws.error(
                        place.clone(),
                        "a story has no volunteer: put this in `fates`, with a role",
                    );
                }
                self.check_effect(effect, place, flaws);
            }
        }
        for (place, fact) in facts {
            match fact {
                Fact::At(name) => self.check_place_name(name, place, flaws),
                Fact::Has(find) => self.check_find(Some(find), place, flaws),
                _ => {}
            }
        }
        for (index, (place, role)) in roles.iter().enumerate() {
            let earlier = roles[..index.min(story.cast.len())].iter().map(|(_, it)| &*it.role);
            for (place, quality) in
                place.list("is", &role.is).chain(place.list("is_not", &role.is_not))
            {
                match quality {
                    Quality::Named(name) => self.check_soldiers_name(name, place, flaws),
                    Quality::FriendOf(other) if !earlier.clone().any(|it| other.is(it)) => {
                        flaws.error(place, unknown("earlier role", other, earlier.clone()));
                    }
                    _ => {}
                }
            }
        }
    }
}
