//! The picture of The Pack: the day, the wolves, their country, and each throw against its table.

mod country;
mod scene;

use ratatui::layout::{Constraint, Layout, Position, Rect};
use ratatui::text::{Line, Span};

use super::ink::inked;
use crate::campaign::AnyOrder;
use crate::campaign::pack::odds::Band;
use crate::campaign::pack::words::family::progress;
use crate::campaign::pack::words::sheets::{condition, faces, title};
use crate::campaign::pack::{Order, Pack, Phase, Pup, Test, Wolf};
use crate::engine::dice::Face;
use crate::narrate::{percent, say};
use crate::tui::widgets::{bar, fit, rule, spread, take_rows};
use crate::tui::{Frame, Theme};

/// A heading, and the rows of the longest table.
const TABLE_ROWS: u16 = 8;
/// From this width, two tables or two wolves go side by side.
const WIDE: u16 = 70;
const NAME: u16 = Wolf::LONGEST_NAME as u16 + 1;

pub fn draw(pack: &Pack, frame: &mut Frame, mut area: Rect, focus: Option<&AnyOrder>) {
    let is_wide = area.width >= WIDE;
    let is_gathering = pack.phase == Phase::Gathering;
    let next = next_test(pack, focus);
    let [first, second] = tests(pack, next);
    let others = Test::ALL.into_iter().filter(|it| ![first, second].contains(it));
    let mut tests = [first, second].into_iter().chain(others);
    let mut draw_tables = |frame: &mut Frame, places: Vec<Rect>| {
        for (area, test) in places.into_iter().zip(&mut tests) {
            draw_table(frame, area, pack, test, test == next);
        }
    };
    if !is_gathering {
        let Shelf { tables, map, pups } = Shelf::of(pack, area);
        area.height = area.height.saturating_sub(TABLE_ROWS);
        draw_tables(frame, tables);
        if let Some(map) = map {
            country::draw(frame, map, pack, goal(focus));
        }
        if let Some(row) = pups {
            frame.line(row, litter(&pack.pups, frame.theme));
        }
    }

    let (abreast, gap) = (if is_wide && !is_gathering { 2 } else { 1 }, u16::from(is_wide));
    let pups = if is_wide { &pack.pups[..] } else { &[] };
    let roster_rows = (pack.wolves.len() + pups.len()).div_ceil(abreast) as u16;
    let scene_rows = area.height.saturating_sub(roster_rows + 2 * gap);
    if scene_rows >= scene::FEWEST_ROWS && frame.theme.shows_shades() {
        scene::draw(frame, take_rows(&mut area, scene_rows), pack);
    } else if scene_rows >= TABLE_ROWS && !is_gathering {
        draw_tables(frame, columns(take_rows(&mut area, scene_rows), abreast));
    }
    take_rows(&mut area, gap);
    let roster = columns(take_rows(&mut area, roster_rows), abreast);
    for place in 0..pack.wolves.len() + pups.len() {
        let (column, row) = (roster[place / usize::from(roster_rows)], place as u16 % roster_rows);
        let (theme, leads) = (frame.theme, pack.leader == Some(place));
        let line = match pack.wolves.get(place) {
            Some(wolf) if is_gathering => introduction(wolf, leads, theme, column.width),
            Some(wolf) => standing(wolf, leads, thrown_by(pack, place), theme, column.width),
            None => pup(&pups[place - pack.wolves.len()], theme),
        };
        if let Some(row) = column.rows().nth(row.into()) {
            frame.line(row, line);
        }
    }
}

/// A click on a ground is the order to move there.
pub fn order_at(pack: &Pack, area: Rect, at: Position) -> Option<Order> {
    let map = Shelf::of(pack, area).map.filter(|_| pack.phase == Phase::Ranging)?;
    let ground = country::tiles(map).position(|tile| tile.contains(at))?;
    (ground != pack.country.here).then_some(Order::Move(ground))
}

/// The foot of the picture: the tables during a hunt, and the map between hunts.
struct Shelf {
    tables: Vec<Rect>,
    map: Option<Rect>,
    /// A row for them all, where the roster has none for each.
    pups: Option<Rect>,
}

impl Shelf {
    fn of(pack: &Pack, mut area: Rect) -> Self {
        let above = area.height.saturating_sub(TABLE_ROWS);
        take_rows(&mut area, above);
        let is_wide = area.width >= WIDE;
        let mut tables = columns(area, if is_wide { 2 } else { 1 });
        let has_a_map = pack.country.grounds.len() > 1;
        let mut map = match pack.phase {
            Phase::Trail { .. } | Phase::Morsel { .. } | Phase::Watching { .. } => None,
            _ if !has_a_map => None,
            Phase::Ranging if pack.hours > 0 => tables.pop(),
            _ => tables.drain(..).reduce(Rect::union),
        };
        let pups = map.as_mut().filter(|_| !is_wide).map(|map| take_rows(map, 1));
        Self { tables, map, pups }
    }
}

fn goal(focus: Option<&AnyOrder>) -> Option<usize> {
    if let Some(&AnyOrder::Pack(Order::Move(ground))) = focus { Some(ground) } else { None }
}

fn columns(area: Rect, count: usize) -> Vec<Rect> {
    Layout::horizontal(vec![Constraint::Fill(1); count]).spacing(2).split(area).to_vec()
}

/// The throw that the player is thinking of, or else the one that comes next.
fn next_test(pack: &Pack, focus: Option<&AnyOrder>) -> Test {
    match (focus, pack.phase) {
        (Some(AnyOrder::Pack(Order::Track)), _) => Test::Perception,
        (Some(AnyOrder::Pack(Order::Select)), _) => Test::Selection,
        (_, Phase::Trail { .. }) => Test::Luck,
        (_, Phase::Watching { quarry, .. }) if quarry.herd.is_some() => Test::Rank,
        _ => Test::Perception,
    }
}

/// The table of the last throw, and then that of the next.
fn tests(pack: &Pack, next: Test) -> [Test; 2] {
    match pack.last.as_ref().map_or(next, |last| last.test) {
        last if last != next => [last, next],
        Test::Perception => [next, Test::Luck],
        _ => [next, Test::Rank],
    }
}

fn thrown_by(pack: &Pack, place: usize) -> Option<Face> {
    pack.last.as_ref()?.faces.iter().find(|&&(wolf, _)| wolf == place).map(|&(_, face)| face)
}

fn chip(face: Option<Face>, theme: &Theme) -> Span<'static> {
    face.map_or("    ".into(), |face| Span::styled(format!(" {face:>2} "), theme.die))
}

/// The leader's has a star.
fn name(wolf: &Wolf, leads: bool, theme: &Theme) -> Span<'static> {
    let colour = if wolf.runs() { theme.text } else { theme.muted };
    let name = format!("{}{}", wolf.name, if leads { "*" } else { "" });
    Span::styled(fit(&name, NAME), colour.bold())
}

fn pup(pup: &Pup, theme: &Theme) -> Line<'static> {
    let mut line = Line::from(Span::styled(fit(&pup.name, NAME), theme.text));
    line.push_span(Span::styled("pup, ", theme.muted));
    line.extend(inked(&say![progress(pup)], theme));
    line
}

fn litter(pups: &[Pup], theme: &Theme) -> Line<'static> {
    let name = |pup: &Pup| {
        Span::styled(format!("{} ", pup.name), if pup.hunger > 0 { theme.bad } else { theme.text })
    };
    let starving =
        pups.iter().any(|pup| pup.hunger > 0).then(|| Span::styled("starving", theme.bad));
    let lead = (!pups.is_empty()).then(|| Span::styled("Pups: ", theme.muted));
    lead.into_iter().chain(pups.iter().map(name)).chain(starving).collect()
}

fn introduction(wolf: &Wolf, leads: bool, theme: &Theme, columns: u16) -> Line<'static> {
    let nature = wolf.nature.row();
    let does = if columns >= WIDE { fit(&nature.does, columns - 19) } else { String::new() };
    let nature = Span::styled(fit(&nature.name, 8), theme.accent);
    Line::from(vec![name(wolf, leads, theme), nature, Span::styled(does, theme.muted)])
}

fn standing(
    wolf: &Wolf,
    leads: bool,
    thrown: Option<Face>,
    theme: &Theme,
    columns: u16,
) -> Line<'static> {
    let colour = match wolf.is_hurt() {
        false => theme.good,
        true if wolf.is_fit() && !wolf.is_frail() => theme.accent,
        true => theme.bad,
    };
    let hp = wolf.hp.max(0).unsigned_abs().into();
    let mut line = Line::from(name(wolf, leads, theme));
    line.extend(bar(hp, Wolf::FULL_HP as u32, columns.saturating_sub(28).min(15), colour, theme));
    line.push_span(Span::styled(format!("{:>4} ", wolf.hp), colour));
    line.extend(inked(&say![condition(wolf)], theme));
    spread(line, chip(thrown, theme), columns)
}

/// With its odds if it is yet to be thrown on, and with the best throw on each row if it has been.
fn draw_table(frame: &mut Frame, area: Rect, pack: &Pack, test: Test, is_next: bool) {
    let theme = frame.theme;
    let last = pack.last.as_ref().filter(|last| last.test == test);
    let thrown = || last.iter().flat_map(|last| &last.faces).map(|&(_, face)| face);
    let row = |band: Band| {
        let landed = thrown().find(|face| (band.from..=band.to).contains(face));
        let style = if landed.is_some() { theme.accent.bold() } else { theme.text.into() };
        let left = Line::from(vec![
            Span::styled(format!("{:>5} ", faces(band.from, band.to)), theme.muted),
            Span::styled(band.words, style),
        ]);
        let mut right = Line::from(chip(landed, theme));
        if is_next || last.is_none() {
            let colour = if is_next { theme.info } else { theme.muted };
            right.push_span(Span::styled(format!("{:>5}", percent(band.chance)), colour));
        }
        spread(left, right, area.width)
    };
    let rest = rule(frame, area, &title(pack, test));
    frame.lines(rest, pack.bands(test).into_iter().map(row));
}
