use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::cell::Line;
use super::{Area, Cell, Map, Terrain};

const MOST_OBSCURING_CELLS: u8 = 2;

impl Map {
    /// Whether any cell of one base sees any cell of the other. It is the same either way round.
    #[inline]
    pub fn sees(&self, one: Area, other: Area) -> bool {
        if one.from == one.to && other.from == other.to {
            return self.cell_sees(one.from, other.from);
        }
        self.bases_see(one, other)
    }

    fn bases_see(&self, one: Area, other: Area) -> bool {
        // The smaller base on the outside keeps the look-ups in few rows of the cache.
        let (few, many) = if one.width() <= other.width() { (one, other) } else { (other, one) };
        few.cells().any(|from| many.cells().any(|to| self.cell_sees(from, to)))
    }

    #[inline(always)]
    pub fn cell_sees(&self, from: Cell, to: Cell) -> bool {
        self.contains(from)
            && self.contains(to)
            && self.sight.recall(self.index(from), self.index(to), || self.line_is_clear(from, to))
    }

    #[inline(never)]
    fn line_is_clear(&self, from: Cell, to: Cell) -> bool {
        let over_hills = self.terrain(from) == Terrain::Hill || self.terrain(to) == Terrain::Hill;
        let clearance = self.sight.clearance.get_or_init(|| self.survey_clearance());
        let (line, mut step, mut obscuring) = (Line::new(from, to), 1, 0);
        while step < line.steps {
            let index = self.index(line.cell(step));
            let ground = self.terrain[index];
            obscuring += u8::from(ground.is_cover());
            if ground == Terrain::Rock
                || ground == Terrain::Hill && !over_hills
                || obscuring > MOST_OBSCURING_CELLS
            {
                return false;
            }
            step += i64::from(clearance[index].max(1));
        }
        true
    }

    /// For each cell, the fewest steps to ground that can hinder sight. A line skips that many.
    fn survey_clearance(&self) -> Vec<u8> {
        let hinders =
            |ground: &Terrain| ground.is_cover() || matches!(ground, Terrain::Rock | Terrain::Hill);
        let mut clearance: Vec<_> =
            self.terrain.iter().map(|ground| if hinders(ground) { 0 } else { u8::MAX }).collect();
        let width = self.width() as usize;
        // One sweep takes from the cells above and to the left, and its mirror from the rest.
        for _ in 0..2 {
            for index in 0..clearance.len() {
                let (left, right) =
                    (usize::from(index % width > 0), usize::from(index % width + 1 < width));
                let above = index
                    .checked_sub(width)
                    .map_or(&[][..], |above| &clearance[above - left..=above + right]);
                let nearest =
                    above.iter().fold(clearance[index - left], |least, &other| least.min(other));
                clearance[index] = clearance[index].min(nearest.saturating_add(1));
            }
            clearance.reverse();
        }
        clearance
    }
}

/// Two bits for each pair of cells: whether the line has been traced, and whether it was clear.
pub(super) struct SightCache {
    rows: Vec<OnceLock<Box<[AtomicU32]>>>,
    clearance: OnceLock<Vec<u8>>,
}

impl SightCache {
    /// The memory grows as the square of the area, to 4 MiB here. Larger maps trace each line.
    const MOST_CELLS: usize = 4096;
    const PAIRS_A_WORD: usize = 16;
    const TRACED: u32 = 1;
    const CLEAR: u32 = 2;

    pub(super) fn new(cells: usize) -> Self {
        let cached = if cells <= Self::MOST_CELLS { cells } else { 0 };
        Self { rows: (0..cached).map(|_| OnceLock::new()).collect(), clearance: OnceLock::new() }
    }

    #[inline(always)]
    fn recall(&self, from: usize, to: usize, trace: impl FnOnce() -> bool) -> bool {
        let Some(row) = self.rows.get(from) else { return trace() };
        let row = row.get_or_init(|| {
            (0..self.rows.len().div_ceil(Self::PAIRS_A_WORD)).map(|_| AtomicU32::new(0)).collect()
        });
        let (word, shift) = (&row[to / Self::PAIRS_A_WORD], 2 * (to % Self::PAIRS_A_WORD));
        let known = word.load(Relaxed) >> shift;
        if known & Self::TRACED != 0 {
            return known & Self::CLEAR != 0;
        }
        let clear = trace();
        word.fetch_or((Self::TRACED | if clear { Self::CLEAR } else { 0 }) << shift, Relaxed);
        clear
    }
}
