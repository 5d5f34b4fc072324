//! The hours of daylight: perception, luck, the head count, target selection and breaking the rank.

use std::cmp::Reverse;

use super::tables::{self, Best, D20};
use super::{
    ANIMALS, Beast, Event, Gift, Grade, Harm, Herd, Luck, Pack, Phase, Pick, Quarry, Refusal, Role,
    Sign, TABLES, Test, Thrown, Trail, Trait, Umpire, Weather, count,
};
use crate::campaign::meals::Larder;
use crate::campaign::require;
use crate::engine::dice::{Face, Pool, Throw};
use crate::engine::grid::Inches;

impl Pack {
    /// What a promising herd adds to target selection.
    pub(crate) const PROMISE: u8 = 2;
    /// The wolves that must break the rank to scare off each guard, after the first that does.
    pub(crate) const SCARE_A_GUARD: usize = 2;
    pub(crate) const HOURS_TO_LAY_AN_AMBUSH: u8 = 2;

    /// What the snow and the ground take off the move of anything with hooves.
    pub(crate) fn going(&self) -> Inches {
        let crust = if self.weather == Weather::Crust { Quarry::CRUST.0 } else { 0 };
        Inches(crust.max(self.place().going))
    }

    /// How many ambushers can be hidden here.
    pub(crate) fn cover(&self) -> usize {
        self.place().cover + usize::from(self.has_gift(Gift::Guile))
    }

    /// The ambushers that there is cover for, leaving one wolf to drive.
    pub fn ambushers(&self) -> Vec<usize> {
        let most = self.cover().min(self.runners().count().saturating_sub(1));
        let willing = self.runners().filter(|(_, wolf)| wolf.role == Role::Ambusher);
        willing.map(|(place, _)| place).take(most).collect()
    }

    /// All that is added to target selection.
    pub(crate) fn selection_bonus(&self, quarry: Quarry) -> u8 {
        let eye = if self.has_gift(Gift::Eye) { Gift::SELECTION } else { 0 };
        quarry.bonus().saturating_add(self.style.stealth + eye)
    }

    pub(crate) fn hours_to_follow(&self, sign: Sign) -> u8 {
        let hours: u8 = match sign {
            Sign::Faint => 2,
            Sign::Trail => 1,
            _ => 0,
        };
        hours.saturating_sub(self.runs_with(Trait::Keen).into())
    }

    /// The guards that turn to fight when this many wolves have broken the rank.
    pub(crate) fn guards(&self, herd: Herd, breakers: usize) -> u8 {
        let scared = breakers.saturating_sub(1) / Self::SCARE_A_GUARD;
        herd.guards().saturating_sub(scared as u8 + u8::from(self.runs_with(Trait::Grim)))
    }

    pub(super) fn check_outing(&self, needs: u8) -> Result<(), Refusal> {
        require(needs == 0 || self.hours > 0, Refusal::Dark)?;
        require(needs <= self.hours, Refusal::TooLate { needs, left: self.hours })?;
        self.runners().next().map(drop).ok_or(Refusal::NobodyRuns)
    }

    /// Spends up to so many hours, and lets go of whatever had been found.
    pub(super) fn spend(&mut self, hours: u8) {
        self.hours = self.hours.saturating_sub(hours);
        self.phase = Phase::Ranging;
    }

    pub(super) fn delay(&mut self, hours: u8, umpire: &mut Umpire) {
        self.hours = self.hours.saturating_sub(hours);
        umpire.note(Event::Delayed { hours });
    }

    /// A d20 for each running wolf, best first. One that is stuck misses the throw, and is free.
    fn throw_each(&mut self, test: Test, umpire: &mut Umpire) -> Vec<(usize, Face)> {
        let purpose = match test {
            Test::Rank => "to break the rank, one for each wolf that throws, in the pack's order",
            _ => "for perception, one for each wolf that throws, in the pack's order",
        };
        let (throwers, stuck): (Vec<_>, Vec<_>) =
            self.runners().map(|(place, _)| place).partition(|&place| self.wolves[place].throws());
        let pool = Pool::new(throwers.len() as u8, D20.sides());
        let roll = (pool.count() > 0).then(|| umpire.dice(self).throw(Throw::new(pool, purpose)));
        let mut faces: Vec<_> =
            throwers.into_iter().zip(roll.unwrap_or_default().faces().iter().copied()).collect();

        let name = |place: usize| self.wolves[place].name.clone();
        let throws = faces.iter().map(|&(place, face)| (name(place), face)).collect();
        let missed = stuck.iter().copied().map(name).collect();
        umpire.note(match test {
            Test::Rank => Event::Rank { throws, missed, broken: best_of(&faces).breaks_the_rank() },
            _ => Event::Perception { throws, missed },
        });
        stuck.into_iter().for_each(|place| self.wolves[place].stuck = false);
        faces.sort_by_key(|&(_, face)| Reverse(face));
        self.last = Some(Thrown { test, faces: faces.clone() });
        faces
    }

    pub(super) fn track(&mut self, umpire: &mut Umpire) {
        self.spend(self.hours_to_track());
        let faces = self.throw_each(Test::Perception, umpire);
        let Some(&highest) = faces.first() else { return };
        let best = best_of(&faces);
        let (dice, beasts) = (&mut self.draw(), &self.season().beasts);
        let beast = self.country.ground().herd.unwrap_or(beasts[dice.below(beasts.len())]);
        let morsel = best.morsel().map(|sign| (highest, sign));
        let scent = faces.iter().copied().find(|&(_, face)| face == best.scent).zip(best.trail());
        let trail = scent.map(|((finder, _), sign)| Trail { finder, sign, beast });
        self.phase = match best.morsel() {
            Some(sign @ Sign::Carrion) => Phase::Morsel { sign, meals: ANIMALS.carrion, trail },
            Some(sign) => Phase::Morsel { sign, meals: ANIMALS.lone_prey, trail },
            None => Phase::on(trail),
        };
        let nothing = (self.phase == Phase::Ranging).then_some((highest, Sign::Nothing));
        let turn = self.seed.wrapping_add(self.draws.into()) as u8;
        for ((place, best), sign) in [morsel, scent, nothing].into_iter().flatten() {
            let wolf = &mut self.wolves[place];
            if sign != Sign::Nothing {
                count(&mut wolf.deeds.finds);
            }
            umpire.note(Event::Found { wolf: wolf.name.clone(), best, sign, beast, turn });
        }
        for (wolf, face) in faces {
            if tables::is_a_mishap(face) {
                self.suffer_mishap(wolf, umpire);
            }
        }
    }

    fn suffer_mishap(&mut self, place: usize, umpire: &mut Umpire) {
        let dice = &mut self.draw();
        let is_new = |it: &usize| self.wolves.iter().all(|wolf| !wolf.deeds.mishaps.contains(it));
        let mishap =
            dice.pick(&(0..self.winter.mishaps.len()).filter(is_new).collect::<Vec<_>>()).copied();
        let others: Vec<_> = self.runners().filter(|&(other, _)| other != place).collect();
        let other = dice.pick(&others).map_or("Old Raven", |(_, wolf)| &wolf.name).to_owned();
        let wolf = &mut self.wolves[place];
        wolf.stuck = true;
        wolf.deeds.mishaps.extend(mishap);
        umpire.note(Event::Mishap { wolf: wolf.name.clone(), other, mishap });
    }

    pub(super) fn snatch(&mut self, meals: Pool, umpire: &mut Umpire) {
        let trail = self.phase.trail();
        self.spend(1);
        self.phase = Phase::on(trail);
        let roll = umpire.dice(self).throw(Throw::new(meals, "for the meals on it"));
        umpire.note(Event::Snatched { roll });
        self.larder.add(Larder::of_fresh(roll.total().into()));
    }

    pub(super) fn follow(&mut self, Trail { finder, sign, beast }: Trail, umpire: &mut Umpire) {
        self.spend(self.hours_to_follow(sign));
        let (face, luck) = tables::throw_for_luck(umpire.dice(self));
        umpire.note(Event::Luck { wolf: self.wolves[finder].name.clone(), face });
        self.last = Some(Thrown { test: Test::Luck, faces: vec![(finder, face)] });
        let mut in_a_herd = |grade, bonus| {
            let herd = Some(self.count_heads(beast, bonus, umpire));
            Phase::Watching { finder, quarry: Quarry { beast, grade, herd } }
        };
        self.phase = match luck {
            Luck::Buck => return self.meet_buck(finder, umpire),
            Luck::Strong => in_a_herd(Grade::Strong, 0),
            Luck::Healthy => in_a_herd(Grade::Healthy, 0),
            Luck::Promising => in_a_herd(Grade::Healthy, Self::PROMISE),
            Luck::Weak => in_a_herd(Grade::Weak, 0),
            Luck::LonePrey => Phase::Watching { finder, quarry: Quarry::stray(beast) },
            Luck::Carrion => {
                Phase::Morsel { sign: Sign::Carrion, meals: ANIMALS.winter_kill, trail: None }
            }
        };
    }

    pub(super) fn select(&mut self, finder: usize, quarry: Quarry, umpire: &mut Umpire) {
        self.spend(1);
        let bonus = self.selection_bonus(quarry);
        let (face, pick) = tables::throw_to_select(bonus, umpire.dice(self));
        umpire.note(Event::Selection { wolf: self.wolves[finder].name.clone(), face, bonus });
        let face = tables::with_bonus(face, bonus);
        self.last = Some(Thrown { test: Test::Selection, faces: vec![(finder, face)] });
        let herd = quarry.herd.map(|herd| Herd { searched: true, ..herd });
        let at_worst = |grade: Grade| Quarry { grade: grade.max(quarry.grade), herd, ..quarry };
        let quarry = match pick {
            Pick::Buck => return self.meet_buck(finder, umpire),
            Pick::Nothing => at_worst(quarry.grade),
            Pick::Weak => at_worst(Grade::Weak),
            Pick::Easy => at_worst(Grade::Easy),
            Pick::Stray => Quarry::stray(quarry.beast),
        };
        self.phase = Phase::Watching { finder, quarry };
    }

    /// The buck makes one attack, and the herd is lost.
    fn meet_buck(&mut self, place: usize, umpire: &mut Umpire) {
        let needs = ANIMALS.buck.needs + self.wolves[place].dv();
        let roll =
            umpire.dice(self).throw(Throw::new(Pool::d6(2), "for the buck to hit").needing(needs));
        umpire.note(Event::Buck { wolf: self.wolves[place].name.clone(), roll, needs });
        if roll.reaches(needs) {
            self.strike(place, ANIMALS.buck.damage, Harm::Buck, umpire);
        }
    }

    pub(super) fn go_in(&mut self, quarry: Quarry, ambush: bool, umpire: &mut Umpire) {
        self.spend(if ambush { Self::HOURS_TO_LAY_AN_AMBUSH } else { 0 });
        let mut guards = 0;
        if let Some(herd) = quarry.herd {
            let mut breakers = self.throw_each(Test::Rank, umpire);
            breakers.retain(|&(_, face)| TABLES.rank.read(face));
            let Some(&(boldest, _)) = breakers.first() else { return };
            count(&mut self.wolves[boldest].deeds.ranks_broken);
            guards = self.guards(herd, breakers.len());
        }
        self.phase = Phase::TakeDown { quarry, guards, ambush };
    }

    fn count_heads(&self, beast: Beast, bonus: u8, umpire: &mut Umpire) -> Herd {
        let face = umpire
            .dice(self)
            .throw(Throw::new(Pool::new(1, 3), "for the size of the herd"))
            .faces()[0];
        umpire.note(Event::HerdSize { face });
        let row = TABLES.head_count.read(face);
        let roll = umpire.dice(self).throw(Throw::new(row.heads, "for the head count"));
        umpire.note(Event::Heads { roll, beast });
        Herd { size: row.size, heads: roll.total(), bonus, searched: false }
    }
}

fn best_of(throws: &[(usize, Face)]) -> Best {
    throws.iter().map(|&(_, face)| face).fold(Best::default(), Best::with)
}
