//! Campaigns: what happens between battles, and which battle comes next.
//!
//! Each of [`valley`], [`people`] and [`pack`] holds one campaign whole: its rules, its `words`,
//! its `commander` and its `rulebook` tables, behind the one trait [`Campaign`]. The files beside
//! this one are what they share.
//!
//! A campaign has the shape of a battle. It is plain data that changes only through orders, with
//! dice passed in and events handed out, and a refusal changes nothing and throws no die. When its
//! [`Stage`] is a fight it hands out a [`Fight`], and takes the finished battle back.
//!
//! ```
//! use monster_hunt::campaign::{self, Difficulty, Umpire};
//! use monster_hunt::engine::dice::Seeded;
//!
//! let mut run = campaign::open("lost-valley")?.begin(7, Difficulty::Normal);
//! while let Some(order) = run.advice() {
//!     run.play(&order, Umpire::new(&mut Seeded::new(7))).expect("it was advised");
//! }
//! assert!(run.fight().is_some());
//! # Ok::<(), monster_hunt::content::Diagnostics>(())
//! ```

mod any;
mod difficulty;
pub mod meals;
mod offer;
pub mod pack;
mod page;
pub mod people;
mod reckoning;
mod shelf;
pub mod story;
mod text;
mod umpire;
pub mod valley;
mod words;

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde_json::Value;

pub use self::any::{AnyCampaign, AnyEvent, AnyOrder, Refused};
pub use self::difficulty::Difficulty;
pub use self::offer::Upshot;
pub use self::page::{Choice, Commander, Entry, Page, Sheet, Then};
pub use self::reckoning::{Merit, Score, Toll};
pub(crate) use self::shelf::rulebook_table;
pub use self::shelf::{Blueprint, built_in_ids, check, is_built_in, is_campaign, open, shelf};
use self::story::Stories;
pub use self::text::{Name, Prose};
pub use self::umpire::Umpire;
pub use self::valley::{check_stories, files_of};
use crate::engine::model::{Battle, Scenario, SideId};
use crate::narrate::Line;

/// The player's side in every battle of a campaign.
pub const PLAYER: SideId = SideId(0);

/// All that one campaign provides. [`AnyCampaign`] calls each method only at the right stage.
pub trait Campaign: Stories {
    fn title(&self) -> &str;

    fn stage(&self) -> Stage;

    /// The orders worth considering at a decision. At least one must pass [`Self::check_order`].
    fn candidate_orders(&self) -> Vec<AnyOrder>;

    fn check_order(&self, order: &AnyOrder) -> Result<(), Refused>;

    /// Carries out an order that has passed its check.
    fn carry_out(&mut self, order: &AnyOrder, umpire: &mut Umpire);

    /// The battle that has to be fought now, if any, made from the state alone.
    fn fight(&self) -> Option<Fight>;

    /// Applies the result of that battle, and moves on from it.
    fn after_battle(&mut self, battle: &Battle, umpire: &mut Umpire);

    /// The order that begins the battle which is being made ready, if there is one.
    fn order_to_go_in(&self) -> Option<AnyOrder> {
        None
    }

    fn toll(&self) -> Toll;

    /// What it scores for, beside a win. A good run has about 1,000 points of these.
    fn merits(&self) -> Vec<Merit>;

    /// Refuses a state, read from a save, that would make any other method panic or stall.
    fn validate(&self) -> Result<(), String>;

    /// The orders that the sergeant would give, best first, from only what the player knows.
    fn preferred_orders(&self) -> Vec<AnyOrder>;

    /// Counts for a simulation to average, always the same ones in the same order.
    fn tallies(&self) -> Vec<(&'static str, u32)>;

    /// All the meals that it has killed, if they are what its fights are for.
    fn meals_killed(&self) -> Option<meals::Meals> {
        None
    }

    /// How things stand, in a few short pieces for the top line: `Day 4`, `Supply 32`.
    fn facts(&self) -> Vec<Line>;

    /// The decision that is wanted, the briefing for a fight, or the ending.
    fn page(&self) -> Page;

    /// What mattered most in the events of the last step, for a screen to put above the page.
    fn news(&self, _events: &[AnyEvent]) -> Line {
        Line::default()
    }

    /// What in those events is worth a page to itself, for a screen to show before the decision.
    /// The [news](Self::news) leaves it out.
    fn moments(&self, _events: &[AnyEvent]) -> Vec<Page> {
        Vec::new()
    }

    /// What there is to look up, such as a roster, laid out for this many columns.
    fn sheets(&self, columns: u16) -> Vec<Sheet>;

    /// These events in words. They may be old ones, so they hold names and not places in lists.
    fn journal(&self, events: &[AnyEvent]) -> Vec<Entry>;

    /// Its own fields of line mode's `state`, as an object. It holds only what the player knows.
    fn state(&self) -> Value;

    /// Its own commands in line mode, each with what it does: `("march X,Y", "Go to a cell")`.
    fn commands(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// The order that one of those commands gives. `verb` is in lower case.
    fn read_command(&self, _verb: &str, _rest: &str) -> Option<Result<AnyOrder, String>> {
        None
    }
}

/// What a campaign is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Decision,
    Fight,
    Over { won: bool },
}

/// A battle that a campaign calls for. The player has its first side.
#[derive(Clone, Debug)]
pub struct Fight {
    pub scenario: Arc<Scenario>,
    /// The seed for setting it out, and for its dice.
    pub seed: u64,
}

/// Whether the player won a campaign's battle.
pub(crate) fn is_won(battle: &Battle) -> bool {
    battle.outcome().is_some_and(|outcome| outcome.winner == Some(PLAYER))
}

fn require<Why>(holds: bool, refusal: Why) -> Result<(), Why> {
    if holds { Ok(()) } else { Err(refusal) }
}

/// Parses a file that is built into the program.
pub(crate) fn read_asset<T: DeserializeOwned>(text: &str) -> T {
    crate::content::ron_options().from_str(text).expect("the campaigns' assets are valid")
}
