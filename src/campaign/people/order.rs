//! What the player may ask for, and what is refused.

use serde::{Deserialize, Serialize};

use super::tables::WINTER;
use super::{Hunter, PARTY, People, Phase, Region, Work};
use crate::campaign::meals::Meals;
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
    /// Marches and makes camp. A march home brings the meat to the store.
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
    /// Drives the prey with fire.
    Drive,
    /// Covers the meat that lies in camp.
    Cache,
    /// Sends hunters from home for the meat in this cell.
    Haul(Cell),
    /// Moves the tribe to the party's camp, or back to the Caves.
    Settle(Cell),
    Make(Work),
    /// Digs a pit on this ground.
    Dig,
    /// Stays at home while there is meat to smoke or no need to hunt, until there is a story or a herd.
    Stay,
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
    #[error("Hunters join and leave the party at home.")]
    OnlyAtTheCaves,
    #[error("That is done out in the country, not at home.")]
    NotAtTheCaves,
    #[error("There is no fresh meat here to smoke.")]
    NothingToSmoke,
    #[error("No meat lies open here.")]
    NothingToCache,
    #[error("There is no meat to spare at {0}.")]
    NothingToHaul(Cell),
    #[error("The haulers are out already.")]
    HaulersAreOut,
    #[error("No fit hunter is left at home.")]
    NobodyAtHome,
    #[error("The tribe can move to the party's camp, or with the party back to the Caves.")]
    NowhereToSettle,
    #[error("The {} must be finished first.", .0.row().name)]
    WorkInHand(Work),
    #[error("The tribe has all the {} that it can use.", .0.row().name)]
    HasEnough(Work),
    #[error("That takes {needs} meals, and there are {has}.")]
    TooLittleMeat { needs: Meals, has: Meals },
    #[error("This ground has a pit already.")]
    HasAPit,
    #[error("A drive takes {} torches. Those at home can make them.", WINTER.drive.torches)]
    NoTorches,
    #[error("This ground has been burnt already.")]
    Burnt,
    #[error("There is no meat to save, and too little to last until spring.")]
    NoCauseToStay,
    #[error("A monster will not be driven.")]
    NotPrey,
}

fn check_size(hunters: usize) -> Result<(), Refusal> {
    require(hunters >= *PARTY.start(), Refusal::TooFew(hunters))?;
    require(hunters <= *PARTY.end(), Refusal::TooMany(hunters))
}

impl People {
    /// The cells of the next Hunt Turn: this one, and those beside it.
    pub(crate) fn within_reach(&self) -> impl Iterator<Item = Cell> {
        let around = Area::from(self.at).grown(1).clipped(Region::BOUNDS);
        around.cells().filter(|&cell| cell != self.region.home())
    }

    pub fn check(&self, order: &Order) -> Result<(), Refusal> {
        let is_due = match self.phase {
            Phase::Opening => *order == Order::Begin,
            Phase::Trail(_) => matches!(order, Order::CloseIn | Order::Drive | Order::LetGo),
            _ => !matches!(order, Order::Begin | Order::CloseIn | Order::Drive | Order::LetGo),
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
            &Order::Muster(size) => check_choice(size, self.free_hunters()),
            Order::Take(name) => {
                let hunter = self.fit_hunter(name)?;
                require(!hunter.in_party, Refusal::InTheParty(hunter.name.clone()))?;
                check_size((party + 1).max(*PARTY.start()))?;
                require(party < self.free_hunters(), Refusal::OnlyFit(self.free_hunters()))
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
            &Order::Hunt(to) if to == self.region.home() => Err(Refusal::NotAtTheCaves),
            Order::HuntOn | Order::Dig if is_home => Err(Refusal::NotAtTheCaves),
            Order::Hunt(_) | Order::HuntOn => self.check_party(),
            Order::Smoke => require(self.smokes() > 0, Refusal::NothingToSmoke),
            Order::Dig => require(!self.region.ground(self.at).has_pit, Refusal::HasAPit),
            Order::Stay => require(self.has_cause_to_stay(), Refusal::NoCauseToStay),
            Order::Drive => self.check_drive(),
            Order::Cache => {
                let is_open = self.cache_at(self.at).is_some_and(|cache| !cache.is_covered);
                require(is_open, Refusal::NothingToCache)
            }
            &Order::Haul(from) => self.check_haul(from),
            &Order::Settle(at) => {
                let place = if is_home { self.region.caves } else { self.at };
                require(at == place && at != self.region.home(), Refusal::NowhereToSettle)
            }
            &Order::Make(work) => self.check_work(work),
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
            (Order::Drive, Phase::Trail(trail)) => self.drive(trail, umpire),
            (Order::CloseIn | Order::Drive | Order::LetGo, _) => {}
            (Order::Cache, _) => self.cover(umpire),
            (&Order::Haul(from), _) => self.send_haulers(from, umpire),
            (&Order::Settle(at), _) => self.settle(at, umpire),
            (&Order::Make(work), _) => self.begin_work(work, umpire),
            (Order::Dig, _) => self.dig(umpire),
            (Order::Stay, _) => self.stay(umpire),
        }
    }

    fn check_drive(&self) -> Result<(), Refusal> {
        require(matches!(self.phase, Phase::Trail(it) if !it.is_monster), Refusal::NotPrey)?;
        require(!self.region.ground(self.at).is_burnt, Refusal::Burnt)?;
        require(self.made(Work::Torches) >= WINTER.drive.torches, Refusal::NoTorches)
    }

    fn check_haul(&self, from: Cell) -> Result<(), Refusal> {
        require(Region::BOUNDS.contains(from), Refusal::OffTheMap(from))?;
        require(self.haul.is_none(), Refusal::HaulersAreOut)?;
        require(self.haulers() > 0, Refusal::NobodyAtHome)?;
        require(self.plan_haul(from).0.meat.total() > 0, Refusal::NothingToHaul(from))
    }

    fn check_work(&self, work: Work) -> Result<(), Refusal> {
        self.making.map_or(Ok(()), |(other, _)| Err(Refusal::WorkInHand(other)))?;
        require(self.made(work) < work.row().most, Refusal::HasEnough(work))?;
        let (needs, has) = (work.row().meals, self.store.total());
        require(needs <= has, Refusal::TooLittleMeat { needs, has })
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
