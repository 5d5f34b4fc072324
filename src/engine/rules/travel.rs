//! A move, played step by step.
//!
//! Every move goes through [`Umpire::travel`]: ordered or on instinct, in panic, to ram or to board.
//! To make something happen on the way, add an [`Interruption`], say in [`interruption`] which step
//! sets it off, and play it in [`Umpire::interrupt`].

use std::ops::ControlFlow;

use super::Umpire;
use crate::engine::dice::Audience;
use crate::engine::grid::{Cell, Mobility, Path};
use crate::engine::model::{Battle, Event, FigureId, Gait, Spent};

/// Something that stops a move, for a moment or for good.
#[derive(Clone, Copy)]
enum Interruption {
    /// An enemy that the side had not seen stands in the way.
    Blocked,
}

impl Interruption {
    /// Whether it comes before the step that sets it off, and not after.
    const fn prevents_the_step(self) -> bool {
        matches!(self, Self::Blocked)
    }
}

/// What a step to `to` would set off, on a move that is to end at `end`.
#[inline]
fn interruption(battle: &Battle, who: FigureId, to: Cell, end: Cell) -> Option<Interruption> {
    let (figure, kind) = (&battle[who], battle.kind(who));
    let is_blocked = battle.board.any_on(figure.base_at(to), |id| battle[id].side != figure.side)
        && kind.trample().is_none()
        && (kind.mobility() != Mobility::Flying || to == end);
    is_blocked.then_some(Interruption::Blocked)
}

/// The most steps of a path, up to `steps`, after which the figure stands where nobody else does.
pub(super) fn last_stop(battle: &Battle, who: FigureId, path: &Path, steps: usize) -> usize {
    let stops = (1..).zip(path.cells().take(steps)).filter(|&(_, at)| battle.has_room(who, at));
    stops.last().map_or(0, |(steps, _)| steps)
}

impl Umpire<'_> {
    /// Moves a figure along a path. True if it got to the end and is still on the table.
    pub fn travel(&mut self, who: FigureId, path: Path, gait: Gait) -> bool {
        let first = path.cells().enumerate().find_map(|(taken, to)| {
            interruption(self.battle, who, to, path.end()).map(|it| (taken, it))
        });
        let Some((taken, interruption)) = first else { return self.advance(who, path, gait) };
        let steps = taken + usize::from(!interruption.prevents_the_step());
        let (leg, rest) = path.split(last_stop(self.battle, who, &path, steps));
        self.advance(who, leg, gait);
        self.interrupt(who, interruption).is_continue()
            && self.battle[who].is_active()
            && self.travel(who, rest, gait)
    }

    /// Plays an interruption, and says whether the move may go on. One that lets it go on must use
    /// up its own cause, since the mover may have stopped short and will take the step again.
    fn interrupt(&mut self, who: FigureId, interruption: Interruption) -> ControlFlow<()> {
        match interruption {
            Interruption::Blocked => {
                self.figure(who).spent |= Spent::Moved;
                let audience = Audience::UMPIRE | self.battle[who].side.into();
                self.log.record(audience, Event::Blundered { who });
                ControlFlow::Break(())
            }
        }
    }

    /// Takes a run of steps that nothing interrupts, which the log gives as one move. True if the
    /// figure is still on the table.
    fn advance(&mut self, who: FigureId, leg: Path, gait: Gait) -> bool {
        if let Some(heading) = leg.heading() {
            let underfoot = self.clear_the_way(who, &leg);
            let figure = self.figure(who);
            figure.facing = heading;
            figure.spent |= Spent::Moved;
            self.set_down(who, leg.end());
            self.report_move(who, leg, gait);
            self.trample(who, &underfoot);
            self.note_arrival(who);
        }
        self.battle[who].is_active()
    }
}
