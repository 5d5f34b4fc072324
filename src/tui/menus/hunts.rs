//! The series of hunts, with the medals that the player has won in each.

use std::sync::Arc;

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span};

use super::preview::ScenarioPreview;
use crate::content::{Checked, catalogue};
use crate::engine::model::{Medal, Scenario};
use crate::engine::rules::medals::MedalState;
use crate::narrate::{self, counted};
use crate::store::folders::Folders;
use crate::store::{Best, BestResults, Finish};
use crate::tui::battle::BattleScreen;
use crate::tui::widgets::{
    MedalCard, Menu, MenuEvent, bar, centred, draw_medals, fact, header, lay_out, rule, spread,
    star, take_rows, wrap,
};
use crate::tui::{Actions, Context, Frame, Hint, Input, Nav, Screen};

const LIST_COLUMNS: u16 = 32;
/// Room for the largest hunt's map at full size, under its name.
const MAP_COLUMNS: u16 = 80;
const MAP_ROWS: u16 = 25;
/// The premise, the medals, and a gap before each.
const STORY_ROWS: u16 = 9;
const BANNER: [&str; 2] = ["█ █ █ █ █▄ █ ▀█▀ █▀▀", "█▀█ █▄█ █ ▀█  █  ▄▄█"];

struct Hunt {
    id: String,
    checked: Checked,
    best: Option<Best>,
    /// Whether the player has each of its medals.
    held: Vec<bool>,
}

#[derive(Default)]
pub struct HuntsScreen {
    hunts: Vec<Hunt>,
    menu: Menu,
    preview: Option<ScenarioPreview>,
}

impl Hunt {
    fn read_all(folders: &Folders) -> Vec<Self> {
        let results = BestResults::load(folders);
        let hunt = |listing: catalogue::Listing| {
            let (id, checked) = (listing.id, listing.scenario.ok()?);
            let titles = results.medals(&id);
            let held = checked.outline().medals.iter().map(|it| titles.contains(&it.title));
            Some(Self { best: results.of(&id).cloned(), held: held.collect(), checked, id })
        };
        catalogue::hunts().into_iter().filter_map(hunt).collect()
    }

    fn scenario(&self) -> &Scenario {
        self.checked.outline()
    }

    fn is_won(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.finish == Finish::Victory)
    }
}

impl HuntsScreen {
    pub fn new() -> Self {
        Self { menu: Menu::with_preview(), ..Self::default() }
    }

    /// Goes to the first hunt that is not yet won, unless nothing has been won since the last look.
    fn take_hunts(&mut self, hunts: Vec<Hunt>) {
        if !hunts.iter().map(Hunt::is_won).eq(self.hunts.iter().map(Hunt::is_won)) {
            let unwon = hunts.iter().position(|hunt| !hunt.is_won());
            let unfinished = || hunts.iter().position(|hunt| hunt.held.contains(&false));
            self.menu.select(unwon.or_else(unfinished).unwrap_or(0));
        }
        self.hunts = hunts;
        self.look_at_selection();
    }

    fn look_at_selection(&mut self) {
        self.preview = self.hunts.get(self.menu.selected()).map(|hunt| {
            ScenarioPreview::opening(Arc::new(hunt.checked.scenario(0)), Some(Medal::SIDE))
        });
    }

    /// The hunts under the count of medals. Returns what is left of the area.
    fn draw_list(&mut self, frame: &mut Frame, mut area: Rect) -> Rect {
        let (theme, columns) = (frame.theme, area.width - Menu::MARGINS);
        let all = self.hunts.iter().flat_map(|hunt| &hunt.held);
        let (held, all) = (all.clone().filter(|&&it| it).count() as u32, all.count() as u32);
        let total = format!("{held:>2} of {all} ");
        let bar = bar(held, all, columns - total.len() as u16 - 2, theme.accent, theme);
        let total = [Span::styled(total, theme.accent.bold())].into_iter().chain(bar);
        let total = Line::from_iter(total.chain([" ".into(), star(true, theme)]));
        frame.line(Rect { x: area.x + 2, ..take_rows(&mut area, 1) }, total);
        let row = |(hunt, number): (&Hunt, u16)| {
            let number = Span::styled(format!("{number:>2} "), theme.muted);
            let stars = hunt.held.iter().flat_map(|&it| [" ".into(), star(it, theme)]).skip(1);
            let name = vec![number, hunt.scenario().name.clone().into()];
            spread(name, Line::from_iter(stars), columns)
        };
        let list = take_rows(&mut area, self.hunts.len() as u16);
        self.menu.draw(frame, list, self.hunts.iter().zip(1..).map(row));
        area
    }

    /// The first paragraph of its briefing, and its medals.
    fn draw_story(frame: &mut Frame, mut area: Rect, hunt: &Hunt) {
        let (theme, scenario) = (frame.theme, hunt.scenario());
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
        draw_medals(frame, area, &Vec::from_iter(medals.iter().zip(&hunt.held).map(card)));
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
        match self.menu.update(&input, cx.keys, self.hunts.len()) {
            Some(MenuEvent::Moved(_)) => self.look_at_selection(),
            Some(MenuEvent::Chosen(row)) => {
                let Hunt { id, checked, .. } = &self.hunts[row];
                cx.open(BattleScreen::hunt(id, checked));
            }
            None => {}
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        let theme = frame.theme;
        let area = header(frame, "Hunts", "Ten minutes each. Outwit what you cannot outfight.");
        let (columns, rows) = (LIST_COLUMNS + 2 + MAP_COLUMNS, MAP_ROWS + STORY_ROWS);
        let has_banner = area.height >= rows + 3 && theme.has_blocks();
        let mut area = centred(area, columns, rows + 3 * u16::from(has_banner));
        if has_banner {
            let banner = BANNER.map(|row| Line::styled(format!("  {row}"), theme.accent));
            frame.lines(take_rows(&mut area, 3), banner);
        }
        let panes = [Constraint::Length(LIST_COLUMNS), Constraint::Fill(1)];
        let [left, right] = Layout::horizontal(panes).spacing(2).areas(area);
        let mut aside = self.draw_list(frame, left);
        let Some((hunt, preview)) = self.hunts.get(self.menu.selected()).zip(self.preview.as_ref())
        else {
            return;
        };
        let scenario = hunt.scenario();
        let mut below = rule(frame, right, &scenario.name);
        let for_map = below.height.saturating_sub(STORY_ROWS - 1);
        let map_rows = preview.draw_map(frame, Rect { height: for_map, ..below });
        // In a small window the story runs under the list too, and the facts wait for the briefing.
        if area.width < columns || area.height < rows {
            take_rows(&mut area, (map_rows + 1).max(aside.y - left.y));
            return Self::draw_story(frame, area, hunt);
        }
        take_rows(&mut below, map_rows);
        Self::draw_story(frame, below, hunt);
        let best = hunt.best.as_ref().map(|best| fact("Your best", best.to_string()));
        let time = fact("Time", counted(scenario.turns.0.into(), "turn"));
        let facts =
            preview.forces(scenario.side_ids(), theme).into_iter().chain([time]).chain(best);
        take_rows(&mut aside, 1);
        let aside = Rect { x: aside.x + 2, width: aside.width - 2, ..aside };
        frame.lines(aside, lay_out(&Vec::from_iter(facts), theme, aside.width));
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
