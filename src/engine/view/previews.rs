//! What the rules would say to an order, asked before giving it.

use super::{Stand, View};
use crate::engine::grid::{Area, Cell, Inches, Path, Reach, Walker};
use crate::engine::model::{Aim, Attack, AttackId, FigureId, Order, Refusal};
use crate::engine::rules::{self, cone, fire, mortar, movement, ram, trample, transport};

impl<'b> View<'b> {
    /// Its move and its fast move, less what its wounds have taken off them.
    pub fn paces(self, who: FigureId) -> (Inches, Inches) {
        (self.battle.pace(who), self.battle.fast_pace(who))
    }

    /// Whether the order would be taken now.
    pub fn check(self, order: Order) -> Result<(), Refusal> {
        self.is_to_play()?;
        rules::check(self.battle, order)
    }

    /// The structures that a trampler would attack if its phase ended now.
    pub fn crushed_by(self, who: FigureId) -> Vec<FigureId> {
        rules::structures::crushed_by(self.battle, who)
    }

    fn is_to_play(self) -> Result<(), Refusal> {
        match self.outcome() {
            Some(_) => Err(Refusal::BattleOver),
            None if self.side() != self.phase().side() => Err(Refusal::NotItsPhase),
            None => Ok(()),
        }
    }

    /// Whether the figure can be given any order now.
    #[inline]
    pub fn takes_orders(self, who: FigureId) -> Result<(), Refusal> {
        self.is_to_play()?;
        rules::takes_orders(self.battle, who)
    }

    #[inline]
    pub fn may_move(self, who: FigureId) -> Result<(), Refusal> {
        self.takes_orders(who)?;
        movement::may_move(self.battle, who)
    }

    /// Whether it has an attack or a ram left, whatever there is to aim at.
    #[inline]
    pub fn may_attack(self, who: FigureId) -> Result<(), Refusal> {
        self.takes_orders(who)?;
        fire::may_attack(self.battle, who)
    }

    /// How far an order can move it, or a creature's fast move, after any laming.
    pub fn allowance(self, who: FigureId) -> Inches {
        movement::allowance(self.battle, who)
    }

    /// Any known figure on the table, about to make a full move among the figures in view.
    #[inline]
    pub fn walker(self, who: FigureId) -> Walker<'b> {
        self.walker_ignoring(who, |_| false)
    }

    /// The same, as if the figures that `is_away` picks had already moved off.
    #[inline]
    pub fn walker_ignoring(self, who: FigureId, is_away: impl Fn(FigureId) -> bool) -> Walker<'b> {
        let is_own = self.battle[who].side == self.side();
        movement::walker_among(self.battle, who, self.allowance(who), |id, other| {
            !is_away(id) && if is_own { other.is_seen_by(self.side()) } else { self.knows(other) }
        })
    }

    /// Where any known figure on the table could end a full move, whether or not it has one left.
    #[inline]
    pub fn reach(self, who: FigureId) -> Reach<'b> {
        self.walker(who).reach()
    }

    /// The path that an order to move would follow.
    pub fn route(self, who: FigureId, to: Cell) -> Result<Path, Refusal> {
        self.takes_orders(who)?;
        movement::plan(self.battle, who, to)
    }

    /// Whether one of its own could go straight to the position, which is quicker to tell than its reach.
    pub fn has_beeline(self, who: FigureId, to: Cell) -> bool {
        movement::beeline(self.battle, who, to).is_some()
    }

    /// The cheapest position in `reach` that is in contact with `target`.
    pub fn contact_spot(self, who: FigureId, reach: &Reach, target: FigureId) -> Option<Cell> {
        movement::contact_spot(self.battle, who, reach, self[target].base())
    }

    /// The enemies in view that a trampler would pass over.
    pub fn underfoot(self, who: FigureId, path: &Path) -> impl Iterator<Item = FigureId> + use<'b> {
        trample::underfoot(self.battle, who, path)
            .into_iter()
            .filter(move |&id| self.figure(id).is_some())
    }

    #[inline]
    pub fn stand(self, who: FigureId) -> Stand {
        Stand::now(self.battle, who)
    }

    /// Where it would attack from after it, or its vehicle, had moved to `at`.
    #[inline]
    pub fn stand_at(self, who: FigureId, at: Cell) -> Stand {
        Stand::after_move(self.battle, who, at)
    }

    /// The hit number from where it stands, whether or not it has an attack left.
    /// Without `with`, it is for its easiest attack.
    #[inline]
    pub fn aim(
        self,
        who: FigureId,
        target: FigureId,
        with: Option<AttackId>,
    ) -> Result<Aim, Refusal> {
        self.can_be_opposed(who, target)?;
        self.aim_from(who, self.stand(who), target, with)
    }

    /// The hit number between any two known figures, from any stand.
    #[inline]
    pub fn aim_from(
        self,
        who: FigureId,
        stand: Stand,
        target: FigureId,
        with: Option<AttackId>,
    ) -> Result<Aim, Refusal> {
        if self.figure(who).is_none() || self.figure(target).is_none() {
            return Err(Refusal::Unknown);
        }
        fire::aim(self.battle, who, stand, target, with)
    }

    /// The other known enemies that an attack on `target` would take in, with their hit numbers.
    pub fn also_caught(
        self,
        who: FigureId,
        stand: Stand,
        target: FigureId,
        with: AttackId,
    ) -> Vec<(FigureId, Aim)> {
        let mut caught = cone::others_caught(self.battle, who, stand, target, with);
        caught.retain(|&(id, _)| self.figure(id).is_some());
        caught
    }

    /// The cells that an attack would cover.
    pub fn covered_by(self, attack: &Attack, from: Area, target: Area) -> Vec<Cell> {
        cone::cells(self.battle, attack, from, target)
    }

    /// Whether `who` is in play and `target` is an enemy of its on the table, both in view.
    pub fn can_be_opposed(self, who: FigureId, target: FigureId) -> Result<(), Refusal> {
        if !self.figure(who).ok_or(Refusal::Unknown)?.is_in_play() {
            return Err(Refusal::OutOfPlay(who));
        }
        rules::is_target(self.battle, self.side(), who, target)
    }

    /// The drive into contact and the hit number, for a ram that would be taken now.
    pub fn ram(self, who: FigureId, target: FigureId) -> Result<(Path, Aim), Refusal> {
        self.check(Order::Ram { who, target })?;
        let path = ram::plan(self.battle, who, target)?;
        Ok((path, ram::aim(self.battle, self[who].base_at(path.end()), target)))
    }

    /// Whether one of its own could shell the cell, if it had its attack.
    pub fn can_shell(self, who: FigureId, at: Cell) -> Result<(), Refusal> {
        mortar::can_reach(self.battle, who, at)
    }

    pub fn free_seats(self, vehicle: FigureId) -> u8 {
        transport::free_seats(self.battle, vehicle)
    }
}
