//! The People: a stone-age tribe that has to be fed until spring.
//!
//! A party marches out from the Caves, searches three times a day, fights what it comes up with
//! and carries the meat home, while those who stayed eat their way through the store.

mod aftermath;
mod battle;
mod beast;
mod chance;
pub mod commander;
mod days;
mod event;
mod geography;
mod hunt;
mod hunter;
mod order;
mod party;
mod region;
pub(super) mod rulebook;
pub mod tables;
mod validate;
pub mod words;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub use self::battle::Encounter;
pub use self::beast::{Beast, Herd, Yield};
pub use self::chance::{Approach, Closing, Factor, Finding, Percent};
pub use self::days::{Day, Time};
pub use self::event::{Ending, Event};
pub use self::hunt::Trail;
pub use self::hunter::{Hunter, Mutation, Weapon};
pub use self::order::{Order, Refusal};
pub use self::region::{Ground, Land, Region};
use self::tables::TRIBE;
pub use self::tables::Wait;
use super::meals::{Larder, Meals};
use super::{Blueprint, Difficulty, Fight, Rules, Stage};
use crate::engine::dice::Seeded;
use crate::engine::grid::Cell;
use crate::engine::model::{Battle, Unsound};

pub(super) const ID: &str = "the-people";
const TITLE: &str = "The People";

/// How many may go out together, or search together.
pub const PARTY: RangeInclusive<usize> = 3..=24;

type Umpire<'a> = super::Umpire<'a, Event>;

pub(super) fn built_in() -> Blueprint {
    let blurb = "Feed a tribe of young mutants until spring. A big party finds more and spooks \
                 more, a far camp hunts better and carries less home, and the store is running \
                 down. A season takes about an hour.";
    Blueprint::new(ID, TITLE, blurb, People::new)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct People {
    seed: u64,
    pub time: Time,
    pub phase: Phase,
    pub region: Region,

    pub hunters: Vec<Hunter>,
    /// The old and the young, who only eat.
    pub kin: u8,
    pub fallen: Vec<String>,
    pub store: Larder,
    /// Meals missed since the last death from hunger, or since all last ate together.
    pub hunger: Meals,
    pub starved: u8,

    /// Where the party is.
    pub at: Cell,
    /// The party that the player made up. At the Caves, others stand in for any who cannot go.
    pub picked: Vec<String>,
    pub led_by: Option<String>,
    /// How many of the party search, if so many are fit.
    pub searching: usize,
    pub load: Larder,
    /// The meals that it has killed since it set out.
    pub won: Meals,

    /// The last days of rain, of a throw for a monster, and of a long fight.
    pub rained: Option<Day>,
    pub watched: Option<Day>,
    pub made_noise: Option<Day>,

    /// The store at the start, and after each night.
    pub chart: Vec<Meals>,
    pub record: Record,
}

/// What the season is waiting for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Phase {
    Opening,
    /// At the Caves or in camp.
    Free,
    Trail(Trail),
    Fight(Encounter),
    Over(Ending),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    pub trips: u32,
    pub found: u32,
    pub spooked: u32,
    pub fights: u32,
    pub kills: u32,
    pub brought_home: Meals,
    pub spoiled: Meals,
    pub born: u32,
    /// The kill that gave most meals.
    pub best: Option<(Meals, Day, Herd)>,
}

impl Record {
    const fn counts(self) -> [(&'static str, u32); 8] {
        [
            ("trips", self.trips),
            ("prey found", self.found),
            ("prey spooked", self.spooked),
            ("fights", self.fights),
            ("kills", self.kills),
            ("meals brought home", self.brought_home),
            ("meals spoiled", self.spoiled),
            ("born", self.born),
        ]
    }
}

impl People {
    /// The party that is ready on the first morning, and how many of it search.
    const FIRST_PARTY: (usize, usize) = (14, 7);

    pub fn new(seed: u64, difficulty: Difficulty) -> Self {
        let (region, store) = (Region::make(seed), difficulty.pick(TRIBE.store));
        let mut people = Self {
            seed,
            time: Time::default(),
            phase: Phase::Opening,
            at: region.caves,
            region,
            hunters: Vec::new(),
            kin: TRIBE.kin,
            fallen: Vec::new(),
            store: Larder::of_smoked(store),
            hunger: 0,
            starved: 0,
            picked: Vec::new(),
            led_by: None,
            searching: Self::FIRST_PARTY.1,
            load: Larder::default(),
            won: 0,
            rained: None,
            watched: None,
            made_noise: None,
            chart: vec![store],
            record: Record::default(),
        };
        for _ in 0..TRIBE.hunters {
            people.initiate();
        }
        people.led_by = people.hunters.iter().max_by_key(|it| it.knack).map(|it| it.name.clone());
        people.muster(Self::FIRST_PARTY.0);
        people
    }

    pub fn ending(&self) -> Option<Ending> {
        if let Phase::Over(ending) = self.phase { Some(ending) } else { None }
    }

    /// Adds a hunter, while there is a name that nobody has borne.
    fn initiate(&mut self) -> Option<&Hunter> {
        let number = self.hunters.len() + self.fallen.len();
        let dice = &mut Seeded::stream(self.seed, &format!("hunter {number}"));
        let is_free = |name: &&String| self.hunter(name).is_none() && !self.fallen.contains(name);
        let free: Vec<_> = TRIBE.names.iter().filter(is_free).collect();
        let name = dice.pick(&free)?.to_string();
        self.hunters.push(Hunter::born(name, number, dice));
        self.hunters.last()
    }

    /// Dice for what the umpire keeps hidden in this Hunt Turn.
    fn fate(&self, purpose: &str) -> Seeded {
        Seeded::stream(self.seed, &format!("{purpose} {} {}", self.time.0, self.record.fights))
    }
}

impl Rules for People {
    type Order = Order;
    type Event = Event;
    type Refusal = Refusal;

    fn title(&self) -> &str {
        TITLE
    }

    fn stage(&self) -> Stage {
        match self.phase {
            Phase::Fight(_) => Stage::Fight,
            Phase::Over(ending) => Stage::Over { won: ending == Ending::Spring },
            _ => Stage::Decision,
        }
    }

    fn orders(&self) -> Vec<Order> {
        self.offer()
    }

    fn check(&self, order: &Order) -> Result<(), Refusal> {
        self.vet(order)
    }

    fn apply(&mut self, order: &Order, umpire: &mut Umpire) {
        match (order, self.phase.clone()) {
            (Order::Begin, _) => {
                self.phase = Phase::Free;
                self.dawn(umpire);
            }
            (&Order::Muster(size), _) => self.muster(size),
            (Order::Take(name), _) => self.enlist(name, true),
            (Order::Leave(name), _) => self.enlist(name, false),
            (Order::Lead(name), _) => self.led_by = self.hunter(name).map(|it| it.name.clone()),
            (&Order::Search(size), _) => self.searching = size,
            (&Order::March(to), _) => self.march(to, umpire),
            (&Order::Hunt(at), _) => self.hunt(at, umpire),
            (Order::HuntOn, _) => self.hunt_on(umpire),
            (Order::Smoke, _) => self.smoke(umpire),
            (Order::Rest, _) => self.pass(self.time.turns_left_today(), umpire),
            (Order::CloseIn, Phase::Trail(trail)) => self.close_in(trail, umpire),
            (Order::LetGo, Phase::Trail(trail)) => self.let_go(trail, umpire),
            (Order::CloseIn | Order::LetGo, _) => {}
        }
    }

    fn fight(&self) -> Option<Fight> {
        if let Phase::Fight(encounter) = &self.phase { self.set_the_table(encounter) } else { None }
    }

    fn conclude(&mut self, battle: &Battle, umpire: &mut Umpire) {
        if let Phase::Fight(encounter) = self.phase.clone() {
            self.reckon(&encounter, battle, umpire);
        }
    }

    fn length(&self) -> u32 {
        self.time.day().into()
    }

    fn tallies(&self) -> Vec<(&'static str, u32)> {
        let losses = [("hunters lost", self.fallen.len() as u32), ("starved", self.starved.into())];
        self.record.counts().into_iter().chain(losses).collect()
    }

    fn check_sound(&self) -> Result<(), Unsound> {
        self.check_state()
    }
}
