//! What a viewer knows of gear, fire and hiding.

use super::View;
use crate::engine::dice::Pool;
use crate::engine::grid::{Area, Cell, Direction, Inches};
use crate::engine::model::{Attack, Phase, Test, Turn};
use crate::engine::model::{FigureId, GearId, Noise, Refusal, SquadId, Task, Thing};
use crate::engine::rules::fieldcraft::lures::{self, Lure};
use crate::engine::rules::fieldcraft::{gear, senses, watch, wildfire};
use crate::engine::rules::morale;

/// The turn in which a figure of this squad, or else a creature, next gets to move.
pub(super) fn next_move(squad: Option<SquadId>, turn: Turn, phase: Phase) -> Turn {
    let is_past = squad.is_none() && matches!(phase, Phase::Squads(_));
    Turn(turn.0.saturating_add(is_past.into()).max(1))
}

impl<'b> View<'b> {
    /// The meat, flares and fuses on the table, and its own traps, each with its turns left.
    pub fn things(self) -> impl Iterator<Item = (Thing, u8)> + Clone + 'b {
        let things = self.battle.state.land.things.iter().map(|it| (it.thing, it.turns_left));
        things.filter(move |(thing, _)| thing.audience(self.scenario()).meets(self.viewer.into()))
    }

    /// The shouts, roars and blasts that creatures have yet to test for.
    pub fn noises(self) -> impl Iterator<Item = &'b Noise> + Clone {
        let noises = self.battle.state.land.noises.iter();
        noises.filter(move |noise| noise.maker.is_none_or(|id| self.figure(id).is_some()))
    }

    /// The burning cells, in order.
    pub fn fires(self) -> impl Iterator<Item = Cell> + Clone + 'b {
        self.battle.state.land.fires.keys().copied()
    }

    #[inline]
    pub fn is_alight(self, base: Area) -> bool {
        wildfire::is_alight(self.battle, base)
    }

    /// The turn at whose end a burning cell goes out.
    pub fn burns_until(self, at: Cell) -> Option<Turn> {
        self.battle.state.land.fires.get(&at).map(|lit| Turn(lit.0 + wildfire::BURNS_FOR))
    }

    /// The cells that will catch at the end of this turn, in order.
    pub fn next_to_catch(self) -> Vec<Cell> {
        wildfire::next_to_catch(self.battle)
    }

    /// The pieces of gear that one of its own squads has left.
    pub fn gear(self, squad: SquadId) -> impl Iterator<Item = GearId> + Clone + 'b {
        gear::carried(self.battle, squad)
    }

    /// Whether the figure could use the gear now, wherever it was to land.
    pub fn may_use(self, who: FigureId, gear: GearId) -> Result<(), Refusal> {
        self.takes_orders(who)?;
        gear::may_use(self.battle, who, gear)
    }

    /// Whether the gear could be thrown or laid from `from` onto the cell.
    pub fn gear_carries(self, gear: GearId, from: Area, at: Cell) -> Result<(), Refusal> {
        gear::carries_to(self.battle, gear, from, at)
    }

    /// What one of its own squads has done in this turn, besides moving.
    pub fn task(self, squad: SquadId) -> Option<Task> {
        self.battle[squad].task
    }

    /// Whether a figure that watched this way would fire at an enemy on `base`.
    pub fn covers(self, who: FigureId, way: Direction, base: Area) -> bool {
        watch::covers(self.battle, who, way, base)
    }

    pub fn is_snared(self, who: FigureId) -> bool {
        self.battle.is_snared(who)
    }

    /// Whether a trap will keep the figure from its next move.
    pub fn is_held(self, who: FigureId) -> bool {
        next_move(self[who].squad, self.turn(), self.phase()) <= self[who].field.snared_until
    }

    /// Whether the creature will ignore meat when it next acts.
    pub fn is_fed(self, who: FigureId) -> bool {
        next_move(self[who].squad, self.turn(), self.phase()) <= self[who].field.fed_until
    }

    /// The weapon with which a figure would watch, and how far it would reach.
    pub fn watch_weapon(self, who: FigureId) -> Option<(&'b Attack, Inches)> {
        watch::weapon(self.battle, who).map(|(_, attack, range)| (attack, range))
    }

    /// Whether one of its own would lie hidden at `at`.
    pub fn is_hidden_at(self, who: FigureId, at: Cell) -> bool {
        senses::is_hidden_on(self.battle, who, self[who].base_at(at))
    }

    /// Whether the scent of something on `source` reaches a meat-eater on `base`.
    pub fn scent_reaches(self, source: Area, base: Area) -> bool {
        senses::scent_reaches(self.battle, source, base)
    }

    /// The cause that a creature in view has for one of fieldcraft's tests, where it stands.
    pub fn lure(self, who: FigureId, test: Test) -> Option<Lure> {
        let lure = lures::lure(self.battle, who, self[who].base(), test);
        lure.filter(|lure| lure.maker.is_none_or(|id| self.figure(id).is_some()))
    }

    /// Whether one of its own squads is in close order, and has lost nobody since its last check.
    pub fn is_steady(self, squad: SquadId) -> bool {
        morale::is_steady(self.battle, squad)
    }

    /// The dice that one of its own squads would throw for morale, as it stands.
    pub fn morale_dice(self, squad: SquadId) -> Pool {
        morale::dice_to_check(self.battle, squad)
    }

    /// The face on which one of its own squads would rally, as far as it knows.
    pub fn rallies_on(self, squad: SquadId) -> Option<u8> {
        morale::rallies_on(&self.imagine(), squad)
    }
}
