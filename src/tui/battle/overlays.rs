//! What is laid over the map to explain it: reach, threats, sight, morale and the ruler.

use std::cmp::Reverse;

use enumset::{EnumSet, EnumSetType};
use rustc_hash::FxHashMap;

use super::desk::Desk;
use super::map::{Picture, Wash};
use super::memo::Memo;
use super::plan::Tool;
use crate::engine::grid::{Area, BitGrid, Cell, Inches};
use crate::engine::model::{Attribute, Band, FigureId, Phase, Refusal};
use crate::engine::rules::morale;
use crate::engine::view::{Stand, ThreatenedGround, View};
use crate::session::{Group, Planner};
use crate::tui::Theme;

#[derive(Debug, EnumSetType)]
pub(super) enum Overlay {
    Threats,
    Sight,
    Morale,
}

impl Overlay {
    pub fn wash(self, theme: &Theme) -> Wash {
        let (colour, percent, sign) = match self {
            Self::Threats => (theme.tints.threat, 22, '×'),
            Self::Sight => (theme.tints.fog, 55, '/'),
            Self::Morale => (theme.tints.morale, 40, '°'),
        };
        Wash { colour, percent, sign: Some(sign) }
    }
}

#[derive(Default)]
pub(super) struct Overlays {
    pub shown: EnumSet<Overlay>,
    /// Where the ruler is held down.
    pub ruler: Option<Cell>,
    reach: Memo<(u64, Vec<FigureId>), FxHashMap<Cell, Band>>,
    threats: Memo<(u64, Area, Option<FigureId>, Option<Group>), Threats>,
    is_unfinished: bool,
}

/// The range bands as the legend lists them, each with its name and its wash.
pub(super) fn bands(theme: &Theme) -> [(Band, &'static str, Wash); 4] {
    let numbered = |band: Band, name, colour, percent| {
        (band, name, Wash { colour, percent, sign: char::from_digit(band.number().into(), 10) })
    };
    [
        numbered(Band::PointBlank, "point blank", theme.tints.blast, 55),
        numbered(Band::Short, "short", theme.tints.zone, 28),
        numbered(Band::Medium, "medium", theme.tints.medium, 22),
        (Band::Long, "farther", Wash { colour: theme.tints.reach, percent: 24, sign: Some('+') }),
    ]
}

impl Overlays {
    /// Whether the last frame left threats for the next one to add.
    pub const fn is_unfinished(&self) -> bool {
        self.is_unfinished
    }

    /// A frame is drawn without them.
    pub const fn put_aside(&mut self) {
        self.is_unfinished = false;
    }

    /// All that lies under the figures. `revision` is the game's.
    pub fn under(
        &mut self,
        picture: &mut Picture,
        planner: Planner,
        desk: &Desk,
        revision: u64,
        theme: &Theme,
    ) {
        let (view, shown) = (planner.view, picture.area());
        let aims_at_a_cell = matches!(desk.tool, Tool::Special(_)) && !desk.tool.picks_figures();
        let is_moving = !aims_at_a_cell && desk.plan.target().is_none();
        if let (Phase::Deployment(side), true) = (view.phase(), view.side() == view.phase().side())
        {
            let zone = view.scenario().side(side).deployment;
            zone.into_iter().for_each(|zone| picture.zone(zone, "", theme.tints.reach, theme));
        } else if is_moving && desk.selection.is_some() {
            let bands = bands(theme);
            let key = (revision, desk.members.clone());
            let reach = &*self.reach.get(key, || reach(view, desk));
            // Each band's edge is where the next is farther.
            for (band, _, wash) in bands {
                let is_within = |cell| reach.get(&cell).is_some_and(|&it| it <= band);
                for (&cell, _) in reach.iter().filter(|&(_, &it)| it == band) {
                    picture.wash_region(cell, wash, is_within);
                }
            }
        }
        let pointed_at = view.occupant(desk.cursor).filter(|&id| view[id].side != view.side());
        let everyone = self.shown.contains(Overlay::Threats);
        if everyone || pointed_at.is_some() && desk.tool == Tool::Usual {
            let only = pointed_at.filter(|_| !everyone);
            let key = (revision, shown, only, desk.selection);
            let threats = self.threats.get(key, || Threats::new(view, desk, shown, only));
            threats.add_more(planner);
            self.is_unfinished = !threats.waiting.is_empty();
            let (ground, wash) = (&threats.ground, Overlay::Threats.wash(theme));
            let is_within = |cell| ground.contains(cell) || !shown.contains(cell);
            for cell in shown.cells().filter(|&cell| ground.contains(cell)) {
                picture.wash_region(cell, wash, is_within);
            }
        }
        if self.shown.contains(Overlay::Morale) {
            morale_ring(picture, view, desk, theme);
        }
        if self.shown.contains(Overlay::Sight) {
            let eye = view.occupant(desk.cursor).map_or(desk.cursor.into(), |id| view[id].base());
            for cell in shown.cells() {
                let lit = Wash { colour: theme.tints.sight, percent: 14, sign: None };
                let is_seen = view.in_sight(cell.into(), eye);
                picture.wash(cell, if is_seen { lit } else { Overlay::Sight.wash(theme) });
            }
        }
        if let Some(from) = self.ruler {
            from.line_to(desk.cursor).for_each(|cell| picture.write(cell, "··", theme.info));
            picture.write(from, "++", theme.info);
        }
    }
}

/// Where the selection can stand, and the band in which its nearest target would be from there.
fn reach(view: View, desk: &Desk) -> FxHashMap<Cell, Band> {
    let movers = || desk.members.iter().copied().filter(|&id| view.may_move(id).is_ok());
    let mut cells = BitGrid::new(view.map().bounds());
    for who in movers() {
        for at in view.reach(who).cells() {
            view[who].base_at(at).cells().for_each(|cell| cells.set(cell, true));
        }
    }
    let gunner = movers().min_by_key(|&id| {
        let kind = view.kind(id);
        (kind.has(Attribute::MovesOrFires), kind.attacks.iter().all(|attack| attack.one_shot))
    });
    let foremost: Vec<_> = desk.foremost(view).collect();
    let band = |cell: Cell| {
        let (who, base) = (gunner?, cell.into());
        let stand = Stand { base, ..view.stand_at(who, cell) };
        let band = |&target| match view.aim_from(who, stand, target, None) {
            Ok(aim) | Err(Refusal::TooHard(aim)) => Some(match aim.band {
                Band::Fixed(_) => Band::PointBlank,
                band => band,
            }),
            Err(_) => None,
        };
        foremost.iter().filter_map(band).min()
    };
    cells.within(view.map().bounds()).map(|cell| (cell, band(cell).unwrap_or(Band::Long))).collect()
}

/// The ground on the screen at which the selection, or else anyone of the side, could be attacked.
struct Threats {
    ground: ThreatenedGround,
    /// The enemies that have yet to be added, with the nearest last.
    waiting: Vec<FigureId>,
}

impl Threats {
    /// So many attacks are tried for each frame, which keeps an army of guns from holding up a key.
    const TRIES_A_FRAME: usize = 150_000;

    fn new(view: View, desk: &Desk, shown: Area, only: Option<FigureId>) -> Self {
        let is_meant = |id: &FigureId| desk.selection.is_none() || desk.members.contains(id);
        let victims = view.own().map(|(id, _)| id).filter(is_meant);
        let enemies = view.enemies().map(|(id, _)| id);
        let mut waiting: Vec<_> =
            enemies.filter(|&id| only.is_none_or(|only| only == id)).collect();
        waiting.sort_by_key(|&id| Reverse(view[id].base().gap_squared(shown.centre().into())));
        Self { ground: ThreatenedGround::new(view, victims, shown), waiting }
    }

    fn add_more(&mut self, planner: Planner) {
        let mut tries = 0;
        while let Some(enemy) = self.waiting.pop_if(|_| tries < Self::TRIES_A_FRAME) {
            tries += self.ground.add(&planner.threat(enemy));
        }
    }
}

/// Round the selection where it stands or would stand, or else round all of the side's squads.
fn morale_ring(picture: &mut Picture, view: View, desk: &Desk, theme: &Theme) {
    let ghost = |id| desk.plan.ghost().iter().find(|it| it.0 == id).map(|it| it.1);
    let near = picture.area().grown(morale::RANGE.0 as i16);
    let is_meant = |id: &FigureId| desk.selection.is_none() || desk.members.contains(id);
    let units = view.own().filter(|(id, it)| it.squad.is_some() && it.is_active() && is_meant(id));
    let bases = units.map(|(id, it)| it.base_at(ghost(id).unwrap_or(it.at)));
    let bases: Vec<_> = bases.filter(|base| base.overlaps(near)).collect();
    let is_within = |range, cell: Cell| bases.iter().any(|base| base.is_within(range, cell.into()));
    for cell in picture.area().cells().filter(|&cell| is_within(morale::RANGE, cell)) {
        let is_rim = !is_within(Inches(morale::RANGE.0 - 1), cell);
        let rim = Overlay::Morale.wash(theme);
        picture.wash(cell, if is_rim { rim } else { Wash { percent: 10, sign: None, ..rim } });
    }
}
