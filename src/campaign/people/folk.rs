//! The dozen whom the stories are about, and the heart of the tribe.

use serde::{Deserialize, Serialize};

use super::People;
use super::tables::{FolkRow, TRIBE};
use crate::campaign::Name;
use crate::engine::dice::Seeded;

/// Who somebody is in the tribe. The first eight hunt, and the last four stay by the fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Nature {
    Boaster,
    Worrier,
    Dreamer,
    Glutton,
    Youngest,
    Silent,
    Rival,
    Veteran,
    Eldest,
    Knapper,
    Mother,
    Child,
}

impl Nature {
    pub const fn hunts(self) -> bool {
        (self as usize) < Self::Eldest as usize
    }

    pub fn row(self) -> &'static FolkRow {
        &TRIBE.folk[self as usize]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Person {
    pub name: Name,
    pub nature: Nature,
    /// Dead, or gone for good.
    pub is_lost: bool,
    /// Gone, and not dead.
    #[serde(default)]
    pub has_left: bool,
}

impl Person {
    /// `Nettle the Boaster`.
    pub fn title(&self) -> String {
        format!("{} the {:?}", self.name, self.nature)
    }

    pub const fn is_alive(&self) -> bool {
        !self.is_lost || self.has_left
    }

    pub fn is_named_in(&self, text: &str) -> bool {
        text.split(|it: char| !it.is_alphabetic()).any(|word| word == &*self.name)
    }
}

impl People {
    /// Gives each nature to one of the hunters who are first to search, or to a name by the fire.
    pub(super) fn deal_folk(&mut self) {
        let dice = &mut Seeded::stream(self.seed, "folk");
        let natures = TRIBE.folk.iter().map(|row| row.nature);
        let hunting = natures.clone().filter(|it| it.hunts()).count();
        let mut hunters: Vec<_> = self.mustered(hunting).into_iter().map(|it| &it.name).collect();
        let mut others: Vec<_> = TRIBE.fireside_names.iter().collect();
        let person = |nature: Nature| {
            let names = if nature.hunts() { &mut hunters } else { &mut others };
            let name = names.swap_remove(dice.below(names.len())).as_str().into();
            Person { name, nature, is_lost: false, has_left: false }
        };
        self.folk = natures.map(person).collect();
    }

    pub fn person(&self, name: &str) -> Option<&Person> {
        self.folk.iter().find(|person| person.name.is(name))
    }

    pub fn living(&self, nature: Nature) -> Option<&Person> {
        self.folk.iter().find(|person| person.nature == nature && !person.is_lost)
    }

    /// The hunters who have died, and then the named by the fire.
    pub(crate) fn dead(&self) -> impl Iterator<Item = &str> {
        let hunters = self.fallen.iter().map(String::as_str);
        let others = self.folk.iter().filter(|it| !it.nature.hunts()).map(|it| &*it.name);
        hunters.chain(others).filter(|name| self.person(name).is_none_or(|it| !it.is_alive()))
    }

    /// Takes a hunter, or one of the named by the fire, out of the tribe. The legends that they
    /// have so far tell of them as living, and so are dropped.
    pub(super) fn bury(&mut self, name: &str) {
        if self.hunter(name).is_some() {
            self.hunters.retain(|hunter| hunter.name != name);
            self.fallen.push(name.to_owned());
        } else {
            self.kin = self.kin.saturating_sub(1);
        }
        for person in self.folk.iter_mut().filter(|person| person.name.is(name)) {
            person.is_lost = true;
            self.chronicle.legends.retain(|legend| !person.is_named_in(legend));
        }
    }

    /// Who starves next, if it is anyone with a name. Of the old and the young, every third has one.
    pub(super) fn next_to_starve(&self) -> Option<String> {
        if self.kin == 0 {
            let weakest = self.hunters.iter().min_by_key(|it| (it.in_party, it.hp()));
            return weakest.map(|hunter| hunter.name.clone());
        }
        let named: Vec<_> =
            self.folk.iter().filter(|it| !it.is_lost && !it.nature.hunts()).collect();
        let one = self.hidden_dice("hunger").pick(&named).map(|person| person.name.to_string());
        one.filter(|_| self.starved.is_multiple_of(3))
    }

    /// How many more deaths from hunger would break the tribe.
    pub fn heart(&self) -> u8 {
        TRIBE.hunger.deaths.saturating_add_signed(self.cheer).saturating_sub(self.starved)
    }

    /// Changes the heart. Only hunger takes the last of it.
    pub(super) fn hearten(&mut self, by: i8) {
        let least = 1 - i16::from(self.heart().max(1));
        self.cheer = self.cheer.saturating_add(i16::from(by).max(least) as i8);
    }
}
