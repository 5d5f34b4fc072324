//! What the player may ask for, and what is refused.

use serde::{Deserialize, Serialize};

use super::{Hunter, PARTY, People, Phase, Region};
use crate::campaign::require;
use crate::engine::grid::{Area, Cell};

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
    /// One Hunt Turn.
    Smoke,
    /// Until morning.
    Rest,
    /// Goes after the prey, or turns the tables on a monster.
    CloseIn,
    /// Lets the prey go, or breaks off from a monster.
    LetGo,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    /// Another decision comes first.
    NotNow,
    TooFew(usize),
    TooMany(usize),
    /// There are only so many fit hunters to choose from.
    OnlyFit(usize),
    NoLeader,
    NoSuchHunter(String),
    LaidUp(String),
    NotInTheParty(String),
    InTheParty(String),
    OffTheMap(Cell),
    AlreadyThere,
    TooFar(Cell),
    OnlyAtTheCaves,
    NotAtTheCaves,
    NothingToSmoke,
}

fn check_size(hunters: usize) -> Result<(), Refusal> {
    match hunters {
        _ if hunters < *PARTY.start() => Err(Refusal::TooFew(hunters)),
        _ if hunters > *PARTY.end() => Err(Refusal::TooMany(hunters)),
        _ => Ok(()),
    }
}

impl People {
    /// The cells of the next Hunt Turn: this one, and those beside it.
    pub fn within_reach(&self) -> impl Iterator<Item = Cell> {
        let around = Area::from(self.at).grown(1).clipped(Region::BOUNDS);
        around.cells().filter(|&cell| cell != self.region.caves)
    }

    pub(super) fn offer(&self) -> Vec<Order> {
        let mut orders = vec![Order::Begin, Order::CloseIn, Order::LetGo];
        if self.phase == Phase::Free {
            orders.extend([Order::HuntOn, Order::Smoke, Order::Rest]);
            orders.push(Order::March(self.region.caves));
            orders.extend(self.region.camps().into_iter().map(Order::March));
            orders.extend(self.within_reach().map(Order::Hunt));
            orders.extend(PARTY.step_by(3).flat_map(|it| [Order::Muster(it), Order::Search(it)]));
            orders.extend(self.party().take(3).map(|it| Order::Lead(it.name.clone())));
        }
        orders
    }

    pub(super) fn vet(&self, order: &Order) -> Result<(), Refusal> {
        let is_due = match self.phase {
            Phase::Opening => *order == Order::Begin,
            Phase::Trail(_) => matches!(order, Order::CloseIn | Order::LetGo),
            _ => !matches!(order, Order::Begin | Order::CloseIn | Order::LetGo),
        };
        require(is_due, Refusal::NotNow)?;
        let (is_home, party) = (self.is_home(), self.party().count());
        match order {
            Order::Begin | Order::CloseIn | Order::LetGo | Order::Rest => Ok(()),
            Order::Muster(_) | Order::Take(_) | Order::Leave(_) if !is_home => {
                Err(Refusal::OnlyAtTheCaves)
            }
            &Order::Muster(size) => {
                let fit = self.hunters.iter().filter(|it| it.is_fit()).count();
                check_size(size).and(require(size <= fit, Refusal::OnlyFit(fit)))
            }
            Order::Take(name) => {
                let hunter = self.fit_hunter(name)?;
                require(!hunter.in_party, Refusal::InTheParty(hunter.name.clone()))?;
                require(party < *PARTY.end(), Refusal::TooMany(party + 1))
            }
            Order::Leave(name) => self.member(name).and_then(|_| check_size(party - 1)),
            Order::Lead(name) => self.fit_hunter(name).and(self.member(name)).map(drop),
            &Order::Search(size) => {
                let fit = self.fit_party().count();
                check_size(size).and(require(size <= fit, Refusal::OnlyFit(fit)))
            }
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
