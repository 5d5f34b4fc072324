//! Attacks made by walking over the enemy: the stomp and the envelop.

use smallvec::SmallVec;

use super::fire::{self, bare_aim};
use super::harm::Blow;
use super::{Umpire, movement};
use crate::engine::grid::{Inches, Path};
use crate::engine::model::{Aim, AttackId, Band, Battle, Event, Fate, FigureId};

/// The enemies that a trampler's base would pass over, in the order met.
pub fn underfoot(battle: &Battle, who: FigureId, path: &Path) -> SmallVec<[FigureId; 8]> {
    let mut victims = SmallVec::new();
    if battle.kind(who).trample().is_some() {
        for id in path
            .cells()
            .flat_map(|at| battle[who].base_at(at).cells())
            .filter_map(|cell| battle.occupant(cell))
        {
            if battle.is_live_enemy(&battle[who], &battle[id]) && !victims.contains(&id) {
                victims.push(id);
            }
        }
    }
    victims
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
        let needs = attack.delivery.needs();
        let mut pinned: SmallVec<[_; 8]> = victims.into();
        pinned.retain(|id| self.battle.occupant(self.battle[*id].at) != Some(*id));
        let mut harmed: SmallVec<[_; 8]> = victims.into();
        harmed.retain(|id| fire::can_harm(self.battle, who, attack, *id));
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
    pub fn strike_at_once(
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
}
