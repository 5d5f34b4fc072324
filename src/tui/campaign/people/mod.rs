//! The map of the People's country.

mod margins;

use ratatui::layout::{Position, Rect};
use ratatui::text::Span;

use super::{labels, spaced};
use crate::campaign::AnyOrder;
use crate::campaign::people::{Land, Order, People, Phase, Region};
use crate::engine::dice::Seeded;
use crate::engine::grid::Cell;
use crate::tui::widgets::take_rows;
use crate::tui::{Counter, Frame, Rgb, Theme};

/// Where the region lies on the screen.
#[derive(Clone, Copy)]
struct Chart {
    area: Rect,
    /// A cell is this many rows, and twice as many columns.
    scale: u16,
    /// Beside it, if there is room for the whole key.
    key: Option<Rect>,
}

impl Chart {
    fn within(area: Rect) -> Self {
        let (columns, rows) = (2 * Region::BOUNDS.width() as u16, Region::BOUNDS.height() as u16);
        let scale = (area.width / columns).min(area.height.saturating_sub(1) / rows).max(1);
        let (width, height) = (columns * scale, rows * scale);
        let spare = area.width.saturating_sub(width);
        let beyond_the_key = spare.checked_sub(margins::KEY_COLUMNS).filter(|_| scale > 1);
        let x = area.x + beyond_the_key.unwrap_or(spare) / 2;
        let key = beyond_the_key
            .map(|_| Rect::new(x + width + 2, area.y, margins::KEY_COLUMNS - 2, height));
        Self { area: Rect { x, y: area.y, width, height }.intersection(area), scale, key }
    }

    fn cell(self, at: Position) -> Option<Cell> {
        let (x, y) = (at.x.checked_sub(self.area.x)?, at.y.checked_sub(self.area.y)?);
        let cell = Cell::new((x / (2 * self.scale)) as i16, (y / self.scale) as i16);
        self.area.contains(at).then_some(cell)
    }

    fn rect(self, cell: Cell) -> Rect {
        let (width, height) = (2 * self.scale, self.scale);
        let (x, y) = (self.area.x + cell.x as u16 * width, self.area.y + cell.y as u16 * height);
        Rect { x, y, width, height }
    }

    /// The two columns at the middle of a cell.
    fn spot(self, cell: Cell) -> Rect {
        let rect = self.rect(cell);
        Rect { x: rect.x + self.scale - 1, y: rect.y + self.scale / 2, width: 2, height: 1 }
    }

    /// Where a counter on that cell is drawn.
    fn counter(self, cell: Cell) -> Rect {
        if self.scale > 1 { spaced(self.spot(cell)) } else { self.spot(cell) }
    }
}

/// A land's colours, mixed from the theme's terrains, and how many places in eight bear a mark.
fn look(land: Land, theme: &Theme) -> (Counter, usize) {
    let blend = |one: char, other: char, percent: u8| {
        let (one, other) = (theme.terrain(one), theme.terrain(other));
        Counter { ink: one.ink.mix(other.ink, percent), face: one.face.mix(other.face, percent) }
    };
    let tinted = |Counter { ink, face }, tint: Rgb, percent: u8| Counter {
        ink: Rgb::mix(ink, tint, 3 * percent),
        face: Rgb::mix(face, tint, percent),
    };
    match land {
        Land::ForestedHills => (blend('T', '^', 30), 6),
        Land::LushHills => (tinted(blend('.', '^', 45), theme.good, 17), 4),
        Land::ScrubHills => (blend('^', ',', 20), 4),
        Land::BarrenHills => (blend('=', '^', 15), 3),
        Land::LowlandForest => (blend('T', 'T', 0), 7),
        Land::ForestedSwamp => (blend('T', 'W', 35), 6),
        Land::Marsh => (blend('%', '%', 0), 5),
        Land::UplandPasture => (tinted(blend(',', '^', 30), theme.accent, 10), 2),
        Land::LowlandPasture => (tinted(blend('.', ',', 35), theme.good, 8), 2),
        Land::Mountains => (tinted(blend('#', '#', 0), theme.text, 18), 7),
        Land::Wasteland => (tinted(blend(':', ':', 0), theme.tints.blast, 10), 3),
    }
}

/// A number below `bound` that depends only on the place.
fn grain(x: u16, y: u16, salt: u16, bound: usize) -> usize {
    Seeded::new(u64::from(salt) << 32 | u64::from(x) << 16 | u64::from(y)).below(bound)
}

pub fn draw(people: &People, frame: &mut Frame, mut area: Rect, focus: Option<&AnyOrder>) {
    let chart = Chart::within(area);
    let goal = match focus {
        Some(&AnyOrder::People(
            Order::March(cell) | Order::Hunt(cell) | Order::Haul(cell) | Order::Settle(cell),
        )) => cell,
        _ => people.at,
    };
    draw_lands(frame, chart, &people.region);
    draw_snow(frame, chart, people);
    draw_river(frame, chart, &people.region);
    if people.rained == Some(people.time.day()) {
        draw_rain(frame, chart, people.time.0);
    }
    if goal != people.region.home() {
        light_ground(frame, chart, &people.region, goal);
    }
    draw_way(frame, chart, people, goal);
    let is_choosing = matches!(focus, Some(AnyOrder::People(Order::March(_))));
    draw_names(frame, chart, people, goal, is_choosing);
    draw_party(frame, chart, people, goal);
    take_rows(&mut area, chart.area.height);
    margins::draw_caption(frame, area, people, goal, chart.scale == 1);
    if let Some(key) = chart.key {
        margins::draw_key(frame, key, people);
    }
}

pub fn order_at(people: &People, area: Rect, at: Position) -> Option<Order> {
    let cell = Chart::within(area).cell(at).filter(|_| people.phase == Phase::Free)?;
    let is_near = people.within_reach().any(|near| near == cell);
    Some(if is_near { Order::Hunt(cell) } else { Order::March(cell) })
}

/// Where there is room, the corners of cells run into each other, so that the grid does not show.
fn draw_lands(frame: &mut Frame, chart: Chart, region: &Region) {
    let theme = frame.theme;
    let face = |at: Position| chart.cell(at).map(|cell| look(region.land(cell), theme).0.face);
    for at in chart.area.positions() {
        let Some(land) = chart.cell(at).map(|cell| region.land(cell)) else { continue };
        let (x, y) = (at.x - chart.area.x, at.y - chart.area.y);
        let (mut colours, density) = look(land, theme);
        if chart.scale > 1 && theme.shows_tints() {
            let around = [(-1, 0, 26), (1, 0, 26), (0, -1, 14), (0, 1, 14)];
            for (dx, dy, share) in around {
                let near =
                    Position::new(at.x.wrapping_add_signed(dx), at.y.wrapping_add_signed(dy));
                colours.face = colours.face.mix(face(near).unwrap_or(colours.face), share);
            }
            colours.face = colours.face.mix(colours.ink, grain(x / 2, y, 0, 5) as u8);
        }
        // Marks come in pairs, each row out of step with the last.
        let column = x + if chart.scale > 1 && land != Land::Mountains { y % 2 } else { 0 };
        let is_marked = match (chart.scale, theme.shows_tints()) {
            (1, _) => true,
            (_, true) => grain(column / 2, y, 1, 8) < density,
            // Only the marks tell the lands apart, so every cell has some, but names need air.
            (_, false) => (column / 2 + y) % 2 == 0,
        };
        let mark = land.row().marks.chars().nth(usize::from(column % 2)).filter(|_| is_marked);
        frame.put(at.x, at.y, mark.unwrap_or(' '), colours.plain());
    }
}

fn draw_river(frame: &mut Frame, chart: Chart, region: &Region) {
    let water = frame.theme.terrain('~');
    let reaches = region.river.windows(2).map(|it| chart.spot(it[0]).union(chart.spot(it[1])));
    let mouth = region.river.last().map(|&cell| {
        let spot = chart.spot(cell);
        Rect { width: chart.rect(cell).right() - spot.x, ..spot }
    });
    for at in reaches.chain(mouth).flat_map(|reach| reach.intersection(chart.area).positions()) {
        let (x, y) = (at.x - chart.area.x, at.y - chart.area.y);
        let bank = chart.cell(at).and_then(|cell| region.land(cell).row().marks.chars().next());
        let mark = match bank {
            Some(mark) if chart.scale == 1 && x % 2 == 0 => mark,
            _ if chart.scale > 1 && frame.theme.shows_tints() && grain(x, y, 2, 3) == 0 => ' ',
            _ => '~',
        };
        frame.put(at.x, at.y, mark, water.plain());
    }
}

/// Pales the ground that is under snow. The land's marks still show through.
fn draw_snow(frame: &mut Frame, chart: Chart, people: &People) {
    const SNOW: Rgb = Rgb(160, 196, 250);
    let theme = frame.theme;
    for cell in Region::BOUNDS.cells().filter(|&it| theme.shows_tints() && people.is_under_snow(it))
    {
        frame.each_cell(chart.rect(cell).intersection(chart.area), |cell| {
            let (ink, face) = theme.colours_of(cell);
            cell.set_style(ink.mix(theme.text, 70).on(face.mix(SNOW, 38)));
        });
    }
}

fn draw_rain(frame: &mut Frame, chart: Chart, moment: u16) {
    let theme = frame.theme;
    for at in chart.area.positions().filter(|_| theme.shows_tints()) {
        let Some(cell) = frame.cell(at.x, at.y) else { continue };
        let (ink, face) = theme.colours_of(cell);
        let wet = face.mix(theme.terrain('W').face, 22);
        cell.set_style(ink.mix(wet, 15).on(wet));
        if cell.symbol() == " " && grain(at.x, at.y, moment, 5) == 0 {
            cell.set_char('╱').set_style(theme.info.mix(wet, 55));
        }
    }
}

/// Shades all but the ground that holds this cell.
fn light_ground(frame: &mut Frame, chart: Chart, region: &Region, cell: Cell) {
    let (theme, lit) = (frame.theme, region.ground_of(cell));
    let others = Region::BOUNDS.cells().filter(|&it| region.ground_of(it) != lit);
    for other in others.filter(|_| theme.shows_tints()) {
        frame.each_cell(chart.rect(other).intersection(chart.area), |cell| {
            let (ink, face) = theme.colours_of(cell);
            cell.set_style(ink.mix(theme.background, 20).on(face.mix(theme.background, 20)));
        });
    }
}

/// A mark on each ground's camp, and its name. A small map has room for the names or for the land,
/// so it names them all only while there is a march to choose.
fn draw_names(frame: &mut Frame, chart: Chart, people: &People, goal: Cell, is_choosing: bool) {
    let (theme, region) = (frame.theme, &people.region);
    let mut camps = region.camps();
    let ink = |camp| if region.ground(camp).favoured.is_some() { theme.good } else { theme.text };
    for &camp in &camps {
        let spot = chart.spot(camp);
        let mark = if region.ground(camp).favoured.is_some() { '*' } else { '•' };
        match people.known_herds().find(|stay| stay.ground == region.ground_of(camp)) {
            Some(stay) if stay.covers(people.time.day()) => {
                _ = frame.text(spot.x, spot.y, "&&", theme.grazer)
            }
            Some(_) => frame.put(spot.x, spot.y, '&', theme.good.bold()),
            None => frame.put(spot.x, spot.y, mark, ink(camp).bold()),
        }
    }

    let counters = [region.caves, region.home(), people.at, goal].into_iter();
    let counters = counters.chain(people.caches.iter().map(|it| it.at));
    let marked: Vec<_> = camps
        .iter()
        .map(|&it| chart.spot(it))
        .chain(counters.map(|it| chart.counter(it)))
        .collect();
    let is_lit =
        |camp: Cell| goal != region.home() && region.ground_of(camp) == region.ground_of(goal);
    camps.retain(|&camp| chart.scale > 1 || is_choosing || is_lit(camp));
    let names: Vec<_> =
        camps.iter().map(|&camp| (chart.spot(camp), region.ground(camp).name.as_str())).collect();
    for (&camp, label) in camps.iter().zip(labels::lay_out(&names, chart.area, &marked)) {
        let style = if is_lit(camp) { theme.accent.bold() } else { ink(camp).into() };
        for (row, words) in label {
            // Among so many marks, a name needs a ground of its own.
            let is_crowded = chart.scale == 1 || !theme.shows_tints();
            let style = if is_crowded { style.bg(theme.background.into()) } else { style };
            frame.line(row, Span::styled(words, style));
        }
    }
}

fn draw_party(frame: &mut Frame, chart: Chart, people: &People, goal: Cell) {
    let theme = frame.theme;
    let mut counter = |cell: Cell, texts: [&str; 2], colours: Counter| {
        let place = chart.counter(cell);
        frame.text(place.x, place.y, texts[usize::from(chart.scale > 1)], colours);
    };
    let size = people.party().count();
    for cache in &people.caches {
        counter(cache.at, ["Mt", "Meat"], theme.monster);
    }
    counter(people.region.caves, ["Cv", "Cave"], theme.grazer);
    if let Some(tents) = people.region.tents {
        counter(tents, ["Tn", "Tent"], theme.grazer);
    }
    if !people.is_home() {
        let colours = match &people.phase {
            Phase::Fight(_) => theme.monster,
            _ => theme.squad(0),
        };
        counter(people.at, [&format!("{size:>2}"), &format!("@{size:<3}")], colours);
    }
    if goal != people.at && goal != people.region.home() {
        counter(goal, ["><", " >< "], theme.cursor);
    }
}

fn draw_way(frame: &mut Frame, chart: Chart, people: &People, goal: Cell) {
    let way =
        people.at.line_to(goal).filter(|it| ![people.at, goal, people.region.home()].contains(it));
    for spot in way.map(|cell| chart.spot(cell)) {
        frame.put(spot.x, spot.y, '•', frame.theme.accent.bold());
    }
}
