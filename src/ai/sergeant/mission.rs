//! The Reach or Hold that a side plays for, and how each figure is to get there in time.

use crate::engine::grid::{Area, Cell, Cost, Goal, Walker};
use crate::engine::model::{FigureId, Objective, ObjectiveId, Order, Purpose, Start, Status};
use crate::engine::rules::victory;
use crate::engine::view::View;

/// How a journey begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Walk,
    /// It stays in this vehicle.
    Ride(FigureId),
    GetOut,
    /// It would be late on foot, but this vehicle would not.
    Board(FigureId),
}

/// One figure's way to a zone.
#[derive(Clone, Copy, Debug)]
pub struct Journey {
    pub who: FigureId,
    pub zone: Area,
    pub way: Way,
    /// How many turns it takes, this one included.
    pub turns: u16,
}

#[derive(Clone, Debug)]
pub struct Mission {
    /// The objective's place in the side's list.
    pub objective: ObjectiveId,
    pub zone: Area,
    /// It is a zone to reach, and not one to hold.
    pub is_exit: bool,
    /// The turns within which they must get there, this one included.
    pub deadline: u16,
    /// The turns that they may lose by being in each other's way.
    crowding: u16,
    /// Those who can get there in time, in the order in which they should move.
    journeys: Vec<Journey>,
}

impl Mission {
    /// Of the objectives that can still be achieved, the surest and then the quickest.
    pub fn choose(view: View) -> Option<Self> {
        let objectives =
            view.objectives(view.side()).open().filter(|it| it.purpose != Purpose::Medal);
        let possible = objectives.filter_map(|it| Self::of(view, it.place, it.objective));
        possible.min_by_key(|&(_, rank)| rank).map(|(mission, _)| mission)
    }

    /// A mission, with whether it depends on getting seats and the turns that it takes.
    fn of(view: View, place: ObjectiveId, objective: &Objective) -> Option<(Self, (bool, u16))> {
        let done = || view.progress(objective).done as u16;
        let (zones, listed, needed, stay) = match objective {
            Objective::Hold { zone, turns } => {
                (vec![zone.area], &[][..], 1, turns.saturating_sub(done() + 1))
            }
            Objective::Reach { figures, count, .. } => {
                // Arrivals at any zone with the same list count together.
                let zones = exits(view).filter(|it| it.1 == figures).map(|it| it.0);
                (zones.collect(), &figures[..], count.saturating_sub(done()).max(1), 0)
            }
            _ => return None,
        };
        let is_exit = matches!(objective, Objective::Reach { .. });
        let deadline = view.turns_left().saturating_sub(stay);
        let rank = |it: &Journey| (matches!(it.way, Way::Board(_)), it.turns);
        let quickest = |who| {
            zones.iter().filter_map(|&it| Journey::of(view, who, it, deadline)).min_by_key(rank)
        };
        let mut journeys: Vec<_> = (view.figures())
            .filter(|&(id, figure)| {
                victory::is_listed(view.scenario(), figure, view.side(), listed)
                    && figure.side == view.side()
                    && view.kind(id).fights()
                    && !matches!(figure.status, Status::Dead | Status::Gone)
                    && (!is_exit || view.allowance(id).0 > 0 || view.kind(id).bulk > 0)
            })
            .filter_map(|(id, _)| quickest(id))
            .filter(|journey| is_exit || !matches!(journey.way, Way::Ride(_)))
            .collect();
        let distance = |it: &Journey| distance(view, it.who, view[it.who].at, it.zone);
        journeys.sort_by_cached_key(|it| (rank(it), distance(it)));
        // Allies and civilians may make up the number.
        let has_help = view.figures().any(|(id, it)| {
            victory::is_listed(view.scenario(), it, view.side(), listed)
                && (it.side != view.side() || !view.kind(id).fights())
        });
        let last =
            *journeys.get(usize::from(needed) - 1).or(journeys.last().filter(|_| has_help))?;
        if !is_exit {
            journeys.truncate(1);
        }
        for journey in journeys.clone() {
            if let Way::Ride(who) = journey.way
                && journeys.iter().all(|other| other.who != who)
            {
                journeys.push(Journey { who, way: Way::Walk, ..journey });
            }
        }
        // Passengers get in and out before vehicles move, and those in front make room. A shot
        // from inside would halt a vehicle that has yet to move.
        let sequence = |way| (matches!(way, Way::Ride(_)), way == Way::Walk);
        journeys.sort_by_cached_key(|it| (sequence(it.way), distance(it)));
        let (crowding, (needs_seats, turns)) = (needed / 4, rank(&last));
        let mission =
            Self { objective: place, zone: last.zone, is_exit, deadline, crowding, journeys };
        Some((mission, (needs_seats, turns + crowding + stay)))
    }

    pub fn journey(&self, who: FigureId) -> Option<&Journey> {
        self.journeys.iter().find(|journey| journey.who == who)
    }

    /// The turns that a journey can afford to lose.
    pub fn spare(&self, journey: &Journey) -> u16 {
        self.deadline.saturating_sub(journey.turns + self.crowding)
    }

    /// The journeys that can no longer wait for friends, cover or a better shot, in order.
    pub fn forced_marches(&self) -> impl Iterator<Item = &Journey> {
        const MARGIN: u16 = 2;
        self.journeys.iter().filter(|it| {
            let can_arrive_now = self.is_exit && it.turns == 1;
            self.spare(it) <= MARGIN || can_arrive_now || matches!(it.way, Way::Board(_))
        })
    }

    /// The ground that the most pressed need for their next move, which others must leave free.
    pub fn lanes(&self, view: View, is_near: impl Fn(Area) -> bool) -> impl Iterator<Item = Area> {
        let pressed = (self.journeys.iter()).filter(move |it| {
            self.spare(it) <= 1 && view[it.who].is_active() && is_near(view[it.who].base())
        });
        pressed.filter_map(move |journey| {
            let walker = view.walker_ignoring(journey.who, |id| {
                view.figure(id).is_some_and(|it| it.side == view.side())
            });
            let (figure, stop) = (&view[journey.who], self.next_stop(view, journey, walker)?);
            Some(figure.base().joined(figure.base_at(stop)))
        })
    }

    /// The next order of a forced march, unless the figure is best where it is.
    pub fn march(&self, view: View, journey: &Journey, walker: Walker) -> Option<Order> {
        let who = journey.who;
        let order = match journey.way {
            Way::Walk => Order::Move { who, to: self.next_stop(view, journey, walker)? },
            Way::Ride(_) => return None,
            Way::GetOut => Order::Leave { who },
            Way::Board(vehicle) => Order::Board { who, vehicle },
        };
        view.check(order).is_ok().then_some(order)
    }

    /// The position within one move that leaves the shortest journey.
    fn next_stop(&self, view: View, journey: &Journey, walker: Walker) -> Option<Cell> {
        let (who, here) = (journey.who, view[journey.who].at);
        let field =
            view.map().timetable(view.footing(who), Goal::On(journey.zone), view.allowance(who));
        // One that stands in an exit has yet to arrive there, which takes a move.
        let must_move = self.is_exit && field.cost(here)? == Cost(0);
        let reach = walker.reach();
        let stops = reach.cells().filter(|&at| at != here || !must_move);
        let stop = stops.filter_map(|at| Some((field.cost(at)?, at != here, at))).min()?.2;
        (stop != here).then_some(stop)
    }
}

/// The zones that its side may reach, each with the figures that count there.
pub fn exits<'b>(view: View<'b>) -> impl Iterator<Item = (Area, &'b Vec<FigureId>)> {
    view.objectives(view.side()).pursued().filter_map(|objective| match objective {
        Objective::Reach { zone, figures, .. } => Some((zone.area, figures)),
        _ => None,
    })
}

/// The length of a walk, counting what is wasted at the end of each move.
fn distance(view: View, who: FigureId, from: Cell, zone: Area) -> Option<Cost> {
    view.map().timetable(view.footing(who), Goal::On(zone), view.allowance(who)).cost(from)
}

/// The moves that a figure needs to get from `from` on to the zone, with nobody in its way.
pub fn moves_to(view: View, who: FigureId, from: Cell, zone: Area) -> Option<u16> {
    let pace = Cost::from(view.allowance(who)).0.max(1);
    distance(view, who, from, zone).map(|cost| cost.0.div_ceil(pace))
}

/// The vehicle of its squad that a figure can board now and that gets to the zone soonest, if
/// that takes at most `within` turns, and the turns that it takes.
pub fn lift(view: View, who: FigureId, zone: Area, within: u16) -> Option<(u16, FigureId)> {
    let vehicles = view.members(view[who].squad?).filter(|&id| view.kind(id).seats > 0);
    let rides =
        vehicles.filter_map(|id| Some((1 + moves_to(view, id, view[id].at, zone)?.max(1), id)));
    let can_board = |vehicle| view.check(Order::Board { who, vehicle }).is_ok();
    rides.filter(|&(turns, vehicle)| turns <= within && can_board(vehicle)).min()
}

impl Journey {
    /// The figure's best way to the zone, if it can be there within `deadline` turns.
    fn of(view: View, who: FigureId, zone: Area, deadline: u16) -> Option<Self> {
        let (figure, muster) = (&view[who], view.scenario().muster(view[who].origin));
        let (vehicle, delay) = match (figure.status, muster.start) {
            (Status::Waiting, Start::Aboard(vehicle)) => {
                (Some(vehicle), turns_to_arrive(view, vehicle))
            }
            (Status::Waiting, Start::At(_)) => (None, turns_to_arrive(view, who)),
            _ => (figure.carrier(), figure.squad.is_some_and(|it| view.is_panicking(it)).into()),
        };
        let by = |way, turns: Option<u16>| {
            let turns = turns?.max(1).saturating_add(delay);
            (turns <= deadline).then_some(Self { who, zone, way, turns })
        };
        let Some(vehicle) = vehicle else {
            return by(Way::Walk, moves_to(view, who, figure.at, zone)).or_else(|| {
                let (turns, vehicle) = lift(view, who, zone, deadline)?;
                by(Way::Board(vehicle), Some(turns))
            });
        };
        let beside = view[vehicle].base().grown(1).rim();
        let on_foot = beside.filter_map(|at| moves_to(view, who, at, zone)).min();
        let walk = by(Way::GetOut, on_foot.map(|moves| moves + 1));
        match (by(Way::Ride(vehicle), moves_to(view, vehicle, view[vehicle].at, zone)), walk) {
            // Getting out costs the vehicle a turn too, which it may not have.
            (Some(ride), Some(walk)) if walk.turns + 1 < ride.turns && ride.turns < deadline => {
                Some(walk)
            }
            (ride, walk) => ride.or(walk),
        }
    }
}

fn turns_to_arrive(view: View, who: FigureId) -> u16 {
    view.scenario().muster(view[who].origin).arrives.0.saturating_sub(view.turn().0)
}
