//! What the enemy will do before the side next gives orders, found by playing it many times.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::mem::discriminant;
use std::sync::Arc;

use itertools::Itertools;

use super::Chance;
use super::even_dice::{EvenDice, ROUND};
use crate::engine::dice::{Audience, Dice};
use crate::engine::grid::{Area, Cell};
use crate::engine::model::{
    AttackId, Battle, Event, Figure, FigureId, Hazard, Intent, Log, Order, Outcome, Phase,
    Scenario, Stance, Status, Turn,
};
use crate::engine::view::View;

/// What a side can expect if it ends its turn now. Every figure is sampled. A defeat does not cut
/// it short, since the side has the rest to deal with as well.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outlook {
    /// The mean number of its and its allies' figures that fall.
    pub losses: f64,
    /// The mean number that leave the table and are lost, which counts towards defeat as much.
    pub fled: f64,
    /// The chance that another side wins the battle meanwhile.
    pub defeat: Chance,
    /// The likeliest way in which it does.
    pub defeated_by: Option<Outcome>,
    /// Each of them that may fall, likeliest first.
    pub at_risk: Vec<(FigureId, Chance)>,
    /// Each figure of any side that a hazard may catch, in the order of their ids.
    pub caught: Vec<(FigureId, Hazard, Chance)>,
    /// Each enemy that is in sight or about to come on, in the order of their ids.
    pub enemies: Vec<EnemyOutlook>,
    pub samples: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub struct EnemyOutlook {
    pub who: FigureId,
    /// Where it stands, or will come on.
    pub base: Area,
    /// A commander chooses for it, so this is only what it could do.
    pub is_commanded: bool,
    /// The side plays again before it does, so nothing that it will do is counted.
    pub plays_later: bool,
    /// The chance that it dies meanwhile, before or after it acts.
    pub dies: Chance,
    /// Likeliest first.
    pub courses: Vec<Course>,
    /// Each of its attacks that may be made in a cone.
    pub cones: Vec<Cone>,
}

/// An attack that takes in more than its target, in its likeliest place.
#[derive(Clone, Debug, PartialEq)]
pub struct Cone {
    /// That it is made anywhere.
    pub chance: Chance,
    pub attack: AttackId,
    pub from: Area,
    pub target: FigureId,
}

/// One thing that an enemy may do.
#[derive(Clone, Debug, PartialEq)]
pub struct Course {
    pub chance: Chance,
    pub deed: Deed,
    /// Whom it attacks, or is charging at.
    pub target: Option<FigureId>,
    /// Its likeliest way: where the top left of its base is now, and after each step.
    pub path: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    /// It makes an attack, and is left in this stance.
    Attacks(Stance),
    /// It attacks nobody, and is left in this stance.
    Takes(Stance),
    /// It leaves by a zone that its side is making for.
    GetsThrough(Stance),
    /// The battle is over before its side plays.
    GetsNoTurn(Stance),
    /// It dies before it has attacked.
    Dies,
}

/// Courses that differ only in their target or in how an attack comes about.
#[derive(Clone, Debug, PartialEq)]
pub struct Tendency<'o> {
    pub chance: Chance,
    pub likeliest: &'o Course,
    pub other_targets: Vec<FigureId>,
}

/// The players of a sample.
pub trait Players {
    /// What the side knows once it has given its last orders, which may take dice.
    fn start(&self, dice: &mut dyn Dice) -> Battle;

    /// Plays another side's phase, and ends it.
    fn play_phase(&self, battle: &mut Battle, dice: &mut dyn Dice, log: &mut dyn Log);

    fn is_commanded(&self, enemy: FigureId) -> bool;
}

/// Samples the outlook, unless it stops being wanted on the way.
pub fn outlook(view: View, players: &dyn Players, is_wanted: &dyn Fn() -> bool) -> Option<Outlook> {
    if view.outcome().is_some() {
        return Some(Outlook::default());
    }
    let (side, samples) = (view.side(), samples(view, players));
    let mut enemies: Vec<_> = cast(view)
        .filter(|(_, it)| view.scenario().kind(it.kind).fights())
        .map(|(who, it)| Tally::of(who, it.base(), it.is_active() && view.is_held(who)))
        .collect();
    let mut caught = BTreeMap::<(FigureId, Hazard), usize>::new();
    let mut fallen = BTreeMap::<FigureId, usize>::new();
    let (mut defeats, mut fled) = (Vec::new(), 0);
    for sample in 0..samples {
        is_wanted().then_some(())?;
        let mut dice = EvenDice::new(view, sample);
        let mut battle = players.start(&mut dice);
        let mut log = Doings::of(&battle);
        battle.plays_past_defeat = Some((side, None));
        play_on(&mut battle, view, players, &mut dice, &mut log);
        let outcome = battle.plays_past_defeat.and_then(|it| it.1).or(battle.outcome());
        defeats.extend(outcome.filter(|&it| view.scenario().has_lost(side, it)));
        let was_lost = |id| view.figure(id).is_some_and(Figure::is_lost);
        for (id, figure) in battle.figures() {
            if !view.is_enemy(figure) && figure.is_lost() && !was_lost(id) {
                match figure.status {
                    Status::Dead => *fallen.entry(id).or_default() += 1,
                    _ => fled += 1,
                }
            }
        }
        for &blow in log.caught.iter().filter(|it| view.figure(it.0).is_some()).unique() {
            *caught.entry(blow).or_default() += 1;
        }
        for tally in &mut enemies {
            let figure = &battle[tally.who];
            let phase = if figure.squad.is_some() { Phase::Squads } else { Phase::Creatures };
            let has_played = log.phases.contains(&phase(figure.side));
            tally.plays_later |= battle.outcome().is_none()
                && figure.is_in_play()
                && figure.squad.is_some()
                && !has_played;
            tally.add(&battle, has_played, std::mem::take(&mut log.figures[tally.who.index()]));
        }
    }
    let share = |count: usize| count as f64 / samples as f64;
    // A crew that bails out counts among the losses, but has no name yet.
    let mut at_risk: Vec<_> = fallen.iter().filter(|(id, _)| view.figure(**id).is_some()).collect();
    at_risk.sort_by_key(|&(_, &count)| Reverse(count));
    Some(Outlook {
        losses: share(fallen.values().sum()),
        fled: share(fled),
        defeat: share(defeats.len()),
        defeated_by: (defeats.iter().copied())
            .max_by_key(|one| defeats.iter().filter(|&it| it == one).count()),
        at_risk: at_risk.into_iter().map(|(&id, &count)| (id, share(count))).collect(),
        caught: caught.into_iter().map(|((id, hazard), it)| (id, hazard, share(it))).collect(),
        enemies: enemies.into_iter().map(|it| it.outlook(view, players, share)).collect(),
        samples,
    })
}

/// The enemies in sight, and those that are announced for the next turn.
fn cast(view: View<'_>) -> impl Iterator<Item = (FigureId, &Figure)> {
    let (scenario, next) = (view.scenario(), Turn(view.turn().0 + 1));
    let is_due = move |id| scenario.announces(id, view.turn()) && !scenario.announces(id, next);
    view.battle.figures().filter(move |&(id, it)| {
        view.is_enemy(it)
            && scenario.kind(it.kind).fights()
            && (is_due(id) || it.is_active() && view.figure(id).is_some())
    })
}

/// As many as take about the same time in any battle, in whole rounds where that can be.
fn samples(view: View, players: &dyn Players) -> usize {
    /// In activations on instinct, each of which takes about 15 microseconds.
    const BUDGET: usize = 1_500;
    const COMMANDED_COSTS: usize = 4;
    const FEWEST: usize = 2;
    let cost = |(id, _)| if players.is_commanded(id) { COMMANDED_COSTS } else { 1 };
    let work = 3 + view.own().count() / 8 + cast(view).map(cost).sum::<usize>();
    match BUDGET / work {
        few @ ..ROUND => few.max(FEWEST),
        many => many - many % ROUND,
    }
}

/// Ends the side's phase, and plays until that phase comes round again. From deployment or from
/// another side's phase, it plays until the side's first.
fn play_on(
    battle: &mut Battle,
    view: View,
    players: &dyn Players,
    dice: &mut dyn Dice,
    log: &mut dyn Log,
) {
    let (side, start) = (view.side(), view.phase());
    let is_own = |phase: Phase| phase.side() == side && !matches!(phase, Phase::Deployment(_));
    while battle.outcome().is_none() && battle.turn().0 <= view.turn().0 + 1 {
        match battle.phase().side() == side {
            true => _ = battle.play(Order::End, dice, log),
            false => players.play_phase(battle, dice, log),
        }
        if is_own(battle.phase()) && (battle.phase() == start || !is_own(start)) {
            return;
        }
    }
}

/// What one figure did in one sample.
#[derive(Clone, Default)]
struct Doing {
    steps: Vec<Cell>,
    /// The first that it set out to attack, and the first that it only walked over.
    struck: Option<FigureId>,
    trampled: Option<FigureId>,
    cones: Vec<Aimed>,
}

/// An attack, the last step before it, and its target.
type Aimed = (AttackId, Option<Cell>, FigureId);

/// The log of one sample.
struct Doings {
    scenario: Arc<Scenario>,
    figures: Vec<Doing>,
    caught: Vec<(FigureId, Hazard)>,
    phases: Vec<Phase>,
}

impl Doings {
    fn of(battle: &Battle) -> Self {
        let figures = vec![Doing::default(); battle.ids().count()];
        let phases = vec![battle.phase()];
        Self { scenario: battle.scenario().clone(), figures, caught: Vec::new(), phases }
    }
}

impl Log for Doings {
    fn record(&mut self, audience: Audience, event: Event) {
        if let Event::Caught { who, hazard, hit: true, .. } = event {
            self.caught.push((who, hazard));
        } else if let Event::PhaseBegan { phase, .. } = event {
            self.phases.push(phase);
        }
        let (Event::Moved { who, .. } | Event::Attacked { who, .. } | Event::Enveloped { who, .. }) =
            event
        else {
            return;
        };
        let doing = self.figures.get_mut(who.index());
        let Some(doing) = doing.filter(|_| audience.meets(Audience::UMPIRE)) else { return };
        match (event, event.trample(&self.scenario)) {
            (Event::Moved { path, .. }, _) => doing.steps.extend(path.cells()),
            (_, Some((_, target))) => _ = doing.trampled.get_or_insert(target),
            (Event::Attacked { kind, target, aim, .. }, _) => {
                doing.struck.get_or_insert(target);
                // The target is thrown for before the others in the cone.
                let is_new_cone = |&id: &AttackId| {
                    self.scenario.kind(kind).attack(id).is_some_and(|it| it.cone)
                        && doing.cones.iter().all(|it| it.0 != id)
                };
                let cone = aim.attack.filter(is_new_cone);
                doing.cones.extend(cone.map(|id| (id, doing.steps.last().copied(), target)));
            }
            _ => {}
        }
    }

    fn follows_sides(&self) -> bool {
        false
    }
}

/// How often each run of steps was taken.
type Ways = BTreeMap<Vec<Cell>, usize>;

/// What one enemy did over all the samples.
struct Tally {
    who: FigureId,
    base: Area,
    /// By a trap.
    is_held: bool,
    plays_later: bool,
    deaths: usize,
    /// Each deed and target, with how often it went each way.
    courses: Vec<(Deed, Option<FigureId>, Ways)>,
    cones: BTreeMap<Aimed, usize>,
}

impl Tally {
    fn of(who: FigureId, base: Area, is_held: bool) -> Self {
        let (courses, cones) = (Vec::new(), BTreeMap::new());
        Self { who, base, is_held, plays_later: false, deaths: 0, courses, cones }
    }

    fn add(&mut self, after: &Battle, has_played: bool, doing: Doing) {
        let Doing { steps, struck, trampled, cones } = doing;
        cones.into_iter().for_each(|it| *self.cones.entry(it).or_default() += 1);
        let figure = &after[self.who];
        let is_dead = figure.status == Status::Dead;
        self.deaths += usize::from(is_dead);
        // Only creatures have stances.
        let stance = match figure.squad {
            _ if self.is_held => Stance::Halted,
            Some(_) if after.is_panicking(self.who) => Stance::Fleeing,
            Some(_) if steps.is_empty() => Stance::Halted,
            Some(_) => Stance::Approaching,
            None => figure.stance,
        };
        let (deed, target) = match (struck.or(trampled), figure.mind.intent) {
            (Some(victim), _) => (Deed::Attacks(stance), Some(victim)),
            _ if is_dead => (Deed::Dies, None),
            _ if figure.status == Status::Gone && figure.arrived => {
                (Deed::GetsThrough(stance), None)
            }
            _ if after.outcome().is_some() && !has_played => (Deed::GetsNoTurn(stance), None),
            (_, Intent::Charge { target, .. }) if stance == Stance::Charging => {
                (Deed::Takes(stance), Some(target))
            }
            _ => (Deed::Takes(stance), None),
        };
        let place = self.courses.iter().position(|it| (it.0, it.1) == (deed, target));
        let place = place.unwrap_or_else(|| {
            self.courses.push((deed, target, BTreeMap::new()));
            self.courses.len() - 1
        });
        *self.courses[place].2.entry(steps).or_default() += 1;
    }

    fn outlook(
        self,
        view: View,
        players: &dyn Players,
        share: impl Fn(usize) -> Chance,
    ) -> EnemyOutlook {
        let Self { who, base, plays_later, .. } = self;
        let course = |(deed, target, ways): (_, Option<_>, Ways)| {
            let steps = ways.iter().max_by_key(|&(_, count)| count).map(|(steps, _)| steps);
            Course {
                chance: share(ways.values().sum()),
                deed,
                target: target.filter(|&id| view.figure(id).is_some()),
                path: [base.from].iter().chain(steps.into_iter().flatten()).copied().collect(),
            }
        };
        let mut courses: Vec<_> = self.courses.into_iter().map(course).collect();
        courses.sort_by(|one, other| other.chance.total_cmp(&one.chance));
        let is_commanded = players.is_commanded(who);
        let aims = self.cones.into_iter().filter(|it| view.figure(it.0.2).is_some()).collect_vec();
        let cones = aims.chunk_by(|one, next| one.0.0 == next.0.0).filter_map(|aims| {
            let &((attack, step, target), _) = aims.iter().max_by_key(|it| it.1)?;
            let from = view.battle[who].base_at(step.unwrap_or(base.from));
            Some(Cone { chance: share(aims.iter().map(|it| it.1).sum()), attack, from, target })
        });
        let cones = cones.collect();
        EnemyOutlook {
            who,
            base,
            is_commanded,
            plays_later,
            dies: share(self.deaths),
            courses,
            cones,
        }
    }
}

impl Outlook {
    pub fn of(&self, enemy: FigureId) -> Option<&EnemyOutlook> {
        self.enemies.binary_search_by_key(&enemy, |it| it.who).ok().map(|at| &self.enemies[at])
    }

    /// What one of these does, taken at random. It has the name and the place of the first.
    pub fn of_any(&self, enemies: &[FigureId]) -> Option<EnemyOutlook> {
        let all = enemies.iter().filter_map(|&id| self.of(id)).collect_vec();
        let count = all.len() as f64;
        let courses = all.iter().flat_map(|it| &it.courses);
        let courses = courses.map(|it| Course { chance: it.chance / count, ..it.clone() });
        Some(EnemyOutlook {
            dies: all.iter().map(|it| it.dies).sum::<Chance>() / count,
            courses: courses.sorted_by(|one, other| other.chance.total_cmp(&one.chance)).collect(),
            cones: Vec::new(),
            ..**all.first()?
        })
    }

    /// Whether the battle is likely to be over before any of them plays.
    pub fn ends_first(&self) -> bool {
        let waits = |enemy: &EnemyOutlook| {
            enemy.chance_that(|it| matches!(it.deed, Deed::GetsNoTurn(_) | Deed::Dies)) >= 0.5
        };
        let mut courses = self.enemies.iter().flat_map(|it| &it.courses);
        self.enemies.iter().all(waits) && courses.any(|it| matches!(it.deed, Deed::GetsNoTurn(_)))
    }

    /// Whether any of it is only what a commander could do.
    pub fn is_commanded(&self) -> bool {
        self.enemies.iter().any(|it| it.is_commanded)
    }
}

impl EnemyOutlook {
    /// Its base, with the top left on this cell.
    pub fn base_at(&self, at: Cell) -> Area {
        Area::between(at, at.offset(self.base.width() - 1, self.base.height() - 1))
    }

    pub fn chance_that(&self, happens: impl Fn(&Course) -> bool) -> Chance {
        self.courses.iter().filter(|it| happens(it)).map(|it| it.chance).sum()
    }

    /// Likeliest first. A wolf that is sure to bite somebody leads with that, however many share
    /// the risk.
    pub fn tendencies(&self) -> Vec<Tendency<'_>> {
        let mut all: Vec<Tendency> = Vec::new();
        for course in &self.courses {
            let is_alike = |it: &&mut Tendency| match (it.likeliest.deed, course.deed) {
                (Deed::Takes(one), Deed::Takes(other)) => one == other,
                (one, other) => discriminant(&one) == discriminant(&other),
            };
            match all.iter_mut().find(is_alike) {
                Some(it) => {
                    it.chance += course.chance;
                    it.other_targets
                        .extend(course.target.filter(|&id| Some(id) != it.likeliest.target));
                }
                None => all.push(Tendency {
                    chance: course.chance,
                    likeliest: course,
                    other_targets: Vec::new(),
                }),
            }
        }
        all.sort_by(|one, other| other.chance.total_cmp(&one.chance));
        all
    }
}

impl Course {
    pub const fn attacks(&self) -> bool {
        matches!(self.deed, Deed::Attacks(_))
    }

    pub const fn gets_through(&self) -> bool {
        matches!(self.deed, Deed::GetsThrough(_))
    }

    /// Where the top left of its base ends up.
    pub fn end(&self) -> Cell {
        self.path.last().copied().unwrap_or_default()
    }
}
