use serde::{Deserialize, Serialize};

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
    /// A building or a rock.
    Rock,
}

/// How a figure gets about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Mobility {
    Army,
    Creature,
    Flying,
}

/// How hard the ground is to cross, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Going {
    Full,
    Half,
    Impassable,
}

impl Terrain {
    pub const ALL: [Self; 10] = [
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
    ];

    /// Its character in a scenario's map.
    pub const fn symbol(self) -> char {
        ['.', '=', 'T', ',', ':', '^', '~', '%', 'W', '#'][self as usize]
    }

    /// The terrain for a character in a scenario's map, in either letter case.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        Self::ALL.into_iter().find(|terrain| terrain.symbol() == symbol.to_ascii_uppercase())
    }

    pub const fn going(self, mobility: Mobility) -> Going {
        match (mobility, self) {
            (Mobility::Flying, _) => Going::Full,
            (_, Self::Rock) | (Mobility::Army, Self::Lake) => Going::Impassable,
            (_, Self::Woods | Self::Lake) => Going::Half,
            (Mobility::Army, Self::Ruins | Self::Hill | Self::River | Self::Marsh) => Going::Half,
            _ => Going::Full,
        }
    }

    /// Whether it gives cover, and so obscures sight.
    pub const fn is_cover(self) -> bool {
        matches!(self, Self::Woods | Self::Grass | Self::Ruins)
    }
}
