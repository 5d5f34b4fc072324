//! Plays into a battle on the real screen, and prints that as the README's SVG picture.

use std::fmt::Write;

use monster_hunt::content;
use monster_hunt::session::{Command, Seat, Setup};
use monster_hunt::tui::Driver;
use monster_hunt::tui::battle::BattleScreen;
use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};

const SCENARIO: &str = "dry-creek";
const SEED: u64 = 3;
const TURNS_PLAYED: usize = 2;
const KEYS: &str = "1 tab tab";
/// The dark theme's colours, for cells that set none.
const INK: &str = "#e2ddd0";
const PAPER: &str = "#16161a";
/// A character's box, in pixels.
const WIDTH: usize = 10;
const HEIGHT: usize = 20;

fn main() -> anyhow::Result<()> {
    let mut game = Seat::new(Setup::new(SCENARIO, content::load(SCENARIO, SEED)?, SEED));
    game.play_on();
    for _ in 0..TURNS_PLAYED {
        game.submit(Command::AutoPhase).map_err(|refusal| anyhow::anyhow!("{refusal:?}"))?;
        game.play_on();
    }
    let mut driver = Driver::new(BattleScreen::new(game));
    driver.wait(std::time::Duration::from_secs(10)).keys(KEYS);
    print!("{}", svg(driver.buffer())?);
    Ok(())
}

fn hex(colour: Color, usual: &str) -> String {
    let Color::Rgb(red, green, blue) = colour else { return usual.into() };
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// Each run of cells that are `alike`, with the column at which it starts.
fn runs(
    row: &[Cell],
    alike: impl FnMut(&Cell, &Cell) -> bool,
) -> impl Iterator<Item = (usize, &[Cell])> {
    row.chunk_by(alike)
        .scan(0, |column, run| Some((std::mem::replace(column, *column + run.len()), run)))
}

fn svg(screen: &Buffer) -> Result<String, std::fmt::Error> {
    let (columns, rows) = (usize::from(screen.area.width), usize::from(screen.area.height));
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}" shape-rendering="crispEdges" font-size="16" font-family="DejaVu Sans Mono, Menlo, Consolas, monospace">"#,
        columns * WIDTH,
        rows * HEIGHT
    );
    for (y, row) in screen.content.chunks(columns).enumerate() {
        for (x, run) in runs(row, |one, next| one.bg == next.bg) {
            let (x, y, width, fill) =
                (x * WIDTH, y * HEIGHT, run.len() * WIDTH, hex(run[0].bg, PAPER));
            write!(
                svg,
                r#"<rect x="{x}" y="{y}" width="{width}" height="{HEIGHT}" fill="{fill}"/>"#
            )?;
        }
        for (x, run) in runs(row, |one, next| (one.fg, one.modifier) == (next.fg, next.modifier)) {
            // Each letter is given its own place, so that any font keeps the columns.
            let letters = (x..).zip(run).filter(|(_, cell)| cell.symbol() != " ");
            let (places, text): (Vec<_>, String) =
                letters.map(|(x, cell)| ((x * WIDTH).to_string(), cell.symbol())).unzip();
            if !text.is_empty() {
                let weight = if run[0].modifier.contains(Modifier::BOLD) {
                    r#" font-weight="bold""#
                } else {
                    ""
                };
                let (y, text) = (y * HEIGHT + 15, text.replace('&', "&amp;").replace('<', "&lt;"));
                write!(
                    svg,
                    r#"<text x="{}" y="{y}" fill="{}"{weight}>{text}</text>"#,
                    places.join(" "),
                    hex(run[0].fg, INK)
                )?;
            }
        }
        svg.push('\n');
    }
    Ok(svg + "</svg>\n")
}
