use super::{Area, Cell};

/// A set of cells on a map, one bit each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BitGrid {
    /// Each row has an empty word at both ends, so that a strip can hang over the edge.
    words: Vec<u64>,
    stride: usize,
    bounds: Area,
}

impl BitGrid {
    /// An empty set for a map with these bounds.
    pub fn new(bounds: Area) -> Self {
        let stride = (bounds.width() as usize).div_ceil(64) + 2;
        Self { words: vec![0; stride * bounds.height() as usize], stride, bounds }
    }

    /// From each [strip](Self::strip) of 64 cells. Bits that lie off the map are ignored.
    pub(super) fn from_strips(bounds: Area, strip: impl Fn(Cell) -> u64) -> Self {
        let mut grid = Self::new(bounds);
        for y in 0..bounds.height() {
            for x in (0..bounds.width()).step_by(64) {
                let (left, on_map) =
                    (Cell::new(x, y), u64::MAX >> (63 - (bounds.to.x - x).min(63)));
                let (word, _) = grid.place(left);
                grid.words[word] = strip(left) & on_map;
            }
        }
        grid
    }

    #[inline]
    fn place(&self, cell: Cell) -> (usize, usize) {
        let column = (cell.x + 64) as usize;
        (cell.y as usize * self.stride + column / 64, column % 64)
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.bounds.contains(cell) && {
            let (word, bit) = self.place(cell);
            self.words[word] >> bit & 1 == 1
        }
    }

    /// Adds or removes a cell. One off the map is ignored.
    #[inline]
    pub fn set(&mut self, cell: Cell, present: bool) {
        if self.bounds.contains(cell) {
            let (word, bit) = self.place(cell);
            self.words[word] = self.words[word] & !(1 << bit) | u64::from(present) << bit;
        }
    }

    /// The 64 cells from `left` eastwards, with `left` as the lowest bit.
    #[inline]
    pub fn strip(&self, left: Cell) -> u64 {
        if left.y < 0 || left.y > self.bounds.to.y || left.x < -64 || left.x > self.bounds.to.x {
            return 0;
        }
        self.strip_on_map(left)
    }

    #[inline(always)]
    fn strip_on_map(&self, left: Cell) -> u64 {
        let (word, bit) = self.place(left);
        ((u128::from(self.words[word + 1]) << 64 | u128::from(self.words[word])) >> bit) as u64
    }

    /// The members inside `area`, in reading order.
    #[inline]
    pub fn within(&self, area: Area) -> impl Iterator<Item = Cell> + '_ {
        let area = area.clipped(self.bounds);
        let last_row = if area.from.x <= area.to.x { area.to.y } else { i16::MIN };
        Members {
            grid: self,
            area: Area { to: Cell::new(area.to.x, last_row), ..area },
            next: area.from,
            left: area.from,
            bits: 0,
        }
    }
}

struct Members<'a> {
    grid: &'a BitGrid,
    area: Area,
    /// Where the next strip starts, where the present one did, and what is left of it.
    next: Cell,
    left: Cell,
    bits: u64,
}

impl Iterator for Members<'_> {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        while self.bits == 0 {
            if self.next.y > self.area.to.y {
                return None;
            }
            self.left = self.next;
            let (Cell { x, y }, Area { from, to }) = (self.left, self.area);
            self.bits = self.grid.strip_on_map(self.left) & u64::MAX >> (63 - (to.x - x).min(63));
            self.next = if x + 64 > to.x { Cell::new(from.x, y + 1) } else { Cell::new(x + 64, y) };
        }
        let column = self.bits.trailing_zeros() as i16;
        self.bits &= self.bits - 1;
        Some(Cell::new(self.left.x + column, self.left.y))
    }
}
