use serde::{Deserialize, Serialize};

use super::AttackId;
use crate::engine::grid::Inches;

/// A hit number with its parts. The check, the throw, the preview and the log all read this.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Aim {
    /// The attack that is made. A ram has none.
    pub attack: Option<AttackId>,
    pub range: Inches,
    pub band: Band,
    /// The target's DV from this side.
    pub dv: u8,
    /// The DV is lowered because the attack comes from behind.
    pub behind: bool,
    pub cover: bool,
    /// Whether it is fired from a vehicle that has moved.
    pub moving: bool,
    /// An unwieldy weapon against a small or man-size target.
    pub small_target: bool,
    /// The DV is lowered because the target is feeding.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub feeding: bool,
    /// It comes from hiding, at a creature that has not found the attacker.
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub ambush: bool,
}

/// Where the hit number starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Band {
    PointBlank,
    Short,
    Medium,
    Long,
    /// A strike, stomp or ram with its own number.
    Fixed(u8),
}

impl Band {
    pub const fn number(self) -> u8 {
        match self {
            Self::PointBlank => 4,
            Self::Short => 6,
            Self::Medium => 8,
            Self::Long => 10,
            Self::Fixed(number) => number,
        }
    }
}

impl Aim {
    /// What each of `cover`, `moving` and `small_target` adds, and `ambush` takes off.
    pub const PENALTY: u8 = 2;
    /// The most that two dice can throw.
    pub const HARDEST: u8 = 12;

    /// An aim in contact, with no attack named and nothing for or against it.
    pub const fn plain(band: Band) -> Self {
        Self {
            attack: None,
            range: Inches::CONTACT,
            band,
            dv: 0,
            behind: false,
            cover: false,
            moving: false,
            small_target: false,
            feeding: false,
            ambush: false,
        }
    }

    /// The total needed on two dice.
    #[inline]
    pub const fn needs(&self) -> u8 {
        let penalties = self.cover as u8 + self.moving as u8 + self.small_target as u8;
        let needs = self.band.number().saturating_add(self.dv);
        needs
            .saturating_add(Self::PENALTY * penalties)
            .saturating_sub(Self::PENALTY * self.ambush as u8)
    }
}
