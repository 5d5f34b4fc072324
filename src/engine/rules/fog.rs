//! What each side sees and hears.
//!
//! A figure's `seen_by` is kept true as things move. Each sighting remembers one watcher, so a
//! move has to look again only at what the mover alone was watching.

use super::Umpire;
use super::fieldcraft::{senses, wildfire};
use crate::engine::dice::Audience;
use crate::engine::grid::{Area, Cell, Inches, Path};
use crate::engine::model::{
    Battle, Event, Figure, FigureId, Gait, Phase, Piece, SideId, Sighting, Stance, Status,
    Subclass, Turn,
};

/// A lurking creature is seen only this near.
pub const LURKER_SEEN_WITHIN: Inches = Inches(6);
pub const HEARD_WITHIN: Inches = Inches(10);
/// From this turn no battle is left to end in a search.
pub const SEARCH_ENDS: Turn = Turn(6);
/// A side with no more figures than this on the table is given away by its tracks.
pub const LAST_FEW: usize = 3;

/// Whether `one` has a line of sight to `other`, within the scenario's limit unless a flare lights it.
#[inline]
pub fn in_sight(battle: &Battle, one: Area, other: Area) -> bool {
    battle
        .scenario
        .sight
        .is_none_or(|limit| one.is_within(limit, other) || senses::is_lit(battle, other))
        && battle.map().sees(one, other)
        && battle.flames.as_ref().is_none_or(|flames| !wildfire::is_smoked(flames, one, other))
}

/// Whether any figure of the side or its allies sees the cell.
pub fn observes(battle: &Battle, side: SideId, cell: Cell) -> bool {
    let friends = battle.scenario.friends(side);
    battle.active().any(|(_, figure)| {
        friends.meets(figure.side.into()) && in_sight(battle, figure.base(), cell.into())
    })
}

/// Whether it is a Stalker or Ambusher in cover that is not charging and has not just attacked,
/// or a unit that lies hidden.
#[inline]
fn lurks(battle: &Battle, id: FigureId, at: Cell) -> bool {
    let figure = &battle[id];
    if figure.squad.is_some() {
        return senses::is_hidden_on(battle, id, figure.base_at(at));
    }
    figure.is_active()
        && !figure.exposed
        && figure.stance != Stance::Charging
        && battle.scenario.fog
        && matches!(battle.kind(id).subclass(), Some(Subclass::Stalker | Subclass::Ambusher))
        && battle.ground(id).cover().contains(at)
}

/// Whether a figure on `observer` would see this one.
#[inline]
pub fn perceives(battle: &Battle, observer: Area, id: FigureId) -> bool {
    let figure = &battle[id];
    (observer.is_within(LURKER_SEEN_WITHIN, figure.base()) || !lurks(battle, id, figure.at))
        && in_sight(battle, observer, figure.base())
}

/// One of the side's or its allies' figures that would see this one, standing at `at`.
fn watcher_of(battle: &Battle, id: FigureId, at: Cell, side: SideId) -> Option<FigureId> {
    let (base, friends) = (battle[id].base_at(at), battle.scenario.friends(side));
    let watches = |&(_, figure): &(FigureId, &Figure)| {
        friends.meets(figure.side.into()) && in_sight(battle, figure.base(), base)
    };
    let limit = battle.map().sight_limit(base);
    let found = if let Some(range) = limit.or(lurks(battle, id, at).then_some(LURKER_SEEN_WITHIN)) {
        battle.near(base, range).find(watches)
    } else {
        let last = battle.watchers[battle.pairing(id, side)].map(|last| (last, &battle[last]));
        last.filter(|last| last.1.is_active() && watches(last))
            .or_else(|| battle.active().find(watches))
    };
    found.map(|(watcher, _)| watcher)
}

/// The sides from which fog cannot hide the figure. A structure is on everybody's map.
#[inline]
pub(super) fn always_seen_by(battle: &Battle, id: FigureId) -> Audience {
    match battle.scenario.fog && !battle.kind(id).is_structure() {
        true => battle.scenario.friends(battle[id].side),
        false => Audience::ALL,
    }
}

/// Finds a watcher for each sighting of a battle that was read from a save.
pub(super) fn find_watchers(battle: &mut Battle) {
    for id in battle.ids() {
        for side in battle.scenario.side_ids() {
            if !always_seen_by(battle, id).meets(side.into())
                && battle[id].is_active()
                && battle[id].is_seen_by(side)
            {
                let pairing = battle.pairing(id, side);
                battle.watchers[pairing] = watcher_of(battle, id, battle[id].at, side);
            }
        }
    }
}

/// Where the side hears or tracks something that it does not see, in the order of the cells.
pub fn heard(battle: &Battle, side: SideId) -> Vec<Cell> {
    // Or a figure could be set down all over its zone, to listen.
    if matches!(battle.phase(), Phase::Deployment(_)) {
        return Vec::new();
    }
    let mut on_table = [0; Audience::MOST_ONLOOKERS];
    let movers = battle.active().filter(|&(id, _)| !battle.kind(id).is_structure());
    movers.for_each(|(_, figure)| on_table[figure.side.index()] += 1);
    let is_listener = |(_, it): (_, &Figure)| battle.scenario.are_friends(side, it.side);
    let is_tracked =
        |figure: &Figure| battle.turn() >= SEARCH_ENDS && on_table[figure.side.index()] <= LAST_FEW;
    let is_heard = |figure: &Figure| {
        battle.scenario.kind(figure.kind).is_creature()
            && battle.near(figure.base(), HEARD_WITHIN).any(is_listener)
    };
    let unseen =
        battle.active().map(|(_, figure)| figure).filter(|figure| !figure.is_seen_by(side));
    let mut cells: Vec<_> = unseen
        .filter(|figure| is_tracked(figure) || is_heard(figure))
        .map(|figure| figure.at)
        .collect();
    cells.sort_unstable();
    cells
}

/// What every side hears at one moment.
pub(super) struct Sounds(Vec<Vec<Cell>>);

impl Sounds {
    pub fn of(battle: &Battle) -> Self {
        Self(battle.scenario.side_ids().map(|side| heard(battle, side)).collect())
    }
}

impl Umpire<'_> {
    pub fn report_sounds(&mut self, before: &Sounds) {
        let now = Sounds::of(self.battle);
        for (side, (before, now)) in
            self.battle.scenario.side_ids().zip(before.0.iter().zip(&now.0))
        {
            for &at in before.iter().filter(|at| now.binary_search(at).is_err()) {
                self.log.record(side.into(), Event::Silent { at });
            }
            for &at in now.iter().filter(|at| before.binary_search(at).is_err()) {
                self.log.record(side.into(), Event::Heard { at });
            }
        }
    }

    /// The sides from which fog can hide this figure.
    fn fogged_sides(&self, id: FigureId) -> impl Iterator<Item = SideId> + use<> {
        let always = match self.battle.is_sight_fixed {
            true => Audience::ALL,
            false => always_seen_by(self.battle, id),
        };
        self.battle.scenario.side_ids().filter(move |&side| !always.meets(side.into()))
    }

    /// Works out again who sees a figure that has changed, and what it sees.
    pub fn update_sight(&mut self, id: FigureId) {
        self.look_for(id);
        self.look_from(id);
        for side in self.battle.scenario.side_ids() {
            self.battle.sightings[side.index()] += u32::from(self.battle[id].is_seen_by(side));
        }
    }

    /// Works out again who sees every figure.
    pub fn look_all_round(&mut self) {
        self.battle.ids().for_each(|id| self.look_for(id));
    }

    /// Works out again which sides see the figure.
    pub fn look_for(&mut self, id: FigureId) {
        for side in self.fogged_sides(id) {
            self.reconsider(id, side, self.battle[id].at);
        }
    }

    /// After a figure is set down somewhere new: hides it from those who saw it and no longer do,
    /// without showing it to anyone.
    pub fn lose_sight_of(&mut self, id: FigureId, was_at: Cell) {
        for side in self.fogged_sides(id) {
            if self.battle[id].is_seen_by(side) {
                self.reconsider(id, side, was_at);
            }
        }
    }

    fn reconsider(&mut self, id: FigureId, side: SideId, last_seen_at: Cell) {
        let figure = &self.battle[id];
        let was_seen = figure.is_seen_by(side);
        let is_seen = match figure.status {
            Status::Aboard(vehicle) => self.battle[vehicle].is_seen_by(side),
            Status::Active => self.find_watcher(id, side),
            // A side that has seen a carcass or a wreck does not forget it.
            Status::Dead => was_seen || self.find_watcher(id, side),
            Status::Waiting | Status::Gone => was_seen,
        };
        match (was_seen, is_seen) {
            (false, true) => self.reveal(id, side, self.battle[id].at),
            (true, false) => self.conceal(id, side, last_seen_at),
            _ => {}
        }
    }

    fn find_watcher(&mut self, id: FigureId, side: SideId) -> bool {
        let (pairing, watcher) =
            (self.battle.pairing(id, side), watcher_of(self.battle, id, self.battle[id].at, side));
        self.battle.watchers[pairing] = watcher;
        watcher.is_some()
    }

    /// Works out again what the figure's side and its allies see, now that it has moved or is no more.
    pub fn look_from(&mut self, observer: FigureId) {
        if self.battle.scenario.fog && !self.battle.is_sight_fixed {
            let sides = self.battle.scenario.alliance(self.battle[observer].side);
            sides.for_each(|side| self.look_through(observer, side));
        }
    }

    fn look_through(&mut self, observer: FigureId, side: SideId) {
        let eyes = self.battle[observer].is_active().then(|| self.battle[observer].base());
        let limit = eyes.and_then(|eyes| self.battle.map().sight_limit(eyes));
        for id in self.battle.ids() {
            let other = &self.battle[id];
            if other.side == side {
                continue;
            }
            let pairing = self.battle.pairing(id, side);
            let sees = || {
                let limit = limit.or_else(|| self.battle.map().sight_limit(other.base()));
                let is_near = |eyes: Area| limit.is_none_or(|it| eyes.is_within(it, other.base()));
                eyes.is_some_and(|eyes| is_near(eyes) && perceives(self.battle, eyes, id))
            };
            if other.is_seen_by(side) {
                if self.battle.watchers[pairing] == Some(observer) && other.is_active() && !sees() {
                    self.reconsider(id, side, other.at);
                }
            } else if matches!(other.status, Status::Active | Status::Dead) && sees() {
                let at = other.at;
                self.battle.watchers[pairing] = Some(observer);
                self.reveal(id, side, at);
            }
        }
    }

    /// Tells each side the part that it saw of a move that has just been made.
    pub fn report_move(&mut self, who: FigureId, path: Path, gait: Gait) {
        let mut saw_it_all = self.battle.audience(who);
        for side in self.fogged_sides(who) {
            let (was_seen, is_seen) =
                (self.battle[who].is_seen_by(side), self.find_watcher(who, side));
            if was_seen == is_seen {
                continue;
            }
            let in_view = |at: &Cell| watcher_of(self.battle, who, *at, side).is_some();
            if was_seen {
                let (glimpsed, _) = path.split(path.cells().take_while(in_view).count());
                saw_it_all = saw_it_all - side.into();
                self.report_glimpse(who, side, glimpsed, gait);
                self.conceal(who, side, glimpsed.end());
            } else {
                let follows = self.log.follows_sides();
                let hidden =
                    path.cells().enumerate().filter(|(_, at)| !follows || !in_view(at)).last();
                let (_, glimpsed) = path.split(hidden.map_or(1, |(step, _)| step + 2));
                self.reveal(who, side, glimpsed.start());
                self.report_glimpse(who, side, glimpsed, gait);
            }
        }
        self.log.record(saw_it_all, Event::Moved { who, path, gait });
        self.look_from(who);
    }

    fn report_glimpse(&mut self, who: FigureId, side: SideId, path: Path, gait: Gait) {
        if path.heading().is_some() {
            self.log.record(side.into(), Event::Moved { who, path, gait });
        }
    }

    fn reveal(&mut self, id: FigureId, side: SideId, at: Cell) {
        let pairing = self.battle.pairing(id, side);
        self.battle.state.lost_sight[pairing] = None;
        self.battle.sightings[side.index()] += 1;
        self.figure(id).seen_by = self.battle[id].seen_by | side.into();
        self.log
            .record(side.into(), Event::Appeared(Piece { at, ..Piece::of(id, &self.battle[id]) }));
        if self.battle.kind(id).seats > 0 {
            for passenger in self.battle.passengers(id).collect::<Vec<_>>() {
                self.reveal(passenger, side, at);
            }
        }
    }

    fn conceal(&mut self, who: FigureId, side: SideId, at: Cell) {
        let pairing = self.battle.pairing(who, side);
        self.battle.state.lost_sight[pairing] = Some(Sighting { at, turn: self.battle.turn() });
        self.battle.sightings[side.index()] += 1;
        self.figure(who).seen_by = self.battle[who].seen_by - side.into();
        self.log.record(side.into(), Event::Vanished { who });
        if self.battle.kind(who).seats > 0 {
            for passenger in self.battle.passengers(who).collect::<Vec<_>>() {
                self.conceal(passenger, side, at);
            }
        }
    }
}
