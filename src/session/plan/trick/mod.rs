//! Fieldcraft's orders for a group: which it has, who carries one out, and what would come of it.

mod answers;
mod catch;
mod orders;
mod places;
mod preview;
mod words;

pub use answers::Odds;
pub(super) use orders::{gear_use, shout, watch};
pub use preview::{Peril, TrickPreview, perils};
pub(super) use words::broken_lure;

use super::{Command, Group, Weapons};
use crate::engine::grid::Cell;
use crate::engine::model::{FigureId, GearId, Scenario, Verb};
use crate::engine::view::View;

/// One of fieldcraft's orders, before it is aimed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trick {
    Verb(Verb),
    Gear(GearId),
}

impl Trick {
    /// The tricks that a group of the viewer's has, whether or not it can use them just now. Gear
    /// comes once for each piece.
    pub fn all_of(view: View, who: Group) -> Vec<Self> {
        let mut members = who.members(view).into_iter().filter_map(|id| view.figure(id));
        let Some(first) = members.find(|it| it.side == view.side()) else { return Vec::new() };
        let verbs: &[_] = match first.squad {
            Some(_) => &[Verb::Watch, Verb::Shout],
            None if view.scenario().kind(first.kind).is_ferocious() => &[Verb::Roar, Verb::Feed],
            None => &[Verb::Roar],
        };
        let verbs = verbs.iter().copied().filter(|&verb| view.scenario().allows(verb));
        let gear = first.squad.into_iter().flat_map(|squad| view.gear(squad));
        gear.map(Self::Gear).chain(verbs.map(Self::Verb)).collect()
    }

    pub fn name(self, scenario: &Scenario) -> &str {
        match self {
            Self::Verb(verb) => verb.name(),
            Self::Gear(gear) => &scenario.gear(gear).name,
        }
    }

    /// Whether it needs a place.
    pub const fn is_aimed(self) -> bool {
        matches!(self, Self::Verb(Verb::Watch) | Self::Gear(_))
    }

    /// Whether it is a noise, for which the group picks one of its number.
    pub const fn is_made_by_one(self) -> bool {
        matches!(self, Self::Verb(Verb::Shout | Verb::Roar))
    }

    /// Its command. Gear is walked to within range if need be.
    pub const fn command(self, who: Group, at: Cell, weapons: Weapons) -> Command {
        match self {
            Self::Verb(Verb::Watch) => Command::Watch { who, towards: at, weapons },
            Self::Verb(Verb::Shout) => Command::Shout { who, from: None },
            Self::Verb(Verb::Roar) => Command::Roar { who },
            Self::Verb(Verb::Feed) => Command::Feed { who },
            Self::Gear(gear) => Command::Use { who, gear, at, walks: true },
        }
    }

    /// Whether the group could use it now, at the right place.
    pub fn is_ready(self, view: View, who: Group) -> bool {
        let may_use = |gear, id: FigureId| view.may_use(id, gear).is_ok();
        match self {
            Self::Gear(gear) => who.members(view).into_iter().any(|id| may_use(gear, id)),
            Self::Verb(_) => self.command(who, Cell::default(), Weapons::Usual).check(view).is_ok(),
        }
    }
}

impl Command {
    /// The trick that it is, and where that is aimed.
    pub const fn trick(self) -> Option<(Trick, Option<Cell>)> {
        Some(match self {
            Self::Watch { towards, .. } => (Trick::Verb(Verb::Watch), Some(towards)),
            Self::Shout { from, .. } => (Trick::Verb(Verb::Shout), from),
            Self::Roar { .. } => (Trick::Verb(Verb::Roar), None),
            Self::Feed { .. } => (Trick::Verb(Verb::Feed), None),
            Self::Use { gear, at, .. } => (Trick::Gear(gear), Some(at)),
            _ => return None,
        })
    }
}
