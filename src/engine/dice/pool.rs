use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A number of like dice, written as `2d6`.
///
/// ```
/// # use monster_hunt::engine::dice::Pool;
/// assert_eq!("3D6".parse(), Ok(Pool::d6(3)));
/// assert!("0d6".parse::<Pool>().is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Pool {
    count: u8,
    sides: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadPool {
    #[error("dice are written as a count, `d` and the sides, such as `2d6`")]
    Notation,
    #[error("a throw has 1 to {} dice", Pool::MOST_DICE)]
    Count,
    #[error("a die has 2 to {} sides", Pool::MOST_SIDES)]
    Sides,
}

impl Pool {
    pub const MOST_DICE: u8 = 10;
    pub const MOST_SIDES: u8 = 100;

    /// For dice that the rules fix. Parse those that a user writes.
    pub const fn new(count: u8, sides: u8) -> Self {
        assert!(count <= Self::MOST_DICE && sides > 0);
        Self { count, sides }
    }

    pub const fn d6(count: u8) -> Self {
        Self::new(count, 6)
    }

    pub const fn count(self) -> u8 {
        self.count
    }

    pub const fn sides(self) -> u8 {
        self.sides
    }

    pub const fn highest_total(self) -> u16 {
        self.count as u16 * self.sides as u16
    }

    /// This may leave no dice at all, which total 0.
    pub const fn one_die_fewer(self) -> Self {
        Self { count: self.count.saturating_sub(1), ..self }
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}d{}", self.count, self.sides)
    }
}

impl FromStr for Pool {
    type Err = BadPool;

    fn from_str(text: &str) -> Result<Self, BadPool> {
        let (count, sides) = text.split_once(['d', 'D']).ok_or(BadPool::Notation)?;
        let number = |part: &str| part.trim().parse::<u64>().map_err(|_| BadPool::Notation);
        let count = if count.trim().is_empty() { 1 } else { number(count)? };
        let within = |value: u64, least: u8, most: u8| {
            u8::try_from(value).ok().filter(|v| (least..=most).contains(v))
        };
        let sides = within(number(sides)?, 2, Self::MOST_SIDES).ok_or(BadPool::Sides)?;
        Ok(Self { count: within(count, 1, Self::MOST_DICE).ok_or(BadPool::Count)?, sides })
    }
}

impl TryFrom<String> for Pool {
    type Error = BadPool;
    fn try_from(text: String) -> Result<Self, BadPool> {
        text.parse()
    }
}

impl From<Pool> for String {
    fn from(pool: Pool) -> Self {
        pool.to_string()
    }
}
