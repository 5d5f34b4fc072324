use serde::{Deserialize, Serialize};

use super::{AttackId, FigureId, GearId};
use crate::engine::grid::{Cell, Direction};

/// One thing that the side to play asks for. An order to a squad is a run of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    /// Moves the top left of its base to `to`.
    Move {
        who: FigureId,
        to: Cell,
    },
    /// Makes the attack `with`, or else its easiest. A mortar shells the target's cell.
    Attack {
        who: FigureId,
        target: FigureId,
        with: Option<AttackId>,
    },
    Shell {
        who: FigureId,
        at: Cell,
    },
    /// Rams a creature, driving into contact first if need be.
    Ram {
        who: FigureId,
        target: FigureId,
    },
    /// Gets into a vehicle, walking to it first if need be.
    Board {
        who: FigureId,
        vehicle: FigureId,
    },
    /// Gets out of a vehicle.
    Leave {
        who: FigureId,
    },
    Face {
        who: FigureId,
        direction: Direction,
    },
    /// Steps off the table from its edge, for good.
    Withdraw {
        who: FigureId,
    },
    /// Rearranges a figure during deployment.
    Place {
        who: FigureId,
        at: Cell,
    },
    /// Holds its fire for an enemy that comes into the quarter circle round `direction`.
    Watch {
        who: FigureId,
        direction: Direction,
    },
    Shout {
        who: FigureId,
    },
    /// Throws or lays a piece of its squad's gear.
    Use {
        who: FigureId,
        gear: GearId,
        at: Cell,
    },
    Roar {
        who: FigureId,
    },
    /// Eats from meat or a carcass in contact, and heals.
    Feed {
        who: FigureId,
    },
    /// Every creature that has done nothing yet acts on instinct. The phase goes on.
    Instinct,
    /// Ends the phase, and plays on through morale to the next one that takes orders.
    End,
    Concede,
}

impl Order {
    /// The enemy that the order is aimed at.
    pub const fn target(self) -> Option<FigureId> {
        match self {
            Self::Attack { target, .. } | Self::Ram { target, .. } => Some(target),
            _ => None,
        }
    }

    /// The figure that is given the order.
    pub const fn who(self) -> Option<FigureId> {
        match self {
            Self::Move { who, .. }
            | Self::Attack { who, .. }
            | Self::Shell { who, .. }
            | Self::Ram { who, .. }
            | Self::Board { who, .. }
            | Self::Leave { who }
            | Self::Face { who, .. }
            | Self::Withdraw { who }
            | Self::Place { who, .. }
            | Self::Watch { who, .. }
            | Self::Shout { who }
            | Self::Use { who, .. }
            | Self::Roar { who }
            | Self::Feed { who } => Some(who),
            Self::Instinct | Self::End | Self::Concede => None,
        }
    }
}
