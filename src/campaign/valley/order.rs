//! What the player asks for, why it may be refused, and what comes of it.

use serde::{Deserialize, Serialize};

use super::{Ability, Death, Goods, Phase, Ride, SQUADS, Valley, Weapon};
use crate::campaign::{AnyEvent, Name, Prose, Umpire, require};
use crate::engine::dice::Roll;
use crate::engine::model::{Hp, Rep};

/// Soldiers, vehicles, squads, places and options go by their places in their lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    /// Goes on from the account of what has just happened.
    Continue,
    March(usize),
    Scout(usize),
    Rest,
    Buy(Goods),
    Treat(usize),
    Transfer {
        who: usize,
        squad: usize,
    },
    Promote(usize),
    Arm {
        who: usize,
        weapon: Weapon,
    },
    /// Whether this soldier goes to the battle at hand.
    Send {
        who: usize,
        goes: bool,
    },
    Drive {
        vehicle: usize,
        goes: bool,
    },
    GoIn,
    Choose(usize),
    Learn(Ability),
    /// With this one of the script's companies.
    SetOut(usize),
    Search(Search),
    CallForRelief,
    GiveUp,
}

/// When to go back for those who lie on a lost field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Search {
    ByDay,
    ByNight,
    Never,
}

impl Search {
    pub(super) const ALL: [Self; 3] = [Self::ByDay, Self::ByNight, Self::Never];
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("That cannot be done now.")]
    NotNow,
    #[error("There is no such choice.")]
    NoSuchThing,
    #[error("No path leads there from here.")]
    NoPath,
    #[error("That takes {price} supply, and you have {supply}.")]
    TooDear { price: u32, supply: u32 },
    #[error("There is not that much time to spare.")]
    NoTime,
    #[error("That takes {0}, which you do not have.")]
    Needs(Name),
    #[error("A scout has been out from this camp already.")]
    AlreadyScouted,
    #[error("Everyone is fit, and there are no recruits to drill.")]
    NoNeedToRest,
    #[error("The expedition cannot feed more than {}.", Valley::MOST_SOLDIERS)]
    RosterFull,
    #[error("There are crews for only {} vehicles.", Valley::MOST_VEHICLES)]
    TooManyVehicles,
    #[error("{0} is dead.")]
    Dead(Name),
    #[error("{0} is not fit to go.")]
    Unfit(Name),
    #[error("{0} is not wounded.")]
    NotWounded(Name),
    #[error("{} is full: a squad has at most {}.", SQUADS[*.0], Valley::LARGEST_SQUAD)]
    SquadFull(usize),
    #[error("There is no {} to spare. Buy one, or give whoever has it a rifle.", .0.name())]
    NoneSpare(Weapon),
    #[error("That is so already.")]
    NoChange,
    #[error("Only {0} can go. Leave somebody behind first.")]
    NoRoom(usize),
    #[error("No vehicle can get in there.")]
    OnFoot,
    #[error("At least one soldier has to go.")]
    NobodyGoes,
    #[error("Nobody is fit to go.")]
    NobodyFit,
    #[error("The expedition cannot carry more than {} pieces of gear.", Valley::MOST_GEAR)]
    TooMuchGear,
    #[error("Relief comes only once, and only when half of the expedition is gone.")]
    NoRelief,
}

impl Valley {
    pub fn check(&self, order: &Order) -> Result<(), Refusal> {
        match (&self.phase, *order) {
            (Phase::Tale { .. }, Order::Continue) | (Phase::Camp, Order::GiveUp) => Ok(()),
            (Phase::Tale { .. }, Order::SetOut(company)) => {
                require(company < self.companies_on_offer().len(), Refusal::NoSuchThing)
            }
            (Phase::Rescue(_), Order::Search(search)) => self.check_search(search),
            (Phase::Camp, Order::CallForRelief) => self.check_relief(),
            (&Phase::Honours(who), Order::Learn(ability)) => {
                require(self.abilities_open_to(who).contains(&ability), Refusal::NoSuchThing)
            }
            (Phase::Dilemma, Order::Choose(option)) => self.check_choose(option),
            (Phase::Camp, Order::March(to)) => {
                require(self.script().exits(self.here()).any(|it| it == to), Refusal::NoPath)
            }
            (Phase::Camp, Order::Scout(who)) => self.check_scout(who),
            (Phase::Camp, Order::Rest) => self.check_rest(),
            (Phase::Camp, Order::Buy(goods)) => {
                require(self.on_sale().any(|it| it == goods), Refusal::NoSuchThing)?;
                self.check_room_for(goods).and(self.check_pay(self.price(goods)))
            }
            (Phase::Camp, Order::Treat(who)) => self.check_treat(who),
            (Phase::Camp | Phase::Muster, Order::Transfer { who, squad }) => {
                self.check_transfer(who, squad)
            }
            (Phase::Camp | Phase::Muster, Order::Promote(who)) => {
                require(!self.soldier(who)?.leads, Refusal::NoChange)
            }
            (Phase::Camp | Phase::Muster, Order::Arm { who, weapon }) => {
                self.check_arm(who, weapon)
            }
            (Phase::Muster, Order::Send { who, goes }) => self.check_send(who, goes),
            (Phase::Muster, Order::Drive { vehicle, goes }) => self.check_drive(vehicle, goes),
            (Phase::Muster, Order::GoIn) => require(self.going() > 0, Refusal::NobodyGoes),
            _ => Err(Refusal::NotNow),
        }
    }

    pub fn apply(&mut self, order: &Order, umpire: &mut Umpire) {
        match *order {
            Order::Continue => self.move_on(umpire),
            Order::SetOut(company) => {
                self.enlist_first_force(company);
                umpire.note(Event::Chose(self.script().companies[company].name.clone()));
                self.move_on(umpire);
            }
            Order::Search(search) => self.search(search, umpire),
            Order::CallForRelief => self.call_for_relief(umpire),
            Order::GiveUp => self.end(false, umpire),
            Order::Learn(ability) => self.learn(ability, umpire),
            Order::Choose(option) => self.choose(option, umpire),
            Order::March(to) => self.march(to, umpire),
            Order::Scout(who) => self.scout(who, umpire),
            Order::Rest => self.rest(umpire),
            Order::Buy(goods) => self.buy(goods, umpire),
            Order::Treat(who) => self.treat(who, umpire),
            Order::Transfer { who, squad } => self.transfer(who, squad, umpire),
            Order::Promote(who) => self.promote(who, umpire),
            Order::Arm { who, weapon } => self.arm(who, weapon),
            Order::Send { who, goes } => self.soldiers[who].goes = goes,
            Order::Drive { vehicle, goes } => self.vehicles[vehicle].goes = goes,
            Order::GoIn => self.go_in(umpire),
        }
    }
}

/// What happens to an expedition. Soldiers are given by their titles.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Event {
    Arrived {
        day: u16,
        place: Name,
    },
    Rested {
        day: u16,
    },
    /// A passage of the author's.
    Told(Prose),
    Chose(Name),
    Tested {
        who: Name,
        roll: Roll,
        rep: Rep,
        needs: u8,
    },
    Scouted {
        who: Name,
        roll: Roll,
        rep: Rep,
    },
    /// Every change of supply is one of these.
    Supply {
        change: i32,
        why: Account,
    },
    Days(i8),
    Joined {
        who: Name,
        rep: Rep,
    },
    Issued {
        weapon: Weapon,
        to: Option<Name>,
    },
    Delivered {
        name: Name,
        ride: Ride,
    },
    /// A soldier or a vehicle was to be had, but the expedition was full.
    NoRoomFor(Goods),
    Found(Name),
    Lost(Name),
    Surprise,
    Charted,
    Drilled(u8),
    Hurt(Name),
    Recovered(Vec<Name>),
    /// Too few were fit, so the rest got up.
    AllHands,
    Fought {
        result: Verdict,
        turns: u16,
        killed: u16,
    },
    /// The throw of a soldier who was down.
    Tended {
        who: Name,
        roll: Roll,
        rep: Rep,
    },
    Died {
        who: Name,
        death: Death,
        left: Prose,
    },
    Mourned {
        who: Name,
        friend: Name,
    },
    TookOver {
        who: Name,
        squad: usize,
    },
    Seasoned {
        who: Name,
        rep: Rep,
    },
    Learnt {
        who: Name,
        ability: Ability,
    },
    Spent {
        who: Name,
    },
    Dropped(Weapon),
    Wrecked {
        name: Name,
        ride: Ride,
    },
    GotAway {
        name: Name,
        kind: Name,
        hp: Hp,
        is_new: bool,
    },
    Avenged {
        name: Name,
        by: Option<Name>,
    },
    Ended {
        name: Name,
        won: bool,
    },
    /// The day's business is over, and there is time for a story.
    Camped,
    Stocked(Goods),
    Used(Goods),
    /// The field was given up, so nothing is paid for it.
    Forfeited,
    Missing(Vec<Name>),
    Searched {
        who: Name,
        roll: Roll,
        rep: Rep,
    },
    BroughtIn(Vec<Name>),
    Merged {
        from: usize,
        into: usize,
    },
    Borrowed(u32),
    /// It has failed too often to go on.
    Broken,
    Tired(Name),
    Practised {
        who: Name,
        gain: u8,
    },
    Maimed {
        name: Name,
        hp: Hp,
    },
    /// Those of a set piece's own squads.
    AlliesFell(Vec<Name>),
    /// They left a field that the others held.
    Ran(Vec<Name>),
    /// Whoever killed the greatest creature of a battle, and how many others.
    Mentioned {
        who: Name,
        killed: Name,
        others: u16,
    },
}

impl Event {
    /// Those of this step so far.
    pub(super) fn all_in(umpire: &Umpire) -> Vec<Self> {
        umpire.events.iter().filter_map(AnyEvent::try_as_valley_ref).cloned().collect()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Account {
    Trophies,
    Bounty(Name),
    Forage,
    Baggage,
    Fuel,
    Bought(Goods),
    Treated(Name),
    Reward,
    /// The cost or outcome of an event, or of a lost battle.
    Fortune,
    Debt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Victory,
    /// Not won, but the expedition drew off in its own time, with its wounded.
    Stalemate,
    /// The field was lost, and those who lie on it have to be fetched.
    Defeat,
}
