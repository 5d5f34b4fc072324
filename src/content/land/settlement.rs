//! What stands on the land: houses, ruins and boulders.

use super::canvas::Canvas;
use super::{between, somewhere};
use crate::engine::dice::Seeded;
use crate::engine::grid::{Area, Cell, Terrain};

fn is_buildable(ground: Terrain) -> bool {
    matches!(ground, Terrain::Open | Terrain::Grass | Terrain::Woods)
}

/// The flattest, driest spot of a few near the middle, or near the west bank of the `ford`.
pub(super) fn choose_site(canvas: &Canvas, ford: Option<Cell>, dice: &mut Seeded) -> Cell {
    let middle = canvas.bounds.centre();
    let near = ford.map_or(middle, |ford| Cell::new((ford.x + middle.x) / 2 - 2, middle.y));
    let reach = canvas.bounds.width().min(canvas.bounds.height()) / 6;
    let near = Area::from(near).grown(reach).clipped(canvas.bounds);
    let room = |site: &Cell| {
        let round = Area::from(*site).grown(4).cells();
        round.filter(|&cell| canvas.get(cell).is_some_and(is_buildable)).count()
    };
    let sites = std::iter::repeat_with(|| somewhere(dice, near)).take(12);
    sites.filter(|&site| canvas.bounds.contains(site)).max_by_key(room).unwrap_or(middle)
}

/// Houses face the roads, nearest the centre first, with lanes between them.
pub(super) fn build_houses(
    canvas: &mut Canvas,
    centre: Cell,
    trail: &[Cell],
    most: u8,
    dice: &mut Seeded,
) {
    let road = canvas.steps_from(|ground| ground == Terrain::Road);
    let mut plots: Vec<(i32, Cell)> = (canvas.bounds.cells())
        .map(|cell| {
            let from_centre = i32::from(Area::from(cell).distance(centre.into()).0);
            (from_centre + road(cell).min(8) + dice.below(3) as i32, cell)
        })
        .collect();
    plots.sort_unstable();
    let mut built = 0;
    for (_, corner) in plots {
        if built == most {
            return;
        }
        let house = Area::between(corner, corner.offset(between(dice, 1, 2), between(dice, 1, 2)));
        let fits = house.grown(1).cells().all(|cell| canvas.get(cell).is_some_and(is_buildable))
            && house.grown(2).cells().all(|cell| canvas.get(cell) != Some(Terrain::Rock))
            && !trail.iter().any(|&cell| house.grown(1).contains(cell));
        if fits {
            house.grown(1).cells().for_each(|cell| canvas.paint(cell, Terrain::Open, |_| true));
            house.cells().for_each(|cell| canvas.paint(cell, Terrain::Rock, |_| true));
            built += 1;
        }
    }
}

/// Each ruin is a floor of rubble, with a corner of its wall still up.
pub(super) fn strew_ruins(canvas: &mut Canvas, hundredths: u8, dice: &mut Seeded) {
    const USUAL_CELLS: usize = 14;
    for _ in 0..canvas.share(hundredths).div_ceil(USUAL_CELLS) {
        let corner = somewhere(dice, canvas.bounds);
        let floor = Area::between(corner, corner.offset(between(dice, 2, 4), between(dice, 2, 3)));
        for cell in floor.cells() {
            let worn_away = !floor.grown(-1).contains(cell) && dice.below(5) == 0;
            canvas.paint(cell, Terrain::Ruins, |ground| !worn_away && is_buildable(ground));
        }
        let (x, dx) = [(floor.from.x, 1), (floor.to.x, -1)][dice.below(2)];
        let (y, dy) = [(floor.from.y, 1), (floor.to.y, -1)][dice.below(2)];
        for wall in [Cell::new(x, y), Cell::new(x + dx, y), Cell::new(x, y + dy)] {
            canvas.paint(wall, Terrain::Rock, |ground| ground == Terrain::Ruins);
        }
    }
}

pub(super) fn strew_boulders(canvas: &mut Canvas, crags: u8, dice: &mut Seeded) {
    for _ in 0..canvas.share(crags) / 8 {
        let boulder = somewhere(dice, canvas.bounds);
        for cell in [boulder, boulder.offset(between(dice, 0, 1), 0)] {
            canvas.paint(cell, Terrain::Rock, |ground| ground == Terrain::Open);
        }
    }
}
