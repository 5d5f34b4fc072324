//! Rivers and roads, each by the easiest way across the country.

use super::between;
use super::canvas::Canvas;
use super::noise::Noise;
use crate::engine::dice::Seeded;
use crate::engine::grid::{Area, Cell, Terrain};

/// Winds a river down the low ground, through any lake on its way. Returns its midpoint.
pub(super) fn run_river(canvas: &mut Canvas, relief: Noise, dice: &mut Seeded) -> Cell {
    let Cell { x: east, y: south } = canvas.bounds.to;
    let lowest = |y| {
        let middle = (east / 3..=2 * east / 3).map(|x| Cell::new(x, y));
        middle.min_by_key(|&cell| relief.at(cell)).unwrap_or_default()
    };
    let meander = Noise::new(dice, 4);
    let bounds = canvas.bounds;
    let course = canvas.route(lowest(0), lowest(south), |cell, ground| {
        let slope = (relief.at(cell) + 2 * meander.at(cell)) / 100;
        let at_edge = !bounds.grown(-1).contains(cell);
        let high = matches!(ground, Terrain::Hill | Terrain::Rock);
        let astray = (i32::from(cell.x - east / 2).abs() - i32::from(east / 5)).max(0);
        slope.pow(3) / 10 + 60 * astray + if at_edge || high { 600 } else { 0 }
    });
    for (steps, &cell) in course.iter().enumerate() {
        let dry = |ground| ground != Terrain::Lake;
        canvas.paint(cell, Terrain::River, dry);
        // It broadens as it goes.
        if meander.at(cell) < 300 + (400 * steps / course.len()) as i32 {
            canvas.paint(cell.offset(1, 0), Terrain::River, dry);
        }
    }
    course[course.len() / 2]
}

/// Clears a way from west to east through `centre`, and paves it if it is a road.
pub(super) fn blaze_trail(
    canvas: &mut Canvas,
    centre: Cell,
    paved: bool,
    dice: &mut Seeded,
) -> Vec<Cell> {
    let Cell { x: east, y: south } = canvas.bounds.to;
    let [start, end] = [0, east].map(|x| {
        let gates = [(); 4].map(|()| Cell::new(x, between(dice, south / 3, 2 * south / 3)));
        gates.into_iter().find(|&gate| canvas.get(gate) == Some(Terrain::Open)).unwrap_or(gates[0])
    });
    let mut trail = lay(canvas, start, centre, paved, dice);
    trail.extend(lay(canvas, centre, end, paved, dice).into_iter().skip(1));
    trail
}

/// A second road, from `centre` off the north or the south edge.
pub(super) fn branch_road(canvas: &mut Canvas, centre: Cell, dice: &mut Seeded) {
    let Cell { x: east, y: south } = canvas.bounds.to;
    let y = if centre.y > south / 2 { 0 } else { south };
    let water = canvas.steps_from(|ground| matches!(ground, Terrain::River | Terrain::Lake));
    let exits = ((centre.x - 6).max(0)..=(centre.x + 6).min(east)).map(|x| Cell::new(x, y));
    let exit =
        exits.max_by_key(|&exit| water(exit).min(5) * 4 - i32::from(exit.x - centre.x).abs());
    lay(canvas, centre, exit.unwrap_or(centre), true, dice);
}

fn lay(canvas: &mut Canvas, from: Cell, to: Cell, paved: bool, dice: &mut Seeded) -> Vec<Cell> {
    let wander = Noise::new(dice, 7);
    let inland = canvas.bounds.grown(-2);
    let way = canvas.route(from, to, |cell, ground| {
        let going = match ground {
            Terrain::Road | Terrain::Open => 0,
            Terrain::Grass => 6,
            Terrain::Woods | Terrain::Ruins => 14,
            Terrain::Hill | Terrain::Marsh => 30,
            Terrain::River => 120,
            Terrain::Lake | Terrain::Rock | Terrain::Fence | Terrain::Building => 300,
        };
        going + 8 + wander.at(cell) / 50 + if inland.contains(cell) { 0 } else { 40 }
    });
    for &cell in &way {
        for beside in Area::from(cell).grown(1).cells() {
            canvas.paint(beside, Terrain::Marsh, |ground| ground == Terrain::Lake);
            canvas.paint(beside, Terrain::Open, |ground| ground == Terrain::Rock);
        }
        canvas.paint(cell, Terrain::Road, |_| paved);
    }
    way
}
