use serde::{Deserialize, Serialize};

use super::{Area, Cell};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Terrain {
    #[default]
    Open,
    Road,
    Woods,
    Grass,
    Ruins,
    Hill,
    River,
    Marsh,
    Lake,
    /// A rock, or a building that only dynamite brings down.
    Rock,
    Fence,
    /// A building that shells and huge creatures bring down too.
    Building,
}

/// How a figure gets about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Mobility {
    Army,
    Creature,
    Flying,
    /// A huge creature, which walks through fences and buildings.
    Giant,
}

/// How hard the ground is to cross, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Going {
    Full,
    Half,
    Impassable,
}

impl Terrain {
    pub const ALL: [Self; 12] = [
        Self::Open,
        Self::Road,
        Self::Woods,
        Self::Grass,
        Self::Ruins,
        Self::Hill,
        Self::River,
        Self::Marsh,
        Self::Lake,
        Self::Rock,
        Self::Fence,
        Self::Building,
    ];

    /// Its character in a scenario's map.
    pub const fn symbol(self) -> char {
        ['.', '=', 'T', ',', ':', '^', '~', '%', 'W', '#', '|', 'B'][self as usize]
    }

    /// The terrain for a character in a scenario's map, in either letter case. A fence can be drawn
    /// with `-` and `+` too.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        let symbol = if matches!(symbol, '-' | '+') { '|' } else { symbol.to_ascii_uppercase() };
        Self::ALL.into_iter().find(|terrain| terrain.symbol() == symbol)
    }

    pub const fn going(self, mobility: Mobility) -> Going {
        match (mobility, self) {
            (Mobility::Flying, _) | (Mobility::Giant, Self::Fence) => Going::Full,
            (Mobility::Giant, Self::Building) => Going::Half,
            (_, Self::Rock | Self::Fence | Self::Building) | (Mobility::Army, Self::Lake) => {
                Going::Impassable
            }
            (_, Self::Woods | Self::Lake) => Going::Half,
            (Mobility::Army, Self::Ruins | Self::Hill | Self::River | Self::Marsh) => Going::Half,
            _ => Going::Full,
        }
    }

    /// What a shell or a huge creature leaves of it, if they can break it.
    pub const fn broken(self) -> Option<Self> {
        match self {
            Self::Fence => Some(Self::Open),
            Self::Building => Some(Self::Ruins),
            _ => None,
        }
    }

    /// Whether nothing is seen or thrown through it.
    pub const fn is_solid(self) -> bool {
        matches!(self, Self::Rock | Self::Building)
    }

    /// Whether it gives cover, and so obscures sight.
    pub const fn is_cover(self) -> bool {
        matches!(self, Self::Woods | Self::Grass | Self::Ruins)
    }

    /// Whether at least half of `base` is in cover, given the ground of each cell.
    pub fn covers(base: Area, ground: impl Fn(Cell) -> Self) -> bool {
        let covered = base.cells().filter(|&cell| ground(cell).is_cover()).count();
        2 * covered >= (base.width() * base.height()) as usize
    }
}
