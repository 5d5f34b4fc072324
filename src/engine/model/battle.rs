use std::borrow::Cow;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Board, Figure, FigureId, Flames, HerdId, Kind, Land, Outcome, Scenario, SideId, Size, Squad,
    SquadId, Status, Turn,
};
use crate::engine::dice::Audience;
use crate::engine::grid::{Area, Cell, Cost, Footing, Goal, Ground, Inches, Map};

/// The whole truth about a battle. It is cheap to clone, and changes only through `play`.
///
/// Whatever serves one side reads a `View` of it.
#[derive(Clone, Debug)]
pub struct Battle {
    pub(crate) scenario: Arc<Scenario>,
    pub(crate) state: Snapshot,
    pub(crate) board: Board,
    /// The scenario's map, with what fire and dynamite have done to it.
    pub(crate) map: Arc<Map>,
    pub(crate) flames: Option<Arc<Flames>>,
    /// For each figure and side, one of that side's figures that sees it.
    pub(crate) watchers: Vec<Option<FigureId>>,
    /// For each side, how often it has seen a figure appear, vanish or fall.
    pub(crate) sightings: [u32; Audience::MOST_ONLOOKERS],
    /// In a copy from which the unseen have been removed, where they are heard.
    pub(crate) noises: Option<Arc<[Cell]>>,
    /// In a copy of which nothing will be asked about sight, who sees whom is left as it stands.
    pub(crate) is_sight_fixed: bool,
    /// In a forecast's copy, the side whose defeat does not stop play, and that defeat once it comes.
    pub(crate) plays_past_defeat: Option<(SideId, Option<Outcome>)>,
}

/// All of a battle that changes. With its scenario, this is what a save holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    pub turn: Turn,
    pub phase: Phase,
    pub outcome: Option<Outcome>,
    pub standings: Vec<Standing>,
    pub squads: Vec<Squad>,
    pub figures: Vec<Figure>,
    /// Each creature that has received fire since its last activation, and from whom.
    pub provocations: Vec<(FigureId, FigureId)>,
    /// For each figure and side, where that side lost sight of it.
    pub lost_sight: Vec<Option<Sighting>>,
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub land: Land,
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub script: super::ScriptState,
}

/// Whose orders are awaited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Deployment(SideId),
    Creatures(SideId),
    Squads(SideId),
}

impl Phase {
    pub const fn side(self) -> SideId {
        let (Self::Deployment(side) | Self::Creatures(side) | Self::Squads(side)) = self;
        side
    }
}

/// How a side is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Standing {
    pub trophies: u32,
    /// The turns running that it has ended with its zone to itself.
    pub turns_held: u16,
    pub conceded: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sighting {
    pub at: Cell,
    pub turn: Turn,
}

impl Battle {
    #[inline]
    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.scenario
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.state
    }

    #[inline]
    pub fn map(&self) -> &Map {
        &self.map
    }

    pub fn turn(&self) -> Turn {
        self.state.turn
    }

    /// The turns still to play, this one included.
    pub fn turns_left(&self) -> u16 {
        (self.scenario.turns.0 + 1).saturating_sub(self.turn().0)
    }

    pub fn phase(&self) -> Phase {
        self.state.phase
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.state.outcome
    }

    pub fn get(&self, id: FigureId) -> Option<&Figure> {
        self.state.figures.get(id.index())
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = FigureId> + Clone + use<> {
        FigureId::first(self.state.figures.len())
    }

    #[inline]
    pub fn figures(&self) -> impl Iterator<Item = (FigureId, &Figure)> + Clone {
        self.ids().zip(&self.state.figures)
    }

    /// The figures that stand on the table.
    #[inline]
    pub fn active(&self) -> impl Iterator<Item = (FigureId, &Figure)> + Clone {
        self.figures().filter(|(_, figure)| figure.is_active())
    }

    /// The figures on the table within `range` of `area`, in reading order.
    #[inline]
    pub fn near(&self, area: Area, range: Inches) -> impl Iterator<Item = (FigureId, &Figure)> {
        let margin = range.0.min(Map::LONGEST_SIDE as u16) as i16;
        let around = self.board.around(area.grown(margin)).map(|id| (id, &self[id]));
        around.filter(move |(_, figure)| figure.base().is_within(range, area))
    }

    /// The figures with any part of their base in the area, in the scenario's order.
    pub(crate) fn figures_on(&self, area: Area) -> Vec<FigureId> {
        let mut touched: Vec<_> = self.near(area, Inches(0)).map(|(id, _)| id).collect();
        touched.sort_unstable();
        touched
    }

    /// The nearest figure on the table that `suits`, within `range` if there is one.
    /// Ties go to the first in the scenario.
    #[inline]
    pub fn nearest(
        &self,
        area: Area,
        range: Option<Inches>,
        mut suits: impl FnMut(FigureId, &Figure) -> bool,
    ) -> Option<FigureId> {
        /// Among more figures than this, a look close by first saves asking them all.
        const CROWD: usize = 100;
        const CLOSE_BY: Inches = Inches(16);
        let mut best = (u32::MAX, None);
        let mut consider = |(id, figure): (FigureId, &Figure)| {
            let rank = (figure.base().gap_squared(area), Some(id));
            if rank < best && suits(id, figure) {
                best = rank;
            }
            best.1
        };
        let first_look = range.or((self.state.figures.len() > CROWD).then_some(CLOSE_BY));
        let near =
            first_look.and_then(|range| self.near(area, range).fold(None, |_, it| consider(it)));
        match (near, range) {
            (None, None) => self.active().fold(None, |_, it| consider(it)),
            _ => near,
        }
    }

    #[inline]
    pub fn occupant(&self, cell: Cell) -> Option<FigureId> {
        self.board.occupant(cell)
    }

    /// Whether no other figure stands where this one's base would be.
    pub fn has_room(&self, id: FigureId, at: Cell) -> bool {
        !self.board.any_on(self[id].base_at(at), |other| other != id)
    }

    #[inline]
    pub fn kind(&self, id: FigureId) -> &Kind {
        self.scenario.kind(self[id].kind)
    }

    /// Its normal move. Laming never takes a figure below 1", and a maddened one feels none.
    #[inline]
    pub fn pace(&self, id: FigureId) -> Inches {
        self.lamed(id, self.kind(id).pace)
    }

    #[inline]
    pub fn fast_pace(&self, id: FigureId) -> Inches {
        self.lamed(id, self.kind(id).fast_pace)
    }

    #[inline]
    fn lamed(&self, id: FigureId, pace: Inches) -> Inches {
        let lost = if self.is_maddened(id) { 0 } else { self[id].lamed.0 };
        Inches(pace.0.saturating_sub(lost)).max(pace.min(Inches(1)))
    }

    /// With fieldcraft, huge prey gives up running at its third laming wound, and fights.
    #[inline]
    pub fn is_maddened(&self, id: FigureId) -> bool {
        const THREE_WOUNDS: Inches = Inches(6);
        self[id].lamed >= THREE_WOUNDS
            && self.kind(id).size == Size::Huge
            && self.scenario.has_fieldcraft()
            && self.scenario.prey.is_some_and(|prey| self.herd(id) == Some(prey.herd))
    }

    #[inline]
    pub fn footing(&self, id: FigureId) -> Footing {
        Footing { mobility: self.kind(id).mobility(), size: self[id].size }
    }

    #[inline]
    pub fn ground(&self, id: FigureId) -> &Ground {
        self.map().ground(self.footing(id))
    }

    #[inline]
    pub fn is_in_cover(&self, id: FigureId) -> bool {
        self.ground(id).cover().contains(self[id].at)
    }

    /// What the figure's cheapest path to the goal costs, with no figures in the way.
    pub fn path_cost(&self, id: FigureId, goal: Goal) -> Option<Cost> {
        self.map().field(self.footing(id), goal, self[id].at).cost(self[id].at)
    }

    pub fn distance(&self, one: FigureId, other: FigureId) -> Inches {
        self[one].base().distance(self[other].base())
    }

    /// The figure itself, or the vehicle that it rides in.
    #[inline]
    pub fn on_table(&self, id: FigureId) -> FigureId {
        self[id].carrier().unwrap_or(id)
    }

    pub fn passengers(&self, vehicle: FigureId) -> impl Iterator<Item = FigureId> + Clone {
        let searched = if self.kind(vehicle).seats > 0 { self.state.figures.len() } else { 0 };
        FigureId::first(searched).filter(move |&id| self[id].status == Status::Aboard(vehicle))
    }

    /// Everyone who has been in the squad: its starting units, then crews that have bailed out.
    pub fn members(&self, squad: SquadId) -> impl Iterator<Item = FigureId> + Clone {
        let later = (self.scenario.figures.len()..self.state.figures.len())
            .map(|index| FigureId(index as u16));
        let crews = later.filter(move |&id| self[id].squad == Some(squad));
        self.scenario.squad(squad).members.iter().copied().chain(crews)
    }

    /// The scenario's entry that a creature comes from.
    #[inline]
    pub fn herd(&self, id: FigureId) -> Option<HerdId> {
        self.scenario.muster(self[id].origin).herd
    }

    pub fn is_panicking(&self, id: FigureId) -> bool {
        self[id].squad.is_some_and(|squad| self[squad].panicking)
    }

    /// Whether a trap holds it, so that it cannot move in this turn.
    #[inline]
    pub fn is_snared(&self, id: FigureId) -> bool {
        self.turn() <= self[id].field.snared_until
    }

    /// The sides that see the figure, and the umpire.
    #[inline]
    pub fn audience(&self, id: FigureId) -> Audience {
        self[id].seen_by | Audience::UMPIRE
    }

    pub fn name(&self, id: FigureId) -> Cow<'_, str> {
        match self[id] {
            Figure { origin, part: 0, .. } => Cow::Borrowed(&self.scenario.muster(origin).name),
            Figure { origin, part, .. } => Cow::Owned(self.scenario.name_of(origin, part)),
        }
    }

    /// The place of a figure and a side in `lost_sight` and `watchers`.
    #[inline]
    pub(crate) fn pairing(&self, id: FigureId, side: SideId) -> usize {
        id.index() * self.state.standings.len() + side.index()
    }
}

macro_rules! index {
    ($id:ty, $item:ty, $list:ident) => {
        impl Index<$id> for Battle {
            type Output = $item;
            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.state.$list[id.index()]
            }
        }

        impl Index<$id> for Snapshot {
            type Output = $item;
            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.$list[id.index()]
            }
        }

        impl IndexMut<$id> for Snapshot {
            #[inline]
            fn index_mut(&mut self, id: $id) -> &mut $item {
                &mut self.$list[id.index()]
            }
        }
    };
}

index!(FigureId, Figure, figures);
index!(SquadId, Squad, squads);
index!(SideId, Standing, standings);

impl PartialEq for Battle {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state && self.scenario == other.scenario
    }
}

impl Snapshot {
    /// Crews that bail out and creatures that split can add to a scenario's figures, up to this.
    pub const MOST_FIGURES: usize = 4 * Scenario::MOST_FIGURES;
}
