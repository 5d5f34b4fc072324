//! What a fight leaves: meat, experience, wounds and graves.

use super::battle::TORCH;
use super::tables::HUNT;
use super::{Encounter, Event, Herd, People, Phase, Umpire, Work, Yield};
use crate::campaign::PLAYER;
use crate::campaign::meals::{Larder, Meals};
use crate::engine::dice::{Pool, Throw};
use crate::engine::model::{Battle, Ending, Figure, Stance, Status};

impl People {
    pub(super) fn after_fight(
        &mut self,
        encounter: &Encounter,
        battle: &Battle,
        umpire: &mut Umpire,
    ) {
        let figures = battle.figures().map(|(_, figure)| figure);
        let beasts = figures.filter(|figure| figure.side != PLAYER);
        let ending = battle.outcome().map(|outcome| outcome.ending);
        let is_beaten = ending == Some(Ending::Beaten(PLAYER));
        let gave_way = is_beaten || ending == Some(Ending::Conceded(PLAYER));
        let is_a_threat =
            |it: &Figure| it.is_active() && (!encounter.is_prey || it.stance == Stance::Charging);
        let is_routed = gave_way && beasts.clone().any(is_a_threat);
        let count = beasts.filter(|beast| beast.status == Status::Dead).count() as u8;

        self.record.fights += 1;
        if battle.turn() >= HUNT.after_a_fight.rounds {
            self.made_noise = Some(self.time.day());
        }
        let is_a_torch = |gear| battle.scenario().gear(gear).name == TORCH;
        let kept = battle.snapshot().land.kit.iter().filter(|it| is_a_torch(it.1)).count() as u32;
        self.made[Work::Torches as usize] -= self.torches_in_hand().saturating_sub(kept);
        self.tend(battle, is_routed && is_beaten, umpire);
        let herd = encounter.herd;
        if is_routed {
            let dropped = self.load.eat(self.load.total() / 2);
            umpire.note(Event::Routed { herd, dropped });
        } else if count > 0 {
            self.butcher(Herd { count, ..herd }, umpire);
        } else {
            umpire.note(Event::GotAway { herd });
        }
        self.repack(umpire);
        self.phase = Phase::Free;
        self.check_for_ending(umpire);
        self.pass_time(1, umpire);
    }

    /// A hunter who was struck down lives by passing either of two dice, unless the fallen `are_left`.
    fn tend(&mut self, battle: &Battle, are_left: bool, umpire: &mut Umpire) {
        for (id, figure) in battle.figures().filter(|(_, figure)| figure.side == PLAYER) {
            let who = battle.name(id).into_owned();
            let Some(hunter) = self.hunters.iter_mut().find(|it| it.name == who) else { continue };
            if figure.status != Status::Dead {
                let hp = figure.hp().map_or(hunter.hp(), |hp| hp.0);
                hunter.wounds = hunter.full_hp().saturating_sub(hp);
            } else if are_left || figure.poisoned {
                self.bury(&who);
                umpire.note(Event::Died { who });
            } else {
                hunter.wounds = hunter.full_hp();
                let rep = hunter.rep().0;
                let roll =
                    umpire.dice(self).throw(Throw::new(Pool::d6(2), "to live").passing_on(rep));
                let lives = roll.passes(rep) > 0;
                if !lives {
                    self.bury(&who);
                }
                umpire.note(Event::Downed { who, roll, lives });
            }
        }
    }

    pub(super) fn butcher(&mut self, herd: Herd, umpire: &mut Umpire) {
        let mut rolls = Vec::new();
        let carcass = |_| match herd.beast.meat() {
            Yield::Weighed(meals) => meals,
            Yield::Thrown(dice, plus) => {
                let roll = umpire.dice(self).throw(Throw::new(dice, "for the meals on it"));
                rolls.push(roll);
                Meals::from(roll.total()) + plus
            }
        };
        let meals: Meals = (0..herd.count).map(carcass).sum();
        let hit_dice = u32::from(herd.count) * u32::from(herd.beast.hit_dice());
        let experience = hit_dice * HUNT.experience.a_hit_die / self.away().max(1);
        self.load.add(Larder::of_fresh(meals));
        self.won += meals;
        self.record.butchered += meals;
        self.record.kills += u32::from(herd.count);
        if self.record.best.is_none_or(|(most, ..)| meals > most) {
            self.record.best = Some((meals, self.time.day(), herd));
        }
        umpire.note(Event::Killed { herd, rolls, meals, experience });
        self.reward(|_| experience, umpire);
    }
}
