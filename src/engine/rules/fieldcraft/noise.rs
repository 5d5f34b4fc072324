//! The shout and the roar.

use super::may_use_verb;
use crate::engine::grid::Inches;
use crate::engine::model::{Battle, Cause, Event, FigureId, Noise, Refusal, Spent, Turn, Verb};
use crate::engine::rules::{Umpire, morale};

/// How far a shout or a roar is heard.
pub const CARRIES: Inches = Inches(18);
/// A creature roars once in this many turns.
pub const ROARS_EVERY: u16 = 3;

pub fn check_shout(battle: &Battle, who: FigureId) -> Result<(), Refusal> {
    may_use_verb(battle, who, Verb::Shout)?;
    if battle[who].field.watch.is_some() { Err(Refusal::Watching) } else { Ok(()) }
}

pub fn check_roar(battle: &Battle, who: FigureId) -> Result<(), Refusal> {
    may_use_verb(battle, who, Verb::Roar)?;
    let turn = battle[who].field.roars_from;
    if battle.turn() < turn { Err(Refusal::RoarsAgain(turn)) } else { Ok(()) }
}

impl Umpire<'_> {
    pub(in crate::engine::rules) fn shout(&mut self, who: FigureId) {
        self.make_noise(who, Event::Shouted { who });
    }

    /// A noise to other kinds of creature, and a harder morale check for the enemy nearby.
    pub(in crate::engine::rules) fn roar(&mut self, who: FigureId) {
        self.make_noise(who, Event::Roared { who });
        self.figure(who).field.roars_from = Turn(self.battle.turn().0 + ROARS_EVERY);
        let (battle, figure) = (&*self.battle, &self.battle[who]);
        let near =
            battle.near(figure.base(), morale::RANGE).filter(|it| battle.are_enemies(figure, it.1));
        for id in near.map(|(id, _)| id).collect::<Vec<_>>() {
            self.shake(id, Cause::Roar);
        }
    }

    /// Gives up the figure's attack, and gives away where it is.
    fn make_noise(&mut self, who: FigureId, event: Event) {
        let figure = self.figure(who);
        (figure.spent, figure.attacks_made) = (figure.spent | Spent::Attacked, u8::MAX);
        let (at, turn) = (figure.base().centre(), self.battle.turn());
        self.set_exposed(who, true);
        self.tell(who, event);
        self.battle.state.land.noises.push(Noise { at, range: CARRIES, maker: Some(who), turn });
    }
}
