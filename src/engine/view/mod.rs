//! What one side knows.
//!
//! Screens, line mode and commanders see a battle only through a [`View`], so fog cannot leak.
//! A [`Scene`] is the same knowledge as plain data, which events alone can bring up to date.

mod fieldcraft;
mod known;
mod midway;
mod previews;
mod scene;
mod threat;

use std::borrow::Cow;
use std::sync::Arc;

pub use scene::{Scene, Trace};
use serde::{Deserialize, Serialize};
pub use threat::{Threat, ThreatenedGround};

use crate::engine::dice::Audience;
use crate::engine::grid::{Area, Cell, Footing, Ground, Inches, Map};
use crate::engine::model::{
    Arrival, Battle, Figure, FigureId, HerdId, Kind, Muster, Objective, Objectives, Outcome, Phase,
    Scenario, SideId, Sighting, SquadId, Standing, Turn, same_name,
};
pub use crate::engine::rules::fire::Stand;
pub use crate::engine::rules::victory::Progress;
use crate::engine::rules::{self, fog, morale, victory};

/// Whose eyes a battle is seen through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Viewer {
    Side(SideId),
    /// Sees everything: for a battle that nobody plays, or one that is over.
    Umpire,
}

impl From<SideId> for Viewer {
    fn from(side: SideId) -> Self {
        Self::Side(side)
    }
}

impl From<Viewer> for Audience {
    fn from(viewer: Viewer) -> Self {
        match viewer {
            Viewer::Side(side) => side.into(),
            Viewer::Umpire => Self::UMPIRE,
        }
    }
}

/// A battle as one viewer knows it.
///
/// A method that takes a figure's id expects one that this view gave out.
#[derive(Clone, Copy)]
pub struct View<'b> {
    pub(in crate::engine) battle: &'b Battle,
    viewer: Viewer,
}

impl Battle {
    pub fn view(&self, viewer: impl Into<Viewer>) -> View<'_> {
        View { battle: self, viewer: viewer.into() }
    }
}

impl<'b> View<'b> {
    pub const fn viewer(self) -> Viewer {
        self.viewer
    }

    /// The viewer's side, or for the umpire, the side to play.
    #[inline]
    pub fn side(self) -> SideId {
        match self.viewer {
            Viewer::Side(side) => side,
            Viewer::Umpire => self.phase().side(),
        }
    }

    /// For names, kinds, objectives and zones. Where it sets out the other sides is not the
    /// viewer's to know.
    #[inline]
    pub fn scenario(self) -> &'b Arc<Scenario> {
        self.battle.scenario()
    }

    #[inline]
    pub fn map(self) -> &'b Map {
        self.battle.map()
    }

    pub fn turn(self) -> Turn {
        self.battle.turn()
    }

    /// The turns still to play, this one included.
    pub fn turns_left(self) -> u16 {
        self.battle.turns_left()
    }

    pub fn phase(self) -> Phase {
        self.battle.phase()
    }

    pub fn outcome(self) -> Option<Outcome> {
        self.battle.outcome()
    }

    #[inline]
    fn knows(self, figure: &Figure) -> bool {
        match self.viewer {
            Viewer::Side(side) => figure.is_seen_by(side),
            Viewer::Umpire => true,
        }
    }

    /// One of its own, an enemy that it sees, or one whose end it has seen.
    #[inline]
    pub fn figure(self, id: FigureId) -> Option<&'b Figure> {
        self.battle.get(id).filter(|figure| self.knows(figure))
    }

    /// All that it knows of, whatever their status.
    #[inline]
    pub fn figures(self) -> impl Iterator<Item = (FigureId, &'b Figure)> + Clone {
        self.battle.figures().filter(move |(_, figure)| self.knows(figure))
    }

    /// Its own figures that are on the table or riding.
    #[inline]
    pub fn own(self) -> impl Iterator<Item = (FigureId, &'b Figure)> + Clone {
        let side = self.side();
        self.battle.figures().filter(move |(_, figure)| figure.side == side && figure.is_in_play())
    }

    /// Whether the figure is neither its own nor an ally's.
    #[inline]
    pub fn is_enemy(self, figure: &Figure) -> bool {
        !self.scenario().are_friends(self.side(), figure.side)
    }

    /// The enemies that it sees on the table.
    #[inline]
    pub fn enemies(self) -> impl Iterator<Item = (FigureId, &'b Figure)> + Clone {
        let friends = self.scenario().friends(self.side());
        let is_enemy =
            move |it: &Figure| it.is_active() & !friends.meets(it.side.into()) & self.knows(it);
        self.battle.figures().filter(move |(_, figure)| is_enemy(figure))
    }

    /// A count that goes up whenever it sees a figure appear, vanish or fall.
    pub fn sightings(self) -> u32 {
        self.battle.sightings[self.side().index()]
    }

    /// The enemies that are announced for a later turn, the soonest first.
    pub fn arrivals(self) -> Vec<Arrival> {
        self.scenario().arrivals(self.side(), self.turn())
    }

    /// Those of them that come on as the next turn begins.
    pub fn next_arrivals(self) -> impl Iterator<Item = Arrival> {
        self.arrivals().into_iter().take_while(move |it| it.turn.0 == self.turn().0 + 1)
    }

    /// The figures that it sees on the table within `range` of `area`, friends too.
    #[inline]
    pub fn near(self, area: Area, range: Inches) -> impl Iterator<Item = (FigureId, &'b Figure)> {
        self.battle.near(area, range).filter(move |(_, figure)| self.knows(figure))
    }

    #[inline]
    pub fn occupant(self, cell: Cell) -> Option<FigureId> {
        self.battle.occupant(cell).filter(|&id| self.knows(&self.battle[id]))
    }

    #[inline]
    pub fn kind(self, id: FigureId) -> &'b Kind {
        self.battle.kind(id)
    }

    /// The map as this figure finds it.
    #[inline]
    pub fn ground(self, id: FigureId) -> &'b Ground {
        self.battle.ground(id)
    }

    #[inline]
    pub fn footing(self, id: FigureId) -> Footing {
        self.battle.footing(id)
    }

    pub fn name(self, id: FigureId) -> Cow<'b, str> {
        self.battle.name(id)
    }

    pub fn title(self, id: FigureId) -> String {
        self.scenario().title_of(self.battle[id].origin, self.battle[id].part)
    }

    /// What the scenario says of a figure that is in view or announced.
    pub fn muster(self, id: FigureId) -> &'b Muster {
        self.scenario().muster(self.battle[id].origin)
    }

    /// By its name or its title.
    pub fn figure_named(self, name: &str) -> Option<FigureId> {
        let mut known = self.figures().map(|(id, _)| id);
        known
            .clone()
            .find(|&id| same_name(&self.name(id), name))
            .or_else(|| known.find(|&id| same_name(&self.title(id), name)))
    }

    /// The figure itself, or the vehicle that it rides in.
    #[inline]
    pub fn on_table(self, id: FigureId) -> FigureId {
        self.battle.on_table(id)
    }

    pub fn passengers(self, vehicle: FigureId) -> impl Iterator<Item = FigureId> + Clone + 'b {
        self.battle.passengers(vehicle)
    }

    /// The scenario's entry that a creature comes from.
    pub fn herd(self, id: FigureId) -> Option<HerdId> {
        self.battle.herd(id)
    }

    pub fn is_in_cover(self, id: FigureId) -> bool {
        self.battle.is_in_cover(id)
    }

    /// The known members of a squad, whatever their status.
    pub fn members(self, squad: SquadId) -> impl Iterator<Item = FigureId> + Clone + 'b {
        self.battle.members(squad).filter(move |&id| self.knows(&self.battle[id]))
    }

    /// Its own squads, and those of which it sees a member.
    pub fn squads(self) -> impl Iterator<Item = SquadId> + Clone + 'b {
        SquadId::first(self.scenario().squads.len()).filter(move |&squad| {
            self.scenario().squad(squad).side == self.side() && self.members(squad).next().is_some()
                || self.members(squad).any(|id| self.battle[id].is_in_play())
        })
    }

    pub fn is_panicking(self, squad: SquadId) -> bool {
        self.battle[squad].panicking && self.members(squad).any(|id| self.battle[id].is_in_play())
    }

    /// The face on which one of its own squads would pass a morale check.
    pub fn holds_on(self, squad: SquadId) -> u8 {
        morale::holds_on(self.battle, squad)
    }

    /// Whether one of its own squads has anyone left to rally it.
    pub fn has_leader(self, squad: SquadId) -> bool {
        morale::has_leader(self.battle, squad)
    }

    /// Where something unseen is heard or tracked.
    pub fn heard(self) -> Vec<Cell> {
        match self.viewer {
            Viewer::Side(_) if let Some(noises) = &self.battle.noises => noises.to_vec(),
            Viewer::Side(side) => fog::heard(self.battle, side),
            Viewer::Umpire => Vec::new(),
        }
    }

    /// The enemies that it has lost sight of, and where and when.
    pub fn lost_sight(self) -> impl Iterator<Item = (FigureId, Sighting)> + 'b {
        self.battle.ids().filter_map(move |id| match self.viewer {
            Viewer::Side(side) => {
                Some((id, self.battle.state.lost_sight[self.battle.pairing(id, side)]?))
            }
            Viewer::Umpire => None,
        })
    }

    /// Whether there is a line of sight, within the scenario's limit.
    #[inline]
    pub fn in_sight(self, one: Area, other: Area) -> bool {
        fog::in_sight(self.battle, one, other)
    }

    /// Whether any of its own or its allies' figures sees the cell.
    pub fn observes(self, cell: Cell) -> bool {
        fog::observes(self.battle, self.side(), cell)
    }

    /// Trophies and held zones are public.
    pub fn standing(self, side: SideId) -> Standing {
        self.battle[side]
    }

    /// Every side's objectives are public.
    #[inline]
    pub fn objectives(self, side: SideId) -> Objectives<'b> {
        self.battle.objectives(side)
    }

    /// How far its own side is with one of its objectives, as far as it knows.
    pub fn progress(self, objective: &Objective) -> Progress {
        match objective {
            Objective::Destroy(_) => victory::progress(&self.imagine(), self.side(), objective),
            _ => victory::progress(self.battle, self.side(), objective),
        }
    }

    /// A battle built from only what the viewer knows, to play out forecasts and plans on.
    pub fn imagine(self) -> Battle {
        match self.viewer {
            Viewer::Side(side) => rules::imagine(self.battle, side),
            Viewer::Umpire => self.battle.clone(),
        }
    }

    /// The same, for a forecast that asks nothing about sight, which is most of the work in a crowd.
    pub(in crate::engine) fn imagine_with_fixed_sight(self) -> Battle {
        Battle { is_sight_fixed: true, ..self.imagine() }
    }
}

impl std::ops::Index<FigureId> for View<'_> {
    type Output = Figure;

    #[inline]
    fn index(&self, id: FigureId) -> &Figure {
        debug_assert!(self.figure(id).is_some(), "figure {id} is hidden from this view");
        &self.battle[id]
    }
}
