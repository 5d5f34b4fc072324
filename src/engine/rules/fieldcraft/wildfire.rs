//! Fire: how it spreads with the wind, what it burns, and its smoke.

use std::sync::Arc;

use crate::engine::dice::{Audience, Pool};
use crate::engine::grid::{Area, BitGrid, Cell, Direction, Inches, Mobility, Terrain, Walker};
use crate::engine::model::{
    Attribute, Battle, Effect, Event, FigureId, Flames, Hazard, Land, Scenario,
};
use crate::engine::rules::Umpire;
use crate::engine::rules::ground::runs;

pub const DAMAGE: Pool = Pool::d6(2);
/// The turns for which a cell burns.
pub const BURNS_FOR: u16 = 2;
/// A creature tests for fire this near.
pub const FEARED_WITHIN: Inches = Inches(3);
/// The cells each way round a fire that it then keeps out of, so that it touches nobody beside it.
const SHUNNED: i16 = 2;
/// The cells of smoke downwind of a fire.
const SMOKE: usize = 2;

pub const fn can_burn(ground: Terrain) -> bool {
    matches!(ground, Terrain::Grass | Terrain::Woods)
}

/// The burning cells in an area.
pub fn burning_in(battle: &Battle, area: Area) -> impl Iterator<Item = Cell> {
    battle.flames.iter().flat_map(move |flames| flames.burning.within(area))
}

#[inline]
pub fn is_alight(battle: &Battle, base: Area) -> bool {
    battle.flames.is_some() && burning_in(battle, base).next().is_some()
}

/// The burning cells and the flares in an area.
fn fires_in(battle: &Battle, area: Area) -> impl Iterator<Item = Cell> {
    let things = battle.state.land.things.iter().map(|laid| laid.thing);
    let flares = things.filter(move |it| matches!(it.effect, Effect::Flame { .. }));
    flares.map(|it| it.at).filter(move |&at| area.contains(at)).chain(burning_in(battle, area))
}

/// The nearest fire that a creature on `base` would test for.
pub(super) fn fire_near(battle: &Battle, base: Area) -> Option<Cell> {
    let near = fires_in(battle, base.grown(FEARED_WITHIN.0 as i16));
    near.filter(|&at| base.is_within(FEARED_WITHIN, at.into()))
        .min_by_key(|&at| base.gap_squared(at.into()))
}

/// What a creature on `base` backs away from, having tested for the fire at `at`. One that stands on
/// that cell goes by the middle of the flames around it.
pub(super) fn fire_to_shun(battle: &Battle, base: Area, at: Cell) -> Cell {
    let around = fires_in(battle, base.grown(FEARED_WITHIN.0 as i16)).map(Area::from);
    around.reduce(Area::joined).filter(|_| base.contains(at)).map_or(at, Area::centre)
}

/// Whether burning ground is a wall to this figure. One that stands in it may run through.
#[inline]
pub fn is_turned_by_fire(battle: &Battle, who: FigureId) -> bool {
    battle.flames.is_some()
        && !battle.kind(who).has(Attribute::Fearless)
        && battle.kind(who).mobility() != Mobility::Flying
        && !is_alight(battle, battle[who].base())
}

/// Puts fire in a figure's way: burning ground, and a margin for a creature that keeps off.
pub(in crate::engine::rules) fn mind_fire(battle: &Battle, who: FigureId, walker: &mut Walker) {
    let (range, base) = (walker.range(), battle[who].base());
    if is_turned_by_fire(battle, who) {
        burning_in(battle, range).for_each(|at| walker.bar(at.into()));
    } else if !battle.kind(who).has(Attribute::Fearless) {
        burning_in(battle, range).for_each(|at| walker.avoid(at.into()));
    }
    // One that is inside the margin already comes no nearer than it is.
    let is_clear = |&margin: &i16| fires_in(battle, base.grown(margin)).next().is_none();
    if battle[who].field.keeps_off
        && let Some(margin) = (0..=SHUNNED).rev().find(is_clear)
    {
        let fires = fires_in(battle, range.grown(margin));
        fires.for_each(|at| walker.bar(Area::from(at).grown(margin)));
    }
}

/// Whether a creature on `base` is nearer to the fire than it would choose to come.
pub(super) fn is_too_near(base: Area, fire: Cell) -> bool {
    base.grown(SHUNNED).contains(fire)
}

/// The cells that will catch at the end of this turn, in order.
pub fn next_to_catch(battle: &Battle) -> Vec<Cell> {
    let Some(flames) = &battle.flames else { return Vec::new() };
    let (map, wind) = (battle.map(), battle.scenario.wind());
    // Between two diagonal steps lie the straight ones, or the fire would leave a chequerboard.
    let ways: &[i8] = match wind {
        None => &[0, 2, 4, 6],
        Some(wind) if wind.is_diagonal() => &[0, -1, 1, -2, 2],
        Some(_) => &[0, -2, 2],
    };
    let mut catching = Vec::new();
    for &at in battle.state.land.fires.keys() {
        catching.extend(ways.iter().map(|&way| at.step(wind.unwrap_or_default().turned(way))));
        if let Some(wind) = wind {
            let ahead = [at.step(wind), at.step(wind).step(wind)];
            if ahead.iter().all(|&cell| map.terrain(cell) == Terrain::Grass) {
                catching.push(ahead[1]);
            }
        }
    }
    catching.retain(|&at| can_burn(map.terrain(at)) && !flames.burning.contains(at));
    catching.sort_unstable();
    catching.dedup();
    catching
}

/// The cells that a fire at `at` fills with smoke, its own included.
pub fn smoke_from(at: Cell, wind: Option<Direction>) -> impl Iterator<Item = Cell> {
    std::iter::successors(Some(at), move |at| Some(at.step(wind?))).take(1 + SMOKE)
}

/// Whether smoke lies between two bases.
pub(in crate::engine::rules) fn is_smoked(flames: &Flames, one: Area, other: Area) -> bool {
    let (from, to) = (one.nearest(other.centre()), other.nearest(one.centre()));
    from.line_to(to).any(|at| at != to && flames.smoke.contains(at))
}

pub(in crate::engine) fn index_flames(scenario: &Scenario, land: &Land) -> Option<Arc<Flames>> {
    (!land.fires.is_empty()).then(|| {
        let empty = BitGrid::new(scenario.map.bounds());
        let mut flames = Flames { burning: empty.clone(), smoke: empty };
        for &at in land.fires.keys() {
            flames.burning.set(at, true);
            smoke_from(at, scenario.wind()).for_each(|at| flames.smoke.set(at, true));
        }
        Arc::new(flames)
    })
}

impl Umpire<'_> {
    /// Starts a fire, and works out again who sees whom. Only with fieldcraft is there any.
    pub(in crate::engine::rules) fn set_fire_to(&mut self, cells: Vec<Cell>) {
        if self.battle.scenario.has_fieldcraft() {
            self.ignite(cells);
            self.look_all_round();
        }
    }

    /// Sets alight those of the cells that can burn. It harms nobody until the turn's end. Sight is
    /// the caller's to update.
    pub(super) fn ignite(&mut self, mut cells: Vec<Cell>) {
        let (turn, battle) = (self.battle.turn(), &mut *self.battle);
        cells.retain(|&at| can_burn(battle.map().terrain(at)) && !is_alight(battle, at.into()));
        cells.sort_unstable();
        cells.dedup();
        battle.state.land.fires.extend(cells.iter().map(|&at| (at, turn)));
        battle.flames = index_flames(&battle.scenario, &battle.state.land);
        runs(&cells).for_each(|area| self.log.record(Audience::ALL, Event::Ignited { area }));
    }

    /// At the turn's end: fire spreads, the oldest burns out, and all who stand in it are burnt.
    pub(in crate::engine::rules) fn spread_fire(&mut self) {
        if !self.clear_spent_flares() && self.battle.flames.is_none() {
            return;
        }
        let (turn, catching) = (self.battle.turn(), next_to_catch(self.battle));
        let fires = &mut self.battle.state.land.fires;
        let spent = fires.extract_if(.., |_, lit| lit.0 + BURNS_FOR <= turn.0);
        let spent = spent.map(|(at, _)| at).collect();
        self.change_ground(spent, Terrain::Open);
        self.ignite(catching);
        self.look_all_round();
        for who in self.battle.figures_on(self.battle.map().bounds()) {
            if is_alight(self.battle, self.battle[who].base()) {
                self.burn(who);
            }
        }
    }

    pub(in crate::engine::rules) fn burn(&mut self, who: FigureId) {
        self.catch(who, Hazard::Fire, DAMAGE, None);
    }
}
