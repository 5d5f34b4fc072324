//! The frame round every campaign: facts above, tabs on the left, and the decision on the right.

use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::ink::{inked, journal, paragraphs, wrapped};
use super::layout::{Panes, Regions};
use super::screen::{CampaignScreen, Tab};
use super::{draw_picture, wall};
use crate::campaign::pack::words::sheets::CALENDAR;
use crate::campaign::people::words::sheets::STORE;
use crate::campaign::{AnyCampaign, Choice, Page, Sheet};
use crate::narrate::{self, say};
use crate::tui::widgets::{Menu, Scroll, rule, spread, take_rows, width};
use crate::tui::{Frame, Theme};

/// The rows kept under the choices for what the selected one means.
const ROWS_ABOUT: u16 = 6;
/// Prose may push a list into scrolling, but not with fewer of its rows in sight than this.
const FEWEST_CHOICES: usize = 5;
/// The width at which prose reads best.
const PASSAGE_COLUMNS: u16 = 78;

impl CampaignScreen {
    pub(super) fn paint(&mut self, frame: &mut Frame) {
        let mut area = frame.area();
        self.draw_top_line(frame, take_rows(&mut area, 1));
        if let Some(moment) = self.moments.last() {
            let pane = area.inner(Margin::new(1, 0));
            let lines = self.passage(moment, true, frame.theme, pane);
            let above = pane.height.saturating_sub(lines.len() as u16) / 2;
            return self.scroll.draw(frame, pane.inner(Margin::new(0, above)), &lines);
        }
        let mut regions = Regions::of(area, !self.game.journal().is_empty());
        let is_over = self.game.campaign().is_over();
        let aside = match self.game.shown() {
            _ if is_over => None,
            AnyCampaign::People(_) => regions.spread_out(true).zip(Some(STORE)),
            AnyCampaign::Pack(_) => regions.spread_out(false).zip(Some(CALENDAR)),
            AnyCampaign::Valley(_) => None,
        };

        let Page { prose, choices, .. } = &self.choosing.page;
        let prose = paragraphs(prose, frame.theme, regions.panel.width);
        let about = if choices.iter().all(|it| it.about.is_empty()) { 0 } else { ROWS_ABOUT };
        let wanted = 2 + prose.len() + choices.len().min(FEWEST_CHOICES) + usize::from(about);
        // While a throw is wanted, the page is that of the decision that has been taken.
        let has_story =
            is_over || wanted > regions.panel.height.into() && self.game.wanted().is_none();
        let tab = self.tab(has_story);
        let Panes { mut pane, decision, log } = match tab {
            _ if is_over => regions.all_for_the_pane(),
            Tab::Story if choices.len() == 1 => regions.for_a_passage(),
            Tab::Journal => regions.for_the_journal(),
            Tab::Sheet(_) if self.turned_to.is_some() => regions.for_a_sheet(),
            _ => regions.side_by_side(),
        };

        let sheets = self.game.shown().sheets(pane.width - 1);
        self.draw_tabs(frame, take_rows(&mut pane, 1), tab, has_story, &sheets);
        let is_beside = decision.is_some_and(|it| it.x > pane.x);
        self.draw_pane(frame, pane, tab, &sheets, !is_beside);
        self.drawn.hides_choices = decision.is_none();
        match decision {
            Some(panel) if is_beside => {
                self.draw_decision(frame, panel, if has_story { Vec::new() } else { prose });
            }
            Some(foot) => {
                let list = rule(frame, foot, "");
                self.draw_choices(frame, list);
            }
            None => {}
        }
        if let Some(log) = log {
            self.draw_log(frame, log);
        }
        if let Some((aside, title)) = aside.filter(|it| tab != Tab::Sheet(it.1)) {
            let sheets = self.game.shown().sheets(aside.width);
            let (rest, theme) = (rule(frame, aside, title), frame.theme);
            frame.lines(rest, sheet_lines(&sheets, title, theme, rest.width));
        }
    }

    fn tab(&self, has_story: bool) -> Tab {
        let usual = if has_story { Tab::Story } else { Tab::Picture };
        let turned_to = self.turned_to.filter(|&tab| has_story || tab != Tab::Story);
        turned_to.or(self.choosing.sheet().map(Tab::Sheet)).unwrap_or(usual)
    }

    fn draw_top_line(&self, frame: &mut Frame, row: Rect) {
        let (theme, campaign) = (frame.theme, self.game.shown());
        frame.fill(row, theme.text.on(theme.bar));
        let row = row.inner(Margin::new(1, 0));
        let score = self.game.score().map(|it| say!["Score ", narrate::Span::number(it.total())]);
        let facts = score.into_iter().chain(campaign.facts());
        let mut line = inked(&narrate::Line::joined(facts, "   "), theme);
        let title = Span::styled(format!("{}   ", campaign.title()), theme.accent.bold());
        if title.width() + line.width() <= row.width.into() {
            line.spans.insert(0, title);
        }
        let end = frame.line(row, line) + 2;
        let terms = self.game.terms();
        let ironman = if terms.ironman { ", ironman" } else { "" };
        let seed = format!("seed {}", terms.seed);
        let notes = [format!("{}{ironman}, {seed}", terms.difficulty), seed];
        if let Some(note) = notes.into_iter().find(|note| end + width(note) <= row.right()) {
            frame.line(row, Line::styled(note, theme.muted).right_aligned());
        }
    }

    /// Where the strip is too short for them all, it starts late enough to show the open one.
    fn draw_tabs(&mut self, frame: &mut Frame, row: Rect, open: Tab, story: bool, all: &[Sheet]) {
        let theme = frame.theme;
        let caption =
            if matches!(self.game.shown(), AnyCampaign::Pack(_)) { "Hunt" } else { "Map" };
        let first = story.then_some((Tab::Story, "Story")).into_iter();
        let sheets = all.iter().map(|sheet| (Tab::Sheet(sheet.title), sheet.title));
        let tabs = first.chain([(Tab::Picture, caption)]).chain(sheets);
        let tabs: Vec<_> = tabs.chain([(Tab::Journal, "Journal")]).collect();
        let place = tabs.iter().position(|&(tab, _)| tab == open).unwrap_or(0);
        let span =
            |from: usize| tabs[from..=place].iter().map(|(_, it)| width(it) + 2).sum::<u16>();
        let start = (0..place).find(|&from| span(from) < row.width).unwrap_or(place);
        let mut x = row.x;
        self.drawn.tabs.clear();
        for (index, (tab, title)) in tabs.iter().copied().enumerate() {
            let mut spot = Rect::ZERO;
            let kept_for_more = u16::from(index + 1 < tabs.len());
            if index >= start && x + width(title) + 2 + kept_for_more <= row.right() {
                let style = if tab == open { theme.badge.into() } else { Style::from(theme.muted) };
                spot = Rect { x, width: width(title) + 2, ..row };
                x = frame.text(x, row.y, &format!(" {title} "), style);
            } else if index > place && x < row.right() {
                frame.put(x, row.y, '►', theme.muted);
                x = row.right();
            }
            self.drawn.tabs.push((tab, spot));
        }
    }

    fn draw_pane(
        &mut self,
        frame: &mut Frame,
        mut pane: Rect,
        tab: Tab,
        sheets: &[Sheet],
        is_titled: bool,
    ) {
        let (theme, campaign) = (frame.theme, self.game.shown());
        if self.drawn.tab.replace(tab) != Some(tab) {
            self.scroll = if tab == Tab::Journal { Scroll::at_end() } else { Scroll::default() };
        }
        let gap = u16::from(tab != Tab::Picture && pane.height > 18);
        take_rows(&mut pane, gap);
        self.drawn.pane = pane;
        let lines = match tab {
            Tab::Picture => return draw_picture(frame, pane, campaign, self.focus()),
            Tab::Story => self.passage(&self.choosing.page, is_titled, theme, pane),
            Tab::Sheet(title) => sheet_lines(sheets, title, theme, pane.width - 1),
            Tab::Journal => journal(&campaign.journal(self.game.journal()), theme, pane.width - 2),
        };
        self.scroll.draw(frame, pane, &lines);
    }

    /// A page's prose in a column down the middle of the pane, under its picture if it has one.
    fn passage(
        &self,
        page: &Page,
        is_titled: bool,
        theme: &Theme,
        pane: Rect,
    ) -> Vec<Line<'static>> {
        let margin = pane.width.saturating_sub(PASSAGE_COLUMNS) / 2;
        let title = is_titled.then(|| say![narrate::Span::number(&page.title)]);
        let prose: Vec<_> = title.into_iter().chain(page.prose.iter().cloned()).collect();
        let mut prose = paragraphs(&prose, theme, pane.width - 2 * margin - 2);
        prose.iter_mut().for_each(|row| row.spans.insert(0, " ".repeat(margin.into()).into()));
        let picture = match self.game.campaign() {
            AnyCampaign::People(people) if page.shows_the_wall && theme.shows_pictures() => {
                wall::lines(people, self.game.journal(), theme, pane.width - 1, pane.height)
            }
            _ => Vec::new(),
        };
        [picture, prose].concat()
    }

    fn draw_decision(&mut self, frame: &mut Frame, panel: Rect, prose: Vec<Line<'static>>) {
        let theme = frame.theme;
        let opened = self.choosing.opened().last();
        let title = opened.map_or(&self.choosing.page.title, |choice| &choice.label);
        if let Some(throw) = self.game.wanted() {
            let rest = rule(frame, panel, "Your dice");
            frame.lines(rest, wrapped(&[say![narrate::throw(&throw), "."]], theme, rest.width));
            return;
        }
        let mut rest = rule(frame, panel, title);
        let is_bare =
            |it: &Choice| it.opens().is_some_and(|it| it.iter().all(|it| it.about.is_empty()));
        let prose = match opened {
            Some(choice) if rest.height > 24 || is_bare(choice) => {
                paragraphs(&choice.about, theme, rest.width)
            }
            Some(_) => Vec::new(),
            None => prose,
        };
        let gap = u16::from(!prose.is_empty());
        rest = frame.lines(rest, prose);
        take_rows(&mut rest, gap);
        self.draw_choices(frame, rest);
    }

    /// The list, and under it what the selected one means.
    fn draw_choices(&mut self, frame: &mut Frame, mut rest: Rect) {
        let (theme, choices) = (frame.theme, self.choosing.choices());
        let about = self.choosing.selected().map(|choice| {
            let why =
                choice.barred.iter().map(|why| say![narrate::Span::new(narrate::Ink::Bad, why)]);
            let lines: Vec<_> = why.chain(choice.about.iter().cloned()).collect();
            let spaced = paragraphs(&lines, theme, rest.width);
            let fits = spaced.len() + choices.len() < rest.height.into();
            if fits { spaced } else { wrapped(&lines, theme, rest.width) }
        });
        let about = about.unwrap_or_default();
        let kept = if about.is_empty() { 0 } else { (about.len() as u16 + 1).max(ROWS_ABOUT) };
        let kept = kept.min(rest.height.saturating_sub(3));
        let listed = (choices.len() as u16).min(rest.height - kept);
        let list = take_rows(&mut rest, listed);
        let rows: Vec<_> = choices.iter().map(|it| row(it, theme, list.width)).collect();
        self.choosing.menu.draw(frame, list, rows);
        if !about.is_empty() && rest.height > 1 {
            let below = rule(frame, rest, "");
            frame.lines(below, about);
        }
    }

    /// The end of the journal, with all but the last step's entries dimmed.
    fn draw_log(&self, frame: &mut Frame, area: Rect) {
        let (theme, campaign) = (frame.theme, self.game.shown());
        let (area, latest) = (rule(frame, area, "Log"), self.game.latest());
        let rows = |events| journal(&campaign.journal(events), theme, area.width);
        let recalled =
            &self.game.journal()[latest.saturating_sub(3 * usize::from(area.height))..latest];
        let (old, new) = (rows(recalled), rows(self.game.last_step()));
        let room = usize::from(area.height);
        let old = &old[old.len().saturating_sub(room.saturating_sub(new.len()))..];
        let rest = frame.lines(area, old.iter().cloned());
        frame.each_cell(Rect { height: area.height - rest.height, ..area }, |cell| {
            let (ink, face) = theme.colours_of(cell);
            if theme.shows_shades() && !theme.stands_out(face) {
                cell.set_style(ink.mix(theme.background, 35));
            }
        });
        let hidden = new.len().saturating_sub(room);
        frame.lines(rest, new.into_iter().skip(hidden));
        if hidden > 0 {
            let note = Line::styled(format!(" {hidden} more in the Journal"), theme.muted);
            frame.line(Rect { y: area.y - 1, ..area }, note.right_aligned());
        }
    }
}

fn sheet_lines(sheets: &[Sheet], title: &str, theme: &Theme, columns: u16) -> Vec<Line<'static>> {
    let sheet = sheets.iter().find(|sheet| sheet.title == title);
    let parts = sheet.into_iter().flat_map(|it| [&it.chart, &it.lines]);
    parts.flat_map(|lines| wrapped(lines, theme, columns)).collect()
}

fn row(choice: &Choice, theme: &Theme, columns: u16) -> Line<'static> {
    let mut note = inked(&choice.note, theme);
    if choice.opens().is_some() {
        note.push_span(Span::styled(" ›", theme.muted));
    }
    let now = choice.is_current.then(|| Span::styled(" (now)", theme.muted));
    // Without a grey to show it by, one that is barred is in brackets.
    let is_bracketed = choice.barred.is_some() && !theme.shows_shades();
    let label = if is_bracketed { format!("({})", choice.label) } else { choice.label.clone() };
    let label = Line::from_iter([Span::raw(label)].into_iter().chain(now));
    let mut row = spread(label, note, columns.saturating_sub(Menu::MARGINS));
    if choice.barred.is_some() {
        row.spans.iter_mut().for_each(|span| span.style = theme.muted.into());
    }
    row
}
