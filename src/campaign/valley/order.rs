//! What the player asks for, why it may be refused, and what comes of it.

use serde::{Deserialize, Serialize};

use super::script::{Name, Prose};
use super::{Ability, Death, Goods, Ride, Weapon};
use crate::engine::dice::Roll;
use crate::engine::model::{Hp, Rep};

/// Soldiers, vehicles, squads, places and options go by their places in their lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    /// Turns the page of a tale.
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
}

#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    NotNow,
    NoSuchThing,
    NoPath,
    TooDear { price: u32, supply: u32 },
    NoTime,
    Needs(Name),
    AlreadyScouted,
    NoNeedToRest,
    RosterFull,
    TooManyVehicles,
    Dead(Name),
    Unfit(Name),
    NotWounded(Name),
    SquadFull(usize),
    NoneSpare(Weapon),
    NoChange,
    NoRoom(usize),
    OnFoot,
    NobodyGoes,
}

/// Soldiers are given by their titles.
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Victory,
    /// Not won, but the expedition drew off in its own time, with its wounded.
    Stalemate,
    /// The field was lost, and all who lay on it.
    Defeat,
}
