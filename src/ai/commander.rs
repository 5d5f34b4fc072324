use super::{Level, random, sergeant};
use crate::dice::Seeded;
use crate::model::{FigureId, Order, Phase, Turn};
use crate::view::View;

/// The computer in command of whichever side is to play.
///
/// Ask it for an order and play that, until it says [`Order::End`]. It carries nothing from one
/// phase to the next, so a new one plays a phase exactly as an old one would.
#[derive(Clone, Debug)]
pub struct Commander {
    level: Level,
    seed: u64,
    charges: Option<Vec<FigureId>>,
    shift: Option<Shift>,
}

/// The work of one phase.
#[derive(Clone, Debug)]
struct Shift {
    during: (Turn, Phase),
    whim: Seeded,
    /// Those still to be given orders, the next one last.
    waiting: Vec<FigureId>,
    left_to_instinct: bool,
}

impl Commander {
    pub fn new(level: Level, seed: u64) -> Self {
        Self { level, seed, charges: None, shift: None }
    }

    /// Gives orders to these figures alone. Its [`Order::End`] then means only that it is done.
    pub fn only(self, figures: impl IntoIterator<Item = FigureId>) -> Self {
        Self { charges: Some(figures.into_iter().collect()), shift: None, ..self }
    }

    pub fn level(&self) -> Level {
        self.level
    }

    /// The next order of the side to play, whose view this must be.
    pub fn order(&mut self, view: View) -> Order {
        let now = (view.turn(), view.phase());
        let kept = self.shift.take().filter(|shift| shift.during == now);
        let mut shift = kept.unwrap_or_else(|| self.begin(view));
        let order = self.next(view, &mut shift);
        self.shift = order.is_some().then_some(shift);
        order.unwrap_or(Order::End)
    }

    fn begin(&self, view: View) -> Shift {
        let is_charge = |id: &FigureId| self.charges.as_ref().is_none_or(|ids| ids.contains(id));
        let mut waiting: Vec<_> = view.own().map(|(id, _)| id).filter(is_charge).collect();
        waiting.reverse();
        let during = (view.turn(), view.phase());
        Shift { during, whim: self.whim(during), waiting, left_to_instinct: false }
    }

    fn whim(&self, (turn, phase): (Turn, Phase)) -> Seeded {
        let purpose = match phase {
            Phase::Deployment(_) => "deploy",
            Phase::Creatures(_) => "creatures",
            Phase::Squads(_) => "squads",
        };
        let moment = u64::from(turn.0) << 8 | u64::from(phase.side().0);
        Seeded::stream(Seeded::new(self.seed).word() ^ moment, purpose)
    }

    fn next(&self, view: View, shift: &mut Shift) -> Option<Order> {
        if view.outcome().is_some() || matches!(view.phase(), Phase::Deployment(_)) {
            return None;
        }
        if self.level == Level::Instinct
            && self.charges.is_none()
            && matches!(view.phase(), Phase::Creatures(_))
        {
            let was_left = std::mem::replace(&mut shift.left_to_instinct, true);
            return (!was_left).then_some(Order::Instinct);
        }
        while let Some(&who) = shift.waiting.last() {
            let order = match self.level {
                Level::Random => random::order(view, who, &mut shift.whim),
                _ => sergeant::order(view, who),
            };
            if order.is_some() {
                return order;
            }
            shift.waiting.pop();
        }
        None
    }
}
