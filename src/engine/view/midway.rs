//! The battle part of the way through an order.

use super::{Scene, Viewer};
use crate::engine::dice::Audience;
use crate::engine::model::{
    Battle, Board, Event, FieldState, Figure, Laid, Piece, Record, Spent, SquadId, Status,
};
use crate::engine::rules::fieldcraft::wildfire;
use crate::engine::rules::ground;

impl Battle {
    /// A copy in which these records have taken effect. It answers questions while an order waits
    /// for real dice, and is not to be played on.
    pub fn midway(&self, records: &[Record]) -> Self {
        let scene_for = |viewer: Viewer| {
            let mut scene = Scene::of(self.view(viewer));
            let told = records.iter().filter(|record| record.0.meets(viewer.into()));
            told.for_each(|record| scene.apply(&record.1));
            scene
        };
        let (mut battle, table) = (self.clone(), scene_for(Viewer::Umpire));
        table.pieces.iter().for_each(|piece| battle.copy_piece(piece));
        records.iter().for_each(|record| battle.note_spent(&record.1));
        (battle.state.turn, battle.state.phase) = (table.turn, table.phase);
        (battle.state.standings, battle.state.script.stages) = (table.standings, table.stages);
        for squad in SquadId::first(self.scenario.squads.len()) {
            battle.state[squad].panicking = table.panicking.contains(&squad);
        }
        let (land, turn) = (&mut battle.state.land, table.turn);
        let lit = |at| (at, self.state.land.fires.get(&at).copied().unwrap_or(turn));
        let laid = |&thing| {
            let before = self.state.land.things.iter().find(|laid| laid.thing == thing);
            before.copied().unwrap_or(Laid { thing, by: None, turns_left: 1 })
        };
        (land.fires, land.ground) = (table.fires.into_iter().map(lit).collect(), table.ground);
        land.things = table.things.iter().map(laid).collect();
        battle.map = ground::changed_map(&self.scenario, land);
        battle.flames = wildfire::index_flames(&self.scenario, land);
        battle.board = Board::empty(self.map());
        battle.state.lost_sight = vec![None; battle.ids().count() * self.scenario.sides.len()];
        battle.watchers = vec![None; battle.state.lost_sight.len()];
        for piece in table.pieces.iter().filter(|piece| piece.status == Status::Active) {
            battle.board.put(piece.id, piece.base());
        }
        for side in self.scenario.side_ids() {
            let scene = scene_for(side.into());
            for piece in table.pieces.iter().filter(|piece| scene.piece(piece.id).is_some()) {
                battle.state[piece.id].seen_by = battle[piece.id].seen_by | side.into();
            }
            for trace in scene.traces {
                let pairing = battle.pairing(trace.id, side);
                battle.state.lost_sight[pairing] = Some(trace.seen);
            }
        }
        battle
    }

    /// Nobody sees the figure afterwards.
    fn copy_piece(&mut self, piece: &Piece) {
        let Piece { id, origin, part, kind, status, at, size, facing, body, crew, stance, .. } =
            *piece;
        if self.get(id).is_none() {
            self.state.figures.push(Figure { part, ..self[origin] });
        }
        let (seen_by, before) = (Audience::NOBODY, self[id]);
        let field = FieldState { watch: piece.watch, ..before.field };
        self.state[id] =
            Figure { kind, status, at, size, facing, body, crew, stance, seen_by, field, ..before };
    }

    fn note_spent(&mut self, event: &Event) {
        match *event {
            Event::TurnBegan { .. } => {
                self.state.figures.iter_mut().for_each(|it| it.spent.clear())
            }
            Event::Moved { who, .. } => self.state[who].spent |= Spent::Moved,
            Event::Attacked { who, .. } | Event::ShellFired { who, .. } => {
                self.state[who].spent |= Spent::Attacked
            }
            _ => {}
        }
    }
}
