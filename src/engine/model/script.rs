//! A scenario's events, and how far they have got.
//!
//! The manual calls them events. Here each is a [`Trigger`], since an `Event` is a line of the log.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{
    Battle, Destination, Ending, FigureId, FindId, FlagId, GearId, ObjectiveId, Scenario, SideId,
    SpeechId, SquadId, Stages, TriggerId, Turn, Zone,
};
use crate::engine::dice::Audience;
use crate::engine::grid::{Area, Terrain};

/// What a scenario with events or compound objectives adds to the rules.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Script {
    pub triggers: Vec<Trigger>,
    pub speeches: Vec<Speech>,
    /// The names of what can be found for a campaign.
    pub finds: Vec<String>,
}

/// One of a scenario's events. Every list of figures in it is in order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trigger {
    pub when: When,
    /// All must hold at that moment.
    pub conditions: Vec<Condition>,
    pub then: Vec<Action>,
    /// The most times that it fires.
    pub times: u16,
}

/// What sets a trigger off. With a `count`, that many do, and so does each one after.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum When {
    /// This turn begins, or one that is a multiple of `every` later.
    Turn {
        first: Turn,
        every: u16,
    },
    Enters {
        figures: Vec<FigureId>,
        zone: Zone,
        count: u16,
    },
    Dies {
        figures: Vec<FigureId>,
        count: u16,
    },
    /// One of them is down to this share of its hit points.
    Hurt {
        figures: Vec<FigureId>,
        percent: u8,
    },
    Sees {
        figures: Vec<FigureId>,
        side: SideId,
    },
    Wakes {
        figures: Vec<FigureId>,
    },
    /// The flag is set, or has been for this many turns.
    Flag {
        flag: FlagId,
        turns: u16,
    },
    /// The objectives at these places in the side's list are all done.
    Achieves {
        side: SideId,
        places: Vec<ObjectiveId>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Condition {
    Flag(FlagId),
    NoFlag(FlagId),
    /// At least one of them is.
    Alive(Vec<FigureId>),
    /// All of them are.
    Dead(Vec<FigureId>),
    /// At least one of them is.
    Inside(Vec<FigureId>, Area),
    /// All of them are.
    Outside(Vec<FigureId>, Area),
    FromTurn(Turn),
    UntilTurn(Turn),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Action {
    Say(SpeechId),
    /// With `from`, only the cells of that ground change.
    SetGround {
        area: Area,
        from: Option<Terrain>,
        to: Terrain,
    },
    StartFire(Area),
    /// Brings on the first `count` of these that are still in reserve.
    Spawn {
        figures: Vec<FigureId>,
        count: u16,
    },
    Wake(Vec<FigureId>),
    SetGoal(Vec<FigureId>, Destination),
    GiveGear {
        squad: SquadId,
        gear: GearId,
        count: u8,
    },
    /// The objectives at these places in the side's list.
    AddObjectives(SideId, Vec<ObjectiveId>),
    DropObjectives(SideId, Vec<ObjectiveId>),
    SetFlag(FlagId),
    ClearFlag(FlagId),
    Find(FindId),
    Win(SideId),
    Defeat(SideId),
}

/// Words that a trigger has someone say.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Speech {
    /// The name that the author gave. A narrator has none.
    pub speaker: Option<String>,
    /// The figures that answer to that name, of whom the first that lives speaks.
    pub figures: Vec<FigureId>,
    pub text: String,
    pub audience: Audience,
}

/// All that a script changes, apart from the figures and the land.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ScriptState {
    /// One for each trigger. A battle that a side imagines has none, and knows only the told endings.
    pub triggers: Vec<TriggerState>,
    /// Each flag that is set, and the turn in which it last was.
    pub flags: BTreeMap<FlagId, Turn>,
    /// For a scenario's figure and its pieces, the goal that replaces the scenario's.
    pub goals: BTreeMap<FigureId, Destination>,
    pub stages: Stages,
    pub finds: BTreeSet<FindId>,
    /// Each side that a trigger has declared the winner, or defeated.
    pub endings: Vec<(SideId, Ending)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TriggerState {
    /// What its `When` counted when it was last looked at. It is set off as that rises.
    pub tally: u16,
    pub fired: u16,
}

impl Action {
    pub const fn is_an_ending(&self) -> bool {
        matches!(self, Self::Win(_) | Self::Defeat(_))
    }
}

impl Trigger {
    /// Whether it is shown among the goals or the ways to lose. Every other trigger is secret.
    pub fn is_a_told_ending(&self) -> bool {
        matches!(self.when, When::Dies { .. } | When::Enters { .. })
            && self.times > 0
            && self.conditions.is_empty()
            && self.then.iter().any(Action::is_an_ending)
    }
}

impl Script {
    pub const MOST_TRIGGERS: usize = 200;
    pub const MOST_ACTIONS: usize = 32;
    pub const MOST_CONDITIONS: usize = 8;
    /// Triggers that are still setting each other off after this many rounds are stopped.
    pub const MOST_ROUNDS: usize = 20;

    pub fn trigger(&self, id: TriggerId) -> &Trigger {
        &self.triggers[id.index()]
    }

    pub fn speech(&self, id: SpeechId) -> &Speech {
        &self.speeches[id.index()]
    }

    pub fn actions(&self) -> impl Iterator<Item = &Action> + Clone {
        self.triggers.iter().flat_map(|trigger| &trigger.then)
    }

    /// The fewest deaths among these figures at which an event ends the battle.
    pub fn fatal_deaths(&self, among: &[FigureId]) -> u16 {
        let endings = self.triggers.iter().filter(|it| it.is_a_told_ending());
        let counts = endings.filter_map(|it| match &it.when {
            When::Dies { figures, count } if figures == among => Some(*count),
            _ => None,
        });
        counts.min().unwrap_or(1)
    }

    /// Blanks all but the words that the side may come to hear, and what it takes to word an ending.
    pub(crate) fn hide_from(&mut self, side: SideId) {
        for trigger in &mut self.triggers {
            trigger.times = trigger.is_a_told_ending().into();
            trigger.conditions.clear();
            trigger.then.retain(Action::is_an_ending);
            if trigger.then.is_empty() {
                trigger.when = When::Turn { first: Turn(1), every: 1 };
            }
        }
        let unheard = self.speeches.iter_mut().filter(|it| !it.audience.meets(side.into()));
        unheard.for_each(|speech| *speech = Speech::default());
    }
}

impl Scenario {
    /// Its script, which is empty if it has none.
    pub fn script(&self) -> &Script {
        static NONE: Script =
            Script { triggers: Vec::new(), speeches: Vec::new(), finds: Vec::new() };
        self.script.as_ref().unwrap_or(&NONE)
    }
}

impl Battle {
    /// Where a creature is sent in place of its habit.
    pub fn goal(&self, id: FigureId) -> Option<&Destination> {
        let origin = self[id].origin;
        self.state.script.goals.get(&origin).or(self.scenario.muster(origin).goal.as_ref())
    }

    /// The names of what has been found for a campaign.
    pub fn finds(&self) -> impl Iterator<Item = &str> {
        self.state.script.finds.iter().map(|id| &*self.scenario.script().finds[id.index()])
    }
}
