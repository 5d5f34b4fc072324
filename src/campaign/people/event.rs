//! What happens in a season.

use serde::{Deserialize, Serialize};

use super::{Approach, Beast, Day, Effect, Fate, Herd, Part, Percent, Time, Wait, Work};
use crate::campaign::Name;
use crate::campaign::meals::Meals;
use crate::engine::dice::Roll;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Event {
    Dawn {
        day: Day,
        roll: Roll,
        rain: bool,
    },
    Spoiled {
        meals: Meals,
        at_the_caves: bool,
    },
    WentHungry {
        meals: Meals,
        at_the_caves: bool,
    },
    /// Somebody with a name, or else one of the old or the young.
    Starved {
        hunter: Option<String>,
    },
    /// A child is born, and a youth may join the hunters.
    Thrived {
        hunter: Option<String>,
    },

    /// They take the places of others in the party, or their own again.
    Joined {
        who: Vec<String>,
    },
    SetOut {
        hunters: usize,
        leader: String,
        provisions: Meals,
    },
    Marched {
        ground: String,
        miles: u16,
    },
    /// `won` of the `meals` came from the hunt, and earn experience.
    CameHome {
        meals: Meals,
        won: Meals,
        leader: u32,
        others: u32,
    },
    Smoked {
        meals: Meals,
    },

    Watched {
        roll: Roll,
        in_six: u8,
        comes: bool,
    },
    Stalked {
        roll: Roll,
        surprises: bool,
    },
    Looked {
        who: String,
        roll: Roll,
        chance: Percent,
        spotted: Option<Herd>,
    },
    BrokeOff,
    Attacked {
        herd: Herd,
    },

    Searched {
        time: Time,
        roll: Roll,
        chance: Percent,
        found: bool,
    },
    ReadSign {
        who: String,
        roll: Roll,
        chance: Percent,
        herd: Option<Herd>,
    },
    Located {
        roll: Roll,
        wait: Wait,
    },
    LetGo,
    ClosedIn {
        throws: Vec<(String, Roll, Approach)>,
        /// What each had to throw, or under.
        #[serde(default)]
        chances: Vec<Percent>,
    },
    Spooked {
        by: Vec<String>,
        herd: Herd,
    },
    Measured {
        roll: Roll,
        cells: u16,
    },
    Sprang {
        roll: Roll,
        needs: u8,
        rounds: u8,
    },

    /// With a throw for each carcass whose weight is not known.
    Killed {
        herd: Herd,
        rolls: Vec<Roll>,
        meals: Meals,
        experience: u32,
    },
    GotAway {
        herd: Herd,
    },
    Routed {
        herd: Herd,
        dropped: Meals,
    },
    LeftBehind {
        meals: Meals,
    },
    Downed {
        who: String,
        roll: Roll,
        lives: bool,
    },
    /// Beyond help: poisoned, or left where they fell.
    Died {
        who: String,
    },
    LaidUp {
        who: Vec<String>,
    },
    Grew {
        who: Vec<String>,
        level: u8,
    },
    TookTheLead {
        who: String,
    },
    Ended(Ending),

    PartBegan(Part),
    HerdCame {
        beast: Beast,
        ground: String,
    },
    Cached {
        meals: Meals,
    },
    /// Of the meat that lies out there, in one night.
    Wasted {
        ground: String,
        eaten: Meals,
        spoiled: Meals,
    },
    SentFor {
        hands: u8,
        meals: Meals,
    },
    Hauled {
        meals: Meals,
    },
    /// The tribe moves to tents on a ground, or else to the Caves, and finds `meals` there.
    Settled {
        ground: Option<String>,
        meals: Meals,
    },
    BeganWork(Work),
    Made(Work),
    Dug {
        ground: String,
    },
    /// There is a die for each beast, unless the wind turns the fire.
    Drove {
        wind: Roll,
        roll: Option<Roll>,
        falls_on: u8,
    },
    Burnt {
        who: String,
    },
    /// From a drive.
    Escaped {
        herd: Herd,
    },
    /// With a throw and its chance for each beast that left a trail of blood.
    Trailed {
        rolls: Vec<Roll>,
        chances: Vec<Percent>,
        found: usize,
    },
    /// Of a kill, by meat-eaters that were not seen off.
    Robbed {
        meals: Meals,
    },
    /// These two are the doing of a story.
    Changed(Effect),
    Befell {
        who: Name,
        fate: Fate,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Spring,
    Famine,
    /// Too few are left to make a party.
    NoHunters,
}
