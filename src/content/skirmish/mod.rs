//! Draws up battles of Army against Monsters, sized by points. The lab makes them fair.

mod army;
mod battlefield;
mod complication;
mod foes;
mod mission;
mod options;
mod title;

pub use army::{BadForce, Purchase, cost, for_sale, organise};
pub use complication::Complication;
pub use options::{Difficulty, Foes, Mission, Options, Scale};

use std::ops::RangeInclusive;

use self::battlefield::Battlefield;
use self::foes::{Horde, RESERVE};
use super::ScenarioFile;
use super::land::{Land, Landscape};
use crate::engine::dice::Seeded;
use crate::engine::grid::Direction;

const ARMY: &str = "Army";
const MONSTERS: &str = "Monsters";
const CAMP: &str = "the camp";

/// A skirmish with everything settled but the strength of its monsters.
#[derive(Clone, Debug)]
pub struct SkirmishBuilder {
    field: Battlefield,
    mission: Mission,
    complication: Complication,
    army_points: u32,
    foes: Foes,
    horde: Horde,
    dice: Seeded,
}

impl SkirmishBuilder {
    /// The seed settles the map, the forces, and whatever the options leave open.
    pub fn new(options: &Options, seed: u64) -> Result<Self, BadForce> {
        let dice = &mut Seeded::stream(seed, "skirmish");
        let landscape = chosen(options.landscape, &Landscape::ALL, dice);
        let foes = chosen(options.foes, &Foes::ALL, dice);
        let mission = chosen(options.mission, &Mission::ALL, dice);
        let force = match &options.force {
            Some(force) => army::checked(force, options.scale.budget())?,
            None => army::recruit(options.scale.budget(), mission, dice),
        };
        let (army_points, mut squads) = (cost(&force), organise(&force));
        army::equip(&mut squads, foes, dice);
        let complication = Complication::deal(mission, squads.len(), dice);
        let (recipe, (width, height)) =
            (complication.adapt(landscape.recipe()), options.scale.cells());
        let land = Land::make(recipe, width, height, seed).expect("a scale is a map size");
        let mut field = Battlefield::new(land, squads, chosen(None, &Direction::ALL, dice));
        field.file.name = title::invent(landscape, mission, dice);
        field.file.fog = options.without_fog.then_some(false);
        mission.set_out(&mut field, dice.below(2) == 0);
        complication.set_out(&mut field, foes, army_points, dice);
        let horde = Horde::gather(foes, mission, &field, army_points, dice);
        Ok(Self { field, mission, complication, army_points, foes, horde, dice: dice.clone() })
    }

    pub const fn complication(&self) -> Complication {
        self.complication
    }

    /// What the army is worth, which is the first guess at a fair strength for its foes.
    pub const fn army_points(&self) -> u32 {
        self.army_points
    }

    /// The points that its monsters can be worth.
    pub const fn strengths(&self) -> RangeInclusive<u32> {
        self.army_points / 5..=self.army_points * RESERVE
    }

    /// Draws the monsters and their lairs afresh.
    pub(crate) fn regroup(&mut self) {
        let Self { foes, mission, field, army_points, dice, .. } = self;
        self.horde = Horde::gather(*foes, *mission, field, *army_points, dice);
    }

    /// The scenario with monsters worth about `points`. More points never make them weaker.
    pub fn draft(&self, points: u32) -> ScenarioFile {
        let mut file = self.field.file.clone();
        file.sides[1].creatures = self.horde.worth(points);
        self.mission.brief(&mut file);
        file
    }
}

/// The die is thrown even when there is a choice, so that one option does not change the rest.
fn chosen<T: Copy>(choice: Option<T>, all: &[T], dice: &mut Seeded) -> T {
    let thrown = all[dice.below(all.len())];
    choice.unwrap_or(thrown)
}
