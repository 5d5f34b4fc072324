//! What the People make: torches, sledges and racks at home, and pits in the field.

use serde::{Deserialize, Serialize};

use super::tables::{TRIBE, WINTER, WorkRow};
use super::{Event, People, Umpire};
use crate::campaign::meals::Meals;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Work {
    /// Counted one by one.
    Torches,
    /// Counted in the meals that each hunter carries more.
    Sledges,
    /// Counted in the meals that are smoked more each night.
    Racks,
}

impl Work {
    pub const ALL: [Self; 3] = [Self::Torches, Self::Sledges, Self::Racks];

    pub fn row(self) -> &'static WorkRow {
        &WINTER.works[self as usize]
    }
}

impl People {
    pub const fn made(&self, work: Work) -> u32 {
        self.made[work as usize]
    }

    pub(super) fn gain(&mut self, work: Work) {
        self.made[work as usize] = (self.made(work) + work.row().gives).min(work.row().most);
    }

    /// The meals that are smoked at home each night.
    pub(crate) fn smoking_at_home(&self) -> Meals {
        TRIBE.smoking.caves + self.made(Work::Racks)
    }

    pub(super) fn begin_work(&mut self, work: Work, umpire: &mut Umpire) {
        self.store.eat(work.row().meals);
        self.making = Some((work, work.row().days));
        umpire.note(Event::BeganWork(work));
    }

    /// A day's work by those at home.
    pub(super) fn work(&mut self, umpire: &mut Umpire) {
        let Some((work, left)) = self.making else { return };
        let left = left.saturating_sub(self.hands_at_home(self.fit_away()));
        self.making = (left > 0).then_some((work, left));
        if left == 0 {
            self.gain(work);
            umpire.note(Event::Made(work));
        }
    }

    pub(crate) fn turns_to_dig(&self) -> u16 {
        if self.is_under_snow(self.at) { WINTER.digging.1 } else { WINTER.digging.0 }
    }

    pub(super) fn dig(&mut self, umpire: &mut Umpire) {
        self.region.ground_mut(self.at).has_pit = true;
        umpire.note(Event::Dug { ground: self.region.ground(self.at).name.clone() });
        self.pass_time(self.turns_to_dig(), umpire);
    }
}
