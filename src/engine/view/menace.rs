//! The ground that an enemy could strike next turn, whoever stood on it.
//!
//! With no target there is no hit number, so this takes in only movement, range and sight.
//! [`View::threatened_by`] answers for figures where they stand.

use super::View;
use crate::engine::grid::{Area, BitGrid, Inches, Map};
use crate::engine::model::{Attribute, FigureId};

impl View<'_> {
    /// Whether a known enemy could strike at any of these bases.
    pub fn menaces(self, enemy: FigureId, marks: &[Area]) -> bool {
        let Some(spread) = marks.iter().copied().reduce(Area::joined) else { return false };
        let range = self.striking_range(enemy);
        self.any_stand(enemy, spread, |base| marks.iter().any(|&it| self.strikes(base, range, it)))
    }

    /// Adds the cells of `window` at which a known enemy could strike.
    pub fn add_menace(self, enemy: FigureId, window: Area, cells: &mut BitGrid) {
        let range = self.striking_range(enemy);
        self.any_stand(enemy, window, |base| {
            for cell in base.grown(range.0 as i16).clipped(window).cells() {
                if !cells.contains(cell) && self.strikes(base, range, cell.into()) {
                    cells.set(cell, true);
                }
            }
            false
        });
    }

    /// A squad's guns would cover the table, so they count only for contact.
    fn striking_range(self, enemy: FigureId) -> Inches {
        match self[enemy].squad {
            Some(_) => Inches::CONTACT,
            None => self.kind(enemy).longest_range().min(Inches(2 * Map::LONGEST_SIDE as u16)),
        }
    }

    /// Tries each base from which it could attack, unless all are out of range of `near`.
    fn any_stand(self, enemy: FigureId, near: Area, mut suits: impl FnMut(Area) -> bool) -> bool {
        let figure = &self[enemy];
        if self.kind(enemy).has(Attribute::MovesOrFires) {
            return suits(figure.base());
        }
        let farthest = Inches(self.allowance(enemy).0 + self.striking_range(enemy).0 + 1);
        figure.base().is_within(farthest, near)
            && self.reach(enemy).cells().any(|at| suits(figure.base_at(at)))
    }

    fn strikes(self, base: Area, range: Inches, mark: Area) -> bool {
        base.is_within(range, mark) && (range <= Inches::CONTACT || self.in_sight(base, mark))
    }
}
