//! The Pack: bring a few wolves through the winter.
//!
//! A day is spent `tracking`, which may end in a `takedown`, and then comes the `night`.

mod battle;
mod commander;
mod night;
pub mod odds;
mod order;
mod quarry;
pub(super) mod rulebook;
mod tables;
mod takedown;
mod tracking;
mod validate;
mod winter;
mod wolf;
pub mod words;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub use self::order::{Event, Order, Refusal};
pub use self::quarry::{Herd, Quarry};
pub use self::tables::{HerdSize, Luck, Pick, Row, Sign, TABLES, Table, Test, with_bonus};
pub use self::winter::{Beast, Grade, MISHAPS, Rival, Season, Trait, WINTER, Weather};
pub use self::wolf::{Deeds, Harm, Health, Wolf};
use super::meals::{Larder, Meals};
use super::{Blueprint, Difficulty, Fight, Rules, Stage};
use crate::engine::dice::{Face, Pool, Seeded};
use crate::engine::model::{Battle, Unsound, same_name};

pub const ID: &str = "the-pack";
const TITLE: &str = "The Pack";

type Umpire<'a> = super::Umpire<'a, Event>;

pub fn built_in() -> Blueprint {
    let blurb = "Be the wolves. Track the herds through short days, pick out the weak, break the \
                 rank and pull it down, and try to keep out of hollow logs. Half an hour, from \
                 first snow to spring.";
    Blueprint::new(ID, TITLE, blurb, Pack::new)
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pack {
    seed: u64,
    difficulty: Difficulty,
    /// How often the seed has been drawn on.
    draws: u32,
    pub can_die: bool,
    pub wolves: Vec<Wolf>,
    pub day: u8,
    pub weather: Weather,
    /// The daylight that is left.
    pub hours: u8,
    pub larder: Larder,
    pub step: Step,
    pub last: Option<Thrown>,
    /// By [`Grade`].
    pub hunts: [Hunts; 4],
}

/// Where the day has got to. `finder` is the wolf whose perception was best.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Gathering,
    Ranging,
    Trail { finder: usize, sign: Sign, beast: Beast },
    Morsel { sign: Sign, meals: Pool },
    Watching { finder: usize, quarry: Quarry },
    TakeDown { quarry: Quarry, guards: u8 },
    Challenged { rival: Rival, meals: Meals },
    Standing { rival: Rival, meals: Meals },
    Over { spring: bool },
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
    pub const SIZES: RangeInclusive<usize> = 3..=8;
    pub const HOURS: u8 = 8;
    /// With fewer on their feet at dawn, it is no longer a pack.
    pub const FEWEST_FIT: usize = 2;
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
            step: Step::Gathering,
            last: None,
            hunts: Default::default(),
        };
        pack.resize(Self::USUAL_SIZE);
        pack
    }

    pub fn season(&self) -> &'static Season {
        WINTER.season(self.day).0
    }

    pub fn runners(&self) -> impl Iterator<Item = (usize, &Wolf)> + Clone {
        self.wolves.iter().enumerate().filter(|(_, wolf)| wolf.runs())
    }

    pub fn kills(&self) -> u32 {
        self.hunts.iter().map(|hunts| u32::from(hunts.kills)).sum()
    }

    fn runs_with(&self, nature: Trait) -> bool {
        self.runners().any(|(_, wolf)| wolf.nature == nature)
    }

    /// For what nobody throws for, such as the weather.
    fn draw(&mut self) -> Seeded {
        self.draws = self.draws.wrapping_add(1);
        self.stream("draw")
    }

    fn stream(&self, purpose: &str) -> Seeded {
        Seeded::stream(self.seed, &format!("{purpose} {}", self.draws))
    }

    /// A newcomer shares neither its initial nor its trait, and is the same each time it joins.
    fn resize(&mut self, size: usize) {
        self.wolves.truncate(size);
        while self.wolves.len() < size {
            let dice = &mut self.stream(&format!("wolf {}", self.wolves.len()));
            let initial = |name: &str| name.chars().next().map(|it| it.to_ascii_lowercase());
            let is_new = |name| self.wolves.iter().all(|wolf| initial(&wolf.name) != initial(name));
            let names: Vec<_> = WINTER.names.iter().filter(|name| is_new(name)).collect();
            let mut natures: Vec<_> = WINTER.traits.iter().map(|row| row.id).collect();
            natures.retain(|&nature| self.wolves.iter().all(|wolf| wolf.nature != nature));
            let (name, nature) = (dice.below(names.len()), dice.below(natures.len()));
            self.wolves.push(Wolf::new(names[name], natures[nature]));
        }
    }

    fn check_name(&self, place: usize, name: &str) -> Result<(), Refusal> {
        self.wolves.get(place).ok_or(Refusal::NoSuchWolf)?;
        let mut others = self.wolves.iter().enumerate().filter(|&(other, _)| other != place);
        match others.find(|(_, wolf)| same_name(&wolf.name, name)) {
            Some((_, wolf)) => Err(Refusal::NameTaken(wolf.name.clone())),
            None if Wolf::is_a_name(name) => Ok(()),
            None => Err(Refusal::BadName),
        }
    }

    fn check_posting(&self, place: usize, resting: bool) -> Result<(), Refusal> {
        let wolf = self.wolves.get(place).ok_or(Refusal::NoSuchWolf)?;
        let name = wolf.name.clone();
        match (wolf.health(), self.step) {
            (Health::Dead, _) => Err(Refusal::Dead(name)),
            (Health::KnockedOut, _) => Err(Refusal::KnockedOut(name)),
            _ if wolf.resting == resting => Err(Refusal::Already { wolf: name, resting }),
            (_, Step::Trail { finder, .. } | Step::Watching { finder, .. }) if finder == place => {
                Err(Refusal::Leading(name))
            }
            _ => Ok(()),
        }
    }
}

impl Rules for Pack {
    type Order = Order;
    type Event = Event;
    type Refusal = Refusal;

    fn title(&self) -> &str {
        TITLE
    }

    fn stage(&self) -> Stage {
        match self.step {
            Step::TakeDown { .. } | Step::Standing { .. } => Stage::Fight,
            Step::Over { spring } => Stage::Over { won: spring },
            _ => Stage::Decision,
        }
    }

    fn orders(&self) -> Vec<Order> {
        use Order::*;
        let postings = (0..self.wolves.len()).flat_map(|wolf| [Rest(wolf), Run(wolf)]);
        let orders = [Begin, Follow, Snatch, GoIn, Select, Track, Sleep, Stand, GiveWay];
        orders.into_iter().chain(postings).collect()
    }

    fn check(&self, order: &Order) -> Result<(), Refusal> {
        use Order::*;
        match (self.step, order) {
            (Step::Gathering, Size(size)) if !Self::SIZES.contains(size) => {
                Err(Refusal::Size(*size))
            }
            (Step::Gathering, Name(wolf, name)) => self.check_name(*wolf, name),
            (Step::Gathering, Size(_) | Death(_) | Begin) => Ok(()),
            (Step::Gathering, _) => Err(Refusal::NotBegun),
            (_, Size(_) | Name(..) | Death(_) | Begin) => Err(Refusal::Begun),
            (Step::Challenged { .. }, Stand | GiveWay) => Ok(()),
            (Step::Challenged { .. }, _) => Err(Refusal::NotNow),
            (_, Rest(wolf)) => self.check_posting(*wolf, true),
            (_, Run(wolf)) => self.check_posting(*wolf, false),
            (_, Sleep) => Ok(()),
            (_, Track) => self.check_outing(1),
            (Step::Trail { sign, .. }, Follow) => self.check_outing(self.hours_to_follow(sign)),
            (Step::Morsel { .. }, Snatch) | (Step::Watching { .. }, GoIn) => self.check_outing(0),
            (Step::Watching { quarry, .. }, Select) => {
                quarry.check_selection().and_then(|()| self.check_outing(1))
            }
            _ => Err(Refusal::NotNow),
        }
    }

    fn apply(&mut self, order: &Order, umpire: &mut Umpire) {
        match (order, self.step) {
            (Order::Size(size), _) => self.resize(*size),
            (Order::Name(wolf, name), _) => self.wolves[*wolf].name.clone_from(name),
            (Order::Death(can_die), _) => self.can_die = *can_die,
            (Order::Begin, _) => self.begin(umpire),
            (Order::Rest(wolf), _) => self.wolves[*wolf].resting = true,
            (Order::Run(wolf), _) => self.wolves[*wolf].resting = false,
            (Order::Sleep, _) => self.sleep(umpire),
            (Order::Track, _) => self.track(umpire),
            (Order::Follow, Step::Trail { finder, sign, beast }) => {
                self.follow(finder, sign, beast, umpire);
            }
            (Order::Snatch, Step::Morsel { meals, .. }) => self.snatch(meals, umpire),
            (Order::Select, Step::Watching { finder, quarry }) => {
                self.select(finder, quarry, umpire);
            }
            (Order::GoIn, Step::Watching { quarry, .. }) => self.go_in(quarry, umpire),
            (Order::Stand, Step::Challenged { rival, meals }) => {
                self.step = Step::Standing { rival, meals };
            }
            (Order::GiveWay, Step::Challenged { meals, .. }) => {
                self.keep(self.share_on_giving_way(meals), meals, umpire);
            }
            _ => {}
        }
    }

    fn fight(&self) -> Option<Fight> {
        battle::set_out(self, self.stream("fight").word())
    }

    fn conclude(&mut self, battle: &Battle, umpire: &mut Umpire) {
        match self.step {
            Step::TakeDown { quarry, .. } => self.after_take_down(quarry, battle, umpire),
            Step::Standing { rival, meals } => self.after_stand(rival, meals, battle, umpire),
            _ => {}
        }
    }

    fn length(&self) -> u32 {
        self.day.into()
    }

    fn tallies(&self) -> Vec<(&'static str, u32)> {
        let sum = |count: fn(&Wolf) -> u32| self.wolves.iter().map(count).sum();
        let [strong, healthy, weak, easy] = self.hunts;
        vec![
            ("kills", self.kills()),
            ("wolves dead", sum(|wolf| (!wolf.is_alive()).into())),
            ("knock-outs", sum(|wolf| wolf.deeds.knock_outs.into())),
            ("hungry nights", sum(|wolf| wolf.deeds.hungry_nights.into())),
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

    fn check_sound(&self) -> Result<(), Unsound> {
        validate::check(self)
    }
}

/// Adds one to a count in a wolf's story.
fn count(deeds: &mut u8) {
    *deeds = deeds.saturating_add(1);
}
