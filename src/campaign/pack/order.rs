//! What the player can ask of the pack, what comes of it, and why it may be refused.

use serde::{Deserialize, Serialize};

use super::words::hours;
use super::{
    Beast, Grade, Harm, Health, Mood, Pack, Peace, Phase, Place, Rival, Role, Sign, Trait, Weather,
    Wolf,
};
use crate::campaign::meals::Meals;
use crate::campaign::{Umpire, require};
use crate::engine::dice::{Face, Roll};
use crate::engine::model::same_name;

/// A wolf is given by its place in the pack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    Size(usize),
    Name(usize, String),
    /// Whether wolves can die.
    Death(bool),
    Lead(usize),
    Begin,
    /// To a ground, by its place in the country.
    Move(usize),
    /// A round of perception. Whatever was in hand is given up.
    Track,
    Follow,
    /// Takes lone prey or carrion.
    Snatch,
    /// Rolls in carrion, in place of eating it.
    Wallow,
    Select,
    /// Breaks the rank, if there is one, and begins the take-down.
    GoIn,
    /// The same, after two hours in which the ambushers work round the herd.
    Ambush,
    Post(usize, Role),
    Rest(usize),
    Run(usize),
    /// Ends the day.
    Sleep,
    /// The same, with the pups fed first.
    Share,
    /// Sleeps night after night, until spring or a quarrel.
    SleepOut,
    Settle(Peace),
    Stand,
    /// The same, with a piece of the kill thrown to the scavengers.
    Bait,
    GiveWay,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Dawn {
        day: u8,
        weather: Weather,
    },
    /// `missed` are those that were stuck.
    Perception {
        throws: Vec<(String, Face)>,
        missed: Vec<String>,
    },
    /// `turn` picks among ways of putting it.
    Found {
        wolf: String,
        best: Face,
        sign: Sign,
        beast: Beast,
        turn: u8,
    },
    /// There is no `mishap` once all have been used.
    Mishap {
        wolf: String,
        other: String,
        mishap: Option<usize>,
    },
    Luck {
        wolf: String,
        face: Face,
    },
    HerdSize {
        face: Face,
    },
    Heads {
        roll: Roll,
        beast: Beast,
    },
    Selection {
        wolf: String,
        face: Face,
        bonus: u8,
    },
    Buck {
        wolf: String,
        roll: Roll,
        needs: u8,
    },
    Rank {
        throws: Vec<(String, Face)>,
        missed: Vec<String>,
        broken: bool,
    },
    Snatched {
        roll: Roll,
    },
    Wallowed,
    Hurt {
        wolf: String,
        roll: Option<Roll>,
        lost: i16,
        hp: i16,
    },
    LeftLying {
        wolf: String,
    },
    Fell {
        wolf: String,
        health: Health,
        harm: Harm,
    },
    Killed {
        wolf: Option<String>,
        beast: Beast,
        grade: Grade,
        meals: Meals,
    },
    Escaped {
        beast: Beast,
        /// It was still on the table, and on its feet, after the last turn.
        #[serde(default)]
        outlasted: bool,
    },
    Scavengers {
        face: Face,
        rival: Option<Rival>,
    },
    /// The pack's share of a kill.
    Kept {
        meals: Meals,
        of: Meals,
    },
    Stood {
        rival: Rival,
        won: bool,
    },
    Fed {
        meals: Meals,
        wolves: usize,
    },
    PupsFed {
        meals: Meals,
        pups: usize,
    },
    Hungry {
        wolves: Vec<(String, i16)>,
    },
    Woke {
        wolf: String,
    },
    Spoiled {
        meals: Meals,
    },
    Meat {
        change: i16,
    },
    Delayed {
        hours: u8,
    },
    Healed {
        wolf: String,
        hp: i16,
    },
    Moved {
        place: Place,
    },
    HerdCame {
        place: Place,
        beast: Beast,
    },
    RivalsMoved {
        place: Place,
    },
    RivalsFed {
        place: Place,
        beast: Beast,
    },
    /// How many they are now. With none, they have left.
    Rivals {
        wolves: u8,
    },
    Strife {
        now: u8,
        /// A story gives its own reason.
        #[serde(default)]
        why: Option<Mood>,
    },
    Quarrel {
        leader: String,
        challenger: String,
    },
    Leads {
        wolf: String,
    },
    PupCame {
        pup: String,
    },
    PupHungry {
        pup: String,
    },
    PupDied {
        pup: String,
    },
    Grown {
        wolf: String,
        nature: Trait,
    },
    Ended {
        spring: bool,
    },
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("A pack is 3 to 8 wolves, not {0}.")]
    Size(usize),
    #[error(
        "A name begins with a letter, and has at most {} letters, digits, spaces or hyphens.",
        Wolf::LONGEST_NAME
    )]
    BadName,
    #[error("There is a wolf called {0} already.")]
    NameTaken(String),
    #[error("The pack has only {0} wolves.")]
    NoSuchWolf(usize),
    #[error("{0} is knocked out, and takes no orders until back above 0 hit points.")]
    KnockedOut(String),
    #[error("{0} is dead.")]
    Dead(String),
    #[error("{0} is resting already.")]
    Resting(String),
    #[error("{0} is running already.")]
    Running(String),
    #[error("{0} found this trail, and has to lead it.")]
    Leading(String),
    #[error("{0} found this herd, and cannot look it over while resting.")]
    FinderRests(String),
    #[error("No wolf is running. Call one out of the den first.")]
    NobodyRuns,
    #[error("The light has gone.")]
    Dark,
    #[error("That takes {}, and the light lasts {}.", hours(*.needs), hours(*.left))]
    TooLate { needs: u8, left: u8 },
    #[error("A small herd allows only one try.")]
    HerdSearched,
    #[error("It is alone, so there is nothing to choose from.")]
    NothingEasier,
    #[error("That takes {needs} meals, and the pack has {has}.")]
    TooLittleMeat { needs: Meals, has: Meals },
    #[error("The pack is there already.")]
    ThereAlready,
    #[error("There is nowhere here for a wolf to hide.")]
    NoCover,
    #[error("An ambush takes at least one ambusher, and one driver.")]
    NoAmbushers,
    #[error("The pack could not smell any worse.")]
    MaskedAlready,
    #[error("Somebody has to stay with the kill.")]
    LastAtTheKill,
    #[error("That would change nobody's supper.")]
    NothingToShare,
    #[error("The pack would not reach spring on the meat that it has.")]
    NotProvidedFor,
    #[error("The quarrel has to be settled first.")]
    QuarrelFirst,
    #[error("The winter has not begun.")]
    NotBegun,
    #[error("That was settled before the winter began.")]
    Begun,
    #[error("That is not one of the choices now.")]
    NotNow,
}

impl Pack {
    pub fn check(&self, order: &Order) -> Result<(), Refusal> {
        use Order::*;
        match (self.phase, order) {
            (Phase::Gathering, Size(size)) if !Self::SIZES.contains(size) => {
                Err(Refusal::Size(*size))
            }
            (Phase::Gathering, Name(wolf, name)) => self.check_name(*wolf, name),
            (Phase::Gathering, Lead(wolf)) => self.fit_wolf(*wolf).map(drop),
            (Phase::Gathering, Size(_) | Death(_) | Begin) => Ok(()),
            (Phase::Gathering, _) => Err(Refusal::NotBegun),
            (_, Size(_) | Name(..) | Death(_) | Lead(_) | Begin) => Err(Refusal::Begun),
            (Phase::Quarrel { .. }, Settle(Peace::Feast)) => self.check_meat(self.need()),
            (Phase::Quarrel { .. }, Settle(_)) => Ok(()),
            (Phase::Quarrel { .. }, _) => Err(Refusal::QuarrelFirst),
            (_, Rest(wolf)) => self.check_posting(*wolf, true),
            (_, Run(wolf)) => self.check_posting(*wolf, false),
            (Phase::Challenged { .. }, Stand | Bait | GiveWay) => Ok(()),
            (Phase::Challenged { .. }, _) => Err(Refusal::NotNow),
            (_, Sleep) => Ok(()),
            (_, Share) => require(self.would_share(), Refusal::NothingToShare),
            (_, SleepOut) => require(self.at_the_thaw().is_some(), Refusal::NotProvidedFor),
            (_, Post(wolf, _)) => self.fit_wolf(*wolf).map(drop),
            (_, Move(ground)) => self.check_move(*ground),
            (_, Track) => self.check_outing(self.hours_to_track()),
            (Phase::Watching { .. }, Ambush) => {
                require(self.cover() > 0, Refusal::NoCover)?;
                require(!self.ambushers().is_empty(), Refusal::NoAmbushers)?;
                self.check_outing(Self::HOURS_TO_LAY_AN_AMBUSH)
            }
            (phase, Follow) => {
                let trail = phase.trail().ok_or(Refusal::NotNow)?;
                self.check_outing(self.hours_to_follow(trail.sign))
            }
            (Phase::Morsel { sign: Sign::Carrion, .. }, Wallow) => {
                require(!self.is_masked, Refusal::MaskedAlready)?;
                self.check_outing(0)
            }
            (Phase::Morsel { .. }, Snatch) | (Phase::Watching { .. }, GoIn) => self.check_outing(0),
            (Phase::Watching { finder, quarry }, Select) => {
                let finder = &self.wolves[finder];
                require(finder.runs(), Refusal::FinderRests(finder.name.clone()))?;
                quarry.check_selection().and_then(|()| self.check_outing(1))
            }
            _ => Err(Refusal::NotNow),
        }
    }

    pub fn apply(&mut self, order: &Order, umpire: &mut Umpire) {
        // A wolf that is called out for any of these has not rested all day.
        if matches!(order, Order::Track | Order::GoIn | Order::Ambush | Order::Stand | Order::Bait)
        {
            self.wolves.iter_mut().for_each(|wolf| wolf.ran_today |= wolf.runs());
        }
        match (order, self.phase) {
            (Order::Size(size), _) => self.resize(*size),
            (Order::Name(wolf, name), _) => self.wolves[*wolf].name.clone_from(name),
            (Order::Death(can_die), _) => self.can_die = *can_die,
            (Order::Begin, _) => self.begin(umpire),
            (Order::Rest(wolf), _) => self.wolves[*wolf].resting = true,
            (Order::Run(wolf), _) => self.wolves[*wolf].resting = false,
            (Order::Lead(wolf), _) => self.leader = Some(*wolf),
            (Order::Post(wolf, role), _) => self.wolves[*wolf].role = *role,
            (Order::Move(ground), _) => self.move_to(*ground, umpire),
            (Order::Settle(peace), Phase::Quarrel { leader, challenger }) => {
                self.settle([leader, challenger], *peace, umpire);
            }
            (Order::Sleep | Order::Share, _) => self.sleep(*order == Order::Share, umpire),
            (Order::SleepOut, _) => self.sleep_out(umpire),
            (Order::Track, _) => self.track(umpire),
            (Order::Follow, phase) => {
                phase.trail().into_iter().for_each(|trail| self.follow(trail, umpire));
            }
            (Order::Wallow, phase) => {
                (self.is_masked, self.phase) = (true, Phase::on(phase.trail()));
                umpire.note(Event::Wallowed);
            }
            (Order::Snatch, Phase::Morsel { meals, .. }) => self.snatch(meals, umpire),
            (Order::Select, Phase::Watching { finder, quarry }) => {
                self.select(finder, quarry, umpire);
            }
            (Order::GoIn | Order::Ambush, Phase::Watching { quarry, .. }) => {
                self.go_in(quarry, *order == Order::Ambush, umpire)
            }
            (Order::Stand, Phase::Challenged { rival, meals }) => {
                self.phase = Phase::Standing { rival, meals, bait: false };
            }
            (Order::Bait, Phase::Challenged { rival, meals }) => {
                self.phase = Phase::Standing { rival, meals: Self::less_bait(meals), bait: true };
            }
            (Order::GiveWay, Phase::Challenged { rival, meals }) => {
                self.stir_strife(Self::SHAME, Some(Mood::GaveWay), umpire);
                self.give_up(self.share_on_giving_way(meals), meals, rival, umpire);
            }
            _ => {}
        }
    }

    pub(super) fn check_name(&self, place: usize, name: &str) -> Result<(), Refusal> {
        self.wolves.get(place).ok_or(Refusal::NoSuchWolf(self.wolves.len()))?;
        let mut others = self.names().enumerate().filter(|&(other, _)| other != place);
        match others.find(|(_, taken)| same_name(taken, name)) {
            Some((_, taken)) => Err(Refusal::NameTaken(taken.clone())),
            None if Wolf::is_a_name(name) => Ok(()),
            None => Err(Refusal::BadName),
        }
    }

    pub(super) fn check_meat(&self, needs: Meals) -> Result<(), Refusal> {
        let has = self.larder.total();
        require(needs <= has, Refusal::TooLittleMeat { needs, has })
    }

    fn fit_wolf(&self, place: usize) -> Result<&Wolf, Refusal> {
        let wolf = self.wolves.get(place).ok_or(Refusal::NoSuchWolf(self.wolves.len()))?;
        match wolf.health() {
            Health::Dead => Err(Refusal::Dead(wolf.name.clone())),
            Health::KnockedOut => Err(Refusal::KnockedOut(wolf.name.clone())),
            Health::Fit => Ok(wolf),
        }
    }

    fn check_posting(&self, place: usize, resting: bool) -> Result<(), Refusal> {
        let wolf = self.fit_wolf(place)?;
        let name = wolf.name.clone();
        match self.phase {
            _ if wolf.resting && resting => Err(Refusal::Resting(name)),
            _ if !wolf.resting && !resting => Err(Refusal::Running(name)),
            phase if phase.trail().is_some_and(|it| it.finder == place) => {
                Err(Refusal::Leading(name))
            }
            Phase::Challenged { .. } if resting && self.runners().count() == 1 => {
                Err(Refusal::LastAtTheKill)
            }
            _ => Ok(()),
        }
    }
}
