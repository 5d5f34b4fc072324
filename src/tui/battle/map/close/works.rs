//! Fences and buildings, drawn a cell at a time so that any part of one can fall.

use super::pixels::{BLACK, INCH, Patch, Pixels, Point};
use super::scenery::GroundColours;
use crate::engine::grid::{Cell, Direction, Terrain};

/// A long block is drawn as a row of houses, each this many cells wide.
const FRONTAGE: i16 = 3;

/// A post, with two rails to each neighbour that the fence runs on to.
pub(super) fn fence(
    pixels: &mut Pixels,
    cell: Cell,
    ground: impl Fn(Cell) -> Terrain,
    colours: &GroundColours,
) {
    let foot = Point::corner(cell).offset(1, 3);
    let is_fence = |way: Direction| ground(cell.step(way)) == Terrain::Fence;
    let runs_on = |&way: &Direction| match way.is_diagonal() {
        true => is_fence(way) && !is_fence(way.turned(1)) && !is_fence(way.turned(-1)),
        false => is_fence(way) || ground(cell.step(way)).is_solid(),
    };
    for (dx, dy) in Direction::ALL.into_iter().filter(runs_on).map(Direction::offset) {
        for at in (1..=INCH / 2).map(|step| foot.offset(step * i32::from(dx), step * i32::from(dy)))
        {
            pixels.tint(at.offset(1, 0), BLACK, 20);
            pixels.set(at.offset(0, -1), colours.rock[2]);
            pixels.set(at.offset(0, -3), colours.rock[if dx == 0 { 2 } else { 3 }]);
        }
    }
    for (up, colour) in
        (0..).zip([colours.wall[0], colours.wall[1], colours.wall[1], colours.wall[2]])
    {
        pixels.set(foot.offset(0, -up), colour);
    }
}

/// A post that lies where it fell.
pub(super) fn flattened_fence(pixels: &mut Pixels, cell: Cell, colours: &GroundColours) {
    let corner = Point::corner(cell);
    let (start, slope) = (corner.offset(0, 1 + corner.scatter(30) % 2), corner.scatter(31) % 3 - 1);
    for step in 0..3 {
        pixels.set(start.offset(step, step * slope / 2), colours.wall[1]);
    }
}

/// Its part of a flat roof, or of the front wall below it, which has two storeys if the block is deep.
pub(super) fn building(
    pixels: &mut Pixels,
    cell: Cell,
    ground: impl Fn(Cell) -> Terrain,
    colours: &GroundColours,
) {
    let is_built = |dx, dy| ground(cell.offset(dx, dy)) == Terrain::Building;
    let run = |dy: i16| (1..=3).take_while(|step| is_built(0, dy * step)).count() as i32;
    let (above, below, patch) = (run(-1), run(1), Patch::of(cell));
    let front = [2, 3, 5][(above + below).min(2) as usize];
    let house = Point::corner(Cell::new(cell.x / FRONTAGE, cell.y / (4 * FRONTAGE)));
    let roof = [colours.roof, colours.rock, colours.road][house.scatter(32) as usize % 3];
    let starts = !is_built(-1, 0) || cell.x % FRONTAGE == 0;
    for at in patch.points() {
        let shadow = at.offset(2, 1);
        pixels.tint(shadow, BLACK, if ground(shadow.cell()) == Terrain::Building { 0 } else { 38 });
        let (x, y) = (at.x - patch.from.x, at.y - patch.from.y);
        let (height, is_last) = (INCH * below + INCH - 1 - y, x == INCH - 1 && !is_built(1, 0));
        let colour = match height {
            _ if height == front
                || height > front && (y == 0 && above == 0 || x == 0 && starts) =>
            {
                roof[3]
            }
            _ if height > front => {
                roof[if is_last || at.scatter(33) < 2 {
                    0
                } else {
                    1 + usize::from(at.swell(5, 4, 34) > 55)
                }]
            }
            _ if is_last || x == 0 && starts => colours.wall[1],
            1 | 3 if x % 2 == 1 => colours.wall[if at.scatter(35) < 35 { 3 } else { 0 }],
            0 => colours.wall[1],
            _ => colours.wall[2],
        };
        pixels.set(at, colour);
    }
}
