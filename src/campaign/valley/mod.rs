//! The Lost Valley, and any campaign that is written in the same form: an expedition on a route
//! with branches, and a roster that lasts.
//!
//! `script` is what an author writes, and `order` lists what can be asked and what can happen. The
//! rulebook's chapter has no tables: it is `assets/rulebook/60-lost-valley.md`.

mod aftermath;
mod battle;
mod beasts;
mod book;
mod camp;

mod commander;
mod dealing;
mod effects;
mod encounter;
mod experience;
mod files;
mod forces;
mod kinds;
mod muster;
mod order;
mod protocol;
mod rescue;
mod roster;
mod route;
mod script;
mod squads;
mod stories;
mod talk;
mod validate;
mod words;

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::book::Book;
pub use self::files::{check_stories, files_of};
pub use self::order::{Account, Event, Order, Refusal, Search, Verdict};
pub use self::roster::{
    Ability, Beast, COMPANY, Cause, Condition, Death, Deed, Goods, Life, Ride, SQUADS, Soldier,
    Vehicle, Weapon,
};
use self::script::Script;
use super::story::Chronicle;
use super::{
    AnyEvent, AnyOrder, Blueprint, Campaign, Difficulty, Entry, Fight, Merit, Name, Page, Prose,
    Refused, Sheet, Stage, Toll, Umpire, require,
};
use crate::content::Diagnostics;
use crate::engine::dice::Seeded;
use crate::engine::model::Battle;
use crate::narrate::Line;

pub(super) const ID: &str = "lost-valley";

pub(super) fn built_in() -> Blueprint {
    Book::built_in().into_blueprint(ID)
}

pub(super) fn read(path: &Path) -> Result<(Blueprint, Diagnostics), Diagnostics> {
    let (book, warnings) = Book::open(path)?;
    Ok((book.into_blueprint(&path.display().to_string()), warnings))
}

/// An expedition as it stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Valley {
    pub seed: u64,
    pub difficulty: Difficulty,
    pub phase: Phase,
    pub day: u16,
    pub spare_days: u8,
    pub supply: u32,
    /// The places that it has been to, ending with where it is.
    pub trail: Vec<usize>,
    /// The places at which it knows what waits.
    pub scouted: Vec<usize>,
    pub has_sent_a_scout: bool,
    /// The next battle's creatures miss their first turn.
    pub has_surprise: bool,
    pub battles: u16,
    pub victories: u16,
    pub finds: Vec<Name>,
    /// Everyone who has ever been on the roster. Each two in turn are friends.
    pub soldiers: Vec<Soldier>,
    pub vehicles: Vec<Vehicle>,
    /// Weapons that nobody carries.
    pub armoury: Vec<Weapon>,
    pub beasts: Vec<Beast>,
    /// The scenes of the script's `talk` that have been told.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub talked: Vec<usize>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub gear: Vec<Goods>,
    #[serde(default)]
    pub has_had_relief: bool,
    /// Supply that is owed.
    #[serde(default)]
    pub debt: u32,
    #[serde(default)]
    pub chronicle: Chronicle<Self>,
    /// With its route dealt.
    pub book: Arc<Book>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Phase {
    /// What has just happened is being shown. If that settled the campaign, `won` says how.
    Tale {
        events: Vec<Event>,
        won: Option<bool>,
    },
    /// Some lie on a lost field. These events wait for the tale.
    Rescue(Vec<Event>),
    /// This soldier chooses an ability.
    Honours(usize),
    Camp,
    Dilemma,
    /// Choosing who goes.
    Muster,
    Battle,
    /// It has ended, with this one of the script's endings.
    Over(usize),
}

impl Phase {
    /// The tale of what has happened in this step.
    fn tale(umpire: &Umpire, won: Option<bool>) -> Self {
        Self::Tale { events: Event::all_in(umpire), won }
    }
}

impl Valley {
    /// The limits on living soldiers, and on vehicles that run.
    pub(crate) const MOST_SOLDIERS: usize = 18;
    pub(crate) const MOST_VEHICLES: usize = 3;
    pub(crate) const LARGEST_SQUAD: usize = 8;
    pub(crate) const MOST_GEAR: usize = 6;

    pub fn new(mut book: Arc<Book>, seed: u64, difficulty: Difficulty) -> Self {
        if book.script.is_undealt() {
            Arc::make_mut(&mut book).script.deal(&mut Seeded::stream(seed, "route"));
        }
        let script = &book.script;
        let mut valley = Self {
            seed,
            difficulty,
            phase: Phase::Tale { events: vec![Event::Told(script.opening.clone())], won: None },
            day: 1,
            spare_days: script.spare_days.saturating_add_signed(difficulty.pick([1, 0, -1])),
            supply: u32::from(script.supply) * difficulty.pick([3, 2, 1]) / 2,
            trail: vec![0],
            scouted: Vec::new(),
            has_sent_a_scout: false,
            has_surprise: false,
            battles: 0,
            victories: 0,
            finds: Vec::new(),
            soldiers: Vec::new(),
            vehicles: Vec::new(),
            armoury: Vec::new(),
            beasts: Vec::new(),
            talked: Vec::new(),
            gear: Vec::new(),
            has_had_relief: false,
            debt: 0,
            chronicle: Chronicle::default(),
            book: Arc::clone(&book),
        };
        valley.enlist_first_force(0);
        valley
    }

    pub fn script(&self) -> &Script {
        &self.book.script
    }

    pub fn living(&self) -> impl DoubleEndedIterator<Item = (usize, &Soldier)> + Clone {
        self.soldiers.iter().enumerate().filter(|(_, soldier)| soldier.is_alive())
    }

    pub(crate) fn dead(&self) -> usize {
        self.soldiers.len() - self.living().count()
    }

    pub fn squad(&self, squad: usize) -> impl Iterator<Item = (usize, &Soldier)> + Clone {
        self.living().filter(move |(_, soldier)| soldier.squad == squad)
    }

    pub fn running(&self) -> impl Iterator<Item = (usize, &Vehicle)> + Clone {
        self.vehicles.iter().enumerate().filter(|(_, vehicle)| vehicle.wrecked_at.is_none())
    }

    fn wrecks(&self) -> u32 {
        (self.vehicles.len() - self.running().count()) as u32
    }

    fn beasts_slain(&self) -> u32 {
        (self.beasts.len() - self.at_large().count()) as u32
    }

    /// The great beasts that are still to be met again.
    pub fn at_large(&self) -> impl Iterator<Item = &Beast> {
        self.beasts.iter().filter(|beast| beast.slain_at.is_none())
    }

    /// The companies to choose from, while it is on its opening page.
    pub(crate) fn companies_on_offer(&self) -> &[script::Party] {
        let is_opening =
            self.trail.len() == 1 && matches!(self.phase, Phase::Tale { won: None, .. });
        if is_opening { &self.script().companies } else { &[] }
    }

    pub fn has_found(&self, find: &str) -> bool {
        self.finds.iter().any(|found| found.is(find))
    }

    /// Dice for what is no throw of the player's, such as a name or the lie of the land.
    pub(crate) fn hidden_dice(&self, purpose: &str, number: usize) -> Seeded {
        Seeded::stream(Seeded::new(self.seed).word().wrapping_add(number as u64), purpose)
    }

    /// The only way that supply changes. It never goes below nothing.
    fn pay(&mut self, change: i64, why: Account, umpire: &mut Umpire) {
        let change = change.clamp(-i64::from(self.supply), i32::MAX.into()) as i32;
        if change != 0 {
            self.supply = self.supply.saturating_add_signed(change);
            umpire.note(Event::Supply { change, why });
        }
    }
}

impl Campaign for Valley {
    fn title(&self) -> &str {
        &self.script().name
    }

    fn stage(&self) -> Stage {
        match self.phase {
            Phase::Battle => Stage::Fight,
            Phase::Over(ending) => Stage::Over { won: self.script().endings[ending].won },
            _ => Stage::Decision,
        }
    }

    fn candidate_orders(&self) -> Vec<AnyOrder> {
        let orders = match self.phase {
            Phase::Tale { .. } => match self.companies_on_offer().len() {
                0 => vec![Order::Continue],
                companies => (0..companies).map(Order::SetOut).collect(),
            },
            Phase::Rescue(_) => Search::ALL.map(Order::Search).into(),
            Phase::Honours(who) => self.abilities_open_to(who).map(Order::Learn).into(),
            Phase::Camp => self.camp_orders(),
            Phase::Dilemma => (0..self.happening().options.len()).map(Order::Choose).collect(),
            Phase::Muster => self.muster_orders(),
            Phase::Battle | Phase::Over(_) => Vec::new(),
        };
        orders.into_iter().map(AnyOrder::Valley).collect()
    }

    fn check_order(&self, order: &AnyOrder) -> Result<(), Refused> {
        let AnyOrder::Valley(order) = order else { return Err(Refused::NotNow) };
        Ok(self.check(order)?)
    }

    fn carry_out(&mut self, order: &AnyOrder, umpire: &mut Umpire) {
        if let AnyOrder::Valley(order) = order {
            self.apply(order, umpire);
        }
    }

    fn fight(&self) -> Option<Fight> {
        if self.phase == Phase::Battle { battle::set_up(self) } else { None }
    }

    fn after_battle(&mut self, battle: &Battle, umpire: &mut Umpire) {
        self.apply_battle(battle, umpire);
    }

    fn order_to_go_in(&self) -> Option<AnyOrder> {
        (self.phase == Phase::Muster).then_some(Order::GoIn.into())
    }

    fn toll(&self) -> Toll {
        Toll { wrecked: self.wrecks(), ..Toll::of(self.dead(), self.wounded().count()) }
    }

    fn merits(&self) -> Vec<Merit> {
        vec![
            (self.victories.into(), "victories", 50),
            (self.living().count() as u32, "the living", 25),
            (self.beasts_slain(), "great beasts", 100),
            (self.finds.len() as u32, "finds", 50),
        ]
    }

    fn validate(&self) -> Result<(), String> {
        validate::check(self)
    }

    fn preferred_orders(&self) -> Vec<AnyOrder> {
        commander::preferences(self).into_iter().map(AnyOrder::Valley).collect()
    }

    fn tallies(&self) -> Vec<(&'static str, u32)> {
        vec![
            ("battles fought", self.battles.into()),
            ("battles won", self.victories.into()),
            ("soldiers enlisted", self.soldiers.len() as u32),
            ("soldiers dead", self.dead() as u32),
            ("vehicles wrecked", self.wrecks()),
            ("great beasts named", self.beasts.len() as u32),
            ("great beasts slain", self.beasts_slain()),
            ("relief parties", self.has_had_relief.into()),
        ]
    }

    fn facts(&self) -> Vec<Line> {
        words::pages::facts(self)
    }

    fn page(&self) -> Page {
        words::pages::page(self)
    }

    fn sheets(&self, columns: u16) -> Vec<Sheet> {
        words::sheets::all(self, columns)
    }

    fn journal(&self, events: &[AnyEvent]) -> Vec<Entry> {
        let begins_a_section = |event: &Event| {
            matches!(event, Event::Arrived { .. } | Event::Rested { .. } | Event::Ended { .. })
        };
        let lines = words::journal::lines(events.iter().filter_map(AnyEvent::try_as_valley_ref));
        let lines = lines.filter(|(_, line)| !line.is_empty());
        lines.map(|(event, line)| Entry { line, is_heading: begins_a_section(event) }).collect()
    }

    fn state(&self) -> serde_json::Value {
        protocol::state(self)
    }
}
