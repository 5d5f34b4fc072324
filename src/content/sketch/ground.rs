//! Changes to a draft's map and zones.

use crate::content::Draft;
use crate::content::draft::ZoneDraft;
use crate::engine::grid::{Area, BitGrid, Cell, Direction, Map, Terrain};
use crate::engine::model::same_name;

impl Draft {
    /// Its map, whatever the faults in it: a missing or unknown cell counts as open ground.
    pub fn ground(&self) -> Map {
        let rows: Vec<Vec<char>> = self.map.iter().map(|row| row.chars().collect()).collect();
        let side = |length: usize| length.clamp(1, Map::LONGEST_SIDE);
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        let terrain =
            |cell: Cell| Terrain::from_symbol(*rows.get(cell.y as usize)?.get(cell.x as usize)?);
        Map::from_fn(side(width), side(rows.len()), |cell| terrain(cell).unwrap_or_default())
            .expect("both sides are within the limits")
    }

    /// Paints the cells that `picks`, and mends any faults in the map.
    pub fn paint(&mut self, terrain: Terrain, picks: impl Fn(Cell) -> bool) {
        let old = self.ground();
        self.redraw(old.width() as usize, old.height() as usize, |cell| {
            if picks(cell) { terrain } else { old.terrain(cell) }
        });
    }

    /// Paints the whole patch of like ground that `start` is in.
    pub fn fill(&mut self, terrain: Terrain, start: Cell) {
        let map = self.ground();
        let mut patch = BitGrid::new(map.bounds());
        let mut pending = vec![start];
        while let Some(cell) = pending.pop() {
            if map.contains(cell)
                && map.terrain(cell) == map.terrain(start)
                && !patch.contains(cell)
            {
                patch.set(cell, true);
                pending.extend(
                    Direction::ALL
                        .into_iter()
                        .filter(|way| !way.is_diagonal())
                        .map(|way| cell.step(way)),
                );
            }
        }
        self.paint(terrain, |cell| patch.contains(cell));
    }

    /// The top left corner stays where it is, and new ground is open.
    pub fn resize(&mut self, width: usize, height: usize) {
        let old = self.ground();
        self.redraw(width, height, |cell| {
            if old.contains(cell) { old.terrain(cell) } else { Terrain::Open }
        });
    }

    fn redraw(&mut self, width: usize, height: usize, terrain: impl FnMut(Cell) -> Terrain) {
        if let Ok(map) = Map::from_fn(width, height, terrain) {
            self.map = map.rows();
        }
    }

    /// A zone that already has the name is moved.
    pub fn mark_zone(&mut self, name: &str, area: Area) {
        self.zones.retain(|zone| !same_name(&zone.name, name));
        self.zones.push(ZoneDraft::new(name, area));
    }

    /// The place in `zones` of the last one that holds the cell.
    pub fn zone_at(&self, cell: Cell) -> Option<usize> {
        self.zones.iter().rposition(|zone| Area::between(zone.from, zone.to).contains(cell))
    }
}
