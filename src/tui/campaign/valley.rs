//! The map of the Lost Valley: its ground, its paths, and how far the expedition has got.

use std::cmp::Reverse;

use itertools::Itertools;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::spaced;
use crate::campaign::AnyOrder;
use crate::campaign::valley::{Order, Phase, Valley};
use crate::engine::grid::Cell;
use crate::tui::widgets::{fit, width};
use crate::tui::{Frame, Rgb, Theme};

/// How a place stands to the expedition, the most important last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Standing {
    Missed,
    Ahead,
    Behind,
    Next,
    Here,
    InFocus,
}

/// The part of the map that is shown, and where.
struct Window {
    area: Rect,
    /// Two columns to a cell, or one where there is no room for that.
    stretch: i32,
    /// The map's column and row at the top left.
    origin: (i32, i32),
}

impl Window {
    /// It shows as much as it can of what lies ahead, and a little of what is behind.
    fn on(valley: &Valley, mut area: Rect) -> Self {
        let script = valley.script();
        // The last row is for the key.
        area.height = area.height.saturating_sub(1);
        let cells = script.map.first().map_or(0, String::len) as i32;
        let stretch = if 2 * cells <= i32::from(area.width) + 8 { 2 } else { 1 };
        let size = (cells * stretch, script.map.len() as i32);
        let (width, height) = (area.width.min(size.0 as u16), area.height.min(size.1 as u16));
        let area = Rect { x: area.x + (area.width - width) / 2, width, height, ..area };
        let here = valley.place().at;
        let next = script.exits(valley.here()).next().map_or(here, |it| script.places[it].at);
        let start = |here: i16, next: i16, scale: i32, room: u16, size: i32| {
            let (room, lean) = (i32::from(room), i32::from((next - here).signum()));
            (i32::from(here) * scale - room / 2 + lean * room * 3 / 10).min(size - room).max(0)
        };
        let rows = script.places.iter().map(|stop| i32::from(stop.at.y));
        let (top, bottom) = (rows.clone().min().unwrap_or(0), rows.max().unwrap_or(0));
        let mut row = start(here.y, next.y, 1, height, size.1);
        if bottom - top < height.into() {
            // There is room for the whole route.
            row = row.clamp(bottom + 1 - i32::from(height), top);
        }
        let origin = (start(here.x, here.x, stretch, width, size.0), row);
        Self { area, stretch, origin }
    }

    /// A cell's column and row, which may be out of sight.
    fn spot(&self, at: Cell) -> (i32, i32) {
        (i32::from(at.x) * self.stretch - self.origin.0, i32::from(at.y) - self.origin.1)
    }

    fn position(&self, (x, y): (i32, i32)) -> Option<Position> {
        let (x, y) = (u16::try_from(x).ok()?, u16::try_from(y).ok()?);
        Some(Position::new(self.area.x + x, self.area.y + y)).filter(|&at| self.area.contains(at))
    }

    /// Where the mark and name of each place go, the most important first. One that is on offer is
    /// always named: it moves into sight, and up or down until it is clear of the others.
    fn plates(&self, valley: &Valley, standings: &[Standing]) -> Vec<(usize, Rect)> {
        let mut plates: Vec<(usize, Rect)> = Vec::new();
        let (last_column, last_row) =
            (i32::from(self.area.width) - 1, i32::from(self.area.height) - 1);
        // The focus is left out of the order, so that no name moves when it does.
        let importance = |&place: &usize| match standings[place] {
            Standing::InFocus => Reverse(Standing::Next),
            standing => Reverse(standing),
        };
        for place in (0..standings.len()).sorted_by_key(importance) {
            let stop = &valley.script().places[place];
            let (x, y) = self.spot(stop.at);
            let named = width(&stop.name) + 2 * self.stretch as u16;
            let tries = match standings[place] {
                Standing::Next | Standing::InFocus => {
                    let (x, y) = (x.min(last_column).max(0), y.min(last_row).max(0));
                    let rows = (0..=last_row).sorted_by_key(|row| (row - y).abs());
                    rows.map(|row| ((x, row), named)).collect()
                }
                Standing::Missed => vec![((x, y), 1)],
                _ => vec![((x, y), named), ((x, y), 1)],
            };
            let is_clear = |plate: &Rect| plates.iter().all(|it| !it.1.intersects(spaced(*plate)));
            let mut open =
                tries.into_iter().filter_map(|(spot, columns)| self.plate(spot, columns));
            plates.extend(open.find(is_clear).map(|plate| (place, plate)));
        }
        plates
    }

    fn plate(&self, spot: (i32, i32), columns: u16) -> Option<Rect> {
        let (at, columns) = (self.position(spot)?, columns.min(self.area.width));
        let x = at.x.saturating_sub(columns / 2).clamp(self.area.x, self.area.right() - columns);
        Some(Rect::new(x, at.y, columns, 1))
    }
}

fn standings(valley: &Valley, focus: Option<&AnyOrder>) -> Vec<Standing> {
    let script = valley.script();
    let standing = |(place, is_ahead): (usize, bool)| match () {
        () if focus == Some(&Order::March(place).into()) => Standing::InFocus,
        () if place == valley.here() => Standing::Here,
        () if valley.trail.contains(&place) => Standing::Behind,
        () if script.exits(valley.here()).any(|it| it == place) => Standing::Next,
        () if is_ahead => Standing::Ahead,
        () => Standing::Missed,
    };
    script.beyond(valley.here()).into_iter().enumerate().map(standing).collect()
}

pub fn draw(valley: &Valley, frame: &mut Frame, area: Rect, focus: Option<&AnyOrder>) {
    let (window, script) = (Window::on(valley, area), valley.script());
    let standings = standings(valley, focus);
    draw_ground(valley, frame, &window);

    let places = 0..script.places.len();
    let paths = places.flat_map(|from| script.exits(from).map(move |to| (from, to)));
    let path = |(from, to)| match (standings[from], standings[to]) {
        (Standing::Here, standing) => (standing, from, to),
        (Standing::Behind, Standing::Behind | Standing::Here) => (Standing::Behind, from, to),
        (Standing::InFocus, _) => (Standing::Next, from, to),
        (Standing::Next | Standing::Ahead, _) => (Standing::Ahead, from, to),
        _ => (Standing::Missed, from, to),
    };
    let mut paths: Vec<_> = paths.map(path).filter(|it| it.0 != Standing::Missed).collect();
    paths.sort_unstable();
    for (standing, from, to) in paths {
        draw_path(frame, &window, [from, to].map(|it| script.places[it].at), standing);
    }

    for (place, plate) in window.plates(valley, &standings) {
        draw_plate(valley, frame, plate, place, standings[place]);
    }
    draw_key(frame, Rect { y: window.area.bottom(), height: 1, ..area });
}

pub fn order_at(valley: &Valley, area: Rect, at: Position) -> Option<Order> {
    let standings = standings(valley, None);
    let plates = Window::on(valley, area).plates(valley, &standings);
    let (place, _) = plates.into_iter().find(|(_, plate)| plate.contains(at))?;
    (standings[place] == Standing::Next && valley.phase == Phase::Camp)
        .then_some(Order::March(place))
}

fn draw_ground(valley: &Valley, frame: &mut Frame, window: &Window) {
    let theme = frame.theme;
    for at in window.area.positions() {
        let column = i32::from(at.x - window.area.x) + window.origin.0;
        let (x, y) = (column / window.stretch, i32::from(at.y - window.area.y) + window.origin.1);
        let row = valley.script().map.get(y as usize);
        let terrain =
            row.and_then(|row| row.as_bytes().get(x as usize)).map_or('.', |&it| it.into());
        let (glyphs, colours) = theme.ground(terrain, x as u16, y as u16);
        let glyph = glyphs[(column % window.stretch) as usize];
        // Without shades to tell them apart, the paths need bare ground to show on.
        let glyph = if glyph == '.' { ' ' } else { glyph };
        frame.put(at.x, at.y, glyph, colours.ink.mix(colours.face, 30).on(colours.face));
    }
}

fn draw_path(frame: &mut Frame, window: &Window, ends: [Cell; 2], standing: Standing) {
    let theme = frame.theme;
    let (glyph, style): (char, Style) = match standing {
        Standing::InFocus => ('•', theme.accent.bold()),
        Standing::Behind => ('•', theme.info.into()),
        Standing::Next => ('•', theme.text.into()),
        _ => ('·', theme.text.mix(theme.muted, 40).bold()),
    };
    let [from, to] = ends.map(|at| window.spot(at)).map(|(x, y)| Cell::new(x as i16, y as i16));
    for cell in from.line_to(to) {
        if let Some(at) = window.position((cell.x.into(), cell.y.into())) {
            frame.put(at.x, at.y, glyph, style);
        }
    }
}

/// What may wait at a place ahead: its mark, and what that means.
const fn marks(theme: &Theme) -> [((char, Rgb), &'static str); 5] {
    [
        (('×', theme.bad), "battle"),
        (('●', theme.good), "none"),
        (('?', theme.accent), "maybe"),
        (('▲', theme.accent), "way out"),
        (('!', theme.accent), "landmark"),
    ]
}

fn draw_key(frame: &mut Frame, row: Rect) {
    let theme = frame.theme;
    let entries = marks(theme).into_iter().take(if row.width < 48 { 4 } else { 5 }).flat_map(
        |((mark, colour), meaning)| {
            let meaning = Span::styled(format!(" {meaning}"), theme.muted);
            ["  ".into(), Span::styled(mark.to_string(), colour.bold()), meaning]
        },
    );
    frame.line(row, Line::from_iter(entries.skip(1)).centered());
}

fn draw_plate(valley: &Valley, frame: &mut Frame, plate: Rect, place: usize, standing: Standing) {
    let (theme, stop) = (frame.theme, &valley.script().places[place]);
    let [battle, none, maybe, way_out, landmark] = marks(theme).map(|(mark, _)| mark);
    let (mark, colour) = match (standing, valley.is_a_battle_at(place)) {
        (Standing::Here, _) => ('@', theme.text),
        (Standing::Behind, _) => ('✓', theme.info),
        (Standing::Missed, _) => ('○', theme.muted),
        _ if stop.is_a_finale() => way_out,
        _ if stop.landmark => landmark,
        (_, Some(true)) => battle,
        (_, Some(false)) => none,
        (_, None) => maybe,
    };
    let style: Style = match standing {
        Standing::InFocus => theme.badge.into(),
        Standing::Here => theme.squad(0).into(),
        Standing::Next => theme.text.bold().bg(theme.bar.into()),
        Standing::Ahead => theme.text.mix(theme.muted, 40).on(theme.bar),
        Standing::Behind | Standing::Missed => theme.muted.on(theme.bar),
    };
    if plate.width == 1 {
        return frame.put(plate.x, plate.y, mark, colour.bold());
    }
    frame.fill(plate, style);
    let margin = plate.width.saturating_sub(width(&stop.name) + 2) / 2;
    let x = plate.x + margin;
    frame.text(x, plate.y, &fit(&format!("{mark} {}", stop.name), plate.width - margin), style);
    if standing < Standing::Here {
        frame.put(x, plate.y, mark, colour.bold());
    }
}
