//! What a hit does to its target.

use super::{Umpire, movement, witnessed};
use crate::engine::dice::{Dice, Pool, Roll, Throw};
use crate::engine::grid::Inches;
use crate::engine::model::{
    Attack, AttackId, Attribute, Band, Battle, Body, Cause, Delivery, Discard, Event, Fate,
    FigureId, Frame, Hp, Kind, Size, Status,
};

/// What each hamstringing hit takes off the target's moves.
pub const LAMED_BY: Inches = Inches(2);

/// A hit on its way to a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blow {
    /// Fire is nobody's doing.
    pub by: Option<FigureId>,
    pub damage: Pool,
    pub point_blank: bool,
    /// A poison attack, which passes a jeep by and strikes someone in it.
    pub poison: bool,
    /// The victim must throw against poison after the battle.
    pub envenoms: bool,
    pub swallows: bool,
}

impl Blow {
    pub const fn plain(by: Option<FigureId>, damage: Pool) -> Self {
        Self { by, damage, point_blank: false, poison: false, envenoms: false, swallows: false }
    }

    /// A hit by one of the figure's own attacks.
    pub fn of(battle: &Battle, by: FigureId, attack: AttackId, band: Band) -> Self {
        let kind = battle.kind(by);
        let attack = &kind.attacks[attack.index()];
        Self {
            by: Some(by),
            damage: attack.damage,
            point_blank: band == Band::PointBlank,
            poison: attack.poison,
            envenoms: attack.poison || kind.has(Attribute::Poisonous),
            swallows: attack.delivery == Delivery::Envelop,
        }
    }
}

/// What a blow did to a figure with hit points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wound {
    pub roll: Roll,
    /// Its hit points afterwards, before any split.
    pub body: Body,
    pub shot_apart: bool,
    pub splits: bool,
}

/// Whether armour leaves the attack no damage die, so that a hit only annoys.
pub fn is_turned(attack: &Attack, target: &Kind) -> bool {
    target.has(Attribute::Armoured)
        && target.point_blank_limit.is_none()
        && attack.damage.one_die_fewer().count() == 0
}

/// Throws the damage. This needs no battle, so odds can run it thousands of times.
#[inline]
pub fn wound(kind: &Kind, before: Body, blow: &Blow, dice: &mut dyn Dice) -> Wound {
    let pool =
        if kind.has(Attribute::Armoured) { blow.damage.one_die_fewer() } else { blow.damage };
    let roll = if pool.count() == 0 {
        Roll::default()
    } else {
        dice.throw(Throw::new(pool, "for damage"))
    };
    let counts = blow.point_blank && kind.point_blank_limit.is_some();
    let point_blank_hits = before.point_blank_hits.saturating_add(u8::from(counts));
    let left = before.hp.0.saturating_sub(roll.total());
    let shot_apart = left > 0 && counts && Some(point_blank_hits) >= kind.point_blank_limit;
    let deficit =
        if kind.has(Attribute::Hardy) { roll.total().saturating_sub(before.hp.0) } else { 0 };
    let body = Body {
        hp: Hp(if shot_apart { 0 } else { left }),
        point_blank_hits,
        deficit: Hp(deficit),
        ..before
    };
    let splits = kind.has(Attribute::Splits)
        && pool.count() > 0
        && roll.total() == pool.highest_total()
        && body.hp >= Hp(2);
    Wound { roll, body, shot_apart, splits }
}

/// A copy of the battle in which the blow has landed, for odds.
pub fn suppose(battle: &Battle, blow: Blow, target: FigureId, dice: &mut dyn Dice) -> Battle {
    let mut after = battle.clone();
    Umpire::new(&mut after, dice, &mut Discard).land(blow, target);
    after
}

/// The activations of feeding that a carcass gives.
const fn meat_on(size: Size) -> u8 {
    match size {
        Size::Small => 1,
        Size::Man => 3,
        Size::Large => 6,
        Size::Huge => 12,
    }
}

impl Umpire<'_> {
    /// Notes an attack, hit or miss, so that a creature will react or a squad will check.
    pub fn alarm(&mut self, target: FigureId, attacker: FigureId) {
        self.wake(target);
        if self.battle[target].squad.is_some() {
            self.shake(target, Cause::Attacked);
        } else if self.battle.kind(target).is_creature()
            && !self.battle.state.provocations.contains(&(target, attacker))
        {
            self.battle.state.provocations.push((target, attacker));
        }
    }

    pub fn land(&mut self, blow: Blow, target: FigureId) {
        self.wake(target);
        match (self.battle[target].body, self.battle.kind(target).frame) {
            (_, Frame::OpenVehicle) if blow.poison => self.strike_occupant(blow, target),
            (Some(body), _) => self.hurt(blow, target, body),
            (None, Frame::OpenVehicle) => self.hit_jeep(blow, target),
            (None, _) => self.destroy(blow, target, Fate::Slain),
        }
    }

    fn hurt(&mut self, blow: Blow, who: FigureId, before: Body) {
        let Wound { roll, body, shot_apart, splits } = wound(
            self.battle.kind(who),
            before,
            &blow,
            &mut witnessed(self.battle, self.dice, who, None),
        );
        self.figure(who).poisoned |= blow.envenoms && body.hp < before.hp;
        self.set_body(who, body);
        self.tell(
            who,
            Event::Damaged {
                who,
                roll,
                lost: Hp(before.hp.0 - body.hp.0),
                body,
                size: self.battle[who].size,
            },
        );
        if body.hp == Hp(0) {
            let fate = match shot_apart {
                _ if self.battle.kind(who).has(Attribute::Hardy) => Fate::KnockedOut,
                true => Fate::ShotApart,
                false => Fate::Slain,
            };
            return self.destroy(blow, who, fate);
        }
        if body.hp < before.hp
            && blow.by.is_some_and(|by| self.battle.kind(by).has(Attribute::Hamstrings))
        {
            self.lame(who);
        }
        if splits && self.battle[who].is_active() {
            self.split(who, Body::unhurt(Hp(body.hp.0.div_ceil(2))));
        }
        if self.battle.kind(who).shrinks_below.is_some() {
            self.update_sight(who);
        }
    }

    fn lame(&mut self, who: FigureId) {
        let before = self.battle.fast_pace(who);
        self.figure(who).lamed = Inches(self.battle[who].lamed.0.saturating_add(LAMED_BY.0));
        let fast_move = self.battle.fast_pace(who);
        if fast_move != before {
            self.tell(who, Event::Lamed { who, fast_move });
        }
    }

    /// Sets its hit points. A base that shrinks with them does so towards its top left.
    fn set_body(&mut self, who: FigureId, body: Body) {
        let size = self.battle.kind(who).base_at(Some(body.hp));
        self.figure(who).body = Some(body);
        if size < self.battle[who].size {
            let on_board = self.battle.occupant(self.battle[who].at) == Some(who);
            self.lift(who);
            self.figure(who).size = size;
            if on_board {
                self.set_down(who, self.battle[who].at);
            }
        }
    }

    fn split(&mut self, who: FigureId, half: Body) {
        self.set_body(who, half);
        let parent = self.battle[who];
        self.tell(who, Event::Split { who, body: half, size: parent.size });
        let piece = movement::room_near(self.battle, who).and_then(|at| self.spawn(parent, at));
        let provoked = self.battle.state.provocations.iter().filter(|(victim, _)| *victim == who);
        let inherited: Vec<_> =
            provoked.filter_map(|&(_, shooter)| Some((piece?, shooter))).collect();
        self.battle.state.provocations.extend(inherited);
    }

    /// Kills a figure, or wrecks a vehicle with all that it carries.
    pub fn destroy(&mut self, blow: Blow, who: FigureId, fate: Fate) {
        if self.battle.kind(who).frame == Frame::Flesh {
            self.figure(who).poisoned |= blow.envenoms;
            self.kill(who, blow.by, if blow.swallows { Fate::Swallowed } else { fate });
        } else {
            self.wreck(who, blow.by);
        }
    }

    pub fn kill(&mut self, who: FigureId, by: Option<FigureId>, fate: Fate) {
        let meat = if fate.leaves_carcass() { meat_on(self.battle.kind(who).size) } else { 0 };
        self.lift(who);
        let figure = self.figure(who);
        (figure.status, figure.felled_by, figure.meat) = (Status::Dead, by, meat);
        self.tell(who, Event::Killed { who, fate });
        self.battle.state.provocations.retain(|&(victim, _)| victim != who);
        self.shake_friends_of(who);
        if self.battle.scenario.has_fieldcraft() {
            self.leave_meat(who);
        }
        self.update_sight(who);
        self.award_trophy(who);
        self.must_judge = true;
        // There is nothing to feed on in a structure.
        self.last_killer = by.filter(|_| !self.battle.kind(who).is_structure());
    }
}
