//! The bare ground: its edges and textures, and the trees, walls and houses on it.

use super::pixels::{BLACK, INCH, Patch, Pixels, Point};
use super::scenery::{GroundColours, Shades};
use super::works;
use crate::engine::grid::{Area, Cell, Map, Terrain};
use crate::engine::rules::fieldcraft::wildfire;
use crate::tui::Rgb;
use crate::tui::battle::map::Layers;
use crate::tui::battle::map::layers::place_in;

/// A block of rock with no side longer than this is a house.
const LONGEST_HOUSE: i16 = 5;

/// What a cell is covered with.
#[derive(Clone, Copy, PartialEq)]
enum Surface {
    Plain(Terrain),
    Burnt,
    /// A fence that has been torn down.
    Flattened,
}

const OPEN: Surface = Surface::Plain(Terrain::Open);
const ROCK: Surface = Surface::Plain(Terrain::Rock);

/// The ground of a window, and enough round it that a cell looks the same wherever the window is.
#[derive(Clone, PartialEq)]
pub(super) struct Land {
    window: Area,
    area: Area,
    /// Row by row. The map's edge is carried on outwards.
    cells: Vec<Surface>,
    colours: &'static GroundColours,
}

impl Land {
    pub fn new(map: &Map, layers: &Layers, colours: &'static GroundColours) -> Self {
        let (window, area) = (layers.window, layers.window.grown(LONGEST_HOUSE + 3));
        let surface = |at: Cell| {
            let at = map.bounds().nearest(at);
            let was = map.terrain(at);
            match window.contains(at).then(|| layers.ground.terrain[place_in(window, at)]) {
                Some(Terrain::Open) if wildfire::can_burn(was) => Surface::Burnt,
                Some(Terrain::Open) if was == Terrain::Fence => Surface::Flattened,
                now => Surface::Plain(now.unwrap_or(was)),
            }
        };
        Self { window, area, cells: area.cells().map(surface).collect(), colours }
    }

    fn at(&self, cell: Cell) -> Surface {
        self.cells[place_in(self.area, cell)]
    }

    pub fn paint(mut self) -> Pixels {
        // Fences and buildings are drawn last, on plain ground.
        let built = self.clone();
        for surface in &mut self.cells {
            if matches!(
                surface,
                Surface::Flattened | Surface::Plain(Terrain::Fence | Terrain::Building)
            ) {
                *surface = OPEN;
            }
        }
        let houses: Vec<_> = self.area.grown(-1).cells().filter_map(|at| self.house(at)).collect();
        for at in houses.iter().flat_map(|house| house.cells()) {
            self.cells[place_in(self.area, at)] = OPEN;
        }
        let patch = Patch::of(self.window);
        let surfaces = Pixels::from_fn(patch.grown(INCH), |at| self.surface(at));
        let depths = self.area.cells().map(|at| self.depth(at)).collect();
        let texture = Texture { land: &self, surfaces, depths };
        let mut pixels = Pixels::from_fn(patch, |at| texture.colour(at));
        for at in self.window.grown(2).cells() {
            match self.at(at) {
                Surface::Plain(Terrain::Woods) => tree(&mut pixels, at, self.colours.woods),
                Surface::Plain(Terrain::Ruins) => ruin(&mut pixels, at, self.colours.ruins),
                _ => {}
            }
        }
        houses.into_iter().for_each(|area| house(&mut pixels, area, self.colours));
        let ground = |at| match built.at(at) {
            Surface::Plain(terrain) => terrain,
            Surface::Burnt | Surface::Flattened => Terrain::Open,
        };
        for at in self.window.grown(1).cells() {
            match built.at(at) {
                Surface::Plain(Terrain::Fence) => {
                    works::fence(&mut pixels, at, ground, self.colours)
                }
                Surface::Plain(Terrain::Building) => {
                    works::building(&mut pixels, at, ground, self.colours)
                }
                Surface::Flattened => works::flattened_fence(&mut pixels, at, self.colours),
                _ => {}
            }
        }
        pixels
    }

    /// The house whose top left cell this is.
    fn house(&self, from: Cell) -> Option<Area> {
        let is_rock = |at: Cell| self.area.contains(at) && self.at(at) == ROCK;
        let length =
            |dx, dy| (0..=LONGEST_HOUSE).find(|it| !is_rock(from.offset(dx * it, dy * it)));
        let (width, height) = (length(1, 0).filter(|&it| it > 0)?, length(0, 1)?);
        let block = Area { from, to: from.offset(width - 1, height - 1) };
        let stands_alone = || block.grown(1).cells().all(|at| is_rock(at) == block.contains(at));
        (width * height > 1 && stands_alone()).then_some(block)
    }

    /// Whatever has the greatest share of a pixel, which rounds every corner. Open ground gives way,
    /// so that a thin stream stays whole.
    fn surface(&self, at: Point) -> Surface {
        let shares = at.shares().map(|(cell, share)| (self.at(cell), share));
        if shares.iter().all(|it| it.0 == shares[0].0) {
            return shares[0].0;
        }
        let weight = |surface: &Surface| {
            let share: i32 = shares.iter().filter(|it| it.0 == *surface).map(|it| it.1).sum();
            share * if *surface == OPEN { 50 + at.swell(3, 3, 1) * 6 / 10 } else { 100 }
        };
        shares.map(|it| it.0).into_iter().max_by_key(weight).unwrap_or(OPEN)
    }

    /// How many of the 25 cells round this one are like it, if it is a hill, a crag or a lake.
    fn depth(&self, at: Cell) -> i32 {
        let (surface, around) = (self.at(at), Area::from(at).grown(2).clipped(self.area));
        match surface {
            Surface::Plain(Terrain::Hill | Terrain::Lake | Terrain::Rock) => {
                around.cells().filter(|&it| self.at(it) == surface).count() as i32
            }
            _ => 0,
        }
    }
}

struct Texture<'a> {
    land: &'a Land,
    surfaces: Pixels<Surface>,
    /// For each cell of the land.
    depths: Vec<i32>,
}

impl Texture<'_> {
    /// From 0 at the edge of a hill, a crag or a lake, to 25 well inside it.
    fn depth(&self, at: Point) -> i32 {
        let part = |(cell, share)| share * self.depths[place_in(self.land.area, cell)];
        at.shares().map(part).iter().sum::<i32>() / 64
    }

    /// The light comes from the top left.
    fn colour(&self, at: Point) -> Rgb {
        use Terrain::*;
        let (colours, grain) = (self.land.colours, at.scatter(0));
        let beside = |dx, dy| self.surfaces.get(at.offset(dx, dy)).unwrap_or(OPEN);
        let here = beside(0, 0);
        let ends = |dx, dy| beside(dx, dy) != here;
        let is_wet = |dx, dy| matches!(beside(dx, dy), Surface::Plain(River | Lake | Marsh));
        let Surface::Plain(terrain) = here else {
            return colours.burnt[if grain < 4 { 3 } else { at.swell(3, 2, 2) as usize / 34 }];
        };
        let (shades, shade) = match terrain {
            Open if is_wet(0, -1) || is_wet(-1, 0) => (colours.road, 0),
            Open | Woods | Fence | Building if grain < 2 => (colours.open, 3),
            Open | Woods | Fence | Building => {
                (colours.open, (at.swell(22, 11, 3) + at.swell(5, 3, 4) / 4) / 42)
            }
            Road if ends(0, 1) || ends(0, -1) && grain < 30 => (colours.road, 0),
            Road if grain < 3 => (colours.road, 3),
            Road => (colours.road, 1 + at.swell(7, 2, 5) / 62),
            Grass => {
                let is_tip =
                    |dy| (at.x + (at.y + dy) / 3) % 2 == 0 && at.offset(0, dy).scatter(6) < 26;
                (colours.grass, [3, 2, 0, 1][(-2..=0).rev().position(is_tip).unwrap_or(3)])
            }
            Ruins => (colours.ruins, if grain < 8 { 2 } else { 1 }),
            Hill => {
                let terrace = |dx, dy| match ends(dx, dy) {
                    true => 0,
                    false => 1 + i32::from(self.depth(at.offset(dx, dy)) >= 19),
                };
                match terrace(0, 0) {
                    level if terrace(0, 1) < level || terrace(1, 1) < level => (colours.hill, 0),
                    level if terrace(0, -1) < level => (colours.hill, 3),
                    level => (colours.hill, level + i32::from(grain < 3)),
                }
            }
            River | Lake if !is_wet(0, -1) || !is_wet(-1, 0) => (colours.water, 0),
            River | Lake if Point { x: (at.x + at.y) / 3, ..at }.scatter(7) < 5 => {
                (colours.water, 3)
            }
            River => (colours.water, 2),
            Lake => (colours.water, 2 - (self.depth(at) / 11).min(2)),
            Marsh if grain < 6 || at.offset(0, -1).scatter(0) < 6 => (colours.marsh, 3),
            Marsh => (colours.marsh, [0, 1, 1, 2, 2][at.swell(4, 2, 8) as usize / 20]),
            Rock if ends(0, 1) => (colours.rock, 0),
            Rock if ends(0, 2) || ends(0, 3) => {
                (colours.rock, Point { y: 0, ..at }.scatter(9) / 50)
            }
            Rock if ends(0, -1) || ends(-1, 0) || ends(0, 4) => (colours.rock, 3),
            Rock => {
                let height = |at: Point| at.swell(6, 5, 10) + 3 * self.depth(at);
                (colours.rock, ((height(at) - height(at.offset(-1, -1)) + 27) / 14).clamp(0, 3))
            }
        };
        let is_in_shadow = here != ROCK && (beside(-1, -1) == ROCK || beside(-2, -1) == ROCK);
        shades[shade as usize].mix(BLACK, if is_in_shadow { 35 } else { 0 })
    }
}

/// A round crown, somewhere about the cell. Some cells are left to their neighbours' crowns.
fn tree(pixels: &mut Pixels, cell: Cell, shades: Shades) {
    let corner = Point::corner(cell);
    let middle = corner.offset(1 + corner.scatter(11) % 2, corner.scatter(12) % 2);
    let middle = middle.offset(i32::from(cell.y % 2), i32::from(cell.x % 2));
    let radius = [2.3, 2.3, 2.3, 2.9][corner.scatter(13) as usize % 4];
    for (at, _) in middle.offset(1, 1).disc(radius) {
        pixels.set(at, shades[0]);
    }
    let is_dark = corner.scatter(14) < 35;
    for (at, _) in middle.disc(radius) {
        let from_the_light = at.distance(middle.offset(-1, -1)) / radius;
        let shade = match from_the_light + at.scatter(15) as f32 / 400.0 {
            ..0.55 if !is_dark => 3,
            ..0.95 => 2,
            ..1.45 => 1,
            _ => 0,
        };
        pixels.set(at, shades[shade]);
    }
}

/// A stump of wall, along the cell or down it.
fn ruin(pixels: &mut Pixels, cell: Cell, shades: Shades) {
    let corner = Point::corner(cell);
    let (dx, dy) = match corner.scatter(16) {
        ..45 => (1, 0),
        45..75 => (0, 1),
        _ => return,
    };
    for at in (0..3 + corner.scatter(17) % 2).map(|step| corner.offset(dx * step, dy * step)) {
        pixels.set(at.offset(1, 2), shades[0]);
        pixels.set(at.offset(0, 1), shades[2]);
        pixels.set(at, shades[if at.scatter(18) < 75 { 3 } else { 2 }]);
    }
}

/// A pitched roof over a front wall, with a door and windows.
fn house(pixels: &mut Pixels, area: Area, &GroundColours { roof, wall, .. }: &GroundColours) {
    let patch @ Patch { from, width, height } = Patch::of(area);
    patch.points().for_each(|at| pixels.tint(at.offset(2, 1), BLACK, 38));
    let eaves = height - (height / 2).min(3);
    let (ridge, door) = (eaves * 2 / 5, width / 2 + from.scatter(19) % 2 - 1);
    for at in patch.points() {
        let (x, y) = (at.x - from.x, at.y - from.y);
        let colour = match y {
            _ if y == ridge => roof[3],
            _ if y < ridge => roof[2],
            _ if y < eaves => roof[usize::from(x < width - 1 && (y - ridge) % 3 != 0)],
            _ if y == eaves => wall[1],
            _ if x == door || x == door + 1 => wall[0],
            _ if y == eaves + 1 && x % 5 == 1 && x < width - 1 => wall[3],
            _ => wall[2],
        };
        pixels.set(at, colour);
    }
    pixels.set(from.offset(width - 3, -1), wall[2]);
    pixels.set(from.offset(width - 3, 0), wall[1]);
}
