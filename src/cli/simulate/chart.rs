//! A batch's report, drawn for 80 columns.

use indicatif::HumanCount;
use unicode_width::UnicodeWidthStr;

use super::{Args, Bots};
use crate::ai::Level;
use crate::engine::grid::{Area, Cell, Map, Terrain};
use crate::lab::{Batch, Rate, Report, Results, Trial, WinningHabit};

const COLUMNS: usize = 80;

pub fn battles(
    args: &Args,
    trial: &Trial,
    bots: &Bots,
    batch: &Batch,
    report: &Report,
    habits: &[WinningHabit],
) -> String {
    let scenario = trial.scenario();
    let sides: Vec<_> = scenario
        .side_ids()
        .map(|side| format!("{} ({})", scenario.side(side).name, bots.name(trial, side)))
        .collect();
    let title = match &scenario.loadout {
        Some(loadout) => format!("{} ({loadout})", scenario.name),
        None => scenario.name.clone(),
    };
    let mut sections = results(&title, &sides, "turn", batch, &report.results);
    if report.results.games > 0 {
        sections.push(endings(report));
        sections.extend(medals(trial, report));
        sections.extend(uses(report));
        sections.push(kinds(trial, report));
        sections.push(fallen(&scenario.map, &report.fallen));
        sections.extend(bots.programs.is_empty().then(|| examples(args, trial, &report.results)));
        sections.extend(warning(trial, habits));
    }
    sections.join("\n\n") + "\n"
}

/// The sections that battles and campaigns have in common. Lengths are counted in `unit`s.
pub fn results(
    title: &str,
    sides: &[String],
    unit: &str,
    batch: &Batch,
    results: &Results,
) -> Vec<String> {
    let games = match results.games {
        games if games < batch.games => {
            format!("stopped after {} of {} games", HumanCount(games), HumanCount(batch.games))
        }
        1 => "1 game".to_owned(),
        games => format!("{} games", HumanCount(games)),
    };
    let from =
        if batch.first > 0 { format!(" from number {}", batch.first) } else { String::new() };
    let mut sections = vec![format!("{title}: {games}{from}, seed {}", batch.seed)];
    if results.games > 0 {
        sections.extend([wins(sides, results), lengths(unit, results)]);
    }
    sections
}

/// A bar of `share` of `width` columns, to an eighth of a column.
fn bar(share: f64, width: usize) -> String {
    let eighths = (share * 8.0 * width as f64).ceil() as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

/// Columns as wide as their widest cell: the first and any bar to the left, the rest to the right.
fn table(rows: &[Vec<String>], ends_in_bar: bool) -> String {
    let widest = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max()
    };
    let widths: Vec<_> = (0..).map_while(widest).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let padding = " ".repeat(width - cell.width());
            let is_left = column == 0 || ends_in_bar && column + 1 == widths.len();
            if is_left { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

fn wins(sides: &[String], results: &Results) -> String {
    let row = |name: &str, rate: Rate| {
        let (low, high) = rate.interval();
        vec![
            format!("  {name}"),
            HumanCount(rate.count).to_string(),
            format!("{:.1}%", 100.0 * rate.share()),
            format!("{:.1} to {:.1}", 100.0 * low, 100.0 * high),
            bar(rate.share(), 24),
        ]
    };
    let mut rows = vec![["Wins", "games", "rate", "95% interval"].map(String::from).to_vec()];
    rows.extend(sides.iter().enumerate().map(|(side, name)| row(name, results.win_rate(side))));
    rows.push(row("Draws", results.draw_rate()));
    table(&rows, true)
}

fn lengths(unit: &str, results: &Results) -> String {
    const MOST_ROWS: usize = 20;
    let shortest = results.lengths.iter().position(|&games| games > 0).unwrap_or(0);
    let lengths = &results.lengths[shortest..];
    let span = lengths.len().div_ceil(MOST_ROWS).max(1);
    let counts: Vec<u64> = lengths.chunks(span).map(|games| games.iter().sum()).collect();
    let tallest = counts.iter().copied().max().unwrap_or(1);
    let rows = counts.iter().zip((shortest..).step_by(span)).map(|(&games, from)| {
        let label = match span {
            1 => format!("  {unit} {from}"),
            _ => format!("  {unit}s {from} to {}", from + span - 1),
        };
        vec![label, HumanCount(games).to_string(), bar(games as f64 / tallest as f64, 44)]
    });
    let rows = table(&rows.collect::<Vec<_>>(), true);
    format!("Length: {:.1} {unit}s on average\n{rows}", results.mean_turns())
}

/// A heading over rates, each with its words beside it.
fn rates<'w>(heading: &str, rates: impl Iterator<Item = (Rate, &'w String)>) -> String {
    let row = |(rate, words): (Rate, &String)| {
        let (rate, indent) = (format!("{:7.1}%  ", 100.0 * rate.share()), " ".repeat(10));
        let options = textwrap::Options::new(COLUMNS).initial_indent(&rate);
        format!("\n{}", textwrap::fill(words, options.subsequent_indent(&indent)))
    };
    heading.to_owned() + &rates.map(row).collect::<String>()
}

fn endings(report: &Report) -> String {
    let mut endings = Vec::from_iter(&report.endings);
    endings.sort_by_key(|&(_, &games)| std::cmp::Reverse(games));
    let of = report.results.games;
    rates("Endings", endings.into_iter().map(|(reason, &count)| (Rate { count, of }, reason)))
}

fn warning(trial: &Trial, habits: &[WinningHabit]) -> Option<String> {
    let words = |&WinningHabit { side, habit, wins }: &WinningHabit| {
        let (side, how) = (&trial.scenario().side(side).name, habit.description());
        let appointment = quoted(&format!("{side}={}", habit.name()));
        format!("{side} won {} of {} by {how}: --ai {appointment}", wins.count, wins.of)
    };
    let words = Vec::from_iter(habits.iter().map(words));
    let heading = "Warning: a habit wins, so this battle asks little of its player";
    (!habits.is_empty()).then(|| rates(heading, habits.iter().map(|it| it.wins).zip(&words)))
}

fn medals(trial: &Trial, report: &Report) -> Option<String> {
    let titles = trial.scenario().medals.iter().map(|medal| &medal.title);
    (!report.medals.is_empty()).then(|| rates("Medals", report.medal_rates().zip(titles)))
}

fn uses(report: &Report) -> Option<String> {
    let row = |(name, &count): (&String, &u64)| {
        let mean = count as f64 / report.results.games as f64;
        vec![format!("  {name}"), HumanCount(count).to_string(), format!("{mean:.1}")]
    };
    let heading = ["Fieldcraft", "uses", "in a game"].map(String::from).to_vec();
    let rows: Vec<_> = [heading].into_iter().chain(report.uses.iter().map(row)).collect();
    (!report.uses.is_empty()).then(|| table(&rows, false))
}

fn kinds(trial: &Trial, report: &Report) -> String {
    let scenario = trial.scenario();
    let heading = ["In an average game", "fielded", "killed", "fled", "damage done", "kills"];
    let mut rows = vec![heading.map(String::from).to_vec()];
    for records in report.kinds.chunk_by(|one, next| one.side == next.side) {
        rows.push(vec![format!("  {}", scenario.side(records[0].side).name)]);
        rows.extend(records.iter().map(|record| {
            let means = [record.killed, record.fled, record.damage, record.kills]
                .map(|sum| format!("{:.1}", sum as f64 / report.results.games as f64));
            let name = format!("    {}", scenario.kind(record.kind).name);
            [name, record.fielded.to_string()].into_iter().chain(means).collect()
        }));
    }
    table(&rows, false)
}

/// Two columns a cell where the map fits. A larger one is shrunk, but keeps its shape.
fn fallen(map: &Map, fallen: &[u64]) -> String {
    const SHADES: [char; 4] = ['░', '▒', '▓', '█'];
    let room = COLUMNS - 2;
    let (across, repeats) = match map.width() as usize {
        width if 2 * width <= room => (1, 2),
        width => (width.div_ceil(room), 1),
    };
    let down = 2 * across / repeats;
    let blocks = |y: i16| {
        (0..map.width()).step_by(across).map(move |x| {
            let corner = Cell::new(x, y);
            Area::between(corner, corner.offset(across as i16 - 1, down as i16 - 1))
                .clipped(map.bounds())
        })
    };
    let deaths = |block: Area| block.cells().map(|cell| fallen[map.index(cell)]).sum::<u64>();
    let rows = (0..map.height()).step_by(down);
    let most = rows.clone().flat_map(blocks).map(deaths).max().unwrap_or(0).max(1);
    // Each shade stands for half as many as the next.
    let symbol = |block: Area| match most.checked_div(deaths(block)).map(u64::ilog2) {
        Some(halvings @ 0..4) => SHADES[3 - halvings as usize],
        _ if map.terrain(block.centre()) == Terrain::Open => ' ',
        _ => map.terrain(block.centre()).symbol(),
    };
    let rule = "─".repeat(blocks(0).count() * repeats);
    let lines = rows.map(|y| {
        let cells = blocks(y).flat_map(|block| std::iter::repeat_n(symbol(block), repeats));
        format!("│{}│\n", cells.collect::<String>())
    });
    let key = String::from_iter(SHADES);
    format!("Where figures fell: few {key} most\n┌{rule}┐\n{}└{rule}┘", lines.collect::<String>())
}

/// An argument as a shell needs it.
fn quoted(word: &str) -> String {
    let is_plain = word.chars().all(|it| it.is_alphanumeric() || "-_./=".contains(it));
    if is_plain { word.to_owned() } else { format!("{word:?}") }
}

fn examples(args: &Args, trial: &Trial, results: &Results) -> String {
    let scenario = trial.scenario();
    let unusual =
        scenario.side_ids().filter(|&side| trial.level(side) != Level::usual(scenario, side));
    let levels: String = unusual
        .map(|side| format!("{}={}", scenario.side(side).name, trial.level(side)))
        .map(|appointment| format!(" --ai {}", quoted(&appointment)))
        .collect();
    let loadout = args.variant.loadout.as_ref().map(|name| format!(" --loadout {}", quoted(name)));
    let loadout = loadout.unwrap_or_default();
    let without = match args.variant.without.join(",").as_str() {
        "" => String::new(),
        names => format!(" --without {}", quoted(names)),
    };
    let outcomes = scenario.sides.iter().map(|side| format!("a win for {}", side.name));
    let seeds = outcomes.chain(["a draw".to_owned()]).zip(&results.examples);
    let rows = seeds.filter_map(|(outcome, game)| {
        game.map(|game| vec![format!("  {outcome}"), format!("--seed {}", game.seed)])
    });
    let rows = table(&rows.collect::<Vec<_>>(), true);
    format!(
        "To watch one: monster-hunt play {} --human none{levels}{loadout}{without}\n{rows}",
        quoted(&args.scenario)
    )
}
