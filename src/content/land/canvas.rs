use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use crate::engine::grid::{Area, Cell, Cost, Direction, Terrain};

/// A map that is still being painted.
pub(super) struct Canvas {
    pub bounds: Area,
    cells: Vec<Terrain>,
}

fn index(bounds: Area, cell: Cell) -> usize {
    cell.y as usize * bounds.width() as usize + cell.x as usize
}

impl Canvas {
    pub(super) fn new(bounds: Area) -> Self {
        Self { bounds, cells: vec![Terrain::Open; index(bounds, bounds.to) + 1] }
    }

    pub(super) fn get(&self, cell: Cell) -> Option<Terrain> {
        self.bounds.contains(cell).then(|| self.cells[index(self.bounds, cell)])
    }

    /// Paints a cell if it is on the map, and `over` allows what is there.
    pub(super) fn paint(&mut self, cell: Cell, ground: Terrain, over: impl Fn(Terrain) -> bool) {
        if self.get(cell).is_some_and(over) {
            self.cells[index(self.bounds, cell)] = ground;
        }
    }

    /// So many hundredths of its cells.
    pub(super) fn share(&self, hundredths: u8) -> usize {
        self.cells.len() * usize::from(hundredths) / 100
    }

    /// Paints a share of the map, on the open cells that score highest.
    pub(super) fn cover(&mut self, ground: Terrain, hundredths: u8, score: impl Fn(Cell) -> i32) {
        if hundredths == 0 {
            return;
        }
        let open = self.bounds.cells().filter(|&cell| self.get(cell) == Some(Terrain::Open));
        let mut open: Vec<_> = open.map(|cell| (Reverse(score(cell)), cell)).collect();
        open.sort_unstable();
        for (_, cell) in open.into_iter().take(self.share(hundredths)) {
            self.paint(cell, ground, |_| true);
        }
    }

    /// A cell with hardly any of its own kind round it takes after its neighbours.
    pub(super) fn remove_specks(&mut self) {
        for cell in self.bounds.cells() {
            let around = Direction::ALL.map(|way| self.get(cell.step(way)));
            let count = |ground| around.iter().filter(|&&other| other == Some(ground)).count();
            let still = Terrain::ALL.into_iter().filter(|&ground| ground != Terrain::River);
            let commonest = still.max_by_key(|&ground| count(ground)).unwrap_or_default();
            let is_speck = |ground| ground != Terrain::River && count(ground) < 2;
            self.paint(cell, commonest, |ground| is_speck(ground) && count(commonest) > 2);
        }
    }

    /// The steps from each cell to the nearest ground of some sort.
    pub(super) fn steps_from<F: Fn(Terrain) -> bool>(
        &self,
        is_source: F,
    ) -> impl Fn(Cell) -> i32 + use<F> {
        let bounds = self.bounds;
        let mut steps: Vec<i32> =
            self.cells.iter().map(|&ground| if is_source(ground) { 0 } else { i32::MAX }).collect();
        let mut front: VecDeque<_> =
            bounds.cells().filter(|&cell| steps[index(bounds, cell)] == 0).collect();
        while let Some(cell) = front.pop_front() {
            let farther = steps[index(bounds, cell)] + 1;
            for next in Area::from(cell).grown(1).clipped(bounds).cells() {
                if steps[index(bounds, next)] > farther {
                    steps[index(bounds, next)] = farther;
                    front.push_back(next);
                }
            }
        }
        move |cell| steps[index(bounds, cell)]
    }

    /// The easiest way between two cells, ends included, with no diagonal gaps.
    pub(super) fn route(
        &self,
        from: Cell,
        to: Cell,
        effort: impl Fn(Cell, Terrain) -> i32,
    ) -> Vec<Cell> {
        let bounds = self.bounds;
        let efforts: Vec<i32> =
            bounds.cells().zip(&self.cells).map(|(cell, &ground)| effort(cell, ground)).collect();
        let effort = |cell| efforts[index(bounds, cell)].max(1);
        let mut onward: Vec<Option<Cell>> = vec![None; self.cells.len()];
        let mut front = BinaryHeap::from([Reverse((0, to, to))]);
        while let Some(Reverse((total, cell, towards))) = front.pop() {
            if onward[index(bounds, cell)].is_some() {
                continue;
            }
            onward[index(bounds, cell)] = Some(towards);
            for way in Direction::ALL {
                let next = cell.step(way);
                if bounds.contains(next) && onward[index(bounds, next)].is_none() {
                    let step = effort(next) * i32::from(Cost::of_step(way).0);
                    front.push(Reverse((total + step, next, cell)));
                }
            }
        }
        let (mut route, mut cell) = (vec![from], from);
        while let Some(next) = onward[index(bounds, cell)].filter(|&next| next != cell) {
            if next.x != cell.x && next.y != cell.y {
                let corners = [Cell::new(next.x, cell.y), Cell::new(cell.x, next.y)];
                route.extend(corners.into_iter().min_by_key(|&corner| effort(corner)));
            }
            route.push(next);
            cell = next;
        }
        route
    }
}
