use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::View;
use super::fieldcraft::next_move;
use crate::engine::grid::{Area, Cell, Terrain};
use crate::engine::model::{
    Event, FigureId, Hazard, Objectives, Outcome, Phase, Piece, Scenario, SideId, Sighting,
    SquadId, Stages, Stance, Standing, Status, Thing, Turn, is_default,
};
use crate::engine::rules::morale;

/// The table as one viewer sees it, as plain data.
///
/// Applying the events that the viewer was told gives the scene of the later battle, with no rule
/// consulted. Animation and replay stand on that.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    pub turn: Turn,
    pub phase: Phase,
    /// Between `MoraleBegan` and the next phase.
    pub checking_morale: bool,
    pub outcome: Option<Outcome>,
    /// In the order of their ids, whatever their status, but for those yet to arrive.
    pub pieces: Vec<Piece>,
    /// In the order of the cells.
    pub heard: Vec<Cell>,
    /// In the order of their ids.
    pub traces: Vec<Trace>,
    /// In order: those whose morale throws the viewer sees.
    pub panicking: Vec<SquadId>,
    pub standings: Vec<Standing>,
    /// In order: those that left the table by reaching their side's zone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub arrived: Vec<FigureId>,
    /// In order: meat, flares, fuses and the viewer's own traps.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub things: Vec<Thing>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub fires: BTreeSet<Cell>,
    /// The cells that are no longer as the scenario has them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub ground: BTreeMap<Cell, Terrain>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stages: Stages,
}

/// Where and when an enemy was last seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trace {
    pub id: FigureId,
    /// The scenario's figure, for its kind and name.
    pub origin: FigureId,
    pub seen: Sighting,
}

impl Scene {
    pub fn of(view: View) -> Self {
        let present = view.figures().filter(|(_, figure)| figure.status != Status::Waiting);
        let scenario = view.scenario();
        let hears_of =
            |&squad: &SquadId| morale::audience_of(view.battle, squad).meets(view.viewer().into());
        let mut things: Vec<_> = view.things().map(|(thing, _)| thing).collect();
        things.sort_unstable();
        Self {
            things,
            fires: view.fires().collect(),
            ground: view.battle.state.land.ground.clone(),
            stages: view.battle.state.script.stages.clone(),
            turn: view.turn(),
            phase: view.phase(),
            checking_morale: false,
            outcome: view.outcome(),
            pieces: present.clone().map(|(id, figure)| Piece::of(id, figure)).collect(),
            heard: view.heard(),
            traces: view
                .lost_sight()
                .map(|(id, seen)| Trace { id, origin: view.battle[id].origin, seen })
                .collect(),
            panicking: SquadId::first(scenario.squads.len())
                .filter(hears_of)
                .filter(|&squad| view.battle[squad].panicking)
                .collect(),
            standings: scenario
                .side_ids()
                .map(|side| Standing { conceded: false, ..view.standing(side) })
                .collect(),
            arrived: present.filter(|(_, figure)| figure.arrived).map(|(id, _)| id).collect(),
        }
    }

    pub fn piece(&self, id: FigureId) -> Option<&Piece> {
        self.pieces
            .binary_search_by_key(&id, |piece| piece.id)
            .ok()
            .map(|place| &self.pieces[place])
    }

    /// The ground of a cell, as it now is.
    pub fn terrain(&self, scenario: &Scenario, cell: Cell) -> Terrain {
        self.ground.get(&cell).copied().unwrap_or_else(|| scenario.map.terrain(cell))
    }

    pub fn objectives<'a>(&'a self, scenario: &'a Scenario, side: SideId) -> Objectives<'a> {
        self.stages.of(scenario, side)
    }

    /// Whether one of the scenario's figures is part of the battle, as far as the viewer knows.
    pub fn counts(&self, scenario: &Scenario, id: FigureId) -> bool {
        !scenario.muster(id).in_reserve
            || self.piece(id).is_some()
            || self.traces.binary_search_by_key(&id, |trace| trace.id).is_ok()
    }

    /// The figures that stand on the table.
    pub fn standing(&self) -> impl Iterator<Item = &Piece> + Clone {
        self.pieces.iter().filter(|piece| piece.status == Status::Active)
    }

    /// The nearest figure on the table that `suits`. Ties go to the first.
    pub fn nearest(&self, area: Area, suits: impl Fn(&Piece) -> bool) -> Option<&Piece> {
        let mut best = (u32::MAX, None);
        for piece in &self.pieces {
            let gap = piece.base().gap_squared(area);
            if gap < best.0 && piece.status == Status::Active && suits(piece) {
                best = (gap, Some(piece));
            }
        }
        best.1
    }

    /// The figure that stands on the cell.
    pub fn occupant(&self, cell: Cell) -> Option<&Piece> {
        self.standing().find(|piece| piece.base().contains(cell))
    }

    /// Whether a trap will keep it from its next move.
    pub fn is_held(&self, piece: &Piece) -> bool {
        next_move(piece.squad, self.turn, self.phase) <= piece.snared_until
    }

    pub fn has_arrived(&self, id: FigureId) -> bool {
        self.arrived.binary_search(&id).is_ok()
    }

    /// Whether it is dead, or gone without having got where it was going.
    pub fn is_lost(&self, piece: &Piece) -> bool {
        matches!(piece.status, Status::Dead | Status::Gone) && !self.has_arrived(piece.id)
    }

    pub fn passengers(&self, vehicle: FigureId) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(move |piece| piece.status == Status::Aboard(vehicle))
    }

    /// Whether all its ids and cells point somewhere, for a scene that was read from a save.
    pub fn fits(&self, scenario: &Scenario) -> bool {
        self.pieces.is_sorted_by(|one, next| one.id < next.id)
            && self.pieces.iter().all(|piece| scenario.is_valid_piece(piece))
            && self.traces.iter().all(|trace| trace.origin.index() < scenario.figures.len())
            && self.panicking.iter().all(|squad| squad.index() < scenario.squads.len())
            && self.things.iter().all(|thing| scenario.is_valid_thing(thing))
            && self.fires.iter().chain(self.ground.keys()).all(|&at| scenario.map.contains(at))
            && self.standings.len() == scenario.sides.len()
            && self.phase.side().index() < scenario.sides.len()
            && self.outcome.is_none_or(|outcome| scenario.is_valid_outcome(outcome))
    }

    /// An event about a figure that is not in the scene changes nothing.
    pub fn apply(&mut self, event: &Event) {
        match *event {
            Event::TurnBegan { turn } => (self.turn, self.checking_morale) = (turn, false),
            Event::PhaseBegan { turn, phase } => {
                (self.turn, self.phase, self.checking_morale) = (turn, phase, false)
            }
            Event::MoraleBegan => self.checking_morale = true,
            Event::Ended(outcome) => (self.outcome, self.checking_morale) = (Some(outcome), false),
            Event::Appeared(piece) => {
                take(&mut self.traces, piece.id, |trace| trace.id);
                put(&mut self.pieces, piece, |piece| piece.id);
            }
            Event::Vanished { who } => {
                if let Some(Piece { origin, at, .. }) = take(&mut self.pieces, who, |it| it.id) {
                    put(
                        &mut self.traces,
                        Trace { id: who, origin, seen: Sighting { at, turn: self.turn } },
                        |trace| trace.id,
                    );
                }
            }
            Event::Heard { at } => put(&mut self.heard, at, |&at| at),
            Event::Silent { at } => _ = take(&mut self.heard, at, |&at| at),
            Event::Moved { who, path, .. } => {
                self.place(who, path.end());
                self.change(who, |piece| piece.facing = path.heading().unwrap_or(piece.facing));
            }
            Event::Placed { who, at } | Event::GotOut { who, at } => self.place(who, at),
            Event::Faced { who, direction } => self.change(who, |piece| piece.facing = direction),
            Event::Boarded { who, vehicle } => {
                let at = self.piece(vehicle).map(|vehicle| vehicle.at);
                self.change(who, |piece| {
                    (piece.status, piece.at) = (Status::Aboard(vehicle), at.unwrap_or(piece.at))
                });
            }
            Event::Left { who, arrived } => {
                self.change(who, |piece| piece.status = Status::Gone);
                if arrived {
                    put(&mut self.arrived, who, |&id| id);
                }
            }
            Event::Damaged { who, body, size, .. } | Event::Split { who, body, size } => {
                self.change(who, |piece| (piece.body, piece.size) = (Some(body), size));
            }
            Event::CrewKilled { vehicle, crew_left } => {
                self.change(vehicle, |piece| piece.crew = crew_left)
            }
            Event::Killed { who, fate } => {
                self.change(who, |piece| {
                    (piece.status, piece.carcass) = (Status::Dead, fate.leaves_carcass())
                });
            }
            Event::Became { who, kind } => self.change(who, |piece| piece.kind = kind),
            Event::Devoured { who } => self.change(who, |piece| piece.carcass = false),
            Event::TookStance { who, stance } => self.change(who, |piece| piece.stance = stance),
            Event::MoraleChecked { squad, held: false, .. } | Event::Bolted { squad } => {
                put(&mut self.panicking, squad, |&squad| squad)
            }
            Event::RallyTried { squad, rallied: true, .. } => {
                self.panicking.retain(|&other| other != squad)
            }
            Event::Held { side, turns } => {
                self.change_standing(side, |standing| standing.turns_held = turns)
            }
            Event::Scored { side, total } => {
                self.change_standing(side, |standing| standing.trophies = total)
            }
            Event::OnWatch { who, direction } => self.change(who, |it| it.watch = Some(direction)),
            Event::OffWatch { who } => self.change(who, |piece| piece.watch = None),
            Event::Healed { who, body, .. } => self.change(who, |piece| piece.body = Some(body)),
            Event::Caught { who, hazard: Hazard::Trap, .. } => {
                let next = Turn(self.turn.0.saturating_add(1));
                self.change(who, |piece| piece.snared_until = next)
            }
            Event::Laid(thing) => {
                self.things.insert(self.things.partition_point(|other| *other < thing), thing)
            }
            Event::Cleared(thing) => _ = take(&mut self.things, thing, |&it| it),
            Event::Ignited { area } => self.fires.extend(area.cells()),
            Event::Changed { area, to } => {
                for cell in area.cells() {
                    self.fires.remove(&cell);
                    self.ground.insert(cell, to);
                }
            }
            Event::Woke { who } => self.change(who, |piece| piece.stance = Stance::Calm),
            Event::Objective { side, place, stage } => self.stages.set(side, place, stage),
            // These change nothing in sight. What comes of them follows in events of its own.
            Event::Arrived { .. }
            | Event::Blundered { .. }
            | Event::Attacked { .. }
            | Event::AttackedUnseen { .. }
            | Event::Enveloped { .. }
            | Event::ShellFired { .. }
            | Event::ShellScattered { .. }
            | Event::ShellBurst { .. }
            | Event::Lamed { .. }
            | Event::JeepHit { .. }
            | Event::OccupantPicked { .. }
            | Event::TookTheWheel { .. }
            | Event::Escaped { .. }
            | Event::PoisonThrown { .. }
            | Event::MoraleChecked { held: true, .. }
            | Event::RallyTried { rallied: false, .. }
            | Event::Reacted { .. }
            | Event::TurnedAtBay { .. }
            | Event::Bluffed { .. }
            | Event::TurnedAbout { .. }
            | Event::Cornered { .. }
            | Event::Challenged { .. }
            | Event::Shouted { .. }
            | Event::Roared { .. }
            | Event::Used { .. }
            | Event::Exploded { .. }
            | Event::Caught { .. }
            | Event::Said { .. }
            | Event::Sent { .. }
            | Event::Given { .. }
            | Event::Found { .. }
            | Event::ChainStopped
            | Event::Commanded { .. } => {}
        }
    }

    fn change(&mut self, id: FigureId, change: impl FnOnce(&mut Piece)) {
        if let Ok(place) = self.pieces.binary_search_by_key(&id, |piece| piece.id) {
            change(&mut self.pieces[place]);
        }
    }

    fn change_standing(&mut self, side: SideId, change: impl FnOnce(&mut Standing)) {
        if let Some(standing) = self.standings.get_mut(side.index()) {
            change(standing);
        }
    }

    fn place(&mut self, id: FigureId, at: Cell) {
        self.change(id, |piece| (piece.status, piece.at) = (Status::Active, at));
        // No creature carries passengers, and most moves are creatures'.
        if self.piece(id).is_some_and(|piece| piece.squad.is_some()) {
            let aboard = self.pieces.iter_mut().filter(|piece| piece.status == Status::Aboard(id));
            aboard.for_each(|passenger| passenger.at = at);
        }
    }
}

/// Adds or replaces an entry of a sorted list.
fn put<T, K: Ord>(list: &mut Vec<T>, entry: T, key: impl Fn(&T) -> K) {
    match list.binary_search_by_key(&key(&entry), key) {
        Ok(place) => list[place] = entry,
        Err(place) => list.insert(place, entry),
    }
}

/// Removes an entry from a sorted list.
fn take<T, K: Ord>(list: &mut Vec<T>, wanted: K, key: impl Fn(&T) -> K) -> Option<T> {
    list.binary_search_by_key(&wanted, key).ok().map(|place| list.remove(place))
}
