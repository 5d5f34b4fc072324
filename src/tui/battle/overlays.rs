//! What is laid over the map to explain it: reach, threats, sight, morale and the ruler.

use enumset::{EnumSet, EnumSetType};
use rustc_hash::FxHashMap;

use super::desk::Desk;
use super::map::{Picture, Wash};
use super::memo::Memo;
use super::plan::Tool;
use crate::engine::grid::{Area, BitGrid, Cell, Inches};
use crate::engine::model::{Attribute, Band, FigureId, Phase, Refusal};
use crate::engine::rules::morale;
use crate::engine::view::{Stand, View};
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
    threats: Memo<(u64, Area, Option<FigureId>), BitGrid>,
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
    /// All that lies under the figures. `revision` is the game's.
    pub fn under(
        &mut self,
        picture: &mut Picture,
        view: View,
        desk: &Desk,
        revision: u64,
        theme: &Theme,
    ) {
        let shown = picture.area();
        let is_moving = desk.tool != Tool::Shell && desk.plan.target().is_none();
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
            let cells = self.threats.get((revision, shown, only), || threats(view, shown, only));
            let wash = Overlay::Threats.wash(theme);
            let is_within = |cell| cells.contains(cell) || !shown.contains(cell);
            cells.within(shown).for_each(|cell| picture.wash_region(cell, wash, is_within));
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

/// The cells on the screen that one enemy, or any, could strike after a full move.
fn threats(view: View, shown: Area, only: Option<FigureId>) -> BitGrid {
    let mut cells = BitGrid::new(view.map().bounds());
    for (id, _) in view.enemies().filter(|&(id, _)| only.is_none_or(|only| only == id)) {
        view.add_menace(id, shown, &mut cells);
    }
    cells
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
