//! Playing one command, or one phase of the computer's, with seeded or real dice.

use std::cell::Cell;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::game::Game;
use super::undo::Trail;
use super::{
    Asking, BadFaces, Command, Formation, NoUndo, Player, Refused, Seat, Volley, Waiting,
    check_faces,
};
use crate::ai::{Commander, Level};
use crate::engine::dice::{Audience, Dice, Face, Roll, Seeded, Throw};
use crate::engine::model::{Battle, Event, FigureId, Log, Order, Record, SideId};
use crate::engine::view::{View, Viewer};

/// What is played at one go. A game is only ever saved between steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Step {
    Command(Command),
    Phase(Level),
}

/// A step that is held up for real dice.
#[derive(Clone, Debug)]
pub(super) struct Pending {
    pub step: Step,
    pub typed: Vec<Face>,
    pub wanted: Throw,
    pub thrower: Viewer,
    /// What happened before the throw. It joins the history once the step is whole.
    pub so_far: Vec<Record>,
    /// The battle as that has left it.
    pub battle: Arc<Battle>,
}

impl Seat {
    /// Plays a command of the viewer's, and no further. If none of it can be done, nothing is spent
    /// and no die is thrown.
    pub fn submit(&mut self, command: impl Into<Command>) -> Result<(), Refused> {
        let (command, is_curtained) = (command.into(), self.is_curtained());
        // A rival at another screen may never come back.
        let may_concede = self.is_hosted();
        self.change(|game, viewer| match game.waiting(viewer) {
            _ if is_curtained => Err(Refused::NotNow),
            Waiting::Person(side) if command == Command::AutoBattle => {
                game.handed_over = game.handed_over | side.into();
                game.revision += 1;
                Ok(())
            }
            Waiting::Other(_)
                if let (true, Viewer::Side(side)) = (may_concede, viewer)
                    && command == Order::Concede.into() =>
            {
                game.concede_out_of_turn(side);
                Ok(())
            }
            Waiting::Person(_) | Waiting::Over(_) => {
                game.attempt(viewer, Step::Command(command), Vec::new())
            }
            _ => Err(Refused::NotNow),
        })
    }

    /// Plays one phase of the computer's. False if it is not the computer's to play.
    pub fn play_phase(&mut self) -> bool {
        matches!(self.waiting(), Waiting::Computer(_)) && self.change_slowly(Game::play_phase)
    }

    /// Plays the computer's sides until a person is wanted or the battle is over.
    pub fn play_on(&mut self) {
        while self.play_phase() {}
    }

    /// Gives the faces of the throw that the viewer is asked for, and goes on with the step.
    pub fn throw(&mut self, faces: &[Face]) -> Result<(), BadFaces> {
        self.change(|game, viewer| {
            let asked = game.pending.as_ref().filter(|pending| pending.thrower == viewer);
            let pending = asked.ok_or(BadFaces::Unasked)?;
            check_faces(pending.wanted.pool, faces)?;
            let (step, typed) = (pending.step, [&pending.typed, faces].concat());
            let before = Game { before_throw: None, ..game.clone() };
            game.attempt(viewer, step, typed).map_err(|_| BadFaces::Unasked)?;
            game.before_throw = Some(before.into());
            Ok(())
        })
    }

    /// The last throw that the viewer typed, if no order has been given since.
    pub fn correctable(&self) -> Option<Throw> {
        let asked = self.game.before_throw.as_ref()?.pending.as_ref()?;
        (asked.thrower == self.viewer && !self.is_curtained()).then_some(asked.wanted)
    }

    /// Takes back the [correctable](Self::correctable) throw and all that followed, and asks for it
    /// again. False if there is none.
    pub fn take_back_throw(&mut self) -> bool {
        let before = self.correctable().and(self.game.before_throw.clone());
        let Some(before) = before else { return false };
        self.change(|game, _| {
            let (lineage, revision) = (game.lineage.clone(), game.revision);
            *game = Game { lineage, revision, ..Game::clone(&before) };
            game.note_step();
        });
        true
    }

    /// Has the game make the throw that it is waiting for.
    pub fn throw_for_me(&mut self) -> Result<(), BadFaces> {
        let Game { pending, history, seed, .. } = &*self.game;
        let pending = pending.as_ref().ok_or(BadFaces::Unasked)?;
        let purpose = format!("face {} after event {}", pending.typed.len(), history.end());
        let roll = Seeded::stream(*seed, &purpose).throw(pending.wanted);
        self.throw(roll.faces())?;
        self.change(|game, _| game.before_throw = None);
        Ok(())
    }
}

impl Game {
    fn play_phase(&mut self, viewer: Viewer) -> bool {
        let Waiting::Computer(side) = self.waiting(viewer) else { return false };
        let level = match self.player(side) {
            Player::Computer(level) => level,
            Player::Person => Level::Sergeant,
        };
        self.attempt(viewer, Step::Phase(level), Vec::new()).is_ok()
    }

    fn concede_out_of_turn(&mut self, side: SideId) {
        let (mut dice, mut records) = (self.next_dice(), Vec::<Record>::new());
        Arc::make_mut(&mut self.battle).concede_out_of_turn(side, &mut dice, &mut records);
        (self.dice, self.trail) = (dice, Trail::default());
        self.history.extend(&records);
        self.note_step();
    }

    /// Plays a step for the viewer, who throws any real dice.
    pub fn attempt(&mut self, viewer: Viewer, step: Step, typed: Vec<Face>) -> Result<(), Refused> {
        let orders = match step {
            Step::Command(command) => command.orders(self.battle.view(viewer))?,
            Step::Phase(_) => Vec::new(),
        };
        let (mut dice, wanted) = (self.next_dice(), Cell::new(None));
        let player = if self.real_dice { viewer.into() } else { Audience::NOBODY };
        let mut asking = Asking::new(&typed, player, &mut dice, &wanted);
        let mut run = Run::new(&self.battle, &mut asking, &wanted, self.seed);
        run.step(step, &orders);
        let Run { battle, dice: Counted { thrown, .. }, log, played, .. } = run;
        let records = log.records;
        if played.is_empty() {
            return Err(Refused::Nobody);
        }
        self.note_attempt(step, typed.is_empty() && battle.outcome().is_none());
        self.pending = None;
        self.before_throw.take_if(|_| matches!(step, Step::Command(_)));
        if let Some(wanted) = wanted.get() {
            let battle = Arc::new(self.battle.midway(&records));
            let (thrower, so_far) = (viewer, records);
            self.pending = Some(Pending { step, typed, wanted, thrower, so_far, battle });
            return Ok(());
        }

        let (before, place) =
            (std::mem::replace(&mut self.battle, Arc::new(battle)), self.history.end());
        self.dice = dice;
        self.history.extend(&records);
        let barrier = match step {
            Step::Phase(_) => Some(NoUndo::NothingDone),
            Step::Command(_) if thrown => Some(NoUndo::Thrown),
            Step::Command(_) => self.barrier_after(viewer, &before, &records),
        };
        match barrier {
            Some(barrier) => self.trail = Trail::cut_by(barrier),
            None => self.trail.push(before, place, played),
        }
        Ok(())
    }

    /// Counts a step that is about to be kept. It is routine if it took no real dice and the battle
    /// goes on.
    fn note_attempt(&mut self, step: Step, is_routine: bool) {
        let is_persons = self.player(self.battle.phase().side()) == Player::Person;
        let is_sergeants = matches!(
            step,
            Step::Phase(_) | Step::Command(Command::AutoPhase | Command::AutoGroup(_))
        );
        self.assisted |= is_persons && is_sergeants;
        // Watching the enemy's phase just after a load is only looking.
        let is_enemys = !is_persons && self.people().next().is_some();
        match is_enemys && is_routine && !self.lineage.has_been_played() {
            true => self.revision += 1,
            false => self.note_step(),
        }
    }
}

/// A copy of the battle after a command and its orders, and whether they threw any dice.
pub(super) fn play_on_a_copy(
    battle: &Battle,
    command: Command,
    orders: &[Order],
    dice: &mut dyn Dice,
) -> (Battle, bool) {
    let wanted = Cell::new(None);
    let mut run = Run::new(battle, dice, &wanted, 0);
    run.step(Step::Command(command), orders);
    (run.battle, run.dice.thrown)
}

/// One try at a step, on a copy of the battle.
struct Run<'a> {
    battle: Battle,
    dice: Counted<'a>,
    log: UntilAsked<'a>,
    played: Vec<Order>,
    seed: u64,
}

impl<'a> Run<'a> {
    fn new(
        battle: &Battle,
        dice: &'a mut dyn Dice,
        wanted: &'a Cell<Option<Throw>>,
        seed: u64,
    ) -> Self {
        Self {
            battle: battle.clone(),
            dice: Counted { dice, thrown: false },
            log: UntilAsked { records: Vec::new(), wanted },
            played: Vec::new(),
            seed,
        }
    }

    fn step(&mut self, step: Step, orders: &[Order]) {
        match step {
            Step::Phase(level) => self.phase(level),
            Step::Command(Command::AutoPhase) => self.phase(Level::Sergeant),
            Step::Command(Command::AutoGroup(group)) => {
                let members = group.members(self.view());
                self.follow(Commander::new(Level::Sergeant, self.seed).only(members));
            }
            Step::Command(Command::Volley { target, .. }) => self.orders(orders, Some(target)),
            Step::Command(Command::Close { who, target, weapons }) => {
                let moves = Formation::closing(self.view(), who, target).orders(self.view());
                self.orders(&moves.unwrap_or_default(), None);
                let attacks = Volley::plan(self.view(), who, target, weapons).orders(self.view());
                self.orders(&attacks.unwrap_or_default(), Some(target));
            }
            Step::Command(_) => self.orders(orders, None),
        }
    }

    fn view(&self) -> View<'_> {
        self.battle.view(self.battle.phase().side())
    }

    /// Stops when the target dies or splits, so that those who have not fired may choose again.
    fn orders(&mut self, orders: &[Order], target: Option<FigureId>) {
        let is_its_end = |record: &Record| match record.1 {
            Event::Killed { who, .. } | Event::Split { who, .. } => Some(who) == target,
            _ => false,
        };
        for &order in orders {
            if self.is_held_up() {
                return;
            }
            let before = self.log.records.len();
            self.order(order);
            if self.log.records[before..].iter().any(is_its_end) {
                return;
            }
        }
    }

    fn order(&mut self, order: Order) -> bool {
        let played = self.battle.play(order, &mut self.dice, &mut self.log).is_ok();
        self.played.extend(played.then_some(order));
        played
    }

    fn is_held_up(&self) -> bool {
        self.battle.outcome().is_some() || self.log.wanted.get().is_some()
    }

    /// A commander lasts for one step, so a save has nothing of it to hold.
    fn follow(&mut self, mut commander: Commander) {
        while !self.is_held_up() {
            let order = commander.order(self.view());
            if order == Order::End || !self.order(order) || order == Order::Concede {
                return;
            }
        }
    }

    fn phase(&mut self, level: Level) {
        self.follow(Commander::new(level, self.seed));
        if !self.is_held_up() && self.played.last() != Some(&Order::Concede) {
            self.order(Order::End);
        }
    }
}

struct Counted<'a> {
    dice: &'a mut dyn Dice,
    thrown: bool,
}

impl Dice for Counted<'_> {
    fn throw(&mut self, throw: Throw) -> Roll {
        self.thrown = true;
        self.dice.throw(throw)
    }
}

/// Keeps what happens until the typed faces run out.
struct UntilAsked<'a> {
    records: Vec<Record>,
    wanted: &'a Cell<Option<Throw>>,
}

impl Log for UntilAsked<'_> {
    fn record(&mut self, audience: Audience, event: Event) {
        if self.wanted.get().is_none() {
            self.records.record(audience, event);
        }
    }
}
