//! Events as their author writes them. `docs/events.md` describes every form.

use serde::{Deserialize, Serialize};

use super::{Entry, ObjectiveSpec, ScenarioFile, SideSpec, SquadSpec, form, is_default};
use crate::engine::grid::Cell;
use crate::engine::model::Turn;

form! {
    #[serde(rename = "Event")]
    EventSpec {
        when: WhenSpec,
        ;
        /// With `Turn`: it fires again each time that this many turns have passed.
        every: Option<u16>,
        /// It fires each time that its `when` happens.
        repeat: bool,
        /// It repeats, but fires no more often than this.
        times: Option<u16>,
        #[serde(rename = "if")]
        conditions: Vec<ConditionSpec>,
        /// The only side that hears what is said.
        to: Option<String>,
        ;
        then: Vec<ThenSpec>,
    }
}

/// Each name in `who` is that of a figure, an entry, a squad, a side or a kind. A `side` that is
/// left out is the first.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Trigger", deny_unknown_fields)]
pub enum WhenSpec {
    Turn(Turn),
    Enters {
        who: Vec<String>,
        zone: String,
        /// How many must be in it. One by default.
        #[serde(default, skip_serializing_if = "is_default")]
        count: Option<u16>,
    },
    Dies {
        who: Vec<String>,
        /// All of `who` by default, or one if the event repeats.
        #[serde(default, skip_serializing_if = "is_default")]
        count: Option<u16>,
    },
    Hurt {
        who: Vec<String>,
        /// The share of its hit points that is left.
        percent: u8,
    },
    Sees {
        who: Vec<String>,
        #[serde(default, skip_serializing_if = "is_default")]
        side: Option<String>,
    },
    Wakes {
        who: Vec<String>,
    },
    Flag(String),
    After {
        flag: String,
        turns: u16,
    },
    Achieves {
        #[serde(default, skip_serializing_if = "is_default")]
        side: Option<String>,
        objective: ObjectiveSpec,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Condition", deny_unknown_fields)]
pub enum ConditionSpec {
    Flag(String),
    NoFlag(String),
    Alive { who: Vec<String> },
    Dead { who: Vec<String> },
    Inside { who: Vec<String>, zone: String },
    Outside { who: Vec<String>, zone: String },
    FromTurn(Turn),
    UntilTurn(Turn),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "Action", deny_unknown_fields)]
pub enum ThenSpec {
    Say(String),
    Says {
        /// A figure, a squad, or anyone off the table.
        who: String,
        text: String,
    },
    SetGround {
        zone: String,
        /// Only the cells with this symbol change.
        #[serde(default, skip_serializing_if = "is_default")]
        from: Option<char>,
        to: char,
    },
    StartFire {
        zone: String,
    },
    Spawn {
        side: String,
        #[serde(default, skip_serializing_if = "is_default")]
        squads: Vec<SquadSpec>,
        #[serde(default, skip_serializing_if = "is_default")]
        creatures: Vec<Entry>,
    },
    Wake {
        who: Vec<String>,
    },
    SetGoal {
        who: Vec<String>,
        zone: String,
        #[serde(default, skip_serializing_if = "is_default")]
        hurry: bool,
    },
    GiveGear {
        squad: String,
        kind: String,
        #[serde(default, skip_serializing_if = "is_default")]
        count: Option<u8>,
    },
    AddObjective {
        #[serde(default, skip_serializing_if = "is_default")]
        side: Option<String>,
        objective: ObjectiveSpec,
    },
    DropObjective {
        #[serde(default, skip_serializing_if = "is_default")]
        side: Option<String>,
        /// All that the side has, by default.
        #[serde(default, skip_serializing_if = "is_default")]
        objective: Option<ObjectiveSpec>,
    },
    SetFlag(String),
    ClearFlag(String),
    Find(String),
    Win(String),
    Defeat(String),
}

impl Default for WhenSpec {
    fn default() -> Self {
        Self::Turn(Turn(1))
    }
}

impl ScenarioFile {
    /// What each `Spawn` brings on, as if it were a side.
    pub fn spawns(&self) -> impl Iterator<Item = SideSpec> {
        self.events.iter().flat_map(|event| &event.then).filter_map(|action| {
            let ThenSpec::Spawn { side, squads, creatures } = action else { return None };
            Some(SideSpec {
                squads: squads.clone(),
                creatures: creatures.clone(),
                ..SideSpec::new(side)
            })
        })
    }

    /// Each `at` in a `Spawn`.
    pub(crate) fn spawn_places(&mut self) -> impl Iterator<Item = &mut Cell> {
        let mut places = Vec::new();
        for action in self.events.iter_mut().flat_map(|event| &mut event.then) {
            let ThenSpec::Spawn { squads, creatures, .. } = action else { continue };
            for SquadSpec { at, units, .. } in squads {
                places.extend(units.iter_mut().map(|unit| &mut unit.at).chain([at]));
            }
            places.extend(creatures.iter_mut().map(|entry| &mut entry.at));
        }
        places.into_iter().flatten()
    }
}

impl EventSpec {
    pub fn new(when: WhenSpec, then: Vec<ThenSpec>) -> Self {
        Self { when, then, ..Self::default() }
    }

    pub fn repeats(&self) -> bool {
        self.repeat || self.every.is_some() || self.times > Some(1)
    }

    /// The most times that it can fire in a battle of this many turns, if anything limits that.
    pub fn most_times(&self, turns: Turn) -> Option<u16> {
        let by_time = match self.when {
            _ if !self.repeats() => Some(1),
            WhenSpec::Turn(first) => {
                Some(1 + turns.0.saturating_sub(first.0) / self.every.unwrap_or(1).max(1))
            }
            _ => None,
        };
        by_time.into_iter().chain(self.times).min().map(|times| times.max(1))
    }
}
