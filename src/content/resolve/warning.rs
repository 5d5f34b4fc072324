//! What a valid scenario asks for that cannot be done.

use super::agenda::Agenda;
use super::placing::footing;
use crate::content::{Diagnostics, FieldPath};
use crate::engine::grid::{Area, Cell, Cost, Footing, Goal, Inches, Map, Mobility};
use crate::engine::model::{
    Action, Attack, Delivery, Effect, FigureId, Kind, Muster, Objective, Purpose, Scenario, SideId,
    Stages, Start, Zone,
};

pub(super) fn note(scenario: &Scenario, agendas: &[Agenda], faults: &mut Diagnostics) {
    for (side, agenda) in scenario.side_ids().zip(agendas) {
        let all = agenda.objectives.iter().zip(&agenda.terms).zip(&agenda.places);
        for ((objective, _), place) in
            all.filter(|((_, terms), _)| terms.purpose != Purpose::Notice)
        {
            if let Some(cause) = why_unreachable(scenario, side, objective) {
                faults.warn(place.clone(), format!("this objective cannot be reached: {cause}"));
            }
        }
        if let Some(Kind { name, .. }) = with_only_shells(scenario, side) {
            let cause = format!("on instinct the {name} never attacks, as it has only a `shell`");
            faults.warn(FieldPath::TOP.field("sides").item(side.index()).field("creatures"), cause);
        }
    }
}

/// A kind of creature whose every attack needs a commander, on a side that has none.
fn with_only_shells(scenario: &Scenario, side: SideId) -> Option<&Kind> {
    let own = scenario.figures.iter().filter(|it| it.side == side);
    let is_a_shell = |it: &Attack| matches!(it.delivery, Delivery::Shell { .. });
    let kind = own.map(|it| scenario.kind(it.kind)).find(|kind| {
        kind.is_creature() && kind.shell().is_some() && kind.attacks.iter().all(is_a_shell)
    });
    kind.filter(|_| scenario.runs_on_instinct(side))
}

/// Whether an event may open a way, or send creatures by another.
fn events_open_ways(scenario: &Scenario) -> bool {
    let mut actions = scenario.script().actions();
    actions.any(|action| matches!(action, Action::SetGround { .. } | Action::SetGoal(..)))
}

/// Whether there are fences or buildings, and a shell or a huge creature to break them.
fn ground_may_break(scenario: &Scenario) -> bool {
    scenario.kinds.iter().any(|it| it.shell().is_some() || it.mobility() == Mobility::Giant)
        && scenario.map.bounds().cells().any(|at| scenario.map.terrain(at).broken().is_some())
}

/// How many of these figures could ever be in the zone.
pub(super) fn with_a_way_to(scenario: &Scenario, figures: &[FigureId], zone: Area) -> usize {
    let walls_may_fall =
        scenario.has_fieldcraft() || events_open_ways(scenario) || ground_may_break(scenario);
    let has_a_way = |it: &PlacedFigure| {
        it.muster.in_reserve || scenario.map.ground(it.footing).leads_to(it.at, Goal::On(zone))
    };
    figures_of(scenario, figures).filter(|it| walls_may_fall || has_a_way(it)).count()
}

fn why_unreachable(scenario: &Scenario, side: SideId, objective: &Objective) -> Option<String> {
    let everyone = FigureId::first(scenario.figures.len());
    let (own, enemies): (Vec<_>, Vec<_>) =
        everyone.partition(|&id| scenario.are_friends(side, scenario.muster(id).side));
    let last_turn = scenario.turns.0;
    let arriving = |figures: &[FigureId], zones: &[&Zone], by_turn: u16| {
        let lifts = figures_of(scenario, &own).filter(|figure| figure.kind.seats > 0);
        let lift = lifts.map(|vehicle| vehicle.kind.pace).max().unwrap_or_default();
        let arrives = |it: &PlacedFigure| {
            zones.iter().any(|to| it.can_reach(scenario, to.area, lift, by_turn))
        };
        figures_of(scenario, figures).filter(arrives).count()
    };
    let how = if scenario.runs_on_instinct(side) { " on instinct" } else { "" };
    let kit = scenario.fieldcraft.iter().flat_map(|it| &it.kit);
    let kit = kit.filter(|&&(squad, _)| scenario.are_friends(side, scenario.squad(squad).side));
    let mut effects = kit.flat_map(|&(_, gear)| &scenario.gear(gear).effects);
    let has_gear = effects.clone().next().is_some();
    let is_broken = ground_may_break(scenario);
    let opens_walls = is_broken || effects.any(|effect| matches!(effect, Effect::Blast { .. }));
    match objective {
        Objective::Hold { turns, .. } if *turns > last_turn => {
            Some(format!("it takes {turns} turns, and the battle lasts {last_turn}"))
        }
        Objective::Reach { .. } | Objective::Hold { .. }
            if opens_walls || events_open_ways(scenario) =>
        {
            None
        }
        // Fire, a stampede or another creature may do the killing.
        Objective::Destroy(_)
            if scenario.has_fieldcraft() || scenario.script.is_some() || is_broken =>
        {
            None
        }
        Objective::Reach { zone, figures, count, stay } => {
            // Those who leave by any of their exits count together.
            let exits = Stages::UNCHANGED.of(scenario, side).exits(figures).filter(|_| !stay);
            let zones = Vec::from_iter(exits.chain([zone]));
            let able = arriving(if figures.is_empty() { &own } else { figures }, &zones, last_turn);
            (able < usize::from(*count)).then(|| {
                format!(
                    "{count} must get to {} by turn {last_turn}, and {able} can{how}",
                    zone.name
                )
            })
        }
        Objective::Hold { zone, turns } => {
            let by_turn = last_turn + 1 - turns;
            (arriving(&own, &[zone], by_turn) == 0)
                .then(|| format!("nobody can get to {} by turn {by_turn}{how}", zone.name))
        }
        Objective::Destroy(_) | Objective::Trophies { .. }
            if !has_gear && figures_of(scenario, &own).all(|figure| !figure.is_armed()) =>
        {
            Some("nobody on this side has an attack".into())
        }
        Objective::Destroy(targets) => {
            let mut hunters: Vec<_> =
                figures_of(scenario, &own).filter(PlacedFigure::is_armed).collect();
            hunters.dedup_by(|one, other| {
                one.muster.kind == other.muster.kind
                    && scenario.map.ground(one.footing).connects(one.at, other.at)
            });
            let safe = figures_of(scenario, targets).take(20).find(|target| {
                !hunters.iter().any(|hunter| hunter.can_get_at(&scenario.map, target))
            })?;
            Some(format!("nobody can get at the {}", scenario.kind(safe.muster.kind).name))
        }
        Objective::Trophies { points: Some(points) } => {
            let game = figures_of(scenario, &enemies).filter(|figure| figure.kind.is_creature());
            let worth: u32 = game.map(|figure| u32::from(figure.kind.points)).sum();
            (worth < *points)
                .then(|| format!("all the creatures together are worth {worth} points"))
        }
        Objective::Protect(_) | Objective::HoldOut | Objective::Trophies { points: None } => None,
    }
}

/// A figure where it starts.
struct PlacedFigure<'a> {
    muster: &'a Muster,
    kind: &'a Kind,
    footing: Footing,
    at: Cell,
}

fn figures_of<'a>(
    scenario: &'a Scenario,
    ids: &'a [FigureId],
) -> impl Iterator<Item = PlacedFigure<'a>> {
    ids.iter().filter_map(|&id| {
        let muster = scenario.muster(id);
        let standing = match muster.start {
            Start::Aboard(vehicle) => scenario.muster(vehicle),
            Start::At(_) => muster,
        };
        let Start::At(at) = standing.start else { return None };
        let kind = scenario.kind(muster.kind);
        Some(PlacedFigure { muster, kind, footing: footing(muster, kind), at })
    })
}

impl PlacedFigure<'_> {
    fn is_armed(&self) -> bool {
        !self.kind.attacks.is_empty() || self.kind.ram.is_some()
    }

    /// With nobody in the way, and riding at the pace of `lift` if it can ride.
    ///
    /// Instinct goes at the normal move unless it is hurried, and not at all if sent elsewhere.
    fn can_reach(&self, scenario: &Scenario, zone: Area, lift: Inches, by_turn: u16) -> bool {
        let Self { muster, kind, .. } = self;
        let on_instinct = kind.is_creature() && scenario.runs_on_instinct(muster.side);
        let pace = match &muster.goal {
            _ if !on_instinct => kind.fast_pace.max(if kind.bulk > 0 { lift } else { Inches(0) }),
            _ if muster.is_sent_away_from(zone) => return false,
            Some(goal) if goal.hurry => kind.fast_pace,
            _ => kind.pace,
        };
        let wakes = if kind.is_creature() { scenario.side(muster.side).wakes.0 } else { 1 };
        // Whatever can move at all can always move one cell.
        let stride =
            if pace.0 > 0 { Cost::from(pace).max(Cost::DIAGONAL.doubled()) } else { Cost(0) };
        let turns = (by_turn + 1).saturating_sub(muster.arrives.0.max(wakes));
        let cost = scenario.map.field(self.footing, Goal::On(zone), self.at).cost(self.at);
        muster.in_reserve
            || cost.is_some_and(|cost| u32::from(cost.0) <= u32::from(turns) * u32::from(stride.0))
    }

    /// Whether either can walk to the other, or the hunter to somewhere within range.
    fn can_get_at(&self, map: &Map, target: &Self) -> bool {
        let base = |figure: &Self| Area::base(figure.at, figure.footing.size);
        let ground = map.ground(self.footing);
        let range = self.kind.longest_range();
        let has_shot_from = |at: Cell| {
            ground.connects(self.at, at)
                && base(target).is_within(range, at.into())
                && (self.kind.shell().is_some() || map.sees(at.into(), base(target)))
        };
        ground.leads_to(self.at, Goal::beside(base(target)))
            || map.ground(target.footing).leads_to(target.at, Goal::beside(base(self)))
            || base(target)
                .grown(range.0.min(40) as i16)
                .clipped(map.bounds())
                .cells()
                .any(has_shot_from)
    }
}
