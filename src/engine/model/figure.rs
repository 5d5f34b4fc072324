use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};

use super::{AttackId, FieldState, FigureId, Hp, KindId, Mind, Rep, SideId, SquadId, Stance};
use crate::engine::dice::Audience;
use crate::engine::grid::{Area, BaseSize, Cell, Direction, Inches};

/// One miniature: a soldier, a team, a vehicle or a creature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Figure {
    /// The scenario's figure that this is, or that it came out of.
    pub origin: FigureId,
    /// 0 for the scenario's own figure; from 1 for its surviving crew, or the pieces of a split.
    pub part: u16,
    pub kind: KindId,
    pub side: SideId,
    pub squad: Option<SquadId>,
    pub status: Status,
    /// The top left of its base. A passenger is where its vehicle is; the dead are where they fell.
    pub at: Cell,
    pub size: BaseSize,
    pub facing: Direction,
    pub dv: u8,
    pub rep: Rep,
    pub body: Option<Body>,
    pub crew: u8,
    /// What hamstringing has taken off its moves.
    pub lamed: Inches,
    pub spent: EnumSet<Spent>,
    /// One bit for each attack made this turn.
    pub attacks_made: u8,
    pub stance: Stance,
    /// It attacked in its last activation, so cover does not hide it.
    pub exposed: bool,
    pub poisoned: bool,
    /// If gone, it reached its side's zone. If waiting, it is only imagined to be somewhere unseen.
    pub arrived: bool,
    /// The activations of feeding left on its carcass.
    pub meat: u8,
    pub felled_by: Option<FigureId>,
    /// The sides that see it now, or that have learnt its fate.
    pub seen_by: Audience,
    pub mind: Mind,
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub field: FieldState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Status {
    /// A reinforcement that has yet to come on, or a figure that an event has yet to spawn.
    Waiting,
    Active,
    Aboard(FigureId),
    Dead,
    /// It has left the table.
    Gone,
}

/// The state of a figure that has hit points.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Body {
    pub hp: Hp,
    pub full_hp: Hp,
    pub point_blank_hits: u8,
    /// How far below nothing the blow that knocked out a hardy figure took it.
    pub deficit: Hp,
}

impl Body {
    pub const fn unhurt(hp: Hp) -> Self {
        Self { hp, full_hp: hp, point_blank_hits: 0, deficit: Hp(0) }
    }
}

/// What a figure has used up this turn.
#[derive(Debug, EnumSetType, Serialize, Deserialize)]
#[enumset(serialize_repr = "list")]
pub enum Spent {
    Moved,
    /// It attacked, or a passenger fired from it.
    Attacked,
    /// A vehicle that loaded or unloaded.
    Stopped,
    /// A soldier who got in or out.
    Climbed,
    /// A creature that has acted on instinct.
    Activated,
}

impl Figure {
    #[inline]
    pub const fn base(&self) -> Area {
        Area::base(self.at, self.size)
    }

    #[inline]
    pub const fn base_at(&self, at: Cell) -> Area {
        Area::base(at, self.size)
    }

    /// Whether it stands on the table.
    #[inline]
    pub const fn is_active(&self) -> bool {
        matches!(self.status, Status::Active)
    }

    /// On the table, or riding on it.
    pub const fn is_in_play(&self) -> bool {
        matches!(self.status, Status::Active | Status::Aboard(_))
    }

    /// Whether it waits for an event to spawn it. Not even its own side knows of it.
    pub const fn is_in_reserve(&self) -> bool {
        matches!(self.status, Status::Waiting) && self.seen_by.is_empty() && !self.arrived
    }

    /// Dead, or gone without having got where it was going.
    pub const fn is_lost(&self) -> bool {
        matches!(self.status, Status::Dead) || matches!(self.status, Status::Gone) && !self.arrived
    }

    pub const fn carrier(&self) -> Option<FigureId> {
        if let Status::Aboard(vehicle) = self.status { Some(vehicle) } else { None }
    }

    pub fn hp(&self) -> Option<Hp> {
        self.body.map(|body| body.hp)
    }

    #[inline]
    pub fn has(&self, spent: Spent) -> bool {
        self.spent.contains(spent)
    }

    pub const fn has_made(&self, attack: AttackId) -> bool {
        self.attacks_made >> (attack.0 % 8) & 1 == 1
    }

    #[inline]
    pub fn is_seen_by(&self, side: SideId) -> bool {
        self.seen_by.meets(side.into())
    }
}
