//! Driving a herd with fire, in place of a stalk.

use super::tables::WINTER;
use super::{Beast, Event, Herd, People, Trail, Umpire, Work};
use crate::engine::dice::{Pool, Throw};

impl People {
    /// The chance in six that each such beast falls, on this ground.
    pub fn falls_on(&self, beast: Option<Beast>) -> u8 {
        let drive = &WINTER.drive;
        let is_giant = beast.is_some_and(|beast| beast.hit_dice() >= drive.giant.0);
        let pit = drive.pit * u8::from(self.region.ground(self.at).has_pit);
        (drive.falls_on + pit).saturating_sub(drive.giant.1 * u8::from(is_giant))
    }

    /// The meals that a drive of this herd brings, on average.
    pub fn mean_drive(&self, herd: Herd) -> u32 {
        let in_36 = (6 - WINTER.drive.turns_on) * self.falls_on(Some(herd.beast));
        herd.mean_meals() * u32::from(in_36) / 36
    }

    pub(super) fn drive(&mut self, trail: Trail, umpire: &mut Umpire) {
        if !self.come_up_with(trail, umpire) {
            return;
        }
        let (herd, falls_on) = (trail.herd, self.falls_on(Some(trail.herd.beast)));
        let wind = umpire.dice(self).throw(Throw::new(Pool::d6(1), "for the wind"));
        let turns = wind.passes(WINTER.drive.turns_on) > 0;
        let throw =
            Throw::new(Pool::d6(herd.count), "for the beasts that fall").passing_on(falls_on);
        let roll = (!turns).then(|| umpire.dice(self).throw(throw));
        self.burn_the_ground();
        umpire.note(Event::Drove { wind, roll, falls_on });
        if turns {
            self.scorch(umpire);
        }
        match roll.map_or(0, |roll| roll.passes(falls_on)) {
            0 => umpire.note(Event::Escaped { herd }),
            count => self.butcher(Herd { count, ..herd }, umpire),
        }
        self.repack(umpire);
        self.pass_time(1, umpire);
    }

    /// The torches and any pit are spent, and no great herd comes here again.
    fn burn_the_ground(&mut self) {
        self.made[Work::Torches as usize] -= WINTER.drive.torches;
        let (place, ground) = (self.region.ground_of(self.at), self.region.ground_mut(self.at));
        (ground.is_burnt, ground.has_pit) = (true, false);
        self.herds.retain(|stay| stay.ground != place);
    }

    /// The last of the searchers is caught by the fire, and laid up.
    fn scorch(&mut self, umpire: &mut Umpire) {
        let Some(who) = self.searchers().last().map(|it| it.name.clone()) else { return };
        self.wound(&who, u16::MAX);
        umpire.note(Event::Burnt { who });
    }
}
