//! Changes to a scenario file's map and zones.

use crate::content::spec::{Entry, LoadoutSpec, SideSpec, ZoneSpec};
use crate::content::{Bestiary, Diagnostics, ScenarioFile};
use crate::engine::grid::{Area, BaseSize, BitGrid, Cell, Footing, Map, Terrain};
use crate::engine::model::same_name;

impl ScenarioFile {
    /// Its map, whatever the faults in it: a missing or unknown cell counts as open ground.
    pub(crate) fn ground(&self) -> Map {
        let rows: Vec<Vec<char>> =
            self.map.iter().map(|row| row.trim().chars().collect()).collect();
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
        self.fit_meat_and_fires(|cell| old.contains(cell) && picks(cell));
    }

    /// The cells of like ground that are joined to `start`.
    pub fn patch(&self, start: Cell) -> BitGrid {
        let map = self.ground();
        let mut patch = BitGrid::new(map.bounds());
        let mut pending = vec![start];
        while let Some(cell) = pending.pop() {
            let is_alike = map.contains(cell) && map.terrain(cell) == map.terrain(start);
            if is_alike && !patch.contains(cell) {
                patch.set(cell, true);
                pending.extend([(0, -1), (1, 0), (0, 1), (-1, 0)].map(|(x, y)| cell.offset(x, y)));
            }
        }
        patch
    }

    /// The top left corner stays where it is, and new ground is open. Figures, zones and meat that
    /// would be left off the map are moved in, and fires are cut off with their ground.
    pub fn resize(&mut self, width: usize, height: usize) {
        let old = self.ground();
        self.redraw(width, height, |cell| {
            if old.contains(cell) { old.terrain(cell) } else { Terrain::Open }
        });
        let map = self.ground();
        self.zones.iter_mut().for_each(|zone| zone.move_into(map.bounds()));
        self.move_figures_onto(&map);
        self.spawn_places().for_each(|at| *at = map.bounds().nearest(*at));
        let changes = self.loadouts.iter_mut().flat_map(LoadoutSpec::entries_mut);
        changes.flat_map(|it| &mut it.at).for_each(|at| *at = map.bounds().nearest(*at));
        self.fit_meat_and_fires(|cell| !map.contains(cell));
    }

    /// Gives each `at` that is off the map the nearest free cell on it.
    fn move_figures_onto(&mut self, map: &Map) {
        let bestiary = Bestiary::of(self, &mut Diagnostics::default());
        // Those who gather need only the cell that they gather round.
        let footing = |entry: &Entry, gathers: bool| {
            let kind = bestiary.called(&entry.kind)?;
            let most_hp = entry.hp.or(kind.hit_points.map(|span| span.1));
            let size = if gathers { BaseSize::One } else { kind.base_at(most_hp) };
            Some(Footing { mobility: kind.mobility(), size }.set_down())
        };
        let (mut places, mut entries) = (Vec::new(), Vec::new());
        for side in &mut self.sides {
            let SideSpec { squads, creatures, structures, civilians, .. } = side;
            for squad in squads {
                places.push((squad.units.first().and_then(|it| footing(it, true)), &mut squad.at));
                entries.extend(&mut squad.units);
            }
            entries.extend(creatures.iter_mut().chain(structures).chain(civilians));
        }
        places.extend(entries.into_iter().map(|it| (footing(it, it.count() > 1), &mut it.at)));
        let base = |at, footing: Option<Footing>| {
            Area::base(at, footing.map_or(BaseSize::One, |footing| footing.size))
        };
        let mut places =
            Vec::from_iter(places.into_iter().filter_map(|(it, at)| Some((it, at.as_mut()?))));
        places.sort_by_key(|(footing, at)| !map.bounds().encloses(base(**at, *footing)));
        let mut taken = BitGrid::new(map.bounds());
        for (footing, at) in places {
            if !map.bounds().encloses(base(*at, footing)) {
                let ground = footing.map(|it| map.ground(it));
                let is_free = |cell: Cell| {
                    ground.as_ref().is_none_or(|ground| ground.can_stand(cell))
                        && !base(cell, footing).cells().any(|cell| taken.contains(cell))
                };
                *at = nearest_cell(map, *at, is_free);
            }
            base(*at, footing).cells().for_each(|cell| taken.set(cell, true));
        }
    }

    /// A row that would mean the same stays as it is written.
    fn redraw(&mut self, width: usize, height: usize, terrain: impl FnMut(Cell) -> Terrain) {
        let Ok(map) = Map::from_fn(width, height, terrain) else { return };
        self.map.resize(height, String::new());
        for (old, new) in self.map.iter_mut().zip(map.rows()) {
            if !old.trim().eq_ignore_ascii_case(&new) {
                *old = new;
            }
        }
    }

    /// A zone that already has the name is moved.
    pub fn mark_zone(&mut self, name: &str, area: Area) {
        match self.zones.iter_mut().find(|zone| same_name(&zone.name, name)) {
            Some(zone) => *zone = ZoneSpec::new(name, area),
            None => self.zones.push(ZoneSpec::new(name, area)),
        }
    }

    /// The place in `zones` of the last one that holds the cell.
    pub(crate) fn zone_at(&self, cell: Cell) -> Option<usize> {
        self.zones.iter().rposition(|zone| Area::between(zone.from, zone.to).contains(cell))
    }
}

/// The free cell that is nearest to `at`, or else the nearest on the map.
pub(super) fn nearest_cell(map: &Map, at: Cell, is_free: impl Fn(Cell) -> bool) -> Cell {
    let edge = map.bounds().nearest(at);
    let mut rings = (0..map.width().max(map.height())).map(|it| Area::from(edge).grown(it));
    let gap = |cell: &Cell| Area::from(edge).gap_squared((*cell).into());
    rings.find_map(|ring| ring.rim().filter(|&cell| is_free(cell)).min_by_key(gap)).unwrap_or(edge)
}

impl ZoneSpec {
    /// Slides it inside the bounds, and cuts off only what is too large for them.
    fn move_into(&mut self, bounds: Area) {
        let far = Area::between(self.from, self.to).to;
        let inside = bounds.nearest(far);
        let slid = |at: Cell| {
            Cell::new(at.x.saturating_sub(far.x - inside.x), at.y.saturating_sub(far.y - inside.y))
        };
        (self.from, self.to) = (bounds.nearest(slid(self.from)), bounds.nearest(slid(self.to)));
    }
}
