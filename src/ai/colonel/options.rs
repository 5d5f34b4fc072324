//! The tactics that are worth trying.

use itertools::Itertools;

use super::luck::EvenLuck;
use super::plan::Course;
use crate::ai::arms::stride;
use crate::ai::sergeant::{Ploy, Tactic, middle, points};
use crate::ai::tricks;
use crate::engine::grid::{Area, Cell};
use crate::engine::model::{Attribute, Discard, FigureId, Objective, Order, Phase};
use crate::engine::view::View;

/// Every tactic for one turn, and those that take time to pay for longer too.
pub fn courses(view: View, figures: &[FigureId], ploy: Ploy) -> Vec<Course> {
    let lengths = |tactic| match tactic {
        Tactic::Usual | Tactic::Press | Tactic::Assault(_) => &[1][..],
        Tactic::Hold => &[1, 2],
        Tactic::Wary | Tactic::GoTo(_) => &[1, 3],
    };
    let courses = |tactic| lengths(tactic).iter().map(move |&turns| Course { tactic, ploy, turns });
    tactics(view, figures).into_iter().flat_map(courses).collect()
}

/// Where to set a team down: as the sergeant would, as it stands, or in any ninth of the zone.
pub fn deployments(view: View) -> Vec<Course> {
    let ninths = view.scenario().side(view.side()).deployment.into_iter().flat_map(|zone| {
        let [xs, ys] = [zone.width(), zone.height()].map(|side| [side / 8, side / 2, side * 7 / 8]);
        xs.into_iter().cartesian_product(ys).map(move |(x, y)| zone.from.offset(x, y))
    });
    let tactics = [Tactic::Usual, Tactic::Hold].into_iter().chain(ninths.map(Tactic::GoTo));
    tactics.map(|tactic| Course { tactic, ploy: Ploy::Usual, turns: 1 }).collect()
}

/// For these figures: the sergeant's own choice first, then postures, targets and destinations.
fn tactics(view: View, figures: &[FigureId]) -> Vec<Tactic> {
    const TARGETS: usize = 2;
    let mut tactics = vec![Tactic::Usual, Tactic::Press, Tactic::Wary, Tactic::Hold];
    let Some(centre) = middle(figures.iter().map(|&id| view[id].at)) else { return tactics };
    let pace = figures.iter().map(|&id| view.allowance(id).0).sum::<u16>() / figures.len() as u16;
    let remoteness = |id: FigureId| stride(view[id].base(), centre.into());
    let mut enemies: Vec<_> = view.enemies().map(|(id, _)| id).collect();
    enemies.sort_by_key(|&id| remoteness(id));
    let in_range = enemies.iter().copied().take_while(|&id| remoteness(id) <= 2 * pace as i16 + 30);
    // The nearest of each kind in each squad.
    let mut targets: Vec<FigureId> = Vec::new();
    for id in in_range {
        let sort = |id: FigureId| (view[id].kind, view[id].squad);
        if targets.iter().all(|&other| sort(other) != sort(id)) {
            targets.push(id);
        }
    }
    let urgency = |&id: &FigureId| {
        let rank = if view.kind(id).has(Attribute::Leader) { 8.0 } else { 0.0 };
        f32::from(remoteness(id)) - points(view.kind(id)) / 8.0 - rank
    };
    targets.sort_by(|one, other| urgency(one).total_cmp(&urgency(other)));
    tactics.extend(targets.into_iter().take(TARGETS).map(Tactic::Assault));

    let front = middle(enemies.iter().take(4).map(|&id| view[id].at));
    let front = front.unwrap_or(view.map().bounds().centre());
    let (dx, dy) = (f32::from(front.x - centre.x), f32::from(front.y - centre.y));
    let scale = 1.5 * f32::from(pace) / (dx * dx + dy * dy).sqrt().max(1.0);
    let towards = |(ahead, aside): (f32, f32)| {
        let (x, y) = (ahead * dx - aside * dy, ahead * dy + aside * dx);
        view.map().bounds().nearest(centre.offset((x * scale) as i16, (y * scale) as i16))
    };
    // Squads fire as they fall back, so they are offered more ways to do it.
    let ways = [(-1.0, 0.0), (0.0, 1.0), (0.0, -1.0), (0.7, 0.0), (-0.7, 0.7), (-0.7, -0.7)];
    let offered = if matches!(view.phase(), Phase::Squads(_)) { ways.len() } else { 4 };
    let ways = ways.map(towards).into_iter().take(offered);
    let host = middle(view.own().map(|(_, friend)| friend.at));
    let is_elsewhere = |at: &Cell| stride(Area::from(*at), centre.into()) > 4;
    tactics.extend(ways.chain(host).filter(is_elsewhere).map(Tactic::GoTo));
    let sides =
        view.scenario().alliances().filter(|&it| !view.scenario().are_friends(view.side(), it));
    let to_guard =
        sides.flat_map(|side| view.objectives(side).pursued()).filter_map(Objective::zone);
    tactics.extend(to_guard.take(TARGETS).map(|zone| Tactic::GoTo(zone.area.nearest(front))));
    if view.scenario().has_fieldcraft() {
        tactics.extend(tricks::places_to_go(view, figures).into_iter().map(Tactic::GoTo));
    }
    tactics
}

/// Each trick that one team could play, and holding its fire or using it as it stands.
pub fn ploys(view: View, figures: &[FigureId]) -> Vec<Ploy> {
    let mut next = view.imagine();
    let mut luck = EvenLuck::new(0, 0).typical();
    for order in [Order::End, Order::Instinct] {
        _ = next.play(order, &mut luck, &mut Discard);
    }
    let tricks = tricks::ideas(view, figures, |id| next[id].base().centre());
    [Ploy::Fight, Ploy::HoldFire].into_iter().chain(tricks.into_iter().map(Ploy::Play)).collect()
}
