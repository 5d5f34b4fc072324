//! Setting a team down before turn 1.

use super::{Sergeant, Tactic};
use crate::ai::arms::stride;
use crate::engine::grid::{Area, Cell, Goal};
use crate::engine::model::{Attribute, FigureId, Objective, Order};
use crate::engine::view::View;

impl Sergeant {
    /// Sets the next member of the present team down in close order round its post, the leader
    /// first. With none left, it turns to the next team.
    pub(super) fn order_for_deployment(&mut self, view: View, zone: Area) -> Option<Order> {
        if self.post.is_none() {
            self.post = self.choose_post(view, zone);
            let team = self.teams.last_mut()?;
            team.members.sort_by_key(|&id| view.kind(id).has(Attribute::Leader));
        }
        let (post, team) = (self.post, self.teams.last_mut()?);
        let mut members = std::iter::from_fn(|| team.members.pop());
        let order = post.and_then(|post| members.find_map(|who| place(view, who, post)));
        if order.is_none() {
            self.teams.pop();
            self.post = None;
        }
        order
    }

    /// The part of the zone that is nearest to the side's objective. With none to go to, a squad
    /// closes up where it stands, and creatures stay as they are. So does anyone who faces guns.
    fn choose_post(&self, view: View, zone: Area) -> Option<Cell> {
        let team = self.teams.last()?;
        let (centre, &scout) = (team.centre(view), team.members.first()?);
        let mission = self.brief.exit.or(self.brief.post.map(|post| post.area));
        // A zone that is too far from where they stand may not be from the front.
        let any = view.objectives(view.side()).pursued().find_map(Objective::zone);
        let scenario = view.scenario();
        let has_guns = |side| !scenario.are_friends(view.side(), side) && scenario.has_squads(side);
        let goal = match (team.tactic, mission.or(any.map(|zone| zone.area))) {
            (Tactic::Hold, _) => return None,
            (Tactic::GoTo(at), _) => return Some(at),
            _ if scenario.side_ids().any(has_guns) => return None,
            (_, None) => return view[scout].squad.map(|_| centre),
            (_, Some(goal)) => goal,
        };
        let field = view.map().field(view.footing(scout), Goal::On(goal), centre);
        let places = zone.cells().filter_map(|at| Some((field.cost(at)?, at)));
        let nearest = places.min_by_key(|&(cost, at)| (cost, stride(at.into(), centre.into())));
        nearest.map(|(_, at)| at)
    }
}

/// The order that puts a figure on the free place nearest to `post`, unless it is there already.
fn place(view: View, who: FigureId, post: Cell) -> Option<Order> {
    const FARTHEST: i16 = 6;
    let is_free = |&at: &Cell| view.check(Order::Place { who, at }).is_ok();
    let at = (0..=FARTHEST).find_map(|ring| {
        let places = Area::from(post).grown(ring).rim().filter(is_free);
        places.min_by_key(|&at| (at != view[who].at, stride(at.into(), post.into())))
    })?;
    (at != view[who].at).then_some(Order::Place { who, at })
}
