//! Whichever campaign is being played, as a save and a front end hold it.

use std::mem::discriminant;
use std::ops::{Deref, DerefMut};

use derive_more::From;
use serde::{Deserialize, Serialize};
use strum::EnumTryAs;

use super::story::{self, Stories};
use super::{
    Campaign, Choice, Entry, Fight, Page, Stage, Then, Umpire, pack, people, require, valley,
};
use crate::engine::model::{Battle, InvalidState};
use crate::narrate::Line;
use crate::protocol::json_enums;

/// Any campaign, as it stands. It dereferences to its [`Campaign`], but while a story is being told
/// the methods here put that first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, From)]
#[serde(rename = "Campaign")]
pub enum AnyCampaign {
    #[from(valley::Valley)]
    Valley(Box<valley::Valley>),
    #[from(people::People)]
    People(Box<people::People>),
    #[from(pack::Pack)]
    Pack(Box<pack::Pack>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, From)]
#[serde(rename = "Order")]
pub enum AnyOrder {
    Valley(valley::Order),
    People(people::Order),
    Pack(pack::Order),
    Story(story::Answer),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, From, EnumTryAs)]
#[serde(rename = "Event")]
pub enum AnyEvent {
    Valley(valley::Event),
    People(people::Event),
    Pack(pack::Event),
    Story(story::Event),
}

json_enums! { AnyEvent { Valley(event), People(event), Pack(event), Story(event) } }

/// Why an order was not played.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refused {
    #[error(transparent)]
    Valley(#[from] valley::Refusal),
    #[error(transparent)]
    People(#[from] people::Refusal),
    #[error(transparent)]
    Pack(#[from] pack::Refusal),
    #[error("The campaign is over.")]
    Over,
    #[error("There is a battle to be fought first.")]
    BattleFirst,
    #[error("The story comes first. Take one of its choices.")]
    StoryFirst,
    #[error("That cannot be done now.")]
    NotNow,
}

impl Deref for AnyCampaign {
    type Target = dyn Campaign;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Valley(valley) => &**valley,
            Self::People(people) => &**people,
            Self::Pack(pack) => &**pack,
        }
    }
}

impl DerefMut for AnyCampaign {
    fn deref_mut(&mut self) -> &mut Self::Target {
        match self {
            Self::Valley(valley) => &mut **valley,
            Self::People(people) => &mut **people,
            Self::Pack(pack) => &mut **pack,
        }
    }
}

impl AnyCampaign {
    /// The stories, if one is being told.
    fn telling(&self) -> Option<&dyn Stories> {
        self.is_telling().then_some(&**self)
    }

    pub fn stage(&self) -> Stage {
        if self.telling().is_some() { Stage::Decision } else { (**self).stage() }
    }

    pub fn fight(&self) -> Option<Fight> {
        if self.telling().is_some() { None } else { (**self).fight() }
    }

    pub fn news(&self, events: &[AnyEvent]) -> Line {
        let is_on_the_page = self.aftermath().is_some();
        if is_on_the_page { Line::default() } else { (**self).news(events) }
    }

    pub fn journal(&self, events: &[AnyEvent]) -> Vec<Entry> {
        let runs = events.chunk_by(|one, next| discriminant(one) == discriminant(next));
        let entries = |run: &[AnyEvent]| match run {
            [AnyEvent::Story(_), ..] => {
                run.iter().filter_map(AnyEvent::try_as_story_ref).map(story::entry).collect()
            }
            _ => (**self).journal(run),
        };
        runs.flat_map(entries).collect()
    }

    pub(crate) fn is_over(&self) -> bool {
        matches!(self.stage(), Stage::Over { .. })
    }

    /// The orders that could be played now. One that takes free text or a number may be left out.
    pub fn orders(&self) -> Vec<AnyOrder> {
        let mut orders = self.story_orders().unwrap_or_else(|| self.candidate_orders());
        orders.retain(|order| self.check(order).is_ok());
        orders
    }

    /// Those to the story that is being told, the sergeant's favourite first.
    fn story_orders(&self) -> Option<Vec<AnyOrder>> {
        Some(self.telling()?.answers().into_iter().map(AnyOrder::Story).collect())
    }

    /// What the sergeant would do; nothing if no decision is wanted.
    pub fn advice(&self) -> Option<AnyOrder> {
        let preferred = self.story_orders().unwrap_or_else(|| self.preferred_orders());
        let preferred = preferred.into_iter().find(|it| self.check(it).is_ok());
        preferred.or_else(|| self.orders().into_iter().next())
    }

    pub fn check(&self, order: &AnyOrder) -> Result<(), Refused> {
        match (self.stage(), self.telling(), order) {
            (_, Some(stories), &AnyOrder::Story(answer)) => stories.check_answer(answer),
            (_, Some(_), _) => Err(Refused::StoryFirst),
            (Stage::Decision, ..) => self.check_order(order),
            (Stage::Fight, ..) => Err(Refused::BattleFirst),
            (Stage::Over { .. }, ..) => Err(Refused::Over),
        }
    }

    /// Plays an order. This and [`Self::conclude`] are the only ways in which a campaign changes.
    pub fn play(&mut self, order: &AnyOrder, mut umpire: Umpire) -> Result<Vec<AnyEvent>, Refused> {
        self.check(order)?;
        if let &AnyOrder::Story(answer) = order {
            self.answer(answer, &mut umpire);
            return Ok(umpire.events);
        }
        self.carry_out(order, &mut umpire);
        Ok(self.end_step(umpire))
    }

    /// Lets a story follow a step of the campaign's own, and gives the events of both.
    fn end_step(&mut self, mut umpire: Umpire) -> Vec<AnyEvent> {
        if !self.is_over() {
            self.follow_step(&mut umpire);
        }
        umpire.events
    }

    /// Takes the finished battle back. That ends the fight, so it cannot be taken twice.
    pub fn conclude(
        &mut self,
        battle: &Battle,
        mut umpire: Umpire,
    ) -> Result<Vec<AnyEvent>, Refused> {
        require(self.stage() == Stage::Fight && battle.outcome().is_some(), Refused::NotNow)?;
        self.after_battle(battle, &mut umpire);
        Ok(self.end_step(umpire))
    }

    /// Checks that what was read from a save could have come from real play, and can go on.
    pub fn validate_save(&self) -> Result<(), InvalidState> {
        self.validate().map_err(InvalidState)?;
        self.validate_scene().map_err(InvalidState)?;
        let (can_go_on, fault) = match self.stage() {
            Stage::Decision => (!self.orders().is_empty(), "it leaves the player nothing to do"),
            Stage::Fight => (self.fight().is_some(), "its next battle cannot be set out"),
            Stage::Over { .. } => return Ok(()),
        };
        require(can_go_on, InvalidState(fault.into()))
    }

    /// The facts on one line, or how it ended.
    pub(crate) fn status(&self) -> String {
        match self.stage() {
            Stage::Over { won } => if won { "Victory" } else { "Defeat" }.into(),
            _ => Line::joined(self.facts(), ", ").to_string(),
        }
    }

    /// The page as both front ends show it: with the ways to fight a battle, and with each choice
    /// that the rules refuse barred.
    pub fn decision(&self) -> Page {
        let mut page = self.telling().and_then(Stories::story_page).unwrap_or_else(|| self.page());
        let aftermath = self.journal(self.aftermath().unwrap_or_default());
        page.prose.extend(aftermath.into_iter().map(|entry| entry.line));
        page.prose.extend(story::legends(self.legends()).filter(|_| self.is_over()));
        self.bar_refused(&mut page.choices);
        if self.stage() == Stage::Fight {
            page.choices = vec![
                Choice::new("Take command", Then::TakeCommand)
                    .about("Fight it on the table. You can still hand over to the computer there."),
                Choice::new("Leave it to the computer", Then::Delegate).for_the_sergeant(),
            ];
        }
        page
    }

    fn bar_refused(&self, choices: &mut [Choice]) {
        for choice in choices {
            match &mut choice.then {
                Then::Order(order) => choice.barred = self.check(order).err(),
                Then::Menu { choices, .. } => self.bar_refused(choices),
                Then::Typed { .. } | Then::TakeCommand | Then::Delegate => {}
            }
        }
    }
}
