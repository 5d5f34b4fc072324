use serde::{Deserialize, Serialize};

/// What a map is made of. Each kind of ground is a share of its cells, in hundredths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recipe {
    pub woods: u8,
    pub grass: u8,
    pub hills: u8,
    /// Bare rock, on the hilltops and as boulders.
    pub crags: u8,
    pub marsh: u8,
    pub lakes: u8,
    pub ruins: u8,
    /// The most houses in its village.
    pub houses: u8,
    /// From north to south.
    pub river: bool,
    /// From west to east, with a bridge over any river.
    pub road: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Landscape {
    Farmland,
    Forest,
    Grassland,
    Highlands,
    Wetlands,
    Badlands,
    Town,
}

impl Landscape {
    pub const ALL: [Self; 7] = [
        Self::Farmland,
        Self::Forest,
        Self::Grassland,
        Self::Highlands,
        Self::Wetlands,
        Self::Badlands,
        Self::Town,
    ];

    pub(crate) const fn label(self) -> &'static str {
        ["farmland", "forest", "grassland", "highlands", "wetlands", "badlands", "town"]
            [self as usize]
    }

    pub fn recipe(self) -> Recipe {
        let wild = Recipe::default();
        let settled = Recipe { river: true, road: true, ..wild };
        match self {
            Self::Farmland => {
                Recipe { woods: 12, grass: 9, hills: 5, marsh: 1, houses: 5, ..settled }
            }
            Self::Forest => Recipe { woods: 34, grass: 4, hills: 3, lakes: 2, ruins: 1, ..settled },
            Self::Grassland => Recipe { woods: 5, grass: 24, hills: 4, lakes: 2, marsh: 1, ..wild },
            Self::Highlands => {
                Recipe { woods: 11, grass: 3, hills: 22, crags: 3, lakes: 2, river: true, ..wild }
            }
            Self::Wetlands => {
                Recipe { woods: 9, grass: 11, marsh: 15, lakes: 8, houses: 2, ..settled }
            }
            Self::Badlands => {
                Recipe { grass: 7, hills: 11, crags: 3, ruins: 5, road: true, ..wild }
            }
            Self::Town => Recipe { woods: 7, grass: 4, hills: 3, ruins: 3, houses: 18, ..settled },
        }
    }
}
