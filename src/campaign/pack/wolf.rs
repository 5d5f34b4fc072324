//! One wolf: its hit points, its hunger and its story so far.

use serde::{Deserialize, Serialize};

use super::{ANIMALS, Beast, Rival, Trait};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wolf {
    pub name: String,
    pub nature: Trait,
    pub hp: i16,
    /// The nights running that it has not eaten.
    pub hunger: u8,
    /// It has been told to stay in the den.
    pub resting: bool,
    pub ran_today: bool,
    /// It has had a mishap, and will miss its next throw.
    pub stuck: bool,
    /// The day on which it died, and of what.
    pub death: Option<(u8, Harm)>,
    pub deeds: Deeds,
    #[serde(default)]
    pub role: Role,
    /// What stories have added to its standing.
    #[serde(default)]
    pub favour: i8,
}

/// A wolf's part when the pack lays an ambush.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    #[default]
    Driver,
    Ambusher,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Deeds {
    pub finds: u8,
    pub ranks_broken: u8,
    pub kills: u8,
    pub wounds: u16,
    pub knock_outs: u8,
    pub hungry_nights: u8,
    /// The days on which its manners have been remarked on.
    #[serde(default)]
    pub remarks: u8,
    /// Places in the list of the game's own [`Winter`](super::Winter).
    pub mishaps: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Harm {
    Hunger,
    Buck,
    Misadventure,
    Quarrel,
    Prey(Beast),
    Rival(Rival),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Health {
    Fit,
    KnockedOut,
    Dead,
}

impl Wolf {
    pub(crate) const FULL_HP: i16 = 30;
    /// What a pup has on the day that it joins the hunt.
    pub(crate) const YEARLING_HP: i16 = 15;
    pub(crate) const DEAD_AT: i16 = -30;
    pub(crate) const LONGEST_NAME: usize = 10;

    pub fn new(name: &str, nature: Trait) -> Self {
        Self {
            name: name.into(),
            nature,
            hp: Self::FULL_HP,
            hunger: 0,
            resting: false,
            ran_today: false,
            stuck: false,
            death: None,
            deeds: Deeds::default(),
            role: Role::Driver,
            favour: 0,
        }
    }

    /// What its rank goes by.
    pub fn standing(&self) -> i32 {
        let Deeds { kills, ranks_broken, ref mishaps, .. } = self.deeds;
        2 * i32::from(kills) + i32::from(ranks_broken) + i32::from(self.favour)
            - mishaps.len() as i32
    }

    pub const fn health(&self) -> Health {
        match self.hp {
            ..=Self::DEAD_AT => Health::Dead,
            1.. => Health::Fit,
            _ => Health::KnockedOut,
        }
    }

    pub(crate) fn is_fit(&self) -> bool {
        self.health() == Health::Fit
    }

    /// Whether one kick could well knock it out.
    pub(crate) fn is_frail(&self) -> bool {
        self.is_fit() && self.hp <= 9
    }

    /// Whether it has lost a third of its hit points.
    pub(crate) const fn is_hurt(&self) -> bool {
        3 * self.hp <= 2 * Self::FULL_HP
    }

    pub(crate) fn is_alive(&self) -> bool {
        self.health() != Health::Dead
    }

    /// Whether it is out with the hunt.
    pub(crate) fn runs(&self) -> bool {
        self.is_fit() && !self.resting
    }

    /// Whether it will make the pack's next throw.
    pub(crate) fn throws(&self) -> bool {
        self.runs() && !self.stuck
    }

    /// What a blow needs over its own number to hit this wolf.
    pub fn dv(&self) -> u8 {
        self.nature.row().dv.or(ANIMALS.wolf.dv.map(|dv| dv.0)).unwrap_or(0) as u8
    }

    /// Whether a battle's orders could use this name.
    pub(crate) fn is_a_name(name: &str) -> bool {
        name.starts_with(char::is_alphabetic)
            && !name.ends_with(' ')
            && name.chars().count() <= Self::LONGEST_NAME
            && name.chars().all(|letter| letter.is_alphanumeric() || " -'".contains(letter))
    }
}
