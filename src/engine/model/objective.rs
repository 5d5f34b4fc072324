use serde::{Deserialize, Serialize};

use super::{FigureId, ObjectiveId, SideId, TriggerId};
use crate::engine::grid::Area;

/// What a scenario asks of a side. A side with none wins by beating the others.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Objective {
    /// Wins when all are dead, with all their pieces, and fails if one gets away.
    Destroy(Vec<FigureId>),
    /// Fails if one is lost. With nothing else to achieve, wins at the turn limit.
    Protect(Vec<FigureId>),
    /// Wins by being unbeaten at the turn limit.
    HoldOut,
    /// Wins by having the zone to itself at the end of this many turns running.
    Hold { zone: Zone, turns: u16 },
    /// Wins once `count` of `figures`, or of any if that is empty, have reached the zone.
    /// Each leaves the table as it gets there. If they `stay`, they must be there together.
    Reach {
        zone: Zone,
        figures: Vec<FigureId>,
        count: u16,
        #[serde(default, skip_serializing_if = "super::is_default")]
        stay: bool,
    },
    /// Wins on scoring `points` in creatures killed; without a figure, by having most at the end.
    Trophies { points: Option<u32> },
}

impl Objective {
    /// Whether it is won by doing something, and not by lasting.
    pub const fn is_a_task(&self) -> bool {
        !matches!(self, Self::Protect(_) | Self::HoldOut | Self::Trophies { points: None })
    }

    /// The zone that is to be reached or held.
    pub const fn zone(&self) -> Option<&Zone> {
        if let Self::Hold { zone, .. } | Self::Reach { zone, .. } = self {
            Some(zone)
        } else {
            None
        }
    }
}

/// A named part of the table. An edge is a zone one cell deep.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Zone {
    /// Its name, as it follows "reach" or "hold": `the village`, `the east edge`.
    pub name: String,
    pub area: Area,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Outcome {
    /// The side that won. A draw has none.
    pub winner: Option<SideId>,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// The winner achieved the objective at this place in its list.
    Achieved(ObjectiveId),
    /// This side could no longer achieve the objective at that place in its list.
    Failed(SideId, ObjectiveId),
    /// This side lost too many figures.
    Beaten(SideId),
    Conceded(SideId),
    /// The hunt ended, and trophies were counted.
    Trophies,
    TurnLimit,
    /// This event declared the winner.
    Won(TriggerId),
    /// That event put this side out.
    Defeated(SideId, TriggerId),
}
