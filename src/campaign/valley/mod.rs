//! The Lost Valley.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Blueprint, Fight, PLAYER, Rules, Stage, Umpire};
use crate::content::{self, Faults};
use crate::dice::{Pool, Roll, Throw};
use crate::model::{Battle, Unsound};

pub(super) const ID: &str = "lost-valley";
const BATTLES: u32 = 3;

pub(super) fn built_in() -> Blueprint {
    let blurb = "An expedition goes into a valley that time forgot, and has to get out again.";
    Blueprint::new(ID, "The Lost Valley", blurb, |seed, _| Valley { seed, ..Valley::default() })
}

pub(super) fn read(path: &Path) -> Result<(Blueprint, Faults), Faults> {
    Err(Faults::of_file(&path.display().to_string(), "this is not a campaign"))
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Valley {
    seed: u64,
    pub fought: u32,
    pub won: u32,
    pub scouted: bool,
    fighting: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    March,
    Scout,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Scouted(Roll),
    Fought { won: bool },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    AlreadyScouted,
}

impl Rules for Valley {
    type Order = Order;
    type Event = Event;
    type Refusal = Refusal;

    fn title(&self) -> &str {
        "The Lost Valley"
    }

    fn stage(&self) -> Stage {
        match self.fought {
            BATTLES.. => Stage::Over { won: 2 * self.won > BATTLES },
            _ if self.fighting => Stage::Fight,
            _ => Stage::Decision,
        }
    }

    fn orders(&self) -> Vec<Order> {
        vec![Order::March, Order::Scout]
    }

    fn check(&self, order: &Order) -> Result<(), Refusal> {
        if *order == Order::Scout && self.scouted { Err(Refusal::AlreadyScouted) } else { Ok(()) }
    }

    fn apply(&mut self, order: &Order, umpire: &mut Umpire<Event>) {
        match order {
            Order::March => self.fighting = true,
            Order::Scout => {
                let roll = umpire.throw(Throw::new(Pool::d6(2), "to scout"));
                umpire.note(Event::Scouted(roll));
                self.scouted = true;
            }
        }
    }

    fn fight(&self) -> Option<Fight> {
        let scenario = content::load("first-contact", self.seed).ok()?.into();
        Some(Fight { scenario, seed: self.seed.wrapping_add(self.fought.into()) })
    }

    fn conclude(&mut self, battle: &Battle, umpire: &mut Umpire<Event>) {
        let won = battle.outcome().is_some_and(|outcome| outcome.winner == Some(PLAYER));
        (self.fought, self.won) = (self.fought + 1, self.won + u32::from(won));
        (self.fighting, self.scouted) = (false, false);
        umpire.note(Event::Fought { won });
    }

    fn length(&self) -> u32 {
        self.fought
    }

    fn tallies(&self) -> Vec<(&'static str, u32)> {
        vec![("battles won", self.won)]
    }

    fn check_sound(&self) -> Result<(), Unsound> {
        (self.won <= self.fought).then_some(()).ok_or(Unsound("it has too many wins".into()))
    }
}
