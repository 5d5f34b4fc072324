//! Creatures that retreat or flee, until they leave the table or are cornered.

use super::Umpire;
use super::charge::nearest_reachable;
use crate::engine::grid::{Area, Cell, Goal, Inches};
use crate::engine::model::{Battle, Event, FigureId, Intent, Stance};

/// The position on the table's edge that lies most directly away from `threat`, of those that a
/// path leads to, and whether it lies away from it at all.
fn way_out(battle: &Battle, who: FigureId, threat: Area) -> Option<(Cell, bool)> {
    let (figure, ground) = (&battle[who], battle.ground(who));
    let (away_x, away_y) = threat.vector_to(figure.base());
    // The cosine of the angle between the two, squared, signed and scaled.
    let directness = |exit: Cell| {
        let (dx, dy) = figure.base().vector_to(figure.base_at(exit));
        let along = i64::from(dx * away_x + dy * away_y);
        (along * along.abs() * 1024).checked_div(i64::from(dx * dx + dy * dy)).unwrap_or(0)
    };
    let (rim, is_open) =
        (ground.positions().rim(), |&exit: &Cell| ground.connects(figure.at, exit));
    // A herd that makes for the same few exits shares the work of finding the way to them.
    let spacing = 1 + battle.map().width().max(battle.map().height()) / 16;
    let posts = rim.clone().filter(|exit| (exit.x + exit.y) % spacing == 0).filter(is_open);
    let exit = (posts.max_by_key(|&exit| directness(exit)).filter(|&exit| directness(exit) > 0))
        .or_else(|| rim.filter(is_open).max_by_key(|&exit| directness(exit)))?;
    Some((exit, directness(exit) >= 0))
}

impl Umpire<'_> {
    pub fn start_retreat(&mut self, who: FigureId, threat: FigureId) {
        self.figure(who).mind.intent =
            Intent::Leave { from: self.battle[threat].base().centre(), exit: None, fast: false };
    }

    pub fn leave_the_field(&mut self, who: FigureId) {
        let Intent::Leave { from, exit, fast } = self.battle[who].mind.intent else { return };
        let allowance = if fast { self.battle.fast_pace(who) } else { self.battle.pace(who) };
        let foe = nearest_reachable(self.battle, who, Some(self.battle.fast_pace(who)));
        let exit = exit.or_else(|| {
            way_out(self.battle, who, from.into())
                .filter(|&(_, away)| away || foe.is_none())
                .map(|(exit, _)| exit)
        });
        let is_out = |battle: &Battle| {
            Some(battle[who].at) == exit
                || battle.map().is_backed_to_edge(battle[who].base(), from.into())
        };

        self.figure(who).mind.intent = Intent::Leave { from, exit, fast };
        self.take_stance(who, if fast { Stance::Fleeing } else { Stance::Retreating });
        let moved = !is_out(self.battle)
            && exit.is_some_and(|exit| self.head_for(who, allowance, Goal::At(exit)));
        // If its way out has only brought it up against an enemy, it has not got away.
        let in_the_way = nearest_reachable(self.battle, who, Some(Inches::CONTACT));
        match in_the_way.or(foe.filter(|_| !moved)) {
            _ if !self.battle[who].is_active() || self.is_diverted => {}
            _ if is_out(self.battle) => self.depart(who, false),

            Some(foe) => {
                self.tell(who, Event::Cornered { who });
                self.figure(who).mind.intent = Intent::Charge { target: foe, in_earnest: true };
                self.charge(who, foe);
            }
            None if exit.is_none() => {
                // Shut in, with nothing to fight: it gets as far off as it can, and calms down.
                self.run_from(who, from.into(), allowance);
                self.figure(who).mind.intent = Intent::Habit;
            }
            None => {}
        }
    }
}
