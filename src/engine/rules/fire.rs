//! Attacks on one target: who may make one, the hit number, and the throw.

use super::fieldcraft::{self, meat, senses};
use super::harm::Blow;
use super::{Umpire, fog, transport, witnessed};
use crate::engine::dice::{Dice, Pool, Roll, Throw};
use crate::engine::grid::{Area, Aspect, Cell, Direction, Inches};
use crate::engine::model::{
    Aim, Attack, AttackId, Attribute, Band, Battle, Delivery, Event, FigureId, Frame, Kind,
    Refusal, Size, Spent, Stance, Sweep, Task,
};

/// Where an attack is made from, so that a hit number can be asked for before a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stand {
    /// The attacker's base, or that of the vehicle that it rides in.
    pub base: Area,
    pub facing: Direction,
    pub moving_vehicle: bool,
}

impl Stand {
    #[inline]
    pub fn now(battle: &Battle, who: FigureId) -> Self {
        let mount = battle.on_table(who);
        let moving_vehicle = battle[mount].has(Spent::Moved) && battle.kind(mount).is_vehicle();
        Self { base: battle[mount].base(), facing: battle[who].facing, moving_vehicle }
    }

    /// The stand after the figure, or the vehicle that it rides in, has gone straight to `at`.
    #[inline]
    pub fn after_move(battle: &Battle, who: FigureId, at: Cell) -> Self {
        let (now, mount) = (Self::now(battle, who), battle.on_table(who));
        let base = battle[mount].base_at(at);
        match now.base.bearing(base) {
            Some(facing) => Self { base, facing, moving_vehicle: battle.kind(mount).is_vehicle() },
            None => now,
        }
    }
}

/// Whether the figure still has an attack this turn.
pub fn may_attack(battle: &Battle, who: FigureId) -> Result<(), Refusal> {
    let (figure, kind) = (&battle[who], battle.kind(who));
    let has_more = || {
        kind.has(Attribute::AllAttacks)
            && kind
                .numbered_attacks()
                .any(|(id, attack)| !figure.has_made(id) && !attack.delivery.tramples())
    };
    if figure.has(Spent::Climbed) {
        return Err(Refusal::Climbed);
    }
    if figure.mind.roused == Some(battle.turn()) {
        return Err(Refusal::JustRoused);
    }
    if figure.has(Spent::Attacked) && !has_more() {
        return Err(if figure.attacks_made == 0 && kind.seats > 0 {
            Refusal::VehicleHasFired(who)
        } else {
            Refusal::AlreadyAttacked
        });
    }
    fieldcraft::is_free_for(battle, who, Task::Firing)?;
    if let Some(vehicle) = figure.carrier() {
        if battle.kind(vehicle).frame != Frame::OpenVehicle {
            return Err(Refusal::CannotFireAboard(vehicle));
        } else if transport::driver(battle, vehicle) == Some(who) {
            return Err(Refusal::Driving(vehicle));
        } else if battle[vehicle].has(Spent::Attacked) {
            return Err(Refusal::VehicleHasFired(vehicle));
        }
    }
    if kind.has(Attribute::MovesOrFires) && battle[battle.on_table(who)].has(Spent::Moved) {
        return Err(Refusal::MovesOrFires);
    }
    Ok(())
}

/// The hit number for an attack from `stand`, whether or not the figure has one left.
///
/// Without `with`, it is for the easiest of the attacks that the figure has yet to make.
#[inline]
pub fn aim(
    battle: &Battle,
    who: FigureId,
    stand: Stand,
    target: FigureId,
    with: Option<AttackId>,
) -> Result<Aim, Refusal> {
    let kind = battle.kind(who);
    if let Some(id) = with.or((kind.attacks.len() == 1).then_some(AttackId(0))) {
        return aim_with(
            battle,
            who,
            stand,
            target,
            id,
            kind.attack(id).ok_or(Refusal::NoSuchAttack)?,
        );
    }
    let is_spent = |id| battle[who].has_made(id) && may_attack(battle, who).is_ok();
    let choices = kind
        .numbered_attacks()
        .filter(|&(id, attack)| !is_spent(id) && !attack.delivery.tramples());
    let tried = choices.map(|(id, attack)| {
        (aim_with(battle, who, stand, target, id, attack), attack.delivery.longest_range())
    });
    // Failing all, the attack with the longest range gives the most useful refusal.
    let best = tried.min_by_key(|(aim, range)| {
        aim.map(|aim| aim.needs()).map_err(|_| std::cmp::Reverse(*range))
    });
    best.map_or(Err(Refusal::NoSuchAttack), |(aim, _)| aim)
}

#[inline]
fn aim_with(
    battle: &Battle,
    who: FigureId,
    stand: Stand,
    target: FigureId,
    id: AttackId,
    attack: &Attack,
) -> Result<Aim, Refusal> {
    let (mark, mark_kind) = (battle[target].base(), battle.kind(target));
    let (range, longest) = (stand.base.distance(mark), attack.delivery.longest_range());
    let band = match attack.delivery {
        Delivery::Shell { .. } | Delivery::Stomp { .. } | Delivery::Envelop => {
            return Err(Refusal::NoSuchAttack);
        }
        _ if range > longest => return Err(Refusal::OutOfRange { range, longest }),
        Delivery::Aimed { point_blank: true, .. } if range <= Inches::CONTACT => Band::PointBlank,
        Delivery::Aimed { short, .. } if range <= short => Band::Short,
        Delivery::Aimed { medium, .. } if range <= medium => Band::Medium,
        Delivery::Aimed { .. } => Band::Long,
        Delivery::Strike { needs, sweep, .. } => {
            let in_front = stand.facing.aspect(stand.base.vector_to(mark)) == Aspect::Front;
            if sweep == (if in_front { Sweep::Rear } else { Sweep::Front }) {
                return Err(Refusal::WrongFacing(id));
            }
            Band::Fixed(needs)
        }
    };
    if !can_harm(battle, who, attack, target) {
        return Err(Refusal::CannotHarm(id));
    }
    if !fog::in_sight(battle, stand.base, mark) {
        return Err(Refusal::NoLineOfSight);
    }
    let mut aim = Aim { attack: Some(id), ..bare_aim(battle, stand.base, target, band, range) };
    if let Delivery::Aimed { .. } = attack.delivery {
        aim.cover = battle.is_in_cover(target);
        aim.moving = stand.moving_vehicle;
        aim.small_target = attack.unwieldy && mark_kind.size <= Size::Man;
    }
    aim.ambush = senses::is_hidden_from(battle, who, stand.base, target);
    if attack.poison && mark_kind.frame == Frame::OpenVehicle {
        // It is aimed at someone inside.
        aim.dv = 0;
    }
    if aim.needs() > Aim::HARDEST { Err(Refusal::TooHard(aim)) } else { Ok(aim) }
}

/// Whether an attack can harm armour: no poison can, nor an army weapon that does not pierce.
#[inline]
pub const fn beats_armour(kind: &Kind, attack: &Attack) -> bool {
    !attack.poison && (attack.pierces || kind.is_creature())
}

/// Whether a hit by this attack of `who`'s would do anything to `target`.
pub fn can_harm(battle: &Battle, who: FigureId, attack: &Attack, target: FigureId) -> bool {
    match battle.kind(target).frame {
        Frame::ArmouredVehicle => beats_armour(battle.kind(who), attack),
        Frame::Structure => !attack.poison,
        Frame::Flesh | Frame::Gun | Frame::OpenVehicle => true,
    }
}

/// A hit number that takes only the target's DV, as seen from `from`.
#[inline]
pub(super) fn bare_aim(
    battle: &Battle,
    from: Area,
    target: FigureId,
    band: Band,
    range: Inches,
) -> Aim {
    let (figure, kind) = (&battle[target], battle.kind(target));
    let behind = kind.rear_weakness.min(figure.dv) > 0
        && !kind.has(Attribute::ClubTail)
        && figure.facing.aspect(figure.base().vector_to(from)) == Aspect::Behind;
    let dv = figure.dv.saturating_sub(if behind { kind.rear_weakness } else { 0 });
    let feeding = dv > 0 && figure.stance == Stance::Feeding && battle.scenario.has_fieldcraft();
    let dv = dv.saturating_sub(if feeding { meat::OFF_GUARD } else { 0 });
    Aim { range, dv, behind, feeding, ..Aim::plain(band) }
}

/// Throws to hit, and returns the roll and whether it hit.
#[inline]
pub fn throw_to_hit(aim: &Aim, dice: &mut dyn Dice) -> (Roll, bool) {
    let roll = dice.throw(Throw::new(Pool::d6(2), "to hit").needing(aim.needs()));
    (roll, roll.reaches(aim.needs()))
}

impl Umpire<'_> {
    /// Spends an attack of the figure's own turn.
    pub fn spend_attack(&mut self, who: FigureId, attack: Option<AttackId>) {
        self.take_task(who, Task::Firing);
        let figure = self.figure(who);
        figure.spent |= Spent::Attacked;
        figure.attacks_made |= attack.map_or(u8::MAX, |attack| 1 << attack.0);
        if let Some(vehicle) = figure.carrier() {
            self.figure(vehicle).spent |= Spent::Attacked;
        }
    }

    pub fn attack(&mut self, who: FigureId, target: FigureId, aim: Aim) {
        let (Some(id), kind) = (aim.attack, self.battle.kind(who)) else { return };
        let stays_put = kind.has(Attribute::ClubTail)
            || matches!(
                kind.attacks[id.index()].delivery,
                Delivery::Strike { sweep: Sweep::Rear, .. }
            );
        if kind.is_creature()
            && !stays_put
            && let Some(direction) = self.battle[who].base().bearing(self.battle[target].base())
        {
            self.face(who, direction);
        }
        self.spend_attack(who, aim.attack);
        self.deliver(who, target, id, aim);
        self.discard_if_spent(who, id);
    }

    /// Throws to hit and lands the blow. The target notices, hit or miss.
    pub fn try_to_hit(&mut self, who: FigureId, target: FigureId, aim: Aim, blow: Blow) -> bool {
        self.set_exposed(who, true);
        let (roll, hit) =
            throw_to_hit(&aim, &mut witnessed(self.battle, self.dice, who, Some(target)));
        let attacked = Event::Attacked { who, kind: self.battle[who].kind, target, aim, roll, hit };
        self.tell_both(target, who, attacked, Some(Event::AttackedUnseen { target, hit }));
        self.alarm(target, who);
        if hit {
            self.land(blow, target);
        }
        hit
    }

    /// Discards a one-shot weapon that has been used, whether it hit or not.
    pub fn discard_if_spent(&mut self, who: FigureId, attack: AttackId) {
        let kind = self.battle.kind(who);
        if let Some(kind) =
            kind.leaves.filter(|_| kind.attacks[attack.index()].one_shot && kind.crew == 0)
        {
            let figure = self.figure(who);
            (figure.kind, figure.attacks_made) = (kind, u8::MAX);
            self.tell(who, Event::Became { who, kind });
        }
    }
}
