//! The ram: a vehicle drives into a creature, and may be struck in return.

use super::fire::{self, bare_aim};
use super::harm::Blow;
use super::{Umpire, movement};
use crate::engine::grid::{Area, Inches, Path};
use crate::engine::model::{
    Aim, AttackId, Band, Battle, Delivery, FigureId, Frame, Gait, Refusal, Spent,
};

pub const NEEDS: u8 = 4;

/// The hit number for ramming `target` from a base in contact with it.
pub fn aim(battle: &Battle, from: Area, target: FigureId) -> Aim {
    bare_aim(battle, from, target, Band::Fixed(NEEDS), Inches::CONTACT)
}

/// Whether the figure could ram `target` from this base, if it had its attack.
pub fn is_possible_from(battle: &Battle, who: FigureId, from: Area, target: FigureId) -> bool {
    battle.kind(who).ram.is_some()
        && battle.kind(target).is_creature()
        && from.touches(battle[target].base())
        && aim(battle, from, target).needs() <= Aim::HARDEST
}

/// The path by which the vehicle would drive into contact.
pub fn plan(battle: &Battle, who: FigureId, target: FigureId) -> Result<Path, Refusal> {
    if battle.kind(who).ram.is_none() {
        return Err(Refusal::CannotRam);
    } else if !battle.kind(target).is_creature() {
        return Err(Refusal::NotRammable);
    } else if battle[who].has(Spent::Stopped) {
        return Err(Refusal::Stopped);
    }
    fire::may_attack(battle, who)?;
    let path = movement::plan_contact(battle, who, target)?;
    let aim = aim(battle, battle[who].base_at(path.end()), target);
    if aim.needs() > Aim::HARDEST { Err(Refusal::TooHard(aim)) } else { Ok(path) }
}

/// The easiest attack that the creature can make on what has just rammed it, and its number.
/// An envelop needs no throw.
fn best_contact_attack(
    battle: &Battle,
    who: FigureId,
    vehicle: FigureId,
) -> Option<(Option<u8>, AttackId)> {
    let harmful = battle
        .kind(who)
        .numbered_attacks()
        .filter(|(_, attack)| fire::can_harm(battle, who, attack, vehicle));
    let numbered = harmful.filter_map(|(id, attack)| match attack.delivery {
        Delivery::Strike { needs, .. } => Some((Some(needs), id)),
        Delivery::Envelop => Some((None, id)),
        _ => None,
    });
    numbered.min()
}

impl Umpire<'_> {
    pub fn ram(&mut self, who: FigureId, target: FigureId, path: Path) {
        let Some(damage) = self.battle.kind(who).ram else { return };
        if !self.travel(who, path, Gait::Chosen) || !self.battle[target].is_active() {
            return;
        }
        self.figure(who).spent |= Spent::Moved;
        self.spend_attack(who, None);
        let aim = aim(self.battle, self.battle[who].base(), target);
        if !self.try_to_hit(who, target, aim, Blow::plain(Some(who), damage)) {
            return;
        }
        if self.battle.kind(who).frame == Frame::OpenVehicle {
            self.wreck(who, Some(target));
        } else if let Some((needs, attack)) = best_contact_attack(self.battle, target, who) {
            self.strike_at_once(target, who, needs, attack);
        }
    }
}
