//! Makes natural-looking maps. One seed gives one map, on every platform.

mod canvas;
mod noise;
mod recipe;
mod settlement;
mod ways;

pub use recipe::{Landscape, Recipe};

use self::canvas::Canvas;
use self::noise::Noise;
use crate::engine::dice::Seeded;
use crate::engine::grid::{Area, BadMap, Cell, Map, Terrain};

/// A map, and the places on it that a scenario can be built round.
#[derive(Clone, Debug)]
pub struct Land {
    pub map: Map,
    /// From the west edge to the east, and wide enough for any base. Any road follows it.
    pub trail: Vec<Cell>,
    /// A spot on the trail, near the middle, round which any houses stand.
    pub centre: Cell,
}

impl Land {
    /// ```
    /// # use monster_hunt::content::land::{Land, Landscape};
    /// let land = Land::make(Landscape::Farmland.recipe(), 40, 24, 7)?;
    /// assert!(land.map.rows().concat().contains('~'));
    /// # Ok::<(), monster_hunt::engine::grid::BadMap>(())
    /// ```
    pub fn make(recipe: Recipe, width: usize, height: usize, seed: u64) -> Result<Self, BadMap> {
        let mut canvas = Canvas::new(Map::from_fn(width, height, |_| Terrain::Open)?.bounds());
        let dice = &mut Seeded::stream(seed, "land");
        let relief = Noise::new(dice, 14);

        canvas.cover(Terrain::Lake, recipe.lakes, |cell| -relief.at(cell));
        canvas.cover(Terrain::Rock, recipe.crags.min(recipe.hills), |cell| relief.at(cell));
        canvas.cover(Terrain::Hill, recipe.hills, |cell| relief.at(cell));
        let ford = recipe.river.then(|| ways::run_river(&mut canvas, relief, dice));
        let damp = Noise::new(dice, 6);
        let water = canvas.steps_from(|ground| matches!(ground, Terrain::River | Terrain::Lake));
        let dryness = |cell| water(cell).min(8) * 150 + relief.at(cell) / 2 - damp.at(cell);
        canvas.cover(Terrain::Marsh, recipe.marsh, |cell| -dryness(cell));
        for (ground, share, grain) in
            [(Terrain::Woods, recipe.woods, 8), (Terrain::Grass, recipe.grass, 7)]
        {
            let growth = Noise::new(dice, grain);
            canvas.cover(ground, share, |cell| growth.at(cell));
        }
        canvas.remove_specks();
        settlement::strew_boulders(&mut canvas, recipe.crags, dice);
        settlement::strew_ruins(&mut canvas, recipe.ruins, dice);

        let centre = settlement::choose_site(&canvas, ford, dice);
        let trail = ways::blaze_trail(&mut canvas, centre, recipe.road, dice);
        if recipe.road && recipe.houses > 0 {
            ways::branch_road(&mut canvas, centre, dice);
        }
        settlement::build_houses(&mut canvas, centre, &trail, recipe.houses, dice);
        let map = Map::from_fn(width, height, |cell| canvas.get(cell).unwrap_or_default())?;
        Ok(Self { map, trail, centre })
    }
}

/// A number from `least` to `most`, or `least` if that is the greater.
pub(crate) fn between(dice: &mut Seeded, least: i16, most: i16) -> i16 {
    least + dice.below((most - least + 1).max(0) as usize) as i16
}

/// Any cell of an area.
pub fn somewhere(dice: &mut Seeded, area: Area) -> Cell {
    Cell::new(between(dice, area.from.x, area.to.x), between(dice, area.from.y, area.to.y))
}
