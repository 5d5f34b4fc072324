//! What there is to see in a window on the map, with no word of how it looks.

use std::sync::Arc;

use itertools::Itertools;

use crate::engine::grid::{Area, Cell, Direction, Inches, Map, Path, Terrain};
use crate::engine::model::{
    self, Arrival, Band, FigureId, Frame, Hp, Piece, Scenario, SideId, Stages, Status, Zone,
};
use crate::engine::rules::fieldcraft::wildfire;
use crate::engine::view::Scene;

/// A view draws nothing farther than this from the cells of an item, so that a part of the map can
/// be drawn alone.
const SPILL: i16 = 3;

/// From the bottom up. Within a layer, later items lie on earlier ones.
pub struct Layers {
    pub window: Area,
    /// Whose kinds and squads the figures are, and the side that is looking.
    pub scenario: Option<Arc<Scenario>>,
    pub side: Option<SideId>,
    pub ground: Ground,
    pub overlays: Vec<Marking>,
    pub arrows: Vec<Arrow>,
    pub things: Vec<(Thing, Area)>,
    /// Those whose bodies, carcasses and wrecks are among the things.
    pub fallen: Vec<Piece>,
    pub figures: Vec<Figure>,
    pub effects: Vec<Effect>,
    pub cursor: Option<Cursor>,
}

#[derive(Default, PartialEq)]
pub struct Ground {
    /// For each cell of the window, row by row.
    pub terrain: Vec<Terrain>,
    pub zones: Vec<Zone>,
    pub tracks: Vec<Track>,
    /// The cells that none of the viewer's figures sees.
    pub unseen: Vec<Cell>,
}

/// Where a creature or a vehicle passed, this turn or last.
#[derive(Clone, Copy, PartialEq)]
pub struct Track {
    pub at: Cell,
    pub is_wheeled: bool,
    pub is_fresh: bool,
}

/// Something laid over the ground to explain it.
#[derive(Clone, Copy, PartialEq)]
pub enum Marking {
    /// One cell of a region, and whether it is on the region's edge.
    Region(Region, Cell, bool),
    Ruler(Cell, Cell),
    LineOfFire(Cell, Cell),
    /// The way that an attack which is made by moving would go.
    Approach(Path),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Region {
    /// One that an objective names.
    Zone,
    Deployment,
    /// Where the selection can stand, by the range to its target from there.
    Reach(Band),
    Threatened,
    /// What an enemy's breath or sweep is likely to cover.
    Cone,
    MoraleRing,
    SeenFromCursor,
    HiddenFromCursor,
    Blast,
    /// Where a shell that misses may burst.
    Stray,
    Burnt,
    Smoke,
    /// It catches fire at the end of this turn.
    Catching,
    /// By a flare, where sight is short.
    Lit,
    /// The block of a trap.
    Jaws,
    Watched,
    /// Of the gear that is being aimed.
    InRange,
    Scent,
    Earshot,
    /// So near a flame that creatures test for it.
    Feared,
}

/// What an enemy is likely to do next.
#[derive(Clone, PartialEq)]
pub struct Arrow {
    /// Its base.
    pub from: Area,
    /// Where its middle is now, and after each step.
    pub way: Vec<Cell>,
    pub purpose: Purpose,
    /// The panel's word for it.
    pub deed: &'static str,
    pub percent: u8,
}

/// What comes of an arrow's move.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Moves,
    Dies,
    /// It runs at somebody, but does not get there.
    Charges,
    /// With the base of its victim.
    Attacks(Area),
}

/// A sign of something that does not stand there.
#[derive(Clone, PartialEq)]
pub enum Thing {
    FallenSoldier,
    Carcass,
    Bones,
    Wreck,
    /// With how many of the four cells beside it burn too.
    Fire(u8),
    Meat,
    Flare,
    Trap,
    Fuse,
    LastSeen(FigureId),
    Heard,
    /// Where these will come on.
    Coming(Arrival),
    /// At the window's edge: a threat that lies beyond it.
    ThreatBeyond(Piece, Direction),
    /// In the editor: where a squad or a herd would gather, if it cannot be set out.
    Unplaced {
        name: String,
        is_squad: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub struct Figure {
    pub piece: Piece,
    pub passengers: usize,
    pub is_panicking: bool,
    /// By a trap.
    pub is_held: bool,
    pub presence: Presence,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Presence {
    Standing,
    /// It has nothing left to do this turn.
    Spent,
    /// Where it would stand after the order in the making.
    Ghost,
}

/// A moment of the animation. A `progress` runs from 0 to 1.
#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Tracer {
        from: Cell,
        to: Cell,
        missile: Missile,
        progress: f32,
    },
    /// The figure on one base strikes at another that it touches. `progress` is how far out it is.
    Lunge {
        from: Area,
        to: Area,
        progress: f32,
    },
    /// The figure that stood on this base has just been killed.
    Fall {
        area: Area,
        progress: f32,
    },
    Burst {
        area: Area,
        progress: f32,
    },
    /// A noise, as a ring that spreads to the rim of the area.
    Ripple {
        area: Area,
        progress: f32,
    },
    Flash(Area),
    /// The hit points that a figure has lost, at a cell beside it.
    Damage(Cell, Hp),
    Miss(Cell),
}

/// What flies along a tracer.
#[derive(Clone, Copy, PartialEq)]
pub enum Missile {
    Bullet,
    Rocket,
    /// A mortar's shell, or anything that is thrown.
    Lobbed,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Cursor {
    Pointer(Cell),
    /// The editor's, with the cells that it would change.
    Brush {
        at: Cell,
        area: Area,
        is_on_a_group: bool,
    },
}

impl Figure {
    pub fn of(piece: Piece, scenario: &Scenario, scene: &Scene) -> Self {
        let has_seats = scenario.kind(piece.kind).seats > 0;
        Self {
            piece,
            passengers: if has_seats { scene.passengers(piece.id).count() } else { 0 },
            is_panicking: piece.squad.is_some_and(|squad| scene.panicking.contains(&squad)),
            is_held: scene.is_held(&piece),
            presence: Presence::Standing,
        }
    }
}

impl Marking {
    /// One cell of a region, whose edge is where `is_within` stops.
    pub fn region(region: Region, at: Cell, is_within: impl Fn(Cell) -> bool) -> Self {
        Self::Region(region, at, !beside(at).into_iter().all(is_within))
    }

    fn area(&self) -> Area {
        match *self {
            Self::Region(_, at, _) => at.into(),
            Self::Ruler(from, to) | Self::LineOfFire(from, to) => Area::between(from, to),
            Self::Approach(path) => {
                path.cells().map(Area::from).fold(path.start().into(), Area::joined)
            }
        }
    }
}

impl Arrow {
    pub const fn victim(&self) -> Option<Area> {
        if let Purpose::Attacks(base) = self.purpose { Some(base) } else { None }
    }

    /// Whether both go side by side with a like purpose, so that they can share a line.
    pub fn goes_with(&self, other: &Self) -> bool {
        const APART: Inches = Inches(5);
        let end = |it: &Self| it.way.last().map_or(it.from, |&at| at.into());
        let is_alike = match (self.purpose, other.purpose) {
            (Purpose::Attacks(_), Purpose::Attacks(_)) => self.from.width() == other.from.width(),
            (one, other) => one == other && one != Purpose::Dies,
        };
        is_alike && self.from.is_within(APART, other.from) && end(self).is_within(APART, end(other))
    }

    pub fn area(&self) -> Area {
        self.way.iter().map(|&at| at.into()).chain(self.victim()).fold(self.from, Area::joined)
    }
}

impl Effect {
    pub fn area(&self) -> Area {
        match *self {
            Self::Tracer { from, to, .. } => Area::between(from, to),
            Self::Lunge { from, .. } => from,
            Self::Burst { area, .. }
            | Self::Fall { area, .. }
            | Self::Ripple { area, .. }
            | Self::Flash(area) => area,
            Self::Damage(at, _) | Self::Miss(at) => at.into(),
        }
    }
}

impl Layers {
    pub fn has_snow(&self) -> bool {
        self.scenario.as_ref().is_some_and(|scenario| scenario.snow)
    }

    /// The bare ground.
    pub fn of(map: &Map, window: Area) -> Self {
        let terrain = map.terrain_in(window);
        Self {
            window,
            scenario: None,
            side: None,
            ground: Ground { terrain, ..Ground::default() },
            overlays: Vec::new(),
            arrows: Vec::new(),
            things: Vec::new(),
            fallen: Vec::new(),
            figures: Vec::new(),
            effects: Vec::new(),
            cursor: None,
        }
    }

    /// Adds the zones of the objectives that are in force.
    pub fn add_objectives(&mut self, scenario: &Scenario, stages: &Stages) {
        for zone in stages.zones(scenario) {
            self.ground.zones.push(zone.clone());
        }
    }

    /// Adds the figures and the dead, where enemies were last seen, and what is heard.
    pub fn add_scene(&mut self, scenario: &Arc<Scenario>, side: Option<SideId>, scene: &Scene) {
        (self.scenario, self.side) = (Some(scenario.clone()), side);
        self.add_land(scenario, scene);
        for &piece in scene.pieces.iter().filter(|piece| piece.base().overlaps(self.window)) {
            let (kind, base) = (scenario.kind(piece.kind), piece.base());
            match piece.status {
                Status::Active => self.figures.push(Figure::of(piece, scenario, scene)),
                Status::Dead => {
                    let (thing, area) = match kind.frame {
                        Frame::Flesh if !kind.is_creature() => {
                            (Thing::FallenSoldier, piece.at.into())
                        }
                        Frame::Flesh if piece.carcass => (Thing::Carcass, base),
                        Frame::Flesh => (Thing::Bones, base.centre().into()),
                        _ => (Thing::Wreck, base),
                    };
                    self.fallen.extend((thing != Thing::Bones).then_some(piece));
                    self.things.push((thing, area));
                }
                Status::Waiting | Status::Aboard(_) | Status::Gone => {}
            }
        }
        scene.things.iter().for_each(|&thing| self.add_thing(scenario, thing));
        let traces = scene.traces.iter();
        let traces = traces.map(|it| (Thing::LastSeen(it.origin), it.seen.at));
        let signs = traces.chain(scene.heard.iter().map(|&at| (Thing::Heard, at)));
        let arrivals = side.into_iter().flat_map(|side| scenario.arrivals(side, scene.turn)).rev();
        let signs = signs.chain(arrivals.map(|it| (Thing::Coming(it), it.base.centre())));
        let signs = signs.filter(|&(_, at)| self.window.contains(at));
        self.things.extend(signs.map(|(thing, at)| (thing, at.into())));
    }

    /// Adds the ground that has changed, and fire with its smoke.
    fn add_land(&mut self, scenario: &Scenario, scene: &Scene) {
        let (window, near) = (self.window, self.window.grown(SPILL));
        let changed = scene.ground.range(window.from..=window.to);
        for (&at, &terrain) in changed.filter(|(at, _)| window.contains(**at)) {
            self.ground.terrain[place_in(window, at)] = terrain;
            let burnt = Marking::Region(Region::Burnt, at, false);
            let is_burnt = terrain == Terrain::Open && wildfire::can_burn(scenario.map.terrain(at));
            self.overlays.extend(is_burnt.then_some(burnt));
        }
        let fires = scene.fires.range(near.from..=near.to).copied().filter(|&at| near.contains(at));
        let smoke = fires.clone().flat_map(|at| wildfire::smoke_from(at, scenario.wind()));
        let smoke = smoke.filter(|at| window.contains(*at) && !scene.fires.contains(at)).unique();
        self.overlays.extend(smoke.map(|at| Marking::Region(Region::Smoke, at, false)));
        self.things.extend(fires.filter(|&at| window.contains(at)).map(|at| {
            let burning = beside(at).into_iter().filter(|it| scene.fires.contains(it));
            (Thing::Fire(burning.count() as u8), at.into())
        }));
    }

    /// Adds meat, a flare, a trap or a fuse, with the ground that it lights or threatens.
    pub fn add_thing(
        &mut self,
        scenario: &Scenario,
        model::Thing { at, effect, .. }: model::Thing,
    ) {
        let (thing, region, range) = match effect {
            model::Effect::Meat { .. } => (Thing::Meat, None, Inches(0)),
            model::Effect::Flame { light, .. } => {
                (Thing::Flare, scenario.sight.and(Some(Region::Lit)), light)
            }
            model::Effect::Snare { .. } => (Thing::Trap, Some(Region::Jaws), Inches::CONTACT),
            model::Effect::Blast { .. } => (Thing::Fuse, Some(Region::Blast), Inches::CONTACT),
        };
        let is_within = |cell: Cell| Area::from(at).is_within(range, cell.into());
        let around = Area::from(at).grown(range.0 as i16).clipped(self.window);
        let cells = around.cells().filter(|&cell| is_within(cell));
        self.overlays
            .extend(cells.filter_map(|cell| Some(Marking::region(region?, cell, is_within))));
        self.things.extend(self.window.contains(at).then_some((thing, at.into())));
    }

    /// The figure that stands on the cell.
    pub fn occupant(&self, at: Cell) -> Option<&Piece> {
        let standing = self.figures.iter().filter(|figure| figure.presence != Presence::Ghost);
        standing.map(|figure| &figure.piece).find(|piece| piece.base().contains(at))
    }

    /// The cells that the cursor may change the look of.
    pub(super) fn round_the_cursor(&self) -> Option<Area> {
        Some(match self.cursor? {
            Cursor::Pointer(at) => {
                let Area { from, to } = self.occupant(at).map_or(at.into(), Piece::base);
                Area { from: from.offset(-1, 0), to: to.offset(1, 0) }
            }
            Cursor::Brush { at, area, .. } => area.joined(at.into()),
        })
    }

    /// The hits and misses that are written by figures.
    fn floats(&self) -> impl Iterator<Item = &Effect> {
        self.effects.iter().filter(|it| matches!(it, Effect::Damage(..) | Effect::Miss(_)))
    }

    /// The part of the window that may look different from `old`, the cursor aside, if any does.
    pub(super) fn changed_since(&self, old: &Self) -> Option<Area> {
        // Arrows, flags and names make room for each other, and for all that is on the ground.
        let is_standing = |figure: &&Figure| figure.presence != Presence::Ghost;
        let moves_labels = self.arrows != old.arrows
            || self.things != old.things
            || !self.floats().eq(old.floats())
            || !self.figures.iter().filter(is_standing).eq(old.figures.iter().filter(is_standing))
            || !self.arrows.is_empty() && self.figures != old.figures;
        if (self.window, self.side) != (old.window, old.side)
            || self.ground != old.ground
            || moves_labels
        {
            return Some(self.window);
        }
        let changed = (differences(&self.overlays, &old.overlays).map(Marking::area))
            .chain(differences(&self.figures, &old.figures).map(|figure| figure.piece.base()))
            .chain(differences(&self.effects, &old.effects).map(Effect::area));
        let changed = changed.reduce(Area::joined)?.grown(SPILL);
        changed.overlaps(self.window).then(|| changed.clipped(self.window))
    }
}

fn beside(at: Cell) -> [Cell; 4] {
    [(0, -1), (1, 0), (0, 1), (-1, 0)].map(|(dx, dy)| at.offset(dx, dy))
}

/// A cell's place among those of an area, row by row.
pub(super) fn place_in(area: Area, cell: Cell) -> usize {
    (cell.y - area.from.y) as usize * area.width() as usize + (cell.x - area.from.x) as usize
}

/// The items of both lists, less those with which both begin and both end.
fn differences<'a, T: PartialEq>(one: &'a [T], other: &'a [T]) -> impl Iterator<Item = &'a T> {
    let start = one.iter().zip(other).take_while(|(one, other)| one == other).count();
    let (one, other) = (&one[start..], &other[start..]);
    let end =
        one.iter().rev().zip(other.iter().rev()).take_while(|(one, other)| one == other).count();
    one[..one.len() - end].iter().chain(&other[..other.len() - end])
}
