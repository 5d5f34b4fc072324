use super::checked_name;
use crate::content::spec::ZoneSpec;
use crate::content::{Bestiary, Diagnostics, FieldPath, ScenarioFile, clean_line, unknown};
use crate::engine::grid::{Area, Cell, Map};
use crate::engine::model::{Role, Zone, same_name};

/// The four edges, and a scenario's own zones.
pub(super) struct Zones(Vec<Zone>);

impl Zones {
    const MOST: usize = 200;

    pub(super) fn read(specs: &[ZoneSpec], map: &Map, faults: &mut Diagnostics) -> Self {
        let Area { from, to } = map.bounds();
        let (north_east, south_west) = (Cell::new(to.x, 0), Cell::new(0, to.y));
        let edges = [
            ("the north edge", from, north_east),
            ("the east edge", north_east, to),
            ("the south edge", south_west, to),
            ("the west edge", from, south_west),
        ];
        let edges =
            edges.map(|(name, from, to)| Zone { name: name.into(), area: Area { from, to } });
        let mut zones = Self(edges.into());
        for (count, (place, spec)) in FieldPath::TOP.list("zones", specs).enumerate() {
            if count == Self::MOST {
                faults.error(place, format!("the limit is {} zones", Self::MOST));
                break;
            }
            let name = checked_name(&spec.name, place.field("name"), faults);
            if zones.named(&name).is_some() {
                faults
                    .error(place.field("name"), format!("there is a zone named `{name}` already"));
            }
            let mut corner = |field, cell| {
                faults.accept(place.field(field), on_map(cell, map)).unwrap_or_default()
            };
            let area = Area::between(corner("from", spec.from), corner("to", spec.to));
            zones.0.push(Zone { name, area });
        }
        zones
    }

    /// Adds a zone for each structure that has a name, or is the only one of its kind: its base and
    /// the cells that touch it.
    pub(super) fn with_structures(
        mut self,
        spec: &ScenarioFile,
        bestiary: &Bestiary,
        map: &Map,
    ) -> Self {
        let entries = spec.sides.iter().flat_map(|side| &side.structures);
        let found =
            entries.filter_map(|it| Some((it, bestiary.find(&it.kind, Role::Structure).ok()?)));
        let found: Vec<_> = found.collect();
        for &(entry, id) in found.iter().filter(|(entry, _)| entry.count() == 1) {
            let (kind, is_alone) =
                (bestiary.kind(id), found.iter().filter(|it| it.1 == id).count() == 1);
            let name = entry
                .name
                .as_deref()
                .map(clean_line)
                .or_else(|| is_alone.then(|| format!("the {}", kind.name)));
            if let Some((name, at)) = name.zip(entry.at.filter(|&at| map.contains(at))) {
                self.0.push(Zone {
                    name,
                    area: Area::base(at, kind.base).grown(1).clipped(map.bounds()),
                });
            }
        }
        self
    }

    pub(super) fn find(&self, name: &str) -> Result<Zone, String> {
        let known = self.0.iter().map(|zone| &zone.name);
        self.named(&clean_line(name)).cloned().ok_or_else(|| unknown("zone", name, known))
    }

    fn named(&self, name: &str) -> Option<&Zone> {
        self.0.iter().find(|zone| same_name(without_article(&zone.name), without_article(name)))
    }
}

fn without_article(name: &str) -> &str {
    match name.split_once([' ', '-', '_']) {
        Some((first, rest)) if first.eq_ignore_ascii_case("the") => rest,
        _ => name,
    }
}

pub(super) fn on_map(cell: Cell, map: &Map) -> Result<Cell, String> {
    let Cell { x, y } = map.bounds().to;
    map.contains(cell).then_some(cell).ok_or_else(|| {
        format!("({}, {}) is off the map, which runs from (0, 0) to ({x}, {y})", cell.x, cell.y)
    })
}
