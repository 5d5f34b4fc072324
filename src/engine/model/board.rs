use super::FigureId;
use crate::engine::grid::{Area, BaseSize, BitGrid, Cell, Map};

/// An index of the figures on the table, by cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    bounds: Area,
    occupants: Vec<Option<FigureId>>,
    /// The top left cell of each base.
    corners: BitGrid,
}

impl Board {
    pub fn empty(map: &Map) -> Self {
        Self {
            bounds: map.bounds(),
            occupants: vec![None; map.cell_count()],
            corners: BitGrid::new(map.bounds()),
        }
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        cell.y as usize * self.bounds.width() as usize + cell.x as usize
    }

    #[inline]
    pub fn occupant(&self, cell: Cell) -> Option<FigureId> {
        if self.bounds.contains(cell) { self.occupants[self.index(cell)] } else { None }
    }

    /// Whether a figure that `counts` stands on any cell of `base`.
    #[inline]
    pub fn any_on(&self, base: Area, counts: impl Fn(FigureId) -> bool) -> bool {
        if base.from == base.to {
            return self.occupant(base.from).is_some_and(counts);
        }
        base.cells().any(|cell| self.occupant(cell).is_some_and(&counts))
    }

    pub fn is_free(&self, base: Area) -> bool {
        !self.any_on(base, |_| true)
    }

    /// Each figure that may have a cell in `area`, once. Some may lie just outside it.
    #[inline]
    pub fn around(&self, area: Area) -> impl Iterator<Item = FigureId> + '_ {
        let overhang = BaseSize::Three.cells() - 1;
        let corners =
            self.corners.within(Area { from: area.from.offset(-overhang, -overhang), ..area });
        corners.filter_map(|corner| self.occupants[self.index(corner)])
    }

    /// Adds a figure, whose `base` must be on the map.
    #[inline]
    pub fn put(&mut self, id: FigureId, base: Area) {
        self.replace(base, None, Some(id));
    }

    /// Removes a figure, if it is there.
    #[inline]
    pub fn lift(&mut self, id: FigureId, base: Area) {
        self.replace(base, Some(id), None);
    }

    #[inline]
    fn replace(&mut self, base: Area, old: Option<FigureId>, new: Option<FigureId>) {
        if self.occupant(base.from) == old {
            self.corners.set(base.from, new.is_some());
            for y in base.from.y..base.to.y + 1 {
                let left = self.index(Cell::new(base.from.x, y));
                self.occupants[left..left + base.width() as usize].fill(new);
            }
        }
    }

    /// The position nearest to `around`, and within `margin` cells of it, at which a base of
    /// `size` would be on free cells and `suits`. Ties go in reading order.
    pub fn nearest_free(
        &self,
        around: Area,
        margin: i16,
        size: BaseSize,
        suits: impl Fn(Cell) -> bool,
    ) -> Option<Cell> {
        let overlapping =
            Area { from: around.from.offset(1 - size.cells(), 1 - size.cells()), ..around };
        let best = |ring: &mut dyn Iterator<Item = Cell>| {
            ring.filter(|&at| suits(at) && self.is_free(Area::base(at, size))).min_by_key(|&at| {
                let (dx, dy) = Area::base(at, size).vector_to(around);
                dx * dx + dy * dy
            })
        };
        best(&mut overlapping.cells())
            .or_else(|| (1..=margin).find_map(|ring| best(&mut overlapping.grown(ring).rim())))
    }
}
