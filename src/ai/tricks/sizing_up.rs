//! The lie of the land as one team sees it, for choosing a trick.

use smallvec::SmallVec;

use crate::ai::sergeant::middle;
use crate::engine::grid::{Area, Cell, Inches};
use crate::engine::model::{
    Attribute, Effect, Figure, FigureId, GearId, Intent, Size, Stance, Subclass,
};
use crate::engine::rules::fieldcraft::noise;
use crate::engine::view::View;

/// Enemies farther off than this are no reason for a trick.
const HORIZON: Inches = Inches(32);

pub struct Situation<'v> {
    pub view: View<'v>,
    pub members: SmallVec<[FigureId; 12]>,
    /// The middle of the team.
    pub centre: Cell,
    /// The enemies in sight, the nearest first.
    pub enemies: SmallVec<[FigureId; 16]>,
}

/// Whether a creature is taken up with meat, or held by a trap through its next move.
pub fn is_busy(view: View, id: FigureId) -> bool {
    let figure = &view[id];
    figure.field.snared_until > view.turn()
        || matches!(figure.mind.intent, Intent::Eat { at } if has_meat(view, at))
}

fn has_meat(view: View, at: Cell) -> bool {
    view.things().any(|(it, _)| it.at == at && matches!(it.effect, Effect::Meat { .. }))
}

/// The cell this far from `from`, on the line to `towards`. A negative distance is the other way.
pub fn along(from: Cell, towards: Cell, inches: i16) -> Cell {
    let (dx, dy) = (f32::from(towards.x - from.x), f32::from(towards.y - from.y));
    let scale = f32::from(inches) / (dx * dx + dy * dy).sqrt().max(1.0);
    from.offset((dx * scale).round() as i16, (dy * scale).round() as i16)
}

impl<'v> Situation<'v> {
    pub fn of(view: View<'v>, members: &[FigureId]) -> Option<Self> {
        let members: SmallVec<_> =
            members.iter().copied().filter(|&id| view[id].is_active()).collect();
        let centre = middle(members.iter().map(|&id: &FigureId| view[id].at))?;
        let near = view.near(centre.into(), HORIZON).filter(|(_, it)| view.is_enemy(it));
        let mut enemies: SmallVec<[_; 16]> = near.map(|(id, _)| id).collect();
        enemies.sort_by_key(|&id| view[id].base().gap_squared(centre.into()));
        Some(Self { view, members, centre, enemies })
    }

    pub fn place(&self, id: FigureId) -> Cell {
        self.view[id].base().centre()
    }

    /// The member who stands nearest to an enemy, and how far apart they are.
    pub fn front(&self, enemy: FigureId) -> (Cell, Inches) {
        let gap = |id: FigureId| self.view[id].base().distance(self.view[enemy].base());
        let nearest = self.members.iter().copied().min_by_key(|&id| gap(id));
        nearest.map_or((self.centre, HORIZON), |id| (self.view[id].at, gap(id)))
    }

    /// The gear that the team carries whose first effect `is_wanted`, if it has any.
    pub fn gear(&self, is_wanted: fn(&Effect) -> bool) -> Option<GearId> {
        let mut carried = self.view.gear(self.view[self.members[0]].squad?);
        carried.find(|&id| self.view.scenario().gear(id).effects.first().is_some_and(is_wanted))
    }

    pub fn range(&self, gear: GearId) -> i16 {
        self.view.scenario().gear(gear).range.0 as i16
    }

    /// Where the things lie that `is_wanted` picks.
    pub fn things(
        &self,
        is_wanted: fn(&Effect) -> bool,
    ) -> impl Iterator<Item = Cell> + Clone + 'v {
        self.view.things().filter(move |(it, _)| is_wanted(&it.effect)).map(|(it, _)| it.at)
    }

    /// Whether the creature is after somebody, or soon will be.
    pub fn is_hunting(&self, id: FigureId) -> bool {
        let (figure, kind) = (&self.view[id], self.view.kind(id));
        let is_roused = match figure.mind.intent {
            Intent::Charge { target, .. } => {
                self.view.figure(target).is_some_and(|it| it.side != figure.side)
            }
            Intent::Habit | Intent::Eat { .. } => kind.is_ferocious(),
            _ => false,
        };
        is_roused && !is_busy(self.view, id)
    }

    /// The hunting creatures that can get at the team in their next move, the nearest first.
    pub fn arriving(&self) -> impl Iterator<Item = FigureId> + Clone {
        let arrives = |&id: &FigureId| {
            self.is_hunting(id) && self.front(id).1.0 <= self.view.allowance(id).0 + 1
        };
        self.enemies.iter().copied().filter(arrives)
    }

    pub fn heeds_meat(&self, id: FigureId) -> bool {
        let (figure, kind) = (&self.view[id], self.view.kind(id));
        kind.is_ferocious()
            && figure.field.fed_until <= self.view.turn()
            && !(kind.has(Attribute::Implacable) && figure.stance == Stance::Charging)
    }

    pub fn fears_fire(&self, id: FigureId) -> bool {
        self.view.kind(id).is_creature() && !self.view.kind(id).has(Attribute::Fearless)
    }

    /// Whether the creature is at this meat, or is likely to be after its next move.
    pub fn will_be_at(&self, id: FigureId, meat: Cell) -> bool {
        let (view, figure) = (self.view, &self.view[id]);
        let gap = figure.base().distance(meat.into());
        let passes_it = || self.is_hunting(id) && gap < self.front(id).1;
        let is_drawn = match figure.mind.intent {
            Intent::Eat { at } if has_meat(view, at) => at == meat,
            _ => {
                self.heeds_meat(id)
                    && (view.scent_reaches(meat.into(), figure.base()) || passes_it())
            }
        };
        is_drawn && gap.0 <= view.allowance(id).0 + 1
    }

    /// One member of each calm herd that would stampede, with the middle of that herd.
    pub fn herds(&self) -> SmallVec<[(FigureId, Cell); 2]> {
        let view = self.view;
        let mut herds = SmallVec::<[(FigureId, Cell); 2]>::new();
        for &id in &self.enemies {
            let kind = view.kind(id);
            if kind.is_feeder()
                && kind.size >= Size::Large
                && view[id].mind.intent == Intent::Habit
                && herds.iter().all(|&(other, _)| view.herd(other) != view.herd(id))
            {
                let fellows =
                    view.enemies().filter(|&(other, _)| view.herd(other) == view.herd(id));
                let spread = fellows.map(|(_, it)| it.base()).reduce(Area::joined);
                herds.extend(spread.map(|spread| (id, spread.centre())));
            }
        }
        herds
    }

    /// The enemies that a herd could be run over in one move, the nearest to it first.
    pub fn marks_for(&self, (beast, herd): (FigureId, Cell)) -> SmallVec<[FigureId; 8]> {
        let view = self.view;
        let is_mark = |&(id, it): &(FigureId, &Figure)| {
            view.is_enemy(it)
                && view.kind(id).subclass() != Some(Subclass::Grazer)
                && view.herd(id) != view.herd(beast)
        };
        let near = view.near(herd.into(), view.allowance(beast));
        let mut marks: SmallVec<[_; 8]> = near.filter(is_mark).map(|(id, _)| id).collect();
        marks.sort_by_key(|&id| view[id].base().gap_squared(herd.into()));
        marks
    }

    /// The places from which a call would send the herd at `mark`, the farthest first.
    pub fn behind(&self, herd: Cell, mark: Cell) -> impl Iterator<Item = Cell> + 'v {
        let (view, farthest) = (self.view, noise::CARRIES.0 as i16);
        let line = (4..=farthest).rev().map(move |back| along(herd, mark, -back));
        line.filter(move |&at| view.map().contains(at))
    }
}

pub const fn is_meat(effect: &Effect) -> bool {
    matches!(effect, Effect::Meat { .. })
}

pub const fn is_flame(effect: &Effect) -> bool {
    matches!(effect, Effect::Flame { .. })
}

pub const fn is_snare(effect: &Effect) -> bool {
    matches!(effect, Effect::Snare { .. })
}

pub const fn is_blast(effect: &Effect) -> bool {
    matches!(effect, Effect::Blast { .. })
}
