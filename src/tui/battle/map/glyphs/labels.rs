//! What is written beside figures that have no letters: a squad's flag, a beast's name and wounds.
//! Also the signposts to objectives that are off the screen.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Drawing;
use super::counter::{arrow, bar, sign};
use crate::engine::grid::{Area, Cell};
use crate::engine::model::{Attribute, Zone};
use crate::narrate::capitalised;
use crate::tui::Counter;
use crate::tui::battle::map::palette::letters;
use crate::tui::battle::map::{Figure, Layers, Palette, Presence};
use crate::tui::widgets::width;

/// A longer name gives way to the letters of the counter.
const LONGEST_NAME: u16 = 13;
/// Beasts of one kind and stance share a label when they are this many cells apart, or fewer.
const SHARED_WITHIN: i16 = 4;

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
        let Some(area) =
            free.find_or_first(|area| !area.cells().any(|at| self.crossed.contains(&at)))
        else {
            return false;
        };
        self.taken.extend(area.cells());
        self.labels.push(Label { area, text, colours });
        true
    }
}

impl Drawing<'_> {
    fn standing(&self) -> impl Iterator<Item = &Figure> + Clone {
        self.layers.figures.iter().filter(|figure| figure.presence != Presence::Ghost)
    }

    /// Each label, on bare ground. A sign with no room beside its figure goes on it.
    pub(super) fn place_labels(&self) -> Vec<Label> {
        let Some(palette) = self.palette.filter(|_| self.theme.shows_pictures()) else {
            return Vec::new();
        };
        let mut placing = Placing {
            window: self.layers.window,
            taken: self.covered.clone(),
            crossed: self.layers.arrows.iter().flat_map(|it| it.way.iter().copied()).collect(),
            labels: Vec::new(),
        };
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

        let mut named: Vec<&Figure> = Vec::new();
        for figure @ Figure { piece, .. } in large {
            let (base, colours) = (piece.base(), palette.colours(piece));
            let is_shared = named.iter().any(|Figure { piece: other, .. }| {
                (other.kind, other.side, other.stance) == (piece.kind, piece.side, piece.stance)
                    && other.base().grown(SHARED_WITHIN).overlaps(base)
            });
            if !is_shared
                && caption(palette, figure).is_some_and(|it| placing.add(it, colours, &[base]))
            {
                named.extend(piece.squad.is_none().then_some(figure));
            } else if let Some(sign) = sign(figure) {
                placing.labels.push(Label { area: base.from.into(), text: sign.into(), colours });
            }
        }
        placing.labels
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

/// A beast's name with its stance or facing, or how many ride in a vehicle.
fn caption(palette: Palette, figure: &Figure) -> Option<String> {
    let (piece, kind) = (&figure.piece, palette.scenario.kind(figure.piece.kind));
    if piece.squad.is_some() {
        let sign = String::from_iter(sign(figure));
        return (figure.passengers > 0).then(|| format!("▪{}{sign}", figure.passengers));
    }
    let fits = kind.label.is_ascii() && width(&kind.label) <= LONGEST_NAME;
    let name = if fits { kind.label.clone() } else { letters(kind).collect() };
    let sign = sign(figure).or(kind.fights().then(|| arrow(piece.facing)));
    Some(sign.map_or(name.clone(), |sign| format!("{name} {sign}")))
}

/// For each zone that lies beyond the window, its name with the way to it, and the cell at the
/// window's edge where that begins.
pub fn signposts(layers: &Layers, columns_a_cell: u16) -> Vec<(Cell, String)> {
    let window = layers.window;
    let signpost = |zone: &Zone| {
        let edge = window.nearest(zone.area.nearest(window.centre()));
        let way = arrow(window.bearing(zone.area)?);
        let name = String::from_iter(title(zone).chars().take(LONGEST_NAME.into()));
        let text = format!("{way} {name}");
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

/// A zone's name as a heading.
pub fn title(Zone { name, .. }: &Zone) -> String {
    capitalised(name.strip_prefix("the ").unwrap_or(name))
}
