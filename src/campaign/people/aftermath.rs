//! What a fight leaves: meat, experience, wounds and graves.

use itertools::Itertools;

use super::chance::throw_under;
use super::party::names;
use super::tables::{HUNT, WINTER};
use super::{Beast, Encounter, Event, Herd, Hunter, People, Percent, Phase, Umpire, Yield};
use crate::campaign::PLAYER;
use crate::campaign::meals::{Larder, Meals};
use crate::engine::dice::{Pool, Throw};
use crate::engine::model::{Battle, Body, Ending, Figure, Rep, Stance, Status};

/// Of one who has strayed into a fight.
const CHILDS_REP: Rep = Rep(2);

fn hundredths_lost(Body { hp, full_hp, .. }: Body) -> Percent {
    (100 * u32::from(full_hp.0.saturating_sub(hp.0)) / u32::from(full_hp.0.max(1))) as Percent
}

impl People {
    pub(super) fn after_fight(
        &mut self,
        encounter: &Encounter,
        battle: &Battle,
        umpire: &mut Umpire,
    ) {
        let figures = battle.figures().map(|(_, figure)| figure);
        let beasts = figures.filter(|figure| figure.side != PLAYER);
        let kind = |figure: &Figure| battle.scenario().kind(figure.kind);
        let beast = |figure: &Figure| Beast::named(&kind(figure).name);
        let ending = battle.outcome().map(|outcome| outcome.ending);
        let is_beaten = ending == Some(Ending::Beaten(PLAYER));
        let gave_way = is_beaten || ending == Some(Ending::Conceded(PLAYER));
        let is_a_threat = |it: &Figure| {
            let attacked = !encounter.is_prey && beast(it) == Some(encounter.herd.beast);
            it.is_active() && (attacked || it.stance == Stance::Charging)
        };
        let is_a_thief = |it: &&Figure| {
            let is_awake = it.is_active() && it.stance != Stance::Asleep;
            is_awake && kind(it).is_ferocious() && beast(it) != Some(encounter.herd.beast)
        };
        let is_routed = gave_way && beasts.clone().any(is_a_threat);

        self.chronicle.remembered.extend(encounter.incident.clone());
        self.record.fights += 1;
        if battle.turn() >= HUNT.after_a_fight.rounds {
            self.made_noise = Some(self.time.day());
        }
        let were_fit = names(self.fit_party());
        self.tend(battle, is_routed && is_beaten, umpire);
        let who = names(self.party().filter(|it| !it.is_fit() && were_fit.contains(&it.name)));
        if !who.is_empty() {
            umpire.note(Event::LaidUp { who });
        }
        let (mut dead, mut living): (Vec<_>, Vec<_>) =
            beasts.partition(|it| it.status == Status::Dead);
        if encounter.is_prey && !is_routed {
            dead.extend(self.follow_the_blood(&mut living, umpire));
        }
        let herd = encounter.herd;
        if is_routed {
            let dropped = self.load.eat(self.load.total() / 2);
            umpire.note(Event::Routed { herd, dropped });
        } else if dead.is_empty() {
            umpire.note(Event::GotAway { herd });
        } else {
            let before = self.won;
            dead.sort_by_key(|it| it.kind);
            for (count, beast) in dead.into_iter().filter_map(beast).dedup_with_count() {
                self.butcher(Herd { beast, count: count as u8 }, umpire);
            }
            let thieves = living.into_iter().filter(is_a_thief).count() as Meals;
            self.lose_to_thieves((thieves * WINTER.thief).min(self.won - before), umpire);
        }
        self.repack(umpire);
        self.phase = Phase::Free;
        self.check_for_ending(umpire);
        self.pass_time(1, umpire);
    }

    /// Takes from the `living` those that are tracked down. One that has lost half of its hit
    /// points leaves a trail, and the chance is the hundredths lost plus the leader's tracking.
    fn follow_the_blood<'b>(
        &self,
        living: &mut Vec<&'b Figure>,
        umpire: &mut Umpire,
    ) -> Vec<&'b Figure> {
        let tracking = self.leader().map_or(0, Hunter::tracking);
        let (mut rolls, mut chances) = (Vec::new(), Vec::new());
        let is_found = |beast: &mut &Figure| {
            let lost = beast.body.map_or(0, hundredths_lost);
            lost >= WINTER.bleeds_from && {
                let chance = (lost + tracking).min(HUNT.most_chance);
                let (roll, found) = throw_under(chance, "to follow the blood", umpire.dice(self));
                rolls.push(roll);
                chances.push(chance);
                found
            }
        };
        let found: Vec<_> = living.extract_if(.., is_found).collect();
        if !rolls.is_empty() {
            umpire.note(Event::Trailed { rolls, chances, found: found.len() });
        }
        found
    }

    fn lose_to_thieves(&mut self, meals: Meals, umpire: &mut Umpire) {
        if meals > 0 {
            self.load.eat(meals);
            self.won -= meals;
            self.record.scavenged += meals;
            umpire.note(Event::Robbed { meals });
        }
    }

    /// Anyone who was struck down lives by passing either of two dice, unless the fallen `are_left`.
    fn tend(&mut self, battle: &Battle, are_left: bool, umpire: &mut Umpire) {
        for (id, figure) in battle.figures().filter(|(_, figure)| figure.side == PLAYER) {
            let who = battle.name(id).into_owned();
            let is_down = figure.status == Status::Dead;
            let mut rep = CHILDS_REP.0;
            if let Some(hunter) = self.hunters.iter_mut().find(|it| it.name == who) {
                let hp = if is_down { 0 } else { figure.hp().map_or(hunter.hp(), |hp| hp.0) };
                (hunter.wounds, rep) = (hunter.full_hp().saturating_sub(hp), hunter.rep().0);
            } else if self.person(&who).is_none() {
                continue;
            }
            if !is_down {
                continue;
            }
            if are_left || figure.poisoned {
                self.bury(&who);
                umpire.note(Event::Died { who });
            } else {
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
