//! A skirmish before its monsters are chosen: the land, the army, and what is set out for them.

use super::{ARMY, CAMP, MONSTERS};
use crate::content::ScenarioFile;
use crate::content::land::Land;
use crate::content::spec::{EventSpec, SideSpec, SquadSpec, ThenSpec, WhenSpec, ZoneSpec};
use crate::engine::grid::{Area, BaseSize, Cell, Direction, Footing, Mobility};

#[derive(Clone, Debug)]
pub(super) struct Battlefield {
    pub land: Land,
    /// Where the army starts.
    pub camp: Area,
    pub file: ScenarioFile,
    /// The ground that something stands on already.
    pub taken: Vec<Area>,
}

impl Battlefield {
    pub fn new(land: Land, mut squads: Vec<SquadSpec>, wind: Direction) -> Self {
        let on_trail = land.trail.iter().find(|cell| cell.x >= 4).unwrap_or(&land.centre);
        let half = land.map.bounds().height() / 3;
        let camp = Area::between(Cell::new(0, on_trail.y - half), Cell::new(8, on_trail.y + half))
            .clipped(land.map.bounds());
        // The squads are spaced down the middle of the camp, outwards from its centre.
        for (number, squad) in (0_i16..).zip(&mut squads) {
            let (rank, file) = (number / 3, [0, -1, 1][number as usize % 3]);
            let wanted = camp.centre().offset(2 - 3 * rank, file * camp.height() / 4);
            squad.at = Some(firm_ground(&land, wanted, |at| !camp.grown(-1).contains(at)));
        }
        let army = SideSpec { deploy: Some(CAMP.into()), squads, ..SideSpec::new(ARMY) };
        let file = ScenarioFile {
            fieldcraft: true,
            wind: Some(wind),
            zones: vec![ZoneSpec::new(CAMP, camp)],
            map: land.map.rows(),
            sides: vec![army, SideSpec::new(MONSTERS)],
            ..ScenarioFile::default()
        };
        Self { land, camp, file, taken: Vec::new() }
    }

    pub fn army(&mut self) -> &mut SideSpec {
        &mut self.file.sides[0]
    }

    pub fn monsters(&mut self) -> &mut SideSpec {
        &mut self.file.sides[1]
    }

    /// Takes room for any base, as near as can be to so many hundredths across and down the map.
    pub fn claim(&mut self, across: i16, down: i16) -> Cell {
        let corner = self.land.map.bounds().to.offset(-2, -2);
        let wanted = Cell::new(corner.x * across / 100, corner.y * down / 100);
        let room = |at| Area::base(at, BaseSize::Three).grown(1);
        let is_taken = |at| self.taken.iter().any(|taken| taken.overlaps(room(at)));
        // Whatever stands on the trail might block the only way through.
        let blocks = |at| self.land.trail.iter().any(|&cell| room(at).contains(cell));
        let at = firm_ground(&self.land, wanted, |at| (is_taken(at), blocks(at)));
        self.taken.push(room(at));
        at
    }

    pub fn zone(&mut self, name: &str, area: Area) {
        self.file.zones.push(ZoneSpec::new(name, area.clipped(self.land.map.bounds())));
    }

    pub fn event(&mut self, when: WhenSpec, then: Vec<ThenSpec>) {
        self.file.events.push(EventSpec::new(when, then));
    }

    /// Adds a paragraph to the briefing.
    pub fn tell(&mut self, words: &str) {
        self.file.briefing += &format!("\n{words}");
    }
}

/// Of the cells from which any base can get to the trail, the one with the least `drawbacks` that
/// is nearest to `wanted`.
pub(super) fn firm_ground<D: Ord>(
    land: &Land,
    wanted: Cell,
    drawbacks: impl Fn(Cell) -> D,
) -> Cell {
    let ground = land.map.ground(Footing { mobility: Mobility::Army, size: BaseSize::Three });
    let hub = land.centre.offset(-1, -1);
    let cells = land.map.bounds().cells().filter(|&at| ground.connects(at, hub));
    let nearness = |&at: &Cell| (drawbacks(at), Area::from(at).gap_squared(wanted.into()));
    cells.min_by_key(nearness).unwrap_or(land.centre)
}

/// The `who` of an objective or an event.
pub(super) fn who(name: &str) -> Vec<String> {
    vec![name.to_owned()]
}
