//! The rulebook and bestiary: contents on the left, the page on the right.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::widgets::{
    Menu, MenuEvent, PortraitSize, Scroll, TextField, fit, header, inked, portrait, rule,
    take_rows, wrap,
};
use super::{Actions, Context, Frame, Hint, Input, KeyTable, Nav, Screen, Theme};
use crate::actions;
use crate::narrate;
use crate::rulebook::{self, Block, Book, Chapter};

const CONTENTS: u16 = 27;
/// Longer lines than this are hard to read.
const WIDEST_PAGE: u16 = 86;
/// The width of the sky behind a portrait at full size.
const PORTRAIT_SKY: u16 = 48;

actions! {
    pub enum Reading("The rulebook") {
        Search = ["/"], "Search", "Search the whole book";
        Onward = ["space"], "Read on", "Go down a page, and then to the next chapter";
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Focus {
    Contents,
    Page,
    Search,
}

pub struct Rulebook {
    book: Book,
    query: TextField,
    /// The places in the book of the chapters that are listed.
    found: Vec<usize>,
    contents: Menu,
    page: Scroll,
    focus: Focus,
    /// Whether the page has yet to be scrolled to what was searched for.
    is_new_page: bool,
}

impl Default for Rulebook {
    fn default() -> Self {
        Self::of(Book::default())
    }
}

impl Rulebook {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn of(book: Book) -> Self {
        Self {
            found: (0..book.chapters().count()).collect(),
            book,
            query: TextField::new("", 40),
            contents: Menu::with_preview(),
            page: Scroll::default(),
            focus: Focus::Contents,
            is_new_page: true,
        }
    }

    /// The rulebook, open at the best page for a topic, such as `"morale"` or a kind's name.
    pub fn at(topic: &str) -> Self {
        Self::new().turned_to(topic)
    }

    pub fn turned_to(mut self, topic: &str) -> Self {
        if let Some(&best) = self.places_of(topic).first() {
            self.contents.select(best);
            self.focus = Focus::Page;
        }
        self
    }

    fn places_of(&self, query: &str) -> Vec<usize> {
        let place = |found: &Chapter| self.book.chapters().position(|it| std::ptr::eq(it, found));
        self.book.search(query).into_iter().filter_map(place).collect()
    }

    fn search(&mut self) {
        self.found = self.places_of(self.query.text());
        self.turn_to(0);
    }

    fn turn_to(&mut self, chapter: usize) {
        self.contents.select(chapter);
        self.is_new_page = true;
    }

    fn back(&mut self, cx: &mut Context) {
        match self.focus {
            Focus::Page => self.focus = Focus::Contents,
            Focus::Contents if self.query.text().is_empty() => cx.close(),
            Focus::Contents | Focus::Search => *self = Self::of(std::mem::take(&mut self.book)),
        }
    }

    fn draw_contents(&mut self, frame: &mut Frame, mut area: Rect) {
        let theme = frame.theme;
        let row = Rect { width: area.width - 1, ..take_rows(&mut area, 2) };
        let key =
            Span::styled(format!("{} ", frame.keys.name(Reading::Search)), theme.accent.bold());
        let end = frame.line(row, key);
        let field = Rect { x: end, width: row.right().saturating_sub(end), ..row };
        let is_whole = self.query.text().is_empty();
        let listed = self.found.iter().filter_map(|&place| self.book.chapters().nth(place));
        let titles = listed.map(|chapter| match chapter.kind {
            Some(_) if is_whole => Line::raw(format!("  {}", chapter.title)),
            _ => Line::raw(chapter.title.as_str()),
        });
        let style = if self.focus == Focus::Page { theme.muted } else { theme.text };
        self.contents.draw(frame, area, titles.map(|title| title.style(style)));
        if self.focus == Focus::Search {
            self.query.draw(frame, field);
        } else {
            let prompt = Span::styled("Search", theme.muted);
            frame.line(field, if is_whole { prompt } else { self.query.text().into() });
            frame.hotspot(row, Reading::Search);
        }
    }

    fn draw_page(&mut self, frame: &mut Frame, area: Rect) {
        let theme = frame.theme;
        let place = self.found.get(self.contents.selected());
        let Some(chapter) = place.and_then(|&place| self.book.chapters().nth(place)) else {
            frame.line(area, Span::styled("The book says nothing of that.", theme.muted));
            return;
        };
        let area = rule(frame, area, &chapter.title);
        let size = if area.height < 28 { PortraitSize::Half } else { PortraitSize::Full };
        let mut lines = page(chapter, theme, area.width - 2, size);
        let query = self.query.text().trim();
        let matches: Vec<_> =
            lines.iter_mut().map(|line| highlight(line, query, theme.badge.into())).collect();
        if std::mem::take(&mut self.is_new_page) {
            let first = matches.iter().position(|&found| found && !chapter.is_about(query));
            self.page.go_to(first.unwrap_or(0).saturating_sub(3));
        }
        self.page.draw(frame, area, &lines);
        if self.focus == Focus::Page {
            frame.set_cursor(area.as_position());
        }
    }
}

impl Screen for Rulebook {
    fn update(&mut self, input: Input, cx: &mut Context) {
        if self.focus == Focus::Search && self.query.update(&input) {
            return self.search();
        }
        let (chapter, chapters) = (self.contents.selected(), self.found.len());
        match (cx.action(&input), cx.action(&input)) {
            (Some(Reading::Search), _) => self.focus = Focus::Search,
            (Some(Reading::Onward), _) if self.page.is_at_end() && chapter + 1 < chapters => {
                self.turn_to(chapter + 1)
            }
            (Some(Reading::Onward), _) => self.page.turn_page(1),
            (_, Some(Nav::Back)) => self.back(cx),
            (_, Some(Nav::Left)) => self.focus = Focus::Contents,
            (_, Some(Nav::Right | Nav::Select)) if chapters > 0 => self.focus = Focus::Page,
            (_, Some(nav))
                if self.focus == Focus::Page || matches!(nav, Nav::PageUp | Nav::PageDown) =>
            {
                self.page.update(&input, cx.keys);
            }
            _ if self.page.update_mouse(&input) => {}
            _ => match self.contents.update(&input, cx.keys, chapters) {
                Some(MenuEvent::Moved(chapter)) => self.turn_to(chapter),
                Some(MenuEvent::Chosen(_)) => self.focus = Focus::Page,
                None => {}
            },
        }
    }

    fn draw(&mut self, frame: &mut Frame) {
        let area = header(frame, "Rulebook", "┃ marks a ruling of ours");
        // A narrow window gives all of its width to a page that is being read.
        let is_folded = self.focus == Focus::Page && area.width < CONTENTS + 70;
        let (width, gap) = if is_folded { (0, 0) } else { (CONTENTS, 2) };
        let widths = [Constraint::Length(width), Constraint::Max(WIDEST_PAGE)];
        let [contents, page] = Layout::horizontal(widths).spacing(gap).areas(area);
        if is_folded {
            self.contents.draw(frame, contents, self.found.iter().map(|_| Line::default()));
        } else {
            self.draw_contents(frame, contents);
        }
        self.draw_page(frame, page);
    }

    fn key_line(&self) -> Vec<Hint> {
        let up_down = Nav::Up.hint().through(Nav::Down);
        let (read, back) = (Nav::Select.hint().label("Read"), Nav::Back.hint());
        let (onward, search) = (Reading::Onward.hint(), Reading::Search.hint());
        match self.focus {
            Focus::Contents => vec![up_down.label("Chapter"), read, onward, search, back],
            Focus::Page => vec![up_down.label("Scroll"), onward, search, back.label("Contents")],
            Focus::Search => vec![up_down.label("Result"), read, back.label("Clear")],
        }
    }

    fn key_tables(&self) -> Vec<&'static KeyTable> {
        vec![Reading::TABLE]
    }

    fn is_typing(&self) -> bool {
        self.focus == Focus::Search
    }
}

fn page(chapter: &Chapter, theme: &Theme, columns: u16, size: PortraitSize) -> Vec<Line<'static>> {
    let wrapped = |text: &narrate::Line, first: Span<'static>, rest: Span<'static>| {
        let rows = wrap(&inked(text, theme), columns - first.width() as u16);
        let margins = [first].into_iter().chain(std::iter::repeat(rest));
        margins.zip(rows).map(|(margin, row)| Line::from_iter([margin].into_iter().chain(row)))
    };
    let (bullet, bar) = (Span::styled("• ", theme.muted), Span::styled("┃ ", theme.info));
    let mut lines = Vec::new();
    if let Some(kind) = &chapter.kind {
        let counter = Span::styled(format!(" {} ", kind.counter), theme.counter_of(kind));
        lines.extend([
            Line::default(),
            Line::from(vec![counter, Span::styled(format!(" {}", kind.name), theme.muted)]),
        ]);
        lines.extend(portrait(kind, size, columns.min(PORTRAIT_SKY / size as u16), theme));
    }
    for (block, is_spaced) in chapter.spaced_blocks() {
        lines.extend(is_spaced.then(Line::default));
        match block {
            Block::Heading(text) => lines.push(inked(text, theme).style(theme.accent.bold())),
            Block::Text(text) => lines.extend(wrapped(text, "".into(), "".into())),
            Block::Point(text) => lines.extend(wrapped(text, bullet.clone(), "  ".into())),
            Block::Ruling(text) => lines.extend(wrapped(text, bar.clone(), bar.clone())),
            Block::Table(table) => {
                let stripes = [theme.bar, theme.background].map(|stripe| theme.text.on(stripe));
                let styles = [theme.muted.bold()].into_iter().chain(stripes.into_iter().cycle());
                for (row, style) in table.lay_out(columns.into()).iter().zip(styles) {
                    lines.extend(row.iter().map(|line| Line::styled(fit(line, columns), style)));
                }
            }
        }
    }
    lines.push(Line::default());
    lines
}

/// Marks each place where a line has the query. Returns whether there was one.
fn highlight(line: &mut Line<'static>, query: &str, mark: Style) -> bool {
    let before = line.spans.len();
    for span in std::mem::take(&mut line.spans) {
        let mut done = 0;
        while let Some(start) = rulebook::places(&span.content, query).find(|&start| start >= done)
        {
            line.push_span(Span::styled(span.content[done..start].to_owned(), span.style));
            done = start + query.len();
            line.push_span(Span::styled(span.content[start..done].to_owned(), mark));
        }
        line.push_span(Span::styled(span.content[done..].to_owned(), span.style));
    }
    line.spans.len() > before
}
