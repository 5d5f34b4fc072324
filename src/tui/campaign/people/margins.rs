//! What goes round the People's map: its caption, its gauges and its key.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::look;
use crate::campaign::people::People;
use crate::campaign::people::tables::HUNT;
use crate::campaign::people::words::odds::parts;
use crate::campaign::people::words::terms::{home, place, stay};
use crate::engine::grid::Cell;
use crate::narrate::{self, capitalised, say};
use crate::tui::campaign::ink::{inked, paragraphs, wrapped};
use crate::tui::widgets::{bar, rule, spread, take_rows};
use crate::tui::{Frame, Rgb};

/// The width of the key beside a large map, with the gap before it.
pub const KEY_COLUMNS: u16 = 30;

/// What the cell in focus is. Rows to spare go to the key of a small map, or else to gauges.
pub fn draw_caption(
    frame: &mut Frame,
    mut area: Rect,
    people: &People,
    goal: Cell,
    is_small: bool,
) {
    let (theme, region) = (frame.theme, &people.region);
    let mut listed = people.within_reach().chain(region.camps());
    let caption = if goal == region.home() {
        say![narrate::Span::number(home(people)), narrate::Span::quiet(format!(" {goal}"))]
    } else if listed.any(|cell| cell == goal) {
        let name = narrate::Span::number(&region.ground(goal).name);
        say![name, narrate::Span::quiet(format!(" {goal} ")), place(people, goal)]
    } else {
        // No choice gives the odds of a cell that was clicked.
        let finding = people.chance_at(goal);
        let odds = say![narrate::Span::number(format!("{}% ", finding.total())), parts(&finding)];
        frame.lines(area, wrapped(&[odds], theme, area.width));
        return;
    };
    if area.height < 2 {
        frame.line(area, inked(&caption, theme));
        return;
    }
    frame.lines(take_rows(&mut area, 2), wrapped(&[caption], theme, area.width));
    if is_small {
        frame.lines(area, wrapped(&short_key(people), theme, area.width));
    } else {
        draw_gauges(frame, area, people);
    }
}

/// The counters that are on a small map, and then its marks.
fn short_key(people: &People) -> [narrate::Line; 2] {
    let party = people.party().count().to_string();
    let counters = [
        Some(("Cv", "Caves")),
        people.region.tents.map(|_| ("Tn", "tents")),
        people.caches.first().map(|_| ("Mt", "meat")),
        (!people.is_home()).then_some((&*party, "party")),
    ];
    let marks = [("•", "camp"), ("*", "known prey"), ("&", "great herd")];
    let entry = |(mark, meaning): (&str, &str)| {
        say![narrate::Span::number(mark), narrate::Span::quiet(format!(" {meaning}"))]
    };
    [
        narrate::Line::joined(counters.into_iter().flatten().map(entry), " "),
        narrate::Line::joined(marks.map(entry), " "),
    ]
}

/// How far the store goes towards spring, and the load, or at home the winter.
fn draw_gauges(frame: &mut Frame, area: Rect, people: &People) {
    const FIGURES: u16 = 20;
    let theme = frame.theme;
    let gauge = |label: &str, value: u32, full: u32, unit: &str, colour: Rgb| {
        let label = Span::styled(format!("{label:<7}"), theme.muted);
        let columns = area.width.saturating_sub(8 + FIGURES);
        let bar = bar(value.min(full), full.max(1), columns, colour, theme);
        let figures = Span::styled(format!(" {value} of {full} {unit}"), theme.muted);
        Line::from_iter([label].into_iter().chain(bar).chain([figures]))
    };
    let low = if people.is_running_low() { theme.bad } else { theme.good };
    let store = gauge("Store", people.days_in_store(), people.days_to_spring().into(), "days", low);
    let (day, days) = (people.time.day().into(), people.calendar.days().into());
    let second = match people.is_home() {
        true => gauge("Winter", day, days, "days", theme.info),
        false => gauge("Load", people.load.total(), people.capacity(), "meals", theme.accent),
    };
    frame.lines(area, [store, second]);
}

/// The marks, the lands with their chances to find prey, and the great herds.
pub fn draw_key(frame: &mut Frame, area: Rect, people: &People) {
    let theme = frame.theme;
    let marks = [
        (Span::styled("•", theme.text.bold()), "A ground's best camp"),
        (Span::styled("*", theme.good.bold()), "Known for one prey"),
        (Span::styled("&&", theme.grazer), "A great herd"),
        (Span::styled("&", theme.good.bold()), "One is coming"),
    ];
    let entry = |(mark, meaning): (Span<'static>, &str)| {
        let gap = " ".repeat(4 - mark.width());
        Line::from_iter([mark, Span::styled(format!("{gap}{}", capitalised(meaning)), theme.text)])
    };
    let lands =
        HUNT.lands.iter().map(|row| (look(row.land, theme).0, &*row.marks, &*row.name, row.chance));
    let water = (theme.terrain('~'), "~~", "waterside", HUNT.waterside);
    let lands = lands.chain([water]).map(|(colours, marks, name, chance)| {
        let chance = Line::styled(format!("{chance:+}%"), theme.muted);
        spread(entry((Span::styled(marks.to_owned(), colours.plain()), name)), chance, area.width)
    });
    let herds: Vec<_> = people.known_herds().map(|it| say![stay(people, it), "."]).collect();
    let parts = [
        ("Key", marks.map(entry).into()),
        ("Finding prey", lands.collect()),
        ("Great herds", paragraphs(&herds, theme, area.width)),
    ];
    let mut rest = area;
    for (title, lines) in parts.into_iter().filter(|(_, lines)| !Vec::is_empty(lines)) {
        rest = rule(frame, rest, title);
        rest = frame.lines(rest, lines);
        take_rows(&mut rest, 1);
    }
}
