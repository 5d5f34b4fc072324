//! The hours of daylight: perception, luck, the head count, target selection and breaking the rank.

use std::cmp::Reverse;

use super::tables::{self, D20};
use super::{
    Beast, Event, Grade, Harm, Herd, Luck, MISHAPS, Pack, Pick, Quarry, Refusal, Sign, Step,
    TABLES, Test, Thrown, Trait, Umpire, WINTER, count,
};
use crate::campaign::meals::Larder;
use crate::engine::dice::{Face, Pool, Throw};

impl Pack {
    /// What a promising herd adds to target selection.
    pub const PROMISE: u8 = 2;
    /// The wolves that must break the rank to scare off each guard, after the first that does.
    pub const SCARE_A_GUARD: usize = 2;

    pub fn hours_to_follow(&self, sign: Sign) -> u8 {
        let hours: u8 = match sign {
            Sign::Faint => 2,
            Sign::Trail => 1,
            _ => 0,
        };
        hours.saturating_sub(self.runs_with(Trait::Keen).into())
    }

    /// The guards that turn to fight when this many wolves have broken the rank.
    pub fn guards(&self, herd: Herd, breakers: usize) -> u8 {
        let scared = breakers.saturating_sub(1) / Self::SCARE_A_GUARD;
        herd.guards().saturating_sub(scared as u8 + u8::from(self.runs_with(Trait::Grim)))
    }

    pub(super) fn check_outing(&self, needs: u8) -> Result<(), Refusal> {
        if needs > self.hours {
            return Err(Refusal::TooLate { needs, left: self.hours });
        }
        self.runners().next().map(drop).ok_or(Refusal::NobodyRuns)
    }

    /// Whatever was in hand is let go. What is begun by daylight may be finished in the dusk.
    pub(super) fn spend(&mut self, hours: u8) {
        self.hours = self.hours.saturating_sub(hours);
        self.step = Step::Ranging;
        self.wolves.iter_mut().for_each(|wolf| wolf.ran_today |= wolf.runs());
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
        let roll = (pool.count() > 0).then(|| umpire.throw(Throw::new(pool, purpose)));
        let mut faces: Vec<_> =
            throwers.into_iter().zip(roll.unwrap_or_default().faces().iter().copied()).collect();

        let name = |place: usize| self.wolves[place].name.clone();
        let throws = faces.iter().map(|&(place, face)| (name(place), face)).collect();
        let missed = stuck.iter().copied().map(name).collect();
        umpire.note(match test {
            Test::Rank => {
                let broken = faces.iter().any(|&(_, face)| TABLES.rank.read(face));
                Event::Rank { throws, missed, broken }
            }
            _ => Event::Perception { throws, missed },
        });
        stuck.into_iter().for_each(|place| self.wolves[place].stuck = false);
        faces.sort_by_key(|&(_, face)| Reverse(face));
        self.last = Some(Thrown { test, faces: faces.clone() });
        faces
    }

    pub(super) fn track(&mut self, umpire: &mut Umpire) {
        self.spend(1);
        let faces = self.throw_each(Test::Perception, umpire);
        let Some(&(finder, best)) = faces.first() else { return };
        let sign = tables::sign(best, faces.get(1).map_or(Face(1), |&(_, face)| face));
        let (dice, beasts) = (&mut self.draw(), &self.season().beasts);
        let beast = beasts[dice.below(beasts.len())];
        self.step = match sign {
            Sign::Mishap | Sign::Nothing => Step::Ranging,
            Sign::Faint | Sign::Trail | Sign::Herd => Step::Trail { finder, sign, beast },
            Sign::LonePrey => Step::Morsel { sign, meals: WINTER.lone_prey },
            Sign::Carrion => Step::Morsel { sign, meals: WINTER.carrion },
        };
        if self.step != Step::Ranging {
            count(&mut self.wolves[finder].deeds.finds);
        }
        let wolf = self.wolves[finder].name.clone();
        umpire.note(Event::Found {
            wolf,
            best,
            sign,
            beast,
            turn: self.seed.wrapping_add(self.draws.into()) as u8,
        });
        for (wolf, face) in faces {
            if TABLES.perception.read(face) == Sign::Mishap {
                self.suffer_mishap(wolf, umpire);
            }
        }
    }

    fn suffer_mishap(&mut self, place: usize, umpire: &mut Umpire) {
        let dice = &mut self.draw();
        let is_new = |it: &usize| self.wolves.iter().all(|wolf| !wolf.deeds.mishaps.contains(it));
        let mishap = dice.pick(&(0..MISHAPS.len()).filter(is_new).collect::<Vec<_>>()).copied();
        let others: Vec<_> = self.runners().filter(|&(other, _)| other != place).collect();
        let other = dice.pick(&others).map_or("Old Raven", |(_, wolf)| &wolf.name).to_owned();
        let wolf = &mut self.wolves[place];
        wolf.stuck = true;
        wolf.deeds.mishaps.extend(mishap);
        umpire.note(Event::Mishap { wolf: wolf.name.clone(), other, mishap });
    }

    pub(super) fn snatch(&mut self, meals: Pool, umpire: &mut Umpire) {
        self.spend(1);
        let roll = umpire.throw(Throw::new(meals, "for the meals on it"));
        umpire.note(Event::Snatched { roll });
        self.larder.add(Larder::of_fresh(roll.total().into()));
    }

    pub(super) fn follow(&mut self, finder: usize, sign: Sign, beast: Beast, umpire: &mut Umpire) {
        self.spend(self.hours_to_follow(sign));
        let face = umpire.throw(Throw::new(D20, "for luck")).faces()[0];
        umpire.note(Event::Luck { wolf: self.wolves[finder].name.clone(), face });
        self.last = Some(Thrown { test: Test::Luck, faces: vec![(finder, face)] });
        let mut in_a_herd = |grade, bonus| {
            let herd = Some(count_heads(beast, bonus, umpire));
            Step::Watching { finder, quarry: Quarry { beast, grade, herd } }
        };
        self.step = match TABLES.luck.read(face) {
            Luck::Buck => return self.meet_buck(finder, umpire),
            Luck::Strong => in_a_herd(Grade::Strong, 0),
            Luck::Healthy => in_a_herd(Grade::Healthy, 0),
            Luck::Promising => in_a_herd(Grade::Healthy, Self::PROMISE),
            Luck::Weak => in_a_herd(Grade::Weak, 0),
            Luck::LonePrey => Step::Watching { finder, quarry: Quarry::stray(beast) },
            Luck::Carrion => Step::Morsel { sign: Sign::Carrion, meals: WINTER.winter_kill },
        };
    }

    pub(super) fn select(&mut self, finder: usize, quarry: Quarry, umpire: &mut Umpire) {
        self.spend(1);
        let bonus = quarry.herd.map_or(0, |herd| herd.bonus);
        let face = umpire.throw(Throw::new(D20, "for target selection")).faces()[0];
        umpire.note(Event::Selection { wolf: self.wolves[finder].name.clone(), face, bonus });
        let face = tables::with_bonus(face, bonus);
        self.last = Some(Thrown { test: Test::Selection, faces: vec![(finder, face)] });
        let herd = quarry.herd.map(|herd| Herd { searched: true, ..herd });
        let at_worst = |grade: Grade| Quarry { grade: grade.max(quarry.grade), herd, ..quarry };
        let quarry = match TABLES.selection.read(face) {
            Pick::Buck => return self.meet_buck(finder, umpire),
            Pick::Nothing => at_worst(quarry.grade),
            Pick::Weak => at_worst(Grade::Weak),
            Pick::Easy => at_worst(Grade::Easy),
            Pick::Stray => Quarry::stray(quarry.beast),
        };
        self.step = Step::Watching { finder, quarry };
    }

    /// It makes one attack, and the herd is lost.
    fn meet_buck(&mut self, place: usize, umpire: &mut Umpire) {
        let needs = WINTER.buck.needs + self.wolves[place].dv();
        let roll = umpire.throw(Throw::new(Pool::d6(2), "for the buck to hit").needing(needs));
        umpire.note(Event::Buck { wolf: self.wolves[place].name.clone(), roll, needs });
        if roll.reaches(needs) {
            self.strike(place, WINTER.buck.damage, Harm::Buck, umpire);
        }
    }

    pub(super) fn go_in(&mut self, quarry: Quarry, umpire: &mut Umpire) {
        self.spend(0);
        let mut guards = 0;
        if let Some(herd) = quarry.herd {
            let mut breakers = self.throw_each(Test::Rank, umpire);
            breakers.retain(|&(_, face)| TABLES.rank.read(face));
            let Some(&(boldest, _)) = breakers.first() else { return };
            count(&mut self.wolves[boldest].deeds.ranks_broken);
            guards = self.guards(herd, breakers.len());
        }
        self.step = Step::TakeDown { quarry, guards };
    }
}

fn count_heads(beast: Beast, bonus: u8, umpire: &mut Umpire) -> Herd {
    let face = umpire.throw(Throw::new(Pool::new(1, 3), "for the size of the herd")).faces()[0];
    umpire.note(Event::HerdSize { face });
    let row = TABLES.head_count.read(face);
    let roll = umpire.throw(Throw::new(row.heads, "for the head count"));
    umpire.note(Event::Heads { roll, beast });
    Herd { size: row.size, heads: roll.total(), bonus, searched: false }
}
