//! The umpire, through whom every change to the table goes.

use std::collections::BTreeMap;

use super::fieldcraft::lures::Diversion;
use crate::engine::dice::{Dice, Roll, Throw, Witnessed};
use crate::engine::grid::{Cell, Direction};
use crate::engine::model::{
    Battle, Event, Figure, FigureId, HerdId, Log, Party, Piece, Response, Snapshot, Stance, Status,
    Test,
};

/// A battle with its dice and its log, for the length of one order.
pub(super) struct Umpire<'a> {
    pub battle: &'a mut Battle,
    pub dice: &'a mut dyn Dice,
    pub log: &'a mut dyn Log,
    /// Something has happened that could end the battle.
    pub must_judge: bool,
    pub last_attacker: Option<FigureId>,
    pub last_killer: Option<FigureId>,
    /// For each figure, whether it has yet to take its tests in this creatures' phase.
    pub untested: Vec<bool>,
    /// The results that last one activation and have yet to be acted on, each with its cause.
    pub impulses: BTreeMap<FigureId, (Response, FigureId)>,
    /// The same, for fieldcraft's tests.
    pub diversions: BTreeMap<FigureId, Diversion>,
    /// The throws for those tests, which serve all the creatures of an entry.
    pub entry_rolls: Vec<(Option<HerdId>, Test, Roll)>,
    /// The creature that is acting has met something on its way, and must think again.
    pub is_diverted: bool,
    pub passages: Vec<super::triggers::Passage>,
}

/// Dice for a figure, which only those who see it and its target can watch.
pub(super) fn witnessed<'d>(
    battle: &Battle,
    dice: &'d mut dyn Dice,
    who: FigureId,
    target: Option<FigureId>,
) -> Witnessed<'d> {
    let audience = battle.audience(who) & battle.audience(target.unwrap_or(who));
    Witnessed {
        dice,
        audience,
        parties: [Some(who), target].map(|id| id.map(|id| Party::Figure(id).into())),
    }
}

impl<'a> Umpire<'a> {
    pub fn new(battle: &'a mut Battle, dice: &'a mut dyn Dice, log: &'a mut dyn Log) -> Self {
        Self {
            battle,
            dice,
            log,
            must_judge: false,
            last_attacker: None,
            last_killer: None,
            untested: Vec::new(),
            impulses: BTreeMap::new(),
            diversions: BTreeMap::new(),
            entry_rolls: Vec::new(),
            is_diverted: false,
            passages: Vec::new(),
        }
    }

    pub fn figure(&mut self, id: FigureId) -> &mut Figure {
        &mut self.battle.state[id]
    }

    /// Tells those who see the figure.
    pub fn tell(&mut self, about: FigureId, event: Event) {
        self.log.record(self.battle.audience(about), event);
    }

    /// Tells those who see both figures, and gives `otherwise` to those who see only the first.
    pub fn tell_both(
        &mut self,
        about: FigureId,
        other: FigureId,
        event: Event,
        otherwise: Option<Event>,
    ) {
        let (first, second) = (self.battle.audience(about), self.battle.audience(other));
        self.log.record(first & second, event);
        if let Some(event) = otherwise.filter(|_| !(first - second).is_empty()) {
            self.log.record(first - second, event);
        }
    }

    /// Throws where those who see the figure can watch.
    pub fn throw_for(&mut self, id: FigureId, throw: Throw) -> Roll {
        witnessed(self.battle, self.dice, id, None).throw(throw)
    }

    /// Takes a figure's base off the board, and changes nothing else.
    pub fn lift(&mut self, id: FigureId) {
        let base = self.battle[id].base();
        self.battle.board.lift(id, base);
    }

    /// Puts a figure, with any passengers, on free cells. Sight is the caller's to update.
    pub fn set_down(&mut self, id: FigureId, at: Cell) {
        self.lift(id);
        let figure = self.figure(id);
        (figure.at, figure.status) = (at, Status::Active);
        let base = figure.base();
        self.battle.board.put(id, base);
        if self.battle.kind(id).seats > 0 {
            let is_riding = |other: &&mut Figure| other.status == Status::Aboard(id);
            self.battle.state.figures.iter_mut().filter(is_riding).for_each(|it| it.at = at);
        }
    }

    /// Sets a figure down without walking there.
    pub fn shift(&mut self, id: FigureId, at: Cell, event: Event) {
        let was_at = self.battle[id].at;
        self.set_down(id, at);
        self.lose_sight_of(id, was_at);
        self.tell(id, event);
        self.update_sight(id);
    }

    /// Shows figures that have just been set down to their own side, and to all who can see them.
    pub fn enter(&mut self, newcomers: &[FigureId]) {
        for &id in newcomers {
            self.figure(id).seen_by = super::fog::always_seen_by(self.battle, id);
            self.tell(id, Event::Appeared(Piece::of(id, &self.battle[id])));
        }
        newcomers.iter().for_each(|&id| self.update_sight(id));
    }

    /// Adds a figure that came out of another, unless the battle has all that it can hold.
    pub fn spawn(&mut self, figure: Figure, at: Cell) -> Option<FigureId> {
        let state = &mut self.battle.state;
        if state.figures.len() >= Snapshot::MOST_FIGURES {
            return None;
        }
        let id = FigureId(state.figures.len() as u16);
        let siblings = state.figures.iter().filter(|other| other.origin == figure.origin).count();
        state.figures.push(Figure { part: siblings as u16, at, ..figure });
        state.lost_sight.resize(state.figures.len() * state.standings.len(), None);
        self.battle.watchers.resize(state.lost_sight.len(), None);
        self.set_down(id, at);
        self.enter(&[id]);
        Some(id)
    }

    /// Takes a figure and its passengers off the table for good.
    pub fn depart(&mut self, id: FigureId, arrived: bool) {
        self.lift(id);
        for who in self.battle.passengers(id).chain([id]).collect::<Vec<_>>() {
            let figure = self.figure(who);
            (figure.status, figure.arrived) = (Status::Gone, arrived);
            self.tell(who, Event::Left { who, arrived });
        }
        self.update_sight(id);
        self.must_judge = true;
    }

    pub fn face(&mut self, who: FigureId, direction: Direction) {
        if std::mem::replace(&mut self.figure(who).facing, direction) != direction {
            self.tell(who, Event::Faced { who, direction });
        }
    }

    /// A creature that starts or stops charging may show itself or hide.
    pub fn take_stance(&mut self, who: FigureId, stance: Stance) {
        let before = std::mem::replace(&mut self.figure(who).stance, stance);
        if before != stance {
            self.tell(who, Event::TookStance { who, stance });
            if before == Stance::Charging || stance == Stance::Charging {
                self.look_for(who);
            }
        }
    }

    pub fn set_exposed(&mut self, who: FigureId, exposed: bool) {
        self.last_attacker = exposed.then_some(who);
        if (self.battle.kind(who).is_creature() || self.battle.scenario.has_fieldcraft())
            && std::mem::replace(&mut self.figure(who).exposed, exposed) != exposed
        {
            self.look_for(who);
        }
    }
}
