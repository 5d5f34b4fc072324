//! What holds for a whole phase: the objectives, and what each figure is worth.

use super::doctrine::Doctrine;
use super::heading::Bearings;
use crate::ai::arms::Arms;
use crate::engine::grid::Area;
use crate::engine::model::{Attribute, Figure, FigureId, Kind, KindId, Objective, Scenario, Size};
use crate::engine::view::View;

/// What the objectives make of one of the scenario's figures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Role {
    /// Its death decides the battle, or helps to.
    pub is_key: bool,
    /// It must get to its side's zone.
    pub is_runner: bool,
}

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
    roles: Vec<Role>,
    /// Where its runners are going.
    pub exit: Option<Area>,
    /// The zone that it must hold, or keep the enemy from holding.
    pub post: Option<Post>,
    /// Where the enemy's runners are going.
    pub their_exit: Option<Area>,
    /// It has only to last.
    pub defends: bool,
    /// 1 at first. For a side that needs a result, it grows with time and with the upper hand.
    pub boldness: f32,
    /// The enemy may still have something worth a rocket.
    pub big_game_left: bool,
    /// The enemy is so weak that teams need not keep together.
    pub mops_up: bool,
    pub hunts_trophies: bool,
    /// What he takes them to be, if he may not know how his side was set out.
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
        let (mut ours, mut theirs, mut big_game_left) = (0.0, 1.0, false);
        for (id, muster) in FigureId::first(scenario.figures.len()).zip(&scenario.figures) {
            let kind = scenario.kind(muster.kind);
            if view.figure(id).is_none_or(Figure::is_in_play) {
                *(if muster.side == own { &mut ours } else { &mut theirs }) += points(kind);
                big_game_left |= muster.side != own && kind.size > Size::Man;
            }
        }
        let mut brief = Self {
            doctrine: Doctrine::of(view.phase()),
            arms: scenario.kinds.iter().map(Arms::of).collect(),
            roles: Vec::new(),
            exit: None,
            post: None,
            their_exit: None,
            defends: false,
            boldness: 1.0,
            big_game_left,
            mops_up: ours > 3.0 * theirs,
            hunts_trophies: false,
            bearings: None,
            ward: None,
        };
        brief.read_objectives(view);
        brief.ward =
            view.own().find(|&(id, _)| brief.role(view, id).is_key).map(|(_, it)| it.base());
        if !brief.defends {
            let usual = scenario.turns.min(Scenario::USUAL_TURNS);
            let elapsed = f32::from(view.turn().0) / f32::from(usual.0);
            brief.boldness += brief.doctrine.impatience * elapsed * elapsed;
            brief.boldness += brief.doctrine.swagger * (ours / theirs - 1.5).clamp(0.0, 3.0);
        }
        brief
    }

    fn read_objectives(&mut self, view: View) {
        let (scenario, own) = (view.scenario(), view.side());
        for side in scenario.side_ids() {
            for objective in &scenario.side(side).objectives {
                match objective {
                    Objective::Destroy(figures) | Objective::Protect(figures) => {
                        let owner = figures.first().map(|&id| scenario.muster(id).side);
                        let force = scenario.figures.iter().filter(|it| Some(it.side) == owner);
                        // When the whole force is listed, no one of it matters more than the next.
                        if figures.len() < force.count() {
                            figures.iter().for_each(|&id| self.cast(scenario, id).is_key = true);
                        }
                    }
                    Objective::Reach { zone, figures, count } => {
                        *(if side == own { &mut self.exit } else { &mut self.their_exit }) =
                            Some(zone.area);
                        for id in FigureId::first(scenario.figures.len()) {
                            let is_listed = figures.contains(&id);
                            if is_listed || figures.is_empty() && scenario.muster(id).side == side {
                                let role = self.cast(scenario, id);
                                role.is_runner = true;
                                role.is_key |=
                                    is_listed && figures.len() <= 2 * usize::from(*count);
                            }
                        }
                    }
                    Objective::Hold { zone, turns } if side == own || self.post.is_none() => {
                        let (held, left) = (view.standing(side).turns_held, turns_left(view));
                        let is_urgent = held > 0 || side == own && left <= turns + 3;
                        self.post = Some(Post { area: zone.area, is_urgent });
                    }
                    Objective::Trophies { .. } => self.hunts_trophies |= side == own,
                    _ => {}
                }
            }
        }
        let objectives = &scenario.side(own).objectives;
        self.defends = objectives.contains(&Objective::HoldOut)
            || !objectives.is_empty()
                && objectives.iter().all(|it| matches!(it, Objective::Protect(_)));
    }

    fn cast(&mut self, scenario: &Scenario, id: FigureId) -> &mut Role {
        self.roles.resize(scenario.figures.len(), Role::default());
        &mut self.roles[id.index()]
    }

    #[inline]
    pub fn arms(&self, kind: KindId) -> &Arms {
        &self.arms[kind.index()]
    }

    /// A vehicle takes on the roles of those that it carries.
    #[inline]
    pub fn role(&self, view: View, id: FigureId) -> Role {
        if self.roles.is_empty() {
            return Role::default();
        }
        let own = |id: FigureId| match &view[id] {
            crewman if crewman.part > 0 && crewman.squad.is_some() => Role::default(),
            figure => self.roles[figure.origin.index()],
        };
        view.passengers(id).map(own).fold(own(id), |one, other| Role {
            is_key: one.is_key || other.is_key,
            is_runner: one.is_runner || other.is_runner,
        })
    }

    /// What it would cost to lose one of its own figures.
    pub fn own_worth(&self, view: View, id: FigureId) -> f32 {
        const KEY: f32 = 6.0;
        let kind = view.kind(id);
        let rank = match self.role(view, id) {
            Role { is_key: true, .. } => KEY,
            _ if kind.has(Attribute::Leader) => self.doctrine.own_leader,
            _ => 1.0,
        };
        rank * (points(kind) + cargo(view, id))
    }
}

/// What is likely to be lost with a vehicle, of those inside.
pub fn cargo(view: View, vehicle: FigureId) -> f32 {
    view.passengers(vehicle).map(|id| points(view.kind(id))).sum::<f32>() / 3.0
}

/// This one included.
pub fn turns_left(view: View) -> u16 {
    (view.scenario().turns.0 + 1).saturating_sub(view.turn().0)
}
