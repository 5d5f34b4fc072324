//! Carcasses: finding them, driving others off them, and feeding.

use super::Umpire;
use super::charge::has_path_to;
use super::habit::keep_or_change_quarry;
use crate::engine::dice::{Pool, Throw};
use crate::engine::grid::{Goal, Inches};
use crate::engine::model::{Battle, Event, Figure, FigureId, Intent, Size, Stance, Status};

/// Whether it is a creature that is small, or down to a third of its hit points.
fn is_easy_meat(battle: &Battle, figure: &Figure) -> bool {
    let kind = battle.scenario.kind(figure.kind);
    kind.is_creature()
        && (kind.size == Size::Small
            || figure
                .body
                .is_some_and(|body| 3 * u32::from(body.hp.0) <= u32::from(body.full_hp.0)))
}

fn is_carcass(figure: &Figure) -> bool {
    figure.status == Status::Dead && figure.meat > 0
}

/// The carcasses, each with how far it is from this creature.
fn carcasses(battle: &Battle, who: FigureId) -> impl Iterator<Item = (u32, FigureId)> {
    let base = battle[who].base();
    battle
        .figures()
        .filter(|(_, figure)| is_carcass(figure))
        .map(move |(id, figure)| (figure.base().gap_squared(base), id))
}

pub(super) fn carcass_beside(battle: &Battle, who: FigureId) -> Option<FigureId> {
    let (gap, nearest) = carcasses(battle, who).min()?;
    (gap <= Inches::CONTACT.squared_limit()).then_some(nearest)
}

fn carcass_for(battle: &Battle, who: FigureId) -> Option<FigureId> {
    let suits = |id: FigureId| {
        is_carcass(&battle[id])
            && Some(id) != battle[who].mind.shuns
            && battle.ground(who).leads_to(battle[who].at, Goal::beside(battle[id].base()))
    };
    let (_, nearest) = carcasses(battle, who).filter(|&(_, id)| suits(id)).min()?;
    Some(keep_or_change_quarry(battle, who, nearest, suits))
}

impl Umpire<'_> {
    pub fn scavenge(&mut self, who: FigureId) {
        let (battle, figure) = (&*self.battle, &self.battle[who]);
        let is_victim = |id, other: &Figure| {
            other.kind != figure.kind && is_easy_meat(battle, other) && has_path_to(battle, who, id)
        };
        let is_eating = figure.stance == Stance::Feeding;
        match battle.nearest(figure.base(), Some(battle.fast_pace(who)), is_victim) {
            Some(victim) if !is_eating => _ = self.pounce(who, victim),
            _ if self.go_to_carcass(who) => {}
            _ => self.drift(who),
        }
    }

    /// Goes to the nearest carcass, and feeds or challenges for it. False if there is none.
    pub fn go_to_carcass(&mut self, who: FigureId) -> bool {
        let Some(carcass) = carcass_for(self.battle, who) else { return false };
        let remains = self.battle[carcass].base();
        self.figure(who).mind.quarry = Some(carcass);
        let was_there = self.battle[who].base().touches(remains);
        if !was_there {
            self.take_stance(who, Stance::Scavenging);
            self.head_for(who, self.battle.pace(who), Goal::beside(remains));
        }
        let (battle, figure) = (&*self.battle, &self.battle[who]);
        if self.is_diverted || !figure.is_active() || !figure.base().is_within(Inches(3), remains) {
            return true;
        }
        let is_rival =
            |_, other: &Figure| other.stance == Stance::Feeding && other.kind != figure.kind;
        match battle.nearest(remains, Some(Inches::CONTACT), is_rival) {
            Some(rival) => self.challenge(who, rival, carcass),
            None if was_there => self.feed(who),
            None => {}
        }
        true
    }

    /// Drives a rival off a carcass, unless it passes both dice. Then they fight.
    fn challenge(&mut self, who: FigureId, rival: FigureId, carcass: FigureId) {
        let rep = self.battle[rival].rep;
        let roll = self.throw_for(
            rival,
            Throw::new(Pool::d6(2), "to stand over the carcass").passing_on(rep.0),
        );
        let gave_way = roll.passes(rep.0) < 2;
        self.take_stance(who, Stance::Scavenging);
        self.tell_both(rival, who, Event::Challenged { who, rival, roll, rep, gave_way }, None);
        if gave_way {
            let mind = &mut self.figure(rival).mind;
            (mind.intent, mind.shuns) = (Intent::Habit, Some(carcass));
            self.take_stance(rival, Stance::Retreating);
            self.run_from(rival, self.battle[who].base(), self.battle.pace(rival));
        } else {
            self.fight(who, Some(rival));
        }
    }

    /// Eats from a carcass in contact, if there is one.
    pub fn feed(&mut self, who: FigureId) {
        self.take_stance(who, Stance::Feeding);
        if let Some(carcass) = carcass_beside(self.battle, who) {
            self.figure(carcass).meat -= 1;
            if self.battle[carcass].meat == 0 {
                self.tell(carcass, Event::Devoured { who: carcass });
            }
        }
    }
}
