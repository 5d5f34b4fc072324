use std::sync::Arc;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::{
    Fieldcraft, FigureId, HerdId, Hp, Kind, KindId, Objective, Prey, ReactionTable, Rep, SideId,
    SquadId, Turn, Zone,
};
use crate::engine::dice::Audience;
use crate::engine::grid::{Area, Cell, Direction, Inches, Map};

/// A battle as it is set out, with every name resolved and every figure placed.
///
/// It holds its own kinds and tables, so a saved copy outlives any change to the built-in ones.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub name: String,
    pub briefing: String,
    /// How many people it is meant for. They take the first sides.
    #[serde(default = "one")]
    pub players: u8,
    pub turns: Turn,
    pub fog: bool,
    pub crews_survive: bool,
    /// How far anyone sees, at night or in jungle.
    pub sight: Option<Inches>,
    /// Whether hunters pass by nearer animals to get at the enemy.
    pub hunters_prefer_army: bool,
    /// It changes how the ground looks, and no rule.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub snow: bool,
    pub prey: Option<Prey>,
    /// The name of the loadout that it was set out with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub loadout: Option<String>,
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub fieldcraft: Option<Fieldcraft>,
    pub map: Arc<Map>,
    pub kinds: Vec<Kind>,
    pub tables: Vec<ReactionTable>,
    pub sides: Vec<Side>,
    pub squads: Vec<SquadPlan>,
    /// Every figure, in the order in which creatures act.
    pub figures: Vec<Muster>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub medals: Vec<super::Medal>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub script: Option<super::Script>,
}

const fn one() -> u8 {
    1
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Side {
    pub name: String,
    /// All that it may ever be asked. `Battle::objectives` says which are in force.
    pub objectives: Vec<Objective>,
    /// One for each objective. Without a script there are none: any one objective is enough.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub terms: Vec<super::Terms>,
    /// Beating its enemies is not enough for it: it wins only by an objective or an event.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub must_finish: bool,
    /// A computer in command concedes a battle that is going badly.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub withdraws: bool,
    /// Where it may rearrange its figures before turn 1.
    pub deployment: Option<Area>,
    /// Its creatures do nothing before this turn, as when they are taken by surprise.
    pub wakes: Turn,
    /// The other sides that it shares its sight and its victory with.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub allies: Audience,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stakes: Option<Stakes>,
}

/// What a campaign has riding on a side's battle. It is shown to the player, and changes no rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stakes {
    /// The losses that would end the campaign, whoever won the battle.
    pub too_many: u8,
    /// Follows "You lose if": `3 are down at dawn`.
    pub ruin: String,
    /// What conceding is called, and what comes of it.
    pub way_out: (String, String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SquadPlan {
    pub name: String,
    pub side: SideId,
    pub members: Vec<FigureId>,
}

/// One figure as the scenario lists it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Muster {
    /// Its name in orders, which is unique and has no `/`: `Okafor`, `ant2`.
    pub name: String,
    /// Its name in the log: `Pte Okafor`, `Ant 2`.
    pub title: String,
    pub kind: KindId,
    pub side: SideId,
    pub squad: Option<SquadId>,
    pub herd: Option<HerdId>,
    pub start: Start,
    pub facing: Direction,
    /// The turn on which it comes on, or 1. A passenger comes with its vehicle.
    pub arrives: Turn,
    /// Each of these three comes from the kind unless it is fixed here.
    pub hp: Option<Hp>,
    pub dv: Option<u8>,
    pub rep: Option<Rep>,
    /// The part of `hp` that it starts without.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wounds: Option<Hp>,
    pub goal: Option<Destination>,
    /// It does nothing until it is attacked, or an event wakes it.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub asleep: bool,
    /// It comes on only if an event spawns it.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub in_reserve: bool,
}

impl Muster {
    /// Whether it has a goal of its own that lies outside `zone`.
    pub fn is_sent_away_from(&self, zone: Area) -> bool {
        self.goal.as_ref().is_some_and(|goal| !goal.zone.area.overlaps(zone))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Start {
    /// On the table. A reinforcement that finds the place taken comes on as near as it can.
    At(Cell),
    Aboard(FigureId),
}

/// Somewhere that a creature makes for, in place of its habit, until it gets there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Destination {
    pub zone: Zone,
    /// Whether it goes at its fast move.
    pub hurry: bool,
}

impl Scenario {
    pub const MOST_FIGURES: usize = 2_000;
    pub const MOST_SIDES: usize = Audience::MOST_ONLOOKERS;
    pub const MOST_TURNS: Turn = Turn(1_000);
    pub const USUAL_TURNS: Turn = Turn(20);

    #[inline]
    pub fn kind(&self, id: KindId) -> &Kind {
        &self.kinds[id.index()]
    }

    pub fn side(&self, id: SideId) -> &Side {
        &self.sides[id.index()]
    }

    pub fn squad(&self, id: SquadId) -> &SquadPlan {
        &self.squads[id.index()]
    }

    /// The entry for one of the scenario's own figures, or for any figure's `origin`.
    pub fn muster(&self, id: FigureId) -> &Muster {
        &self.figures[id.index()]
    }

    pub fn side_ids(&self) -> impl DoubleEndedIterator<Item = SideId> + Clone + use<> {
        SideId::first(self.sides.len())
    }

    pub fn squads_of(&self, side: SideId) -> impl Iterator<Item = SquadId> + Clone + '_ {
        SquadId::first(self.squads.len()).filter(move |&id| self.squad(id).side == side)
    }

    /// The side's figures, but for those that an event may spawn.
    pub fn force(&self, side: SideId) -> impl Iterator<Item = &Muster> + Clone {
        self.figures.iter().filter(move |muster| muster.side == side && !muster.in_reserve)
    }

    pub fn has_squads(&self, side: SideId) -> bool {
        self.squads_of(side).next().is_some()
    }

    pub fn has_creatures(&self, side: SideId) -> bool {
        self.figures
            .iter()
            .any(|muster| muster.side == side && self.kind(muster.kind).is_creature())
    }

    #[inline]
    pub fn has_structures(&self) -> bool {
        self.kinds.iter().any(Kind::is_structure)
    }

    /// Whether the side's creatures are left to instinct unless somebody chooses otherwise. A
    /// player's side is not, so long as it has an enemy.
    pub fn runs_on_instinct(&self, side: SideId) -> bool {
        self.has_creatures(side) && (side.0 >= self.players || self.sides.len() == 1)
    }

    /// Whether the side is only wildlife, between two others that have something at stake.
    pub fn is_wildlife(&self, side: SideId) -> bool {
        side.0 >= self.players
            && self.side(side).allies.is_empty()
            && self.side(side).objectives.is_empty()
            && self.alliances().count() > 2
            && !self.has_squads(side)
    }

    pub fn side_named(&self, name: &str) -> Option<SideId> {
        self.side_ids().find(|&id| same_name(&self.side(id).name, name))
    }

    /// What orders call a figure: `Okafor`, or `blob/2` for a piece or a crewman.
    pub fn name_of(&self, origin: FigureId, part: u16) -> String {
        let name = &self.muster(origin).name;
        if part == 0 { name.clone() } else { format!("{name}/{part}") }
    }

    /// What the log calls a figure.
    pub fn title_of(&self, origin: FigureId, part: u16) -> String {
        let muster = self.muster(origin);
        match self.kind(muster.kind).crew {
            _ if part == 0 => muster.title.clone(),
            0 => format!("Piece {part} of {}", muster.title),
            _ => format!("Crewman {part} of {}", muster.title),
        }
    }
}

/// A name without its letter case, spaces, hyphens or underscores, and with each accent encoded
/// in one way.
pub fn name_key(name: &str) -> String {
    letters(name).collect()
}

/// ```
/// assert!(monster_hunt::engine::model::same_name("Giant_Ant", "giant ant"));
/// ```
pub fn same_name(one: &str, other: &str) -> bool {
    letters(one).eq(letters(other))
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    name.nfd()
        .filter(|&letter| !letter.is_whitespace() && letter != '-' && letter != '_')
        .flat_map(char::to_lowercase)
}
