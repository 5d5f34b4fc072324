//! What the enemy will do next, as things stand or after a command.

use super::{Command, Planner};
use crate::ai::{Commander, Level};
use crate::engine::dice::{Dice, Seeded};
use crate::engine::forecast::{self, Outlook, Players};
use crate::engine::model::{Battle, FigureId, Log, Order};
use crate::session::step::play_on_a_copy;

impl Planner<'_> {
    /// What to expect on ending the turn, after any command. One that would be refused changes
    /// nothing. This takes some milliseconds.
    pub fn outlook(self, after: Option<Command>) -> Outlook {
        self.outlook_while(after, &|| true).unwrap_or_default()
    }

    /// The same, unless it stops being wanted on the way.
    pub fn outlook_while(
        self,
        after: Option<Command>,
        is_wanted: &dyn Fn() -> bool,
    ) -> Option<Outlook> {
        let command = after.and_then(|command| Some((command, command.orders(self.view).ok()?)));
        let mut players = Supposed { planner: self, known: self.view.imagine(), command };
        // A command that throws no dice need be played only once.
        if let Some((command, orders)) = &players.command
            && let (played, false) =
                play_on_a_copy(&players.known, *command, orders, &mut Seeded::new(0))
        {
            (players.known, players.command) = (played, None);
        }
        forecast::outlook(self.view, &players, is_wanted)
    }
}

/// Creatures on instinct follow it, and the sergeant stands in for any other commander. For an
/// enemy he only fights: a watch or a trick would do its harm too late to be counted.
struct Supposed<'b> {
    planner: Planner<'b>,
    known: Battle,
    command: Option<(Command, Vec<Order>)>,
}

impl Players for Supposed<'_> {
    fn start(&self, dice: &mut dyn Dice) -> Battle {
        match &self.command {
            Some((command, orders)) => play_on_a_copy(&self.known, *command, orders, dice).0,
            None => self.known.clone(),
        }
    }

    fn play_phase(&self, battle: &mut Battle, dice: &mut dyn Dice, log: &mut dyn Log) {
        let (view, side) = (self.planner.view, battle.phase().side());
        let is_wild = self.planner.instinct.meets(side.into());
        let level = if is_wild { Level::Instinct } else { Level::Sergeant };
        let mut commander = match view.scenario().are_friends(view.side(), side) {
            true => Commander::new(level, 0),
            false => Commander::new(level, 0).only_fighting(),
        };
        commander.play_phase(battle, dice, log);
    }

    fn is_commanded(&self, enemy: FigureId) -> bool {
        !self.planner.is_on_instinct(enemy)
    }
}
