use std::fmt;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::field::FieldCache;
use super::sight::SightCache;
use super::{Area, BitGrid, Cell, Footing, Ground, Terrain};

/// The ground of a battle, with all that depends on the ground alone worked out on demand.
#[derive(Serialize, Deserialize)]
#[serde(try_from = "Rows", into = "Rows")]
pub struct Map {
    width: i16,
    height: i16,
    pub(super) terrain: Vec<Terrain>,
    grounds: [OnceLock<Ground>; Footing::COUNT],
    pub(super) sight: SightCache,
    pub(super) fields: FieldCache,
}

/// Why some rows are not a map. Rows and columns count from 0.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadMap {
    #[error("the map has no cells")]
    Empty,
    #[error("the map is {width}x{height}, and the limit is {0}x{0}", Map::LONGEST_SIDE)]
    TooBig { width: usize, height: usize },
    #[error("this map row has {length} cells, but the first has {expected}")]
    Ragged { row: usize, length: usize, expected: usize },
    #[error("{symbol:?} is not a kind of ground; use one of . = T , : ^ ~ % W # | B")]
    UnknownSymbol { row: usize, column: usize, symbol: char },
}

impl Map {
    pub const LONGEST_SIDE: usize = 256;

    pub fn from_rows(rows: &[impl AsRef<str>]) -> Result<Self, BadMap> {
        let width = rows.first().map_or(0, |row| row.as_ref().chars().count());
        Self::check_size(width, rows.len())?;
        let mut terrain = Vec::with_capacity(width * rows.len());
        for (row, text) in rows.iter().map(AsRef::as_ref).enumerate() {
            let length = text.chars().count();
            if length != width {
                return Err(BadMap::Ragged { row, length, expected: width });
            }
            for (column, symbol) in text.chars().enumerate() {
                terrain.push(Terrain::from_symbol(symbol).ok_or(BadMap::UnknownSymbol {
                    row,
                    column,
                    symbol,
                })?);
            }
        }
        Ok(Self::new(width as i16, rows.len() as i16, terrain))
    }

    pub fn from_fn(
        width: usize,
        height: usize,
        terrain: impl FnMut(Cell) -> Terrain,
    ) -> Result<Self, BadMap> {
        Self::check_size(width, height)?;
        let (width, height) = (width as i16, height as i16);
        let cells = Area::between(Cell::new(0, 0), Cell::new(width - 1, height - 1)).cells();
        Ok(Self::new(width, height, cells.map(terrain).collect()))
    }

    fn check_size(width: usize, height: usize) -> Result<(), BadMap> {
        if width == 0 || height == 0 {
            Err(BadMap::Empty)
        } else if width.max(height) > Self::LONGEST_SIDE {
            Err(BadMap::TooBig { width, height })
        } else {
            Ok(())
        }
    }

    fn new(width: i16, height: i16, terrain: Vec<Terrain>) -> Self {
        let (sight, fields) = (SightCache::new(terrain.len()), FieldCache::new(terrain.len()));
        Self { width, height, terrain, grounds: Default::default(), sight, fields }
    }

    /// A copy with other ground in these cells. Those off the map are ignored.
    pub fn changed(&self, cells: impl IntoIterator<Item = (Cell, Terrain)>) -> Self {
        let mut terrain = self.terrain.clone();
        for (cell, ground) in cells.into_iter().filter(|&(cell, _)| self.contains(cell)) {
            terrain[self.index(cell)] = ground;
        }
        Self::new(self.width, self.height, terrain)
    }

    pub fn rows(&self) -> Vec<String> {
        self.terrain
            .chunks(self.width as usize)
            .map(|row| row.iter().map(|ground| ground.symbol()).collect())
            .collect()
    }

    pub const fn width(&self) -> i16 {
        self.width
    }

    pub const fn height(&self) -> i16 {
        self.height
    }

    pub fn cell_count(&self) -> usize {
        self.terrain.len()
    }

    pub const fn bounds(&self) -> Area {
        Area { from: Cell::new(0, 0), to: Cell::new(self.width - 1, self.height - 1) }
    }

    pub const fn contains(&self, cell: Cell) -> bool {
        self.bounds().contains(cell)
    }

    /// The place in reading order of a cell that is on the map.
    #[inline]
    pub const fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.width as usize + cell.x as usize
    }

    /// The terrain of a cell. Any cell off the map is rock.
    #[inline]
    pub fn terrain(&self, cell: Cell) -> Terrain {
        if self.contains(cell) { self.terrain[self.index(cell)] } else { Terrain::Rock }
    }

    /// The terrain of each cell of an area that lies on the map, row by row.
    pub fn terrain_in(&self, area: Area) -> Vec<Terrain> {
        let width = area.width().max(0) as usize;
        let row = |y| &self.terrain[self.index(Cell::new(area.from.x, y))..][..width];
        Vec::from_iter((area.from.y..=area.to.y).map(row)).concat()
    }

    pub(super) fn cells_of(&self, is_wanted: impl Fn(Terrain) -> bool) -> BitGrid {
        let wanted = Terrain::ALL.map(|terrain| u64::from(is_wanted(terrain)));
        BitGrid::from_strips(self.bounds(), |left| {
            let strip = self.terrain[self.index(left)..].iter().take(64).enumerate();
            strip.fold(0, |bits, (bit, &terrain)| bits | wanted[terrain as usize] << bit)
        })
    }

    /// Whether at least half of `base` is in cover.
    pub fn gives_cover(&self, base: Area) -> bool {
        Terrain::covers(base, |cell| self.terrain(cell))
    }

    pub fn is_at_edge(&self, base: Area) -> bool {
        !self.bounds().encloses(base.grown(1))
    }

    /// Whether `base` is against an edge of the table that leads no nearer to `threat`.
    pub fn is_backed_to_edge(&self, base: Area, threat: Area) -> bool {
        let ((dx, dy), far) = (threat.vector_to(base), self.bounds().to);
        (base.from.x == 0 && dx <= 0)
            || (base.to.x == far.x && dx >= 0)
            || (base.from.y == 0 && dy <= 0)
            || (base.to.y == far.y && dy >= 0)
    }

    /// The map as one sort of figure finds it.
    #[inline]
    pub fn ground(&self, footing: Footing) -> &Ground {
        self.grounds[footing.index()].get_or_init(|| Ground::survey(self, footing))
    }
}

impl Clone for Map {
    fn clone(&self) -> Self {
        Self::new(self.width, self.height, self.terrain.clone())
    }
}

impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        self.width == other.width && self.terrain == other.terrain
    }
}

impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows().fmt(f)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct Rows(Vec<String>);

impl TryFrom<Rows> for Map {
    type Error = BadMap;
    fn try_from(rows: Rows) -> Result<Self, BadMap> {
        Self::from_rows(&rows.0)
    }
}

impl From<Map> for Rows {
    fn from(map: Map) -> Self {
        Self(map.rows())
    }
}
