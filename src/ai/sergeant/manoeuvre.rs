//! Where a figure is best placed, and whether to attack before it moves or after.

use std::sync::Arc;

use smallvec::SmallVec;

use super::Soldier;
use super::appraisal::{Appraisal, RUN};
use super::attack::Choice;
use super::danger::Danger;
use super::heading::{ESCORTED, Heading};
use super::mission::exits;
use super::survey::Foe;
use super::team::Tactic;
use crate::ai::arms::stride;
use crate::engine::grid::{Area, Cell, Field, Goal, Reach, Walker};
use crate::engine::model::Order;

/// The best place found so far.
struct Spot {
    worth: f32,
    at: Cell,
    attacks_first: bool,
}

impl Spot {
    #[inline]
    fn consider(&mut self, worth: f32, at: Cell, attacks_first: bool) {
        if worth > self.worth {
            *self = Self { worth, at, attacks_first };
        }
    }
}

impl Soldier<'_> {
    /// The first order of its best turn, and where it means to go after that if it is an attack.
    pub fn manoeuvre(
        &self,
        danger: &Danger,
        shot: Option<Choice>,
    ) -> (Option<Order>, Option<Cell>) {
        // Figures do not shuffle about for nothing.
        const INERTIA: f32 = 0.03;
        let (who, here) = (self.who, self.figure.at);
        let (appraisal, reach) = (Appraisal::of(self, danger), self.walker().reach());
        let now = shot.map_or(0.0, |shot| shot.gain);
        let shoots_and_moves = self.shoots_and_moves();
        let kept = if shoots_and_moves { now } else { 0.0 };
        let staying = if reach.contains(here) { appraisal.worth(here) + now } else { f32::MIN };
        let mut best = Spot { worth: staying + INERTIA, at: here, attacks_first: true };
        let can_move_and_attack = self.may_attack && self.arms.lunge > 0;
        let targets = if can_move_and_attack { self.targets() } else { SmallVec::new() };
        let at_range = targets.first().filter(|_| self.arms.rings.iter().any(|it| it.range.0 > 1));
        let (moving, most) = (self.kind.is_vehicle(), at_range.map_or(0.0, |target| target.0));
        let guesses = at_range.map(|(_, foe)| (foe, self.guesses(foe, moving)));
        for (left, mut run) in reach.runs::<RUN>() {
            let (worths, if_hidden) = appraisal.weigh(left);
            let hope = |step: usize| worths[step] + if_hidden[step] + kept.max(most);
            run &= (0..RUN)
                .fold(0, |hopeful, step| hopeful | u64::from(hope(step) > best.worth) << step);
            while run != 0 {
                let step = run.trailing_zeros() as usize % RUN;
                run &= run - 1;
                if hope(step) <= best.worth {
                    continue;
                }
                let at = Cell::new(left.x + step as i16, left.y);
                let is_hidden = if_hidden[step] > 0.0 && appraisal.is_hidden(at);
                let worth = worths[step] + if is_hidden { if_hidden[step] } else { 0.0 };
                best.consider(worth + kept, at, shoots_and_moves);
                if let Some((foe, guess)) = &guesses {
                    let gap = self.figure.base_at(at).gap_squared(foe.base);
                    if worth + guess(gap) > best.worth + 1e-4 {
                        best.consider(worth + self.gain_from(at, foe), at, false);
                    }
                }
            }
        }
        for (_, foe) in &targets {
            self.consider_contact(foe, &appraisal, &reach, &mut best);
        }
        if self.arms.tramples {
            self.consider_trampling(&appraisal, &reach, &mut best);
        }
        let ram = self.may_attack.then(|| self.ram()).flatten();
        match (ram, shot) {
            (Some((ram, at)), _) if ram.gain + appraisal.worth(at) > best.worth => {
                (Some(ram.order), None)
            }
            (_, Some(shot)) if best.attacks_first => (Some(shot.order), Some(best.at)),
            _ => ((best.at != here).then_some(Order::Move { who, to: best.at }), None),
        }
    }

    fn shoots_and_moves(&self) -> bool {
        !self.kind.is_creature() && !self.kind.is_vehicle() && self.arms.lunge > 0
    }

    /// The figure about to move, keeping clear of fire and fuses, out of exits that are not for it, and out of the way of
    /// those on a forced march.
    fn walker(&self) -> Walker<'_> {
        let mut walker = self.view.walker(self.who);
        if self.brief.exit.and(self.brief.journey(self.who)).is_none() {
            exits(self.view).for_each(|(zone, _)| walker.avoid(zone));
        }
        self.survey.unsafe_nearby.iter().for_each(|&area| walker.avoid(area));
        if self.brief.marching_order(self.who).is_none() {
            self.survey.lanes.iter().for_each(|&lane| walker.avoid(lane));
        }
        walker
    }

    /// The next order of a figure on a forced march. It attacks only where that costs no time.
    pub fn march(&self, shot: Option<Order>) -> Option<Order> {
        let (mission, journey) = (self.brief.mission.as_ref()?, self.brief.journey(self.who)?);
        let onward =
            self.view[self.who].carrier().is_some() || self.view.may_move(self.who).is_ok();
        let order = onward.then(|| mission.march(self.view, journey, self.walker())).flatten();
        match order {
            Some(Order::Move { .. }) if self.shoots_and_moves() => shot.or(order),
            _ => order.or(shot),
        }
    }

    /// Whether an objective wants the figure on this ground.
    pub fn is_wanted(&self, area: Area) -> bool {
        let own = self.brief.journey(self.who).map(|journey| journey.zone);
        [self.brief.post.map(|post| post.area), self.brief.exit, own].contains(&Some(area))
    }

    fn gain_from(&self, at: Cell, foe: &Foe) -> f32 {
        self.attack_on(foe, self.view.stand_at(self.who, at)).map_or(0.0, |choice| choice.gain)
    }

    /// The few foes that it could do most to after a move, the best first, with what it might gain.
    fn targets(&self) -> SmallVec<[(f32, &Foe); 4]> {
        const MOST: usize = 3;
        let mut targets = SmallVec::<[(f32, &Foe); 4]>::new();
        for foe in &self.survey.foes {
            let left = (stride(self.figure.base(), foe.base) - self.arms.lunge).max(2) as u32 / 2;
            let gain = self.guess(foe, left * left, self.kind.is_vehicle());
            let place = targets.partition_point(|target| target.0 >= gain);
            if gain > 0.0 && place < MOST {
                targets.insert(place, (gain, foe));
                targets.truncate(MOST);
            }
        }
        targets
    }

    fn consider_contact(&self, foe: &Foe, appraisal: &Appraisal, reach: &Reach, best: &mut Spot) {
        if stride(self.figure.base(), foe.base) > self.arms.pace + 3 {
            return;
        }
        let beside = self.view.ground(self.who).positions_on(foe.base.grown(1));
        let hope = self.hope(foe, 1, self.kind.is_vehicle());
        for at in beside.rim().filter(|&at| at != self.figure.at && reach.contains(at)) {
            let worth = appraisal.worth(at);
            if worth + hope > best.worth + 1e-4 {
                best.consider(worth + self.gain_from(at, foe), at, false);
            }
        }
    }

    fn consider_trampling(&self, appraisal: &Appraisal, reach: &Reach, best: &mut Spot) {
        let in_reach = |foe: &&Foe| stride(self.figure.base(), foe.base) <= self.arms.pace + 3;
        let near: SmallVec<[&Foe; 16]> = self.survey.foes.iter().filter(in_reach).collect();
        let has_bite = self.may_attack && self.kind.attacks.len() > 1;
        let is_sampled = |at: &Cell| self.figure.size.cells() == 1 || (at.x + at.y) % 2 == 0;
        for at in reach.cells().filter(is_sampled) {
            let beside = near.iter().filter(|foe| foe.base.touches(self.figure.base_at(at)));
            let Some(foe) = beside.max_by(|one, other| one.worth.total_cmp(&other.worth)) else {
                continue;
            };
            if let Some(path) = reach.route(at).filter(|_| at != self.figure.at) {
                let is_clear = !foe.base.overlaps(self.figure.base_at(at));
                let bite = if has_bite { self.guess(foe, 1, false) } else { 0.0 };
                let gain = self.trampling(&path) + if is_clear { bite } else { 0.6 * bite };
                best.consider(appraisal.worth(at) + gain, at, false);
            }
        }
    }

    /// Its team's heading, unless it must reach a zone: then that, more eagerly as time runs out.
    pub fn own_heading(&self) -> Heading {
        let mission = self.brief.mission.as_ref().filter(|it| it.is_exit);
        match (mission.zip(self.brief.journey(self.who)), self.tactic) {
            (Some((mission, journey)), Tactic::Usual) => {
                let is_pressed = mission.spare(journey) <= journey.turns / 3;
                let usual = if self.brief.is_key(self.view, self.who) { 1.0 } else { ESCORTED };
                let eagerness = if is_pressed { 100.0 } else { usual };
                Heading::Occupy { area: journey.zone, eagerness }
            }
            _ => self.heading,
        }
    }

    /// Distances by path, unless the way is plain. A far goal is rounded off, so that a few
    /// fields serve every battle on the map.
    pub fn field_to(&self, heading: Heading, is_exact: bool) -> Option<Arc<Field>> {
        const FAR: i16 = 24;
        let (view, from, area) = (self.view, self.figure.base(), heading.area());
        let (map, footing, gap) = (view.map(), view.footing(self.who), stride(from, area));
        let is_gun = self.arms.fair_range.0 > 2;
        if !is_exact && (gap == 0 || gap <= FAR && is_gun && map.sees(from, area)) {
            return None;
        }
        let leads_there = |goal| {
            Some(map.field(footing, goal, from.from)).filter(|it| it.cost(from.from).is_some())
        };
        let Cell { x, y } = area.centre();
        let block = Area::between(Cell::new(x & !3, y & !3), Cell::new(x | 3, y | 3));
        let rounded = (!is_exact && gap > FAR).then(|| leads_there(Goal::On(block))).flatten();
        rounded.or_else(|| match heading {
            Heading::Close { with, .. } => leads_there(Goal::beside(with)),
            Heading::Occupy { area, .. } => leads_there(Goal::On(area)),
        })
    }
}
