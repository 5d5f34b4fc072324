//! Where each figure of a group will stand after a move to a spot.

use std::sync::Arc;

use super::command::most_useful;
use super::{Group, Refused};
use crate::engine::grid::{Area, Cell, Field, Goal, Reach};
use crate::engine::model::{Figure, FigureId, Order, Phase, Refusal};
use crate::engine::view::View;

/// Distances are compared in eighths of an inch.
type Eighths = u32;
const INCH: Eighths = 8;
/// How far out of its way a figure goes for cover.
const COVER_IS_WORTH: Eighths = 3 * INCH / 2;

/// The ghost of a move.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Formation {
    pub spot: Cell,
    /// Those who move, in the order in which they do, and where the top left of each base ends up.
    pub places: Vec<(FigureId, Cell)>,
    /// Those who do not. One that can do no better is `AlreadyThere`, and keeps its move.
    pub staying: Vec<(FigureId, Refusal)>,
}

impl Formation {
    /// The group keeps together, prefers cover, and goes as far as it can towards a spot beyond its
    /// reach. If the spot is on or beside an enemy, as many as can get into contact with it.
    /// A lone figure that can reach the very spot goes there.
    pub fn plan(view: View, group: Group, spot: Cell) -> Self {
        let (mut formation, movers) = Self::setting_out(view, group, spot);
        match movers[..] {
            [] => {}
            _ if matches!(view.phase(), Phase::Deployment(_)) => formation.deploy(view, &movers),
            [who] if group.is_one_figure() && view.reach(who).contains(spot) => {
                formation.send(view, who, spot);
            }
            _ => formation.march(view, &movers),
        }
        formation
    }

    /// Into contact with an enemy, or as near as can be. Those that trample go right over it.
    pub fn closing(view: View, group: Group, target: FigureId) -> Self {
        let is_target = |it: &&Figure| it.is_active() && view.is_enemy(it);
        let Some(mark) = view.figure(target).filter(is_target).map(Figure::base) else {
            return Self::default();
        };
        let (mut formation, mut movers) = Self::setting_out(view, group, mark.centre());
        movers.retain(|&who| view.may_move(who).is_ok() && !formation.trample(view, who, mark));
        if !movers.is_empty() {
            formation.march(view, &movers);
        }
        formation
    }

    /// With those who cannot move already listed, and the rest.
    fn setting_out(view: View, group: Group, spot: Cell) -> (Self, Vec<FigureId>) {
        let (mut formation, mut movers) = (Self { spot, ..Self::default() }, Vec::new());
        for who in group.members(view) {
            let may = match view.phase() {
                Phase::Deployment(_) => view.takes_orders(who),
                _ => view.may_move(who),
            };
            match may {
                Ok(()) if view.map().contains(spot) => movers.push(who),
                Ok(()) => formation.staying.push((who, Refusal::OffTheMap(spot))),
                Err(refusal) => formation.staying.push((who, refusal)),
            }
        }
        (formation, movers)
    }

    /// Sends a figure that tramples over the mark, and over as many others as it can.
    fn trample(&mut self, view: View, who: FigureId, mark: Area) -> bool {
        if view.kind(who).trample().is_none() {
            return false;
        }
        let mut walker = view.walker_ignoring(who, |id| self.place_of(id).is_some());
        self.claimed(view).for_each(|base| walker.avoid(base));
        let reach = walker.reach();
        let routes = view.ground(who).positions_on(mark).cells().filter_map(|at| reach.route(at));
        let best = routes.max_by_key(|path| view.underfoot(who, path).count());
        best.map(|path| self.send(view, who, path.end())).is_some()
    }

    /// Where the figure goes, if it moves.
    pub fn place_of(&self, id: FigureId) -> Option<Cell> {
        self.places.iter().find(|&&(who, _)| who == id).map(|&(_, at)| at)
    }

    /// Why nobody would move, if nobody would.
    pub fn refusal(&self) -> Option<Refused> {
        let order = |&(who, refusal)| (Order::Move { who, to: self.spot }, refusal);
        self.places.is_empty().then(|| most_useful(self.staying.iter().map(order)))
    }

    pub(in crate::session) fn orders(&self, view: View) -> Result<Vec<Order>, Refused> {
        let order = |&(who, to): &(FigureId, Cell)| match view.phase() {
            Phase::Deployment(_) => Order::Place { who, at: to },
            _ => Order::Move { who, to },
        };
        self.refusal().map_or_else(|| Ok(self.places.iter().map(order).collect()), Err)
    }

    fn send(&mut self, view: View, who: FigureId, to: Cell) {
        if to == view[who].at {
            self.staying.push((who, Refusal::AlreadyThere));
        } else {
            self.places.push((who, to));
        }
    }

    fn claimed<'f>(&'f self, view: View<'f>) -> impl Iterator<Item = Area> + 'f {
        self.places.iter().map(move |&(who, at)| view[who].base_at(at))
    }

    fn deploy(&mut self, view: View, movers: &[FigureId]) {
        let spot = self.spot;
        let Some(zone) = view.scenario().side(view.side()).deployment else { return };
        let nearest =
            Cell::new(spot.x.clamp(zone.from.x, zone.to.x), spot.y.clamp(zone.from.y, zone.to.y));
        let room = Area::from(nearest).grown(2 * spread(movers.len()) as i16 + 3).clipped(zone);
        for &who in movers {
            let is_free = |&at: &Cell| {
                view.check(Order::Place { who, at }).is_ok()
                    && !self.claimed(view).any(|base| base.overlaps(view[who].base_at(at)))
            };
            let mut cells: Vec<_> = room.cells().collect();
            cells.sort_by_key(|&at| between(view[who].base_at(at), spot.into()));
            match cells.into_iter().find(is_free) {
                Some(at) => self.send(view, who, at),
                None => {
                    let refusal = view.check(Order::Place { who, at: spot }).err();
                    self.staying.push((who, refusal.unwrap_or(Refusal::NoRoom)));
                }
            }
        }
    }

    fn march(&mut self, view: View, movers: &[FigureId]) {
        let target = super::enemy_beside(view, self.spot).map(|id| view[id].base());

        let marcher = |&who: &FigureId| {
            let mut walker = view.walker_ignoring(who, |id| movers.binary_search(&id).is_ok());
            target.into_iter().for_each(|base| walker.avoid(base));
            Marcher::new(view, who, &walker.reach(), self.spot, target)
        };
        let mut marchers: Vec<_> = movers.iter().map(marcher).collect();
        let rally_point = RallyPoint::of(view, &mut marchers);
        // Those with least choice of places in contact pick first. Otherwise the front rank goes
        // first, and so makes room for the next.
        marchers.sort_by_key(|marcher| match marcher.reaches_contact {
            true => (0, Eighths::MAX - marcher.left_at_start),
            false => (1, marcher.left_at_start),
        });
        // Where each of the others will be when a figure's turn comes to move.
        let mut bases: Vec<_> = marchers.iter().map(|marcher| view[marcher.who].base()).collect();
        bases.extend(self.claimed(view));
        for (place, marcher) in marchers.iter().enumerate() {
            let (who, is_alone) = (marcher.who, marchers.len() == 1);
            let is_free = |base: Area| {
                bases.iter().enumerate().all(|(other, it)| other == place || !it.overlaps(base))
            };
            let best = marcher.best_place(view, is_free, rally_point, !is_alone);
            bases[place] = view[who].base_at(best);
            let is_stuck = is_alone && best == view[who].at;
            match is_stuck.then(|| view.check(Order::Move { who, to: self.spot })) {
                Some(Err(refusal)) => self.staying.push((who, refusal)),
                _ => self.send(view, who, best),
            }
        }
    }
}

/// The radius, in cells, of a tight group of this many.
fn spread(count: usize) -> Eighths {
    (count as Eighths).isqrt().div_ceil(2)
}

/// From centre to centre.
fn between(one: Area, other: Area) -> Eighths {
    let (dx, dy) = one.vector_to(other);
    root(16 * (dx * dx + dy * dy) as u32)
}

/// Several times quicker than `isqrt`, and just as alike on every platform.
#[inline]
fn root(square: u32) -> u32 {
    (square as f32).sqrt() as u32
}

/// Where a group that cannot reach its spot gathers on the way, so the quick wait for the rest.
#[derive(Clone, Copy)]
struct RallyPoint {
    round: Area,
    radius: Eighths,
}

impl RallyPoint {
    /// As far as the middle one of them can get.
    fn of(view: View, marchers: &mut [Marcher]) -> Option<Self> {
        let (count, radius) = (marchers.len(), (spread(marchers.len()) + 1) * INCH);
        let rank = |marcher: &Marcher| (marcher.farthest.0, marcher.who);
        let (_, middle, _) = marchers.select_nth_unstable_by_key((count - 1) / 2, rank);
        let (left, at) = middle.farthest;
        (count > 1 && left > radius).then(|| Self { round: view[middle.who].base_at(at), radius })
    }
}

/// One figure's way to the spot.
struct Marcher {
    who: FigureId,
    spot: Area,
    target: Option<Area>,
    /// The way round, where a lake or a wall bars the straight one.
    detour: Option<Arc<Field>>,
    left_at_start: Eighths,
    /// Where it could end its move, each with the distance that would be left.
    ends: Vec<(Eighths, Cell)>,
    /// The nearest that it could get alone, and where.
    farthest: (Eighths, Cell),
    reaches_contact: bool,
}

impl Marcher {
    fn new(view: View, who: FigureId, reach: &Reach, spot: Cell, target: Option<Area>) -> Self {
        let (figure, ground) = (&view[who], view.ground(who));
        let goal = target.map_or(Goal::On(spot.into()), Goal::beside);
        let arrivals = goal.positions(ground);
        let mut straight = figure.at.line_to(spot).take_while(|&at| !arrivals.contains(at));
        let is_barred = straight.any(|at| !ground.can_stand(at));
        let detour = (is_barred && ground.leads_to(figure.at, goal))
            .then(|| view.map().field(view.footing(who), goal, figure.at));
        let mut marcher = Self {
            who,
            spot: spot.into(),
            target,
            detour,
            left_at_start: 0,
            ends: Vec::new(),
            farthest: (0, figure.at),
            reaches_contact: false,
        };
        marcher.left_at_start = marcher.left_from(figure.base());
        let mut ends = Vec::with_capacity(reach.cells().count());
        ends.extend(reach.cells().map(|at| (marcher.left_from(figure.base_at(at)), at)));
        marcher.farthest = ends.iter().copied().min_by_key(|end| end.0).unwrap_or(marcher.farthest);
        marcher.ends = ends;
        marcher.reaches_contact = marcher.is_in_contact(figure.base_at(marcher.farthest.1));
        marcher
    }

    fn is_in_contact(&self, base: Area) -> bool {
        self.target.is_some_and(|target| base.touches(target))
    }

    /// How far there is still to go.
    #[inline]
    fn left_from(&self, base: Area) -> Eighths {
        match (&self.detour, self.target) {
            _ if self.is_in_contact(base) => 0,
            (Some(field), _) => {
                INCH / 2 * field.cost(base.from).map_or(u16::MAX, |cost| cost.0) as Eighths
            }
            (None, Some(target)) => root(INCH * INCH * base.gap_squared(target)),
            (None, None) => between(base, self.spot),
        }
    }

    fn best_place(
        &self,
        view: View,
        is_free: impl Fn(Area) -> bool,
        rally_point: Option<RallyPoint>,
        seeks_cover: bool,
    ) -> Cell {
        let (figure, cover) = (&view[self.who], view.ground(self.who).cover());
        if self.is_in_contact(figure.base()) {
            return figure.at;
        }
        // Any place in contact beats any other. Among equals comes the side of the target that was
        // pointed at, and then the shortest walk.
        let rank = |left: Eighths, at: Cell| {
            let base = figure.base_at(at);
            let exposure = if seeks_cover && cover.contains(at) { 0 } else { COVER_IS_WORTH };
            let walk = base.gap_squared(figure.base());
            if self.is_in_contact(base) {
                return (0, exposure, base.gap_squared(self.spot), walk);
            }
            let straying =
                rally_point.map_or(0, |it| between(base, it.round).saturating_sub(it.radius));
            (1 + left + exposure + 2 * straying, 0, 0, walk)
        };
        let mut best = (rank(self.left_at_start, figure.at), figure.at);
        // Trying the likeliest place first rules most of the others out by their distance alone.
        for &(left, at) in [&self.farthest].into_iter().chain(&self.ends) {
            let turns_back = left > self.left_at_start + COVER_IS_WORTH;
            if left <= best.0.0 && !turns_back {
                let rank = rank(left, at);
                if rank < best.0 && is_free(figure.base_at(at)) {
                    best = (rank, at);
                }
            }
        }
        best.1
    }
}
