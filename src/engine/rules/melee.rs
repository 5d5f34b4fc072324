//! Attacks made by moving: the stomp, the envelop and the ram.

use smallvec::SmallVec;

use super::fire::{self, bare_aim};
use super::harm::Blow;
use super::{Umpire, movement};
use crate::engine::grid::{Area, Inches, Path};
use crate::engine::model::{
    Aim, AttackId, Band, Battle, Delivery, Event, Fate, FigureId, Frame, Refusal, Spent,
};

pub const RAM_NEEDS: u8 = 4;

/// The enemies that a trampler's base would pass over, in the order met.
pub fn underfoot(battle: &Battle, who: FigureId, path: &Path) -> SmallVec<[FigureId; 8]> {
    let mut victims = SmallVec::new();
    if battle.kind(who).trample().is_some() {
        for id in path
            .cells()
            .flat_map(|at| battle[who].base_at(at).cells())
            .filter_map(|cell| battle.occupant(cell))
        {
            if battle[id].side != battle[who].side && !victims.contains(&id) {
                victims.push(id);
            }
        }
    }
    victims
}

/// The hit number for ramming `target` from a base in contact with it.
pub fn ram_aim(battle: &Battle, from: Area, target: FigureId) -> Aim {
    bare_aim(battle, from, target, Band::Fixed(RAM_NEEDS), Inches::CONTACT)
}

/// Whether the figure could ram `target` from this base, if it had its attack.
pub fn can_ram_from(battle: &Battle, who: FigureId, from: Area, target: FigureId) -> bool {
    battle.kind(who).ram.is_some()
        && battle.kind(target).is_creature()
        && from.touches(battle[target].base())
        && ram_aim(battle, from, target).needs() <= Aim::HARDEST
}

/// The path by which the vehicle would drive into contact.
pub fn plan_ram(battle: &Battle, who: FigureId, target: FigureId) -> Result<Path, Refusal> {
    if battle.kind(who).ram.is_none() {
        return Err(Refusal::CannotRam);
    } else if !battle.kind(target).is_creature() {
        return Err(Refusal::NotRammable);
    } else if battle[who].has(Spent::Stopped) {
        return Err(Refusal::Stopped);
    }
    fire::may_attack(battle, who)?;
    let path = movement::plan_contact(battle, who, target)?;
    let aim = ram_aim(battle, battle[who].base_at(path.end()), target);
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
    /// Lifts those on whom a trampler is about to stand, and returns all that it passes over.
    pub fn clear_the_way(&mut self, who: FigureId, path: &Path) -> SmallVec<[FigureId; 8]> {
        let victims = underfoot(self.battle, who, path);
        for &victim in &victims {
            if self.battle[victim].base().overlaps(self.battle[who].base_at(path.end())) {
                self.lift(victim);
            }
        }
        victims
    }

    /// One attack on each victim, after which the survivors under its base step aside.
    pub fn trample(&mut self, who: FigureId, victims: &[FigureId]) {
        let Some((id, attack)) = self.battle.kind(who).trample().filter(|_| !victims.is_empty())
        else {
            return;
        };
        let needs =
            if let Delivery::Stomp { needs } = attack.delivery { Some(needs) } else { None };
        let pinned: SmallVec<[_; 8]> = victims
            .iter()
            .copied()
            .filter(|&victim| self.battle.occupant(self.battle[victim].at) != Some(victim))
            .collect();
        let harmed: SmallVec<[_; 8]> = victims
            .iter()
            .copied()
            .filter(|&victim| fire::can_harm(self.battle, who, attack, victim))
            .collect();
        for victim in harmed {
            self.strike_at_once(who, victim, needs, id);
        }
        for victim in pinned {
            if self.battle[victim].is_active() {
                match movement::room_near(self.battle, victim) {
                    Some(at) => self.shift(victim, at, Event::Placed { who: victim, at }),
                    None => self.destroy(
                        Blow::of(self.battle, who, id, Band::Fixed(0)),
                        victim,
                        Fate::Trapped,
                    ),
                }
            }
        }
    }

    /// An attack that costs the figure nothing and asks for no range or facing.
    fn strike_at_once(
        &mut self,
        who: FigureId,
        target: FigureId,
        needs: Option<u8>,
        attack: AttackId,
    ) {
        let band = Band::Fixed(needs.unwrap_or(0));
        let blow = Blow::of(self.battle, who, attack, band);
        if needs.is_some() {
            let aim = Aim {
                attack: Some(attack),
                ..bare_aim(self.battle, self.battle[who].base(), target, band, Inches::CONTACT)
            };
            self.try_to_hit(who, target, aim, blow);
        } else {
            self.set_exposed(who, true);
            let enveloped = Event::Enveloped { who, kind: self.battle[who].kind, target, attack };
            self.tell_both(
                target,
                who,
                enveloped,
                Some(Event::AttackedUnseen { target, hit: true }),
            );
            self.alarm(target, who);
            self.land(blow, target);
        }
    }

    pub fn ram(&mut self, who: FigureId, target: FigureId, path: Path) {
        let Some(damage) = self.battle.kind(who).ram else { return };
        if !self.march(who, path) {
            return;
        }
        self.figure(who).spent |= Spent::Moved;
        self.spend_attack(who, None);
        let aim = ram_aim(self.battle, self.battle[who].base(), target);
        if !self.try_to_hit(who, target, aim, Blow::plain(who, damage)) {
            return;
        }
        if self.battle.kind(who).frame == Frame::OpenVehicle {
            self.wreck(who, target);
        } else if let Some((needs, attack)) = best_contact_attack(self.battle, target, who) {
            self.strike_at_once(target, who, needs, attack);
        }
    }
}
