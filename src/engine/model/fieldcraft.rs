//! What a scenario adds to the printed rules when it turns fieldcraft on.

use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};

use super::{Action, GearId, Scenario, SquadId, same_name};
use crate::engine::dice::Pool;
use crate::engine::grid::{Cell, Direction, Inches};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fieldcraft {
    /// The way that it blows.
    pub wind: Option<Direction>,
    pub verbs: EnumSet<Verb>,
    pub gear: Vec<Gear>,
    /// One entry for each piece that a squad starts with.
    pub kit: Vec<(SquadId, GearId)>,
    /// The meat that lies out at the start, and the turns of feeding in each.
    pub meat: Vec<(Cell, u8)>,
    /// The ground that is alight at the start.
    pub fires: Vec<Cell>,
    /// The first side's traps that lie out at the start.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub traps: Vec<(Cell, GearId)>,
}

impl Fieldcraft {
    /// The pieces of gear that one squad can have.
    pub const MOST_CARRIED: usize = 9;
}

/// An order of fieldcraft that needs no gear.
#[derive(Debug, EnumSetType, Serialize, Deserialize)]
#[enumset(serialize_repr = "list")]
pub enum Verb {
    Watch,
    Shout,
    Roar,
    Feed,
}

impl Verb {
    pub const fn is_for_creatures(self) -> bool {
        matches!(self, Self::Roar | Self::Feed)
    }

    pub const fn name(self) -> &'static str {
        ["watch", "shout", "roar", "feed"][self as usize]
    }
}

/// A kind of gear.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Gear {
    pub name: String,
    pub description: String,
    /// How far it is thrown. Gear with a range of 1" is laid.
    pub range: Inches,
    pub effects: Vec<Effect>,
}

/// What a piece of gear does where it lands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Effect {
    /// Draws meat-eaters, and feeds them for this many turns.
    Meat { turns: u8 },
    /// Counts as fire, lights the dark, and sets its block alight.
    Flame { turns: u8, light: Inches },
    /// Stops the first enemy that enters its block, and holds it for a turn.
    Snare { damage: Pool },
    /// Goes off on its block after the next creatures' phase.
    Blast { damage: Pool, noise: Inches },
}

impl Gear {
    pub const MOST_EFFECTS: usize = 4;
    pub const FARTHEST: Inches = Inches(40);

    /// Whether it goes beyond arm's reach, or is only laid.
    pub fn is_thrown(&self) -> bool {
        self.range > Inches::CONTACT
    }

    /// Whether it is only a trap, which the enemy does not see being laid.
    pub fn is_secret(&self) -> bool {
        self.effects.iter().all(|effect| matches!(effect, Effect::Snare { .. }))
    }
}

impl Scenario {
    #[inline]
    pub const fn has_fieldcraft(&self) -> bool {
        self.fieldcraft.is_some()
    }

    pub fn allows(&self, verb: Verb) -> bool {
        self.fieldcraft.as_ref().is_some_and(|it| it.verbs.contains(verb))
    }

    pub fn wind(&self) -> Option<Direction> {
        self.fieldcraft.as_ref()?.wind
    }

    /// Every kind of gear, in the order of their ids.
    pub fn gear_kinds(&self) -> &[Gear] {
        self.fieldcraft.as_ref().map_or(&[], |it| &it.gear)
    }

    pub fn gear(&self, id: GearId) -> &Gear {
        &self.gear_kinds()[id.index()]
    }

    pub fn gear_named(&self, name: &str) -> Option<GearId> {
        GearId::first(self.gear_kinds().len()).find(|&id| same_name(&self.gear(id).name, name))
    }

    /// Takes away `fieldcraft`, or one of its orders or kinds of gear. Any other name does nothing.
    pub fn take_away(&mut self, name: &str) {
        let gear = self.gear_named(name);
        let verb = EnumSet::<Verb>::all().iter().find(|verb| same_name(verb.name(), name));
        let is_all = same_name("fieldcraft", name);
        self.fieldcraft.take_if(|_| is_all);
        if let Some(fieldcraft) = &mut self.fieldcraft {
            fieldcraft.verbs -= EnumSet::from_iter(verb);
            fieldcraft.kit.retain(|&(_, carried)| Some(carried) != gear);
        }
        for trigger in self.script.iter_mut().flat_map(|script| &mut script.triggers) {
            trigger.then.retain(|action| match *action {
                Action::GiveGear { gear: given, .. } => !is_all && Some(given) != gear,
                Action::StartFire(_) => !is_all,
                _ => true,
            });
        }
    }
}
