use super::colonel::Colonel;
use super::habits::Routine;
use super::random::Random;
use super::sergeant::{Ploy, Sergeant};
use super::{Level, withdrawal};
use crate::engine::dice::{Dice, Seeded};
use crate::engine::model::{Battle, FigureId, Log, Order, Phase, Turn};
use crate::engine::view::View;

/// The computer in command of whichever side is to play.
///
/// Ask it for an order and play that, until it says [`Order::End`]. It carries nothing from one
/// phase to the next, so a new one plays a phase exactly as an old one would.
#[derive(Clone, Debug)]
pub struct Commander {
    level: Level,
    seed: u64,
    charges: Option<Vec<FigureId>>,
    only_fights: bool,
    at_work: Option<((Turn, Phase), Officer)>,
}

/// Whoever plays one phase.
#[derive(Clone, Debug)]
enum Officer {
    /// Gives at most this one order.
    Once(Option<Order>),
    Random(Random),
    Habit(Routine),
    Sergeant(Box<Sergeant>),
    Colonel(Box<Colonel>),
}

impl Commander {
    pub fn new(level: Level, seed: u64) -> Self {
        Self { level, seed, charges: None, only_fights: false, at_work: None }
    }

    /// Gives orders to these figures alone. Its [`Order::End`] then means only that it is done.
    pub fn only(self, figures: impl IntoIterator<Item = FigureId>) -> Self {
        Self { charges: Some(figures.into_iter().collect()), at_work: None, ..self }
    }

    /// A sergeant's squads then attack whatever they can, and play no trick.
    pub fn only_fighting(self) -> Self {
        Self { only_fights: true, at_work: None, ..self }
    }

    /// The next order of the side to play, whose view this must be.
    pub fn order(&mut self, view: View) -> Order {
        let now = (view.turn(), view.phase());
        let officer = match &mut self.at_work {
            Some((since, officer)) if *since == now => officer,
            _ => &mut self.at_work.insert((now, self.appoint(view))).1,
        };
        let order = match officer {
            _ if view.outcome().is_some() => None,
            Officer::Once(order) => order.take(),
            Officer::Random(random) => random.order(view),
            Officer::Habit(routine) => routine.order(view),
            Officer::Colonel(colonel) => colonel.order(view),
            Officer::Sergeant(sergeant) => sergeant.order(view),
        };
        order.unwrap_or_else(|| {
            self.at_work = None;
            Order::End
        })
    }

    /// Plays the rest of the phase, and ends it.
    pub fn play_phase(&mut self, battle: &mut Battle, dice: &mut dyn Dice, log: &mut dyn Log) {
        while battle.outcome().is_none() {
            let order = self.order(battle.view(battle.phase().side()));
            let played = battle.play(order, dice, log);
            debug_assert_eq!(played, Ok(()), "{} gave {order:?}", self.level);
            if played.is_err() {
                _ = battle.play(Order::End, dice, log);
            }
            if played.is_err() || matches!(order, Order::End | Order::Concede) {
                break;
            }
        }
        self.at_work = None;
    }

    fn appoint(&self, view: View) -> Officer {
        let is_charge = |id: &FigureId| self.charges.as_ref().is_none_or(|ids| ids.contains(id));
        let figures = view.own().map(|(id, _)| id).filter(is_charge);
        match (self.level, view.phase()) {
            (Level::Random | Level::Instinct | Level::Habit(_), Phase::Deployment(_)) => {
                Officer::Once(None)
            }
            (Level::Instinct, Phase::Creatures(_)) if self.charges.is_none() => {
                Officer::Once(Some(Order::Instinct))
            }
            (Level::Sergeant | Level::Colonel, _)
                if self.charges.is_none() && withdrawal::is_due(view) =>
            {
                Officer::Once(Some(Order::Concede))
            }
            (Level::Random, _) => Officer::Random(Random::new(self.rng(view), figures)),
            (Level::Habit(habit), _) => Officer::Habit(Routine::new(habit, view, figures)),
            (Level::Colonel, _) => {
                Officer::Colonel(Box::new(Colonel::new(view, figures, self.rng(view))))
            }
            (_, phase) => {
                let mut sergeant = Box::new(Sergeant::new(view, figures));
                if self.only_fights && matches!(phase, Phase::Squads(_)) {
                    sergeant.teams.iter_mut().for_each(|team| team.ploy = Ploy::Fight);
                }
                Officer::Sergeant(sergeant)
            }
        }
    }

    /// A generator of its own for this phase, which tells nothing about the game's dice.
    fn rng(&self, view: View) -> Seeded {
        let creatures = u64::from(matches!(view.phase(), Phase::Creatures(_)));
        let moment = u64::from(view.turn().0) << 16 | u64::from(view.side().0) << 8 | creatures;
        Seeded::new(Seeded::stream(self.seed, "whim").word() ^ moment)
    }
}
