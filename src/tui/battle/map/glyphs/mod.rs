//! The view that draws each cell of the map as two characters.

mod arrows;
mod counter;
mod figure;
mod fire;
mod grid;
mod labels;
mod tint;
mod view;

pub(super) use labels::{shown_zones, signposts};
use ratatui::layout::Size;
use rustc_hash::FxHashSet;
pub use tint::Tint;
pub(super) use view::FarView;

pub(super) use self::counter::arrow;
use self::grid::{Glyph, Grid};
use self::labels::Label;
use super::layers::{Ground, place_in};
use super::palette::initial;
use super::{Cursor, Effect, Layers, Marking, Palette, Presence, Region, Thing};
use crate::engine::grid::{Area, BaseSize, Cell, Inches};
use crate::engine::model::{Arrival, Zone};
use crate::tui::{Counter, Theme};

/// The columns and rows that a cell takes.
pub(super) const CELL: Size = Size::new(2, 1);

struct Drawing<'a> {
    grid: Grid,
    layers: &'a Layers,
    theme: &'a Theme,
    palette: Option<Palette<'a>>,
    /// The cells of figures and things, which arrows and labels keep off.
    covered: FxHashSet<Cell>,
    labels: Vec<Label>,
    /// Where the chances of arrows are written.
    chances: Vec<Area>,
}

impl<'a> Drawing<'a> {
    fn on(grid: Grid, layers: &'a Layers, theme: &'a Theme) -> Self {
        let palette = layers.scenario.as_ref().map(|it| Palette::new(it, theme, layers.side));
        let (covered, labels, chances) = Default::default();
        Self { grid, layers, theme, palette, covered, labels, chances }
    }

    /// The part of the layers that lies in `area`, less the cursor.
    fn of(layers: &'a Layers, theme: &'a Theme, area: Area) -> Grid {
        let bare = |at: Cell| {
            let terrain = layers.ground.terrain[place_in(layers.window, at)].symbol();
            let (symbols, bare) = theme.ground(terrain, at.x as u16, at.y as u16);
            let Counter { ink, face } =
                if layers.has_snow() { theme.under_snow(terrain, bare) } else { bare };
            symbols.map(|symbol| Glyph { symbol, ink, face, bold: false })
        };
        let grid = Grid { area, cells: area.cells().map(bare).collect() };
        let mut drawing = Self::on(grid, layers, theme);
        let standing = layers.figures.iter().filter(|it| it.presence != Presence::Ghost);
        let bases = standing.map(|it| it.piece.base()).chain(layers.things.iter().map(|it| it.1));
        drawing.covered = bases.flat_map(Area::cells).collect();
        drawing.labels = drawing.place_labels();
        drawing.ground(&layers.ground);
        layers.overlays.iter().for_each(|&marking| drawing.marking(marking));
        drawing.arrows();
        signposts(layers, CELL.width)
            .iter()
            .for_each(|(at, text)| drawing.grid.label(*at, text, theme.badge));
        layers.things.iter().for_each(|(thing, area)| drawing.thing(thing, *area));
        let (ghosts, standing): (Vec<_>, Vec<_>) =
            layers.figures.iter().partition(|it| it.presence == Presence::Ghost);
        standing.into_iter().for_each(|figure| drawing.figure(figure));
        drawing.labels();
        ghosts.into_iter().for_each(|figure| drawing.figure(figure));
        drawing.victims();
        layers.effects.iter().for_each(|&effect| drawing.effect(effect));
        drawing.grid
    }

    fn tint(&mut self, at: Cell, tint: impl FnOnce(&Theme) -> Tint) {
        if let Some(cell) = self.grid.cell(at) {
            tint(self.theme).lay_on(cell, self.theme);
        }
    }

    fn ground(&mut self, Ground { zones, tracks, unseen, .. }: &Ground) {
        let theme = self.theme;
        zones.iter().for_each(|zone| self.zone(zone));
        for track in tracks {
            let Some([glyph, _]) = self.grid.cell(track.at) else { continue };
            if theme.stipples() && glyph.face.is_dull() {
                glyph.face = glyph.face.mix(theme.tints.fog, 25);
            } else {
                glyph.symbol = if track.is_wheeled { '¦' } else { '∙' };
                glyph.ink = glyph.face.mix(theme.text, if track.is_fresh { 32 } else { 16 });
            }
        }
        // Ground that nobody sees is darker, or without shades, thinner.
        for &at in unseen {
            self.tint(at, |theme| Tint { colour: theme.tints.fog, percent: 36, sign: None });
            let glyphs = self.grid.cell(at).filter(|_| !theme.shows_shades()).into_iter().flatten();
            glyphs.filter(|glyph| glyph.symbol == '.').for_each(|glyph| glyph.symbol = ' ');
        }
    }

    fn zone(&mut self, Zone { area, .. }: &Zone) {
        for at in area.clipped(self.grid.area).cells() {
            self.tint(at, |theme| Tint::of(Region::Zone, !area.grown(-1).contains(at), theme));
        }
    }

    fn marking(&mut self, marking: Marking) {
        let (grid, theme) = (&mut self.grid, self.theme);
        match marking {
            Marking::Region(region, at, is_edge) => {
                self.tint(at, |it| Tint::of(region, is_edge, it));
                // So grave a warning is not left to a tint.
                if let (Region::Catching, Some([_, glyph])) = (region, self.grid.cell(at)) {
                    *glyph = Glyph { symbol: '\'', ink: theme.accent, bold: true, ..*glyph };
                }
            }
            Marking::Ruler(from, to) => {
                from.line_to(to).for_each(|at| grid.write(at, "··", theme.info));
                grid.write(from, "++", theme.info);
            }
            Marking::LineOfFire(from, to) => {
                from.line_to(to).for_each(|at| grid.write(at, "••", theme.accent));
            }
            Marking::Approach(path) => path.cells().for_each(|at| grid.write(at, "••", theme.bad)),
        }
    }

    fn thing(&mut self, thing: &Thing, area: Area) {
        let (grid, theme) = (&mut self.grid, self.theme);
        let marks = |kind, sign| {
            String::from_iter([
                self.palette.map_or('?', |it| initial(it.scenario.kind(kind))),
                sign,
            ])
        };
        let on_page = |ink| Counter { ink, face: theme.background };
        for at in area.clipped(grid.area).cells() {
            match *thing {
                Thing::FallenSoldier => grid.write(at, "† ", theme.text),
                Thing::Carcass => grid.write(at, "%%", theme.bad.mix(theme.muted, 45)),
                Thing::Bones => grid.write(at, "× ", theme.muted),
                Thing::Wreck => grid.write(at, "╳╳", theme.muted),
                Thing::Fire(heat) => {
                    grid.cell(at).into_iter().for_each(|cell| fire::burn(cell, at, heat, theme))
                }
                Thing::Meat => grid.label(at, "%●", on_page(theme.bad)),
                Thing::Flare => {
                    grid.label(at, "/*", Counter { ink: theme.fire.face, face: theme.fire.ink })
                }
                Thing::Trap => grid.label(at, "><", on_page(theme.text)),
                Thing::Fuse => grid.label(at, "■!", theme.fire),
                Thing::LastSeen(who) => {
                    let kind = self.palette.map(|it| it.scenario.muster(who).kind);
                    kind.into_iter().for_each(|it| grid.write(at, &marks(it, '?'), theme.muted));
                }
                Thing::Coming(Arrival { kind, .. }) => {
                    grid.label(at, &marks(kind, '»'), on_page(theme.accent))
                }
                Thing::Heard => grid.label(at, "? ", on_page(theme.accent)),
                Thing::ThreatBeyond(piece, way) => {
                    grid.label(at, &marks(piece.kind, arrow(way)), on_page(theme.bad));
                }
                Thing::Unplaced { ref name, is_squad } => {
                    let colours = if is_squad { theme.squad(0) } else { theme.monster };
                    grid.label(at, &format!("{name:2.2}"), colours);
                }
            }
        }
    }

    fn effect(&mut self, effect: Effect) {
        let (grid, theme) = (&mut self.grid, self.theme);
        match effect {
            Effect::Tracer { from, to, progress, .. } => {
                let head = (progress * (from.line_to(to).count() + 1) as f32) as usize;
                let flown = from.line_to(to).take(head).skip(head.saturating_sub(5));
                let in_the_open = flown.filter(|&at| self.layers.occupant(at).is_none());
                in_the_open.for_each(|at| grid.write(at, "••", theme.accent));
            }
            Effect::Burst { area, progress } | Effect::Fall { area, progress } => {
                let face = theme.tints.blast.mix(theme.bad, (100.0 * progress) as u8);
                let sparks = ["**", "▒▒", "░░"][((3.0 * progress) as usize).min(2)];
                let colours = Counter { ink: theme.cursor.face, face };
                area.cells().for_each(|at| grid.label(at, sparks, colours));
            }
            Effect::Ripple { area, progress } => {
                let (middle, most) = (Area::from(area.centre()), f32::from(area.width() / 2));
                let radius = Inches((progress * most) as u16 + 1);
                let ring = area.cells().filter(|&at| middle.distance(at.into()) == radius);
                let ring = ring.filter(|&at| self.layers.occupant(at).is_none());
                ring.for_each(|at| grid.write(at, "··", theme.accent));
            }
            Effect::Flash(area) | Effect::Lunge { from: area, .. } => {
                grid.retouch(area, |it| (it.ink, it.face) = (it.face, it.ink))
            }
            Effect::Damage(at, lost) => self.float(at, format!("-{lost}"), theme.badge),
            Effect::Miss(at) => {
                self.float(at, "miss".into(), Counter { ink: theme.text, face: theme.bar })
            }
        }
    }

    fn cursor(&mut self, cursor: Cursor) {
        match cursor {
            Cursor::Pointer(at) => self.pointer(at),
            Cursor::Brush { at, area, is_on_a_group } => {
                for at in area.clipped(self.grid.area).cells() {
                    self.tint(at, |it| Tint {
                        colour: it.cursor.face,
                        percent: 35,
                        sign: Some('·'),
                    });
                }
                if is_on_a_group {
                    self.light(at)
                } else {
                    self.grid.label(at, "[]", self.theme.cursor)
                }
            }
        }
    }

    /// A lit cell on the ground or on a friend, and brackets round an enemy, whose counter must stay
    /// legible.
    fn pointer(&mut self, at: Cell) {
        let is_picture = self.layers.occupant(at).is_some_and(|it| self.is_picture(it.size));
        let (grid, layers, theme) = (&mut self.grid, self.layers, self.theme);
        let is_free = |cell| layers.occupant(cell).is_none();
        let mut is_lettered = |cell| grid.cell(cell).is_some_and(|it| it[0].symbol.is_alphabetic());
        let Some(piece) = layers.occupant(at) else {
            let is_marked = is_lettered(at) || grid.cell(at).is_some_and(|it| it[0].is_writing());
            return match (is_marked, theme.shows_shades()) {
                (false, _) => grid.label(at, "[]", theme.cursor),
                (true, true) => self.light(at),
                (true, false) => grid.bracket(at.into(), theme.accent, |_, _| true),
            };
        };
        let is_hemmed_in = piece.size == BaseSize::One
            && [-1, 1]
                .iter()
                .any(|&dx| is_lettered(at.offset(dx, 0)) || !is_free(at.offset(dx, 0)));
        match theme.shows_shades() {
            true if layers.side == Some(piece.side) && !is_picture || is_hemmed_in => {
                self.light(at)
            }
            true => {
                grid.bracket(piece.base(), theme.accent, |at, it| is_free(at) && !it.is_writing())
            }
            false => grid.bracket(piece.base(), theme.accent, |_, _| true),
        }
    }

    fn light(&mut self, at: Cell) {
        self.grid.retouch(at.into(), |it| *it = Glyph::on_counter(it.symbol, self.theme.cursor));
    }
}
