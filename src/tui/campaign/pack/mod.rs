//! The picture of The Pack: the day, the wolves, their country, and each throw against its table.

mod country;
mod scene;

use ratatui::layout::{Constraint, Layout, Rect};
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
    let abreast = if is_wide && !is_gathering { 2 } else { 1 };
    let pups = if is_wide { &pack.pups[..] } else { &[] };
    let roster_rows = (pack.wolves.len() + pups.len()).div_ceil(abreast) as u16;
    let gap = u16::from(is_wide);
    let table_rows = if is_gathering { 0 } else { TABLE_ROWS };
    let scene_rows = area.height.saturating_sub(roster_rows + table_rows + 3 * gap);
    if scene_rows >= scene::FEWEST_ROWS && frame.theme.shows_shades() {
        scene::draw(frame, take_rows(&mut area, scene_rows), pack);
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
        frame.line(Rect { y: column.y + row, height: 1, ..column }, line);
    }
    take_rows(&mut area, gap);
    if !is_gathering {
        let next = next_test(pack, focus);
        let [first, second] = tests(pack, next);
        let others = Test::ALL.into_iter().filter(|it| ![first, second].contains(it));
        let mut tests = [first, second].into_iter().chain(others);
        let mut map = shows_the_map(pack, focus, is_wide);
        // Without the scene there may be room for the other tables too.
        for _ in 0..(area.height / TABLE_ROWS).max(1) {
            let mut shelf = columns(take_rows(&mut area, TABLE_ROWS + gap), abreast);
            if let Some(area) = shelf.pop_if(|_| std::mem::take(&mut map)) {
                let area = rule(frame, area, "The country");
                country::draw(frame, area, pack, goal(focus));
            }
            for (area, test) in shelf.into_iter().zip(&mut tests) {
                draw_table(frame, area, pack, test, test == next);
            }
        }
    }
}

/// Between hunts it has the last place on the first shelf. If that is the only one, it gives way
/// to a throw that has been made.
fn shows_the_map(pack: &Pack, focus: Option<&AnyOrder>, is_wide: bool) -> bool {
    let is_moving = focus.is_none() || goal(focus).is_some();
    pack.country.grounds.len() > 1
        && matches!(pack.phase, Phase::Ranging | Phase::Quarrel { .. })
        && (is_wide || is_moving || pack.last.is_none() || pack.hours == 0)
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

/// With its odds if it is yet to be thrown on, and with the best of the last throws if it has been.
fn draw_table(frame: &mut Frame, area: Rect, pack: &Pack, test: Test, is_next: bool) {
    let theme = frame.theme;
    let last = pack.last.as_ref().filter(|last| last.test == test);
    let best = last.and_then(|last| last.faces.first()).map(|&(_, face)| face);
    let row = |band: Band| {
        let landed = best.filter(|face| (band.from..=band.to).contains(face));
        let style = if landed.is_some() { theme.accent.bold() } else { theme.text.into() };
        let left = Line::from(vec![
            Span::styled(format!("{:>5} ", faces(band.from, band.to)), theme.muted),
            Span::styled(band.words, style),
        ]);
        let mut right = Line::from(chip(landed, theme));
        if is_next || best.is_none() {
            let colour = if is_next { theme.info } else { theme.muted };
            right.push_span(Span::styled(format!("{:>5}", percent(band.chance)), colour));
        }
        spread(left, right, area.width)
    };
    let rest = rule(frame, area, title(test));
    frame.lines(rest, pack.bands(test).into_iter().map(row));
}
