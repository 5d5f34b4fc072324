//! The frame round every campaign: facts above, tabs on the left, and the decision on the right.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::Staged;
use super::ink::{inked, journal, paragraphs, wrapped};
use super::screen::{CampaignScreen, Tab};
use crate::campaign::{Stage, each};
use crate::narrate::campaign::{self as words, Choice, Sheet};
use crate::narrate::{self, say};
use crate::tui::widgets::{Menu, Scroll, rule, spread, take_rows, width};
use crate::tui::{Frame, Theme};

/// The rows kept under the choices for what the selected one means.
const ROWS_ABOUT: u16 = 6;

impl CampaignScreen {
    pub(super) fn paint(&mut self, frame: &mut Frame) {
        let mut area = frame.area();
        self.draw_top_line(frame, take_rows(&mut area, 1));
        let is_roomy = area.width >= 110 && area.height >= 32;
        take_rows(&mut area, is_roomy.into());
        let area = area.inner(Margin::new(1, 0));
        let panel_columns = (area.width * 37 / 100).clamp(39, 56);
        let columns = [Constraint::Fill(1), Constraint::Length(panel_columns)];
        let columns = Layout::horizontal(columns).spacing(2);
        let log_rows = if is_roomy { (area.height / 4).min(14) } else { 4 };
        let rows = Layout::vertical([Constraint::Fill(1), Constraint::Length(log_rows)]);
        let [left, panel, log] = if is_roomy {
            let [left, panel] = columns.areas(area);
            let [left, log] = rows.areas(left);
            [left, panel, log]
        } else {
            let [body, log] = rows.areas(area);
            let [left, panel] = columns.areas(body);
            [left, panel, log]
        };

        let prose = paragraphs(&self.choosing.page.prose, frame.theme, panel.width);
        let wanted = 2 + self.choosing.page.choices.len().min(8) + usize::from(ROWS_ABOUT);
        let is_over = matches!(self.game.campaign().stage(), Stage::Over { .. });
        let has_story = is_over || prose.len() + wanted > panel.height.into();
        let tab = self.tab(has_story);
        // A sheet that was asked for, and an ending, have the whole width of a small window.
        let is_wide = is_over || !is_roomy && self.turned_to.is_some_and(|it| it != Tab::Story);
        let whole = Rect { width: area.width, ..left };
        let whole = if is_over || tab == Tab::Journal { whole.union(log) } else { whole };
        let left = if tab == Tab::Journal && is_roomy { left.union(log) } else { left };
        let pane = if is_wide { whole } else { left };

        let sheets = words::sheets(self.game.campaign(), pane.width - 1);
        let mut pane = pane;
        let strip = take_rows(&mut pane, 1);
        self.draw_tabs(frame, strip, tab, has_story, &sheets);
        self.draw_pane(frame, pane, tab, &sheets);
        if !is_wide {
            self.draw_decision(frame, panel, if has_story { Vec::new() } else { prose });
        }
        if !pane.intersects(log) {
            self.draw_log(frame, log);
        }
    }

    fn tab(&self, has_story: bool) -> Tab {
        let usual = if has_story { Tab::Story } else { Tab::Picture };
        let turned_to = self.turned_to.filter(|&tab| has_story || tab != Tab::Story);
        turned_to.or(self.choosing.sheet().map(Tab::Sheet)).unwrap_or(usual)
    }

    fn draw_top_line(&self, frame: &mut Frame, row: Rect) {
        let (theme, campaign) = (frame.theme, self.game.campaign());
        frame.fill(row, theme.text.on(theme.bar));
        let row = row.inner(Margin::new(1, 0));
        let mut line = inked(&narrate::Line::joined(words::facts(campaign), "   "), theme);
        line.spans.insert(0, Span::styled(format!("{}   ", campaign.title()), theme.accent.bold()));
        let end = frame.line(row, line) + 2;
        let terms = self.game.terms();
        let ironman = if terms.ironman { ", ironman" } else { "" };
        let note = format!("{}{ironman}, seed {}", terms.difficulty, terms.seed);
        if end + width(&note) <= row.right() {
            frame.line(row, Line::styled(note, theme.muted).right_aligned());
        }
    }

    /// Where the strip is too short for them all, it starts late enough to show the open one.
    fn draw_tabs(&mut self, frame: &mut Frame, row: Rect, open: Tab, story: bool, all: &[Sheet]) {
        let theme = frame.theme;
        let caption = each!(self.game.campaign(), it => it.caption());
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
            if index >= start && x + width(title) + 2 <= row.right() {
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

    fn draw_pane(&mut self, frame: &mut Frame, mut pane: Rect, tab: Tab, sheets: &[Sheet]) {
        let (theme, campaign) = (frame.theme, self.game.campaign());
        if self.drawn.tab.replace(tab) != Some(tab) {
            self.scroll = if tab == Tab::Journal { Scroll::at_end() } else { Scroll::default() };
        }
        let gap = u16::from(tab != Tab::Picture && pane.height > 18);
        take_rows(&mut pane, gap);
        self.drawn.pane = pane;
        let lines = match tab {
            Tab::Picture => return self.draw_picture(frame, pane),
            Tab::Story => {
                let page = &self.choosing.page;
                let margin = pane.width.saturating_sub(78) / 2;
                pane = pane.inner(Margin::new(margin, 0));
                let title = say![narrate::Span::number(&page.title)];
                let title = page.choices.is_empty().then_some(title);
                let lines: Vec<_> = title.into_iter().chain(page.prose.iter().cloned()).collect();
                paragraphs(&lines, theme, pane.width - 2)
            }
            Tab::Sheet(title) => {
                let sheet = sheets.iter().find(|sheet| sheet.title == title);
                sheet.map(|it| wrapped(&it.lines, theme, pane.width - 1)).unwrap_or_default()
            }
            Tab::Journal => {
                journal(&words::entries(campaign, self.game.journal()), theme, pane.width - 2)
            }
        };
        self.scroll.draw(frame, pane, &lines);
    }

    fn draw_decision(&mut self, frame: &mut Frame, panel: Rect, prose: Vec<Line<'static>>) {
        let theme = frame.theme;
        let opened = self.choosing.opened().last();
        let title = opened.map_or(&self.choosing.page.title, |choice| &choice.label);
        let mut rest = rule(frame, panel, title);
        if let Some(throw) = self.game.wanted() {
            frame.lines(rest, wrapped(&[say![narrate::throw(&throw), "."]], theme, rest.width));
            return;
        }
        let prose = match opened {
            Some(choice) if rest.height > 24 => paragraphs(&choice.about, theme, rest.width),
            Some(_) => Vec::new(),
            None => prose,
        };
        let gap = u16::from(!prose.is_empty());
        rest = frame.lines(rest, prose);
        take_rows(&mut rest, gap);

        let choices = self.choosing.choices();
        let about = self.choosing.selected().map(|choice| {
            let why =
                choice.barred.iter().map(|why| say![narrate::Span::new(narrate::Ink::Bad, why)]);
            let lines: Vec<_> = why.chain(choice.about.iter().cloned()).collect();
            let spaced = paragraphs(&lines, theme, rest.width);
            let fits = spaced.len() + choices.len() < rest.height.into();
            if fits { spaced } else { wrapped(&lines, theme, rest.width) }
        });
        let about = about.unwrap_or_default();
        let kept = (about.len() as u16 + 1).max(ROWS_ABOUT).min(rest.height.saturating_sub(3));
        let listed = (choices.len() as u16).min(rest.height - kept);
        let list = take_rows(&mut rest, listed);
        let rows: Vec<_> = choices.iter().map(|it| row(it, theme, list.width)).collect();
        self.choosing.menu.draw(frame, list, rows);
        if !about.is_empty() {
            let below = rule(frame, rest, "");
            frame.lines(below, about);
        }
    }

    /// The end of the journal, with all but the last step's entries dimmed.
    fn draw_log(&self, frame: &mut Frame, area: Rect) {
        let (theme, campaign) = (frame.theme, self.game.campaign());
        let (area, latest) = (rule(frame, area, "Log"), self.game.latest());
        let rows = |skip: usize, take: usize| {
            let entries = words::entries(campaign, self.game.journal().skip(skip).take(take));
            journal(&entries, theme, area.width)
        };
        let recalled = latest.min(3 * usize::from(area.height));
        let (old, new) = (rows(latest - recalled, recalled), rows(latest, usize::MAX));
        let room = usize::from(area.height);
        let old = &old[old.len().saturating_sub(room.saturating_sub(new.len()))..];
        let rest = frame.lines(area, old.iter().cloned());
        frame.each_cell(Rect { height: area.height - rest.height, ..area }, |cell| {
            let (ink, face) = theme.colours_of(cell);
            if !theme.stands_out(face) {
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

fn row(choice: &Choice, theme: &Theme, columns: u16) -> Line<'static> {
    let mut note = inked(&choice.note, theme);
    if choice.opens().is_some() {
        note.push_span(Span::styled(" ›", theme.muted));
    }
    let mut row = spread(choice.label.clone(), note, columns.saturating_sub(Menu::MARGINS));
    if choice.barred.is_some() {
        row.spans.iter_mut().for_each(|span| span.style = theme.muted.into());
    }
    row
}
