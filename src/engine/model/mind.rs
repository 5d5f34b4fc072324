use serde::{Deserialize, Serialize};

use super::{FigureId, SquadId, Turn};
use crate::engine::grid::Cell;

/// What a creature on instinct carries from one activation to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mind {
    pub intent: Intent,
    pub has_sighted: bool,
    /// It has seen a humanoid within 24".
    pub has_sighted_near: bool,
    /// It killed what it was fighting in its last activation.
    pub has_killed: bool,
    /// For hunted prey that has turned to fight: the activations left, this one included.
    pub fights_for: u8,
    /// It has been to the goal that the scenario gave it.
    #[serde(rename = "errand_done")]
    pub goal_done: bool,
    /// What it was stalking or going to eat, so that it does not dither between two.
    pub quarry: Option<FigureId>,
    /// A carcass that it was driven from.
    pub shuns: Option<FigureId>,
    /// For a civilian: the squad that it keeps up with.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub follows: Option<SquadId>,
    /// The turn in which an event brought it on or woke it, and in which it makes no attack.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub roused: Option<Turn>,
}

/// A reaction that outlasts the activation in which it began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Intent {
    #[default]
    Habit,
    /// `in_earnest` once a bluffer has thrown to go through with it.
    Charge {
        target: FigureId,
        in_earnest: bool,
    },
    /// Poor sight: it turned about, and will charge whatever it finds to its front.
    TurnedAbout,
    /// Away from a threat that stood at `from`, until it leaves the table.
    Leave {
        from: Cell,
        exit: Option<Cell>,
        fast: bool,
    },
    Feed {
        activations: u8,
    },
    /// To the meat that lies here, until it is gone.
    Eat {
        at: Cell,
    },
    /// In a straight line, along this vector.
    Stampede {
        heading: Cell,
    },
}

/// What a creature did in its last activation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stance {
    /// Following its habit.
    #[default]
    Calm,
    Charging,
    Hiding,
    Approaching,
    Scavenging,
    Halted,
    Feeding,
    /// From a fire or a noise, for one move.
    BackingOff,
    Retreating,
    Fleeing,
    /// It has yet to do anything, and will not until it is woken.
    Asleep,
}

impl Intent {
    pub const fn charge(target: FigureId) -> Self {
        Self::Charge { target, in_earnest: false }
    }
}
