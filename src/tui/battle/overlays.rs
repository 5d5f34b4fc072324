//! What is laid over the map to explain it: reach, threats, sight, morale, and the order in the making.

use enumset::{EnumSet, EnumSetType};
use rustc_hash::FxHashMap;

use super::desk::{Desk, is_quarry};
use super::map::{Dot, Livery, Picture, Wash};
use super::memo::Memo;
use super::plan::{Plan, Tool};
use crate::grid::{Area, BaseSize, BitGrid, Cell, Inches, Path};
use crate::model::{Attribute, Band, FigureId, Phase, Piece, Refusal};
use crate::rules::{morale, mortar};
use crate::tui::{Rgb, Theme};
use crate::view::{Scene, Stand, View};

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
    let wash = |colour, percent, sign| Wash { colour, percent, sign: Some(sign) };
    [
        (Band::PointBlank, "point blank", wash(theme.tints.blast, 55, '4')),
        (Band::Short, "short", wash(theme.tints.zone, 28, '6')),
        (Band::Medium, "medium", wash(theme.tints.medium, 22, '8')),
        (Band::Long, "farther", wash(theme.tints.reach, 24, '+')),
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
                let is_seen = view.in_sight(eye, cell.into());
                picture.wash(cell, if is_seen { lit } else { Overlay::Sight.wash(theme) });
            }
        }
        if let Some(from) = self.ruler {
            from.line_to(desk.cursor).for_each(|cell| picture.write(cell, "··", theme.info));
            picture.write(from, "++", theme.info);
        }
        lines_of_fire(picture, view, desk, theme);
    }

    /// Some of the creatures that could strike at any of these bases next turn.
    pub fn endangers(view: View, bases: &[Area]) -> Vec<FigureId> {
        let Some(spread) = bases.iter().copied().reduce(Area::joined) else { return Vec::new() };
        let near = view.near(spread, Inches(2 * Path::LONGEST.0));
        let creatures = near.filter(|&(id, it)| {
            it.side != view.side() && it.squad.is_none() && is_quarry(view, id)
        });
        let reaches = |&id: &FigureId| {
            let range = striking_range(view, id);
            let farthest = Inches(view.allowance(id).0 + range.0 + 1);
            view[id].base().is_within(farthest, spread)
                && view
                    .reach(id)
                    .cells()
                    .any(|at| bases.iter().any(|&base| view[id].base_at(at).is_within(range, base)))
        };
        creatures.map(|(id, _)| id).filter(reaches).take(4).collect()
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

/// How far beyond its base a creature strikes. A squad's guns would cover the table, so count for contact.
fn striking_range(view: View, id: FigureId) -> Inches {
    let attacks = view.kind(id).attacks.iter().filter(|_| view[id].squad.is_none());
    let longest = attacks.map(|attack| attack.delivery.longest_range()).max().unwrap_or_default();
    let least = if view[id].squad.is_some() { Inches::CONTACT } else { Inches(0) };
    longest.clamp(least, Inches(12))
}

/// The cells on the screen that one enemy, or any, could strike after a full move.
fn threats(view: View, shown: Area, only: Option<FigureId>) -> BitGrid {
    let mut cells = BitGrid::new(view.map().bounds());
    for (id, figure) in view.enemies().filter(|&(id, _)| only.is_none_or(|only| only == id)) {
        let range = striking_range(view, id);
        if !figure.base().is_within(Inches(view.allowance(id).0 + range.0 + 1), shown) {
            continue;
        }
        for base in view.reach(id).cells().map(|at| figure.base_at(at)) {
            for cell in base.grown(range.0 as i16).clipped(shown).cells() {
                if !cells.contains(cell) && base.is_within(range, cell.into()) {
                    cells.set(cell, true);
                }
            }
        }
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

fn lines_of_fire(picture: &mut Picture, view: View, desk: &Desk, theme: &Theme) {
    let dotted = |picture: &mut Picture, cells: &mut dyn Iterator<Item = Cell>, ink: Rgb| {
        cells.for_each(|cell| picture.write(cell, "••", ink));
    };
    match &desk.plan {
        Plan::Attack(assault) => {
            let target = view[assault.volley.target].base();
            let stands = assault.volley.shots.iter().map(|shot| shot.from.base);
            if let Some(from) = stands.min_by_key(|base| base.gap_squared(target)) {
                dotted(picture, &mut from.centre().line_to(target.centre()), theme.accent);
            }
        }
        Plan::Ram(_, odds) => dotted(picture, &mut odds.path.cells(), theme.bad),
        Plan::Shell(at, odds) => {
            let colour = theme.tints.blast;
            let mut strays = BitGrid::new(view.map().bounds());
            for cell in odds.landings.iter().flat_map(|&(lands, _)| mortar::blast(lands).cells()) {
                strays.set(cell, true);
            }
            for cell in strays.within(picture.area()) {
                picture.wash(cell, Wash { colour, percent: 16, sign: Some('·') });
            }
            for cell in mortar::blast(*at).cells() {
                picture.wash(cell, Wash { colour, percent: 55, sign: Some('*') });
            }
        }
        _ => {}
    }
}

/// Fades the figures that have nothing left to do, and shows where the selection would stand.
pub(super) fn ghosts(
    picture: &mut Picture,
    view: View,
    desk: &Desk,
    scene: &Scene,
    livery: Livery,
) {
    let theme = livery.theme;
    let fade = |picture: &mut Picture, id: FigureId, percent| {
        picture.retouch(view[id].base(), |dot| dot.face = dot.face.mix(theme.background, percent));
    };
    if view.outcome().is_none() && !matches!(view.phase(), Phase::Deployment(_)) {
        let is_spent = |&id: &FigureId| view.may_move(id).is_err() && view.may_attack(id).is_err();
        let own = view.near(picture.area(), Inches(0)).map(|(id, _)| id);
        let spent = own.filter(|&id| view.takes_orders(id).is_ok()).filter(is_spent);
        spent.for_each(|id| fade(picture, id, 30));
    }
    // A ghost has no solid face, so it reads as one without colour too.
    for &(id, at) in desk.plan.ghost() {
        let piece = Piece { at, ..Piece::of(id, &view[id]) };
        let face = livery.colours(&piece).face;
        let shade = theme.background.mix(face, 24);
        picture.figure(&piece, scene, livery);
        picture.retouch(piece.base(), |dot| {
            (dot.ink, dot.face, dot.bold) = (theme.text, shade, !theme.shows_shades())
        });
    }
}

/// A lit cell on the ground or on a friend, and brackets round an enemy, whose counter must stay legible.
pub(super) fn cursor(
    picture: &mut Picture,
    at: Cell,
    scene: &Scene,
    is_own: impl Fn(&Piece) -> bool,
    theme: &Theme,
) {
    let mut is_lettered =
        |cell| picture.cell(cell).is_some_and(|dots| dots[0].glyph.is_alphabetic());
    let has_ghost_beside = is_lettered(at.offset(-1, 0)) || is_lettered(at.offset(1, 0));
    let Some(piece) = scene.occupant(at) else {
        let is_marked = is_lettered(at)
            || picture.cell(at).is_some_and(|dots| dots[0].bold && dots[0].glyph != '•');
        return match (is_marked, theme.shows_shades()) {
            (false, _) => picture.label(at, "[]", theme.cursor),
            (true, true) => light(picture, at, theme),
            (true, false) => picture.bracket(at.into(), theme.accent),
        };
    };
    let is_free = |cell| scene.occupant(cell).is_none();
    let is_hemmed_in = piece.size == BaseSize::One
        && (has_ghost_beside || !is_free(at.offset(-1, 0)) || !is_free(at.offset(1, 0)));
    match theme.shows_shades() {
        true if is_own(piece) || is_hemmed_in => light(picture, at, theme),
        true => picture.bracket_where(piece.base(), theme.accent, is_free),
        false => picture.bracket(piece.base(), theme.accent),
    }
}

fn light(picture: &mut Picture, at: Cell, theme: &Theme) {
    picture.retouch(at.into(), |dot| *dot = Dot::on_counter(dot.glyph, theme.cursor));
}
