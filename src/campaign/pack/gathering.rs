//! Before the snow: the wolves, and what the size of a pack makes of its winter.

use serde::{Deserialize, Serialize};

use super::{ANIMALS, Country, Pack, Role, Trait, Wolf};
use crate::campaign::meals::Meals;
use crate::engine::dice::Seeded;

/// What a pack of one size has to live with. It is settled when the winter begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Style {
    /// The fewest wolves that must be on their feet at dawn, or the campaign is lost.
    pub fewest: u8,
    /// Added to target selection, since a herd does not close up for a few wolves.
    pub stealth: u8,
    /// Added to strife each night.
    pub friction: i8,
    /// Added to each wolf's meals, since a large pack runs farther for them.
    pub appetite: Meals,
    pub pups: u8,
    pub rivals: u8,
}

impl Default for Style {
    fn default() -> Self {
        Self { fewest: 2, stealth: 0, friction: 0, appetite: 0, pups: 0, rivals: 0 }
    }
}

impl Style {
    pub(crate) fn of(size: usize) -> Self {
        ANIMALS.styles[size - Pack::SIZES.start()]
    }
}

impl Pack {
    /// Sets the number of wolves, and all that follows from it. A newcomer is the same each time
    /// it joins.
    pub(super) fn resize(&mut self, size: usize) {
        self.pups.clear();
        self.wolves.truncate(size);
        while self.wolves.len() < size {
            let dice = &mut self.stream(&format!("wolf {}", self.wolves.len()));
            let wolf = Wolf::new(&self.new_name(dice), self.new_nature(dice));
            self.wolves.push(wolf);
        }
        self.style = Style::of(size);
        self.leader = self.leader.filter(|&leader| leader < size).or(Some(0));
        let dice = &mut self.stream("country");
        self.country = Country::deal(self.season(), self.style.rivals, dice);
        for _ in 0..self.style.pups {
            self.add_pup();
        }
        self.deal_roles();
    }

    /// The best biters and the fastest are ambushers: two, or up to four if that leaves two drivers.
    fn deal_roles(&mut self) {
        let ambushers = (self.wolves.len() - 2).clamp(2, 4);
        let mut wolves: Vec<_> = self.wolves.iter_mut().collect();
        wolves
            .sort_by_key(|it| !matches!(it.nature, Trait::Mighty | Trait::Cunning | Trait::Swift));
        for (place, wolf) in wolves.into_iter().enumerate() {
            wolf.role = if place < ambushers { Role::Ambusher } else { Role::Driver };
        }
    }

    /// The names of the wolves and of the pups, living or not.
    pub(super) fn names(&self) -> impl Iterator<Item = &String> + Clone {
        let pups = self.pups.iter().map(|pup| &pup.name);
        self.wolves.iter().map(|wolf| &wolf.name).chain(pups).chain(&self.lost_pups)
    }

    /// One that shares its initial with nobody's.
    pub(super) fn new_name(&self, dice: &mut Seeded) -> String {
        let initial = |name: &str| name.chars().next().map(|it| it.to_ascii_lowercase());
        let is_new = |name| self.names().all(|taken| initial(taken) != initial(name));
        let names: Vec<_> = ANIMALS.names.iter().filter(|name| is_new(name)).collect();
        names[dice.below(names.len())].clone()
    }

    pub(super) fn new_nature(&self, dice: &mut Seeded) -> Trait {
        let mut natures: Vec<_> = ANIMALS.traits.iter().map(|row| row.id).collect();
        natures.retain(|&nature| self.wolves.iter().all(|wolf| wolf.nature != nature));
        natures[dice.below(natures.len())]
    }
}
