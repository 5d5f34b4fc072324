//! What is written beside figures that have no letters: a squad's flag, a beast's name and wounds.
//! Also the turns of arrivals, the names of zones, and the signposts to those that are off the screen.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use unicode_width::UnicodeWidthChar;

use super::Drawing;
use super::counter::{arrow, bar, sign};
use crate::engine::grid::{Area, Cell};
use crate::engine::model::{Attribute, Zone};
use crate::narrate::capitalised;
use crate::tui::Counter;
use crate::tui::battle::map::groups::{groups, name};
use crate::tui::battle::map::palette::letters;
use crate::tui::battle::map::{Figure, Layers, Palette, Presence, Thing};
use crate::tui::widgets::width;

/// The most letters of a name that a label has.
const LONGEST_NAME: usize = 18;

pub(super) struct Label {
    pub area: Area,
    text: String,
    colours: Counter,
}

/// Finds room for labels in a window.
struct Placing {
    window: Area,
    taken: FxHashSet<Cell>,
    /// The paths of arrows, which are covered only when nothing else is free.
    crossed: FxHashSet<Cell>,
    labels: Vec<Label>,
}

impl Placing {
    /// Beside the first of the bases that has room. Returns whether any had.
    fn add(&mut self, text: String, colours: Counter, bases: &[Area]) -> bool {
        let cells = width(&text).div_ceil(2) as i16;
        let beside = |&Area { from, to }: &Area| {
            let (left, right) = (from.x, to.x + 1 - cells);
            let (above, below) = (from.y - 1, to.y + 1);
            let sides = [(left - cells, from.y), (to.x + 1, from.y)];
            [(left, above), (right, above), sides[0], sides[1], (left, below), (right, below)]
        };
        let places = bases.iter().flat_map(beside);
        let places =
            places.map(|(x, y)| Area::between(Cell::new(x, y), Cell::new(x + cells - 1, y)));
        let is_free = |at| self.window.contains(at) && !self.taken.contains(&at);
        let free = places.filter(|area| area.cells().all(is_free));
        // Next to another figure or label, it would seem to be a part of that.
        let is_another =
            |at: &Cell| self.taken.contains(at) && !bases.iter().any(|it| it.contains(*at));
        let drawbacks = |area: &Area| {
            let touches = [area.from.offset(-1, 0), area.to.offset(1, 0)].iter().any(is_another);
            (area.cells().any(|at| self.crossed.contains(&at)), touches)
        };
        let Some(area) = free.min_by_key(drawbacks) else { return false };
        self.taken.extend(area.cells());
        self.labels.push(Label { area, text, colours });
        true
    }
}

impl Drawing<'_> {
    fn standing(&self) -> impl Iterator<Item = &Figure> + Clone {
        self.layers.figures.iter().filter(|figure| figure.presence != Presence::Ghost)
    }

    /// Each label, on bare ground.
    pub(super) fn place_labels(&self) -> Vec<Label> {
        let mut placing = Placing {
            window: self.layers.window,
            taken: self.covered.clone(),
            crossed: self.layers.arrows.iter().flat_map(|it| it.way.iter().copied()).collect(),
            labels: Vec::new(),
        };
        if let Some(palette) = self.palette.filter(|_| self.theme.shows_pictures()) {
            self.label_figures(palette, &mut placing);
        }
        let colours = Counter { ink: self.theme.accent, face: self.theme.background };
        let arrivals = self.layers.things.iter().filter_map(|(thing, area)| match thing {
            Thing::Coming(arrival) => Some((arrival.turn, *area)),
            _ => None,
        });
        for (turn, area) in arrivals.sorted_by_key(|it| it.0).unique_by(|it| it.1.from) {
            placing.add(format!("turn {turn}"), colours, &[area]);
        }
        // Ghosts are drawn over labels, and would leave half a name.
        placing.taken.extend(self.layers.figures.iter().flat_map(|it| it.piece.base().cells()));
        for (name, area) in shown_zones(self.layers) {
            // A label goes above its base, so these put it on each of the zone's rows in turn.
            let row = |y| Area::between(Cell::new(area.from.x, y + 1), Cell::new(area.to.x, y + 1));
            let rows = (area.from.y..=area.to.y).map(row).collect_vec();
            placing.add(name, colours, &rows);
        }
        placing.labels
    }

    /// A sign with no room beside its figure goes on it.
    fn label_figures(&self, palette: Palette, placing: &mut Placing) {
        let large = self.standing().filter(|figure| self.is_picture(figure.piece.size));
        placing.taken.extend(large.clone().filter_map(wound_bar).flat_map(Area::cells));

        // A flag stands by the leader if it can.
        let leads = |it: &Figure| palette.scenario.kind(it.piece.kind).has(Attribute::Leader);
        let unlettered =
            |it: &&Figure| self.is_picture(it.piece.size) || palette.mark(&it.piece).is_some();
        let members =
            self.standing().filter(unlettered).filter_map(|it| Some((it.piece.squad?, it)));
        let members = members.sorted_by_key(|&(squad, it)| (squad, !leads(it))).collect_vec();
        for squad in members.chunk_by(|one, next| one.0 == next.0) {
            let (colours, number) = palette.squad(squad[0].0);
            let bases = squad.iter().map(|(_, it)| it.piece.base()).collect_vec();
            // In a crush it is narrower.
            if !placing.add(format!(" {number} "), colours, &bases) {
                placing.add(format!("{number} "), colours, &bases);
            }
        }

        let (vehicles, beasts): (Vec<_>, Vec<_>) = large.partition(|it| it.piece.squad.is_some());
        let vehicles = vehicles.into_iter().map(|it| vec![it]);
        for group in groups(palette.scenario, beasts).into_iter().chain(vehicles) {
            let colours = palette.colours(&group[0].piece);
            let bases = group.iter().map(|it| it.piece.base()).collect_vec();
            let is_named =
                captions(palette, &group).into_iter().any(|it| placing.add(it, colours, &bases));
            for figure in group.iter().filter(|it| !is_named || sign(it) != sign(group[0])) {
                let area = figure.piece.at.into();
                placing.labels.extend(sign(figure).map(|it| Label {
                    area,
                    text: it.into(),
                    colours,
                }));
            }
        }
    }

    /// Writes a hit or a miss at the cell, or else as near as is clear of figures, labels, chances
    /// and other hits.
    pub(super) fn float(&mut self, at: Cell, text: String, colours: Counter) {
        let cells = width(&text).div_ceil(2) as i16;
        let place = |from: Cell| Area::between(from, from.offset(cells - 1, 0));
        let is_clear = |area: &Area| {
            let wider = Area::between(area.from.offset(-1, 0), area.to.offset(1, 0));
            self.layers.window.encloses(*area)
                && !area.cells().any(|it| self.covered.contains(&it))
                && !self.labels.iter().any(|it| it.area.overlaps(wider))
                && !self.chances.iter().any(|it| it.overlaps(wider))
        };
        let near = Area::from(at).grown(2).cells().map(place).filter(is_clear);
        let area = near.min_by_key(|it| at.least_cost_to(it.from)).unwrap_or(place(at));
        self.grid.label(area.from, &text, colours);
        self.labels.push(Label { area, text, colours });
    }

    /// The labels, and under each large figure that is wounded, its hit points.
    pub(super) fn labels(&mut self) {
        let large = self.standing().filter(|figure| self.is_picture(figure.piece.size));
        let bars = large.filter_map(|it| Some((wound_bar(it)?, it.piece.body?))).collect_vec();
        for (area, body) in bars {
            let colours = Counter { ink: self.theme.bad, face: self.theme.line };
            let mut marks = bar(2 * area.width() as usize, body, colours);
            for at in area.cells() {
                let pair = [marks.next(), marks.next()].into_iter().flatten();
                let glyphs = self.grid.cell(at).filter(|_| !self.covered.contains(&at));
                for (glyph, mark) in glyphs.into_iter().flatten().zip(pair) {
                    (glyph.symbol, glyph.ink) = mark;
                }
            }
        }
        for Label { area, text, colours } in &self.labels {
            self.grid.label(area.from, text, *colours);
        }
    }
}

fn wound_bar(figure: &Figure) -> Option<Area> {
    let Area { from, to } = figure.piece.base();
    let is_wounded = figure.piece.body.is_some_and(|body| body.hp < body.full_hp);
    is_wounded.then(|| Area::between(Cell::new(from.x, to.y + 1), to.offset(0, 1)))
}

/// The name of a beast or a herd with its stance or facing, or how many ride in a vehicle. The
/// best comes first.
fn captions(palette: Palette, group: &[&Figure]) -> Vec<String> {
    let (figure, piece) = (group[0], &group[0].piece);
    if piece.squad.is_some() {
        let sign = String::from_iter(sign(figure));
        return Vec::from_iter(
            (figure.passengers > 0).then(|| format!("▪{}{sign}", figure.passengers)),
        );
    }
    let name = name(palette.scenario, piece, group.len());
    // Wide letters would bend the columns.
    let is_narrow = name.chars().all(|it| it.width() == Some(1));
    let kind = palette.scenario.kind(piece.kind);
    let names = [is_narrow.then_some(name), Some(letters(kind).collect())];
    let sign = sign(figure).or(kind.fights().then(|| arrow(piece.facing)));
    let sign = sign.map_or(String::new(), |sign| format!(" {sign}"));
    names.iter().flatten().map(|name| format!("{name:.LONGEST_NAME$}{sign}")).collect()
}

/// For each zone that lies beyond the window, its name with the way to it, and the cell at the
/// window's edge where that begins.
pub fn signposts(layers: &Layers, columns_a_cell: u16) -> Vec<(Cell, String)> {
    let window = layers.window;
    let signpost = |zone: &Zone| {
        let edge = window.nearest(zone.area.nearest(window.centre()));
        let way = arrow(window.bearing(zone.area)?);
        let text = format!("{way} {}", title(zone));
        let cells = width(&text).div_ceil(columns_a_cell) as i16;
        let x = edge.x.min(window.to.x + 1 - cells).max(window.from.x);
        // It slides up or down to keep clear of figures and their names.
        let is_clear = |&y: &i16| {
            let area = Area::between(Cell::new(x, y), Cell::new(x + cells - 1, y + 1));
            !layers
                .figures
                .iter()
                .any(|it| it.presence != Presence::Ghost && it.piece.base().overlaps(area))
        };
        let rows = (window.from.y..=window.to.y).filter(is_clear);
        Some((Cell::new(x, rows.min_by_key(|y| y.abs_diff(edge.y)).unwrap_or(edge.y)), text))
    };
    let beyond = layers.ground.zones.iter().filter(|zone| !zone.area.overlaps(window));
    beyond.filter_map(signpost).collect()
}

/// The name of each zone in the window, and the part of it that is there.
pub fn shown_zones(layers: &Layers) -> impl Iterator<Item = (String, Area)> {
    let shown = layers.ground.zones.iter().filter(|it| it.area.overlaps(layers.window));
    shown.unique_by(|it| &it.name).map(|it| (title(it), it.area.clipped(layers.window)))
}

/// A zone's name as a heading.
fn title(Zone { name, .. }: &Zone) -> String {
    format!("{:.LONGEST_NAME$}", capitalised(name.strip_prefix("the ").unwrap_or(name)))
}
