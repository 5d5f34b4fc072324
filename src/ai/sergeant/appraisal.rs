//! What it is worth to a figure to stand in each place that it could move to.

use std::sync::Arc;

use super::Soldier;
use super::danger::Danger;
use super::heading::{ESCORTED, Heading};
use super::team::Tactic;
use crate::ai::arms::stride;
use crate::engine::grid::{Area, Cell, Cost, Field, Ground};

/// Positions are weighed this many at a time along a row, which a processor does side by side.
pub const RUN: usize = 8;

/// What each position is worth to one figure, attacks aside.
pub struct Appraisal<'a> {
    soldier: &'a Soldier<'a>,
    danger: &'a Danger,
    ground: &'a Ground,
    goal: Area,
    field: Option<Arc<Field>>,
    /// All in half inches, or in points for each.
    distance: f32,
    leeway: f32,
    pull: f32,
    restraint: f32,
    /// For being on the goal.
    arrival: f32,
    caution: f32,
    in_cover: f32,
    out_of_sight: f32,
    cover_worth: f32,
    hill: f32,
    cohesion: f32,
}

impl<'a> Appraisal<'a> {
    pub fn of(soldier: &'a Soldier<'a>, danger: &'a Danger) -> Self {
        let Soldier { view, brief, who, figure, arms, .. } = *soldier;
        let doctrine = brief.doctrine;
        let heading = soldier.own_heading();
        let (goal, eagerness) = match heading {
            Heading::Close { with, .. } => (with, 1.0),
            Heading::Occupy { area, eagerness } => (area, eagerness),
        };
        let is_wanted = soldier.is_wanted(goal);
        let daring = brief.boldness * brief.boldness;
        // A side that is about to be attacked closes ranks. On the march, the pull outweighs that.
        let is_braced = matches!(heading, Heading::Close { .. }) && soldier.survey.expects_attack;
        let march = doctrine.cohesion * if is_braced { 1.0 - 1.0 / daring } else { 1.0 };
        let pull = (doctrine.pull * daring * eagerness + march) / 2.0;
        let (caution, drive) = match soldier.tactic {
            Tactic::Press | Tactic::Assault(_) => (0.05, 3.0),
            Tactic::Wary => (4.0, 0.5),
            Tactic::GoTo(_) => (0.3, 1.0),
            Tactic::Usual | Tactic::Hold => (1.0, 1.0),
        };
        let shelter = |factor: f32| 1.0 - danger.gunfire * (1.0 - factor.min(1.0));
        let is_key = brief.is_key(view, who);
        let is_gun = arms.rings.first().is_some_and(|ring| ring.aimed);
        let mut appraisal = Self {
            soldier,
            danger,
            ground: view.ground(who),
            goal,
            field: soldier.field_to(heading, is_wanted),
            distance: 0.0,
            leeway: heading.leeway(brief, arms, figure.base()).max(0.0),
            pull: pull
                * drive
                * if soldier.kind.is_vehicle() {
                    doctrine.vanguard
                } else if arms.lunge == 0 {
                    doctrine.gun_team
                } else {
                    1.0
                },
            restraint: doctrine.restraint / 2.0,
            arrival: if is_wanted { 8.0 * pull } else { 0.0 },
            caution: caution / if is_key { brief.boldness } else { daring },
            cover_worth: doctrine.cover / daring / drive,
            in_cover: shelter(doctrine.in_cover),
            out_of_sight: shelter(doctrine.out_of_sight),
            cohesion: match soldier.tactic {
                Tactic::Usual if eagerness <= ESCORTED && !brief.mops_up => doctrine.cohesion / 2.0,
                _ => 0.0,
            },

            hill: if is_gun { doctrine.hill } else { 0.0 },
        };
        appraisal.distance = appraisal.distances(figure.at)[0].into();
        if !appraisal.sees_the_enemy() {
            // Standing off is no use behind a wall.
            appraisal.leeway += (brief.boldness - 1.0) * f32::from(arms.pace) / 2.0;
        }
        appraisal
    }

    fn sees_the_enemy(&self) -> bool {
        self.leeway.is_infinite()
            || self.soldier.view.in_sight(self.soldier.figure.base(), self.goal)
    }

    #[inline(always)]
    fn distances(&self, left: Cell) -> [u16; RUN] {
        match &self.field {
            Some(field) => field.costs_from(left, Cost((self.distance + 8.0) as u16)),
            None => strides(self.soldier.figure.base_at(left), self.goal),
        }
    }

    /// For the run from `left`: the worth of each position if the enemy's guns see it, and what it
    /// would add if they did not.
    pub fn weigh(&self, left: Cell) -> ([f32; RUN], [f32; RUN]) {
        let (distances, dangers) = (self.distances(left), self.danger.along(left));
        let strays = strides(left.into(), self.soldier.survey.host.into());
        let elbow_room = 2.0 * self.soldier.brief.doctrine.elbow_room;
        let cover = self.ground.cover().strip(left) as u32;
        let hills = self.ground.hills().strip(left) as u32;
        let over = |value: f32, limit: f32| if value > limit { value - limit } else { 0.0 };
        let (mut worths, mut if_hidden) = ([0.0; RUN], [0.0; RUN]);
        for (step, bit) in [1, 2, 4, 8, 16, 32, 64, 128].into_iter().enumerate() {
            let gained = self.distance - f32::from(distances[step]);
            let mut worth = self.pull * if gained < self.leeway { gained } else { self.leeway }
                - self.restraint * over(gained, self.leeway)
                + if distances[step] == 0 { self.arrival } else { 0.0 };
            worth -= self.cohesion * over(strays[step].into(), elbow_room);
            let height = if hills & bit != 0 { self.hill } else { 0.0 };
            worth += if cover & bit != 0 { self.cover_worth } else { height };
            let shelter = if cover & bit != 0 { self.in_cover } else { 1.0 };
            let loss = self.caution * dangers[step] * shelter;
            (worths[step], if_hidden[step]) = (worth - loss, loss * (1.0 - self.out_of_sight));
        }
        (worths, if_hidden)
    }

    pub fn is_hidden(&self, at: Cell) -> bool {
        let centre = self.soldier.figure.base_at(at).centre();
        let guns = self.danger.guns;
        guns.is_some_and(|guns| !self.soldier.view.in_sight(centre.into(), guns.centre().into()))
    }

    pub fn worth(&self, at: Cell) -> f32 {
        let ([worth, ..], [if_hidden, ..]) = self.weigh(at);
        if if_hidden > 0.0 && self.is_hidden(at) { worth + if_hidden } else { worth }
    }
}

/// To `other` from `base`, as it steps east along a run.
#[inline(always)]
fn strides(base: Area, other: Area) -> [u16; RUN] {
    let mut strides = [0; RUN];
    for (step, length) in (0..RUN as i16).zip(&mut strides) {
        let east = |cell: Cell| Cell::new(cell.x + step, cell.y);
        *length = stride(Area { from: east(base.from), to: east(base.to) }, other) as u16;
    }
    strides
}
