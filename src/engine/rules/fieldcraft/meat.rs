//! Meat: going to it, fighting over it, and feeding.

use super::may_use_verb;
use crate::engine::dice::{Pool, Throw};
use crate::engine::grid::{Area, Cell, Goal, Inches};
use crate::engine::model::{
    Attribute, Battle, Body, Effect, Event, FigureId, Hp, Intent, Laid, Refusal, Spent, Stance,
    Subclass, Thing, Turn, Verb,
};
use crate::engine::rules::instinct::best_step;
use crate::engine::rules::{Umpire, movement, scavenging};

/// The turns of feeding in a dead grazer.
pub const MEAL: u8 = 2;
/// The turns for which a creature that has finished a meal ignores meat.
pub const FED_FOR: u16 = 3;
/// What a creature that is feeding loses from its DV.
pub const OFF_GUARD: u8 = 2;
pub const HEALS: Pool = Pool::d6(1);
/// Another kind of meat-eater this near the meat is fought.
const CONTESTED_WITHIN: Inches = Inches(3);

fn is_meat(laid: &Laid) -> bool {
    matches!(laid.thing.effect, Effect::Meat { .. })
}

/// Where meat lies.
pub fn places(battle: &Battle) -> impl Iterator<Item = Cell> + Clone {
    battle.state.land.things.iter().filter(|laid| is_meat(laid)).map(|laid| laid.thing.at)
}

pub fn check_feed(battle: &Battle, who: FigureId) -> Result<(), Refusal> {
    may_use_verb(battle, who, Verb::Feed)?;
    let is_at_meat = places(battle).any(|at| battle[who].base().touches(at.into()))
        || scavenging::carcass_beside(battle, who).is_some();
    match battle.kind(who).is_ferocious() {
        true if is_at_meat => Ok(()),
        true => Err(Refusal::NoMeat),
        false => Err(Refusal::EatsNoMeat),
    }
}

/// The nearest meat-eater of another kind that is at the meat, and will not share it.
fn rival_at(battle: &Battle, who: FigureId, meat: Area) -> Option<FigureId> {
    let shares = |id: FigureId| {
        battle[id].kind == battle[who].kind
            || battle[id].side == battle[who].side
                && [id, who].iter().any(|&it| battle.kind(it).has(Attribute::SharesMeat))
    };
    let is_rival = |id: FigureId| !shares(id) && battle.kind(id).is_ferocious();
    let rivals = battle.near(meat, CONTESTED_WITHIN).filter(|&(id, _)| is_rival(id));
    rivals.min_by_key(|(_, it)| it.base().gap_squared(battle[who].base())).map(|(id, _)| id)
}

impl Umpire<'_> {
    /// Makes for the meat at its fast move, and there fights a rival or feeds.
    pub(in crate::engine::rules) fn eat(&mut self, who: FigureId, at: Cell) {
        let (meat, rival) = (Area::from(at), rival_at(self.battle, who, at.into()));
        let wanted = rival.map_or(meat, |rival| self.battle[rival].base());
        if !self.battle[who].base().touches(wanted) {
            self.take_stance(who, Stance::Scavenging);
            self.move_to_choice(who, self.battle.fast_pace(who), |battle, reach| {
                movement::contact_spot(battle, who, reach, wanted)
                    .or_else(|| best_step(battle, who, reach, Goal::beside(meat)))
            });
        }
        let figure = self.battle[who];
        if self.is_diverted || !figure.is_active() {
        } else if rival.is_some() && figure.base().touches(wanted) {
            self.take_stance(who, Stance::Charging);
            self.fight(who, rival);
        } else if figure.base().touches(meat) {
            self.take_stance(who, Stance::Feeding);
        }
    }

    /// The order to feed, which heals and ends the creature's turn.
    pub(in crate::engine::rules) fn feed_by_order(&mut self, who: FigureId) {
        let figure = self.figure(who);
        (figure.spent, figure.mind.intent) = (figure.spent | Spent::Activated, Intent::Habit);
        self.set_exposed(who, false);
        self.feed(who);
        self.heal(who);
    }

    pub(in crate::engine::rules) fn heal(&mut self, who: FigureId) {
        if let Some(before) = self.battle[who].body.filter(|body| body.hp < body.full_hp) {
            let roll = self.throw_for(who, Throw::new(HEALS, "for the hit points that it heals"));
            let healed = Hp(before.hp.0.saturating_add(roll.total())).min(before.full_hp);
            // A base that shrank has no room to grow again.
            let fits = self.battle.kind(who).base_at(Some(healed)) == self.battle[who].size;
            let body = Body { hp: if fits { healed } else { before.hp }, ..before };
            self.figure(who).body = Some(body);
            self.tell(who, Event::Healed { who, roll, body });
        }
    }

    /// A dead grazer is meat.
    pub(in crate::engine::rules) fn leave_meat(&mut self, dead: FigureId) {
        if self.battle[dead].meat > 0 && self.battle.kind(dead).subclass() == Some(Subclass::Grazer)
        {
            let (at, effect) = (self.battle[dead].base().centre(), Effect::Meat { turns: MEAL });
            self.lay(Thing { at, effect, gear: None }, None);
        }
    }

    /// Takes a turn from each piece that is being eaten. Those who finish one are fed.
    pub(super) fn finish_meals(&mut self) {
        for place in 0..self.battle.state.land.things.len() {
            let laid = self.battle.state.land.things[place];
            let near = self.battle.near(laid.thing.at.into(), Inches::CONTACT);
            let feeding = near.filter(|(_, it)| is_meat(&laid) && it.stance == Stance::Feeding);
            let feeding: Vec<_> = feeding.map(|(id, _)| id).collect();
            if feeding.is_empty() {
                continue;
            }
            self.battle.state.land.things[place].turns_left = laid.turns_left.saturating_sub(1);
            for who in feeding.into_iter().filter(|_| laid.turns_left <= 1) {
                self.figure(who).field.fed_until = Turn(self.battle.turn().0 + FED_FOR);
            }
        }
        self.clear_things(|laid| is_meat(laid) && laid.turns_left == 0);
    }
}
