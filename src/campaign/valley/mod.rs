//! The Lost Valley, and any campaign that is written in the same form: an expedition on a route
//! with branches, and a roster that lasts.

mod aftermath;
mod battle;
mod beasts;
mod book;
mod camp;
mod commander;
mod encounter;
mod kinds;
mod muster;
mod order;
mod roster;
mod route;
pub mod script;
mod squads;
mod validate;
mod words;

use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::book::Book;
pub use self::order::{Account, Event, Order, Refusal, Verdict};
pub use self::roster::{
    Ability, Beast, Cause, Condition, Death, Deed, Goods, Life, Ride, SQUADS, Soldier, Vehicle,
    Weapon, company,
};
pub use self::route::chance_of_passing;
use self::script::{Name, Script};
use super::{Blueprint, Difficulty, Fight, Rules, Stage, Umpire, require};
use crate::content::Diagnostics;
use crate::engine::dice::Seeded;
use crate::engine::model::{Battle, Unsound};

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
    pub book: Arc<Book>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Phase {
    /// What has just happened is being told. If that settled the campaign, `won` says how.
    Tale {
        events: Vec<Event>,
        won: Option<bool>,
    },
    /// This soldier chooses an ability.
    Honours(usize),
    Camp,
    Dilemma,
    /// Choosing who goes.
    Muster,
    Battle,
    /// With this one of the script's endings.
    Over(usize),
}

/// The umpire of one step, who also keeps its events for the tale that may follow.
struct Scribe<'a, 'u> {
    umpire: &'a mut Umpire<'u, Event>,
    events: Vec<Event>,
}

impl Scribe<'_, '_> {
    fn note(&mut self, event: Event) {
        self.events.push(event.clone());
        self.umpire.note(event);
    }

    fn tale(&mut self, won: Option<bool>) -> Phase {
        Phase::Tale { events: std::mem::take(&mut self.events), won }
    }
}

impl Valley {
    /// Living soldiers, and vehicles that run.
    pub const MOST_SOLDIERS: usize = 18;
    pub const MOST_VEHICLES: usize = 3;
    pub const LARGEST_SQUAD: usize = 8;

    pub fn new(book: Arc<Book>, seed: u64, difficulty: Difficulty) -> Self {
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
            book: Arc::clone(&book),
        };
        valley.set_out(script);
        valley
    }

    pub fn script(&self) -> &Script {
        &self.book.script
    }

    pub fn living(&self) -> impl DoubleEndedIterator<Item = (usize, &Soldier)> + Clone {
        self.soldiers.iter().enumerate().filter(|(_, soldier)| soldier.is_alive())
    }

    pub fn dead(&self) -> usize {
        self.soldiers.len() - self.living().count()
    }

    pub fn squad(
        &self,
        squad: usize,
    ) -> impl DoubleEndedIterator<Item = (usize, &Soldier)> + Clone {
        self.living().filter(move |(_, soldier)| soldier.squad == squad)
    }

    pub fn running(&self) -> impl Iterator<Item = (usize, &Vehicle)> + Clone {
        self.vehicles.iter().enumerate().filter(|(_, vehicle)| vehicle.wrecked_at.is_none())
    }

    pub fn has_found(&self, find: &str) -> bool {
        self.finds.iter().any(|found| found.is(find))
    }

    /// Chance that is no throw of the player's, such as a name or the lie of the land.
    pub fn lot(&self, purpose: &str, number: usize) -> Seeded {
        Seeded::stream(Seeded::new(self.seed).word().wrapping_add(number as u64), purpose)
    }

    /// The only way that supply changes. It never goes below nothing.
    fn pay(&mut self, change: i64, why: Account, scribe: &mut Scribe) {
        let change = change.clamp(-i64::from(self.supply), i32::MAX.into()) as i32;
        if change != 0 {
            self.supply = self.supply.saturating_add_signed(change);
            scribe.note(Event::Supply { change, why });
        }
    }
}

impl Rules for Valley {
    type Order = Order;
    type Event = Event;
    type Refusal = Refusal;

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

    fn orders(&self) -> Vec<Order> {
        match self.phase {
            Phase::Tale { .. } => vec![Order::Continue],
            Phase::Honours(who) => self.abilities_open_to(who).map(Order::Learn).into(),
            Phase::Camp => self.camp_orders(),
            Phase::Dilemma => (0..self.happening().options.len()).map(Order::Choose).collect(),
            Phase::Muster => self.muster_orders(),
            Phase::Battle | Phase::Over(_) => Vec::new(),
        }
    }

    fn check(&self, order: &Order) -> Result<(), Refusal> {
        match (&self.phase, *order) {
            (Phase::Tale { .. }, Order::Continue) => Ok(()),
            (&Phase::Honours(who), Order::Learn(ability)) => {
                require(self.abilities_open_to(who).contains(&ability), Refusal::NoSuchThing)
            }
            (Phase::Dilemma, Order::Choose(option)) => self.may_choose(option),
            (Phase::Camp, Order::March(to)) => {
                require(self.script().exits(self.here()).any(|it| it == to), Refusal::NoPath)
            }
            (Phase::Camp, Order::Scout(who)) => self.may_scout(who),
            (Phase::Camp, Order::Rest) => self.may_rest(),
            (Phase::Camp, Order::Buy(goods)) => self.may_buy(goods),
            (Phase::Camp, Order::Treat(who)) => self.may_treat(who),
            (Phase::Camp | Phase::Muster, Order::Transfer { who, squad }) => {
                self.may_transfer(who, squad)
            }
            (Phase::Camp | Phase::Muster, Order::Promote(who)) => {
                require(!self.soldier(who)?.leads, Refusal::NoChange)
            }
            (Phase::Camp | Phase::Muster, Order::Arm { who, weapon }) => self.may_arm(who, weapon),
            (Phase::Muster, Order::Send { who, goes }) => self.may_send(who, goes),
            (Phase::Muster, Order::Drive { vehicle, goes }) => self.may_drive(vehicle, goes),
            (Phase::Muster, Order::GoIn) => require(self.going() > 0, Refusal::NobodyGoes),
            _ => Err(Refusal::NotNow),
        }
    }

    fn apply(&mut self, order: &Order, umpire: &mut Umpire<Event>) {
        let scribe = &mut Scribe { umpire, events: Vec::new() };
        match *order {
            Order::Continue => self.move_on(scribe),
            Order::Learn(ability) => self.learn(ability, scribe),
            Order::Choose(option) => self.choose(option, scribe),
            Order::March(to) => self.march(to, scribe),
            Order::Scout(who) => self.scout(who, scribe),
            Order::Rest => self.rest(scribe),
            Order::Buy(goods) => self.buy(goods, scribe),
            Order::Treat(who) => self.treat(who, scribe),
            Order::Transfer { who, squad } => self.transfer(who, squad, scribe),
            Order::Promote(who) => self.promote(who, scribe),
            Order::Arm { who, weapon } => self.arm(who, weapon),
            Order::Send { who, goes } => self.soldiers[who].goes = goes,
            Order::Drive { vehicle, goes } => self.vehicles[vehicle].goes = goes,
            Order::GoIn => self.go_in(scribe),
        }
    }

    fn fight(&self) -> Option<Fight> {
        battle::set_out(self)
    }

    fn conclude(&mut self, battle: &Battle, umpire: &mut Umpire<Event>) {
        self.reckon_up(battle, &mut Scribe { umpire, events: Vec::new() });
    }

    fn length(&self) -> u32 {
        self.day.into()
    }

    fn tallies(&self) -> Vec<(&'static str, u32)> {
        let wrecks = self.vehicles.len() - self.running().count();
        let slain = self.beasts.iter().filter(|beast| beast.slain_at.is_some()).count();
        vec![
            ("battles fought", self.battles.into()),
            ("battles won", self.victories.into()),
            ("soldiers enlisted", self.soldiers.len() as u32),
            ("soldiers dead", self.dead() as u32),
            ("vehicles wrecked", wrecks as u32),
            ("great beasts named", self.beasts.len() as u32),
            ("great beasts slain", slain as u32),
        ]
    }

    fn check_sound(&self) -> Result<(), Unsound> {
        validate::check(self)
    }
}
