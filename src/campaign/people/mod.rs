//! The People: a stone-age tribe that has to be fed until spring.
//!
//! A party marches out from the Caves, searches three times a day, fights what it comes up with
//! and carries the meat home, while those who stayed eat their way through the store.
//! `order` lists what can be asked, and `event` what can happen. Its data is in `assets/people`.

mod aftermath;
mod battle;
mod beast;
mod caches;
mod chance;
pub mod commander;
mod days;
mod drive;
mod event;
mod field;
mod folk;
mod geography;
mod hunt;
mod hunter;
mod incident;
mod order;
mod party;
mod protocol;
mod region;
pub(super) mod rulebook;
mod stories;
pub mod tables;
mod validate;
mod winter;
pub mod words;
mod works;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub use self::battle::Encounter;
pub use self::beast::{Beast, Herd, Yield};
pub use self::caches::{Cache, Haul};
pub use self::chance::{Approach, Closing, Factor, Finding, Percent};
pub use self::days::{Day, Time};
pub use self::event::{Ending, Event};
pub use self::folk::{Nature, Person};
pub use self::hunt::Trail;
pub use self::hunter::{Hunter, Mutation, Weapon};
pub use self::incident::{Foe, INCIDENTS, Incident};
pub use self::order::{Order, Refusal};
pub use self::region::{Ground, Land, Region};
pub use self::stories::{Effect, Fact, Fate, Test};
pub use self::tables::Wait;
use self::tables::{TRIBE, WINTER};
pub use self::winter::{Calendar, Part, Stay};
pub use self::works::Work;
use super::meals::{Larder, Meals};
use super::story::Chronicle;
use super::{
    AnyEvent, AnyOrder, Blueprint, Campaign, Difficulty, Entry, Fight, Merit, Page, Refused, Sheet,
    Stage, Toll, Umpire, require,
};
use crate::engine::dice::Seeded;
use crate::engine::grid::Cell;
use crate::engine::model::Battle;
use crate::narrate::Line;

pub(super) const ID: &str = "the-people";
const TITLE: &str = "The People";

/// How many may go out together, or search together.
pub(crate) const PARTY: RangeInclusive<usize> = 3..=24;

pub(super) fn built_in() -> Blueprint {
    let blurb = "Feed a tribe of young mutants until spring. Follow the herds, drive them with \
                 fire, and get the meat home before the wolves or the thaw have it. A winter \
                 takes about an hour.";
    Blueprint::new(ID, TITLE, blurb, People::new)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct People {
    seed: u64,
    pub time: Time,
    pub phase: Phase,
    pub region: Region,
    #[serde(default)]
    pub calendar: Calendar,
    #[serde(default)]
    pub herds: Vec<Stay>,

    pub hunters: Vec<Hunter>,
    /// The old and the young, who only eat.
    pub kin: u8,
    pub fallen: Vec<String>,
    pub store: Larder,
    /// Meals missed since the last death from hunger, or since all last ate together.
    pub hunger: Meals,
    pub starved: u8,
    #[serde(default)]
    pub folk: Vec<Person>,
    /// The heart that the tribe has gained or lost, other than by hunger.
    #[serde(default)]
    pub cheer: i8,
    /// How much there is of each [`Work`].
    #[serde(default)]
    pub made: [u32; 3],
    /// The work in hand, and the days that one hunter would need to finish it.
    #[serde(default)]
    pub making: Option<(Work, u32)>,

    /// Where the party is.
    pub at: Cell,
    /// Within a march it neither guards nor eats what lies there.
    #[serde(skip)]
    is_marching: bool,
    /// The party that the player made up. At the Caves, others stand in for any who cannot go.
    pub picked: Vec<String>,
    pub led_by: Option<String>,
    /// How many of the party search, if so many are fit.
    pub searching: usize,
    pub load: Larder,
    /// The meals that it has killed since it set out.
    pub won: Meals,
    #[serde(default)]
    pub caches: Vec<Cache>,
    #[serde(default)]
    pub haul: Option<Haul>,

    /// The last days of rain, of a throw for a monster, and of a long fight.
    pub rained: Option<Day>,
    pub watched: Option<Day>,
    pub made_noise: Option<Day>,
    /// What a story adds to the chance to find prey, and its last day.
    #[serde(default)]
    pub luck: Option<(i8, Day)>,
    /// The luck of earlier stories, which adds to it until its own last day.
    #[serde(default)]
    pub earlier_luck: Vec<(i8, Day)>,

    /// The store at the start, and after each night.
    pub chart: Vec<Meals>,
    pub record: Record,
    #[serde(default)]
    pub chronicle: Chronicle<Self>,
}

/// What the season is waiting for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Phase {
    Opening,
    /// At home or in camp.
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
    #[serde(default)]
    pub butchered: Meals,
    #[serde(default)]
    pub scavenged: Meals,
    /// The kill that gave most meals.
    pub best: Option<(Meals, Day, Herd)>,
}

impl Record {
    const fn counts(self) -> [(&'static str, u32); 10] {
        [
            ("trips", self.trips),
            ("prey found", self.found),
            ("prey spooked", self.spooked),
            ("fights", self.fights),
            ("kills", self.kills),
            ("meals killed", self.butchered),
            ("meals brought home", self.brought_home),
            ("meals spoiled", self.spoiled),
            ("meals scavenged", self.scavenged),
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
            calendar: WINTER.calendar.clone(),
            herds: Stay::deal(seed),
            hunters: Vec::new(),
            kin: difficulty.pick(TRIBE.kin),
            fallen: Vec::new(),
            store: Larder::of_smoked(store),
            hunger: 0,
            starved: 0,
            folk: Vec::new(),
            cheer: 0,
            made: [TRIBE.torches, 0, 0],
            making: None,
            is_marching: false,
            picked: Vec::new(),
            led_by: None,
            searching: Self::FIRST_PARTY.1,
            load: Larder::default(),
            won: 0,
            caches: Vec::new(),
            haul: None,
            rained: None,
            watched: None,
            made_noise: None,
            luck: None,
            earlier_luck: Vec::new(),
            chart: vec![store],
            record: Record::default(),
            chronicle: Chronicle::default(),
        };
        for _ in 0..TRIBE.hunters {
            people.add_hunter();
        }
        people.led_by = people.hunters.iter().max_by_key(|it| it.knack).map(|it| it.name.clone());
        people.deal_folk();
        people.muster(Self::FIRST_PARTY.0);
        people
    }

    pub fn ending(&self) -> Option<Ending> {
        if let Phase::Over(ending) = self.phase { Some(ending) } else { None }
    }

    /// Adds a hunter, while there is a name that nobody has borne.
    fn add_hunter(&mut self) -> Option<&Hunter> {
        let number = self.hunters.len() + self.fallen.len();
        let dice = &mut Seeded::stream(self.seed, &format!("hunter {number}"));
        let is_free = |name: &&String| self.hunter(name).is_none() && !self.fallen.contains(name);
        let free: Vec<_> = TRIBE.names.iter().filter(is_free).collect();
        let name = dice.pick(&free)?.to_string();
        self.hunters.push(Hunter::born(name, number, dice));
        self.hunters.last()
    }

    /// Dice for what the umpire keeps hidden in this Hunt Turn.
    fn hidden_dice(&self, purpose: &str) -> Seeded {
        Seeded::stream(self.seed, &format!("{purpose} {} {}", self.time.0, self.record.fights))
    }
}

fn own(events: &[AnyEvent]) -> Vec<&Event> {
    events.iter().filter_map(AnyEvent::try_as_people_ref).collect()
}

impl Campaign for People {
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

    fn candidate_orders(&self) -> Vec<AnyOrder> {
        let mut orders = vec![Order::Begin, Order::CloseIn, Order::Drive, Order::LetGo];
        if self.phase == Phase::Free {
            orders.extend([
                Order::HuntOn,
                Order::Smoke,
                Order::Rest,
                Order::Cache,
                Order::Dig,
                Order::Stay,
            ]);
            orders.extend([Order::March(self.region.home()), Order::Haul(self.at)]);
            orders.extend([self.at, self.region.caves].map(Order::Settle));
            orders.extend(self.caches.iter().map(|cache| Order::Haul(cache.at)));
            orders.extend(Work::ALL.map(Order::Make));
            orders.extend(self.region.camps().into_iter().map(Order::March));
            orders.extend(self.within_reach().map(Order::Hunt));
            orders.extend(PARTY.step_by(3).flat_map(|it| [Order::Muster(it), Order::Search(it)]));
            orders.extend(self.party().take(3).map(|it| Order::Lead(it.name.clone())));
        }
        orders.into_iter().map(AnyOrder::People).collect()
    }

    fn check_order(&self, order: &AnyOrder) -> Result<(), Refused> {
        let AnyOrder::People(order) = order else { return Err(Refused::NotNow) };
        Ok(self.check(order)?)
    }

    fn carry_out(&mut self, order: &AnyOrder, umpire: &mut Umpire) {
        if let AnyOrder::People(order) = order {
            self.apply(order, umpire);
        }
    }

    fn fight(&self) -> Option<Fight> {
        if let Phase::Fight(encounter) = &self.phase { self.set_up(encounter) } else { None }
    }

    fn after_battle(&mut self, battle: &Battle, umpire: &mut Umpire) {
        if let Phase::Fight(encounter) = self.phase.clone() {
            self.after_fight(&encounter, battle, umpire);
        }
    }

    fn toll(&self) -> Toll {
        Toll::of(self.fallen.len(), self.hunters.iter().filter(|it| !it.is_fit()).count())
    }

    /// People count only if they see the spring.
    fn merits(&self) -> Vec<Merit> {
        let at_spring = |count: u32| if self.ending() == Some(Ending::Spring) { count } else { 0 };
        let named = self.folk.iter().filter(|person| !person.is_lost).count() as u32;
        vec![
            (self.time.day().into(), "days", 10),
            (self.record.kills, "kills", 5),
            (at_spring(self.mouths()), "the living", 5),
            (at_spring(named), "the named", 15),
            (at_spring(self.heart().into()), "heart", 15),
            (at_spring(self.guests()), "guests at the feast", 10),
        ]
    }

    fn validate(&self) -> Result<(), String> {
        require(self.has_a_valid_calendar(), "its calendar is impossible")?;
        require(self.has_a_valid_region(), "its region is not a whole map")?;
        require(self.has_valid_hunters(), "its hunters are impossible")?;
        require(self.has_valid_stocks(), "its herds, caches or works are impossible")?;
        require(self.has_valid_counts(), "it counts more than a season could bring")?;
        Ok(require(self.has_a_valid_phase(), "its hunt is impossible")?)
    }

    fn preferred_orders(&self) -> Vec<AnyOrder> {
        Vec::from_iter(commander::Style::default().advice(self).map(AnyOrder::People))
    }

    fn tallies(&self) -> Vec<(&'static str, u32)> {
        let losses = [("hunters lost", self.fallen.len() as u32), ("starved", self.starved.into())];
        self.record.counts().into_iter().chain(losses).collect()
    }

    fn meals_killed(&self) -> Option<Meals> {
        Some(self.record.butchered)
    }

    fn facts(&self) -> Vec<Line> {
        words::pages::facts(self)
    }

    fn page(&self) -> Page {
        words::pages::page(self)
    }

    fn news(&self, events: &[AnyEvent]) -> Line {
        words::journal::news(self, &own(events))
    }

    fn moments(&self, events: &[AnyEvent]) -> Vec<Page> {
        words::moments::all(self, &own(events))
    }

    fn sheets(&self, columns: u16) -> Vec<Sheet> {
        words::sheets::all(self, columns.into())
    }

    fn journal(&self, events: &[AnyEvent]) -> Vec<Entry> {
        let entry = |event| Entry {
            line: words::journal::tell(event),
            is_heading: matches!(event, Event::Dawn { .. } | Event::Ended(_)),
        };
        own(events).into_iter().map(entry).collect()
    }

    fn state(&self) -> serde_json::Value {
        protocol::state(self)
    }

    fn commands(&self) -> &'static [(&'static str, &'static str)] {
        words::line_mode::COMMANDS
    }

    fn read_command(&self, verb: &str, rest: &str) -> Option<Result<AnyOrder, String>> {
        Some(words::line_mode::read(self, verb, rest)?.map(AnyOrder::People))
    }
}
