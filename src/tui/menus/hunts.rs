//! The series of hunts, with the medals that the player has won in each.

use ratatui::layout::{Constraint, Layout, Margin, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType};

use super::preview::ScenarioPreview;
use crate::content::{Checked, catalogue};
use crate::engine::model::{Medal, Scenario};
use crate::engine::rules::medals::MedalState;
use crate::narrate::{self, counted};
use crate::store::folders::Folders;
use crate::store::{Best, BestResults, Finish};
use crate::tui::battle::BattleScreen;
use crate::tui::battle::map::{Minimap, Palette};
use crate::tui::widgets::{
    Fact, MedalCard, Menu, MenuEvent, bar, centred, draw_medals, fact, header, lay_out, rule,
    spread, star, take_rows, wrap,
};
use crate::tui::{Actions, Context, Frame, Hint, Input, Nav, Screen, Theme};

const LIST_COLUMNS: u16 = 32;
/// A large window has a tile for each hunt in place of the list.
const TILE: Size = Size::new(26, 9);
const TILES_ACROSS: u16 = 3;
const TILES: Size = Size::new(TILES_ACROSS * TILE.width, 1 + 4 * TILE.height);
/// Room for the largest hunt's map at full size, under its name.
const MAP_COLUMNS: u16 = 80;
const MAP_ROWS: u16 = 25;
/// The premise, the medals, and a gap before each.
const STORY_ROWS: u16 = 9;
const FACT_ROWS: u16 = 7;
const BANNER: [&str; 2] = ["█ █ █ █ █▄ █ ▀█▀ █▀▀", "█▀█ █▄█ █ ▀█  █  ▄▄█"];

struct Hunt {
    id: String,
    checked: Checked,
    preview: ScenarioPreview,
    best: Option<Best>,
    /// Whether the player has each of its medals.
    held: Vec<bool>,
}

#[derive(Default)]
pub struct HuntsScreen {
    hunts: Vec<Hunt>,
    menu: Menu,
    /// Where each hunt's tile was drawn, if there were tiles.
    tiles: Vec<Rect>,
}

impl Hunt {
    fn read_all(folders: &Folders) -> Vec<Self> {
        let results = BestResults::load(folders);
        let hunt = |listing: catalogue::Listing| {
            let (id, checked) = (listing.id, listing.scenario.ok()?);
            let titles = results.medals(&id);
            let held = checked.outline().medals.iter().map(|it| titles.contains(&it.title));
            let preview = ScenarioPreview::opening(checked.scenario(0).into(), Some(Medal::SIDE));
            Some(Self {
                preview,
                best: results.of(&id).cloned(),
                held: held.collect(),
                checked,
                id,
            })
        };
        catalogue::hunts().into_iter().filter_map(hunt).collect()
    }

    fn scenario(&self) -> &Scenario {
        self.checked.outline()
    }

    fn is_won(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.finish == Finish::Victory)
    }

    fn label(&self, number: u16, theme: &Theme) -> Line<'static> {
        let number = Span::styled(format!("{number:>2} "), theme.muted);
        vec![number, self.scenario().name.clone().into()].into()
    }

    fn stars(&self, theme: &Theme) -> Line<'static> {
        self.held.iter().flat_map(|&it| [" ".into(), star(it, theme)]).skip(1).collect()
    }

    fn facts(&self, theme: &Theme) -> Vec<Fact> {
        let mut facts = self.preview.forces(self.scenario().side_ids(), theme);
        facts.push(fact("Time", counted(self.scenario().turns.0.into(), "turn")));
        facts.extend(self.best.as_ref().map(|best| fact("Your best", best.to_string())));
        facts
    }

    /// The first paragraph of its briefing, and its medals. Returns what is left of the area.
    fn draw_story(&self, frame: &mut Frame, mut area: Rect) -> Rect {
        let (theme, scenario) = (frame.theme, self.scenario());
        take_rows(&mut area, 1);
        let mut premise =
            wrap(&scenario.briefing.lines().next().unwrap_or_default().into(), area.width);
        premise.resize(premise.len().max(2), Line::default());
        let mut area = frame.lines(area, premise);
        let gap = u16::from(area.height > 5);
        take_rows(&mut area, gap);
        let medals = narrate::medals(scenario, [MedalState::Open(None); Medal::MOST]);
        let card = |(citation, &is_held): (_, &bool)| MedalCard {
            citation,
            metal: is_held.then_some(theme.accent),
            note: Span::default(),
        };
        draw_medals(frame, area, &Vec::from_iter(medals.iter().zip(&self.held).map(card)))
    }
}

impl HuntsScreen {
    pub fn new() -> Self {
        Self { menu: Menu::with_preview(), ..Self::default() }
    }

    /// Opens on the first hunt that is not yet won. After a new win, goes on from that one.
    fn take_hunts(&mut self, hunts: Vec<Hunt>) {
        let unwon = |from| (from..hunts.len()).find(|&place| !hunts[place].is_won());
        let mut pairs = hunts.iter().zip(&self.hunts);
        if let Some(won) = pairs.rposition(|(now, before)| now.is_won() && !before.is_won()) {
            self.menu.select(unwon(won).unwrap_or(won));
        } else if self.hunts.is_empty() {
            let unfinished = || hunts.iter().position(|hunt| hunt.held.contains(&false));
            self.menu.select(unwon(0).or_else(unfinished).unwrap_or(0));
        }
        self.hunts = hunts;
    }

    /// The tile that the input points at or steps to.
    fn tile_for(&self, input: &Input, cx: &Context) -> Option<usize> {
        let step = match (input, cx.action(input)) {
            (&Input::Click(at), _) => return self.tiles.iter().position(|tile| tile.contains(at)),
            (_, Some(Nav::Left)) => -1,
            (_, Some(Nav::Right)) => 1,
            (_, Some(Nav::Up)) => -(TILES_ACROSS as isize),
            (_, Some(Nav::Down)) => TILES_ACROSS as isize,
            _ => return None,
        };
        let place = self.menu.selected() as isize + step;
        place.checked_rem_euclid(self.tiles.len() as isize).map(|place| place as usize)
    }

    /// How many of all the medals the player has.
    fn total(&self, theme: &Theme, columns: u16) -> Line<'static> {
        let all = self.hunts.iter().flat_map(|hunt| &hunt.held);
        let (held, all) = (all.clone().filter(|&&it| it).count() as u32, all.count() as u32);
        let total = format!("{held:>2} of {all} medals ");
        let bar = bar(held, all, columns - total.len() as u16, theme.accent, theme);
        [Span::styled(total, theme.accent.bold())].into_iter().chain(bar).collect()
    }

    fn draw_list(&mut self, frame: &mut Frame, area: Rect) {
        let (theme, columns) = (frame.theme, area.width - Menu::MARGINS);
        let row = |(hunt, number): (&Hunt, u16)| {
            spread(hunt.label(number, theme), hunt.stars(theme), columns)
        };
        self.menu.draw(frame, area, self.hunts.iter().zip(1..).map(row));
    }

    fn draw_tiles(&mut self, frame: &mut Frame, area: Rect) {
        let theme = frame.theme;
        for (hunt, place) in self.hunts.iter().zip(0..) {
            let (across, down) = (place % TILES_ACROSS, place / TILES_ACROSS);
            let (x, y) = (area.x + across * TILE.width, area.y + down * TILE.height + 1);
            let tile = Rect::new(x, y, TILE.width - 1, TILE.height - 1);
            let is_chosen = usize::from(place) == self.menu.selected();
            let (border, ink) = match is_chosen {
                true => (BorderType::Double, theme.accent),
                false => (BorderType::Rounded, theme.line),
            };
            frame.render(Block::bordered().border_type(border).border_style(ink), tile);
            let mut edge = tile.inner(Margin::new(1, 0));
            let padded = |line: Line<'static>| {
                Line::from_iter([" ".into()].into_iter().chain(line).chain([" ".into()]))
            };
            let label = Line::from(format!("{} {}", place + 1, hunt.scenario().name));
            let style = if is_chosen { theme.accent.bold() } else { theme.text.into() };
            frame.line(take_rows(&mut edge, 1), padded(label).style(style).centered());
            let inside = take_rows(&mut edge, tile.height - 2);
            frame.line(edge, padded(hunt.stars(theme)).centered());
            let ScenarioPreview { scenario, scene, side } = &hunt.preview;
            let minimap = Minimap::within(&scenario.map, inside.as_size());
            let palette = Palette::new(scenario, theme, *side);
            let lines = minimap.lines(palette, scene.as_ref(), scenario.map.bounds());
            frame.lines(centred(inside, minimap.size().width, minimap.size().height), lines);
            if is_chosen {
                frame.set_cursor(tile.as_position());
            }
            self.tiles.push(tile);
        }
    }
}

impl Screen for HuntsScreen {
    fn update(&mut self, mut input: Input, cx: &mut Context) {
        if matches!(input, Input::Shown) {
            cx.run_io(Hunt::read_all);
        } else if let Some(hunts) = input.take() {
            self.take_hunts(hunts);
        } else if cx.action(&input) == Some(Nav::Back) {
            cx.close();
        }
        let chosen = match self.tile_for(&input, cx) {
            Some(place) if place == self.menu.selected() && matches!(input, Input::Click(_)) => {
                place
            }
            Some(place) => return self.menu.select(place),
            None => match self.menu.update(&input, cx.keys, self.hunts.len()) {
                Some(MenuEvent::Chosen(place)) => place,
                _ => return,
            },
        };
        let Hunt { id, checked, .. } = &self.hunts[chosen];
        cx.open(BattleScreen::hunt(id, checked));
    }

    fn draw(&mut self, frame: &mut Frame) {
        let theme = frame.theme;
        let area = header(frame, "Hunts", "Ten minutes each. Outwit what you cannot outfight.");
        let whole = Size::new(TILES.width + 2 + MAP_COLUMNS, MAP_ROWS + STORY_ROWS + FACT_ROWS);
        let has_tiles = area.width >= whole.width && area.height >= whole.height;
        let (choices, rows) = match has_tiles {
            true => (TILES.width, whole.height),
            false => (LIST_COLUMNS, MAP_ROWS + STORY_ROWS),
        };
        let columns = choices + 2 + MAP_COLUMNS;
        let has_banner = area.height >= rows + 3 && theme.has_blocks();
        let mut area = centred(area, columns, rows + 3 * u16::from(has_banner));
        if has_banner {
            let banner = BANNER.map(|row| Line::styled(format!("  {row}"), theme.accent));
            frame.lines(take_rows(&mut area, 3), banner);
        }
        let panes = [Constraint::Length(choices), Constraint::Fill(1)];
        let [mut left, right] = Layout::horizontal(panes).spacing(2).areas(area);
        let top = take_rows(&mut left, 1).inner(Margin::new(2, 0));
        frame.line(top, self.total(theme, top.width));
        self.tiles.clear();
        let list = take_rows(&mut left, self.hunts.len() as u16);
        if has_tiles {
            // The menu must forget where its rows were.
            self.menu.draw(frame, Rect::ZERO, self.hunts.iter().map(|_| Line::default()));
            self.draw_tiles(frame, list);
        } else {
            self.draw_list(frame, list);
        }
        let Some(hunt) = self.hunts.get(self.menu.selected()) else { return };
        let mut below = rule(frame, right, &hunt.scenario().name);
        let for_map = below.height.saturating_sub(STORY_ROWS - 1);
        let map_rows = hunt.preview.draw_map(frame, Rect { height: for_map, ..below });
        // In a small window the story runs under the list too, and the facts wait for the briefing.
        if area.width < columns || area.height < rows {
            take_rows(&mut area, 1 + map_rows.max(list.height));
            hunt.draw_story(frame, area);
            return;
        }
        take_rows(&mut below, map_rows);
        let under = hunt.draw_story(frame, below);
        let mut aside = if has_tiles { under } else { left.inner(Margin::new(2, 0)) };
        take_rows(&mut aside, 1);
        frame.lines(aside, lay_out(&hunt.facts(theme), theme, aside.width));
    }

    fn key_line(&self) -> Vec<Hint> {
        let choose = Nav::Up.hint().through(Nav::Down).label("Choose");
        vec![Nav::Select.hint().label("Play"), choose, Nav::Back.hint()]
    }

    fn help(&self) -> &'static str {
        "Each hunt is a small battle that force alone will not win. They are in the order in which \
         they are best played, but none is locked.\n\n\
         Each has three *medals*, and all need a win. You need not win them in one game: those \
         that you have are kept.\n\n\
         Hints and undo are free. A game in which the sergeant gave orders for you earns nothing."
    }
}
