//! Thoughtless ways to play. A scenario that one of them wins asks nothing of its player.

use serde::{Deserialize, Serialize};

use crate::engine::grid::{Area, Cell, Goal};
use crate::engine::model::{Attribute, FigureId, Objective, Order};
use crate::engine::view::View;

/// One thing that every figure does on every turn, whatever the table looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Habit {
    /// Stands and shoots.
    Stand,
    /// Makes straight for its zone, or else for the nearest enemy, and shoots.
    Rush,
    /// Shoots and backs off.
    Kite,
    /// Watches towards the nearest enemy. A figure that cannot watch stands and shoots.
    Watch,
    /// Runs away.
    Run,
    /// Does nothing.
    Idle,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Step {
    Attack,
    Advance,
    Retreat,
    Watch,
}

impl Habit {
    pub const ALL: [Self; 6] =
        [Self::Stand, Self::Rush, Self::Kite, Self::Watch, Self::Run, Self::Idle];

    pub const fn name(self) -> &'static str {
        ["stand", "rush", "kite", "watch", "run", "idle"][self as usize]
    }

    /// What it is, for a sentence.
    pub const fn description(self) -> &'static str {
        match self {
            Self::Stand => "standing and shooting",
            Self::Rush => "rushing straight ahead",
            Self::Kite => "shooting and backing off",
            Self::Watch => "always watching",
            Self::Run => "running away",
            Self::Idle => "doing nothing",
        }
    }

    fn steps(self, view: View, who: FigureId) -> &'static [Step] {
        let would_lose_its_shot =
            || view.kind(who).has(Attribute::MovesOrFires) && zone(view, who).is_none();
        match self {
            Self::Stand => &[Step::Attack],
            Self::Rush if would_lose_its_shot() => &[Step::Attack, Step::Advance],
            Self::Rush => &[Step::Advance, Step::Attack],
            Self::Kite => &[Step::Attack, Step::Retreat],
            Self::Watch => &[Step::Watch, Step::Attack],
            Self::Run => &[Step::Retreat],
            Self::Idle => &[],
        }
    }
}

/// One phase played by habit.
#[derive(Clone, Debug)]
pub struct Routine {
    /// What is still to be tried, the next thing last.
    steps: Vec<(FigureId, Step)>,
}

impl Routine {
    pub fn new(habit: Habit, view: View, figures: impl Iterator<Item = FigureId>) -> Self {
        let steps = |who| habit.steps(view, who).iter().map(move |&step| (who, step));
        let mut steps: Vec<_> = figures.flat_map(steps).collect();
        steps.reverse();
        // Once one of a squad has fired, the rest cannot watch.
        steps.sort_by_key(|&(_, step)| step == Step::Watch);
        Self { steps }
    }

    pub fn order(&mut self, view: View) -> Option<Order> {
        loop {
            let (who, step) = self.steps.pop()?;
            let order = match step {
                Step::Attack => attack(view, who),
                Step::Advance => advance(view, who),
                Step::Retreat => retreat(view, who),
                Step::Watch => watch(view, who),
            };
            if order.is_some() {
                // Some creatures have several attacks.
                self.steps.extend((step == Step::Attack).then_some((who, step)));
                return order;
            }
        }
    }
}

/// At the nearest enemy that it can attack.
fn attack(view: View, who: FigureId) -> Option<Order> {
    view.may_attack(who).ok()?;
    let order = |target| Order::Attack { who, target, with: None };
    let targets = view.enemies().filter(|&(target, _)| view.check(order(target)).is_ok());
    let (target, _) = targets.min_by_key(|(_, it)| it.base().gap_squared(view[who].base()))?;
    Some(order(target))
}

fn nearest(view: View, who: FigureId, areas: impl Iterator<Item = Area>) -> Option<Area> {
    areas.min_by_key(|area| area.gap_squared(view[who].base()))
}

/// The nearest enemy in sight, or else the nearest sign of one.
fn enemy(view: View, who: FigureId) -> Option<Area> {
    nearest(view, who, view.enemies().map(|(_, enemy)| enemy.base())).or_else(|| {
        let traces = view.lost_sight().map(|(_, seen)| seen.at);
        nearest(view, who, traces.chain(view.heard()).map(Area::from))
    })
}

fn enemy_or_middle(view: View, who: FigureId) -> Area {
    enemy(view, who).unwrap_or(view.map().bounds().centre().into())
}

/// The nearest zone that its side wants it to reach or hold.
fn zone(view: View, who: FigureId) -> Option<Area> {
    let zones = view.objectives(view.side()).pursued().filter_map(|it| match it {
        Objective::Hold { zone, .. } => Some(zone.area),
        Objective::Reach { zone, figures, .. } => {
            (figures.is_empty() || figures.contains(&view[who].origin)).then_some(zone.area)
        }
        _ => None,
    });
    nearest(view, who, zones)
}

fn advance(view: View, who: FigureId) -> Option<Order> {
    view.may_move(who).ok()?;
    let (area, goal) = zone(view, who).map(|zone| (zone, Goal::On(zone))).unwrap_or_else(|| {
        let enemy = enemy_or_middle(view, who);
        (enemy, Goal::beside(enemy))
    });
    let field = view.map().field(view.footing(who), goal, view[who].at);
    move_to_least(view, who, |at| {
        let cost = field.cost(at);
        (cost.is_none(), cost, view[who].base_at(at).gap_squared(area))
    })
}

fn retreat(view: View, who: FigureId) -> Option<Order> {
    view.may_move(who).ok()?;
    let enemy = enemy(view, who)?;
    move_to_least(view, who, |at| std::cmp::Reverse(view[who].base_at(at).gap_squared(enemy)))
}

fn watch(view: View, who: FigureId) -> Option<Order> {
    let direction = view[who].base().bearing(enemy_or_middle(view, who)).unwrap_or_default();
    Some(Order::Watch { who, direction }).filter(|&order| view.check(order).is_ok())
}

/// A move to the cell in reach that ranks lowest, unless where it stands is as good.
fn move_to_least<R: Ord>(view: View, who: FigureId, rank: impl Fn(Cell) -> R) -> Option<Order> {
    let from = view[who].at;
    let to = view.reach(who).cells().min_by_key(|&at| (rank(at), at != from))?;
    (to != from).then_some(Order::Move { who, to })
}
