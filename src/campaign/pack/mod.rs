//! The Pack: bring a few wolves through the winter.
//!
//! A day is spent `tracking` on one ground of the `country`. That may end in a `takedown`, and then
//! comes the `night`, which feeds the `pups` and may bring a quarrel over `rank`.
//! `order` lists what can be asked and what can happen. The numbers are in `assets/pack`.

mod animals;
mod battle;
mod commander;
mod country;
mod gathering;
mod night;
pub(crate) mod odds;
mod order;
mod protocol;
mod pups;
mod quarry;
mod rank;
pub(super) mod rulebook;
mod stories;
mod tables;
mod takedown;
mod tracking;
mod validate;
mod wind;
mod winter;
mod wolf;
pub(crate) mod words;

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::animals::{ANIMALS, Beast, Grade, Rival, Trait};
pub use self::country::{Country, Ground, Place, Rivals};
pub use self::gathering::Style;
pub use self::order::{Event, Order, Refusal};
pub use self::pups::Pup;
pub use self::quarry::{Herd, Quarry};
pub use self::rank::{Gift, Mood, Peace};
pub use self::tables::{HerdSize, Luck, Pick, Sign, TABLES, Test};
pub use self::wind::Wind;
pub use self::winter::{Season, WINTER, Weather, Winter};
pub use self::wolf::{Deeds, Harm, Health, Role, Wolf};
use super::meals::{Larder, Meals};
use super::story::Chronicle;
use super::{
    AnyEvent, AnyOrder, Blueprint, Campaign, Difficulty, Entry, Fight, Merit, Page, Refused, Sheet,
    Stage, Toll, Umpire,
};
use crate::engine::dice::{Face, Pool, Seeded};
use crate::engine::model::Battle;
use crate::narrate::Line;

pub const ID: &str = "the-pack";
const TITLE: &str = "The Pack";

pub fn built_in() -> Blueprint {
    let blurb = "Be the wolves. Follow the herds, break the rank and drive the weak into an \
                 ambush. Feed the pups, see off the neighbours, and keep out of hollow logs. \
                 Half an hour, from first snow to spring.";
    Blueprint::new(ID, TITLE, blurb, Pack::new)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pack {
    seed: u64,
    difficulty: Difficulty,
    /// How many times [`Self::draw`] has been called.
    draws: u32,
    pub can_die: bool,
    pub wolves: Vec<Wolf>,
    pub day: u8,
    pub weather: Weather,
    /// The hours of daylight that are left.
    pub hours: u8,
    pub larder: Larder,
    #[serde(rename = "step")]
    pub phase: Phase,
    pub last: Option<Thrown>,
    /// The take-downs so far, for each [`Grade`].
    pub hunts: [Hunts; 4],
    #[serde(default = "Winter::of_first_release")]
    pub winter: Arc<Winter>,
    #[serde(default)]
    pub chronicle: Chronicle<Self>,
    #[serde(default)]
    pub style: Style,
    #[serde(default)]
    pub country: Country,
    #[serde(default)]
    pub leader: Option<usize>,
    /// What the pack holds against its leader.
    #[serde(default)]
    pub strife: u8,
    #[serde(default)]
    pub pups: Vec<Pup>,
    #[serde(default)]
    pub lost_pups: Vec<String>,
    #[serde(default)]
    pub wind: Wind,
    /// The pack has rolled in carrion, and until its next chase no herd smells wolf.
    #[serde(default)]
    pub is_masked: bool,
    /// It woke with meat in hand, so the day's remark is made in the morning and not at dusk.
    #[serde(default)]
    pub is_idle: bool,
    /// It has changed its ground today, so nobody has lain in the den all day.
    #[serde(default)]
    pub has_moved: bool,
}

/// Where the day has got to. `finder` is the best of the wolves that found the herd.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Step")]
pub enum Phase {
    Gathering,
    Quarrel {
        leader: usize,
        challenger: usize,
    },
    Ranging,
    Trail {
        finder: usize,
        sign: Sign,
        beast: Beast,
    },
    Morsel {
        sign: Sign,
        meals: Pool,
        /// What other wolves found with the same throw.
        #[serde(default)]
        trail: Option<Trail>,
    },
    Watching {
        finder: usize,
        quarry: Quarry,
    },
    TakeDown {
        quarry: Quarry,
        guards: u8,
        #[serde(default)]
        ambush: bool,
    },
    Challenged {
        rival: Rival,
        meals: Meals,
    },
    Standing {
        rival: Rival,
        meals: Meals,
        #[serde(default)]
        bait: bool,
    },
    Over {
        spring: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trail {
    pub finder: usize,
    pub sign: Sign,
    pub beast: Beast,
}

impl Phase {
    /// Of a pack that has this trail and nothing else, if it has any.
    fn on(trail: Option<Trail>) -> Self {
        trail.map_or(Self::Ranging, |Trail { finder, sign, beast }| Self::Trail {
            finder,
            sign,
            beast,
        })
    }

    /// The trail that could be followed now.
    pub const fn trail(self) -> Option<Trail> {
        match self {
            Self::Trail { finder, sign, beast } => Some(Trail { finder, sign, beast }),
            Self::Morsel { trail, .. } => trail,
            _ => None,
        }
    }
}

/// The last d20s of the day, each with the wolf that threw it and any bonus added.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Thrown {
    pub test: Test,
    pub faces: Vec<(usize, Face)>,
}

/// The take-downs of one grade of prey.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hunts {
    pub fought: u8,
    pub kills: u8,
    pub wounds: u16,
}

impl Pack {
    pub(crate) const SIZES: RangeInclusive<usize> = 3..=8;
    pub(crate) const HOURS: u8 = 8;
    const USUAL_SIZE: usize = 5;

    pub fn new(seed: u64, difficulty: Difficulty) -> Self {
        let mut pack = Self {
            seed,
            difficulty,
            draws: 0,
            can_die: true,
            wolves: Vec::new(),
            day: 1,
            weather: Weather::Clear,
            hours: Self::HOURS,
            larder: Larder::default(),
            phase: Phase::Gathering,
            last: None,
            hunts: Default::default(),
            winter: Arc::clone(&WINTER),
            chronicle: Chronicle::default(),
            style: Style::default(),
            country: Country::default(),
            leader: None,
            strife: 0,
            pups: Vec::new(),
            lost_pups: Vec::new(),
            wind: Wind::default(),
            is_masked: false,
            is_idle: false,
            has_moved: false,
        };
        pack.resize(Self::USUAL_SIZE);
        pack
    }

    pub(crate) fn season(&self) -> &Season {
        self.winter.season(self.day).0
    }

    fn living(&self) -> impl Iterator<Item = (usize, &Wolf)> + Clone {
        self.wolves.iter().enumerate().filter(|(_, wolf)| wolf.is_alive())
    }

    pub(crate) fn runners(&self) -> impl Iterator<Item = (usize, &Wolf)> + Clone {
        self.wolves.iter().enumerate().filter(|(_, wolf)| wolf.runs())
    }

    pub fn kills(&self) -> u32 {
        self.hunts.iter().map(|hunts| u32::from(hunts.kills)).sum()
    }

    fn is_rid_of_rivals(&self) -> bool {
        self.style.rivals > 0 && self.country.rivals.is_none()
    }

    fn runs_with(&self, nature: Trait) -> bool {
        self.runners().any(|(_, wolf)| wolf.nature == nature)
    }

    /// Fresh dice from the seed, for what nobody throws for, such as the weather.
    fn draw(&mut self) -> Seeded {
        self.draws = self.draws.wrapping_add(1);
        self.stream("draw")
    }

    fn stream(&self, purpose: &str) -> Seeded {
        Seeded::stream(self.seed, &format!("{purpose} {}", self.draws))
    }
}

impl Campaign for Pack {
    fn title(&self) -> &str {
        TITLE
    }

    fn stage(&self) -> Stage {
        match self.phase {
            Phase::TakeDown { .. } | Phase::Standing { .. } => Stage::Fight,
            Phase::Over { spring } => Stage::Over { won: spring },
            _ => Stage::Decision,
        }
    }

    fn candidate_orders(&self) -> Vec<AnyOrder> {
        use Order::*;
        let postings = (0..self.wolves.len()).flat_map(|wolf| [Rest(wolf), Run(wolf)]);
        let moves = (0..self.country.grounds.len()).map(Move);
        let peaces = [Peace::Fight, Peace::Feast, Peace::StepDown].map(Settle);
        let hunt = [Begin, Follow, Snatch, Wallow, GoIn, Ambush, Select, Track];
        let orders = hunt.into_iter().chain([Sleep, Share, SleepOut, Stand, Bait, GiveWay]);
        orders.chain(peaces).chain(moves).chain(postings).map(AnyOrder::Pack).collect()
    }

    fn check_order(&self, order: &AnyOrder) -> Result<(), Refused> {
        let AnyOrder::Pack(order) = order else { return Err(Refused::NotNow) };
        Ok(self.check(order)?)
    }

    fn carry_out(&mut self, order: &AnyOrder, umpire: &mut Umpire) {
        if let AnyOrder::Pack(order) = order {
            self.apply(order, umpire);
        }
    }

    fn fight(&self) -> Option<Fight> {
        battle::set_up(self, self.stream("fight").word())
    }

    fn after_battle(&mut self, battle: &Battle, umpire: &mut Umpire) {
        match self.phase {
            Phase::TakeDown { quarry, .. } => self.after_take_down(quarry, battle, umpire),
            Phase::Standing { rival, meals, .. } => self.after_stand(rival, meals, battle, umpire),
            _ => {}
        }
    }

    fn toll(&self) -> Toll {
        let laid_up = self.living().filter(|(_, wolf)| !wolf.is_fit()).count();
        // What a wolf takes below 0 shows in its being laid up or dead.
        let missing = |wolf: &Wolf| u32::from(Wolf::FULL_HP.abs_diff(wolf.hp.max(0)));
        let wounds = self.wolves.iter().map(missing).sum();
        Toll { wounds, ..Toll::of(self.wolves.len() - self.living().count(), laid_up) }
    }

    fn merits(&self) -> Vec<Merit> {
        let standing = self.wolves.iter().filter(|wolf| wolf.is_fit()).count() as u32;
        let each = 400 / self.wolves.len() as u32;
        vec![
            (self.day.into(), "days", 20),
            (standing, "wolves standing", each),
            (self.kills(), "kills", 20),
            (self.pups.len() as u32, "pups kept", 50),
            (self.spring_litter(), "the spring litter", Self::SCORE_A_WHELP),
            (self.is_rid_of_rivals().into(), "rival pack driven out", 150),
        ]
    }

    fn validate(&self) -> Result<(), String> {
        Ok(validate::check(self)?)
    }

    fn preferred_orders(&self) -> Vec<AnyOrder> {
        commander::preferences(self).into_iter().chain([Order::Sleep]).map(AnyOrder::Pack).collect()
    }

    fn tallies(&self) -> Vec<(&'static str, u32)> {
        let sum = |count: fn(&Wolf) -> u32| self.wolves.iter().map(count).sum();
        let [strong, healthy, weak, easy] = self.hunts;
        vec![
            ("kills", self.kills()),
            ("wolves dead", sum(|wolf| (!wolf.is_alive()).into())),
            ("knock-outs", sum(|wolf| wolf.deeds.knock_outs.into())),
            ("hungry nights", sum(|wolf| wolf.deeds.hungry_nights.into())),
            ("pups dead", self.lost_pups.len() as u32),
            ("mishaps", sum(|wolf| wolf.deeds.mishaps.len() as u32)),
            ("strong prey fought", strong.fought.into()),
            ("wounds from strong prey", strong.wounds.into()),
            ("healthy prey fought", healthy.fought.into()),
            ("wounds from healthy prey", healthy.wounds.into()),
            ("weak prey fought", weak.fought.into()),
            ("wounds from weak prey", weak.wounds.into()),
            ("easy prey fought", easy.fought.into()),
            ("wounds from easy prey", easy.wounds.into()),
        ]
    }

    fn facts(&self) -> Vec<Line> {
        words::pages::facts(self)
    }

    fn page(&self) -> Page {
        words::pages::page(self)
    }

    fn news(&self, events: &[AnyEvent]) -> Line {
        let events = events.iter().filter_map(AnyEvent::try_as_pack_ref);
        Line::joined(events.filter_map(|it| words::journal::headline(self, it)), " ")
    }

    fn sheets(&self, _columns: u16) -> Vec<Sheet> {
        words::sheets::all(self)
    }

    fn journal(&self, events: &[AnyEvent]) -> Vec<Entry> {
        let entry = |event| Entry {
            line: words::journal::tell(self, event),
            is_heading: matches!(event, Event::Dawn { .. } | Event::Ended { .. }),
        };
        events.iter().filter_map(AnyEvent::try_as_pack_ref).map(entry).collect()
    }

    fn state(&self) -> serde_json::Value {
        protocol::state(self)
    }

    fn commands(&self) -> &'static [(&'static str, &'static str)] {
        words::line_mode::COMMANDS
    }

    fn read_command(&self, verb: &str, rest: &str) -> Option<Result<AnyOrder, String>> {
        Some(words::line_mode::read(self, verb, rest)?.map(AnyOrder::Pack))
    }
}

/// Adds one to a count in a wolf's story.
fn count(deeds: &mut u8) {
    *deeds = deeds.saturating_add(1);
}
