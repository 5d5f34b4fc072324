//! The cheapest paths to a goal, found by sweeping up and down the rows until nothing improves.
//!
//! A processor takes many cells of a row at once, which makes this several times quicker than
//! Dijkstra's search, although most rows are visited more than once.

use std::ops::Range;

use super::Direction::{
    self, East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West,
};
use super::ground::Junction;

/// Rows of positions, with a border of one all round that has no exits.
pub(super) struct Sweep<'a> {
    costs: &'a mut [u16],
    junctions: &'a [Junction],
    stride: usize,
    /// For each row, the columns that have got cheaper since it was last carried south, and north.
    news: [Vec<Range<usize>>; 2],
}

/// Columns are compared in blocks of this many.
const BLOCK: usize = 16;

impl<'a> Sweep<'a> {
    /// The length of a row of this many positions, with its border and room for whole blocks.
    pub fn stride(width: usize) -> usize {
        width.next_multiple_of(BLOCK) + 2
    }

    /// `costs` are 0 in the goal, which lies in `goal_rows`, and elsewhere more than any that
    /// matters.
    pub fn settle(
        costs: &'a mut [u16],
        junctions: &'a [Junction],
        stride: usize,
        goal_rows: Range<usize>,
    ) {
        let rows = costs.len() / stride;
        let mut sweep =
            Self { costs, junctions, stride, news: [vec![0..0; rows], vec![0..0; rows]] };
        for row in goal_rows {
            sweep.spread_along(row, 1..stride - 1);
        }
        while sweep.news.iter().flatten().any(|columns| !columns.is_empty()) {
            for row in 1..rows - 1 {
                let columns = std::mem::take(&mut sweep.news[0][row]);
                if !columns.is_empty() && row + 2 < rows {
                    sweep.carry(row, row + 1, columns, [SouthEast, South, SouthWest]);
                }
            }
            for row in (1..rows - 1).rev() {
                let columns = std::mem::take(&mut sweep.news[1][row]);
                if !columns.is_empty() && row > 1 {
                    sweep.carry(row, row - 1, columns, [NorthEast, North, NorthWest]);
                }
            }
        }
    }

    /// From some columns of one row to the next row. `ways` lead to the right, straight and left.
    #[inline(always)]
    fn carry(&mut self, from: usize, to: usize, columns: Range<usize>, ways: [Direction; 3]) {
        let blocks = columns.start.saturating_sub(2) / BLOCK
            ..(columns.end.min(self.stride - 2)).div_ceil(BLOCK);
        let mut changed = 0..0;
        for left in blocks.map(|block| 1 + block * BLOCK) {
            let (source, target) = (from * self.stride + left, to * self.stride + left);
            let mut best = self.offers(source, ways[1]);
            let (rightward, leftward) =
                (self.offers(source - 1, ways[0]), self.offers(source + 1, ways[2]));
            for at in 0..BLOCK {
                best[at] = best[at].min(rightward[at]).min(leftward[at]);
            }
            if self.accept(target, best) {
                changed = joined(changed, left..left + BLOCK);
            }
        }
        if !changed.is_empty() {
            self.spread_along(to, changed);
        }
    }

    /// What it would cost to get to the goal through each position of a block, from its neighbour.
    #[inline(always)]
    fn offers(&self, first: usize, way: Direction) -> [u16; BLOCK] {
        let (costs, junctions) = (&self.costs[first..][..BLOCK], &self.junctions[first..][..BLOCK]);
        let mut offers = [0; BLOCK];
        for at in 0..BLOCK {
            offers[at] = costs[at].saturating_add(junctions[at].toll(way));
        }
        offers
    }

    /// Keeps the offers that are cheaper than a block's costs. True if any was.
    #[inline(always)]
    fn accept(&mut self, first: usize, offers: [u16; BLOCK]) -> bool {
        let (costs, mut gains) = (&mut self.costs[first..][..BLOCK], 0);
        for at in 0..BLOCK {
            let gain = costs[at].saturating_sub(offers[at]);
            costs[at] -= gain;
            gains |= gain;
        }
        gains != 0
    }

    /// East and then west from columns that have changed, for as far as that gains anything.
    fn spread_along(&mut self, row: usize, mut columns: Range<usize>) {
        let (first, last) = (row * self.stride, self.stride - 2);
        let mut left = columns.start;
        while left < last && left <= columns.end {
            if self.run(first + left, first + left - 1, East) {
                columns.end = columns.end.max(left + BLOCK);
            }
            left += BLOCK;
        }
        let mut right = columns.end;
        while right > 1 && right >= columns.start {
            right -= BLOCK;
            if self.run(first + right, first + right + 1, West) {
                columns.start = columns.start.min(right);
            }
        }
        for news in &mut self.news {
            news[row] = joined(news[row].clone(), columns.clone());
        }
    }

    /// Along one block, each position taking from the one behind it. True if any improved.
    #[inline(always)]
    fn run(&mut self, first: usize, behind: usize, way: Direction) -> bool {
        let improves = self.accept(first, self.offers(behind, way));
        if improves {
            let junctions = &self.junctions[first..][..BLOCK];
            let mut tolls = [0; BLOCK];
            for at in 0..BLOCK {
                tolls[at] = junctions[at].toll(way);
            }
            let (costs, mut offer) = (&mut self.costs[first..][..BLOCK], u32::MAX);
            for step in 0..BLOCK {
                let at = if way == East { step } else { BLOCK - 1 - step };
                let cost = offer.min(costs[at].into());
                (costs[at], offer) = (cost as u16, cost + u32::from(tolls[at]));
            }
        }
        improves
    }
}

fn joined(one: Range<usize>, other: Range<usize>) -> Range<usize> {
    if one.is_empty() { other } else { one.start.min(other.start)..one.end.max(other.end) }
}
