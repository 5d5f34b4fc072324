//! The Reaction of Prey, which a hunted herd takes in place of the usual tests.

use super::fieldcraft::senses;
use super::reaction::nearest_humanoid;
use super::{Umpire, fog};
use crate::engine::dice::{Dice, Pool, Roll, Throw};
use crate::engine::grid::{Area, Aspect, Cell, Direction, Going, Mobility, Terrain};
use crate::engine::model::{Battle, Event, FigureId, Intent, Prey, Response, Test, Turn};

/// The hunt's rules, if the creature is one of the hunted herd.
pub(super) fn rules_for(battle: &Battle, who: FigureId) -> Option<Prey> {
    battle.scenario.prey.filter(|prey| battle.herd(who) == Some(prey.herd))
}

/// Whether it is hunted prey that is not fighting, and so no cause for a morale check.
pub(super) fn is_harmless(battle: &Battle, who: FigureId) -> bool {
    rules_for(battle, who).is_some() && battle[who].mind.fights_for == 0
}

/// Whether it is hunted prey that is neither running nor fighting.
pub(super) fn is_undecided(battle: &Battle, who: FigureId) -> bool {
    let mind = battle[who].mind;
    rules_for(battle, who).is_some()
        && mind.fights_for == 0
        && !matches!(mind.intent, Intent::Leave { .. })
}

/// The hunter that it sees or smells. Once it has fought, that is the nearest at any range.
/// With fieldcraft, latecomers go unnoticed until they have had a turn.
pub(super) fn alarmed_by(battle: &Battle, who: FigureId) -> Option<FigureId> {
    let (prey, figure) = (rules_for(battle, who)?, &battle[who]);
    if figure.mind.has_sighted {
        return nearest_humanoid(battle, who, None);
    }
    let farthest = prey.alarm.max(prey.alarm_in_cover).max(senses::SMELT_DOWNWIND);
    let has_just_come = |id| {
        battle.scenario.has_fieldcraft() && battle.scenario.muster(id).arrives == battle.turn()
    };
    let is_unnoticed = |id| battle.turn() > Turn(1) && has_just_come(id);
    battle.nearest(figure.base(), Some(farthest), |id, other| {
        let range = if battle.is_in_cover(id) { prey.alarm_in_cover } else { prey.alarm };
        let is_seen = || {
            other.base().is_within(range, figure.base())
                && fog::perceives(battle, figure.base(), id)
        };
        battle.is_live_enemy(figure, other)
            && !is_unnoticed(id)
            && (senses::wind_carries(battle, other.base(), figure.base()) || is_seen())
    })
}

/// Whether it would take one of fieldcraft's tests. A hunted herd heeds no meat, and no noise in
/// the turn after an attack, when the Reaction of Prey decides.
pub(super) fn heeds(battle: &Battle, who: FigureId, test: Test) -> bool {
    let mut victims = battle.state.provocations.iter().map(|&(victim, _)| victim);
    rules_for(battle, who).is_none()
        || test == Test::MeetsFire
        || test == Test::HearsNoise && !victims.any(|it| battle.herd(it) == battle.herd(who))
}

pub(super) fn react(battle: &Battle, who: FigureId, dice: &mut dyn Dice) -> (Roll, Response) {
    let roll = dice.throw(Throw::new(Pool::d6(2), "for the Reaction of Prey"));
    let response = match rules_for(battle, who) {
        Some(prey) if roll.total() <= prey.flees_to.into() => Response::Flee,
        Some(prey) if roll.total() <= prey.scatters_to.into() => Response::Scatter,
        _ => Response::Charge,
    };
    (roll, response)
}

/// A cell to run from. Neighbours in the herd's list go three eighths of a circle apart.
pub(super) fn scatters_from(battle: &Battle, who: FigureId) -> Cell {
    near_cell(battle, who, Direction::ALL[3 * who.index() % Direction::ALL.len()])
}

/// The cell three steps from the figure, or the nearest to that on the table.
fn near_cell(battle: &Battle, who: FigureId, way: Direction) -> Cell {
    battle.map().bounds().nearest(battle[who].base().centre().step(way).step(way).step(way))
}

/// The cells from `start`, that one included, in a straight line without end.
fn ray(start: Cell, way: Direction) -> impl Iterator<Item = Cell> {
    std::iter::successors(Some(start), move |at| Some(at.step(way)))
}

/// How much a fleeing herd would rather not cross a cell.
fn reluctance(terrain: Terrain) -> usize {
    match terrain.going(Mobility::Creature) {
        Going::Impassable => 12,
        _ if terrain == Terrain::Hill => 8,
        Going::Full if !terrain.is_cover() => 0,
        _ => 4,
    }
}

/// The way that a herd flees: at most a quarter turn from straight away from the hunter, clear of
/// others nearby, and then downhill and over open ground.
fn way_to_flee(battle: &Battle, herd: &[FigureId], hunter: FigureId) -> Option<Direction> {
    let spread = herd.iter().map(|&id| battle[id].base()).reduce(Area::joined)?;
    let (map, pace) = (battle.map(), battle.fast_pace(herd[0]));
    let away = battle[hunter].base().bearing(spread).unwrap_or(battle[herd[0]].facing);
    let is_barred = |way: Direction| {
        battle.near(spread, pace).any(|(_, other)| {
            battle.is_live_enemy(&battle[herd[0]], other)
                && way.opposite().aspect(spread.vector_to(other.base())) == Aspect::Behind
        })
    };
    // On each cell, an eighth of a turn weighs a quarter as much as woods do.
    let weigh = |eighths: i8| {
        let ahead = |&id: &FigureId| ray(battle[id].at, away.turned(eighths)).skip(1);
        let cells = herd.iter().flat_map(|id| ahead(id).take(pace.0.into()));
        let ground = cells.map(|at| reluctance(map.terrain(map.bounds().nearest(at))));
        ground.map(|weight| weight + usize::from(eighths.unsigned_abs())).sum::<usize>()
    };
    let turns = [0, 1, -1, 2, -2].into_iter();
    turns.min_by_key(|&it| (is_barred(away.turned(it)), weigh(it))).map(|it| away.turned(it))
}

impl Umpire<'_> {
    /// Sends all that are about to flee one way: that of any which are running already.
    pub fn flee_together(&mut self, herd: &[FigureId], hunter: FigureId) {
        let running = herd.iter().find_map(|&id| match self.battle[id].mind.intent {
            Intent::Leave { from, exit, .. } => Area::from(from).bearing(exit?.into()),
            _ => None,
        });
        let Some(way) = running.or_else(|| way_to_flee(self.battle, herd, hunter)) else { return };
        for &who in herd {
            let (figure, ground) = (self.battle[who], self.battle.ground(who));
            if let Intent::Leave { exit: None, fast, .. } = figure.mind.intent {
                let edge = ray(figure.at, way).take_while(|&at| ground.positions().contains(at));
                let exit = edge.last().filter(|&exit| ground.connects(figure.at, exit));
                let from = near_cell(self.battle, who, way.opposite());
                self.figure(who).mind.intent = Intent::Leave { from, exit, fast };
            }
        }
    }

    pub fn turn_at_bay(&mut self, who: FigureId, herd: &[FigureId]) {
        let Some(prey) = rules_for(self.battle, who) else { return };
        let roll = self.throw_for(who, Throw::new(prey.fights_for, "for how long the prey fights"));
        self.tell(who, Event::TurnedAtBay { who, roll });
        for &member in herd {
            if is_undecided(self.battle, member) {
                let mind = &mut self.figure(member).mind;
                (mind.fights_for, mind.has_sighted) =
                    (u8::try_from(roll.total()).unwrap_or(u8::MAX), true);
            }
        }
    }

    /// Counts off one activation of the prey's fight, and finds it a new target after a kill.
    pub fn count_down_fight(&mut self, who: FigureId) {
        let mind = self.battle[who].mind;
        let Some(left) = mind.fights_for.checked_sub(1) else { return };
        let intent = match mind.intent {
            Intent::Leave { .. } => mind.intent,
            _ if left == 0 => Intent::Habit,
            Intent::Charge { target, .. } if self.battle[target].is_in_play() => mind.intent,
            _ => nearest_humanoid(self.battle, who, None).map_or(Intent::Habit, Intent::charge),
        };
        let mind = &mut self.figure(who).mind;
        (mind.fights_for, mind.intent) = (left, intent);
    }
}
