//! What holds for a whole phase: the objectives, and what each figure is worth.

use super::doctrine::{Doctrine, Style};
use super::heading::Bearings;
use super::mission::{Journey, Mission};
use crate::ai::arms::Arms;
use crate::engine::grid::Area;
use crate::engine::model::{
    Attribute, Figure, FigureId, Kind, KindId, Objective, Phase, Scenario, Size, Spent,
};
use crate::engine::rules::victory;
use crate::engine::view::View;

/// Ground that an objective names.
#[derive(Clone, Copy, Debug)]
pub struct Post {
    pub area: Area,
    /// The battle may be won or lost on it within a turn or two.
    pub is_urgent: bool,
}

#[derive(Clone, Debug)]
pub struct Brief {
    pub doctrine: &'static Doctrine,
    arms: Vec<Arms>,
    /// The scenario's figures whose death decides the battle, or helps to, in order.
    key_figures: Vec<FigureId>,
    pub mission: Option<Mission>,
    /// Where its runners are going.
    pub exit: Option<Area>,
    /// The zone that it must hold, or keep the enemy from holding.
    pub post: Option<Post>,
    /// Where the enemy's runners are going.
    pub their_exit: Option<Area>,
    /// Whether the side has only to last.
    pub defends: bool,
    /// How much risk it takes, from 1. It grows with time and the upper hand, unless it defends.
    pub boldness: f32,
    /// Its points for each of the enemy's.
    odds: f32,
    /// The points of the best target for a rocket that the enemy may still have, or 0.
    pub big_game: f32,
    /// The enemy is so weak that teams need not keep together.
    pub mops_up: bool,
    pub hunts_trophies: bool,
    /// The side's supposed bearings, in a play-out that may not know how it was deployed.
    pub bearings: Option<Bearings>,
    /// Where the first of its own stands that must not die.
    pub ward: Option<Area>,
}

/// A kind's points, but never nothing: a leader costs none.
pub fn points(kind: &Kind) -> f32 {
    const A_MAN: f32 = 10.0;
    match kind.points {
        0 if kind.is_creature() => 1.0,
        0 => A_MAN,
        points => points.into(),
    }
}

impl Brief {
    pub fn of(view: View) -> Self {
        let (scenario, own) = (view.scenario(), view.side());
        let is_ours = |side| scenario.are_friends(own, side);
        let (mut ours, mut theirs, mut big_game) = (0.0, 1.0, 0.0);
        for (id, muster) in FigureId::first(scenario.figures.len()).zip(&scenario.figures) {
            let kind = scenario.kind(muster.kind);
            if view.figure(id).map_or(!muster.in_reserve, Figure::is_in_play) {
                *(if is_ours(muster.side) { &mut ours } else { &mut theirs }) += points(kind);
                if !is_ours(muster.side) && kind.size > Size::Man {
                    big_game = points(kind).max(big_game);
                }
            }
        }
        let mission = Mission::choose(view);
        let mut brief = Self {
            doctrine: Doctrine::of(view.phase(), Style::Usual),
            arms: scenario.kinds.iter().map(Arms::of).collect(),
            key_figures: Vec::new(),
            exit: mission.as_ref().filter(|it| it.is_exit).map(|it| it.zone),
            mission,
            post: None,
            their_exit: None,
            defends: false,
            boldness: 1.0,
            odds: ours / theirs,
            big_game,
            mops_up: ours > 3.0 * theirs,
            hunts_trophies: false,
            bearings: None,
            ward: None,
        };
        brief.read_objectives(view);
        let ward = brief.wards(view).next();
        brief.ward = ward;
        brief.adopt(view, Style::Usual);
        brief
    }

    pub fn adopt(&mut self, view: View, style: Style) {
        let style = if style == Style::Usual && self.must_spread_out(view) {
            Style::Patient
        } else {
            style
        };
        (self.doctrine, self.boldness) = (Doctrine::of(view.phase(), style), 1.0);
        if !self.defends {
            let usual = view.scenario().turns.min(Scenario::USUAL_TURNS);
            let elapsed = f32::from(view.turn().0) / f32::from(usual.0);
            self.boldness += self.doctrine.impatience * elapsed * elapsed;
            self.boldness += self.doctrine.swagger * (self.odds - 1.5).clamp(0.0, 3.0);
        }
    }

    /// Whether squads that have no ground to keep face a trampler under orders. One on instinct
    /// makes for the nearest man, but a commander steers it through the thick of them.
    fn must_spread_out(&self, view: View) -> bool {
        let is_steered = |(_, enemy): (_, &Figure)| {
            self.arms(enemy.kind).tramples && !enemy.has(Spent::Activated)
        };
        matches!(view.phase(), Phase::Squads(_))
            && !self.defends
            && self.post.is_none()
            && view.enemies().any(is_steered)
    }

    fn read_objectives(&mut self, view: View) {
        let (scenario, own) = (view.scenario(), view.side());
        // Allies have the same objectives.
        for side in scenario.alliances() {
            let side = if scenario.are_friends(own, side) { own } else { side };
            for objective in view.objectives(side).pursued() {
                match objective {
                    Objective::Destroy(figures) | Objective::Protect(figures) => {
                        let owner = figures.first().map(|&id| scenario.muster(id).side);
                        let owners = owner.into_iter().flat_map(|owner| scenario.alliance(owner));
                        let force = owners.flat_map(|owner| scenario.force(owner));
                        let fights =
                            |&id: &FigureId| scenario.kind(scenario.muster(id).kind).fights();
                        // When the whole force is listed, no one of it matters more than the next.
                        if figures.len() < force.count() || !figures.iter().all(fights) {
                            self.key_figures.extend(figures);
                        }
                    }
                    Objective::Reach { zone, figures, count, .. } => {
                        if side != own {
                            self.their_exit = Some(zone.area);
                        }
                        if figures.len() <= 2 * usize::from(*count) {
                            self.key_figures.extend(figures);
                        }
                    }
                    Objective::Hold { zone, turns } => {
                        let is_mission = self.mission.as_ref().is_some_and(|it| !it.is_exit);
                        let (held, left) = (view.standing(side).turns_held, view.turns_left());
                        let is_urgent = held > 0 || side == own && left <= turns + 3;
                        if side == own && is_mission || side != own && self.post.is_none() {
                            self.post = Some(Post { area: zone.area, is_urgent });
                        }
                    }
                    Objective::Trophies { .. } => self.hunts_trophies |= side == own,
                    _ => {}
                }
            }
        }
        self.key_figures.sort_unstable();
        let mut binding = view.objectives(own).binding().peekable();
        self.defends = victory::holds_out(view.objectives(own))
            || binding.peek().is_some() && binding.all(|it| matches!(it, Objective::Protect(_)));
    }

    pub fn journey(&self, who: FigureId) -> Option<&Journey> {
        self.mission.as_ref()?.journey(who)
    }

    /// The figure's place among those on a forced march, if it is one of them.
    pub fn marching_order(&self, who: FigureId) -> Option<usize> {
        self.mission.as_ref()?.forced_marches().position(|journey| journey.who == who)
    }

    #[inline]
    pub fn arms(&self, kind: KindId) -> &Arms {
        &self.arms[kind.index()]
    }

    /// Whether an objective turns on the figure, or on one that it carries.
    #[inline]
    pub fn is_key(&self, view: View, id: FigureId) -> bool {
        let is_listed = |id: FigureId| {
            let is_crewman = view[id].part > 0 && view[id].squad.is_some();
            !is_crewman && self.key_figures.binary_search(&view[id].origin).is_ok()
        };
        !self.key_figures.is_empty() && view.passengers(id).chain([id]).any(is_listed)
    }

    /// Where each of its own and its allies' figures stands that must not die.
    pub fn wards(&self, view: View) -> impl Iterator<Item = Area> {
        let friends = view.figures().filter(move |(_, it)| it.is_in_play() && !view.is_enemy(it));
        friends.filter(move |&(id, _)| self.is_key(view, id)).map(|(_, it)| it.base())
    }

    /// What it would cost to lose one of its own figures.
    pub fn own_worth(&self, view: View, id: FigureId) -> f32 {
        const KEY: f32 = 6.0;
        let kind = view.kind(id);
        let leader = if kind.has(Attribute::Leader) { self.doctrine.own_leader } else { 1.0 };
        let rank = if self.is_key(view, id) { KEY } else { leader };
        rank * (points(kind) + cargo(view, id))
    }
}

/// What is likely to be lost with a vehicle, of those inside.
pub fn cargo(view: View, vehicle: FigureId) -> f32 {
    view.passengers(vehicle).map(|id| points(view.kind(id))).sum::<f32>() / 3.0
}
