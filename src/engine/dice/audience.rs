use std::ops::{BitAnd, BitOr, Sub};

use serde::{Deserialize, Serialize};

/// Who witnesses something: any of seven numbered onlookers, and the umpire, who sees through fog.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Audience(u8);

impl Audience {
    pub const MOST_ONLOOKERS: usize = 7;
    pub const NOBODY: Self = Self(0);
    pub const UMPIRE: Self = Self(1 << Self::MOST_ONLOOKERS);
    pub const ALL: Self = Self(u8::MAX);

    pub const fn onlooker(number: u8) -> Self {
        Self(1 << (number % Self::MOST_ONLOOKERS as u8))
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether anyone is in both.
    pub const fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Audience {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Audience {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Audience {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
