use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::cell::Line;
use super::horizon::Horizons;
use super::{Area, Cell, Inches, Map, Terrain};

pub(super) const MOST_OBSCURING_CELLS: u8 = 2;

impl Map {
    /// Whether any cell of one base sees any cell of the other. It is the same either way round,
    /// but quicker if `other` is the one that many look at.
    #[inline]
    pub fn sees(&self, one: Area, other: Area) -> bool {
        match self.sight_limit(other).or_else(|| self.sight_limit(one)) {
            Some(limit) if !one.is_within(limit, other) => false,
            _ if one.from == one.to && other.from == other.to => {
                self.cell_sees(one.from, other.from)
            }
            _ => self.bases_see(one, other),
        }
    }

    /// A distance beyond which nothing sees the base or is seen from it, where one is known.
    #[inline]
    pub fn sight_limit(&self, base: Area) -> Option<Inches> {
        match &self.sight.memory {
            Memory::Horizons(horizons) => horizons.limit(self, base),
            Memory::Pairs(_) => None,
        }
    }

    fn bases_see(&self, one: Area, other: Area) -> bool {
        let (one, other) = (one.clipped(self.bounds()), other.clipped(self.bounds()));
        match &self.sight.memory {
            Memory::Pairs(pairs) => other.cells().any(|to| {
                let row = pairs.row(self.index(to));
                one.cells()
                    .any(|from| row.recall(self.index(from), || self.line_is_clear(from, to)))
            }),
            Memory::Horizons(horizons) => {
                other.cells().any(|to| one.cells().any(|from| self.sees_within(horizons, from, to)))
            }
        }
    }

    #[inline(always)]
    pub fn cell_sees(&self, from: Cell, to: Cell) -> bool {
        self.contains(from)
            && self.contains(to)
            && match &self.sight.memory {
                Memory::Pairs(pairs) => pairs
                    .row(self.index(to))
                    .recall(self.index(from), || self.line_is_clear(from, to)),
                Memory::Horizons(horizons) => self.sees_within(horizons, from, to),
            }
    }

    #[inline(never)]
    fn sees_within(&self, horizons: &Horizons, from: Cell, to: Cell) -> bool {
        !horizons.hides(self, to, from)
            && !horizons.hides(self, from, to)
            && self.line_is_clear(from, to)
    }

    #[inline(never)]
    fn line_is_clear(&self, from: Cell, to: Cell) -> bool {
        let over_hills = self.terrain(from) == Terrain::Hill || self.terrain(to) == Terrain::Hill;
        let clearance = self.clearance();
        let (line, mut step, mut obscuring) = (Line::new(from, to), 1, 0);
        while step < line.steps {
            let index = self.index(line.cell(step));
            let ground = self.terrain[index];
            obscuring += u8::from(ground.is_cover());
            if ground.is_solid()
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
    #[inline]
    pub(super) fn clearance(&self) -> &[u8] {
        let hinders =
            |ground: Terrain| ground.is_cover() || ground.is_solid() || ground == Terrain::Hill;
        self.sight.clearance.get_or_init(|| self.steps_to(hinders))
    }

    /// For each cell, the fewest steps to ground of this sort.
    pub(super) fn steps_to(&self, is_sought: impl Fn(Terrain) -> bool) -> Vec<u8> {
        let mut steps: Vec<_> = self
            .terrain
            .iter()
            .map(|&ground| if is_sought(ground) { 0 } else { u8::MAX })
            .collect();
        let width = self.width() as usize;
        // One sweep takes from the cells above and to the left, and its mirror from the rest.
        for _ in 0..2 {
            for index in 0..steps.len() {
                let (left, right) =
                    (usize::from(index % width > 0), usize::from(index % width + 1 < width));
                let above = index
                    .checked_sub(width)
                    .map_or(&[][..], |above| &steps[above - left..=above + right]);
                let nearest =
                    above.iter().fold(steps[index - left], |least, &other| least.min(other));
                steps[index] = steps[index].min(nearest.saturating_add(1));
            }
            steps.reverse();
        }
        steps
    }
}

pub(super) struct SightCache {
    memory: Memory,
    clearance: OnceLock<Vec<u8>>,
}

enum Memory {
    Pairs(Pairs),
    Horizons(Horizons),
}

impl SightCache {
    pub(super) fn new(cells: usize) -> Self {
        let memory = if cells <= Pairs::MOST_CELLS {
            Memory::Pairs(Pairs((0..cells).map(|_| OnceLock::new()).collect()))
        } else {
            Memory::Horizons(Horizons::default())
        };
        Self { memory, clearance: OnceLock::new() }
    }
}

/// Two bits for each pair of cells: whether the line has been traced, and whether it was clear.
struct Pairs(Vec<OnceLock<Box<[AtomicU32]>>>);

impl Pairs {
    /// The memory grows as the square of the area, to 4 MiB here.
    const MOST_CELLS: usize = 4096;

    #[inline(always)]
    fn row(&self, cell: usize) -> Row<'_> {
        let words = self.0.len().div_ceil(Row::PAIRS_A_WORD);
        Row(self.0[cell].get_or_init(|| (0..words).map(|_| AtomicU32::new(0)).collect()))
    }
}

/// The lines from one cell.
struct Row<'a>(&'a [AtomicU32]);

impl Row<'_> {
    const PAIRS_A_WORD: usize = 16;
    const TRACED: u32 = 1;
    const CLEAR: u32 = 2;

    #[inline(always)]
    fn recall(&self, cell: usize, trace: impl FnOnce() -> bool) -> bool {
        let (word, shift) = (&self.0[cell / Self::PAIRS_A_WORD], 2 * (cell % Self::PAIRS_A_WORD));
        let known = word.load(Relaxed) >> shift;
        if known & Self::TRACED != 0 {
            return known & Self::CLEAR != 0;
        }
        let clear = trace();
        word.fetch_or((Self::TRACED | if clear { Self::CLEAR } else { 0 }) << shift, Relaxed);
        clear
    }
}
