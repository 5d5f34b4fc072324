//! Campaigns: what happens between battles, and which battle comes next.
//!
//! A campaign has the shape of a battle. It is plain data that changes only through orders, with
//! dice passed in and events handed out, and a refusal changes nothing and throws no die. When its
//! [`Stage`] is a fight it hands out a [`Fight`], and takes the finished battle back.
//!
//! ```
//! use monster_hunt::campaign::{self, Difficulty, Stage};
//! use monster_hunt::engine::dice::Seeded;
//!
//! let mut run = campaign::open("lost-valley")?.begin(7, Difficulty::Normal);
//! while run.stage() == Stage::Decision {
//!     let order = run.orders().swap_remove(0);
//!     run.play(order, &mut Seeded::new(7), &mut |_event| {}).expect("it was on offer");
//! }
//! assert!(run.fight().is_some());
//! # Ok::<(), monster_hunt::content::Diagnostics>(())
//! ```

pub mod commander;
pub mod meals;
pub mod pack;
mod page;
pub mod people;
mod rules;
mod shelf;
pub mod valley;
pub mod words;

use serde::{Deserialize, Serialize};

use crate::engine::dice::Dice;
use crate::engine::model::{Battle, Unsound};
pub use rules::{Difficulty, Fight, PLAYER, Rules, Stage, Umpire};
pub use shelf::{Blueprint, check, is_campaign, open, shelf};

/// Evaluates `$body` with `$it` bound to whichever campaign this is. Each layer has a trait that
/// every campaign implements, and reaches it through this.
macro_rules! each {
    ($campaign:expr, $it:ident => $body:expr) => {
        match $campaign {
            $crate::campaign::Campaign::Valley($it) => $body,
            $crate::campaign::Campaign::People($it) => $body,
            $crate::campaign::Campaign::Pack($it) => $body,
        }
    };
}
pub(crate) use each;

/// One campaign's own part of [`Order`], [`Event`] or [`Refusal`].
pub trait Holds<T> {
    fn held(&self) -> Option<&T>;
}

macro_rules! any_of {
    ($(#[$meta:meta])* $name:ident { $($variant:ident($part:ty),)+ }) => {
        $(#[$meta])*
        pub enum $name { $($variant($part),)+ }

        $(
            impl From<$part> for $name {
                fn from(part: $part) -> Self {
                    Self::$variant(part)
                }
            }

            impl Holds<$part> for $name {
                fn held(&self) -> Option<&$part> {
                    if let Self::$variant(part) = self { Some(part) } else { None }
                }
            }
        )+
    };
}

macro_rules! campaigns {
    ($($module:ident::$name:ident),+) => {
        /// Any campaign, as it stands.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum Campaign { $($name(Box<$module::$name>),)+ }

        $(
            impl From<$module::$name> for Campaign {
                fn from(campaign: $module::$name) -> Self {
                    Self::$name(Box::new(campaign))
                }
            }
        )+

        any_of! {
            #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
            Order { $($name($module::Order),)+ }
        }
        any_of! {
            #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
            Event { $($name($module::Event),)+ }
        }
        any_of! {
            #[derive(Clone, Debug, PartialEq)]
            Refusal { $($name($module::Refusal),)+ }
        }
    };
}

campaigns!(valley::Valley, people::People, pack::Pack);

/// Why an order was not played.
#[derive(Clone, Debug, PartialEq)]
pub enum Refused {
    Rules(Refusal),
    /// No decision is wanted now, or the order belongs to another campaign.
    NotNow,
}

impl Campaign {
    pub fn title(&self) -> &str {
        each!(self, it => it.title())
    }

    pub fn stage(&self) -> Stage {
        each!(self, it => it.stage())
    }

    /// The orders that could be played now. One that takes free text or a number may be left out.
    pub fn orders(&self) -> Vec<Order> {
        let offered: Vec<Order> =
            each!(self, it => it.orders().into_iter().map(Order::from).collect());
        offered.into_iter().filter(|order| self.check(order).is_ok()).collect()
    }

    pub fn check(&self, order: &Order) -> Result<(), Refused> {
        if self.stage() != Stage::Decision {
            return Err(Refused::NotNow);
        }
        each!(self, it => {
            let order = order.held().ok_or(Refused::NotNow)?;
            it.check(order).map_err(|refusal| Refused::Rules(refusal.into()))
        })
    }

    /// With [`Self::conclude`], the only way that a campaign changes.
    pub fn play(
        &mut self,
        order: Order,
        dice: &mut dyn Dice,
        log: &mut dyn FnMut(Event),
    ) -> Result<(), Refused> {
        self.check(&order)?;
        each!(self, it => {
            let order = order.held().ok_or(Refused::NotNow)?;
            it.apply(order, &mut Umpire::new(dice, &mut |event| log(Event::from(event))));
        });
        Ok(())
    }

    /// The battle that has to be fought now. It is the same however often it is asked for.
    pub fn fight(&self) -> Option<Fight> {
        (self.stage() == Stage::Fight).then(|| each!(self, it => it.fight())).flatten()
    }

    /// Takes the finished battle back. That ends the fight, so it cannot be taken twice.
    pub fn conclude(
        &mut self,
        battle: &Battle,
        dice: &mut dyn Dice,
        log: &mut dyn FnMut(Event),
    ) -> Result<(), Refused> {
        if self.stage() != Stage::Fight || battle.outcome().is_none() {
            return Err(Refused::NotNow);
        }
        each!(self, it => {
            it.conclude(battle, &mut Umpire::new(dice, &mut |event| log(Event::from(event))));
        });
        Ok(())
    }

    /// How far it has got, in its own turns.
    pub fn length(&self) -> u32 {
        each!(self, it => it.length())
    }

    /// Counts for a simulation to average.
    pub fn tallies(&self) -> Vec<(&'static str, u32)> {
        each!(self, it => it.tallies())
    }

    /// Whether what was read from a save could have come from real play.
    pub fn check_sound(&self) -> Result<(), Unsound> {
        each!(self, it => it.check_sound())?;
        match self.stage() {
            Stage::Fight if self.fight().is_none() => {
                Err(Unsound("its next battle cannot be set out".into()))
            }
            Stage::Decision if self.orders().is_empty() => {
                Err(Unsound("it leaves the player nothing to do".into()))
            }
            _ => Ok(()),
        }
    }
}

/// A table that a campaign's chapter of the rulebook asks for by name.
pub fn rulebook_table(name: &str) -> Option<crate::narrate::Table> {
    people::rulebook::table(name).or_else(|| pack::rulebook::table(name))
}

/// `a tank`, `an APC`.
pub(crate) fn one(noun: &str) -> String {
    format!("{} {noun}", if noun.starts_with(['a', 'A', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

fn require<Why>(holds: bool, refusal: Why) -> Result<(), Why> {
    if holds { Ok(()) } else { Err(refusal) }
}
