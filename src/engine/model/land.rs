//! What fieldcraft changes as a battle goes on: things on the ground, fire and noise.

use std::collections::BTreeMap;

use enumset::EnumSet;
use serde::{Deserialize, Serialize};

use super::{Effect, FigureId, GearId, Scenario, SideId, SquadId, Test, Turn};
use crate::engine::dice::Audience;
use crate::engine::grid::{Area, BitGrid, Cell, Direction, Inches, Terrain};

/// All that fieldcraft keeps apart from the figures. Without fieldcraft it stays empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Land {
    /// One entry for each piece of gear that a squad still has.
    pub kit: Vec<(SquadId, GearId)>,
    pub things: Vec<Laid>,
    pub noises: Vec<Noise>,
    /// Each burning cell, and the turn in which it caught.
    pub fires: BTreeMap<Cell, Turn>,
    /// The cells that are no longer as the scenario has them.
    pub ground: BTreeMap<Cell, Terrain>,
}

/// Meat, a flame, a trap or a lit fuse, as anyone who knows of it can tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Thing {
    pub at: Cell,
    pub effect: Effect,
    /// The gear that it came from, and whose that was. A dead grazer's meat has none.
    pub gear: Option<(GearId, SideId)>,
}

/// A thing on the table, with what only the rules need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Laid {
    pub thing: Thing,
    pub by: Option<FigureId>,
    /// The creatures' phases for which a flame will still burn, or meat be eaten.
    pub turns_left: u8,
}

/// A shout, a roar or a blast, which creatures test for in their next phase.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Noise {
    pub at: Cell,
    pub range: Inches,
    /// A blast has no maker.
    pub maker: Option<FigureId>,
    pub turn: Turn,
}

/// Harm that is nobody's attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Hazard {
    Fire,
    Trap,
    Blast,
    Stampede,
}

/// The one thing that a squad does in a turn, besides moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    Firing,
    Watching,
    UsingGear,
}

/// What fieldcraft keeps about one figure. A turn of 0 means never.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FieldState {
    /// The middle of the arc that it covers.
    pub watch: Option<Direction>,
    /// The last turn in which a trap holds it.
    pub snared_until: Turn,
    /// The last turn in which it ignores meat.
    pub fed_until: Turn,
    /// The first turn in which it will heed another shout.
    pub heeds_from: Turn,
    /// The first turn in which it can roar again.
    pub roars_from: Turn,
    /// The fieldcraft tests that it has taken, or will not take, in this turn.
    pub tested: EnumSet<Test>,
    /// It has fired from watch in this turn.
    pub has_fired: bool,
    /// It is going round fire in this turn.
    pub keeps_off: bool,
    /// How far a creature has come in this turn, since it may change its mind on the way.
    pub moved: Inches,
}

/// An index of the fires, by cell.
#[derive(Debug)]
pub(crate) struct Flames {
    pub burning: BitGrid,
    pub smoke: BitGrid,
}

impl Thing {
    /// The 3x3 cells on which gear at `at` works.
    pub fn block(at: Cell) -> Area {
        Area::from(at).grown(1)
    }

    pub fn side(&self) -> Option<SideId> {
        self.gear.map(|(_, side)| side)
    }

    /// Who knows of it. Only a trap is hidden.
    pub fn audience(&self, scenario: &Scenario) -> Audience {
        match (self.effect, self.side()) {
            (Effect::Snare { .. }, Some(side)) => scenario.confidants(side),
            _ => Audience::ALL,
        }
    }
}
