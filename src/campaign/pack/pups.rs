//! Last spring's pups, which eat through the winter and join the hunt if they are fed.

use serde::{Deserialize, Serialize};

use super::{Event, Mood, Pack, Phase, Umpire, Wolf};
use crate::campaign::meals::Meals;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pup {
    pub name: String,
    /// The nights on which it must still be fed, to be grown.
    pub to_grow: u8,
    /// The nights running that it has not eaten.
    pub hunger: u8,
}

impl Pup {
    pub(crate) const EATS: Meals = 2;
    /// For the first of a litter. Each after it takes [`Self::LATER`] more.
    pub(crate) const GROWS_IN: u8 = 8;
    const LATER: u8 = 3;
    /// The hungry nights running that kill it.
    pub(crate) const LASTS: u8 = 2;
    pub(crate) const MOST: usize = 3;
    /// What a pup's death adds to strife.
    pub(crate) const GRIEF: i8 = 4;
}

impl Pack {
    pub(crate) const LARGEST_LITTER: u32 = 6;
    pub(crate) const SCORE_A_WHELP: u32 = 60;

    /// The pups born at the thaw, which is as many as the meat that is left will raise.
    pub fn spring_litter(&self) -> u32 {
        let meat =
            if self.phase == (Phase::Over { spring: true }) { self.larder.total() } else { 0 };
        meat.checked_div(self.winter.whelp).unwrap_or(0).min(Self::LARGEST_LITTER)
    }

    pub(crate) fn need_of_pups(&self) -> Meals {
        Pup::EATS * self.pups.len() as Meals
    }

    pub(super) fn add_pup(&mut self) -> Option<&Pup> {
        let litter = Some(self.pups.len()).filter(|&litter| litter < Pup::MOST)?;
        let name = self.new_name(&mut self.stream(&format!("pup {litter}")));
        let to_grow = Pup::GROWS_IN + Pup::LATER * litter as u8;
        self.pups.push(Pup { name, to_grow, hunger: 0 });
        self.pups.last()
    }

    pub(super) fn feed_pups(&mut self, umpire: &mut Umpire) {
        let pups = self.pups.len().min((self.larder.total() / Pup::EATS) as usize);
        if pups > 0 {
            umpire.note(Event::PupsFed { meals: Pup::EATS * pups as Meals, pups });
        }
        for mut pup in std::mem::take(&mut self.pups) {
            if self.larder.total() >= Pup::EATS {
                self.larder.eat(Pup::EATS);
                (pup.to_grow, pup.hunger) = (pup.to_grow.saturating_sub(1), 0);
            } else if self.can_die && pup.hunger + 1 >= Pup::LASTS {
                umpire.note(Event::PupDied { pup: pup.name.clone() });
                self.stir_strife(Pup::GRIEF, Some(Mood::Grieving), umpire);
                self.lost_pups.push(pup.name);
                continue;
            } else {
                pup.hunger = Pup::LASTS.min(pup.hunger + 1);
                umpire.note(Event::PupHungry { pup: pup.name.clone() });
            }
            self.pups.push(pup);
        }
    }

    /// A grown pup joins the hunt, unless the pack is as large as a pack can be.
    pub(super) fn promote_pups(&mut self, umpire: &mut Umpire) {
        while self.wolves.len() < *Self::SIZES.end()
            && let Some(grown) = self.pups.iter().position(|pup| pup.to_grow == 0)
        {
            let name = self.pups.remove(grown).name;
            let nature = self.new_nature(&mut self.stream(&name));
            self.wolves.push(Wolf { hp: Wolf::YEARLING_HP, ..Wolf::new(&name, nature) });
            umpire.note(Event::Grown { wolf: name, nature });
        }
    }
}
