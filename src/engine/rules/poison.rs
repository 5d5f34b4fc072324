//! The throw against poison that follows every battle.

use super::Umpire;
use crate::engine::dice::{Pool, Throw};
use crate::engine::model::{Attribute, Event, Fate, Frame, Status};

/// The total of one die and REP that survives poison.
pub const SURVIVED_ON: u8 = 9;

impl Umpire<'_> {
    /// Throws for each poisoned figure, and leaves `poisoned` set only on those that it killed.
    pub fn throw_for_poison(&mut self) {
        for who in self.battle.ids() {
            let (figure, kind) = (self.battle[who], self.battle.kind(who));
            // A soldier who was hit is only down, but a creature with no hit points left is dead.
            let past_help = kind.frame != Frame::Flesh
                || kind.is_creature()
                    && !kind.has(Attribute::Hardy)
                    && figure.status == Status::Dead;
            if !figure.poisoned || past_help {
                self.figure(who).poisoned = false;
                continue;
            }
            let needed = SURVIVED_ON.saturating_sub(figure.rep.0);
            let roll = self.throw_for(
                who,
                Throw::new(Pool::d6(1), "to survive the poison").needing(needed).in_the_aftermath(),
            );
            let survived = roll.reaches(needed);
            self.tell(
                who,
                Event::PoisonThrown { who, roll, rep: figure.rep, needs: SURVIVED_ON, survived },
            );
            self.figure(who).poisoned = !survived;
            if !survived && figure.is_in_play() {
                self.kill(who, None, Fate::Slain);
            }
        }
    }
}
