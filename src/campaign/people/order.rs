//! What the player may ask for, and what is refused.

use serde::{Deserialize, Serialize};

use super::{Hunter, PARTY, People, Phase, Region};
use crate::campaign::{Umpire, require};
use crate::engine::grid::{Area, Cell};
use crate::narrate::counted;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    Begin,
    /// Makes up a party of this many from the best of the fit hunters.
    Muster(usize),
    Take(String),
    Leave(String),
    Lead(String),
    /// This many search, and the rest stay in camp.
    Search(usize),
    /// Marches and makes camp. A march to the Caves brings the meat home.
    March(Cell),
    /// One Hunt Turn, in this cell or one beside it.
    Hunt(Cell),
    /// Hunts here until something happens or night falls.
    HuntOn,
    /// Smokes meat for one Hunt Turn.
    Smoke,
    /// Waits until morning.
    Rest,
    /// Goes after the prey, or turns the tables on a monster.
    CloseIn,
    /// Lets the prey go, or breaks off from a monster.
    LetGo,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("There is another decision to be made first.")]
    NotNow,
    #[error("A party needs at least {least} fit hunters, not {0}.", least = PARTY.start())]
    TooFew(usize),
    #[error("A party has at most {most} hunters, not {0}.", most = PARTY.end())]
    TooMany(usize),
    #[error("You have only {}.", counted(*.0, "fit hunter"))]
    OnlyFit(usize),
    #[error("The party has no leader. Choose one first.")]
    NoLeader,
    #[error("No hunter is called {0:?}.")]
    NoSuchHunter(String),
    #[error("{0} is laid up with wounds.")]
    LaidUp(String),
    #[error("{0} is not in the party.")]
    NotInTheParty(String),
    #[error("{0} is in the party already.")]
    InTheParty(String),
    #[error("{0} is off the map, which runs from 0,0 to {last}.", last = Region::BOUNDS.to)]
    OffTheMap(Cell),
    #[error("The party is there already.")]
    AlreadyThere,
    #[error("A Hunt Turn moves one cell, and {0} is farther. March there first.")]
    TooFar(Cell),
    #[error("Hunters join and leave the party at the Caves.")]
    OnlyAtTheCaves,
    #[error("That is done out in the country, not at the Caves.")]
    NotAtTheCaves,
    #[error("The party has no fresh meat.")]
    NothingToSmoke,
}

fn check_size(hunters: usize) -> Result<(), Refusal> {
    require(hunters >= *PARTY.start(), Refusal::TooFew(hunters))?;
    require(hunters <= *PARTY.end(), Refusal::TooMany(hunters))
}

impl People {
    /// The cells of the next Hunt Turn: this one, and those beside it.
    pub(crate) fn within_reach(&self) -> impl Iterator<Item = Cell> {
        let around = Area::from(self.at).grown(1).clipped(Region::BOUNDS);
        around.cells().filter(|&cell| cell != self.region.caves)
    }

    pub fn check(&self, order: &Order) -> Result<(), Refusal> {
        let is_due = match self.phase {
            Phase::Opening => *order == Order::Begin,
            Phase::Trail(_) => matches!(order, Order::CloseIn | Order::LetGo),
            _ => !matches!(order, Order::Begin | Order::CloseIn | Order::LetGo),
        };
        require(is_due, Refusal::NotNow)?;
        let check_choice =
            |size, fit| check_size(size).and(require(size <= fit, Refusal::OnlyFit(fit)));
        let (is_home, party) = (self.is_home(), self.party().count());
        match order {
            Order::Begin | Order::CloseIn | Order::LetGo | Order::Rest => Ok(()),
            Order::Muster(_) | Order::Take(_) | Order::Leave(_) if !is_home => {
                Err(Refusal::OnlyAtTheCaves)
            }
            &Order::Muster(size) => check_choice(size, self.fit_hunters().count()),
            Order::Take(name) => {
                let hunter = self.fit_hunter(name)?;
                require(!hunter.in_party, Refusal::InTheParty(hunter.name.clone()))?;
                require(party < *PARTY.end(), Refusal::TooMany(party + 1))
            }
            Order::Leave(name) => self.member(name).and_then(|_| check_size(party - 1)),
            Order::Lead(name) => self.fit_hunter(name).and(self.member(name)).map(drop),
            &Order::Search(size) => check_choice(size, self.fit_party().count()),
            &Order::March(to) | &Order::Hunt(to) if !Region::BOUNDS.contains(to) => {
                Err(Refusal::OffTheMap(to))
            }
            &Order::March(to) if to == self.at => Err(Refusal::AlreadyThere),
            Order::March(_) if is_home => self.check_party(),
            Order::March(_) => Ok(()),
            &Order::Hunt(to) if Region::steps(self.at, to) > 1 => Err(Refusal::TooFar(to)),
            &Order::Hunt(to) if to == self.region.caves => Err(Refusal::NotAtTheCaves),
            Order::HuntOn | Order::Smoke if is_home => Err(Refusal::NotAtTheCaves),
            Order::Hunt(_) | Order::HuntOn => self.check_party(),
            Order::Smoke => require(self.load.fresh() > 0, Refusal::NothingToSmoke),
        }
    }

    pub fn apply(&mut self, order: &Order, umpire: &mut Umpire) {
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
            (Order::Rest, _) => self.pass_time(self.time.turns_left_today(), umpire),
            (Order::CloseIn, Phase::Trail(trail)) => self.close_in(trail, umpire),
            (Order::LetGo, Phase::Trail(trail)) => self.let_go(trail, umpire),
            (Order::CloseIn | Order::LetGo, _) => {}
        }
    }

    fn check_party(&self) -> Result<(), Refusal> {
        check_size(self.fit_party().count())?;
        require(self.leader().is_some(), Refusal::NoLeader)
    }

    fn known(&self, name: &str) -> Result<&Hunter, Refusal> {
        self.hunter(name).ok_or_else(|| Refusal::NoSuchHunter(name.to_owned()))
    }

    fn fit_hunter(&self, name: &str) -> Result<&Hunter, Refusal> {
        let hunter = self.known(name)?;
        require(hunter.is_fit(), Refusal::LaidUp(hunter.name.clone())).map(|()| hunter)
    }

    fn member(&self, name: &str) -> Result<&Hunter, Refusal> {
        let hunter = self.known(name)?;
        require(hunter.in_party, Refusal::NotInTheParty(hunter.name.clone())).map(|()| hunter)
    }
}
