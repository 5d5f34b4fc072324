//! The player's saves, newest first.

use std::io;
use std::path::PathBuf;

use jiff::tz::TimeZone;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::{Opening, Purpose};
use crate::actions;
use crate::store::documents::file_name;
use crate::store::folders::Folders;
use crate::store::{self, Listed, Summary, Thumbnail};
use crate::tui::widgets::{
    Menu, MenuEvent, Question, draw_faults, fit, header, rule, spread, take_rows,
};
use crate::tui::{Actions, Context, Frame, Hint, Input, KeyTable, Nav, Screen, Theme};

actions! {
    pub enum Saves("Saved games") {
        Replay = ["r"], "Replay", "Watch the battle from its start";
        Delete = ["d", "delete"], "Delete", "Delete the save";
    }
}

struct SaveList {
    saves: Vec<Listed>,
    folder: String,
    zone: TimeZone,
}

struct Delete(PathBuf);
struct Deleted(io::Result<()>);

pub struct LoadScreen {
    listing: SaveList,
    menu: Menu,
}

impl Default for LoadScreen {
    fn default() -> Self {
        Self {
            listing: SaveList { saves: Vec::new(), folder: String::new(), zone: TimeZone::UTC },
            menu: Menu::with_preview(),
        }
    }
}

impl SaveList {
    fn read(folders: &Folders) -> Self {
        let folder = folders
            .saves()
            .map_or("Saving is off: there is no home folder".into(), |it| it.display().to_string());
        Self { saves: store::list(folders), folder, zone: TimeZone::system() }
    }

    fn date(&self, summary: &Summary, pattern: &str) -> String {
        summary.saved.to_zoned_datetime(self.zone.clone()).strftime(pattern).to_string()
    }

    fn row(&self, save: &Listed, theme: &Theme, columns: u16) -> Line<'static> {
        let Ok(summary) = &save.summary else {
            return spread(name_of(save), Span::styled("damaged", theme.bad), columns);
        };
        let turn = match summary.turn.0 {
            _ if summary.finished => "over".into(),
            0 => String::new(),
            turn => format!("turn {turn}"),
        };
        let colour = if summary.autosave { theme.text } else { theme.accent };
        let when = fit(&turn, 8) + &self.date(summary, "%e %b %H:%M");
        spread(Span::styled(summary.name.clone(), colour), Span::styled(when, theme.muted), columns)
    }
}

fn name_of(save: &Listed) -> String {
    match &save.summary {
        Ok(summary) => summary.name.clone(),
        Err(_) => file_name(&save.path),
    }
}

impl LoadScreen {
    pub fn new() -> Self {
        Self::default()
    }
}

impl Screen for LoadScreen {
    fn update(&mut self, mut input: Input, cx: &mut Context) {
        Opening::carry_on(&mut input, cx);
        if matches!(input, Input::Shown) {
            cx.run_io(SaveList::read);
        } else if let Some(listing) = input.take::<SaveList>() {
            let selected = self.listing.saves.get(self.menu.selected());
            let place = selected
                .and_then(|old| listing.saves.iter().position(|save| save.path == old.path));
            self.menu.select(place.unwrap_or(self.menu.selected()));
            self.listing = listing;
        } else if let Some(Delete(path)) = input.take() {
            cx.run_io(move |_| Deleted(store::delete(&path)));
        } else if let Some(Deleted(Err(cause))) = input.take() {
            cx.warn(format!("Not deleted: {cause}"));
        } else if cx.action(&input) == Some(Nav::Back) {
            cx.close();
        }
        let event = self.menu.update(&input, cx.keys, self.listing.saves.len());
        let Some(save) = self.listing.saves.get(self.menu.selected()) else { return };
        let path = save.path.clone();
        match (event, cx.action(&input)) {
            (Some(MenuEvent::Chosen(_)), _) => Opening { path, purpose: Purpose::Play }.start(cx),
            (_, Some(Saves::Replay)) => Opening { path, purpose: Purpose::Replay }.start(cx),
            (_, Some(Saves::Delete)) => {
                let text = format!("\"{}\" will be gone for good.", name_of(save));
                cx.open(Question::confirm("Delete this save?", text, "Delete it", Delete(path)));
            }
            _ => {}
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        let (theme, listing) = (frame.theme, &self.listing);
        let area = header(frame, "Load a game", &listing.folder);
        if listing.saves.is_empty() {
            frame.line(area, "There are no saves yet. Every game saves itself as you play.");
            return;
        }
        let list = Constraint::Length(if area.width < 100 { 41 } else { 48 });
        let [left, right] = Layout::horizontal([list, Constraint::Fill(1)]).spacing(1).areas(area);
        let rows =
            listing.saves.iter().map(|it| listing.row(it, theme, left.width - Menu::MARGINS));
        self.menu.draw(frame, left, rows);
        let save = &listing.saves[self.menu.selected()];
        let summary = match &save.summary {
            Ok(summary) => summary,
            Err(faults) => return draw_faults(frame, right, &name_of(save), faults),
        };
        let mut area = rule(frame, right, &summary.title);
        let rows = draw_table(frame, Rect { height: area.height - 5, ..area }, &summary.preview);
        take_rows(&mut area, rows + 1);
        let turn =
            (summary.turn.0 > 0).then(|| format!("Turn {} of {}: ", summary.turn, summary.turns));
        let how = if summary.autosave { "Autosaved" } else { "Saved" };
        let lines = [
            Line::styled(turn.unwrap_or_default() + &summary.status, theme.text.bold()),
            Line::styled(
                format!("{how} {}", listing.date(summary, "%-d %B %Y, %H:%M")),
                theme.muted,
            ),
            Line::styled(file_name(&save.path), theme.muted),
        ];
        frame.lines(area, lines);
    }

    fn key_line(&self) -> Vec<Hint> {
        let (load, back) = (Nav::Select.hint().label("Load"), Nav::Back.hint());
        match self.listing.saves.is_empty() {
            true => vec![back],
            false => vec![load, Saves::Replay.hint(), Saves::Delete.hint(), back],
        }
    }

    fn key_tables(&self) -> Vec<&'static KeyTable> {
        vec![Saves::TABLE]
    }

    fn help(&self) -> &'static str {
        "Each game has its own autosave, which is written after every order. Saves that you named \
         yourself stay as you left them, however the game goes on."
    }
}

/// A save's picture of its table, shrunk until it fits. Returns the rows that it took.
fn draw_table(frame: &mut Frame, area: Rect, preview: &Thumbnail) -> u16 {
    let theme = frame.theme;
    let rows: Vec<Vec<char>> = preview.rows.iter().map(|row| row.chars().collect()).collect();
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    // A map cell is two columns wide, so at any scale a character covers half as much across as
    // down.
    let down =
        (2 * width).div_ceil(area.width.into()).max(rows.len().div_ceil(area.height.into())).max(1);
    for (band, y) in rows.chunks(down).zip(0..) {
        for x in 0..(2 * width).div_ceil(down) {
            let across = x * down / 2..((x + 1) * down).div_ceil(2);
            let cells = || {
                band.iter().flat_map(|row| row.iter().take(across.end).skip(across.start)).copied()
            };
            let (column, row) = (area.x + x as u16, area.y + y);
            let figure = cells().find(|it| [Thumbnail::ENEMY, Thumbnail::FRIEND].contains(it));
            match figure.or_else(|| cells().next()) {
                Some(mark @ Thumbnail::ENEMY) => frame.put(column, row, mark, theme.monster),
                Some(mark @ Thumbnail::FRIEND) => frame.put(column, row, mark, theme.squad(0)),
                Some(terrain) => {
                    let (glyphs, ground) = theme.ground(terrain, x as u16 / 2, y);
                    frame.put(column, row, glyphs[x % 2], ground.plain());
                }
                None => {}
            }
        }
    }
    rows.len().div_ceil(down) as u16
}
