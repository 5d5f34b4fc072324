//! What each enemy is likely to do, as a thin line with a head and a chance.
//!
//! A line is laid out on the characters, two to a cell, so that it joins up round every bend.
//! Such a place is a `Cell` here too, and is called a spot.

use rustc_hash::FxHashMap;

use super::Drawing;
use super::counter::arrow;
use super::grid::Glyph;
use crate::engine::grid::{Area, Cell, Direction};
use crate::engine::model::Piece;
use crate::tui::Rgb;
use crate::tui::battle::map::{Arrow, Purpose};

/// A chance is not written again this near to the same one, so a pack shares it.
const SHARED_WITHIN: i16 = 3;
/// By the sides that a line leaves from: 1 for north, 2 for east, 4 for south and 8 for west.
const JOINTS: [char; 16] =
    [' ', '│', '─', '╰', '│', '│', '╭', '├', '─', '╯', '─', '┴', '╮', '┤', '┬', '┼'];

/// A spot that a line passes, with the ways that it comes in and goes on.
#[derive(Clone, Copy)]
struct Stroke {
    spot: Cell,
    entering: Direction,
    leaving: Direction,
}

impl Drawing<'_> {
    /// On the ground: the lines, then the heads, and the chances where there is room.
    pub(super) fn arrows(&mut self) {
        let arrows: Vec<_> = self.layers.arrows.iter().map(|it| (it, self.strokes(it))).collect();
        let mut lines: Vec<&(&Arrow, Vec<Stroke>)> = Vec::new();
        for next in &arrows {
            if !lines.iter().any(|line| line.0.goes_with(next.0)) {
                lines.push(next);
            }
        }
        let mut sides = FxHashMap::<Cell, usize>::default();
        for &&(it, ref strokes) in &lines {
            for &Stroke { spot, entering, leaving } in strokes {
                let sides = sides.entry(spot).or_default();
                *sides |= 1 << (entering.opposite() as usize / 2) | 1 << (leaving as usize / 2);
                let symbol = match (JOINTS[*sides], it.victim()) {
                    ('─', None) => '╌',
                    ('│', None) => '╎',
                    (solid, _) => solid,
                };
                // The line is faint, so that its head and its victim stand out.
                let faded = if self.theme.shows_shades() { 35 } else { 0 };
                self.put(spot, symbol, self.ink(it).mix(self.theme.background, faded), false);
            }
        }
        let mut taken = Vec::from_iter(self.labels.iter().flat_map(|it| it.area.cells()));
        for &(it, ref strokes) in &arrows {
            let Some(last) = strokes.last() else { continue };
            let head = if it.purpose == Purpose::Dies { '†' } else { arrow(last.leaving) };
            self.put(last.spot, head, self.ink(it), true);
            taken.push(cell_of(last.spot));
        }
        let mut written: Vec<(Cell, u8)> = Vec::new();
        // Attacks come last in the layer, and have the first choice of room.
        for &&(it, ref strokes) in lines.iter().rev() {
            let is_free = |at: Cell| {
                self.layers.window.contains(at) && self.is_bare(at) && !taken.contains(&at)
            };
            let mut places = places_for_chance(it, strokes);
            let Some(at) = places.find(|&at| label(at).cells().all(is_free)) else { continue };
            let is_shared = |&(other, percent): &(Cell, u8)| {
                percent == it.percent && Area::from(other).grown(SHARED_WITHIN).contains(at)
            };
            if !written.iter().any(is_shared) {
                self.grid.write(at, &format!("{}%", it.percent), self.ink(it));
                taken.extend(label(at).cells());
                written.push((at, it.percent));
            }
        }
        self.chances = written.into_iter().map(|(at, _)| label(at)).collect();
    }

    /// On those who would be attacked.
    pub(super) fn victims(&mut self) {
        for base in self.layers.arrows.iter().filter_map(Arrow::victim) {
            // Whoever commands a creature needs its facing more.
            let is_own_creature =
                |it: &Piece| it.squad.is_none() && Some(it.side) == self.layers.side;
            let keeps_sign = self.layers.occupant(base.from).is_some_and(is_own_creature);
            if let Some([_, sign]) = self.grid.cell(Cell::new(base.to.x, base.from.y)) {
                let symbol = if keeps_sign && base.width() == 1 { sign.symbol } else { '×' };
                *sign = Glyph::on_counter(symbol, self.theme.monster);
            }
        }
    }

    const fn ink(&self, arrow: &Arrow) -> Rgb {
        match arrow.purpose {
            Purpose::Attacks(_) | Purpose::Charges => self.theme.bad,
            Purpose::Moves | Purpose::Dies => self.theme.muted,
        }
    }

    fn is_bare(&self, at: Cell) -> bool {
        !self.covered.contains(&at)
    }

    /// Along its way and on to any victim, wherever the ground is bare.
    fn strokes(&self, arrow: &Arrow) -> Vec<Stroke> {
        let aim = arrow.way.last().zip(arrow.victim()).map(|(&end, it)| (end, it.nearest(end)));
        let blow = aim.into_iter().flat_map(|(end, to)| end.line_to(to).chain([to]));
        let mut spots: Vec<Cell> = Vec::new();
        for to in arrow.way.iter().copied().chain(blow).map(|at| Cell::new(2 * at.x, at.y)) {
            let from = spots.last().copied().unwrap_or(to);
            // A diagonal step bends twice, halfway along.
            let halfway = from.x.midpoint(to.x);
            spots.extend([Cell::new(halfway, from.y), Cell::new(halfway, to.y), to]);
        }
        spots.dedup();
        let way = |from: Cell, to: Cell| Area::from(from).bearing(to.into());
        let strokes = (1..spots.len()).filter_map(|place| {
            let (spot, entering) = (spots[place], way(spots[place - 1], spots[place])?);
            let leaving = spots.get(place + 1).map_or(Some(entering), |&next| way(spot, next))?;
            Some(Stroke { spot, entering, leaving })
        });
        strokes.filter(|it| self.is_bare(cell_of(it.spot))).collect()
    }

    fn put(&mut self, spot: Cell, symbol: char, ink: Rgb, bold: bool) {
        if let Some(cell) = self.grid.cell(cell_of(spot)) {
            let glyph = &mut cell[spot.x as usize % 2];
            *glyph = Glyph { symbol, ink, bold, ..*glyph };
        }
    }
}

const fn cell_of(spot: Cell) -> Cell {
    Cell::new(spot.x / 2, spot.y)
}

/// The cells that a chance takes.
fn label(at: Cell) -> Area {
    Area::between(at, at.offset(1, 0))
}

/// On a level stretch of the line, the nearer its middle the better, or else beside its head or
/// the enemy.
fn places_for_chance(arrow: &Arrow, strokes: &[Stroke]) -> impl Iterator<Item = Cell> {
    let is_level = |run: &[Stroke]| run.iter().all(|it| it.spot.y == run[0].spot.y);
    let left = |run: &[Stroke]| run[1].spot.min(run[4].spot);
    let runs = strokes.windows(6).enumerate();
    let mut runs: Vec<_> = runs.filter(|(_, run)| is_level(run) && left(run).x % 2 == 0).collect();
    runs.sort_by_key(|(place, _)| (place + 3).abs_diff(strokes.len() / 2));
    let beside = |Area { from, to }: Area| {
        [from.offset(0, -1), Cell::new(from.x, to.y + 1), to.offset(1, 0), from.offset(-2, 0)]
    };
    let head = strokes.last().map(|it| cell_of(it.spot).into());
    let beside = head.into_iter().chain([arrow.from]).flat_map(beside);
    runs.into_iter().map(move |(_, run)| cell_of(left(run))).chain(beside)
}
