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

    /// Cells off the map are ignored.
    #[inline]
    pub fn set(&mut self, cell: Cell, present: bool) {
        if self.bounds.contains(cell) {
            let (word, bit) = self.place(cell);
            self.words[word] = self.words[word] & !(1 << bit) | u64::from(present) << bit;
        }
    }

    /// The 64 cells from `left` eastwards, with `left` as the lowest bit.
    #[inline]
    pub(super) fn strip(&self, left: Cell) -> u64 {
        if left.y < 0 || left.y > self.bounds.to.y || left.x < -64 || left.x > self.bounds.to.x {
            return 0;
        }
        let (word, bit) = self.place(left);
        ((u128::from(self.words[word + 1]) << 64 | u128::from(self.words[word])) >> bit) as u64
    }

    /// The members inside `area`, in reading order.
    #[inline]
    pub fn within(&self, area: Area) -> impl Iterator<Item = Cell> + '_ {
        let area = area.clipped(self.bounds);
        let (mut next, mut left, mut bits) = (area.from, area.from, 0_u64);
        std::iter::from_fn(move || {
            while bits == 0 {
                if next.y > area.to.y || next.x > area.to.x {
                    return None;
                }
                left = next;
                let columns = (area.to.x - left.x + 1).min(64);
                bits = self.strip(left) & u64::MAX >> (64 - columns);
                next = if left.x + 64 > area.to.x {
                    Cell::new(area.from.x, left.y + 1)
                } else {
                    left.offset(64, 0)
                };
            }
            let column = bits.trailing_zeros() as i16;
            bits &= bits - 1;
            Some(Cell::new(left.x + column, left.y))
        })
    }
}
