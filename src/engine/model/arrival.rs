//! Reinforcements that every side is told of beforehand.

use super::{FigureId, KindId, Scenario, SideId, Start, Turn};
use crate::engine::grid::Area;

/// An entry or a squad that has yet to come on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrival {
    pub first: FigureId,
    pub kind: KindId,
    pub count: usize,
    pub turn: Turn,
    /// Where the first of them will stand, if there is room.
    pub base: Area,
}

impl Scenario {
    /// Whether all sides know who will come on, where and when.
    pub fn announces_arrivals(&self) -> bool {
        !self.fog && self.has_fieldcraft()
    }

    /// Whether all sides know that this figure of the scenario's own comes on after the turn.
    pub fn announces(&self, id: FigureId, turn: Turn) -> bool {
        let comes = |arrives: Turn| turn < arrives && arrives <= self.turns;
        self.announces_arrivals()
            && self.figures.get(id.index()).is_some_and(|it| comes(it.arrives))
    }

    /// Those of its enemies that are announced for a later turn, the soonest first.
    pub fn arrivals(&self, side: SideId, turn: Turn) -> Vec<Arrival> {
        let mut arrivals: Vec<Arrival> = Vec::new();
        let known = if self.announces_arrivals() { self.figures.len() } else { 0 };
        for id in FigureId::first(known).filter(|&id| self.announces(id, turn)) {
            let muster = self.muster(id);
            let (Start::At(at), true) = (muster.start, !self.are_friends(side, muster.side)) else {
                continue;
            };
            let party = |id| (self.muster(id).herd, self.muster(id).squad);
            match arrivals.last_mut().filter(|it| party(it.first) == party(id)) {
                Some(arrival) => arrival.count += 1,
                None => arrivals.push(Arrival {
                    first: id,
                    kind: muster.kind,
                    count: 1,
                    turn: muster.arrives,
                    base: Area::base(at, self.kind(muster.kind).base_at(muster.hp)),
                }),
            }
        }
        arrivals.sort_by_key(|it| it.turn);
        arrivals
    }
}
