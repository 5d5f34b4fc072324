//! How far a cell could possibly see in each direction, on a map too large to remember every line.
//!
//! Most enemies that are out of sight are behind something close to them, so this spares tracing
//! most of the lines that are blocked. It never says that a line is clear.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::sight::MOST_OBSCURING_CELLS;
use super::{Area, Cell, Inches, Map, Terrain};

/// The wedges in an eighth of a circle.
const SLOPES: u16 = 8;
const WEDGES: usize = 8 * SLOPES as usize;
/// Beyond this many steps a wedge is too wide to be closed often.
const FARTHEST: u8 = 40;
const UNKNOWN: u8 = 0;
const OPEN: u8 = u8::MAX;
/// Added to a horizon that is a hill, over which anyone on a hill is still seen.
const BY_HILL: u8 = 64;

#[derive(Default)]
pub(super) struct Horizons {
    /// For each cell and wedge, the steps within which every line in the wedge is blocked.
    wedges: OnceLock<Box<[AtomicU8]>>,
    /// For each cell, the fewest steps out of cover.
    depths: OnceLock<Vec<u8>>,
}

/// The lines from a cell that have about the same slope.
#[derive(Clone, Copy)]
struct Wedge {
    is_steep: bool,
    is_westward: bool,
    is_northward: bool,
    /// Each step goes between `slope` and `slope + 1` parts in `SLOPES` to the side.
    slope: u16,
}

impl Horizons {
    /// How far a base sees, and is seen from, if it is so deep in cover that every way is blocked.
    #[inline]
    pub(super) fn limit(&self, map: &Map, base: Area) -> Option<Inches> {
        const BLINDING: i16 = MOST_OBSCURING_CELLS as i16 + 1;
        let depths = self.depths.get_or_init(|| map.steps_to(|ground| !ground.is_cover()));
        let needed = BLINDING + base.width().max(base.height());
        let is_deep = map.contains(base.from) && i16::from(depths[map.index(base.from)]) >= needed;
        is_deep.then(|| Inches::from_squared(2 * (BLINDING * BLINDING) as u32))
    }

    /// Whether `far` lies beyond the horizon of `near`. Both must be on the map.
    #[inline(always)]
    pub(super) fn hides(&self, map: &Map, near: Cell, far: Cell) -> bool {
        let (across, down) = (near.x.abs_diff(far.x), near.y.abs_diff(far.y));
        let (steps, index) = (across.max(down), map.index(near));
        if steps <= SLOPES {
            return false;
        }
        let wedge = Wedge {
            is_steep: down > across,
            is_westward: far.x < near.x,
            is_northward: far.y < near.y,
            slope: (SLOPES * across.min(down) / steps).min(SLOPES - 1),
        };
        let blank = || (0..map.cell_count() * WEDGES).map(|_| AtomicU8::new(UNKNOWN)).collect();
        let known = &self.wedges.get_or_init(blank)[index * WEDGES + wedge.index()];
        if known.load(Relaxed) == UNKNOWN {
            known.store(wedge.horizon(map, near), Relaxed);
        }
        match known.load(Relaxed) {
            horizon @ ..BY_HILL => steps > horizon.into(),
            OPEN => false,
            horizon => steps > (horizon - BY_HILL).into() && map.terrain(far) != Terrain::Hill,
        }
    }
}

impl Wedge {
    fn index(self) -> usize {
        let eighth = 4 * u16::from(self.is_steep)
            + 2 * u16::from(self.is_westward)
            + u16::from(self.is_northward);
        usize::from(eighth * SLOPES + self.slope)
    }

    /// Counts only the steps at which the whole width of the wedge is obscured.
    #[inline(never)]
    fn horizon(self, map: &Map, from: Cell) -> u8 {
        let (is_low, mut obscuring) = (map.terrain(from) != Terrain::Hill, 0);
        let nearest_hindrance = map.clearance()[map.index(from)].max(1);
        for step in nearest_hindrance..=FARTHEST {
            // A half rounds either way, by the direction of the line.
            let least = (u16::from(step) * self.slope + SLOPES / 2 - 1) / SLOPES;
            let most = (u16::from(step) * (self.slope + 1) + SLOPES / 2) / SLOPES;
            let ground = |aside| map.terrain(self.cell(from, step, aside));
            let is_rock = |aside| ground(aside).is_solid();
            if (least..most + 1).all(|aside| ground(aside).is_cover() || is_rock(aside)) {
                obscuring += 1;
                if obscuring > MOST_OBSCURING_CELLS || (least..most + 1).all(is_rock) {
                    return step;
                }
            } else if is_low && (least..most + 1).all(|aside| ground(aside) == Terrain::Hill) {
                return step + BY_HILL;
            }
        }
        OPEN
    }

    fn cell(self, from: Cell, step: u8, aside: u16) -> Cell {
        let (ahead, aside) = (i16::from(step), aside as i16);
        let (dx, dy) = if self.is_steep { (aside, ahead) } else { (ahead, aside) };
        from.offset(
            if self.is_westward { -dx } else { dx },
            if self.is_northward { -dy } else { dy },
        )
    }
}
