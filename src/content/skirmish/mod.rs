//! Draws up battles of Army against Monsters, sized by points. The lab makes them fair.

mod army;
mod foes;
mod mission;
mod options;
mod title;

pub use army::{BadForce, Purchase, cost, for_sale, organise};
pub use options::{Difficulty, Foes, Mission, Options, Scale};

use std::ops::RangeInclusive;

use self::foes::{Horde, RESERVE};
use super::ScenarioFile;
use super::land::{Land, Landscape};
use super::spec::{SideSpec, SquadSpec, ZoneSpec};
use crate::engine::dice::Seeded;
use crate::engine::grid::{Area, BaseSize, Cell, Footing, Mobility};

const ARMY: &str = "Army";
const MONSTERS: &str = "Monsters";
const CAMP: &str = "the camp";

/// A skirmish with everything settled but the strength of its monsters.
#[derive(Clone, Debug)]
pub struct SkirmishBuilder {
    name: String,
    land: Land,
    mission: Mission,
    /// Where the army starts.
    camp: Area,
    squads: Vec<SquadSpec>,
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
        let (width, height) = options.scale.cells();
        let land =
            Land::make(landscape.recipe(), width, height, seed).expect("a scale is a map size");
        let camp = mission.camp(&land);
        let mut squads = organise(&force);
        place_squads(&mut squads, &land, camp);
        Ok(Self {
            name: title::invent(landscape, mission, dice),
            horde: Horde::gather(foes, mission, &land, camp, cost(&force), dice),
            army_points: cost(&force),
            land,
            mission,
            camp,
            squads,
            foes,
            dice: dice.clone(),
        })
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
        let Self { foes, mission, land, camp, army_points, dice, .. } = self;
        self.horde = Horde::gather(*foes, *mission, land, *camp, *army_points, dice);
    }

    /// The scenario with monsters worth about `points`. More points never make them weaker.
    pub fn draft(&self, points: u32) -> ScenarioFile {
        let army = SideSpec {
            deploy: Some(CAMP.into()),
            squads: self.squads.clone(),
            ..SideSpec::new(ARMY)
        };
        let monsters = SideSpec { creatures: self.horde.worth(points), ..SideSpec::new(MONSTERS) };
        let mut spec = ScenarioFile {
            name: self.name.clone(),
            zones: vec![ZoneSpec::new(CAMP, self.camp)],
            map: self.land.map.rows(),
            sides: vec![army, monsters],
            ..ScenarioFile::default()
        };
        self.mission.brief(&mut spec, &self.land);
        spec
    }
}

/// The die is thrown even when there is a choice, so that one option does not change the rest.
fn chosen<T: Copy>(choice: Option<T>, all: &[T], dice: &mut Seeded) -> T {
    let thrown = all[dice.below(all.len())];
    choice.unwrap_or(thrown)
}

/// Spaces the squads down the middle of the camp, outwards from its centre.
fn place_squads(squads: &mut [SquadSpec], land: &Land, camp: Area) {
    let centre = camp.centre();
    for (number, squad) in (0_i16..).zip(squads) {
        let (rank, file) = (number / 3, [0, -1, 1][number as usize % 3]);
        let wanted = centre.offset(2 - 3 * rank, file * camp.height() / 4);
        squad.at = Some(firm_ground(land, wanted, |at| !camp.grown(-1).contains(at)));
    }
}

/// Of the cells from which any base can get to the trail, the one with the least `drawbacks` that
/// is nearest to `wanted`.
fn firm_ground<D: Ord>(land: &Land, wanted: Cell, drawbacks: impl Fn(Cell) -> D) -> Cell {
    let ground = land.map.ground(Footing { mobility: Mobility::Army, size: BaseSize::Three });
    let hub = land.centre.offset(-1, -1);
    let cells = land.map.bounds().cells().filter(|&at| ground.connects(at, hub));
    let nearness = |&at: &Cell| (drawbacks(at), Area::from(at).gap_squared(wanted.into()));
    cells.min_by_key(nearness).unwrap_or(land.centre)
}
